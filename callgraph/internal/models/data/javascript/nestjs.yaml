language: javascript
library: NestJS
reference: https://docs.nestjs.com/controllers

types:
  - name: [nest.Application, nest.Route, nest.Pipe, nest.ParamDecorator, nest.Context]

functions:
  - name: "@nestjs/core.NestFactory.create"
    params: [root]
    do: |
      app := object("nest.Application", "_prefix", "", "_pipes", list(), "_guards", list(), "_chain", list(), "_interceptors", list(), "_middleware", list(),
        "_routes", list(), "_providers", dict(), "_made", dict(), "_modules", list(), "_settings", dict(), "locals", js_record())
      controllers := list()
      nest_load(app, root, controllers)
      for _, unit := range app._modules {
        if kind(unit) == "class" && declares(unit, "configure") { nest_provide(app, unit).configure(object("nest.Consumer", "_app", app)) }
      }
      for _, controller := range controllers { nest_add_routes(app, controller) }
      for _, token := range keys(app._providers) { nest_lend_hooks(app, token) }
      serve(func() { if len(app._routes) > 0 { nest_dispatch(app, choose(app._routes)) } })
      return app
  - {name: nest.Application.setGlobalPrefix, params: [prefix], do: 'self._prefix = web_join("", prefix)', returns: self}
  - {name: nest.Application.useGlobalPipes, params: ["*pipes"], do: 'self._pipes = web_flatten(list(self._pipes, pipes))', returns: self}
  - {name: nest.Application.useGlobalGuards, params: ["*guards"], do: 'self._guards = web_flatten(list(self._guards, guards))', returns: self}
  - name: nest.Application.useGlobalInterceptors
    params: ["*interceptors"]
    do: self._interceptors = web_flatten(list(self._interceptors, interceptors))
    returns: self
  - name: nest.Application.use
    params: ["*args"]
    do: if web_is_path(args[0]) { escape(args...) } else { self._chain = web_flatten(list(self._chain, args)) }
    returns: self
  - {name: nest.Application.get, params: [token], do: 'return nest_inject(self, token)'}
  - {name: nest.Application.listen, params: ["*args"], do: web_notify(args)}
  - {name: [nest.Application.enableCors, nest.Application.enableShutdownHooks, nest.Application.init], returns: self}
  - {name: "@nestjs/common.forwardRef", params: [f], do: return f()}
  - {name: "@nestjs/common.createParamDecorator", params: [f], do: 'return object("nest.ParamDecorator", "read", f)'}
  - {name: nest.Context.switchToHttp, returns: self}
  - {name: nest.Context.getRequest, returns: self.req}
  - {name: nest.Context.getResponse, returns: self.req.res}
  - {name: nest.Context.getType, returns: '"http"'}

  - name: "@nestjs/common.ValidationPipe"
    params: [options]
    do: |
      return nest_pipe(func(value, type_) {
        transforms := web_option(options, "transform")
        if type_ == nil { return value }
        if transforms && (type_.kind == "float" || type_.kind == "int") { return to_float(value) }
        if kind(type_.class) != "class" { return value }
        instance := validator_instance(type_.class, value)
        if !validator_class_holds(type_.class, instance, options) { halt() }
        return cond(transforms, instance, value)
      })
  - {name: "@nestjs/common.ParseIntPipe", returns: 'nest_pipe(func(value) { return to_int(value) })'}
  - {name: "@nestjs/common.ParseFloatPipe", returns: 'nest_pipe(func(value) { return to_float(value) })'}
  - {name: "@nestjs/common.ParseBoolPipe", returns: 'nest_pipe(func(value) { return value == "true" })'}
  - {name: "@nestjs/common.ParseUUIDPipe", returns: 'nest_pipe(func(value) { if !validator_holds("uuid", value, list()) { halt() }; return value })'}
  - name: "@nestjs/common.ParseEnumPipe"
    params: [options]
    returns: nest_pipe(func(value) { if !validator_holds("enum", value, list(options)) { halt() }; return value })
  - {name: "@nestjs/common.DefaultValuePipe", params: [fallback], returns: 'nest_pipe(func(value) { return cond(value == nil, fallback, value) })'}

helpers:
  - {name: nest_pipe, params: [run], do: 'return object("nest.Pipe", "run", run)'}
  - name: nest_annotation
    params: [declared, name]
    do: for _, annotation := range declared.annotations || list() { if annotation.name == concat("@nestjs/common.", name) { return annotation } }
  # The arguments of every such decorator, on the class and then on the method.
  - name: nest_arguments
    params: [entry, name]
    do: |
      args := list()
      for _, annotation := range web_flatten(list(describe(entry.class).annotations, describe(entry.method).annotations)) {
        if annotation.name == concat("@nestjs/common.", name) { push(args, annotation.args) }
      }
      return web_flatten(args)
  - name: nest_load
    params: [app, unit, controllers]
    do: |
      if web_is_foreign(unit) || unit == nil || contains(app._modules, unit) { return }
      push(app._modules, unit)
      options := unit
      if kind(unit) == "class" {
        declared := nest_annotation(describe(unit), "Module")
        if declared == nil { return }
        options = at(declared.args, 0, nil)
      }
      for _, inner := range web_flatten(list(web_option(options, "module"), web_option(options, "imports"))) { nest_load(app, inner, controllers) }
      for _, controller := range web_list(web_option(options, "controllers")) { push(controllers, controller) }
      for _, provider := range web_list(web_option(options, "providers")) {
        token := cond(kind(provider) == "object", web_option(provider, "provide"), provider)
        switch cond(kind(token) == "library", describe(token).name, "") {
        case "@nestjs/core.APP_PIPE":
          push(app._pipes, provider)
        case "@nestjs/core.APP_GUARD":
          push(app._guards, provider)
        case "@nestjs/core.APP_INTERCEPTOR":
          push(app._interceptors, provider)
        case "":
          if kind(token) != "data" { put(app._providers, token, provider) }
        default:
          escape(provider)
        }
      }
  - name: nest_inject
    params: [app, token]
    do: |
      // A guard may be the first to ask for it, in a request, and what requests share is never certain.
      if kind(token) == "library" && !has(app._providers, token) { return nest_foreign(token) }
      if !has(app._made, token) {
        put(app._made, token, unknown("a provider that depends on itself"))
        provider := at(app._providers, token, token)
        put(app._made, token, cond(kind(provider) == "class" || kind(provider) == "object", nest_provide(app, provider), nest_foreign(token)))
      }
      return app._made[token]
  - name: nest_foreign
    params: [token]
    returns: cond(kind(token) == "library", object(describe(token).name), unknown("a provider that is not in the project"))
  - name: nest_provide
    params: [app, provider]
    do: |
      if kind(provider) == "library" { return provider() }
      if kind(provider) == "class" {
        args := list()
        for _, param := range nest_constructor_params(provider) {
          token := web_option(param.type_, "class")
          if named := nest_annotation(param, "Inject"); named != nil && len(named.args) > 0 { token = named.args[0] }
          injected := nest_inject(app, token)
          for _, annotation := range param.annotations {
            if annotation.name == "@nestjs/typeorm.InjectRepository" { injected = typeorm_repository(annotation.args[0]) }
          }
          push(args, injected)
        }
        return construct(provider, args...)
      }
      if kind(provider) != "object" || is(provider, "nest.Pipe") || web_option(provider, "provide") == nil { return provider }
      if class := web_option(provider, "useClass"); class != nil { return nest_provide(app, class) }
      if other := web_option(provider, "useExisting"); other != nil { return nest_inject(app, other) }
      factory, args := web_option(provider, "useFactory"), list()
      if factory == nil { return web_option(provider, "useValue") }
      for _, token := range web_list(web_option(provider, "inject")) { push(args, nest_inject(app, token)) }
      return factory(args...)
  - name: js_methods
    params: [class]
    do: |
      methods := list()
      for kind(class) == "class" {
        methods = web_flatten(list(methods, describe(class).methods))
        class = at(describe(class).bases, 0, nil)
      }
      return methods
  - name: nest_constructor_params
    params: [class]
    do: |
      for _, method := range js_methods(class) { if describe(method).name == "constructor" { return describe(method).params } }
      return list()
  # Life-cycle hooks are called, and other decorated methods (jobs, resolvers, listeners) are left to unknown code.
  - name: nest_lend_hooks
    params: [app, token]
    do: |
      instance := nest_inject(app, token)
      for _, method := range js_methods(token) {
        declared := describe(method)
        if declared.name == "onModuleInit" || declared.name == "onApplicationBootstrap" {
          survive(func() { get(instance, declared.name)() })
        } else if len(declared.annotations) > 0 {
          escape(get(instance, declared.name))
        }
      }
  - name: nest_add_routes
    params: [app, class]
    do: |
      declared := nest_annotation(describe(class), "Controller")
      if declared == nil { return escape(class) }
      instance, prefixes := nest_inject(app, class), at(declared.args, 0, nil)
      if kind(prefixes) == "object" { prefixes = web_option(prefixes, "path") }
      for _, method := range js_methods(class) {
        routed := false
        for _, annotation := range describe(method).annotations {
          verb := upper(after(annotation.name, "@nestjs/common."))
          if !one_of(verb, "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ALL") { continue }
          routed = true
          for _, prefix := range web_list(prefixes || "") {
            for _, path := range web_list(at(annotation.args, 0, "")) {
              push(app._routes, object("nest.Route", "verb", cond(verb == "ALL", "*", verb), "path", web_join(web_join("", prefix), path),
                "class", class, "instance", instance, "method", method))
            }
          }
        }
        if !routed && len(describe(method).annotations) > 0 { escape(get(instance, describe(method).name)) }
      }
  - name: nest_dispatch
    params: [app, entry]
    do: |
      path := concat(app._prefix, entry.path)
      web_name_route(entry.verb, path, entry.method)
      req, res := express_exchange(app)
      req.params, req.body = web_params(path), web_json()
      chain := web_flatten(list(app._chain, nest_middleware(app, entry)))
      push(chain, func() { nest_handle(app, entry, req) })
      protect("request", "NestJS", func() { nest_run(chain, req) })
  - name: nest_run
    params: [chain, req]
    do: |
      if !web_is_foreign(chain[0]) { return chain[0](req, req.res, func(error) { if !error { nest_run(chain[1:], req) } }) }
      web_pass_foreign(chain[0])
      nest_run(chain[1:], req)
  - name: nest_handle
    params: [app, entry, req]
    do: |
      // A library's modules may add middleware that is not followed.
      local.foreign = unknown("a value from middleware that is not modelled")
      context := object("nest.Context", "req", req, "_entry", entry)
      for _, guard := range web_flatten(list(app._guards, nest_arguments(entry, "UseGuards"))) {
        middleware(guard)
        if (!web_is_foreign(guard) || kind(guard) == "library" && guard == lib("nest.AuthGuard")) && !js_await(nest_provide(app, guard).canActivate(context)) { return }
      }
      escape(nest_arguments(entry, "UseFilters"))
      headers := nest_arguments(entry, "Header")
      for i := 0; i+1 < len(headers); i += 2 { web_set_header(req.res, headers[i], headers[i+1]) }
      pipes, declared := web_flatten(list(app._pipes, nest_arguments(entry, "UsePipes"))), describe(entry.method)
      result := nest_intercept(app, web_flatten(list(app._interceptors, nest_arguments(entry, "UseInterceptors"))), context, func() {
        args := list()
        for _, param := range declared.params { push(args, nest_argument(app, param, context, pipes)) }
        return get(entry.instance, declared.name)(args...)
      })
      if nest_annotation(declared, "Redirect") != nil { return web_redirect(web_option(result, "url")) }
      if view := nest_annotation(declared, "Render"); view != nil { return req.res.render(view.args[0], result) }
      if !is(result, "express.Response") { web_send(req.res, result, "text/html") }
  - name: nest_argument
    params: [app, param, context, pipes]
    do: |
      req := context.req
      for _, annotation := range param.annotations {
        args, key, value := annotation.args, nil, nil
        if len(args) > 0 && kind(args[0]) == "text" { key, args = args[0], args[1:] }
        if is(annotation.class, "nest.ParamDecorator") { return annotation.class.read(key, context) }
        switch after(annotation.name, "@nestjs/common.") {
        case "Req", "Request":
          return req
        case "Res", "Response":
          return req.res
        case "Ip":
          return req.ip
        case "Session":
          return object("http.Session")
        case "Headers":
          return cond(key == nil, req.headers, web_header(key))
        case "UploadedFile":
          return req.file || multer_receive(object("multer.Uploads"), req, key || "file")
        case "Query":
          value = req.query
        case "Body":
          value = req.body
        case "Param":
          value = req.params
        default:
          continue
        }
        if key != nil { value = value[key] }
        for _, pipe := range web_flatten(list(pipes, args)) {
          pipe = nest_provide(app, pipe)
          if is(pipe, "nest.Pipe") {
            value = pipe.run(value, param.type_)
          } else {
            value = pipe.transform(value, js_record("type", lower(after_last(annotation.name, ".")), "data", key, "metatype", web_option(param.type_, "class")))
          }
        }
        return value
      }
      return unknown("an argument from a decorator that is not modelled", web_body())
