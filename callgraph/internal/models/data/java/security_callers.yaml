language: java
library: the caller's identity, security annotations and the constraints of web.xml
reference: https://docs.spring.io/spring-security/reference/servlet/authorization/method-security.html

types:
  - {name: [security.Caller, security.Context, security.Subject, security.RequestContext]}
  - name: [org.springframework.security.access.prepost.PreAuthorize, org.springframework.security.access.prepost.PostAuthorize,
           org.springframework.security.access.annotation.Secured, jakarta.annotation.security.RolesAllowed, jakarta.annotation.security.PermitAll]

# Spring reads each family of annotations only if it is switched on.
startup: |
  enabled := dict()
  for _, name := range list("EnableGlobalMethodSecurity", "EnableMethodSecurity", "EnableReactiveMethodSecurity") {
    for _, about := range web_marked(name) {
      mark, certain := about.marks[name], about.definition != nil && !about.definition.conditional
      if at(mark, "prePostEnabled", name != "EnableGlobalMethodSecurity") { put(enabled, "PreAuthorize", certain); put(enabled, "PostAuthorize", false) }
      if at(mark, "securedEnabled", false) { put(enabled, "Secured", certain) }
      if at(mark, "jsr250Enabled", false) { put(enabled, "RolesAllowed", certain) }
    }
  }
  if web_build_mentions("shiro-spring") {
    for _, name := range list("Roles", "Permissions", "Authentication", "User") {
      put(enabled, concat("org.apache.shiro.authz.annotation.Requires", name), web_build_mentions(`shiro-spring-boot(-web)?-starter`))
    }
  }
  state.security_marks = enabled
  // Calls between beans are not followed through their proxies.
  for _, about := range cond(enabled, web_index().classes, list()) {
    if has(about.marks, "RestController") || has(about.marks, "Controller") { continue }
    for _, declared := range list(about, about.methods...) {
      for _, name := range keys(enabled) { if has(declared.marks, name) { state.security_in_beans = true } }
    }
  }

functions:
  - name: [jakarta.servlet.http.HttpServletRequest.getUserPrincipal, security.RequestContext.getUserPrincipal]
    returns: typed(security_caller(), "security.Caller")
  - {name: [jakarta.servlet.http.HttpServletRequest.getRemoteUser, security.Caller.getName], returns: 'member(security_caller(), "name")'}
  - name: [jakarta.servlet.http.HttpServletRequest.isUserInRole, security.RequestContext.isUserInRole, security.Subject.hasRole]
    params: [role]
    do: |
      granted := maybe()
      if granted { security_report(security_roles(list(role))) }
      return granted
  - {name: org.springframework.security.core.context.SecurityContextHolder.getContext, returns: 'object("security.Context")'}
  # An anonymous caller has one too, which calls itself authenticated.
  - {name: security.Context.getAuthentication, returns: 'object("security.Caller")'}
  - {name: security.Caller.isAuthenticated, returns: maybe()}
  - {name: security.Caller.getPrincipal, returns: security_caller()}
  - name: [security.Caller.*, security.Context.*, security.RequestContext.*]
    params: ["*args"]
    returns: unknown("the security context", args...)
  # A filter may replace JAX-RS's context with one that believes anything.
  - {name: jaxrs.Request.setSecurityContext, params: [context], do: local.security_context = context}
  - {name: jaxrs.Request.getSecurityContext, returns: security_request_context()}

  - {name: org.apache.shiro.SecurityUtils.getSubject, returns: 'object("security.Subject")'}
  - {name: security.Subject.getPrincipal, returns: security_caller()}
  - name: security.Subject.isAuthenticated
    do: |
      signed_in := maybe()
      if signed_in { security_report("user") }
      return signed_in
  - name: security.Subject.checkRole
    params: [role]
    do: if !self.hasRole(role) { throw(unknown("Shiro's refusal")) }
  # What a permission allows is up to the realm.
  - name: security.Subject.*
    params: ["*args"]
    do: security_report("unknown")
    returns: unknown("Shiro's subject", args...)

helpers:
  - {name: security_request_context, returns: 'local.security_context || object("security.RequestContext")'}
  - {name: security_caller, once: true, returns: 'web_principal(unknown("the authenticated caller"))'}
  # A method's annotation replaces its class's.
  - name: security_annotations
    params: [about, endpoint]
    do: |
      if state.security_in_beans { security_report("unknown") }
      for name, certain := range state.security_marks {
        mark := at(endpoint.method.marks, name, web_mark(endpoint.declared.marks, name))
        if mark == nil && !security_is_annotated(endpoint) { mark = web_class_mark(about, name) }
        if mark == nil { continue }
        switch {
        case !certain || !endpoint.method.info.public || has_suffix(name, "Permissions"): security_report("unknown")
        case name == "PreAuthorize": security_report(security_expression(web_value(mark, "value")))
        case matches(name, "Authentication|User", "re2", "search"): security_report("user")
        default: security_report(security_roles(web_values(mark, "value")))
        }
      }
  - name: security_is_annotated
    params: [endpoint]
    returns: matches(concat(join(keys(endpoint.method.marks), " "), join(keys(endpoint.declared.marks), " ")), `PermitAll|PreAuthorize|Secured|RolesAllowed`, "re2", "search")
  - name: security_read_constraints
    params: [root]
    do: |
      for _, constraint := range servlet_elements(root, "security-constraint") {
        demand := "anyone"
        for _, auth := range servlet_elements(constraint, "auth-constraint") {
          roles := servlet_texts(auth, "role-name")
          demand = cond(!roles, "nobody", cond(contains(roles, "*") || contains(roles, "**"), "user", security_roles(roles)))
        }
        for _, resources := range servlet_elements(constraint, "web-resource-collection") {
          some_methods := servlet_elements(resources, "http-method") || servlet_elements(resources, "http-method-omission")
          state.security_constraints = list(tuple(servlet_texts(resources, "url-pattern"), cond(some_methods, "unknown", demand)), (state.security_constraints || list())...)
        }
      }
  - name: security_constrain
    params: [path]
    do: |
      demand := nil
      for _, constraint := range state.security_constraints || list() {
        if web_covers_any(constraint[0], path, "*") { demand = security_agreed(demand, constraint[1]) }
      }
      if demand != nil { security_report(demand) }
