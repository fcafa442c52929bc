package weak

import (
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/flow"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
	"assay/schemas"
)

// offer gives an expression that holds the value to what encloses it.
func (t *trail) offer(e flow.Event) {
	parent := t.parent(e.Node, e.At.Func)
	if t.isTested(e.Node) {
		t.branch(e)
		return
	}
	switch p := parent.(type) {
	case *ir.Eval:
	case *ir.Assign:
		t.assign(p, e)
	case *ir.Return:
		if e.Stack.Caller == nil || !t.isDirect(e.Stack.From) {
			t.add(returned, e)
		}
	case ir.Expr:
		switch outer := t.parents[p].(type) {
		case *ir.Call:
			if _, method := p.(*ir.Field); method && outer.Fn == p {
				parent = outer
			}
		case *ir.Assign:
			if entry, ok := p.(*ir.Index); ok && entry.Key == e.Node && outer.Value != p {
				t.add(writtenKey, e)
				return
			}
		}
		t.waiting[step{parent, e.Stack}] = append(t.waiting[step{parent, e.Stack}], e)
	default:
		t.add(unseen, e)
	}
}

// isTested reports whether only the truth of an expression is used.
func (t *trail) isTested(node ir.Node) bool {
	switch p := t.parents[node].(type) {
	case *ir.If, *ir.Loop:
		return true
	case *ir.Cond:
		return p.If == node
	case *ir.Unary:
		return p.Op == "not" && t.isTested(p)
	case *ir.Binary:
		return (p.Op == "and" || p.Op == "or") && t.isTested(p)
	}
	return false
}

// branch notes a test. One gives away a bit, but many could spell a secret.
func (t *trail) branch(e flow.Event) {
	if t.drawnOnce(t.start) {
		t.add(branches, e)
	} else {
		t.add(unseen, e)
	}
}

func (t *trail) assign(a *ir.Assign, e flow.Event) {
	for _, target := range a.Targets {
		switch target := target.(type) {
		case nil:
		case *ir.Local:
			if !t.isPrivate(target.Var, e.At.Func) {
				t.add(kept, e)
			}
		case *ir.Index:
			if key, ok := target.Key.(*ir.Const); ok && isVersionTag(value.OfText(key.Text)) {
				t.add(versionTag, e)
			} else {
				t.add(kept, e)
			}
		default:
			t.add(kept, e)
		}
	}
}

// isPrivate reports whether every read of a variable that fn assigns is among the run's steps.
func (t *trail) isPrivate(v *ir.Var, fn *ir.Func) bool {
	private := v.Func == fn && !slices.Contains(fn.ResultVars, v) && (!v.Boxed || t.run.Entry.Kind == "http")
	ir.Inspect(fn, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Func:
			private = private && (!slices.Contains(n.Free, v) || t.run.Visits[n] != nil)
		case *ir.AddressOf:
			local, ok := n.X.(*ir.Local)
			private = private && (!ok || local.Var != v)
		}
		return private && v.Boxed
	})
	return private
}

// consume notes what an expression, which now has its result, did with an operand that holds the value.
func (t *trail) consume(e, operand flow.Event) {
	result := e.Values[0]
	switch n := e.Node.(type) {
	case *ir.Call:
		t.call(n, e, operand)
	case *ir.Binary:
		t.binary(n, e, operand)
	case *ir.Index:
		t.subscript(n.Key, e, operand)
	case *ir.Composite:
		if t.taint(result); n.Kind != ir.Tuple {
			t.add(kept, e)
		}
	case *ir.Slice, *ir.Field, *ir.Unary, *ir.Cond, *ir.Concat, *ir.Convert, *ir.Sequence, *ir.Await:
		t.pass(result)
	default:
		t.add(unseen, e)
	}
}

func (t *trail) subscript(key ir.Expr, e, operand flow.Event) {
	switch sort := operand.Values[0].Sort; {
	case key != operand.Node:
		t.taint(e.Values[0])
	case sort == value.Int || sort == value.Float:
		t.pick(e.Values[0], e)
	default:
		t.spent[e.Values[0].ID] = true
		t.add(readKey, e)
		if assign, ok := t.parent(e.Node, e.At.Func).(*ir.Assign); ok && len(assign.Targets) == 2 {
			if present, ok := assign.Targets[1].(*ir.Local); ok {
				t.present = present.Var
			}
		}
	}
}

func (t *trail) pass(result *value.Value) {
	t.taint(result)
	if result.Kind == value.Derived && result.Name == "slice" && len(result.Args) > 2 {
		low, _ := result.Args[1].AsInt()
		if high, ok := result.Args[2].AsInt(); ok && high > low && (t.shortest == 0 || high-low < t.shortest) {
			t.shortest = high - low
		}
	}
}

// pick notes an element that the value chose. One of the program's own words is
// no secret, but a character or a repeated pick may be a part of one.
func (t *trail) pick(element *value.Value, e flow.Event) {
	options, all := constants(element)
	words := all && !slices.ContainsFunc(options, func(c value.Const) bool { return c.Sort != value.Nil && len(c.Text) < 2 })
	bucket := t.run.Events[t.start].Kind == "hash" && (words || !element.May(value.HasData|value.HasConstant))
	if bucket || words && t.drawnOnce(t.start) {
		t.spent[element.ID] = true
		t.add(selects, e)
	} else {
		t.taint(element)
	}
}

func (t *trail) binary(n *ir.Binary, e, operand flow.Event) {
	other := t.latest[step{n.X, e.Stack}]
	if n.X == operand.Node {
		other = t.latest[step{n.Y, e.Stack}]
	}
	switch {
	case n.Op == "in" && n.X == operand.Node && other != nil && other.May(value.HasReference):
		t.add(readKey, e)
	case slices.Contains([]string{"eq", "ne", "same", "in"}, n.Op) && other != nil && other.May(value.HasData):
		t.compare(other, e)
	default:
		t.pass(e.Values[0])
		return
	}
	t.spent[e.Values[0].ID] = true
}

func (t *trail) compare(other *value.Value, e flow.Event) {
	if isVersionTag(other) {
		t.add(versionTag, e)
		return
	}
	if t.add(compared, e); t.presented == nil && hasOrigin(other, value.Request) {
		t.presented = &use{"is compared with what a request sends", e.At}
	}
}

func (t *trail) call(n *ir.Call, e, operand flow.Event) {
	result := e.Values[0]
	call := t.run.Calls[e.At]
	if call == nil {
		call = &flow.Call{}
	}
	if known().Calls.Index.hasAll(call.Modelled) && len(n.Args) > 1 {
		t.subscript(n.Args[1].Value, e, operand)
		return
	}
	if r := t.libraryRole(n, call, e, operand); r != "" {
		t.add(r, e)
		t.spent[result.ID] = r != kept
		return
	}
	_, primitive := n.Fn.(*ir.Primitive)
	switch {
	case t.isDirect(e.At) && !slices.ContainsFunc(call.Funcs, packsArguments):
	case call.Unknown != nil || call.Funcs != nil || slices.ContainsFunc(t.run.Sinks, func(s *flow.Sink) bool { return s.At == e.At && s.Class != schemas.Crash }):
		t.add(handed, e)
	case primitive && !result.May(value.HasReference|value.HasNil), !result.May(value.HasReference) && t.carries(result):
		t.pass(result)
	default:
		t.add(handed, e)
	}
}

func packsArguments(fn *ir.Func) bool {
	return slices.ContainsFunc(fn.Params, func(p *ir.Param) bool { return p.Kind == ir.Rest || p.Kind == ir.RestKeyword })
}

// libraryRole is what the library function that is called is known to do with an operand, or "".
func (t *trail) libraryRole(n *ir.Call, call *flow.Call, e, operand flow.Event) role {
	findsMethod := func(name string) bool { return strings.HasSuffix(name, ".@member") }
	calls, called := known().Calls, slices.Concat(slices.DeleteFunc(slices.Clone(call.Modelled), findsMethod), call.Unknown)
	if called == nil || len(n.Args) == 0 {
		return ""
	}
	first := t.latest[step{n.Args[0].Value, e.Stack}]
	isKey := n.Args[0].Value == operand.Node
	switch {
	case calls.Time.hasAll(called):
		return timed
	case calls.Tag.hasAll(called) && slices.ContainsFunc(n.Args, func(arg ir.Arg) bool { return arg.Value == operand.Node }):
		return versionTag
	case slowHashOf(called) != nil:
		return stretched
	case isKey && calls.Select.hasAll(called):
		t.pick(e.Values[0], e)
		return selects
	case isKey && check.CredentialName.MatchString(n.Args[0].Name):
		return handed
	case isKey && calls.Memo.hasAll(called):
		return memoKey
	case isKey && calls.Read.hasAll(called):
		return readKey
	case isKey && calls.Write.hasAll(called), calls.SetIndex.hasAll(called) && len(n.Args) > 1 && n.Args[1].Value == operand.Node:
		return writtenKey
	case !isKey && first != nil && first.Kind == value.Constant && isVersionTag(first):
		return versionTag
	case calls.Write.hasAll(called):
		return kept
	case call.Unknown == nil && t.onlyLogs(e.At):
		return logged
	}
	return ""
}

func (t *trail) onlyLogs(site ir.Site) (logs bool) {
	for _, sink := range t.run.Sinks {
		if sink.At == site {
			if logs = sink.Class == schemas.LogInjection; !logs {
				return false
			}
		}
	}
	return logs
}
