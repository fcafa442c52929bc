language: go
library: grpc-gateway
reference: https://pkg.go.dev/github.com/grpc-ecosystem/grpc-gateway/v2/runtime

aliases:
  github.com/grpc-ecosystem/grpc-gateway/v2: github.com/grpc-ecosystem/grpc-gateway

types:
  - {name: github.com/grpc-ecosystem/grpc-gateway/runtime.ServeMux, extends: [net/http.Handler]}
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.Marshaler, github.com/grpc-ecosystem/grpc-gateway/runtime.Option]

functions:
  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.NewServeMux
    params: ["*options"]
    do: |
      chain := list()
      for _, option := range options {
        if kind(option) == "object" { chain = go_extend(chain, option.chain) }
      }
      return object("github.com/grpc-ecosystem/grpc-gateway/runtime.ServeMux", "routes", list(), "chain", chain)
  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.WithMiddlewares
    params: ["*chain"]
    do: return object("github.com/grpc-ecosystem/grpc-gateway/runtime.Option", "chain", chain)
  # A pattern is a program for a stack machine: pairs of an operation and its operand.
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.NewPattern, github.com/grpc-ecosystem/grpc-gateway/runtime.NewPatternWithOptions]
    params: [version, program, pool, verb]
    do: |
      parts := list()
      for i := 0; i < len(program); i += 2 {
        switch operand := program[i+1]; program[i] {
        case 1, 3: push(parts, "*")
        case 2: push(parts, pool[operand])
        case 4: parts = parts[:len(parts)-operand+1]
        case 5: parts = go_extend(parts[:len(parts)-1], list(concat("{", pool[operand], "}")))
        }
      }
      return concat("/", join(parts, "/"), cond(verb == "", "", concat(":", verb))), nil
  - {name: github.com/grpc-ecosystem/grpc-gateway/runtime.MustPattern, params: [pattern], returns: pattern}
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.ServeMux.Handle, github.com/grpc-ecosystem/grpc-gateway/runtime.ServeMux.HandlePath]
    params: [method, path, handler]
    do: go_add_route(self, method, regex_replace(path, `=[^}]*`, "re2", ""), handler)
  # A variable may span segments, or be decoded after matching, so it may hold any text.
  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.ServeMux.ServeHTTP
    params: [w, r]
    do: |
      entry := go_choose_route(self)
      go_name_route(entry.methods, entry.path, entry.handler)
      params := dict()
      for _, part := range split(entry.path, "{")[1:] { put(params, before(part, "}"), input("path", before(part, "}"))) }
      go_wrap(self.chain, entry.handler)(w, r, params)

  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.MarshalerForRequest
    returns: object("github.com/grpc-ecosystem/grpc-gateway/runtime.Marshaler"), object("github.com/grpc-ecosystem/grpc-gateway/runtime.Marshaler")
  - {name: github.com/grpc-ecosystem/grpc-gateway/runtime.Marshaler.NewDecoder, params: [r], returns: 'lib("encoding/json.NewDecoder")(r)'}
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.AnnotateContext, github.com/grpc-ecosystem/grpc-gateway/runtime.AnnotateIncomingContext]
    params: [ctx]
    do: return ctx, go_may_fail()
  - {name: github.com/grpc-ecosystem/grpc-gateway/runtime.NewServerMetadataContext, params: [ctx], do: return ctx}
  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.PopulateQueryParameters
    params: [message]
    do: return go_decode(input("query"), "form", message)
  - name: github.com/grpc-ecosystem/grpc-gateway/runtime.PopulateFieldFromPath
    params: [message, path, value]
    do: return go_decode(value, "form", message)
  - {name: github.com/grpc-ecosystem/grpc-gateway/runtime.String, params: [s], returns: "s, nil"}
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.Int32, github.com/grpc-ecosystem/grpc-gateway/runtime.Int64]
    params: [s]
    returns: go_result(to_int(s, 0), 0, s)
  - name: [github.com/grpc-ecosystem/grpc-gateway/runtime.ForwardResponseMessage, github.com/grpc-ecosystem/grpc-gateway/runtime.HTTPError]
    do: return
