language: go
library: database/sql, sqlx and their drivers
reference: https://pkg.go.dev/database/sql

aliases:
  database/sql.Tx: database/sql.DB
  database/sql.Conn: database/sql.DB
  database/sql.Row: database/sql.Rows
  github.com/jmoiron/sqlx.DB: database/sql.DB
  github.com/jmoiron/sqlx.Tx: database/sql.DB

types:
  # One type stands for a pool, a connection and a transaction, with sqlx's methods too.
  - {name: database/sql.DB}
  - {name: database/sql.Stmt}
  - {name: database/sql.Rows}

values:
  - {name: database/sql.DB.DB, value: self}

functions:
  - {name: [database/sql.Open, github.com/jmoiron/sqlx.Open, github.com/jmoiron/sqlx.Connect], params: [driver], returns: "go_result(sql_open(driver), nil)"}
  - {name: [github.com/jmoiron/sqlx.MustOpen, github.com/jmoiron/sqlx.MustConnect], params: [driver], returns: sql_open(driver)}
  - {name: [database/sql.OpenDB, github.com/jmoiron/sqlx.NewDb, database/sql.DB.MustBegin, database/sql.DB.Unsafe], returns: 'object("database/sql.DB")'}
  - {name: database/sql.Named, params: [name, value], returns: value}
  - name: [database/sql.DB.Begin, database/sql.DB.BeginTx, database/sql.DB.Beginx, database/sql.DB.BeginTxx]
    do: event("transaction", "begin")
    returns: go_result(object("database/sql.DB"), nil)
  - {name: database/sql.DB.Conn, returns: "go_result(self, nil)"}
  - {name: [database/sql.DB.Commit, database/sql.DB.Rollback], do: 'event("transaction", "end")', returns: go_may_fail()}
  - name: [database/sql.DB.Ping, database/sql.DB.PingContext, database/sql.DB.Close,
      database/sql.Stmt.Close, database/sql.Rows.Close, database/sql.Rows.Err]
    returns: go_may_fail()
  - {name: [database/sql.DB.SetMaxOpenConns, database/sql.DB.SetMaxIdleConns, database/sql.DB.SetConnMaxLifetime, database/sql.DB.SetConnMaxIdleTime]}
  - {name: database/sql.DB.Rebind, params: [query], returns: query}
  - {name: github.com/jmoiron/sqlx.In, params: [query, "*args"], returns: "query, many(contents(args)), go_may_fail()"}

  - {name: [database/sql.DB.Query, database/sql.DB.Queryx, database/sql.DB.NamedQuery], params: [query, "*args"], do: "return go_result(sql_run(sql_text(query), args), nil)"}
  - {name: [database/sql.DB.QueryRow, database/sql.DB.QueryRowx, database/sql.DB.MustExec], params: [query, "*args"], do: "return sql_run(sql_text(query), args)"}
  - {name: [database/sql.DB.Exec, database/sql.DB.NamedExec], params: [query, "*args"], do: "return go_result(sql_run(sql_text(query), args), nil)"}
  - {name: [database/sql.DB.Get, database/sql.DB.Select], params: [target, query, "*args"], do: "return sql_run(sql_text(query), args).StructScan(target)"}
  - name: [database/sql.DB.Prepare, database/sql.DB.Preparex, database/sql.DB.PrepareNamed]
    params: [query]
    returns: go_result(object("database/sql.Stmt", "query", sql_text(query)), nil)
  - {name: database/sql.DB.Stmt, params: [statement], returns: statement}
  - {name: [database/sql.Stmt.Query, database/sql.Stmt.Queryx, database/sql.Stmt.Exec], params: ["*args"], do: "return go_result(sql_run(sql_text(self.query), args), nil)"}
  - {name: [database/sql.Stmt.QueryRow, database/sql.Stmt.QueryRowx], params: ["*args"], do: "return sql_run(sql_text(self.query), args)"}
  - {name: [database/sql.Stmt.Get, database/sql.Stmt.Select], params: [target, "*args"], do: "return self.QueryRow(args...).StructScan(target)"}
  - {name: database/sql.DB.QueryContext, params: [ctx, "*args"], do: return self.Query(args...)}
  - {name: database/sql.DB.QueryxContext, params: [ctx, "*args"], do: return self.Queryx(args...)}
  - {name: database/sql.DB.QueryRowContext, params: [ctx, "*args"], do: return self.QueryRow(args...)}
  - {name: database/sql.DB.QueryRowxContext, params: [ctx, "*args"], do: return self.QueryRowx(args...)}
  - {name: database/sql.DB.ExecContext, params: [ctx, "*args"], do: return self.Exec(args...)}
  - {name: database/sql.DB.MustExecContext, params: [ctx, "*args"], do: return self.MustExec(args...)}
  - {name: database/sql.DB.NamedExecContext, params: [ctx, "*args"], do: return self.NamedExec(args...)}
  - {name: database/sql.DB.NamedQueryContext, params: [ctx, "*args"], do: return self.NamedQuery(args...)}
  - {name: database/sql.DB.GetContext, params: [ctx, "*args"], do: return self.Get(args...)}
  - {name: database/sql.DB.SelectContext, params: [ctx, "*args"], do: return self.Select(args...)}
  - {name: database/sql.DB.PrepareContext, params: [ctx, "*args"], do: return self.Prepare(args...)}
  - {name: database/sql.Stmt.QueryContext, params: [ctx, "*args"], do: return self.Query(args...)}
  - {name: database/sql.Stmt.QueryRowContext, params: [ctx, "*args"], do: return self.QueryRow(args...)}
  - {name: database/sql.Stmt.ExecContext, params: [ctx, "*args"], do: return self.Exec(args...)}

  - {name: [database/sql.Rows.Next, database/sql.Rows.NextResultSet], returns: maybe()}
  - {name: database/sql.Rows.RowsAffected, do: 'n := go_count(); event("row_count", n); return n, go_may_fail()'}
  - {name: database/sql.Rows.LastInsertId, returns: "go_count(), go_may_fail()"}
  - {name: database/sql.Rows.Columns, returns: 'go_result(many(stored("")), nil)'}
  - name: database/sql.Rows.Scan
    params: ["*targets"]
    do: |
      exact := self.columns != nil && len(self.columns) == len(targets)
      for i, target := range targets { fill(target, stored(cond(exact, at(self.columns, i, ""), ""), self.chosen)) }
      if maybe() { return go_error("failed ") }
      if exact && !contains(self.columns, "") { event("found", self.chosen) }
      return nil
  - name: [database/sql.Rows.StructScan, database/sql.Rows.MapScan]
    params: [target]
    do: |
      tables := set()
      for _, column := range self.columns || list("") { push(tables, before(column, ".")) }
      return sql_fill(target, cond(len(tables) == 1, element(tables), ""), "db", self.chosen)

  - {name: github.com/lib/pq.QuoteIdentifier, params: [name], returns: 'concat("\"", replace(name, "\"", "\"\""), "\"")'}
  - {name: github.com/lib/pq.QuoteLiteral, params: [s], returns: "concat(\"'\", sql_escape(s), \"'\")"}
  - {name: [github.com/lib/pq.Array, github.com/lib/pq.StringArray, github.com/lib/pq.Int64Array], params: [xs], do: return xs}

helpers:
  - name: sql_open
    params: [driver]
    do: |
      if known(driver) {
        dialect := at(dict("mysql", "mysql", "postgres", "postgres", "pgx", "postgres", "sqlite", "sqlite", "sqlite3", "sqlite"), driver, "")
        state.sql_dialect = cond(state.sql_dialect == nil || state.sql_dialect == dialect, dialect, "")
      }
      return object("database/sql.DB")
  - {name: sql_text, params: [query], sinks: [{class: sql_injection, context: sql, value: query}], returns: query}
  - name: sql_run
    params: [query, args]
    do: |
      event("statement", query)
      for _, write := range sql_writes(query) {
        switch {
        case write[1] < 0: store(write[0], query)
        case write[2] != "": store(write[0], contents(args))
        default: store(write[0], contents(at(args, write[1], nil)))
        }
      }
      return object("database/sql.Rows", "columns", sql_columns(query), "chosen", sql_access(query, args))
  # Reads rows of a table into a struct, or into anything else as a whole.
  - name: sql_fill
    params: [target, table, tag, chosen]
    do: |
      fill(target, stored(cond(table == "", "", concat(table, ".*")), chosen))
      if record := deref(target); table != "" && kind(record) == "object" && class_of(record) {
        for _, field := range describe(class_of(record)).fields {
          if field.type_.kind == "text" { assign(record, field.name, stored(concat(table, ".", sql_column(field, tag)), chosen)) }
        }
      }
      return go_may_fail()
  - name: sql_column
    params: [field, tag]
    do: |
      given := go_tag(field, tag)
      if tag == "db" { return lower(given || field.name) }
      if includes(given, "column:") { return lower(before(after(given, "column:"), ";")) }
      return gorm_snake(field.name)

startup:
  - |
    if state.sql_dialect == nil {
      found := set()
      for driver, dialect := range dict("github.com/go-sql-driver/mysql", "mysql", "github.com/lib/pq", "postgres",
        "github.com/jackc/pgx", "postgres", "github.com/mattn/go-sqlite3", "sqlite", "modernc.org/sqlite", "sqlite") {
        if version(driver) != nil { push(found, dialect) }
      }
      if len(found) == 1 { state.sql_dialect = element(found) }
    }
