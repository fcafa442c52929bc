language: python
library: Django's queries
reference: https://docs.djangoproject.com/en/stable/ref/models/querysets/

aliases:
  django.db.models.query: django.db.models
  django.db.models.manager: django.db.models
  django.db.models.query_utils: django.db.models
  django.db.models.expressions: django.db.models
  django.db.models.aggregates: django.db.models

types:
  - name: [django.db.models.QuerySet, django.db.models.Manager, django.core.paginator.Paginator]
    sealed: true
  - name: [django.contrib.auth.models.BaseUserManager, django.contrib.auth.models.UserManager]
    extends: django.db.models.Manager
    sealed: true
  - name: [django.db.IntegrityError, django.db.DatabaseError, django.db.OperationalError, django.db.DataError,
           django.db.ProgrammingError]
    extends: django.db.Error

values:
  - {name: django.db.connection, value: object("django.db.Connection"), once: true}
  - {name: django.db.connections, value: object("django.db.Connections"), once: true}
  - {name: django.db.Connection.vendor, value: 'generated("[a-z]+")'}
  - {name: django.db.Connection.ops, value: object("django.db.Operations")}
  - {name: django.db.models.Manager._db, value: '"default"'}
  - {name: django.core.paginator.Paginator.num_pages, value: 'to_int(generated("[0-9]+"))'}

functions:
  - name: django.db.Connections.@index
    returns: object("django.db.Connection")
  - name: django.db.Connection.cursor
    returns: py_connection("").cursor()
  # Quotes within the name are not escaped.
  - name: django.db.Operations.quote_name
    params: [name]
    returns: concat(`"`, name, `"`)
  - name: [django.db.Connection.close, django.db.Connection.commit, django.db.Connection.rollback,
           django.db.Connection.ensure_connection, django.db.close_old_connections, django.db.transaction.commit,
           django.db.transaction.rollback, django.db.transaction.set_rollback]
  - {name: django.db.Atomic.__enter__, do: 'event("transaction", "begin")'}
  - {name: django.db.Atomic.__exit__, do: 'event("transaction", "end")'}
  # Outside a transaction it raises.
  - {name: django.db.models.QuerySet.select_for_update, returns: py_locking(self)}
  - name: django.db.transaction.atomic
    params: [using]
    do: return cond(kind(using) == "function" || kind(using) == "object", using, object("django.db.Atomic"))
  - name: django.db.Atomic.@call
    params: [f]
    do: return f
  - name: django.db.transaction.on_commit
    params: [f]
    do: f()

  - name: [django.db.models.Manager, django.contrib.auth.models.BaseUserManager, django.contrib.auth.models.UserManager]
    do: self.model = nil
  - name: django.db.models.Manager.get_queryset
    do: |
      rows := django_rows(self.model)
      if has(self, "_queryset_class") { return object(self._queryset_class, "model", self.model, "_table", rows._table, "_name", rows._name, "_shape", nil) }
      return rows
  - name: django.db.models.Manager.@member
    params: [name]
    returns: get(self.get_queryset(), name)
  - name: django.db.models.QuerySet.as_manager
    returns: object("django.db.models.Manager", "_queryset_class", self, "model", nil)
  - name: django.db.models.QuerySet
    params: [model]
    do: self.model, self._table, self._shape = model, django_table(model), nil
  - name: django.contrib.auth.models.BaseUserManager.normalize_email
    params: [email]
    returns: email
  - name: django.apps.apps.get_model
    params: [app_label, model_name]
    do: |
      name := cond(model_name == nil, app_label, concat(app_label, ".", model_name))
      return known(name) && django_model_named(name) || unknown("a model chosen by name", name)

  # Values given to these are sent as parameters, and field names are checked.
  - name: [django.db.models.QuerySet.all,
           django.db.models.QuerySet.order_by, django.db.models.QuerySet.distinct, django.db.models.QuerySet.reverse,
           django.db.models.QuerySet.none, django.db.models.QuerySet.using, django.db.models.QuerySet.only,
           django.db.models.QuerySet.defer, django.db.models.QuerySet.select_related, django.db.models.QuerySet.prefetch_related,
           django.db.models.QuerySet.intersection, django.db.models.QuerySet.difference,
           django.db.models.QuerySet.iterator, django.db.models.QuerySet.@slice,
           django.db.models.QuerySet.@bitand]
    do: return self
  - name: [django.db.models.QuerySet.union, django.db.models.QuerySet.@bitor]
    params: ["*others"]
    do: |
      either := list(self._where && self._where())
      for _, other := range others { push(either, cond(is(other, "django.db.models.QuerySet"), other._where && other._where(), other)) }
      rows := copy(self)
      rows._where = nil
      return py_narrow(rows, dict("", either))
  - {name: django.db.models.QuerySet.filter, params: ["*conditions", "**named"], returns: "py_narrow(self, django_filter(conditions, named))"}
  - {name: django.db.models.QuerySet.exclude, params: ["*conditions", "**named"], returns: 'py_narrow(self, dict("", django_filter(conditions, named)))'}
  # Many releases put the value of _connector (CVE-2025-64459) and the name of an alias (CVE-2022-28346) into the SQL unchecked.
  - name: [django.db.models.QuerySet.annotate, django.db.models.QuerySet.alias]
    params: ["**named"]
    do: |
      for name := range named { if !known(name) { sink("sql_injection", "sql", py_by_version("Django", name)) } }
      return self
  - name: [django.db.models.QuerySet.get, django.db.models.QuerySet.aget, django.db.models.QuerySet.earliest,
           django.db.models.QuerySet.latest]
    params: ["*conditions", "**named"]
    do: return django_result(self, django_filter(conditions, named))
  - name: [django.db.models.QuerySet.first, django.db.models.QuerySet.last, django.db.models.QuerySet.afirst,
           django.db.models.QuerySet.alast]
    do: return cond(maybe(), django_result(self), nil)
  - name: django.db.models.QuerySet.@index
    do: return django_result(self)
  - name: django.db.models.QuerySet.@items
    returns: many(django_result(self))
  - name: [django.db.models.QuerySet.exists, django.db.models.QuerySet.aexists, django.db.models.QuerySet.contains,
           django.db.models.QuerySet.@truth, django.db.models.QuerySet.@contains]
    do: py_access("read", self)
    returns: maybe()
  - name: [django.db.models.QuerySet.count, django.db.models.QuerySet.acount, django.db.models.QuerySet.__len__]
    do: py_access("read", self)
    returns: to_int(generated("[0-9]+"))
  - name: django.db.models.QuerySet.delete
    do: py_access("delete", self)
    returns: tuple(py_row_count(), dict())
  - name: django.db.models.QuerySet.aggregate
    returns: stored("")
  - name: django.db.models.QuerySet.@text
    returns: concat("<QuerySet [<", text(django_result(self)), ">]>")
  - name: django.db.models.QuerySet.values
    params: ["*fields"]
    do: return django_reshape(self, func(row) { return django_row_values(row, fields || keys(row._table.fields)) })
  - name: django.db.models.QuerySet.values_list
    params: ["*fields", flat]
    do: |
      return django_reshape(self, func(row) {
        values := list()
        for _, name := range fields || keys(row._table.fields) { push(values, django_lookup(row, name)) }
        return cond(flat, values[0], tuple(values...))
      })

  - name: [django.db.models.QuerySet.create, django.db.models.QuerySet.acreate]
    params: ["**named"]
    do: return django_create(self, named)
  - name: [django.db.models.QuerySet.create_user, django.db.models.QuerySet.create_superuser]
    params: [username, email, password, "**named"]
    do: return django_create(self, web_merge(named, dict("username", username, "email", email || "")))
  - name: [django.db.models.QuerySet.get_or_create, django.db.models.QuerySet.update_or_create]
    params: [defaults, "**named"]
    do: |
      filter := django_filter(list(), named)
      django_create(self, web_merge(named, defaults))
      return django_result(self, filter), maybe()
  - name: [django.db.models.QuerySet.update, django.db.models.QuerySet.aupdate]
    params: ["**named"]
    do: |
      py_access("write", self)
      py_assigns(self._name, named)
      if self._table == nil {
        store("", named)
      } else {
        for _, name := range keys(self._table.fields) {
          if has(named, name) && at(self._table.fields, name, nil)._target == nil { store(at(self._table.fields, name, nil)._key, named[name]) }
        }
      }
    returns: py_row_count()
  - name: [django.db.models.QuerySet.bulk_create, django.db.models.QuerySet.bulk_update]
    params: [objs]
    do: for _, row := range objs { if kind(row) == "object" { django_save(row) } else { store("", contents(row)) } }
    returns: objs
  - name: [django.db.models.QuerySet.add, django.db.models.QuerySet.remove, django.db.models.QuerySet.set,
           django.db.models.QuerySet.clear]

  - name: django.db.models.QuerySet.raw
    params: [raw_query]
    sinks: [{class: sql_injection, context: sql, value: raw_query}]
    returns: self
  - name: django.db.models.QuerySet.extra
    params: [select, where, params, tables, order_by]
    do: |
      for _, name := range keys(select_ || dict()) { sink("sql_injection", "sql", select_[name]) }
      for _, clause := range web_chain(where, web_chain(tables, order_by)) { sink("sql_injection", "sql", clause) }
    returns: self
  - name: django.db.models.RawSQL
    params: [sql]
    sinks: [{class: sql_injection, context: sql, value: sql}]
    returns: django_expression(sql)
  - name: django.db.models.Func
    params: ["*expressions", output_field, "**extra"]
    do: for _, name := range keys(extra) { sink("sql_injection", "sql", text(extra[name])) }
    returns: django_expression(expressions)
  - name: [django.db.models.Q, django.db.models.Count, django.db.models.Exists, django.db.models.Prefetch,
           django.db.models.OuterRef, django.db.models.Sum, django.db.models.Avg, django.db.models.Index,
           django.db.models.UniqueConstraint, django.db.models.CheckConstraint]
    do: return django_expression(nil)
  - name: [django.db.models.Value, django.db.models.Case, django.db.models.When, django.db.models.functions.*]
    params: ["*args", "**named"]
    do: return django_expression(list(args, named))
  - name: [django.db.models.F, django.db.models.Min, django.db.models.Max, django.db.models.Subquery]
    returns: django_expression(stored(""))
  - name: [django.db.Expression.@bitor, django.db.Expression.@bitand, django.db.Expression.@add, django.db.Expression.@sub,
           django.db.Expression.@mul, django.db.Expression.@div, django.db.Expression.@bitnot, django.db.Expression.add,
           django.db.Expression.asc, django.db.Expression.desc]
    params: [other]
    returns: django_expression(list(self, other))

  - name: django.shortcuts.get_object_or_404
    params: [klass, "*conditions", "**named"]
    do: return django_result(django_query(klass), django_filter(conditions, named))
  - name: django.shortcuts.get_list_or_404
    params: [klass, "*conditions", "**named"]
    do: return many(django_result(django_query(klass), django_filter(conditions, named)))
  - name: django.core.paginator.Paginator
    params: [object_list]
    do: self.object_list = object_list
  - name: [django.core.paginator.Paginator.page, django.core.paginator.Paginator.get_page]
    returns: object("django.core.paginator.Page", "object_list", self.object_list, "paginator", self, "number", self.num_pages)
  - name: django.core.paginator.Page.@items
    returns: many(element(self.object_list))
  - name: django.core.paginator.Page.*
    returns: to_int(generated("[0-9]+"))

helpers:
  - name: django_rows
    params: [model]
    do: |
      table := django_table(model)
      return object("django.db.models.QuerySet", "model", model, "_table", table, "_name", table && table.name, "_shape", nil)
  # A row in a lookup stands for its key. What Q objects say is not read.
  - name: django_filter
    params: [conditions, named]
    do: |
      filter := list()
      if conditions { push(filter, unknown("a condition made of Q objects")) }
      for name, value := range named {
        if !known(name) && name == "_connector" { sink("sql_injection", "sql", py_by_version("Django", value)) }
        if kind(value) == "object" && has(value, "_found") { value = django_key(value) }
        push(filter, dict(cond(known(name) && !matches(name, django_inexact(), "re2", "search"), name, ""), value))
      }
      return filter
  - name: django_inexact
    returns: '`__(i?(contains|startswith|endswith|regex)|iexact|in|[gl]te?|range|isnull|ne|search|year|month|day|date)$`'
  - name: django_query
    params: [source]
    do: |
      if is(source, "django.db.models.Manager") { return source.get_queryset() }
      return cond(is(source, "django.db.models.QuerySet"), source, django_rows(source))
  - name: django_reshape
    params: [rows, shape]
    do: |
      reshaped := copy(rows)
      reshaped._shape = shape
      return reshaped
  - name: django_result
    params: [rows, filter]
    do: |
      chosen := py_access("read", rows, filter)
      if rows._table == nil { return stored("", chosen) }
      row := django_found(rows._table, chosen, tuple(rows._where && rows._where(), filter))
      return cond(rows._shape == nil, row, rows._shape(row))
  - name: django_create
    params: [rows, values]
    do: |
      if rows._table == nil {
        store("", values)
        return stored("")
      }
      py_assigns(rows._name, values)
      row := django_new_row(rows._table, values)
      row.save()
      return row
  - name: django_expression
    params: [held]
    returns: object("django.db.Expression", "_held", held)
