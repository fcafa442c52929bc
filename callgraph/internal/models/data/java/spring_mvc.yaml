language: java
library: annotated controllers of Spring MVC and WebFlux
reference: https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller.html

aliases:
  org.springframework.web.servlet.AsyncHandlerInterceptor: org.springframework.web.servlet.HandlerInterceptor
  org.springframework.web.servlet.handler.HandlerInterceptorAdapter: org.springframework.web.servlet.HandlerInterceptor
  org.springframework.web.servlet.config.annotation.WebMvcConfigurerAdapter: org.springframework.web.servlet.config.annotation.WebMvcConfigurer

types:
  - {name: org.springframework.web.servlet.HandlerInterceptor}
  - {name: org.springframework.web.servlet.config.annotation.WebMvcConfigurer}

startup: |
  state.spring_interceptors = list()
  for _, definition := range bean_registry().all {
    about := definition.about
    if about == nil { continue }
    if spring_is_controller(about) { spring_serve(definition) }
    if web_method_named(about, "addInterceptors") != nil {
      survive(func() { bean_instance(definition).addInterceptors(object("spring.Interceptors", "doubtful", definition.conditional)) })
    }
  }
  spring_lend_strays()

functions:
  - name: spring.Interceptors.addInterceptor
    params: [interceptor]
    do: |
      entry := object("spring.Interceptor", "interceptor", interceptor, "included", list(), "excluded", list(), "doubtful", self.doubtful)
      push(state.spring_interceptors, entry)
      return entry
  - name: spring.Interceptor.addPathPatterns
    params: ["*patterns"]
    do: for _, pattern := range web_flat(patterns) { push(self.included, pattern) }
    returns: self
  - name: spring.Interceptor.excludePathPatterns
    params: ["*patterns"]
    do: for _, pattern := range web_flat(patterns) { push(self.excluded, pattern) }
    returns: self
  - {name: spring.Interceptor.order, returns: self}
  - {name: org.springframework.web.servlet.HandlerInterceptor.preHandle, returns: "true"}
  - {name: [org.springframework.web.servlet.HandlerInterceptor.postHandle, org.springframework.web.servlet.HandlerInterceptor.afterCompletion]}

helpers:
  # A mapping may be declared on a method that the controller inherits or overrides.
  - name: spring_serve
    params: [definition]
    do: |
      about, endpoints := definition.about, list()
      shared := web_class_mark(about, "RequestMapping")
      for _, owner := range web_lineage(about) {
        for _, method := range owner.methods {
          for _, mark := range keys(method.marks) {
            if !spring_is_mapping(mark) { continue }
            mapping, verbs := method.marks[mark], list()
            for _, verb := range web_values(mapping, "method") || web_values(shared, "method") { push(verbs, web_constant(verb)) }
            if mark != "RequestMapping" { verbs = list(upper(trim_suffix(mark, "Mapping"))) }
            for _, prefix := range web_values(shared, "value", "path") || list("") {
              for _, path := range web_values(mapping, "value", "path") || list("") {
                push(endpoints, object("web.Endpoint", "declared", method, "method", web_override(about, owner, method), "verbs", verbs, "path", web_join(prefix, path),
                  "produces", web_values(mapping, "produces") || web_values(shared, "produces")))
              }
            }
          }
        }
      }
      if endpoints { serve(func() { spring_dispatch(definition, choose(endpoints)) }) }
  # A mapping outside any known controller may be served all the same: by a library's own annotation, or by registerMapping.
  - name: spring_lend_strays
    do: |
      for _, about := range web_index().classes {
        if !about.concrete || spring_is_controller(about) { continue }
        for _, method := range about.methods {
          for _, mark := range keys(method.marks) {
            if spring_is_mapping(mark) { lend(method.f) }
          }
        }
      }
  - name: spring_is_controller
    params: [about]
    returns: web_class_mark(about, "RestController") != nil || web_class_mark(about, "Controller") != nil || web_class_mark(about, "RequestMapping") != nil
  - {name: spring_is_mapping, params: [mark], returns: 'matches(mark, `(Request|Get|Post|Put|Patch|Delete)Mapping`, "re2", "full")'}
  - name: web_override
    params: [about, declarer, method]
    do: |
      for _, owner := range web_lineage(about) {
        if owner == declarer { return method }
        for _, other := range owner.methods {
          if other.info.name == method.info.name && len(other.info.params) == len(method.info.params) && !other.info.abstract { return other }
        }
      }
      return method
  - name: spring_dispatch
    params: [definition, endpoint]
    do: |
      path := web_bare_path(endpoint.path)
      route(endpoint.verbs || "*", path, endpoint.method.f)
      if len(endpoint.verbs) == 1 && endpoint.verbs[0] != "GET" { local.method = endpoint.verbs[0] }
      local.endpoint = endpoint
      spring_handle(path, func() {
        for _, entry := range state.spring_interceptors {
          if web_about(class_of(entry.interceptor)) == nil || entry.doubtful && maybe() { continue }
          if entry.included && !web_covers_any(entry.included, path, "**") || web_covers_any(entry.excluded, path, "**") { continue }
          own := web_method_named(web_about(class_of(entry.interceptor)), "preHandle")
          if own != nil { middleware(own.f) }
          if !entry.interceptor.preHandle(local.request, local.response, unknown("the handler method")) { return }
        }
        controller, about := bean_instance(definition), definition.about
        for _, owner := range web_lineage(about) {
          for _, method := range owner.methods {
            if !has(method.marks, "ModelAttribute") || method == endpoint.declared { continue }
            made := apply(bind(method.f, controller), spring_arguments(about, method, method))
            spring_expose(web_value(method.marks["ModelAttribute"], "value", "name") || nil, made)
          }
        }
        security_annotations(about, endpoint)
        result := apply(bind(endpoint.method.f, controller), cond(endpoint.arguments == nil, spring_arguments(about, endpoint.declared, endpoint.method), endpoint.arguments()))
        is_body := web_class_mark(about, "RestController") != nil || web_class_mark(about, "ResponseBody") != nil || has(endpoint.method.marks, "ResponseBody") || has(endpoint.declared.marks, "ResponseBody")
        spring_answer(result, at(endpoint.method.info.results, 0, nil), is_body)
      })
  - name: spring_arguments
    params: [about, declared, method]
    do: |
      args, params := list(), method.info.params
      for i, param := range params {
        marks := web_marks(cond(param.annotations, param, declared.info.params[i]))
        value := spring_argument(param, marks)
        if has(marks, "Valid") || has(marks, "Validated") {
          local.invalid = !cond(valid_by_default(web_mark(marks, "Validated")), valid_object(value), check(contents(value)))
          if !(i+1 < len(params) && one_of(web_type_name(params[i+1].type_), "BindingResult", "Errors")) && local.invalid { halt() }
        }
        // Spring 6.1 checks a parameter's own constraints by itself; older versions only in a @Validated class.
        if !valid_value(value, marks, spring_validates_parameters(about)) { halt() }
        push(args, value)
      }
      return args
  - name: spring_validates_parameters
    params: [about]
    do: |
      if mark := web_class_mark(about, "Validated"); mark != nil { return valid_by_default(mark) }
      return matches(version("spring-boot-starter-parent") || version("spring-boot-starter-web") || "", `3\.[2-9]|[4-9]\.`, "re2", "prefix")
  - name: spring_argument
    params: [param, marks]
    do: |
      type_, named := param.type_, param.name
      name, inner := web_type_name(type_), at(type_.args, 0, nil)
      for _, mark := range list("RequestParam", "PathVariable", "RequestHeader", "CookieValue", "RequestPart", "RequestAttribute", "SessionAttribute") {
        named = web_value(web_mark(marks, mark), "value", "name") || named
      }
      if one_of(name, "Upload", "MultipartFile", "Part", "FilePart") { return web_upload(named) }
      if type_.kind == "list" && one_of(web_type_name(inner), "Upload", "MultipartFile", "Part") { return many(web_upload(named)) }
      if name == "Mono" && inner != nil { return reactor_just(spring_argument(object("web.Parameter", "type", inner, "name", named), marks)) }
      if has(marks, "RequestBody") || has(marks, "RequestPart") { return web_entity(type_) }
      if has(marks, "AuthenticationPrincipal") { return coerce(type_, security_caller()) }
      if has(marks, "Value") { return bean_for(type_, marks) }
      if has(marks, "RequestAttribute") { return local.request.getAttribute(named) }
      if has(marks, "SessionAttribute") { return local.request.getSession().getAttribute(named) }
      if has(marks, "CookieValue") { return spring_convert(type_, web_cookie(named), marks["CookieValue"]) }
      if type_.kind == "map" || one_of(name, "MultiValueMap", "HttpHeaders") {
        if has(marks, "RequestHeader") { return coerce(type_, decode(web_header("*"), "header")) }
        if has(marks, "RequestParam") || has(marks, "PathVariable") { return coerce(type_, decode(web_parameter("*"), "form")) }
        return web_attributes()
      }
      if has(marks, "RequestHeader") { return spring_convert(type_, local.request.getHeader(named), marks["RequestHeader"]) }
      if has(marks, "PathVariable") { return spring_convert(type_, web_path_variable(local.endpoint.path, named, spring_segment()), marks["PathVariable"]) }
      if has(marks, "RequestParam") { return spring_convert(type_, spring_parameter(named), marks["RequestParam"]) }
      switch name {
      case "HttpServletRequest", "ServletRequest", "WebRequest", "NativeWebRequest", "MultipartHttpServletRequest":
        return local.request
      case "HttpServletResponse", "ServletResponse":
        return local.response
      case "ServerWebExchange":
        return local.exchange
      case "ServerHttpRequest":
        return local.exchange.getRequest()
      case "ServerHttpResponse":
        return local.exchange.getResponse()
      case "Principal", "Authentication":
        return local.request.getUserPrincipal()
      case "HttpSession":
        return local.request.getSession()
      case "InputStream", "Reader":
        return local.request.getInputStream()
      case "OutputStream", "Writer":
        return local.response.getWriter()
      case "Model", "ModelMap", "RedirectAttributes":
        return object("org.springframework.ui.Model")
      case "BindingResult", "Errors":
        return object("org.springframework.validation.BindingResult", "_failed", local.invalid || maybe())
      case "HttpEntity", "RequestEntity":
        return object("org.springframework.http.HttpEntity", "_body", cond(inner == nil, web_body(), web_entity(inner)), "_headers", decode(web_header("*"), "header"))
      }
      for _, mark := range keys(marks) {
        if has_prefix(mark, "project.") && !has(marks, "Constraint") { return coerce(type_, unknown("an argument that a resolver supplies")) }
      }
      if !web_is_simple(type_) {
        form := coerce(type_, decode(input("parameter"), "form"))
        spring_expose(web_value(web_mark(marks, "ModelAttribute"), "value", "name") || nil, form)
        return form
      }
      if type_.kind == "named" && kind(type_.class) != "class" && !matches(name, `Optional|UUID|Big\w+|Local\w+|Instant|Date|Set`, "re2", "full") {
        return coerce(type_, unknown("an argument that Spring supplies", web_parameter("*")))
      }
      return web_convert_optional(type_, spring_parameter(named))
  - name: spring_convert
    params: [type, value, mark]
    returns: cond(at(mark, "required", true) || has(mark, "defaultValue"), web_convert(type_, value), web_convert_optional(type_, value))
  # Spring asks a request for all of a parameter's values, so that is the method that a wrapper must override.
  - name: spring_parameter
    params: [name]
    returns: cond(kind(class_of(local.request)) == "class", element(local.request.getParameterValues(name)), web_parameter(name))
  # Tomcat refuses an encoded slash; the other servers pass it on.
  - name: spring_segment
    returns: cond(web_build_mentions(`webflux|starter-(jetty|undertow)`), `(?s).+`, `[^/]+`)

  - name: spring_answer
    params: [result, type, is_body]
    do: |
      if web_type_name(type_) == "Mono" { result, type_ = reactor_value(result), at(type_.args, 0, nil) }
      // A handler that names no view gets the one of its path.
      if kind(result) == "nil" { return is_body || len(web_attributes()) == 0 || local.receipts || view_unread() }
      if is(result, "org.springframework.http.HttpEntity") && kind(result) == "object" {
        for _, header := range result._headers._all || list() { web_set_header(header[0], header[1]) }
        return spring_body(result._body, type_ && at(type_.args, 0, nil))
      }
      if is_body { return spring_body(result, type_) }
      if kind(result) == "object" { return spring_view(result._view) }
      spring_name_view(result)
      spring_view(result)
  # Text goes out in whatever type the browser asks for, unless the mapping or the handler names one.
  - name: spring_body
    params: [body, type]
    do: |
      if web_type_name(type_) == "Mono" { type_ = at(type_.args, 0, nil) }
      if kind(local.content_type) == "nil" && len(local.endpoint.produces) == 1 { web_set_type(local.endpoint.produces[0]) }
      if type_ != nil && (one_of(type_.kind, "int", "float", "bool", "list", "map") || kind(type_.class) == "class") { web_set_type("application/json") }
      web_send(reactor_value(body))
  - name: spring_name_view
    params: [view]
    do: |
      if !one_of(kind(view), "text", "data") { return }
      if has_prefix(view, "redirect:") { return sink("open_redirect", "redirect", trim_prefix(view, "redirect:")) }
      if has_prefix(view, "forward:") { return sink("path_traversal", "path", trim_prefix(view, "forward:")) }
      if !known(view) && web_build_mentions("thymeleaf") { sink("template_injection", "code:template", view) }
  - name: spring_view
    params: [view]
    do: |
      if !one_of(kind(view), "text", "data") { return view_unread() }
      if has_prefix(view, "redirect:") { return }
      if has_prefix(view, "forward:") { return view_unread() }
      spring_render(view)
  # spring_expose adds to the model. Without a name, an object goes by that of its class.
  - name: spring_expose
    params: [name, x]
    do: |
      event("attribute", x)
      if local.endpoint == nil { escape(x) }
      if kind(name) == "nil" && kind(class_of(x)) == "class" {
        name = after_last(describe(class_of(x)).name, ".")
        name = concat(lower(name[:1]), name[1:])
      }
      if kind(name) == "nil" { local.unnamed_attributes = list(local.unnamed_attributes, x) } else { put(web_attributes(), name, x) }
