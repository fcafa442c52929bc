language: javascript
library: JSON Schema, as Ajv applies it to requests
reference: https://ajv.js.org/json-schema.html

helpers:
  # `schema` has a member for each part of the request, and `document` for its references. With `own`, the project's code interprets them.
  - name: json_schema_validate
    params: [request, schema, own]
    do: |
      for _, part := range list("body", "params", "query") {
        rules := web_option(schema, part) || part == "query" && web_option(schema, "querystring")
        if !rules { continue }
        sent := get(request, part, nil)
        if own && !is(rules, "zod.Schema") {
          assign(request, part, unknown("a schema for the project's own validator", sent))
        } else {
          assign(request, part, json_schema_conform(rules, sent, web_option(schema, "document"), 6))
        }
      }
  # What a reference within `document` names, or the reference itself if that is not found.
  - name: json_schema_resolve
    params: [schema, document]
    do: |
      pointer := kind(schema) == "object" && web_option(schema, "$ref")
      if !pointer || !known(pointer) || !has_prefix(pointer, "#/") { return schema }
      for _, name := range split(pointer, "/")[1:] { document = web_option(document, name) }
      return document || schema
  # What a schema lets through, with scalars coerced to their types.
  - name: json_schema_conform
    params: [schema, value, document, depth]
    do: |
      if schema == nil { return value }
      if is(schema, "zod.Schema") { return schema._run(value) }
      schema = json_schema_resolve(schema, document)
      if depth == 0 || kind(schema) != "object" { return unknown("a schema that is not modelled", value) }
      for _, keyword := range list("$ref", "allOf", "anyOf", "oneOf", "not", "if", "patternProperties", "content") {
        if web_option(schema, keyword) { return unknown("a schema that is not modelled", value) }
      }
      if options := web_option(schema, "enum"); options != nil {
        if !contains(options, value) { halt() }
        return value
      }
      switch web_option(schema, "type") {
      case "integer":
        return to_int(value)
      case "number":
        return to_float(value)
      case "boolean":
        return value == "true"
      case "array":
        return many(json_schema_conform(web_option(schema, "items"), element(value), document, depth - 1))
      case "string":
        if !js_is_text(value) { halt() }
        pattern, format := web_option(schema, "pattern"), web_option(schema, "format")
        if pattern != nil && !matches(value, pattern, "javascript", "search") { halt() }
        if format != nil && !validator_holds(format, value, list()) { halt() }
        return value
      }
      properties := web_option(schema, "properties")
      if properties == nil { return value }
      checked := cond(web_option(schema, "additionalProperties") == false, js_record(), web_merge(value))
      for _, name := range keys(properties) {
        if contains(web_option(schema, "required") || list(), name) || value[name] != nil {
          put(checked, name, json_schema_conform(properties[name], value[name], document, depth - 1))
        } else {
          put(checked, name, web_option(properties[name], "default"))
        }
      }
      return checked
