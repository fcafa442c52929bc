language: javascript
library: TypeORM
reference: https://typeorm.io/docs/query-builder/select-query-builder

aliases:
  typeorm.Connection: typeorm.DataSource
  typeorm.EntityManager: typeorm.DataSource
  typeorm.QueryRunner: typeorm.DataSource

types:
  # A data source is its own manager and query runner.
  - name: [typeorm.DataSource, typeorm.Repository, typeorm.Query]

values:
  - {name: [typeorm.DataSource.manager, typeorm.Repository.manager], value: object("typeorm.DataSource")}

functions:
  - name: [typeorm.DataSource, typeorm.createConnection, typeorm.getConnection, typeorm.getManager]
    params: [options]
    do: escape(options)
    returns: object("typeorm.DataSource")
  - {name: [typeorm.DataSource.initialize, typeorm.DataSource.createQueryRunner], returns: self}
  - name: [typeorm.DataSource.connect, typeorm.DataSource.release, typeorm.DataSource.destroy, typeorm.DataSource.startTransaction,
      typeorm.DataSource.commitTransaction, typeorm.DataSource.rollbackTransaction]
  - {name: typeorm.DataSource.transaction, params: ["*args"], do: 'return args[len(args)-1](self)'}
  - {name: [typeorm.DataSource.query, typeorm.Repository.query], params: [sql, values], do: 'return js_run_sql(sql, values, "")'}
  - {name: [typeorm.getRepository, typeorm.DataSource.getRepository], params: [entity], do: return typeorm_repository(entity)}
  - name: typeorm.DataSource.createQueryBuilder
    params: [entity]
    do: return typeorm_repository(entity).createQueryBuilder()
  # The manager has a repository's methods, with the entity first, which `save` can do without.
  - name: typeorm.DataSource.@member
    params: [name]
    do: |
      return func(entity any, args ...any) {
        if kind(entity) != "class" && kind(entity) != "text" { entity, args = class_of(entity), list(entity, args...) }
        return get(typeorm_repository(entity), name)(args...)
      }

  - {name: [typeorm.Repository.find, typeorm.Repository.findBy], params: [options], do: 'return many(typeorm_find(self, options))'}
  - name: [typeorm.Repository.findOne, typeorm.Repository.findOneBy]
    params: [options]
    do: return oneof(typeorm_find(self, options), nil)
  - {name: [typeorm.Repository.findOneOrFail, typeorm.Repository.findOneByOrFail], params: [options], do: 'return typeorm_find(self, options)'}
  - name: [typeorm.Repository.findAndCount, typeorm.Repository.findAndCountBy]
    params: [options]
    do: return list(self.find(options), js_int())
  - {name: [typeorm.Repository.count, typeorm.Repository.countBy], params: [options], do: 'typeorm_find(self, options)', returns: js_int()}
  - name: [typeorm.Repository.delete, typeorm.Repository.softDelete, typeorm.Repository.remove]
    params: [criteria]
    do: typeorm_find(self, criteria, "delete")
    returns: js_record("affected", js_int())
  - name: typeorm.Repository.create
    params: [fields]
    do: return cond(kind(fields) == "list", fields, js_assign(cond(kind(self._entity) == "class", construct(self._entity), js_record()), fields))
  - name: [typeorm.Repository.save, typeorm.Repository.insert, typeorm.Repository.upsert]
    params: [rows]
    do: |
      typeorm_store(self, rows)
      id := cond(kind(rows) == "object", js_property(rows, "id"), rows)
      access(cond(kind(id) == "nil", "create", "write"), self._table, dict(cond(kind(rows) == "object", "id", ""), id))
      return oneof(rows, js_table_row(self._table, nil))
  - {name: typeorm.Repository.update, params: [criteria, fields], do: 'typeorm_store(self, fields); typeorm_find(self, criteria, "write")', returns: 'js_record("affected", js_int())'}
  - {name: typeorm.Repository.createQueryBuilder, returns: 'object("typeorm.Query", "_table", self._table)'}

  - name: [typeorm.Equal, typeorm.Not, typeorm.Like, typeorm.ILike, typeorm.In, typeorm.Between, typeorm.LessThan, typeorm.LessThanOrEqual,
      typeorm.MoreThan, typeorm.MoreThanOrEqual, typeorm.IsNull]
    params: ["*values"]
    returns: js_record("values", values)
  - name: typeorm.Raw
    params: [sql, values]
    do: typeorm_fragment(cond(kind(sql) == "function", sql("alias"), sql))
    returns: js_record("values", values)
  - {name: [typeorm.Brackets, typeorm.NotBrackets], params: [build], do: 'build(object("typeorm.Query"))', returns: 'js_record("values", list(unknown("a group of conditions")))'}

  # Text that is given to a builder is SQL; only its parameters are bound.
  - {name: typeorm.Query.where, params: [sql, values], do: self._where = nil, returns: "self.andWhere(sql, values)"}
  - {name: typeorm.Query.orWhere, params: [sql, values], do: self._loose = true, returns: "self.andWhere(sql, values)"}
  # Conditions are not put in parentheses, so an OR in one reaches the others.
  - name: typeorm.Query.andWhere
    params: [sql, values]
    do: |
      typeorm_fragment(sql)
      if kind(sql) == "text" && (!known(sql) || matches(sql, `(?i)\bor\b`, "re2", "search")) { self._loose = true }
      return knex_narrow(self, cond(kind(sql) == "text", sql_where(sql, values), typeorm_filter(sql)))
  - name: [typeorm.Query.having, typeorm.Query.andHaving, typeorm.Query.orHaving, typeorm.Query.groupBy, typeorm.Query.addGroupBy]
    params: [sql]
    do: typeorm_fragment(sql)
    returns: self
  - name: [typeorm.Query.orderBy, typeorm.Query.addOrderBy]
    params: [sort]
    do: |
      if kind(sort) != "object" { typeorm_fragment(sort); return self }
      for _, name := range keys(sort) {
        typeorm_fragment(name)
        // Only the latest versions check a direction that is given this way.
        if known(sort[name]) || check(sort[name]) { typeorm_fragment(sort[name]) }
      }
      return self
  - name: [typeorm.Query.select, typeorm.Query.addSelect, typeorm.Query.returning]
    params: [selection]
    do: for _, sql := range web_list(selection) { typeorm_fragment(sql) }
    returns: self
  - name: [typeorm.Query.innerJoin, typeorm.Query.leftJoin, typeorm.Query.innerJoinAndSelect, typeorm.Query.leftJoinAndSelect]
    params: [relation, alias, condition]
    do: typeorm_fragment(relation); typeorm_fragment(condition)
    returns: self
  - name: [typeorm.Query.from, typeorm.Query.into, typeorm.Query.update]
    params: [entity, fields]
    do: |
      if kind(entity) == "object" { return self.set(entity) }
      typeorm_fragment(entity)
      if entity != nil { self._table = typeorm_repository(entity)._table }
      if kind(fields) == "object" || kind(fields) == "data" { self.set(fields) }
      return self
  - {name: [typeorm.Query.set, typeorm.Query.values], params: [rows], do: 'self._writes = true; typeorm_store(self, rows)', returns: self}
  - {name: [typeorm.Query.setParameter, typeorm.Query.setParameters], params: ["*args"], returns: 'knex_narrow(self, dict("", args)).skip(args)'}
  - {name: typeorm.Query.insert, do: self._action = "create", returns: self}
  - {name: typeorm.Query.delete, do: self._action = "delete", returns: self}
  - name: [typeorm.Query.skip, typeorm.Query.take, typeorm.Query.offset, typeorm.Query.distinct, typeorm.Query.withDeleted]
    params: ["*args"]
    sinks:
      - {class: sql_injection, context: bound, value: contents(args)}
    returns: self
  # An update's limit was once written as it came.
  - name: typeorm.Query.limit
    params: [n]
    do: sink("sql_injection", cond(self._writes && check(n), "sql", "bound"), text(n))
    returns: self
  - {name: typeorm.Query.getMany, returns: 'many(js_table_row(self._table, typeorm_run(self)))'}
  - {name: typeorm.Query.getOne, returns: 'oneof(js_table_row(self._table, typeorm_run(self)), nil)'}
  - {name: typeorm.Query.getOneOrFail, returns: 'js_table_row(self._table, typeorm_run(self))'}
  - {name: typeorm.Query.getManyAndCount, returns: 'list(self.getMany(), js_int())'}
  - {name: typeorm.Query.getCount, returns: js_int()}
  - {name: [typeorm.Query.getRawMany, typeorm.Query.getRawOne, typeorm.Query.execute], returns: 'stored("", typeorm_run(self))'}

helpers:
  - name: typeorm_repository
    params: [entity]
    do: |
      table := ""
      if kind(entity) == "class" {
        table = regex_replace(describe(entity).name, `([a-z0-9])([A-Z])`, "re2", "${1}_${2}")
        for _, annotation := range describe(entity).annotations {
          named := at(annotation.args, 0, nil)
          if annotation.name == "typeorm.Entity" { table = cond(kind(named) == "object", named.name, named) || table }
        }
      }
      return object("typeorm.Repository", "_entity", entity, "_table", lower(table))
  - name: typeorm_fragment
    params: [sql]
    do: |
      switch kind(sql) {
      case "nil", "class":
      case "object", "list": sink("sql_injection", "bound", contents(sql))
      case "function": if built := sql(object("typeorm.Query")); !is(built, "typeorm.Query") { typeorm_fragment(built) }
      default: sink("sql_injection", "sql", text(sql))
      }
  # Before 0.3, options that an attacker writes can hold a `where` of plain SQL.
  - name: typeorm_find
    params: [repository, options, action]
    do: |
      where := cond(kind(options) == "object", web_option(options, "where"), nil)
      if kind(where) == "text" || kind(where) == "function" { typeorm_fragment(where) }
      sink("sql_injection", "bound", contents(options))
      if js_older_than("typeorm", "0.3") != false {
        if js_may_be_object(options) && check(options) { sink("sql_injection", "data", options) }
        if kind(where) == "data" && check(where) { sink("sql_injection", "data", where) }
      }
      return js_table_row(repository._table, access(action || "read", repository._table, typeorm_filter(cond(where == nil, options, where))))
  # A list holds alternatives, and {id: x} under a relation is its key.
  - name: typeorm_filter
    params: [given]
    do: |
      if kind(given) != "object" { return dict(cond(one_of(kind(given), "int", "text"), "id", ""), given) }
      filter := list()
      for _, name := range keys(given) {
        value := js_property(given, name)
        if one_of(name, "select", "relations", "order", "skip", "take") { continue }
        push(filter, dict(name, cond(kind(value) == "object" && has(value, "id"), value.id, value)))
      }
      return filter
  - name: typeorm_run
    params: [query]
    do: |
      where := query._where && query._where()
      return access(query._action || cond(query._writes, "write", "read"), query._table, cond(query._loose, dict("", where), where))
  # A function in a column's place gives SQL, and an object may write to a related table.
  - name: typeorm_store
    params: [target, rows]
    do: |
      sink("sql_injection", "bound", contents(rows))
      js_store_row(target._table, rows)
      for _, row := range web_list(rows) {
        typeorm_bind(row)
        for _, name := range cond(kind(row) == "object", keys(row), list()) {
          cell := js_property(row, name)
          if kind(cell) == "function" { typeorm_fragment(cell) }
          typeorm_bind(cell)
          if kind(cell) == "object" || kind(cell) == "list" { store("", contents(cell)) }
        }
      }
  # MySQL's drivers may write an object out as SQL.
  - name: typeorm_bind
    params: [value]
    do: if (version("mysql") != nil || version("mysql2") != nil) && js_may_be_object(value) && check(value) { sink("sql_injection", "data", value) }
