language: java
library: Jakarta RESTful Web Services (JAX-RS)
reference: https://jakarta.ee/specifications/restful-ws/3.1/apidocs/

types:
  - {name: [jakarta.ws.rs.core.Application, jakarta.ws.rs.container.ContainerRequestFilter]}
  - name: [jakarta.ws.rs.WebApplicationException, jakarta.ws.rs.BadRequestException, jakarta.ws.rs.NotFoundException, jakarta.ws.rs.ForbiddenException]
    extends: java.lang.RuntimeException

values:
  - {name: [jakarta.ws.rs.core.MediaType.TEXT_HTML, jakarta.ws.rs.core.MediaType.TEXT_HTML_TYPE], value: '"text/html"'}
  - {name: [jakarta.ws.rs.core.MediaType.TEXT_PLAIN, jakarta.ws.rs.core.MediaType.TEXT_PLAIN_TYPE], value: '"text/plain"'}
  - {name: [jakarta.ws.rs.core.MediaType.APPLICATION_JSON, jakarta.ws.rs.core.MediaType.APPLICATION_JSON_TYPE], value: '"application/json"'}
  - {name: [jakarta.ws.rs.core.MediaType.APPLICATION_OCTET_STREAM, jakarta.ws.rs.core.MediaType.APPLICATION_OCTET_STREAM_TYPE], value: '"application/octet-stream"'}

startup: |
  applications, prefix := web_marked("ApplicationPath"), ""
  if len(applications) == 1 { prefix = web_value(applications[0].marks["ApplicationPath"], "value") }
  resources := list()
  for _, root := range web_marked("Path") {
    for _, about := range web_subclasses(root.class) {
      if !contains(resources, about) { push(resources, about) }
    }
  }
  for _, about := range resources { jaxrs_serve(about, prefix) }
  // What only a locator leads to is left to unknown callers as well, since a locator may return any type.
  for _, about := range web_index().classes {
    for _, method := range about.methods {
      if method.marks && !method.info.abstract && jaxrs_verb(method) != nil && web_class_mark(about, "Path") == nil { lend(method.f) }
    }
  }

functions:
  # A Response is also its own builder.
  - {name: jakarta.ws.rs.core.Response.ok, params: [body, type], do: 'return object("jaxrs.Response", "_body", body, "_type", type_)'}
  - name: [jakarta.ws.rs.core.Response.status, jakarta.ws.rs.core.Response.noContent, jakarta.ws.rs.core.Response.serverError,
           jakarta.ws.rs.core.Response.created, jakarta.ws.rs.core.Response.accepted]
    returns: object("jaxrs.Response")
  - name: [jakarta.ws.rs.core.Response.seeOther, jakarta.ws.rs.core.Response.temporaryRedirect]
    params: [uri]
    returns: object("jaxrs.Response").location(uri)
  - {name: jaxrs.Response.location, params: [uri], do: 'web_set_header("location", uri)', returns: self}
  - {name: jaxrs.Response.header, params: [name, value], do: 'web_set_header(name, value)', returns: self}
  - {name: jaxrs.Response.entity, params: [body], do: self._body = body, returns: self}
  - {name: jaxrs.Response.type, params: [type], do: self._type = type_, returns: self}
  - {name: [jaxrs.Response.build, jaxrs.Response.status, jaxrs.Response.cookie, jaxrs.Response.cacheControl], returns: self}

  # jaxrs.Request is a filter's context, UriInfo and HttpHeaders.
  - {name: jaxrs.Request.getUriInfo, returns: self}
  - {name: jaxrs.Request.getMethod, returns: web_method()}
  - {name: jaxrs.Request.getPath, returns: 'input("path", "path", `(?s).*`)'}
  - {name: jaxrs.Request.getHeaderString, params: [name], returns: web_header(name)}
  - {name: jaxrs.Request.getRequestHeader, params: [name], returns: 'many(web_header(concat(name, "[]")))'}
  - {name: [jaxrs.Request.getQueryParameters, jaxrs.Request.getPathParameters], returns: 'object("jaxrs.Values", "_read", func(name) { return web_parameter(name) })'}
  - {name: [jaxrs.Request.getHeaders, jaxrs.Request.getRequestHeaders], returns: 'object("jaxrs.Values", "_read", func(name) { return web_header(name) })'}
  - {name: jaxrs.Request.abortWith, do: local.aborted = true}
  - {name: [jaxrs.Request.*, jaxrs.Values.*], returns: 'unknown("a part of the request that is not modelled", web_parameter("*"))'}
  - {name: jaxrs.Values.getFirst, params: [name], returns: self._read(name)}
  - {name: jaxrs.Values.get, params: [name], returns: 'many(self._read(concat(name, "[]")))'}

helpers:
  - name: jaxrs_verb
    params: [method]
    do: |
      for _, mark := range keys(method.marks) {
        if one_of(mark, "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS") { return mark }
      }
  - name: jaxrs_serve
    params: [about, prefix]
    do: |
      path := web_join(prefix, web_value(web_class_mark(about, "Path"), "value"))
      serve(func() {
        protect("request", "the JAX-RS runtime", func() { jaxrs_dispatch(about, func() { return bean_instance(bean_definition(about)) }, path, 0) })
      })
      bean_instance(bean_definition(about))
  - name: jaxrs_dispatch
    params: [about, resource, prefix, depth]
    do: |
      endpoints := list()
      for _, owner := range web_lineage(about) {
        for _, method := range owner.methods {
          if jaxrs_verb(method) != nil || has(method.marks, "Path") { push(endpoints, tuple(method, web_override(about, owner, method))) }
        }
      }
      if !endpoints { return }
      endpoint := choose(endpoints)
      declared, method := endpoint[0], endpoint[1]
      path, result := web_join(prefix, web_value(web_mark(declared.marks, "Path"), "value")), at(method.info.results, 0, nil)
      call := func() { return apply(bind(method.f, resource()), jaxrs_arguments(declared, path)) }
      if jaxrs_verb(declared) == nil {
        if result == nil || web_about(result.class) == nil || depth > 2 { return escape(call()) }
        return jaxrs_dispatch(web_about(result.class), call, path, depth+1)
      }
      route(jaxrs_verb(declared), web_bare_path(path), method.f)
      servlet_handle(web_bare_path(path), "the JAX-RS runtime", func(request, response) {
        jaxrs_filter(about, declared)
        // Whether the runtime enforces it is a matter of its configuration.
        if has(declared.marks, "RolesAllowed") || has(about.marks, "RolesAllowed") { security_report("unknown") }
        answer, produces := call(), web_values(web_mark(declared.marks, "Produces") || web_class_mark(about, "Produces"), "value")
        if kind(local.content_type) == "nil" && len(produces) == 1 { web_set_type(produces[0]) }
        if kind(answer) == "object" && is(answer, "jaxrs.Response") {
          if answer._type != nil { web_set_type(answer._type) }
          answer = answer._body
        }
        web_send(answer)
      })
  # A filter with a binding annotation covers only the resources that carry it too.
  - name: jaxrs_filter
    params: [resource, method]
    do: |
      for _, about := range web_subclasses(lib("jakarta.ws.rs.container.ContainerRequestFilter")) {
        applies := has(about.marks, "Provider") || maybe()
        for _, mark := range keys(about.marks) {
          if has_prefix(mark, "project.") && !has(method.marks, mark) && web_class_mark(resource, mark) == nil { applies = false }
        }
        if !applies { continue }
        middleware(web_method_named(about, "filter").f)
        bean_instance(bean_definition(about)).filter(object("jaxrs.Request"))
        if local.aborted { halt() }
      }
  - name: jaxrs_arguments
    params: [method, path]
    do: |
      args := list()
      for _, param := range method.info.params {
        marks := web_marks(param)
        value := jaxrs_argument(param.type_, marks, path)
        if !valid_value(value, marks, true) || has(marks, "Valid") && !valid_object(value) { halt() }
        push(args, value)
      }
      return args
  - name: jaxrs_argument
    params: [type, marks, path]
    do: |
      for _, mark := range keys(marks) {
        name := web_value(marks[mark], "value")
        switch mark {
        case "QueryParam", "MatrixParam":
          return web_convert_optional(type_, web_parameter(name))
        case "FormParam":
          return web_convert_optional(type_, input("form", name, `(?s).*`))
        case "PathParam":
          return web_convert(type_, web_path_variable(path, name, `(?s).+`))
        case "HeaderParam":
          return web_convert_optional(type_, web_header(name))
        case "CookieParam":
          return web_convert_optional(type_, web_cookie(name))
        case "BeanParam":
          return coerce(type_, decode(input("parameter"), "form"))
        case "Context":
          if web_type_name(type_) == "SecurityContext" { return security_request_context() }
          return cond(one_of(web_type_name(type_), "UriInfo", "HttpHeaders", "ContainerRequestContext"), object("jaxrs.Request"), bean_for(type_, marks))
        }
      }
      return web_entity(type_)
