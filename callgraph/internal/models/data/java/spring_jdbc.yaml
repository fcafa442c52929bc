language: java
library: Spring's JdbcTemplate
reference: https://docs.spring.io/spring-framework/reference/data-access/jdbc/core.html

aliases:
  org.springframework.jdbc.core.JdbcOperations: org.springframework.jdbc.core.JdbcTemplate
  org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations: org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate

types:
  - {name: org.springframework.jdbc.core.JdbcTemplate}
  - {name: org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate, extends: [org.springframework.jdbc.core.JdbcTemplate]}
  - {name: org.springframework.jdbc.core.namedparam.MapSqlParameterSource}
  # A row, whose columns are read by name or by position from 1.
  - {name: org.springframework.jdbc.@row}

functions:
  - name: org.springframework.jdbc.core.JdbcTemplate
  - name: [org.springframework.jdbc.core.JdbcTemplate.update, org.springframework.jdbc.core.JdbcTemplate.execute]
    params: [sql, "*args"]
    do: |
      data_run(sql, args)
      data_call_back(args)
      return to_int(generated(`[0-9]+`))
  - name: org.springframework.jdbc.core.JdbcTemplate.batchUpdate
    params: [sql, "*args"]
    do: |
      for _, statement := range cond(kind(sql) == "list", sql, list(sql)) { data_run(statement, args) }
      for _, other := range args { if kind(other) == "text" { data_run(other, list()) } }
      data_call_back(args)
      return many(to_int(generated(`[0-9]+`)))
  - name: org.springframework.jdbc.core.JdbcTemplate.queryForObject
    params: [sql, "*args"]
    do: return data_mapped(sql, args)
  - name: [org.springframework.jdbc.core.JdbcTemplate.queryForList, org.springframework.jdbc.core.JdbcTemplate.query]
    params: [sql, "*args"]
    do: return many(data_mapped(sql, args))
  - name: org.springframework.jdbc.core.JdbcTemplate.queryForMap
    params: [sql, "*args"]
    do: return data_mapped(sql, args)
  - name: org.springframework.jdbc.core.JdbcTemplate.queryForRowSet
    params: [sql, "*args"]
    do: return object("org.springframework.jdbc.@row", "columns", data_run(sql, args))

  - name: org.springframework.jdbc.core.namedparam.MapSqlParameterSource
    params: [name, value]
    do: self.values = cond(kind(name) == "map", copy(name), cond(name == nil, dict(), dict(name, value)))
  - name: org.springframework.jdbc.core.namedparam.MapSqlParameterSource.addValue
    params: [name, value]
    do: |
      put(self.values, name, value)
      return self

  - name: [org.springframework.jdbc.@row.getString, org.springframework.jdbc.@row.getObject, org.springframework.jdbc.@row.getBytes]
    params: [column]
    returns: data_column(self.columns, column)
  - name: [org.springframework.jdbc.@row.getInt, org.springframework.jdbc.@row.getLong, org.springframework.jdbc.@row.getDouble,
           org.springframework.jdbc.@row.getBigDecimal]
    params: [column]
    returns: number(data_column(self.columns, column))
  - name: [org.springframework.jdbc.@row.getBoolean, org.springframework.jdbc.@row.next, org.springframework.jdbc.@row.wasNull]
    returns: maybe()

helpers:
  # data_run is the sink of a statement. It records what that writes, and gives the columns that it reads.
  - name: data_run
    params: [sql, args, bound]
    do: |
      if kind(sql) == "function" || kind(sql) == "object" {
        escape(sql) // it builds its own statement
        return nil
      }
      sink("sql_injection", "sql", text(sql))
      event("statement", text(sql))
      for _, write := range sql_writes(text(sql)) {
        positional := write[1] >= 0 && write[1] < len(args) && kind(args[0]) != "list" && kind(args[0]) != "map" && kind(args[0]) != "object"
        store(write[0], cond(write[1] == -1 && !write[2], sql, cond(positional, args[write[1]], contents(args))))
      }
      local.data_chosen = sql_access(sql, cond(bound == nil, data_bound(args), bound))
      return sql_columns(text(sql))
  # data_bound is the values of a statement's placeholders, among a call's mappers and result types.
  - name: data_bound
    params: [args]
    do: |
      values := list()
      for _, arg := range args {
        switch kind(arg) {
        case "list", "map": return arg
        case "function", "class", "library":
        case "object": if is(arg, "org.springframework.jdbc.core.namedparam.MapSqlParameterSource") { return arg.values } else if !declares(arg, "mapRow") { push(values, arg) }
        default: push(values, arg)
        }
      }
      return values
  # A callback among the arguments may bind any value, or read the rows.
  - name: data_call_back
    params: [args]
    do: |
      for _, arg := range args {
        if kind(arg) != "function" && (kind(arg) != "object" || !declares(arg, "setValues") && !declares(arg, "extractData") && !declares(arg, "processRow")) { continue }
        escape(arg)
        store("", unknown("what a callback binds"))
      }
  - name: data_column
    params: [columns, wanted]
    do: |
      if !columns || !known(wanted) { return stored("", local.data_chosen) }
      if kind(wanted) == "int" { return stored(cond(has_suffix(columns[0], "*"), "", at(columns, wanted-1, "")), local.data_chosen) }
      for _, key := range columns {
        if after(key, ".") == lower(wanted) || has_suffix(key, "*") && len(columns) == 1 { return stored(concat(before(key, "."), ".", lower(wanted)), local.data_chosen) }
      }
      return stored("")
  # data_mapped is one row as the arguments ask for it: through a mapper, as a type, or as a map.
  - name: data_mapped
    params: [sql, args]
    do: |
      columns := data_run(sql, args)
      row := object("org.springframework.jdbc.@row", "columns", columns)
      // Of two functions, the first binds the arguments.
      if len(args) == 2 && kind(args[0]) == "function" { data_call_back(args[:1]); args = args[1:] }
      for _, arg := range args {
        switch kind(arg) {
        case "function": return arg(row, to_int(generated(`[0-9]+`)))
        case "object": if kind(get(arg, "mapRow", nil)) == "function" { return arg.mapRow(row, to_int(generated(`[0-9]+`))) }
        case "library":
          if one_of(describe(arg).name, "java.lang.Integer", "java.lang.Long", "java.lang.Double", "java.lang.Boolean") { return number(data_column(columns, 1)) }
          return data_column(columns, 1)
        }
      }
      data_call_back(args)
      table := before(at(columns || list(""), 0, ""), ".")
      for _, key := range columns || list() { if before(key, ".") != table { table = "" } }
      return stored(cond(table, concat(table, ".*"), ""), local.data_chosen)
