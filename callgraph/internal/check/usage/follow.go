package usage

import (
	"cmp"
	"slices"

	"assay/callgraph/internal/ir"
)

// Use is one thing that is done with a value.
type Use struct {
	Role Role
	Node ir.Node
	// Callee is the library function or annotation that is given the value, if one is.
	Callee string
	// Label is the keyword, field or key under which the value arrives, if there is one.
	Label string
	// Others are what the value is compared with.
	Others []ir.Expr
}

// carrier is an expression that is the value, or with a label, holds it under that.
type carrier struct {
	expr  ir.Expr
	label string
}

// maxCarriers bounds the expressions that one value is followed through.
const maxCarriers = 300

type follower struct {
	*Index
	seen map[carrier]bool
	uses []Use
}

// Follow returns the uses of an expression's value. Where it loses sight of the value, the role is Unknown.
func (x *Index) Follow(e ir.Expr) []Use {
	f := follower{Index: x, seen: map[carrier]bool{}}
	f.follow(e, "")
	return f.uses
}

// Searched reports whether a collection may be asked for a key that is not a literal.
func (x *Index) Searched(collection ir.Expr) bool {
	f := follower{Index: x, seen: map[carrier]bool{}}
	f.follow(collection, "")
	for c := range f.seen {
		if index, ok := x.parents[c.expr].(*ir.Index); ok && index.X == c.expr && Name(index) == "" {
			return true
		}
		if _, member := x.parents[c.expr].(*ir.Field); member {
			return true
		}
		if call, ok := x.parents[c.expr].(*ir.Call); ok && x.Arguments(call, Names) != nil {
			return true
		}
	}
	return slices.ContainsFunc(f.uses, func(use Use) bool { return use.Role == Compared || use.Role == Unknown && use.Callee == "" })
}

func (f *follower) use(role Role, node ir.Node, label string, others ...ir.Expr) {
	f.uses = append(f.uses, Use{Role: role, Node: node, Label: label, Others: others})
}

func (f *follower) followAll(exprs []ir.Expr, label string) {
	for _, e := range exprs {
		f.follow(e, label)
	}
}

func (f *follower) follow(e ir.Expr, label string) {
	if f.seen[carrier{e, label}] {
		return
	}
	if f.seen[carrier{e, label}] = true; len(f.seen) > maxCarriers {
		f.use(Unknown, e, "")
		return
	}
	switch p := f.parents[e].(type) {
	case *ir.Eval, *ir.If, *ir.Loop, *ir.Unary, *ir.IsType:
	case *ir.Convert, *ir.Concat, *ir.Cond, *ir.Slice, *ir.AddressOf, *ir.Deref, *ir.Await, *ir.Sequence:
		f.follow(p.(ir.Expr), label)
	case *ir.Binary:
		f.operand(p, e, label)
	case *ir.Assign:
		f.assigned(p, label)
	case *ir.Composite:
		f.item(p, e)
	case *ir.Index:
		if p.Key == e {
			f.key(p, label)
		} else {
			f.member(p, label)
		}
	case *ir.Field:
		if call, ok := f.parents[p].(*ir.Call); ok && call.Fn == p {
			f.called(call, receiver, e, label)
		} else {
			f.member(p, label)
		}
	case *ir.Call:
		f.argument(p, e, label)
	case *ir.Annotation:
		f.annotated(p, e)
	case *ir.Func:
		f.defaulted(p, e)
	case *ir.Return:
		f.returned(p, label)
	default:
		f.use(Unknown, e, "")
	}
}

func (f *follower) operand(b *ir.Binary, e ir.Expr, label string) {
	switch b.Op {
	case "eq", "ne", "same", "in", "lt", "le", "gt", "ge":
		f.use(Compared, b, label, without([]ir.Expr{b.X, b.Y}, e)...)
	default:
		f.follow(b, label)
	}
}

func without(exprs []ir.Expr, e ir.Expr) []ir.Expr {
	return slices.DeleteFunc(exprs, func(other ir.Expr) bool { return other == e })
}

func (f *follower) assigned(assign *ir.Assign, label string) {
	for _, target := range assign.Targets {
		if local, ok := target.(*ir.Local); ok {
			f.followAll(f.locals[local.Var], label)
			continue
		}
		name := Name(target)
		if _, member := target.(*ir.Field); member && label != "" && f.Declares(assign) {
			name, label = label, "" // a module's exports are read by their own names
		}
		if target != nil && (!f.Declares(assign) || f.reads[name] == nil) {
			f.use(Unknown, assign, "") // whatever has the object, or loads the module, may read it
		}
		if name != "" {
			f.use(Held, target, name)
			f.followAll(f.reads[name], label)
		}
	}
}

// Declares reports whether a node lies directly in a module or class, and not in a function.
func (x *Index) Declares(node ir.Node) bool {
	fn := x.Site(node).Func
	return fn == fn.File.Body || fn.Synthetic()
}

func (f *follower) item(c *ir.Composite, e ir.Expr) {
	i := slices.IndexFunc(c.Items, func(item ir.Item) bool { return item.Key == e || item.Value == e })
	switch {
	case i < 0:
		f.use(Unknown, c, "")
	case c.Items[i].Key == e:
		f.use(Entered, c, "")
	default:
		if label := Label(c.Items[i]); label != "" {
			f.use(Held, c, label)
		}
		f.follow(c, Label(c.Items[i]))
	}
}

func (f *follower) key(index *ir.Index, label string) {
	if assign, ok := f.parents[index].(*ir.Assign); ok && assign.Value != index {
		f.use(Entered, index, label)
	} else {
		f.use(Names, index, label)
	}
}

// member follows a read from what holds the value, unless that reads something else.
func (f *follower) member(read ir.Expr, label string) {
	if assign, ok := f.parents[read].(*ir.Assign); ok && assign.Value != read {
		return
	}
	if name := Name(read); label == "" || name == "" || name == label {
		f.follow(read, "")
	}
}

func (f *follower) argument(call *ir.Call, e ir.Expr, label string) {
	i := slices.IndexFunc(call.Args, func(arg ir.Arg) bool { return arg.Value == e })
	if i < 0 {
		f.use(Unknown, call, "")
		return
	}
	f.called(call, slot(call.Args, i), e, cmp.Or(label, call.Args[i].Name))
	for _, fn := range f.Callees(call).Own {
		if param := parameter(fn, call.Args, i); param != nil {
			f.followAll(f.locals[param.Var], label)
		} else {
			f.use(Unknown, call, "")
		}
	}
}

// parameter returns the one that an argument is bound to, or nil if that is not plain.
func parameter(fn *ir.Func, args []ir.Arg, i int) *ir.Param {
	if fn.Broken || slices.ContainsFunc(args, func(arg ir.Arg) bool { return arg.Spread != ir.NoSpread }) {
		return nil
	}
	if name := args[i].Name; name != "" {
		i = slices.IndexFunc(fn.Params, func(p *ir.Param) bool { return p.Var.Name == name })
	} else if fn.Owner != "" && fn.Receiver == nil && fn.Binding != ir.BindStatic {
		i++
	}
	if i < 0 || i >= len(fn.Params) {
		return nil
	}
	return fn.Params[i]
}

// called records what the libraries that a call may mean do with one of its operands.
func (f *follower) called(call *ir.Call, slot string, e ir.Expr, label string) {
	if _, ok := call.Fn.(*ir.Primitive); ok {
		f.use(Unknown, call, "")
		f.follow(call, label)
		return
	}
	callees := f.Callees(call)
	if callees.Library == nil && (callees.Own == nil || slot == receiver) {
		f.use(Unknown, call, label)
	}
	for _, callee := range callees.Library {
		if role := roleOf(callee, slot); role != Passes {
			f.uses = append(f.uses, Use{Role: role, Node: call, Callee: callee, Label: label, Others: without(operands(call), e)})
		} else if slot != receiver || !readsOther(call, label) {
			f.follow(call, "")
		}
	}
}

// readsOther reports whether a look-up is for another key than the label.
func readsOther(call *ir.Call, label string) bool {
	if label == "" || len(call.Args) == 0 {
		return false
	}
	key, ok := Text(call.Args[0].Value)
	return ok && key != label
}

func operands(call *ir.Call) (all []ir.Expr) {
	if method, ok := call.Fn.(*ir.Field); ok {
		all = append(all, method.X)
	}
	for _, arg := range call.Args {
		all = append(all, arg.Value)
	}
	return all
}

func (f *follower) annotated(a *ir.Annotation, e ir.Expr) {
	role, callee := Unknown, "@"+Name(a.Name)
	if i := slices.IndexFunc(a.Args, func(arg ir.Arg) bool { return arg.Value == e }); i >= 0 {
		role = roleOf(callee, slot(a.Args, i))
	}
	f.uses = append(f.uses, Use{Role: role, Node: a, Callee: callee})
}

func (f *follower) defaulted(fn *ir.Func, e ir.Expr) {
	if i := slices.IndexFunc(fn.Params, func(p *ir.Param) bool { return p.Default == e }); i >= 0 {
		f.followAll(f.locals[fn.Params[i].Var], "")
	} else {
		f.use(Unknown, e, "")
	}
}

func (f *follower) returned(r *ir.Return, label string) {
	f.use(Unknown, r, "") // not every caller spells the function's name
	for _, read := range f.reads[f.Site(r).Func.Name] {
		if call, ok := f.parents[read].(*ir.Call); ok && call.Fn == read {
			f.follow(call, label)
		}
	}
}
