language: javascript
library: the output tags of EJS, Handlebars, Nunjucks and Swig views
reference: https://expressjs.com/en/guide/using-template-engines.html

functions:
  - name: [swig.setDefaults, nunjucks.configure]
    params: ["*args"]
    do: for _, arg := range args { if kind(arg) == "object" && web_option(arg, "autoescape") == false { state.views_unescaped = true } }
    returns: unknown("a template environment")

helpers:
  # A view is read as the text round its tags and every value that it may print, whatever its conditions say.
  - name: view_render
    params: [view, data, engine]
    do: |
      unread := unknown("a view that is not modelled", data)
      if !known(view) || !known(engine) { return unread }
      name := trim_prefix(cond(path_ext(view) == "", concat(view, ".", trim_prefix(engine || "", ".")), view), "./")
      files := project_files(concat("views/", name))
      if len(files) != 1 { return unread }
      source := project_text(files[0])
      switch path_ext(name) {
      case ".ejs":
        return view_page(source, data, "<%", "%>", view_ejs_tag)
      case ".hbs", ".handlebars":
        // A layout is wrapped round the view, and may print anything.
        return concat(view_page(source, data, "{{", "}}", view_handlebars_tag), unread)
      case ".html", ".njk", ".swig":
        if version("swig") == nil && version("nunjucks") == nil { return unread }
        page := view_page(regex_replace(source, `(?s)\{%.*?%\}|\{#.*?#\}`, "re2", ""), data, "{{", "}}", view_jinja_tag)
        return cond(includes(source, "{%"), concat(page, unread), page)
      }
      return unread
  - name: view_page
    params: [source, data, opener, closer, print]
    do: |
      parts := split(source, opener)
      page := parts[0]
      for _, part := range parts[1:] { page = concat(page, print(before(part, closer), source, data), after(part, closer)) }
      return page
  - name: view_ejs_tag
    params: [tag, source, data]
    do: |
      if !has_prefix(tag, "=") && !has_prefix(tag, "-") { return cond(matches(tag, `\b(include|__append)\b`, "re2", "search"), unknown("an included view", data), "") }
      value := view_value(trim_right(tag[1:], "-_"), source, data)
      return cond(has_prefix(tag, "="), html_escape(value), value)
  - name: view_handlebars_tag
    params: [tag, source, data]
    do: |
      if matches(tag, `~?\s*([#/!^]|else\b)`, "re2", "prefix") { return "" }
      if matches(source, `\{\{~?#\s*(each|with)\b`, "re2", "search") { return unknown("a name within a block", data) }
      if has_prefix(tag, "{") { return view_value(tag[1:], source, data) }
      if !matches(tag, `\s*[\w.]+\s*`, "re2", "full") { return unknown("a helper or partial", data) }
      return html_escape(view_value(tag, source, data))
  - name: view_jinja_tag
    params: [tag, source, data]
    do: |
      value := view_value(regex_replace(tag, `\|\s*safe\s*$`, "re2", ""), source, data)
      return cond(state.views_unescaped || matches(tag, `\|\s*(safe|raw)\b`, "re2", "search"), value, html_escape(value))
  # Only a chain of names is followed, and only if the view does not bind its first itself.
  - name: view_value
    params: [expression, source, data]
    do: |
      names := split(trim_prefix(trim(expression), "locals."), ".")
      if !matches(expression, `\s*[\w.]+\s*`, "re2", "full") || !has(data, names[0]) ||
        matches(source, concat(`\b(const|let|var|function)\b[^=;%]*\b`, names[0], `\b|\b`, names[0], `\b[\w\s,)]*=>|<%[^%]*\b`, names[0], `\s*\+?=[^=]`), "re2", "search") {
        return unknown("an expression in a view", data)
      }
      for _, name := range names { data = web_option(data, name) }
      return cond(data == nil, "", js_text(data))
