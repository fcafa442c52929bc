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

functions:
  - name: [jakarta.persistence.EntityManager.createQuery, jakarta.persistence.EntityManager.createNativeQuery,
           jakarta.persistence.EntityManager.createSQLQuery, jakarta.persistence.EntityManager.createMutationQuery]
    params: [statement, result]
    do: |
      if kind(statement) != "object" { sink("sql_injection", "sql", text(statement)) }
      return object("jakarta.persistence.Query", "result", result, "bound", list(statement))
  - name: jakarta.persistence.EntityManager.createNamedQuery
    params: [name, result]
    do: return object("jakarta.persistence.Query", "result", result, "bound", list())
  - name: [jakarta.persistence.EntityManager.find, jakarta.persistence.EntityManager.getReference, jakarta.persistence.EntityManager.get]
    params: [class]
    do: return oneof(data_entity(class), nil)
  - name: [jakarta.persistence.EntityManager.persist, jakarta.persistence.EntityManager.merge, jakarta.persistence.EntityManager.save,
           org.springframework.data.repository.Repository.save, org.springframework.data.repository.Repository.saveAndFlush]
    params: [entity]
    do: return data_save(entity)
  - name: org.springframework.data.repository.Repository.saveAll
    params: [entities]
    do: |
      for _, entity := range entities { data_save(entity) }
      return entities
  - name: [jakarta.persistence.EntityManager.remove, jakarta.persistence.EntityManager.flush, jakarta.persistence.EntityManager.close,
           org.springframework.data.repository.Repository.delete, org.springframework.data.repository.Repository.deleteById,
           org.springframework.data.repository.Repository.deleteAll, org.springframework.data.repository.Repository.flush]
  - name: jakarta.persistence.Query.setParameter
    params: [name, value]
    do: |
      push(self.bound, value)
      return self
  - name: [jakarta.persistence.Query.setMaxResults, jakarta.persistence.Query.setFirstResult, jakarta.persistence.Query.setHint,
           jakarta.persistence.Query.setLockMode]
    returns: self
  - name: [jakarta.persistence.Query.getResultList, jakarta.persistence.Query.list]
    returns: many(data_entity(self.result))
  - name: [jakarta.persistence.Query.getSingleResult, jakarta.persistence.Query.uniqueResult]
    returns: data_entity(self.result)
  - name: jakarta.persistence.Query.executeUpdate
    do: |
      store("", contents(self.bound))
      return to_int(generated(`[0-9]+`))

  - name: org.springframework.data.jpa.domain.JpaSort.unsafe
    params: ["*orders"]
    do: for _, order := range web_flat(orders) { if kind(order) != "library" { sink("sql_injection", "sql", concat("select 1 order by ", text(order))) } }
    returns: unknown("an order that is written into a query", contents(orders))
  - name: org.springframework.data.repository.Repository.findById
    returns: lib("java.util.Optional.ofNullable")(oneof(stored(""), nil))
  - name: [org.springframework.data.repository.Repository.getById, org.springframework.data.repository.Repository.getReferenceById]
    returns: stored("")
  - name: [org.springframework.data.repository.Repository.findAll, org.springframework.data.repository.Repository.findAllById]
    returns: many(stored(""))
  - {name: org.springframework.data.repository.Repository.count, returns: 'to_int(generated(`[0-9]+`))'}
  - {name: org.springframework.data.repository.Repository.existsById, returns: maybe()}

helpers:
  # An entity's columns are keyed by the names of its class and fields.
  - name: data_entity
    params: [class]
    do: |
      if kind(class) != "class" { return stored("") }
      return coerce(class, stored(concat(lower(describe(class).name), ".*")))
  - name: data_save
    params: [entity]
    do: |
      class := class_of(entity)
      if kind(class) != "class" || kind(entity) != "object" {
        store("", contents(entity))
        return entity
      }
      for _, name := range keys(entity) { store(concat(lower(describe(class).name), ".", lower(name)), contents(get(entity, name, nil))) }
      return entity
  # data_result is what a generated method gives, by its declared type.
  - name: data_result
    params: [type]
    do: |
      if type_ == nil { return nil }
      switch type_.kind {
      case "int", "float": return number(stored(""))
      case "bool": return maybe()
      case "list": return many(data_result(type_.args[0]) || stored(""))
      }
      if kind(type_.class) == "class" { return data_entity(type_.class) }
      if kind(type_.class) != "library" { return stored("") }
      switch after_last(describe(type_.class).name, ".") {
      case "Optional": return lib("java.util.Optional.ofNullable")(oneof(data_result(type_.args[0]) || stored(""), nil))
      case "List", "Set", "Collection", "Iterable": return many(data_result(type_.args[0]) || stored(""))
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
        if described := describe(method); described.abstract && described.name != "save" { assign(proxy, described.name, data_query_method(described)) }
      }
      return proxy
  # The text of @Query is a constant, and its arguments are bound.
  - name: data_query_method
    params: [method]
    do: |
      writes := data_annotation(method, `.*\.Modifying`) != nil
      return func(args ...any) {
        sink("sql_injection", "sql", method.name)
        if writes { store("", contents(args)) }
        return data_result(method.results[0])
      }
