language: javascript
library: Koa and its router
reference: https://koajs.com/

aliases:
  koa-router: "@koa/router"
  koa-bodyparser: "@koa/bodyparser"

types:
  - name: [koa.Application, koa.Context, koa.Router, koa.Layer, koa.Middleware]

values:
  - {name: [koa.Context.request, koa.Context.response], value: self}
  - {name: [koa.Context.url, koa.Context.originalUrl], value: web_target()}
  - {name: koa.Context.path, value: web_path()}
  - {name: koa.Context.querystring, value: 'after(web_target(), "?")'}
  - {name: koa.Context.search, value: 'concat("?", self.querystring)'}
  - {name: koa.Context.method, value: self.req.method}
  - {name: [koa.Context.headers, koa.Context.header], value: web_headers()}
  - {name: [koa.Context.host, koa.Context.hostname], value: web_header("host")}
  - {name: koa.Context.protocol, value: 'generated("https?")'}
  - {name: koa.Context.origin, value: 'concat(self.protocol, "://", self.host)'}
  - {name: koa.Context.href, value: 'concat(self.origin, self.url)'}
  - {name: koa.Context.ip, value: 'cond(self.app.proxy, unknown("a header that a proxy may or may not replace", web_header("x-forwarded-for")), web_address())'}
  - {name: koa.Context.status, value: self.res.statusCode}
  - {name: koa.Context.secure, value: maybe()}
  - name: koa.Context.cookies
    value: js_record("get", func(name) { return input("cookie", name, `[^;\r\n]*`) }, "set", lib("cookies.set"))

functions:
  - name: koa
    params: [options]
    do: |
      app := object("koa.Application", "_chain", list(), "context", js_record(), "proxy", web_option(options, "proxy"))
      serve(func() { protect("request", "Koa", func() { koa_dispatch(app) }) })
      return app
  - {name: koa.Application.use, params: [f], do: 'if registers(f) { push(self._chain, f) }', returns: self}
  - {name: koa.Application.listen, params: ["*args"], do: web_notify(args), returns: 'object("http.Server")'}
  - {name: koa.Application.callback, returns: self}
  - {name: koa.Application.on, params: [event, f], do: escape(f), returns: self}
  - name: koa.Middleware.@call
    params: [ctx, next]
    do: |
      if self.run { self.run(ctx) }
      return next()

  - name: ["@koa/router", "@koa/router.Router"]
    params: [options]
    returns: object("koa.Router", "_layers", list(), "_params", dict(), "_prefix", web_option(options, "prefix") || "")
  - {name: koa.Router.prefix, params: [prefix], do: self._prefix = prefix, returns: self}
  - {name: [koa.Router.routes, koa.Router.middleware], returns: self}
  - {name: koa.Router.allowedMethods, returns: koa_middleware(nil)}
  - {name: koa.Router.redirect, returns: self}
  - {name: koa.Router.param, params: [name, f], do: 'put(self._params, name, web_flatten(list(at(self._params, name, nil), f)))', returns: self}
  - {name: koa.Router.@escape, do: 'serve(func() { protect("request", "Koa", func() { koa_dispatch(object("koa.Application", "_chain", list(self))) }) })'}
  - {name: koa.Router.@call, params: [ctx, next], do: 'if maybe() { return next() }; koa_run(koa_route(self, ctx), 0, ctx)'}
  - name: koa.Router.use
    params: ["*args"]
    do: |
      if !registers(args) { return self }
      paths := list("/")
      if web_is_path(args[0]) { paths, args = web_paths(args[0]), args[1:] }
      for _, path := range paths {
        for _, f := range web_flatten(args) { push(self._layers, object("koa.Layer", "path", path, "handlers", list(f))) }
      }
      return self
  - {name: koa.Router.get, params: ["*args"], do: 'return koa_add(self, "GET", args)'}
  - {name: koa.Router.post, params: ["*args"], do: 'return koa_add(self, "POST", args)'}
  - {name: koa.Router.put, params: ["*args"], do: 'return koa_add(self, "PUT", args)'}
  - {name: koa.Router.patch, params: ["*args"], do: 'return koa_add(self, "PATCH", args)'}
  - {name: [koa.Router.delete, koa.Router.del], params: ["*args"], do: 'return koa_add(self, "DELETE", args)'}
  - {name: koa.Router.head, params: ["*args"], do: 'return koa_add(self, "HEAD", args)'}
  - {name: koa.Router.options, params: ["*args"], do: 'return koa_add(self, "OPTIONS", args)'}
  - {name: koa.Router.all, params: ["*args"], do: 'return koa_add(self, "*", args)'}

  - {name: koa.Context.get, params: [name], returns: web_header(name)}
  - {name: [koa.Context.set, koa.Context.append], params: [name, value], do: 'web_set_header(self.res, name, value); koa_retype(self)'}
  - {name: koa.Context.attachment, do: self.res._download = true; koa_retype(self)}
  - {name: koa.Context.redirect, params: [url], do: web_redirect(url)}
  - {name: koa.Context.throw, params: [status, message], do: 'throw(js_error("Error", message || status))'}
  - {name: koa.Context.assert, params: [holds, status, message], do: 'if !holds { self.throw(status, message) }'}
  - {name: [koa.Context.is, koa.Context.accepts], params: ["*offers"], returns: 'cond(maybe(), element(web_flatten(offers)), false)'}
  - {name: koa.Context.@member, params: [name], returns: 'get(self.app.context || js_record(), name, local.foreign)'}
  - {name: koa.Context.@escape, params: [result], do: local.foreign = result}
  - name: koa.Context.@setmember
    params: [name, value]
    do: |
      assign(self, name, value)
      if name == "type" { web_set_type(self.res, value); koa_retype(self) }
      if name == "body" { koa_show(self, value) }

  - name: ["@koa/bodyparser", "@koa/bodyparser.bodyParser", koa-body, koa-body.koaBody]
    returns: koa_middleware(func(ctx) { ctx.request.body, ctx.request.files = web_json(), decode(input("upload"), "form") })
  - {name: koa-session, returns: 'koa_middleware(func(ctx) { ctx.session = object("http.Session") })'}
  - {name: ["@koa/cors", koa-helmet, koa-logger, koa-static, koa-compress, koa-json], returns: koa_middleware(nil)}
  - {name: [koa-send, "@koa/send.send"], params: [ctx, path, options], do: 'web_send_file(path, web_option(options, "root"))'}

helpers:
  - {name: koa_middleware, params: [run], returns: 'object("koa.Middleware", "run", run)'}
  - name: koa_add
    params: [router, method, args]
    do: |
      if !registers(args) { return router }
      if len(args) > 2 && web_is_path(args[1]) { args = args[1:] }
      for _, path := range web_paths(args[0]) {
        push(router._layers, object("koa.Layer", "method", method, "path", path, "handlers", web_flatten(args[1:])))
      }
      return router
  # Text is sent as HTML if it starts with a tag and no type is set.
  - name: koa_show
    params: [ctx, body]
    do: |
      if kind(body) == "nil" { return }
      plain := kind(body) == "text" && matches(lead(body), `\s*[^\s<]`, "re2", "prefix")
      ctx._shown = web_send(ctx.res, body, cond(plain, "text/plain", "text/html"))
      ctx._plain = plain
  - name: koa_retype
    params: [ctx]
    do: |
      if ctx._shown == nil { return }
      if !web_runs_script(ctx.res, "text/html") { withdraw(ctx._shown) } else if ctx._plain { koa_show(ctx, ctx.body) }
  - name: koa_dispatch
    params: [app]
    do: |
      req := web_request("http.ServerRequest")
      ctx := object("koa.Context", "app", app, "req", req, "res", web_response("http.ServerResponse"), "state", js_record(),
        "query", web_query(), "params", js_record(), "_held", web_body(), "_shown", nil, "_plain", false)
      ctx.request = object("koa.Context", "app", app, "req", req, "res", ctx.res, "query", ctx.query, "_held", web_body(), "_shown", nil)
      targets := list()
      for i, f := range app._chain { if kind(f) == "function" || is(f, "koa.Router") { push(targets, i) } }
      if len(targets) == 0 { return }
      target, chain := choose(targets), list()
      for _, f := range app._chain[:target] { if !is(f, "koa.Router") { push(chain, f) } }
      last := app._chain[target]
      chain = web_flatten(list(chain, cond(is(last, "koa.Router"), koa_route(last, ctx), last)))
      for _, f := range chain[:len(chain)-1] { if !is(f, "koa.Middleware") { middleware(f) } }
      koa_run(chain, 0, ctx)
  # Chooses a route, and gives the functions that run for it.
  - name: koa_route
    params: [router, ctx]
    do: |
      path, scopes, layer := "", list(), nil
      for layer == nil || layer.method == nil {
        routes := list()
        for _, candidate := range router._layers {
          if candidate.method != nil || is(candidate.handlers[0], "koa.Router") { push(routes, candidate) }
        }
        if len(routes) == 0 || len(scopes) > 8 { halt() }
        layer = choose(routes)
        push(scopes, tuple(router, web_join(path, router._prefix), layer))
        path = web_join(web_join(path, router._prefix), layer.path)
        if layer.method == nil { router = layer.handlers[0] }
      }
      web_name_route(layer.method, path, layer.handlers[len(layer.handlers)-1])
      ctx.params = web_params(path)
      ctx.request.params = ctx.params
      chain := list()
      for _, scope := range scopes {
        for _, earlier := range scope[0]._layers {
          if earlier == scope[2] { break }
          if earlier.method == nil && !is(earlier.handlers[0], "koa.Router") && (earlier.path == "/" || web_covers(web_join(scope[1], earlier.path), path, true)) {
            push(chain, earlier.handlers[0])
          }
        }
        for _, name := range keys(scope[0]._params) {
          if has(ctx.params, name) { for _, f := range scope[0]._params[name] { push(chain, koa_param(f, name)) } }
        }
      }
      return web_flatten(list(chain, layer.handlers))
  - {name: koa_param, params: [f, name], do: 'return func(ctx, next) { return f(ctx.params[name], ctx, next) }'}
  - name: koa_run
    params: [chain, from, ctx]
    do: |
      for i := from; i < len(chain); i += 1 {
        if web_is_foreign(chain[i]) {
          web_pass_foreign(chain[i])
        } else if is(chain[i], "koa.Middleware") {
          if chain[i].run { chain[i].run(ctx) }
        } else {
          following := i + 1
          return chain[i](ctx, func() { return koa_run(chain, following, ctx) })
        }
      }
