language: javascript
library: Prisma Client
reference: https://www.prisma.io/docs/orm/reference/prisma-client-reference

types:
  - name: ["@prisma/client.PrismaClient", prisma.Model, prisma.Sql]

values:
  - {name: "@prisma/client.Prisma.empty", value: 'object("prisma.Sql", "text", "", "values", list())'}

functions:
  - name: ["@prisma/client.PrismaClient", "@prisma/client.PrismaClient.$connect", "@prisma/client.PrismaClient.$disconnect"]
  - name: "@prisma/client.PrismaClient.@member"
    params: [name]
    returns: cond(has_prefix(name, "$"), unknown("a method of Prisma's client that is not modelled"), object("prisma.Model", "_table", lower(name)))
  - name: "@prisma/client.PrismaClient.$transaction"
    params: [work]
    do: return cond(kind(work) == "function", work(self), work)
  - name: ["@prisma/client.PrismaClient.$queryRawUnsafe", "@prisma/client.PrismaClient.$executeRawUnsafe"]
    params: [sql, "*values"]
    returns: js_run_sql(sql, values, "")
  - name: ["@prisma/client.PrismaClient.$queryRaw", "@prisma/client.PrismaClient.$executeRaw"]
    params: [parts, "*values"]
    do: |
      query := cond(is(parts, "prisma.Sql"), parts, js_prisma_sql(parts, values))
      return js_run_sql(query.text, query.values, "")
  - {name: "@prisma/client.Prisma.sql", params: [parts, "*values"], returns: "js_prisma_sql(parts, values)"}
  - {name: "@prisma/client.Prisma.raw", params: [sql], returns: 'object("prisma.Sql", "text", text(sql), "values", list())'}
  - name: "@prisma/client.Prisma.join"
    params: [values, separator, prefix, suffix]
    returns: js_prisma_sql(list(prefix || "", separator || ",", suffix || ""), list(element(values), element(values)))

  - {name: [prisma.Model.findMany, prisma.Model.groupBy], params: [query], returns: "many(js_prisma_row(self, query))"}
  - {name: [prisma.Model.findUnique, prisma.Model.findFirst], params: [query], returns: "oneof(js_prisma_row(self, query), nil)"}
  - name: [prisma.Model.findUniqueOrThrow, prisma.Model.findFirstOrThrow, prisma.Model.aggregate]
    params: [query]
    returns: js_prisma_row(self, query)
  - {name: prisma.Model.count, params: [query], do: "js_prisma_row(self, query)", returns: js_int()}
  - {name: prisma.Model.delete, params: [query], returns: 'js_prisma_row(self, query, "delete")'}
  - {name: prisma.Model.deleteMany, params: [query], do: self.delete(query), returns: 'js_record("count", js_row_count())'}
  - name: [prisma.Model.create, prisma.Model.update, prisma.Model.upsert]
    params: [query]
    do: for _, row := range list(query.data, query.create, query.update) { js_prisma_store(self, row) }
    returns: js_prisma_row(self, query, cond(query.where == nil, "create", "write"))
  - name: [prisma.Model.createMany, prisma.Model.updateMany]
    params: [query]
    do: if query { self.update(query) }
    returns: js_record("count", js_row_count())

helpers:
  # A tagged template binds its values, except those that are SQL themselves.
  - name: js_prisma_sql
    params: [parts, values]
    do: |
      if kind(parts) != "list" { return object("prisma.Sql", "text", text(parts), "values", values) }
      sql := parts[0]
      for i, value := range values { sql = concat(sql, cond(is(value, "prisma.Sql"), value.text, "?"), parts[i+1]) }
      return object("prisma.Sql", "text", sql, "values", contents(values))
  # An object in a column's place may write to a related table.
  - name: js_prisma_store
    params: [model, row]
    do: |
      js_store_row(model._table, row)
      if kind(row) == "object" {
        for _, name := range keys(row) {
          if nested := get(row, name, nil); kind(nested) == "object" { store("", contents(nested)); js_prisma_nested(nested, false, 6) }
        }
      }
  # A write may hold writes to related tables.
  - name: js_prisma_nested
    params: [part, is_row, depth]
    do: |
      switch {
      case depth == 0 || kind(part) == "data": if is_row || depth == 0 { event("assigns", "", part) }
      case kind(part) == "list": for _, item := range part { js_prisma_nested(item, is_row, depth-1) }
      case kind(part) == "object":
        for _, name := range keys(part) {
          writes := !known(name) || one_of(name, "create", "createMany", "connectOrCreate", "update", "updateMany", "upsert", "data")
          js_prisma_nested(get(part, name, nil), writes, depth-1)
        }
      }
  - name: js_prisma_row
    params: [model, query, action]
    sinks:
      - {class: sql_injection, context: bound, value: contents(query)}
    do: js_prisma_filter(web_option(query, "where"), 4)
    returns: js_table_row(model._table, access(action || "read", model._table, web_option(query, "where")))
  # An object in a value's place is a filter, such as {not: ""}, if the column's type takes one.
  - name: js_prisma_filter
    params: [filter, depth]
    do: |
      if depth > 0 && one_of(kind(filter), "object", "list") {
        for _, inner := range lodash_values(filter) { js_prisma_filter(inner, depth - 1) }
      } else if js_may_be_object(filter) && check(filter) {
        sink("nosql_injection", "data", filter)
      } else {
        sink("nosql_injection", "bound", contents(filter))
      }
