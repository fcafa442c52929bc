language: javascript
library: express-validator and class-validator, which share the tests of validator.js
reference: https://express-validator.github.io/docs/api/validation-chain

aliases:
  express-validator/check: express-validator

types:
  - {name: express-validator.Chain, extends: express.Middleware}
  - name: express-validator.Result

functions:
  - {name: express-validator.body, params: [fields], returns: 'validator_chain(list("body"), fields)'}
  - {name: express-validator.query, params: [fields], returns: 'validator_chain(list("query"), fields)'}
  - {name: express-validator.param, params: [fields], returns: 'validator_chain(list("params"), fields)'}
  - {name: express-validator.cookie, params: [fields], returns: 'validator_chain(list("cookies"), fields)'}
  - {name: express-validator.header, params: [fields], returns: 'validator_opaque(fields)'}
  - {name: [express-validator.checkSchema, express-validator.oneOf, express-validator.checkExact], params: [rules], do: 'return validator_opaque(rules)'}
  - {name: express-validator.check, params: [fields], returns: 'validator_chain(list("body", "params", "query"), fields)'}
  - {name: [express-validator.Chain.withMessage, express-validator.Chain.bail], returns: self}
  - {name: express-validator.Chain.optional, do: self._optional = true, returns: self}
  - name: express-validator.Chain.@member
    params: [name]
    do: return func(args ...any) { push(self._steps, tuple(name, args)); return self }
  # A chain only notes what fails: nothing is refused until the project asks for the result.
  - {name: express-validator.validationResult, returns: 'object("express-validator.Result")'}
  - name: express-validator.Result.isEmpty
    do: |
      for _, holds := range local.validations || list() { if !holds() { return false } }
      return true
  - {name: express-validator.Result.throw, do: 'if !self.isEmpty() { throw(js_error("Error", "invalid request")) }'}
  - {name: express-validator.Result.array, returns: 'cond(self.isEmpty(), list(), list(validator_error(web_body())))'}
  - {name: express-validator.Result.mapped, returns: validator_error(web_body())}
  - {name: express-validator.Result.formatWith, params: [f], do: escape(f), returns: self}
  - name: express-validator.matchedData
    do: |
      if local.validated == nil || local.validated_unseen != nil { return unknown("fields that a validator chose", local.validated, local.validated_unseen) }
      return web_merge(local.validated)

  - name: [class-validator.validate, class-validator.validateSync]
    params: [target, options]
    returns: cond(validator_class_holds(class_of(target), target, options), list(), list(validator_error(target)))
  - name: class-validator.validateOrReject
    params: [target, options]
    do: if !validator_class_holds(class_of(target), target, options) { throw(list(validator_error(target))) }
  - name: [class-transformer.plainToInstance, class-transformer.plainToClass]
    params: [class, plain]
    returns: validator_instance(class, plain)

helpers:
  - {name: validator_error, params: [value], returns: 'unknown("a validation error, which may quote the value", value)'}
  - name: validator_chain
    params: [places, fields]
    do: |
      chain := object("express-validator.Chain", "_steps", list(), "_optional", false)
      chain.run = func(req) {
        validator_begin()
        for _, place := range places {
          for _, field := range web_list(fields || "*") { validator_run(chain, req, place, field, len(places) > 1) }
        }
      }
      return chain
  - name: validator_begin
    do: if local.validations == nil { local.validations, local.validated = list(), js_record() }
  - name: validator_opaque
    params: [rules]
    do: |
      escape(rules)
      return express_middleware(func(req) {
        validator_begin()
        for _, place := range list("body", "query", "params", "headers") { validator_unseen(contents(get(req, place, nil))) }
      })
  # Notes a test of `sent` that is not followed.
  - name: validator_unseen
    params: [sent]
    do: |
      local.validated_unseen = bundle(local.validated_unseen, sent)
      push(local.validations, func() { return check(sent) })
  - name: validator_run
    params: [chain, req, place, field, anywhere]
    do: |
      holder := get(req, place, nil)
      if kind(holder) == "nil" { return }
      if !known(field) || includes_any(field, ".*[") { return validator_unseen(holder) }
      sent := holder[field]
      value, negated, changed := sent, false, false
      for _, step := range chain._steps {
        name, args := step[0], step[1]
        if name == "not" {
          negated = true
        } else if name == "if" {
          return validator_unseen(sent)
        } else if matches(name, `is[A-Z].*|matches|equals|contains|exists|notEmpty|custom`, "re2", "full") {
          push(local.validations, validator_test(name, value, args, req, negated, sent, chain._optional || anywhere))
          negated = false
        } else {
          value, changed = validator_sanitize(name, value, args), true
        }
      }
      put(local.validated, field, cond(anywhere && has(local.validated, field), oneof(local.validated[field], value), value))
      // Express 5 parses the query anew at each read, so a change to it is lost.
      if changed && (place != "query" || web_major("express", 4) < 5) { assign(req, place, web_merge(holder, js_record(field, value))) }
  - name: validator_test
    params: [name, value, args, req, negated, sent, optional]
    do: |
      holds := func() {
        if name == "custom" { return attempt(func() { return validator_custom(args[0], value, req) }, func(error) { return false }) }
        // Before version 7, only the first element of an array is tested.
        if !one_of(name, "isString", "isArray", "isObject", "exists") && js_older_than("express-validator", "7") && !js_is_text(value) && js_is_array(value) {
          return validator_holds(name, value[0], args)
        }
        return validator_holds(name, value, args)
      }
      return func() { return optional && sent == nil || cond(negated, !holds(), holds()) }
  # A promise passes whatever it resolves to, so no result is not yet a refusal.
  - name: validator_custom
    params: [f, value, req]
    do: |
      result := f(value, js_record("req", req))
      return describe(f).async || result || result == nil && check(value)
  - name: validator_sanitize
    params: [name, value, args]
    do: |
      switch name {
      case "trim":
        return trim(text(value))
      case "escape":
        return html_escape(text(value))
      case "toInt":
        return to_int(value)
      case "toFloat":
        return to_float(value)
      case "toBoolean":
        return value == "true"
      case "toLowerCase", "normalizeEmail":
        return lower(value)
      case "toUpperCase":
        return upper(value)
      case "default":
        return value || args[0]
      case "customSanitizer":
        return args[0](value)
      }
      return unknown("a sanitizer that is not modelled", value)
  # A test by any of its spellings: isUUID, IsUUID or uuid.
  - name: validator_holds
    params: [name, value, args]
    do: |
      name = trim_prefix(lower(name), "is")
      first := at(args, 0, nil)
      shape := at(dict("int", `[-+]?\d+`, "float", `[-+.\deE]+`, "decimal", `[-+.\d]+`, "numeric", `[-+.\d]+`, "numberstring", `[-+.\d]+`, "port", `\d+`,
        "alpha", `[A-Za-z]+`, "alphanumeric", `[A-Za-z0-9]+`, "alphanum", `[A-Za-z0-9]+`, "token", `\w+`, "hex", `[0-9A-Fa-f]+`,
        "hexadecimal", `(0[xXhH])?[0-9A-Fa-f]+`, "hexcolor", `#?[0-9A-Fa-f]+`, "mongoid", `[0-9A-Fa-f]{24}`, "boolean", `true|false|0|1`,
        "uuid", `[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}`, "ulid", `[0-9A-Za-z]{26}`, "base64", `[\w+/=-]*`, "ipv4", `[\d.]+`,
        "date", `[\d/-]+`, "datetime", `[\dTZ:.+-]+`, "date-time", `[\dTtZz:.+\s-]+`, "iso8601", `[\dTWZz:.,+\s-]+`, "datestring", `[\dTWZz:.,+\s-]+`), name, nil)
      if shape != nil && (!has_prefix(name, "alpha") || first == nil || first == "en-US" && len(args) == 1) { return matches(text(value), shape, "re2", "full") }
      switch name {
      case "string":
        return js_is_text(value)
      case "in":
        return contains(first, value)
      case "enum":
        return contains(lib("js.Object.values")(first), value)
      case "equals":
        return value == first
      case "contains":
        return includes(text(value), first)
      case "notcontains":
        return !includes(text(value), first)
      case "matches":
        if js_is_regexp(first) { return matches(text(value), js_pattern(first), "javascript", "search") }
        if len(args) == 1 { return matches(text(value), first, "javascript", "search") }
      case "email":
        return matches(text(value), `[^@]+@[A-Za-z0-9.-]+`, "re2", "full")
      case "exists", "defined", "notempty", "nonempty":
        return value != nil
      case "empty":
        return !value
      case "length", "minlength", "maxlength", "min", "max", "positive", "array", "object":
        return maybe()
      }
      return check(value)
  - name: validator_fields
    params: [class]
    do: |
      fields, tested := list(), list()
      for kind(class) == "class" {
        for _, field := range describe(class).fields {
          // A subclass's tests of a field replace those that it inherits.
          if contains(tested, field.name) { continue }
          push(fields, field)
          for _, annotation := range field.annotations {
            if has_prefix(annotation.name, "class-validator.") && annotation.name != "class-validator.IsOptional" { push(tested, field.name) }
          }
        }
        class = at(describe(class).bases, 0, nil)
      }
      return fields
  - name: validator_instance
    params: [class, plain]
    do: |
      if kind(class) != "class" { return plain }
      instance := construct(class)
      js_assign(instance, plain)
      for _, field := range validator_fields(class) {
        value := plain[field.name]
        for _, annotation := range field.annotations {
          if annotation.name == "class-transformer.Transform" { value = annotation.args[0](js_record("value", value, "obj", plain)) }
          if annotation.name == "class-transformer.Type" && describe(annotation.args[0]()).name == "js.Number" { value = to_float(value) }
        }
        assign(instance, field.name, value)
      }
      return instance
  - name: validator_class_holds
    params: [class, target, options]
    do: |
      // Groups choose which tests are made.
      if web_option(options, "groups") || web_option(options, "strictGroups") { return check(contents(target)) }
      for _, field := range validator_fields(class) {
        if !validator_field_holds(field.annotations, target[field.name]) { return false }
      }
      return true
  - name: validator_field_holds
    params: [annotations, value]
    do: |
      for _, annotation := range annotations {
        if annotation.name == "class-validator.IsOptional" && value == nil { return true }
        if annotation.name == "class-validator.ValidateIf" { return check(value) }
      }
      for _, annotation := range annotations {
        name, args, tested := after(annotation.name, "class-validator."), list(), value
        for _, arg := range annotation.args {
          if kind(arg) == "object" && web_option(arg, "each") { tested = element(value) }
          if kind(arg) != "object" || js_is_regexp(arg) || name == "IsEnum" { push(args, arg) }
        }
        if name == "IsInt" || name == "IsNumber" {
          if lib("js.@typeof")(tested) != "number" { return false }
        } else if name != "" && name != "IsOptional" && name != "Allow" {
          if !validator_holds(name, tested, args) { return false }
        } else if name == "" && !matches(annotation.name, `class-transformer|@nestjs/|typeorm`, "re2", "prefix") && !check(tested) {
          return false
        }
      }
      return true
