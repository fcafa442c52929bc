language: javascript
library: Fastify
reference: https://fastify.dev/docs/latest/Reference/

types:
  - name: [fastify.Instance, fastify.Route, fastify.Plugin]
  - {name: fastify.Request, extends: http.ServerRequest}
  - {name: fastify.Reply, extends: http.ServerResponse}

values:
  - {name: [fastify.Instance.log, fastify.Request.log, fastify.Reply.log], value: 'lib("pino")()'}
  - {name: fastify.Instance.server, value: 'object("http.Server")'}
  - {name: [fastify.Request.raw, fastify.Reply.raw], value: self}
  - {name: [fastify.Request.hostname, fastify.Request.host], value: web_header("host")}
  - {name: fastify.Request.originalUrl, value: web_target()}
  - {name: fastify.Request.protocol, value: 'generated("https?")'}
  - {name: fastify.Request.ip, value: 'cond(self.server._proxied, unknown("a header that a proxy may or may not replace", web_header("x-forwarded-for")), web_address())'}
  - {name: fastify.Request.id, value: 'generated(`req-\w+`)'}
  - {name: fastify.Request.cookies, value: web_cookies()}
  - {name: fastify.Request.session, value: 'object("http.Session")', once: true}

functions:
  - name: [fastify, fastify.fastify, fastify.Fastify]
    params: [options]
    do: |
      app := fastify_scope(nil, "", list())
      app._proxied = web_option(options, "trustProxy")
      serve(func() { if len(app._routes) > 0 { fastify_dispatch(choose(app._routes)) } })
      return app
  # A plugin has a scope of its own, unless fastify-plugin wraps it.
  - name: fastify.Instance.register
    params: [plugin, options]
    do: |
      if kind(plugin) == "module" { plugin = get(plugin, "default", nil) || js_exports(plugin) }
      if kind(plugin) == "library" && has_prefix(describe(plugin).name, "fastify-openapi-glue") { return openapi_glue(self, options) }
      if web_is_foreign(plugin) {
        self._foreign = unknown("what a plugin that is not modelled adds", plugin)
        escape(options)
        return self
      }
      scope := self
      if !get(plugin, "_shares_scope", false) { scope = fastify_scope(self, web_join(self.prefix, web_option(options, "prefix") || ""), self._routes) }
      plugin(scope, options || js_record(), func() {})
      return self
  - name: [fastify-plugin, fastify-plugin.fastifyPlugin]
    params: [plugin]
    do: return object("fastify.Plugin", "_shares_scope", true, "run", plugin)
  - {name: fastify.Plugin.@call, params: ["*args"], do: 'return self.run(args...)'}
  - name: fastify.Instance.addHook
    params: [name, hook]
    do: if one_of(name, "onRequest", "preParsing", "preValidation", "preHandler") { push(self._hooks, tuple(name, hook)) } else { escape(hook) }
    returns: self
  - {name: fastify.Instance.decorate, params: [name, value], do: 'assign(self, name, value)', returns: self}
  - name: [fastify.Instance.decorateRequest, fastify.Instance.decorateReply]
    params: [name, value]
    do: push(self._extras, tuple(name, value))
    returns: self
  - {name: fastify.Instance.@member, params: [name], returns: 'cond(self._parent == nil, nil, get(self._parent, name, nil)) || self._foreign'}
  - {name: [fastify.Instance.withTypeProvider, fastify.Instance.addSchema, fastify.Instance.close], returns: self}
  - name: [fastify.Instance.setErrorHandler, fastify.Instance.addContentTypeParser, fastify.Instance.setSerializerCompiler]
    params: ["*args"]
    do: escape(args...)
    returns: self
  - {name: fastify.Instance.setValidatorCompiler, params: [f], do: escape(f); self._own_validator = true, returns: self}
  - name: [fastify.Instance.listen, fastify.Instance.ready, fastify.Instance.after]
    params: ["*args"]
    do: web_notify(args)
  - {name: fastify.Instance.setNotFoundHandler, params: [options, handler], do: 'return fastify_add(self, "*", "/*", options, handler)'}
  - {name: fastify.Instance.route, params: [options], do: 'return fastify_add(self, options.method, options.url || options.path, options, nil)'}
  - {name: fastify.Instance.get, params: [path, options, handler], do: 'return fastify_add(self, "GET", path, options, handler)'}
  - {name: fastify.Instance.post, params: [path, options, handler], do: 'return fastify_add(self, "POST", path, options, handler)'}
  - {name: fastify.Instance.put, params: [path, options, handler], do: 'return fastify_add(self, "PUT", path, options, handler)'}
  - {name: fastify.Instance.patch, params: [path, options, handler], do: 'return fastify_add(self, "PATCH", path, options, handler)'}
  - {name: fastify.Instance.delete, params: [path, options, handler], do: 'return fastify_add(self, "DELETE", path, options, handler)'}
  - {name: fastify.Instance.head, params: [path, options, handler], do: 'return fastify_add(self, "HEAD", path, options, handler)'}
  - {name: fastify.Instance.options, params: [path, options, handler], do: 'return fastify_add(self, "OPTIONS", path, options, handler)'}
  - {name: fastify.Instance.all, params: [path, options, handler], do: 'return fastify_add(self, "*", path, options, handler)'}

  - {name: [fastify.Reply.code, fastify.Reply.status, fastify.Reply.clearCookie, fastify.Reply.hijack], returns: self}
  - {name: [fastify.Reply.header, fastify.Reply.headers], params: [name, value], do: 'web_set_header(self, name, value)', returns: self}
  - {name: fastify.Reply.type, params: [type], do: 'web_set_type(self, type_)', returns: self}
  - {name: fastify.Reply.send, params: [body], do: 'web_send(self, body, "text/plain"); self.sent = true', returns: self}
  - name: fastify.Reply.redirect
    params: [first, second]
    do: web_redirect(cond(kind(first) == "int", second, first)); self.sent = true
    returns: self
  - {name: fastify.Reply.sendFile, params: [path, root], do: 'web_send_file(path, cond(kind(root) == "text", root, "."))', returns: self}

helpers:
  - name: fastify_scope
    params: [parent, prefix, routes]
    do: |
      return object("fastify.Instance", "_parent", parent, "prefix", prefix, "_routes", routes, "_hooks", list(), "_extras", list(),
        "_foreign", nil, "_own_validator", false, "_proxied", web_option(parent, "_proxied"))
  - name: fastify_add
    params: [scope, methods, path, options, handler]
    do: |
      if !registers(list(options, handler)) { return scope }
      if handler == nil && kind(options) != "object" { options, handler = nil, options }
      push(scope._routes, object("fastify.Route", "scope", scope, "methods", methods, "path", web_join(scope.prefix, path),
        "options", options, "handler", handler || web_option(options, "handler")))
      return scope
  - name: fastify_dispatch
    params: [entry]
    do: |
      web_name_route(entry.methods, entry.path, entry.handler)
      request, reply := web_request("fastify.Request"), web_response("fastify.Reply")
      request.server, request.query, request.params, request.body = entry.scope, web_query(), web_params(entry.path), web_json()
      reply.server, reply.request, reply.sent = entry.scope, request, false
      scopes := list()
      for scope := entry.scope; scope != nil; scope = scope._parent { insert(scopes, 0, scope) }
      for _, scope := range scopes {
        if scope._foreign != nil { local.foreign = scope._foreign }
        for _, extra := range scope._extras { assign(request, extra[0], extra[1]); assign(reply, extra[0], extra[1]) }
      }
      protect("request", "Fastify", func() {
        for _, stage := range list("onRequest", "preParsing", "preValidation", "preHandler") {
          if stage == "preHandler" { fastify_validate(request, entry) }
          hooks := list()
          for _, scope := range scopes { for _, hook := range scope._hooks { if hook[0] == stage { push(hooks, hook[1]) } } }
          for _, hook := range web_flatten(list(hooks, web_option(entry.options, stage))) {
            if !fastify_hook(hook, entry.scope, request, reply) { return }
          }
        }
        result := bind(entry.handler, entry.scope)(request, reply)
        if !is(result, "fastify.Reply") { web_send(reply, result, "text/plain") }
      })
  - name: fastify_hook
    params: [hook, scope, request, reply]
    do: |
      middleware(hook)
      if web_is_foreign(hook) { web_pass_foreign(hook); return true }
      passed := web_arity(hook) < 3
      bind(hook, scope)(request, reply, func(error) { passed = !error })
      return passed && !reply.sent
  - name: fastify_validate
    params: [request, entry]
    do: |
      schema := web_option(entry.options, "schema")
      // With attachValidation, the handler gets an invalid request too.
      if web_option(entry.options, "attachValidation") {
        request.validationError = cond(check(request.body, request.params, request.query), validator_error(request.body), nil)
        return
      }
      own := web_option(entry.options, "validatorCompiler") != nil
      for scope := entry.scope; scope != nil; scope = scope._parent { own = own || scope._own_validator }
      json_schema_validate(request, schema, own)
