language: go
library: text/template and html/template
reference: https://pkg.go.dev/html/template

types:
  # A template is a name in a set. The set has trees, its parsed templates by name; funcs; html, whether
  # it escapes; and unread, the text of templates that could not be lowered.
  - {name: text/template.Template}
  - {name: html/template.Template, extends: [text/template.Template]}
  - {name: html/template.HTML}
  - {name: html/template.HTMLAttr}
  - {name: html/template.JS}
  - {name: html/template.JSStr}
  - {name: html/template.CSS}
  - {name: html/template.URL}
  - {name: html/template.Srcset}

functions:
  - name: text/template.New
    params: [name]
    do: return go_template_new(name, false)
  - name: html/template.New
    params: [name]
    do: return go_template_new(name, true)
  - name: [text/template.Must, html/template.Must, text/template.FuncMap, html/template.FuncMap]
    params: [t]
    do: return t
  - name: [text/template.ParseFiles, text/template.ParseGlob]
    params: ["*names"]
    do: return go_template_new(nil, false).ParseFiles(names...)
  - name: [html/template.ParseFiles, html/template.ParseGlob]
    params: ["*names"]
    do: return go_template_new(nil, true).ParseFiles(names...)
  - name: text/template.ParseFS
    params: [fsys, "*names"]
    do: return go_template_new(nil, false).ParseFiles(names...)
  - name: html/template.ParseFS
    params: [fsys, "*names"]
    do: return go_template_new(nil, true).ParseFiles(names...)

  - name: text/template.Template.New
    params: [name]
    do: return go_template_in(self.set, name)
  - name: text/template.Template.Lookup
    params: [name]
    do: return cond(has(self.set.trees, name), go_template_in(self.set, name), oneof(nil, go_template_in(self.set, name)))
  - name: text/template.Template.Templates
    do: return many(go_template_in(self.set, element(keys(self.set.trees))))
  - name: text/template.Template.Name
    returns: self.name
  - name: text/template.Template.Option
    returns: self
  - name: text/template.Template.Delims
    params: [left, right]
    do: |
      if left != "" && left != "{{" || right != "" && right != "}}" { self.set.delimited = true }
      return self
  - name: text/template.Template.Funcs
    params: [funcs]
    do: |
      for name, f := range funcs { put(self.set.funcs, name, f) }
      return self
  - name: text/template.Template.Clone
    do: |
      set := copy(self.set)
      set.trees, set.funcs = copy(set.trees), copy(set.funcs)
      return go_template_in(set, self.name), nil
  - name: text/template.Template.Parse
    params: [source]
    sinks: [{class: template_injection, context: code, value: source}]
    do: |
      if known(source) && !self.set.delimited {
        template_text("go", source)(nil, go_template_loader(self))
      } else {
        go_template_unread(self.set, source)
      }
      return self, nil
  - name: [text/template.Template.ParseFiles, text/template.Template.ParseGlob]
    params: ["*names"]
    do: |
      for _, name := range names {
        sink("path_traversal", "path", name)
        go_template_read(self, name)
      }
      return self, nil
  - name: text/template.Template.ParseFS
    params: [fsys, "*names"]
    do: |
      for _, name := range names { go_template_read(self, name) }
      return self, nil
  - name: text/template.Template.Execute
    params: [w, data]
    do: return self.ExecuteTemplate(w, self.name, data)
  - name: text/template.Template.ExecuteTemplate
    params: [w, name, data]
    do: |
      w.Write(go_template_run(self.set, name, data))
      return oneof(nil, go_template_error())
  - name: text/template.Template.@escape
    do: escape(self.set.funcs)

  # Trust marks: each is a sink in the context that it vouches for.
  - name: html/template.HTML
    params: [s]
    sinks: [{class: xss, context: html, value: s}]
    returns: typed(text(s), "html/template.HTML")
  - name: html/template.HTMLAttr
    params: [s]
    sinks: [{class: xss, context: html, value: 'concat("<a ", s, ">")'}]
    returns: typed(text(s), "html/template.HTMLAttr")
  - name: html/template.JS
    params: [s]
    sinks: [{class: xss, context: "html:script", value: s}]
    returns: typed(text(s), "html/template.JS")
  - name: html/template.JSStr
    params: [s]
    sinks: [{class: xss, context: "html:script", value: 'concat(`"`, go_template_js_string(s), `"`)'}]
    returns: typed(text(s), "html/template.JSStr")
  - name: html/template.CSS
    params: [s]
    sinks: [{class: xss, context: html, value: 'concat("<style>", s, "</style>")'}]
    returns: typed(text(s), "html/template.CSS")
  - name: [html/template.URL, html/template.Srcset]
    params: [s]
    sinks: [{class: xss, context: "html:url", value: go_template_url(s)}]
    returns: typed(text(s), "html/template.URL")

  - name: [text/template.HTMLEscapeString, html/template.HTMLEscapeString, text/template.HTMLEscaper, html/template.HTMLEscaper]
    params: ["*args"]
    returns: html_escape(go_template_sprint(args), `&<>"'`)
  - name: [text/template.JSEscapeString, html/template.JSEscapeString, text/template.JSEscaper, html/template.JSEscaper]
    params: ["*args"]
    returns: js_escape(go_template_sprint(args), "go")
  - name: [text/template.URLQueryEscaper, html/template.URLQueryEscaper]
    params: ["*args"]
    returns: url_encode(go_template_sprint(args), "", true)
  - name: [text/template.HTMLEscape, html/template.HTMLEscape]
    params: [w, b]
    do: w.Write(html_escape(text(b), `&<>"'`))
  - name: [text/template.JSEscape, html/template.JSEscape]
    params: [w, b]
    do: w.Write(js_escape(text(b), "go"))

helpers:
  - name: go_template_new
    params: [name, html]
    do: return go_template_in(object("text/template.@env", "trees", dict(), "funcs", dict(), "html", html), name)
  - name: go_template_in
    params: [set, name]
    do: return object(cond(set.html, "html/template.Template", "text/template.Template"), "set", set, "name", name)
  - name: go_template_loader
    params: [t]
    do: return object("text/template.@loader", "template", t, "defined", dict())
  - name: go_template_read
    params: [t, name]
    do: |
      if t.name == nil { t.name = path_base(name) }
      files, loader := templates("go", name), go_template_loader(t)
      if len(files) == 0 || t.set.delimited { return go_template_unread(t.set, "") }
      for _, define := range files { define(nil, loader) }
  # A template that is not read may call any of the set's functions.
  - name: go_template_unread
    params: [set, source]
    do: |
      set.unread = cond(set.unread == nil, source, oneof(set.unread, source))
      escape(set.funcs)
  - name: go_template_run
    params: [set, name, data]
    do: return set.find(name)(data, set)
  - name: go_template_error
    do: return lib("errors.New")(generated(`[\w .:]*`))
  - name: go_template_sprint
    params: [args]
    do: return cond(len(args) == 1, typed(text(args[0]), ""), lib("fmt.Sprint")(args...))

  # The one set that a web framework renders from.
  - name: go_template_shared
    do: |
      if state.go_templates == nil { state.go_templates = go_template_new("", true) }
      return state.go_templates
  - name: go_template_load
    params: [name]
    do: go_template_read(go_template_shared(), name)
  - name: go_template_funcs
    params: [funcs]
    do: go_template_shared().Funcs(funcs)
  - name: render_go_html
    params: [name, data]
    do: return go_template_run(go_template_shared().set, name, data)
