language: python
library: Django's requests and responses
reference: https://docs.djangoproject.com/en/stable/ref/request-response/

aliases:
  django.http.request: django.http
  django.http.response: django.http
  django.core.handlers.wsgi.WSGIRequest: django.http.HttpRequest
  django.core.files.uploadedfile: django.core.files
  django.urls.exceptions: django.urls

types:
  - name: [django.http.HttpRequest, django.http.HttpResponseBase]
  - name: django.http.HttpResponse
    extends: django.http.HttpResponseBase
  - name: [django.http.HttpResponseBadRequest, django.http.HttpResponseForbidden, django.http.HttpResponseNotFound,
           django.http.HttpResponseGone, django.http.HttpResponseServerError, django.http.HttpResponseNotAllowed,
           django.http.HttpResponseNotModified, django.http.HttpResponseRedirect, django.http.HttpResponsePermanentRedirect,
           django.http.JsonResponse, django.http.StreamingHttpResponse, django.http.FileResponse]
    extends: django.http.HttpResponse
  - name: django.core.files.UploadedFile
    extends: web.Upload
  - name: [django.http.Http404, django.urls.Resolver404, django.urls.NoReverseMatch, django.core.signing.BadSignature,
           django.core.management.CommandError, django.db.Error, django.core.exceptions.ValidationError,
           django.core.exceptions.PermissionDenied, django.core.exceptions.ObjectDoesNotExist,
           django.core.exceptions.MultipleObjectsReturned, django.core.exceptions.SuspiciousOperation,
           django.core.exceptions.ImproperlyConfigured, django.core.exceptions.BadRequest]
    extends: builtins.Exception
    sealed: true
  - name: django.core.signing.Signer
  - name: django.core.signing.TimestampSigner
    extends: django.core.signing.Signer

values:
  - {name: django.http.HttpRequest._any, value: django_request()}
  - {name: django.http.HttpRequest.GET, value: web_values("query")}
  - {name: django.http.HttpRequest.POST, value: web_values("form")}
  - {name: django.http.HttpRequest.COOKIES, value: web_values("cookie")}
  - {name: django.http.HttpRequest.FILES, value: web_values("upload")}
  - {name: django.http.HttpRequest.headers, value: web_values("header")}
  - {name: [django.http.HttpRequest.META, django.http.HttpRequest.environ], value: web_values("environ")}
  - {name: django.http.HttpRequest.body, value: web_body()}
  - {name: django.http.HttpRequest.method, value: web_method()}
  - {name: django.http.HttpRequest.scheme, value: web_scheme()}
  - {name: [django.http.HttpRequest.path, django.http.HttpRequest.path_info], value: web_path()}
  - {name: django.http.HttpRequest.content_type, value: web_header("content-type")}
  - {name: django.http.HttpRequest.session, value: object("web.Session")}
  - {name: django.http.HttpRequest.LANGUAGE_CODE, value: 'generated("[a-z-]+")'}
  - name: django.http.HttpRequest.resolver_match
    value: django_resolver_match(cond(local.match == nil, decode(web_path(), "path"), local.match.args))
  # Django keeps only the last component of an upload's name, and refuses "." and "..".
  - name: django.core.files.UploadedFile.name
    value: input("upload name", self._name, `[^/\\\x00-\x1f]*[^/\\.\x00-\x1f][^/\\\x00-\x1f]*`)
  - {name: django.core.cache.cache, value: object("django.core.cache.Cache"), once: true}

functions:
  - name: [django.http.HttpRequest.read, django.http.HttpRequest.readline]
    returns: web_body()
  - name: [django.http.HttpRequest.is_secure, django.http.HttpRequest.is_ajax, django.http.HttpRequest.accepts]
    returns: maybe()
  - name: django.http.HttpRequest.get_host
    returns: django_host()
  - name: [django.http.HttpRequest.get_full_path, django.http.HttpRequest.get_full_path_info]
    returns: concat(django_iri(web_path()), "?", django_iri(web_query_string()))
  - name: django.http.HttpRequest.build_absolute_uri
    params: [location]
    do: |
      origin := concat(web_scheme(), "://", django_host())
      if location == nil { return concat(origin, self.get_full_path()) }
      if matches(location, `(?s)/([^/].*)?`, "re2", "full") { return concat(origin, django_iri(location)) }
      return django_iri(url_join(origin, location))
  - name: django.http.HttpRequest.get_signed_cookie
    returns: stored("signing.value")
  - name: django.http.HttpResponseBase.set_signed_cookie
    params: [key, value]
    do: store("signing.value", value)

  - name: [django.http.HttpResponse, django.http.HttpResponseBadRequest, django.http.HttpResponseForbidden,
           django.http.HttpResponseNotFound, django.http.HttpResponseGone, django.http.HttpResponseServerError]
    params: [content, content_type, "*rest", headers]
    do: django_respond(self, content || "", content_type || "text/html", headers)
  - name: django.http.StreamingHttpResponse
    params: [streaming_content, content_type, "*rest", headers]
    do: django_respond(self, streaming_content, content_type || "text/html", headers)
  - name: django.http.JsonResponse
    params: [data, encoder, "*rest", content_type, headers]
    do: |
      django_respond(self, list(data), content_type || "application/json", headers)
      if encoder != nil { escape(encoder) }
  - name: [django.http.FileResponse, django.http.HttpResponseNotAllowed, django.http.HttpResponseNotModified]
    do: django_respond(self, nil, nil, nil)
  - name: [django.http.HttpResponseRedirect, django.http.HttpResponsePermanentRedirect]
    params: [redirect_to]
    sinks: [{class: open_redirect, context: redirect, value: text(redirect_to)}]
    do: |
      django_respond(self, nil, nil, nil)
      self.url = redirect_to
  - name: [django.http.HttpResponseBase.@setindex, django.http.HttpResponseBase.setdefault]
    params: [key, value]
    do: web_set_header(self, key, value)
  - name: [django.http.HttpResponseBase.@index, django.http.HttpResponseBase.get]
    params: [key]
    returns: self.headers[key]
  - name: [django.http.HttpResponseBase.@contains, django.http.HttpResponseBase.has_header]
    returns: maybe()
  - name: [django.http.HttpResponseBase.write, django.http.HttpResponseBase.writelines]
    params: [content]
    do: |
      self.content = concat(text(self.content), cond(kind(content) == "list", join(content, ""), text(content)))
      web_show(self.content, self._type)
  - name: [django.http.HttpResponseBase.delete_cookie, django.http.HttpResponseBase.flush,
           django.http.HttpResponseBase.close, django.http.HttpResponseBase.__delitem__, django.utils.cache.add_never_cache_headers,
           django.utils.cache.patch_cache_control, django.utils.cache.patch_vary_headers, django.utils.cache.patch_response_headers]

  - name: django.shortcuts.render
    params: [request, template_name, context, content_type]
    do: return django_render(request, template_name, context, content_type)
  - name: django.shortcuts.render_to_response
    params: [template_name, context, content_type]
    do: return django_render(nil, template_name, context, content_type)
  - name: django.shortcuts.redirect
    params: [to, "*args", "**named"]
    do: return lib("django.http.HttpResponseRedirect")(django_url(to, list(args, named)))
  - name: django.shortcuts.resolve_url
    params: [to, "*args", "**named"]
    do: return django_url(to, list(args, named))
  # Only URLs that stay on the site are modelled as allowed: the other allowed hosts are trusted too.
  - name: [django.utils.http.url_has_allowed_host_and_scheme, django.utils.http.is_safe_url]
    params: [url]
    returns: url != nil && matches(url, `(?s)/([^/\\\x00-\x20].*)?|[\w?#.-][^:]*`, "re2", "full")
  - name: django.utils.http.urlencode
    params: [query]
    returns: lib("urllib.parse.urlencode")(query)
  - name: django.utils.http.urlsafe_base64_encode
    params: [s]
    returns: base64_encode(s, true, true)
  - name: django.utils.http.urlsafe_base64_decode
    params: [s]
    returns: base64_decode(s, true)
  - name: django.utils.encoding.iri_to_uri
    params: [iri]
    returns: django_iri(iri)
  - name: [django.utils.encoding.force_str, django.utils.encoding.force_text, django.utils.encoding.force_bytes,
           django.utils.encoding.smart_str, django.utils.encoding.smart_text, django.utils.encoding.smart_bytes,
           django.utils.translation.gettext, django.utils.translation.gettext_lazy, django.utils.translation.gettext_noop,
           django.utils.translation.ugettext, django.utils.translation.ugettext_lazy]
    params: [s]
    returns: text(s)
  - name: django.utils.text.slugify
    params: [value]
    returns: restrict(text(value), `[a-z0-9_-]*`)
  - name: django.utils.text.get_valid_filename
    params: [name]
    returns: restrict(text(name), `[\w.-]*[\w-][\w.-]*`)
  - name: django.utils._os.safe_join
    params: [base, "*paths"]
    do: |
      joined := apply(lib("werkzeug.security.safe_join"), web_chain(list(base), paths))
      if joined == nil { throw(object("django.core.exceptions.SuspiciousOperation")) }
      return joined
  - name: django.views.static.serve
    params: [request, path, document_root]
    do: py_touch_folder(document_root)
    returns: django_response(nil, nil)
  - name: [django.utils.timezone.now, django.utils.timezone.localtime, django.utils.timezone.localdate]
    returns: py_date(generated())
  - name: [django.utils.crypto.get_random_string, django.middleware.csrf.get_token]
    returns: generated(`[A-Za-z0-9]+`)
  - name: django.utils.crypto.constant_time_compare
    params: [a, b]
    do: event("steady_compare", a, b)
    returns: a == b
  - name: django.templatetags.static.static
    params: [path]
    returns: web_reverse(path)
  - name: django.core.serializers.serialize
    params: [format, queryset]
    returns: json_encode(stored(""))
  - name: [django.core.mail.send_mail, django.core.mail.send_mass_mail, django.core.mail.mail_admins,
           django.core.mail.mail_managers, django.utils.timezone.activate, django.utils.timezone.deactivate,
           django.utils.translation.activate]
  - name: [django.contrib.messages.debug, django.contrib.messages.info, django.contrib.messages.success,
           django.contrib.messages.warning, django.contrib.messages.error]
    params: [request, message]
    do: store("session._messages", message)
  - name: django.contrib.messages.add_message
    params: [request, level, message]
    do: store("session._messages", message)
  - name: django.contrib.messages.get_messages
    returns: many(stored("session._messages"))

  # What passes a signature check is something that the project signed.
  - name: [django.core.signing.Signer, django.core.signing.TimestampSigner]
  - name: django.core.signing.Signer.sign
    params: [value]
    do: store("signing.value", value)
    returns: concat(text(value), generated(`:[\w:-]+`))
  - name: [django.core.signing.dumps, django.core.signing.Signer.sign_object]
    params: [obj]
    do: store("signing.value", obj)
    returns: restrict(contents(obj), `[\w:.-]+`)
  - name: [django.core.signing.loads, django.core.signing.Signer.unsign, django.core.signing.Signer.unsign_object]
    returns: stored("signing.value")
  - name: [django.core.cache.Cache.set, django.core.cache.Cache.add]
    params: [key, value]
    do: store(cond(known(key), concat("cache.", key), "cache.*"), value)
  - name: django.core.cache.Cache.get
    params: [key, default]
    returns: cond(maybe(), stored(concat("cache.", cond(known(key), key, "*"))), default_)
  - name: [django.core.cache.Cache.delete, django.core.cache.Cache.clear]

helpers:
  - name: django_request
    returns: object("django.http.HttpRequest", "user", django_user(), "GET", web_values("query"), "POST", web_values("form"))
  - name: django_host
    returns: cond(contains(django_setting("ALLOWED_HOSTS", list()), "*"), web_checked_host(), generated(`[a-z]+\.[a-z]+`))
  - name: django_iri
    params: [iri]
    returns: url_encode(text(iri), "/#%[]=:;$&()+,!?*@'~", false)
  - name: django_url
    params: [to, args]
    do: |
      if is(to, "django.db.models.Model") { return to.get_absolute_url() }
      if kind(to) == "function" || is(to, "django.views.Function") { return web_reverse(args) }
      if known(to) && !includes_any(text(to), "/.") { return web_reverse(args) }
      return to
  - name: django_respond
    params: [response, body, type, headers]
    do: |
      response.content, response.status_code = body, to_int(generated("[1-5][0-9][0-9]"))
      return web_respond(response, body, type_, headers)
  - name: django_response
    params: [body, type]
    returns: django_respond(object("django.http.HttpResponse"), body, type_, nil)
  - name: django_send
    params: [response]
    do: if is(response, "django.http.HttpResponseBase") { web_show(response.content, response._type) }
  - name: django_render
    params: [request, name, context, type]
    do: return django_response(render_django(name, context, request), type_ || "text/html")
