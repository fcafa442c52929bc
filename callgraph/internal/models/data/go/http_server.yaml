language: go
library: net/http servers and ServeMux
reference: https://pkg.go.dev/net/http#ServeMux

types:
  - {name: net/http.Handler}
  - {name: net/http.HandlerFunc}
  - {name: net/http.ServeMux, extends: [net/http.Handler]}
  - {name: net/http.Server}

values:
  - {name: net/http.DefaultServeMux, value: 'object("net/http.ServeMux", "routes", list())', once: true}

functions:
  # A router that is handed to unknown code is taken to be served.
  - {name: net/http.Handler.@escape, do: go_serve(self)}
  - {name: net/http.HandlerFunc, params: [f], do: return f}
  - {name: net/http.HandlerFunc.ServeHTTP, params: [w, r], do: "self(w, r)"}
  - {name: [net/http.ListenAndServe, net/http.Serve, net/http.ServeTLS, net/http/fcgi.Serve], params: [address, handler], do: return go_serve(handler)}
  - {name: net/http.ListenAndServeTLS, params: [address, certificate, key, handler], do: return go_serve(handler)}
  - name: [net/http.Server.ListenAndServe, net/http.Server.ListenAndServeTLS, net/http.Server.Serve, net/http.Server.ServeTLS, net/http.Server.@escape]
    do: return go_serve(self.Handler)
  - {name: [net/http.Server.Shutdown, net/http.Server.Close], returns: go_may_fail()}

  - {name: net/http.NewServeMux, returns: 'object("net/http.ServeMux", "routes", list())'}
  - {name: [net/http.Handle, net/http.HandleFunc], params: [pattern, handler], do: 'lib("net/http.DefaultServeMux").Handle(pattern, handler)'}
  - name: [net/http.ServeMux.Handle, net/http.ServeMux.HandleFunc]
    params: [pattern, handler]
    do: |
      method := cond(includes(pattern, " "), before(pattern, " "), "*")
      go_add_route(self, method, concat("/", after(pattern, "/")), handler)
  # A wildcard is decoded after matching, so it may hold any text.
  - name: net/http.ServeMux.ServeHTTP
    params: [w, r]
    do: |
      entry := go_choose_route(self)
      local.param = func(name) { return input("path", name, cond(includes(entry.path, concat("{", name, "...}")), `(?s).*`, `(?s).+`)) }
      go_name_route(entry.methods, replace(replace(entry.path, "{$}", ""), "...}", "}"), entry.handler)
      if !has_suffix(entry.path, "/") { go_match_path(r, entry.path) }
      entry.handler.ServeHTTP(w, r)

  - name: net/http.StripPrefix
    params: [prefix, handler]
    do: |
      return func(w, r) {
        local.mount = concat(local.mount || "", trim_suffix(prefix, "/"))
        handler.ServeHTTP(w, r)
      }
  - {name: [net/http.TimeoutHandler, net/http.MaxBytesHandler, net/http.AllowQuerySemicolons], params: [handler], do: return handler}
  - {name: github.com/NYTimes/gziphandler.GzipHandler, params: [handler], do: return handler}
  - {name: github.com/NYTimes/gziphandler.MustNewGzipLevelHandler, do: return go_pass}
  - {name: [github.com/NYTimes/gziphandler.NewGzipLevelHandler, github.com/NYTimes/gziphandler.GzipHandlerWithOpts], do: "return go_pass, go_may_fail()"}
  - {name: net/http.RedirectHandler, params: [url], do: "return func(w, r) { go_redirect(url) }"}
  - {name: [net/http.NotFoundHandler, net/http.FileServer, net/http.FileServerFS], returns: "func(w, r) {}"}
  - {name: net/http.Dir, params: [dir], returns: go_root(go_folder(dir))}
  - {name: net/http.FS, params: [fsys], do: return fsys}

helpers:
  - {name: web_principal, params: [caller], do: 'event("principal", caller)', returns: caller}
  # The session keeps an object itself, and so also what is put into that later.
  - name: web_session_put
    params: [key, value]
    do: |
      store(cond(known(key), concat("session.", key), "session.*"), value)
      sink("trust_boundary", "session", contents(key))
      sink("trust_boundary", "session", contents(value))
      if one_of(kind(value), "object", "list", "map", "set") { sink("trust_boundary", "session", unknown("what the object holds later")) }
  - name: go_serve
    params: [handler]
    do: |
      if handler == nil { handler = lib("net/http.DefaultServeMux") }
      serve(func() {
        protect("connection", "net/http", func() { handler.ServeHTTP(go_response_writer(), go_request()) })
      })
      return go_may_fail()
  # A route without a path is a fallback, and is not listed.
  - name: go_add_route
    params: [router, methods, path, handler]
    do: |
      entry := object("net/http.route", "methods", methods, "path", path, "handler", handler)
      if router.routes == nil { router.routes = list() }
      push(router.routes, entry)
      return entry
  - name: go_choose_route
    params: [router]
    do: |
      if !router.routes { halt() }
      return choose(router.routes)
  - name: go_name_route
    params: [methods, path, handler]
    do: |
      if path == nil { return }
      if methods != "*" { local.methods = methods }
      route(local.methods || "*", concat(local.mount || "", path), handler)
  # A route without parameters matches its own path alone.
  - name: go_match_path
    params: [r, path]
    do: if path && known(path) && !includes_any(path, "{:*%") { r.URL.Path = path }
  # Spells :name and *name as {name}.
  - {name: go_braces, params: [path], returns: 'regex_replace(path, `[:*](\w+)`, "re2", "{$1}")'}
  # Drops the expression from each {name:expression}.
  - {name: go_bare_braces, params: [path], returns: 'regex_replace(path, `\{(\w+):(?:[^{}]|\{[^{}]*\})*\}`, "re2", "{$1}")'}
  # The parameter of a path with {name} or {name:expression} in it.
  - name: go_brace_param
    params: [path, name, segment]
    do: |
      if !known(path) || !known(name) { return input("path", name) }
      declared := concat(`\{`, regex_quote(name, "re2"), `:\^?((?:[^{}]|\{[^{}]*\})*?)\$?\}`)
      if matches(path, declared, "re2", "search") { return input("path", name, regex_group(path, declared, "re2", "search", 1)) }
      return input("path", name, segment)
  # The parameter of a path with :name or *name in it.
  - name: go_colon_param
    params: [path, name]
    returns: input("path", name, cond(includes(path, concat("*", name)), `(?s)/.*`, `[^/]+`))
  # Applies middleware to a handler, so that the first runs first. What is not modelled is
  # taken to pass the request on, perhaps with more in its context.
  - name: go_wrap
    params: [chain, handler]
    do: |
      for _, m := range chain { middleware(m) }
      for _, m := range go_reversed(chain) {
        if kind(m) == "library" || kind(m) == "data" {
          local.foreign = unknown("a value from middleware that is not modelled", m)
        } else {
          handler = m(handler)
        }
      }
      return handler
  - {name: go_pass, params: [next], do: return next}
