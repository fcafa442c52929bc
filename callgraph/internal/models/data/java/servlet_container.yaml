language: java
library: the servlets and filters of a Jakarta Servlet container
reference: https://jakarta.ee/specifications/servlet/6.0/jakarta-servlet-spec-6.0

aliases:
  org.springframework.web.filter.GenericFilterBean: jakarta.servlet.GenericFilter

types:
  - {name: jakarta.servlet.ServletConfig}
  - {name: jakarta.servlet.Filter}
  - {name: jakarta.servlet.GenericFilter, extends: [jakarta.servlet.Filter, jakarta.servlet.ServletConfig]}
  - {name: jakarta.servlet.http.HttpFilter, extends: jakarta.servlet.GenericFilter}
  - {name: org.springframework.web.filter.OncePerRequestFilter, extends: jakarta.servlet.GenericFilter}
  - {name: jakarta.servlet.http.HttpServlet, extends: jakarta.servlet.ServletConfig, sealed: true}
  - {name: org.springframework.boot.web.servlet.FilterRegistrationBean}
  - {name: org.springframework.boot.web.servlet.ServletRegistrationBean}

startup: |
  complete := false
  for _, path := range project_files("web.xml") { complete = servlet_read_descriptor(project_data(path)) || complete }
  for _, path := range project_files("web-fragment.xml") { servlet_read_descriptor(project_data(path)) }
  // Spring Boot reads these annotations only when asked to, or when it is deployed in a container.
  doubtful := complete || len(web_marked("SpringBootApplication")) > 0 && len(web_marked("ServletComponentScan")) == 0
  for _, about := range web_marked("WebServlet") {
    mark := about.marks["WebServlet"]
    servlet_add(about.class, web_values(mark, "value", "urlPatterns"), web_value(mark, "name"))
  }
  for _, about := range web_marked("WebFilter") {
    mark := about.marks["WebFilter"]
    filter := servlet_add_filter(about.class, web_values(mark, "value", "urlPatterns"))
    filter.servlets, filter.doubtful = web_values(mark, "servletNames"), doubtful || has(mark, "dispatcherTypes")
  }
  for _, definition := range bean_registry().all {
    bean := definition.instance
    if kind(bean) != "object" { continue }
    if is(bean, "org.springframework.boot.web.servlet.FilterRegistrationBean") {
      servlet_add_filter(bean._filter, bean._patterns || list("/*")).doubtful = definition.conditional || bean._doubtful
    } else if is(bean, "jakarta.servlet.Filter") && !has(definition.marks, "WebFilter") {
      servlet_add_filter(bean, list("/*")).doubtful = definition.conditional || servlet_is_registered(bean)
    } else if is(bean, "org.springframework.boot.web.servlet.ServletRegistrationBean") {
      servlet_add(bean._servlet, bean._patterns || list("/*"), nil)
    } else if is(bean, "jakarta.servlet.http.HttpServlet") {
      servlet_add(bean, list("/*"), nil)
    }
  }
  // A project that maps no servlet at all leaves that to its users.
  if !state.servlets {
    for _, about := range web_subclasses(lib("jakarta.servlet.http.HttpServlet")) { servlet_add(about.class, list("/*"), nil) }
  }

functions:
  - {name: jakarta.servlet.http.HttpServlet.@escape, do: 'servlet_add(self, list("/*"), nil)'}
  - name: jakarta.servlet.http.HttpServlet.service
    params: [request, response]
    do: |
      about, verbs := web_about(class_of(self)), list()
      for _, verb := range list("Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "Trace") {
        if about != nil && web_method_named(about, concat("do", verb)) != nil { push(verbs, verb) }
      }
      if !verbs { return }
      verb := choose(verbs)
      if local.method == nil {
        if web_method() != upper(verb) && (verb != "Get" || web_method() != "HEAD") { return }
        route(upper(verb), local.route, web_method_named(about, concat("do", verb)).f)
      }
      get(self, concat("do", verb))(request, response)
  - name: [jakarta.servlet.http.HttpServlet.init, jakarta.servlet.GenericFilter.init]
    params: [config]
    do: if config != nil { self.init() }
  - {name: [jakarta.servlet.http.HttpServlet.getServletConfig, jakarta.servlet.GenericFilter.getFilterConfig], returns: object("jakarta.servlet.ServletConfig")}
  - {name: jakarta.servlet.http.HttpServlet.log, params: [message], do: self.getServletContext().log(message)}
  - name: [jakarta.servlet.http.HttpServlet.doGet, jakarta.servlet.http.HttpServlet.doPost, jakarta.servlet.http.HttpServlet.doPut,
           jakarta.servlet.http.HttpServlet.doDelete, jakarta.servlet.http.HttpServlet.destroy, jakarta.servlet.Filter.init]
  - {name: jakarta.servlet.http.HttpFilter.doFilter, params: [request, response, chain], do: 'chain.doFilter(request, response)'}
  - name: org.springframework.web.filter.OncePerRequestFilter.doFilter
    params: [request, response, chain]
    do: |
      if self.shouldNotFilter(request) { return chain.doFilter(request, response) }
      self.doFilterInternal(request, response, chain)
  - {name: org.springframework.web.filter.OncePerRequestFilter.shouldNotFilter, returns: "false"}
  - {name: jakarta.servlet.FilterChain.doFilter, params: [request, response], do: 'self._next(request, response)'}
  - name: jakarta.servlet.ServletContext.addServlet
    params: [name, servlet]
    do: servlet_add(cond(kind(servlet) == "text", web_class_named(servlet), servlet), list("/*"), name)
    returns: unknown("a servlet's registration")
  - name: [org.eclipse.jetty.servlet.ServletContextHandler.addServlet, org.eclipse.jetty.servlet.ServletHandler.addServletWithMapping, org.eclipse.jetty.ee10.servlet.ServletContextHandler.addServlet]
    params: [servlet, path]
    do: servlet_add(cond(kind(servlet) == "text", web_class_named(servlet), servlet), list(path), nil)
    returns: unknown("a servlet's holder")

  - {name: org.springframework.boot.web.servlet.FilterRegistrationBean, params: [filter, servlet], do: 'self._filter, self._patterns, self._doubtful = filter, list(), servlet != nil'}
  - {name: org.springframework.boot.web.servlet.FilterRegistrationBean.setFilter, params: [filter], do: self._filter = filter}
  - name: [org.springframework.boot.web.servlet.FilterRegistrationBean.addUrlPatterns, org.springframework.boot.web.servlet.FilterRegistrationBean.setUrlPatterns,
           org.springframework.boot.web.servlet.ServletRegistrationBean.addUrlMappings, org.springframework.boot.web.servlet.ServletRegistrationBean.setUrlMappings]
    params: ["*patterns"]
    do: for _, pattern := range web_flat(patterns) { push(self._patterns, pattern) }
  - {name: org.springframework.boot.web.servlet.FilterRegistrationBean.setEnabled, params: [enabled], do: 'self._doubtful = self._doubtful || !enabled'}
  - name: [org.springframework.boot.web.servlet.FilterRegistrationBean.addServletNames, org.springframework.boot.web.servlet.FilterRegistrationBean.setServletNames,
           org.springframework.boot.web.servlet.FilterRegistrationBean.addServletRegistrationBeans, org.springframework.boot.web.servlet.FilterRegistrationBean.setDispatcherTypes]
    do: self._doubtful = true
  - {name: [org.springframework.boot.web.servlet.FilterRegistrationBean.setOrder, org.springframework.boot.web.servlet.FilterRegistrationBean.setName]}
  - {name: org.springframework.boot.web.servlet.ServletRegistrationBean, params: [servlet, "*patterns"], do: 'self._servlet, self._patterns = servlet, web_flat(patterns)'}
  - {name: org.springframework.boot.web.servlet.ServletRegistrationBean.setServlet, params: [servlet], do: self._servlet = servlet}

helpers:
  - name: web_flat
    params: [values]
    returns: cond(kind(at(values, 0, nil)) == "list", list(values[0]...), list(values...))
  # It tells whether the descriptor declares itself complete, which turns annotations off.
  - name: servlet_read_descriptor
    params: [root]
    do: |
      if root == nil { return false }
      security_read_constraints(root)
      declared := dict()
      for _, part := range list("servlet", "filter") {
        for _, node := range servlet_elements(root, part) {
          put(declared, concat(part, servlet_text(node, concat(part, "-name"))), web_class_named(servlet_text(node, concat(part, "-class"))))
        }
      }
      for _, node := range servlet_elements(root, "servlet-mapping") {
        name := servlet_text(node, "servlet-name")
        servlet_add(at(declared, concat("servlet", name), nil), servlet_texts(node, "url-pattern"), name)
      }
      for _, node := range servlet_elements(root, "filter-mapping") {
        dispatchers := servlet_texts(node, "dispatcher")
        filter := servlet_add_filter(at(declared, concat("filter", servlet_text(node, "filter-name")), nil), servlet_texts(node, "url-pattern"))
        filter.servlets, filter.doubtful = servlet_texts(node, "servlet-name"), len(dispatchers) > 0 && !contains(dispatchers, "REQUEST")
      }
      return at(root["attributes"], "metadata-complete", nil) == "true"
  - name: servlet_elements
    params: [node, name]
    do: |
      found := list()
      for _, child := range node["children"] {
        if kind(child) != "text" && child["name"] == name { push(found, child) }
      }
      return found
  - name: servlet_texts
    params: [node, name]
    do: |
      texts := list()
      for _, child := range servlet_elements(node, name) { push(texts, trim(child["text"])) }
      return texts
  - {name: servlet_text, params: [node, name], returns: 'at(servlet_texts(node, name), 0, "")'}
  - name: servlet_is_registered
    params: [filter]
    do: |
      for _, definition := range bean_registry().all {
        if is(definition.instance, "org.springframework.boot.web.servlet.FilterRegistrationBean") && class_of(definition.instance._filter) == class_of(filter) { return true }
      }
      return false

  - name: servlet_instance
    params: [given]
    do: |
      instance := given
      if kind(given) == "class" && web_about(given) != nil { instance = bean_instance(bean_definition(web_about(given))) }
      if kind(given) == "class" && kind(instance) == "data" { instance = object(given) }
      if web_about(class_of(instance)) == nil { return nil }
      for _, owner := range web_lineage(web_about(class_of(instance))) {
        for _, method := range owner.methods {
          if method.info.name == "destroy" { lend(bind(method.f, instance)) }
        }
      }
      init := web_method_named(web_about(class_of(instance)), "init")
      if init != nil {
        survive(func() { apply(bind(init.f, instance), cond(init.info.params, list(object("jakarta.servlet.ServletConfig")), list())) })
      }
      return instance
  - name: servlet_add
    params: [given, patterns, name]
    do: |
      servlet := servlet_instance(given)
      if servlet == nil || !patterns { return }
      if state.servlets == nil { state.servlets = dict() }
      for _, pattern := range patterns { state.servlets[pattern] = state.servlets[pattern] || servlet }
      serve(func() {
        pattern := choose(patterns)
        local.route, local.servlet_name = pattern, name
        if pattern != "/" && !has_prefix(pattern, "*") { local.servlet_path = trim_suffix(pattern, "/*") }
        own := web_method_named(web_about(class_of(servlet)), "service")
        if own != nil { route("*", pattern, own.f) }
        servlet_handle(cond(pattern == "/", "/*", pattern), "the servlet container", func(request, response) { servlet.service(request, response) })
      })
  - name: servlet_add_filter
    params: [given, patterns]
    do: |
      entry := object("web.Filter", "filter", servlet_instance(given), "patterns", patterns, "servlets", list())
      if state.servlet_filters == nil { state.servlet_filters = list() }
      if entry.filter != nil { push(state.servlet_filters, entry) }
      return entry
  # servlet_handle runs a request through the filters that cover a path, and then through `last`.
  - name: servlet_handle
    params: [path, by, last]
    do: |
      security_constrain(path)
      security_admit(path)
      filters, next := state.servlet_filters || list(), last
      for i := len(filters) - 1; i >= 0; i = i - 1 { next = servlet_link(filters[i], path, next) }
      protect("request", by, func() { next(object("jakarta.servlet.http.HttpServletRequest"), object("jakarta.servlet.http.HttpServletResponse")) })
  - name: servlet_link
    params: [entry, path, next]
    do: |
      return func(request, response) {
        if entry.doubtful && maybe() || !web_covers_any(entry.patterns, path, "*") && !contains(entry.servlets, local.servlet_name) { return next(request, response) }
        about := web_about(class_of(entry.filter))
        own := web_method_named(about, "doFilter") || web_method_named(about, "doFilterInternal")
        if own != nil { middleware(own.f) }
        entry.filter.doFilter(request, response, object("jakarta.servlet.FilterChain", "_next", next))
      }
  # A forward passes no filter. What is given to a page that is not read escapes.
  - name: servlet_forward
    params: [path, request, response]
    do: |
      if known(path) && !local.forwarded && state.servlets {
        servlet := state.servlets[before(path, "?")]
        if servlet != nil {
          local.forwarded, local.method, local.servlet_path = true, web_method(), before(path, "?")
          return servlet.service(request, response)
        }
      }
      if page := jsp_beside(nil, path); page != nil && has_suffix(page, ".jsp") { return jsp_show(page, request, response) }
      escape(web_attributes())
