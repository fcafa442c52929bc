language: javascript
library: what rendering is in every view engine; lowered templates call these methods on their env
reference: https://expressjs.com/en/guide/using-template-engines.html

types:
  # What Express is given as an engine. Fields: dialect, options.
  - {name: views.Engine}
  # One template being rendered. Fields: dialect; options; path, of its file; blocks, shared and mixins, which all templates of a page share.
  - {name: views.Env}
  # Text that is not escaped again.
  - {name: views.Markup}

values:
  - {name: [ejs.__express, consolidate.ejs], value: view_engine("ejs")}
  - {name: [pug.__express, jade.__express, consolidate.pug, consolidate.jade], value: view_engine("pug")}
  - {name: consolidate.swig, value: view_engine("swig")}
  - {name: consolidate.nunjucks, value: view_engine("nunjucks")}
  - {name: consolidate.handlebars, value: view_engine("handlebars")}
  - {name: ejs.renderFile, value: view_engine("ejs")}
  - {name: [pug.renderFile, jade.renderFile], value: view_engine("pug")}
  - {name: swig.renderFile, value: view_engine("swig")}

aliases:
  "@ladjs/consolidate": consolidate
  swig-templates: swig

functions:
  - name: views.Engine.@call
    params: [path, data, "*rest"]
    sinks:
      - {class: path_traversal, context: path, value: text(path)}
    do: |
      options := cond(len(rest) > 0 && kind(rest[0]) == "object", at(rest, 0, nil), self.options)
      page := view_file(view_env(self.dialect, options), view_paths(path), cond(kind(data) == "function", nil, data))
      if done := js_last_function(list(data, rest...)); done != nil { return done(nil, page) }
      return page
  - name: views.Engine.render
    params: [source, data]
    returns: view_compile(self.dialect, source, nil)(data)

  - {name: views.Markup.@text, returns: self.string}
  - {name: [views.Markup.toString, views.Markup.toHTML], returns: self.string}

  - name: views.Env.print
    params: [x, escaped]
    returns: cond(escaped, html_escape(view_text(x)), view_text(x))
  - name: views.Env.unreadable
    params: [what, context]
    returns: unknown(what, contents(context))
  # Middleware that has no model may supply any variable.
  - name: views.Env.lookup
    params: [context, name]
    do: return view_lookup(context, name)
  - {name: views.Env.scope, params: [context, locals], do: 'return web_merge(context, locals)'}
  - name: views.Env.items
    params: [x]
    do: |
      switch kind(x) {
      case "nil": return list()
      case "list": return x
      case "object": return lib("js.Object.values")(x)
      case "data", "text": return many(element(x))
      }
      return js_list(x)
  - name: views.Env.key
    params: [x]
    returns: cond(kind(x) == "list", view_counter(), element(lib("js.Object.keys")(x)))
  - name: views.Env.filled
    params: [x]
    returns: cond(kind(x) == "list", len(x) > 0, kind(x) != "nil" && maybe())

helpers:
  - {name: view_engine, params: [dialect, options], returns: 'object("views.Engine", "dialect", dialect, "options", options)'}
  - {name: view_markup, params: [x], returns: 'object("views.Markup", "string", view_text(x))'}
  - {name: view_counter, returns: 'to_int(generated(`[0-9]+`))'}
  - name: view_text
    params: [x]
    do: |
      if kind(x) == "object" && is(x, "views.Markup") { return x.string }
      return cond(kind(x) == "nil", "", js_text(x))
  - name: view_lookup
    params: [context, name]
    do: |
      if kind(context) != "nil" && has(context, name) { return context[name] }
      if matches(name, `JSON|Math|Date|Object|Array|String|Number|Boolean|RegExp|parseInt|parseFloat|isNaN|(en|de)codeURI(Component)?|console|process`, "re2", "full") {
        return lib(concat("js.", name))
      }
      return unknown(concat("the variable ", name, ", which the view is not given"))
  - name: view_env
    params: [dialect, options]
    do: |
      env := object(concat("views.", cond(dialect == "lodash", "ejs", cond(dialect == "nunjucks", "swig", dialect))))
      env.dialect, env.options, env.path, env.blocks, env.shared, env.mixins = dialect, web_merge(view_defaults(dialect), options), "", dict(), dict(), dict()
      env.autoescape = !has(env.options, "autoescape") || env.options.autoescape
      return env
  - name: view_defaults
    params: [dialect]
    do: if state.view_defaults != nil { return at(state.view_defaults, dialect, nil) }
  - name: view_configure
    params: [dialect, options]
    do: |
      if state.view_defaults == nil { state.view_defaults = dict() }
      put(state.view_defaults, dialect, web_merge(view_defaults(dialect), options))

  # view_render renders as Express does, given an application's settings.
  - name: view_render
    params: [view, data, settings]
    do: |
      extension := cond(known(view) && path_ext(view) == "", at(settings, "view engine", ""), path_ext(view))
      if !known(view) || !known(extension) { return unknown("a view that is chosen at run time", contents(data)) }
      extension = trim_prefix(extension, ".")
      engine := at(settings, concat("engine ", extension), nil) || view_default_engine(extension)
      if kind(engine) != "object" || !is(engine, "views.Engine") { return unknown("a view engine that has no model", contents(data)) }
      env := view_env(engine.dialect, web_merge(engine.options, at(settings, "view options", nil)))
      env.settings, env.extension = settings, concat(".", extension)
      page := view_file(env, view_named(env, view), data)
      if version("express-partials") != nil { return concat(page, unknown("a layout", contents(data))) }
      if !env.options.layouts && !data._layouts { return page }
      layout := env.options.defaultLayout
      if has(env.options, "layout") { layout = env.options.layout }
      if has(settings, "layout") { layout = settings["layout"] }
      if has(data, "layout") { layout = data.layout }
      if layout == true || layout == nil && data._layouts { layout = "layout" }
      if !layout { return page }
      paths := view_named(env, layout)
      if len(paths) == 0 && layout == env.options.defaultLayout && env.options.layouts == "optional" { return page }
      return view_file(env, paths, web_merge(data, js_record("body", page)))
  - name: view_default_engine
    params: [extension]
    do: |
      if view_defaults("nunjucks") != nil && view_defaults("nunjucks").express != nil { return view_engine("nunjucks") }
      switch extension {
      case "ejs", "pug": return view_engine(extension)
      case "jade": return view_engine("pug")
      case "hbs": return lib("hbs.__express")
      }
  # view_named lists the files that a name may mean in the folder of views. Only the last part of that folder's path is relied on.
  - name: view_named
    params: [env, name]
    do: |
      if !known(name) { return list() }
      name = trim_left(path_clean(cond(path_ext(name) == "", concat(name, env.extension || path_ext(env.path)), name)), "/")
      folder := path_base(text(at(env.settings || dict(), "views", "views")))
      return known(folder) && project_files(concat(folder, "/", name)) || project_files(name)
  # view_beside lists the files that a name may mean in another template.
  - name: view_beside
    params: [env, name]
    do: |
      if !known(name) { return list() }
      if path_ext(name) == "" { name = concat(name, path_ext(env.path)) }
      return env.path != "" && !has_prefix(name, "/") && project_files(path_join(path_dir(env.path), name)) || view_named(env, name)
  # view_paths lists the files that a path on disk may be.
  - name: view_paths
    params: [path]
    do: |
      if known(path) && project_files(path_clean(path)) { return project_files(path_clean(path)) }
      return cond(known(path_base(path)), project_files(path_base(path)), list())
  - name: view_file
    params: [outer, paths, data]
    do: |
      if len(paths) == 0 { return unknown("a view that is not found", contents(data)) }
      page := nil
      for i, path := range paths {
        env := copy(outer)
        env.path = path
        shown := view_run(env, template(env.dialect, path), data)
        if i == 0 { page = shown } else { page = oneof(page, shown) }
      }
      return page
  - name: view_run
    params: [env, run, data]
    do: |
      for _, name := range keys(env.options) {
        if matches(name, `\w*[dD]elimiter|escape(Function)?|localsName|outputFunctionName|includer|\w+Controls|tags|loader|compat|plugins`, "re2", "full") { run = nil }
      }
      if run == nil { return unknown("a template with its own loader or syntax", contents(data)) }
      if env.dialect == "handlebars" { return run(handlebars_frame(nil, data, data), env) }
      return run(web_merge(env.options.locals, data), env)
  - name: view_compile
    params: [dialect, source, options]
    do: |
      sink("template_injection", "code:template", js_text(source))
      return func(data, more) {
        // The text shows as it is, and may print any variable in any way.
        if !known(source) { return concat(js_text(source), unknown("a template that is built at run time", contents(data))) }
        env := view_env(dialect, web_merge(options, cond(kind(more) == "object", more, nil)))
        return view_run(env, template_text(dialect, source), data)
      }
