language: javascript
library: Handlebars, hbs and express-handlebars
reference: https://handlebarsjs.com/api-reference/

aliases:
  hbs.handlebars: handlebars
  handlebars.Utils.escapeExpression: handlebars.escapeExpression

types:
  - {name: views.handlebars, extends: views.Env}

values:
  - {name: hbs.__express, value: 'view_engine("handlebars", js_record("layouts", "optional", "defaultLayout", "layout"))'}

functions:
  - {name: [handlebars.compile, hbs.compile], params: [source, options], do: 'return view_compile("handlebars", source, options)'}
  - {name: [handlebars.SafeString, hbs.SafeString], params: [x], returns: view_markup(x)}
  - {name: handlebars.escapeExpression, params: [x], returns: handlebars_escape(x)}
  - {name: [handlebars.registerHelper, hbs.registerHelper], params: [name, f], do: 'handlebars_register("helpers", name, f)'}
  - {name: [handlebars.registerPartial, hbs.registerPartial], params: [name, source], do: 'handlebars_register("partials", name, source)'}
  - {name: hbs.registerPartials, params: ["*args"], do: web_notify(args)}
  - name: [express-handlebars, express-handlebars.engine]
    params: [options]
    do: |
      for name, f := range web_option(options, "helpers") || list() { lend(f) }
      return view_engine("handlebars", web_merge(js_record("layouts", true, "defaultLayout", "main"), web_option(options, "compilerOptions"), options))
  - name: express-handlebars.create
    params: [options]
    do: return js_record("engine", lib("express-handlebars.engine")(options), "handlebars", lib("handlebars"))

  - name: views.handlebars.print
    params: [x, escaped]
    returns: cond(escaped && !self.options.noEscape, handlebars_escape(x), view_text(x))
  - name: views.handlebars.resolve
    params: [frame, path]
    do: |
      x, first := frame.this, true
      for _, name := range path {
        switch {
        case name == "..":
          frame = frame.parent || frame
          x = frame.this
          continue
        case name == "this":
        case first && name == "@root": x = frame.root
        case first && has(frame.names, name): x = frame.names[name]
        case kind(x) == "nil":
        case kind(x) == "object" && first && !has(x, name) && !declares(x, name): x = unknown(concat("the variable ", name, ", which the view is not given"), contents(x))
        case name == "length" && kind(x) == "list": x = len(x)
        case kind(x) == "list": x = element(x)
        default: x = get(x, name, nil)
        }
        first = false
      }
      return x
  # A helper that is not known may give markup.
  - name: views.handlebars.call
    params: [frame, name, path, args, hash]
    do: |
      if helper := handlebars_helper(self, frame, name); helper != nil { return handlebars_apply(helper, frame, args, js_record("hash", hash)) }
      if name == "lookup" { return args[0][args[1]] }
      x := self.resolve(frame, path)
      if kind(x) == "function" { return apply(bind(x, frame.this), args) }
      if len(args) == 0 && len(keys(hash)) == 0 { return x }
      return view_markup(unknown(concat("the helper ", name), contents(args), contents(hash)))
  - name: views.handlebars.block
    params: [frame, name, path, args, hash, body, inverse, params]
    do: |
      x := at(args, 0, nil)
      within := func(program, this, key) {
        inner := handlebars_frame(frame, this, frame.root)
        if key != nil { inner.names["@key"], inner.names["@index"], inner.names["@first"], inner.names["@last"] = key, view_counter(), maybe(), maybe() }
        for i, param := range params { inner.names[param] = cond(i == 0, this, key) }
        return program(inner, self)
      }
      if helper := handlebars_helper(self, frame, name); helper != nil {
        // Only a change of context adds a level for ../ to climb.
        shown := func(program) { return func(this) { return cond(kind(this) == "object" && this == frame.this && !params, program(frame, self), within(program, this, nil)) } }
        return view_text(handlebars_apply(helper, frame, args, js_record("hash", hash, "fn", shown(body), "inverse", shown(inverse))))
      }
      holds := cond(kind(x) == "object", true, !!x || hash.includeZero && maybe())
      switch name {
      case "if": return cond(holds, body(frame, self), inverse(frame, self))
      case "unless": return cond(holds, inverse(frame, self), body(frame, self))
      case "with": return cond(holds || x == 0, within(body, x, nil), inverse(frame, self))
      case "each":
        if !self.filled(x) { return inverse(frame, self) }
        rounds := list()
        for _, item := range self.items(x) { push(rounds, within(body, item, self.key(x))) }
        return join(rounds, "")
      }
      made := unknown(concat("the block helper ", name), contents(frame.this), contents(args), contents(hash))
      return concat(made, body(frame, self), within(body, made, made), inverse(frame, self))
  - name: views.handlebars.partial
    params: [frame, name, args, hash]
    do: |
      this := at(args, 0, frame.this)
      if len(keys(hash)) > 0 { this = web_merge(this, hash) }
      run := nil
      if known(name) {
        source := web_option(view_defaults("handlebars").partials, name)
        run = cond(kind(source) == "text" && known(source), template_text("handlebars", source), nil)
        if source == nil { run = template("handlebars", concat(name, path_ext(self.path))) }
      }
      if run == nil { return unknown("a partial that is not found", contents(this)) }
      return run(handlebars_frame(frame, this, frame.root), self)

helpers:
  - name: handlebars_escape
    params: [x]
    do: |
      if kind(x) == "object" && is(x, "views.Markup") { return x.string }
      return replace(replace(html_escape(view_text(x), "&<>\"'", "python"), "\x60", "&#x60;"), "=", "&#x3D;")
  - name: handlebars_frame
    params: [parent, this, root]
    returns: object("", "parent", parent, "this", this, "root", root, "names", cond(parent == nil, dict(), copy(parent.names)))
  # A view that is not read may call any helper.
  - name: handlebars_register
    params: [table, name, x]
    do: |
      added := cond(kind(name) == "object", name, js_record())
      if kind(name) != "object" { put(added, name, x) }
      for _, key := range keys(added) { if kind(added[key]) == "function" { lend(added[key]) } }
      view_configure("handlebars", js_record(table, web_merge(web_option(view_defaults("handlebars"), table), added)))
  - name: handlebars_helper
    params: [env, frame, name]
    do: |
      for _, owner := range list(frame.root, env.options, view_defaults("handlebars")) {
        if kind(owner) == "object" && kind(owner.helpers) == "object" && has(owner.helpers, name) { return owner.helpers[name] }
      }
  - name: handlebars_apply
    params: [helper, frame, args, options]
    do: |
      options.data = js_record("root", frame.root)
      all := list(args...)
      push(all, options)
      result := apply(bind(helper, frame.this), all)
      return cond(kind(helper) == "function", result, view_markup(result))
