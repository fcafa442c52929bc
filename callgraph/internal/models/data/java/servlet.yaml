language: java
library: Jakarta Servlet requests, responses, sessions and cookies
reference: https://jakarta.ee/specifications/servlet/6.0/apidocs/

aliases:
  jakarta.servlet.ServletRequest: jakarta.servlet.http.HttpServletRequest
  jakarta.servlet.ServletResponse: jakarta.servlet.http.HttpServletResponse
  jakarta.servlet.ServletRequestWrapper: jakarta.servlet.http.HttpServletRequestWrapper
  jakarta.servlet.ServletResponseWrapper: jakarta.servlet.http.HttpServletResponseWrapper
  jakarta.servlet.FilterConfig: jakarta.servlet.ServletConfig

types:
  - {name: jakarta.servlet.http.HttpServletRequest}
  - {name: jakarta.servlet.http.HttpServletResponse}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper, extends: jakarta.servlet.http.HttpServletRequest}
  - {name: jakarta.servlet.http.HttpServletResponseWrapper, extends: jakarta.servlet.http.HttpServletResponse}
  - {name: jakarta.servlet.http.Cookie}
  - {name: jakarta.servlet.ServletException, extends: java.lang.Exception}
  - {name: web.Output, extends: [java.io.PrintWriter, java.io.OutputStream]}

functions:
  - {name: jakarta.servlet.http.HttpServletRequest.getParameter, params: [name], returns: web_parameter(name)}
  - {name: jakarta.servlet.http.HttpServletRequest.getParameterValues, params: [name], returns: 'many(web_parameter(concat(name, "[]")))'}
  - {name: jakarta.servlet.http.HttpServletRequest.getParameterNames, returns: 'web_enumeration(input("parameter name", "*", `(?s).*`))'}
  - {name: jakarta.servlet.http.HttpServletRequest.getParameterMap, returns: 'dict(input("parameter name", "*", `(?s).*`), many(web_parameter("*")))'}
  - {name: jakarta.servlet.http.HttpServletRequest.getHeader, params: [name], returns: web_header(name)}
  - {name: jakarta.servlet.http.HttpServletRequest.getHeaders, params: [name], returns: 'web_enumeration(web_header(concat(name, "[]")))'}
  # The API does not promise a token, and lenient containers such as Jetty 9.0 pass on any name.
  - {name: jakarta.servlet.http.HttpServletRequest.getHeaderNames, returns: 'web_enumeration(input("header name", "*", `[^:\r\n]+`))'}
  - name: [jakarta.servlet.http.HttpServletRequest.getIntHeader, jakarta.servlet.http.HttpServletRequest.getDateHeader]
    params: [name]
    returns: number(web_header(name))
  - name: [jakarta.servlet.http.HttpServletRequest.getContentLength, jakarta.servlet.http.HttpServletRequest.getContentLengthLong, jakarta.servlet.http.HttpServletRequest.getServerPort]
    returns: number(web_header("*"))
  - {name: [jakarta.servlet.http.HttpServletRequest.getContentType, jakarta.servlet.http.HttpServletRequest.getCharacterEncoding], returns: web_header("content-type")}
  - {name: jakarta.servlet.http.HttpServletRequest.getServerName, returns: web_header("host")}
  - {name: jakarta.servlet.http.HttpServletRequest.getScheme, returns: 'generated("https?")'}
  - {name: jakarta.servlet.http.HttpServletRequest.getQueryString, returns: web_query()}
  - {name: jakarta.servlet.http.HttpServletRequest.getMethod, returns: web_method()}
  - {name: jakarta.servlet.http.HttpServletRequest.getRequestURI, returns: web_raw_path()}
  - name: jakarta.servlet.http.HttpServletRequest.getRequestURL
    returns: lib("java.lang.StringBuffer")(concat(generated("https?"), "://", web_header("host"), web_raw_path()))
  - {name: jakarta.servlet.http.HttpServletRequest.getServletPath, returns: 'local.servlet_path || input("path", "path", `(?s)/.*`)'}
  - name: [jakarta.servlet.http.HttpServletRequest.getPathInfo, jakarta.servlet.http.HttpServletRequest.getPathTranslated]
    returns: input("path", "path info", `(?s)/.*`)
  - {name: [jakarta.servlet.http.HttpServletRequest.getContextPath, jakarta.servlet.ServletContext.getContextPath], returns: 'generated(`(/[a-z]+)?`)'}
  - {name: [jakarta.servlet.http.HttpServletRequest.getRemoteAddr, jakarta.servlet.http.HttpServletRequest.getRemoteHost], returns: 'input("connection", "address", `[0-9a-f.:]+`)'}
  - {name: jakarta.servlet.http.HttpServletRequest.isSecure, returns: maybe()}
  - {name: jakarta.servlet.http.HttpServletRequest.getRequestedSessionId, returns: web_cookie("JSESSIONID")}
  - {name: [jakarta.servlet.http.HttpServletRequest.getInputStream, jakarta.servlet.http.HttpServletRequest.getReader], returns: java_stream(web_body())}
  - name: jakarta.servlet.http.HttpServletRequest.getCookies
    returns: many(object("jakarta.servlet.http.Cookie", "_name", input("cookie name", "*", `[!-~]+`), "_value", web_cookie("*")))
  - {name: [jakarta.servlet.http.HttpServletRequest.getPart, jakarta.servlet.http.HttpServletRequest.getFile], params: [name], returns: web_upload(name)}
  - {name: [jakarta.servlet.http.HttpServletRequest.getParts, jakarta.servlet.http.HttpServletRequest.getFiles], returns: many(web_upload("*"))}
  - {name: jakarta.servlet.http.HttpServletRequest.getSession, returns: object("jakarta.servlet.http.HttpSession")}
  - {name: jakarta.servlet.http.HttpServletRequest.setAttribute, params: [name, value], do: 'event("attribute", value); put(web_attributes(), name, value)'}
  - name: jakarta.servlet.http.HttpServletRequest.getAttribute
    params: [name]
    returns: at(web_attributes(), name, unknown("an attribute that the container or a library may set", web_raw_path()))
  - {name: [jakarta.servlet.http.HttpServletRequest.setCharacterEncoding, jakarta.servlet.http.HttpServletRequest.removeAttribute]}
  - name: [jakarta.servlet.http.HttpServletRequest.getRequestDispatcher, jakarta.servlet.ServletContext.getRequestDispatcher]
    params: [path]
    sinks:
      - {class: path_traversal, context: path, value: path}
    returns: object("jakarta.servlet.RequestDispatcher", "_path", path)
  - {name: [jakarta.servlet.RequestDispatcher.forward, jakarta.servlet.RequestDispatcher.include], params: [request, response], do: 'servlet_forward(self._path, request, response)'}

  # A wrapper defers to the request within, which may be another of the project's wrappers.
  - {name: jakarta.servlet.http.HttpServletRequestWrapper, params: [request], do: self._request = request}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getRequest, returns: self._request}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getParameter, params: [name], returns: self._request.getParameter(name)}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getParameterValues, params: [name], returns: self._request.getParameterValues(name)}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getParameterMap, returns: self._request.getParameterMap()}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getHeader, params: [name], returns: self._request.getHeader(name)}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getInputStream, returns: self._request.getInputStream()}
  - {name: jakarta.servlet.http.HttpServletRequestWrapper.getReader, returns: self._request.getReader()}
  - {name: jakarta.servlet.http.HttpServletResponseWrapper, params: [response], do: self._response = response}
  - {name: jakarta.servlet.http.HttpServletResponseWrapper.getResponse, returns: self._response}

  - {name: [jakarta.servlet.http.HttpServletResponse.getWriter, jakarta.servlet.http.HttpServletResponse.getOutputStream], returns: object("web.Output")}
  - {name: jakarta.servlet.http.HttpServletResponse.setContentType, params: [type], do: web_set_type(type_)}
  - {name: [jakarta.servlet.http.HttpServletResponse.setHeader, jakarta.servlet.http.HttpServletResponse.addHeader], params: [name, value], do: 'web_set_header(name, value)'}
  - name: jakarta.servlet.http.HttpServletResponse.sendRedirect
    params: [location]
    sinks:
      - {class: open_redirect, context: redirect, value: location}
  - {name: [jakarta.servlet.http.HttpServletResponse.encodeURL, jakarta.servlet.http.HttpServletResponse.encodeRedirectURL], params: [url], returns: url}
  - {name: jakarta.servlet.http.HttpServletResponse.isCommitted, returns: maybe()}
  - {name: jakarta.servlet.http.HttpServletResponse.getStatus, returns: 'to_int(generated(`[1-5]\d\d`))'}
  - name: [jakarta.servlet.http.HttpServletResponse.sendError, jakarta.servlet.http.HttpServletResponse.setStatus,
           jakarta.servlet.http.HttpServletResponse.setCharacterEncoding, jakarta.servlet.http.HttpServletResponse.setContentLength,
           jakarta.servlet.http.HttpServletResponse.setContentLengthLong, jakarta.servlet.http.HttpServletResponse.setDateHeader,
           jakarta.servlet.http.HttpServletResponse.setIntHeader, jakarta.servlet.http.HttpServletResponse.flushBuffer]
  - {name: jakarta.servlet.http.HttpServletResponse.reset, do: 'local.content_type, local.attachment = nil, false'}

  - {name: jakarta.servlet.http.Cookie, params: [name, value], do: 'self._name, self._value = name, value'}
  - {name: jakarta.servlet.http.Cookie.getName, returns: self._name}
  - {name: jakarta.servlet.http.Cookie.getValue, returns: self._value}
  - {name: jakarta.servlet.http.Cookie.setValue, params: [value], do: self._value = value}
  - name: [jakarta.servlet.http.Cookie.setPath, jakarta.servlet.http.Cookie.setDomain, jakarta.servlet.http.Cookie.setMaxAge,
           jakarta.servlet.http.Cookie.setComment]
  - {name: jakarta.servlet.http.Cookie.setSecure, params: [on], do: self._secure = on}
  - {name: jakarta.servlet.http.Cookie.setHttpOnly, params: [on], do: self._httpOnly = on}
  - {name: jakarta.servlet.http.Cookie.setAttribute, params: [name, value], do: 'if lower(name) == "samesite" { self._sameSite = value }'}
  - name: jakarta.servlet.http.HttpServletResponse.addCookie
    params: [c]
    do: event("cookie", c._name, c._value, c._secure, c._httpOnly, c._sameSite, c)

  - {name: [jakarta.servlet.http.HttpSession.getAttribute, jakarta.servlet.http.HttpSession.getValue], params: [name], returns: 'web_principal(stored(cond(known(name), concat("session.", name), "")))'}
  - {name: [jakarta.servlet.http.HttpSession.setAttribute, jakarta.servlet.http.HttpSession.putValue], params: [name, value], do: 'web_session_put(name, value)'}
  - {name: jakarta.servlet.http.HttpSession.getId, returns: 'generated(`[0-9A-F]{32}`)'}
  - {name: [jakarta.servlet.http.HttpSession.invalidate, jakarta.servlet.http.HttpSession.removeAttribute, jakarta.servlet.http.HttpSession.setMaxInactiveInterval]}

  - name: [jakarta.servlet.http.HttpServletRequest.getServletContext, jakarta.servlet.http.HttpSession.getServletContext, jakarta.servlet.ServletConfig.getServletContext]
    returns: object("jakarta.servlet.ServletContext")
  - {name: [jakarta.servlet.ServletConfig.getInitParameter, jakarta.servlet.ServletContext.getInitParameter], params: [name], returns: 'operator("configuration", name)'}
  - {name: jakarta.servlet.ServletContext.getRealPath, params: [path], returns: 'concat(generated(`/[a-z]+`), "/", path)'}
  - {name: jakarta.servlet.ServletContext.getMimeType, returns: 'generated(`[a-z]+/[a-z+.-]+`)'}
  - name: jakarta.servlet.ServletContext.getResourceAsStream
    params: [path]
    sinks:
      - {class: path_traversal, context: path, value: path}
    returns: java_stream(file(path))
  - name: jakarta.servlet.ServletContext.log
    params: [message]
    sinks:
      - {class: log_injection, context: log, value: message}
