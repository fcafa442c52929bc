language: javascript
library: redbean-node
reference: https://github.com/louislam/redbean-node

types:
  - name: [redbean-node.Store, redbean-node.Row]

values:
  - {name: redbean-node.R, value: object("redbean-node.Store"), once: true}
  # The database numbers the rows, and store never writes that column.
  - {name: redbean-node.Row.id, value: to_int(number(self))}

# A bean may be of a class that the project registered for its table, so what is done with one is not known.
functions:
  - name: [redbean-node.Store.exec, redbean-node.Store.getAll]
    params: [sql, values]
    returns: js_run_sql(sql, values, "")
  - name: redbean-node.Store.getRow
    params: [sql, values]
    returns: oneof(element(js_run_sql(sql, values, "")), nil)
  - name: [redbean-node.Store.getCell, redbean-node.Store.getCol, redbean-node.Store.getAssoc]
    params: [sql, values]
    returns: reshape(contents(js_run_sql(sql, values, "")))
  - name: [redbean-node.Store.find, redbean-node.Store.findAll]
    params: [table, clause, values]
    returns: many(self.findOne(table, clause, values))
  - name: redbean-node.Store.findOne
    params: [table, "clause=\"\"", values]
    sinks:
      - {class: sql_injection, context: sql, value: text(clause)}
    returns: typed(unknown("a bean", js_table_row(lower(table), values)), "redbean-node.Row")
  - name: redbean-node.Store.load
    params: [table, id]
    returns: self.findOne(table, " id = ?", list(id))
  - name: redbean-node.Store.count
    params: [table, "clause=\"\"", values]
    do: self.findOne(table, clause, values)
    returns: js_int()
  # A bean that has an id is updated, and that id comes back even if no row has it.
  - name: redbean-node.Store.store
    params: [bean]
    do: store("", unknown("a bean's columns", contents(bean)))
    returns: bean.id || js_int()
  # A write under a computed name may replace the id.
  - name: redbean-node.Row.@setindex
    params: [key, value]
    do: |
      id := cond(key == "id", value, self.id)
      put(self, key, value)
      self.id = id
  - {name: redbean-node.Row.import, params: [columns], do: 'js_assign(self, columns)'}
  - {name: redbean-node.Store.begin, returns: self}
  - name: [redbean-node.Store.commit, redbean-node.Store.rollback, redbean-node.Store.trash, redbean-node.Store.freeze, redbean-node.Store.close]
  - name: [redbean-node.Store.isoDateTime, redbean-node.Store.isoDateTimeMillis, redbean-node.Store.isoDate, redbean-node.Store.isoTime]
    returns: generated(`[0-9:. -]+`)
