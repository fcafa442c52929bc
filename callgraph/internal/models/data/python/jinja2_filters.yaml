language: python
library: Jinja's built-in filters. Most that work on text keep markup marked
reference: https://jinja.palletsprojects.com/en/stable/templates/#builtin-filters

types:
  - {name: jinja2.@filters}

functions:
  - name: jinja2.@filters.@member
    params: [name]
    do: return template_unknown_filter(name)

  # Escaping
  - name: jinja2.@filters.safe
    params: [x]
    do: return safe_markup(x)
  - name: [jinja2.@filters.escape, jinja2.@filters.e]
    params: [x]
    do: return escape_markup(x)
  - name: jinja2.@filters.forceescape
    params: [x]
    do: return escape_markup(markup_text(x))
  # Double quotes are left as they are, so the result is not safe in an attribute that they delimit.
  - name: jinja2.@filters.tojson
    params: [x]
    do: return safe_markup(replace(json_encode(contents(x), true), "'", `\u0027`))
  - name: jinja2.@filters.urlencode
    params: [x]
    do: return url_encode(py_text(cond(kind(x) == "map", contents(x), x)), "/")
  - name: jinja2.@filters.striptags
    params: [x]
    do: return html_unescape(markup_without_tags(x))
  - name: jinja2.@filters.urlize
    params: [x]
    do: return escape_markup(x)

  # Text
  - name: jinja2.@filters.string
    params: [x]
    do: return jinja_like(x, py_text(x))
  - name: jinja2.@filters.lower
    params: [x]
    do: return jinja_like(x, lower(py_text(x)))
  - name: jinja2.@filters.upper
    params: [x]
    do: return jinja_like(x, upper(py_text(x)))
  - name: [jinja2.@filters.title, jinja2.@filters.capitalize]
    params: [x]
    do: return jinja_like(x, title(py_text(x)))
  - name: jinja2.@filters.trim
    params: [x, chars]
    do: return jinja_like(x, py_text(x).strip(chars))
  - name: [jinja2.@filters.center, jinja2.@filters.indent, jinja2.@filters.wordwrap]
    params: [x]
    do: return jinja_like(x, pad(py_text(x)))
  - name: jinja2.@filters.truncate
    params: [x, length=255]
    do: return jinja_like(x, slice(py_text(x), 0, length))
  - name: jinja2.@filters.replace
    params: [x, old, new, count]
    do: |
      if self.env.autoescape && (is_markup(x) || is_markup(old) || is_markup(new)) { return escape_markup(x).replace(old, new, count || -1) }
      return replace(py_text(x), py_text(old), py_text(new), count || -1)
  - name: jinja2.@filters.format
    params: [x, "*args", "**named"]
    do: return jinja_like(x, py_text(x)) % cond(len(named) > 0, named, tuple(args...))
  - name: jinja2.@filters.pprint
    params: [x]
    do: return repr(contents(x))
  - name: [jinja2.@filters.default, jinja2.@filters.d]
    params: [x, 'default_value=""', boolean]
    do: return cond(is(x, "templates.Undefined") || boolean && !x, default_value, x)

  # Numbers
  - name: [jinja2.@filters.int, jinja2.@filters.float]
    params: [x, default_=0]
    do: return oneof(number(x), default_)
  - name: [jinja2.@filters.abs, jinja2.@filters.round, jinja2.@filters.sum, jinja2.@filters.wordcount,
           jinja2.@filters.length, jinja2.@filters.count]
    params: [x]
    do: return number(contents(x))
  - name: jinja2.@filters.filesizeformat
    params: [x]
    do: return concat(text(number(x)), " kB")

  # Collections
  - name: jinja2.@filters.join
    params: [x, 'd=""', attribute]
    do: |
      // Nothing is escaped here unless some part is markup.
      plain, escaped, marked := list(), list(), is_markup(d)
      for _, item := range self.env.items(x) {
        if attribute != nil { item = self.env.member(item, attribute) }
        push(plain, py_text(item))
        push(escaped, markup_escaped(item))
        marked = marked || is_markup(item)
      }
      return cond(self.env.autoescape && marked, safe_markup(join(escaped, markup_escaped(d))), join(plain, py_text(d)))
  - name: [jinja2.@filters.first, jinja2.@filters.last, jinja2.@filters.random, jinja2.@filters.min, jinja2.@filters.max]
    params: [x]
    do: return element(self.env.items(x))
  - name: jinja2.@filters.list
    params: [x]
    do: return self.env.items(x)
  - name: [jinja2.@filters.sort, jinja2.@filters.unique, jinja2.@filters.select, jinja2.@filters.reject,
           jinja2.@filters.selectattr, jinja2.@filters.rejectattr]
    params: [x, "*rest", "**named"]
    do: return many(element(self.env.items(x)))
  - name: jinja2.@filters.reverse
    params: [x]
    do: return cond(kind(x) == "text", jinja_like(x, reverse(x)), many(element(self.env.items(x))))
  - name: [jinja2.@filters.items, jinja2.@filters.dictsort]
    params: [x]
    do: return x.items()
  - name: [jinja2.@filters.batch, jinja2.@filters.slice]
    params: [x, count, fill_with]
    do: return many(many(oneof(element(self.env.items(x)), fill_with)))
  - name: jinja2.@filters.attr
    params: [x, name]
    do: return get(x, name)
  - name: jinja2.@filters.map
    params: [x, filter, attribute, "*rest"]
    do: |
      item := element(self.env.items(x))
      return many(cond(filter == nil, self.env.member(item, attribute), self.env.filter(filter)(item, rest...)))

helpers:
  # jinja_like marks a result as markup if the original was.
  - name: jinja_like
    params: [original, result]
    do: return cond(is_markup(original), safe_markup(result), result)
