language: python
library: FastAPI
reference: https://fastapi.tiangolo.com/reference/

aliases:
  fastapi.routing: fastapi
  fastapi.params: fastapi
  fastapi.exceptions: fastapi
  fastapi.responses: starlette
  fastapi.requests: starlette
  fastapi.templating: starlette
  fastapi.concurrency: starlette.concurrency
  fastapi.responses.ORJSONResponse: starlette.JSONResponse
  fastapi.responses.UJSONResponse: starlette.JSONResponse
  fastapi.Request: starlette.Request
  fastapi.Response: starlette.Response
  fastapi.WebSocket: starlette.WebSocket
  fastapi.WebSocketDisconnect: starlette.WebSocketDisconnect
  fastapi.UploadFile: starlette.UploadFile
  fastapi.HTTPException: starlette.HTTPException
  fastapi.BackgroundTasks: starlette.BackgroundTasks

types:
  - name: fastapi.security.OAuth2PasswordRequestForm
  - name: fastapi.APIRouter
    extends: starlette.Router
    sealed: true
  - name: fastapi.FastAPI
    extends: [fastapi.APIRouter, starlette.Starlette]

functions:
  - name: fastapi.FastAPI
    params: ["*rest", routes, middleware, lifespan, "**options"]
    do: |
      starlette_application(self, routes, middleware, lifespan)
      self._options = options
      escape(at(options, "exception_handlers", nil), at(options, "on_startup", nil), at(options, "on_shutdown", nil))
  - name: fastapi.APIRouter
    params: ["*rest", 'prefix=""', routes, "**options"]
    do: |
      starlette_router(self, routes)
      self.prefix, self._options = prefix, options
      web_made_router(func() { starlette_dispatch(self) })
  - name: fastapi.APIRouter.include_router
    params: [router, "*rest", 'prefix=""', "**options"]
    do: push(self.routes, object("starlette.Rule", "path", prefix, "router", router, "_options", options))
  - name: [fastapi.APIRouter.add_api_route, fastapi.APIRouter.add_api_websocket_route]
    params: [path, endpoint, "**options"]
    do: fastapi_route(self, path, nil, options)(endpoint)
  - {name: fastapi.APIRouter.api_route, params: [path, "**options"], do: 'return fastapi_route(self, path, nil, options)'}
  - {name: [fastapi.APIRouter.get, fastapi.APIRouter.websocket], params: [path, "**options"], do: 'return fastapi_route(self, path, "GET", options)'}
  - {name: fastapi.APIRouter.post, params: [path, "**options"], do: 'return fastapi_route(self, path, "POST", options)'}
  - {name: fastapi.APIRouter.put, params: [path, "**options"], do: 'return fastapi_route(self, path, "PUT", options)'}
  - {name: fastapi.APIRouter.patch, params: [path, "**options"], do: 'return fastapi_route(self, path, "PATCH", options)'}
  - {name: fastapi.APIRouter.delete, params: [path, "**options"], do: 'return fastapi_route(self, path, "DELETE", options)'}
  - {name: fastapi.APIRouter.head, params: [path, "**options"], do: 'return fastapi_route(self, path, "HEAD", options)'}
  - {name: fastapi.APIRouter.options, params: [path, "**options"], do: 'return fastapi_route(self, path, "OPTIONS", options)'}

  - name: [fastapi.Depends, fastapi.Security]
    params: [dependency]
    do: return object("fastapi.Dependency", "call", dependency)
  - {name: [fastapi.Query, fastapi.Path], params: [default, "**options"], do: 'return fastapi_param("query", default_, options)'}
  - {name: fastapi.Header, params: [default, "**options"], do: 'return fastapi_param("header", default_, options)'}
  - {name: fastapi.Cookie, params: [default, "**options"], do: 'return fastapi_param("cookie", default_, options)'}
  - {name: [fastapi.Form, fastapi.File], params: [default, "**options"], do: 'return fastapi_param("form", default_, options)'}
  - {name: fastapi.Body, params: [default, "**options"], do: 'return fastapi_param("body", default_, options)'}
  - name: fastapi.encoders.jsonable_encoder
    params: [obj]
    returns: cond(is(obj, "pydantic.BaseModel"), obj.model_dump(), obj)

  - name: [fastapi.security.OAuth2PasswordBearer, fastapi.security.OAuth2AuthorizationCodeBearer, fastapi.security.APIKeyHeader]
    params: ["**options"]
    do: return func() { return web_header(at(options, "name", "authorization")) }
  - name: [fastapi.security.APIKeyQuery, fastapi.security.APIKeyCookie]
    params: ["**options"]
    do: return func() { return web_read("parameter", at(options, "name", "key")) }
  - name: [fastapi.security.HTTPBearer, fastapi.security.HTTPBasic]
    do: return func() { return decode(web_header("authorization"), "header") }
  - name: fastapi.security.OAuth2PasswordRequestForm
    do: self.username, self.password, self.scopes = web_read("form", "username"), web_read("form", "password"), many(web_read("form", "scope"))

helpers:
  - name: fastapi_route
    params: [router, path, method, options]
    do: |
      methods := cond(method == nil, at(options, "methods", nil), list(method))
      return func(f) {
        push(router.routes, object("starlette.Rule", "path", path, "endpoint", f, "methods", methods, "_options", options))
        return f
      }
  - name: fastapi_param
    params: [channel, default, options]
    do: |
      info := pydantic_field(nil, default_, options)
      info.channel = channel
      return info
  - name: fastapi_call
    params: [rule, scopes, request]
    do: |
      class := nil
      for _, scope := range scopes {
        options := scope._options || dict()
        class = at(options, "response_class", at(options, "default_response_class", class))
        for _, dependency := range at(options, "dependencies", nil) || list() {
          if !is(dependency, "fastapi.Dependency") { continue }
          middleware(dependency.call)
          fastapi_depend(dependency.call, request)
        }
      }
      result := fastapi_invoke(rule.endpoint, request)
      if is(result, "starlette.Response") { return result }
      return (class || lib("starlette.JSONResponse"))(result)
  - name: fastapi_depend
    params: [f, request]
    do: |
      result := fastapi_invoke(f, request)
      return cond(kind(f) == "function" && describe(f).generator, element(result), result)
  # fastapi_invoke calls f with what its signature asks for.
  - name: fastapi_invoke
    params: [f, request]
    do: |
      declared := f
      if kind(f) == "class" { declared = at(web_members(f), "__init__", nil) }
      if kind(f) == "object" { declared = get(f, "__call__", nil) }
      if kind(f) == "class" && declared == nil && is(f, "pydantic.BaseModel") { return pydantic_fill(object(f), decode(input("query"), "form")) }
      if kind(declared) != "function" { return f() }
      // FastAPI reads the signature that a decorator's wrapper stands for.
      for get(declared, "__wrapped__", nil) != nil { declared = get(declared, "__wrapped__") }
      args := dict()
      for _, param := range describe(declared).params {
        if param.name != "self" && one_of(param.kind, "positional", "named") { put(args, param.name, fastapi_argument(param, request)) }
      }
      return apply(f, list(), args)
  - name: fastapi_argument
    params: [param, request]
    do: |
      shape, channel, name := pydantic_shape(param.type_), nil, param.name
      fallback := param.default_
      if is(fallback, "pydantic.FieldInfo") || is(fallback, "fastapi.Dependency") {
        push(shape.meta, fallback)
        fallback = fallback.default_
      }
      for _, info := range shape.meta {
        if is(info, "fastapi.Dependency") { return fastapi_depend(info.call || shape.class, request) }
        if is(info, "pydantic.FieldInfo") { channel, name = info.channel || channel, at(info.options, "alias", name) }
      }
      if kind(fallback) == "data" { return unknown("a parameter whose default has no model", fallback) }
      if is(shape.class, "starlette.Request") { return request }
      if is(shape.class, "starlette.Response") { return web_respond(object("starlette.Response"), nil, nil, nil) }
      if shape.class == lib("starlette.BackgroundTasks") { return object("starlette.BackgroundTasks") }
      if is(shape.class, "starlette.UploadFile") { return web_read("upload", name) }
      if shape.kind == "list" && is(pydantic_shape(at(shape.args || list(), 0, nil)).class, "starlette.UploadFile") { return many(web_read("upload", name)) }
      if has(local.match.args, param.name) { return pydantic_value(shape, at(local.match.args, param.name, nil)) }
      structured := one_of(shape.kind, "map", "list") || kind(shape.class) == "class" && !is(shape.class, "enum.Enum") || shape.kind == "any" && shape.class != nil
      data := web_read(channel || "query", name)
      if structured { data = cond(channel == nil || channel == "body", web_json(), decode(data, "form")) }
      value := pydantic_value(shape, data)
      return cond(shape.optional || param.has_default && fallback == nil && channel == nil, cond(web_sent(channel || "query", name), value, nil), value)
