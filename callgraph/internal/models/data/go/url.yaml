language: go
library: net/url and net
reference: https://pkg.go.dev/net/url

types:
  # `entries` holds what was set, and `source`, if any, gives the value of every other key.
  - {name: net/url.Values}
  - {name: net/url.URL}
  # The host of a request's URL, for as long as the project has not replaced it.
  - {name: net/url.sentHost}
  - {name: net.IP}

functions:
  - {name: net/url.QueryEscape, params: [s], returns: 'url_encode(s, "", true)'}
  - {name: net/url.PathEscape, params: [s], returns: 'url_encode(s, "$&+=:@", false)'}
  - {name: net/url.QueryUnescape, params: [s], returns: 'go_parsed(maybe(), url_decode(s, true), "", s)'}
  - {name: net/url.PathUnescape, params: [s], returns: 'go_parsed(maybe(), url_decode(s, false), "", s)'}
  - {name: net/url.Parse, params: [s], returns: 'go_parsed(is_url(s, "go"), go_url(s), nil, s)'}
  - name: net/url.ParseRequestURI
    params: [s]
    returns: go_parsed(is_url(s, "go") && matches(s, `/|\*$|[A-Za-z][-+.A-Za-z0-9]*:`, "re2", "prefix"), go_url(s), nil, s)
  - {name: net/url.ParseQuery, params: [s], returns: "go_query(s), go_may_fail()"}
  - name: net/url.JoinPath
    params: [base, "*parts"]
    returns: go_result(concat(trim_right(base, "/"), url_encode(path_join("/", path_join(parts...)), "/$&+,:;=@", false)), "")

  - {name: net/url.URL.Hostname, returns: 'cond(go_url_keeps(self, "Host"), url_part(self.source, "hostname", "go"), url_part(concat("//", self.Host || ""), "hostname", "go"))'}
  - {name: net/url.URL.Port, returns: 'restrict(self.Host || "", `\d*`)'}
  - {name: net/url.URL.IsAbs, returns: 'self.Scheme != nil && self.Scheme != ""'}
  - {name: net/url.URL.Query, returns: 'cond(self.incoming, go_values(func(name) { return input("query", name) }), go_query(self.RawQuery || ""))'}
  - {name: net/url.URL.EscapedPath, returns: 'url_encode(self.Path || "", "/$&+,:;=@!''()*[]", false)'}
  - {name: net/url.URL.RequestURI, returns: 'concat(self.EscapedPath(), cond(self.RawQuery, concat("?", self.RawQuery), ""))'}
  - name: [net/url.URL.String, net/url.URL.Redacted, net/url.URL.@text]
    do: |
      if go_url_keeps(self, "Scheme") && go_url_keeps(self, "Host") && go_url_keeps(self, "Path") && go_url_keeps(self, "RawQuery") && go_url_keeps(self, "Fragment") {
        return self.source
      }
      rest := concat(self.RequestURI(), cond(self.Fragment, concat("#", url_encode(self.Fragment, "$&+,/:;=?@!()*", false)), ""))
      // A browser sends no host in its request line.
      if is(self.Host, "net/url.sentHost") && self.incoming || !self.Host && !self.Scheme { return rest }
      return concat(cond(self.Scheme, concat(self.Scheme, ":"), ""), "//", self.Host || "", "/", trim_prefix(rest, "/"))
  - {name: net/url.URL.ResolveReference, params: [ref], returns: "go_url(url_join(self.String(), ref.String()))"}
  - {name: net/url.URL.Parse, params: [ref], returns: 'go_parsed(is_url(ref, "go"), go_url(url_join(self.String(), ref)), nil, ref)'}
  - name: net/url.URL.JoinPath
    params: ["*parts"]
    do: |
      joined := copy(self)
      joined.Path = path_join(self.Path || "/", path_join(parts...))
      return joined

  - name: net/url.Values.Get
    params: [key]
    do: |
      key = go_key(self, key)
      if has(go_entries(self), key) { return at(self.entries[key], 0, "") }
      return cond(self.source, self.source(key), "")
  - name: [net/url.Values.@index, net/url.Values.Values]
    params: [key]
    do: |
      key = go_key(self, key)
      if has(go_entries(self), key) { return self.entries[key] }
      return cond(self.source, many(self.source(key)), nil)
  - {name: [net/url.Values.Has, net/url.Values.@contains], params: [key], returns: "has(go_entries(self), go_key(self, key)) || self.source != nil && maybe()"}
  - {name: net/url.Values.@setindex, params: [key, values], do: "put(go_entries(self), go_key(self, key), values)"}
  - {name: net/url.Values.Set, params: [key, value], do: "put(go_entries(self), go_key(self, key), list(value))"}
  - {name: net/url.Values.Add, params: [key, value], do: "put(go_entries(self), go_key(self, key), go_extend(self.Values(key), list(value)))"}
  - {name: net/url.Values.Del, params: [key], do: "put(go_entries(self), go_key(self, key), list())"}
  - {name: net/url.Values.@escape, params: [by], do: "if !self.source { self.source = func(key) { return by } }"}
  - name: net/url.Values.@items
    do: |
      all := copy(go_entries(self))
      if self.source { put(all, self.source(nil), many(self.source(nil))) }
      return all
  - name: net/url.Values.Encode
    do: |
      pairs := list()
      for key, values := range go_entries(self) {
        for _, value := range values { push(pairs, concat(url_encode(key, "", true), "=", url_encode(value, "", true))) }
      }
      if self.source { push(pairs, url_encode(self.source(nil), "=&", true)) }
      return join(pairs, "&")

  - {name: net.ParseIP, params: [s], returns: 'cond(is_ip(s, "go"), typed(s, "net.IP"), nil)'}
  - {name: [net.IP.String, net.IP.@text], returns: 'cond(self == nil, "<nil>", restrict(typed(self, ""), "[0-9a-f.:]+"))'}
  - {name: [net.IP.To4, net.IP.To16], returns: "oneof(self, nil)"}
  - name: [net.IP.IsLoopback, net.IP.IsPrivate, net.IP.IsUnspecified, net.IP.IsMulticast, net.IP.IsGlobalUnicast,
      net.IP.IsLinkLocalUnicast, net.IP.IsLinkLocalMulticast, net.IP.Equal]
    returns: check(self)
  - {name: net.LookupIP, params: [host], returns: 'go_result(many(typed(restrict(host, "[0-9a-f.:]+"), "net.IP")), nil, host)'}
  - {name: net.SplitHostPort, params: [s], returns: 'before_last(s, ":"), after_last(s, ":"), go_may_fail(s)'}
  - {name: net.JoinHostPort, params: [host, port], returns: 'concat(host, ":", port)'}
  - name: [net.Dial, net.DialTimeout]
    params: [network, address]
    sinks: [{class: ssrf, context: url, value: 'concat("http://", address)'}]
    returns: go_result(unknown("a network connection", address), nil, address)

helpers:
  - name: go_url
    params: [s]
    do: |
      u := object("net/url.URL", "source", s, "Scheme", url_part(s, "scheme", "go"), "Host", url_part(s, "host", "go"),
        "Path", url_part(s, "path", "go"), "RawQuery", url_part(s, "query", "go"), "Fragment", url_part(s, "fragment", "go"),
        "Opaque", oneof("", s), "RawPath", oneof("", s), "User", cond(url_part(s, "user", "go") == "", nil, url_part(s, "user", "go")))
      u.parsed = copy(u)
      return u
  # Whether a field of a parsed URL is as the parser left it.
  - {name: go_url_keeps, params: [u, field], returns: "u.parsed != nil && get(u, field) == get(u.parsed, field)"}
  - {name: go_values, params: [source], do: 'return object("net/url.Values", "source", source, "entries", dict())'}
  - {name: go_query, params: [raw], do: 'return go_values(func(name) { return member(decode(raw, "form"), name) })'}
  - {name: go_key, params: [values, key], returns: 'cond(is(values, "net/http.Header"), lower(key), key)'}
  - name: go_entries
    params: [values]
    do: |
      if values.entries == nil { values.entries = dict() }
      return values.entries
