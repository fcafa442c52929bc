package memory

import (
	_ "embed"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/program"
	"assay/callgraph/internal/value"
)

//go:embed libraries.yaml
var librariesFile []byte

// library sorts a language's libraries by the starts of their names.
type library struct {
	Native  []string `yaml:"native"`
	Managed []string `yaml:"managed"`
}

var libraries = func() (all map[string]library) {
	if err := yaml.Unmarshal(librariesFile, &all); err != nil {
		panic(err)
	}
	return all
}()

func startsWithAny(name string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(name, start) })
}

func (l library) isNative(name string) bool { return startsWithAny(name, l.Native) }

// scene is what a run does at the place, in the calls that it makes there, and with what it computes there.
type scene struct {
	check.Subject
	library
	run   *flow.Run
	steps []flow.Event
	// judged are the calls whose accesses are judged by their numbers.
	judged []ir.Site
	// made finds the values that the place computed.
	made *value.Search
}

func newScene(subject check.Subject, run *flow.Run) *scene {
	s := &scene{Subject: subject, library: libraries[subject.Analysis.Unit.Language.Traits().Name], run: run}
	computed := map[value.ID]bool{}
	for _, e := range run.Events {
		if e.Kind == "raw_access" {
			s.judged = append(s.judged, e.At)
		}
		if e.Node == nil || !s.isHere(e.At, e.Stack) {
			continue
		}
		s.steps = append(s.steps, e)
		switch e.Node.(type) {
		case *ir.Call, *ir.Binary, *ir.Convert, *ir.Slice, *ir.Index:
			computed[e.Values[0].ID] = e.Values[0].Kind != value.Constant
		}
	}
	s.made = value.NewSearch(func(v *value.Value) bool { return computed[v.ID] })
	return s
}

func (s *scene) isHere(at ir.Site, stack *flow.Stack) bool {
	for ; stack != nil && !s.Place.Covers(at); stack = stack.Caller {
		at = stack.From
	}
	return s.Place.Covers(at)
}

// crossings lists where the scene meets code that may be unsafe.
func (s *scene) crossings() (found []check.Mark) {
	add := func(name string, at ir.Site) {
		if !program.InProject(at) {
			at = s.Place.Site()
		}
		found = append(found, check.Mark{At: at, Name: name})
	}
	foreign := value.NewSearch(func(v *value.Value) bool { return s.nativeName(v) != "" })
	for _, e := range s.steps {
		for _, name := range s.unsafeCallees(e) {
			add(name, e.At)
		}
		switch {
		case len(e.Values) == 0 || s.isJudged(e):
		case foreign.In(e.Values[0]):
			add(s.nativeName(foreign.Find(e.Values[0])), e.At)
		case isAccessed(e) && s.mayBeForeign(e.Values[0]):
			add("a buffer of unknown making", e.At)
		}
	}
	for _, h := range s.run.Handovers {
		if s.isNative(h.Name) && s.made.In(h.Value) {
			add(h.Name, h.At)
		}
	}
	return found
}

// nativeName says what unsafe code a value comes from, if any.
func (l library) nativeName(v *value.Value) string {
	switch {
	case v.Kind == value.Unknown && l.isNative(v.Name):
		return v.Name
	case l.isNative(v.Type):
		return v.Type
	}
	return ""
}

func (s *scene) isJudged(step flow.Event) bool {
	return slices.ContainsFunc(s.judged, func(call ir.Site) bool { return call.Func == step.At.Func && call.Contains(step.At.Span) })
}

func (s *scene) unsafeCallees(e flow.Event) (names []string) {
	if _, opaque := e.Node.(*ir.Opaque); opaque {
		return []string{"code that could not be read"}
	}
	call := s.run.Calls[e.At]
	if _, calls := e.Node.(*ir.Call); !calls || call == nil {
		return nil
	}
	for _, name := range call.Unknown {
		if s.isNative(name) || !startsWithAny(name, s.Managed) {
			names = append(names, name)
		}
	}
	for _, name := range call.Modelled {
		if s.isNative(name) && !s.isJudged(e) {
			names = append(names, name)
		}
	}
	for _, fn := range slices.Concat(call.Funcs, call.Possible) {
		if fn.Abstract || s.run.Visits[fn] == nil { // its body is native, or was not followed
			names = append(names, program.Name(fn))
		}
	}
	return names
}

// isAccessed reports whether a step's value is indexed, cut or followed.
func isAccessed(step flow.Event) (accessed bool) {
	if !step.Values[0].May(value.HasOpaque) {
		return false
	}
	ir.Inspect(step.At.Func, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Index:
			accessed = accessed || n.X == step.Node
		case *ir.Slice:
			accessed = accessed || n.X == step.Node
		case *ir.Deref:
			accessed = accessed || n.X == step.Node
		}
		return !accessed
	})
	return accessed
}

// mayBeForeign reports whether a value of unknown making may be raw memory. That takes a project which can make some.
func (s *scene) mayBeForeign(v *value.Value) bool {
	unseen := value.NewSearch(func(v *value.Value) bool {
		return v.Kind == value.Unknown || v.Source != nil && v.Source.Origin == value.Caller
	})
	return unseen.In(v) && slices.ContainsFunc(s.Analysis.Unit.Files, func(file *ir.File) bool {
		return slices.ContainsFunc(file.Imports, func(i *ir.Import) bool { return s.isNative(i.Path + ".") })
	})
}
