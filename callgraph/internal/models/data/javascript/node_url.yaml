language: javascript
library: URL, URLSearchParams, and Node's url and querystring
reference: https://nodejs.org/api/url.html

aliases:
  url.URL: js.URL
  url.URLSearchParams: js.URLSearchParams

types:
  # A URL reads its parts from _href. Search parameters are those of _data, and then _added.
  - name: [js.URL, js.URLSearchParams]
  - {name: url.Url, extends: [js.URL]}

values:
  - {name: js.URL.href, value: js_href(self)}
  - {name: js.URL.protocol, value: 'concat(js_url_part(self, "scheme"), ":")'}
  - {name: js.URL.host, value: 'js_url_part(self, "host")'}
  - {name: js.URL.hostname, value: 'js_url_part(self, "hostname")'}
  - {name: js.URL.port, value: 'js_url_part(self, "port")'}
  - {name: js.URL.origin, value: 'concat(js_url_part(self, "scheme"), "://", js_url_part(self, "host"))'}
  - {name: js.URL.username, value: 'before(js_url_part(self, "user"), ":")'}
  - {name: js.URL.password, value: 'after(js_url_part(self, "user"), ":")'}
  - {name: js.URL.pathname, value: 'js_url_path(self._href)'}
  - {name: js.URL.search, value: 'js_marked("?", js_url_escape(js_url_part(self, "query")))'}
  - {name: js.URL.hash, value: 'js_marked("#", js_url_part(self, "fragment"))'}
  - {name: url.Url.protocol, value: 'cond(js_url_part(self, "scheme") == "", nil, concat(js_url_part(self, "scheme"), ":"))'}
  - {name: url.Url.pathname, value: 'js_url_escape(url_part(self._href, "path", "python"))'}
  - {name: url.Url.path, value: "concat(self.pathname, self.search)"}

functions:
  - name: [js.URL, js.URL.parse]
    params: [reference, base]
    do: |
      href := js_text(reference)
      if base != nil { href = url_join(js_text(base), href) }
      made := object("js.URL", "_href", href)
      made.searchParams = object("js.URLSearchParams", "_data", js_url_query(js_text(reference)), "_added", list())
      return made
  - {name: js.URL.canParse, params: [reference], returns: is_url(js_text(reference))}
  - name: [js.URL.toString, js.URL.toJSON, js.URL.@text, url.Url.format]
    returns: js_href(self)
  - name: js.URL.@setmember
    params: [part, x]
    do: |
      origin := concat(js_url_part(self, "scheme"), "://", js_url_part(self, "host"))
      switch part {
      case "href": self._href = js_text(x)
      case "pathname": self._href = concat(origin, "/", url_encode(trim_prefix(js_text(x), "/"), "/%!$&'()*+,;=:@"))
      case "search": self._href = concat(before(self._href, "?"), "?", trim_prefix(js_text(x), "?"))
      case "hash": self._href = concat(before(self._href, "#"), "#", trim_prefix(js_text(x), "#"))
      case "host", "hostname": self._href = concat(js_url_part(self, "scheme"), "://", js_text(x), "/", trim_prefix(js_url_part(self, "path"), "/"))
      case "protocol": self._href = concat(trim_suffix(js_text(x), ":"), ":", after(self._href, ":"))
      case "port", "username", "password":
      default: assign(self, part, x)
      }

  - name: js.URLSearchParams
    params: [source]
    do: |
      self._added = list()
      switch kind(source) {
      case "text": self._data = js_parse_query(trim_prefix(source, "?"))
      case "data": self._data = source
      case "list", "map": self._added = js_list(source)
      case "object": self._added = cond(is(source, "js.URLSearchParams"), source.entries(), lib("js.Object.entries")(source))
      }
  - name: js.URLSearchParams.get
    params: [name]
    do: |
      for _, pair := range js_list(self._added) { if pair[0] == name { return js_text(pair[1]) } }
      return cond(self._data == nil, nil, js_text(self._data[name]))
  - {name: js.URLSearchParams.getAll, params: [name], do: return many(self.get(name))}
  - {name: js.URLSearchParams.has, params: [name], do: return self.get(name) != nil && maybe()}
  - name: [js.URLSearchParams.set, js.URLSearchParams.append]
    params: [name, x]
    do: self._added = js_extend(js_list(self._added), list(list(name, x)))
  - name: [js.URLSearchParams.delete, js.URLSearchParams.sort]
  - name: [js.URLSearchParams.entries, js.URLSearchParams.@items]
    do: return js_extend(lib("js.Object.entries")(self._data), self._added)
  - name: js.URLSearchParams.keys
    do: return js_map(self.entries(), func(pair) { return pair[0] })
  - name: js.URLSearchParams.values
    do: return js_map(self.entries(), func(pair) { return pair[1] })
  - name: js.URLSearchParams.forEach
    params: [f]
    do: |
      for _, pair := range self.entries() { f(pair[1], pair[0], self) }
  - name: [js.URLSearchParams.toString, js.URLSearchParams.@text]
    do: return js_encode_pairs(self.entries(), "*", true)

  - name: url.parse
    params: [href, parse_query]
    do: |
      query := url_part(href, "query")
      return object("url.Url", "_href", href, "query", cond(parse_query, js_url_query(href), js_url_escape(query)))
  - {name: url.resolve, params: [base, reference], returns: "url_join(base, reference)"}
  - name: url.format
    params: [parts]
    do: |
      if kind(parts) != "object" || is(parts, "js.URL") { return js_text(parts) }
      host, start := parts.host || parts.hostname, ""
      if host != nil { start = concat(js_marked("", parts.protocol && concat(trim_suffix(parts.protocol, ":"), ":")), "//", host, js_marked(":", parts.port)) }
      path := replace(replace(parts.pathname || "", "#", "%23"), "?", "%3F")
      if host != nil { path = concat("/", trim_prefix(path, "/")) }
      return concat(start, path, js_marked("?", parts.search || js_encode_query(parts.query)), js_marked("#", parts.hash))
  - {name: url.fileURLToPath, params: [href], returns: 'url_decode(trim_prefix(js_text(href), "file://"))'}
  - {name: url.pathToFileURL, params: [path], returns: 'lib("js.URL")(concat("file://", url_encode(path_abs(path), "/")))'}

  - name: [querystring.parse, querystring.decode, qs.parse]
    params: [query]
    returns: js_parse_query(query)
  - name: [querystring.stringify, querystring.encode]
    params: [fields]
    do: return js_encode_query(fields)
  - name: qs.stringify
    params: [fields, options]
    do: return cond(options == nil, js_encode_pairs(lib("js.Object.entries")(fields), "", false), unknown("qs.stringify with options", contents(fields)))
  - {name: querystring.escape, params: [s], returns: js_encode_component(s)}
  - {name: querystring.unescape, params: [s], returns: url_decode(s)}

helpers:
  - name: js_url_part
    params: [url, part]
    returns: url_part(url._href, part, cond(is(url, "url.Url"), "go", "browser"))
  - name: js_url_query
    params: [href]
    returns: js_parse_query(cond(known(href), url_part(href, "query"), after(href, "?")))
  # js_url_escape escapes what neither of Node's parsers leaves in a path or a query.
  - name: js_url_escape
    params: [part]
    returns: url_encode(part, "!$%&'()*+,/:;=?@[]|")
  # js_url_path is a URL's path, which has lost its dot segments and keeps its escapes.
  - name: js_url_path
    params: [href]
    do: |
      path := url_part(href, "path", "python")
      if known(path) { return path || "/" }
      if !matches(path, `(?i)^$|^[^/]|\\|/(\.|%2e){1,2}(/|$)`, "re2", "search") { return js_url_escape(path) }
      return restrict(path, "/|(/+([!$-\\-0-;=@-\\[\\]-_a-z|~]|\\.\\.?[!$-\\-0-;=@-\\[\\]-_a-z|~]|\\.\\.\\.)[!$-.0-;=@-\\[\\]-_a-z|~]*)+/?")
  - name: js_href
    params: [url]
    do: |
      added := js_list(url.searchParams._added)
      return cond(len(added) == 0, url._href, concat(url._href, "?", js_encode_pairs(added, "*", true)))
  - name: js_marked
    params: [mark, part]
    returns: cond(part, concat(mark, js_text(part)), "")
  - name: js_parse_query
    params: [query]
    returns: decode(query, "form")
  - name: js_encode_query
    params: [fields]
    do: return js_encode_pairs(lib("js.Object.entries")(fields), "!*'()", false)
  - name: js_encode_pairs
    params: [pairs, safe, plus]
    do: |
      encode := func(pair) { return concat(url_encode(js_text(pair[0]), safe, plus), "=", url_encode(js_text(pair[1]), safe, plus)) }
      return join(js_map(pairs, encode), "&")
