language: javascript
library: Object, Reflect, Function, Promise, JSON and the errors
reference: https://tc39.es/ecma262/#sec-fundamental-objects

aliases:
  js.Function.prototype: js.Function
  js.globalThis: js
  js.global: js

types:
  - name: [js.Object.prototype, js.@rejection, js.@answer]
  - {name: [js.Function, js.Error], extends: [js.Object.prototype]}
  - name: [js.TypeError, js.RangeError, js.SyntaxError, js.ReferenceError, js.URIError, js.EvalError, js.AggregateError]
    extends: [js.Error]

values:
  - {name: js.Error.stack, value: 'concat("Error: ", js_text(self.message), generated(`(\n    at [\w./:]+)+`))'}
  - {name: js.Function.name, value: 'cond(kind(self) == "function", describe(self).name, "")'}
  - {name: js.Function.length, value: 'cond(kind(self) == "function", len(describe(self).params), js_int())'}

functions:
  - name: js.Object
    params: [x]
    do: return cond(x == nil, object(""), x)
  - name: [js.Object.keys, js.Object.getOwnPropertyNames, js.Reflect.ownKeys]
    params: [x]
    do: return js_keys(x)
  - name: js.Object.values
    params: [x]
    do: return js_map(js_keys(x), func(key) { return js_property(x, key) })
  - name: js.Object.entries
    params: [x]
    do: return js_map(js_keys(x), func(key) { return list(key, js_property(x, key)) })
  - name: js.Object.fromEntries
    params: [pairs]
    do: |
      if kind(pairs) == "object" && is(pairs, "js.URLSearchParams") { pairs = pairs.entries() }
      made := object("")
      for _, pair := range js_list(pairs) { put(made, pair[0], pair[1]) }
      return made
  - name: js.Object.assign
    params: [target, "*sources"]
    do: |
      for _, source := range sources { js_assign(target, source) }
      return target
  - name: js.Object.create
    params: [prototype, properties]
    do: |
      made := object("")
      if prototype != nil { assign(made, "@prototype", prototype) }
      return lib("js.Object.defineProperties")(made, properties)
  - name: [js.Object.setPrototypeOf, js.Reflect.setPrototypeOf]
    params: [x, prototype]
    do: assign(x, "@prototype", prototype)
    returns: x
  - {name: js.Object.freeze, params: [x], do: read_only(x), returns: x}
  - name: [js.Object.seal, js.Object.preventExtensions]
    params: [x]
    do: return x
  - name: [js.Object.isFrozen, js.Object.isSealed, js.Object.isExtensible]
    do: return maybe()
  - name: [js.Object.defineProperty, js.Reflect.defineProperty]
    params: [x, key, property]
    do: |
      if key == "__esModule" { assign(x, key, true); return x }
      if property.set != nil { escape(property.set) }
      if has(property, "value") { js_set_property(x, key, property.value) }
      if has(property, "get") {
        survive(func() {
          // The getter is run once, so data that it gives may be out of date.
          now := bind(property.get, x)()
          js_set_property(x, key, cond(one_of(kind(now), "text", "data", "nil"), oneof(now, unknown("a getter")), now))
        })
      }
      if property.writable != true { read_only(x, key) }
      return x
  - name: js.Object.defineProperties
    params: [x, properties]
    do: |
      for _, key := range js_keys(properties) { lib("js.Object.defineProperty")(x, key, js_property(properties, key)) }
      return x
  - name: js.Object.getOwnPropertyDescriptor
    params: [x, key]
    do: return cond(has(x, key), object("", "value", js_property(x, key), "enumerable", true, "writable", true, "configurable", true), nil)
  - {name: js.Object.getOwnPropertySymbols, do: return list()}
  - {name: js.Object.is, params: [a, b], do: return a == b}
  - name: [js.Object.hasOwn, js.Reflect.has]
    params: [x, key]
    do: return has(x, key)
  - name: [js.Object.prototype.hasOwnProperty, js.Object.prototype.propertyIsEnumerable]
    params: [key]
    do: return has(self, key)
  - {name: js.Object.prototype.valueOf, do: return self}
  - name: js.Object.prototype.toString
    do: |
      if js_is_text(self) { return "[object String]" }
      if js_is_array(self) { return "[object Array]" }
      if js_is_function(self) { return "[object Function]" }
      if js_is_regexp(self) { return "[object RegExp]" }
      switch kind(self) {
      case "nil": return oneof("[object Undefined]", "[object Null]")
      case "int", "float": return "[object Number]"
      case "bool": return "[object Boolean]"
      case "data": return oneof("[object Object]", "[object Number]", "[object Boolean]", "[object Undefined]", "[object Null]")
      }
      return cond(is(self, "js.Date"), "[object Date]", cond(is(self, "js.Error"), "[object Error]", "[object Object]"))
  - {name: js.Reflect.get, params: [x, key], do: "return js_property(x, key)"}
  - {name: js.Reflect.set, params: [x, key, v], do: "js_set_property(x, key, v)", returns: "true"}
  - {name: js.Reflect.deleteProperty, params: [x, key], do: "remove(x, key)", returns: "true"}
  - {name: js.Reflect.apply, params: [f, this, args], do: "return apply(js_bound(f, this), js_list(args))"}
  - {name: js.Reflect.construct, params: [class, args], do: "return apply(class, js_list(args))"}
  - name: js.structuredClone
    params: [x]
    do: return js_clone(x, 3)
  - name: [js.Symbol, js.Symbol.for]
    params: ['description=""']
    returns: concat("Symbol(", description, ")")

  - name: js.Function
    params: ["*parts"]
    do: |
      for _, part := range parts { sink("code_injection", "code", js_text(part)) }
      return unknown("a function made from text", contents(parts))
  - name: js.eval
    params: [code]
    do: return js_evaluate(code)
  - {name: js.Function.call, params: [this, "*args"], do: "return apply(js_bound(self, this), args)"}
  - {name: js.Function.apply, params: [this, args], do: "return apply(js_bound(self, this), js_list(args))"}
  - name: js.Function.bind
    params: [this, "*first"]
    do: |
      f := js_bound(self, this)
      if len(first) == 0 { return f }
      return func(rest ...any) { return apply(f, js_extend(js_list(first), rest)) }

  # A promise is its value, and a rejected one a throw, which is put off until it is awaited.
  - {name: js.@rejection.@await, do: throw(self.reason)}
  - {name: js.@answer.@await, do: return self.value}
  - name: js.Promise
    params: [executor]
    do: return js_promise(executor)
  - {name: js.Promise.resolve, params: [x], do: 'return cond(kind(x) != "object" || is(x, "js.@rejection"), x, js_await(x))'}
  - {name: js.Promise.reject, params: [reason], do: return rejected(reason)}
  - name: js.Promise.all
    params: [items]
    do: |
      values := list()
      for _, x := range js_list(items) {
        if is(x, "js.@rejection") && kind(x) == "object" { return rejected(x.reason) }
        push(values, js_await(x))
      }
      return values
  - name: js.Promise.allSettled
    params: [items]
    do: |
      return js_map(js_list(items), func(x) {
        return attempt(
          func() { return object("", "status", "fulfilled", "value", js_await(x)) },
          func(reason) { return object("", "status", "rejected", "reason", reason) })
      })
  - name: [js.Promise.race, js.Promise.any]
    params: [items]
    do: return lib("js.Promise.resolve")(element(js_list(items)))

  - name: js.JSON.parse
    params: [source, reviver]
    do: |
      data := js_parse_json(source)
      return cond(reviver == nil, data, oneof(data, reviver(each_key(data), each(data))))
  - name: js.JSON.stringify
    params: [x, replacer]
    do: |
      if js_is_function(replacer) { return json_encode(bundle(contents(x), contents(replacer(js_random(), contents(x))))) }
      return js_json(x)

  - name: js.Error
    params: ['message=""', options]
    do: |
      self.message = js_text(message)
      if self.name == nil { self.name = "Error" }
      if options != nil { self.cause = options.cause }
  - name: [js.Error.toString, js.Error.@text]
    returns: 'concat(js_text(self.name), ": ", js_text(self.message))'
  - {name: js.Error.captureStackTrace, do: return nil}

helpers:
  - name: js_error
    params: [type, message]
    returns: object(concat("js.", type_), "name", type_, "message", message)
  - name: js_is_text
    params: [x]
    returns: cond(kind(x) == "data", is_kind(x, "text"), kind(x) == "text")
  - name: js_is_function
    params: [x]
    returns: kind(x) == "function" || kind(x) == "class" || kind(x) == "library"
  - name: js_last_function
    params: [args]
    do: |
      found := nil
      for _, x := range args { if js_is_function(x) { found = x } }
      return found
  - name: js_bound
    params: [f, this]
    returns: cond(kind(this) == "nil", f, bind(f, this))
  - name: js_keys
    params: [x]
    do: |
      if kind(x) != "list" { return cond(kind(x) == "nil", list(), keys(x)) }
      present := list()
      for i, item := range x { if !js_may_be_hole(item) { push(present, i) } }
      return present
  - name: js_property
    params: [x, key]
    returns: cond(kind(x) == "data" || kind(x) == "list" || !known(key) && kind(x) == "object", x[key], get(x, key, nil))
  - name: js_set_property
    params: [x, key, v]
    do: |
      if known(key) && kind(key) == "text" && kind(x) != "list" { assign(x, key, v) } else { x[key] = v }
  - name: js_assign
    params: [target, source]
    do: |
      for _, key := range js_keys(source) { js_set_property(target, key, js_property(source, key)) }
      return target
  - name: js_clone
    params: [x, depth]
    do: |
      if depth == 0 { return x }
      if kind(x) == "list" { return js_map(x, func(item) { return js_clone(item, depth - 1) }) }
      if kind(x) != "object" { return copy(x) }
      made := copy(x)
      for _, key := range keys(x) {
        if known(key) { js_set_property(made, key, js_clone(js_property(x, key), depth - 1)) }
      }
      return made
  - name: js_evaluate
    params: [code]
    do: |
      sink("code_injection", "code", code)
      return unknown("the result of evaluated code", code)
  - name: js_json
    params: [x]
    do: |
      if kind(x) == "object" && kind(get(x, "toJSON", nil)) == "function" { return json_encode(bundle(contents(x), contents(x.toJSON()))) }
      if kind(x) != "object" || !known(len(keys(x))) || len(keys(x)) > 8 { return json_encode(contents(x)) }
      fields := js_map(keys(x), func(key) { return concat(json_encode(key), ":", json_encode(contents(js_property(x, key)))) })
      return cond(get(x, "toJSON", nil) == nil, concat("{", join(fields, ","), "}"), json_encode(contents(x)))
  - name: js_parse_json
    params: [source]
    returns: decode(js_text(source), "json")
  - name: js_await
    params: [x]
    do: |
      if kind(x) != "object" { return x }
      wait := get(x, "@await", nil)
      return cond(js_is_function(wait), wait(), await(x))
  # js_promise gives what a function passes to the first of its two callbacks, or fails with what it passes to the second.
  - name: js_promise
    params: [executor]
    do: |
      outcome := object("", "state", "pending")
      settle := func(state) {
        return func(x) { if outcome.state == "pending" { outcome.state, outcome.value = state, js_await(x) } }
      }
      outer := local.js_promising
      local.js_promising = true
      attempt(func() { executor(settle("fulfilled"), settle("rejected")) }, settle("rejected"))
      local.js_promising = outer
      if outcome.state == "rejected" { return rejected(outcome.value) }
      if outcome.state == "pending" { return unknown("a promise that is settled later") }
      return outcome.value
