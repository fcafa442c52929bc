language: javascript
library: NestJS's middleware and interceptors
reference: https://docs.nestjs.com/middleware

aliases:
  rxjs/operators: rxjs

types:
  # A result is the observable that an interceptor gets: `_run` gives its one value.
  - name: [nest.Consumer, nest.Binding, nest.Result, nest.Operator]

functions:
  - name: nest.Consumer.apply
    params: ["*handlers"]
    do: |
      made := list()
      for _, handler := range web_flatten(handlers) {
        if kind(handler) == "class" {
          instance := nest_provide(self._app, handler)
          handler = bind(instance.use, instance)
        }
        push(made, handler)
      }
      return object("nest.Binding", "consumer", self, "handlers", made, "excluded", list())
  - {name: nest.Binding.exclude, params: ["*routes"], do: 'self.excluded = web_flatten(list(self.excluded, routes))', returns: self}
  - name: nest.Binding.forRoutes
    params: ["*routes"]
    do: self.routes = routes; push(self.consumer._app._middleware, self)
    returns: self.consumer

  - name: "@nestjs/platform-express.FileInterceptor"
    params: [field, options]
    do: return lib("multer")(options).single(field)
  - name: nest.Result.pipe
    params: ["*operators"]
    do: |
      return object("nest.Result", "_run", func() {
        value := self._run()
        for _, step := range operators { value = cond(is(step, "nest.Operator"), step._run(value), unknown("an operator that is not modelled", value, step)) }
        return value
      })
  - {name: rxjs.map, params: [f], do: 'return object("nest.Operator", "_run", f, "_given", f)'}
  - name: rxjs.tap
    params: [f]
    do: return object("nest.Operator", "_given", f, "_run", func(value) { if kind(f) == "function" { f(value) } else { escape(f, value) }; return value })
  - {name: nest.Operator.@escape, do: escape(self._given)}
  - {name: nest.Operator.@call, params: [source], do: 'escape(self._given, source)', returns: 'unknown("an observable", source)'}

helpers:
  # The middleware that modules have bound to a route. One that may not apply runs only maybe.
  - name: nest_middleware
    params: [app, entry]
    do: |
      chain := list()
      for _, binding := range app._middleware {
        applies := false
        for _, target := range binding.routes { applies = applies || nest_covers(target, entry, kind(target) == "text") }
        for _, target := range binding.excluded { applies = applies && !nest_covers(target, entry, false) }
        if known(applies) && !applies { continue }
        for _, handler := range binding.handlers {
          middleware(handler)
          push(chain, cond(known(applies) || web_is_foreign(handler), handler, nest_when(applies, handler)))
        }
      }
      return chain
  - name: nest_when
    params: [applies, handler]
    do: return func(req, res, next) { if applies { handler(req, res, next) } else { next() } }
  # A target is a controller, a path, or a path and a method. With `under`, a path also covers those below it.
  - name: nest_covers
    params: [target, entry, under]
    do: |
      if kind(target) == "class" { return target == entry.class }
      path := target
      if kind(target) == "object" {
        if kind(target.method) != "library" { return maybe() }
        if !one_of(after_last(describe(target.method).name, "."), "ALL", entry.verb) { return entry.verb == "*" && maybe() }
        path = target.path
      }
      if !known(path) { return maybe() }
      stem := regex_replace(path, `/?(\*\w*|\{/?\*\w*\}|\(\.\*\))$`, "re2", "")
      folder := web_join("", stem)
      if stem != path { return folder == "" || web_covers(folder, entry.path, true) && (folder != entry.path || maybe()) }
      if web_covers(folder, entry.path, under) { return true }
      // Some of the route's requests may still match.
      return (includes_any(path, "*({?+") || web_covers(entry.path, folder, false)) && maybe()
  - name: nest_intercept
    params: [app, interceptors, context, handle]
    do: |
      if len(interceptors) == 0 { return handle() }
      inner := func() { return nest_intercept(app, interceptors[1:], context, handle) }
      interceptor := interceptors[0]
      if is(interceptor, "express.Middleware") { return interceptor(context.req, context.req.res, inner) }
      middleware(interceptor)
      if web_is_foreign(interceptor) || web_is_foreign(web_option(interceptor, "useClass")) { return inner() }
      result := nest_provide(app, interceptor).intercept(context, js_record("handle", func() { return object("nest.Result", "_run", inner) }))
      return cond(is(result, "nest.Result"), result._run(), unknown("an interceptor's observable", result, inner()))
