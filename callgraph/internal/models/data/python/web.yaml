language: python
library: the requests and responses that the web frameworks have in common

types:
  - name: web.Values
  - name: web.Session
  - name: web.Headers
  - name: web.Upload

values:
  - name: [web.Upload.filename, web.Upload.content_type, web.Upload.mimetype]
    value: input("upload header", self._name)
  - name: [web.Upload.stream, web.Upload.file]
    value: py_stream(input("upload", self._name))
  - name: [web.Upload.size, web.Upload.content_length]
    value: length(input("upload", self._name))
  - name: web.Upload.headers
    value: web_values("upload header")

functions:
  # web.Values is one channel of a request: its query, form, cookies, headers or files.
  - name: web.Values.get
    params: [key, default, type]
    do: |
      if type_ == nil { return web_optional(self, key, default_) }
      result := default_
      attempt(func() { if web_sent(self._channel, key) { result = type_(web_value(self, key)) } }, func(e) {})
      return result
  - name: [web.Values.pop, web.Values.setdefault]
    params: [key, default]
    returns: web_optional(self, key, default_)
  - name: [web.Values.@index, web.Values.__getitem__]
    params: [key]
    returns: web_value(self, key)
  - name: web.Values.@setindex
    params: [key, value]
    do: put(self._set, key, value)
  - name: web.Values.@contains
    params: [key]
    returns: has(self._set, key) || web_sent(self._channel, key)
  - name: web.Values.@truth
    returns: web_sent(self._channel, "anything")
  - name: [web.Values.getlist, web.Values.get_all]
    params: [key, type]
    do: |
      value := web_any_value(self, key)
      if kind(type_) == "function" || kind(type_) == "class" || kind(type_) == "library" { value = type_(value) }
      return many(value)
  - name: [web.Values.keys, web.Values.@items]
    returns: many(web_any_key(self))
  - name: web.Values.values
    returns: many(web_any_value(self, "*"))
  - name: web.Values.listvalues
    returns: many(many(web_any_value(self, "*")))
  - name: [web.Values.items, web.Values.multi_items, web.Values.to_wsgi_list]
    returns: many(tuple(web_any_key(self), web_any_value(self, "*")))
  - name: web.Values.lists
    returns: many(tuple(web_any_key(self), many(web_any_value(self, "*"))))
  - name: [web.Values.to_dict, web.Values.dict]
    returns: decode(input(self._channel), "form")
  - name: web.Values.copy
    returns: object("web.Values", "_channel", self._channel, "_held", self._held, "_set", copy(self._set))
  - name: web.Values.update
    params: [other, "**named"]
    do: |
      for _, key := range keys(other || named) { put(self._set, key, (other || named)[key]) }
  - name: web.Values.urlencode
    returns: url_encode(input(self._channel), "=&", true)
  - name: web.Values.@text
    returns: mangle(input(self._channel))
  - name: web.Values.__len__
    returns: length(input(self._channel))

  - name: [web.Upload.read, web.Upload.readline, web.Upload.getvalue]
    returns: input("upload", self._name)
  - name: [web.Upload.readlines, web.Upload.chunks, web.Upload.@items]
    returns: many(input("upload", self._name))
  - name: [web.Upload.seek, web.Upload.close]
  - name: [web.Upload.open, web.Upload.__enter__]
    returns: self
  - name: web.Upload.__exit__
  - name: web.Upload.@truth
    returns: web_sent("upload", self._name)
  - name: web.Upload.@text
    returns: self.filename
  - name: web.Upload.save
    params: [dst]
    do: |
      if web_is_stream(dst) { return dst.write(self.read()) }
      sink("path_traversal", "path", text(dst))
      write_file(text(dst), self.read())

  # A session is signed or kept on the server, so it holds only what the project wrote to it.
  - name: [web.Session.get, web.Session.pop]
    params: [key, default]
    returns: cond(maybe(), web_session_value(key), default_)
  - name: web.Session.@index
    params: [key]
    returns: web_session_value(key)
  - name: web.Session.@setindex
    params: [key, value]
    do: web_session_put(key, value)
  - name: web.Session.setdefault
    params: [key, default]
    do: self[key] = default_
    returns: self[key]
  - name: web.Session.update
    params: [other, "**named"]
    do: |
      for _, key := range keys(other || named) { self[key] = (other || named)[key] }
  - name: [web.Session.@contains, web.Session.has_key]
    params: [key]
    returns: cond(known(key), web_session_value(key) != nil, maybe())
  - name: [web.Session.@truth, web.Session.test_cookie_worked]
    returns: maybe()
  - name: [web.Session.keys, web.Session.values, web.Session.@items]
    returns: many(stored(""))
  - name: web.Session.items
    returns: many(tuple(stored(""), stored("")))
  - name: [web.Session.clear, web.Session.flush, web.Session.save, web.Session.cycle_key, web.Session.set_expiry,
           web.Session.set_test_cookie, web.Session.delete_test_cookie, web.Session.__delitem__]

  # web.Headers are those of a response.
  - name: [web.Headers.@setindex, web.Headers.set, web.Headers.add, web.Headers.append, web.Headers.add_header, web.Headers.setdefault]
    params: [key, value]
    do: web_set_header(self._response, key, value)
  - name: [web.Headers.update, web.Headers.extend]
    params: [headers]
    do: web_set_headers(self._response, headers)
  - name: [web.Headers.@index, web.Headers.get, web.Headers.pop]
    params: [key, default]
    returns: at(self._response._headers, lower(key), default_ || generated(`[ -~]*`))
  - name: [web.Headers.@contains, web.Headers.has_key]
    returns: maybe()
  - name: [web.Headers.remove, web.Headers.__delitem__]

helpers:
  - name: web_values
    params: [channel]
    # _held is what code that takes the whole collection receives.
    returns: object("web.Values", "_channel", channel, "_held", input(channel), "_set", dict())
  # Where one of these tests holds, the caller has passed a guard.
  - name: web_signed_in
    do: |
      signed_in := web_sent("session", "user")
      if signed_in { event("requires", "user") }
      return signed_in
  - name: web_granted
    params: [test, role]
    do: if test { web_require_role(role) }
    returns: test
  - name: web_require_role
    params: [role]
    do: if kind(role) == "text" && known(role) { event("requires", "role", role) } else { event("requires", "unknown") }
  - name: web_sent
    params: [channel, name]
    returns: cond(known(name), input("presence", concat(channel, " ", name), "[01]") == "1", maybe())
  - name: web_value
    params: [values, key]
    do: |
      if has(values._set, key) { return at(values._set, key, nil) }
      return web_read(values._channel, key)
  - name: web_read
    params: [channel, key]
    do: |
      switch channel {
      case "header":
        return web_header(key)
      case "environ":
        return wsgi_variable(key)
      case "upload":
        return object(local.upload_type || "web.Upload", "_name", key, "_held", input("upload", key))
      }
      return input(channel, key, `(?s).*`)
  # A name may be sent many times, and a test of its first value says nothing of the others.
  - name: web_any_value
    params: [values, key]
    returns: cond(values._channel == "environ", web_header("*"), web_read(values._channel, concat(key, "[]")))
  - name: web_any_key
    params: [values]
    returns: input(concat(values._channel, " name"), "*", cond(values._channel == "header", `[!-9;-~]+`, `(?s).*`))
  - name: web_optional
    params: [values, key, default]
    do: |
      // An input may be nil or any text already, so such a default adds no case.
      if known(default_) && one_of(kind(default_), "text", "nil") && values._channel != "upload" { return web_value(values, key) }
      return cond(has(values._set, key) || web_sent(values._channel, key), web_value(values, key), default_)
  - name: web_header
    params: [name]
    returns: input("header", replace(lower(name), "_", "-"), `[^\r\n]*`)
  # Only Django and recent Werkzeug check the characters of the Host header.
  - name: web_host
    returns: cond(py_at_least("werkzeug", 3, 2), web_checked_host(), web_header("host"))
  - name: web_checked_host
    returns: input("header", "host", `[A-Za-z0-9.:\[\]-]+`)
  - name: web_scheme
    returns: generated("https?")
  - name: web_origin
    returns: concat(web_scheme(), "://", web_host())
  - name: web_address
    do: |
      if state.web_proxied { return unknown("a header that a proxy may or may not replace", web_header("x-forwarded-for")) }
      return input("connection", "address", `[0-9a-f.:]+`)
  - name: web_method
    returns: input("method", "method", local.methods || `[A-Z]+`)
  - name: web_path
    returns: cond(local.path == nil, input("path", "path", `(?s)/.*`), local.path)
  - name: web_query_string
    returns: input("query", "query string", `[^\x00-\x20]*`)
  - name: web_body
    returns: input("body", "body", `(?s).*`)
  - name: web_json
    returns: decode(web_body(), "json")
  - name: web_is_stream
    params: [x]
    returns: is(x, "io.IOBase") || is(x, "web.Upload")
  - name: web_session_value
    params: [key]
    returns: web_principal(stored(cond(known(key), concat("session.", key), "")))
  - {name: web_principal, params: [caller], do: 'event("principal", caller)', returns: caller}
  # The session keeps an object itself, and so also what is put into that later.
  - name: web_session_put
    params: [key, value]
    do: |
      store(cond(known(key), concat("session.", key), "session.*"), value)
      sink("trust_boundary", "session", contents(key))
      sink("trust_boundary", "session", contents(value))
      if one_of(kind(value), "object", "list", "map", "set") { sink("trust_boundary", "session", unknown("what the object holds later")) }
  # A local URL built from a route's name: the values cannot change where it leads.
  - name: web_reverse
    params: [values]
    returns: concat("/", generated("[a-z]+"), "/", url_encode(text(contents(values)), "!$&'()*+,/:;=@", false))

  # A response keeps _body, _type and _headers. It is checked where the project makes it, and again
  # where it is returned, by when its type may have changed.
  - name: web_respond
    params: [response, body, type, headers]
    do: |
      response._body, response._type, response._headers, response._receipts = body, type_, dict(), nil
      response.headers = object("web.Headers", "_response", response)
      web_set_headers(response, headers)
      response._receipts = web_send(response)
      return response
  - name: web_send
    params: [response]
    returns: web_show(response._body, response._type)
  - name: web_show
    params: [body, type]
    do: |
      if kind(body) == "nil" || kind(type_) == "nil" { return }
      event("reply", body)
      // Where no script can run, the sink is met with nothing in it.
      if !web_runs_script(type_) { body = "" }
      receipts := list()
      for _, chunk := range cond(kind(body) == "list" || kind(body) == "tuple", body, list(body)) { push(receipts, sink("xss", "html", chunk)) }
      return receipts
  - name: web_runs_script
    params: [type]
    returns: matches(text(type_), `(?i)\s*(text/html|application/xhtml|image/svg|text/xml|application/xml)`, "re2", "prefix")
  - name: web_set_type
    params: [response, type]
    do: |
      response._type = type_
      if web_runs_script(type_) { return }
      for _, receipt := range response._receipts || list() { withdraw(receipt) }
  - name: web_set_header
    params: [response, key, value]
    do: |
      put(response._headers, lower(key), value)
      if !known(key) { return }
      switch lower(key) {
      case "content-type":
        web_set_type(response, value)
      case "content-disposition":
        if has_prefix(text(value), "attachment") { web_set_type(response, "application/octet-stream") }
      case "location":
        sink("open_redirect", "redirect", text(value))
      }
  - name: web_set_headers
    params: [response, headers]
    do: |
      switch kind(headers) {
      case "map":
        for _, key := range keys(headers) { web_set_header(response, key, headers[key]) }
      case "list", "tuple":
        for _, pair := range headers { web_set_header(response, pair[0], pair[1]) }
      }
  - name: web_send_file
    params: [source]
    do: |
      if !web_is_stream(source) { sink("path_traversal", "path", text(source)) }
