language: javascript
library: lodash and underscore
reference: https://lodash.com/docs/

aliases:
  underscore: lodash
  lodash-es: lodash
  lodash.default: lodash
  lodash/get: lodash.get
  lodash/escape: lodash.escape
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
      if kind(path) != "list" { path = split(replace(replace(js_text(path), "[", "."), "]", ""), ".") }
      for _, key := range path {
        if x == nil { return fallback }
        x = js_property(x, cond(kind(x) == "list" && is_int(key), to_int(key), key))
      }
      return cond(x == nil, fallback, x)
  - {name: lodash.keys, params: [x], do: return js_keys(x)}
  - {name: lodash.values, params: [x], do: return lodash_values(x)}
  - name: [lodash.assign, lodash.assignIn, lodash.extend]
    params: ["*objects"]
    do: return lib("js.Object.assign")(objects...)
  - {name: lodash.clone, params: [x], do: return copy(x)}
  - {name: lodash.cloneDeep, params: [x], do: "return js_clone(x, 3)"}
  - name: lodash.pick
    params: [x, "*names"]
    do: |
      made := object("")
      for _, name := range js_flatten(names) { put(made, name, js_property(x, name)) }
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
