language: go
library: ogen's runtime and jx. The generated router is interpreted as the project's code
reference: https://pkg.go.dev/github.com/ogen-go/ogen

aliases:
  github.com/go-faster/errors: errors

types:
  - name: [github.com/ogen-go/ogen/uri.Decoder, github.com/ogen-go/ogen/uri.QueryDecoder, github.com/ogen-go/ogen/validate.String,
      github.com/ogen-go/ogen/ogenregex.Regexp, github.com/go-faster/jx.Decoder]

values:
  - {name: [github.com/ogen-go/ogen/validate.ErrFieldRequired, github.com/ogen-go/ogen/validate.ErrBodyRequired], value: go_error("required")}

functions:
  - {name: github.com/ogen-go/ogen/uri.NormalizeEscapedPath, params: [s], returns: "s, maybe()"}
  - {name: github.com/ogen-go/ogen/uri.NewPathDecoder, params: [config], do: 'return object("github.com/ogen-go/ogen/uri.Decoder", "value", config.Value)'}
  - name: [github.com/ogen-go/ogen/uri.NewQueryDecoder, github.com/ogen-go/ogen/uri.NewHeaderDecoder]
    params: [values]
    do: return object("github.com/ogen-go/ogen/uri.QueryDecoder", "read", values.Get)
  - name: github.com/ogen-go/ogen/uri.NewCookieDecoder
    do: return object("github.com/ogen-go/ogen/uri.QueryDecoder", "read", func(name) { return url_decode(input("cookie", name)) })
  - {name: github.com/ogen-go/ogen/uri.QueryDecoder.HasParam, returns: go_may_fail()}
  - name: github.com/ogen-go/ogen/uri.QueryDecoder.DecodeParam
    params: [config, f]
    do: return f(object("github.com/ogen-go/ogen/uri.Decoder", "value", self.read(config.Name)))
  - {name: github.com/ogen-go/ogen/uri.Decoder.DecodeValue, returns: 'go_result(self.value, "")'}
  - name: github.com/ogen-go/ogen/uri.Decoder.DecodeArray
    params: [f]
    do: return ogen_repeat(func() { return f(object("github.com/ogen-go/ogen/uri.Decoder", "value", text(each(decode(self.value))))) })
  - {name: github.com/ogen-go/ogen/conv.ToString, params: [s], returns: "s, nil"}
  - name: [github.com/ogen-go/ogen/conv.ToInt, github.com/ogen-go/ogen/conv.ToInt32, github.com/ogen-go/ogen/conv.ToInt64]
    params: [s]
    returns: lib("strconv.Atoi")(s)
  - {name: github.com/ogen-go/ogen/conv.ToBool, returns: "go_result(maybe(), false)"}
  - {name: github.com/ogen-go/ogen/conv.ToUUID, params: [s], returns: 'lib("github.com/google/uuid.Parse")(s)'}
  - name: github.com/ogen-go/ogen/middleware.HookMiddleware
    params: [m, request, unpack, handler]
    do: |
      middleware(m)
      reply, err := m(request, func(request) {
        result, err := handler(request.Context, request.Body, cond(unpack == nil, nil, unpack(request.Params)))
        return object("github.com/ogen-go/ogen/middleware.Response", "Type", result), err
      })
      return reply.Type, err

  - {name: github.com/ogen-go/ogen/ogenregex.MustCompile, params: [pattern], returns: 'object("github.com/ogen-go/ogen/ogenregex.Regexp", "pattern", pattern)'}
  - name: github.com/ogen-go/ogen/validate.String.Validate
    params: [s]
    do: |
      if self.MinLengthSet && length(s) < self.MinLength || self.MaxLengthSet && length(s) > self.MaxLength ||
        self.Hostname && !matches(s, `[-.A-Za-z0-9]+`, "re2", "full") || self.Regex && !matches(s, self.Regex.pattern, "javascript", "search") ||
        (self.Email || self.MinNumericSet || self.MaxNumericSet) && !check(s) {
        return go_error("invalid")
      }
      return nil

  - {name: [github.com/go-faster/jx.DecodeBytes, github.com/go-faster/jx.DecodeStr], params: [data], returns: 'jx_decoder(decode(data, "json"))'}
  - name: [github.com/go-faster/jx.Decoder.Obj, github.com/go-faster/jx.Decoder.ObjBytes]
    params: [f]
    do: return ogen_repeat(func() { return f(jx_decoder(each(self.data)), text(each_key(self.data))) })
  - {name: github.com/go-faster/jx.Decoder.Arr, params: [f], do: "return ogen_repeat(func() { return f(jx_decoder(each(self.data))) })"}
  - {name: github.com/go-faster/jx.Decoder.Capture, params: [f], do: return f(self)}
  - {name: [github.com/go-faster/jx.Decoder.Str, github.com/go-faster/jx.Decoder.StrBytes], returns: 'go_result(text(self.data), "")'}
  - name: [github.com/go-faster/jx.Decoder.Int, github.com/go-faster/jx.Decoder.Int32, github.com/go-faster/jx.Decoder.Int64]
    returns: go_result(to_int(self.data), 0)
  - {name: [github.com/go-faster/jx.Decoder.Float32, github.com/go-faster/jx.Decoder.Float64], returns: "go_result(number(self.data), 0)"}
  - {name: github.com/go-faster/jx.Decoder.Bool, returns: "go_result(maybe(), false)"}
  - {name: [github.com/go-faster/jx.Decoder.Skip, github.com/go-faster/jx.Decoder.Null], returns: go_may_fail()}

helpers:
  - {name: jx_decoder, params: [data], returns: 'object("github.com/go-faster/jx.Decoder", "data", data)'}
  - name: ogen_repeat
    params: [step]
    do: |
      for maybe() {
        if err := step(); err != nil { return err }
      }
      return go_may_fail()
