language: javascript
library: Express's requests and responses, and its usual middleware
reference: https://expressjs.com/en/4x/api.html#req

types:
  - {name: express.Request, extends: http.ServerRequest}
  - {name: express.Response, extends: http.ServerResponse}
  - {name: multer.Uploads}

values:
  - {name: express.Request.originalUrl, value: web_target()}
  - {name: express.Request.path, value: web_path()}
  - {name: [express.Request.hostname, express.Request.host], value: web_header("host")}
  - {name: express.Request.subdomains, value: 'split(web_header("host"), ".")'}
  - {name: express.Request.protocol, value: 'express_forwarded(self, "x-forwarded-proto", generated("https?"))'}
  - {name: express.Request.ip, value: 'express_forwarded(self, "x-forwarded-for", web_address())'}
  - {name: express.Request.ips, value: many(self.ip)}
  - {name: [express.Request.secure, express.Request.xhr, express.Request.fresh, express.Request.stale], value: maybe()}
  - {name: express.Request.route, value: 'js_record("path", local.express_mount)'}

functions:
  - {name: [express.Request.get, express.Request.header], params: [name], returns: web_header(name)}
  - name: express.Request.param
    params: [name]
    returns: web_option(self.params, name) || web_option(self.body, name) || self.query[name]
  - name: [express.Request.is, express.Request.accepts, express.Request.acceptsLanguages, express.Request.acceptsEncodings, express.Request.acceptsCharsets]
    params: ["*offers"]
    returns: cond(len(offers) == 0, many(web_header("accept")), cond(maybe(), element(web_flatten(offers)), false))

  - name: [express.Response.status, express.Response.sendStatus, express.Response.clearCookie, express.Response.vary, express.Response.links]
    returns: self
  - {name: [express.Response.set, express.Response.header, express.Response.append], params: [name, value], do: 'web_set_header(self, name, value)', returns: self}
  - {name: express.Response.get, params: [name], returns: self.getHeader(name)}
  - {name: [express.Response.type, express.Response.contentType], params: [type], do: 'web_set_type(self, type_)', returns: self}
  - {name: express.Response.attachment, do: self._download = true, returns: self}
  - {name: express.Response.send, params: [body, late], do: 'web_send(self, cond(kind(body) == "int", late, body), "text/html")', returns: self}
  - {name: [express.Response.json, express.Response.jsonp], params: [body], do: 'web_show(self, json_encode(body), "application/json")', returns: self}
  - name: [express.Response.redirect, express.Response.location]
    params: ["*args"]
    do: web_redirect(args[len(args)-1])
    returns: self
  - name: [express.Response.sendFile, express.Response.sendfile]
    params: [path, "*args"]
    do: |
      web_send_file(path, express_root(args))
      web_notify(args)
  - name: express.Response.download
    params: [path, "*args"]
    do: |
      if root := express_root(args); root != nil { web_send_file(path, root) } else { sink("path_traversal", "path", text(path)) }
      web_notify(args)
  - name: express.Response.format
    params: [offers]
    do: |
      for _, type_ := range keys(offers) {
        if maybe() {
          if type_ != "default" { web_set_type(self, type_) }
          return offers[type_](self.req, self)
        }
      }
  - name: express.Response.render
    params: [view, data, done]
    do: |
      if kind(data) == "function" { data, done = nil, data }
      page := express_render(self.app, view, list(self.locals, data))
      if done != nil { return done(nil, page) }
      web_show(self, page, "text/html")
  - name: express.Application.render
    params: [view, data, done]
    do: |
      if kind(data) == "function" { data, done = nil, data }
      done(nil, express_render(self, view, list(data)))

  - name: [express.json, express.urlencoded, body-parser, body-parser.json, body-parser.urlencoded]
    params: [options]
    do: |
      verify := web_option(options, "verify")
      return express_middleware(func(req, res) {
        if verify { verify(req, res, web_body()) }
        req.body = web_json()
      })
  # Each parser takes only its own content types, so an earlier one's result may remain.
  - name: [express.text, express.raw, body-parser.text, body-parser.raw]
    returns: express_middleware(func(req) { req.body = cond(req.body == nil, web_body(), oneof(req.body, web_body())) })
  - name: cookie-parser
    returns: express_middleware(func(req) { req.cookies, req.signedCookies = web_cookies(), unknown("a signed cookie") })
  - name: express-session
    params: [options]
    returns: js_session(options)
  - name: cookie-session
    returns: express_middleware(func(req) { req.session = object("http.Session") })
  - name: csurf
    returns: express_middleware(func(req) { req.csrfToken = func() { return generated(`[\w-]+`) } })
  - name: [connect-flash, express-flash]
    do: |
      return express_middleware(func(req) {
        req.flash = func(kind, message) {
          if message != nil { return store("session.flash", message) }
          return many(stored("session.flash"))
        }
      })
  - name: [express.static, serve-static, serve-favicon, serve-index, cors, helmet, helmet.*, compression, morgan, method-override, nocache,
           dont-sniff-mimetype, response-time, express-rate-limit, express-rate-limit.rateLimit, errorhandler, connect-timeout]
    returns: express_middleware(nil)

  - {name: multer, params: [options], do: 'return object("multer.Uploads", "_options", options)'}
  - {name: multer.diskStorage, params: [options], do: return options}
  - {name: multer.memoryStorage, returns: js_record()}
  - name: multer.Uploads.single
    params: [field]
    returns: express_middleware(func(req) { req.file = multer_receive(self, req, field) })
  - name: [multer.Uploads.array, multer.Uploads.any]
    params: [field]
    returns: express_middleware(func(req) { req.files = many(multer_receive(self, req, field || "*")) })
  - name: multer.Uploads.fields
    params: [fields]
    do: |
      return express_middleware(func(req) {
        req.files = js_record()
        for _, field := range fields { put(req.files, field.name, many(multer_receive(self, req, field.name))) }
      })
  - {name: multer.Uploads.none, returns: 'express_middleware(func(req) { req.body = web_json() })'}

helpers:
  - name: express_forwarded
    params: [req, header, direct]
    do: |
      if req.app == nil || !at(req.app._settings, "trust proxy", nil) { return direct }
      return unknown("a header that a proxy may or may not replace", web_header(header))
  - name: express_root
    params: [args]
    do: for _, arg := range args { if kind(arg) == "object" { return web_option(arg, "root") } }
  - name: express_render
    params: [app, view, layers]
    do: |
      sink("path_traversal", "path", text(view))
      data := web_merge(web_option(app, "locals"), layers...)
      return view_render(view, data, cond(app == nil, dict(), app._settings))
  # Busboy keeps only the last component of a file's name, unless told to preserve the path.
  - name: multer_receive
    params: [uploads, req, field]
    do: |
      options := uploads._options
      pattern := cond(web_option(options, "preservePath"), `(?s).*`, `[^/\\]*[^/\\.][^/\\]*`)
      req.body = web_json()
      upload := js_record("fieldname", field, "originalname", input("upload name", field, pattern), "mimetype", input("upload header", field, `[!-~]+`),
        "buffer", input("upload", field, `(?s).*`), "size", length(input("upload", field, `(?s).*`)))
      ask := func(f, fallback) {
        if kind(f) != "function" { return f || fallback }
        answer := nil
        f(req, upload, func(error, value) { if !error { answer = value } })
        if !answer { halt() }
        return answer
      }
      ask(web_option(options, "fileFilter"), true)
      storage := web_option(options, "storage")
      upload.destination = ask(web_option(storage, "destination"), web_option(options, "dest") || "/tmp")
      upload.filename = ask(web_option(storage, "filename"), generated(`[0-9a-f]{32}`))
      upload.path = path_join(upload.destination, upload.filename)
      sink("path_traversal", "path", upload.path)
      return upload
