language: python
library: Django's models and users
reference: https://docs.djangoproject.com/en/stable/ref/models/instances/

aliases:
  django.db.models.base: django.db.models
  django.db.models.fields: django.db.models
  django.db.models.fields.related: django.db.models
  django.contrib.auth.base_user: django.contrib.auth.models

types:
  - name: [django.db.models.Model, django.contrib.auth.models.PermissionsMixin]
    sealed: true
  - name: django.contrib.auth.models.AbstractBaseUser
    extends: django.db.models.Model
    sealed: true
  - name: [django.contrib.auth.models.AbstractUser, django.contrib.auth.models.User]
    extends: django.contrib.auth.models.AbstractBaseUser
    sealed: true
  - name: django.db.models.Field
  - name: [django.db.models.CharField, django.db.models.TextField, django.db.models.BinaryField, django.db.models.FilePathField,
           django.db.models.EmailField, django.db.models.URLField, django.db.models.SlugField, django.db.models.UUIDField,
           django.db.models.GenericIPAddressField, django.db.models.JSONField, django.db.models.FileField,
           django.db.models.ImageField, django.db.models.BooleanField, django.db.models.NullBooleanField,
           django.db.models.FloatField, django.db.models.DecimalField, django.db.models.DurationField, django.db.models.AutoField,
           django.db.models.BigAutoField, django.db.models.IntegerField, django.db.models.BigIntegerField,
           django.db.models.SmallIntegerField, django.db.models.PositiveIntegerField, django.db.models.PositiveBigIntegerField,
           django.db.models.PositiveSmallIntegerField, django.db.models.DateField, django.db.models.DateTimeField,
           django.db.models.TimeField, django.db.models.ForeignKey, django.db.models.OneToOneField,
           django.db.models.ManyToManyField]
    extends: django.db.models.Field
  - name: [django.db.models.TextChoices, django.db.models.IntegerChoices]
    sealed: true

values:
  - name: django.contrib.auth.models.User._table
    value: django_user_table()
  - name: django.contrib.auth.models.User.objects
    value: django_rows(lib("django.contrib.auth.models.User"))
  - name: [django.db.models.Model.DoesNotExist, django.contrib.auth.models.User.DoesNotExist]
    value: lib("django.core.exceptions.ObjectDoesNotExist")
  - name: django.db.models.Model.MultipleObjectsReturned
    value: lib("django.core.exceptions.MultipleObjectsReturned")
  - name: django.db.models.Model.pk
    value: get(self, self._table.key, nil)
  - name: django.contrib.auth.models.AbstractBaseUser.is_authenticated
    value: web_signed_in()
  - name: django.contrib.auth.models.AbstractBaseUser.is_anonymous
    value: '!web_signed_in()'
  - name: django.db.models.FieldFile.path
    value: concat(operator("setting", "MEDIA_ROOT"), "/", self.name)
  - name: django.db.models.FieldFile.url
    value: web_reverse(self.name)
  - name: django.db.models.FieldFile.size
    value: number(self.name)

functions:
  - name: [django.db.models.Field, django.db.models.CharField, django.db.models.TextField, django.db.models.BinaryField,
           django.db.models.FilePathField]
    params: ["**options"]
    do: django_column(self, "text", options)
  - {name: django.db.models.EmailField, params: ["**options"], do: 'django_column(self, "email", options)'}
  - {name: django.db.models.URLField, params: ["**options"], do: 'django_column(self, "url", options)'}
  - {name: django.db.models.SlugField, params: ["**options"], do: 'django_column(self, "slug", options)'}
  - {name: django.db.models.UUIDField, params: ["**options"], do: 'django_column(self, "uuid", options)'}
  - {name: django.db.models.GenericIPAddressField, params: ["**options"], do: 'django_column(self, "ip", options)'}
  - {name: django.db.models.JSONField, params: ["**options"], do: 'django_column(self, "json", options)'}
  - {name: [django.db.models.FileField, django.db.models.ImageField], params: ["**options"], do: 'django_column(self, "file", options)'}
  - {name: [django.db.models.BooleanField, django.db.models.NullBooleanField], params: ["**options"], do: 'django_column(self, "bool", options)'}
  - name: [django.db.models.FloatField, django.db.models.DecimalField, django.db.models.DurationField]
    params: ["**options"]
    do: django_column(self, "float", options)
  - name: [django.db.models.AutoField, django.db.models.BigAutoField, django.db.models.IntegerField,
           django.db.models.BigIntegerField, django.db.models.SmallIntegerField, django.db.models.PositiveIntegerField,
           django.db.models.PositiveBigIntegerField, django.db.models.PositiveSmallIntegerField]
    params: ["**options"]
    do: django_column(self, "int", options)
  - name: [django.db.models.DateField, django.db.models.DateTimeField, django.db.models.TimeField]
    params: ["**options"]
    do: django_column(self, "time", options)
  - {name: django.db.models.ForeignKey, params: [to, "**options"], do: 'django_column(self, "one", options)._target = to'}
  - {name: django.db.models.OneToOneField, params: [to, "**options"], do: 'django_column(self, "only", options)._target = to'}
  - {name: django.db.models.ManyToManyField, params: [to, "**options"], do: 'django_column(self, "many", options)._target = to'}
  - name: [django.db.models.TextChoices.@subclass, django.db.models.IntegerChoices.@subclass]
    do: |
      choices, values := list(), list()
      for _, name := range keys(self) {
        value := get(self, name)
        if kind(value) == "tuple" { value = value[0] }
        if has_prefix(name, "_") || !known(value) { continue }
        assign(self, name, value)
        push(values, value)
        push(choices, tuple(value, name))
      }
      self.choices, self.values = choices, values

  - name: django.db.models.Model.@subclass
    do: django_declare(self)
  - name: [django.db.models.Model, django.contrib.auth.models.User]
    params: ["*args", "**named"]
    do: django_fill_row(self, self._table, named)
  # A row's columns are read, and its relations followed, when they are first needed.
  - name: django.db.models.Field.@get
    params: [row]
    do: |
      if kind(row) != "object" || self._name == nil { return self }
      return django_read(self, row)
  - name: django.db.models.Model.@member
    params: [name]
    do: |
      if kind(self) != "object" { return unknown(concat("the model's attribute ", name)) }
      table := self._table
      if has(table.fields, name) { return django_read(at(table.fields, name, nil), self) }
      if has_suffix(name, "_id") && has(table.fields, trim_suffix(name, "_id")) { return django_reference(self, trim_suffix(name, "_id")) }
      if reverse := django_reverse(table, name); reverse != nil {
        return cond(reverse.only, django_related(reverse.class, self), py_narrow(django_rows(reverse.class), dict(reverse.column, django_key(self))))
      }
      if matches(name, `get_\w+_display`, "re2", "full") { return func() { return get(self, name[4:len(name)-8]) } }
      return stored("")
  - name: [django.db.models.Model.save, django.db.models.Model.asave]
    params: ["*rest", update_fields]
    do: django_save(self, update_fields)
  - name: [django.db.models.Model.delete, django.db.models.Model.adelete]
    do: access("delete", self._table.name, has(self, "_found") && self._found()[1])
  - name: [django.db.models.Model.clean, django.db.models.Model.validate_unique]
  - name: [django.db.models.Model.full_clean, django.db.models.Model.clean_fields]
    do: |
      for _, name := range keys(self._table.fields) {
        column := at(self._table.fields, name, nil)
        if column._target == nil && (column.validators || column.choices != nil || column._kind != "text") && !one_of(column._kind, "int", "float", "bool", "time", "uuid") {
          django_require(check(get(self, name, nil)))
        }
      }
      self.clean()
  - name: django.db.models.Model.refresh_from_db
    do: |
      fresh := django_object(self._table)
      for _, name := range keys(self) {
        if has(self._table.fields, name) { assign(self, name, get(fresh, name)) }
      }
  - name: django.db.models.Model.@text
    returns: generated(`\w+ object \([0-9]+\)`)
  - name: django.db.models.Model.@eq
    params: [other]
    returns: cond(has(self, "_found") && kind(other) == "object" && has(other, "_found"), django_key(self) == django_key(other), maybe())
  - name: django.db.models.Model.@truth
    returns: "true"
  - name: django.forms.model_to_dict
    params: [instance]
    do: return django_row_values(instance, keys(instance._table.fields))
  - name: [django.db.models.FieldFile.read, django.db.models.FieldFile.readline]
    returns: stored(self._key)
  - name: [django.db.models.FieldFile.open, django.db.models.FieldFile.__enter__]
    returns: self
  - name: [django.db.models.FieldFile.close, django.db.models.FieldFile.delete, django.db.models.FieldFile.__exit__]
  - name: django.db.models.FieldFile.save
    params: [name, content]
    do: store(self._key, list(name, content))
  - name: django.db.models.FieldFile.@text
    returns: self.name
  - name: django.db.models.FieldFile.@truth
    returns: maybe()

  - name: django.dispatch.receiver
    params: [signal, sender]
    do: |
      return func(f) {
        if django_table(sender) == nil { escape(f); return f }
        serve(func() { apply(f, list(), dict("sender", sender, "instance", django_rows(sender).get(), "created", maybe())) }, "job")
        return f
      }
  # The admin site shows models, and calls those of their methods that its classes name.
  - name: django.contrib.admin.site.register
    params: [model, admin_class]
    do: django_admin(model, admin_class)
  - name: django.contrib.admin.register
    params: ["*models"]
    do: return func(class) { django_admin(models, class); return class }
  - name: [django.contrib.admin.display, django.contrib.admin.action]
    params: [function]
    do: return function || func(f) { return f }

  - name: django.contrib.auth.get_user_model
    returns: django_user_model()
  - name: django.contrib.auth.authenticate
    returns: cond(maybe(), django_related(django_user_model()), nil)
  - name: django.contrib.auth.get_user
    returns: django_user()
  - name: [django.contrib.auth.login, django.contrib.auth.logout, django.contrib.auth.update_session_auth_hash,
           django.contrib.auth.models.AbstractBaseUser.set_password,
           django.contrib.auth.models.AbstractBaseUser.set_unusable_password]
  - name: django.contrib.auth.hashers.check_password
    params: [password, encoded]
    do: event("verify_password", password, encoded)
    returns: maybe()
  - name: django.contrib.auth.models.AbstractBaseUser.check_password
    params: [password]
    do: event("verify_password", password, self)
    returns: maybe()
  - name: django.contrib.auth.models.AbstractBaseUser.has_usable_password
    returns: maybe()
  - name: [django.contrib.auth.models.AbstractBaseUser.has_perm, django.contrib.auth.models.AbstractBaseUser.has_perms]
    params: [permission]
    returns: cond(has(self, "_is_caller"), web_granted(maybe(), permission), maybe())
  - name: django.contrib.auth.hashers.make_password
    params: [password]
    returns: base64_encode(digest("pbkdf2", password))
  - name: [django.contrib.auth.models.AbstractBaseUser.get_username, django.contrib.auth.models.AbstractBaseUser.@text]
    returns: self.username
  - name: django.contrib.auth.models.AbstractBaseUser.get_full_name
    returns: concat(self.first_name, " ", self.last_name)

helpers:
  - name: django_column
    params: [column, kind, options]
    do: |
      column._kind, column._target, column._name, column._options = kind, nil, nil, options
      for _, name := range list("choices", "validators", "max_length", "null") { assign(column, name, at(options, name, nil)) }
      return column
  # A django.db.Table describes a model: its class, its fields by name, and those that are relations.
  - name: django_table
    params: [model]
    do: |
      if kind(model) == "class" && is(model, "django.db.models.Model") { return model._table }
      if kind(model) == "library" && is(model, "django.contrib.auth.models.User") { return django_user_table() }
      return nil
  - name: django_new_table
    params: [class, name, label, fields]
    do: |
      table := object("django.db.Table", "class", class, "name", name, "label", label, "fields", dict(), "relations", list(), "key", "id")
      for _, field := range keys(fields) {
        if at(at(fields, field, nil)._options, "primary_key", false) { table.key = field }
      }
      if !has(fields, table.key) { put(fields, "id", lib("django.db.models.AutoField")()) }
      for _, field := range keys(fields) {
        column := copy(at(fields, field, nil))
        column._name, column._owner = field, class
        column._key = lower(concat(name, ".", at(column._options, "db_column", field)))
        put(table.fields, field, column)
        if column._target == nil { continue }
        column._reverse = at(column._options, "related_name", concat(after(label, "."), cond(column._kind == "only", "", "_set")))
        push(table.relations, column)
      }
      state.django_tables = web_chain(state.django_tables, list(table))
      return table
  - name: django_declare
    params: [class]
    do: |
      fields, managed := cond(is(class, "django.contrib.auth.models.AbstractUser"), django_user_fields(), dict()), false
      for _, base := range describe(class).bases {
        if kind(base) == "class" && django_table(base) != nil { web_merge(fields, base._table.fields) }
      }
      members := web_members(class)
      for _, name := range keys(members) {
        member := at(members, name, nil)
        if is(member, "django.db.models.Manager") {
          manager := copy(member)
          manager.model, managed = class, true
          assign(class, name, manager)
        } else if is(member, "django.db.models.Field") {
          put(fields, name, member)
        } else if kind(member) == "data" && name == lower(name) && !has_prefix(name, "_") && !has(fields, name) && name != "objects" {
          // A field of a type that has no model.
          put(fields, name, django_column(object("django.db.models.Field"), "any", dict()))
        }
      }
      meta := cond(has(class, "Meta"), class.Meta, object("django.db.Options"))
      app := get(meta, "app_label", nil) || after_last(concat(".", regex_replace(describe(class).module, `\.models(\..*)?$`, "re2", "")), ".")
      model := lower(describe(class).name)
      class._table = django_new_table(class, get(meta, "db_table", nil) || concat(app, "_", model), lower(concat(app, ".", model)), fields)
      for _, name := range keys(class._table.fields) { assign(class, name, at(class._table.fields, name, nil)) }
      class._default_manager = object("django.db.models.Manager", "model", class)
      if !managed { class.objects = class._default_manager }
  - name: django_target
    params: [column]
    do: |
      if kind(column._target) != "text" && kind(column._target) != "data" { return column._target }
      if !known(column._target) { return django_user_model() }
      return cond(column._target == "self", column._owner, django_model_named(column._target))
  - name: django_model_named
    params: [name]
    do: |
      for _, table := range state.django_tables || list() {
        if table.label == lower(name) || after(table.label, ".") == lower(name) { return table.class }
      }
      return cond(lower(name) == "auth.user", lib("django.contrib.auth.models.User"), nil)

  - name: django_object
    params: [table]
    returns: object(cond(kind(table.class) == "class", table.class, "django.contrib.auth.models.User"))
  # A row that was read remembers the values and the filter that chose it.
  - name: django_found
    params: [table, chosen, filter]
    do: |
      row := django_object(table)
      row._found = func() { return tuple(chosen, filter) }
      return row
  - {name: django_chosen, params: [row], returns: 'cond(has(row, "_found"), row._found()[0], nil)'}
  # The key of a row that a foreign key leads to is the value of that column.
  - name: django_key
    params: [row]
    returns: cond(has(row, "_referrer"), row._referrer(), to_int(stored(concat(row._table.name, ".", row._table.key), django_chosen(row))))
  - {name: django_reference, params: [row, field], returns: 'to_int(stored(concat(row._table.name, ".", lower(field), "_id"), django_chosen(row)))'}
  - name: django_read
    params: [field, row]
    do: |
      if field._kind == "many" { return py_narrow(django_rows(django_target(field)), dict(concat(lower(after(row._table.label, ".")), "_id"), django_key(row))) }
      if has(row, "_referrer") && field._name == row._table.key && field._kind == "int" { return row._referrer() }
      value := cond(field._target == nil, django_typed(field, stored(field._key, django_chosen(row))), django_related(django_target(field), row))
      if kind(value) == "object" && field._target != nil && !has(field._options, "to_field") {
        value._referrer = func() { return django_reference(row, field._name) }
      }
      if has(row, "_is_caller") && one_of(field._name, "is_staff", "is_superuser") { web_granted(value, field._name) }
      if field.null { value = oneof(value, nil) }
      assign(row, field._name, value)
      return value
  - name: django_related
    params: [model, row]
    do: |
      table, chosen := django_table(model), cond(kind(row) == "nil", nil, django_chosen(row))
      return cond(table == nil, stored("", chosen), django_found(table, chosen, dict("", chosen)))
  - name: django_new_row
    params: [table, values]
    returns: django_fill_row(django_object(table), table, values)
  - name: django_fill_row
    params: [row, table, values]
    do: |
      for _, name := range keys(table.fields) {
        column := at(table.fields, name, nil)
        if column._target != nil { continue }
        value := at(column._options, "default", cond(one_of(column._kind, "int", "time"), django_typed(column, generated("[0-9]+")), cond(column.null, nil, "")))
        assign(row, name, cond(one_of(kind(value), "function", "library", "class"), value(), value))
      }
      for _, name := range keys(values) {
        if known(name) { assign(row, name, at(values, name, nil)); continue }
        for _, field := range keys(table.fields) {
          if at(table.fields, field, nil)._target == nil { assign(row, field, at(values, field, nil)) }
        }
      }
      return row
  # django_typed is what a column's type lets it hold. Choices and validators are not enforced on saving.
  - name: django_typed
    params: [column, data]
    do: |
      switch column._kind {
      case "int":
        return to_int(number(data))
      case "float":
        return number(data)
      case "bool":
        return number(data) != 0
      case "time":
        return py_date(data)
      case "uuid":
        return py_uuid(data)
      case "file":
        return object("django.db.models.FieldFile", "_key", column._key, "name", restrict(data, `[\w-][\w.-]*`))
      }
      return data
  - name: django_save
    params: [row, update_fields]
    do: |
      table := django_table(class_of(row)) || row._table
      access(cond(has(row, "_found"), "write", "create"), table.name, has(row, "_found") && row._found()[1])
      for _, name := range keys(table.fields) {
        column := at(table.fields, name, nil)
        if column._target != nil || !has(row, name) { continue }
        if update_fields == nil || contains(update_fields, name) { django_store(column, row, get(row, name)) }
      }
  - name: django_store
    params: [column, row, value]
    do: |
      if place := at(column._options, "upload_to", nil); kind(place) == "function" { place(row, path_base(text(value))) }
      if !is(value, "django.db.models.FieldFile") { store(column._key, value) }
  - name: django_row_values
    params: [row, names]
    do: |
      values := dict()
      for _, name := range names {
        if column := at(row._table.fields, name, nil); column == nil || column._target == nil { put(values, name, django_lookup(row, name)) }
      }
      return values
  - name: django_lookup
    params: [row, path]
    do: |
      if !known(path) { return stored("") }
      for _, name := range split(path, "__") {
        if is(row, "django.db.models.QuerySet") { row = row.get() }
        if is(row, "django.db.models.Model") { row = get(row, name) }
      }
      return cond(is(row, "django.db.models.Model"), row.pk, row)
  - name: django_admin
    params: [models, admin]
    do: |
      if admin != nil { escape(admin) }
      names := list("__str__", "clean", "save", "delete", "get_absolute_url")
      for _, option := range list("list_display", "readonly_fields") {
        if kind(admin) == "class" && has(web_members(admin), option) { names = web_chain(names, get(admin, option)) }
      }
      for _, model := range cond(kind(models) == "list" || kind(models) == "tuple", models, list(models)) {
        members := web_members(model)
        for _, name := range names {
          if !known(name) || kind(at(members, name, nil)) != "function" { continue }
          escape(func() { get(django_rows(model).get(), name)() })
        }
      }

  - name: django_user_model
    do: |
      name := django_setting("AUTH_USER_MODEL", nil)
      return name != nil && known(name) && django_model_named(name) || lib("django.contrib.auth.models.User")
  - name: django_user
    do: |
      id := web_session_value("_auth_user_id")
      user := django_found(django_table(django_user_model()), id, dict("id", id))
      user._is_caller = true
      return user
  # django_reverse finds the relation that gives a table's rows an attribute.
  - name: django_reverse
    params: [table, name]
    once: true
    do: |
      for _, other := range state.django_tables {
        for _, column := range other.relations {
          if column._reverse == name && django_table(django_target(column)) == table { return object("", "class", other.class, "column", column._name, "only", column._kind == "only") }
        }
      }
  - name: django_user_table
    do: |
      if state.django_user_table == nil {
        state.django_user_table = django_new_table(lib("django.contrib.auth.models.User"), "auth_user", "auth.user", django_user_fields())
      }
      return state.django_user_table
  - name: django_user_fields
    do: |
      fields := dict()
      kinds := dict("username", "text", "first_name", "text", "last_name", "text", "email", "email", "password", "text",
        "is_active", "bool", "is_staff", "bool", "is_superuser", "bool", "last_login", "time", "date_joined", "time")
      for _, name := range keys(kinds) { put(fields, name, django_column(object("django.db.models.Field"), at(kinds, name, nil), dict())) }
      at(fields, "username", nil).validators = list(object("django.core.validators.RegexValidator", "regex", `^[\w.@+-]+\Z`))
      return fields

# Made in a request, the table would be shared state that never settles.
startup: django_user_table()
