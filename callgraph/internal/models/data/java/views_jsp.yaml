language: java
library: JSP and its standard tag library
reference: https://jakarta.ee/specifications/pages/3.1/ and https://jakarta.ee/specifications/tags/3.0/

types:
  # It is the page's pageContext too. Fields: variables, of the page scope; params, that an include gives; included.
  - {name: views.jsp, extends: views.Env}

functions:
  - {name: views.jsp.print, params: [x], returns: view_text(x)}
  - name: views.jsp.implicit
    params: [name]
    do: |
      switch name {
      case "request": return self.request
      case "response": return self.response
      case "session": return object("jakarta.servlet.http.HttpSession")
      case "application": return object("jakarta.servlet.ServletContext")
      }
      return object("web.Output")
  - {name: views.jsp.getRequest, do: return self.request}
  - {name: views.jsp.getResponse, do: return self.response}
  - {name: views.jsp.getOut, returns: object("web.Output")}
  - {name: views.jsp.setAttribute, params: [name, x], do: 'put(self.variables, name, x)'}
  - {name: views.jsp.removeAttribute, params: [name], do: 'if kind(name) != "nil" { remove(self.variables, name) }'}
  - {name: [views.jsp.getAttribute, views.jsp.findAttribute], params: [name], do: 'return self.lookup(nil, name)'}
  - {name: views.jsp.contentType, params: [type], do: 'if !self.included { web_set_type(type_) }'}
  - {name: views.jsp.table, params: ["*pairs"], returns: dict(pairs...)}
  - name: views.jsp.round
    params: [name, item, status]
    do: |
      if name != nil { put(self.variables, name, item) }
      if status != nil { put(self.variables, status, self.status(item)) }
  # Without items, a loop counts.
  - name: views.jsp.items
    params: [x]
    do: return cond(kind(x) == "nil", many(to_int(generated(`[0-9]+`))), object("views.Env").items(x))
  - name: views.jsp.empty
    params: [x]
    returns: cond(one_of(kind(x), "list", "map", "set"), len(x) == 0, x == nil || cond(kind(x) == "text", x == "", maybe()))
  - name: views.jsp.lookup
    params: [context, name]
    do: |
      switch name {
      case "param": return view_table(name, func(key) { return at(self.params, key, nil) || self.request.getParameter(key) })
      case "paramValues": return view_table(name, func(key) { return self.request.getParameterValues(key) })
      case "header": return view_table(name, web_header)
      case "cookie": return view_table(name, func(key) { return dict("name", key, "value", web_cookie(key)) })
      case "sessionScope": return view_session()
      case "requestScope": return view_table(name, view_attribute)
      case "pageScope": return self.variables
      case "pageContext": return self
      }
      return cond(has(self.variables, name), self.variables[name], view_attribute(name))
  - name: views.jsp.function
    params: [name, args]
    do: |
      x := at(args, 0, nil)
      switch name {
      case "fn:escapeXml": return html_escape(view_text(x))
      case "fn:trim": return trim(view_text(x))
      case "fn:toLowerCase": return lower(view_text(x))
      case "fn:toUpperCase": return upper(view_text(x))
      case "fn:length", "fn:indexOf": return to_int(generated(`[0-9]+`))
      case "fn:contains", "fn:containsIgnoreCase", "fn:startsWith", "fn:endsWith": return maybe()
      }
      if encoder := jsp_encoder(name); encoder != nil { return encoder(x) }
      return unknown(concat("the function ", name), contents(args))
  # A file that a directive includes is part of the page.
  - name: views.jsp.include
    params: [name]
    do: |
      env := copy(self)
      env.path = jsp_beside(self.path, name)
      return jsp_run(env)
  - name: views.jsp.tag
    params: [name, given, params]
    do: |
      x, pairs := at(given, "value", nil), list()
      for key, value := range params { push(pairs, list(key, value)) }
      switch name {
      case "c:out":
        x = view_text(cond(has(given, "default") && x == nil, given["default"], x))
        escaped := at(given, "escapeXml", true)
        return cond(known(escaped) && lower(text(escaped)) == "true", html_escape(x), x)
      case "c:set":
        if has(given, "target") { escape(given["target"], x); x = jsp_unread(self, name, given) }
      case "c:remove", "fmt:setLocale", "fmt:setBundle", "fmt:bundle", "fmt:requestEncoding":
        return ""
      case "c:url":
        x = view_query(view_text(x), pairs)
      case "c:redirect":
        sink("open_redirect", "redirect", view_query(view_text(given["url"]), pairs))
        return ""
      case "jsp:include", "jsp:forward":
        sink("path_traversal", "path", view_text(given["page"]))
        env := jsp_env(jsp_beside(self.path, given["page"]), self.request, self.response)
        env.params, env.included = params, name == "jsp:include"
        return jsp_run(env)
      case "fmt:message":
        x = cond(known(given["key"]), operator("configuration", given["key"]), jsp_unread(self, name, given))
      case "fmt:formatNumber", "fmt:formatDate":
        x = cond(known(at(given, "pattern", "")), generated(`[\w ,.:/%-]*`), jsp_unread(self, name, given))
      default:
        x = jsp_unread(self, name, given)
      }
      if !has(given, "var") { return x }
      switch at(given, "scope", "page") {
      case "request": put(web_attributes(), given["var"], x)
      case "session": self.implicit("session").setAttribute(given["var"], x); put(self.variables, given["var"], x)
      case "application": escape(x); put(self.variables, given["var"], x)
      default: put(self.variables, given["var"], x)
      }
      return ""

helpers:
  - name: jsp_encoder
    params: [name]
    do: if matches(name, `e:for(Html|HtmlContent|HtmlAttribute|JavaScript|UriComponent)`, "re2", "full") { return lib(concat("org.owasp.encoder.Encode.", name[2:])) }
  - name: jsp_unread
    params: [env, name, given]
    returns: env.unreadable(concat("the tag ", name), list(given, env.variables))
  - name: jsp_env
    params: [path, request, response]
    returns: object("views.jsp", "path", path, "request", request, "response", response, "variables", dict(), "params", dict())
  # jsp_beside gives the one file that a path means in another, or in a servlet; or nil.
  - name: jsp_beside
    params: [from, name]
    do: |
      if !known(name) { return nil }
      name = before(name, "?")
      paths := view_files(cond(from == nil || has_prefix(name, "/"), name, path_join(path_dir(from), name)))
      if len(paths) > 1 { paths = view_files(concat("webapp/", name)) }
      return cond(len(paths) == 1, at(paths, 0, nil), nil)
  - name: jsp_run
    params: [env]
    do: |
      if env.path == nil { return jsp_unread(env, "that includes a page that is not found", env.params) }
      return template("jsp", env.path)(env.variables, env)
  - name: jsp_show
    params: [path, request, response]
    do: web_write(jsp_run(jsp_env(path, request || local.request, response || local.response)))
