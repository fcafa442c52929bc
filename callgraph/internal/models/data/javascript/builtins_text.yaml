language: javascript
library: String, RegExp and Buffer, which is text here
reference: https://tc39.es/ecma262/#sec-text-processing

aliases:
  js.String.prototype: js.String
  js.RegExp.prototype: js.RegExp
  buffer.Buffer: js.Buffer
  safe-buffer.Buffer: js.Buffer

types:
  - {name: [js.String, js.RegExp], extends: [js.Object.prototype]}

values:
  - name: [js.String.length, js.String.byteLength]
    value: len(self)
  - {name: js.RegExp.global, value: 'includes(self.flags, "g")'}
  - {name: js.RegExp.ignoreCase, value: 'includes(self.flags, "i")'}

functions:
  - name: js.String
    params: ["*values"]
    do: return cond(len(values) == 0, "", js_text(values[0]))
  - name: [js.String.fromCharCode, js.String.fromCodePoint]
    params: ["*codes"]
    do: |
      made := ""
      for _, code := range codes { made = concat(made, from_code(code)) }
      return made
  - name: js.String.raw
    params: [strings, "*values"]
    do: |
      made := strings[0]
      for i, x := range values { made = concat(made, js_text(x), strings[i+1]) }
      return made
  - name: js.String.toString
    params: [encoding]
    do: return cond(kind(encoding) == "int", format_number(self), js_encode(js_text(self), encoding))
  - name: [js.String.valueOf, js.String.toWellFormed]
    returns: self
  - name: js.String.normalize
    params: ['form="NFC"']
    # The compatibility forms turn look-alikes into ASCII punctuation.
    returns: cond(form == "NFC" || form == "NFD" || known(self) || is_class(self, "ascii"), self, mangle(self))
  - name: [js.String.toLowerCase, js.String.toLocaleLowerCase]
    returns: lower(self)
  - name: [js.String.toUpperCase, js.String.toLocaleUpperCase]
    returns: upper(self)
  - {name: js.String.trim, returns: trim(self)}
  - name: [js.String.trimStart, js.String.trimLeft]
    returns: trim_left(self)
  - name: [js.String.trimEnd, js.String.trimRight]
    returns: trim_right(self)
  - name: js.String.padStart
    params: [width, 'filler=" "']
    returns: cond(filler == " " || filler == "0", pad(self), concat(times(filler, number(width)), self))
  - name: js.String.padEnd
    params: [width, 'filler=" "']
    returns: cond(filler == " " || filler == "0", pad(self), concat(self, times(filler, number(width))))
  - {name: js.String.repeat, params: [n], returns: "times(self, n)"}
  - name: js.String.concat
    params: ["*parts"]
    do: |
      if kind(self) == "data" && kind(at(parts, 0, nil)) == "list" { return js_list(self).concat(parts...) }
      made := self
      for _, part := range parts { made = concat(made, js_text(part)) }
      return made

  # Parts
  - name: [js.String.slice, js.String.subarray]
    params: [start=0, end]
    returns: slice(self, start, end)
  - name: js.String.substring
    params: [start=0, end]
    do: |
      if known(start) && start < 0 { start = 0 }
      if end != nil && known(end) && known(start) && end < start { start, end = max(end, 0), start }
      return slice(self, start, end)
  - name: js.String.substr
    params: [start=0, size]
    returns: cond(size == nil, slice(self, start, nil), cond(start == 0, slice(self, 0, size), slice(slice(self, start, nil), 0, size)))
  - {name: js.String.charAt, params: [i=0], returns: "slice(self, i, i + 1)"}
  - name: js.String.at
    params: [i=0]
    returns: cond(kind(self) == "text", slice(self, i, cond(i == -1, nil, i + 1)), member(self, i))
  - name: [js.String.charCodeAt, js.String.codePointAt]
    params: [i=0]
    returns: char_code(self, i)
  - name: js.String.split
    params: [separator, limit]
    do: |
      parts := js_split(self, separator)
      return cond(limit == nil, parts, slice(parts, 0, limit))

  # Searching. Data may be an array, whose methods of the same names compare whole elements.
  - name: js.String.includes
    params: [part, start]
    returns: cond(js_is_array(self), maybe(), includes(js_from(self, start), js_text(part)))
  - name: js.String.startsWith
    params: [prefix, start]
    returns: has_prefix(js_from(self, start), js_text(prefix))
  - name: js.String.endsWith
    params: [suffix, end]
    returns: has_suffix(cond(end == nil, self, slice(self, 0, end)), js_text(suffix))
  - name: js.String.indexOf
    params: [part, start]
    do: |
      if js_is_array(self) { return oneof(-1, js_int()) }
      found := index_of(js_from(self, start), js_text(part))
      return cond(start == nil || found < 0, found, found + start)
  - name: js.String.lastIndexOf
    params: [part, start]
    returns: cond(start == nil || start == 0, cond(start == nil, last_index_of(self, part), cond(has_prefix(self, part), 0, -1)), to_int(number(self, part, start)))
  - {name: js.String.localeCompare, params: [other], returns: "cond(self == other, 0, oneof(-1, 1))"}
  - {name: js.String.equals, params: [other], returns: self == other}
  - name: js.String.search
    params: [pattern]
    returns: cond(js_matches(js_regexp(pattern), self), max(0, to_int(number(self))), -1)
  - name: js.String.match
    params: [pattern]
    do: |
      pattern = js_regexp(pattern)
      if !js_matches(pattern, self) { return nil }
      if !includes(pattern.flags, "g") { return js_match(pattern, self) }
      other := js_group(pattern, js_some_of(self), 0)
      return list(js_group(pattern, self, 0), many(other)...)
  - name: js.String.matchAll
    params: [pattern]
    do: pattern = js_regexp(pattern); js_searches(pattern, self)
    returns: many(js_match(pattern, js_some_of(self)))
  - name: js.String.replace
    params: [pattern, replacement]
    do: return js_replace(self, pattern, replacement, js_is_regexp(pattern) && includes(pattern.flags, "g"))
  - name: js.String.replaceAll
    params: [pattern, replacement]
    do: return js_replace(self, pattern, replacement, true)

  - name: js.RegExp
    params: ['source="(?:)"', flags]
    do: |
      if js_is_regexp(source) { source, flags = source.source, flags || source.flags }
      self.source, self.flags, self.lastIndex, self._request = js_text(source), flags || "", 0, js_request_mark()
      event("regex_compile", js_pattern(self), "javascript")
  - {name: js.RegExp.escape, params: [s], returns: regex_quote(s)}
  - name: js.RegExp.test
    params: [s]
    do: |
      // A global pattern that outlives a request starts where it last matched, and so may miss.
      if includes(self.flags, "g") && self._request != js_request_mark() && maybe() { return false }
      return js_matches(self, js_text(s))
  - name: js.RegExp.exec
    params: [s]
    do: |
      s = js_text(s)
      if !includes(self.flags, "g") { return cond(js_matches(self, s), js_match(self, s), nil) }
      // A global pattern goes on from its last match, until there is none.
      if !js_matches(self, s) || self._used && maybe() { return nil }
      self._used = true
      return js_match(self, js_some_of(s))
  - name: [js.RegExp.toString, js.RegExp.@text]
    returns: concat("/", self.source, "/", self.flags)

  - name: [js.Buffer, js.Buffer.from]
    params: [data, encoding]
    do: |
      if kind(data) != "text" && kind(data) != "data" { return mangle(contents(data)) }
      return js_decode(data, encoding)
  - {name: js.Buffer.concat, params: [parts], returns: 'join(parts, "")'}
  - {name: js.Buffer.byteLength, params: [s], returns: to_int(number(s))}
  - {name: js.Buffer.isBuffer, params: [x], returns: 'kind(x) == "text" && !known(x) && maybe()'}
  - {name: js.Buffer.compare, params: [a, b], returns: "cond(a == b, 0, oneof(-1, 1))"}

helpers:
  - name: js_text
    params: [x]
    do: |
      switch kind(x) {
      case "nil": return "undefined"
      case "bool": return cond(x, "true", "false")
      case "list": return join(x, ",")
      }
      return typed(text(x), "")
  - name: js_from
    params: [s, start]
    returns: cond(start == nil || start == 0, s, slice(s, start, nil))
  # js_some_of stands for any part of a text.
  - name: js_some_of
    params: [s]
    returns: slice(s, js_int(), js_int())
  - name: js_split
    params: [s, separator]
    do: |
      if separator == nil { return list(s) }
      if known(separator) && separator == "" {
        characters := js_list(js_text(s))
        characters._of = list(js_text(s))
        return characters
      }
      if !js_is_regexp(separator) { return split(s, separator) }
      js_searches(separator, s)
      if js_group_count(separator) > 0 { return many(js_some_of(s)) }
      return split(regex_replace(s, js_pattern(separator), "javascript", "\x00"), "\x00")
  - name: js_encode
    params: [s, encoding]
    do: |
      if encoding == nil { return s }
      switch lower(encoding) {
      case "utf8", "utf-8", "latin1", "binary": return s
      case "hex": return hex_encode(s)
      case "base64": return base64_encode(s)
      case "base64url": return base64_encode(s, true, true)
      case "ascii": if is_class(s, "ascii") { return s } // it drops each byte's high bit
      }
      return mangle(s)
  - name: js_decode
    params: [s, encoding]
    do: |
      if encoding == nil { return s }
      switch lower(encoding) {
      case "utf8", "utf-8": return s
      case "hex": return hex_decode(s)
      case "base64": return base64_decode(s)
      case "base64url": return base64_decode(s, true)
      case "ascii", "latin1", "binary": if is_class(s, "ascii") { return s }
      }
      return mangle(s)

  - name: js_request_mark
    do: |
      if local.js_mark == nil { local.js_mark = object("") }
      return local.js_mark
  - name: js_is_regexp
    params: [x]
    returns: kind(x) == "object" && is(x, "js.RegExp")
  - name: js_regexp
    params: [x]
    returns: cond(js_is_regexp(x), x, lib("js.RegExp")(x))
  - name: js_pattern
    params: [re]
    do: |
      inline := ""
      for _, flag := range list("i", "m", "s") { if includes(re.flags, flag) { inline += flag } }
      source := cond(includes(re.flags, "y"), concat("^(?:", re.source, ")"), re.source)
      return cond(inline == "", source, concat("(?", inline, ")", source))
  - name: js_matches
    params: [re, s]
    do: |
      pattern, mode := js_pattern(re), cond(includes(re.flags, "y"), "prefix", "search")
      event("regex_match", pattern, "javascript", mode, s)
      return matches(s, pattern, "javascript", mode)
  - name: js_searches
    params: [re, s]
    do: event("regex_match", js_pattern(re), "javascript", "search", s)
  - name: js_group
    params: [re, s, group]
    returns: regex_group(s, js_pattern(re), "javascript", "search", group)
  - name: js_group_count
    params: [re]
    do: |
      plain := regex_replace(re.source, `(?s)\\.|\[(?:\\.|[^\]])*\]|\(\?(?:[:=!]|<[=!])`, "re2", "")
      return count(plain, "(")
  - name: js_match
    params: [re, s]
    do: |
      if !known(re.source) { return many(js_some_of(s)) }
      found := list()
      for i := 0; i <= js_group_count(re); i++ { push(found, js_group(re, s, i)) }
      found.input, found.index, found.groups = s, to_int(number(s)), object("")
      for i, rest := range split(re.source, "(?<") {
        if i > 0 && matches(rest, `\w+>`, "re2", "prefix") { put(found.groups, before(rest, ">"), js_group(re, s, before(rest, ">"))) }
      }
      return found
  - name: js_replace
    params: [s, pattern, replacement, all]
    do: |
      limit := cond(all, -1, 1)
      if !js_is_regexp(pattern) {
        if js_is_function(replacement) {
          written := ""
          if includes(s, pattern) { written = js_text(replacement(pattern, js_int(), s)) }
          for all && maybe() { written = js_text(replacement(pattern, js_int(), s)) }
          return replace(s, pattern, written, limit)
        }
        replacement = js_text(replacement)
        if known(replacement) && includes(replacement, "$") { return regex_replace(s, regex_quote(pattern), "javascript", replacement, limit) }
        return replace(s, js_text(pattern), replacement, limit)
      }
      js_searches(pattern, s)
      if !js_is_function(replacement) { return regex_replace(s, js_pattern(pattern), "javascript", js_text(replacement), limit) }
      if all && js_is_punctuation(pattern) { return js_translate(s, pattern, replacement) }
      written := ""
      for maybe() { written = apply(replacement, js_match(pattern, js_some_of(s))) }
      return unknown("String.replace with a function", s, written)
  # js_is_punctuation says whether each match of a pattern is one character, and no letter or digit.
  - name: js_is_punctuation
    params: [re]
    returns: >-
      known(re.source) && !js_matches(re, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") &&
      matches(re.source, `(\((\?:)?)?((\[(\\.|[^\]\\])+\]|\\[^bB]|[^\\()\[|*+?^$])(\||\)?$))+`, "re2", "full") &&
      !matches(re.source, `\)\|`, "re2", "search")
  # js_translate asks a function what each character becomes. All change at once, so one that
  # an earlier replacement holds is first put aside as a private character.
  - name: js_translate
    params: [s, re, replacer]
    do: |
      changes, written, aside := dict(), "", dict()
      for _, group := range list(`&\%`, `<>"'`, "`/=;#", "\n\r\t\x00 ", "$|(){}[]", "*+?.^-", "!,:@_~") {
        if !js_matches(re, group) { continue }
        for _, c := range js_list(group) {
          if !js_matches(re, c) { continue }
          to, from := js_text(apply(replacer, cond(js_group_count(re) > 0, list(c, c), list(c, js_int(), s)))), c
          if !known(written) || includes(written, c) {
            from = from_code(983040 + len(changes))
            put(aside, c, from)
          }
          put(changes, from, to)
          written = concat(written, to)
        }
      }
      for from, to := range aside { s = replace(s, from, to) }
      for from, to := range changes { s = replace(s, from, to) }
      return s
