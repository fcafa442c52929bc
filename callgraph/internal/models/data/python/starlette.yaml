language: python
library: Starlette
reference: https://www.starlette.io/

aliases:
  starlette.applications: starlette
  starlette.requests: starlette
  starlette.responses: starlette
  starlette.routing: starlette
  starlette.exceptions: starlette
  starlette.background: starlette
  starlette.websockets: starlette
  starlette.templating: starlette
  starlette.datastructures: starlette

types:
  - name: starlette.Jinja2Templates
  - name: [starlette.Router, starlette.Request, starlette.Response, starlette.middleware.base.BaseHTTPMiddleware,
           starlette.endpoints.HTTPEndpoint]
    sealed: true
  - name: starlette.Starlette
    extends: starlette.Router
  - name: starlette.WebSocket
    extends: starlette.Request
  - name: starlette.UploadFile
    extends: web.Upload
  - name: [starlette.HTMLResponse, starlette.PlainTextResponse, starlette.JSONResponse, starlette.StreamingResponse,
           starlette.RedirectResponse, starlette.FileResponse]
    extends: starlette.Response
  - name: [starlette.HTTPException, starlette.WebSocketDisconnect]
    extends: builtins.Exception
    sealed: true

values:
  - {name: starlette.Request.query_params, value: web_values("query")}
  - {name: starlette.Request.headers, value: web_values("header")}
  - {name: starlette.Request.cookies, value: web_values("cookie")}
  - {name: starlette.Request.path_params, value: local.match.args}
  - {name: starlette.Request.method, value: web_method()}
  - {name: starlette.Request.session, value: object("web.Session")}
  - {name: starlette.Request.client, value: 'object("starlette.Address", "host", web_address(), "port", to_int(generated("[0-9]+")))'}
  - {name: starlette.Request.base_url, value: 'concat(web_origin(), "/")'}
  - name: starlette.Request.url
    value: typed(concat(web_origin(), web_path(), "?", web_query_string()), "starlette.URL")
  - {name: starlette.URL.path, value: web_path()}
  - {name: starlette.URL.query, value: web_query_string()}
  - {name: starlette.URL.scheme, value: web_scheme()}
  - {name: [starlette.URL.hostname, starlette.URL.netloc], value: web_host()}

functions:
  - name: [starlette.Request.body, starlette.WebSocket.receive_text, starlette.WebSocket.receive_bytes]
    returns: web_body()
  - name: [starlette.Request.json, starlette.WebSocket.receive_json]
    returns: web_json()
  - name: [starlette.Request.stream, starlette.WebSocket.iter_text]
    returns: many(web_body())
  - name: starlette.Request.form
    returns: web_values("form")
  - name: [starlette.Request.url_for, starlette.Router.url_path_for]
    params: [name, "**values"]
    returns: web_reverse(values)
  - name: [starlette.WebSocket.accept, starlette.WebSocket.close, starlette.WebSocket.send_text, starlette.WebSocket.send_json,
           starlette.WebSocket.send_bytes, starlette.Response.delete_cookie]
  - name: starlette.HTTPException
    params: [status_code, detail]
    do: self.status_code, self.detail = status_code, detail
  - name: [starlette.BackgroundTasks.add_task, starlette.BackgroundTask]
    params: [f, "*args", "**named"]
    do: spawn(func() { apply(f, args, named) }, "thread")
  - name: starlette.concurrency.run_in_threadpool
    params: [f, "*args", "**named"]
    do: return apply(f, args, named)

  # With no type, a browser takes a body that starts with a tag for a page.
  - name: starlette.Response
    params: [content, status_code, headers, media_type]
    do: |
      sniffed := cond(one_of(kind(content), "text", "data") && matches(lead(content), `\s*(<|$)`, "re2", "prefix"), "text/html", nil)
      web_respond(self, content, media_type || get(self, "media_type", nil) || sniffed, headers)
  - name: starlette.StreamingResponse
    params: [content, status_code, headers, media_type]
    do: web_respond(self, content, media_type || get(self, "media_type", nil), headers)
  - name: starlette.HTMLResponse
    params: [content, status_code, headers, media_type]
    do: web_respond(self, content, media_type || "text/html", headers)
  - name: [starlette.PlainTextResponse, starlette.JSONResponse]
    params: [content, status_code, headers, media_type]
    do: web_respond(self, content, media_type || "text/plain", headers)
  # Characters that a URL cannot hold, the backslash among them, are encoded.
  - name: starlette.RedirectResponse
    params: [url]
    sinks: [{class: open_redirect, context: redirect, value: 'url_encode(text(url), ":/%#?=@[]!$&''()*+,;", false)'}]
    do: web_respond(self, nil, nil, nil)
  - name: starlette.FileResponse
    params: [path]
    do: |
      web_send_file(path)
      web_respond(self, nil, nil, nil)
  - name: starlette.Jinja2Templates
    params: [directory, "*rest", "autoescape=true", env]
    do: self.env = env || object("jinja2.Environment", "autoescape", autoescape, "filters", jinja_filters(), "globals", jinja_globals())
  - name: starlette.Jinja2Templates.TemplateResponse
    params: ["*args", request, name, context, media_type]
    do: |
      if len(args) > 0 && is(args[0], "starlette.Request") { request, args = args[0], args[1:] }
      all := web_merge(dict("request", request), at(args, 1, context))
      return web_respond(object("starlette.Response"), self.env.get_template(at(args, 0, name)).render(all), media_type || "text/html", nil)

  - name: starlette.Starlette
    params: [debug, routes, middleware, exception_handlers, on_startup, on_shutdown, lifespan]
    do: |
      starlette_application(self, routes, middleware, lifespan)
      escape(exception_handlers, on_startup, on_shutdown)
  - name: starlette.Router
    params: [routes]
    do: starlette_router(self, routes)
  - name: [starlette.Route, starlette.WebSocketRoute]
    params: [path, endpoint, "*rest", methods]
    do: return object("starlette.Rule", "path", path, "endpoint", endpoint, "methods", methods, "plain", true)
  - name: starlette.Mount
    params: [path, app, routes]
    do: |
      if is(app, "starlette.Starlette") { app._mounted = true }
      return object("starlette.Rule", "path", path, "router", app || starlette_router(object("starlette.Router"), routes))
  - name: starlette.Router.mount
    params: [path, app]
    do: if is(app, "starlette.Router") { push(self.routes, lib("starlette.Mount")(path, app)) }
  - name: [starlette.Router.add_route, starlette.Router.add_websocket_route]
    params: [path, route, methods]
    do: push(self.routes, apply(lib("starlette.Route"), list(path, route), dict("methods", methods)))
  - name: [starlette.Router.route, starlette.Router.websocket_route]
    params: [path, methods]
    do: return func(f) { self.add_route(path, f, methods); return f }
  - name: starlette.Router.@escape
    do: if !is(self, "starlette.Starlette") { escape(func() { starlette_dispatch(self) }) }
  - name: starlette.Router.on_event
    do: return func(f) { self.add_event_handler("", f); return f }
  - name: starlette.Router.add_event_handler
    params: [event_type, f]
    do: state.starlette_events = web_chain(state.starlette_events, list(f))
  - name: starlette.Starlette.exception_handler
    params: [what]
    do: return func(f) { self.add_exception_handler(what, f); return f }
  - name: starlette.Starlette.add_exception_handler
    params: [what, handler]
    do: push(self._errors, tuple(what, handler))
  - name: starlette.Starlette.middleware
    do: return func(f) { push(self._layers, f); return f }
  - name: starlette.middleware.Middleware
    params: [cls, "**options"]
    do: return tuple(cls, options)
  - name: starlette.Starlette.add_middleware
    params: [middleware_class, "**options"]
    do: |
      if is(middleware_class, "starlette.middleware.base.BaseHTTPMiddleware") {
        return push(self._layers, at(options, "dispatch", nil) || apply(middleware_class, list(self), options).dispatch)
      }
      push(self._listed, middleware_class)
      if kind(middleware_class) == "class" { escape(middleware_class) }
  - name: [starlette.middleware.base.BaseHTTPMiddleware, uvicorn.run]
    do: return

helpers:
  - name: starlette_router
    params: [router, routes]
    do: |
      router.routes, router._layers, router._listed, router._errors = web_chain(routes, nil), list(), list(), list()
      router.prefix, router._options = "", dict()
      return router
  - name: starlette_application
    params: [app, routes, layers, lifespan]
    do: |
      starlette_router(app, routes)
      app.state, app.router, app._mounted = object("starlette.State"), app, false
      for _, layer := range layers || list() { apply(app.add_middleware, list(layer[0]), layer[1]) }
      if lifespan != nil { app.add_event_handler("", func() { lifespan(app) }) }
      web_made_app("*")
      serve(func() { if !app._mounted { starlette_dispatch(app) } })
  - name: starlette_dispatch
    params: [app]
    do: |
      match := web_new_match("")
      scopes := list()
      rule := starlette_find(app, match, scopes)
      if rule == nil { return }
      endpoint, methods := rule.endpoint, web_upper(rule.methods || list("GET"))
      if is(endpoint, "starlette.endpoints.HTTPEndpoint") {
        methods = list(choose(web_http_methods(endpoint)))
        endpoint = get(object(endpoint), lower(methods[0]))
      }
      web_enter(methods, match, endpoint)
      local.upload_type = "starlette.UploadFile"
      request := object("starlette.WebSocket", "app", app, "state", object("starlette.State"))
      handler := func() { return starlette_send(cond(rule.plain, endpoint(request), fastapi_call(rule, scopes, request))) }
      for _, scope := range scopes {
        for _, class := range scope._listed || list() { middleware(class) }
        if scope._errors { handler = starlette_catch(scope._errors, handler, request) }
        for _, layer := range scope._layers || list() { handler = starlette_layer(layer, handler, request) }
      }
      protect("request", "Starlette", handler)
  - name: starlette_find
    params: [router, match, scopes]
    do: |
      if !is(router, "starlette.Router") { return nil }
      rule := choose(router.routes)
      if !is(rule, "starlette.Rule") { return nil }
      push(scopes, router)
      push(scopes, rule)
      web_match(match, router.prefix, "{", web_convert)
      web_match(match, rule.path, "{", web_convert)
      return cond(rule.endpoint == nil, starlette_find(rule.router, match, scopes), rule)
  - name: starlette_layer
    params: [layer, next, request]
    do: |
      return func() {
        middleware(layer)
        return layer(request, next)
      }
  - name: starlette_catch
    params: [handlers, next, request]
    do: |
      return func() {
        response := nil
        attempt(func() { response = next() }, func(error) {
          for _, handler := range handlers {
            if kind(handler[0]) != "class" && maybe() || is(error, handler[0]) {
              response = handler[1](request, error)
              return
            }
          }
          throw(error)
        })
        return response
      }
  - name: starlette_send
    params: [response]
    do: |
      if is(response, "starlette.Response") { web_send(response) }
      return response

startup: for _, f := range state.starlette_events || list() { survive(f) }
