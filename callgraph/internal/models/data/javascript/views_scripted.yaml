language: javascript
library: EJS and Pug
reference: https://ejs.co/#docs and https://pugjs.org/api/reference.html

types:
  - {name: [views.ejs, views.pug], extends: views.Env}

functions:
  - {name: ejs.compile, params: [source, options], do: 'return view_compile("ejs", source, options)'}
  - {name: ejs.render, params: [source, data, options], do: 'return view_compile("ejs", source, options)(data)'}
  - {name: ejs.escapeXML, params: [x], returns: html_escape(view_text(x))}
  - name: express-ejs-layouts
    params: [req, res, next]
    do: res.locals._layouts = true; return next()
  - name: views.ejs.lookup
    params: [context, name]
    do: |
      switch name {
      case "locals": return context
      case "escapeFn": return lib("ejs.escapeXML")
      case "include": return func(path, data) { return view_file(self, view_beside(self, path), web_merge(context, data)) }
      }
      return view_lookup(context, name)
  # shadowed makes unknown each variable of the context that a template's code may declare or set.
  - name: views.ejs.shadowed
    params: [source, context]
    do: |
      hidden := js_record()
      for _, name := range keys(context) {
        if !known(name) || matches(source, concat(`<%[^=-][^%]*\b`, regex_quote(name, "re2"), `\b\s*(\+?=[^=]|,|\)\s*(=>|\{)|of\b|in\b)`), "re2", "search") {
          put(hidden, name, unknown("a variable of the including view", contents(context)))
        }
      }
      return hidden

  - {name: [pug.compile, jade.compile], params: [source, options], do: 'return view_compile("pug", source, options)'}
  - name: [pug.render, jade.render]
    params: [source, data, done]
    do: |
      page := view_compile("pug", source, nil)(data)
      return cond(kind(done) == "function", done(nil, page), page)
  - name: [pug.compileFile, jade.compileFile]
    params: [path, options]
    sinks:
      - {class: path_traversal, context: path, value: text(path)}
    do: return func(data) { return view_file(view_env("pug", options), view_paths(path), data) }
  # Pug leaves an apostrophe as it is.
  - name: views.pug.print
    params: [x, escaped]
    returns: cond(escaped, html_escape(view_text(x), "&<>\"", "python"), view_text(x))
  - name: views.pug.attribute
    params: [x]
    returns: cond(one_of(kind(x), "object", "list"), json_encode(contents(x)), x)
  - {name: views.pug.share, params: [name, x], do: 'put(self.shared, name, x)'}
  # What another template shared may have gone out of scope since.
  - name: views.pug.lookup
    params: [context, name]
    do: |
      if name == "locals" { return context }
      if !has(self.shared, name) { return view_lookup(context, name) }
      return cond(has(context, name), oneof(self.shared[name], context[name]), self.shared[name])
  - name: views.pug.include
    params: [name, context]
    do: |
      paths := view_beside(self, name)
      if len(paths) == 1 && !one_of(path_ext(paths[0]), ".pug", ".jade") { return project_text(paths[0]) }
      return view_file(self, paths, context)
  - name: views.pug.mixin
    params: [name, body]
    do: |
      if body != nil { put(self.mixins, name, body) }
      return at(self.mixins, name, unknown(concat("the mixin ", name)))
  - {name: views.pug.nested, params: [block], do: 'return cond(block == nil, "", block())'}
  # The most derived template defines its blocks first.
  - name: views.pug.define
    params: [name, mode, body]
    do: |
      derived := at(self.blocks, name, func(inherited) { return inherited() })
      put(self.blocks, name, func(inherited) {
        return derived(func() { return concat(cond(mode == "append", inherited(), ""), body(), cond(mode == "prepend", inherited(), "")) })
      })
  - name: views.pug.block
    params: [name, body]
    do: return at(self.blocks, name, func(inherited) { return inherited() })(body)
