language: java
library: Thymeleaf
reference: https://www.thymeleaf.org/doc/tutorials/3.1/usingthymeleaf.html

types:
  # Its field fragments lists those of its file.
  - {name: views.thymeleaf, extends: views.Env}
  # Fields: path, selector and args.
  - {name: views.Fragment}

functions:
  - name: views.thymeleaf.print
    params: [x, mode]
    do: |
      if kind(x) == "object" && is(x, "views.Fragment") { return self.insert(x, dict()) }
      switch mode {
      case "raw": return view_text(x)
      case "html": return html_escape(view_text(x))
      case "javascript": return json_encode(contents(x), true)
      }
      return unknown("Thymeleaf's escaping for a style sheet", contents(x))
  # Since 3.0.10, a variable in an event handler may only be a number or a boolean, or else is inlined as JavaScript.
  - name: views.thymeleaf.attribute
    params: [name, x]
    returns: cond(has_prefix(name, "on") && !known(x), unknown("a value in an event handler", contents(x)), x)
  - name: views.thymeleaf.scope
    params: [context, name, x]
    do: |
      wider := copy(context)
      put(wider, name, x)
      return wider
  - name: views.thymeleaf.lookup
    params: [context, name]
    do: |
      if has(context, name) { return context[name] }
      switch name {
      case "param": return view_table("param", web_parameter)
      case "session": return view_session()
      case "#request", "#httpServletRequest": return local.request
      case "#ctx", "#vars", "#root": return unknown("the template's context", contents(context), contents(web_attributes()))
      }
      if !has_prefix(name, "#") { return view_attribute(name) }
      return object("views.Table", "read", func() { return unknown(name) }, "call", func(method, args) { return thymeleaf_utility(concat(name, ".", method), args) })
  - name: views.thymeleaf.selection
    params: [context, name]
    do: return cond(has(context, "#object") && !has_prefix(name, "#"), self.member(context["#object"], name), self.lookup(context, name))
  - name: views.thymeleaf.preprocessed
    params: [code, context]
    do: |
      for _, x := range code { sink("template_injection", "code:template", view_text(x)) }
      return self.unreadable("a preprocessed expression", context)
  # A message that is not found shows its key.
  - name: views.thymeleaf.message
    params: [key, args]
    do: |
      shown := cond(known(key), operator("configuration", key), unknown("a message with a computed key", key))
      for _, arg := range args { shown = concat(shown, unknown("the place of an argument in a message", contents(arg[1]))) }
      return shown
  - name: views.thymeleaf.link
    params: [base, args]
    do: |
      url, query := view_text(base), list()
      for _, arg := range args {
        slot := concat("{", arg[0], "}")
        if known(base) && includes(base, slot) { url = thymeleaf_fill(url, slot, arg[1]) } else { push(query, arg) }
      }
      // Thymeleaf refuses a link whose scheme is javascript, but how strictly depends on its version.
      if lead(url) == "" { url = unknown("a link that Thymeleaf may refuse", url) }
      return view_query(url, query)
  - name: views.thymeleaf.define
    params: [name, params, run]
    do: push(self.fragments, object("", "name", name, "params", params, "run", run))
  - name: views.thymeleaf.fragment
    params: [file, selector, args]
    do: |
      if file == "" && selector == "" { return "" }
      paths := cond(file == "" || file == "this", list(self.path), thymeleaf_files(file))
      return object("views.Fragment", "path", cond(len(paths) == 1, paths[0], nil), "selector", selector, "args", args)
  - name: views.thymeleaf.insert
    params: [fragment, context]
    do: |
      if kind(fragment) == "nil" || kind(fragment) == "text" && fragment == "" { return "" }
      if kind(fragment) != "object" || fragment.path == nil { return unknown("a fragment that is not found", contents(fragment), contents(context), contents(web_attributes())) }
      return thymeleaf_render(fragment.path, fragment.selector, fragment.args, context)

helpers:
  - name: thymeleaf_files
    params: [name]
    do: |
      if !known(name) { return list() }
      name = concat(trim_suffix(trim_left(name, "/"), ".html"), ".html")
      return view_files(concat("templates/", name)) || view_files(concat("WEB-INF/*/", name))
  - name: thymeleaf_render
    params: [path, selector, args, context]
    do: |
      env := object("views.thymeleaf", "path", path, "fragments", list(), "joins", true)
      template("thymeleaf", path)(context, env)
      page, found := "", false
      for _, fragment := range env.fragments {
        if !known(selector) || fragment.name != selector { continue }
        inner, params := copy(context), split(fragment.params, ",")
        for i, arg := range args { put(inner, arg[0] || trim(at(params, i, "")), arg[1]) }
        page, found = concat(page, fragment.run(inner, env)), true
      }
      return cond(found, page, env.unreadable("a fragment that is not found", list(context, args)))
  # thymeleaf_fill puts a value in the first slot of a URL, whose other slots may have been filled.
  - name: thymeleaf_fill
    params: [url, slot, x]
    do: |
      encoded := url_encode(view_text(x), "!$&'()*+,;=:@/", false)
      if known(url) { return concat(before(url, slot), encoded, after(url, slot)) }
      return concat(url, "/", encoded)
  - name: thymeleaf_utility
    params: [name, args]
    do: |
      if matches(name, `#\w+\.(is[A-Z]\w*|has[A-Z]\w*|contains\w*|equals\w*|startsWith|endsWith)`, "re2", "full") { return maybe() }
      if matches(name, `#\w+\.(size|length|indexOf)`, "re2", "full") { return to_int(generated(`[0-9]+`)) }
      if name == "#strings.escapeXml" { return html_escape(view_text(args[0])) }
      return unknown(name, contents(args))
