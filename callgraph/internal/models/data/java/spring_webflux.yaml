language: java
library: the exchanges and filters of Spring WebFlux
reference: https://docs.spring.io/spring-framework/reference/web/webflux/reactive-spring.html

types:
  - name: [org.springframework.web.server.WebFilter, org.springframework.web.server.WebFilterChain, org.springframework.web.server.ServerWebExchange,
           org.springframework.http.server.reactive.ServerHttpRequest, org.springframework.http.server.reactive.ServerHttpResponse]

functions:
  - {name: org.springframework.web.server.WebFilterChain.filter, params: [exchange], do: 'return reactor_step(nil, func() { self._next(exchange) })'}
  - {name: org.springframework.web.server.ServerWebExchange.getRequest, returns: object("org.springframework.http.server.reactive.ServerHttpRequest")}
  - {name: org.springframework.web.server.ServerWebExchange.getResponse, returns: object("org.springframework.http.server.reactive.ServerHttpResponse")}
  - {name: org.springframework.web.server.ServerWebExchange.getFormData, returns: reactor_just(spring_values(web_parameter))}
  - {name: org.springframework.web.server.ServerWebExchange.getAttributes, returns: web_attributes()}
  - {name: org.springframework.web.server.ServerWebExchange.getAttribute, params: [name], returns: 'object("jakarta.servlet.http.HttpServletRequest").getAttribute(name)'}

  - {name: org.springframework.http.server.reactive.ServerHttpRequest.getQueryParams, returns: spring_values(web_parameter)}
  - {name: org.springframework.http.server.reactive.ServerHttpRequest.getHeaders, returns: spring_values(web_header)}
  - {name: org.springframework.http.server.reactive.ServerHttpRequest.getPath, returns: 'typed(web_raw_path(), "spring.RequestPath")'}
  - {name: spring.RequestPath.value, returns: 'typed(self, "")'}
  - {name: spring.RequestPath.pathWithinApplication, returns: self}

  - {name: org.springframework.http.server.reactive.ServerHttpResponse.setStatusCode}
  - {name: org.springframework.http.server.reactive.ServerHttpResponse.setComplete, returns: reactor_just(nil)}
  - {name: org.springframework.http.server.reactive.ServerHttpResponse.getHeaders, returns: lib("org.springframework.http.HttpHeaders")()}

  # spring.Values is a request's parameters or headers, each of which may be repeated.
  - {name: [spring.Values.getFirst, spring.Values.firstHeader], params: [name], returns: self._read(name)}
  - {name: [spring.Values.get, spring.Values.header], params: [name], returns: 'many(self._read(concat(name, "[]")))'}
  - {name: spring.Values.containsKey, returns: maybe()}
  - {name: spring.Values.toSingleValueMap, returns: 'decode(self._read("*"), "form")'}

helpers:
  - {name: spring_values, params: [read], returns: 'object("spring.Values", "_read", read)'}
  # spring_handle runs a request through the filters of both stacks, and then through `last`.
  - name: spring_handle
    params: [path, last]
    do: |
      servlet_handle(path, "Spring's exception handling", func(request, response) {
        local.request, local.response = request, response
        filters := at(bean_registry().kinds, "org.springframework.web.server.WebFilter", list())
        next := func(exchange) { local.exchange = exchange; last() }
        for i := len(filters) - 1; i >= 0; i = i - 1 { next = webflux_link(filters[i], next) }
        next(object("org.springframework.web.server.ServerWebExchange"))
      })
  # With both stacks in its build, Spring Boot starts the servlet one, which calls no WebFilter.
  - name: webflux_link
    params: [definition, next]
    do: |
      return func(exchange) {
        filter := bean_instance(definition)
        if kind(filter) == "data" || (definition.conditional || web_build_mentions(`starter-web(mvc)?["'<:]`)) && maybe() { return next(exchange) }
        if kind(filter) != "function" { filter = filter.filter }
        middleware(filter)
        answer := filter(exchange, object("org.springframework.web.server.WebFilterChain", "_next", next))
        reactor_value(answer)
      }
