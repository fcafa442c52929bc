package ir

// Inspect visits node and then, if visit returns true, what it holds, in source
// order. Besides statements and expressions it visits each *Func (under its
// Closure or Class), *Class (under its ClassValue), *Catch, *FieldDecl and
// *Annotation, and the expressions inside types.
func Inspect(node Node, visit func(Node) bool) { inspector(visit).node(node) }

// InspectFile inspects all the code of a file, each function once.
func InspectFile(file *File, visit func(Node) bool) {
	for _, fn := range file.roots() {
		Inspect(fn, visit)
	}
}

// roots are the functions that no expression need refer to.
func (f *File) roots() []*Func {
	roots := []*Func{f.Body}
	for _, decl := range f.Decls {
		roots = append(roots, decl.Init)
	}
	return append(roots, f.Methods...)
}

type inspector func(Node) bool

func (v inspector) node(node Node) {
	if node == nil || !v(node) {
		return
	}
	switch n := node.(type) {
	case Expr:
		v.operands(n)
	case Stmt:
		v.parts(n)
	case *Func:
		v.function(n)
	case *Class:
		v.class(n)
	case *Catch:
		v.exprs(n.Types...)
		v.stmts(n.Body)
	case *FieldDecl:
		v.annotations(n.Annotations)
		v.types(n.Type)
	case *Annotation:
		v.exprs(n.Name)
		v.args(n.Args)
	}
}

func (v inspector) operands(e Expr) {
	switch e := e.(type) {
	case *Field:
		v.exprs(e.X)
	case *Super:
		v.exprs(e.Self)
	case *Index:
		v.exprs(e.X, e.Key)
	case *Slice:
		v.exprs(e.X, e.Low, e.High)
	case *AddressOf:
		v.exprs(e.X)
	case *Deref:
		v.exprs(e.X)
	case *Unary:
		v.exprs(e.X)
	case *Binary:
		v.exprs(e.X, e.Y)
	case *Cond:
		v.exprs(e.If, e.Then, e.Else)
	case *Concat:
		v.exprs(e.Parts...)
	case *Call:
		v.exprs(e.Fn)
		v.args(e.Args)
	case *Closure:
		v.node(e.Func)
	case *ClassValue:
		v.node(e.Class)
	case *Composite:
		v.types(e.Type)
		for _, item := range e.Items {
			v.exprs(item.Key, item.Value)
		}
	case *Zero:
		v.types(e.Type)
	case *Convert:
		v.exprs(e.X)
		v.types(e.Type)
	case *IsType:
		v.exprs(e.X)
		v.types(e.Type)
	case *Sequence:
		v.stmts(e.Stmts)
		v.exprs(e.Result)
	case *Await:
		v.exprs(e.X)
	case *Yield:
		v.exprs(e.X)
	case *Receive:
		v.exprs(e.Chan)
	case *Opaque:
		v.exprs(e.Uses...)
	}
}

func (v inspector) parts(s Stmt) {
	switch s := s.(type) {
	case *Assign:
		v.exprs(s.Targets...)
		v.exprs(s.Value)
	case *Eval:
		v.exprs(s.X)
	case *If:
		v.exprs(s.Cond)
		v.stmts(s.Then, s.Else)
	case *Block:
		v.stmts(s.Body)
	case *Loop:
		v.exprs(s.Cond)
		v.stmts(s.Body, s.Post)
	case *ForEach:
		v.exprs(s.Over)
		v.stmts(s.Body)
	case *Try:
		v.stmts(s.Body)
		for _, catch := range s.Catches {
			v.node(catch)
		}
		v.stmts(s.Else, s.Finally)
	case *Defer:
		v.node(s.Call)
	case *Spawn:
		v.node(s.Call)
	case *Send:
		v.exprs(s.Chan, s.Value)
	case *Return:
		v.exprs(s.Value)
	case *Throw:
		v.exprs(s.Value)
	}
}

func (v inspector) function(fn *Func) {
	v.annotations(fn.Annotations)
	for _, param := range fn.allParams() {
		v.annotations(param.Annotations)
		v.types(param.Var.Type)
		v.exprs(param.Default)
	}
	v.types(fn.Results...)
	v.stmts(fn.Body)
}

// allParams returns the receiver, if any, and the parameters.
func (fn *Func) allParams() []*Param {
	if fn.Receiver == nil {
		return fn.Params
	}
	return append([]*Param{fn.Receiver}, fn.Params...)
}

func (v inspector) class(c *Class) {
	v.annotations(c.Annotations)
	v.exprs(c.Bases...)
	v.types(c.Underlying)
	for _, field := range c.Fields {
		v.node(field)
	}
	for _, fn := range append([]*Func{c.Static, c.Init}, c.Methods...) {
		if fn != nil {
			v.node(fn)
		}
	}
}

func (v inspector) exprs(exprs ...Expr) {
	for _, e := range exprs {
		if e != nil {
			v.node(e)
		}
	}
}

func (v inspector) stmts(lists ...[]Stmt) {
	for _, list := range lists {
		for _, s := range list {
			v.node(s)
		}
	}
}

func (v inspector) args(args []Arg) {
	for _, arg := range args {
		v.exprs(arg.Value)
	}
}

func (v inspector) annotations(annotations []*Annotation) {
	for _, annotation := range annotations {
		v.node(annotation)
	}
}

func (v inspector) types(types ...*Type) {
	for _, t := range types {
		if t != nil {
			v.exprs(t.Name)
			v.types(t.Args...)
			v.exprs(t.Meta...)
		}
	}
}
