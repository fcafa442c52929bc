language: java
library: Jakarta Persistence, Hibernate and Spring Data
reference: https://jakarta.ee/specifications/persistence/3.1/apidocs/

aliases:
  org.hibernate.Session: jakarta.persistence.EntityManager
  org.hibernate.query.Query: jakarta.persistence.Query
  jakarta.persistence.TypedQuery: jakarta.persistence.Query

types:
  - {name: jakarta.persistence.EntityManager}
  - {name: jakarta.persistence.Query}
  - {name: org.springframework.data.repository.Repository, sealed: true}
  - name: [org.springframework.data.repository.CrudRepository, org.springframework.data.repository.ListCrudRepository,
           org.springframework.data.repository.PagingAndSortingRepository, org.springframework.data.jpa.repository.JpaRepository]
    extends: [org.springframework.data.repository.Repository]
    sealed: true

values:
  - {name: jakarta.persistence.LockModeType.PESSIMISTIC_WRITE, value: '"PESSIMISTIC_WRITE"'}

functions:
  - name: [jakarta.persistence.EntityManager.createQuery, jakarta.persistence.EntityManager.createNativeQuery,
           jakarta.persistence.EntityManager.createSQLQuery, jakarta.persistence.EntityManager.createMutationQuery]
    params: [statement, result]
    do: |
      if kind(statement) != "object" { sink("sql_injection", "sql", text(statement)) }
      return object("jakarta.persistence.Query", "result", result, "bound", list(statement), "statement", statement, "arguments", dict())
  - name: jakarta.persistence.EntityManager.createNamedQuery
    params: [name, result]
    do: return object("jakarta.persistence.Query", "result", result, "bound", list())
  - name: [jakarta.persistence.EntityManager.find, jakarta.persistence.EntityManager.getReference, jakarta.persistence.EntityManager.get]
    params: [class, id]
    do: return oneof(data_entity(class, access("read", data_table(class), dict("id", id))), nil)
  - name: [jakarta.persistence.EntityManager.persist, jakarta.persistence.EntityManager.merge, jakarta.persistence.EntityManager.save,
           org.springframework.data.repository.Repository.save, org.springframework.data.repository.Repository.saveAndFlush]
    params: [entity]
    do: return data_save(entity)
  - name: org.springframework.data.repository.Repository.saveAll
    params: [entities]
    do: |
      for _, entity := range entities { data_save(entity) }
      return entities
  - name: [jakarta.persistence.EntityManager.flush, jakarta.persistence.EntityManager.close, org.springframework.data.repository.Repository.flush]
  - name: [jakarta.persistence.EntityManager.remove, org.springframework.data.repository.Repository.delete, org.springframework.data.repository.Repository.deleteAll]
    params: [entity]
    do: access("delete", data_table(class_of(entity)), dict("id", cond(kind(entity) == "data", member(entity, "id"), get(entity, "id", entity))))
  - {name: org.springframework.data.repository.Repository.deleteById, params: [id], do: 'access("delete", data_table(class_of(self)), dict("id", id))'}
  - name: jakarta.persistence.Query.setParameter
    params: [name, value]
    do: |
      push(self.bound, value)
      if self.arguments != nil { put(self.arguments, cond(kind(name) == "int", name - 1, name), value) }
      return self
  - name: [jakarta.persistence.Query.setMaxResults, jakarta.persistence.Query.setFirstResult, jakarta.persistence.Query.setHint,
           jakarta.persistence.Query.setLockMode]
    returns: self
  - name: [jakarta.persistence.Query.getResultList, jakarta.persistence.Query.list]
    returns: many(data_entity(self.result, data_access(self.statement, self.arguments)))
  - name: [jakarta.persistence.Query.getSingleResult, jakarta.persistence.Query.uniqueResult]
    returns: data_entity(self.result, data_access(self.statement, self.arguments))
  - name: jakarta.persistence.Query.executeUpdate
    do: |
      store("", contents(self.bound))
      data_access(self.statement, self.arguments)
      return to_int(generated(`[0-9]+`))

  - name: org.springframework.data.jpa.domain.JpaSort.unsafe
    params: ["*orders"]
    do: for _, order := range web_flat(orders) { if kind(order) != "library" { sink("sql_injection", "sql", concat("select 1 order by ", text(order))) } }
    returns: unknown("an order that is written into a query", contents(orders))
  - name: org.springframework.data.repository.Repository.findById
    params: [id]
    returns: lib("java.util.Optional.ofNullable")(oneof(self.getById(id), nil))
  - name: [org.springframework.data.repository.Repository.getById, org.springframework.data.repository.Repository.getReferenceById]
    params: [id]
    returns: stored("", access("read", data_table(class_of(self)), dict("id", id)))
  - name: [org.springframework.data.repository.Repository.findAll, org.springframework.data.repository.Repository.findAllById]
    params: [criteria]
    returns: many(stored("", access("read", data_table(class_of(self)), dict("", criteria))))
  - {name: org.springframework.data.repository.Repository.count, returns: 'to_int(generated(`[0-9]+`))'}
  - {name: org.springframework.data.repository.Repository.existsById, returns: maybe()}

helpers:
  # An entity's columns are keyed by the names of its class and fields.
  - name: data_entity
    params: [class, chosen]
    do: |
      if kind(class) != "class" { return stored("", chosen) }
      return coerce(class, stored(concat(lower(describe(class).name), ".*"), chosen))
  # A repository is taken to be named after its entity.
  - {name: data_table, params: [class], once: true, returns: 'cond(kind(class) == "class", regex_replace(describe(class).name, `(Repo|Repository|Dao)$`, "re2", ""), "")'}
  - name: data_access
    params: [statement, arguments]
    do: |
      if kind(statement) != "text" { return access("read", "", unknown("a query that is built elsewhere")) }
      return sql_access(cond(has_prefix(lower(lead(statement)), "from "), concat("select * ", statement), statement), arguments)
  - name: data_save
    params: [entity]
    do: |
      class := class_of(entity)
      if kind(class) == "class" {
        for _, field := range describe(class).fields { if data_annotation(field, `.*\.Version`) != nil { event("row_lock", "unsure") } }
      }
      if kind(entity) == "data" { event("assigns", lower(data_table(class)), entity) }
      id := cond(kind(entity) == "object", get(entity, "id", nil), entity)
      access(cond(kind(id) == "nil", "create", "write"), data_table(class), cond(kind(id) == "nil", nil, dict("id", id)))
      if kind(class) != "class" || kind(entity) != "object" {
        store("", contents(entity))
        return entity
      }
      for _, name := range keys(entity) { store(concat(lower(describe(class).name), ".", lower(name)), contents(get(entity, name, nil))) }
      return entity
  # data_result is what a generated method gives, by its declared type.
  - name: data_result
    params: [type, chosen]
    do: |
      if type_ == nil { return nil }
      switch type_.kind {
      case "int", "float": return number(stored(""))
      case "bool": return maybe()
      case "list": return many(data_result(type_.args[0], chosen) || stored(""))
      }
      if kind(type_.class) == "class" { return data_entity(type_.class, chosen) }
      if kind(type_.class) != "library" { return stored("") }
      switch after_last(describe(type_.class).name, ".") {
      case "Optional": return lib("java.util.Optional.ofNullable")(oneof(data_result(type_.args[0], chosen) || stored(""), nil))
      case "List", "Set", "Collection", "Iterable": return many(data_result(type_.args[0], chosen) || stored(""))
      }
      return stored("")
  - name: data_annotation
    params: [described, pattern]
    do: |
      for _, annotation := range described.annotations {
        if known(annotation.name) && matches(annotation.name, pattern, "re2", "full") { return annotation }
      }
  # java_proxy implements an interface as Spring Data or MyBatis would, and gives nil if neither does.
  - name: java_proxy
    params: [class]
    do: |
      if kind(class) != "class" || !describe(class).interface_ { return nil }
      if !is(class, "org.springframework.data.repository.Repository") { return mybatis_mapper(class) }
      proxy := object(class)
      for _, method := range describe(class).methods {
        if described := describe(method); described.abstract && described.name != "save" { assign(proxy, described.name, data_query_method(described, data_table(class))) }
      }
      return proxy
  # The text of @Query is a constant, and its arguments are bound.
  - name: data_query_method
    params: [method, table]
    do: |
      writes := data_annotation(method, `.*\.Modifying`) != nil
      lock := data_annotation(method, `.*\.Lock`)
      return func(args ...any) {
        sink("sql_injection", "sql", method.name)
        if lock != nil { event("row_lock", cond(web_value(lock.named, "value") == "PESSIMISTIC_WRITE", "exclusive", "unsure")) }
        if writes { store("", contents(args)) }
        return data_result(method.results[0], data_query_access(method, table, args))
      }
  - name: data_query_access
    params: [method, table, args]
    do: |
      if query := data_annotation(method, `.*\.Query`); query != nil {
        named := dict()
        for i, param := range method.params {
          put(named, i, args[i])
          put(named, web_value(get(data_annotation(param, `.*\.Param`) || object(""), "named", nil), "value") || param.name, args[i])
        }
        statement := web_value(query.named, "value")
        return data_access(cond(kind(statement) == "text" && !includes(statement, "#{"), statement, nil), named)
      }
      action, filter := cond(matches(method.name, "delete|remove", "re2", "prefix"), "delete", "read"), list()
      columns := split(regex_replace(before(after(method.name, "By"), "OrderBy"), `And([A-Z])`, "re2", " $1"), " ")
      // Each of these words compares otherwise than by equality, or takes another number of arguments.
      if len(columns) > len(args) || matches(join(columns, " "), data_query_keywords(), "re2", "search") { return access(action, table, dict("", args)) }
      for i, column := range columns { push(filter, dict(column, contents(args[i]))) }
      return access(action, table, filter)
  - name: data_query_keywords
    returns: '`Or[A-Z]|(Not|In|Like|Between|Than|ThanEqual|After|Before|Null|True|False|With|Containing|Contains|Empty|Regex|Matches|Exists|Near|Within|Case)\b`'
