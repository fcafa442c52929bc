language: go
library: gRPC servers
reference: https://pkg.go.dev/google.golang.org/grpc

types:
  - {name: google.golang.org/grpc.Server}
  - {name: google.golang.org/grpc.ServerOption}
  - {name: google.golang.org/grpc.ServiceDesc}
  - {name: google.golang.org/grpc.MethodDesc}
  - {name: [google.golang.org/grpc.StreamDesc, google.golang.org/grpc.ServerStream, google.golang.org/grpc.GenericServerStream]}
  - {name: google.golang.org/grpc.UnaryServerInfo}

functions:
  - {name: google.golang.org/grpc.UnaryInterceptor, params: [f], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(f), "chain", list())'}
  - {name: google.golang.org/grpc.ChainUnaryInterceptor, params: ["*chain"], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(), "chain", chain)'}
  - {name: google.golang.org/grpc.StreamInterceptor, params: [f], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(f), "chain", list(), "streams", true)'}
  - {name: google.golang.org/grpc.ChainStreamInterceptor, params: ["*chain"], do: 'return object("google.golang.org/grpc.ServerOption", "first", list(), "chain", chain, "streams", true)'}
  - name: google.golang.org/grpc.NewServer
    params: ["*options"]
    do: return object("google.golang.org/grpc.Server", "chain", grpc_chain(options, nil), "stream_chain", grpc_chain(options, true))
  # Generated code lists a handler for each method, which decodes the message and calls the service.
  # A service that is registered is taken to be served.
  - name: google.golang.org/grpc.Server.RegisterService
    params: [description, service]
    do: |
      if description.Streams { serve(func() { grpc_stream(self, description, service) }, "rpc") }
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
  - {name: google.golang.org/grpc.ServerStream.RecvMsg, params: [message], do: return grpc_decode(message)}
  - {name: google.golang.org/grpc.ServerStream.SendMsg, returns: go_may_fail()}
  - {name: google.golang.org/grpc.ServerStream.Context, returns: go_context()}
  # The message's type is a type argument, which is not kept, so what is received has fields but no methods.
  - name: google.golang.org/grpc.GenericServerStream.Recv
    do: |
      message := decode(input("body"), "protobuf")
      if kind(class_of(self.ServerStream)) == "library" { return go_result(message, nil) }
      message = unknown("a message from a wrapped stream", message)
      return message, self.ServerStream.RecvMsg(message)
  - {name: [google.golang.org/grpc.GenericServerStream.Send, google.golang.org/grpc.GenericServerStream.SendAndClose], params: [message], do: return self.ServerStream.SendMsg(message)}
  - {name: google.golang.org/grpc.GenericServerStream.Context, do: return self.ServerStream.Context()}

helpers:
  - name: grpc_chain
    params: [options, streams]
    do: |
      chain := list()
      for _, option := range options {
        if kind(option) == "object" && option.streams == streams { chain = go_extend(option.first, go_extend(chain, option.chain)) }
      }
      return chain
  - name: grpc_stream
    params: [server, description, service]
    do: |
      method := choose(description.Streams)
      path, handler := concat("/", description.ServiceName, "/", method.StreamName), method.Handler
      route("POST", path, get(service, method.StreamName, handler))
      info := object("google.golang.org/grpc.StreamServerInfo", "FullMethod", path, "IsClientStream", !!method.ClientStreams, "IsServerStream", !!method.ServerStreams)
      for _, m := range server.stream_chain { middleware(m) }
      for _, m := range go_reversed(server.stream_chain) { handler = grpc_intercept(m, info, handler) }
      handler(service, object("google.golang.org/grpc.ServerStream"))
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
