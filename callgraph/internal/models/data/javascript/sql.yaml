language: javascript
library: pg, mysql, mysql2, sqlite3, sqlite and better-sqlite3
reference: https://node-postgres.com/apis/client

aliases:
  mysql2/promise: mysql
  mysql2: mysql
  sqlstring: mysql
  pg-pool: pg.Pool
  pg.Client: pg.Pool
  "@louislam/sqlite3": sqlite3
  sqlite3.cached.Database: sqlite3.Database
  sqlite.DatabaseSync: better-sqlite3

types:
  # A connection is a copy of its pool.
  - name: [pg.Pool, mysql.Connection, sqlite3.Database, sqlite3.Statement]

values:
  - {name: [sqlite3.OPEN_READONLY, sqlite3.OPEN_READWRITE, sqlite3.OPEN_CREATE], value: js_int()}

functions:
  - name: [pg.Pool, pg.Pool.release, pg.Pool.end, mysql.Connection.release, mysql.Connection.destroy, sqlite3.Database.configure]
    do: return
  - name: [pg.Pool.on, pg.Pool.once, mysql.Connection.on, sqlite3.Database.on]
    params: [event, listener]
    do: if maybe() { js_later(listener, cond(event == "error", js_sql_error(), self)) }
    returns: self
  - name: [pg.Pool.connect, mysql.Connection.getConnection]
    params: [callback]
    do: |
      connection := copy(self)
      if callback { js_later(callback, nil, connection, func() {}) }
      return connection
  - name: pg.Pool.query
    params: [query, "*args"]
    do: |
      values := js_sql_values(args)
      if kind(query) == "object" { query, values = query.text, values || query.values }
      rows := js_run_sql(query, values, "postgres")
      count := len(rows)
      event("row_count", count)
      return js_db_reply(args, js_record("rows", rows, "rowCount", count))
  - name: [pg.escapeLiteral, pg.Pool.escapeLiteral]
    params: [s]
    returns: concat("'", sql_escape(text(s), "postgres"), "'")
  - name: [pg.escapeIdentifier, pg.Pool.escapeIdentifier]
    params: [s]
    returns: concat(`"`, replace(text(s), `"`, `""`), `"`)

  - name: [mysql.createConnection, mysql.createPool]
    params: [options]
    returns: object("mysql.Connection", "_stringifies", kind(options) == "object" && options.stringifyObjects)
  - {name: mysql.Connection.promise, returns: self}
  - {name: mysql.Connection.beginTransaction, params: ["*args"], do: 'event("transaction", "begin"); return js_db_reply(args, nil)'}
  - {name: [mysql.Connection.commit, mysql.Connection.rollback], params: ["*args"], do: 'event("transaction", "end"); return js_db_reply(args, nil)'}
  - name: [mysql.Connection.connect, mysql.Connection.end, mysql.Connection.ping,
      sqlite3.Database.close, sqlite3.Database.serialize, sqlite3.Database.parallelize, sqlite3.Statement.finalize]
    params: ["*args"]
    do: return js_db_reply(args, nil)
  # query writes its values into the text itself, and an object as `key` = value, which can change a comparison.
  - name: mysql.Connection.query
    params: [query, "*args"]
    do: |
      sql, values := query, js_sql_values(args)
      if kind(query) == "object" { sql, values = query.sql, values || query.values }
      for _, value := range web_list(values) {
        if !self._stringifies && js_may_be_object(value) && check(value) { sink("sql_injection", "data", value) }
      }
      // A placeholder within quotes gets quotes of its own, which close them.
      if known(sql) && matches(sql, `[^']*('[^']*'[^']*)*'[^']*\?`, "re2", "prefix") { sink("sql_injection", "sql:mysql", js_mysql_format(sql, values, true)) }
      return self.execute(query, args...)
  - name: mysql.Connection.execute
    params: [query, "*args"]
    do: |
      values := js_sql_values(args)
      if kind(query) == "object" { query, values = query.sql, values || query.values }
      rows := js_run_sql(query, values, "mysql")
      if sql_writes(text(query)) { rows = js_record("insertId", js_int(), "affectedRows", js_row_count(), "changedRows", js_int()) }
      js_db_reply(args, rows)
      return list(rows, list())
  - name: [mysql.escape, mysql.Connection.escape]
    params: [value, stringifies]
    returns: js_mysql_escape(value, stringifies || is(self, "mysql.Connection") && self._stringifies)
  - name: [mysql.escapeId, mysql.Connection.escapeId]
    params: [name]
    returns: concat("`", replace(text(name), "`", "``"), "`")
  - name: [mysql.format, mysql.Connection.format]
    params: [sql, values, stringifies]
    do: js_sql_rows(text(sql), values, false)
    returns: js_mysql_format(text(sql), values, stringifies || is(self, "mysql.Connection") && self._stringifies)

  - {name: sqlite3.verbose, returns: lib("sqlite3")}
  - name: [sqlite3.Database, better-sqlite3]
    params: [path, "*args"]
    do: |
      js_path(path)
      js_db_reply(args, nil)
      return object("sqlite3.Database")
  - {name: sqlite.open, returns: object("sqlite3.Database")}
  - name: sqlite3.Database.prepare
    params: [sql, "*args"]
    sinks:
      - {class: sql_injection, context: "sql:sqlite", value: text(sql)}
    do: js_db_reply(args, nil)
    returns: object("sqlite3.Statement", "_sql", text(sql), "_values", js_sqlite_values(args))
  - {name: sqlite3.Database.pragma, params: [source], do: 'return self.all(concat("PRAGMA ", text(source)))'}
  - {name: sqlite3.Database.transaction, params: [f], do: return f}
  - {name: [sqlite3.Database.run, sqlite3.Database.exec], params: [sql, "*args"], do: "return self.prepare(sql).run(args...)"}
  - {name: sqlite3.Database.get, params: [sql, "*args"], do: "return self.prepare(sql).get(args...)"}
  - {name: sqlite3.Database.all, params: [sql, "*args"], do: "return self.prepare(sql).all(args...)"}
  - {name: sqlite3.Database.each, params: [sql, "*args"], do: "return self.prepare(sql).each(args...)"}
  - name: sqlite3.Statement.bind
    params: ["*args"]
    do: self._values = js_sqlite_values(args)
    returns: self
  - {name: [sqlite3.Statement.pluck, sqlite3.Statement.raw], do: self._plain = true, returns: self}
  - name: sqlite3.Statement.run
    params: ["*args"]
    do: |
      js_sqlite_rows(self, args)
      result := js_record("lastID", js_int(), "lastInsertRowid", js_int(), "changes", js_row_count())
      if callback := js_last_function(args); callback != nil { js_later(bind(callback, result), oneof(nil, js_sql_error())) }
      return result
  - name: sqlite3.Statement.get
    params: ["*args"]
    do: return js_db_reply(args, oneof(element(js_sqlite_rows(self, args)), nil))
  - name: [sqlite3.Statement.all, sqlite3.Statement.iterate]
    params: ["*args"]
    do: return js_db_reply(args, js_sqlite_rows(self, args))
  - name: sqlite3.Statement.each
    params: ["*args"]
    do: |
      row := element(js_sqlite_rows(self, args))
      for _, arg := range args { if kind(arg) == "function" { js_later(arg, nil, row) } }

helpers:
  - {name: js_row_count, do: 'n := js_int(); event("row_count", n); return n'}
  - name: js_record
    params: ["*pairs"]
    returns: object("", pairs...)
  - name: js_sql_error
    returns: js_error("Error", unknown("the database's error message"))
  # js_db_reply gives a result both ways: to a callback among the arguments, and as the promise.
  - name: js_db_reply
    params: [args, result]
    do: |
      if callback := js_last_function(args); callback != nil {
        if maybe() { js_later(callback, nil, result) } else { js_later(callback, js_sql_error()) }
      }
      return result
  - name: js_sql_values
    params: [args]
    returns: cond(kind(at(args, 0, nil)) == "function", nil, at(args, 0, nil))
  - name: js_mysql_escape
    params: [value, stringifies]
    do: |
      quoted := concat("'", sql_escape(text(value), "mysql"), "'")
      return cond(!stringifies && js_may_be_object(value), oneof(quoted, unknown("an object that mysql writes out as SQL", value)), quoted)
  - name: js_mysql_format
    params: [sql, values, stringifies]
    do: |
      done := ""
      for _, value := range web_list(values) {
        // Where the placeholders cannot be found, each is taken to stand alone.
        if !known(sql) { done = concat(done, js_mysql_escape(value, stringifies), " "); continue }
        if !includes(sql, "?") { break }
        names := has_prefix(after(sql, "?"), "?")
        done = concat(done, before(sql, "?"), cond(names, lib("mysql.escapeId")(value), js_mysql_escape(value, stringifies)))
        sql = after(sql, cond(names, "??", "?"))
      }
      return concat(done, sql)
  - name: js_sqlite_values
    params: [args]
    do: |
      values := list()
      for _, arg := range args { if kind(arg) != "function" { push(values, arg) } }
      if len(values) == 1 && contains(list("list", "object", "data"), kind(values[0])) { return values[0] }
      return cond(len(values) == 0, nil, values)
  - name: js_sqlite_rows
    params: [statement, args]
    do: |
      values := js_sqlite_values(args)
      return js_sql_rows(statement._sql, cond(values == nil, statement._values, values), statement._plain)
  # js_run_sql runs a statement with its bound values, and gives the rows.
  - name: js_run_sql
    params: [sql, values, dialect]
    do: |
      sink("sql_injection", cond(dialect, concat("sql:", dialect), "sql"), text(sql))
      return js_sql_rows(text(sql), values, false)
  - name: js_sql_rows
    params: [sql, values, by_position]
    do: |
      event("statement", sql)
      columns, writes, chosen := sql_columns(sql), sql_writes(sql), sql_access(sql, values)
      for _, write := range writes || list() {
        key, index, name := write[0], write[1], write[2]
        switch {
        case index == -1 && !name: store(key, sql)
        case index >= 0 && kind(values) == "list": store(key, contents(at(values, index, nil)))
        case values != nil: store(key, contents(values))
        }
      }
      if columns == nil && !writes && values != nil { store("", contents(values)) }
      if !columns { return many(stored("", chosen)) }
      cells, table := list(), before_last(columns[0], ".")
      for _, column := range columns {
        push(cells, stored(column, chosen))
        if before_last(column, ".") != table { table = "" }
      }
      // A row's members are tied to columns by name only if nothing is renamed.
      if table && !by_position && matches(lead(sql), `(?is)^\s*select\s+(distinct\s+)?[\w.*"]+(\s*,\s*[\w.*"]+)*\s+from\s`, "re2", "search") {
        return many(stored(concat(table, ".*"), chosen))
      }
      return many(element(cells))
  # js_store_row records a write of an object, or of a list of them, to a table.
  - name: js_store_row
    params: [table, row]
    do: |
      for _, one := range cond(kind(row) == "list", row, list(row)) {
        if kind(one) == "data" { event("assigns", table, one) }
        switch {
        case one == nil:
        case !table || !known(table): store("", contents(one))
        case kind(one) != "object": store(concat(table, ".*"), contents(one))
        default: for _, name := range keys(one) { js_store_column(table, name, get(one, name, nil)) }
        }
      }
  # A library may spell a column in snake case, and raw SQL then reads it so.
  - name: js_store_column
    params: [table, name, value]
    do: |
      if !known(name) { event("assigns", table, value) }
      if !table || !known(table) { return store("", contents(value)) }
      if !known(name) { return store(concat(table, ".*"), contents(value)) }
      name = before(name, ".") // a path into a document changes its first field
      store(concat(table, ".", lower(name)), contents(value))
      if name != lower(name) { store(concat(table, ".", lower(regex_replace(name, `([a-z0-9])([A-Z])`, "re2", "${1}_${2}"))), contents(value)) }
  - name: js_table_row
    params: [table, selector]
    returns: stored(cond(table && known(table), concat(table, ".*"), ""), contents(selector))
  # js_table_name is the table that an ORM derives from a model's name.
  - name: js_table_name
    params: [model]
    do: |
      if !known(model) { return "" }
      name := lower(model)
      switch {
      case matches(name, `[^aeiou]y$`, "re2", "search"): return concat(trim_suffix(name, "y"), "ies")
      case matches(name, `(ss|x|ch|sh)$`, "re2", "search"): return concat(name, "es")
      }
      return cond(has_suffix(name, "s"), name, concat(name, "s"))
  - name: js_update_row
    params: [row, values]
    do: js_store_row(before_last(stored_key(row), "."), values)
  - name: js_access_row
    params: [action, row]
    do: access(action, before_last(stored_key(row), "."), dict("id", member(typed(row, ""), "id")))
