language: go
library: gorilla/mux, gorilla/sessions, gorilla/handlers and gorilla/csrf
reference: https://pkg.go.dev/github.com/gorilla/mux

types:
  - {name: github.com/gorilla/mux.Router, extends: [net/http.Handler]}
  - {name: github.com/gorilla/mux.Route}
  - {name: github.com/gorilla/mux.vars}
  - {name: github.com/gorilla/sessions.Store}
  - {name: github.com/gorilla/sessions.Session}
  - {name: github.com/gorilla/sessions.values}

functions:
  - {name: github.com/gorilla/mux.NewRouter, returns: 'mux_router("", "*")'}
  - {name: [github.com/gorilla/mux.Router.StrictSlash, github.com/gorilla/mux.Router.UseEncodedPath], returns: self}
  - {name: github.com/gorilla/mux.Router.SkipClean, params: [skip], do: state.mux_skips_clean = skip; return self}
  - {name: github.com/gorilla/mux.Router.Use, params: ["*chain"], do: "for _, m := range chain { push(self.chain, m) }"}
  - name: [github.com/gorilla/mux.Router.NewRoute, github.com/gorilla/mux.Router.Host, github.com/gorilla/mux.Router.Schemes,
      github.com/gorilla/mux.Router.Headers, github.com/gorilla/mux.Router.Queries, github.com/gorilla/mux.Router.Name]
    do: |
      entry := object("github.com/gorilla/mux.Route", "path", self.prefix, "methods", self.methods)
      push(self.routes, entry)
      return entry
  - {name: [github.com/gorilla/mux.Router.Handle, github.com/gorilla/mux.Router.HandleFunc], params: [path, handler], do: return self.NewRoute().Path(path).Handler(handler)}
  - {name: [github.com/gorilla/mux.Router.Path, github.com/gorilla/mux.Router.PathPrefix], params: [path], returns: self.NewRoute().Path(path)}
  - {name: github.com/gorilla/mux.Router.Methods, params: ["*methods"], returns: self.NewRoute().Methods(methods...)}
  - name: [github.com/gorilla/mux.Route.Path, github.com/gorilla/mux.Route.PathPrefix]
    params: [path]
    do: self.path = concat(trim_suffix(self.path, "/"), path); return self
  - {name: github.com/gorilla/mux.Route.Methods, params: ["*methods"], do: self.methods = methods; return self}
  - {name: [github.com/gorilla/mux.Route.Handler, github.com/gorilla/mux.Route.HandlerFunc], params: [handler], do: self.handler = handler; return self}
  - name: [github.com/gorilla/mux.Route.Name, github.com/gorilla/mux.Route.Host, github.com/gorilla/mux.Route.Schemes,
      github.com/gorilla/mux.Route.Headers, github.com/gorilla/mux.Route.Queries, github.com/gorilla/mux.Route.HeadersRegexp, github.com/gorilla/mux.Route.MatcherFunc]
    returns: self
  - {name: github.com/gorilla/mux.Route.Subrouter, do: "self.handler = mux_router(self.path, self.methods); return self.handler"}
  # The path is cleaned before it is matched, so no parameter is "." or "..".
  - name: github.com/gorilla/mux.Router.ServeHTTP
    params: [w, r]
    do: |
      entries := list(self.routes...)
      for _, fallback := range list(self.NotFoundHandler, self.MethodNotAllowedHandler) {
        if fallback { push(entries, object("github.com/gorilla/mux.Route", "handler", fallback)) }
      }
      entry := go_choose_route(object("net/http.Handler", "routes", entries))
      if entry.handler == nil { return }
      if entry.path == nil { return entry.handler.ServeHTTP(w, r) }
      segment := cond(state.mux_skips_clean, `[^/]+`, `[^/.][^/]*|\.[^/.][^/]*|\.\.[^/]+`)
      local.param = func(name) { return go_brace_param(entry.path, name, cond(includes(entry.path, concat("{", name || "")), segment, `(?s).*`)) }
      if !is(entry.handler, "github.com/gorilla/mux.Router") { go_name_route(entry.methods, go_bare_braces(entry.path), entry.handler) }
      go_wrap(self.chain, entry.handler).ServeHTTP(w, r)
  - {name: github.com/gorilla/mux.Vars, do: 'return object("github.com/gorilla/mux.vars")'}
  - {name: github.com/gorilla/mux.vars.@index, params: [name], do: 'return cond(local.param, local.param(name), input("path", name))'}
  - {name: github.com/gorilla/mux.vars.@contains, returns: maybe()}
  - {name: github.com/gorilla/mux.vars.@items, returns: 'dict(generated(), input("path"))'}

  - {name: [github.com/gorilla/handlers.LoggingHandler, github.com/gorilla/handlers.CombinedLoggingHandler], params: [out, next], do: return next}
  - {name: github.com/gorilla/handlers.CompressHandler, params: [next], do: return next}
  - {name: [github.com/gorilla/handlers.CORS, github.com/gorilla/mux.CORSMethodMiddleware, github.com/gorilla/csrf.Protect], do: return go_pass}
  - {name: github.com/gorilla/csrf.UnsafeSkipCheck, params: [r], do: return r}
  - {name: github.com/gorilla/csrf.Token, returns: 'generated("[A-Za-z0-9+/=]*")'}
  # The forwarding headers are believed, whoever sent them.
  - name: github.com/gorilla/handlers.ProxyHeaders
    params: [next]
    do: |
      return func(w, r) {
        r.RemoteAddr = r.Header.Get("X-Forwarded-For") || r.RemoteAddr
        r.URL.Scheme = lower(r.Header.Get("X-Forwarded-Proto")) || r.URL.Scheme
        r.Host = r.Header.Get("X-Forwarded-Host") || r.Host
        next.ServeHTTP(w, r)
      }
  - name: github.com/gorilla/handlers.RecoveryHandler
    do: |
      return func(next) {
        return func(w, r) { protect("request", "gorilla's RecoveryHandler", func() { next.ServeHTTP(w, r) }) }
      }

  # A session is signed, so it holds what some request of the project stored in it.
  - {name: [github.com/gorilla/sessions.NewCookieStore, github.com/gorilla/sessions.NewFilesystemStore], returns: 'object("github.com/gorilla/sessions.Store")'}
  - name: [github.com/gorilla/sessions.Store.Get, github.com/gorilla/sessions.Store.New]
    do: |
      return object("github.com/gorilla/sessions.Session", "Values", object("github.com/gorilla/sessions.values"), "IsNew", maybe(),
        "ID", generated(), "Options", object("github.com/gorilla/sessions.Options")), go_may_fail()
  - {name: [github.com/gorilla/sessions.Session.Save, github.com/gorilla/sessions.Store.Save, github.com/gorilla/sessions.Save], do: return go_may_fail()}
  - {name: github.com/gorilla/sessions.Session.AddFlash, params: [value], do: 'store("session._flash", value)'}
  - {name: github.com/gorilla/sessions.Session.Flashes, returns: many(stored("session._flash"))}
  - {name: github.com/gorilla/sessions.values.@index, params: [key], returns: 'web_principal(stored(cond(known(key), concat("session.", key), "")))'}
  - {name: github.com/gorilla/sessions.values.@setindex, params: [key, value], do: 'web_session_put(key, value)'}
  - {name: github.com/gorilla/sessions.values.@contains, returns: maybe()}

helpers:
  - name: mux_router
    params: [prefix, methods]
    returns: object("github.com/gorilla/mux.Router", "prefix", prefix, "methods", methods, "routes", list(), "chain", list())
