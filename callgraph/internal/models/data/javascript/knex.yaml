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
    do: return object("knex.Query", "_begun", has(self, "_begun")).table(table)
  - name: knex.Client.raw
    params: [sql, values]
    do: |
      rows := js_run_sql(sql, values, "")
      return object("knex.Raw", "_result", reshape(contents(rows)), "_values", values, "_sql", sql)
  - {name: knex.Raw.@await, returns: self._result}
  - name: knex.Client.transaction
    params: [f]
    do: |
      transaction := object("knex.Client", "_begun", true)
      if kind(f) != "function" { return transaction }
      result := f(transaction)
      transaction.commit()
      return result
  - {name: [knex.Client.commit, knex.Client.rollback], do: 'event("transaction", "end")'}
  - name: knex.Client.destroy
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
  - {name: knex.Query.insert, params: [row], do: 'self.update(row)._action = "create"', returns: self}
  - name: [knex.Query.update, knex.Query.merge]
    params: [row, value]
    do: |
      self._action = "write"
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
  # Raw text is not put in parentheses, so an OR in it reaches the other conditions.
  - name: [knex.Query.whereRaw, knex.Query.orWhereRaw, knex.Query.andWhereRaw]
    params: [sql, values]
    do: knex_narrow(self, sql_where(sql, values))._loose = true
    returns: self.orderByRaw(sql)
  - name: [knex.Query.havingRaw, knex.Query.orHavingRaw, knex.Query.orderByRaw, knex.Query.groupByRaw]
    params: [sql]
    sinks:
      - {class: sql_injection, context: sql, value: text(sql)}
    returns: self
  - name: [knex.Query.joinRaw, knex.Query.fromRaw]
    params: [sql]
    do: self._renamed = true
    returns: self.whereRaw(sql)
  - name: [knex.Query.where, knex.Query.andWhere]
    params: ["*args"]
    do: |
      equals := len(args) == 2 || len(args) == 3 && known(args[1]) && args[1] == "="
      if kind(args[0]) == "object" && is(args[0], "knex.Raw") { self._loose = true }
      return knex_bind(knex_narrow(self, cond(len(args) == 1, args[0], dict(cond(equals && known(args[0]), args[0], ""), args[len(args)-1]))), args)
  - {name: knex.Query.orWhere, params: ["*args"], do: self._loose = true, returns: self.whereIn(args...)}
  - name: [knex.Query.whereNot, knex.Query.whereIn, knex.Query.whereNotIn, knex.Query.whereLike, knex.Query.whereILike, knex.Query.whereBetween, knex.Query.whereExists]
    params: ["*args"]
    returns: knex_bind(knex_narrow(self, dict("", args)), args)
  - {name: [knex.Query.increment, knex.Query.decrement], params: ["*args"], do: self._action = "write", returns: "knex_bind(self, args)"}
  - {name: [knex.Query.del, knex.Query.delete], params: ["*args"], do: self._action = "delete", returns: "knex_bind(self, args)"}
  - name: [knex.Query.whereNull, knex.Query.whereNotNull, knex.Query.having, knex.Query.orderBy, knex.Query.groupBy, knex.Query.limit, knex.Query.offset,
      knex.Query.onConflict, knex.Query.ignore]
    params: ["*args"]
    returns: knex_bind(self, args)
  - {name: knex.Query.transacting, params: [transaction], do: 'self._begun = kind(transaction) == "object" && has(transaction, "_begun")', returns: self}
  - {name: knex.Query.forUpdate, do: self._locks = true, returns: self}
  - name: knex.Query.modify
    params: [f, "*args"]
    do: f(self, args...)
    returns: self
  - name: [knex.Query.join, knex.Query.innerJoin, knex.Query.leftJoin, knex.Query.rightJoin, knex.Query.leftOuterJoin, knex.Query.union,
      knex.Query.unionAll, knex.Query.pluck, knex.Query.count, knex.Query.sum, knex.Query.avg, knex.Query.min, knex.Query.max]
    do: self._renamed = true
    params: ["*args"]
    returns: knex_bind(self, args)
  - name: knex.Query.clone
    do: |
      twin := copy(self)
      twin._where = nil
      return cond(self._where == nil, twin, knex_narrow(twin, list(self._where()...)))
  - name: knex.Query.@await
    do: |
      if self._locks { event("row_lock", cond(self._begun, "held", "unsure")) }
      where := self._where && self._where()
      row := js_table_row(cond(self._renamed, "", self._table), access(self._action || "read", self._table, cond(self._loose, dict("", where), where)))
      return cond(self._first, oneof(row, nil), many(row))

helpers:
  # A callback or a subquery adds conditions that need not hold of every row.
  - name: knex_bind
    params: [query, args]
    do: |
      for _, arg := range web_flatten(args) {
        if kind(arg) == "function" || kind(arg) == "object" && is(arg, "knex.Query") { query._loose = true }
        if kind(arg) == "function" { bind(arg, query)(query) } else if !is(arg, "knex.Raw") { sink("sql_injection", "bound", contents(arg)) }
      }
      return query
  # The conditions are kept in a function, so that they are no part of the query's data.
  - name: knex_narrow
    params: [query, filter]
    do: |
      if query._where == nil {
        where := list()
        query._where = func() { return where }
      }
      push(query._where(), filter)
      return query
