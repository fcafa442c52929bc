language: go
library: go-openapi, the runtime of go-swagger's generated servers
reference: https://pkg.go.dev/github.com/go-openapi/runtime/middleware

aliases:
  github.com/go-openapi/swag/conv: github.com/go-openapi/swag

types:
  - name: [github.com/go-openapi/runtime/middleware.Context, github.com/go-openapi/runtime/middleware.RouteParams, github.com/go-openapi/loads.Document]
  - {name: github.com/go-openapi/runtime/middleware.router, extends: [net/http.Handler]}
  - name: [github.com/go-openapi/runtime.Consumer, github.com/go-openapi/runtime.Producer, github.com/go-openapi/runtime.Query]

functions:
  - name: [github.com/go-openapi/loads.Embedded, github.com/go-openapi/loads.Analyzed]
    params: [source]
    returns: go_result(object("github.com/go-openapi/loads.Document", "source", source), nil)
  - name: github.com/go-openapi/runtime/middleware.NewRoutableContext
    params: [spec, api]
    do: return object("github.com/go-openapi/runtime/middleware.Context", "spec", spec, "api", api)
  # The generated API keeps its operations by method and path. The router takes them as they are now.
  - name: [github.com/go-openapi/runtime/middleware.Context.APIHandler, github.com/go-openapi/runtime/middleware.Context.RoutesHandler,
      github.com/go-openapi/runtime/middleware.Context.APIHandlerSwaggerUI, github.com/go-openapi/runtime/middleware.Context.APIHandlerRapiDoc]
    params: [builder]
    do: |
      router := object("github.com/go-openapi/runtime/middleware.router", "routes", list(), "chain", cond(builder == nil, list(), list(builder)))
      base := swagger_base_path(self.spec)
      for method, paths := range self.api.handlers {
        for path, operation := range paths { go_add_route(router, method, concat(base, path) || "/", operation) }
      }
      for _, field := range describe(class_of(self.api)).fields {
        if matches(field.name, `Auth|Consumer|Producer|ServeError`, "re2", "search") { escape(get(self.api, field.name, nil)) }
      }
      return router
  - name: github.com/go-openapi/runtime/middleware.router.ServeHTTP
    params: [w, r]
    do: |
      entry := go_choose_route(self)
      go_name_route(entry.methods, entry.path, get(entry.handler, "Handler", entry.handler))
      go_match_path(r, entry.path)
      go_wrap(self.chain, entry.handler).ServeHTTP(w, r)
  - name: github.com/go-openapi/runtime/middleware.Context.RouteInfo
    do: |
      matched := object("github.com/go-openapi/runtime/middleware.MatchedRoute", "Params", object("github.com/go-openapi/runtime/middleware.RouteParams"),
        "Consumer", object("github.com/go-openapi/runtime.Consumer"), "Formats", nil, "Produces", list())
      return matched, nil, true
  - name: github.com/go-openapi/runtime/middleware.Context.Authorize
    params: [r]
    returns: unknown("the principal that an authenticator gave", input("header")), nil, go_may_fail()
  - {name: github.com/go-openapi/runtime/middleware.Context.BindValidRequest, params: [r, matched, params], do: "return params.BindRequest(r, matched)"}
  - name: github.com/go-openapi/runtime/middleware.Context.Respond
    params: [w, r, produces, matched, reply]
    do: |
      if kind(reply) == "function" { return reply(w, object("github.com/go-openapi/runtime.Producer")) }
      if declares(reply, "WriteResponse") { reply.WriteResponse(w, object("github.com/go-openapi/runtime.Producer")) } else { escape(reply) }
  - {name: github.com/go-openapi/runtime/middleware.ResponderFunc, params: [f], do: return f}
  # A parameter is decoded after matching, so it may hold any text.
  - {name: github.com/go-openapi/runtime/middleware.RouteParams.Get, params: [name], returns: 'input("path", name)'}
  - {name: github.com/go-openapi/runtime/middleware.RouteParams.GetOK, params: [name], returns: "list(self.Get(name)), true, true"}
  - {name: github.com/go-openapi/runtime.Values, params: [values], do: 'return object("github.com/go-openapi/runtime.Query", "values", values)'}
  - {name: github.com/go-openapi/runtime.Query.GetOK, params: [name], returns: "list(self.values.Get(name)), maybe(), maybe()"}
  - {name: github.com/go-openapi/runtime.HasBody, returns: maybe()}
  - {name: github.com/go-openapi/runtime.Consumer.Consume, params: [r, target], do: 'return go_decode(go_read(r), "json", target)'}

  - name: [github.com/go-openapi/errors.New, github.com/go-openapi/errors.Required, github.com/go-openapi/errors.InvalidType,
      github.com/go-openapi/errors.NewParseError, github.com/go-openapi/errors.CompositeValidationError]
    params: ["*parts"]
    returns: go_error(mangle(contents(parts)))
  - {name: github.com/go-openapi/swag.IsZero, params: [value], returns: "!value"}
  - {name: [github.com/go-openapi/swag.ConvertInt32, github.com/go-openapi/swag.ConvertInt64], params: [s], returns: 'lib("strconv.Atoi")(s)'}
  - {name: github.com/go-openapi/swag.ConvertBool, returns: "maybe(), nil"}
  - {name: github.com/go-openapi/swag.StringValue, params: [p], returns: 'cond(p == nil, "", deref(p))'}
  - name: [github.com/go-openapi/validate.Required, github.com/go-openapi/validate.RequiredString]
    params: [name, place, value]
    returns: swagger_unless(value)
  - {name: github.com/go-openapi/validate.Pattern, params: [name, place, s, pattern], returns: 'swagger_unless(matches(s, pattern, "re2", "search"))'}
  - {name: github.com/go-openapi/validate.MinLength, params: [name, place, s, limit], returns: swagger_unless(length(s) >= limit)}
  - {name: github.com/go-openapi/validate.MaxLength, params: [name, place, s, limit], returns: swagger_unless(length(s) <= limit)}
  - name: [github.com/go-openapi/validate.Enum, github.com/go-openapi/validate.EnumCase]
    params: [name, place, value, options, "exact=true"]
    returns: swagger_unless(cond(exact, contains(options, value), check(value)))

helpers:
  - {name: swagger_unless, params: [valid], returns: 'cond(valid, nil, go_error("validation failed"))'}
  - name: swagger_base_path
    params: [spec]
    do: |
      declared := `"basePath":\s*"([^"]*?)/?"`
      if kind(spec) != "object" || !known(spec.source) || !matches(spec.source, declared, "re2", "search") { return "" }
      return regex_group(spec.source, declared, "re2", "search", 1)
