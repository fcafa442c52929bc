language: java
library: the Spring interfaces and delegates that OpenAPI Generator makes, where they are not in the project
reference: https://openapi-generator.tech/docs/generators/spring/

startup: |
  if web_build_mentions(`openapi[.-]generator|swagger-codegen`) {
    for _, definition := range bean_registry().all {
      if definition.about != nil && openapi_is_implementation(definition.about) { openapi_serve(definition) }
    }
  }

functions:
  # A model whose class is not there has the getters that its schema implies.
  - name: openapi.Model.@member
    params: [name]
    do: |
      for property, schema := range self._schema.properties || dict() {
        if lower(name) == concat("get", openapi_key(property)) { return func() { return openapi_value(self._api, schema, member(self._data, property)) } }
      }
      return func(args ...any) { return openapi_unknown_member(self, args) }
  - {name: openapi.Model.@text, returns: mangle(self._data)}

helpers:
  # It may be a setter, after which no getter is known.
  - name: openapi_unknown_member
    params: [model, args]
    do: |
      if args { model._data = unknown("a model that was changed", model._data, contents(args)) }
      return unknown("a member of a generated model", model._data)
  - name: openapi_is_implementation
    params: [about]
    do: |
      for _, base := range about.info.bases {
        if kind(base) == "data" || kind(base) == "library" && matches(describe(base).name, `Api(Delegate)?$`, "re2", "search") { return true }
      }
      return false
  - name: openapi_documents
    once: true
    do: |
      documents := list()
      for _, glob := range list("*.yaml", "*.yml", "*.json") {
        for _, path := range project_files(glob) {
          if includes(project_text(path) || "", "operationId") && project_data(path) != nil { push(documents, project_data(path)) }
        }
      }
      return documents
  # The generator writes names in camel case.
  - {name: openapi_key, params: [name], returns: 'lower(regex_replace(name, `[^A-Za-z0-9]`, "re2", ""))'}
  # An operation without an ID, or in a file that is not found, leaves its method to a caller that is not known.
  - name: openapi_serve
    params: [definition]
    do: |
      methods, endpoints := dict(), list()
      for _, method := range definition.about.methods {
        if !method.info.public || method.info.name == "<init>" { continue }
        put(methods, openapi_key(method.info.name), method)
        lend(method.f)
      }
      prefix := web_value(web_class_mark(definition.about, "RequestMapping"), "value", "path")
      for _, api := range openapi_documents() {
        for path, item := range api.paths || dict() {
          for verb, operation := range item {
            if kind(operation) != "object" || !operation.operationId || !has(methods, openapi_key(operation.operationId)) { continue }
            push(endpoints, openapi_endpoint(api, item, operation, methods[openapi_key(operation.operationId)], upper(verb), web_join(prefix, path)))
          }
        }
      }
      if endpoints { serve(func() { spring_dispatch(definition, choose(endpoints)) }) }
  - name: openapi_endpoint
    params: [api, item, operation, method, verb, path]
    do: |
      produces := java_list(operation.produces)
      for _, response := range operation.responses || dict() {
        for _, type_ := range keys(openapi_resolve(api, response).content || dict()) { if !contains(produces, type_) { push(produces, type_) } }
      }
      endpoint := object("web.Endpoint", "declared", method, "method", method, "verbs", list(verb), "path", path, "produces", produces)
      endpoint.arguments = func() {
        declared := lib("java.util.stream.Stream.concat")(operation.parameters, item.parameters)
        return java_map(method.info.params, func(param) { return openapi_argument(api, operation, declared, param) })
      }
      return endpoint
  - name: openapi_resolve
    params: [api, node]
    do: |
      if node == nil || !node["$ref"] { return node || object("openapi.Schema") }
      if !has_prefix(node["$ref"], "#/") { return object("openapi.Schema") }
      found := api
      for _, step := range split(node["$ref"][2:], "/") { found = found && found[step] }
      return found || object("openapi.Schema")
  - name: openapi_argument
    params: [api, operation, declared, param]
    do: |
      type_, body := param.type_, nil
      name := web_type_name(type_)
      for _, media := range openapi_resolve(api, operation.requestBody).content || dict() { body = media.schema }
      for _, entry := range declared {
        entry = openapi_resolve(api, entry)
        if entry["in"] == "body" { body = entry.schema; continue }
        if openapi_key(entry.name || "") != openapi_key(param.name) { continue }
        sent := spring_parameter(entry.name)
        switch entry["in"] {
        case "path": sent = web_path_variable(local.endpoint.path, entry.name, spring_segment())
        case "header": sent = web_header(entry.name)
        case "cookie": sent = web_cookie(entry.name)
        }
        return web_convert(type_, openapi_checked(openapi_resolve(api, entry.schema || entry), sent))
      }
      if one_of(name, "ServerWebExchange", "HttpServletRequest", "MultipartFile", "Upload", "Pageable") { return spring_argument(param, dict()) }
      // The implementation has renamed a parameter, or takes a form's field.
      if one_of(type_.kind, "text", "int", "float", "bool") || body == nil { return web_convert(type_, unknown("a parameter of an operation", web_parameter("*"))) }
      value := openapi_value(api, body, decode(web_body(), "json"))
      return cond(name == "Mono", reactor_just(value), value)
  # Whether constraints are enforced depends on the generator's options.
  - name: openapi_checked
    params: [schema, value]
    do: if (schema.pattern || schema.enum || schema.format || schema.maxLength) && !check(value) { halt() }
    returns: value
  - name: openapi_value
    params: [api, schema, data]
    do: |
      schema = openapi_resolve(api, schema)
      switch schema.type_ {
      case "string": return openapi_checked(schema, text(data))
      case "integer", "number": return number(data)
      case "boolean": return data == true
      case "array": return many(openapi_value(api, schema.items, each(data)))
      }
      return object("openapi.Model", "_api", api, "_schema", schema, "_data", data)
