language: python
library: Django's view decorators and class-based views
reference: https://docs.djangoproject.com/en/stable/ref/class-based-views/

aliases:
  django.views.View: django.views.generic.View
  django.views.generic.base: django.views.generic
  django.views.generic.detail: django.views.generic
  django.views.generic.edit: django.views.generic
  django.views.generic.list: django.views.generic

types:
  - name: [django.views.generic.View, django.views.generic.ContextMixin, django.views.generic.TemplateResponseMixin,
           django.contrib.auth.mixins.AccessMixin, django.contrib.messages.views.SuccessMessageMixin]
    sealed: true
  - name: [django.contrib.auth.mixins.LoginRequiredMixin, django.contrib.auth.mixins.PermissionRequiredMixin,
           django.contrib.auth.mixins.UserPassesTestMixin]
    extends: django.contrib.auth.mixins.AccessMixin
    sealed: true
  - name: django.views.generic.RedirectView
    extends: django.views.generic.View
    sealed: true
  - name: django.views.generic.TemplateView
    extends: [django.views.generic.View, django.views.generic.ContextMixin, django.views.generic.TemplateResponseMixin]
    sealed: true
  - name: [django.views.generic.ListView, django.views.generic.DetailView, django.views.generic.FormView]
    extends: django.views.generic.TemplateView
    sealed: true
  - name: django.views.generic.CreateView
    extends: django.views.generic.FormView
    sealed: true
  - name: [django.views.generic.UpdateView, django.views.generic.DeleteView]
    extends: django.views.generic.CreateView
    sealed: true

functions:
  - name: django.views.Function.@call
    params: ["*args", "**named"]
    do: return apply(self.call, args, named)
  - name: django.views.decorators.http.require_http_methods
    params: [request_method_list]
    do: return func(f) { return django_decorate(f, nil, request_method_list) }
  - {name: django.views.decorators.http.require_GET, params: [f], do: 'return django_decorate(f, nil, list("GET"))'}
  - {name: django.views.decorators.http.require_POST, params: [f], do: 'return django_decorate(f, nil, list("POST"))'}
  - {name: django.views.decorators.http.require_safe, params: [f], do: 'return django_decorate(f, nil, list("GET", "HEAD"))'}
  - name: django.contrib.auth.decorators.login_required
    params: [function]
    do: return django_guard(function, "django.contrib.auth.decorators.login_required", func() { event("requires", "user") })
  - name: django.contrib.admin.views.decorators.staff_member_required
    params: [view_func]
    do: return django_guard(view_func, "django.contrib.admin.views.decorators.staff_member_required", func() { web_require_role("is_staff") })
  - name: django.contrib.auth.decorators.permission_required
    params: [perm]
    do: return django_guard(nil, "django.contrib.auth.decorators.permission_required", func() { web_require_role(perm) })
  - name: django.contrib.auth.decorators.user_passes_test
    params: [test_func]
    do: |
      return func(f) {
        view := django_decorate(f, nil, nil)
        view.call = func(request any, named keywords, args ...any) {
          middleware(test_func)
          if !test_func(request.user) { return django_response(nil, nil) }
          return apply(f, web_chain(list(request), args), named)
        }
        return view
      }
  - name: [django.views.decorators.csrf.csrf_exempt, django.views.decorators.csrf.csrf_protect,
           django.views.decorators.csrf.ensure_csrf_cookie, django.views.decorators.csrf.requires_csrf_token,
           django.views.decorators.cache.never_cache, django.views.decorators.gzip.gzip_page,
           django.views.decorators.vary.vary_on_cookie, django.views.decorators.clickjacking.xframe_options_exempt,
           django.views.decorators.clickjacking.xframe_options_deny, django.views.decorators.clickjacking.xframe_options_sameorigin,
           django.contrib.auth.decorators.login_not_required, django.db.transaction.non_atomic_requests,
           django.utils.deconstruct.deconstructible]
    params: [f]
    do: return f
  - name: [django.views.decorators.cache.cache_page, django.views.decorators.cache.cache_control,
           django.views.decorators.vary.vary_on_headers, django.views.decorators.debug.sensitive_post_parameters,
           django.views.decorators.debug.sensitive_variables, django_ratelimit.decorators.ratelimit]
    do: return func(f) { return f }
  - name: django.utils.functional.cached_property
    params: [f]
    do: return lib("functools.cached_property")(f)
  - name: django.utils.decorators.method_decorator
    params: [decorator, name]
    do: |
      wrap_method := func(method) {
        return func(view any, named keywords, args ...any) {
          call := bind(method, view)
          for _, one := range cond(kind(decorator) == "list" || kind(decorator) == "tuple", decorator, list(decorator)) { call = one(call) }
          return apply(call, args, named)
        }
      }
      return func(target) {
        if kind(target) != "class" { return wrap_method(target) }
        if name == "dispatch" && !has(web_members(target), name) {
          assign(target, "_decorators", web_chain(get(target, "_decorators", nil), cond(kind(decorator) == "list", decorator, list(decorator))))
        } else if has(web_members(target), name) {
          assign(target, name, wrap_method(get(target, name)))
        }
        return target
      }

  - name: django.views.generic.View
    params: ["**named"]
    do: for _, name := range keys(named) { assign(self, name, at(named, name, nil)) }
  - name: django.views.generic.View.as_view
    params: ["**initkwargs"]
    do: return django_class_view(self, initkwargs, nil)
  - name: django.views.generic.View.setup
    params: [request, "*args", "**named"]
    do: self.request, self.args, self.kwargs = request, args, named
  - name: django.views.generic.View.dispatch
    params: [request, "*args", "**named"]
    do: |
      for _, mixin := range list("LoginRequiredMixin", "PermissionRequiredMixin", "UserPassesTestMixin") {
        name := concat("django.contrib.auth.mixins.", mixin)
        if !is(self, name) { continue }
        middleware(name)
        if !django_precedes_view(class_of(self), name) { continue }
        members := web_members(class_of(self))
        if mixin == "LoginRequiredMixin" { event("requires", "user") }
        if mixin == "PermissionRequiredMixin" { web_require_role(!has(members, "has_permission") && !has(members, "get_permission_required") && get(self, "permission_required", nil)) }
      }
      if has(web_members(class_of(self)), "test_func") && !self.test_func() { return django_response(nil, nil) }
      return apply(get(self, lower(local.view_method || choose(web_http_methods(self)))), web_chain(list(request), args), named)
  - name: django.contrib.auth.mixins.AccessMixin.handle_no_permission
    returns: django_response(nil, nil)

  - name: django.views.generic.ContextMixin.get_context_data
    params: ["**named"]
    do: |
      context := web_merge(dict("view", self), get(self, "extra_context", nil))
      shown, alias := get(self, "object", nil), ""
      if shown != nil { put(context, "object", shown) }
      if rows := get(self, "object_list", nil); rows != nil {
        shown, alias = rows, "_list"
        web_merge(context, dict("object_list", rows, "page_obj", rows))
      }
      if shown != nil { put(context, get(self, "context_object_name", nil) || concat(django_view_model(self), alias), shown) }
      if is(self, "django.views.generic.FormView") && !has(named, "form") { put(context, "form", self.get_form()) }
      return web_merge(context, named)
  - name: django.views.generic.TemplateResponseMixin.get_template_names
    do: |
      suffix := cond(is(self, "django.views.generic.ListView"), "_list", cond(is(self, "django.views.generic.DetailView"), "_detail", "_form"))
      return get(self, "template_name", nil) || concat(django_view_model(self), suffix, ".html")
  - name: django.views.generic.TemplateResponseMixin.render_to_response
    params: [context]
    do: return django_render(self.request, self.get_template_names(), context, get(self, "content_type", nil))
  - name: django.views.generic.TemplateView.get
    params: [request, "**named"]
    do: return self.render_to_response(apply(self.get_context_data, list(), named))
  - name: django.views.generic.TemplateView.get_queryset
    do: |
      if rows := get(self, "queryset", nil); rows != nil { return rows }
      return django_rows(get(self, "model", nil))
  - name: django.views.generic.TemplateView.get_object
    params: [queryset]
    do: return apply(cond(queryset == nil, self.get_queryset(), queryset).get, list(), get(self, "kwargs", dict()))
  - name: django.views.generic.ListView.get
    do: |
      self.object_list = self.get_queryset()
      return self.render_to_response(self.get_context_data())
  - name: [django.views.generic.DetailView.get, django.views.generic.FormView.get]
    do: |
      django_load_object(self)
      return self.render_to_response(self.get_context_data())
  - name: django.views.generic.FormView.post
    do: |
      django_load_object(self)
      form := self.get_form()
      if form.is_valid() { return self.form_valid(form) }
      return self.form_invalid(form)
  - name: django.views.generic.FormView.get_form_class
    returns: get(self, "form_class", nil)
  - name: django.views.generic.FormView.get_initial
    returns: dict()
  - name: django.views.generic.FormView.get_form_kwargs
    returns: dict("data", self.request.POST, "files", self.request.FILES, "initial", self.get_initial())
  - name: django.views.generic.FormView.get_form
    params: [form_class]
    do: |
      if class := form_class || self.get_form_class(); class != nil { return apply(class, list(), self.get_form_kwargs()) }
      meta := object("django.forms.Meta", "model", get(self, "model", nil), "fields", get(self, "fields", nil) || list(), "exclude", nil)
      return django_bind_form(object("django.forms.ModelForm", "Meta", meta), self.request.POST, self.request.FILES, self.object)
  - name: django.views.generic.FormView.form_valid
    params: [form]
    do: |
      if is(self, "django.views.generic.CreateView") { self.object = form.save() }
      return lib("django.http.HttpResponseRedirect")(self.get_success_url())
  - name: django.views.generic.FormView.form_invalid
    params: [form]
    do: return self.render_to_response(apply(self.get_context_data, list(), dict("form", form)))
  - name: django.views.generic.FormView.get_success_url
    returns: get(self, "success_url", nil) || web_reverse("")
  - name: django.views.generic.RedirectView.get_redirect_url
    params: ["**named"]
    returns: cond(get(self, "url", nil) == nil, web_reverse(named), format("percent", self.url, list(), named))
  - name: django.views.generic.RedirectView.get
    params: [request, "*args", "**named"]
    do: return lib("django.http.HttpResponseRedirect")(apply(self.get_redirect_url, args, named))

helpers:
  # A django.views.Function is a view that keeps what a route table shows of it.
  - name: django_decorate
    params: [f, guard, methods, demand]
    do: |
      view := object("django.views.Function", "handler", f, "__name__", generated(`\w+`))
      if is(f, "django.views.Function") { view = copy(f) }
      view.methods = methods || view.methods
      view.call = func(named keywords, args ...any) {
        if guard != nil { middleware(guard); demand() }
        return apply(f, args, named)
      }
      return view
  - name: django_guard
    params: [f, guard, demand]
    do: |
      if f == nil { return func(view) { return django_decorate(view, guard, nil, demand) } }
      return django_decorate(f, guard, nil, demand)
  # actions, if given, maps each HTTP method to the name of its handler.
  - name: django_class_view
    params: [class, initkwargs, actions]
    do: |
      view := object("django.views.Function", "view_class", class, "__name__", generated(`\w+`))
      view.handled = cond(actions == nil, web_http_methods(class), web_upper(keys(actions)))
      view.handler_for = func(method) { return get(class, cond(actions == nil, lower(method), at(actions, lower(method), "")), nil) }
      view.call = func(request any, named keywords, args ...any) {
        instance := apply(class, list(), initkwargs)
        instance.action_map = actions
        args = web_chain(list(request), args)
        apply(instance.setup, args, named)
        dispatch := instance.dispatch
        for _, decorator := range get(class, "_decorators", nil) || list() { dispatch = decorator(dispatch) }
        response := apply(dispatch, args, named)
        django_send(response)
        web_hooks(instance, cond(is(class, "rest_framework.views.APIView"), drf_hooks(), django_view_hooks()))
        return response
      }
      return view
  # A mixin that comes after the view among the bases is never asked.
  - name: django_precedes_view
    params: [class, mixin]
    do: |
      for _, base := range describe(class).bases {
        if is(base, mixin) { return kind(base) != "class" || django_precedes_view(base, mixin) }
        if is(base, "django.views.generic.View") { return false }
      }
  - name: django_view_hooks
    returns: '`http_method_not_allowed|handle_no_permission|has_permission|paginate_queryset|delete|get_(ordering|paginat\w+|slug_field|prefix|login_url|allow_empty|context_object_name|permission_\w+|success_message|test_func)`'
  - name: django_view_model
    params: [view]
    returns: cond(kind(get(view, "model", nil)) == "class", lower(describe(view.model).name), "object")
  - name: django_load_object
    params: [view]
    do: |
      view.object = nil
      if is(view, "django.views.generic.DetailView") || is(view, "django.views.generic.UpdateView") || is(view, "django.views.generic.DeleteView") {
        view.object = view.get_object()
      }
