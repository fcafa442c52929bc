language: go
library: go-playground/validator
reference: https://pkg.go.dev/github.com/go-playground/validator/v10

aliases:
  github.com/go-playground/validator/v10: github.com/go-playground/validator
  gopkg.in/go-playground/validator.v9: github.com/go-playground/validator

types:
  - name: [github.com/go-playground/validator.Validate, github.com/go-playground/validator.FieldLevel, github.com/go-playground/validator.Field]

functions:
  - {name: github.com/go-playground/validator.New, do: return validator_new("validate")}
  - name: github.com/go-playground/validator.WithRequiredStructEnabled
  - {name: github.com/go-playground/validator.Validate.SetTagName, params: [name], do: self.tag = name}
  - {name: github.com/go-playground/validator.Validate.RegisterAlias, params: [name, rules], do: "put(self.aliases, name, rules)"}
  - {name: github.com/go-playground/validator.Validate.RegisterValidation, params: [name, f], do: "put(self.custom, name, f); lend(f)"}
  - name: github.com/go-playground/validator.Validate.RegisterValidationCtx
    params: [name, f]
    do: put(self.custom, name, func(field) { return f(go_context(), field) }); lend(f)
  # These add tests of a whole struct.
  - name: [github.com/go-playground/validator.Validate.RegisterStructValidation, github.com/go-playground/validator.Validate.RegisterStructValidationCtx]
    params: [f]
    do: self.more = true; escape(f)
  # These replace the tags, or the values that they test.
  - name: [github.com/go-playground/validator.Validate.RegisterStructValidationMapRules, github.com/go-playground/validator.Validate.RegisterCustomTypeFunc]
    params: [replacement]
    do: self.replaced = true; escape(replacement)

  - {name: github.com/go-playground/validator.Validate.Struct, params: [value], do: 'return validator_result(self, value, "")'}
  - {name: github.com/go-playground/validator.Validate.StructCtx, params: [ctx, value], do: 'return validator_result(self, value, "")'}
  - {name: github.com/go-playground/validator.Validate.Var, params: [value, rules], do: "return validator_result(self, value, rules)"}
  - {name: github.com/go-playground/validator.Validate.VarCtx, params: [ctx, value, rules], do: "return validator_result(self, value, rules)"}

  - {name: github.com/go-playground/validator.FieldLevel.Field, returns: 'object("github.com/go-playground/validator.Field", "value", self.value)'}
  - {name: github.com/go-playground/validator.FieldLevel.Param, returns: self.param}
  - name: [github.com/go-playground/validator.Field.String, github.com/go-playground/validator.Field.Int, github.com/go-playground/validator.Field.Interface]
    do: return self.value

helpers:
  - name: validator_new
    params: [tag]
    returns: object("github.com/go-playground/validator.Validate", "tag", tag, "custom", dict(), "aliases", dict())
  - name: validator_result
    params: [v, value, rules]
    do: |
      // One that was made out of sight may be set up in any way.
      if kind(v) != "object" || v.replaced || !known(rules) || !known(v.tag) {
        return cond(check(contents(value)), nil, go_error("validation failed"))
      }
      if !validator_accepts(v, value, validator_rules(v, rules), 0) || v.more && !check(contents(value)) { return go_error("validation failed") }
      return go_may_fail()
  - name: validator_rules
    params: [v, tag]
    do: |
      rules := list()
      if tag == "" { return rules }
      for _, rule := range split(tag, ",") { rules = go_extend(rules, split(at(v.aliases, rule, rule), ",")) }
      return rules
  # Rules apply in order. A struct's own fields come last; a list's elements only after "dive".
  - name: validator_accepts
    params: [v, value, rules, depth]
    do: |
      omitted := false
      for i, rule := range rules {
        switch rule {
        case "-", "structonly", "nostructlevel": return true
        case "omitnil": omitted = omitted || value == nil
        case "omitempty", "omitzero": omitted = omitted || !value
        case "dive": return validator_dive(v, value, rules[i+1:], depth)
        default: if !omitted && !validator_any(v, value, split(rule, "|")) { return false }
        }
      }
      if kind(value) == "nil" || kind(class_of(value)) != "class" { return true }
      if contains(rules, "omitempty") && kind(value) == "object" && known(contents(value)) { return true }
      if depth > 3 { return check(contents(value)) }
      for _, field := range describe(class_of(value)).fields {
        if !field.public && !field.embedded { continue }
        if !validator_accepts(v, get(value, field.name), validator_rules(v, go_tag(field, v.tag)), depth+1) { return false }
      }
      return true
  - name: validator_dive
    params: [v, values, rules, depth]
    do: |
      if contains(rules, "keys") { return check(contents(values)) }
      for _, value := range values {
        if !validator_accepts(v, value, rules, depth+1) { return false }
      }
      return true
  - name: validator_any
    params: [v, value, options]
    do: |
      for _, option := range options {
        name, param := before(option, "="), replace(replace(after(option, "="), "0x2C", ","), "0x7C", "|")
        if has(v.custom, name) {
          if v.custom[name](object("github.com/go-playground/validator.FieldLevel", "value", value, "param", param)) { return true }
        } else if validator_obeys(value, name, param) {
          return true
        }
      }
      return false
  - name: validator_obeys
    params: [value, name, param]
    do: |
      // A pointer to a zero value satisfies "required" too.
      if name == "required" { return value != nil && (value || maybe()) }
      if has_prefix(name, "required_") || has_prefix(name, "excluded_") || has_suffix(name, "field") { return maybe() }
      switch kind(value) {
      case "text": return validator_text(value, name, param)
      case "int", "float": return validator_bound(value, name, param)
      case "list", "map": return validator_bound(len(value), name, param)
      }
      return check(contents(value))
  - name: validator_bound
    params: [n, name, param]
    do: |
      if !is_int(param, 10, "go") || has_prefix(param, "0") && param != "0" { return check(n) }
      switch name {
      case "min", "gte": return n >= to_int(param)
      case "max", "lte": return n <= to_int(param)
      case "gt": return n > to_int(param)
      case "lt": return n < to_int(param)
      case "len", "eq": return n == to_int(param)
      case "ne": return n != to_int(param)
      }
      return check(n)
  - name: validator_text
    params: [s, name, param]
    do: |
      switch name {
      case "min", "max", "len", "gt", "gte", "lt", "lte": return validator_bound(length(s), name, param)
      case "eq": return s == param
      case "ne": return s != param
      case "oneof": return cond(includes(param, "'"), check(s), contains(split(param), s))
      case "contains": return includes(s, param)
      case "excludes": return !includes(s, param)
      case "containsany": return includes_any(s, param)
      case "excludesall": return !includes_any(s, param)
      case "startswith": return has_prefix(s, param)
      case "startsnotwith": return !has_prefix(s, param)
      case "endswith": return has_suffix(s, param)
      case "endsnotwith": return !has_suffix(s, param)
      case "ip": return is_ip(s, "go")
      case "ipv4", "ipv6": return is_ip(s, "go") && check(s)
      case "url": return is_url(s) && url_part(s, "scheme") != ""
      case "http_url": return is_url(s) && matches(s, `(?is)https?://.+`, "re2", "full")
      case "alpha": return validator_full(s, `[A-Za-z]+`)
      case "alphanum": return validator_full(s, `[A-Za-z0-9]+`)
      case "alphaunicode": return validator_full(s, `\p{L}+`)
      case "alphanumunicode": return validator_full(s, `[\p{L}\p{N}]+`)
      case "ascii": return validator_full(s, `[\x00-\x7f]*`)
      case "printascii": return validator_full(s, `[ -~]*`)
      case "number": return validator_full(s, `\d+`)
      case "numeric": return validator_full(s, `[-+]?\d+(\.\d+)?`)
      case "e164": return validator_full(s, `\+?\d{7,15}`)
      case "hexadecimal": return validator_full(s, `(0[xX])?[0-9A-Fa-f]+`)
      case "hexcolor": return validator_full(s, `#[0-9A-Fa-f]{3,8}`)
      case "md5", "sha256", "mongodb": return validator_full(s, `[0-9a-f]{24,64}`)
      case "base64": return validator_full(s, `[A-Za-z0-9+/]+={0,2}`)
      case "base64url", "base64rawurl": return validator_full(s, `[-\w]+={0,2}`)
      case "ulid": return validator_full(s, `(?i)[0-9A-Z]{26}`)
      case "uuid", "uuid3", "uuid4", "uuid5", "uuid_rfc4122", "uuid4_rfc4122": return validator_full(s, `[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}`)
      case "hostname", "hostname_rfc1123", "fqdn": return validator_full(s, `([A-Za-z0-9][-A-Za-z0-9]*\.?)+`)
      case "semver": return validator_full(s, `\d+\.\d+\.\d+([-+][-+.A-Za-z0-9]+)?`)
      }
      return check(s)
  - {name: validator_full, params: [s, pattern], returns: 'matches(s, pattern, "re2", "full")'}
