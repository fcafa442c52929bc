language: java
library: java.net and the HTTP clients of the JDK, Apache and OkHttp. A URI or URL is its text, with these methods
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/net/package-summary.html

aliases:
  java.net.HttpURLConnection: java.net.URLConnection
  javax.net.ssl.HttpsURLConnection: java.net.URLConnection
  org.apache.hc.client5.http.classic.methods: org.apache.http.client.methods
  org.apache.hc.client5.http.impl.classic: org.apache.http.impl.client
  org.apache.hc.core5.http.io.entity.EntityUtils: org.apache.http.util.EntityUtils
  org.apache.http.impl.client.CloseableHttpClient: org.apache.http.client.HttpClient
  org.apache.http.impl.client.DefaultHttpClient: org.apache.http.client.HttpClient
  org.apache.http.client.methods.HttpPost: org.apache.http.client.methods.HttpGet
  org.apache.http.client.methods.HttpPut: org.apache.http.client.methods.HttpGet
  org.apache.http.client.methods.HttpPatch: org.apache.http.client.methods.HttpGet
  org.apache.http.client.methods.HttpDelete: org.apache.http.client.methods.HttpGet
  org.apache.http.client.methods.HttpHead: org.apache.http.client.methods.HttpGet

types:
  - name: [java.net.URI, java.net.URL, java.net.URLConnection, java.net.InetAddress, java.net.Socket, java.net.http.HttpClient, java.net.http.HttpRequest,
      java.net.http.HttpResponse, org.apache.http.client.HttpClient, org.apache.http.client.methods.HttpGet, org.apache.http.HttpResponse,
      okhttp3.OkHttpClient, okhttp3.OkHttpClient.Builder, okhttp3.Request.Builder, okhttp3.Call, okhttp3.Response]

functions:
  - {name: java.net.URI.create, params: [s], do: 'return java_parse_uri(s, "java.lang.IllegalArgumentException")'}
  - name: java.net.URI
    params: ["*parts"]
    do: |
      if len(parts) == 1 { return java_parse_uri(parts[0], "java.net.URISyntaxException") }
      if len(parts) == 3 { return java_uri(concat(parts[0], ":", parts[1])) }
      host, path := parts[cond(len(parts) == 7, 2, 1)], parts[cond(len(parts) == 7, 4, 2)]
      query := cond(len(parts) == 4, nil, parts[len(parts)-2])
      return java_uri(concat(cond(parts[0] == nil, "", concat(parts[0], ":")), cond(host == nil, "", concat("//", host)),
        url_encode(path || "", "/@:$&+,;=!*'()"), cond(query == nil, "", concat("?", url_encode(query, "/?@:$&+,;=!*'()")))))
  - name: java.net.URL
    params: ["*parts"]
    do: |
      url := java_text(parts[0])
      switch len(parts) {
      case 2: url = url_join(url, parts[1])
      case 3: url = concat(url, "://", parts[1], parts[2])
      case 4: url = concat(url, "://", parts[1], ":", text(parts[2]), parts[3])
      }
      if !includes(url, ":") { java_throw("java.net.MalformedURLException", concat("no protocol: ", url)) }
      return typed(url, "java.net.URL")
  - {name: java.net.URI.toURL, returns: 'typed(self, "java.net.URL")'}
  - {name: java.net.URL.toURI, do: 'return java_parse_uri(java_text(self), "java.net.URISyntaxException")'}
  - {name: [java.net.URI.toString, java.net.URI.toASCIIString, java.net.URL.toString, java.net.URL.toExternalForm], returns: 'typed(self, "")'}
  - {name: java.net.URI.normalize, returns: self}
  - {name: java.net.URI.resolve, params: [other], returns: 'java_uri(url_join(java_text(self), java_text(other)))'}
  - {name: java.net.URI.isAbsolute, returns: 'java_url_part(self, "scheme") != ""'}
  - {name: java.net.URI.getScheme, returns: 'java_url_part(self, "scheme") || nil'}
  - {name: java.net.URL.getProtocol, returns: 'java_url_part(self, "scheme")'}
  - {name: java.net.URI.getHost, returns: 'java_url_part(self, "hostname") || nil'}
  - {name: java.net.URL.getHost, returns: 'java_url_part(self, "hostname")'}
  - {name: [java.net.URI.getAuthority, java.net.URI.getRawAuthority, java.net.URL.getAuthority], returns: 'url_part(java_text(self), "host", "python") || nil'}
  - {name: [java.net.URI.getUserInfo, java.net.URI.getRawUserInfo, java.net.URL.getUserInfo], returns: 'java_url_part(self, "user") || nil'}
  - {name: [java.net.URI.getPort, java.net.URL.getPort], returns: 'cond(java_url_part(self, "port") == "", -1, to_int(java_url_part(self, "port")))'}
  - {name: java.net.URI.getPath, returns: 'java_url_part(self, "path")'}
  - {name: [java.net.URI.getRawPath, java.net.URL.getPath], returns: 'url_part(java_text(self), "path", "python")'}
  - {name: java.net.URL.getFile, returns: 'concat(self.getPath(), cond(self.getQuery() == nil, "", concat("?", self.getQuery())))'}
  - {name: [java.net.URI.getRawQuery, java.net.URL.getQuery], returns: 'java_url_part(self, "query") || nil'}
  - {name: java.net.URI.getQuery, returns: 'url_decode(java_url_part(self, "query"), false) || nil'}
  - {name: [java.net.URI.getFragment, java.net.URL.getRef], returns: 'java_url_part(self, "fragment") || nil'}

  - {name: [java.net.URL.openStream, java.net.URL.getContent], do: return java_stream(java_open_url(self))}
  - {name: java.net.URL.openConnection, do: 'return object("java.net.URLConnection", "url", self, "data", java_open_url(self))'}
  - {name: [java.net.URLConnection.getInputStream, java.net.URLConnection.getErrorStream, java.net.URLConnection.getContent], do: return java_stream(java_open_url(self.url))}
  - {name: [java.net.URLConnection.connect, java.net.URLConnection.getResponseCode], do: return java_count(java_open_url(self.url))}
  - {name: [java.net.URLConnection.getOutputStream, java.net.Socket.getOutputStream], do: 'return java_output(func(data) {})'}
  - {name: [java.net.URLConnection.getHeaderField, java.net.URLConnection.getContentType, java.net.URLConnection.getResponseMessage], returns: self.data}
  - {name: [java.net.URLConnection.getContentLength, java.net.URLConnection.getContentLengthLong], returns: java_count(self.data)}
  - {name: java.net.URLConnection.getURL, returns: self.url}
  - name: [java.net.URLConnection.setRequestMethod, java.net.URLConnection.setRequestProperty, java.net.URLConnection.addRequestProperty, java.net.URLConnection.setDoOutput,
      java.net.URLConnection.setDoInput, java.net.URLConnection.setConnectTimeout, java.net.URLConnection.setReadTimeout, java.net.URLConnection.setUseCaches,
      java.net.URLConnection.setInstanceFollowRedirects, java.net.URLConnection.disconnect, java.net.Socket.close, java.net.Socket.setSoTimeout]

  - {name: java.net.InetAddress.getByName, params: [host], returns: 'object("java.net.InetAddress", "host", host)'}
  - {name: java.net.InetAddress.getAllByName, params: [host], returns: 'list(object("java.net.InetAddress", "host", host))'}
  - {name: [java.net.InetAddress.getLocalHost, java.net.InetAddress.getLoopbackAddress], returns: 'object("java.net.InetAddress", "host", operator("host name"))'}
  - {name: [java.net.InetAddress.getHostName, java.net.InetAddress.toString], returns: self.host}
  - {name: java.net.InetAddress.getHostAddress, returns: 'restrict(self.host, `[0-9a-f.:]+`)'}
  - name: [java.net.InetAddress.isLoopbackAddress, java.net.InetAddress.isSiteLocalAddress, java.net.InetAddress.isLinkLocalAddress, java.net.InetAddress.isAnyLocalAddress,
      java.net.InetAddress.isMulticastAddress, java.net.InetAddress.isReachable]
    returns: check(self.host, generated())
  - {name: java.net.InetSocketAddress, params: [host], returns: host}
  - {name: [java.net.Socket, java.net.Socket.connect], params: [host], do: 'if host != nil { self.data = java_fetch(concat("tcp://", java_text(host), "/")) }'}
  - {name: java.net.Socket.getInputStream, returns: 'java_stream(self.data || input("socket"))'}

  # A builder is the thing that it builds.
  - {name: [java.net.http.HttpClient.newHttpClient, java.net.http.HttpClient.newBuilder], returns: 'object("java.net.http.HttpClient")'}
  - {name: java.net.http.HttpRequest.newBuilder, params: [uri], returns: 'object("java.net.http.HttpRequest", "target", uri)'}
  - name: [java.net.http.HttpRequest.uri, okhttp3.Request.Builder.url, org.apache.http.client.methods.HttpGet.setURI, org.apache.http.client.methods.HttpGet.setUri]
    params: [uri]
    do: if uri == nil { return self.target }; self.target = uri; return self
  - {name: [java.net.http.HttpClient.*, java.net.http.HttpRequest.*, okhttp3.Request.Builder.*, org.apache.http.client.methods.HttpGet.*, org.apache.http.client.HttpClient.*], returns: self}
  - {name: [java.net.http.HttpRequest.BodyPublishers.*], params: [body], returns: body}
  - {name: [java.net.http.HttpResponse.BodyHandlers.ofFile, java.net.http.HttpRequest.BodyPublishers.ofFile], params: [path], returns: java_touch(path)}
  - {name: [java.net.http.HttpResponse.BodyHandlers.ofString, java.net.http.HttpResponse.BodyHandlers.ofByteArray, java.net.http.HttpResponse.BodyHandlers.discarding], returns: '"text"'}
  - {name: java.net.http.HttpResponse.BodyHandlers.ofInputStream, returns: '"stream"'}
  - name: java.net.http.HttpClient.send
    params: [request, handler]
    do: |
      data := java_fetch(request.target)
      return object("java.net.http.HttpResponse", "data", data, "content", cond(handler == "stream", java_stream(data), data))
  - {name: java.net.http.HttpClient.sendAsync, params: [request, handler], do: 'return java_future(func() { return self.send(request, handler) })'}
  - {name: java.net.http.HttpResponse.body, returns: self.content}
  - {name: [java.net.http.HttpResponse.statusCode, org.apache.http.HttpResponse.getStatusCode, org.apache.http.HttpResponse.getCode, okhttp3.Response.code], returns: java_count(self.data)}

  - {name: [org.apache.http.impl.client.HttpClients.*, org.apache.http.impl.client.HttpClientBuilder.create], returns: 'object("org.apache.http.client.HttpClient")'}
  - {name: org.apache.http.client.methods.HttpGet, params: [uri], do: self.target = uri}
  - {name: org.apache.http.client.HttpClient.executeOpen, params: [host, request], do: 'return self.execute(host || request)'}
  - name: org.apache.http.client.HttpClient.execute
    params: [request, handler]
    do: |
      response := object("org.apache.http.HttpResponse", "data", java_fetch(cond(is(request, "org.apache.http.client.methods.HttpGet"), request.target, contents(request))))
      if kind(handler) == "function" { return handler(response) }
      escape(handler)
      return response
  - {name: [org.apache.http.HttpResponse.getEntity, org.apache.http.HttpResponse.getStatusLine, okhttp3.Response.body], returns: self}
  - {name: [org.apache.http.HttpResponse.getContent, okhttp3.Response.byteStream, okhttp3.Response.charStream], returns: java_stream(self.data)}
  - {name: [org.apache.http.util.EntityUtils.toString, org.apache.http.util.EntityUtils.toByteArray], params: [entity], returns: java_read(entity)}

  - {name: okhttp3.OkHttpClient.Builder.*, returns: self}
  - {name: okhttp3.OkHttpClient.Builder.build, returns: 'object("okhttp3.OkHttpClient")'}
  - {name: okhttp3.OkHttpClient.newCall, params: [request], returns: 'object("okhttp3.Call", "response", object("okhttp3.Response", "data", java_fetch(request.target)))'}
  - {name: okhttp3.Call.execute, returns: self.response}
  - {name: okhttp3.Call.enqueue, params: [callback], do: 'java_future(func() { if maybe() { callback.onResponse(self, self.response) } else { callback.onFailure(self, unknown("a failure to connect")) } })'}
  - {name: [okhttp3.Response.string, okhttp3.Response.bytes, okhttp3.Response.header], returns: self.data}
  - {name: okhttp3.Response.isSuccessful, returns: maybe()}
  - {name: [okhttp3.Response.close, org.apache.http.HttpResponse.close, org.apache.http.util.EntityUtils.consume]}

helpers:
  - {name: java_uri, params: [s], returns: 'typed(s, "java.net.URI")'}
  - {name: java_url_part, params: [url, part], returns: 'url_part(java_text(url), part, "go")'}
  - name: java_parse_uri
    params: [s, failure]
    do: |
      if matches(s, "[\\x00-\\x20\"<>\\\\^`{|}\\x7f]", "re2", "search") { java_throw(failure, concat("Illegal character in URI: ", s)) }
      return java_uri(s)
  - {name: java_fetch, params: [url], do: 'sink("ssrf", "url", java_text(url))', returns: upstream(java_text(url))}
  # A URL may also name a local file.
  - {name: java_open_url, params: [url], do: 'sink("path_traversal", "url", java_text(url))', returns: java_fetch(url)}
