language: javascript
library: gRPC servers
reference: https://grpc.io/docs/languages/node/basics/

aliases:
  grpc: "@grpc/grpc-js"

types:
  - name: [grpc-js.Server, grpc-js.Call]

functions:
  - {name: "@grpc/grpc-js.Server", params: [options], do: escape(options), returns: object("grpc-js.Server")}
  - name: [grpc-js.Server.addService, grpc-js.Server.addProtoService]
    params: [definition, service]
    do: |
      if kind(service) != "object" && kind(service) != "module" { return escape(service) }
      names := list(keys(service)...)
      for _, method := range js_methods(class_of(service)) { push(names, describe(method).name) }
      for _, name := range names {
        handler := get(service, name, nil)
        if kind(handler) != "function" || name == "constructor" { continue }
        if grpc_declares(definition, name) { grpc_serve(js_bound(handler, service)) } else { lend(handler) }
      }
  - name: [grpc-js.Server.bind, grpc-js.Server.bindAsync, grpc-js.Server.start, grpc-js.Server.tryShutdown, grpc-js.Server.forceShutdown]
    params: ["*args"]
    do: if done := js_last_function(args); done != nil { js_later(done, nil, web_port()) }

  - {name: [grpc-js.Call.on, grpc-js.Call.once], params: [event, listener], do: 'web_listen(event, listener, self.request)', returns: self}
  - {name: grpc-js.Call.@items, returns: many(self.request)}
  - {name: grpc-js.Call.getPeer, returns: web_address()}
  - name: [grpc-js.Call.write, grpc-js.Call.end, grpc-js.Call.sendMetadata]

helpers:
  # Whether a method may be one of the service's. With no definition to read, any may be.
  - name: grpc_declares
    params: [definition, name]
    do: |
      if kind(definition) == "object" {
        for _, declared := range keys(definition) { if equal_fold(declared, name) { return true } }
        return false
      }
      files := project_files("*.proto")
      for _, path := range files {
        if matches(replace(project_text(path) || "", "_", ""), concat(`(?i)\brpc\s+`, regex_quote(replace(name, "_", "")), `\b`), "re2", "search") { return true }
      }
      return len(files) == 0
  - name: grpc_serve
    params: [handler]
    do: |
      serve(func() {
        route("*", "", handler)
        metadata := js_record("get", func(name) { return many(web_header(name)) }, "getMap", func() { return web_headers() })
        call := object("grpc-js.Call", "request", decode(web_body(), "protobuf"), "metadata", metadata, "cancelled", maybe())
        run := func() { handler(call, func() {}) }
        if describe(handler).async { return protect("process", "gRPC does not catch an async handler's rejection", run) }
        protect("request", "gRPC", run)
      }, "rpc")
