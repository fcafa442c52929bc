language: python
library: Pydantic
reference: https://docs.pydantic.dev/latest/concepts/models/

aliases:
  pydantic.v1: pydantic
  pydantic.fields: pydantic
  pydantic.main: pydantic
  pydantic.types: pydantic
  pydantic.networks: pydantic
  pydantic.functional_validators: pydantic
  pydantic_settings.BaseSettings: pydantic.BaseSettings

types:
  - name: pydantic.BaseModel
    sealed: true
  - name: pydantic.BaseSettings
    extends: pydantic.BaseModel
    sealed: true
  - name: pydantic.ValidationError
    extends: builtins.ValueError

functions:
  - name: pydantic.Field
    params: [default, "**options"]
    do: |
      // Version 1 calls it "regex", and takes any other name for a note.
      if version("pydantic") && !py_at_least("pydantic", 2, 0) { remove(options, "pattern") }
      return pydantic_field(nil, default_, options)
  - name: [pydantic.constr, pydantic.StringConstraints]
    params: ["**options"]
    returns: pydantic_field("text", nil, options)
  - {name: pydantic.conint, params: ["**options"], returns: 'pydantic_field("int", nil, options)'}
  - {name: [pydantic.confloat, pydantic.condecimal], params: ["**options"], returns: 'pydantic_field("float", nil, options)'}
  - {name: pydantic.AfterValidator, params: [f], do: 'return pydantic_field(nil, nil, dict("validator", f))'}
  - {name: pydantic.BeforeValidator, params: [f], do: 'return pydantic_validator(f, "before")'}
  - {name: pydantic.PlainValidator, params: [f], do: 'return pydantic_validator(f, "plain")'}
  - {name: pydantic.WrapValidator, params: [f], do: 'return pydantic_validator(f, "wrap")'}
  - name: [pydantic.field_validator, pydantic.validator]
    params: ["*fields", mode, pre]
    do: return func(f) { return pydantic_validator(f, cond(pre, "before", mode || "after"), fields) }
  - name: pydantic.model_validator
    params: [mode]
    do: return func(f) { return pydantic_validator(f, cond(mode == "after", "instance", "input"), list()) }
  - name: pydantic.root_validator
    params: [f, pre]
    do: |
      mark := func(f) { return pydantic_validator(f, cond(pre, "input", "values"), list()) }
      return cond(f == nil, mark, mark(f))
  - name: [pydantic.ConfigDict, pydantic_settings.SettingsConfigDict]
    params: ["**options"]
    returns: options

  - name: pydantic.BaseModel
    params: ["**named"]
    do: pydantic_fill(self, named)
  - name: pydantic.BaseSettings
    do: |
      for _, field := range pydantic_fields(class_of(self)) { assign(self, field.name, operator("environment", upper(field.name))) }
  - name: [pydantic.BaseModel.model_validate, pydantic.BaseModel.parse_obj, pydantic.BaseModel.from_orm]
    params: [obj]
    do: return pydantic_fill(object(self), obj)
  - name: [pydantic.BaseModel.model_construct, pydantic.BaseModel.construct]
    params: ["**named"]
    do: |
      model := object(self)
      for _, field := range pydantic_fields(class_of(model)) { assign(model, field.name, at(named, field.name, field.default_)) }
      return model
  - name: [pydantic.BaseModel.model_validate_json, pydantic.BaseModel.parse_raw]
    params: [json_data]
    do: return pydantic_fill(object(self), decode(json_data, "json"))
  - name: [pydantic.BaseModel.model_dump, pydantic.BaseModel.dict]
    do: |
      values := dict()
      if extra := get(self, "model_extra", nil); extra != nil { values = py_update(values, extra) }
      for _, field := range pydantic_fields(class_of(self)) { put(values, field.name, get(self, field.name, nil)) }
      return values
  - name: [pydantic.BaseModel.model_dump_json, pydantic.BaseModel.json]
    returns: json_encode(contents(self))
  - name: pydantic.BaseModel.@text
    returns: mangle(contents(self))
  - name: [pydantic.BaseModel.model_copy, pydantic.BaseModel.copy]
    params: ["*rest", update]
    do: |
      twin := copy(self)
      for _, name := range keys(update || dict()) { assign(twin, name, update[name]) }
      return twin

helpers:
  # A pydantic.FieldInfo holds the constraints of a field or parameter, and where FastAPI finds it.
  - name: pydantic_field
    params: [kind, default, options]
    returns: object("pydantic.FieldInfo", "kind", kind, "default", default_, "options", options)
  # A validator of a field runs "before", "after", around ("wrap") or in place of ("plain") the field's own checks.
  # One of a whole model gets its "input", its checked "values" or the "instance".
  - name: pydantic_validator
    params: [f, mode, fields]
    do: return object("pydantic.Validator", "f", f, "mode", mode, "fields", fields)
  - name: pydantic_fields
    params: [class]
    do: |
      fields := dict()
      if kind(class) != "class" { return list() }
      for _, base := range describe(class).bases {
        for _, field := range pydantic_fields(base) { put(fields, field.name, field) }
      }
      for _, field := range describe(class).fields {
        if !has_prefix(field.name, "_") && field.name != "model_config" { put(fields, field.name, field) }
      }
      result := list()
      for _, name := range keys(fields) { push(result, at(fields, name, nil)) }
      return result
  # pydantic_shape reads a declared type, through optionals, aliases and annotations.
  - name: pydantic_shape
    params: [type]
    do: |
      if type_ == nil { return pydantic_shape_of(nil) }
      shape := object("pydantic.Shape", "kind", type_.kind, "args", type_.args, "meta", list())
      if type_.kind == "pointer" {
        shape = pydantic_shape(type_.args[0])
        shape.optional = true
      } else if type_.kind == "named" {
        shape = pydantic_shape_of(type_.class)
      }
      shape.meta = web_chain(shape.meta, type_.meta)
      return shape
  - name: pydantic_shape_of
    params: [class]
    do: |
      if is(class, "typing.Alias") && one_of(class.origin, "Annotated", "Optional") {
        shape := pydantic_shape_of(class.args[0])
        shape.meta, shape.optional = web_chain(shape.meta, class.args[1:]), shape.optional || class.origin == "Optional"
        return shape
      }
      if is(class, "typing.Alias") && class.origin == "Literal" { return object("pydantic.Shape", "kind", "literal", "meta", class.args) }
      if is(class, "pydantic.FieldInfo") { return object("pydantic.Shape", "kind", class.kind, "meta", list(class)) }
      shape := object("pydantic.Shape", "kind", cond(class == nil, "any", "named"), "class", class, "meta", list())
      if kind(class) != "library" { return shape }
      kinds := dict("builtins.str", "text", "builtins.bytes", "text", "pydantic.StrictStr", "text", "pydantic.SecretStr", "text", "pathlib.Path", "path",
        "builtins.int", "int", "pydantic.StrictInt", "int", "pydantic.PositiveInt", "int", "pydantic.NonNegativeInt", "int",
        "builtins.float", "float", "decimal.Decimal", "float", "pydantic.PositiveFloat", "float", "builtins.bool", "bool",
        "uuid.UUID", "uuid", "pydantic.UUID4", "uuid", "datetime.datetime", "time", "datetime.date", "time", "datetime.time", "time",
        "pydantic.EmailStr", "email", "pydantic.HttpUrl", "url", "pydantic.AnyHttpUrl", "url", "pydantic.AnyUrl", "text",
        "pydantic.IPvAnyAddress", "ip", "ipaddress.IPv4Address", "ipv4", "ipaddress.IPv6Address", "ip", "typing.Literal", "literal",
        "builtins.dict", "any", "builtins.list", "any", "typing.Any", "any")
      for _, name := range keys(kinds) {
        if class == lib(name) { shape.kind = at(kinds, name, nil) }
      }
      return shape
  - name: pydantic_require
    params: [test]
    do: if !test { throw(object("pydantic.ValidationError")) }
  - name: pydantic_value
    params: [shape, data, class]
    do: |
      validate := func(value) { return pydantic_convert(shape, value) }
      for _, info := range shape.meta { validate = pydantic_layer(info, class, validate) }
      return validate(data)
  # Each annotation or validator goes round those before it.
  - name: pydantic_layer
    params: [info, class, inner]
    do: |
      if kind(info) == "library" && info == lib("pydantic.SkipValidation") { return func(value) { return value } }
      return func(value) {
        if is(info, "pydantic.Validator") {
          switch info.mode {
          case "before": return inner(pydantic_call(info, class, value))
          case "plain": return pydantic_call(info, class, value)
          case "wrap": return pydantic_call(info, class, value, inner)
          }
          return pydantic_call(info, class, inner(value))
        }
        value = inner(value)
        if is(info, "pydantic.FieldInfo") { return pydantic_constrain(info.options, value) }
        if kind(info) == "data" { pydantic_require(check(value)) }
        return value
      }
  - name: pydantic_convert
    params: [shape, data]
    do: |
      switch shape.kind {
      case "any", "map":
        return data
      case "text":
        return text(data)
      case "int":
        return to_int(number(data))
      case "float":
        return number(data)
      case "bool":
        return number(data) != 0
      case "uuid":
        return py_uuid(data)
      case "time":
        return py_date(data)
      case "path":
        return py_path(text(data))
      case "ipv4":
        return restrict(data, `[0-9.]+`)
      case "ip":
        pydantic_require(is_ip(text(data), "python"))
        return text(data)
      case "email", "url":
        // Version 2 encodes the quotes and angle brackets of a URL; version 1 keeps them.
        url := cond(py_at_least("pydantic", 2, 0), `https?://[^\s"<>]+`, `https?://\S+`)
        pydantic_require(matches(text(data), cond(shape.kind == "url", url, `[-!#$%&'*+/=?^{}|~\x60\w.]+@[A-Za-z0-9.-]+`), "re2", "full"))
        return text(data)
      case "literal":
        options := list()
        for _, option := range shape.meta {
          if kind(option) != "object" { push(options, option) }
        }
        return oneof(options...)
      case "list":
        return many(pydantic_value(pydantic_shape(at(shape.args || list(), 0, nil)), element(data)))
      }
      class := shape.class
      if is(class, "pydantic.BaseModel") { return cond(is(data, "pydantic.BaseModel"), data, pydantic_fill(object(class), data)) }
      if kind(class) != "class" { return unknown("a type that has no model", data) }
      if !is(class, "enum.Enum") { return coerce(class, data) }
      members := list()
      for _, name := range keys(class) {
        if !has_prefix(name, "_") && kind(get(class, name)) != "function" { push(members, get(class, name)) }
      }
      return oneof(members...)
  - name: pydantic_constrain
    params: [options, value]
    do: |
      if has(options, "validator") { return at(options, "validator", nil)(value) }
      // Version 2 searches with an engine whose $ ends the text; version 1 uses Python's match.
      // FastAPI passes its "regex" to whichever is installed.
      if pattern := at(options, "pattern", nil); pattern != nil { pydantic_require(matches(value, pattern, "re2", "search")) }
      if pattern := at(options, "regex", nil); pattern != nil { pydantic_require(matches(value, pattern, "python", cond(py_at_least("pydantic", 2, 0), "search", "prefix"))) }
      if limit := at(options, "max_length", nil); limit != nil { pydantic_require(length(value) <= limit) }
      if limit := at(options, "min_length", nil); limit != nil { pydantic_require(length(value) >= limit) }
      if limit := at(options, "gt", nil); limit != nil { pydantic_require(value > limit) }
      if limit := at(options, "ge", nil); limit != nil { pydantic_require(value >= limit) }
      if limit := at(options, "lt", nil); limit != nil { pydantic_require(value < limit) }
      if limit := at(options, "le", nil); limit != nil { pydantic_require(value <= limit) }
      return value
  - name: pydantic_fill
    params: [model, data]
    do: |
      class := class_of(model)
      members, validators := web_members(class), list()
      for _, name := range keys(members) {
        if is(at(members, name, nil), "pydantic.Validator") { push(validators, at(members, name, nil)) }
      }
      for _, validator := range validators {
        if validator.mode != "input" { continue }
        if kind(data) == "data" { data = py_update(dict(), data) }
        data = pydantic_call(validator, class, data, func(values) { return values })
      }
      if pydantic_setting(members, "extra") == "allow" { model.model_extra = data }
      for _, field := range pydantic_fields(class) {
        shape, fallback := pydantic_shape(field.type_), at(members, field.name, nil)
        if is(fallback, "pydantic.FieldInfo") {
          push(shape.meta, fallback)
          fallback = fallback.default_
        }
        key := pydantic_key(members, shape, field.name, data)
        if kind(data) == "map" && key != nil && !has(data, key) {
          assign(model, field.name, fallback)
          continue
        }
        for _, validator := range validators {
          if contains(validator.fields, field.name) || contains(validator.fields, "*") { push(shape.meta, validator) }
        }
        value := cond(key == nil, unknown("a field with a computed alias", contents(data)), cond(kind(data) == "object", get(data, key, nil), data[key]))
        value = pydantic_value(shape, value, class)
        assign(model, field.name, cond(shape.optional, oneof(value, nil), value))
      }
      for _, validator := range validators {
        if validator.mode == "instance" { validator.f(model) }
        if validator.mode != "values" { continue }
        values := pydantic_call(validator, class, model.model_dump())
        for _, field := range pydantic_fields(class) { assign(model, field.name, values[field.name]) }
      }
      if has(members, "model_post_init") { model.model_post_init(nil) }
      return model
  - name: pydantic_setting
    params: [members, name]
    do: |
      if config := at(members, "model_config", nil); config != nil { return at(config, name, nil) }
      if config := at(members, "Config", nil); config != nil { return get(config, name, nil) }
      return nil
  # The key of a field in the data, or nil if that is not known.
  - name: pydantic_key
    params: [members, shape, name, data]
    do: |
      key := name
      if generate := pydantic_setting(members, "alias_generator"); generate != nil { key = generate(name) }
      for _, info := range shape.meta {
        if is(info, "pydantic.FieldInfo") { key = at(info.options, "validation_alias", at(info.options, "alias", key)) }
      }
      if kind(key) != "text" || !known(key) { return cond(kind(data) == "data", name, nil) }
      // A model may be set to take its fields' own names too.
      return cond(kind(data) == "map" && !has(data, key), name, key)
  - name: pydantic_call
    params: [validator, class, value, handler]
    do: |
      if kind(validator.f) != "function" { return validator.f(value) }
      params := describe(validator.f).params || list()
      args := cond(len(params) > 0 && params[0].name == "cls", list(class, value), list(value))
      if handler != nil && len(params) > len(args) { push(args, handler) }
      if len(params) > len(args) { push(args, unknown("the other fields of the model")) }
      return apply(validator.f, args)
