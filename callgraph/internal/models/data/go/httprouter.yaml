language: go
library: httprouter
reference: https://pkg.go.dev/github.com/julienschmidt/httprouter

types:
  - {name: github.com/julienschmidt/httprouter.Router, extends: [net/http.Handler]}
  - {name: github.com/julienschmidt/httprouter.Params}

functions:
  - {name: github.com/julienschmidt/httprouter.New, returns: 'object("github.com/julienschmidt/httprouter.Router", "routes", list())'}
  - {name: github.com/julienschmidt/httprouter.Handle, params: [f], do: return f}
  - {name: github.com/julienschmidt/httprouter.Router.Handle, params: [method, path, handler], do: "go_add_route(self, method, path, handler)"}
  - name: [github.com/julienschmidt/httprouter.Router.Handler, github.com/julienschmidt/httprouter.Router.HandlerFunc]
    params: [method, path, handler]
    do: go_add_route(self, method, path, handler).plain = true
  - {name: github.com/julienschmidt/httprouter.Router.ServeFiles, params: [path], do: 'go_add_route(self, "GET", path, func() {})'}
  - {name: github.com/julienschmidt/httprouter.Router.GET, params: [path, handler], do: 'go_add_route(self, "GET", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.HEAD, params: [path, handler], do: 'go_add_route(self, "HEAD", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.POST, params: [path, handler], do: 'go_add_route(self, "POST", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.PUT, params: [path, handler], do: 'go_add_route(self, "PUT", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.PATCH, params: [path, handler], do: 'go_add_route(self, "PATCH", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.DELETE, params: [path, handler], do: 'go_add_route(self, "DELETE", path, handler)'}
  - {name: github.com/julienschmidt/httprouter.Router.OPTIONS, params: [path, handler], do: 'go_add_route(self, "OPTIONS", path, handler)'}
  - name: github.com/julienschmidt/httprouter.Router.ServeHTTP
    params: [w, r]
    do: |
      router := object("net/http.Handler", "routes", go_list(self.routes))
      for _, fallback := range list(self.NotFound, self.MethodNotAllowed, self.GlobalOPTIONS) {
        if fallback { go_add_route(router, "*", nil, fallback) }
      }
      entry := go_choose_route(router)
      if entry.path == nil { return entry.handler.ServeHTTP(w, r) }
      local.param = func(name) { return go_colon_param(entry.path, name) }
      go_name_route(entry.methods, go_braces(entry.path), entry.handler)
      go_match_path(r, entry.path)
      run := func() {
        if entry.plain { entry.handler.ServeHTTP(w, r) } else { entry.handler(w, r, object("github.com/julienschmidt/httprouter.Params")) }
      }
      if !self.PanicHandler { return run() }
      protect("request", "httprouter's PanicHandler", run)
      if maybe() { self.PanicHandler(w, r, unknown("a panic")) }
  - {name: github.com/julienschmidt/httprouter.ParamsFromContext, do: 'return object("github.com/julienschmidt/httprouter.Params")'}
  - {name: github.com/julienschmidt/httprouter.Params.ByName, params: [name], do: 'return cond(local.param, local.param(name), input("path", name))'}
  - {name: github.com/julienschmidt/httprouter.Params.@index, returns: 'object("github.com/julienschmidt/httprouter.Param", "Key", generated(), "Value", input("path"))'}
  - {name: github.com/julienschmidt/httprouter.Params.@items, returns: "many(self[0])"}
