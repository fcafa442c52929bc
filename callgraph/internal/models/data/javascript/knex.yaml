language: javascript
library: knex
reference: https://knexjs.org/guide/query-builder.html

aliases:
  knex.knex: knex
  knex.Knex: knex

types:
  # Names are quoted and values are bound, so only the raw methods take SQL.
  - name: [knex.Client, knex.Query, knex.Raw]

values:
  - {name: knex.Client.fn, value: 'js_record("now", func() { return generated() }, "uuid", func() { return generated() })'}

functions:
  - {name: knex, returns: object("knex.Client")}
  - name: knex.Client.@call
    params: [table]
    do: return object("knex.Query").table(table)
  - name: knex.Client.raw
    params: [sql, values]
    do: |
      rows := js_run_sql(sql, values, "")
      return object("knex.Raw", "_result", reshape(contents(rows)), "_values", values, "_sql", sql)
  - {name: knex.Raw.@await, returns: self._result}
  - name: knex.Client.transaction
    params: [f]
    do: return cond(kind(f) == "function", f(self), self)
  - name: [knex.Client.commit, knex.Client.rollback, knex.Client.destroy]
  - {name: [knex.Client.from, knex.Client.table, knex.Client.into], params: [table], do: 'return object("knex.Query").table(table)'}
  - {name: knex.Client.select, params: ["*args"], do: 'return object("knex.Query").select_(args...)'}
  - {name: knex.Client.insert, params: [row], returns: object("knex.Query").insert(row)}

  - name: [knex.Query.table, knex.Query.from, knex.Query.into]
    params: [table]
    do: |
      if kind(table) == "function" { self.where(table) }
      self._table = cond(kind(table) == "text" && known(table), lower(after_last(before(table, " "), ".")) || lower(before(table, " ")), "")
      if self._row != nil { js_store_row(self._table, self._row) }
      return self
  - name: [knex.Query.insert, knex.Query.update, knex.Query.merge]
    params: [row, value]
    do: |
      if kind(row) == "text" { row = js_record(row, value) }
      if self._table == nil { self._row = row } else { js_store_row(self._table, row) }
      return self
  - name: [knex.Query.select, knex.Query.column, knex.Query.columns, knex.Query.distinct, knex.Query.returning]
    params: ["*columns"]
    do: |
      for _, column := range web_flatten(columns) {
        if kind(column) == "function" { self.where(column) }
        if kind(column) != "text" || !known(column) || includes(column, " ") { self._renamed = true }
      }
      return self
  - {name: knex.Query.first, params: ["*columns"], do: self._first = true, returns: self.select_(columns...)}
  - name: [knex.Query.whereRaw, knex.Query.orWhereRaw, knex.Query.andWhereRaw, knex.Query.havingRaw, knex.Query.orHavingRaw,
      knex.Query.orderByRaw, knex.Query.groupByRaw]
    params: [sql]
    sinks:
      - {class: sql_injection, context: sql, value: text(sql)}
    returns: self
  - name: [knex.Query.joinRaw, knex.Query.fromRaw]
    params: [sql]
    do: self._renamed = true
    returns: self.whereRaw(sql)
  - name: [knex.Query.where, knex.Query.andWhere, knex.Query.orWhere, knex.Query.whereNot, knex.Query.whereIn, knex.Query.whereNotIn,
      knex.Query.whereNull, knex.Query.whereNotNull, knex.Query.whereLike, knex.Query.whereILike, knex.Query.whereBetween, knex.Query.whereExists,
      knex.Query.having, knex.Query.orderBy, knex.Query.groupBy, knex.Query.limit, knex.Query.offset, knex.Query.onConflict, knex.Query.ignore,
      knex.Query.transacting, knex.Query.forUpdate, knex.Query.increment, knex.Query.decrement, knex.Query.del, knex.Query.delete]
    params: ["*args"]
    do: |
      for _, arg := range web_flatten(args) {
        if kind(arg) == "function" { bind(arg, self)(self) } else if !is(arg, "knex.Raw") { sink("sql_injection", "bound", contents(arg)) }
      }
      return self
  - name: knex.Query.modify
    params: [f, "*args"]
    do: f(self, args...)
    returns: self
  - name: [knex.Query.join, knex.Query.innerJoin, knex.Query.leftJoin, knex.Query.rightJoin, knex.Query.leftOuterJoin, knex.Query.union,
      knex.Query.unionAll, knex.Query.pluck, knex.Query.count, knex.Query.sum, knex.Query.avg, knex.Query.min, knex.Query.max]
    do: self._renamed = true
    params: ["*args"]
    returns: self.where(args...)
  - {name: knex.Query.clone, returns: copy(self)}
  - name: knex.Query.@await
    do: |
      row := js_table_row(cond(self._renamed, "", self._table), nil)
      return cond(self._first, oneof(row, nil), many(row))
