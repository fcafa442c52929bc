package setting

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

const (
	othersWrite = 0o002
	notOwner    = 0o077
	setsID      = 0o6000 | int64(fs.ModeSetuid|fs.ModeSetgid)
)

func (s scene) fileModes() (rulings []check.Ruling) {
	const claim = "the file whose mode is set at %s is open to a local user who should not have it"
	for _, argument := range s.arguments(usage.Mode) {
		for _, v := range s.values(argument) {
			mode, ok := modeOf(v)
			switch {
			case !ok:
				rulings = append(rulings, gap(s.doubtful(argument, "the mode is not a constant", claim)))
			case mode&(notOwner|setsID) == 0:
				rulings = append(rulings, s.safe(argument, fmt.Sprintf("the mode %#o admits the owner alone", mode)))
			case mode&othersWrite != 0:
				r := s.unsafe(argument, fmt.Sprintf("the mode %#o lets every local user write", mode))
				r.Cause = schemas.CauseHardeningGap
				rulings = append(rulings, r)
			default:
				rulings = append(rulings, gap(s.doubtful(argument, fmt.Sprintf("the mode %#o admits more than the owner", mode), claim)))
			}
		}
	}
	return rulings
}

var symbolicMode = regexp.MustCompile(`^(?:[r-][w-][x-]){3}$`)

// modeOf reads a number, or a text such as "rw-r-----".
func modeOf(v *value.Value) (mode int64, ok bool) {
	text, _ := v.AsText()
	if !symbolicMode.MatchString(text) {
		return v.AsInt()
	}
	for _, r := range text {
		if mode <<= 1; r != '-' {
			mode |= 1
		}
	}
	return mode, true
}

const plantable = "another local user can foresee the temporary path of %s, and read or plant the file"

// temporaryPaths judges the files that the place writes, and those whose path it makes.
func (s scene) temporaryPaths() (rulings []check.Ruling) {
	for _, call := range s.calls() {
		if name := s.callee(call, known().Temporary.Unreserved); name != "" {
			rulings = append(rulings, s.unsafe(call, name+" gives a name without creating the file, so another user can create it first"))
		} else if s.createsPrivately(s.code.Site(call)) {
			rulings = append(rulings, s.safe(call, "the file is created anew, with a random name, for its owner alone"))
		} else {
			rulings = append(rulings, s.written(call)...)
		}
	}
	for _, node := range s.nodes {
		if e, ok := node.(ir.Expr); ok && s.givesSharedFolder(e) {
			rulings = append(rulings, s.pathsFrom(e)...)
		}
	}
	for i := range rulings {
		rulings[i].Precondition = "the attacker has an account on the same machine"
	}
	return rulings
}

func (s scene) pathsFrom(folder ir.Expr) (rulings []check.Ruling) {
	for _, use := range s.code.Follow(folder) {
		switch use.Role {
		case usage.Held:
		case usage.Temporary:
			rulings = append(rulings, s.safe(use.Node, "the shared folder only receives a new, private file with a random name"))
		default:
			var found []check.Ruling
			if call, ok := use.Node.(*ir.Call); ok && use.Role == usage.Written {
				found = s.written(call)
			}
			if found == nil {
				found = append(found, s.doubtful(folder, "a path in the shared temporary folder has a use that is not understood", plantable))
			}
			rulings = append(rulings, found...)
		}
	}
	return rulings
}

func (s scene) createsPrivately(site ir.Site) bool {
	call := s.run.Calls[site]
	return call != nil && call.Modelled != nil && call.Unknown == nil && call.Funcs == nil &&
		!slices.ContainsFunc(call.Modelled, func(callee string) bool { return !usage.Grants(callee, usage.Temporary) })
}

func inSharedFolder(text string) bool {
	return slices.ContainsFunc(known().Temporary.Folders, func(folder string) bool { return strings.HasPrefix(text+"/", folder+"/") })
}

func (s scene) givesSharedFolder(e ir.Expr) bool {
	if text, ok := usage.Text(e); ok {
		return inSharedFolder(text)
	}
	call, ok := e.(*ir.Call)
	return ok && (s.callee(call, known().Temporary.Sources) != "" || spellsAny(call.Args, known().Temporary.Properties) && len(call.Args) == 1 && isLiteral(call.Args[0].Value))
}

func isLiteral(e ir.Expr) bool { _, ok := usage.Text(e); return ok }

// isShared matches a term that stands for the shared folder, or a path in it.
func (s scene) isShared(v *value.Value) bool {
	if text, ok := v.AsText(); ok {
		return inSharedFolder(text)
	}
	if !usage.From(value.Operator)(v) {
		return false
	}
	call := s.run.Calls[v.At]
	return slices.Contains(known().Temporary.Properties, v.Source.Name) ||
		call != nil && slices.ContainsFunc(call.Modelled, func(callee string) bool { return slices.Contains(known().Temporary.Sources, callee) })
}

func (s scene) written(call *ir.Call) (rulings []check.Ruling) {
	t := known().Temporary
	if s.callee(call, t.Reading) != "" && !spellsAny(call.Args[min(1, len(call.Args)):], slices.Concat(t.Writing, t.Exclusive)) {
		return nil
	}
	private := func(v *value.Value) bool { return usage.From(value.Generated)(v) && s.createsPrivately(v.At) }
	random := func(v *value.Value) bool { return usage.From(value.Generated)(v) || v.Kind == value.Unknown }
	for _, path := range s.code.Arguments(call, usage.Written) {
		for _, v := range s.pathsOf(call, path) {
			one := []*value.Value{v}
			switch reserved := usage.Find(one, private); {
			case reserved != nil && s.extendsName(reserved):
				rulings = append(rulings, s.doubtful(call, "the path is made from a private one's name, but is not reserved with it", plantable))
			case reserved != nil:
				rulings = append(rulings, s.safe(call, "the path is, or lies in, something that was created anew for its owner alone"))
			case usage.Find(one, s.isShared) == nil:
				rulings = append(rulings, s.doubtful(call, "the path is not seen to lie in a shared folder", plantable))
			case spellsAny(call.Args[min(1, len(call.Args)):], t.Exclusive):
				rulings = append(rulings, s.doubtful(call, "the file is created exclusively, but in the shared folder", plantable))
			case usage.Find(one, random) != nil:
				rulings = append(rulings, s.doubtful(call, "the name in the shared folder has a part that may or may not be foreseen", plantable))
			default:
				rulings = append(rulings, s.unsafe(call, "a file with a foreseeable name in the shared temporary folder is written, whoever created it"))
			}
		}
	}
	return rulings
}

// extendsName reports whether the run appends to a reserved path anything but a name inside it, as in name + ".png".
// The terms cannot tell, since they do not show where the reserved path ends.
func (s scene) extendsName(reserved *value.Value) bool {
	leaves := func(v *value.Value) bool {
		text, _ := v.AsText()
		return !strings.HasPrefix(text, "/") || strings.Contains(text, "..")
	}
	for _, event := range s.run.Events {
		parts := joinedParts(event.Node)
		for i := 1; i < len(parts); i++ {
			holds := joinedParts(parts[i-1]) == nil && usage.Find(s.values(parts[i-1]), func(v *value.Value) bool { return v == reserved }) != nil
			if holds && slices.ContainsFunc(s.values(parts[i]), leaves) {
				return true
			}
		}
	}
	return false
}

func joinedParts(node ir.Node) []ir.Expr {
	switch n := node.(type) {
	case *ir.Concat:
		return n.Parts
	case *ir.Binary:
		if n.Op == "add" {
			return []ir.Expr{n.X, n.Y}
		}
	}
	return nil
}

// pathsOf prefers the text that the call's model saw, since a path may be an object.
func (s scene) pathsOf(call *ir.Call, path ir.Expr) (paths []*value.Value) {
	for _, sink := range s.run.Sinks {
		if sink.Class == schemas.PathTraversal && sink.At == s.code.Site(call) {
			paths = append(paths, usage.Alternatives(sink.Value)...)
		}
	}
	if paths == nil {
		return usage.Alternatives(s.code.Samples(path)...)
	}
	return paths
}

// spellsAny reports whether any argument holds a literal or a name among the words.
func spellsAny(args []ir.Arg, words []string) (found bool) {
	for _, arg := range args {
		ir.Inspect(arg.Value, func(node ir.Node) bool {
			word, ok := usage.Text(node)
			if field, isField := node.(*ir.Field); isField {
				word, ok = field.Name, true
			}
			found = found || ok && slices.Contains(words, word)
			return !found
		})
	}
	return found
}
