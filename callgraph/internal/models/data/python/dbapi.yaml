language: python
library: the DB-API, with the drivers for SQLite, PostgreSQL, MySQL and others
reference: https://peps.python.org/pep-0249/

aliases:
  psycopg2: psycopg
  MySQLdb: pymysql
  mysql.connector: pymysql
  mariadb: pymysql
  aiomysql: pymysql
  aiosqlite: sqlite3
  pysqlite3: sqlite3
  sqlite3.dbapi2: sqlite3

types:
  - name: [dbapi.Connection, dbapi.Cursor, dbapi.Row, psycopg.sql.Composable]
  - name: [sqlite3.Error, sqlite3.DatabaseError, sqlite3.OperationalError, sqlite3.IntegrityError, sqlite3.ProgrammingError, psycopg.Error,
      psycopg.DatabaseError, psycopg.OperationalError, psycopg.IntegrityError, pymysql.Error, pymysql.MySQLError, pymysql.IntegrityError]
    extends: [builtins.Exception]

values:
  - name: dbapi.Cursor.rowcount
    value: py_row_count()
  - name: [dbapi.Cursor.lastrowid, dbapi.Connection.total_changes, sqlite3.PARSE_DECLTYPES, sqlite3.PARSE_COLNAMES]
    value: py_some_int()
  - name: dbapi.Cursor.description
    value: many(many(generated(`\w+`)))

startup: |
  // A driver that is used through a pool or a framework is known from the manifests.
  dialects := list()
  for driver, dialect := range dict("psycopg", "postgres", "psycopg2", "postgres", "psycopg2-binary", "postgres", "asyncpg", "postgres",
    "pymysql", "mysql", "mysqlclient", "mysql", "mysql-connector-python", "mysql") {
    if version(driver) != nil && !contains(dialects, dialect) { push(dialects, dialect) }
  }
  if state.sql_dialect == nil && len(dialects) == 1 { state.sql_dialect = dialects[0] }

functions:
  - name: sqlite3.connect
    params: [database]
    do: py_touch(database)
    returns: py_connection("sqlite")
  - name: [psycopg.connect, psycopg.Connection.connect, psycopg.AsyncConnection.connect, psycopg.pool.SimpleConnectionPool,
      psycopg.pool.ThreadedConnectionPool, psycopg_pool.ConnectionPool, psycopg_pool.AsyncConnectionPool, pg8000.connect]
    returns: py_connection("postgres")
  - name: [asyncpg.connect, asyncpg.create_pool]
    returns: object("dbapi.Connection", "_dialect", "postgres", "_spread", true)
  - name: [pymysql.connect, pymysql.Connect, pymysql.Connection, pymysql.create_pool, pymysql.pooling.MySQLConnectionPool]
    returns: py_connection("mysql")
  - name: [pyodbc.connect, pymssql.connect, cx_Oracle.connect, oracledb.connect, duckdb.connect, snowflake.connector.connect]
    returns: py_connection("")

  # A pool is its own connection.
  - name: [dbapi.Connection.getconn, dbapi.Connection.connection, dbapi.Connection.get_connection, dbapi.Connection.acquire,
      dbapi.Connection.transaction]
    returns: self
  - name: dbapi.Connection.cursor
    returns: object("dbapi.Cursor", "connection", self, "_rows", list())
  - name: [dbapi.Connection.execute, dbapi.Connection.executescript, dbapi.Connection.query]
    params: [sql, "*params"]
    returns: self.cursor().execute(sql, cond(self._spread, params, at(params, 0, nil)))
  - name: dbapi.Connection.executemany
    params: [sql, params]
    returns: self.cursor().executemany(sql, params)
  - name: dbapi.Connection.fetch
    params: [query, "*args"]
    returns: self.cursor().execute(query, args).fetchall()
  - name: dbapi.Connection.fetchrow
    params: [query, "*args"]
    returns: self.cursor().execute(query, args).fetchone()
  - name: dbapi.Connection.fetchval
    params: [query, "*args"]
    returns: element(self.fetch(query, args...))[0]
  - name: [dbapi.Connection.commit, dbapi.Connection.rollback]
    do: event("transaction", "end")
  - name: [dbapi.Connection.close, dbapi.Connection.begin, dbapi.Connection.putconn,
      dbapi.Connection.release, dbapi.Connection.ping, dbapi.Connection.set_session, dbapi.Connection.create_function, dbapi.Cursor.close]

  - name: [dbapi.Cursor.execute, dbapi.Cursor.executescript, dbapi.Cursor.copy_expert]
    params: [sql, params, "**named"]
    do: |
      if kind(sql) == "nil" { sql = at(named, "query", at(named, "operation", nil)) }
      self._rows = py_run_sql(sql, params || at(named, "vars", nil) || at(named, "args", nil), self.connection._dialect)
      return self
  - name: dbapi.Cursor.executemany
    params: [sql, params]
    returns: self.execute(sql, oneof(element(py_drain(params)), nil))
  - name: [psycopg.extras.execute_values, psycopg.extras.execute_batch]
    params: [cur, sql, argslist]
    returns: cur.executemany(sql, argslist)
  - name: dbapi.Cursor.callproc
    params: [procname, params]
    do: store("", contents(params))
    returns: self.execute(concat("CALL ", procname, "()"))
  - name: dbapi.Cursor.mogrify
    params: [sql, params]
    do: |
      literal := func(value) { return py_sql_literal(value, self.connection._dialect) }
      if kind(params) != "map" { return format("percent", py_text(sql), py_map(literal, list(params || list()))) }
      quoted := dict()
      for name, value := range params { put(quoted, name, literal(value)) }
      return format("percent", py_text(sql), list(), quoted)
  - name: [dbapi.Cursor.fetchall, dbapi.Cursor.fetchmany, dbapi.Cursor.@items]
    returns: py_drain(self._rows)
  - name: dbapi.Cursor.fetchone
    returns: oneof(element(self._rows), nil)

  # A row answers to positions and to names, whichever the connection was set up for.
  - name: [dbapi.Row.@index, dbapi.Row.get, dbapi.Row.@member]
    params: [key]
    do: |
      columns := self._columns
      if kind(key) == "int" && known(key) && !self._starred && key < len(columns) { return stored(columns[key], self._chosen()) }
      if kind(key) == "text" && known(key) {
        named := list()
        for _, column := range columns {
          if contains(list("*", lower(key)), after_last(column, ".")) { push(named, stored(concat(before_last(column, "."), ".", lower(key)), self._chosen())) }
        }
        if named { return element(named) }
      }
      return element(py_drain(self))
  - name: [dbapi.Row.@items, dbapi.Row.values]
    do: |
      values := py_map(func(column) { return stored(column, self._chosen()) }, list(self._columns))
      return cond(self._starred, many(element(values)), values)
  - name: dbapi.Row.keys
    do: return cond(self._starred || contains(self._columns, ""), many(generated(`\w+`)), py_map(func(column) { return after_last(column, ".") }, list(self._columns)))
  - name: dbapi.Row.items
    returns: py_items(py_update(dict(), self))
  - {name: dbapi.Row.@truth, returns: "true"}
  - name: dbapi.Row.@text
    returns: repr(contents(py_drain(self)))

  - name: [pymysql.escape_string, pymysql.converters.escape_string, dbapi.Connection.escape_string]
    params: [s]
    returns: sql_escape(s, "mysql")
  - name: [dbapi.Connection.escape, dbapi.Connection.literal]
    params: [value]
    returns: py_sql_literal(value, "mysql")
  - name: psycopg.sql.SQL
    params: [string]
    returns: py_composable(string)
  - name: [psycopg.sql.Identifier, psycopg.extensions.quote_ident]
    params: ["*names"]
    do: |
      quoted := list()
      for _, name := range names { if kind(name) != "object" { push(quoted, concat(`"`, replace(name, `"`, `""`), `"`)) } }
      return py_composable(join(quoted, "."))
  - name: psycopg.sql.Literal
    params: [wrapped]
    returns: py_composable(py_sql_literal(wrapped, "postgres"))
  - name: psycopg.sql.Placeholder
    returns: py_composable("%s")
  - name: psycopg.sql.Composed
    params: [seq]
    returns: py_composable("").join(seq)
  # What is no Composable is quoted as a literal, or refused.
  - name: psycopg.sql.Composable.format
    params: ["*args", "**named"]
    do: |
      for name, value := range copy(named) { put(named, name, py_sql_part(value)) }
      return py_composable(format("brace", py_text(self), py_map(py_sql_part, list(args)), named))
  - name: psycopg.sql.Composable.join
    params: [seq]
    do: return py_composable(join(py_map(py_sql_part, list(seq)), py_text(self)))
  - name: psycopg.sql.Composable.@add
    params: [other]
    returns: py_composable(concat(py_text(self), py_sql_part(other)))
  - name: psycopg.sql.Composable.as_string
    returns: py_text(self)

  - name: [pandas.read_sql, pandas.read_sql_query]
    params: [sql, con, params]
    returns: contents(py_drain(element(py_run_sql(sql, params))))

helpers:
  - name: py_connection
    params: [dialect]
    do: |
      if dialect && state.sql_dialect == nil { state.sql_dialect = dialect }
      return object("dbapi.Connection", "_dialect", dialect)
  - name: py_row_count
    do: n := py_some_int(); event("row_count", n); return n
  # py_run_sql runs a statement with its bound parameters, and gives the rows.
  - name: py_run_sql
    params: [sql, params, dialect]
    do: |
      sql = py_text(sql)
      sink("sql_injection", cond(dialect, concat("sql:", dialect), "sql"), sql)
      event("statement", sql)
      columns, writes, chosen := sql_columns(sql), sql_writes(sql), sql_access(sql, params)
      for _, write := range writes || list() {
        key, index, name := write[0], write[1], write[2]
        switch {
        case name && kind(params) == "map": store(key, contents(at(params, name, nil)))
        case index == -1 && !name: store(key, sql)
        case index >= 0 && (kind(params) == "list" || kind(params) == "tuple"): store(key, contents(at(params, index, nil)))
        case params != nil: store(key, contents(params))
        }
      }
      if columns == nil && !writes && !known(sql) && params != nil { store("", contents(params)) }
      starred := !columns
      for _, column := range columns || list() { starred = starred || has_suffix(column, "*") }
      return many(object("dbapi.Row", "_columns", columns || list(""), "_starred", starred, "_chosen", func() { return chosen }))
  # py_narrow adds a filter to a query, in a function so that it is no part of the query's data.
  # Copies multiply where filters are optional. So later ones are only noted, in place, as binding no column.
  - name: py_narrow
    params: [query, filter]
    do: |
      if query._where != nil && query._full {
        push(query._where(), dict("", filter))
        return query
      }
      narrowed, where := copy(query), list(query._where && query._where(), filter)
      narrowed._where, narrowed._full = func() { return where }, query._where != nil
      return narrowed
  - {name: py_locking, params: [query], do: 'locking := copy(query); locking._locks = true; return locking'}
  - name: py_access
    params: [action, query, filter]
    do: if has(query, "_locks") { event("row_lock", "held") }
    returns: access(action, query._name, query._where && query._where(), filter)
  - name: py_assigns
    params: [table, values]
    do: if kind(values) == "data" || kind(values) == "map" && !known(contents(keys(values))) { event("assigns", table || "", values) }
  - name: py_sql_literal
    params: [value, dialect]
    returns: concat("'", sql_escape(py_text(value), dialect || "postgres"), "'")
  - name: py_composable
    params: [sql]
    returns: typed(sql, "psycopg.sql.Composable")
  - name: py_sql_part
    params: [x]
    returns: cond(is(x, "psycopg.sql.Composable"), py_text(x), py_sql_literal(x, "postgres"))
