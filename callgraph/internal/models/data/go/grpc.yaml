language: go
library: gRPC servers
reference: https://pkg.go.dev/google.golang.org/grpc

types:
  - {name: google.golang.org/grpc.Server}
  - {name: google.golang.org/grpc.ServerOption}
  - {name: google.golang.org/grpc.ServiceDesc}
  - {name: google.golang.org/grpc.MethodDesc}
  - {name: google.golang.org/grpc.UnaryServerInfo}

functions:
  - {name: google.golang.org/grpc.UnaryInterceptor, params: [f], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(f), "chain", list())'}
  - {name: google.golang.org/grpc.ChainUnaryInterceptor, params: ["*chain"], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(), "chain", chain)'}
  - name: google.golang.org/grpc.NewServer
    params: ["*options"]
    do: |
      chain := list()
      for _, option := range options {
        if kind(option) == "object" { chain = go_extend(option.first, go_extend(chain, option.chain)) }
      }
      return object("google.golang.org/grpc.Server", "chain", chain)
  # Generated code lists a handler for each method, which decodes the message and calls the service.
  # A service that is registered is taken to be served. Streams are not modelled.
  - name: google.golang.org/grpc.Server.RegisterService
    params: [description, service]
    do: |
      if description.Streams { escape(description.Streams, service) }
      if !description.Methods { return }
      serve(func() {
        method := choose(description.Methods)
        route("POST", concat("/", description.ServiceName, "/", method.MethodName), get(service, method.MethodName, method.Handler))
        for _, m := range self.chain { middleware(m) }
        method.Handler(service, go_context(), grpc_decode, func(ctx, message, info, handler) {
          for _, m := range go_reversed(self.chain) { handler = grpc_intercept(m, info, handler) }
          return handler(ctx, message)
        })
      }, "rpc")
  - {name: google.golang.org/grpc.Server.Serve, returns: go_may_fail()}
  - {name: [google.golang.org/grpc.Server.Stop, google.golang.org/grpc.Server.GracefulStop, google.golang.org/grpc/reflection.Register]}

helpers:
  - name: grpc_decode
    params: [message]
    do: |
      fill(message, decode(input("body"), "protobuf"))
      return go_may_fail()
  # An interceptor with no model is taken to pass the call on, perhaps with more in its context.
  - name: grpc_intercept
    params: [interceptor, info, next]
    do: |
      if kind(interceptor) == "library" || kind(interceptor) == "data" {
        local.foreign = unknown("a value from an interceptor that is not modelled", interceptor)
        return next
      }
      return func(ctx, message) { return interceptor(ctx, message, info, next) }
