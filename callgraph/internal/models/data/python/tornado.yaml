language: python
library: Tornado's web framework
reference: https://www.tornadoweb.org/en/stable/web.html

aliases:
  tornado.web.url: tornado.web.URLSpec
  tornado.escape.json_decode: json.loads
  tornado.escape.json_encode: json.dumps
  tornado.escape.xhtml_escape: html.escape
  tornado.escape.url_escape: urllib.parse.quote_plus

types:
  - name: tornado.httpserver.HTTPServer
  - name: [tornado.web.Application, tornado.web.RequestHandler]
    sealed: true
  - name: tornado.web.HTTPError
    extends: builtins.Exception

values:
  - {name: tornado.web.Request.body, value: web_body()}
  - {name: tornado.web.Request.headers, value: web_values("header")}
  - {name: tornado.web.Request.method, value: web_method()}
  - {name: tornado.web.Request.host, value: web_host()}
  - {name: tornado.web.Request.remote_ip, value: web_address()}
  - {name: tornado.web.Request.query, value: web_query_string()}
  - {name: [tornado.web.Request.uri, tornado.web.Request.path], value: 'input("path", "target", `/[^\x00-\x20]*`)'}
  - name: [tornado.web.Request.arguments, tornado.web.Request.query_arguments, tornado.web.Request.body_arguments,
           tornado.web.Request.files]
    value: decode(input("parameter"), "form")
  - {name: tornado.web.RequestHandler.current_user, value: self.get_current_user()}
  - {name: tornado.web.RequestHandler.settings, value: self.application.settings}

functions:
  - name: tornado.web.Application
    params: [handlers, "**settings"]
    do: |
      self._rules, self.settings = web_chain(handlers, nil), settings
      escape(at(settings, "default_handler_class", nil), at(settings, "ui_modules", nil), at(settings, "ui_methods", nil))
      web_made_app("*")
      serve(func() { tornado_dispatch(self) })
  - name: tornado.web.Application.add_handlers
    params: [host_pattern, host_handlers]
    do: self._rules = web_chain(self._rules, host_handlers)
  - name: tornado.web.URLSpec
    params: [pattern, handler, kwargs]
    do: return tuple(pattern, handler, kwargs)
  - name: [tornado.web.authenticated, tornado.gen.coroutine]
    params: [f]
    do: return f
  - name: [tornado.httpserver.HTTPServer, tornado.web.Application.listen, tornado.web.RequestHandler.initialize,
           tornado.web.RequestHandler.prepare, tornado.web.RequestHandler.on_finish, tornado.web.RequestHandler.set_default_headers,
           tornado.web.RequestHandler.get_current_user, tornado.web.RequestHandler.set_status,
           tornado.web.RequestHandler.set_cookie, tornado.web.RequestHandler.clear_cookie, tornado.web.RequestHandler.flush,
           tornado.web.RequestHandler.send_error]
    do: return

  - name: [tornado.web.RequestHandler.get_argument, tornado.web.RequestHandler.get_query_argument,
           tornado.web.RequestHandler.get_body_argument]
    params: [name, default]
    returns: web_optional(web_values("parameter"), name, default_)
  - name: [tornado.web.RequestHandler.get_arguments, tornado.web.RequestHandler.get_query_arguments,
           tornado.web.RequestHandler.get_body_arguments]
    params: [name]
    returns: web_values("parameter").getlist(name)
  - name: tornado.web.RequestHandler.get_cookie
    params: [name, default]
    returns: web_optional(web_values("cookie"), name, default_)
  - name: [tornado.web.RequestHandler.get_secure_cookie, tornado.web.RequestHandler.get_signed_cookie]
    params: [name]
    returns: object("web.Session").get(name)
  - name: [tornado.web.RequestHandler.set_secure_cookie, tornado.web.RequestHandler.set_signed_cookie]
    params: [name, value]
    do: object("web.Session")[name] = value
  - name: [tornado.web.RequestHandler.set_header, tornado.web.RequestHandler.add_header]
    params: [name, value]
    do: web_set_header(self._response, name, value)
  - name: [tornado.web.RequestHandler.write, tornado.web.RequestHandler.finish]
    params: [chunk]
    do: web_show(chunk, cond(kind(chunk) == "map", "application/json", self._response._type))
  - name: tornado.web.RequestHandler.redirect
    params: [url]
    sinks: [{class: open_redirect, context: redirect, value: url}]
  - name: tornado.web.RequestHandler.render
    params: [template_name, "**context"]
    do: web_show(unknown("a Tornado template", context), "text/html")

helpers:
  - name: tornado_dispatch
    params: [app]
    do: |
      rule := choose(app._rules)
      class := web_import(rule[1])
      if kind(class) != "class" { return }
      match, method := web_new_match(""), choose(web_http_methods(class))
      django_match_regex(match, rule[0])
      web_enter(list(method), match, get(class, lower(method)))
      response := web_respond(object("tornado.web.Response"), nil, "text/html", nil)
      handler := object(class, "application", app, "request", object("tornado.web.Request"), "_response", response)
      protect("request", "Tornado", func() {
        handler.set_default_headers()
        apply(handler.initialize, list(), at(rule, 2, nil) || dict())
        handler.prepare()
        apply(get(handler, lower(method)), match.positional, match.args)
        handler.on_finish()
      })
      web_hooks(handler, `__init__|write_error|on_connection_close|data_received|check_\w+|log_exception|get_(template_\w+|login_url|user_locale|current_user)`)
