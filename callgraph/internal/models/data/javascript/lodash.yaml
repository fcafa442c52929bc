language: javascript
library: lodash and underscore
reference: https://lodash.com/docs/

aliases:
  underscore: lodash
  lodash-es: lodash
  lodash.default: lodash
  lodash/get: lodash.get
  lodash/escape: lodash.escape
  lodash/merge: lodash.merge
  lodash/set: lodash.set
  lodash/template: lodash.template
  lodash/pick: lodash.pick
  lodash/isEmpty: lodash.isEmpty
  lodash/isString: lodash.isString

functions:
  - {name: lodash.isString, params: [x], do: return js_is_text(x)}
  - {name: lodash.isArray, params: [x], do: return js_is_array(x)}
  - {name: lodash.isNumber, params: [x], do: return js_is_number(x)}
  - {name: lodash.isFunction, params: [x], do: return js_is_function(x)}
  - {name: lodash.isNil, params: [x], do: return x == nil}
  - name: [lodash.isUndefined, lodash.isNull]
    params: [x]
    do: return x == nil
  - name: [lodash.isObject, lodash.isPlainObject]
    params: [x]
    do: return x != nil && !js_is_text(x) && !js_is_number(x) && kind(x) != "bool"
  - name: lodash.isEmpty
    params: [x]
    do: return x == nil || cond(kind(x) == "object", len(keys(x)), len(x)) == 0
  - {name: lodash.toString, params: [x], returns: 'cond(x == nil, "", js_text(x))'}
  - {name: lodash.toNumber, params: [x], returns: js_number(x)}
  - name: [lodash.toInteger, lodash.toSafeInteger, lodash.parseInt]
    params: [x]
    returns: to_int(number(contents(x)))
  - {name: lodash.trim, params: [s, chars], returns: "cond(chars == nil, trim(s), trim(s, chars))"}
  - {name: lodash.toLower, params: [s], returns: lower(s)}
  - {name: lodash.toUpper, params: [s], returns: upper(s)}
  - {name: lodash.startsWith, params: [s, prefix], returns: "has_prefix(s, prefix)"}
  - {name: lodash.endsWith, params: [s, suffix], returns: "has_suffix(s, suffix)"}

  - name: lodash.get
    params: [x, path, fallback]
    do: |
      if kind(path) != "list" && !known(path) { return unknown("lodash.get with a computed path", contents(x), path, fallback) }
      for _, key := range lodash_path(path) {
        if x == nil { return fallback }
        x = js_property(x, cond(kind(x) == "list" && is_int(key), to_int(key), key))
      }
      return cond(x == nil, fallback, x)
  - {name: lodash.keys, params: [x], do: return js_keys(x)}
  - {name: lodash.values, params: [x], do: return lodash_values(x)}
  - name: [lodash.assign, lodash.assignIn, lodash.extend]
    params: ["*objects"]
    do: return lib("js.Object.assign")(objects...)
  - name: lodash.merge
    params: [target, "*sources"]
    do: |
      for _, source := range sources {
        lodash_pollute("merge", "4.17.11", "4.6.2", lodash_any_key(source, 4))
        lodash_merge(target, source, 4)
      }
      return target
  - name: lodash.defaultsDeep
    params: [target, "*sources"]
    do: |
      own := js_clone(target, 4)
      for _, source := range sources {
        lodash_pollute("defaultsdeep", "4.17.12", "4.6.1", lodash_any_key(source, 4))
        lodash_merge(target, source, 4)
      }
      for _, key := range js_keys(own) { js_set_property(target, key, oneof(js_property(own, key), js_property(target, key))) }
      return target
  - name: lodash.set
    params: [target, path, value]
    do: |
      if kind(path) != "list" && !known(path) {
        // What follows a dot or bracket is a name of its own.
        lodash_pollute("set", "4.17.19", "5", element(split(js_text(path), ".")))
        if check(path) { lodash_pollute("set", "4.17.19", "5", mangle(path)) }
        escape(target, value)
        js_set_property(target, mangle(path), value)
        return target
      }
      names, holder := lodash_path(path), target
      for i, name := range names {
        lodash_pollute("set", "4.17.19", "5", name)
        if i == len(names)-1 { js_set_property(holder, name, value); break }
        if js_property(holder, name) == nil { js_set_property(holder, name, js_record()) }
        holder = js_property(holder, name)
      }
      return target
  - name: lodash.template
    params: [source, options]
    sinks:
      - {class: template_injection, context: "code:template", value: js_text(source)}
      - {class: code_injection, context: "code:template", value: js_text(source)}
    do: |
      escape(options)
      if options != nil { sink("code_injection", "code", web_option(options, "variable") || "") }
      return func(data) {
        // Braces may be delimiters, by default or by the project's settings.
        if !known(source) || options != nil || includes(regex_replace(source, `(?s)<%.*?%>`, "re2", ""), "{") || !includes(source, "<%") { return unknown("a lodash template", source, data) }
        return view_run(view_env("lodash", nil), template_text("lodash", source), data)
      }
  - {name: lodash.clone, params: [x], do: return copy(x)}
  - {name: lodash.cloneDeep, params: [x], do: "return js_clone(x, 3)"}
  - name: lodash.pick
    params: [x, "*names"]
    do: |
      made := object("")
      for _, path := range js_flatten(names) {
        // A path is taken to pick all of its first member.
        name := cond(known(path), regex_replace(js_text(path), `[.\[].*`, "re2", ""), path)
        put(made, name, js_property(x, name))
      }
      return made
  - name: lodash.omit
    params: [x, "*names"]
    do: |
      made := js_assign(object(""), x)
      for _, name := range js_flatten(names) { remove(made, name) }
      return made

  - name: [lodash.each, lodash.forEach, lodash.forOwn]
    params: [items, f]
    do: |
      for _, key := range js_keys(items) { f(js_property(items, key), key, items) }
      return items
  - name: lodash.map
    params: [items, f]
    do: return js_map(js_keys(items), func(key) { return lodash_iteratee(f)(js_property(items, key), key, items) })
  - {name: lodash.filter, params: [items, f], do: return lodash_values(items).filter(lodash_iteratee(f))}
  - {name: lodash.find, params: [items, f], do: return lodash_values(items).find(lodash_iteratee(f))}
  - {name: lodash.some, params: [items, f], do: return lodash_values(items).some(lodash_iteratee(f))}
  - {name: lodash.every, params: [items, f], do: return lodash_values(items).every(lodash_iteratee(f))}
  - name: [lodash.includes, lodash.contains]
    params: [items, x]
    do: return contains(cond(kind(items) == "object", lodash_values(items), items), x)
  - name: [lodash.uniq, lodash.shuffle, lodash.sortBy, lodash.orderBy]
    params: [items]
    returns: shuffle(lodash_values(items))
  - {name: lodash.compact, params: [items], do: return js_list(items).filter(lodash_iteratee(nil))}
  - {name: lodash.flatten, params: [items], do: return js_flatten(items)}
  - name: [lodash.first, lodash.head]
    params: [items]
    do: return at(items, 0, nil)
  - {name: lodash.last, params: [items], do: "return at(items, len(items) - 1, nil)"}
  - name: [lodash.debounce, lodash.throttle, lodash.memoize, lodash.once]
    params: [f]
    do: return f

helpers:
  - name: lodash_values
    params: [items]
    returns: cond(kind(items) == "list", js_list(items), lib("js.Object.values")(items))
  # lodash_iteratee turns a property's name, or an object to match, into a function.
  - name: lodash_iteratee
    params: [f]
    do: |
      if js_is_function(f) { return f }
      if f == nil { return func(x) { return x } }
      if kind(f) == "text" { return func(x) { return lib("lodash.get")(x, f) } }
      return func(x) { return check(contents(x), contents(f)) }
  - name: lodash_path
    params: [path]
    returns: cond(kind(path) == "list", path, split(replace(replace(js_text(path), "[", "."), "]", ""), "."))
  # Each function skips the prototype's names from one version of lodash on, and from another in a package of its own.
  - name: lodash_pollute
    params: [function, fixed, fixed_alone, key]
    do: |
      alone := js_older_than(concat("lodash.", function), fixed_alone)
      flawed := alone || js_older_than("lodash", fixed)
      if flawed == nil && alone == nil { flawed = check(key) }
      sink("property_injection", "bound", key)
      if flawed { sink("property_injection", "key", text(key)) }
  - name: lodash_any_key
    params: [x, depth]
    do: |
      if js_may_be_object(x) { return each_key(x) }
      found := ""
      if depth > 0 && kind(x) == "object" { for _, key := range keys(x) { found = oneof(found, key, lodash_any_key(js_property(x, key), depth - 1)) } }
      return found
  - name: lodash_merge
    params: [target, source, depth]
    do: |
      if kind(source) != "object" { return js_assign(target, source) }
      for _, key := range keys(source) {
        old, fresh := js_property(target, key), js_property(source, key)
        if depth > 0 && kind(old) == "object" && kind(fresh) == "object" {
          lodash_merge(old, fresh, depth - 1)
        } else if one_of(kind(old), "object", "list", "data") {
          js_set_property(target, key, oneof(old, fresh))
        } else if fresh != nil {
          js_set_property(target, key, fresh)
        }
      }
