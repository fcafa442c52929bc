language: python
library: MarkupSafe, and the notion of safe markup that Jinja and Django share
reference: https://markupsafe.palletsprojects.com/en/stable/escaping/

aliases:
  jinja2.Markup: markupsafe.Markup
  jinja2.escape: markupsafe.escape
  jinja2.utils.Markup: markupsafe.Markup
  jinja2.utils.markupsafe: markupsafe

types:
  - {name: markupsafe.Markup, extends: [builtins.str]}

functions:
  - name: markupsafe.Markup
    params: ['object=""']
    sinks: [{class: xss, context: html, value: markup_text(object)}]
    do: return safe_markup(object)
  - name: [markupsafe.escape, markupsafe.Markup.escape]
    params: [s]
    do: return escape_markup(s)
  - name: markupsafe.escape_silent
    params: [s]
    do: return escape_markup(cond(s == nil, "", s))
  - name: markupsafe.soft_str
    params: [s]
    do: return cond(is_markup(s), s, py_text(s))

  # What is mixed into markup is escaped first, and the result is markup again.
  - name: markupsafe.Markup.@add
    params: [other]
    do: return safe_markup(concat(py_text(self), markup_escaped(other)))
  - name: markupsafe.Markup.@radd
    params: [other]
    do: return safe_markup(concat(markup_escaped(other), py_text(self)))
  - name: markupsafe.Markup.@mod
    params: [args]
    do: |
      if kind(args) == "map" { return safe_markup(format("percent", py_text(self), list(), markup_escaped_map(args))) }
      return safe_markup(format("percent", py_text(self), markup_escaped_list(cond(kind(args) == "tuple", args, list(args)))))
  - name: markupsafe.Markup.format
    params: ["*args", "**named"]
    do: return safe_markup(format("brace", py_text(self), markup_escaped_list(args), markup_escaped_map(named)))
  - name: markupsafe.Markup.join
    params: [iterable]
    do: return safe_markup(join(markup_escaped_list(iterable), py_text(self)))
  - name: markupsafe.Markup.replace
    params: [old, new, count=-1]
    do: return safe_markup(replace(py_text(self), py_text(old), markup_escaped(new), count))
  - name: [markupsafe.Markup.lower, markupsafe.Markup.casefold]
    returns: safe_markup(lower(self))
  - name: markupsafe.Markup.upper
    returns: safe_markup(upper(self))
  - name: [markupsafe.Markup.title, markupsafe.Markup.capitalize, markupsafe.Markup.swapcase]
    returns: safe_markup(title(self))
  - name: markupsafe.Markup.strip
    params: [chars]
    returns: safe_markup(py_text(self).strip(chars))
  - name: markupsafe.Markup.lstrip
    params: [chars]
    returns: safe_markup(py_text(self).lstrip(chars))
  - name: markupsafe.Markup.rstrip
    params: [chars]
    returns: safe_markup(py_text(self).rstrip(chars))
  - name: [markupsafe.Markup.split, markupsafe.Markup.rsplit, markupsafe.Markup.splitlines]
    params: [sep]
    returns: many(safe_markup(element(split(py_text(self), sep))))
  - name: markupsafe.Markup.@slice
    params: [low, high]
    returns: safe_markup(slice(py_text(self), low, high))
  - name: markupsafe.Markup.__html__
    returns: self
  - name: markupsafe.Markup.unescape
    returns: html_unescape(self)
  - name: markupsafe.Markup.striptags
    returns: html_unescape(markup_without_tags(self))

helpers:
  - name: is_markup
    params: [x]
    do: |
      if kind(x) == "object" { return kind(class_of(x)) == "class" && get(x, "__html__", nil) != nil }
      return is(x, "markupsafe.Markup") || is(x, "django.utils.safestring.SafeString")
  # markup_text is the text of x as it is, escaped or not.
  - name: markup_text
    params: [x]
    do: return py_text(cond(kind(x) == "object" && is_markup(x), x.__html__(), x))
  # markup_escaped is the text of x, escaped unless it is markup.
  - name: markup_escaped
    params: [x]
    do: |
      if is_markup(x) { return markup_text(x) }
      return html_escape(py_text(x), `&<>"'`)
  - name: safe_markup
    params: [x]
    do: return typed(markup_text(x), "markupsafe.Markup")
  - name: escape_markup
    params: [x]
    do: return safe_markup(markup_escaped(x))
  - name: markup_escaped_list
    params: [items]
    do: |
      escaped := list()
      for _, x := range py_drain(items) { push(escaped, cond(kind(x) == "int" || kind(x) == "float", x, markup_escaped(x))) }
      return escaped
  - name: markup_escaped_map
    params: [named]
    do: |
      escaped := dict()
      for name, x := range named { put(escaped, name, markup_escaped(x)) }
      return escaped
  # A tag that is never closed survives.
  - name: markup_without_tags
    params: [x]
    do: return regex_replace(py_text(x), `<[^>]*>`, "re2", "")
