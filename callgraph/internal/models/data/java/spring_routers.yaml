language: java
library: the functional endpoints of Spring WebFlux and Spring MVC
reference: https://docs.spring.io/spring-framework/reference/web/webflux-functional.html

aliases:
  org.springframework.web.servlet.function: org.springframework.web.reactive.function.server

types:
  - name: [org.springframework.web.reactive.function.server.RouterFunction, org.springframework.web.reactive.function.server.RequestPredicate,
           org.springframework.web.reactive.function.server.ServerRequest, org.springframework.web.reactive.function.server.ServerResponse,
           org.springframework.web.reactive.function.server.RouterFunctions, org.springframework.web.reactive.function.server.RequestPredicates]

startup: |
  for _, definition := range bean_registry().all {
    if definition.method != nil && is(bean_instance(definition), "org.springframework.web.reactive.function.server.RouterFunction") { router_serve(bean_instance(definition)) }
  }

functions:
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.GET, params: [path], returns: 'router_predicate("GET", path)'}
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.POST, params: [path], returns: 'router_predicate("POST", path)'}
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.PUT, params: [path], returns: 'router_predicate("PUT", path)'}
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.PATCH, params: [path], returns: 'router_predicate("PATCH", path)'}
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.DELETE, params: [path], returns: 'router_predicate("DELETE", path)'}
  - {name: org.springframework.web.reactive.function.server.RequestPredicates.path, params: [path], returns: 'router_predicate(nil, path)'}
  - name: [org.springframework.web.reactive.function.server.RequestPredicates.accept, org.springframework.web.reactive.function.server.RequestPredicates.contentType,
           org.springframework.web.reactive.function.server.RequestPredicates.all]
    returns: router_predicate(nil, nil)
  - name: org.springframework.web.reactive.function.server.RequestPredicate.and
    params: [other]
    do: |
      other = router_condition(other)
      return router_predicate(self._verb || other._verb, self._path || other._path)

  # A RouterFunction is a list of routes that never changes.
  - name: org.springframework.web.reactive.function.server.RouterFunctions.route
    params: [predicate, handler]
    do: |
      if handler == nil { return router_builder() }
      return router_of(router_nest(predicate, list(router_route(nil, nil, handler))))
  - {name: org.springframework.web.reactive.function.server.RouterFunctions.nest, params: [predicate, router], do: 'return router_of(router_nest(predicate, router_routes(router)))'}
  - name: [org.springframework.web.reactive.function.server.RouterFunction.and, org.springframework.web.reactive.function.server.RouterFunction.andOther]
    params: [other]
    do: return router_of(lib("java.util.stream.Stream.concat")(self._routes, router_routes(other)))
  - name: org.springframework.web.reactive.function.server.RouterFunction.andRoute
    params: [predicate, handler]
    do: return self.and(lib("org.springframework.web.reactive.function.server.RouterFunctions.route")(predicate, handler))
  - name: org.springframework.web.reactive.function.server.RouterFunction.andNest
    params: [predicate, router]
    do: return self.and(router_of(router_nest(predicate, router_routes(router))))
  - {name: org.springframework.web.reactive.function.server.RouterFunction.filter, params: [filter], do: 'return router_of(router_filter(self._routes, filter))'}
  - {name: org.springframework.web.reactive.function.server.RouterFunction.@escape, do: router_serve(self)}

  - {name: spring.RouterBuilder.GET, params: ["*args"], do: 'return router_add(self, "GET", args)'}
  - {name: spring.RouterBuilder.POST, params: ["*args"], do: 'return router_add(self, "POST", args)'}
  - {name: spring.RouterBuilder.PUT, params: ["*args"], do: 'return router_add(self, "PUT", args)'}
  - {name: spring.RouterBuilder.PATCH, params: ["*args"], do: 'return router_add(self, "PATCH", args)'}
  - {name: spring.RouterBuilder.DELETE, params: ["*args"], do: 'return router_add(self, "DELETE", args)'}
  - {name: spring.RouterBuilder.HEAD, params: ["*args"], do: 'return router_add(self, "HEAD", args)'}
  - {name: spring.RouterBuilder.OPTIONS, params: ["*args"], do: 'return router_add(self, "OPTIONS", args)'}
  - {name: spring.RouterBuilder.route, params: ["*args"], do: 'return router_add(self, nil, args)'}
  - {name: spring.RouterBuilder.add, params: [router], do: 'java_add_all(self._routes, router_routes(router))', returns: self}
  # The function fills a builder, or takes nothing and gives a router.
  - name: [spring.RouterBuilder.path, spring.RouterBuilder.nest]
    params: [predicate, f]
    do: |
      inner := router_builder()
      made := f(inner)
      if !is(made, "org.springframework.web.reactive.function.server.RouterFunction") || inner._routes { made = inner.build() }
      java_add_all(self._routes, router_nest(predicate, router_routes(made)))
      return self
  - {name: spring.RouterBuilder.filter, params: [filter], do: 'push(self._filters, filter)', returns: self}
  - {name: spring.RouterBuilder.before, params: [f], do: 'return self.filter(func(request, next) { return next(f(request)) })'}
  # A builder's filters cover all its routes, and the first is outermost.
  - name: spring.RouterBuilder.build
    do: |
      routes := java_list(self._routes)
      for i := len(self._filters) - 1; i >= 0; i = i - 1 { routes = router_filter(routes, self._filters[i]) }
      return router_of(routes)
  - {name: [spring.RouterBuilder.after, spring.RouterBuilder.onError, spring.RouterBuilder.resources], params: ["*args"], do: escape(args), returns: self}
  - {name: spring.RouterBuilder.@escape, do: router_serve(self.build())}
  - {name: [spring.Handler.handle, spring.Handler.@call], params: [request], do: return self._handler(request)}

  - name: [org.springframework.web.reactive.function.server.ServerRequest.queryParam, org.springframework.web.reactive.function.server.ServerRequest.param]
    params: [name]
    returns: java_optional(web_parameter(name))
  - {name: [org.springframework.web.reactive.function.server.ServerRequest.queryParams, org.springframework.web.reactive.function.server.ServerRequest.params], returns: spring_values(web_parameter)}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.headers, returns: spring_values(web_header)}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.pathVariable, params: [name], returns: 'web_path_variable(self._path, name, spring_segment())'}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.path, returns: web_raw_path()}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.exchange, returns: local.exchange}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.servletRequest, returns: local.request}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.formData, returns: reactor_just(spring_values(web_parameter))}
  - {name: org.springframework.web.reactive.function.server.ServerRequest.body, params: [type], returns: 'spring_reply(web_body(), type_)'}
  - name: [org.springframework.web.reactive.function.server.ServerRequest.bodyToMono, org.springframework.web.reactive.function.server.ServerRequest.bodyToFlux]
    params: [type]
    returns: reactor_just(spring_reply(web_body(), type_))

  # A ServerResponse is also its own builder. Its body is met where it is given.
  - name: [org.springframework.web.reactive.function.server.ServerResponse.ok, org.springframework.web.reactive.function.server.ServerResponse.status,
           org.springframework.web.reactive.function.server.ServerResponse.badRequest, org.springframework.web.reactive.function.server.ServerResponse.notFound,
           org.springframework.web.reactive.function.server.ServerResponse.noContent, org.springframework.web.reactive.function.server.ServerResponse.accepted,
           org.springframework.web.reactive.function.server.ServerResponse.created]
    returns: object("org.springframework.web.reactive.function.server.ServerResponse")
  - name: [org.springframework.web.reactive.function.server.ServerResponse.temporaryRedirect, org.springframework.web.reactive.function.server.ServerResponse.permanentRedirect,
           org.springframework.web.reactive.function.server.ServerResponse.seeOther, org.springframework.web.reactive.function.server.ServerResponse.location]
    params: [uri]
    do: web_set_header("location", uri)
    returns: object("org.springframework.web.reactive.function.server.ServerResponse")
  - {name: org.springframework.web.reactive.function.server.ServerResponse.contentType, params: [type], do: 'self._type = type_', returns: self}
  - name: org.springframework.web.reactive.function.server.ServerResponse.header
    params: [name, value]
    do: if known(name) && lower(name) == "content-type" { self._type = value } else { web_set_header(name, value) }
    returns: self
  - {name: org.springframework.web.reactive.function.server.ServerResponse.build, params: [first], do: return reactor_just(nil).then(first).thenReturn(self)}
  - name: [org.springframework.web.reactive.function.server.ServerResponse.bodyValue, org.springframework.web.reactive.function.server.ServerResponse.body]
    params: [body]
    do: |
      // Several responses may be built for one request, so no type outlives its own.
      local.content_type = self._type
      survive(func() { web_send(reactor_value(body)) })
      local.content_type = nil
      return reactor_just(self)
  - {name: [org.springframework.web.reactive.function.BodyInserters.fromValue, org.springframework.web.reactive.function.BodyInserters.fromPublisher], params: [body], returns: body}

helpers:
  - {name: router_of, params: [routes], returns: 'object("org.springframework.web.reactive.function.server.RouterFunction", "_routes", routes)'}
  - {name: router_builder, returns: 'object("spring.RouterBuilder", "_routes", list(), "_filters", list())'}
  - {name: router_predicate, params: [verb, path], returns: 'object("org.springframework.web.reactive.function.server.RequestPredicate", "_verb", verb, "_path", path)'}
  - name: router_route
    params: [verb, path, handler, filters]
    do: |
      if kind(handler) == "object" { handler = handler.handle }
      // A method with no model may take the router out of sight.
      lend(handler)
      return object("spring.Route", "verb", verb, "path", path, "handler", handler, "filters", filters || list())
  - name: router_routes
    params: [router]
    do: |
      if kind(router) == "object" && router._routes != nil { return router._routes }
      escape(router)
      return list()
  # A predicate with no model may let any request through.
  - name: router_condition
    params: [predicate]
    do: |
      if kind(predicate) == "text" { return router_predicate(nil, predicate) }
      if kind(predicate) == "object" && kind(class_of(predicate)) != "class" { return predicate }
      escape(predicate)
      return router_predicate(nil, nil)
  - name: router_nest
    params: [predicate, routes]
    do: |
      outer := router_condition(predicate)
      return java_map(routes, func(inner) { return router_route(inner.verb || outer._verb, web_join(outer._path, inner.path), inner.handler, inner.filters) })
  - name: router_filter
    params: [routes, filter]
    do: |
      return java_map(routes, func(inner) {
        filters := java_list(inner.filters)
        push(filters, cond(kind(filter) == "object", filter.filter, filter))
        return router_route(inner.verb, inner.path, inner.handler, filters)
      })
  # The handler comes last, after a path, a predicate or both.
  - name: router_add
    params: [builder, verb, args]
    do: |
      routes := list(router_route(verb, nil, args[len(args)-1]))
      for _, predicate := range args[:len(args)-1] { routes = router_nest(predicate, routes) }
      java_add_all(builder._routes, routes)
      return builder
  - name: router_serve
    params: [router]
    do: |
      routes := router_routes(router)
      if !routes { return }
      serve(func() {
        chosen := choose(routes)
        path, handler := web_join(chosen.path), chosen.handler
        route(chosen.verb || "*", web_bare_path(path), handler)
        for _, filter := range chosen.filters { handler = router_link(filter, handler) }
        spring_handle(web_bare_path(path), func() { reactor_value(handler(object("org.springframework.web.reactive.function.server.ServerRequest", "_path", path))) })
      })
  - name: router_link
    params: [filter, next]
    do: |
      return func(request) {
        middleware(filter)
        if kind(filter) == "data" { return next(request) }
        return filter(request, object("spring.Handler", "_handler", next))
      }
