language: javascript
library: Next.js route handlers and API routes
reference: https://nextjs.org/docs/app/api-reference/file-conventions/route

types:
  - name: next.Request

values:
  - {name: next.Request.url, value: 'concat("https://", web_header("host"), web_target())'}
  - {name: next.Request.method, value: 'input("method", "method", local.methods)'}
  - {name: next.Request.headers, value: 'js_record("get", func(name) { return web_header(name) })'}
  - {name: next.Request.cookies, value: 'js_record("get", func(name) { return js_record("value", input("cookie", name)) })'}
  - {name: next.Request.nextUrl, value: 'lib("js.URL")(self.url)'}

functions:
  - {name: next/server.NextResponse, params: [body, options], returns: 'lib("js.Response")(body, options)'}
  - {name: next.Request.json, returns: web_json()}
  - {name: next.Request.text, returns: web_body()}
  - {name: next.Request.formData, returns: 'js_record("get", func(name) { return input("form", name) })'}
  - {name: [next/server.NextResponse.redirect, next/navigation.redirect], params: [url], do: web_redirect(js_text(url)), returns: js_record()}
  - {name: [next/server.NextResponse.json, next/server.NextResponse.next], returns: js_record()}

startup: |
  if version("next") != nil {
    for _, unit := range modules() {
      file := describe(unit).file
      if matches(file, `(^|/)app/(.*/)?route\.[jt]sx?$`, "re2", "search") {
        nextjs_serve_handlers(unit, nextjs_path(regex_group(file, `(?:^|/)app(/.*)route\.`, "re2", "search", 1)))
      } else if matches(file, `(^|/)pages/api/`, "re2", "search") {
        nextjs_serve_page(unit, nextjs_path(regex_group(file, `(?:^|/)pages(/.*?)(?:/index)?\.\w+$`, "re2", "search", 1)))
      } else if matches(file, `(^|/)(app|pages)/|(^|/)middleware\.`, "re2", "search") {
        for _, name := range keys(unit) { escape(get(unit, name, nil)) }
      }
    }
  }

helpers:
  # Spells [id] as :id and [...rest] as *rest, and drops (groups).
  - name: nextjs_path
    params: [folder]
    do: |
      folder = regex_replace(regex_replace(folder, `/\([^/]*\)`, "re2", ""), `\[+\.\.\.(\w+)\]+`, "re2", "*$1")
      return trim_suffix(regex_replace(folder, `\[(\w+)\]`, "re2", ":$1"), "/")
  - name: nextjs_serve_handlers
    params: [unit, path]
    do: |
      methods := list()
      for _, name := range keys(unit) { if one_of(name, "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS") { push(methods, name) } }
      if len(methods) == 0 { return }
      serve(func() {
        method := choose(methods)
        web_name_route(method, path, get(unit, method))
        protect("request", "Next.js", func() { nextjs_send(get(unit, method)(web_request("next.Request"), js_record("params", web_params(path)))) })
      })
  - name: nextjs_send
    params: [reply]
    do: |
      if !is(reply, "js.Response") { return }
      response := web_response("http.ServerResponse")
      for _, name := range list("content-type", "content-disposition", "location") {
        if value := reply.headers.get(name); value != nil { web_set_header(response, name, value) }
      }
      web_show(response, reply._body, "text/plain")
  - name: nextjs_serve_page
    params: [unit, path]
    do: |
      handler := get(unit, "default", nil)
      if handler == nil { return }
      serve(func() {
        web_name_route("*", path, handler)
        req, res := express_exchange(nil)
        req.body, req.cookies = web_json(), web_cookies()
        protect("request", "Next.js", func() { handler(req, res) })
      })
