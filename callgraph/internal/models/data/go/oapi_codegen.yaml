language: go
library: oapi-codegen's runtime. The generated code registers its routes with an ordinary router
reference: https://pkg.go.dev/github.com/oapi-codegen/runtime

aliases:
  github.com/deepmap/oapi-codegen/pkg/runtime: github.com/oapi-codegen/runtime
  github.com/oapi-codegen/runtime/types.UUID: github.com/google/uuid.UUID

values:
  - {name: github.com/oapi-codegen/runtime.ParamLocationUndefined, value: "0"}
  - {name: github.com/oapi-codegen/runtime.ParamLocationQuery, value: "1"}
  - {name: github.com/oapi-codegen/runtime.ParamLocationPath, value: "2"}
  - {name: github.com/oapi-codegen/runtime.ParamLocationHeader, value: "3"}
  - {name: github.com/oapi-codegen/runtime.ParamLocationCookie, value: "4"}

functions:
  - name: github.com/oapi-codegen/runtime.BindStyledParameter
    params: [style, explode, name, value, target]
    do: return oapi_bind(target, oapi_unescape(value, 0))
  - name: github.com/oapi-codegen/runtime.BindStyledParameterWithLocation
    params: [style, explode, name, location, value, target]
    do: return oapi_bind(target, oapi_unescape(value, location))
  - name: github.com/oapi-codegen/runtime.BindStyledParameterWithOptions
    params: [style, name, value, target, options]
    do: return oapi_bind(target, cond(options.ValueIsUnescaped, value, oapi_unescape(value, options.ParamLocation || 0)))
  - name: [github.com/oapi-codegen/runtime.BindQueryParameter, github.com/oapi-codegen/runtime.BindQueryParameterWithOptions]
    params: [style, explode, required, name, query, target]
    do: return oapi_bind(target, query.Get(name))
  - name: github.com/oapi-codegen/runtime.BindRawQueryParameter
    params: [style, explode, required, name, query, target]
    do: return oapi_bind(target, go_query(query).Get(name))
  - {name: github.com/oapi-codegen/runtime.BindStringToObject, params: [value, target], do: "return oapi_bind(target, value)"}
  - {name: github.com/oapi-codegen/runtime.BindForm, params: [target], do: 'return go_decode(input("body"), "form", target)'}
  - {name: github.com/oapi-codegen/runtime.BindJSONBody, params: [r, target], do: 'return go_decode(go_read(r.Body), "json", target)'}

helpers:
  # The router has decoded a path parameter once already, so "%252F" arrives as a slash.
  - name: oapi_unescape
    params: [value, location]
    returns: cond(location > 2, value, url_decode(value, location != 2))
  # The target's type says whether the text is one value, a list or an object.
  - {name: oapi_bind, params: [target, value], do: 'return go_decode(value, "form", target)'}
