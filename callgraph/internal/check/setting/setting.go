// Package setting judges how a program configures its libraries: debug mode,
// certificate checks, addresses, time-outs, file modes and temporary paths.
//
// Each topic first reads the setting's value. If that is unsafe, what remains
// is whether this line is what ships and runs (ships.go).
package setting

import (
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// Check judges the setting that a finding's CWE is about.
var Check = check.Check{Written: judgeVerifiers, Ran: judge}

// topics go by the CWEs that scanners really attach.
var topics = []struct {
	cwes  []schemas.CWE
	judge func(scene) []check.Ruling
}{
	{[]schemas.CWE{489, 215, 94}, scene.debugMode},
	{[]schemas.CWE{295, 297, 322}, scene.certificates},
	{[]schemas.CWE{605, 1327, 200}, scene.addresses},
	{[]schemas.CWE{1088, 400, 676}, scene.timeouts},
	{[]schemas.CWE{732, 276}, scene.fileModes},
	{[]schemas.CWE{377, 379}, scene.temporaryPaths},
}

// anyConfiguration is the CWE that names no topic.
const anyConfiguration = 16

func judge(subject check.Subject, run *flow.Run) (rulings []check.Ruling) {
	s := scene{Subject: subject, code: usage.Of(subject.Analysis), run: run}
	subject.Place.Inspect(func(_ ir.Site, node ir.Node) { s.nodes = append(s.nodes, node) })
	vague := subject.Finding.CWE == 0 || subject.Finding.CWE == anyConfiguration
	for _, topic := range topics {
		if vague || slices.Contains(topic.cwes, subject.Finding.CWE) {
			rulings = append(rulings, topic.judge(s)...)
		}
	}
	if vague || s.hasOtherStatement(rulings) {
		// The finding may be about a setting that no topic knows.
		rulings = slices.DeleteFunc(rulings, func(r check.Ruling) bool { return r.Outcome == schemas.Stopped })
	}
	if len(rulings) == 0 {
		return nil
	}
	return rulings
}

// scene is the place in one run.
type scene struct {
	check.Subject
	code  *usage.Index
	run   *flow.Run
	nodes []ir.Node
}

func (s scene) calls() (calls []*ir.Call) {
	for _, node := range s.nodes {
		if call, ok := node.(*ir.Call); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

// hasOtherStatement reports whether the place has several statements, and one of them makes a call that nothing rules on.
func (s scene) hasOtherStatement(rulings []check.Ruling) bool {
	return len(s.Place.Statements) > 1 && slices.ContainsFunc(s.Place.Statements, func(statement ir.Span) bool {
		return slices.ContainsFunc(s.calls(), func(call *ir.Call) bool { return statement.Contains(call.Span) }) &&
			!slices.ContainsFunc(rulings, func(r check.Ruling) bool { return statement.Contains(r.At.Span) })
	})
}

// callee returns the first of the library functions that a call may mean, or "".
func (s scene) callee(call *ir.Call, among []string) string {
	for _, callee := range s.code.Callees(call).Library {
		if slices.Contains(among, callee) {
			return callee
		}
	}
	return ""
}

// arguments returns the place's arguments that have a role.
func (s scene) arguments(role usage.Role) (found []ir.Expr) {
	for _, call := range s.calls() {
		found = append(found, s.code.Arguments(call, role)...)
	}
	return found
}

func (s scene) values(e ir.Expr) []*value.Value {
	return usage.Alternatives(usage.ValuesIn(s.run, e)...)
}

// option is a value that is given under a name.
type option struct {
	name  string
	value ir.Expr
}

// optionsOf returns the keywords of a call, what a setter is given, the fields of a literal, or what an assignment sets.
func optionsOf(node ir.Node) (options []option) {
	switch n := node.(type) {
	case *ir.Call:
		for _, arg := range n.Args {
			options = append(options, option{arg.Name, arg.Value})
		}
		if method, ok := n.Fn.(*ir.Field); ok && len(n.Args) == 1 && strings.HasPrefix(method.Name, "set") {
			options = append(options, option{method.Name, n.Args[0].Value})
		}
	case *ir.Composite:
		for _, item := range n.Items {
			options = append(options, option{usage.Label(item), item.Value})
		}
	case *ir.Assign:
		for _, target := range n.Targets {
			if _, local := target.(*ir.Local); !local && !n.Unpack {
				options = append(options, option{usage.Name(target), n.Value})
			}
		}
	}
	return options
}

func (s scene) safe(at ir.Node, why string) check.Ruling {
	return check.Ruling{Outcome: schemas.Stopped, At: s.code.Site(at), Why: why}
}

// doubtful asks a claim, in which %s stands for the place.
func (s scene) doubtful(at ir.Node, why, claim string, lookAt ...ir.Site) check.Ruling {
	site := s.code.Site(at)
	question := check.Question{Claim: fmt.Sprintf(claim, where(site)), LookAt: append([]ir.Site{site}, lookAt...)}
	return check.Ruling{Outcome: schemas.Uncertain, At: site, Why: why, Questions: []check.Question{question}}
}

func where(site ir.Site) string { return fmt.Sprintf("%s:%d", site.Func.File.Path, site.Line) }

// gap rates a ruling as a missing defence, which allows no attack by itself.
func gap(r check.Ruling) check.Ruling {
	r.Cause, r.Severity = schemas.CauseHardeningGap, schemas.Low
	return r
}
