language: javascript
library: Node's HTTP servers, and the requests and responses that the web frameworks share
reference: https://nodejs.org/api/http.html

types:
  - name: [http.Server, http.ServerRequest, http.ServerResponse, http.RequestHeaders, http.Session]

values:
  - {name: http.ServerRequest.url, value: web_target()}
  - {name: http.ServerRequest.method, value: 'input("method", "method", local.methods || `[A-Z]+`)'}
  - {name: http.ServerRequest.headers, value: web_headers()}
  - {name: http.ServerRequest.rawHeaders, value: many(web_header("*"))}
  - {name: http.ServerRequest.httpVersion, value: 'generated(`1\.[01]`)'}
  - name: [http.ServerRequest.socket, http.ServerRequest.connection]
    value: js_record("remoteAddress", web_address(), "remotePort", web_port(), "encrypted", maybe(), "destroy", func() {})
  - {name: [http.ServerResponse.headersSent, http.ServerResponse.writableEnded, http.ServerResponse.finished], value: maybe()}
  - {name: http.ServerResponse.statusCode, value: 'to_int(generated(`[1-5]\d\d`))'}
  - {name: [http.Session.id, http.ServerRequest.sessionID], value: 'generated(`[\w-]+`)'}
  - {name: http.Session.cookie, value: js_record()}

functions:
  - name: [http.createServer, https.createServer, http2.createServer, http2.createSecureServer, http.Server, https.Server]
    params: ["*args"]
    do: |
      server := object("http.Server")
      for _, arg := range args { if kind(arg) == "function" || kind(arg) == "data" { server.on("request", arg) } }
      return server
  - name: [http.Server.on, http.Server.once, http.Server.addListener]
    params: [event, listener]
    do: |
      if is(listener, "express.Application") { return self }
      if event == "request" || event == "checkContinue" {
        serve(func() {
          route("*", "/{path}", listener)
          listener(web_request("http.ServerRequest"), web_response("http.ServerResponse"))
        })
      } else if event == "upgrade" || event == "connect" {
        serve(func() { listener(web_request("http.ServerRequest"), object("net.Peer"), web_body()) })
      } else {
        escape(listener)
      }
      return self
  - name: [http.Server.listen, http.Server.close, http.Server.setTimeout]
    params: ["*args"]
    do: web_notify(args)
    returns: self
  - {name: http.Server.address, returns: 'js_record("address", operator("configuration", "address"), "port", web_port())'}

  - name: [http.RequestHeaders.@member, http.RequestHeaders.@index]
    params: [name]
    returns: web_header(name)
  - name: [http.ServerRequest.on, http.ServerRequest.once, http.ServerRequest.addListener]
    params: [event, listener]
    do: web_listen(event, listener, web_body())
    returns: self
  - {name: http.ServerRequest.@items, returns: many(web_body())}
  - {name: http.ServerRequest.read, returns: web_body()}
  - {name: http.ServerRequest.pipe, params: [target], do: target.write(web_body()), returns: target}
  - name: [http.ServerRequest.setEncoding, http.ServerRequest.pause, http.ServerRequest.resume, http.ServerRequest.destroy]
    returns: self
  # Middleware that has no model may have added any member.
  - {name: [http.ServerRequest.@member, http.ServerResponse.@member], params: [name], returns: local.foreign}
  - name: [http.ServerRequest.@escape, http.ServerResponse.@escape]
    params: [result]
    do: local.foreign = result

  - {name: [http.ServerResponse.setHeader, http.ServerResponse.appendHeader], params: [name, value], do: 'web_set_header(self, name, value)', returns: self}
  - {name: http.ServerResponse.getHeader, params: [name], returns: 'at(self._headers, lower(name), nil)'}
  - {name: [http.ServerResponse.removeHeader, http.ServerResponse.flushHeaders, http.ServerResponse.destroy]}
  - name: http.ServerResponse.writeHead
    params: [status, message, headers]
    do: web_set_headers(self, headers || message)
    returns: self
  # With no type given, browsers guess it from the body.
  - name: [http.ServerResponse.write, http.ServerResponse.end]
    params: [body]
    do: if kind(body) == "function" { body() } else { web_show(self, body, "text/html") }
    returns: self
  - name: [http.ServerResponse.on, http.ServerResponse.once, http.ServerResponse.setTimeout]
    params: ["*args"]
    do: web_notify(args)
    returns: self

  # A session is signed or kept on the server, so it holds only what the project wrote to it.
  - name: [http.Session.@member, http.Session.@index]
    params: [name]
    returns: web_principal(stored(cond(known(name), concat("session.", name), "")))
  - name: [http.Session.@setmember, http.Session.@setindex]
    params: [name, value]
    do: |
      web_session_put(name, value)
      if known(name) { assign(self, name, value) }
  - name: [http.Session.regenerate, http.Session.destroy, http.Session.save, http.Session.reload, http.Session.touch]
    params: ["*args"]
    do: web_notify(args)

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
  - {name: web_merge, params: ["*sources"], do: 'merged := js_record(); for _, source := range sources { if kind(source) != "nil" { js_assign(merged, source) } }; return merged'}
  - {name: web_option, params: [options, name], returns: 'cond(kind(options) == "nil", nil, get(options, name, nil))'}
  - {name: web_list, params: [x], returns: 'cond(kind(x) == "list" || kind(x) == "tuple", x, cond(kind(x) == "nil", list(), list(x)))'}
  - name: web_flatten
    params: [items]
    do: |
      flat := list()
      for _, item := range items {
        for _, inner := range web_list(item) {
          for _, leaf := range web_list(inner) { push(flat, leaf) }
        }
      }
      return flat
  - name: web_notify
    params: [args]
    do: for _, arg := range args { if kind(arg) == "function" { js_later(arg) } }
  - name: web_arity
    params: [f]
    returns: cond(kind(f) == "function", len(describe(f).params || list()), 0)
  - {name: web_is_foreign, params: [f], returns: 'kind(f) == "data" || kind(f) == "library"'}
  # Middleware that has no model is taken to pass the request on, perhaps with more members.
  - name: web_pass_foreign
    params: [f]
    do: local.foreign = unknown("a value from middleware that is not modelled", f)
  - name: web_major
    params: [dependency, fallback]
    do: |
      declared := version(dependency) || ""
      return cond(matches(declared, `\d`, "re2", "search"), to_int(regex_group(declared, `(\d+)`, "re2", "search", 1)), fallback)

  # _held is what code that takes the whole request receives.
  - {name: web_request, params: [type], returns: 'object(type_, "_held", web_body())'}
  - {name: web_response, params: [type], returns: 'object(type_, "_headers", dict(), "_download", false)'}
  - {name: web_target, returns: 'input("path", "target", `/[^\x00-\x20]*`)'}
  - {name: web_path, returns: 'input("path", "path", `/[^\x00-\x20?#]*`)'}
  - {name: web_query, returns: 'decode(input("query"), "form")'}
  - {name: web_cookies, returns: 'decode(input("cookie"), "form")'}
  - {name: web_body, returns: 'input("body", "body", `(?s).*`)'}
  - {name: web_json, returns: 'decode(web_body(), "json")'}
  - {name: web_header, params: [name], returns: 'input("header", lower(name), `[^\r\n]*`)'}
  - {name: web_headers, returns: 'typed(decode(input("header"), "headers"), "http.RequestHeaders")'}
  - {name: web_address, returns: 'input("connection", "address", `[0-9a-f.:]+`)'}
  - {name: web_port, returns: 'to_int(generated(`\d{1,5}`))'}
  - name: web_listen
    params: [event, listener, data]
    do: |
      switch event {
      case "data", "message":
        protect("process", "nothing recovers a listener's error", func() { listener(data) })
      case "end", "readable":
        protect("process", "nothing recovers a listener's error", func() { listener() })
      default:
        spawn(func() { if maybe() { listener(unknown("the details of an event")) } })
      }

  - name: web_show
    params: [response, body, type]
    do: |
      if kind(body) == "nil" { return }
      event("reply", body)
      // Where no script can run, the sink is met with nothing in it.
      return sink("xss", "html", cond(web_runs_script(response, type_), body, ""))
  - name: web_runs_script
    params: [response, type]
    do: |
      type_ = text(at(response._headers, "content-type", type_))
      return !response._download && matches(type_, `(?i)\s*(text/html|application/xhtml|image/svg|text/xml|application/xml)`, "re2", "prefix")
  # Structures are sent as JSON, and text as the given type.
  - name: web_send
    params: [response, body, type]
    do: |
      if one_of(kind(body), "map", "list", "tuple", "object") { return web_show(response, json_encode(body), "application/json") }
      return web_show(response, body, type_)
  - name: web_set_type
    params: [response, type]
    do: |
      if known(type_) && !includes(type_, "/") {
        type_ = at(dict("html", "text/html", "htm", "text/html", "svg", "image/svg+xml", "xml", "application/xml",
          "xhtml", "application/xhtml+xml"), lower(after_last(type_, ".")), "application/octet-stream")
      }
      put(response._headers, "content-type", type_)
  - name: web_set_header
    params: [response, name, value]
    do: |
      if kind(name) == "object" { return web_set_headers(response, name) }
      if !known(name) { return }
      put(response._headers, lower(name), value)
      switch lower(name) {
      case "content-disposition":
        response._download = has_prefix(text(value), "attachment")
      case "location":
        web_redirect(value)
      }
  - name: web_set_headers
    params: [response, headers]
    do: |
      if kind(headers) != "object" { return }
      for _, name := range keys(headers) { web_set_header(response, name, headers[name]) }
  - name: web_redirect
    params: [url]
    do: sink("open_redirect", "redirect", text(url))
  # The send package refuses ".." in the path, but not in its root.
  - name: web_send_file
    params: [path, root]
    do: |
      if root != nil { return sink("path_traversal", "path:folder", text(root)) }
      if !matches(text(path), `(^|[\\/])\.\.([\\/]|$)`, "re2", "search") { sink("path_traversal", "path", text(path)) }

  # Route patterns: /users/:id, with :id(\d+), :id?, * and *name.
  - name: web_join
    params: [prefix, path]
    do: |
      if path == "/" || path == "" { return prefix }
      return concat(prefix, cond(known(path) && !has_prefix(path, "/"), "/", ""), cond(known(path), trim_suffix(path, "/"), path))
  - name: web_name_route
    params: [methods, path, handler]
    do: |
      if methods != "*" { local.methods = join(web_list(methods), "|") }
      if known(path) { path = regex_replace(path, `[:*](\w+)(\([^/]*\))?[?*+]?`, "re2", "{$1}") || "/" }
      route(methods, path, handler)
  # A parameter is decoded after matching, so it may hold any text.
  - name: web_params
    params: [path]
    do: |
      if !known(path) || includes(path, "(?<") || matches(path, `(^|[^\w])\(|\*\w`, "re2", "search") { return decode(input("path"), "form") }
      params := js_record()
      for _, part := range split(path, ":")[1:] {
        name := regex_group(part, `(\w*)`, "re2", "prefix", 1)
        pattern := `(?s).+`
        if matches(part, `\w+\((\\[dw]|\[(\w-\w|\w|-)+\]|[\w|+{},-])+\)`, "re2", "prefix") { pattern = concat("(?i)", before(after(part, "("), ")")) }
        put(params, name, input("path", name, pattern))
      }
      if includes(path, "*") {
        put(params, "0", input("path", "*", `(?s).*`))
        put(params, "*", input("path", "*", `(?s).*`))
      }
      return params
  # Whether every request for `path` also matches `pattern`, or with `prefix` lies under it.
  - name: web_covers
    params: [pattern, path, prefix]
    do: |
      if !known(pattern) || !known(path) { return prefix && maybe() }
      if pattern == path { return true }
      if !includes_any(pattern, ":*({") { return prefix && has_prefix(lower(path), concat(lower(pattern), "/")) }
      if includes_any(pattern, "({?+") { return prefix && maybe() }
      pattern = regex_replace(regex_replace(replace(pattern, ".", `\.`), `\*\w*`, "re2", ".*"), `:\w+`, "re2", `[^/*]+`)
      return matches(path, concat("(?i)", pattern, cond(prefix, "(/.*)?", "")), "re2", "full")
  - name: web_is_path
    params: [x]
    returns: kind(x) == "text" || is(x, "js.RegExp") || kind(x) == "list" && len(x) > 0 && (kind(x[0]) == "text" || is(x[0], "js.RegExp"))
  - name: web_paths
    params: [x]
    do: |
      paths := list()
      for _, path := range web_list(x) { push(paths, cond(is(path, "js.RegExp"), concat("/(", path.source, ")"), path)) }
      return paths
