language: python
library: SQLAlchemy and Flask-SQLAlchemy
reference: https://docs.sqlalchemy.org/en/20/

aliases:
  sqlalchemy.sql: sqlalchemy
  sqlalchemy.sql.expression: sqlalchemy
  sqlalchemy.sql.elements: sqlalchemy
  sqlalchemy.schema: sqlalchemy
  sqlalchemy.types: sqlalchemy
  sqlalchemy.engine: sqlalchemy
  sqlalchemy.future: sqlalchemy
  sqlalchemy.orm: sqlalchemy
  sqlalchemy.orm.session: sqlalchemy
  sqlalchemy.ext.declarative: sqlalchemy
  sqlalchemy.ext.asyncio: sqlalchemy

types:
  - name: [sqlalchemy.DeclarativeBase, sqlalchemy.Session, sqlalchemy.Query, sqlalchemy.Expression]
    sealed: true
  - name: [sqlalchemy.AsyncSession, sqlalchemy.Engine]
    extends: sqlalchemy.Session
  - name: [sqlalchemy.Column, sqlalchemy.TextClause]
    extends: sqlalchemy.Expression
  - name: [sqlalchemy.exc.SQLAlchemyError, sqlalchemy.exc.IntegrityError, sqlalchemy.exc.OperationalError,
           sqlalchemy.exc.NoResultFound]
    extends: builtins.Exception
  - name: [flask_sqlalchemy.SQLAlchemy, sqlalchemy.MetaData]
    sealed: true

values:
  - {name: flask_sqlalchemy.SQLAlchemy.Model, value: lib("sqlalchemy.DeclarativeBase")}
  - {name: [flask_sqlalchemy.SQLAlchemy.session, flask_sqlalchemy.SQLAlchemy.engine], value: object("sqlalchemy.Engine")}
  - {name: sqlalchemy.DeclarativeBase.query, value: alchemy_query(list(self))}
  - {name: sqlalchemy.DeclarativeBase.metadata, value: object("sqlalchemy.MetaData")}
  - {name: sqlalchemy.Query.rowcount, value: py_row_count()}
  - {name: [sqlalchemy.Query.lastrowid, sqlalchemy.Query.total], value: 'to_int(generated("[0-9]+"))'}
  - {name: sqlalchemy.Query.items, value: many(alchemy_row(self))}

functions:
  - name: flask_sqlalchemy.SQLAlchemy
    do: return
  - name: [flask_sqlalchemy.SQLAlchemy.init_app, flask_sqlalchemy.SQLAlchemy.create_all, flask_sqlalchemy.SQLAlchemy.drop_all,
           sqlalchemy.MetaData, sqlalchemy.MetaData.create_all, sqlalchemy.MetaData.drop_all]
    do: return
  - name: flask_sqlalchemy.SQLAlchemy.@member
    params: [name]
    returns: lib(concat("sqlalchemy.", name))
  - name: [flask_sqlalchemy.SQLAlchemy.get_or_404, flask_sqlalchemy.SQLAlchemy.first_or_404, flask_sqlalchemy.SQLAlchemy.one_or_404]
    params: [entity, ident]
    do: return cond(is(entity, "sqlalchemy.Query"), entity.one(), alchemy_query(list(entity)).get_or_404(ident))

  - name: [sqlalchemy.create_engine, sqlalchemy.create_async_engine]
    params: [url]
    do: alchemy_dialect(url)
    returns: object("sqlalchemy.Engine")
  - name: [sqlalchemy.sessionmaker, sqlalchemy.async_sessionmaker, sqlalchemy.scoped_session]
    returns: object("sqlalchemy.Engine")
  - name: [sqlalchemy.Session, sqlalchemy.AsyncSession]
  - name: [sqlalchemy.Session.@call, sqlalchemy.Session.connect, sqlalchemy.Session.connection, sqlalchemy.Session.begin,
           sqlalchemy.Session.begin_nested, sqlalchemy.Session.execution_options, sqlalchemy.Session.__enter__,
           sqlalchemy.Session.__aenter__]
    returns: self
  - name: sqlalchemy.Session.raw_connection
    returns: py_connection("")
  - name: sqlalchemy.Session.query_property
  - name: [sqlalchemy.Session.rollback, sqlalchemy.Session.refresh, sqlalchemy.Session.expunge,
           sqlalchemy.Session.expire, sqlalchemy.Session.dispose, sqlalchemy.Session.configure]
  - name: sqlalchemy.Session.delete
    params: [row]
    do: access("delete", alchemy_table(row), cond(kind(row) == "object" && has(row, "_found"), row._found()[0], dict("", row)))
  # What was changed on the rows that this request loaded or added is written when the session ends.
  - {name: sqlalchemy.Session.commit, do: 'self.flush(); event("transaction", "end")'}
  - {name: sqlalchemy.Query.with_for_update, params: [read], do: 'if read { return self }; return py_locking(self)'}
  - name: [sqlalchemy.Session.flush, sqlalchemy.Session.close, sqlalchemy.Session.remove,
           sqlalchemy.Session.__exit__, sqlalchemy.Session.__aexit__]
    do: for _, row := range local.alchemy_rows || list() { alchemy_save(row) }
  - name: [sqlalchemy.Session.add, sqlalchemy.Session.merge]
    params: [instance]
    do: |
      if kind(instance) != "object" || !has(instance, "_found") { access("create", alchemy_table(instance)) }
      alchemy_save(alchemy_track(instance))
    returns: instance
  - name: [sqlalchemy.Session.add_all, sqlalchemy.Session.bulk_save_objects]
    params: [instances]
    do: for _, instance := range instances { self.add(instance) }
  - name: [sqlalchemy.Session.execute, sqlalchemy.Session.exec_driver_sql, sqlalchemy.Session.scalars, sqlalchemy.Session.stream]
    params: [statement, params]
    do: return alchemy_execute(statement, params)
  - name: sqlalchemy.Session.scalar
    params: [statement, params]
    do: return alchemy_execute(statement, params).scalar()
  - name: sqlalchemy.Session.get
    params: [entity, ident]
    do: return alchemy_query(list(entity)).get(ident)

  # Text is checked where it is marked as SQL, since it may become any part of a statement.
  - name: [sqlalchemy.text, sqlalchemy.literal_column]
    params: [text]
    sinks: [{class: sql_injection, context: sql, value: text}]
    returns: object("sqlalchemy.TextClause", "text", text, "_params", dict())
  - name: [sqlalchemy.TextClause.bindparams, sqlalchemy.TextClause.params]
    params: ["*binds", "**named"]
    returns: object("sqlalchemy.TextClause", "text", self.text, "_params", web_merge(named, self._params))
  - name: sqlalchemy.TextClause.columns
    returns: self
  - name: sqlalchemy.TextClause.@text
    returns: self.text
  - {name: sqlalchemy.Column.@equation, params: [other], returns: 'object("sqlalchemy.Expression", "_held", list(other), "_column", self._key)'}
  - {name: sqlalchemy.and_, params: ["*parts"], returns: 'object("sqlalchemy.Expression", "_held", parts, "_all", true)'}
  - {name: sqlalchemy.Expression.@bitand, params: [other], returns: 'lib("sqlalchemy.and_")(self, other)'}
  - {name: [sqlalchemy.Expression.@bitor, sqlalchemy.Expression.@bitnot], params: [other], returns: 'object("sqlalchemy.Expression", "_held", list(self, other))'}
  - name: [sqlalchemy.or_, sqlalchemy.not_, sqlalchemy.asc, sqlalchemy.desc, sqlalchemy.cast, sqlalchemy.case,
           sqlalchemy.literal, sqlalchemy.bindparam, sqlalchemy.column, sqlalchemy.distinct, sqlalchemy.exists, sqlalchemy.func.*,
           sqlalchemy.joinedload, sqlalchemy.selectinload, sqlalchemy.subqueryload, sqlalchemy.ForeignKey, sqlalchemy.backref,
           sqlalchemy.Index, sqlalchemy.UniqueConstraint, sqlalchemy.Expression.*, sqlalchemy.Expression.@eq,
           sqlalchemy.Expression.@ne, sqlalchemy.Expression.@lt, sqlalchemy.Expression.@le, sqlalchemy.Expression.@gt,
           sqlalchemy.Expression.@ge, sqlalchemy.Expression.@add, sqlalchemy.Expression.@sub]
    params: ["*args"]
    returns: object("sqlalchemy.Expression", "_held", args)

  - name: [sqlalchemy.Expression.op, sqlalchemy.Expression.bool_op]
    params: [opstring]
    sinks: [{class: sql_injection, context: sql, value: opstring}]
    returns: func(other) { return object("sqlalchemy.Expression", "_held", list(other)) }

  - name: [sqlalchemy.select, sqlalchemy.Session.query, sqlalchemy.Query.with_entities]
    params: ["*entities"]
    do: return alchemy_query(entities)
  - {name: sqlalchemy.insert, params: [table], returns: 'alchemy_query(list(table), "create")'}
  - {name: sqlalchemy.update, params: [table], returns: 'alchemy_query(list(table), "write")'}
  - {name: sqlalchemy.delete, params: [table], returns: 'alchemy_query(list(table), "delete")'}
  - {name: sqlalchemy.Query.filter_by, params: ["**named"], returns: "py_narrow(self, named)"}
  - {name: [sqlalchemy.Query.filter, sqlalchemy.Query.where], params: ["*criteria"], returns: "py_narrow(self.having(criteria...), alchemy_filter(self._name, criteria))"}
  - name: [sqlalchemy.Query.having, sqlalchemy.Query.order_by, sqlalchemy.Query.group_by, sqlalchemy.Query.from_statement]
    params: ["*criteria"]
    do: |
      for _, criterion := range criteria {
        if is(criterion, "sqlalchemy.TextClause") {
          sink("sql_injection", "sql", criterion.text)
        } else if kind(criterion) == "text" && matches(version("sqlalchemy") || "", `0\.|1\.[0-2]\b`, "re2", "prefix") {
          // Before version 1.3, plain text is taken as SQL.
          sink("sql_injection", "sql", criterion)
        }
      }
      return self
  - name: [sqlalchemy.Query.join, sqlalchemy.Query.outerjoin, sqlalchemy.Query.select_from, sqlalchemy.Query.options,
           sqlalchemy.Query.limit, sqlalchemy.Query.offset, sqlalchemy.Query.distinct, sqlalchemy.Query.params,
           sqlalchemy.Query.unique, sqlalchemy.Query.mappings, sqlalchemy.Query.returning, sqlalchemy.Query.subquery,
           sqlalchemy.Query.paginate, sqlalchemy.Query.execution_options, sqlalchemy.Query.@slice]
    do: return self
  - name: [sqlalchemy.Query.prefix_with, sqlalchemy.Query.suffix_with, sqlalchemy.Query.with_statement_hint]
    params: [text]
    sinks: [{class: sql_injection, context: sql, value: text}]
    returns: self
  - name: sqlalchemy.Query.scalars
    do: return object("sqlalchemy.Query", "_entity", self._entity, "_ran", true, "_row", func() { return alchemy_first(self, alchemy_row(self)) })
  - name: [sqlalchemy.Query.all, sqlalchemy.Query.fetchall, sqlalchemy.Query.fetchmany, sqlalchemy.Query.@items]
    returns: many(alchemy_row(self))
  - name: [sqlalchemy.Query.one, sqlalchemy.Query.first_or_404, sqlalchemy.Query.one_or_404,
           sqlalchemy.Query.@index]
    returns: alchemy_row(self)
  - {name: sqlalchemy.Query.get_or_404, params: [ident], returns: 'alchemy_run(self, dict("id", ident))._row()'}
  - {name: sqlalchemy.Query.get, params: [ident], returns: 'cond(maybe(), self.get_or_404(ident), nil)'}
  - name: [sqlalchemy.Query.first, sqlalchemy.Query.one_or_none, sqlalchemy.Query.fetchone]
    returns: cond(maybe(), alchemy_row(self), nil)
  - name: [sqlalchemy.Query.scalar, sqlalchemy.Query.scalar_one_or_none]
    returns: self.scalars().first()
  - name: sqlalchemy.Query.scalar_one
    returns: self.scalars().one()
  - {name: sqlalchemy.Query.count, do: 'py_access("read", self)', returns: 'to_int(generated("[0-9]+"))'}
  - {name: sqlalchemy.Query.delete, do: 'py_access("delete", self)', returns: py_row_count()}
  - {name: sqlalchemy.Query.update, params: [values], do: 'py_access("write", self); self.values(values)', returns: py_row_count()}
  - name: sqlalchemy.Query.values
    params: [values, "**named"]
    do: alchemy_write(self._entity, values || named)
    returns: self

  - name: sqlalchemy.declarative_base
    returns: lib("sqlalchemy.DeclarativeBase")
  - name: [sqlalchemy.Integer, sqlalchemy.BigInteger, sqlalchemy.SmallInteger, sqlalchemy.Float, sqlalchemy.Numeric,
           sqlalchemy.Boolean, sqlalchemy.DateTime, sqlalchemy.Date, sqlalchemy.Time, sqlalchemy.Uuid, sqlalchemy.UUID]
    returns: object("sqlalchemy.PlainType")
  - name: [sqlalchemy.String, sqlalchemy.Text, sqlalchemy.Unicode, sqlalchemy.UnicodeText, sqlalchemy.LargeBinary, sqlalchemy.JSON,
           sqlalchemy.Enum]
    returns: object("sqlalchemy.TextType")
  - name: [sqlalchemy.Column, sqlalchemy.mapped_column]
    params: ["*args", "**options"]
    do: |
      column := object("sqlalchemy.Column", "_name", nil, "_key", "", "_plain", false, "_default", at(options, "default", nil))
      column._primary = at(options, "primary_key", false)
      for _, arg := range args {
        if kind(arg) == "text" { column._name = arg }
        if alchemy_is_plain(arg) { column._plain = true }
      }
      return column
  - name: sqlalchemy.relationship
    do: return object("sqlalchemy.Relationship")
  - name: sqlalchemy.DeclarativeBase.@subclass
    do: alchemy_declare(self)
  - name: sqlalchemy.DeclarativeBase
    params: ["**named"]
    do: |
      py_assigns(self._table_name, named)
      for _, name := range keys(self._columns) {
        fallback := at(self._columns, name, nil)._default
        assign(self, name, at(named, name, cond(one_of(kind(fallback), "function", "library"), fallback(), fallback)))
      }
  # A relationship gives a row or a list of them; either way, its columns are stored data.
  - name: [sqlalchemy.Relationship.@get, sqlalchemy.DeclarativeBase.@member]
    returns: stored("")

helpers:
  - name: alchemy_dialect
    params: [url]
    do: |
      dialects := dict("sqlite", "sqlite", "postg", "postgres", "mysql", "mysql", "mariadb", "mysql")
      for _, scheme := range keys(dialects) {
        if kind(url) == "text" && known(has_prefix(url, scheme)) && has_prefix(url, scheme) { state.sql_dialect = at(dialects, scheme, nil) }
      }
  # A plain type holds no free text.
  - name: alchemy_is_plain
    params: [type]
    do: |
      if is(type_, "sqlalchemy.PlainType") { return true }
      if kind(type_) != "library" { return false }
      for _, name := range list("Integer", "BigInteger", "SmallInteger", "Float", "Numeric", "Boolean", "DateTime", "Date", "Time", "Uuid", "UUID") {
        if type_ == lib(concat("sqlalchemy.", name)) { return true }
      }
      return false
  - name: alchemy_declare
    params: [class]
    do: |
      members, columns := web_members(class), dict()
      table := at(members, "__tablename__", nil)
      if kind(table) != "text" { table = regex_replace(describe(class).name, `([a-z0-9])([A-Z])`, "re2", "${1}_${2}") }
      for _, field := range pydantic_fields(class) {
        if !has(members, field.name) { put(members, field.name, lib("sqlalchemy.Column")()) }
        if is(at(members, field.name, nil), "sqlalchemy.Column") && field.type_ != nil && len(field.type_.args || list()) > 0 {
          if one_of(pydantic_shape(field.type_.args[0]).kind, "int", "float", "bool", "time", "uuid") { at(members, field.name, nil)._plain = true }
        }
      }
      for _, name := range keys(members) {
        member := at(members, name, nil)
        if !is(member, "sqlalchemy.Column") { continue }
        column := copy(member)
        column._key = lower(concat(table, ".", column._name || name))
        put(columns, name, column)
        assign(class, name, column)
      }
      class._columns, class._table_name = columns, lower(table)
  - name: alchemy_table
    params: [entity]
    returns: cond(is(entity, "sqlalchemy.Column"), before(entity._key, "."), cond(is(entity, "sqlalchemy.DeclarativeBase"), entity._table_name, ""))
  - name: alchemy_filter
    params: [table, criteria]
    do: |
      filter := list()
      for _, criterion := range criteria {
        switch {
        case kind(criterion) == "object" && has(criterion, "_all"): push(filter, alchemy_filter(table, criterion._held))
        case kind(criterion) == "object" && has(criterion, "_column") && before(criterion._column, ".") == table:
          push(filter, dict(after(criterion._column, "."), criterion._held[0]))
        case kind(criterion) == "object" && has(criterion, "_held"): push(filter, alchemy_filter(nil, criterion._held))
        case kind(criterion) == "object" && has(criterion, "_key"):
        case kind(criterion) == "object" && has(criterion, "_params"): push(filter, unknown("a condition in SQL text"))
        default: push(filter, dict("", criterion))
        }
      }
      return filter
  # A row remembers the filter that chose it, and what it held then.
  - name: alchemy_read
    params: [entity, chosen, filter]
    do: |
      if is(entity, "sqlalchemy.Column") {
        // SQLite keeps any text in a numeric column, unless that is the primary key.
        enforced := entity._plain && (entity._primary || state.sql_dialect != "sqlite")
        return cond(enforced, to_float(stored(entity._key, chosen)), stored(entity._key, chosen))
      }
      if !is(entity, "sqlalchemy.DeclarativeBase") { return stored("") }
      class := cond(kind(entity) == "class", entity, class_of(entity))
      row := object(class)
      for _, name := range keys(class._columns) { assign(row, name, alchemy_read(at(class._columns, name, nil), chosen)) }
      loaded := copy(row)
      row._found = func() { return tuple(filter, loaded) }
      return alchemy_track(row)
  - name: alchemy_track
    params: [row]
    do: |
      local.alchemy_rows = web_chain(local.alchemy_rows, list(row))
      return row
  - name: alchemy_save
    params: [row]
    do: |
      if !is(row, "sqlalchemy.DeclarativeBase") { return store("", contents(row)) }
      found := has(row, "_found") && row._found()
      for _, name := range keys(row._columns) {
        value := get(row, name, nil)
        store(at(row._columns, name, nil)._key, value)
        if found && !known(value == get(found[1], name, nil)) {
          access("write", row._table_name, found[0])
          found = nil
        }
      }
  - name: alchemy_write
    params: [entity, values]
    do: |
      if !is(entity, "sqlalchemy.DeclarativeBase") { return store("", contents(values)) }
      if kind(values) == "list" { values = element(values) }
      py_assigns(entity._table_name, values)
      for _, name := range keys(entity._columns) {
        column := at(entity._columns, name, nil)
        if has(values, name) { store(column._key, values[name]) } else if has(values, column) { store(column._key, values[column]) }
      }
  # A sqlalchemy.Query stands for a statement and for its result; _row makes one row of it.
  - name: alchemy_query
    params: [entities, action]
    do: |
      entity := at(entities, 0, nil)
      whole := len(entities) == 1 && is(entity, "sqlalchemy.DeclarativeBase")
      return object("sqlalchemy.Query", "_entity", entity, "_name", alchemy_table(entity), "_action", action, "_row", func(chosen, filter) {
        return cond(whole, alchemy_read(entity, chosen, filter), stored(cond(len(entities) == 1 && is(entity, "sqlalchemy.Column"), entity._key, ""), chosen))
      })
  - name: alchemy_run
    params: [query, filter]
    do: |
      chosen := py_access(query._action || "read", query, filter)
      return object("sqlalchemy.Query", "_entity", query._entity, "_ran", true, "_row", func() { return query._row(chosen, tuple(query._where && query._where(), filter)) })
  - {name: alchemy_row, params: [query], returns: 'cond(query._ran, query, alchemy_run(query))._row()'}
  - name: alchemy_first
    params: [query, row]
    returns: cond(kind(row) == "object" && is(row, "sqlalchemy.DeclarativeBase") || kind(row) == "data", row, row[0])
  - name: alchemy_execute
    params: [statement, params]
    do: |
      if is(statement, "sqlalchemy.Query") {
        if params != nil { alchemy_write(statement._entity, params) }
        return alchemy_run(statement)
      }
      if is(statement, "sqlalchemy.TextClause") { statement, params = statement.text, params || statement._params }
      rows := py_run_sql(statement, params)
      return object("sqlalchemy.Query", "_entity", nil, "_ran", true, "_row", func() { return element(rows) })
