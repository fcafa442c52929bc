language: python
library: what a Flask view uses
reference: https://flask.palletsprojects.com/en/stable/api/

types:
  - name: flask.Request
    extends: werkzeug.Request
  - name: flask.Response
    extends: werkzeug.Response
  - name: [flask.Config, flask.Globals, flask.CurrentApp]

values:
  - {name: flask.request, value: object("flask.Request"), once: true}
  - {name: flask.session, value: object("web.Session"), once: true}
  - {name: flask.g, value: object("flask.Globals"), once: true}
  - {name: flask.current_app, value: object("flask.CurrentApp"), once: true}
  - name: flask.Request.view_args
    value: cond(local.match == nil, decode(web_path(), "path"), local.match.args)
  - name: [flask.Request.endpoint, flask.Request.blueprint, flask.Request.url_rule]
    value: generated(`[\w./<>:-]+`)
  - name: flask.Flask.response_class
    value: lib("flask.Response")

functions:
  - name: flask.CurrentApp.@member
    params: [name]
    returns: get(flask_current_app(), name)
  - name: flask.CurrentApp._get_current_object
    returns: flask_current_app()
  - name: flask.Request._get_current_object
    returns: self
  # g is one object that stands for another in each request.
  - name: flask.Globals.@member
    params: [name]
    returns: get(local, "g." + name)
  - name: flask.Globals.@setmember
    params: [name, value]
    do: |
      assign(local, "g." + name, value)
      if has(self, name) { assign(self, name, value) } // setattr put it there
  - name: [flask.Globals.get, flask.Globals.pop]
    params: [name, default]
    returns: oneof(get(self, name, get(local, "g." + name, default_)), default_)
  - name: flask.Globals.setdefault
    params: [name, default]
    do: assign(local, "g." + name, oneof(get(local, "g." + name, default_), default_))
    returns: get(local, "g." + name)
  - name: [flask.Globals.@contains, flask.has_request_context, flask.has_app_context]
    returns: maybe()

  - name: [flask.Config.@index, flask.Config.get]
    params: [key, default]
    do: |
      if !has(self._values, key) { return cond(default_ == nil, operator("configuration", key), oneof(operator("configuration", key), default_)) }
      value := at(self._values, key, nil)
      return cond(self._overridden, oneof(value, operator("configuration", key)), value)
  - name: [flask.Config.@setindex, flask.Config.setdefault]
    params: [key, value]
    do: |
      put(self._values, key, value)
      if known(key) && key == "SQLALCHEMY_DATABASE_URI" { alchemy_dialect(value) }
    returns: value
  - name: flask.Config.@contains
    params: [key]
    returns: has(self._values, key) || maybe()
  - name: [flask.Config.update, flask.Config.from_mapping]
    params: [mapping, "**named"]
    do: |
      if kind(mapping) == "map" { web_merge(named, mapping) } else if mapping != nil { self._overridden = true }
      for _, key := range keys(named) { self[key] = at(named, key, nil) }
  - name: flask.Config.from_object
    params: [obj]
    do: |
      if kind(obj) == "text" && known(obj) { obj = module(obj) || web_import(obj) }
      if kind(obj) == "object" { obj = class_of(obj) }
      if kind(obj) != "class" && kind(obj) != "module" {
        self._overridden = true
        return
      }
      for _, key := range keys(cond(kind(obj) == "class", web_members(obj), obj)) {
        if key == upper(key) { self[key] = get(obj, key) }
      }
  - name: [flask.Config.from_pyfile, flask.Config.from_envvar, flask.Config.from_prefixed_env, flask.Config.from_file, flask.Config.from_json]
    do: self._overridden = true

  - name: flask.Response
    params: [response, status, headers, mimetype, content_type]
    do: web_respond(self, response, content_type || mimetype || get(self, "default_mimetype", nil) || "text/html", headers)
  - name: [flask.make_response, flask.Flask.make_response]
    params: ["*args"]
    do: return flask_response(cond(len(args) == 1, args[0], cond(len(args) == 0, "", tuple(args...))))
  - name: flask.jsonify
    params: ["*args", "**named"]
    returns: web_respond(object("flask.Response"), list(args, named), "application/json", nil)
  - name: flask.Scaffold.send_static_file
    returns: lib("flask.send_file")(operator("configuration", "static_folder"))
  - name: flask.Scaffold.open_resource
    params: [resource]
    returns: lib("builtins.open")(path_resolve(operator("configuration", "root_path"), resource))
  - name: flask.url_for
    params: [endpoint, "**values"]
    returns: cond(at(values, "_external", false), concat(generated(`https?://[a-z]+`), web_reverse(values)), web_reverse(values))
  - name: flask.flash
    params: [message]
    do: store("session._flashes", message)
  - name: flask.get_flashed_messages
    params: [with_categories]
    returns: many(cond(with_categories, tuple(generated("[a-z]+"), stored("session._flashes")), stored("session._flashes")))
  - name: flask.after_this_request
    params: [f]
    do: f(flask_response(""))
    returns: f

  - name: [flask.render_template, flask.stream_template]
    params: [template_name_or_list, "**context"]
    do: |
      page := render_jinja(template_name_or_list, flask_template_context(context), flask_escapes)
      if flask_escapes(template_name_or_list) || includes(template_name_or_list, ".htm") { sink("xss", "html", page) }
      return page
  - name: [flask.render_template_string, flask.stream_template_string]
    params: [source, "**context"]
    sinks: [{class: template_injection, context: code, value: source}]
    do: |
      page := render_jinja_text(source, flask_template_context(context), true)
      sink("xss", "html", page)
      return page

helpers:
  - name: flask_current_app
    returns: local.flask_app || state.flask_app || object("flask.Flask", "config", flask_config())
  - name: flask_config
    returns: object("flask.Config", "_values", dict(), "_overridden", false)
  - name: flask_escapes
    params: [name]
    returns: '!known(name) || kind(name) != "text" || matches(name, `\.(html?|xml|xhtml|svg)$`, "re2", "search")'
  - name: flask_template_context
    params: [context]
    do: |
      all := dict("request", lib("flask.request"), "session", lib("flask.session"), "g", lib("flask.g"), "config", flask_current_app().config,
        "url_for", lib("flask.url_for"), "get_flashed_messages", lib("flask.get_flashed_messages"))
      for _, processor := range state.flask_context || list() { web_merge(all, processor()) }
      return web_merge(all, context)
  # flask_response converts what a view may return.
  - name: flask_response
    params: [result]
    do: |
      headers := nil
      if kind(result) == "tuple" {
        headers = result[len(result)-1]
        result = result[0]
      }
      if is(result, "werkzeug.Response") {
        web_set_headers(result, headers)
        return result
      }
      json := kind(result) == "map" || kind(result) == "list"
      return web_respond(object("flask.Response"), result, cond(json, "application/json", "text/html"), headers)
