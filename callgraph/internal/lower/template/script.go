package template

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lang"
	"assay/callgraph/internal/lower"
	"assay/callgraph/internal/lower/javascript"
)

// script lowers a template that embeds a programming language as its engine does: by writing
// a function in that language, here with each piece of code on its own line of the template.
//
// The function takes $context and $env, and gathers its text in $out. What the template's
// own syntax means is left as holes, which are filled once the language has lowered the rest.
type script struct {
	*builder
	code  strings.Builder
	lines int32 // that code has ended
	holes []hole
}

// hole builds an expression from the lowered code that it was given.
type hole struct {
	at    ir.Span
	build func(args []ir.Expr) ir.Expr
}

// emit adds code, no earlier than on the line of the current tag.
func (s *script) emit(code ...string) {
	for ; s.lines+1 < s.at.Line; s.lines++ {
		s.code.WriteByte('\n')
	}
	for _, piece := range code {
		s.code.WriteString(piece)
		s.lines += int32(strings.Count(piece, "\n"))
	}
}

// ended gives code after which more may follow, even if its last line has a comment.
func ended(code string) string {
	if strings.LastIndex(code, "//") > strings.LastIndex(code, "\n") {
		return code + "\n"
	}
	return code
}

// opening starts the call that stands for a hole. A call on $out adds the result to the page.
func (s *script) opening(receiver string, build func([]ir.Expr) ir.Expr) string {
	s.holes = append(s.holes, hole{s.at, build})
	return fmt.Sprintf("%s.hole(%d", receiver, len(s.holes)-1)
}

// value gives code for what build makes.
func (s *script) value(build func() ir.Expr) string {
	return s.opening("$env", func([]ir.Expr) ir.Expr { return build() }) + ")"
}

// write adds what build makes to the page.
func (s *script) write(build func() ir.Expr) {
	s.emit(s.opening("$out", func([]ir.Expr) ir.Expr { return build() }), ");")
}

// writeCall adds the result of a method of env to the page. Its arguments are code.
func (s *script) writeCall(method string, args ...string) {
	s.emit(s.opening("$out", s.asking(method)), ", ", strings.Join(args, ", "), ");")
}

func (s *script) asking(method string) func([]ir.Expr) ir.Expr {
	return func(args []ir.Expr) ir.Expr { return s.ask(method, args...) }
}

func (s *script) quoted(text string) string { return s.value(func() ir.Expr { return s.text(text) }) }

func (s *script) literal(text string) {
	if text != "" {
		s.write(func() ir.Expr { return s.text(text) })
	}
}

func (s *script) unread(what string) { s.write(func() ir.Expr { return s.unreadable(what) }) }

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// asJavaScript finishes a template whose free names and vars start as the context has them.
// $sync reads the free ones again.
func (s *script) asJavaScript() *ir.Func {
	wrapped := func(prelude string) *ir.Func {
		return s.parse(javascript.New(), "(function ($context, $env) { let $out = ''; "+prelude+"{"+s.code.String()+"\n} return $out })")
	}
	draft := wrapped("")
	if draft == nil {
		return nil
	}
	free := map[string]bool{}
	for _, v := range draft.Vars {
		free[v.Name] = false
	}
	ir.Inspect(draft, func(n ir.Node) bool {
		if global, ok := n.(*ir.Global); ok {
			free[global.Name] = true
		}
		return true
	})
	var declare, sync strings.Builder
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if identifier.MatchString(name) && !slices.Contains([]string{"$context", "$env", "$out", "$sync"}, name) {
			lookup := fmt.Sprintf("%s = $env.lookup($context, '%[1]s');", name)
			if declare.WriteString("var " + lookup); free[name] {
				sync.WriteString(lookup)
			}
		}
	}
	if free["$sync"] {
		declare.WriteString("const $sync = () => {" + sync.String() + "};")
	}
	return s.finish(wrapped(declare.String()))
}

// parse gives the function of $context in code, or nil if that is not well formed.
func (s *script) parse(language lang.Language, code string) *ir.Func {
	file := language.Lower(s.file.Path, []byte(code))
	found := slices.IndexFunc(file.Funcs, func(fn *ir.Func) bool { return len(fn.Params) == 2 && fn.Params[0].Var.Name == "$context" })
	if found < 0 || len(file.Errors) > 0 {
		return nil
	}
	return file.Funcs[found]
}

// finish fills the holes of fn, and moves it to the template's own file.
func (s *script) finish(fn *ir.Func) *ir.Func {
	if fn == nil {
		return nil
	}
	host := fn.File
	fn.Name, fn.Owner, fn.Results, fn.Receiver = "<template>", "", nil, nil
	s.fn, s.context, s.env = fn, fn.Params[0].Var, fn.Params[1].Var
	s.context.Type, s.env.Type = nil, nil
	page := output{writes: map[*ir.Call]*ir.Var{}}
	for _, call := range find[*ir.Call](fn) {
		s.fill(call, page)
	}
	page.arrange(fn)
	for _, each := range host.Funcs {
		each.Vars, each.Free = nil, nil
	}
	s.file.Language, s.file.Wildcards, s.file.Native = host.Language, host.Wildcards, true
	s.file.Body.Body = []ir.Stmt{lower.Eval(&ir.Closure{Span: fn.Span, Func: fn})}
	ir.Finish(s.file)
	return fn
}

// fill replaces a call, if it stands for a hole.
func (s *script) fill(call *ir.Call, page output) {
	method, isMethod := call.Fn.(*ir.Field)
	if !isMethod || method.Name != "hole" || len(call.Args) == 0 {
		return
	}
	receiver, isLocal := method.X.(*ir.Local)
	index, isConst := call.Args[0].Value.(*ir.Const)
	if !isLocal || !isConst || index.Int < 0 || index.Int >= int64(len(s.holes)) {
		return
	}
	var args []ir.Expr
	for _, arg := range call.Args[1:] {
		args = append(args, arg.Value)
	}
	s.at = s.holes[index.Int].at
	filled := s.holes[index.Int].build(args)
	if receiver.Var.Name == "$out" {
		page.writes[call] = receiver.Var
		piece := &ir.Var{Name: "<piece>"} // computing it may write too
		filled = s.silently(s.define(piece, filled), lower.Assign(s.at, s.read(receiver.Var), s.concat(s.read(receiver.Var), s.read(piece))))
	}
	*call = *lower.Primitive(call.Span, "oneof", filled)
}

// find lists the nodes of one type within root, the outermost first.
func find[T ir.Node](root ir.Node) (found []T) {
	ir.Inspect(root, func(n ir.Node) bool {
		if node, ok := n.(T); ok {
			found = append(found, node)
		}
		return true
	})
	return found
}
