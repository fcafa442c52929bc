language: javascript
library: Sequelize
reference: https://sequelize.org/docs/v6/core-concepts/raw-queries/

aliases:
  sequelize.Sequelize: sequelize
  sequelize-typescript.Sequelize: sequelize

types:
  # A row is stored data, whose members are its table's columns. Its type adds the methods.
  - name: [sequelize.Connection, sequelize.Model, sequelize.Row]

values:
  - {name: [sequelize.DataTypes.*, sequelize.Op.*, sequelize.QueryTypes.*], value: '"sequelize"'}
  - {name: sequelize.QueryTypes.SELECT, value: '"SELECT"'}
  - {name: sequelize.Connection.QueryTypes, value: lib("sequelize.QueryTypes")}
  - {name: sequelize.Connection.Sequelize, value: lib("sequelize")}
  - {name: sequelize.Row.dataValues, value: 'typed(self, "")'}

functions:
  - name: sequelize
    params: ["*args"]
    do: |
      connection := object("sequelize.Connection", "models", js_record())
      for _, arg := range args {
        if kind(arg) == "object" && known(arg.dialect) && contains(list("mysql", "postgres", "sqlite"), arg.dialect) { connection._dialect = arg.dialect }
      }
      return connection
  - name: sequelize.Connection.query
    params: [sql, options]
    do: |
      if kind(sql) == "object" { sql, options = sql.query, js_record("bind", sql.values) }
      options = options || js_record()
      rows := js_run_sql(sql, options.replacements || options.bind, self._dialect)
      switch {
      case options.plain: return oneof(element(rows), nil)
      case options.model || options.type_ == "SELECT": return rows
      }
      return list(rows, reshape(element(rows)))
  - name: [sequelize.literal, sequelize.Connection.literal]
    params: [sql]
    sinks:
      - {class: sql_injection, context: sql, value: text(sql)}
    returns: unknown("the result of literal SQL", sql)
  - name: [sequelize.fn, sequelize.Connection.fn]
    params: [name, "*args"]
    sinks:
      - {class: sql_injection, context: sql, value: text(name)}
    returns: unknown("the result of an SQL function", args...)
  - name: sequelize.Connection.escape
    params: [value]
    do: |
      if !self._dialect { return unknown("a value escaped for an unknown dialect", value) }
      return concat("'", sql_escape(text(value), self._dialect), "'")
  - name: sequelize.Connection.transaction
    params: ["*args"]
    do: |
      end := func() { event("transaction", "end") }
      f, transaction := js_last_function(args), js_record("commit", end, "rollback", end, "LOCK", js_record("UPDATE", "UPDATE"))
      if f == nil { return transaction }
      result := f(transaction)
      end()
      return result
  - name: [sequelize.Connection.sync, sequelize.Connection.authenticate, sequelize.Connection.close, sequelize.Model.sync]
    returns: self
  - name: [sequelize.Model.belongsTo, sequelize.Model.belongsToMany, sequelize.Model.hasMany, sequelize.Model.hasOne]
    do: return
  - name: sequelize.Connection.define
    params: [name, attributes, options]
    do: |
      model := object("sequelize.Model", "name", name)
      assign(self.models, name, model)
      return js_sequelize_define(model, name, attributes, options)
  - name: sequelize.Model.init
    params: [attributes, options]
    do: |
      name := options.modelName || describe(self).name
      if is(options.sequelize, "sequelize.Connection") { assign(options.sequelize.models, name, self) }
      return js_sequelize_define(self, name, attributes, options)
  - {name: [sequelize.Model.scope, sequelize.Model.unscoped], returns: self}

  - {name: sequelize.Model.findAll, params: [options], returns: "many(js_sequelize_row(self, options))"}
  - name: [sequelize.Model.findOne, sequelize.Model.find]
    params: [options]
    returns: oneof(js_sequelize_row(self, options), nil)
  - name: [sequelize.Model.findByPk, sequelize.Model.findById]
    params: [id, options]
    do: js_sequelize_lock(options)
    returns: oneof(js_sequelize_row(self, js_record("where", js_record("id", id))), nil)
  - name: sequelize.Model.findAndCountAll
    params: [options]
    returns: js_record("count", js_int(), "rows", many(js_sequelize_row(self, options)))
  - name: [sequelize.Model.count, sequelize.Model.sum]
    params: [options, after_column]
    do: js_sequelize_row(self, after_column || options)
    returns: js_int()
  - {name: sequelize.Model.destroy, params: [options], do: 'js_sequelize_row(self, options, "delete")', returns: js_int()}
  - {name: [sequelize.Model.increment, sequelize.Model.decrement], params: [columns, options], do: 'js_sequelize_row(self, options, "write")', returns: js_int()}
  - name: [sequelize.Model.create, sequelize.Model.build]
    params: [values, options]
    do: js_sequelize_write(get(self, "_table", ""), values, options)
    returns: js_sequelize_row(self, nil, "create")
  - {name: sequelize.Model.bulkCreate, params: [rows, options], returns: "many(self.create(rows, options))"}
  - {name: sequelize.Model.upsert, params: [values, options], returns: "list(self.create(values, options), maybe())"}
  - name: [sequelize.Model.findOrCreate, sequelize.Model.findOrBuild]
    params: [options]
    do: self.create(options.defaults)
    returns: list(self.create(options.where), maybe())
  - name: sequelize.Model.update
    params: [values, options]
    do: js_sequelize_write(get(self, "_table", ""), values, options)
    returns: func(row) { return list(js_row_count(), many(row)) }(js_sequelize_row(self, options, "write"))

  - {name: sequelize.Row.update, params: [values, options], returns: "self.set(values, options).save()"}
  - name: [sequelize.Row.set, sequelize.Row.@setmember]
    params: [values, value, options]
    do: |
      if kind(values) == "text" { values = js_record(values, value) } else { options = value }
      js_sequelize_write(before_last(stored_key(self), "."), values, options)
    returns: self
  - {name: sequelize.Row.setDataValue, params: [name, value], returns: 'self.set(js_record(name, value), js_record("raw", true))'}
  - name: [sequelize.Row.get, sequelize.Row.getDataValue, sequelize.Row.toJSON]
    params: [name]
    returns: cond(kind(name) == "text", typed(self, "")[name], typed(self, ""))
  - {name: sequelize.Row.reload, returns: self}
  - {name: [sequelize.Row.save, sequelize.Row.increment, sequelize.Row.decrement], do: 'js_access_row("write", self)', returns: self}
  - {name: sequelize.Row.destroy, do: 'js_access_row("delete", self)', returns: self}

helpers:
  # A getter may give anything, so the rows of a model that has one are not tied to its writers.
  - name: js_sequelize_define
    params: [model, name, attributes, options]
    do: |
      options = options || js_record()
      model._table = cond(options.tableName, lower(options.tableName), cond(options.freezeTableName, lower(name), js_table_name(name)))
      model._altered = options.getterMethods != nil || options.setterMethods != nil
      for _, column := range keys(attributes) {
        if attribute := get(attributes, column, nil); kind(attribute) == "object" && has(attribute, "get") { model._altered = true }
      }
      js_sequelize_intercept(model, attributes, options.hooks)
      return model
  - name: js_sequelize_lock
    params: [options]
    do: |
      if kind(options) != "object" || !has(options, "lock") { return }
      exclusive := known(options.lock) && (options.lock == true || options.lock == "UPDATE")
      event("row_lock", cond(exclusive && kind(options.transaction) == "object", "held", "unsure"))
  - name: js_sequelize_row
    params: [model, options, action]
    do: |
      sink("sql_injection", "bound", cond(kind(options) == "object", contents(options.where), contents(options)))
      // Whether text in these is quoted as a name or written as it is depends on the version and on its form.
      for _, clause := range cond(kind(options) == "object", list("attributes", "group", "order"), list()) {
        if given := get(options, clause, nil); kind(given) != "nil" && !known(contents(given)) {
          sink("sql_injection", "sql", unknown("a clause that Sequelize may not quote", given))
        }
      }
      renamed := get(model, "_altered", false) || kind(options) == "object" && options.attributes != nil
      js_sequelize_lock(options)
      chosen := access(action || "read", get(model, "_table", ""), cond(kind(options) == "object", options.where, options))
      return typed(js_table_row(cond(renamed, "", get(model, "_table", "")), chosen), "sequelize.Row")
