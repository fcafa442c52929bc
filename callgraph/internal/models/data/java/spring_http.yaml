language: java
library: Spring's HTTP entities, models, views and clients
reference: https://docs.spring.io/spring-framework/docs/current/javadoc-api/

aliases:
  org.springframework.ui.ModelMap: org.springframework.ui.Model
  org.springframework.web.servlet.mvc.support.RedirectAttributes: org.springframework.ui.Model
  org.springframework.validation.Errors: org.springframework.validation.BindingResult
  org.springframework.web.client.RestOperations: org.springframework.web.client.RestTemplate
  org.springframework.web.client.RestClient: org.springframework.web.reactive.function.client.WebClient

types:
  - {name: [org.springframework.http.HttpEntity, org.springframework.http.HttpHeaders, org.springframework.web.multipart.MultipartFile]}
  - {name: org.springframework.http.ResponseEntity, extends: org.springframework.http.HttpEntity}
  - {name: [org.springframework.web.servlet.ModelAndView, org.springframework.web.servlet.view.RedirectView, org.springframework.web.client.RestTemplate]}
  - {name: org.springframework.web.server.ResponseStatusException, extends: java.lang.RuntimeException}

values:
  - {name: [org.springframework.http.MediaType.TEXT_HTML, org.springframework.http.MediaType.TEXT_HTML_VALUE], value: '"text/html"'}
  - {name: [org.springframework.http.MediaType.TEXT_PLAIN, org.springframework.http.MediaType.TEXT_PLAIN_VALUE], value: '"text/plain"'}
  - {name: [org.springframework.http.MediaType.APPLICATION_JSON, org.springframework.http.MediaType.APPLICATION_JSON_VALUE], value: '"application/json"'}
  - {name: [org.springframework.http.MediaType.APPLICATION_XML, org.springframework.http.MediaType.APPLICATION_XML_VALUE], value: '"application/xml"'}
  - {name: [org.springframework.http.MediaType.APPLICATION_PDF, org.springframework.http.MediaType.APPLICATION_PDF_VALUE], value: '"application/pdf"'}
  - {name: [org.springframework.http.MediaType.APPLICATION_OCTET_STREAM, org.springframework.http.MediaType.APPLICATION_OCTET_STREAM_VALUE], value: '"application/octet-stream"'}
  - {name: org.springframework.http.HttpHeaders.LOCATION, value: '"Location"'}
  - {name: org.springframework.http.HttpHeaders.CONTENT_TYPE, value: '"Content-Type"'}
  - {name: org.springframework.http.HttpHeaders.CONTENT_DISPOSITION, value: '"Content-Disposition"'}
  - {name: org.springframework.http.HttpHeaders.AUTHORIZATION, value: '"Authorization"'}

functions:
  - {name: [org.springframework.http.MediaType.parseMediaType, org.springframework.http.MediaType.valueOf], params: [type], returns: type_}
  - {name: org.springframework.web.server.ResponseStatusException, params: [status, reason], do: self._reason = reason}

  - {name: org.springframework.http.HttpHeaders, do: self._all = list()}
  - {name: [org.springframework.http.HttpHeaders.add, org.springframework.http.HttpHeaders.set], params: [name, value], do: 'spring_add_header(self, name, value)'}
  - {name: org.springframework.http.HttpHeaders.setContentType, params: [type], do: 'spring_add_header(self, "content-type", type_)'}
  - {name: org.springframework.http.HttpHeaders.setLocation, params: [uri], do: 'spring_add_header(self, "location", uri)'}
  - {name: [org.springframework.http.HttpHeaders.setBearerAuth, org.springframework.http.HttpHeaders.setAccept, org.springframework.http.HttpHeaders.setContentLength]}

  # A ResponseEntity is also its own builder.
  - name: [org.springframework.http.HttpEntity, org.springframework.http.ResponseEntity]
    params: [body, headers]
    do: |
      self._body, self._headers = body, lib("org.springframework.http.HttpHeaders")()
      if kind(headers) == "object" && is(headers, "org.springframework.http.HttpHeaders") { self._headers = headers }
      if kind(body) == "object" && is(body, "org.springframework.http.HttpHeaders") { self._body, self._headers = nil, body }
      if kind(body) == "library" { self._body = nil }
  - {name: [org.springframework.http.ResponseEntity.ok, org.springframework.http.ResponseEntity.ofNullable], params: [body], do: 'return lib("org.springframework.http.ResponseEntity")(body)'}
  - name: [org.springframework.http.ResponseEntity.status, org.springframework.http.ResponseEntity.badRequest, org.springframework.http.ResponseEntity.notFound,
           org.springframework.http.ResponseEntity.noContent, org.springframework.http.ResponseEntity.accepted, org.springframework.http.ResponseEntity.created,
           org.springframework.http.ResponseEntity.internalServerError, org.springframework.http.ResponseEntity.unprocessableEntity]
    returns: lib("org.springframework.http.ResponseEntity")()
  - {name: org.springframework.http.ResponseEntity.body, params: [body], do: self._body = body, returns: self}
  - {name: org.springframework.http.ResponseEntity.header, params: [name, value], do: 'spring_add_header(self._headers, name, value)', returns: self}
  - {name: org.springframework.http.ResponseEntity.contentType, params: [type], do: self._headers.setContentType(type_), returns: self}
  - {name: org.springframework.http.ResponseEntity.location, params: [uri], do: self._headers.setLocation(uri), returns: self}
  - name: org.springframework.http.ResponseEntity.headers
    params: [headers]
    do: |
      if kind(headers) == "function" { headers(self._headers) } else {
        for _, header := range headers._all || list() { push(self._headers._all, header) }
      }
    returns: self
  - name: [org.springframework.http.ResponseEntity.build, org.springframework.http.ResponseEntity.contentLength, org.springframework.http.ResponseEntity.cacheControl,
           org.springframework.http.ResponseEntity.eTag, org.springframework.http.ResponseEntity.lastModified]
    returns: self
  - {name: org.springframework.http.HttpEntity.getBody, returns: self._body}
  - {name: org.springframework.http.HttpEntity.getHeaders, returns: self._headers}

  - name: [org.springframework.ui.Model.addAttribute, org.springframework.ui.Model.put, org.springframework.web.servlet.ModelAndView.addObject]
    params: [name, value]
    do: if kind(name) == "text" || kind(value) != "nil" { spring_expose(name, value) } else { spring_expose(nil, name) }
    returns: self
  # It is shown by the view of a later request.
  - {name: org.springframework.ui.Model.addFlashAttribute, params: [name, value], do: 'escape(name, value)', returns: self}
  - name: org.springframework.web.servlet.ModelAndView
    params: [view, "*model"]
    do: |
      self.setViewName(view)
      if len(model) == 2 && kind(model[0]) == "text" { return self.addObject(model[0], model[1]) }
      for _, given := range model {
        if kind(given) != "map" { spring_expose(nil, given); continue }
        for name, value := range given { spring_expose(name, value) }
      }
  - name: org.springframework.web.servlet.ModelAndView.setViewName
    params: [view]
    do: self._view = view; spring_name_view(view)
  - name: [org.springframework.web.servlet.view.RedirectView, org.springframework.web.servlet.view.RedirectView.setUrl]
    params: [url]
    sinks:
      - {class: open_redirect, context: redirect, value: url, when: 'kind(url) != "nil"'}
  - {name: org.springframework.validation.BindingResult.hasErrors, returns: self._failed}
  - {name: [org.springframework.validation.BindingResult.reject, org.springframework.validation.BindingResult.rejectValue], do: self._failed = true}

  - {name: org.springframework.web.client.RestTemplate}
  - name: org.springframework.web.client.RestTemplate.getForObject
    params: [url, type, "*variables"]
    returns: spring_reply(spring_fetch(url, variables), type_)
  - name: [org.springframework.web.client.RestTemplate.postForObject, org.springframework.web.client.RestTemplate.patchForObject]
    params: [url, body, type, "*variables"]
    returns: spring_reply(spring_fetch(url, variables), type_)
  - {name: org.springframework.web.client.RestTemplate.getForEntity, params: [url, type, "*variables"], returns: 'spring_reply_entity(spring_fetch(url, variables), type_)'}
  - {name: org.springframework.web.client.RestTemplate.postForEntity, params: [url, body, type, "*variables"], returns: 'spring_reply_entity(spring_fetch(url, variables), type_)'}
  - name: org.springframework.web.client.RestTemplate.exchange
    params: [url, method, entity, type, "*variables"]
    returns: spring_reply_entity(spring_fetch(url, variables), type_)
  - {name: [org.springframework.web.client.RestTemplate.put, org.springframework.web.client.RestTemplate.postForLocation], params: [url, body, "*variables"], returns: 'spring_fetch(url, variables)'}
  - {name: [org.springframework.web.client.RestTemplate.delete, org.springframework.web.client.RestTemplate.headForHeaders], params: [url, "*variables"], returns: 'spring_fetch(url, variables)'}
  - {name: org.springframework.boot.web.client.RestTemplateBuilder.build, returns: object("org.springframework.web.client.RestTemplate")}

  # One type stands for WebClient, RestClient, their builders and their requests.
  - name: [org.springframework.web.reactive.function.client.WebClient.create, org.springframework.web.reactive.function.client.WebClient.builder,
           org.springframework.web.reactive.function.client.WebClient.baseUrl, org.springframework.web.reactive.function.client.WebClient.Builder.baseUrl]
    params: [base]
    returns: object("org.springframework.web.reactive.function.client.WebClient", "_base", base)
  - {name: org.springframework.web.reactive.function.client.WebClient.Builder.build, returns: object("org.springframework.web.reactive.function.client.WebClient")}
  - name: org.springframework.web.reactive.function.client.WebClient.uri
    params: [url, "*variables"]
    do: |
      if kind(url) == "function" { url = unknown("a URL that a builder makes", url(unknown("a URL builder", self._base))) }
      if self._base != nil && has_prefix(lead(text(url)), "/") { url = concat(self._base, url) }
      return object("org.springframework.web.reactive.function.client.WebClient", "_reply", spring_fetch(url, variables))
  - name: org.springframework.web.reactive.function.client.WebClient.retrieve
    returns: object("spring.Reply", "_data", cond(kind(self._reply) == "nil", spring_fetch(self._base, list()), self._reply))
  - name: [org.springframework.web.reactive.function.client.WebClient.build, org.springframework.web.reactive.function.client.WebClient.get,
           org.springframework.web.reactive.function.client.WebClient.post, org.springframework.web.reactive.function.client.WebClient.put,
           org.springframework.web.reactive.function.client.WebClient.patch, org.springframework.web.reactive.function.client.WebClient.delete,
           org.springframework.web.reactive.function.client.WebClient.method, org.springframework.web.reactive.function.client.WebClient.header,
           org.springframework.web.reactive.function.client.WebClient.defaultHeader, org.springframework.web.reactive.function.client.WebClient.accept,
           org.springframework.web.reactive.function.client.WebClient.contentType, org.springframework.web.reactive.function.client.WebClient.body,
           org.springframework.web.reactive.function.client.WebClient.bodyValue]
    returns: self
  - {name: spring.Reply.body, params: [type], returns: 'spring_reply(self._data, type_)'}
  - {name: [spring.Reply.bodyToMono, spring.Reply.bodyToFlux], params: [type], returns: 'reactor_just(spring_reply(self._data, type_))'}

helpers:
  - name: spring_add_header
    params: [headers, name, value]
    do: |
      if known(name) && lower(name) == "location" { return sink("open_redirect", "redirect", text(value)) }
      push(headers._all, tuple(name, value))
  # Variables are encoded as they are expanded, but one may stand where the host is.
  - name: spring_fetch
    params: [url, variables]
    do: |
      url = text(url)
      if variables && known(url) && includes(url, "{") {
        url = concat(before(url, "{"), url_encode(text(contents(variables)), "/:@", false), after_last(url, "}"))
      }
      sink("ssrf", "url", url)
      return upstream(url)
  - name: spring_reply
    params: [data, type]
    returns: cond(kind(type_) == "class", coerce(type_, decode(data, "json")), cond(type_ == lib("java.lang.String"), data, decode(data, "json")))
  - name: spring_reply_entity
    params: [data, type]
    returns: object("org.springframework.http.ResponseEntity", "_body", spring_reply(data, type_), "_headers", decode(data, "header"))
