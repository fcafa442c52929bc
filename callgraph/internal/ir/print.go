package ir

import (
	"fmt"
	"strconv"
	"strings"
)

// Print renders a finished file for people and tests, one function after another.
// Globals are written $name, imports @"path" and primitives %name.
func Print(file *File) string {
	var out strings.Builder
	for _, fn := range file.Funcs {
		fmt.Fprintf(&out, "func %s(%s) %s\n", fn.QualifiedName(), joined(fn.allParams(), paramText), blockText(fn.Body))
	}
	return out.String()
}

func joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func paramText(p *Param) string {
	return when(p.Kind == Rest, "*") + when(p.Kind == RestKeyword, "**") + p.Var.Name + when(p.Default != nil, "="+exprText(p.Default))
}

func varText(v *Var) string {
	if v == nil {
		return "_"
	}
	return v.Name
}

func labelText(label *Label) string {
	if label == nil || label.Name == "" {
		return ""
	}
	return " " + label.Name
}

func blockText(stmts []Stmt) string {
	var out strings.Builder
	for _, s := range stmts {
		out.WriteString("\n\t" + strings.ReplaceAll(stmtText(s), "\n", "\n\t"))
	}
	return "{" + out.String() + when(len(stmts) > 0, "\n") + "}"
}

func clauseText(keyword string, stmts []Stmt) string {
	return when(len(stmts) > 0, " "+keyword+" "+blockText(stmts))
}

func stmtText(stmt Stmt) string {
	switch s := stmt.(type) {
	case *Assign:
		return joined(s.Targets, exprText) + " " + when(s.Fresh, ":") + "= " + exprText(s.Value)
	case *Eval:
		return exprText(s.X)
	case *If:
		return "if " + exprText(s.Cond) + " " + blockText(s.Then) + clauseText("else", s.Else)
	case *Block:
		return "block" + labelText(s.Label) + " " + blockText(s.Body)
	case *Loop:
		return "loop" + labelText(s.Label) + when(s.Cond != nil, " while "+exprText(s.Cond)) + " " + blockText(s.Body) + clauseText("then", s.Post)
	case *ForEach:
		return fmt.Sprintf("for%s %s, %s in %s %s", labelText(s.Label), varText(s.Key), varText(s.Value), exprText(s.Over), blockText(s.Body))
	case *Break:
		return "break" + labelText(s.Label)
	case *Continue:
		return "continue" + labelText(s.Label)
	case *Try:
		text := "try " + blockText(s.Body)
		for _, c := range s.Catches {
			text += fmt.Sprintf(" catch %s (%s) %s", varText(c.Var), joined(c.Types, exprText), blockText(c.Body))
		}
		return text + clauseText("else", s.Else) + clauseText("finally", s.Finally)
	case *Defer:
		return "defer " + exprText(s.Call)
	case *Spawn:
		return "spawn " + exprText(s.Call)
	case *Send:
		return exprText(s.Chan) + " <- " + exprText(s.Value)
	case *Return:
		return "return" + when(s.Value != nil, " "+exprText(s.Value))
	case *Throw:
		return "throw " + exprText(s.Value)
	}
	return fmt.Sprintf("%T", stmt)
}

var compositeNames = map[CompositeKind]string{List: "list", Tuple: "tuple", Set: "set", Map: "map", Record: "record"}

func exprText(expr Expr) string {
	apply := func(name string, operands ...Expr) string { return name + "(" + joined(operands, exprText) + ")" }
	switch e := expr.(type) {
	case nil:
		return "_"
	case *Const:
		return constText(e)
	case *Local:
		return e.Var.Name
	case *Global:
		return "$" + e.Name
	case *Import:
		return "@" + strconv.Quote(e.Path)
	case *Primitive:
		return "%" + e.Name
	case *Field:
		return exprText(e.X) + "." + e.Name
	case *Super:
		return apply("super", e.Self) + "." + e.Name
	case *Index:
		return exprText(e.X) + "[" + exprText(e.Key) + "]" + when(e.CommaOK, "?")
	case *Slice:
		return exprText(e.X) + "[" + exprText(e.Low) + ":" + exprText(e.High) + "]"
	case *AddressOf:
		return "&" + exprText(e.X)
	case *Deref:
		return apply("deref", e.X)
	case *Unary:
		return apply(e.Op, e.X)
	case *Binary:
		return apply(e.Op, e.X, e.Y)
	case *Cond:
		return apply("cond", e.If, e.Then, e.Else)
	case *Concat:
		return apply("concat", e.Parts...)
	case *Call:
		return when(e.New, "new ") + exprText(e.Fn) + "(" + joined(e.Args, argText) + ")"
	case *Closure:
		return "func " + e.Func.QualifiedName()
	case *ClassValue:
		return apply("class "+e.Class.Name, e.Class.Bases...)
	case *Composite:
		return compositeNames[e.Kind] + when(e.Kind == Typed, typeText(e.Type)) + "{" + joined(e.Items, itemText) + "}"
	case *Zero:
		return when(e.Make, "new ") + "zero<" + typeText(e.Type) + ">"
	case *Convert:
		return apply("as<"+typeText(e.Type)+">", e.X) + when(e.CommaOK, "?")
	case *IsType:
		return apply("is<"+typeText(e.Type)+">", e.X)
	case *Sequence:
		return "do " + blockText(e.Stmts) + " " + exprText(e.Result)
	case *Await:
		return apply("await", e.X)
	case *Yield:
		return apply("yield"+when(e.Each, " each"), e.X)
	case *Receive:
		return apply("receive", e.Chan) + when(e.CommaOK, "?")
	case *Opaque:
		return apply("opaque<"+e.What+">", e.Uses...)
	}
	return fmt.Sprintf("%T", expr)
}

func constText(c *Const) string {
	switch c.Kind {
	case BoolConst:
		return strconv.FormatBool(c.Int != 0)
	case IntConst:
		return strconv.FormatInt(c.Int, 10)
	case FloatConst:
		return strconv.FormatFloat(c.Float, 'g', -1, 64)
	case TextConst:
		return strconv.Quote(c.Text)
	case CharConst:
		return strconv.QuoteRune(rune(c.Int))
	}
	return "nil"
}

func argText(arg Arg) string {
	return when(arg.Name != "", arg.Name+"=") + strings.Repeat("*", int(arg.Spread)) + exprText(arg.Value)
}

func itemText(item Item) string {
	key := item.Name
	if key == "" && item.Key != nil {
		key = exprText(item.Key)
	}
	return when(key != "", key+": ") + when(item.Spread, "*") + exprText(item.Value)
}

var typeNames = map[TypeKind]string{
	AnyType: "any", TextType: "text", IntType: "int", FloatType: "float", BoolType: "bool",
	PointerType: "pointer", ListType: "list", MapType: "map", ChanType: "chan", FuncType: "func",
}

func typeText(t *Type) string {
	if t == nil {
		return "_"
	}
	return typeNames[t.Kind] + when(t.Name != nil, exprText(t.Name)) + when(len(t.Args) > 0, "<"+joined(t.Args, typeText)+">")
}
