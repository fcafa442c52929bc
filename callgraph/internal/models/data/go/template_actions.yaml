language: go
library: the actions, functions and escapers of Go's templates; lowered templates call these methods on their env
reference: https://pkg.go.dev/text/template#hdr-Actions

types:
  - {name: text/template.@loader}
  - {name: text/template.@env}
  - {name: text/template.@functions}

functions:
  # An empty definition does not replace an earlier one. A name may match files in
  # several folders, so what one pattern defines twice may be either.
  - name: text/template.@loader.define
    params: [name, tree, empty]
    do: |
      trees := self.template.set.trees
      name = name || self.template.name
      if empty && has(trees, name) { return }
      put(trees, name, cond(has(self.defined, name), oneof(trees[name], tree), tree))
      put(self.defined, name, true)
  - name: text/template.@loader.unreadable
    do: go_template_unread(self.template.set, "")

  - name: text/template.@env.unreadable
    params: [what, dot]
    do: |
      escape(self.funcs, dot)
      return unknown(what, contents(dot))
  - name: text/template.@env.find
    params: [name]
    do: |
      tree := cond(known(name), at(self.trees, name, nil), element(self.trees))
      if self.unread == nil && tree != nil { return tree }
      if self.unread == nil && known(len(self.trees)) && len(self.trees) == 0 { return func(dot) { return self.unreadable("a template that was not found", dot) } }
      if self.unread == nil { return func() { return "" } }
      unread := func(dot) { return concat(self.unread, self.unreadable("a template that could not be read", dot)) }
      return cond(tree == nil, unread, oneof(tree, unread))
  - name: text/template.@env.truth
    params: [x]
    do: return !!x
  - name: text/template.@env.result
    params: [x]
    do: return cond(kind(x) == "tuple", x[0], x)
  - name: text/template.@env.member
    params: [x, name, "*args"]
    do: |
      if x == nil { return nil }
      if kind(x) == "map" { return at(x, name, nil) }
      found := get(x, name)
      // A field that holds a function is not called, and a template cannot tell what it is.
      if kind(found) == "function" && !(kind(x) == "object" && has(x, name) && !go_template_is_method(x, name)) { return self.result(found(args...)) }
      return found
  - name: text/template.@env.function
    params: [name]
    do: |
      if has(self.funcs, name) { return self.funcs[name] }
      return get(object("text/template.@functions", "env", self), name)
  # The context is named by the lowering, which follows the page's text as html/template does.
  - name: text/template.@env.print
    params: [x, context]
    do: |
      s := cond(x == nil, "", typed(text(x), ""))
      if !self.html { return s }
      escaped := html_escape(s, `&<>"'`)
      switch context {
      case "text": return cond(is(x, "html/template.HTML"), s, escaped)
      case "quoted": return escaped
      case "comment": return ""
      case "tag": return cond(is(x, "html/template.HTMLAttr"), s, "ZgotmplZ")
      case "url": return cond(is(x, "html/template.URL"), go_template_url(s), concat("/", go_template_url(s)))
      case "url part": return go_template_url(s)
      case "script": return cond(is(x, "html/template.JS"), s, concat(`"`, go_template_js_string(s), `"`))
      case "handler": return cond(is(x, "html/template.JS"), escaped, go_template_inert(s))
      case "script string": return go_template_js_string(s)
      case "style": if is(x, "html/template.CSS") { return s }
      }
      return go_template_inert(s)

  - name: text/template.@functions.@member
    params: [name]
    do: return func(args ...any) { return self.env.unreadable(concat("the template function ", name), args) }
  - name: text/template.@functions.and
    params: [first, "*rest"]
    do: |
      for _, next := range rest { first = first && next }
      return first
  - name: text/template.@functions.or
    params: [first, "*rest"]
    do: |
      for _, next := range rest { first = first || next }
      return first
  - name: text/template.@functions.not
    params: [x]
    do: return !x
  - name: text/template.@functions.eq
    params: [x, "*others"]
    do: |
      for _, other := range others { if x == other { return true } }
      return false
  - {name: text/template.@functions.ne, params: [a, b], do: return a != b}
  - {name: text/template.@functions.lt, params: [a, b], do: return a < b}
  - {name: text/template.@functions.le, params: [a, b], do: return a <= b}
  - {name: text/template.@functions.gt, params: [a, b], do: return a > b}
  - {name: text/template.@functions.ge, params: [a, b], do: return a >= b}
  - {name: text/template.@functions.len, params: [x], do: return len(x)}
  - name: text/template.@functions.index
    params: [x, "*keys"]
    do: |
      for _, key := range keys { x = at(x, key, nil) }
      return x
  - name: text/template.@functions.slice
    params: [x, low, high]
    do: return cond(high == nil, x[low || 0:], x[low:high])
  - name: text/template.@functions.call
    params: [f, "*args"]
    do: return f(args...)
  - name: [text/template.@functions.print, text/template.@functions.println]
    params: ["*args"]
    do: return go_template_sprint(args)
  - name: text/template.@functions.printf
    params: [layout, "*args"]
    do: return format("go", layout, args)
  - name: text/template.@functions.html
    params: ["*args"]
    do: return html_escape(go_template_sprint(args), `&<>"'`)
  - name: text/template.@functions.js
    params: ["*args"]
    do: return js_escape(go_template_sprint(args), "go")
  - name: text/template.@functions.urlquery
    params: ["*args"]
    do: return url_encode(go_template_sprint(args), "", true)

helpers:
  - name: go_template_is_method
    params: [x, name]
    do: |
      if kind(class_of(x)) != "class" { return true }
      for _, field := range describe(class_of(x)).fields { if field.name == name { return false } }
      return true
  # A URL keeps its reserved characters, its scheme's colon among them, and loses its quotes.
  - name: go_template_url
    params: [s]
    do: return url_encode(text(s), "!#$*+,/:;=?@[]%")
  # go_template_inert stands for text that is so encoded that it means nothing where it lands.
  - name: go_template_inert
    params: [s]
    do: return text(length(s))
  # The real escapes are \u0027 and the like. These too end no string, attribute or script.
  - name: go_template_js_string
    params: [s]
    do: return url_encode(text(s), "")
