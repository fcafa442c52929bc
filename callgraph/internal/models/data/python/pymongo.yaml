language: python
library: PyMongo
reference: https://pymongo.readthedocs.io/en/stable/api/pymongo/collection.html

types:
  - name: [pymongo.MongoClient, pymongo.Database, pymongo.Collection]

functions:
  - name: [pymongo.MongoClient, pymongo.MongoClient.close, pymongo.Collection.create_index]
  - name: [pymongo.MongoClient.@member, pymongo.MongoClient.@index, pymongo.MongoClient.get_database, pymongo.MongoClient.get_default_database]
    returns: object("pymongo.Database")
  - name: [pymongo.Database.@member, pymongo.Database.@index, pymongo.Database.get_collection]
    params: [name]
    returns: object("pymongo.Collection", "_name", cond(known(name), name, ""))
  - name: [pymongo.Collection.find, pymongo.Collection.find_one, pymongo.Collection.count_documents]
    params: [filter]
    do: return py_mongo_access("read", self, filter)
  - name: pymongo.Collection.aggregate
    params: [pipeline]
    do: py_mongo_filter(pipeline)
    returns: stored("", access("read", self._name, dict("", pipeline)))
  - name: [pymongo.Collection.find_one_and_delete, pymongo.Collection.delete_one, pymongo.Collection.delete_many]
    params: [filter]
    do: return py_mongo_access("delete", self, filter)
  - name: [pymongo.Collection.update_one, pymongo.Collection.update_many, pymongo.Collection.find_one_and_update]
    params: [filter, update]
    do: |
      for _, stage := range cond(kind(update) == "list", update, list(update)) {
        py_assigns(self._name, stage)
        if kind(stage) == "map" { for _, fields := range stage { py_assigns(self._name, fields) } }
      }
    returns: py_mongo_access("write", self, filter)
  - name: pymongo.Collection.replace_one
    params: [filter, replacement]
    do: py_assigns(self._name, replacement)
    returns: py_mongo_access("write", self, filter)
  - name: [pymongo.Collection.insert_one, pymongo.Collection.insert_many]
    params: [document, documents]
    sinks:
      - {class: nosql_injection, context: bound, value: "contents(list(document, documents))"}
    do: |
      given := cond(document == nil, documents, document)
      for _, one := range cond(kind(given) == "list", given, list(given)) { py_assigns(self._name, one) }
      access("create", self._name)
    returns: stored("")
  - name: [bson.ObjectId, bson.objectid.ObjectId]
    params: [oid]
    returns: cond(oid == nil, generated(`[0-9a-f]{24}`), restrict(oid, `[0-9a-f]{24}`))

helpers:
  - name: py_mongo_access
    params: [action, collection, filter]
    do: py_mongo_filter(filter)
    returns: stored("", access(action, collection._name, filter))
  # The answer is a constant: whether the program's own tests have left the possibility open.
  - name: py_may_be_dict
    params: [x]
    returns: contains(constants(cond(is_kind(x, "text"), "no", cond(is_kind(x, "map"), "yes", "no"))), "yes")
  # py_mongo_filter judges each value in a filter. One that may be a dict may hold operators, as {"$ne": None} does.
  - name: py_mongo_filter
    params: [filter]
    do: |
      pending := list(filter)
      for level := 0; level < 6; level++ {
        inner := list()
        for _, part := range pending {
          switch {
          case kind(part) == "list": for _, item := range part { push(inner, item) }
          case kind(part) == "map":
            for name, value := range part {
              switch {
              case !known(name): sink("nosql_injection", "data", contents(list(name, value)))
              case name == "$where" || name == "$function": sink("nosql_injection", "code", contents(value))
              case name == "$regex": if check(value) { sink("nosql_injection", "data", contents(value)) }
              case contains(list("$eq", "$ne", "$in", "$nin", "$gt", "$gte", "$lt", "$lte"), name): sink("nosql_injection", "bound", contents(value))
              default: push(inner, value)
              }
            }
          case kind(part) == "data" && py_may_be_dict(part): sink("nosql_injection", "data", part)
          default: sink("nosql_injection", "bound", contents(part))
          }
        }
        pending = inner
      }
      for _, part := range pending { sink("nosql_injection", "data", unknown("a deeply nested filter", contents(part))) }
