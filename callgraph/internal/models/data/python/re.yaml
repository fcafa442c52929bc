language: python
library: re
reference: https://docs.python.org/3/library/re.html

aliases:
  regex: re
  re.error: builtins.ValueError

types:
  # A pattern's _source has its flags written inline.
  - name: [re.Pattern, re.Match]

values:
  - {name: re.NOFLAG, value: "0"}
  - {name: [re.I, re.IGNORECASE], value: "2"}
  - {name: [re.L, re.LOCALE], value: "4"}
  - {name: [re.M, re.MULTILINE], value: "8"}
  - {name: [re.S, re.DOTALL], value: "16"}
  - {name: [re.U, re.UNICODE], value: "32"}
  - {name: [re.X, re.VERBOSE], value: "64"}
  - {name: [re.A, re.ASCII], value: "256"}

functions:
  - name: re.compile
    params: [pattern, flags=0]
    returns: py_pattern(pattern, flags)
  - name: re.escape
    params: [pattern]
    returns: regex_quote(pattern, "python")
  - name: re.match
    params: [pattern, string, flags=0]
    returns: py_match(py_pattern(pattern, flags), string, "prefix")
  - name: re.fullmatch
    params: [pattern, string, flags=0]
    returns: py_match(py_pattern(pattern, flags), string, "full")
  - name: re.search
    params: [pattern, string, flags=0]
    returns: py_match(py_pattern(pattern, flags), string, "search")
  - name: re.sub
    params: [pattern, repl, string, count=0, flags=0]
    do: return py_pattern(pattern, flags).sub(repl, string, count)
  - name: re.subn
    params: [pattern, repl, string, count=0, flags=0]
    do: return py_pattern(pattern, flags).subn(repl, string, count)
  - name: re.split
    params: [pattern, string, maxsplit=0, flags=0]
    returns: py_pattern(pattern, flags).split(string, maxsplit)
  - name: re.findall
    params: [pattern, string, flags=0]
    returns: py_pattern(pattern, flags).findall(string)
  - name: re.finditer
    params: [pattern, string, flags=0]
    returns: py_pattern(pattern, flags).finditer(string)

  - name: re.Pattern.match
    params: [string, pos, endpos]
    returns: py_match(self, py_part(string, pos, endpos), "prefix")
  - name: re.Pattern.fullmatch
    params: [string, pos, endpos]
    returns: py_match(self, py_part(string, pos, endpos), "full")
  - name: re.Pattern.search
    params: [string, pos, endpos]
    returns: py_match(self, py_part(string, pos, endpos), "search")
  - name: re.Pattern.sub
    params: [repl, string, count=0]
    do: |
      py_searches(self, string)
      if kind(repl) != "text" && kind(repl) != "data" {
        written := ""
        for maybe() { written = repl(py_any_match(self, string)) }
        return unknown("re.sub with a function", string, written)
      }
      return regex_replace(string, self._source, "python", repl, cond(count == 0, -1, count))
  - name: re.Pattern.subn
    params: [repl, string, count=0]
    do: return self.sub(repl, string, count), to_int(number(string))
  - name: re.Pattern.split
    params: [string, maxsplit=0]
    do: |
      py_searches(self, string)
      if maxsplit != 0 || py_group_count(self) > 0 { return many(slice(string, py_some_int(), py_some_int())) }
      return split(regex_replace(string, self._source, "python", "\x00"), "\x00")
  - name: re.Pattern.findall
    params: [string]
    do: |
      py_searches(self, string)
      if !matches(string, self._source, "python", "search") { return list() }
      found, groups := py_any_match(self, string), py_group_count(self)
      first := cond(groups > 1, found.groups(), found.group(groups))
      return list(first, many(first)...)
  - name: re.Pattern.finditer
    params: [string]
    do: py_searches(self, string)
    returns: many(py_any_match(self, string))

  - name: [re.Match.group, re.Match.@index]
    params: ["*groups"]
    do: |
      found := list()
      for _, group := range groups || list(0) {
        push(found, regex_group(self.string, self.re._source, "python", self._mode, group))
      }
      return cond(len(found) == 1, found[0], tuple(found...))
  - name: re.Match.groups
    do: |
      if !known(self.re._source) { return many(self.group(py_some_int())) }
      found := list()
      for i := 1; i <= py_group_count(self.re); i++ { push(found, self.group(i)) }
      return tuple(found...)
  - name: re.Match.groupdict
    do: |
      if !known(self.re._source) { return dict(generated(`\w+`), self.group(py_some_int())) }
      found := dict()
      for i, rest := range split(self.re._source, "(?P<") {
        if i > 0 { put(found, before(rest, ">"), self.group(before(rest, ">"))) }
      }
      return found
  - name: [re.Match.start, re.Match.end]
    returns: to_int(number(self.string, py_some_int()))
  - name: re.Match.span
    returns: self.start(), self.end()
  - name: re.Match.expand
    params: [template]
    returns: regex_replace(self.group(), self.re._source, "python", template, 1)

helpers:
  - name: py_pattern
    params: [pattern, flags]
    do: |
      if kind(pattern) == "object" { return pattern }
      inline := ""
      for bit, letter := range dict(2, "i", 8, "m", 16, "s", 64, "x", 256, "a") {
        if flags & bit != 0 { inline += letter }
      }
      source := cond(inline == "", pattern, concat("(?", inline, ")", pattern))
      event("regex_compile", source, "python")
      return object("re.Pattern", "pattern", pattern, "flags", flags, "_source", source)
  - name: py_searches
    params: [pattern, s]
    do: event("regex_match", pattern._source, "python", "search", s)
  - name: py_match
    params: [pattern, s, mode]
    do: event("regex_match", pattern._source, "python", mode, s)
    returns: cond(matches(s, pattern._source, "python", mode), object("re.Match", "re", pattern, "string", s, "_mode", mode), nil)
  # py_any_match stands for each match in s, not only the first.
  - name: py_any_match
    params: [pattern, s]
    returns: object("re.Match", "re", pattern, "string", py_some_of(s), "_mode", "search")
  - name: py_group_count
    params: [pattern]
    do: |
      plain := regex_replace(pattern._source, `(?s)\\.|\[\^?\]?(?:\\.|[^\]])*\]`, "re2", "")
      return count(plain, "(") - count(plain, "(?") + count(plain, "(?P<")
