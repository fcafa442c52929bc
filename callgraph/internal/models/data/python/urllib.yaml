language: python
library: urllib, http.client, socket and ipaddress
reference: https://docs.python.org/3/library/urllib.html

aliases:
  urlparse: urllib.parse
  urllib2: urllib.request
  httplib: http.client
  six.moves.urllib: urllib
  urllib.urlopen: urllib.request.urlopen
  urllib.urlretrieve: urllib.request.urlretrieve
  urllib.quote: urllib.parse.quote
  urllib.quote_plus: urllib.parse.quote_plus
  urllib.unquote: urllib.parse.unquote
  urllib.unquote_plus: urllib.parse.unquote_plus
  urllib.urlencode: urllib.parse.urlencode
  urllib.request.URLError: urllib.error.URLError
  urllib.request.HTTPError: urllib.error.HTTPError
  socket.error: builtins.OSError
  socket.timeout: builtins.TimeoutError

types:
  - name: [urllib.parse.Parts, urllib.request.Request, urllib.request.OpenerDirector, socket.socket, ipaddress.Address]
  - name: [http.client.HTTPConnection, http.client.HTTPSConnection]
    extends: [http.client.Connection]
  - name: http.client.Connection
  - {name: [urllib.error.URLError, socket.gaierror, socket.herror], extends: [builtins.OSError]}
  - {name: urllib.error.HTTPError, extends: [urllib.error.URLError]}
  - {name: http.client.HTTPException, extends: [builtins.Exception]}

values:
  - name: [urllib.parse.Parts.hostname]
    value: url_part(self._url, "hostname", "python") || nil
  - name: urllib.parse.Parts.port
    value: cond(url_part(self._url, "port", "python") == "", nil, to_int(url_part(self._url, "port", "python")))
  - name: [urllib.parse.Parts.username, urllib.parse.Parts.password]
    value: url_part(self._url, "user", "python") || nil
  - name: [socket.AF_INET, socket.AF_INET6, socket.AF_UNIX, socket.AF_UNSPEC, socket.SOCK_STREAM, socket.SOCK_DGRAM,
      socket.SOL_SOCKET, socket.SO_REUSEADDR, socket.IPPROTO_TCP, socket.SHUT_RDWR, http.HTTPStatus.*]
    value: py_some_int()
  - name: [ipaddress.Address.is_private, ipaddress.Address.is_global, ipaddress.Address.is_loopback, ipaddress.Address.is_link_local,
      ipaddress.Address.is_reserved, ipaddress.Address.is_multicast, ipaddress.Address.is_unspecified]
    value: check(self._from)
  - name: [ipaddress.Address.compressed, ipaddress.Address.exploded]
    value: py_text(self)
  - name: ipaddress.Address.version
    value: oneof(4, 6)
  - name: ipaddress.Address.ipv4_mapped
    value: oneof(self, nil)

functions:
  - name: urllib.parse.quote
    params: [string, 'safe="/"']
    returns: url_encode(string, safe)
  - name: urllib.parse.quote_plus
    params: [string, 'safe=""']
    returns: url_encode(string, safe, true)
  - name: [urllib.parse.unquote, urllib.parse.unquote_to_bytes, urllib.request.url2pathname]
    params: [string]
    returns: url_decode(string)
  - name: urllib.parse.unquote_plus
    params: [string]
    returns: url_decode(string, true)
  - name: urllib.parse.urlencode
    params: [query, doseq, 'safe=""']
    do: |
      fields := list()
      for key, value := range py_update(dict(), query) {
        push(fields, concat(url_encode(py_text(key), safe, true), "=", url_encode(py_text(value), safe, true)))
      }
      return join(fields, "&")
  - name: urllib.parse.parse_qs
    params: [qs]
    returns: decode(qs, "query")
  - name: urllib.parse.parse_qsl
    params: [qs]
    returns: py_items(decode(qs, "query"))
  - name: urllib.parse.urljoin
    params: [base, url]
    returns: url_join(base, url)
  - name: urllib.parse.urldefrag
    params: [url]
    returns: before(url, "#"), url_part(url, "fragment", "python")
  - name: urllib.parse.urlparse
    params: [url]
    returns: py_url_parts(url, list("scheme", "netloc", "path", "params", "query", "fragment"))
  - name: urllib.parse.urlsplit
    params: [url]
    returns: py_url_parts(url, list("scheme", "netloc", "path", "query", "fragment"))
  - name: [urllib.parse.urlunparse, urllib.parse.urlunsplit]
    params: [components]
    returns: cond(kind(components) == "object", components.geturl(), py_unsplit(py_drain(components)))
  - name: [urllib.parse.Parts.geturl, urllib.parse.Parts.@text]
    returns: self._url
  - name: urllib.parse.Parts.@items
    do: |
      parts := list()
      for _, name := range self._fields { push(parts, get(self, name)) }
      return parts
  - name: urllib.parse.Parts.@index
    params: [index]
    returns: get(self, self._fields[index])
  - name: urllib.parse.Parts._replace
    params: ["**parts"]
    do: |
      changed := copy(self)
      for name, value := range parts { assign(changed, name, value) }
      changed._url = py_unsplit(py_drain(changed))
      return changed

  - name: urllib.request.Request
    params: [url]
    do: self.full_url = url
  - name: [urllib.request.Request.add_header, urllib.request.Request.add_unredirected_header, urllib.request.install_opener]
  - name: urllib.request.Request.get_full_url
    returns: self.full_url
  - name: urllib.request.build_opener
    returns: object("urllib.request.OpenerDirector")
  - name: [urllib.request.urlopen, urllib.request.OpenerDirector.open]
    params: [url]
    returns: py_urlopen(url)
  - name: urllib.request.urlretrieve
    params: [url, filename]
    do: |
      reply := py_urlopen(url)
      filename = filename || py_temporary()
      write_file(py_touch(filename), reply.data)
      return filename, reply.headers

  - name: [http.client.HTTPConnection, http.client.HTTPSConnection]
    params: [host]
    do: self._reply = py_fetch(concat("http://", host, "/"))
  - name: [http.client.Connection.request, http.client.Connection.putrequest]
    do: py_fetch(self._reply.url)
  - name: http.client.Connection.getresponse
    returns: self._reply
  - name: [http.client.Connection.connect, http.client.Connection.close, http.client.Connection.putheader,
      http.client.Connection.endheaders, http.client.Connection.send]

  - name: socket.socket
  - name: socket.create_connection
    params: [address]
    returns: object("socket.socket", "_received", py_connect(address))
  - name: [socket.socket.connect, socket.socket.connect_ex]
    params: [address]
    do: self._received = py_connect(address)
    returns: py_some_int()
  - name: socket.create_server
    returns: object("socket.socket")
  - name: socket.socket.accept
    returns: object("socket.socket"), py_peer()
  # A socket that did not connect was accepted or bound.
  - name: socket.socket.recv
    returns: py_received(self)
  - name: socket.socket.recvfrom
    returns: py_received(self), py_peer()
  - name: socket.socket.makefile
    returns: py_stream(py_received(self))
  - name: [socket.socket.getpeername, socket.socket.getsockname]
    returns: py_peer()
  - name: [socket.socket.send, socket.socket.sendall, socket.socket.sendto, socket.socket.bind, socket.socket.listen, socket.socket.close,
      socket.socket.shutdown, socket.socket.settimeout, socket.socket.setblocking, socket.socket.setsockopt, socket.setdefaulttimeout]
    returns: py_some_int()
  - name: socket.gethostname
    returns: operator("platform", "host name")
  # A name that does not resolve comes back as it is.
  - name: socket.getfqdn
    params: [name]
    returns: name || operator("platform", "host name")
  - name: [socket.gethostbyname, socket.inet_ntoa]
    params: [host]
    returns: restrict(host, `\d{1,3}(\.\d{1,3}){3}`)
  - name: socket.getaddrinfo
    params: [host, port]
    returns: many(tuple(py_some_int(), py_some_int(), py_some_int(), "", tuple(restrict(host, `[0-9a-f:.]+`), port)))
  - name: socket.gethostbyaddr
    params: [ip]
    returns: restrict(ip, `[A-Za-z0-9._-]+`), list(), list(ip)

  # An IPv6 address may end in a scope, which can hold almost anything.
  - name: [ipaddress.ip_address, ipaddress.IPv6Address]
    params: [address]
    do: |
      if !is_ip(py_text(address), "python") { throw(py_error("ValueError", concat(repr(address), " is no IP address"))) }
      return object("ipaddress.Address", "_from", py_text(address))
  - name: ipaddress.IPv4Address
    params: [address]
    do: |
      if !matches(py_text(address), `\d{1,3}(\.\d{1,3}){3}`, "re2", "full") { throw(py_error("ValueError", concat(repr(address), " is no IP address"))) }
      return object("ipaddress.Address", "_from", py_text(address))
  - name: [ipaddress.ip_network, ipaddress.IPv4Network, ipaddress.IPv6Network, ipaddress.ip_interface]
    params: [address]
    do: |
      if !is_ip(before(py_text(address), "/"), "python") { throw(py_error("ValueError", concat(repr(address), " is no network"))) }
      return object("ipaddress.Address", "_from", restrict(address, `[0-9a-f:.]+(%[^%/]+)?/\d+`))
  - name: ipaddress.Address.@text
    returns: self._from
  - name: ipaddress.Address.@contains
    params: [address]
    returns: check(py_text(address))

helpers:
  - name: py_url_parts
    params: [url, fields]
    do: |
      parts := object("urllib.parse.Parts", "_url", url, "_fields", fields)
      parts.netloc = url_part(url, "host", "python")
      for _, name := range list("scheme", "path", "query", "fragment") { assign(parts, name, url_part(url, name, "python")) }
      parts.params = after(parts.path, ";")
      return parts
  - name: py_unsplit
    params: [parts]
    do: |
      scheme, host, path, query, fragment := parts[0], parts[1], parts[2], parts[-2], parts[-1]
      if host { path = concat("//", host, cond(!path || has_prefix(path, "/"), "", "/"), path) }
      return concat(cond(scheme, concat(scheme, ":"), ""), path, cond(query, concat("?", query), ""), cond(fragment, concat("#", fragment), ""))
  # urlopen also reads file: URLs.
  - name: py_urlopen
    params: [url]
    do: |
      if kind(url) == "object" { url = url.full_url }
      sink("path_traversal", "url", url)
      return py_fetch(url)
  - name: py_connect
    params: [address]
    returns: cond(kind(address) == "text", upstream(address), py_fetch(concat("tcp://", address[0], "/")).data)
  - name: py_received
    params: [socket]
    returns: cond(has(socket, "_received"), socket._received, input("socket"))
  - name: py_peer
    returns: tuple(input("address", "host", `[0-9a-f:.]+`), py_some_int())
