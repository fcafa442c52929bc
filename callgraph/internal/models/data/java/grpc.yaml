language: java
library: gRPC services, whose generated classes need not be in the project
reference: https://grpc.github.io/grpc-java/javadoc/

aliases:
  io.grpc.netty.NettyServerBuilder: io.grpc.ServerBuilder
  io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder: io.grpc.ServerBuilder

types:
  - {name: [io.grpc.ServerBuilder, io.grpc.stub.StreamObserver]}

startup: |
  for _, about := range web_index().classes {
    for _, mark := range keys(about.marks) {
      if equal_fold(after_last(mark, "."), "GrpcService") { grpc_serve(bean_instance(bean_definition(about))) }
    }
  }

functions:
  - {name: [io.grpc.ServerBuilder.forPort, io.grpc.Grpc.newServerBuilderForPort], returns: object("io.grpc.ServerBuilder")}
  - {name: io.grpc.ServerBuilder.addService, params: [service], do: grpc_serve(service), returns: self}
  - {name: io.grpc.ServerBuilder.intercept, params: [interceptor], do: escape(interceptor), returns: self}
  - {name: io.grpc.ServerInterceptors.intercept, params: [service, "*interceptors"], do: escape(interceptors), returns: service}
  - {name: [io.grpc.stub.StreamObserver.onNext, io.grpc.stub.StreamObserver.onError, io.grpc.stub.StreamObserver.onCompleted]}

  # A message whose class is not there has the getters that the .proto files imply.
  - name: grpc.Message.@member
    params: [name]
    do: |
      if has_prefix(name, "has") { return func() { return maybe() } }
      if has_prefix(name, "get") && has_suffix(name, "List") { return func() { return many(grpc_field(self._data, name[3:-4])) } }
      return func() { return cond(has_prefix(name, "get"), grpc_field(self._data, name[3:]), unknown("a member of a message", self._data)) }
  - {name: grpc.Message.@text, returns: mangle(self._data)}

helpers:
  # A method of a service takes an observer for its replies. One that takes nothing else gives an observer for a stream of requests.
  - name: grpc_serve
    params: [service]
    do: |
      about, methods := web_about(class_of(service)), list()
      if about == nil { return escape(service) }
      for _, owner := range web_lineage(about) {
        for _, method := range owner.methods {
          params := method.info.params
          if !method.info.public || !params || len(params) > 2 || web_type_name(params[len(params)-1].type_) != "StreamObserver" { continue }
          if web_method_named(about, method.info.name) == method && !has_suffix(owner.info.name, "ImplBase") { push(methods, method) }
        }
      }
      if !methods { return escape(service) }
      serve(func() {
        method, replies := choose(methods), object("io.grpc.stub.StreamObserver")
        name, handler := method.info.name, bind(method.f, service)
        route("POST", concat("/", grpc_service_name(about), "/", upper(name[:1]), name[1:]), method.f)
        protect("request", "gRPC", func() {
          if len(method.info.params) == 2 { return handler(grpc_request(method.info.params[0].type_), replies) }
          requests := handler(replies)
          for _, request := range many(grpc_request(at(method.info.results[0].args, 0, nil))) { requests.onNext(request) }
          if maybe() { requests.onCompleted() } else { requests.onError(unknown("the failure of a call")) }
        })
      }, "rpc")
  - name: grpc_service_name
    params: [about]
    do: |
      for _, class := range about.ancestry {
        name := after_last(describe(class).name, ".")
        if !has_suffix(name, "ImplBase") { continue }
        name = trim_suffix(name, "ImplBase")
        for _, path := range project_files("*.proto") {
          source, declared := project_text(path) || "", `(?m)^\s*package\s+([\w.]+)`
          if matches(source, concat(`\bservice\s+`, name, `\b`), "re2", "search") && matches(source, declared, "re2", "search") { return concat(regex_group(source, declared, "re2", "search", 1), ".", name) }
        }
        return name
      }
      return about.info.name
  - name: grpc_request
    params: [type]
    do: |
      data := decode(input("body"), "protobuf")
      return cond(type_ != nil && kind(type_.class) == "class", coerce(type_, data), object("grpc.Message", "_data", data))
  - name: grpc_field
    params: [data, property]
    do: |
      value := member(data, concat(lower(property[:1]), property[1:]))
      switch grpc_field_kind(property) {
      case "text": return text(value)
      case "number": return number(value)
      case "bool": return value == true
      case "message": return object("grpc.Message", "_data", value)
      }
      return unknown("a field of a message", value)
  # Fields are found by name alone, so a name that is declared with different kinds has none.
  - name: grpc_field_kind
    params: [property]
    once: true
    do: |
      sources, kinds := "", list()
      for _, path := range project_files("*.proto") { sources = concat(sources, project_text(path) || "") }
      field := concat(`\s+(?i:`, regex_replace(property, `(.)`, "re2", "${1}_?"), `)\s*=\s*\d`)
      for name, types := range dict("text", `string`, "number", `[su]?int(32|64)|s?fixed(32|64)|float|double`, "bool", `bool`, "message", `[A-Z]\w*`, "other", `bytes|\w+\s*>`) {
        if matches(sources, concat(`\b(`, types, ")", field), "re2", "search") { push(kinds, name) }
      }
      return cond(len(kinds) == 1, kinds[0], nil)
