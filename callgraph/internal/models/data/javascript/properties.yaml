language: javascript
library: properties with computed names
reference: https://tc39.es/ecma262/#sec-property-accessors

functions:
  # own says that the key is one of the target's. Reading an inherited property does harm only if the result is then changed or called.
  - name: js.@read
    params: [target, key, own]
    do: |
      js_property_name(key, own, false)
      found := target[key]
      if js_is_before_start(target, key) { return oneof(nil, found) }
      // A library's object has its methods by name too.
      if kind(found) == "nil" && kind(target) == "object" && kind(key) == "text" && known(key) { return get(target, key, nil) }
      return found
  # Only an object can become a prototype.
  - name: js.@write
    params: [target, key, value, own]
    do: |
      js_property_name(key, own, js_may_be_object(value) || kind(value) == "object")
      target[key] = value
      return value
  # delete never follows the chain of prototypes.
  - name: js.@delete
    params: [target, key]
    do: |
      js_property_name(key, true, false)
      // An array keeps its length, and its other elements their places.
      if kind(target) != "list" { remove(target, key) } else if has(target, key) && !js_is_before_start(target, key) { put(target, key, nil) }

helpers:
  # A negative index names a property. What is written there is kept among the elements that have no known place.
  - name: js_is_before_start
    params: [target, key]
    returns: kind(key) == "int" && known(key) && key < 0 && kind(target) == "list"
  # The answer is a constant: whether the program's own tests have left the possibility open.
  - name: js_may_be_object
    params: [x]
    do: |
      if kind(x) != "data" { return false }
      return contains(constants(cond(js_is_text(x), "no", cond(lib("js.@typeof")(x) == "object", "yes", "no"))), "yes")
  # Where the harm is not certain, a name that an attacker can choose is left open to question.
  - name: js_property_name
    params: [key, own, harmful]
    do: |
      switch {
      case own: sink("property_injection", "key:own", unknown("any name"))
      case known(key) || kind(key) == "library" || kind(key) == "int" || kind(key) == "float": sink("property_injection", "key", cond(kind(key) == "library", "symbol", key))
      case harmful: sink("property_injection", "key", text(key))
      case check(key): sink("property_injection", "key", text(key))
      }
