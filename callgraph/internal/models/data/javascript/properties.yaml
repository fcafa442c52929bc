language: javascript
library: properties with computed names
reference: https://tc39.es/ecma262/#sec-property-accessors

functions:
  # Reading an inherited property does harm only if the result is then changed or called.
  - name: js.@read
    params: [target, key]
    do: |
      js_property_name(key, false)
      return target[key]
  # Only an object can become a prototype.
  - name: js.@write
    params: [target, key, value]
    do: |
      js_property_name(key, kind(value) == "data" || kind(value) == "object")
      target[key] = value
      return value

helpers:
  # Where the harm is not certain, a name that an attacker can choose is left open to question.
  - name: js_property_name
    params: [key, harmful]
    do: |
      switch {
      case known(key) || kind(key) == "library" || kind(key) == "int" || kind(key) == "float": sink("property_injection", "key", cond(kind(key) == "library", "symbol", key))
      case harmful: sink("property_injection", "key", text(key))
      case check(key): sink("property_injection", "key", text(key))
      }
