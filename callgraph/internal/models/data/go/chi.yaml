language: go
library: chi
reference: https://pkg.go.dev/github.com/go-chi/chi/v5

aliases:
  github.com/go-chi/chi/v5: github.com/go-chi/chi

types:
  # A router made by With or Group adds to its parent's routes, behind its own `inline` middleware.
  - {name: github.com/go-chi/chi.Mux, extends: [net/http.Handler]}

functions:
  - {name: [github.com/go-chi/chi.NewRouter, github.com/go-chi/chi.NewMux], returns: chi_router()}
  - name: github.com/go-chi/chi.Mux.Use
    params: ["*chain"]
    do: for _, m := range chain { push(cond(self.inline == nil, self.chain, self.inline), m) }
  - name: github.com/go-chi/chi.Mux.With
    params: ["*chain"]
    do: return object("github.com/go-chi/chi.Mux", "routes", self.routes, "chain", self.chain, "inline", go_extend(self.inline, chain))
  - name: github.com/go-chi/chi.Mux.Group
    params: [build]
    do: |
      group := self.With()
      if build { build(group) }
      return group
  - name: github.com/go-chi/chi.Mux.Route
    params: [path, build]
    do: |
      sub := chi_router()
      build(sub)
      self.Mount(path, sub)
      return sub
  - {name: github.com/go-chi/chi.Mux.Mount, params: [path, handler], do: 'chi_add(self, "*", path, handler).mounts = true'}
  - name: [github.com/go-chi/chi.Mux.Handle, github.com/go-chi/chi.Mux.HandleFunc]
    params: [pattern, handler]
    do: chi_add(self, cond(has_prefix(pattern, "/"), "*", before(pattern, " ")), concat("/", after(pattern, "/")), handler)
  - name: [github.com/go-chi/chi.Mux.Method, github.com/go-chi/chi.Mux.MethodFunc]
    params: [method, path, handler]
    do: chi_add(self, upper(method), path, handler)
  - {name: [github.com/go-chi/chi.Mux.NotFound, github.com/go-chi/chi.Mux.MethodNotAllowed], params: [handler], do: 'chi_add(self, "*", nil, handler)'}
  - {name: github.com/go-chi/chi.Mux.Get, params: [path, handler], do: 'chi_add(self, "GET", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Head, params: [path, handler], do: 'chi_add(self, "HEAD", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Post, params: [path, handler], do: 'chi_add(self, "POST", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Put, params: [path, handler], do: 'chi_add(self, "PUT", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Patch, params: [path, handler], do: 'chi_add(self, "PATCH", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Delete, params: [path, handler], do: 'chi_add(self, "DELETE", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Options, params: [path, handler], do: 'chi_add(self, "OPTIONS", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Connect, params: [path, handler], do: 'chi_add(self, "CONNECT", path, handler)'}
  - {name: github.com/go-chi/chi.Mux.Trace, params: [path, handler], do: 'chi_add(self, "TRACE", path, handler)'}
  - name: github.com/go-chi/chi.Mux.ServeHTTP
    params: [w, r]
    do: |
      entry := go_choose_route(self)
      path := concat(local.chi_path || "", entry.path || "")
      local.chi_path = path
      local.param = func(name) { return chi_param(path, name) }
      if entry.mounts {
        local.mount = concat(local.mount || "", trim_suffix(go_bare_braces(entry.path), "/"))
        if !is(entry.handler, "github.com/go-chi/chi.Mux") { go_name_route("*", "/*", entry.handler) }
      } else if entry.path != nil {
        go_name_route(entry.methods, go_bare_braces(entry.path), entry.handler)
      }
      go_wrap(go_extend(self.chain, entry.inline), entry.handler).ServeHTTP(w, r)
  - {name: [github.com/go-chi/chi.URLParam, github.com/go-chi/chi.URLParamFromCtx], params: [r, name], do: 'return cond(local.param, local.param(name), input("path", name))'}

  - name: github.com/go-chi/chi/middleware.Recoverer
    params: [next]
    do: return func(w, r) { protect("request", "chi's Recoverer", func() { next.ServeHTTP(w, r) }) }
  - name: github.com/go-chi/chi/middleware.RealIP
    params: [next]
    do: |
      return func(w, r) {
        r.RemoteAddr = oneof(r.RemoteAddr, r.Header.Get("X-Real-IP"))
        next.ServeHTTP(w, r)
      }
  - name: github.com/go-chi/chi/middleware.SetHeader
    params: [key, value]
    do: |
      return func(next) {
        return func(w, r) { w.Header().Set(key, value); next.ServeHTTP(w, r) }
      }
  - name: [github.com/go-chi/chi/middleware.Logger, github.com/go-chi/chi/middleware.RequestID, github.com/go-chi/chi/middleware.NoCache,
      github.com/go-chi/chi/middleware.StripSlashes, github.com/go-chi/chi/middleware.RedirectSlashes, github.com/go-chi/chi/middleware.CleanPath,
      github.com/go-chi/chi/middleware.GetHead, github.com/go-chi/chi/middleware.URLFormat]
    params: [next]
    do: return next
  - name: [github.com/go-chi/chi/middleware.Timeout, github.com/go-chi/chi/middleware.Compress, github.com/go-chi/chi/middleware.Throttle,
      github.com/go-chi/chi/middleware.Heartbeat, github.com/go-chi/chi/middleware.AllowContentType,
      github.com/go-chi/chi/middleware.RequestSize, github.com/go-chi/cors.Handler]
    returns: go_pass
  - {name: github.com/go-chi/chi/middleware.BasicAuth, returns: 'go_requiring("user")'}

helpers:
  - {name: chi_router, returns: 'object("github.com/go-chi/chi.Mux", "routes", list(), "chain", list())'}
  # chi adds ^ and $ without a group, so that {x:a|b} admits whatever starts with a or ends with b.
  - name: chi_param
    params: [path, name]
    do: |
      if known(path) { path = regex_replace(path, `(\{\w+:)([^{}()|]+)\|([^{}()]+)\}`, "re2", "${1}${2}[^/]*|[^/]*${3}}") }
      return go_brace_param(path, name, cond(name == "*", `(?s).*`, `[^/]*`))
  - name: chi_add
    params: [router, method, path, handler]
    do: |
      entry := go_add_route(router, method, path, handler)
      entry.inline = go_list(router.inline)
      return entry
