language: python
library: Werkzeug
reference: https://werkzeug.palletsprojects.com/en/stable/

aliases:
  werkzeug.wrappers: werkzeug
  werkzeug.wrappers.request: werkzeug
  werkzeug.wrappers.response: werkzeug
  werkzeug.serving: werkzeug
  werkzeug.secure_filename: werkzeug.utils.secure_filename
  werkzeug.utils.safe_join: werkzeug.security.safe_join
  werkzeug.datastructures.FileStorage: web.Upload

types:
  - name: [werkzeug.Request, werkzeug.Response]
  - name: werkzeug.routing.BaseConverter
  - name: werkzeug.exceptions.HTTPException
    extends: builtins.Exception
    sealed: true
  - name: &errors [werkzeug.exceptions.BadRequest, werkzeug.exceptions.Unauthorized, werkzeug.exceptions.Forbidden,
           werkzeug.exceptions.NotFound, werkzeug.exceptions.MethodNotAllowed, werkzeug.exceptions.Conflict,
           werkzeug.exceptions.Gone, werkzeug.exceptions.RequestEntityTooLarge, werkzeug.exceptions.UnsupportedMediaType,
           werkzeug.exceptions.UnprocessableEntity, werkzeug.exceptions.TooManyRequests, werkzeug.exceptions.InternalServerError,
           werkzeug.exceptions.BadGateway, werkzeug.exceptions.ServiceUnavailable]
    extends: werkzeug.exceptions.HTTPException
    sealed: true

values:
  - {name: werkzeug.Request.args, value: web_values("query")}
  - {name: werkzeug.Request.form, value: web_values("form")}
  - {name: werkzeug.Request.values, value: web_values("parameter")}
  - {name: werkzeug.Request.cookies, value: web_values("cookie")}
  - {name: werkzeug.Request.headers, value: web_values("header")}
  - {name: werkzeug.Request.files, value: web_values("upload")}
  - {name: werkzeug.Request.environ, value: web_values("environ")}
  - {name: werkzeug.Request.json, value: web_json()}
  - {name: werkzeug.Request.data, value: web_body()}
  - {name: [werkzeug.Request.stream, werkzeug.Request.input_stream], value: py_stream(web_body())}
  - {name: werkzeug.Request.method, value: web_method()}
  - {name: werkzeug.Request.path, value: web_path()}
  - {name: werkzeug.Request.query_string, value: web_query_string()}
  - {name: werkzeug.Request.host, value: web_host()}
  - {name: werkzeug.Request.scheme, value: web_scheme()}
  - {name: werkzeug.Request.remote_addr, value: web_address()}
  - {name: werkzeug.Request.referrer, value: web_header("referer")}
  - {name: werkzeug.Request.origin, value: web_header("origin")}
  - {name: [werkzeug.Request.content_type, werkzeug.Request.mimetype], value: web_header("content-type")}
  - {name: werkzeug.Request.content_length, value: length(web_body())}
  - {name: [werkzeug.Request.is_json, werkzeug.Request.is_secure], value: maybe()}
  - {name: [werkzeug.Request.script_root, werkzeug.Request.root_path], value: 'operator("configuration", "SCRIPT_NAME")'}
  - name: werkzeug.Request.access_route
    value: many(web_header("x-forwarded-for"))
  - name: werkzeug.Request.user_agent
    value: typed(web_header("user-agent"), "werkzeug.UserAgent")
  - name: werkzeug.UserAgent.string
    value: typed(self, "")
  - name: [werkzeug.Request.authorization, werkzeug.Request.accept_languages, werkzeug.Request.accept_mimetypes]
    value: decode(web_header("*"), "header")
  - name: werkzeug.Request.full_path
    value: concat(web_path(), "?", web_query_string())
  - name: [werkzeug.Request.host_url, werkzeug.Request.url_root, werkzeug.Request.root_url]
    value: concat(web_origin(), "/")
  - name: werkzeug.Request.base_url
    value: concat(web_origin(), web_path())
  - name: werkzeug.Request.url
    value: concat(web_origin(), web_path(), "?", web_query_string())
  - {name: werkzeug.Response.data, value: self._body}
  - {name: [werkzeug.Response.mimetype, werkzeug.Response.content_type], value: self._type}
  - {name: werkzeug.Response.status_code, value: 'to_int(generated("[1-5][0-9][0-9]"))'}
  - name: werkzeug.Response.response
    value: list(self._body)
  - name: werkzeug.exceptions.HTTPException.code
    value: to_int(generated("[45][0-9][0-9]"))
  - name: [werkzeug.exceptions.HTTPException.name, werkzeug.exceptions.HTTPException.description]
    value: generated("[A-Za-z .]+")

functions:
  - name: werkzeug.Request
    do: return
  - name: werkzeug.Request.get_json
    returns: web_json()
  - name: werkzeug.Request.get_data
    returns: web_body()
  - name: werkzeug.Request.application
    params: [f]
    do: |
      app := func() { werkzeug_send(f(object("werkzeug.Request"))) }
      wsgi_serve(app)
      return app

  - name: werkzeug.Response
    params: [response, status, headers, mimetype, content_type]
    do: web_respond(self, response, content_type || mimetype || "text/plain", headers)
  - name: werkzeug.Response.set_data
    params: [value]
    do: |
      self._body = value
      self._receipts = web_send(self)
  - name: werkzeug.Response.@setmember
    params: [name, value]
    do: |
      switch name {
      case "data", "response":
        self.set_data(value)
      case "mimetype", "content_type":
        web_set_type(self, value)
      case "location":
        web_set_header(self, name, value)
      default:
        assign(self, name, value)
      }
  - name: werkzeug.Response.get_data
    returns: self._body
  - name: [werkzeug.Response.delete_cookie, werkzeug.Response.set_etag, werkzeug.Response.add_etag]
  - name: werkzeug.Response.make_conditional
    returns: self
  - name: werkzeug.Response.call_on_close
    params: [f]
    do: f()
  - name: werkzeug.Response.@call
    do: werkzeug_send(self)
    returns: list()

  - name: [werkzeug.utils.redirect, flask.redirect]
    params: [location]
    sinks: [{class: open_redirect, context: redirect, value: text(location)}]
    returns: web_respond(object("flask.Response"), "", "text/html", nil)
  - name: [werkzeug.utils.send_file, flask.send_file]
    params: [path_or_file, "*rest", filename_or_fp]
    do: web_send_file(path_or_file || filename_or_fp)
    returns: web_respond(object("flask.Response"), nil, nil, nil)
  # The file's name cannot leave the directory, but the directory is used as it is.
  - name: [werkzeug.utils.send_from_directory, flask.send_from_directory]
    params: [directory]
    do: py_touch_folder(directory)
    returns: web_respond(object("flask.Response"), nil, nil, nil)
  - name: werkzeug.utils.secure_filename
    params: [filename]
    returns: safe_filename(filename)
  - name: werkzeug.security.safe_join
    params: [directory, "*pathnames"]
    do: |
      joined := text(directory)
      for _, name := range pathnames {
        if !path_is_local(name) { return nil }
        joined = concat(joined, "/", name)
      }
      return joined
  - name: werkzeug.security.generate_password_hash
    params: [password]
    returns: hex_encode(digest("scrypt", password))
  - name: werkzeug.security.check_password_hash
    params: [pwhash, password]
    do: event("verify_password", password, pwhash)
    returns: maybe()
  - name: werkzeug.urls.url_parse
    params: [url]
    returns: lib("urllib.parse.urlsplit")(url)

  - name: [werkzeug.exceptions.abort, flask.abort]
    params: [code, description]
    do: |
      if is(code, "werkzeug.Response") { werkzeug_send(code) }
      error := object("werkzeug.exceptions.HTTPException", "code", code)
      if description != nil { error.description = description }
      throw(error)
  - name: *errors
    params: [description]
    do: if description != nil { self.description = description }
  - name: werkzeug.exceptions.HTTPException
    params: [description]
    do: if description != nil { self.description = description }
  - name: werkzeug.exceptions.HTTPException.@text
    returns: concat(generated("[0-9A-Za-z :]+"), text(self.description))

  - name: werkzeug.routing.BaseConverter
  - name: werkzeug.middleware.proxy_fix.ProxyFix
    params: [app, x_for=1]
    do: |
      state.web_proxied = x_for != 0
      return app
  - name: [werkzeug.debug.DebuggedApplication, werkzeug.middleware.shared_data.SharedDataMiddleware, whitenoise.WhiteNoise]
    params: [app]
    do: return app
  - name: werkzeug.run_simple
    params: [hostname, port, application]
    do: wsgi_serve(application)

helpers:
  - name: werkzeug_send
    params: [response]
    do: if is(response, "werkzeug.Response") { web_send(response) }
