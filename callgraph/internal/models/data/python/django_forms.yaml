language: python
library: Django's forms and validators
reference: https://docs.djangoproject.com/en/stable/ref/forms/validation/

aliases:
  django.forms.fields: django.forms
  django.forms.forms: django.forms
  django.forms.models: django.forms
  django.forms.ValidationError: django.core.exceptions.ValidationError

types:
  - name: [django.forms.Form, django.forms.Field, django.core.validators.RegexValidator]
    sealed: true
  - name: [django.forms.ModelForm, django.contrib.auth.forms.AuthenticationForm]
    extends: django.forms.Form
    sealed: true
  - name: django.contrib.auth.forms.UserCreationForm
    extends: django.forms.ModelForm
    sealed: true
  - name: [django.forms.CharField, django.forms.EmailField, django.forms.URLField, django.forms.SlugField, django.forms.RegexField,
           django.forms.UUIDField, django.forms.GenericIPAddressField, django.forms.IntegerField, django.forms.FloatField,
           django.forms.DecimalField, django.forms.BooleanField, django.forms.DateField, django.forms.DateTimeField,
           django.forms.TimeField, django.forms.ChoiceField, django.forms.TypedChoiceField, django.forms.MultipleChoiceField,
           django.forms.ModelChoiceField, django.forms.ModelMultipleChoiceField, django.forms.FileField, django.forms.ImageField,
           django.forms.JSONField]
    extends: django.forms.Field
    sealed: true
  - name: [django.core.validators.URLValidator, django.core.validators.EmailValidator]
    extends: django.core.validators.RegexValidator

values:
  - name: django.forms.Form.errors
    value: cond(self.is_valid(), dict(), object("django.forms.Errors"))
  - name: django.core.validators.validate_email
    value: object("django.core.validators.RegexValidator", "regex", django_email_pattern())
  - name: django.core.validators.validate_slug
    value: object("django.core.validators.RegexValidator", "regex", `^[-a-zA-Z0-9_]+\Z`)

functions:
  - name: [django.forms.Form, django.forms.ModelForm, django.contrib.auth.forms.UserCreationForm]
    params: [data, files, auto_id, prefix, "*rest", instance]
    do: |
      django_bind_form(self, data, files, instance)
      if prefix != nil { self.prefix = prefix }
  - name: django.contrib.auth.forms.AuthenticationForm
    params: [request, data]
    do: put(django_bind_form(self, data, nil, nil).fields, "username", lib("django.forms.CharField")())
  - name: django.contrib.auth.forms.AuthenticationForm.get_user
    returns: django_related(django_user_model())
  - name: [django.forms.Form.is_valid, django.forms.Form.full_clean]
    do: |
      if self._valid != nil { return self._valid }
      if self.data == nil && self.files == nil { return false }
      members := web_members(class_of(self))
      self._valid = true
      prefix := cond(self.prefix, concat(self.prefix, "-"), "")
      reject := func(error) { self._valid = false }
      for _, name := range keys(self.fields) {
        attempt(func() {
          field := at(self.fields, name, nil)
          put(self.cleaned_data, name, django_clean_field(field, cond(field._kind == "file", self.files, self.data), concat(prefix, name)))
          if has(members, concat("clean_", name)) { put(self.cleaned_data, name, get(self, concat("clean_", name))()) }
        }, reject)
      }
      if !self._valid {
        // clean runs on an invalid form too, but cannot make it valid.
        if has(members, "clean") { attempt(self.clean, reject) }
        return false
      }
      attempt(func() { if cleaned := self.clean(); cleaned != nil { self.cleaned_data = cleaned } }, reject)
      if self._valid && self.instance != nil {
        for _, name := range self._model_fields { assign(self.instance, name, at(self.cleaned_data, name, nil)) }
        attempt(self.instance.clean, reject)
      }
      return self._valid && maybe()
  - name: django.forms.Form.clean
    returns: self.cleaned_data
  - name: django.forms.Form.add_error
    do: self._valid = false
  - name: [django.forms.Form.has_changed, django.forms.Form.has_error, django.forms.Errors.@contains]
    returns: maybe()
  - name: [django.forms.Form.@text, django.forms.Form.as_p, django.forms.Form.as_ul, django.forms.Form.as_div,
           django.forms.Form.as_table, django.forms.Form.non_field_errors, django.forms.Errors.@text, django.forms.Errors.@index,
           django.forms.Errors.*, django.forms.BoundField.@text, django.forms.BoundField.label_tag]
    returns: safe_markup(generated(`[A-Za-z .]*`))
  - name: django.forms.Form.@index
    params: [name]
    returns: django_bound_field(self, name)
  - name: django.forms.Form.@items
    returns: many(django_bound_field(self, "*"))
  - name: django.forms.BoundField.value
    returns: self.data
  - name: django.forms.ModelForm.save
    params: ["commit=true"]
    do: |
      if !self.is_valid() { throw(object("builtins.ValueError")) }
      if self.instance == nil { return unknown("a form whose model is not known", self.cleaned_data) }
      if commit { self.instance.save() }
      return self.instance
  - name: django.forms.ModelForm.save_m2m

  - {name: [django.forms.Field, django.forms.CharField], params: ["**options"], do: 'django_field(self, "text", options)'}
  - {name: django.forms.EmailField, params: ["**options"], do: 'django_field(self, "email", options)'}
  - {name: django.forms.URLField, params: ["**options"], do: 'django_field(self, "url", options)'}
  - {name: django.forms.SlugField, params: ["**options"], do: 'django_field(self, "slug", options)'}
  - {name: django.forms.UUIDField, params: ["**options"], do: 'django_field(self, "uuid", options)'}
  - {name: django.forms.GenericIPAddressField, params: ["**options"], do: 'django_field(self, "ip", options)'}
  - {name: django.forms.IntegerField, params: ["**options"], do: 'django_field(self, "int", options)'}
  - {name: [django.forms.FloatField, django.forms.DecimalField], params: ["**options"], do: 'django_field(self, "float", options)'}
  - {name: django.forms.BooleanField, params: ["**options"], do: 'django_field(self, "bool", options)'}
  - {name: django.forms.JSONField, params: ["**options"], do: 'django_field(self, "json", options)'}
  - {name: [django.forms.FileField, django.forms.ImageField], params: ["**options"], do: 'django_field(self, "file", options)'}
  - name: [django.forms.DateField, django.forms.DateTimeField, django.forms.TimeField]
    params: ["**options"]
    do: django_field(self, "time", options)
  - name: [django.forms.ChoiceField, django.forms.TypedChoiceField]
    params: ["**options"]
    do: django_field(self, "choice", options)
  - name: django.forms.MultipleChoiceField
    params: ["**options"]
    do: django_field(self, "choice", options).many = true
  - name: django.forms.RegexField
    params: [regex, "**options"]
    do: django_field(self, "text", options).regex = regex
  - name: django.forms.ModelChoiceField
    params: [queryset, "**options"]
    do: django_field(self, "row", options).queryset = queryset
  - name: django.forms.ModelMultipleChoiceField
    params: [queryset, "**options"]
    do: |
      django_field(self, "row", options).queryset = queryset
      self.many = true
  - name: django.forms.Field.to_python
    params: [value]
    do: return django_convert_field(self, value)
  - name: django.forms.Field.validate
  - name: django.forms.Field.clean
    params: [value]
    do: |
      value = self.to_python(value)
      self.validate(value)
      for _, validator := range self.validators { django_validate(validator, value) }
      return value

  - name: django.core.validators.RegexValidator
    params: [regex, message, code, inverse_match, flags]
    do: |
      if regex != nil { self.regex = regex }
      if inverse_match != nil { self.inverse_match = inverse_match }
      self.flags = flags
  - name: django.core.validators.URLValidator
    do: self.regex = django_url_pattern()
  - name: django.core.validators.EmailValidator
    do: self.regex = django_email_pattern()
  - name: django.core.validators.RegexValidator.@call
    params: [value]
    do: |
      found := lib("re.search")(self.regex, text(value), get(self, "flags", nil) || 0) != nil
      django_require(cond(get(self, "inverse_match", nil), !found, found))
  - name: [django.core.validators.validate_ipv4_address, django.core.validators.validate_ipv6_address,
           django.core.validators.validate_ipv46_address]
    params: [value]
    do: django_require(is_ip(value))
  - {name: django.core.validators.MinValueValidator, params: [limit_value], do: 'return func(v) { django_require(v >= limit_value) }'}
  - {name: django.core.validators.MaxValueValidator, params: [limit_value], do: 'return func(v) { django_require(v <= limit_value) }'}
  - {name: django.core.validators.MinLengthValidator, params: [limit_value], do: 'return func(v) { django_require(length(v) >= limit_value) }'}
  - {name: django.core.validators.MaxLengthValidator, params: [limit_value], do: 'return func(v) { django_require(length(v) <= limit_value) }'}
  - {name: django.core.validators.FileExtensionValidator, do: 'return func(v) { django_require(maybe()) }'}

helpers:
  - name: django_email_pattern
    # In the quoted form, a backslash admits a space or a quote.
    returns: |
      `^([-!#$%&'*+/=?^_\x60{}|~0-9A-Za-z.]+|"([^\x00\t\n\r "\\]|\\[^\x00\n\r])*")@([\w.-]+\.[\w-]+|localhost|\[[0-9A-Fa-f:.]+\])\Z`
  - name: django_url_pattern
    returns: '`(?i)^(https?|ftps?)://([^\s:@/]+(:[^\s:@/]*)?@)?[\w.:\[\]-]+([/?#]\S*)?\Z`'
  - name: django_require
    params: [test]
    do: if !test { throw(object("django.core.exceptions.ValidationError")) }
  - name: django_validate
    params: [validator, value]
    do: |
      if kind(validator) == "data" { return django_require(check(value)) }
      validator(value)
  - name: django_field
    params: [field, kind, options]
    do: |
      field._kind, field.many, field.regex, field.queryset = kind, false, nil, nil
      field.required, field.strip = at(options, "required", true), at(options, "strip", true)
      field.validators = web_chain(get(field, "default_validators", nil), at(options, "validators", nil))
      field.widget = object("django.forms.Widget", "attrs", dict())
      for _, name := range list("max_length", "min_value", "max_value", "choices") { assign(field, name, at(options, name, nil)) }
      return field
  - name: django_bind_form
    params: [form, data, files, instance]
    do: |
      form.data, form.files, form.is_bound = data, files, data != nil
      form.fields, form.cleaned_data, form.initial, form._valid, form.instance, form._model_fields = dict(), dict(), dict(), nil, nil, list()
      form.prefix = at(web_members(class_of(form)), "prefix", nil)
      if is(form.prefix, "django.forms.Field") { form.prefix = nil }
      meta := get(form, "Meta", nil)
      if is(form, "django.forms.ModelForm") && meta != nil && django_table(get(meta, "model", nil)) != nil {
        table := django_table(meta.model)
        form.instance = instance || django_new_row(table, dict())
        for _, name := range django_exposed_fields(table, meta) {
          put(form.fields, name, django_field_for(at(table.fields, name, nil)))
          push(form._model_fields, name)
        }
      }
      members := web_members(class_of(form))
      for _, name := range keys(members) {
        if member := at(members, name, nil); is(member, "django.forms.Field") { put(form.fields, name, copy(member)) }
      }
      return form
  - name: django_exposed_fields
    params: [table, meta]
    do: |
      names, listed := list(), get(meta, "fields", nil)
      for _, name := range keys(table.fields) {
        if kind(listed) == "list" || kind(listed) == "tuple" {
          if contains(listed, name) { push(names, name) }
        } else if !contains(get(meta, "exclude", nil) || list(), name) && name != "id" {
          push(names, name)
        }
      }
      return names
  # django_field_for gives the form field that checks a model's column.
  - name: django_field_for
    params: [column]
    do: |
      kind := cond(column.choices != nil, "choice", cond(column._target != nil, "row", column._kind))
      field := django_field(object("django.forms.Field"), kind, dict("validators", column.validators, "choices", column.choices, "max_length", column.max_length))
      if column._target != nil { field.queryset, field.many = django_rows(django_target(column)), column._kind == "many" }
      return field
  - name: django_bound_field
    params: [form, name]
    returns: object("django.forms.BoundField", "data", cond(form.data == nil, "", form.data.get(name)), "errors", list(), "name", name, "label", name)
  - name: django_clean_field
    params: [field, data, name]
    do: |
      if data == nil { return nil }
      if field.many { return many(field.clean(element(data.getlist(name)))) }
      if !field.required && !web_sent("field", name) { return cond(one_of(field._kind, "text", "email", "url", "slug", "choice"), "", nil) }
      return field.clean(data[name])
  - name: django_convert_field
    params: [field, value]
    do: |
      switch field._kind {
      case "int", "float":
        django_require(cond(field._kind == "int", is_int(value, 10, "python"), is_float(value, "python")))
        value = cond(field._kind == "int", to_int(value), to_float(value))
        if field.min_value != nil { django_require(value >= field.min_value) }
        if field.max_value != nil { django_require(value <= field.max_value) }
        return value
      case "bool":
        return number(value) != 0
      case "uuid":
        return py_uuid(value)
      case "time":
        return py_date(value)
      case "json":
        return decode(value, "json")
      case "file", "any":
        return value
      case "row":
        return field.queryset.get()
      case "choice":
        return django_choice(field.choices, value)
      }
      value = cond(field.strip && field.regex == nil, trim(text(value)), text(value))
      pattern := at(dict("email", django_email_pattern(), "url", django_url_pattern(), "slug", `^[-a-zA-Z0-9_]+\Z`), field._kind, field.regex)
      if pattern != nil { django_require(lib("re.search")(pattern, value) != nil) }
      if field._kind == "ip" { django_require(is_ip(value)) }
      if field.max_length != nil { django_require(length(value) <= field.max_length) }
      return value
  - name: django_choice
    params: [choices, value]
    do: |
      if kind(choices) == "function" { choices = choices() }
      if kind(choices) == "map" { choices = keys(choices) }
      if !one_of(kind(choices), "list", "tuple", "set") { return unknown("choices that could not be read", choices) }
      django_require(maybe())
      choice := element(choices)
      return cond(kind(choice) == "tuple" || kind(choice) == "list", choice[0], choice)
