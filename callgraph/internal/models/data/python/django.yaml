language: python
library: Django's settings, URLs and middleware
reference: https://docs.djangoproject.com/en/stable/topics/http/urls/

aliases:
  django.conf.urls.include: django.urls.include
  django.conf.urls.url: django.urls.re_path
  django.urls.conf: django.urls
  django.urls.base: django.urls
  django.core.urlresolvers: django.urls
  django.core.management.base: django.core.management
  django.apps.config: django.apps

types:
  - name: [django.conf.Settings, django.apps.AppConfig, django.core.management.BaseCommand,
           django.utils.deprecation.MiddlewareMixin]
    sealed: true

values:
  - {name: django.conf.settings, value: object("django.conf.Settings"), once: true}
  - name: [django.core.management.BaseCommand.stdout, django.core.management.BaseCommand.stderr]
    value: object("django.core.management.Output")
  - name: django.core.management.BaseCommand.style
    value: object("django.core.management.Style")

functions:
  - name: django.conf.Settings.@member
    params: [name]
    returns: django_setting(name, operator("setting", name))
  - name: django.conf.Settings.configure
    params: ["**named"]
    do: |
      for _, name := range keys(named) { assign(self, name, at(named, name, nil)) }
      if has(named, "ROOT_URLCONF") { state.django_configured = self }
  - name: [django.setup, django.core.management.execute_from_command_line]
  - name: [django.core.wsgi.get_wsgi_application, django.core.asgi.get_asgi_application]
    returns: object("django.core.handlers.Handler")
  - name: django.utils.module_loading.import_string
    params: [dotted_path]
    returns: web_import(dotted_path)

  - name: django.urls.path
    params: [route, view, kwargs]
    do: return object("django.urls.URLPattern", "route", route, "callback", view, "kwargs", kwargs)
  - name: django.urls.re_path
    params: [route, view, kwargs]
    do: return object("django.urls.URLPattern", "route", route, "callback", view, "kwargs", kwargs, "regex", true)
  - name: django.urls.include
    params: [arg]
    do: return object("django.urls.Include", "source", cond(kind(arg) == "tuple", arg[0], arg))
  - name: django.conf.urls.i18n.i18n_patterns
    params: ["*urls"]
    do: return list(object("django.urls.URLPattern", "route", "<slug:language>/", "callback", object("django.urls.Include", "source", urls)))
  - name: [django.conf.urls.static.static, django.contrib.staticfiles.urls.staticfiles_urlpatterns]
    returns: list()
  - name: django.urls.register_converter
    params: [converter, type_name]
    do: |
      state.django_converters = state.django_converters || dict()
      put(state.django_converters, type_name, converter)
  - name: [django.urls.reverse, django.urls.reverse_lazy]
    params: [viewname, urlconf, args, kwargs, "**named"]
    do: return web_reverse(list(args, kwargs, named))
  - name: django.urls.resolve
    params: [path]
    do: |
      // Only a path of this site resolves.
      if !matches(path, `(?s)/([^/\\\x00-\x20].*)?`, "re2", "full") || maybe() { throw(object("django.urls.Resolver404")) }
      return django_resolver_match(decode(path, "path"))

  - name: django.utils.deprecation.MiddlewareMixin
    params: [get_response]
    do: self.get_response = get_response
  - name: django.utils.deprecation.MiddlewareMixin.@call
    params: [request]
    do: |
      members, response := web_members(class_of(self)), nil
      if has(members, "process_request") { response = self.process_request(request) }
      if response == nil { response = self.get_response(request) }
      if has(members, "process_response") { return self.process_response(request, response) }
      return response

  - name: django.apps.AppConfig.@subclass
    do: if has(self, "ready") { state.django_apps = web_chain(state.django_apps, list(self)) }
  - name: django.apps.AppConfig.ready
  - name: django.core.management.BaseCommand.@subclass
    do: serve(func() { django_command(self, list(), dict()) }, "command")
  - name: [django.core.management.BaseCommand, django.core.management.BaseCommand.add_arguments,
           django.core.management.Output.write, django.core.management.Output.flush]
  - name: django.core.management.Style.*
    params: [message]
    returns: message
  - name: django.core.management.Parser.add_argument
    params: ["*names", dest, type]
    do: |
      name := dest
      for _, flag := range names {
        if dest == nil && (name == nil || has_prefix(flag, "--")) { name = replace(trim_left(flag, "-"), "-", "_") }
      }
      put(self.options, name, operator("argument", name))
      if !has_prefix(names[0], "-") { push(self.positional, name) }
      if kind(type_) == "function" { type_(operator("argument", name)) }
  - name: [django.core.management.Parser.add_argument_group, django.core.management.Parser.add_mutually_exclusive_group]
    returns: self
  - name: django.core.management.call_command
    params: [command_name, "*args", "**options"]
    do: |
      for _, class := range classes() {
        if is(class, "django.core.management.BaseCommand") && after_last(describe(class).module, ".") == command_name {
          django_command(class, args, options)
        }
      }

helpers:
  # The settings are whichever modules name a root URLconf. Modules named like settings are looked at
  # first, because settings are read while other modules are still loading.
  - name: django_settings
    do: |
      if state.django_settings { return state.django_settings }
      found := django_settings_among(`(?i)setting|conf`)
      if found { state.django_settings = found }
      return found
  - name: django_settings_among
    params: [pattern]
    do: |
      found := list()
      for _, m := range modules() {
        if matches(describe(m).name, pattern, "re2", "search") && kind(get(m, "ROOT_URLCONF", nil)) != "nil" { push(found, m) }
      }
      return found
  - name: django_setting
    params: [name, default]
    do: return cond(django_has_setting(name), django_setting_value(name), default_)
  - name: django_has_setting
    params: [name]
    once: true
    do: |
      for _, m := range django_settings() {
        if has(m, name) { return true }
      }
      return false
  - name: django_setting_value
    params: [name]
    once: true
    do: |
      values := list()
      for _, m := range django_settings() {
        if value := get(m, name, m); kind(value) != "module" { push(values, value) }
      }
      return oneof(values...)

  - name: django_serve
    params: [settings, urlconf]
    do: |
      serve(func() {
        local.upload_type = "django.core.files.UploadedFile"
        match := web_new_match("/")
        view := django_resolve(urlconf, match)
        if view == nil { return }
        django_enter(view, match)
        request := django_request()
        protect("request", "Django", func() { django_send(django_stack(settings, view, match)(request)) })
      })
      for _, name := range list("handler400", "handler403", "handler404", "handler500") {
        if kind(urlconf) != "module" || !has(urlconf, name) { continue }
        serve(func() {
          error := object("builtins.Exception", "args", tuple(web_path()))
          protect("request", "Django", func() { django_send(web_import(get(urlconf, name))(django_request(), error)) })
        })
      }
  # django_resolve follows one route down to its view, which is nil if it is a library's.
  - name: django_resolve
    params: [source, match]
    do: |
      if kind(source) == "text" { source = module(source) }
      if kind(source) == "module" { source = get(source, "urlpatterns", nil) }
      if kind(source) != "list" && kind(source) != "tuple" { return nil }
      pattern := choose(source)
      if !is(pattern, "django.urls.URLPattern") { return nil }
      if pattern.regex { django_match_regex(match, pattern.route) } else { web_match(match, pattern.route, "<", django_convert) }
      web_merge(match.args, pattern.kwargs)
      view := pattern.callback
      if is(view, "django.urls.Include") { return django_resolve(view.source, match) }
      if kind(view) == "tuple" { return django_resolve(view[0], match) }
      if kind(view) == "library" { return nil }
      return web_import(view)
  - name: django_convert
    params: [converter, name]
    do: |
      custom := at(state.django_converters || dict(), converter, nil)
      if kind(custom) != "class" { return web_convert(converter, name) }
      instance := construct(custom)
      sent := django_path_part(name, get(instance, "regex", nil) || `[^/]+`)
      return sent, instance.to_python(sent)
  - name: django_path_part
    params: [name, pattern]
    do: |
      if known(pattern) && !matches(pattern, `\(\?[=!<(#]|\(\?P=|\\[1-9ZuN]`, "re2", "search") { return input("path", name, pattern) }
      sent := input("path", name, `.*`)
      if !matches(sent, pattern, "python", "full") { halt() }
      return sent
  - name: django_match_regex
    params: [match, pattern]
    do: |
      if !known(pattern) { return web_match(match, pattern, "<", django_convert) }
      atom := `\\.|\[(?:\\.|[^\]])*\]|\((?:\\.|\([^()]*\)|[^()])*\)`
      group := concat(`\((?:\?P<(\w+)>)?((?:`, atom, `|[^()?])(?:`, atom, `|[^()])*)\)`)
      // Marking each group's ends leaves text and groups in turn.
      for i, part := range split(regex_replace(pattern, group, "re2", "\x01${1}\x02${2}\x01"), "\x01") {
        if i % 2 == 0 {
          match.name = concat(match.name, regex_replace(part, `\(\?:|\\Z|[\\^$?()]`, "re2", ""))
          continue
        }
        name := before(part, "\x02")
        label := name || concat("arg", text(len(match.positional) + 1))
        sent := django_path_part(label, after(part, "\x02"))
        if name { put(match.args, name, sent) } else { push(match.positional, sent) }
        match.name = concat(match.name, "{", label, "}")
      }
      match.path = input("path", "path", `(?s)/.*`)
  - name: django_enter
    params: [view, match]
    do: |
      methods := "*"
      if is(view, "django.views.Function") {
        methods = view.methods || "*"
        if view.view_class != nil {
          local.view_method = choose(view.handled)
          methods = list(local.view_method)
        }
        view = cond(view.view_class == nil, view.handler, view.handler_for(local.view_method))
      }
      web_enter(methods, match, view)
      web_arguments(match, view, 1)
  - name: django_stack
    params: [settings, view, match]
    do: |
      factories, layers := list(), list()
      for _, name := range get(settings, "MIDDLEWARE", nil) || get(settings, "MIDDLEWARE_CLASSES", nil) || list() {
        factory := web_import(name)
        if kind(factory) != "class" && kind(factory) != "function" {
          middleware(name)
          continue
        }
        middleware(factory)
        insert(factories, 0, factory)
      }
      handler := func(request) { return django_call_view(layers, view, request, match) }
      for _, factory := range factories {
        handler = factory(handler)
        if kind(handler) == "object" { insert(layers, 0, handler) }
      }
      return handler
  - name: django_call_view
    params: [layers, view, request, match]
    do: |
      for _, layer := range layers {
        members := web_members(class_of(layer))
        if has(members, "process_exception") { layer.process_exception(request, unknown("the exception that a view raised")) }
        if has(members, "process_template_response") { layer.process_template_response(request, django_response("", nil)) }
        if !has(members, "process_view") { continue }
        if early := layer.process_view(request, view, match.positional, match.args); early != nil { return early }
      }
      response := apply(view, web_chain(list(request), match.positional), match.args)
      django_send(response)
      return response
  - name: django_resolver_match
    params: [args]
    do: |
      name := generated(`[\w:.-]+`)
      return object("django.urls.ResolverMatch", "kwargs", args, "args", tuple(), "url_name", name, "view_name", name, "namespace", name, "app_name", name)

  - name: django_command
    params: [class, args, given]
    do: |
      command := construct(class)
      parser := object("django.core.management.Parser", "options", dict("verbosity", operator("argument", "verbosity")), "positional", list())
      command.add_arguments(parser)
      for i, arg := range args { put(parser.options, at(parser.positional, i, "args"), arg) }
      if has(web_members(class), "handle") { apply(command.handle, list(), web_merge(parser.options, given)) }
      web_hooks(command, `execute|run_from_argv|create_parser|check`)
  # Settings name the project's backends, validators and the like, which Django then calls.
  - name: django_escape_named
    params: [setting]
    do: |
      switch kind(setting) {
      case "list", "tuple":
        for _, item := range setting { django_escape_named(item) }
      case "map":
        for _, key := range keys(setting) { django_escape_named(at(setting, key, nil)) }
      case "text":
        if !known(setting) || !matches(setting, `\w+(\.\w+)+`, "re2", "full") { return }
        if module(before_last(setting, ".")) == nil { return }
        named := web_import(setting)
        if kind(named) == "class" || kind(named) == "function" { escape(named) }
      }

startup: |
  if version("django") == nil && !django_settings() && !state.django_configured {
    used := false
    for _, m := range modules() { used = used || has(m, "urlpatterns") }
    if !used { return }
  }
  for _, app := range state.django_apps || list() { survive(object(app).ready) }
  all := django_settings() || django_settings_among(``)
  state.django_settings = all
  if state.django_configured { all = web_chain(all, list(state.django_configured)) }
  served := dict()
  for _, settings := range all {
    layers := join(get(settings, "MIDDLEWARE", nil) || list(), " ")
    for _, urlconf := range constants(get(settings, "ROOT_URLCONF")) {
      key := concat(urlconf, " ", cond(known(layers), layers, ""))
      if module(urlconf) != nil && !has(served, key) {
        put(served, key, true)
        django_serve(settings, module(urlconf))
      }
    }
    for _, name := range keys(settings) {
      if name == upper(name) && !matches(name, `MIDDLEWARE.*|INSTALLED_APPS|ROOT_URLCONF|[AW]SGI_APPLICATION`, "re2", "full") {
        django_escape_named(get(settings, name))
      }
    }
    databases := get(settings, "DATABASES", nil)
    if kind(databases) == "map" { alchemy_dialect(after_last(at(at(databases, "default", dict()), "ENGINE", ""), ".")) }
  }
  if len(served) > 0 { return }
  // A reusable application's URLs are included by a site elsewhere.
  for _, m := range modules() {
    if has(m, "urlpatterns") { django_serve(cond(len(all) > 0, all[0], m), m) }
  }
