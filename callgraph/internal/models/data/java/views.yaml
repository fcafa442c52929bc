language: java
library: what the expressions of JSP and Thymeleaf have in common; lowered templates call these methods on their env
reference: https://jakarta.ee/specifications/expression-language/5.0/

types:
  # One template being rendered. Its field path names its file.
  - {name: views.Env}
  # What the request has under each name. Its field read gives that.
  - {name: views.Table}

functions:
  - name: views.Env.unreadable
    params: [what, context]
    returns: unknown(what, contents(context), contents(web_attributes()))
  - name: views.Env.member
    params: [x, name]
    do: |
      switch kind(x) {
      case "nil": return nil
      case "map": return at(x, name, nil)
      case "list": return cond(kind(name) == "text", unknown("a property of a list", contents(x)), element(x))
      }
      if kind(x) == "object" && is(x, "views.Table") { return x.read(name) }
      if kind(name) != "text" || !known(name) { return cond(kind(x) == "object", unknown("a computed property", contents(x)), element(x)) }
      suffix := concat(upper(name[:1]), name[1:])
      for _, getter := range list(concat("get", suffix), concat("is", suffix), name) {
        if declares(x, getter) && kind(get(x, getter)) == "function" { return get(x, getter)() }
      }
      return get(x, name)
  - name: views.Env.invoke
    params: [x, name, args]
    do: |
      if kind(x) == "nil" { return nil }
      if kind(x) == "object" && is(x, "views.Table") { return x.call(name, args) }
      if one_of(kind(x), "text", "data") && declares(java_text(x), name) { x = java_text(x) }
      if kind(x) == "data" && !declares(x, name) { return unknown(concat("the method ", name), contents(x), contents(args)) }
      return apply(get(x, name), args)
  # Operands are converted to one another's types, so only texts are compared.
  - name: views.Env.operate
    params: [op, a, b]
    do: |
      texts := kind(a) == "text" && kind(b) == "text"
      switch op {
      case "==", "!=":
        same := cond(texts || kind(a) == "nil" || kind(b) == "nil", a == b, maybe())
        return cond(op == "==", same, !same)
      case "<", "<=", ">", ">=": return maybe()
      case "+": if self.joins && !(kind(a) == "int" && kind(b) == "int") { return concat(java_text(a), java_text(b)) }
      }
      return to_int(generated(`[0-9]+`))
  - {name: views.Env.either, params: [a, b], do: 'return cond(a == nil, b, a)'}
  - name: views.Env.truth
    params: [x]
    do: |
      if kind(x) == "bool" { return x }
      return x != nil && maybe()
  - name: views.Env.joined
    params: [parts]
    returns: join(java_map(parts, view_text), "")
  - name: views.Env.items
    params: [x]
    do: |
      switch kind(x) {
      case "nil": return list()
      case "list", "set": return x
      case "text": return many(x)
      case "data": return many(element(x))
      case "map":
        entries := list()
        for key, value := range x { push(entries, dict("key", key, "value", value)) }
        return entries
      }
      return many(unknown("an element of an object", contents(x)))
  - name: views.Env.status
    params: [item]
    do: |
      n := to_int(generated(`[0-9]+`))
      return dict("index", n, "count", n, "size", n, "current", item, "first", maybe(), "last", maybe(), "even", maybe(), "odd", maybe())

helpers:
  - {name: view_text, params: [x], returns: 'cond(kind(x) == "nil", "", java_text(x))'}
  - name: view_table
    params: [what, read]
    returns: object("views.Table", "read", read, "call", func(name, args) { return unknown(concat(what, ".", name), contents(args), read("*")) })
  - name: view_session
    returns: view_table("session", func(name) { return stored(cond(known(name) && name != "*", concat("session.", name), "")) })
  # An interceptor, an advice or a library may supply any variable.
  - name: view_attribute
    params: [name]
    do: |
      missing := unknown(concat("the variable ", name, ", which the view is not given"), contents(local.unnamed_attributes))
      return at(web_attributes(), name, missing)
  - name: view_query
    params: [url, pairs]
    do: |
      for _, pair := range pairs {
        url = concat(url, cond(includes(lead(url), "?"), "&", "?"), pair[0], "=", url_encode(view_text(pair[1]), "!$'()*,;:@/?", false))
      }
      return url
  # view_files lists the project's own files of a name, without a build's copies.
  - name: view_files
    params: [name]
    do: |
      paths := list()
      if !known(name) { return paths }
      for _, path := range project_files(trim_left(path_clean(name), "/")) {
        if !matches(path, `(^|/)(target|build|src/test)/`, "re2", "search") { push(paths, path) }
      }
      return paths

  # spring_render shows the view of a name. The project's resolvers are not followed, so it may be any file that has the name.
  - name: spring_render
    params: [view]
    do: |
      file, selector := trim(before(view, "::")), trim(after(view, "::"))
      pages := list()
      if known(view) && web_build_mentions("thymeleaf") { pages = thymeleaf_files(file) }
      if len(pages) == 1 { return web_write(thymeleaf_render(pages[0], cond(includes(view, "::"), selector, ""), list(), dict())) }
      if known(view) && len(pages) == 0 && !web_build_mentions("tiles|sitemesh") { pages = view_files(concat(trim_suffix(file, ".jsp"), ".jsp")) }
      if len(pages) == 1 && has_suffix(pages[0], ".jsp") { return jsp_show(pages[0]) }
      view_unread()
  - name: view_unread
    do: |
      web_write(unknown("a view that is not read", contents(web_attributes()), contents(local.unnamed_attributes)))
      escape(web_attributes(), local.unnamed_attributes)
