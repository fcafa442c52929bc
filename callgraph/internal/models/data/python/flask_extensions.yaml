language: python
library: Flask-Login, Flask-RESTful, Flask-RESTX, Flask-WTF and extensions that leave requests alone

aliases:
  flask_restx: flask_restful
  flask_restplus: flask_restful
  flask_restful.abort: flask.abort
  flask_wtf.csrf: flask_wtf
  wtforms.fields: wtforms
  wtforms.validators.ValidationError: wtforms.ValidationError

types:
  - name: [flask_cors.CORS, flask_migrate.Migrate, flask_wtf.CSRFProtect, flask_talisman.Talisman, flask_session.Session,
           flask_limiter.Limiter, flask_login.LoginManager, flask_jwt_extended.JWTManager, flask_bootstrap.Bootstrap,
           flask_bcrypt.Bcrypt, flask_mail.Mail]
  - name: [flask_restful.Api, flask_login.UserMixin, wtforms.Form, wtforms.Field]
    sealed: true
  - name: flask_restful.Namespace
    extends: flask_restful.Api
  - name: flask_restful.Resource
    extends: flask.views.MethodView
    sealed: true
  - name: flask_wtf.FlaskForm
    extends: wtforms.Form
    sealed: true
  - name: wtforms.ValidationError
    extends: builtins.ValueError

values:
  - {name: flask_login.current_user, value: object("flask_login.CurrentUser"), once: true}
  - {name: flask_login.CurrentUser.is_authenticated, value: web_signed_in()}
  - {name: flask_login.CurrentUser.is_anonymous, value: '!web_signed_in()'}
  - {name: flask_restful.Api.payload, value: web_json()}

functions:
  - name: [flask_cors.CORS, flask_migrate.Migrate, flask_wtf.CSRFProtect, flask_talisman.Talisman, flask_session.Session,
           flask_limiter.Limiter, flask_login.LoginManager, flask_jwt_extended.JWTManager, flask_bootstrap.Bootstrap,
           flask_bcrypt.Bcrypt, flask_mail.Mail, flask_cors.CORS.init_app, flask_migrate.Migrate.init_app,
           flask_wtf.CSRFProtect.init_app, flask_limiter.Limiter.init_app, flask_login.LoginManager.init_app,
           flask_jwt_extended.JWTManager.init_app, flask_bcrypt.Bcrypt.init_app, flask_mail.Mail.init_app, flask_login.login_user,
           flask_login.logout_user]
    do: return
  - name: [flask_cors.cross_origin, flask_limiter.Limiter.limit, flask_restful.marshal_with,
           flask_restful.Api.doc, flask_restful.Api.expect, flask_restful.Api.param, flask_restful.Api.response,
           flask_restful.Api.marshal_with, flask_restful.Api.marshal_list_with]
    params: [f]
    do: return cond(kind(f) == "function", f, func(view) { return view })
  - {name: [flask_login.login_required, flask_login.fresh_login_required], params: [f], do: 'return flask_guard(f, "user")'}
  # Before version 4 it was the decorator itself.
  - name: flask_jwt_extended.jwt_required
    params: [optional]
    do: |
      if kind(optional) == "function" { return flask_guard(optional, "user") }
      return func(view) { return flask_guard(view, cond(optional, "anyone", "user")) }
  - name: flask_jwt_extended.verify_jwt_in_request
    params: [optional]
    do: |
      if maybe() { throw(unknown("the reason why a token is refused")) }
      if !optional { event("requires", "user") }
    returns: flask_claims()
  - {name: [flask_jwt_extended.get_jwt, flask_jwt_extended.get_jwt_claims], returns: flask_claims()}
  - {name: flask_jwt_extended.get_jwt_identity, returns: 'member(flask_claims(), "sub")'}
  - name: [flask_limiter.Limiter.exempt, flask_wtf.CSRFProtect.exempt]
    params: [f]
    do: return f

  - name: flask_login.LoginManager.user_loader
    params: [f]
    do: |
      state.flask_load_user = f
      serve(func() { f(stored("session._user_id")) })
    returns: f
  - name: flask_login.CurrentUser.@member
    params: [name]
    do: |
      if state.flask_load_user == nil { return web_principal(stored("")) }
      if local.flask_user == nil { local.flask_user = state.flask_load_user(web_session_value("_user_id")) }
      if kind(local.flask_user) == "nil" { return web_principal(generated()) } // the anonymous user
      return get(local.flask_user, name)

  # An API keeps its resources in a blueprint, which is registered when the application is known.
  - name: flask_restful.Api
    params: [app, "*rest", 'prefix=""']
    do: |
      self._blueprint = apply(lib("flask.Blueprint"), list("api"), dict("url_prefix", prefix))
      if app != nil { self.init_app(app) }
  - name: flask_restful.Namespace
    params: [name, description, path]
    do: self._blueprint = apply(lib("flask.Blueprint"), list(name), dict("url_prefix", path || concat("/", name)))
  - name: flask_restful.Api.init_app
    params: [app]
    do: app.register_blueprint(self._blueprint)
  - name: flask_restful.Api.add_namespace
    params: [ns, path]
    do: self._blueprint.register_blueprint(ns._blueprint, path)
  - name: flask_restful.Api.namespace
    params: ["*args", "**named"]
    do: |
      namespace := apply(lib("flask_restful.Namespace"), args, named)
      self.add_namespace(namespace)
      return namespace
  - name: flask_restful.Api.add_resource
    params: [resource, "*urls", resource_class_args, resource_class_kwargs]
    do: |
      view := apply(resource.as_view, web_chain(list("resource"), resource_class_args), resource_class_kwargs || dict())
      for _, url := range urls { self._blueprint.add_url_rule(url, nil, view) }
  - name: [flask_restful.Api.route, flask_restful.Api.resource]
    params: ["*urls"]
    do: return func(class) { apply(self.add_resource, web_chain(list(class), urls)); return class }
  - name: flask_restful.Resource.dispatch_request
    params: ["**named"]
    do: |
      handler := get(self, lower(local.view_method || choose(web_http_methods(self))))
      decorators := get(self, "method_decorators", nil) || list()
      if kind(decorators) == "map" { decorators = at(decorators, lower(local.view_method), list()) }
      for _, decorator := range decorators { handler = decorator(handler) }
      result := apply(handler, list(), named)
      return cond(is(result, "werkzeug.Response"), result, lib("flask.jsonify")(result))
  - name: [flask_restful.reqparse.RequestParser, flask_restful.Api.parser]
    returns: object("flask_restful.Parser", "_arguments", dict())
  - name: flask_restful.Parser.add_argument
    params: [name, "**options"]
    do: put(self._arguments, at(options, "dest", name), options)
    returns: self
  - name: flask_restful.Parser.parse_args
    do: |
      parsed := dict()
      for _, name := range keys(self._arguments) {
        options, value := at(self._arguments, name, nil), web_read("parameter", name)
        if has(options, "type") { value = at(options, "type", nil)(value) }
        if has(options, "choices") { value = element(at(options, "choices", nil)) }
        if at(options, "action", "") == "append" { value = many(value) }
        put(parsed, name, value)
        assign(parsed, name, value)
      }
      return parsed

  - name: [wtforms.Form, flask_wtf.FlaskForm]
    do: |
      members := web_members(class_of(self))
      self._fields, self.data, self.errors = dict(), dict(), object("django.forms.Errors")
      for _, name := range keys(members) {
        if !is(at(members, name, nil), "wtforms.Field") { continue }
        field := copy(at(members, name, nil))
        field.data = web_read(cond(field._kind == "file", "upload", "form"), name)
        if !one_of(field._kind, "text", "choice", "file") { field.data = django_typed(field, field.data) }
        assign(self, name, field)
        put(self._fields, name, field)
        put(self.data, name, field.data)
      }
  - name: [wtforms.Form.validate, wtforms.Form.validate_on_submit]
    do: |
      members, valid := web_members(class_of(self)), false
      attempt(func() {
        for _, name := range keys(self._fields) {
          field := at(self._fields, name, nil)
          if field._kind == "choice" { field.data = django_choice(field.choices, field.data) }
          for _, validator := range field.validators {
            if kind(validator) == "data" { django_require(check(field.data)) } else { validator(self, field) }
          }
          if has(members, concat("validate_", name)) { get(self, concat("validate_", name))(field) }
        }
        valid = maybe()
      }, func(e) {})
      return valid
  - name: wtforms.Form.populate_obj
    params: [obj]
    do: for _, name := range keys(self._fields) { assign(obj, name, at(self._fields, name, nil).data) }
  - name: [wtforms.Form.hidden_tag, wtforms.Field.@call, wtforms.Field.@text, wtforms.Field.label]
    returns: safe_markup(generated(`[A-Za-z .]*`))
  - name: [wtforms.StringField, wtforms.TextAreaField, wtforms.PasswordField, wtforms.HiddenField, wtforms.EmailField,
           wtforms.URLField, wtforms.SearchField, wtforms.TelField]
    params: [label, validators]
    do: return flask_form_field("text", validators, nil)
  - name: [wtforms.IntegerField, wtforms.FloatField, wtforms.DecimalField, wtforms.BooleanField, wtforms.SubmitField]
    params: [label, validators]
    do: return flask_form_field("float", validators, nil)
  - name: [wtforms.SelectField, wtforms.RadioField]
    params: [label, validators, coerce, choices, "validate_choice=true"]
    do: return flask_form_field(cond(validate_choice, "choice", "text"), validators, choices)
  - name: [wtforms.FileField, flask_wtf.file.FileField]
    params: [label, validators]
    do: return flask_form_field("file", validators, nil)
  - name: [wtforms.validators.DataRequired, wtforms.validators.InputRequired, wtforms.validators.Optional,
           wtforms.validators.EqualTo, wtforms.validators.NumberRange, flask_wtf.file.FileRequired, flask_wtf.file.FileAllowed]
    do: return func() {}
  - name: wtforms.validators.Length
    params: [min, "max=-1"]
    do: return func(form, field) { django_require(max < 0 || length(field.data) <= max) }
  - name: wtforms.validators.Regexp
    params: [regex, "flags=0"]
    do: return func(form, field) { django_require(lib("re.match")(regex, field.data, flags) != nil) }
  - name: wtforms.validators.Email
    do: return func(form, field) { django_require(matches(field.data, django_email_pattern(), "python", "search")) }
  - name: wtforms.validators.IPAddress
    do: return func(form, field) { django_require(is_ip(field.data)) }
  - name: wtforms.validators.AnyOf
    params: [values]
    do: return func(form, field) { django_require(contains(values, field.data)) }

helpers:
  - {name: flask_claims, once: true, returns: 'web_principal(unknown("the claims of a verified token"))'}
  - name: flask_guard
    params: [view, level]
    do: |
      return py_wrap(func(named keywords, args ...any) {
        event("requires", level)
        return apply(view, args, named)
      }, view)
  - name: flask_form_field
    params: [kind, validators, choices]
    returns: object("wtforms.Field", "_kind", kind, "validators", validators || list(), "choices", choices, "errors", list())
