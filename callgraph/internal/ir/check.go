package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	unaryOps  = strings.Fields("not neg bitnot")
	binaryOps = strings.Fields("add sub mul div floordiv mod pow bitand bitor bitxor shl shr eq ne lt le gt ge same in and or coalesce")
)

// Check reports each way in which a finished file breaks the rules of the IR.
func Check(file *File) error {
	c := &checker{file: file}
	for _, fn := range file.Funcs {
		c.fn = fn
		c.require(fn, fn.File == file && (fn.Parent != nil || fn == file.Body), "is not finished")
		c.visitor(nil).function(fn)
	}
	return errors.Join(c.problems...)
}

type checker struct {
	file     *File
	fn       *Func
	problems []error
}

func (c *checker) require(n Node, holds bool, problem string) {
	if !holds {
		c.problems = append(c.problems, fmt.Errorf("%s:%d: %T %s", c.file.Path, n.Range().Line, n, problem))
	}
}

// visitor checks the code of one function, inside the statements that jumps may name.
func (c *checker) visitor(enclosing []Node) inspector {
	return func(node Node) bool {
		switch n := node.(type) {
		case *Func:
			c.require(n, n.File == c.file, "is not among the file's functions")
			return false
		case *Block, *Loop, *ForEach:
			c.operands(n)
			c.visitor(append(slices.Clip(enclosing), n)).parts(n.(Stmt))
			return false
		case *Break:
			c.require(n, labelled(enclosing, n.Label) != nil, "leaves no enclosing statement")
		case *Continue:
			target := labelled(enclosing, n.Label)
			_, block := target.(*Block)
			c.require(n, target != nil && !block, "repeats no enclosing loop")
		case *Local:
			c.require(n, n.Var.Func == c.fn || slices.Contains(c.fn.Free, n.Var) && c.encloses(n.Var.Func), n.Var.Name+" is out of scope")
		case *Assign:
			c.assign(n)
		case *Unary:
			c.require(n, slices.Contains(unaryOps, n.Op), "has the operator "+n.Op)
		case *Binary:
			c.require(n, slices.Contains(binaryOps, n.Op), "has the operator "+n.Op)
		}
		c.operands(node)
		return true
	}
}

func (c *checker) encloses(outer *Func) bool {
	fn := c.fn
	for fn != nil && fn != outer {
		fn = fn.Parent
	}
	return fn != nil
}

func labelled(enclosing []Node, label *Label) Node {
	for _, n := range enclosing {
		if label != nil && labelOf(n) == label {
			return n
		}
	}
	return nil
}

func labelOf(node Node) *Label {
	switch n := node.(type) {
	case *Block:
		return n.Label
	case *Loop:
		return n.Label
	case *ForEach:
		return n.Label
	}
	return nil
}

func (c *checker) assign(n *Assign) {
	c.require(n, len(n.Targets) > 0 || n.Unpack, "has no target")
	for _, target := range n.Targets {
		switch target.(type) {
		case nil, *Local, *Global, *Field, *Index, *Deref:
		default:
			c.require(target, false, "is assigned to")
		}
	}
}

// operands checks that what a node cannot do without is there.
func (c *checker) operands(node Node) {
	var needed []Expr
	switch n := node.(type) {
	case *Field:
		needed = []Expr{n.X}
	case *Index:
		needed = []Expr{n.X, n.Key}
	case *Unary:
		needed = []Expr{n.X}
	case *Binary:
		needed = []Expr{n.X, n.Y}
	case *Cond:
		needed = []Expr{n.If, n.Then, n.Else}
	case *Call:
		needed = []Expr{n.Fn}
		for _, arg := range n.Args {
			needed = append(needed, arg.Value)
		}
	case *Composite:
		for _, item := range n.Items {
			needed = append(needed, item.Value)
		}
	case *Sequence:
		needed = []Expr{n.Result}
	case *Assign:
		needed = []Expr{n.Value}
	case *Eval:
		needed = []Expr{n.X}
	case *If:
		needed = []Expr{n.Cond}
	case *ForEach:
		needed = []Expr{n.Over}
	}
	c.require(node, !slices.Contains(needed, nil), "lacks an operand")
}
