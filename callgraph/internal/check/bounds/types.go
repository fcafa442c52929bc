package bounds

import (
	"math"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/link"
)

// untyped is the type of a constant that takes that of the other operand.
var untyped = &ir.Type{Kind: ir.IntType}

// presumed is the type of a name that is given such a constant: it is the default if that is a variable.
var presumed = integer(int64Bits)

func integer(w width) *ir.Type { return &ir.Type{Kind: ir.IntType, Bits: int8(w)} }

var bitwise = []string{"bitand", "bitor", "bitxor", "bitnot", "shl", "shr"}

// widthOf returns the range in which an expression is computed.
func (d *declarations) widthOf(fn *ir.Func, e ir.Expr) width {
	if !d.traits.Static {
		return d.dynamicWidth(e)
	}
	switch t := d.typeOf(fn, e); {
	case t == nil || t.Kind == ir.NamedType || t.Kind == ir.AnyType:
		return untold
	case t.Kind == ir.IntType:
		return width(t.Bits)
	}
	return unbounded
}

func (d *declarations) dynamicWidth(e ir.Expr) width {
	switch e := e.(type) {
	case *ir.Convert:
		return width(e.Type.Bits)
	case *ir.Unary:
		if d.traits.Doubles && e.Op == "bitnot" {
			return int32Bits
		}
	case *ir.Binary:
		if _, unsigned := e.X.(*ir.Convert); unsigned && e.Op == "shr" {
			return d.dynamicWidth(e.X)
		} else if d.traits.Doubles && slices.Contains(bitwise, e.Op) {
			return int32Bits
		}
	}
	return unbounded
}

// typeOf returns nil where the declarations do not tell.
func (d *declarations) typeOf(fn *ir.Func, e ir.Expr) *ir.Type {
	t, known := d.types[e]
	if !known {
		d.types[e] = nil // in case its definition leads back to it
		t = d.underlying(fn.File, d.infer(fn, e))
		d.types[e] = t
	}
	return t
}

func (d *declarations) infer(fn *ir.Func, e ir.Expr) *ir.Type {
	if t := d.libraryType(d.libraryName(fn.File, e)); t != nil {
		return t
	}
	switch e := e.(type) {
	case *ir.Const:
		return d.literalType(e)
	case *ir.Local:
		return d.variableType(e.Var)
	case *ir.Global:
		return d.globalType(fn.File, e)
	case *ir.Field:
		return d.memberType(fn, e)
	case *ir.Index:
		return d.elementType(d.typeOf(fn, e.X))
	case *ir.Call:
		return d.resultType(fn, e, 0)
	case *ir.Binary:
		return d.operatorType(fn, e)
	case *ir.Cond:
		return d.common(d.typeOf(fn, e.Then), d.typeOf(fn, e.Else))
	case *ir.Convert:
		return e.Type
	case *ir.Zero:
		return e.Type
	case *ir.Composite:
		return e.Type
	case *ir.Concat:
		return &ir.Type{Kind: ir.TextType}
	case *ir.Unary:
		return d.common(d.typeOf(fn, e.X), untyped)
	case *ir.Slice:
		return d.typeOf(fn, e.X)
	case *ir.Deref:
		return d.typeOf(fn, e.X)
	case *ir.AddressOf:
		return d.typeOf(fn, e.X)
	case *ir.Sequence:
		return d.typeOf(fn, e.Result)
	}
	return nil
}

func (d *declarations) literalType(c *ir.Const) *ir.Type {
	switch {
	case c.Kind == ir.FloatConst && !d.traits.Promotes && c.Float == math.Trunc(c.Float):
		return untyped
	case c.Kind == ir.FloatConst:
		return &ir.Type{Kind: ir.FloatType}
	case c.Kind == ir.TextConst:
		return &ir.Type{Kind: ir.TextType}
	case c.Kind != ir.IntConst && c.Kind != ir.CharConst:
		return nil
	case !d.traits.Promotes:
		return untyped
	case c.Long:
		return integer(int64Bits)
	}
	return integer(int32Bits)
}

func (d *declarations) operatorType(fn *ir.Func, e *ir.Binary) *ir.Type {
	switch e.Op {
	case "shl", "shr":
		if t := d.common(d.typeOf(fn, e.X), untyped); t != untyped && t != presumed || d.typeOf(fn, e.Y) == untyped {
			return t
		}
		return nil // its context decides
	case "add", "sub", "mul", "div", "mod", "bitand", "bitor", "bitxor":
		return d.common(d.typeOf(fn, e.X), d.typeOf(fn, e.Y))
	}
	return &ir.Type{Kind: ir.BoolType}
}

// common returns the type in which two operands meet.
func (d *declarations) common(a, b *ir.Type) *ir.Type {
	either := func(kind ir.TypeKind) bool { return a != nil && a.Kind == kind || b != nil && b.Kind == kind }
	is := func(t *ir.Type) bool { return t != nil && t.Kind == ir.IntType }
	yields := func(t *ir.Type) bool { return t == untyped || t == presumed }
	switch {
	case either(ir.TextType) && !d.traits.Promotes, either(ir.FloatType):
		return &ir.Type{Kind: ir.FloatType} // no integer, at any rate
	case !d.traits.Promotes && is(a) && (!yields(a) || b == untyped):
		return a
	case !d.traits.Promotes && is(b) && (!yields(b) || yields(a)):
		return b
	case !d.traits.Promotes:
		return nil
	case is(a) && width(a.Bits) == int64Bits, is(b) && width(b.Bits) == int64Bits:
		return integer(int64Bits)
	case is(a) && is(b):
		return integer(int32Bits)
	}
	return nil
}

func (d *declarations) elementType(t *ir.Type) *ir.Type {
	switch {
	case t == nil:
	case t.Kind == ir.TextType && d.traits.CharsAreNumbers:
		return integer(8)
	case (t.Kind == ir.ListType || t.Kind == ir.MapType) && len(t.Args) > 0:
		return t.Args[len(t.Args)-1]
	}
	return nil
}

func (d *declarations) variableType(v *ir.Var) *ir.Type {
	switch fn := v.Func; {
	case v.Type != nil:
		return v.Type
	case fn.Receiver != nil && fn.Receiver.Var == v && fn.Owner != "":
		return &ir.Type{Kind: ir.NamedType, Name: &ir.Global{Name: fn.Owner}}
	}
	return d.firstAssigned(v.Func, func(target ir.Expr) bool {
		local, ok := target.(*ir.Local)
		return ok && local.Var == v
	})
}

func (d *declarations) globalType(file *ir.File, name ir.Expr) *ir.Type {
	if d.class(file, name) != nil {
		return &ir.Type{Kind: ir.NamedType, Name: name}
	}
	spelling := link.NameOf(name)
	init := sole(d, d.globals[spelling], file, name, func(fn *ir.Func) *ir.File { return fn.File })
	if init == nil {
		return nil
	}
	return d.firstAssigned(init, func(target ir.Expr) bool {
		global, ok := target.(*ir.Global)
		return ok && global.Name == spelling
	})
}

// firstAssigned returns the type of what a function first gives a variable.
func (d *declarations) firstAssigned(fn *ir.Func, is func(ir.Expr) bool) (t *ir.Type) {
	found := false
	ir.Inspect(fn, func(node ir.Node) bool {
		switch s := node.(type) {
		case *ir.Assign:
			i := slices.IndexFunc(s.Targets, is)
			if c, literal := s.Value.(*ir.Const); i >= 0 && !found && (!literal || c.Kind != ir.NilConst) {
				t, found = d.assignedType(fn, s, i), true
			}
		case *ir.ForEach:
			if over := s.Over; !found && s.Value != nil && is(&ir.Local{Var: s.Value}) {
				if found = true; d.typeOf(fn, over) != nil && d.typeOf(fn, over).Kind != ir.TextType {
					t = d.elementType(d.typeOf(fn, over))
				}
			} else if !found && s.Key != nil && is(&ir.Local{Var: s.Key}) {
				if found = true; d.typeOf(fn, over) != nil && d.typeOf(fn, over).Kind == ir.ListType {
					t = integer(int64Bits)
				}
			}
		}
		return !found
	})
	if t == untyped {
		return presumed
	}
	return t
}

func (d *declarations) assignedType(fn *ir.Func, s *ir.Assign, i int) *ir.Type {
	if !s.Unpack {
		return d.typeOf(fn, s.Value)
	}
	switch e := s.Value.(type) {
	case *ir.Call:
		return d.resultType(fn, e, i)
	case *ir.Composite:
		if i < len(e.Items) {
			return d.typeOf(fn, e.Items[i].Value)
		}
	case *ir.Index, *ir.Convert:
		if i == 0 {
			return d.typeOf(fn, e)
		}
	}
	return nil
}

func (d *declarations) memberType(fn *ir.Func, e *ir.Field) *ir.Type {
	if _, imported := e.X.(*ir.Import); imported && d.libraryName(fn.File, e) == "" {
		return d.globalType(fn.File, e)
	}
	switch owner := d.typeOf(fn, e.X); {
	case owner == nil:
		return nil
	case owner.Kind != ir.NamedType && e.Name == "length":
		return integer(int32Bits)
	case d.libraryName(fn.File, owner.Name) != "":
		return d.libraryType(d.libraryName(fn.File, owner.Name) + "." + e.Name)
	default:
		return d.fieldType(d.class(fn.File, owner.Name), e.Name, 0)
	}
}

// resultType goes by what the call was seen to call.
func (d *declarations) resultType(fn *ir.Func, call *ir.Call, i int) *ir.Type {
	if primitive, ok := call.Fn.(*ir.Primitive); ok && primitive.Name == "len" {
		return integer(int64Bits)
	}
	if d.class(fn.File, call.Fn) != nil {
		return &ir.Type{Kind: ir.NamedType, Name: call.Fn}
	}
	if t := d.libraryType(d.libraryName(fn.File, call.Fn)); t != nil && i == 0 {
		return t
	}
	if slices.Contains(libraries[d.traits.Name].LikeArguments, d.libraryName(fn.File, call.Fn)) && len(call.Args) > 0 {
		t := untyped
		for _, arg := range call.Args {
			t = d.common(t, d.typeOf(fn, arg.Value))
		}
		return t
	}
	for _, run := range d.analysis.Visiting(fn) {
		switch seen := run.Calls[ir.Site{Func: fn, Span: call.Span}]; {
		case seen == nil:
		case len(seen.Funcs) > 0 && i < len(seen.Funcs[0].Results):
			return d.underlying(seen.Funcs[0].File, seen.Funcs[0].Results[i])
		case i == 0:
			return d.libraryType(slices.Concat(seen.Modelled, seen.Unknown)...)
		}
	}
	return nil
}
