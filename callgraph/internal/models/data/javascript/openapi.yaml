language: javascript
library: express-openapi-validator, openapi-backend and fastify-openapi-glue, which bind the operations of an OpenAPI file to functions
reference: https://spec.openapis.org/oas/v3.0.3

aliases:
  openapi-backend.OpenAPIBackend: openapi-backend
  openapi-backend.default: openapi-backend

types:
  - name: openapi-backend.Api

functions:
  - name: express-openapi-validator.middleware
    params: [options]
    do: |
      document, binding := openapi_document(options.apiSpec), options.operationHandlers
      prefix := openapi_prefix(document)
      operations := openapi_operations(document, prefix)
      for _, name := range keys(options) { if name != "apiSpec" { escape(options[name]) } }
      router := lib("express.Router")()
      if binding { openapi_bind_modules(router, operations, binding) }
      validates := options.validateRequests != false && options.validateFormats != false && !options.ignorePaths
      return list(express_middleware(func(req) { if validates { openapi_validate_route(req, operations) } }), router)

  - name: openapi-backend
    params: [options]
    do: |
      operations := openapi_operations(openapi_document(options.definition), trim_suffix(options.apiRoot || "", "/"))
      api := object("openapi-backend.Api", "_operations", operations, "_options", options, "handlers", js_record())
      escape(options.securityHandlers, options.validate)
      api.register(options.handlers)
      return api
  - {name: openapi-backend.Api.init, returns: self}
  - {name: openapi-backend.Api.registerSecurityHandler, params: [name, handler], do: escape(handler)}
  - name: [openapi-backend.Api.register, openapi-backend.Api.registerHandler]
    params: [handlers, handler]
    do: |
      if kind(handlers) == "text" { handlers = js_record(handlers, handler) }
      for _, name := range js_keys(handlers) {
        put(self.handlers, name, js_property(handlers, name))
        lend(js_property(handlers, name))
      }
  - name: openapi-backend.Api.handleRequest
    params: [req, "*args"]
    do: |
      handlers, options := self.handlers, self._options
      if len(self._operations) == 0 { escape(handlers, req, args); return unknown("an OpenAPI file that cannot be read", req) }
      operation := choose(self._operations)
      handler := web_option(handlers, operation.id) || handlers.notImplemented
      if handler == nil { return }
      web_name_route(operation.method, operation.path, handler)
      request := js_record("method", lower(operation.method), "path", web_path(), "params", web_params(operation.path), "query", web_query(),
        "headers", web_headers(), "cookies", web_cookies(), "body", web_json())
      // An invalid request goes on to its handler, unless another is registered for it.
      if (handlers.validationFail || handlers["400"]) && (options.validate == nil || options.validate == true) {
        json_schema_validate(request, operation.schema, false)
      }
      request.requestBody = request.body
      context := js_record("api", self, "request", request, "operation", operation.declared, "security", unknown("what security handlers gave"))
      for _, hook := range list("preRoutingHandler", "postRoutingHandler", "postSecurityHandler", "preOperationHandler") {
        if f := web_option(handlers, hook); f != nil { f(context, args...) }
      }
      context.response = handler(context, args...)
      return cond(handlers.postResponseHandler, handlers.postResponseHandler(context, args...), context.response)

helpers:
  # The document that an object or a file's name gives, or nil.
  - name: openapi_document
    params: [source]
    do: |
      if kind(source) == "object" { return source }
      if !known(source) || source == nil { return nil }
      files := project_files(path_base(source))
      if len(files) == 1 { return project_data(files[0]) }
      for _, path := range files { if has_suffix(concat("/", path_clean(source)), concat("/", path)) { return project_data(path) } }
  - name: openapi_prefix
    params: [document]
    do: |
      servers := web_option(document, "servers")
      return trim_suffix(cond(servers, regex_replace(servers[0].url, `^\w+://[^/]*`, "re2", ""), web_option(document, "basePath") || ""), "/")
  - name: openapi_operations
    params: [document, prefix]
    do: |
      operations, paths := list(), web_option(document, "paths")
      for _, path := range js_keys(paths) {
        item := paths[path]
        // Operations that are kept in another file may bind any handler.
        if kind(item) != "object" || web_option(item, "$ref") { return list() }
        for _, method := range list("get", "post", "put", "patch", "delete", "head", "options") {
          declared := web_option(item, method)
          if declared == nil { continue }
          if web_option(declared, "$ref") { return list() }
          push(operations, js_record("method", upper(method), "path", web_join(prefix, regex_replace(path, `\{([^}]+)\}`, "re2", ":$1")), "template", path,
            "id", declared.operationId, "declared", declared, "schema", openapi_schema(document, item, declared)))
        }
      }
      return operations
  # An operation's parameters and body, as json_schema_validate takes them.
  - name: openapi_schema
    params: [document, item, operation]
    do: |
      schema := js_record("document", document)
      for _, parameter := range web_flatten(list(item.parameters, operation.parameters)) {
        parameter = json_schema_resolve(parameter, document)
        if parameter["in"] == "body" { schema.body = parameter.schema }
        part := at(dict("path", "params", "query", "query"), parameter["in"], nil)
        if part == nil { continue }
        if web_option(schema, part) == nil { put(schema, part, js_record("properties", js_record())) }
        put(schema[part].properties, parameter.name, parameter.schema || parameter)
      }
      if body := json_schema_resolve(operation.requestBody, document); body != nil {
        types := js_keys(body.content)
        schema.body = cond(len(types) == 1, body.content[types[0]].schema, body)
      }
      return schema
  - name: openapi_validate_route
    params: [req, operations]
    do: |
      for _, operation := range operations {
        if operation.path == local.express_mount && operation.method == local.methods { return json_schema_validate(req, operation.schema, false) }
      }
      for _, part := range list("body", "params", "query") {
        if len(operations) == 0 { assign(req, part, unknown("an OpenAPI file that cannot be read", get(req, part, nil))) }
      }
  # `binding` is the folder of the handlers' modules, or that and a resolver.
  - name: openapi_bind_modules
    params: [router, operations, binding]
    do: |
      folder, dotted, resolved := binding, false, len(operations) > 0
      if kind(binding) == "object" {
        resolver := cond(kind(binding.resolver) == "library", describe(binding.resolver).name, "")
        folder, dotted = binding.basePath, has_suffix(resolver, ".modulePathResolver")
        resolved = resolved && (dotted || has_suffix(resolver, ".defaultResolver"))
      }
      for _, operation := range cond(resolved, operations, list()) {
        name, id := operation.declared["x-eov-operation-handler"], operation.declared["x-eov-operation-id"] || operation.id
        if dotted { name, id = before(operation.id, "."), after(operation.id, ".") }
        if name == nil { continue }
        loaded := module(path_join(folder, name))
        if kind(loaded) != "module" { resolved = false; continue }
        exports := js_exports(loaded)
        fallback := get(exports, "default", nil)
        express_add(router, operation.method, operation.path, list(get(exports, id, nil) || web_option(fallback, id) || fallback))
      }
      if resolved { return }
      for _, loaded := range web_list(module(concat(folder, "/", unknown("a handler's module")))) || modules() { escape(js_exports(loaded)) }
  - name: openapi_glue
    params: [app, options]
    do: |
      document, service, resolver := openapi_document(options.specification), options.serviceHandlers || options.service, options.operationResolver
      operations := openapi_operations(document, options.prefix || web_option(document, "basePath") || "")
      escape(options.securityHandlers)
      if len(operations) == 0 { escape(service, resolver) }
      for _, operation := range operations {
        // The name that is made up for an operation with no id is not modelled.
        if operation.id == nil { escape(service, resolver); continue }
        found := cond(resolver, resolver(operation.id, operation.method, operation.template), web_option(service, operation.id))
        if found == nil { continue }
        if kind(found) != "object" { found = js_record("handler", js_bound(found, service)) }
        fastify_add(app, operation.method, operation.path, web_merge(js_record("schema", operation.schema), found), nil)
      }
      return app
