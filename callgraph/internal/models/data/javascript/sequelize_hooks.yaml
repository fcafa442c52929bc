language: javascript
library: Sequelize's setters and hooks, which come between a write and the table
reference: https://sequelize.org/docs/v6/other-topics/hooks/

types:
  # The row that is about to be written, as setters and hooks see it.
  - name: sequelize.Draft

functions:
  - name: sequelize.Model.addHook
    params: [when, "*args"]
    returns: js_sequelize_hook(self, when, js_last_function(args) || args)
  - {name: sequelize.Model.beforeValidate, params: ["*args"], returns: 'self.addHook("beforeValidate", args...)'}
  - {name: sequelize.Model.afterValidate, params: ["*args"], returns: 'self.addHook("afterValidate", args...)'}
  - {name: sequelize.Model.beforeCreate, params: ["*args"], returns: 'self.addHook("beforeCreate", args...)'}
  - {name: sequelize.Model.beforeUpdate, params: ["*args"], returns: 'self.addHook("beforeUpdate", args...)'}
  - {name: sequelize.Model.beforeSave, params: ["*args"], returns: 'self.addHook("beforeSave", args...)'}
  - name: [sequelize.Model.beforeUpsert, sequelize.Model.beforeBulkCreate, sequelize.Model.beforeBulkUpdate, sequelize.Model.afterFind]
    params: ["*args"]
    returns: self.addHook("other", args...)
  # Whatever is given a model may write its rows, as a generator of REST routes does.
  - {name: [sequelize.Model.@escape, sequelize.Model.@class_escape], params: [by], do: 'js_sequelize_overwrite(get(self, "_table", ""), by)'}

  - name: [sequelize.Draft.set, sequelize.Draft.@setmember]
    params: [name, value]
    do: |
      if !known(name) { return js_sequelize_overwrite(self._table, unknown("the columns that a setter or hook writes", name, value)) }
      setter := at(self._definition.setters, name, nil)
      if setter == nil { return self.setDataValue(name, value) }
      bind(setter, self)(value, name)
  # Some ways to write skip the hooks, so a column that one changes may also keep its value.
  - name: sequelize.Draft.setDataValue
    params: [name, value]
    do: |
      if self._hooked { value = unknown("a column that a hook changes", at(self._values, name, nil), value) }
      put(self._values, name, value)
  - name: [sequelize.Draft.get, sequelize.Draft.getDataValue]
    params: [name]
    do: |
      if has(self._values, name) { return at(self._values, name, nil) }
      return js_table_row(self._table, nil)[name]
  - {name: sequelize.Draft.changed, returns: maybe()}
  - name: sequelize.Draft.@member
    params: [name]
    do: |
      if name == "id" || contains(self._definition.columns, name) { return self.get(name) }
      other := unknown("a member of a row that is being written", self._values)
      js_sequelize_overwrite(self._table, other)
      return other
  - {name: sequelize.Draft.@escape, params: [by], do: 'js_sequelize_overwrite(self._table, by)'}

helpers:
  - name: js_sequelize_overwrite
    params: [table, value]
    do: if table && known(table) { store(concat(table, ".*"), value) }
  - name: js_sequelize_intercept
    params: [model, attributes, hooks]
    do: |
      definition := object("", "columns", keys(attributes), "setters", dict(), "hooks", list())
      state.sequelize_tables = state.sequelize_tables || dict()
      if known(model._table) { put(state.sequelize_tables, model._table, definition) }
      for _, column := range definition.columns {
        if attribute := get(attributes, column, nil); kind(attribute) == "object" && (has(attribute, "set") || has(attribute, "get")) {
          if has(attribute, "set") { put(definition.setters, column, attribute.set) }
          escape(attribute) // a row whose table is not known runs its setters too
        }
      }
      if hooks == nil { return }
      for _, when := range keys(hooks) { js_sequelize_hook(model, when, get(hooks, when, nil)) }
  - name: js_sequelize_definition
    params: [table]
    returns: cond(known(table) && state.sequelize_tables != nil, at(state.sequelize_tables, table, nil), nil)
  # A hook of another kind may change what is read or written in any way.
  - name: js_sequelize_hook
    params: [model, when, hook]
    do: |
      escape(hook)
      definition := js_sequelize_definition(get(model, "_table", ""))
      ahead := list("beforeValidate", "afterValidate", "beforeCreate", "beforeUpdate", "beforeSave")
      if definition != nil && kind(hook) == "function" && known(when) && contains(ahead, when) { push(definition.hooks, hook) } else { model._altered = true }
      return model
  - name: js_sequelize_write
    params: [table, rows, options]
    do: |
      definition := js_sequelize_definition(table)
      if definition == nil || len(definition.setters) + len(definition.hooks) == 0 { return js_store_row(table, rows) }
      raw := options != nil && options.raw
      for _, row := range cond(kind(rows) == "list", rows, list(rows)) {
        if row == nil { continue }
        draft := object("sequelize.Draft", "_table", table, "_definition", definition, "_values", js_record(), "_hooked", false)
        listed := kind(row) == "object" && known(contents(keys(row)))
        if !listed {
          event("assigns", table, row)
          js_sequelize_overwrite(table, unknown("a column that a setter or hook may change", row))
        }
        for _, name := range cond(listed, keys(row), definition.columns) {
          if raw { draft.setDataValue(name, row[name]) } else { draft.set(name, row[name]) }
        }
        draft._hooked = true
        for _, hook := range definition.hooks { survive(func() { hook(draft, js_record()) }) }
        js_store_row(table, draft._values)
      }
