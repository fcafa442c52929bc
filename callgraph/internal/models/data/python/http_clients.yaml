language: python
library: requests, httpx, urllib3, aiohttp's client and pycurl
reference: https://requests.readthedocs.io/en/latest/api/

aliases:
  requests.api: requests
  requests.sessions: requests
  requests.exceptions: requests
  requests.session: requests.Session
  requests.packages.urllib3: urllib3
  requests.utils.quote: urllib.parse.quote
  requests.utils.unquote: urllib.parse.unquote
  requests.utils.urlparse: urllib.parse.urlparse
  requests.compat.urljoin: urllib.parse.urljoin
  requests.structures.CaseInsensitiveDict: builtins.dict
  httpx.AsyncClient: httpx.Client

types:
  # One type serves for every client, and one for every reply.
  - name: [http.Client, http.Request, pycurl.Curl]
  - {name: http.Reply, extends: [io.IOBase]}
  - {name: aiohttp.ClientResponse, extends: [http.Reply]}
  - {name: [requests.Session, httpx.Client, aiohttp.ClientSession, urllib3.PoolManager], extends: [http.Client]}
  - {name: requests.RequestException, extends: [builtins.OSError]}
  - name: [requests.ConnectionError, requests.HTTPError, requests.Timeout, requests.TooManyRedirects, requests.MissingSchema,
      requests.InvalidURL, requests.SSLError]
    extends: [requests.RequestException]
  - name: [httpx.HTTPError, httpx.RequestError, httpx.HTTPStatusError, httpx.TimeoutException, aiohttp.ClientError, pycurl.error,
      urllib3.exceptions.HTTPError]
    extends: [builtins.Exception]

values:
  - name: [http.Reply.text, http.Reply.content]
    value: self.data
  - name: aiohttp.ClientResponse.text
    value: func() { return self.data }
  - name: aiohttp.ClientResponse.content
    value: py_stream(self.data)
  - name: [http.Reply.headers, http.Reply.cookies, http.Reply.links, http.Reply.history]
    value: decode(self.data, "headers")
  - name: [http.Reply.reason, http.Reply.reason_phrase, http.Reply.encoding, http.Reply.content_type]
    value: restrict(self.data, `[^\r\n]*`)
  - name: [http.Reply.status_code, http.Reply.status, http.Reply.code]
    value: to_int(restrict(self.data, `[1-9]\d\d`))
  - name: [http.Reply.ok, http.Reply.is_success, http.Reply.is_error, http.Reply.is_redirect]
    value: maybe()
  - name: http.Reply.elapsed
    value: py_now()
  - name: [http.Client.headers, http.Client.cookies, http.Client.params, http.Client.proxies]
    value: dict()
  - name: requests.codes.*
    value: py_some_int()
  - name: [pycurl.URL, pycurl.Curl.URL]
    value: '"url"'
  - name: [pycurl.PROXY, pycurl.Curl.PROXY]
    value: '"proxy"'
  - name: [pycurl.WRITEDATA, pycurl.Curl.WRITEDATA]
    value: '"writedata"'
  - name: [pycurl.WRITEFUNCTION, pycurl.Curl.WRITEFUNCTION, pycurl.HEADERFUNCTION, pycurl.Curl.HEADERFUNCTION]
    value: '"writefunction"'
  - name: [pycurl.OPENSOCKETFUNCTION, pycurl.Curl.OPENSOCKETFUNCTION]
    value: '"opensocket"'
  - name: [pycurl.*, pycurl.Curl.*]
    value: '"other"'

functions:
  - name: [requests.get, requests.post, requests.put, requests.patch, requests.delete, requests.head, requests.options,
      httpx.get, httpx.post, httpx.put, httpx.patch, httpx.delete, httpx.head, httpx.options]
    params: [url]
    returns: py_fetch(url)
  - name: [requests.request, httpx.request, httpx.stream, urllib3.request]
    params: [method, url]
    returns: py_fetch(url)
  - name: aiohttp.request
    params: [method, url]
    returns: py_fetch(url, "aiohttp.ClientResponse")
  - name: [requests.Session, urllib3.PoolManager, requests.adapters.HTTPAdapter, urllib3.Retry, urllib3.util.Retry,
      urllib3.util.retry.Retry, urllib3.Timeout, urllib3.disable_warnings, httpx.Timeout, httpx.Limits, aiohttp.ClientTimeout]
  - name: httpx.Client
    params: [base_url]
    do: self._base = base_url
  - name: aiohttp.ClientSession
    params: [base_url]
    do: self._base, self._reply = base_url, "aiohttp.ClientResponse"
  - name: [urllib3.HTTPConnectionPool, urllib3.HTTPSConnectionPool]
    params: [host]
    returns: object("http.Client", "_base", concat("http://", host))
  - name: [http.Client.get, http.Client.post, http.Client.put, http.Client.patch, http.Client.delete, http.Client.head,
      http.Client.options, http.Client.ws_connect]
    params: [url]
    returns: py_fetch(py_client_url(self, url), self._reply)
  - name: [http.Client.request, http.Client.stream, http.Client.urlopen]
    params: [method, url]
    returns: py_fetch(py_client_url(self, url), self._reply)
  - name: [requests.Request, httpx.Request]
    params: [method, url]
    returns: object("http.Request", "url", url)
  - name: http.Client.build_request
    params: [method, url]
    returns: object("http.Request", "url", py_client_url(self, url))
  - name: http.Request.prepare
    returns: self
  - name: http.Client.prepare_request
    params: [request]
    returns: request
  - name: http.Client.send
    params: [request]
    returns: py_fetch(request.url)
  - name: [http.Client.close, http.Client.aclose, http.Client.mount, http.Client.clear]

  - name: http.Reply.json
    returns: decode(self.data, "json")
  - name: [http.Reply.iter_content, http.Reply.iter_lines, http.Reply.iter_bytes, http.Reply.iter_text, http.Reply.aiter_bytes,
      http.Reply.aiter_lines, http.Reply.aiter_text, http.Reply.stream]
    returns: many(self.data)
  - name: http.Reply.aread
    returns: self.data
  - name: [http.Reply.raise_for_status, http.Reply.release, http.Reply.release_conn, http.Reply.aclose]
    returns: self
  - name: http.Reply.@truth
    returns: maybe()
  - name: http.Reply.getcode
    returns: self.status
  - name: http.Reply.geturl
    returns: self.url
  - name: [http.Reply.info, http.Reply.getheaders]
    returns: self.headers
  - name: http.Reply.getheader
    params: [name]
    returns: member(self.headers, name)

  - name: pycurl.Curl
    do: self._options = dict()
  - name: pycurl.Curl.setopt
    params: [option, value]
    do: |
      if option == "url" { sink("ssrf", "url", py_curl_url(self, value)) }
      if option != "writedata" && option != "writefunction" && kind(value) == "function" { escape(value) }
      put(self._options, option, value)
  - name: [pycurl.Curl.perform, pycurl.Curl.perform_rb, pycurl.Curl.perform_rs]
    do: |
      body := py_fetch(py_curl_url(self, at(self._options, "url", ""))).data
      if stream := at(self._options, "writedata", nil); stream != nil { stream.write(body) }
      if write := at(self._options, "writefunction", nil); write != nil { write(body) }
      return body
  - name: pycurl.Curl.getinfo
    returns: upstream(at(self._options, "url", ""))
  - name: [pycurl.Curl.close, pycurl.Curl.reset]

helpers:
  - name: py_fetch
    params: [url, type]
    do: |
      url = py_text(url)
      sink("ssrf", "url", url)
      return object(type_ || "http.Reply", "url", url, "data", upstream(url))
  # A URL with a scheme and a host replaces the client's base; any other continues it.
  - name: py_client_url
    params: [client, url]
    do: |
      if client._base == nil || matches(py_text(url), `[A-Za-z][A-Za-z0-9+.-]*://`, "re2", "prefix") { return url }
      return concat(trim_suffix(py_text(client._base), "/"), "/", py_text(url))
  # A function that opens curl's sockets sees each address, and may refuse it.
  - name: py_curl_url
    params: [curl, url]
    returns: cond(has(curl._options, "opensocket") && !known(url), unknown("pycurl's OPENSOCKETFUNCTION", url), url)
