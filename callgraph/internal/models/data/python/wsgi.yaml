language: python
library: WSGI and the standard library's HTTP servers
reference: https://peps.python.org/pep-3333/

aliases:
  http.server.ThreadingHTTPServer: http.server.HTTPServer
  socketserver.ThreadingTCPServer: socketserver.TCPServer

types:
  - name: http.server.BaseHTTPRequestHandler
    sealed: true
  - name: http.server.SimpleHTTPRequestHandler
    extends: http.server.BaseHTTPRequestHandler
  - name: socketserver.TCPServer
  - name: http.server.HTTPServer
    extends: socketserver.TCPServer

values:
  - name: http.server.BaseHTTPRequestHandler.path
    value: input("path", "target", `[^\x00-\x20]+`)
  - name: http.server.BaseHTTPRequestHandler.requestline
    value: concat(web_method(), " ", self.path, " HTTP/1.1")
  - {name: http.server.BaseHTTPRequestHandler.command, value: web_method()}
  - {name: http.server.BaseHTTPRequestHandler.headers, value: web_values("header")}
  - {name: http.server.BaseHTTPRequestHandler.rfile, value: py_stream(web_body())}
  - name: http.server.BaseHTTPRequestHandler.client_address
    value: tuple(web_address(), to_int(generated("[0-9]+")))
  - name: http.server.BaseHTTPRequestHandler.wfile
    value: object("http.server.Writer", "_response", self._response)

functions:
  - name: [wsgiref.simple_server.make_server, werkzeug.make_server]
    params: [host, port, app]
    do: wsgi_serve(app)
    returns: object("socketserver.TCPServer")
  - name: [waitress.serve, bjoern.run]
    params: [app]
    do: wsgi_serve(app)
  - name: [gevent.pywsgi.WSGIServer, eventlet.wsgi.server]
    params: [listener, application]
    do: wsgi_serve(application)
    returns: object("socketserver.TCPServer")

  - name: [http.server.HTTPServer, socketserver.TCPServer]
    params: [server_address, RequestHandlerClass]
    do: if !is(RequestHandlerClass, "http.server.BaseHTTPRequestHandler") { escape(RequestHandlerClass) }
  - name: [socketserver.TCPServer.serve_forever, socketserver.TCPServer.handle_request, socketserver.TCPServer.shutdown,
           socketserver.TCPServer.server_close, socketserver.TCPServer.__exit__]
  - name: socketserver.TCPServer.__enter__
    returns: self
  # A handler class is served wherever it is defined: servers are started in too many ways to follow.
  - name: http.server.BaseHTTPRequestHandler.@subclass
    do: |
      methods := list()
      for _, name := range keys(web_members(self)) {
        if matches(name, `do_[A-Z]+`, "re2", "full") { push(methods, name[3:]) }
      }
      serve(func() {
        method := choose(methods)
        // With no type given, browsers guess it from the body.
        handler := object(self, "_response", web_respond(object("http.server.Response"), nil, "text/html", nil))
        local.methods = method
        route(method, "/{path}", get(self, concat("do_", method)))
        protect("connection", "socketserver", get(handler, concat("do_", method)))
        web_hooks(handler, `log_\w+|handle\w*|setup|finish|parse_request|\w+_string|__init__`)
      })
  - name: http.server.BaseHTTPRequestHandler.send_header
    params: [keyword, value]
    do: web_set_header(self._response, keyword, value)
  - name: [http.server.BaseHTTPRequestHandler.send_response, http.server.BaseHTTPRequestHandler.end_headers,
           http.server.BaseHTTPRequestHandler.send_error, http.server.BaseHTTPRequestHandler.log_message,
           http.server.BaseHTTPRequestHandler.log_error, http.server.Writer.flush]
  - name: http.server.BaseHTTPRequestHandler.address_string
    returns: web_address()
  - name: http.server.Writer.write
    params: [data]
    do: web_show(data, self._response._type)

helpers:
  - name: wsgi_variable
    params: [key]
    do: |
      if !known(key) { return web_header(key) }
      switch key {
      case "REQUEST_METHOD":
        return web_method()
      case "PATH_INFO":
        return web_path()
      case "QUERY_STRING":
        return web_query_string()
      case "REQUEST_URI", "RAW_URI":
        return concat(web_path(), "?", web_query_string())
      case "REMOTE_ADDR":
        return web_address()
      case "CONTENT_TYPE", "CONTENT_LENGTH":
        return web_header(key)
      case "wsgi.input":
        return py_stream(web_body())
      }
      if has_prefix(key, "HTTP_") { return web_header(key[5:]) }
      if matches(key, `SERVER_\w+|SCRIPT_NAME|wsgi\..+`, "re2", "full") { return operator("configuration", key) }
      return unknown(concat("the WSGI variable ", key))
  - name: wsgi_serve
    params: [app]
    do: |
      if is(app, "flask.Flask") || is(app, "django.core.handlers.Handler") { return }
      state.wsgi_served = true
      serve(func() {
        response := web_respond(object("wsgi.Response"), nil, "text/html", nil)
        start := func(status, headers) {
          web_set_headers(response, headers)
          return func(data) { web_show(data, response._type) }
        }
        route("*", "/{path}", app)
        protect("request", "the WSGI server", func() {
          body := app(web_values("environ"), start)
          web_show(body, response._type)
        })
      })
  # web_command serves a function whose arguments come from the operator's command line.
  - name: web_command
    params: [f]
    do: |
      if kind(f) != "function" { return escape(f) }
      serve(func() {
        args := dict()
        for _, param := range describe(f).params { put(args, param.name, operator("argument", param.name)) }
        apply(f, list(), args)
      }, "command")

startup: |
  // Servers are pointed at a module's `application` or `app`. A project may deploy several of the first name.
  started := state.wsgi_served
  for _, m := range modules() {
    for _, name := range list("application", "app") {
      if started || (state.wsgi_served && name == "app") || !has(m, name) { continue }
      app := get(m, name, nil)
      if kind(app) == "function" && len(describe(app).params) == 2 && describe(app).module == describe(m).name { wsgi_serve(app) }
    }
  }
