language: go
library: Connect's unary handlers
reference: https://pkg.go.dev/connectrpc.com/connect

aliases:
  github.com/bufbuild/connect-go: connectrpc.com/connect

types:
  - name: [connectrpc.com/connect.Request, connectrpc.com/connect.Response, connectrpc.com/connect.Option]
  - {name: connectrpc.com/connect.Handler, extends: [net/http.Handler]}

functions:
  - {name: connectrpc.com/connect.NewUnaryHandler, params: [procedure, f, "*options"], do: "return connect_handler(procedure, f, options, false)"}
  - {name: connectrpc.com/connect.NewUnaryHandlerSimple, params: [procedure, f, "*options"], do: "return connect_handler(procedure, f, options, true)"}
  - {name: connectrpc.com/connect.WithInterceptors, params: ["*chain"], do: 'return object("connectrpc.com/connect.Option", "chain", chain)'}
  - name: [connectrpc.com/connect.WithHandlerOptions, connectrpc.com/connect.WithOptions]
    params: ["*options"]
    do: return object("connectrpc.com/connect.Option", "chain", connect_chain(options))
  - {name: [connectrpc.com/connect.UnaryInterceptorFunc, connectrpc.com/connect.UnaryFunc], params: [f], do: return f}
  # Generated code switches on the path among a service's handlers. Each is made an entry of its own.
  - name: connectrpc.com/connect.Handler.ServeHTTP
    params: [w, r]
    do: |
      if choose(self.service).procedure != self.procedure { halt() }
      go_name_route("POST", self.procedure, self.f)
      declared := describe(self.f).params[1].type_
      if !self.simple { declared = declared.args[0].args[0] }
      request := object("connectrpc.com/connect.Request", "Msg", coerce(declared, decode(go_read(r.Body), "protobuf")), "header", r.Header, "procedure", self.procedure)
      call := func(ctx, request) { return self.f(ctx, cond(self.simple, request.Msg, request)) }
      for _, m := range self.chain { middleware(m) }
      for _, m := range go_reversed(self.chain) {
        switch kind(m) {
        case "function": call = m(call)
        case "object": call = m.WrapUnary(call)
        default: local.foreign = unknown("a value from an interceptor that is not modelled", m)
        }
      }
      call(r.Context(), request)
  - {name: connectrpc.com/connect.NewRequest, params: [message], do: 'return object("connectrpc.com/connect.Request", "Msg", message, "header", object("net/http.Header"))'}
  - {name: connectrpc.com/connect.NewResponse, params: [message], do: 'return object("connectrpc.com/connect.Response", "Msg", message, "header", object("net/http.Header"))'}
  - {name: [connectrpc.com/connect.Request.Any, connectrpc.com/connect.Response.Any], returns: self.Msg}
  - {name: [connectrpc.com/connect.Request.Header, connectrpc.com/connect.Response.Header], returns: self.header}
  - {name: connectrpc.com/connect.Request.Spec, returns: 'object("connectrpc.com/connect.Spec", "Procedure", self.procedure || generated(), "IsClient", self.procedure == nil)'}
  - {name: connectrpc.com/connect.NewError, params: [code, err], returns: go_error(text(err))}

helpers:
  - name: connect_handler
    params: [procedure, f, options, simple]
    do: |
      if kind(f) != "function" { return unknown("a Connect handler whose service is not known", f) }
      state.connect_services = state.connect_services || dict()
      name := before_last(procedure, "/")
      if !has(state.connect_services, name) { put(state.connect_services, name, list()) }
      service := state.connect_services[name]
      push(service, object("connectrpc.com/connect.Spec", "procedure", procedure))
      return object("connectrpc.com/connect.Handler", "procedure", procedure, "f", f, "simple", simple, "chain", connect_chain(options), "service", service)
  - name: connect_chain
    params: [options]
    do: |
      chain := list()
      for _, option := range options {
        if kind(option) == "object" { chain = go_extend(chain, option.chain) }
      }
      return chain
