language: go
library: echo
reference: https://pkg.go.dev/github.com/labstack/echo/v4

aliases:
  github.com/labstack/echo/v4: github.com/labstack/echo

types:
  - {name: github.com/labstack/echo.Map, extends: [builtin.map]}
  - {name: github.com/labstack/echo.Group}
  - {name: github.com/labstack/echo.Echo, extends: [github.com/labstack/echo.Group, net/http.Handler]}
  - {name: github.com/labstack/echo.Context}
  - {name: github.com/labstack/echo.HTTPError, extends: [builtin.error]}

values:
  - name: [github.com/labstack/echo.ErrNotFound, github.com/labstack/echo.ErrBadRequest, github.com/labstack/echo.ErrUnauthorized, github.com/labstack/echo.ErrForbidden,
      github.com/labstack/echo.ErrInternalServerError, github.com/labstack/echo.ErrMethodNotAllowed, github.com/labstack/echo.ErrTooManyRequests]
    value: go_error("failed")
  - {name: github.com/labstack/echo.HeaderContentType, value: '"Content-Type"'}
  - {name: github.com/labstack/echo.HeaderAuthorization, value: '"Authorization"'}
  - {name: github.com/labstack/echo.HeaderLocation, value: '"Location"'}
  - {name: [github.com/labstack/echo.MIMETextHTML, github.com/labstack/echo.MIMETextHTMLCharsetUTF8], value: '"text/html"'}
  - {name: [github.com/labstack/echo.MIMETextPlain, github.com/labstack/echo.MIMETextPlainCharsetUTF8], value: '"text/plain"'}
  - {name: [github.com/labstack/echo.MIMEApplicationJSON, github.com/labstack/echo.MIMEApplicationJSONCharsetUTF8], value: '"application/json"'}
  - {name: github.com/labstack/echo.MIMEOctetStream, value: '"application/octet-stream"'}

functions:
  - name: github.com/labstack/echo.New
    returns: object("github.com/labstack/echo.Echo", "prefix", "", "routes", list(), "chain", list(), "everywhere", list(), "Logger", object("log.Logger"))
  - {name: [github.com/labstack/echo.HandlerFunc, github.com/labstack/echo.MiddlewareFunc, github.com/labstack/echo.Map], params: [x], do: return x}
  - {name: github.com/labstack/echo.WrapHandler, params: [handler], do: "return func(c) { handler.ServeHTTP(c.Response(), c.Request()) }"}
  - {name: github.com/labstack/echo.NewHTTPError, params: [code, message], do: 'return object("github.com/labstack/echo.HTTPError", "Code", code, "Message", message, "message", text(message))'}
  - {name: [github.com/labstack/echo.Echo.Start, github.com/labstack/echo.Echo.StartTLS, github.com/labstack/echo.Echo.StartAutoTLS, github.com/labstack/echo.Echo.StartServer], do: return go_serve(self)}
  - {name: [github.com/labstack/echo.Echo.Shutdown, github.com/labstack/echo.Echo.Close], returns: go_may_fail()}
  # The application's middleware covers every route; a group's only those that are added later.
  - {name: [github.com/labstack/echo.Echo.Use, github.com/labstack/echo.Echo.Pre], params: ["*chain"], do: "self.everywhere = go_extend(self.everywhere, chain)"}
  - {name: github.com/labstack/echo.Group.Use, params: ["*chain"], do: "self.chain = go_extend(self.chain, chain)"}
  - name: github.com/labstack/echo.Group.Group
    params: [path, "*chain"]
    do: return object("github.com/labstack/echo.Group", "prefix", concat(self.prefix, path), "routes", self.routes, "chain", go_extend(self.chain, chain))
  - name: [github.com/labstack/echo.Group.Add, github.com/labstack/echo.Group.Match]
    params: [methods, path, handler, "*chain"]
    do: |
      entry := go_add_route(self, methods, concat("/", trim_prefix(concat(self.prefix, path), "/")), handler)
      entry.chain = go_extend(self.chain, chain)
      return entry
  - {name: [github.com/labstack/echo.Group.Any, github.com/labstack/echo.Group.RouteNotFound], params: ["*args"], do: 'return self.Add("*", args...)'}
  - {name: github.com/labstack/echo.Group.GET, params: ["*args"], do: 'return self.Add("GET", args...)'}
  - {name: github.com/labstack/echo.Group.HEAD, params: ["*args"], do: 'return self.Add("HEAD", args...)'}
  - {name: github.com/labstack/echo.Group.POST, params: ["*args"], do: 'return self.Add("POST", args...)'}
  - {name: github.com/labstack/echo.Group.PUT, params: ["*args"], do: 'return self.Add("PUT", args...)'}
  - {name: github.com/labstack/echo.Group.PATCH, params: ["*args"], do: 'return self.Add("PATCH", args...)'}
  - {name: github.com/labstack/echo.Group.DELETE, params: ["*args"], do: 'return self.Add("DELETE", args...)'}
  - {name: github.com/labstack/echo.Group.OPTIONS, params: ["*args"], do: 'return self.Add("OPTIONS", args...)'}
  - {name: [github.com/labstack/echo.Group.Static, github.com/labstack/echo.Group.StaticFS], params: [path], returns: 'self.GET(concat(path, "*"), func(c) {})'}
  - {name: github.com/labstack/echo.Group.File, params: [path], returns: "self.GET(path, func(c) {})"}
  # A parameter that ends the path takes all the rest of it.
  - name: github.com/labstack/echo.Echo.ServeHTTP
    params: [w, r]
    do: |
      entry := go_choose_route(self)
      local.param = func(name) { return input("path", name, cond(includes(entry.path, concat(":", name, "/")), "[^/]*", "(?s).*")) }
      go_name_route(entry.methods, go_braces(entry.path), entry.handler)
      w.Writer = w
      c := object("github.com/labstack/echo.Context", "app", self, "writer", w, "request", r, "keys", dict())
      err := go_wrap(go_extend(self.everywhere, entry.chain), entry.handler)(c)
      if err != nil && self.HTTPErrorHandler { self.HTTPErrorHandler(err, c) }

  - name: [github.com/labstack/echo/middleware.Recover, github.com/labstack/echo/middleware.RecoverWithConfig]
    returns: func(next) { return func(c) { return protect("request", "echo's Recover", func() { return next(c) }) } }
  - name: [github.com/labstack/echo/middleware.Logger, github.com/labstack/echo/middleware.LoggerWithConfig, github.com/labstack/echo/middleware.CORS, github.com/labstack/echo/middleware.CORSWithConfig,
      github.com/labstack/echo/middleware.Gzip, github.com/labstack/echo/middleware.RequestID, github.com/labstack/echo/middleware.Secure, github.com/labstack/echo/middleware.BodyLimit,
      github.com/labstack/echo/middleware.CSRF, github.com/labstack/echo/middleware.RemoveTrailingSlash]
    returns: go_pass
  # Whom these let through is up to the application's validator.
  - name: [github.com/labstack/echo/middleware.BasicAuth, github.com/labstack/echo/middleware.KeyAuth]
    returns: func(next) { return func(c) { event("requires", "unknown"); return next(c) } }

  - {name: github.com/labstack/echo.Context.Request, returns: self.request}
  - {name: github.com/labstack/echo.Context.SetRequest, params: [r], do: self.request = r}
  - {name: github.com/labstack/echo.Context.Response, returns: self.writer}
  - {name: github.com/labstack/echo.Context.Echo, returns: self.app}
  - {name: github.com/labstack/echo.Context.Logger, returns: self.app.Logger}
  - {name: github.com/labstack/echo.Context.Set, params: [key, value], do: "put(self.keys, key, value)"}
  - {name: github.com/labstack/echo.Context.Get, params: [key], do: "return at(self.keys, key, local.foreign)"}
  - {name: github.com/labstack/echo.Context.Path, returns: generated()}
  - {name: github.com/labstack/echo.Context.Param, params: [name], do: return local.param(name)}
  - {name: github.com/labstack/echo.Context.QueryParam, params: [name], returns: self.request.URL.Query().Get(name)}
  - {name: github.com/labstack/echo.Context.QueryParams, returns: self.request.URL.Query()}
  - {name: github.com/labstack/echo.Context.QueryString, returns: self.request.URL.RawQuery}
  - {name: github.com/labstack/echo.Context.FormValue, params: [name], returns: self.request.FormValue(name)}
  - {name: github.com/labstack/echo.Context.FormParams, returns: "go_result(self.request.Form, nil)"}
  - {name: github.com/labstack/echo.Context.FormFile, params: [name], returns: "go_result(go_upload(name), nil)"}
  - {name: github.com/labstack/echo.Context.MultipartForm, returns: "go_result(self.request.MultipartForm, nil)"}
  - {name: github.com/labstack/echo.Context.Cookie, params: [name], returns: self.request.Cookie(name)}
  - {name: github.com/labstack/echo.Context.RealIP, returns: self.request.Header.Get("X-Forwarded-For")}
  - {name: github.com/labstack/echo.Context.Bind, params: [target], do: 'return go_decode(input("body"), "json", target)'}
  - name: github.com/labstack/echo.Context.Validate
    params: [value]
    do: return cond(self.app.Validator == nil, go_error("validator not registered"), self.app.Validator.Validate(value))

  - {name: github.com/labstack/echo.Context.SetCookie, params: [c], do: 'lib("net/http.SetCookie")(nil, c)'}
  - {name: [github.com/labstack/echo.Context.NoContent, github.com/labstack/echo.Context.Error], do: return}
  - {name: github.com/labstack/echo.Context.String, params: [code, s], do: 'go_render(self.writer, "text/plain", s)'}
  - {name: [github.com/labstack/echo.Context.HTML, github.com/labstack/echo.Context.HTMLBlob], params: [code, s], do: 'go_render(self.writer, "text/html", s)'}
  - {name: [github.com/labstack/echo.Context.JSON, github.com/labstack/echo.Context.JSONPretty], params: [code, value], do: 'go_render(self.writer, "application/json", go_json(value, true))'}
  - {name: github.com/labstack/echo.Context.JSONBlob, params: [code, s], do: 'go_render(self.writer, "application/json", s)'}
  - {name: github.com/labstack/echo.Context.Blob, params: [code, media, s], do: "go_render(self.writer, media, s)"}
  - {name: github.com/labstack/echo.Context.Stream, params: [code, media, r], do: "go_render(self.writer, media, go_read(r))"}
  - name: github.com/labstack/echo.Context.Render
    params: [code, name, data]
    do: |
      page := object("strings.Builder")
      err := self.app.Renderer.Render(page, name, data, self)
      return err || self.HTML(code, page.String())
  - {name: github.com/labstack/echo.Context.Redirect, params: [code, url], do: go_redirect(url)}
  - {name: [github.com/labstack/echo.Context.File, github.com/labstack/echo.Context.Attachment, github.com/labstack/echo.Context.Inline], params: [name], returns: go_may_fail(go_path(name))}
