language: java
library: the requests and responses that the web frameworks have in common

functions:
  # web.Output is a response's body, as a stream or a writer.
  - {name: [web.Output.write, web.Output.print, web.Output.println], params: [data], do: 'if kind(data) != "nil" { web_write(data) }'}
  - name: web.Output.append
    params: [data]
    do: web_write(data)
    returns: self
  - name: [web.Output.printf, web.Output.format]
    params: ["*args"]
    do: web_write(lib("java.lang.String.format")(args...))
    returns: self
  - {name: [web.Output.flush, web.Output.close]}

  # web.Upload is a servlet's Part and Spring's MultipartFile.
  - {name: [web.Upload.getOriginalFilename, web.Upload.getSubmittedFileName, web.Upload.filename], returns: 'input("filename", self._name, `(?s).*`)'}
  - {name: [web.Upload.getContentType, web.Upload.getHeader], returns: 'input("upload header", self._name, `[^\r\n]*`)'}
  - {name: web.Upload.getName, returns: 'cond(self._name == "*", input("parameter name", "*", `(?s).*`), self._name)'}
  - {name: web.Upload.getBytes, returns: self._content}
  - {name: web.Upload.getInputStream, returns: java_stream(self._content)}
  - {name: web.Upload.getSize, returns: length(self._content)}
  - {name: web.Upload.isEmpty, returns: 'self._content == ""'}
  - name: [web.Upload.transferTo, web.Upload.write]
    params: [target]
    sinks:
      - {class: path_traversal, context: path, value: text(target)}
    do: write_file(text(target), self._content)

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
  - {name: web_parameter, params: [name], returns: 'input("parameter", name, `(?s).*`)'}
  - {name: web_header, params: [name], returns: 'input("header", lower(name), `[^\r\n]*`)'}
  - {name: web_cookie, params: [name], returns: 'input("cookie", name, `[^\r\n]*`)'}
  - {name: web_query, returns: 'input("query", "query string", `[^\x00-\x20]*`)'}
  - {name: web_raw_path, returns: 'input("path", "request URI", `/[^\x00-\x20?#]*`)'}
  - {name: web_body, returns: 'input("body", "body", `(?s).*`)'}
  - {name: web_method, returns: 'local.method || input("method", "method", `[A-Z]+`)'}
  - {name: web_upload, params: [name], returns: 'object("web.Upload", "_name", name, "_content", input("upload", name, `(?s).*`))'}
  - {name: web_enumeration, params: [value], returns: 'lib("java.util.Collections.enumeration")(many(value))'}
  - name: web_attributes
    do: if local.attributes == nil { local.attributes = dict() }
    returns: local.attributes

  # A browser guesses the type of a response that has none. Where no script can run, the sink is met with nothing in it.
  - name: web_write
    params: [data]
    do: |
      chunk, opening := text(data), local.open_markup || ""
      event("reply", chunk)
      if local.receipts == nil { local.receipts = list() }
      push(local.receipts, sink("xss", "html", cond(web_runs_script(), concat(opening, chunk), "")))
      // A tag or script that one write opens is the context of the next.
      if known(chunk) && known(opening) { local.open_markup = web_open_markup(concat(opening, chunk)) }
  - name: web_open_markup
    params: [page]
    do: |
      if last_index_of(lower(page), "<script") > last_index_of(lower(page), "</script") { return "<script>" }
      return cond(last_index_of(page, "<") > last_index_of(page, ">"), concat("<", after_last(page, "<")), "")
  - name: web_runs_script
    do: |
      if local.attachment { return false }
      if kind(local.content_type) == "nil" { return true }
      return !matches(local.content_type, `(?i)\s*(text/(plain|csv|css|javascript|json|event-stream)|application/(json|problem\+json|octet-stream|pdf|zip|javascript|vnd\.ms-)|image/(png|jpe?g|gif|webp))`, "re2", "prefix")
  - name: web_set_type
    params: [type]
    do: |
      local.content_type = text(type_)
      if web_runs_script() { return }
      for _, receipt := range local.receipts || list() { withdraw(receipt) }
  - name: web_set_header
    params: [name, value]
    do: |
      if !known(name) { return }
      switch lower(name) {
      case "content-type":
        web_set_type(value)
      case "content-disposition":
        local.attachment = has_prefix(lead(text(value)), "attachment")
      case "location":
        sink("open_redirect", "redirect", text(value))
      }

  - name: web_join
    params: ["*parts"]
    do: |
      path := ""
      for _, part := range parts {
        if kind(part) == "nil" { continue }
        if !known(part) { part = "{unknown}" }
        if trim(part, "/") != "" { path = concat(path, "/", trim(part, "/")) }
      }
      return path || "/"
  # Drops the expression from each {name:expression}.
  - {name: web_bare_path, params: [path], returns: 'regex_replace(path, `\{\*?\s*([\w.-]+)\s*(?::(?:[^{}]|\{[^{}]*\})*)?\}`, "re2", "{$1}")'}
  - name: web_path_variable
    params: [path, name, segment]
    do: |
      if includes(path, concat("{*", name, "}")) { return input("path", name, `(?s)/.*`) }
      value := input("path", name, segment)
      declared := concat(`\{\s*`, regex_quote(name, "re2"), `\s*:\s*((?:[^{}]|\{[^{}]*\})*)\}`)
      if matches(path, declared, "re2", "search") && !matches(value, regex_group(path, declared, "re2", "search", 1), "java", "full") { halt() }
      return value
  # web_covers tells whether a filter's pattern applies to a route; it is left open where only some of the route's paths match.
  # `deep` is the wildcard that spans segments: "*" for a servlet container, where "**" is plain text, and "**" for Spring.
  - name: web_covers
    params: [pattern, path, deep]
    do: |
      if !known(pattern) || !known(path) { return maybe() }
      if pattern == path || one_of(pattern, concat("/", deep), deep) { return true }
      if deep == "*" && includes(pattern, "**") { return false }
      stem, fixed := before(before(pattern, "*"), "{"), before(before(path, "*"), "{")
      if deep == "**" && after(pattern, stem) == "*" && has_prefix(fixed, stem) && !includes(path, "*") { return !includes(trim_prefix(path, stem), "/") }
      if after(pattern, stem) == deep && has_suffix(stem, "/") && has_prefix(concat(fixed, cond(fixed == path, "/", "")), stem) { return true }
      if has_prefix(pattern, "*.") && fixed == path { return has_suffix(path, pattern[1:]) }
      return (fixed != path && has_prefix(stem, fixed) || stem != pattern && has_prefix(fixed, stem)) && maybe()
  - name: web_covers_any
    params: [patterns, path, deep]
    do: |
      for _, pattern := range patterns {
        if web_covers(pattern, path, deep) { return true }
      }
      return false

  # web_convert turns a request's text into a declared type. What does not convert ends the request.
  - name: web_convert
    params: [type, value]
    do: |
      if type_ == nil || type_.kind == "text" { return value }
      name, inner := web_type_name(type_), at(type_.args, 0, nil)
      if type_.kind == "int" || one_of(name, "Integer", "Long", "Short", "BigInteger") { return to_int(value) }
      if type_.kind == "float" || one_of(name, "Double", "Float", "BigDecimal") { return to_float(value) }
      if type_.kind == "bool" || name == "Boolean" { return value == "true" }
      if type_.kind == "list" || one_of(name, "List", "Set", "Collection") { return many(web_convert(inner, each(decode(value, "form")))) }
      if name == "Optional" { return lib("java.util.Optional.ofNullable")(cond(maybe(), web_convert(inner, value), nil)) }
      if name == "UUID" { return lib("java.util.UUID.fromString")(value) }
      if one_of(name, "LocalDate", "LocalDateTime", "Instant", "OffsetDateTime") { return coerce(type_, restrict(value, `[0-9TZ:.+-]+`)) }
      if kind(type_.class) == "class" && is(type_.class, "java.lang.Enum") { return type_.class.valueOf(value) }
      if kind(type_.class) == "class" { return coerce(type_, unknown("a value that a converter makes", value)) }
      return coerce(type_, value)
  - name: web_convert_optional
    params: [type, value]
    returns: cond(type_.kind != "text" && web_type_name(type_) != "Optional" && value == nil, nil, web_convert(type_, value))
  - name: web_is_simple
    params: [type]
    returns: type_ == nil || kind(type_.class) != "class" || is(type_.class, "java.lang.Enum")
  - name: web_entity
    params: [type]
    do: |
      if type_.kind == "text" || type_.kind == "list" && web_type_name(type_) == "" && at(type_.args, 0, type_).kind == "int" { return web_body() }
      if one_of(web_type_name(type_), "InputStream", "Reader") { return java_stream(web_body()) }
      return coerce(type_, decode(web_body(), "json"))
  # web_send writes what a handler returned. Anything but text or a stream goes out as JSON.
  - name: web_send
    params: [body]
    do: |
      if kind(body) == "nil" { return }
      if is(body, "java.io.InputStream") { return web_write(java_read(body)) }
      if one_of(kind(body), "text", "data") { return web_write(body) }
      event("reply", body)
      sink("xss", "html", "")
      // Serialisers call getters, and libraries call what writes a body later.
      if kind(body) == "function" { body(object("web.Output")) }
      about := web_about(class_of(body))
      if about == nil { return }
      for _, method := range about.methods {
        if matches(method.info.name, `get|is|write`, "re2", "prefix") { lend(bind(method.f, body)) }
      }
