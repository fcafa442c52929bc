language: python
library: Flask's applications, blueprints and views
reference: https://flask.palletsprojects.com/en/stable/api/

aliases:
  flask.app: flask
  flask.blueprints: flask
  flask.globals: flask
  flask.helpers: flask
  flask.templating: flask
  flask.wrappers: flask
  flask.json.jsonify: flask.jsonify
  flask.safe_join: werkzeug.security.safe_join
  flask.Markup: markupsafe.Markup
  flask.escape: markupsafe.escape
  flask.json.loads: json.loads
  flask.json.load: json.load
  flask.json.dumps: json.dumps

types:
  - name: flask.cli.AppGroup
  - name: flask.Scaffold
    sealed: true
  - name: flask.Flask
    extends: flask.Scaffold
  - name: flask.Blueprint
    extends: flask.Scaffold
    sealed: true
  - name: flask.views.View
    sealed: true
  - name: flask.views.MethodView
    extends: flask.views.View
    sealed: true

values:
  - name: [flask.Scaffold.root_path, flask.Scaffold.instance_path, flask.Scaffold.static_folder, flask.Scaffold.template_folder,
           flask.Scaffold.name, flask.Flask.secret_key, flask.Flask.debug, flask.Flask.testing, flask.Flask.env]
    value: operator("configuration")
  - name: flask.Flask.logger
    value: lib("logging.getLogger")("flask.app")
  - name: flask.Flask.jinja_env
    value: object("flask.Environment", "filters", jinja_filters(), "globals", jinja_globals())
  - name: flask.Scaffold.cli
    value: object("flask.cli.AppGroup")

functions:
  - name: flask.Flask
    params: [import_name]
    do: |
      flask_scaffold(self)
      self.config, self.extensions = flask_config(), dict()
      self.url_map = object("werkzeug.routing.Map", "converters", dict())
      state.flask_app = self
      web_made_app(cond(known(import_name), import_name, "*"))
      serve(func() {
        local.flask_app = self
        stack := self.wsgi_app
        // Middleware that has no model is passed over.
        if kind(stack) == "data" { return flask_dispatch(self) }
        stack(web_values("environ"), func() {})
      })
  - name: [flask.Flask.wsgi_app, flask.Flask.@call]
    do: flask_dispatch(self)
    returns: list()
  - name: flask.Flask.run
  - name: [flask.Flask.app_context, flask.Flask.test_request_context]
    returns: lib("contextlib.nullcontext")()
  - name: flask.Blueprint
    params: [name, import_name, static_folder, static_url_path, template_folder, url_prefix]
    do: |
      flask_scaffold(self)
      self.name, self.url_prefix = name, url_prefix
      web_made_router(func() { flask_dispatch(self) })
  - name: flask.Blueprint.@escape
    do: escape(func() { flask_dispatch(self) })
  - name: flask.Scaffold.register_blueprint
    params: [blueprint, url_prefix]
    do: |
      if !is(blueprint, "flask.Blueprint") { return escape(blueprint) }
      push(self._rules, object("flask.Rule", "blueprint", blueprint, "path", cond(url_prefix == nil, blueprint.url_prefix, url_prefix)))
      for _, hook := range blueprint._app_hooks { hook(self) }

  - name: flask.Scaffold.add_url_rule
    params: [rule, endpoint, view_func, "**options"]
    do: flask_add_rule(self, rule, endpoint, view_func, options)
  - name: flask.Scaffold.route
    params: [rule, "**options"]
    do: return flask_route(self, rule, nil, options)
  - {name: flask.Scaffold.get, params: [rule, "**options"], do: 'return flask_route(self, rule, "GET", options)'}
  - {name: flask.Scaffold.post, params: [rule, "**options"], do: 'return flask_route(self, rule, "POST", options)'}
  - {name: flask.Scaffold.put, params: [rule, "**options"], do: 'return flask_route(self, rule, "PUT", options)'}
  - {name: flask.Scaffold.patch, params: [rule, "**options"], do: 'return flask_route(self, rule, "PATCH", options)'}
  - {name: flask.Scaffold.delete, params: [rule, "**options"], do: 'return flask_route(self, rule, "DELETE", options)'}
  - name: flask.Scaffold.endpoint
    params: [endpoint]
    do: return func(f) { put(self.view_functions, endpoint, f); return f }

  - name: [flask.Scaffold.before_request, flask.Flask.before_first_request]
    params: [f]
    do: push(self._before, f)
    returns: f
  - name: flask.Scaffold.after_request
    params: [f]
    do: insert(self._after, 0, f)
    returns: f
  - name: [flask.Scaffold.teardown_request, flask.Flask.teardown_appcontext]
    params: [f]
    do: push(self._teardown, f)
    returns: f
  - name: flask.Scaffold.url_value_preprocessor
    params: [f]
    do: insert(self._before, 0, func() { f(local.flask_endpoint, local.match.args) })
    returns: f
  - name: [flask.Scaffold.context_processor, flask.Blueprint.app_context_processor]
    params: [f]
    do: state.flask_context = web_chain(state.flask_context, list(f))
    returns: f
  - name: flask.Scaffold.errorhandler
    params: [what]
    do: return func(f) { self.register_error_handler(what, f); return f }
  - name: flask.Scaffold.register_error_handler
    params: [what, f]
    do: |
      push(self._errors, tuple(what, f))
      if kind(what) == "class" { return }
      // The framework raises errors of its own, as for a path that has no route.
      serve(func() { protect("request", "Flask", func() { werkzeug_send(flask_response(f(object("werkzeug.exceptions.HTTPException")))) }) })
  - name: [flask.Blueprint.before_app_request, flask.Blueprint.before_app_first_request]
    params: [f]
    do: push(self._app_hooks, func(app) { app.before_request(f) })
    returns: f
  - name: flask.Blueprint.after_app_request
    params: [f]
    do: push(self._app_hooks, func(app) { app.after_request(f) })
    returns: f
  - name: flask.Blueprint.teardown_app_request
    params: [f]
    do: push(self._app_hooks, func(app) { app.teardown_request(f) })
    returns: f
  - name: flask.Blueprint.app_errorhandler
    params: [what]
    do: return func(f) { push(self._app_hooks, func(app) { app.register_error_handler(what, f) }); return f }

  - name: [flask.Flask.template_filter, flask.Blueprint.app_template_filter]
    params: [name]
    do: return flask_register(jinja_filters(), name)
  - name: [flask.Flask.template_global, flask.Blueprint.app_template_global]
    params: [name]
    do: return flask_register(jinja_globals(), name)
  - name: [flask.Flask.add_template_filter, flask.Blueprint.add_app_template_filter]
    params: [f, name]
    do: flask_register(jinja_filters(), name)(f)
  - name: [flask.Flask.add_template_global, flask.Blueprint.add_app_template_global]
    params: [f, name]
    do: flask_register(jinja_globals(), name)(f)
  - name: flask.cli.AppGroup
  - name: flask.cli.AppGroup.command
    do: return func(f) { web_command(f); return f }
  - name: [flask.cli.with_appcontext, flask.stream_with_context, flask.copy_current_request_context]
    params: [f]
    do: return f

  - name: flask.views.View.as_view
    params: [name, "*args", "**named"]
    do: |
      view := func(values keywords) { return apply(apply(self, args, named).dispatch_request, list(), values) }
      for _, decorator := range get(self, "decorators", nil) || list() { view = decorator(view) }
      return object("flask.ViewFunction", "view", view, "view_class", self, "__name__", name)
  - name: flask.ViewFunction.@call
    params: ["*args", "**named"]
    do: return apply(self.view, args, named)
  - name: flask.views.MethodView.dispatch_request
    params: ["**named"]
    do: |
      method := local.view_method || choose(web_http_methods(self))
      return apply(get(self, lower(method)), list(), named)

helpers:
  - name: flask_scaffold
    params: [scaffold]
    do: |
      scaffold._rules, scaffold._app_hooks, scaffold.view_functions = list(), list(), dict()
      scaffold._before, scaffold._after, scaffold._teardown, scaffold._errors = list(), list(), list(), list()
  - name: flask_route
    params: [scaffold, rule, method, options]
    do: |
      if method != nil { put(options, "methods", list(method)) }
      return func(f) { flask_add_rule(scaffold, rule, at(options, "endpoint", nil), f, options); return f }
  - name: flask_add_rule
    params: [scaffold, path, endpoint, view, options]
    do: |
      push(scaffold._rules, object("flask.Rule", "path", path, "endpoint", endpoint, "view", view,
        "methods", at(options, "methods", nil), "defaults", at(options, "defaults", nil)))
      if endpoint != nil && view != nil { put(scaffold.view_functions, endpoint, view) }
  - name: flask_register
    params: [table, name]
    do: |
      if kind(name) == "function" { return flask_register(table, nil)(name) }
      return func(f) { put(table, name || describe(f).name, f); return f }

  - name: flask_dispatch
    params: [app]
    do: |
      scopes, prefix := list(app), ""
      rule := choose(app._rules)
      for rule.blueprint != nil {
        push(scopes, rule.blueprint)
        prefix = concat(prefix, trim_right(rule.path || "", "/"))
        rule = choose(rule.blueprint._rules)
      }
      view := rule.view || at(scopes[len(scopes)-1].view_functions, rule.endpoint, nil)
      if view == nil { return }
      match := web_new_match("")
      web_merge(match.args, rule.defaults)
      convert := func(converter, name) { return flask_convert(app, converter, name) }
      web_match(match, prefix, "<", convert)
      web_match(match, rule.path, "<", convert)
      flask_enter(rule, view, match)
      protect("request", "Flask", func() { flask_handle(scopes, view, web_arguments(match, view, 0)) })
  - name: flask_enter
    params: [rule, view, match]
    do: |
      local.flask_endpoint = generated(`[\w.]+`)
      if !is(view, "flask.ViewFunction") { return web_enter(web_upper(rule.methods || list("GET")), match, view) }
      class := view.view_class
      methods := rule.methods || get(class, "methods", nil)
      if !is(class, "flask.views.MethodView") { return web_enter(web_upper(methods || list("GET")), match, class.dispatch_request) }
      local.view_method = choose(web_upper(methods || web_http_methods(class)))
      web_enter(list(local.view_method), match, get(class, lower(local.view_method), nil))
  - name: flask_convert
    params: [app, converter, name]
    do: |
      plain := split(converter, "(")[0]
      if plain == "any" {
        options := regex_replace(after(converter, "("), `[\s"')]`, "re2", "")
        sent := input("path", name, replace(regex_quote(options), ",", "|"))
        return sent, sent
      }
      custom := cond(is(app, "flask.Flask"), at(app.url_map.converters, plain, nil), nil)
      if custom == nil { return web_convert(plain, name) }
      sent := input("path", name, `.+`)
      instance := object(custom)
      if includes(converter, "(") {
        if !check(sent) { halt() }
      } else if !matches(sent, get(instance, "regex", nil) || `[^/]+`, "python", "full") {
        halt()
      }
      if has(web_members(custom), "to_python") { return sent, instance.to_python(sent) }
      return sent, sent
  - name: flask_handle
    params: [scopes, view, args]
    do: |
      handlers := list()
      for _, scope := range scopes { handlers = web_chain(scope._errors, handlers) }
      run := func() {
        for _, scope := range scopes {
          for _, hook := range scope._before { middleware(hook) }
        }
        for _, scope := range scopes {
          for _, hook := range scope._before {
            if early := hook(); early != nil { return flask_finish(scopes, early) }
          }
        }
        flask_finish(scopes, apply(view, list(), args))
      }
      if len(handlers) == 0 { return run() }
      attempt(run, func(error) {
        for _, handler := range handlers {
          if cond(kind(handler[0]) == "int", is(error, "werkzeug.exceptions.HTTPException") && maybe(), is(error, handler[0])) {
            return werkzeug_send(flask_response(handler[1](error)))
          }
        }
        throw(error)
      })
  - name: flask_finish
    params: [scopes, result]
    do: |
      response := flask_response(result)
      werkzeug_send(response)
      for _, scope := range scopes {
        for _, hook := range scope._after { hook(response) }
        for _, hook := range scope._teardown { hook(nil) }
      }
