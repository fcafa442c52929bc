language: python
library: Jinja
reference: https://jinja.palletsprojects.com/en/stable/api/

aliases:
  jinja2.environment: jinja2
  jinja2.loaders: jinja2
  jinja2.utils.select_autoescape: jinja2.select_autoescape

types:
  - {name: jinja2.@env, extends: [templates.Env]}
  - {name: jinja2.Environment}
  - {name: jinja2.Template}
  - {name: jinja2.sandbox.SandboxedEnvironment, extends: [jinja2.Environment]}
  - {name: jinja2.sandbox.ImmutableSandboxedEnvironment, extends: [jinja2.Environment]}

functions:
  - name: [jinja2.Environment, jinja2.sandbox.SandboxedEnvironment, jinja2.sandbox.ImmutableSandboxedEnvironment]
    params: ["**options"]
    do: jinja_configure(self, options)
  - name: [jinja2.Environment.get_template, jinja2.Environment.select_template, jinja2.Environment.get_or_select_template]
    params: [name]
    do: return object("jinja2.Template", "environment", self, "name", name, "run", jinja_load(self, name))
  - name: jinja2.Environment.from_string
    params: [source]
    sinks: [{class: template_injection, context: code, value: source}]
    do: return object("jinja2.Template", "environment", self, "run", jinja_compile(self, source))
  # A sandbox is meant for text that is not trusted, but how well it holds depends on what the context exposes.
  - name: [jinja2.sandbox.SandboxedEnvironment.from_string, jinja2.sandbox.ImmutableSandboxedEnvironment.from_string]
    params: [source]
    sinks: [{class: template_injection, context: code, value: 'cond(known(source), source, unknown("the Jinja sandbox", source))'}]
    do: return object("jinja2.Template", "environment", self, "run", jinja_compile(self, source))
  - name: jinja2.Template
    params: [source, "**options"]
    sinks: [{class: template_injection, context: code, value: source}]
    do: |
      self.environment = object("jinja2.Environment")
      jinja_configure(self.environment, options)
      self.run = jinja_compile(self.environment, source)
  - name: [jinja2.Template.render, jinja2.Template.render_async]
    params: ["*given", "**named"]
    do: |
      env := jinja_env(self.environment, self.name)
      return self.run(env.scope(template_context(at(given, 0, nil)), named), env)
  - name: [jinja2.Template.generate, jinja2.Template.stream]
    params: ["*given", "**named"]
    do: return list(apply(self.render, given, named))
  - name: jinja2.select_autoescape
    params: ['enabled_extensions=tuple("html", "htm", "xml")', disabled_extensions=tuple(), default_for_string=true, default_=false]
    do: |
      return func(name) {
        if name == nil { return default_for_string }
        for _, extension := range enabled_extensions { if has_suffix(lower(name), concat(".", trim_left(extension, "."))) { return true } }
        for _, extension := range disabled_extensions { if has_suffix(lower(name), concat(".", trim_left(extension, "."))) { return false } }
        return default_
      }
  - name: [jinja2.FileSystemLoader, jinja2.PackageLoader, jinja2.BaseLoader]
    do: self.files = true
  - name: jinja2.DictLoader
    params: [mapping]
    do: self.mapping = mapping
  - name: [jinja2.pass_context, jinja2.pass_environment, jinja2.pass_eval_context,
           jinja2.contextfilter, jinja2.contextfunction, jinja2.environmentfilter, jinja2.evalcontextfilter]
    params: [f]
    do: |
      escape(f)
      return func(named keywords, args ...any) { return apply(f, list(unknown("the template's context")) + args, named) }

  # The env of a lowered template
  - name: jinja2.@env.lookup
    params: [context, name]
    do: |
      if has(context, name) { return context[name] }
      if has(self.settings.globals, name) { return self.settings.globals[name] }
      switch name {
      case "range", "dict": return lib(concat("builtins.", name))
      case "namespace": return lib("types.SimpleNamespace")
      }
      return template_lookup(context, name, self.undefined())
  - name: jinja2.@env.member
    params: [x, name]
    do: |
      switch kind(x) {
      case "nil": return self.undefined()
      case "map": if !one_of(name, "items", "keys", "values", "get", "update", "pop") { return at(x, name, self.undefined()) }
      }
      return template_member(x, name)
  # A macro's result is markup if its caller escapes, which it may do even where this template does not.
  - name: jinja2.@env.markup
    params: [x]
    do: return cond(self.autoescape || maybe(), safe_markup(x), x)
  - name: jinja2.@env.join
    params: [a, b]
    do: |
      if self.autoescape && (is_markup(a) || is_markup(b)) { return safe_markup(concat(markup_escaped(a), markup_escaped(b))) }
      return concat(py_text(a), py_text(b))
  - name: jinja2.@env.counters
    do: |
      counters := template_counters(list("index", "index0", "revindex", "revindex0", "length", "depth", "depth0"))
      put(counters, "cycle", func(values ...any) { return element(values) })
      put(counters, "changed", func() { return maybe() })
      put(counters, "previtem", object("templates.Foreign"))
      put(counters, "nextitem", object("templates.Foreign"))
      return counters
  - name: jinja2.@env.test
    params: [name, x, other]
    do: |
      switch name {
      case "defined": return !is(x, "templates.Undefined") || maybe()
      case "undefined": return is(x, "templates.Undefined") && maybe()
      case "none": return x == nil
      case "eq", "equalto": return x == other
      case "ne": return x != other
      case "in": return py_holds(other, x)
      case "escaped": return is_markup(x)
      case "odd", "even", "divisibleby", "iterable", "mapping", "sequence", "string", "callable", "sameas", "true", "false": return maybe()
      }
      return check(x)
  - name: jinja2.@env.filter
    params: [name]
    do: |
      if has(self.settings.filters, name) { return self.settings.filters[name] }
      return get(object("jinja2.@filters", "env", self), name)
  - name: jinja2.@env.find
    params: [name]
    do: return jinja_load(self.settings, name)
  - name: jinja2.@env.inherit
    params: [name]
    do: |
      env := jinja_env(self.settings, name)
      env.blocks = self.blocks
      return env

helpers:
  - name: jinja_filters
    do: |
      if state.jinja_filters == nil { state.jinja_filters = dict() }
      return state.jinja_filters
  - name: jinja_globals
    do: |
      if state.jinja_globals == nil { state.jinja_globals = dict() }
      return state.jinja_globals
  # render_jinja renders for a web framework. Its autoescape is a boolean, or a function of a template's name.
  - name: render_jinja
    params: [name, context, autoescape]
    do: return template_find("jinja", name)(template_context(context), jinja_env(jinja_shared(autoescape), name))
  - name: render_jinja_text
    params: [source, context, autoescape]
    do: return template_compile("jinja", source)(template_context(context), jinja_env(jinja_shared(autoescape), nil))
  - name: jinja_shared
    params: [autoescape]
    do: return object("jinja2.Environment", "autoescape", autoescape, "filters", state.jinja_filters || dict(), "globals", state.jinja_globals || dict())
  - name: jinja_configure
    params: [environment, options]
    do: |
      environment.autoescape = at(options, "autoescape", false)
      environment.loader = at(options, "loader", nil)
      environment.filters, environment.globals, environment.tests = dict(), dict(), dict()
      for name := range options {
        if has_suffix(name, "_string") || has_suffix(name, "_prefix") || name == "finalize" { environment.altered = true }
      }
  - name: jinja_env
    params: [settings, name]
    do: |
      escapes := settings.autoescape
      if kind(escapes) == "function" {
        if kind(name) == "list" || kind(name) == "tuple" { name = element(name) }
        escapes = escapes(cond(kind(name) == "object", name.name, name))
      }
      return object("jinja2.@env", "dialect", "jinja", "settings", settings, "autoescape", escapes, "blocks", dict(), "exports", object("templates.Foreign"))
  - name: jinja_load
    params: [environment, name]
    do: |
      loader := environment.loader
      if is(loader, "jinja2.DictLoader") && kind(name) == "text" { return jinja_compile(environment, at(loader.mapping, name, "")) }
      if environment.altered || loader != nil && !loader.files { return jinja_unread(environment) }
      return template_find("jinja", name)
  - name: jinja_compile
    params: [environment, source]
    do: return cond(environment.altered, jinja_unread(environment), template_compile("jinja", source))
  - name: jinja_unread
    params: [environment]
    do: |
      escape(environment.filters, environment.globals)
      return func(context) { return unknown("a template with its own loader or syntax", contents(context)) }
