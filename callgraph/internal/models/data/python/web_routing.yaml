language: python
library: how the web frameworks find applications and handlers

helpers:
  # web_match reads a path such as /users/<int:id> or /users/{id:int}. convert(converter, name) gives a
  # parameter's text and value. What is found is added to the match: the route's name, the path that
  # the client sent, and the handler's arguments.
  - name: web_match
    params: [match, pattern, opening, convert]
    do: |
      if !known(pattern) {
        match.name, match.path, match.partial = concat(match.name, pattern), concat(match.path, pattern), true
        return
      }
      closing := cond(opening == "<", ">", "}")
      for i, part := range split(pattern, opening) {
        if i > 0 {
          inside := split(before(part, closing), ":")
          name, converter := inside[0], ""
          if len(inside) > 1 { converter = inside[1] }
          if len(inside) > 1 && opening == "<" { name, converter = converter, name }
          sent, value := convert(trim(converter), trim(name))
          put(match.args, trim(name), value)
          match.name, match.path = concat(match.name, "{", trim(name), "}"), concat(match.path, sent)
          part = after(part, closing)
        }
        match.name, match.path = concat(match.name, part), concat(match.path, part)
      }
  - name: web_new_match
    params: [root]
    returns: object("web.Match", "name", root, "path", root, "args", dict(), "positional", list(), "partial", false)
  - name: web_convert
    params: [converter, name]
    do: |
      switch converter {
      case "int":
        sent := input("path", name, `[0-9]+`)
        return sent, to_int(sent)
      case "float":
        sent := input("path", name, `[0-9]+(\.[0-9]+)?`)
        return sent, to_float(sent)
      case "uuid":
        sent := input("path", name, `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
        return sent, py_uuid(sent)
      }
      sent := input("path", name, at(dict("path", `.+`, "slug", `[-a-zA-Z0-9_]+`), converter, `[^/]+`))
      return sent, sent
  - name: web_enter
    params: [methods, match, handler]
    do: |
      route(methods, match.name, handler)
      local.match, local.path = match, match.path
      if methods != "*" && known(join(methods, "|")) {
        local.methods = concat(join(methods, "|"), cond(contains(methods, "GET"), "|HEAD", ""))
      }
  # web_arguments are a handler's named arguments. Where part of the path could not be read, it may
  # supply any parameter after the first `skip` that is still missing.
  - name: web_arguments
    params: [match, handler, skip]
    do: |
      if !match.partial || kind(handler) != "function" { return match.args }
      for i, param := range describe(handler).params {
        if i >= skip && !param.has_default && !has(match.args, param.name) && param.kind == "positional" {
          put(match.args, param.name, input("path", param.name))
        }
      }
      return match.args
  - name: web_upper
    params: [methods]
    do: |
      result := list()
      for _, method := range methods { push(result, upper(method)) }
      return result
  - name: web_merge
    params: [target, source]
    do: |
      for _, key := range keys(source || dict()) { put(target, key, source[key]) }
      return target
  - name: web_chain
    params: [first, second]
    do: |
      result := list()
      for _, item := range first || list() { push(result, item) }
      for _, item := range second || list() { push(result, item) }
      return result

  # web_import resolves "package.module.name" or "package.module:name".
  - name: web_import
    params: [path]
    do: |
      if kind(path) != "text" { return path }
      if !known(path) { return unknown("an import by a computed name", path) }
      path = replace(path, ":", ".")
      owner := module(before_last(path, "."))
      if owner == nil { return lib(path) }
      return get(owner, after_last(path, "."), nil) || module(path)
  # web_members are the members that a class and its bases in the project define.
  - name: web_members
    params: [class]
    do: |
      members := dict()
      if kind(class) != "class" { return members }
      for _, base := range describe(class).bases {
        inherited := web_members(base)
        for _, name := range keys(inherited) {
          if !has(members, name) { put(members, name, at(inherited, name, nil)) }
        }
      }
      for _, name := range keys(class) { put(members, name, get(class, name, nil)) }
      return members
  # web_hooks hands over the methods that a library may call in ways that its model leaves out.
  - name: web_hooks
    params: [instance, pattern]
    do: |
      members := web_members(class_of(instance))
      for _, name := range keys(members) {
        if matches(name, pattern, "re2", "full") && kind(at(members, name, nil)) == "function" { escape(get(instance, name)) }
      }
  - name: web_http_methods
    params: [view]
    do: |
      methods := list()
      for _, name := range list("get", "post", "put", "patch", "delete", "head", "options", "trace") {
        if get(view, name, nil) != nil { push(methods, upper(name)) }
      }
      return methods
  - name: web_made_app
    params: [module_name]
    do: |
      state.web_apps = state.web_apps || dict()
      put(state.web_apps, module_name, true)
  - name: web_made_router
    params: [dispatch]
    do: |
      state.web_routers = state.web_routers || list()
      push(state.web_routers, dispatch)

startup: |
  // A server calls the factories that the project does not call itself.
  made := state.web_apps || dict()
  for _, m := range modules() {
    if has(made, "*") || has(made, describe(m).name) { continue }
    for _, name := range keys(m) {
      if !matches(name, `(create|make|build|get|init|setup)_(\w+_)?(app|application|api|server)|app_factory`, "re2", "full") { continue }
      factory := get(m, name, nil)
      if kind(factory) != "function" || describe(factory).module != describe(m).name { continue }
      args := list()
      for _, param := range describe(factory).params {
        if !param.has_default && param.kind == "positional" { push(args, operator("configuration", param.name)) }
      }
      if len(args) == 0 || has_prefix(name, "create_") || has_prefix(name, "make_") {
        survive(func() { apply(factory, args) })
      }
    }
  }
  // With no application here, routers are meant for one elsewhere.
  if !state.web_apps {
    for _, dispatch := range state.web_routers || list() { serve(dispatch) }
  }
