language: javascript
library: zod and joi
reference: https://zod.dev/api

aliases:
  zod.z: zod
  zod/v3: zod
  zod/v4: zod
  "@hapi/joi": joi

types:
  # _run gives the parsed value, or throws.
  - name: [zod.Schema, joi.Schema]

functions:
  - {name: zod.string, do: 'return zod_schema("text", func(v) { return schema_require(js_is_text(v), v) })'}
  - {name: [zod.number, zod.int], do: 'return zod_schema("number", func(v) { return to_float(schema_require(lib("js.@typeof")(v) == "number", v)) })'}
  - {name: zod.coerce.number, do: 'return zod_schema("number", func(v) { return to_float(v) })'}
  - {name: zod.coerce.string, do: 'return zod_schema("text", func(v) { return js_text(v) })'}
  - {name: [zod.boolean, zod.coerce.boolean], do: 'return zod_schema("", func(v) { return !!v })'}
  - {name: [zod.any, zod.unknown], do: 'return zod_schema("", func(v) { return v })'}
  - {name: zod.uuid, returns: 'lib("zod.string")().uuid()'}
  - {name: zod.literal, params: [only], do: 'return zod_schema("", func(v) { return schema_require(contains(web_list(only), v), v) })'}
  - name: [zod.enum, zod.nativeEnum]
    params: [options]
    do: |
      if kind(options) == "object" { options = lib("js.Object.values")(options) }
      return zod_schema("", func(v) { return schema_require(contains(options, v), v) })
  - {name: zod.array, params: [item], do: 'return zod_schema("list", func(v) { return many(schema_run(item, element(v))) })'}
  - {name: zod.union, params: [options], do: 'return zod_schema("", func(v) { return schema_run(element(options), v) })'}
  - {name: [zod.object, zod.strictObject], params: [shape], do: 'return zod_object(shape, false)'}
  - {name: zod.Schema.extend, params: [more], do: 'return zod_object(web_merge(self.shape, more), self._loose)'}
  - {name: [zod.Schema.passthrough, zod.Schema.loose], returns: 'zod_object(self.shape, true)'}
  - {name: [zod.Schema.strict, zod.Schema.strip], returns: 'zod_object(self.shape, false)'}
  - {name: zod.Schema.array, returns: 'lib("zod.array")(self)'}
  - name: [zod.Schema.describe, zod.Schema.brand, zod.Schema.readonly, zod.Schema.int, zod.Schema.finite, zod.Schema.nonempty]
    returns: self
  - {name: [zod.Schema.min, zod.Schema.gte], params: [n], do: 'return zod_test(self, func(v) { return schema_size(self, v) >= n })'}
  - {name: [zod.Schema.max, zod.Schema.lte], params: [n], do: 'return zod_test(self, func(v) { return schema_size(self, v) <= n })'}
  - {name: zod.Schema.length, params: [n], do: 'return zod_test(self, func(v) { return len(v) == n })'}
  - {name: zod.Schema.positive, do: 'return zod_test(self, func(v) { return v > 0 })'}
  - {name: zod.Schema.nonnegative, do: 'return zod_test(self, func(v) { return v >= 0 })'}
  - {name: zod.Schema.regex, params: [re], do: 'return zod_test(self, func(v) { return matches(v, js_pattern(re), "javascript", "search") })'}
  - {name: zod.Schema.startsWith, params: [s], do: 'return zod_test(self, func(v) { return has_prefix(v, s) })'}
  - {name: zod.Schema.endsWith, params: [s], do: 'return zod_test(self, func(v) { return has_suffix(v, s) })'}
  - {name: zod.Schema.url, do: 'return zod_test(self, func(v) { return includes(v, ":") })'}
  - {name: zod.Schema.email, do: 'return zod_test(self, func(v) { return matches(v, `[\w''+.-]+@[A-Za-z0-9.-]+`, "re2", "full") })'}
  - {name: zod.Schema.uuid, do: 'return zod_test(self, func(v) { return validator_holds("uuid", v, list()) })'}
  - {name: zod.Schema.datetime, do: 'return zod_test(self, func(v) { return validator_holds("datetime", v, list()) })'}
  - {name: zod.Schema.refine, params: [f], do: 'return zod_test(self, f)'}
  - {name: zod.Schema.transform, params: [f], do: 'return zod_schema("", func(v) { return f(self._run(v)) })'}
  - {name: zod.Schema.pipe, params: [next], do: 'return zod_schema("", func(v) { return schema_run(next, self._run(v)) })'}
  - {name: zod.Schema.trim, do: 'return zod_schema("text", func(v) { return trim(self._run(v)) })'}
  - {name: zod.Schema.toLowerCase, do: 'return zod_schema("text", func(v) { return lower(self._run(v)) })'}
  - name: [zod.Schema.optional, zod.Schema.nullable, zod.Schema.nullish, zod.Schema.default]
    params: [fallback]
    do: return zod_schema(self._sort, func(v) { return cond(v == nil, fallback, self._run(v)) })
  - {name: [zod.Schema.parse, zod.Schema.parseAsync], params: [value], do: return self._run(value)}
  - name: [zod.Schema.safeParse, zod.Schema.safeParseAsync]
    params: [value]
    do: |
      return attempt(func() { return js_record("success", true, "data", self._run(value)) },
        func(error) { return js_record("success", false, "error", validator_error(value)) })

  # A joi schema is a sort, with rules that are applied in order.
  - {name: joi.string, returns: 'joi_schema("text", list())'}
  - {name: joi.number, returns: 'joi_schema("number", list())'}
  - {name: joi.boolean, returns: 'joi_schema("bool", list())'}
  - {name: joi.array, returns: 'joi_schema("list", list())'}
  - {name: joi.any, returns: 'joi_schema("", list())'}
  - {name: joi.valid, params: ["*options"], returns: 'joi_schema("", list(tuple("valid", options)))'}
  - {name: joi.object, params: [shape], returns: 'joi_schema("", cond(shape == nil, list(), list(tuple("keys", list(shape)))))'}
  - name: joi.Schema.@member
    params: [name]
    do: |
      return func(args ...any) {
        rules := list(self._rules...)
        push(rules, tuple(name, args))
        return joi_schema(self._sort, rules)
      }
  - {name: joi.Schema.validateAsync, params: [value, options], do: 'return joi_run(self, value, options)'}
  - {name: [joi.attempt, joi.assert], params: [value, schema, options], do: 'return joi_run(schema, value, options)'}
  # The value comes back even when it is invalid.
  - name: joi.Schema.validate
    params: [value, options]
    do: |
      return attempt(func() { return js_record("value", joi_run(self, value, options)) },
        func(error) { return js_record("value", value, "error", js_error("Error", validator_error(value))) })

helpers:
  - name: schema_require
    params: [holds, value]
    do: |
      if !holds { throw(js_error("Error", "invalid value")) }
      return value
  - {name: schema_size, params: [schema, value], returns: 'cond(schema._sort == "number", value, len(value))'}
  - name: schema_run
    params: [schema, value]
    do: |
      if is(schema, "zod.Schema") { return schema._run(value) }
      return unknown("a schema that is not modelled", schema_require(check(value), value))
  - {name: zod_schema, params: [sort, run], do: 'return object("zod.Schema", "_sort", sort, "_run", run)'}
  - name: zod_test
    params: [schema, holds]
    do: return zod_schema(schema._sort, func(v) { v = schema._run(v); return schema_require(holds(v), v) })
  - name: zod_object
    params: [shape, loose]
    do: |
      schema := zod_schema("", func(v) {
        parsed := cond(loose, web_merge(v), js_record())
        for _, name := range keys(shape) { put(parsed, name, schema_run(shape[name], v[name])) }
        return parsed
      })
      schema.shape, schema._loose = shape, loose
      return schema

  - {name: joi_schema, params: [sort, rules], do: 'return object("joi.Schema", "_sort", sort, "_rules", rules)'}
  - name: joi_run
    params: [schema, value, options]
    do: |
      if !is(schema, "joi.Schema") { return schema_run(schema, value) }
      rules := dict()
      for _, rule := range schema._rules { put(rules, rule[0], web_flatten(list(at(rules, rule[0], nil), rule[1]))) }
      if value == nil { return schema_require(!has(rules, "required"), at(at(rules, "default", list()), 0, nil)) }
      if has(rules, "allow") && contains(rules["allow"], value) { return value }
      if has(rules, "valid") { return schema_require(contains(rules["valid"], value), value) }
      switch schema._sort {
      case "text":
        schema_require(js_is_text(value), value)
        // Conversions come before all tests, wherever they are written.
        if has(rules, "trim") { value = trim(value) }
        if has(rules, "replace") || has(rules, "truncate") || has(rules, "normalize") { value = unknown("a conversion that is not modelled", value) }
      case "number":
        schema_require(matches(text(value), `\s*[-+.\deE]+\s*`, "re2", "full"), value)
        value = to_float(value)
      case "bool":
        schema_require(matches(text(value), `(?i)\s*(true|false)\s*`, "re2", "full"), value)
        return value == "true"
      }
      for _, rule := range schema._rules {
        name, first := rule[0], at(rule[1], 0, nil)
        switch name {
        case "required", "optional", "default", "allow", "integer", "unknown", "label", "description", "messages", "message", "error", "trim":
        case "min":
          schema_require(schema_size(schema, value) >= first, value)
        case "max":
          schema_require(schema_size(schema, value) <= first, value)
        case "pattern", "regex":
          schema_require(cond(len(rule[1]) == 1, validator_holds("matches", value, rule[1]), check(value)), value)
        case "custom", "external":
          escape(rule[1])
          value = unknown("a validator's own function, which may change the value", schema_require(check(value), value))
        case "items":
          value = many(joi_run(element(rule[1]), element(value), options))
        case "keys":
          parsed := cond(joi_is_closed(schema, options), js_record(), web_merge(value))
          for _, key := range keys(first) { put(parsed, key, joi_run(first[key], value[key], options)) }
          value = parsed
        case "alphanum", "token", "hex", "email", "base64":
          schema_require(validator_holds(name, value, list()), value)
        default:
          escape(rule[1])
          schema_require(check(value), value)
        }
      }
      return value
  # Whether an object's one list of keys is all that it may hold.
  - name: joi_is_closed
    params: [schema, options]
    do: |
      lists := 0
      for _, rule := range schema._rules {
        if rule[0] == "keys" { lists += 1 } else if !one_of(rule[0], "required", "optional", "label", "and", "or", "xor", "with", "without") { return false }
      }
      return lists == 1 && !web_option(options, "allowUnknown")
