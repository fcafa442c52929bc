language: python
library: django.template
reference: https://docs.djangoproject.com/en/stable/ref/templates/api/

aliases:
  django.template.base.Template: django.template.Template
  django.template.context.Context: django.template.Context
  django.template.context.RequestContext: django.template.RequestContext
  django.template.library.Library: django.template.Library

types:
  - {name: django.template.@env, extends: [templates.Env]}
  - {name: django.template.Template}
  - {name: django.template.Context}
  - {name: django.template.RequestContext, extends: [django.template.Context]}
  - {name: django.template.Library}

# Django imports the libraries of tags itself.
startup: |
  for _, m := range modules() {
    if includes(describe(m).name, "templatetags.") { get(m, "register", nil) }
  }

functions:
  - name: django.template.loader.render_to_string
    params: [template_name, context, request]
    do: return django_safe(render_django(template_name, context, request))
  - name: [django.template.loader.get_template, django.template.loader.select_template]
    params: [template_name]
    do: return object("django.template.Template", "run", template_find("django", template_name))
  - name: django.template.Template
    params: [template_string]
    sinks: [{class: template_injection, context: code, value: template_string}]
    do: self.run = template_compile("django", template_string)
  - name: django.template.Template.render
    params: [context, request]
    do: |
      if is(context, "django.template.Context") { return django_safe(django_run(self.run, context, context.request, context.autoescape)) }
      return django_safe(django_run(self.run, context, request, true))
  - name: django.template.Context
    params: [dict_, autoescape=true]
    do: self.dicts, self.autoescape = copy(template_context(dict_)), autoescape
  - name: django.template.RequestContext
    params: [request, dict_, autoescape=true]
    do: self.dicts, self.autoescape, self.request = copy(template_context(dict_)), autoescape, request
  - name: django.template.Context.@setindex
    params: [key, value]
    do: put(self.dicts, key, value)
  - name: [django.template.Context.@index, django.template.Context.get]
    params: [key, otherwise]
    do: return at(self.dicts, key, otherwise)
  - name: [django.template.Context.update, django.template.Context.push]
    params: [other, "**named"]
    do: py_update(py_update(self.dicts, template_context(other)), named)

  # The project's own filters and tags. Templates that are not seen may call them too.
  - name: django.template.Library
    do: return
  - name: django.template.Library.filter
    params: [name, filter_func, is_safe, needs_autoescape]
    do: |
      return django_register("django_filters", name, filter_func, func(f) {
        return func(env, x, args) {
          result := apply(f, list(x) + args, cond(needs_autoescape, dict("autoescape", env.autoescape), dict()))
          return cond(is_safe && is_markup(x), django_safe(result), result)
        }
      })
  - name: django.template.Library.simple_tag
    params: [func_, takes_context, name]
    do: |
      return django_register("django_tags", name || func_, cond(name, func_, nil), func(f) {
        return func(env, context, args, named) { return apply(f, cond(takes_context, list(context) + args, args), named) }
      })
  - name: django.template.Library.inclusion_tag
    params: [filename, func_, takes_context, name]
    do: |
      return django_register("django_tags", name || func_, cond(name, func_, nil), func(f) {
        return func(env, context, args, named) {
          values := apply(f, cond(takes_context, list(context) + args, args), named)
          return django_safe(env.find(filename)(template_context(values), env.enter(filename)))
        }
      })
  - name: django.template.Library.tag
    params: [name, compile_function]
    do: return django_register("django_tags", name, compile_function, func(f) { return nil })
  - name: django.template.defaultfilters.stringfilter
    params: [f]
    do: return f

  # The env of a lowered template
  - name: django.template.@env.print
    params: [x]
    do: |
      // An object's own text may be marked safe.
      if kind(x) == "object" && kind(class_of(x)) == "class" && kind(get(x, "__str__", nil)) == "function" { x = x.__str__() }
      return cond(self.autoescape, markup_escaped(x), py_text(x))
  - name: django.template.@env.markup
    params: [x]
    do: return django_safe(x)
  - name: django.template.@env.lookup
    params: [context, name]
    do: return django_called(template_lookup(context, name, object(cond(self.settings.open, "templates.Foreign", "templates.Undefined"))))
  - name: django.template.@env.member
    params: [x, name]
    do: |
      switch kind(x) {
      case "nil": return self.undefined()
      case "map": if has(x, name) || !one_of(name, "items", "keys", "values") { return django_called(at(x, name, self.undefined())) }
      case "object": if is(x, "templates.Undefined") { return x }
      }
      return django_called(template_member(x, name))
  - name: django.template.@env.counters
    do: |
      counters := template_counters(list("counter", "counter0", "revcounter", "revcounter0"))
      put(counters, "parentloop", copy(counters))
      return counters
  - name: django.template.@env.inherit
    do: return copy(self)
  - name: django.template.@env.filter
    params: [name]
    do: |
      own := at(state.django_filters || dict(), name, nil)
      if own != nil { return func(x any, args ...any) { return own(self, x, args) } }
      return get(object("django.template.@filters", "env", self), name)
  - name: django.template.@env.tag
    params: [name]
    do: |
      own := at(state.django_tags || dict(), name, nil)
      if own != nil { return func(context, args, named) { return own(self, context, args, named) } }
      return get(object("django.template.@tags", "env", self), name)

helpers:
  - name: render_django
    params: [name, context, request]
    do: return django_run(template_find("django", name), context, request, true)
  - name: django_run
    params: [run, given, request, autoescape]
    do: |
      settings, context := object("django.template.Context", "open", false), dict()
      if request != nil { put(context, "request", request) }
      for _, engine := range django_setting("TEMPLATES", list()) {
        options := at(engine, "OPTIONS", dict())
        if !has_suffix(at(engine, "BACKEND", ""), ".DjangoTemplates") { run = django_other_engine(run) }
        autoescape = autoescape && at(options, "autoescape", true)
        if request != nil {
          for _, path := range at(options, "context_processors", list()) { django_process(path, request, context, settings) }
        }
      }
      env := object("django.template.@env", "dialect", "django", "settings", settings, "autoescape", autoescape, "blocks", dict())
      return run(env.scope(context, template_context(given)), env)
  - name: django_other_engine
    params: [run]
    do: return func(context, env) { return oneof(run(context, env), unknown("a template engine other than Django's", contents(context))) }
  # django_process adds what a context processor gives, or notes that some variables are not known.
  - name: django_process
    params: [path, request, context, settings]
    do: |
      switch path {
      case "django.contrib.auth.context_processors.auth":
        put(context, "user", request.user)
        put(context, "perms", object("templates.Foreign"))
      case "django.contrib.messages.context_processors.messages": put(context, "messages", many(stored("session._messages")))
      default:
        if has_prefix(path, "django.template.context_processors.") { return }
        if owner := module(before_last(path, ".")); owner != nil {
          py_update(context, get(owner, after_last(path, "."))(request))
        } else {
          settings.open = true
        }
      }
  - name: django_called
    params: [x]
    do: return cond(kind(x) == "function", x(), x)
  # django_register takes each form of a Library's decorators: (f), (name), (name, f) and ().
  - name: django_register
    params: [table, name, f, adapt]
    do: |
      register := func(f) {
        if get(state, table, nil) == nil { assign(state, table, dict()) }
        entries, key := get(state, table), cond(kind(name) == "text", name, describe(f).name)
        put(entries, key, cond(has(entries, key), oneof(entries[key], adapt(f)), adapt(f)))
        escape(f)
        return f
      }
      if f != nil { return register(f) }
      return cond(name == nil || kind(name) == "text", register, register(name))
