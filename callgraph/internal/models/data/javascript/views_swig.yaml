language: javascript
library: Swig and Nunjucks
reference: https://node-swig.github.io/swig-templates/docs/api/ and https://mozilla.github.io/nunjucks/api.html

types:
  - {name: views.swig, extends: views.Env}

functions:
  - {name: swig.setDefaults, params: [options], do: 'view_configure("swig", options)'}
  - {name: swig.setFilter, params: [name, f], do: 'swig_register("swig", "filters", name, f)'}
  - {name: swig.compile, params: [source, options], do: 'return view_compile("swig", source, options)'}
  - {name: swig.render, params: [source, options], do: 'return view_compile("swig", source, options)(nil)'}
  - name: swig.compileFile
    params: [path, options]
    sinks:
      - {class: path_traversal, context: path, value: text(path)}
    do: return func(data) { return view_file(view_env("swig", options), view_paths(path), data) }

  # Before version 2, Nunjucks escapes only if it is asked to. Its environments are taken as one, which escapes only if all do.
  - name: nunjucks.configure
    params: ["*args"]
    do: |
      escaped := !matches(version("nunjucks") || "", `[01]\.`, "re2", "prefix")
      for _, arg := range args { if kind(arg) == "object" && has(arg, "autoescape") { escaped = arg.autoescape } }
      if earlier := view_defaults("nunjucks"); earlier != nil && has(earlier, "autoescape") { escaped = escaped && earlier.autoescape }
      for _, arg := range args { if kind(arg) == "object" { view_configure("nunjucks", arg) } }
      view_configure("nunjucks", js_record("autoescape", escaped))
      return lib("nunjucks")
  - {name: nunjucks.addFilter, params: [name, f], do: 'swig_register("nunjucks", "filters", name, f); return lib("nunjucks")'}
  - {name: nunjucks.addGlobal, params: [name, x], do: 'swig_register("nunjucks", "locals", name, x); return lib("nunjucks")'}
  - {name: nunjucks.render, params: ["*args"], do: 'return apply(view_engine("nunjucks"), args)'}
  - name: nunjucks.renderString
    params: [source, data, done]
    do: |
      page := view_compile("nunjucks", source, nil)(data)
      return cond(kind(done) == "function", done(nil, page), page)
  - {name: nunjucks.runtime.SafeString, params: [x], returns: view_markup(x)}

  - name: views.swig.print
    params: [x]
    do: |
      if kind(x) == "object" && is(x, "views.Markup") || !self.autoescape { return view_text(x) }
      return cond(self.autoescape == "js", js_escape(view_text(x), "django"), html_escape(view_text(x)))
  - {name: views.swig.markup, params: [x], returns: view_markup(x)}
  - {name: views.swig.truth, params: [x], returns: self.filled(x)}
  - {name: views.swig.undefined, returns: "nil"}
  - {name: views.swig.export, params: [locals], do: 'self.exports = js_record(); for name, x := range locals { put(self.exports, name, x) }'}
  - name: views.swig.scope
    params: [context, locals]
    do: |
      if kind(locals) != "map" { return web_merge(context, locals) }
      all := web_merge(context)
      for name, x := range locals { put(all, name, x) }
      return all
  - name: views.swig.member
    params: [x, name]
    do: |
      if kind(x) == "nil" { return nil }
      if kind(x) == "map" { return at(x, name, nil) }
      return cond(name == "length" && kind(x) == "list", len(x), get(x, name))
  - {name: views.swig.item, params: [x, key], do: 'return cond(kind(x) == "nil", nil, x[key])'}
  - {name: views.swig.join, params: [a, b], returns: 'concat(view_text(a), view_text(b))'}
  - {name: views.swig.test, params: [name, x], returns: check(x)}
  # Nunjucks unpacks the elements of a list, where Swig gives their indices.
  - name: views.swig.pairs
    params: [x]
    do: |
      if self.dialect == "nunjucks" && kind(x) == "list" { return x }
      pairs := list()
      for _, item := range self.items(x) { push(pairs, list(self.key(x), item)) }
      return pairs
  - name: views.swig.counters
    do: |
      n := view_counter()
      return js_record("index", n, "index0", n, "revindex", n, "revindex0", n, "length", n, "first", maybe(), "last", maybe(), "key", unknown("a loop's key"))
  - name: views.swig.filter
    params: [name]
    do: |
      return func(x any, named keywords, args ...any) {
        marked := kind(x) == "object" && is(x, "views.Markup")
        if own := web_option(self.options.filters, name); own != nil {
          made := apply(own, list(x) + args)
          return cond(marked || get(own, "safe", false), view_markup(made), made)
        }
        made := swig_filter(name, x, args)
        return cond(marked, view_markup(made), made)
      }

  - name: views.swig.find
    params: [name]
    do: |
      paths := cond(self.dialect == "nunjucks" && !has_prefix(lead(text(name)), "."), view_named(self, name), view_beside(self, name))
      return func(context, env) {
        if len(paths) != 1 { return view_file(env, paths, context) }
        env.path = paths[0]
        return view_run(env, template(env.dialect, env.path), context)
      }
  - {name: views.swig.inherit, do: return copy(self)}
  - {name: views.swig.enter, do: 'env := copy(self); env.blocks, env.exports = dict(), unknown("what a template exports"); return env'}
  - {name: views.swig.escaping, params: ["on"], do: 'env := copy(self); env.autoescape = on; return env'}
  - name: views.swig.define
    params: [name, block]
    do: |
      versions := list(at(self.blocks, name, list())...)
      push(versions, block)
      put(self.blocks, name, versions)
      return len(versions) - 1
  - name: views.swig.block
    params: [name, level]
    do: return at(at(self.blocks, name, list()), level, func() { return "" })

helpers:
  - name: swig_register
    params: [dialect, table, name, x]
    do: |
      if kind(x) == "function" { lend(x) }
      view_configure(dialect, js_record(table, web_merge(web_option(view_defaults(dialect), table), js_record(name, x))))
  - name: swig_filter
    params: [name, x, args]
    do: |
      switch name {
      case "safe", "raw": return view_markup(x)
      case "e", "escape":
        if kind(x) == "object" && is(x, "views.Markup") { return x }
        return view_markup(cond(at(args, 0, nil) == "js", js_escape(view_text(x), "django"), html_escape(view_text(x))))
      case "default", "d": return oneof(x, at(args, 0, nil))
      case "upper": return upper(view_text(x))
      case "lower": return lower(view_text(x))
      case "trim": return trim(view_text(x))
      case "length": return view_counter()
      case "first", "last": return element(x)
      case "join": return join(js_list(x), at(args, 0, ""))
      case "json", "json_encode", "dump": return json_encode(contents(x))
      case "url_encode", "urlencode": return lib("js.encodeURIComponent")(x)
      case "addslashes", "capitalize", "date", "replace", "reverse", "sort", "striptags", "title", "truncate", "uniq", "url_decode", "int", "float", "round", "abs":
        return unknown(concat("the template filter ", name), contents(x), contents(args))
      }
      // One that an extension adds may be marked as safe.
      return view_markup(unknown(concat("the template filter ", name), contents(x), contents(args)))
