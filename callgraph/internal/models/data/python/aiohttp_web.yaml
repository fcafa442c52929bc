language: python
library: aiohttp's server
reference: https://docs.aiohttp.org/en/stable/web_reference.html

aliases:
  aiohttp.web_request: aiohttp.web
  aiohttp.web_response: aiohttp.web
  aiohttp.web_exceptions: aiohttp.web
  aiohttp.web_app: aiohttp.web
  aiohttp.web_middlewares: aiohttp.web

types:
  - name: [aiohttp.web.Application, aiohttp.web.Request, aiohttp.web.Response, aiohttp.web.View]
    sealed: true
  - name: aiohttp.web.HTTPException
    extends: [aiohttp.web.Response, builtins.Exception]
  - name: [aiohttp.web.HTTPFound, aiohttp.web.HTTPSeeOther, aiohttp.web.HTTPMovedPermanently, aiohttp.web.HTTPTemporaryRedirect,
           aiohttp.web.HTTPBadRequest, aiohttp.web.HTTPUnauthorized, aiohttp.web.HTTPForbidden, aiohttp.web.HTTPNotFound,
           aiohttp.web.HTTPInternalServerError]
    extends: aiohttp.web.HTTPException

values:
  - {name: aiohttp.web.Request.query, value: web_values("query")}
  - {name: aiohttp.web.Request.headers, value: web_values("header")}
  - {name: aiohttp.web.Request.cookies, value: web_values("cookie")}
  - {name: aiohttp.web.Request.match_info, value: local.match.args}
  - {name: aiohttp.web.Request.method, value: web_method()}
  - {name: aiohttp.web.Request.path, value: web_path()}
  - {name: aiohttp.web.Request.host, value: web_host()}
  - {name: aiohttp.web.Request.remote, value: web_address()}
  - {name: aiohttp.web.Request.query_string, value: 'url_decode(web_query_string(), true)'}
  - {name: aiohttp.web.Request.rel_url, value: 'object("aiohttp.web.URL", "query", self.query, "path", self.path)'}

functions:
  - name: aiohttp.web.Application
    params: ["*rest", middlewares]
    do: |
      self._items, self._mounted, self._rules, self.middlewares = dict(), false, list(), web_chain(middlewares, nil)
      self.router = object("aiohttp.web.Router", "_rules", self._rules)
      self.on_startup, self.on_cleanup, self.on_shutdown, self.cleanup_ctx = list(), list(), list(), list()
      state.aiohttp_apps = web_chain(state.aiohttp_apps, list(self))
      web_made_app("*")
      serve(func() { if !self._mounted { aiohttp_dispatch(self, web_new_match(""), list()) } })
  - name: [aiohttp.web.Application.@index, aiohttp.web.Request.@index, aiohttp.web.Application.get, aiohttp.web.Request.get]
    params: [key]
    returns: at(self._items, key, unknown("a value that a library put in the application or request"))
  - name: [aiohttp.web.Application.@setindex, aiohttp.web.Request.@setindex]
    params: [key, value]
    do: put(self._items, key, value)
  - name: aiohttp.web.Application.add_subapp
    params: [prefix, subapp]
    do: |
      subapp._mounted = true
      push(self._rules, object("aiohttp.web.Rule", "path", trim_right(prefix, "/"), "app", subapp))
  - name: [aiohttp.web.Application.add_routes, aiohttp.web.Router.add_routes]
    params: [routes]
    do: for _, rule := range routes { push(self._rules, rule) }
  - name: aiohttp.web.RouteTableDef
    returns: object("aiohttp.web.Table", "_rules", list())
  - name: aiohttp.web.Table.@items
    returns: self._rules
  - name: aiohttp.web.Table.@member
    params: [name]
    do: return func(args ...any) { return func(f) { push(self._rules, aiohttp_rule(name, web_chain(args, list(f)))); return f } }
  - name: aiohttp.web.Router.@member
    params: [name]
    do: return func(args ...any) { if name != "add_static" { push(self._rules, aiohttp_rule(trim_prefix(name, "add_"), args)) } }
  - {name: aiohttp.web.get, params: ["*args"], do: 'return aiohttp_rule("get", args)'}
  - {name: aiohttp.web.post, params: ["*args"], do: 'return aiohttp_rule("post", args)'}
  - {name: aiohttp.web.put, params: ["*args"], do: 'return aiohttp_rule("put", args)'}
  - {name: aiohttp.web.patch, params: ["*args"], do: 'return aiohttp_rule("patch", args)'}
  - {name: aiohttp.web.delete, params: ["*args"], do: 'return aiohttp_rule("delete", args)'}
  - {name: aiohttp.web.view, params: ["*args"], do: 'return aiohttp_rule("view", args)'}
  - {name: aiohttp.web.route, params: ["*args"], do: 'return aiohttp_rule("route", args)'}
  - {name: aiohttp.web.middleware, params: [f], do: return f}
  - {name: [aiohttp.web.run_app, aiohttp_jinja2.setup, aiohttp.web.Response.del_cookie], do: return}

  - {name: aiohttp.web.Request.post, returns: web_values("form")}
  - {name: aiohttp.web.Request.json, returns: web_json()}
  - {name: [aiohttp.web.Request.text, aiohttp.web.Request.read], returns: web_body()}
  - {name: aiohttp_session.get_session, returns: object("web.Session")}
  - name: [aiohttp.web.Response, aiohttp.web.HTTPBadRequest, aiohttp.web.HTTPUnauthorized, aiohttp.web.HTTPForbidden,
           aiohttp.web.HTTPNotFound, aiohttp.web.HTTPInternalServerError]
    params: ["*rest", body, text, headers, content_type]
    do: web_respond(self, text || body, content_type || "text/plain", headers)
  - name: aiohttp.web.json_response
    params: [data]
    returns: web_respond(object("aiohttp.web.Response"), data, "application/json", nil)
  - name: aiohttp.web.FileResponse
    params: [path]
    do: web_send_file(path)
    returns: web_respond(object("aiohttp.web.Response"), nil, nil, nil)
  - name: [aiohttp.web.HTTPFound, aiohttp.web.HTTPSeeOther, aiohttp.web.HTTPMovedPermanently, aiohttp.web.HTTPTemporaryRedirect]
    params: [location]
    do: web_respond(self, nil, nil, dict("Location", location))

helpers:
  - name: aiohttp_rule
    params: [verb, args]
    do: |
      if verb == "route" { verb, args = args[0], args[1:] }
      return object("aiohttp.web.Rule", "method", cond(verb == "view", "*", upper(verb)), "path", args[0], "handler", args[1])
  - name: aiohttp_dispatch
    params: [app, match, layers]
    do: |
      rule := choose(app._rules)
      if !is(rule, "aiohttp.web.Rule") { return }
      web_match(match, rule.path, "{", func(pattern, name) {
        sent := django_path_part(name, pattern || `[^{}/]+`)
        return sent, sent
      })
      layers = web_chain(layers, app.middlewares)
      if rule.app != nil { return aiohttp_dispatch(rule.app, match, layers) }
      request := object("aiohttp.web.Request", "app", app, "_items", dict())
      method, handler := rule.method, rule.handler
      if is(handler, "aiohttp.web.View") {
        method = choose(web_http_methods(handler))
        handler = get(object(handler, "request", request), lower(method))
      }
      web_enter(cond(method == "*", "*", list(method)), match, handler)
      stack := func(request) {
        response := cond(is(rule.handler, "aiohttp.web.View"), handler(), handler(request))
        if is(response, "aiohttp.web.Response") { web_send(response) }
        return response
      }
      outward := list()
      for _, layer := range layers {
        middleware(layer)
        if kind(layer) == "function" { insert(outward, 0, layer) }
      }
      for _, layer := range outward { stack = aiohttp_layer(app, layer, stack) }
      protect("request", "aiohttp", func() { stack(request) })
  # A middleware takes the request and the next handler, or in the older style is a factory that takes the application.
  - name: aiohttp_layer
    params: [app, layer, next]
    do: |
      if describe(layer).params[0].name == "app" { return layer(app, next) }
      return func(request) { return layer(request, next) }

startup: |
  for _, app := range state.aiohttp_apps || list() {
    for _, f := range web_chain(app.on_startup, app.cleanup_ctx) { survive(func() { f(app) }) }
    escape(app.on_cleanup, app.on_shutdown)
  }
