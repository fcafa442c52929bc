package java

import (
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lower"
)

// synchronized reports, as the model of a lock would, that a monitor is held while a body runs.
func (l *lowering) synchronized(header, whole ir.Span, monitor ir.Expr, body func()) {
	held := l.Save(monitor).Var
	report := func(kind string) ir.Stmt {
		return lower.Eval(lower.Primitive(header, "event", lower.Text(header, kind), lower.Local(header, held)))
	}
	l.Emit(report("lock"), &ir.Try{Span: whole, Body: l.Collect(body), Finally: []ir.Stmt{report("unlock")}})
}

// monitor is what a synchronized method locks.
func (l *lowering) monitor(at ir.Span, fn *ir.Func, c *class) ir.Expr {
	if fn.Receiver == nil {
		return l.typeName(at, c.node.Field("name").Text())
	}
	return lower.Local(at, fn.Receiver.Var)
}
