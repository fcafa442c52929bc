language: python
library: Connexion, which binds the operations of an OpenAPI file to functions
reference: https://connexion.readthedocs.io/en/stable/routing.html

aliases:
  connexion.App: connexion.FlaskApp
  connexion.AsyncApp: connexion.FlaskApp
  connexion.request: flask.request

types:
  - {name: connexion.FlaskApp}

functions:
  - name: connexion.FlaskApp
    params: [import_name]
    do: self.app = lib("flask.Flask")(import_name)
  - name: connexion.FlaskApp.run
  - name: connexion.FlaskApp.add_api
    params: [specification, "**options"]
    do: |
      name := path_base(text(specification))
      files := cond(known(name), project_files(name), list())
      // A resolver, or a file that cannot be read, may bind any function.
      if len(files) == 0 || has(options, "resolver") { connexion_lend_all() }
      for _, file := range files {
        api := project_data(file)
        if api == nil { connexion_lend_all(); continue }
        prefix := at(options, "base_path", api.basePath || "")
        if api.servers && !has(options, "base_path") { prefix = url_part(api.servers[0].url, "path", "python") }
        for path, item := range api.paths || dict() {
          for method, operation := range item {
            if kind(operation) == "object" && operation.operationId { connexion_bind(self.app, concat(trim_right(prefix, "/"), path), method, item, operation) }
          }
        }
      }

helpers:
  - name: connexion_lend_all
    do: |
      for _, m := range modules() {
        for _, name := range keys(m) { lend(get(m, name, nil)) }
      }
  # A parameter's declared type is enforced; its other constraints are not modelled.
  - name: connexion_bind
    params: [app, path, method, item, operation]
    do: |
      controller := operation["x-openapi-router-controller"] || operation["x-swagger-router-controller"]
      handler := web_import(cond(controller, concat(controller, ".", operation.operationId), operation.operationId))
      if kind(handler) != "function" { return escape(handler) }
      declared := web_chain(item.parameters || list(), operation.parameters || list())
      serve(func() {
        local.flask_app = app
        route(upper(method), path, handler)
        named := dict()
        for _, param := range describe(handler).params {
          if param.kind == "positional" || param.kind == "named" { put(named, param.name, connexion_argument(param.name, declared)) }
        }
        protect("request", "Connexion", func() { apply(handler, list(), named) })
      })
  - name: connexion_argument
    params: [name, declared]
    do: |
      for _, param := range declared {
        if param.name != name || param["in"] == "body" { continue }
        schema, sent := param.schema || param, input(param["in"], name)
        if schema.type_ == "integer" { return to_int(sent) }
        if schema.enum || schema.pattern || schema["$ref"] { if !check(sent) { halt() } }
        return sent
      }
      return decode(input("body"), "json")
