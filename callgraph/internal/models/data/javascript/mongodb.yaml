language: javascript
library: MongoDB's driver and Mongoose
reference: https://www.mongodb.com/docs/drivers/node/current/crud/

aliases:
  mongodb.ObjectID: mongodb.ObjectId
  bson.ObjectId: mongodb.ObjectId
  mongoose.Types.ObjectId: mongodb.ObjectId
  mongodb.connect: mongodb.MongoClient.connect
  marsdb.Collection: mongodb.Collection

types:
  # Before version 3 of the driver, connect gave a database, so a client serves as both.
  - name: [mongodb.MongoClient, mongodb.Collection, mongodb.Cursor, mongoose.Schema, mongoose.Document]
  - {name: mongoose.Model, extends: [mongodb.Collection]}

values:
  - {name: mongoose.connection, value: object("mongodb.MongoClient"), once: true}
  - {name: [mongoose.Schema.Types.*, mongoose.SchemaTypes.*], value: '"mongoose"'}
  - {name: mongoose.Model.collection, value: 'object("mongodb.Collection", "_table", self._table)'}

functions:
  - name: [mongodb.MongoClient, mongodb.MongoClient.close, mongoose.set, mongoose.disconnect, mongoose.Schema.index]
  - name: [mongodb.MongoClient.connect, mongoose.connect, mongoose.createConnection]
    params: ["*args"]
    do: return js_db_reply(args, object("mongodb.MongoClient"))
  - {name: mongodb.MongoClient.db, returns: self}
  - name: mongodb.MongoClient.collection
    params: [name, "*args"]
    do: return js_db_reply(args, object("mongodb.Collection", "_table", lower(name)))
  - {name: mongodb.Collection, params: [name], do: self._table = lower(name)}
  - {name: mongodb.ObjectId, params: [id], returns: 'cond(id == nil, generated(`[0-9a-f]{24}`), restrict(id, `[0-9a-f]{24}`))'}
  - {name: [mongodb.ObjectId.isValid, mongoose.isValidObjectId], params: [id], returns: check(id)}
  - {name: mongoose.sanitizeFilter, params: [filter], returns: 'unknown("a filter whose operators are wrapped", contents(filter))'}

  - name: mongodb.Collection.find
    params: [filter, "*args"]
    do: return js_mongo_find(self, filter, args, false)
  - name: [mongodb.Collection.findOne, mongoose.Model.exists]
    params: [filter, "*args"]
    do: return js_mongo_find(self, filter, args, true)
  - name: [mongodb.Collection.findOneAndDelete, mongoose.Model.findOneAndRemove]
    params: [filter, "*args"]
    do: return js_mongo_find(self, filter, args, true, "delete")
  - name: [mongoose.Model.findByIdAndDelete, mongoose.Model.findByIdAndRemove]
    params: [id, "*args"]
    do: return self.findOneAndDelete(js_record("_id", id), args...)
  - name: mongoose.Model.findById
    params: [id, "*args"]
    do: return self.findOne(js_record("_id", id), args...)
  - name: mongoose.Model.findByIdAndUpdate
    params: [id, "*args"]
    do: return self.findOneAndUpdate(js_record("_id", id), args...)
  - name: [mongodb.Collection.findOneAndUpdate, mongodb.Collection.findOneAndReplace, mongodb.Collection.update, mongodb.Collection.updateOne,
      mongodb.Collection.updateMany, mongodb.Collection.replaceOne]
    params: [filter, change, "*args"]
    do: |
      js_mongo_filter(filter)
      // A whole update from an attacker may hold operators, such as $rename.
      if js_may_be_object(change) && check(change) { sink("nosql_injection", "data", change) }
      js_mongo_store(self._table, change)
      access("write", self._table, filter)
      if kind(at(args, 0, nil)) == "object" && args[0].upsert { js_store_row(self._table, filter) }
      return js_mongo_result(args, js_mongo_outcome(self))
  - name: mongodb.Collection.findAndModify
    params: [filter, sort, "*args"]
    do: return self.update(filter, args...)
  - name: [mongodb.Collection.deleteOne, mongodb.Collection.deleteMany, mongodb.Collection.remove]
    params: [filter, "*args"]
    do: js_mongo_filter(filter); access("delete", self._table, filter)
    returns: js_mongo_result(args, js_record("deletedCount", js_int(), "acknowledged", true))
  - name: [mongodb.Collection.count, mongodb.Collection.countDocuments]
    params: [filter, "*args"]
    do: js_mongo_filter(filter); access("read", self._table, filter)
    returns: js_mongo_result(list(filter, args...), js_int())
  - name: mongodb.Collection.distinct
    params: [field, filter, "*args"]
    do: js_mongo_filter(filter); access("read", self._table, filter)
    returns: js_mongo_result(list(filter, args...), many(js_table_row(self._table, nil)[field]))
  - name: mongodb.Collection.aggregate
    params: [pipeline, "*args"]
    do: return js_mongo_find(object("mongodb.Collection", "_table", ""), pipeline, args, false)
  - name: [mongodb.Collection.insert, mongodb.Collection.insertOne, mongodb.Collection.insertMany, mongodb.Collection.save]
    params: [documents, "*args"]
    do: |
      sink("nosql_injection", "bound", contents(documents))
      js_store_row(self._table, documents)
      access("create", self._table)
      return js_db_reply(args, js_mongo_outcome(self))
  - name: [mongodb.Collection.createIndex, mongodb.Collection.ensureIndex, mongodb.Collection.drop, mongodb.MongoClient.dropCollection]
    params: ["*args"]
    do: return js_db_reply(args, nil)

  # A cursor is also Mongoose's query.
  - name: [mongodb.Cursor.sort, mongodb.Cursor.limit, mongodb.Cursor.skip, mongodb.Cursor.select, mongodb.Cursor.lean, mongodb.Cursor.session,
      mongodb.Cursor.orFail, mongodb.Cursor.collation]
    returns: self
  - name: [mongodb.Cursor.populate, mongodb.Cursor.project]
    do: self._result = cond(kind(self._result) == "list", many(stored("")), stored(""))
    returns: self
  - name: [mongodb.Cursor.where, mongodb.Cursor.find, mongodb.Cursor.filter, mongodb.Cursor.equals, mongodb.Cursor.or, mongodb.Cursor.and]
    params: ["*filters"]
    do: |
      for _, filter := range filters { js_mongo_filter(filter) }
      // The access has been reported without this filter, which may be what ties it to the caller.
      if !known(contents(filters)) { event("requires", "unknown") }
    returns: self
  - name: mongodb.Cursor.$where
    params: [code]
    do: js_mongo_filter(js_record("$where", code))
    returns: self
  - {name: [mongodb.Cursor.toArray, mongodb.Cursor.exec], params: ["*args"], do: "return js_db_reply(args, self._result)"}
  - {name: [mongodb.Cursor.@await, mongodb.Cursor.@items], returns: self._result}
  - {name: mongodb.Cursor.next, params: ["*args"], do: "return js_db_reply(args, oneof(element(self._result), nil))"}
  - {name: mongodb.Cursor.forEach, params: [f], do: "for _, document := range self._result { f(document) }"}

  - name: mongoose.Schema
    do: self.methods, self.statics = js_record(), js_record()
  - name: [mongoose.model, mongodb.MongoClient.model]
    params: [name, schema, collection]
    do: |
      model := object("mongoose.Model", "_table", cond(collection, lower(collection), js_table_name(name)))
      if is(schema, "mongoose.Schema") {
        for _, static := range keys(schema.statics) { assign(model, static, get(schema.statics, static)) }
        escape(schema.methods)
      }
      return model
  - name: [mongoose.Model.@call, mongoose.Model.create]
    params: [values, "*args"]
    do: js_store_row(self._table, values); access("create", self._table)
    returns: js_db_reply(args, js_mongo_document(self))
  - name: [mongoose.Document.set, mongoose.Document.@setmember]
    params: [values, value]
    do: js_update_row(self, cond(kind(values) == "text", js_record(values, value), values))
    returns: self
  - {name: mongoose.Document.save, params: ["*args"], do: 'js_access_row("write", self)', returns: "js_db_reply(args, self)"}
  - {name: [mongoose.Document.remove, mongoose.Document.deleteOne], params: ["*args"], do: 'js_access_row("delete", self)', returns: "js_db_reply(args, self)"}
  - {name: [mongoose.Document.toObject, mongoose.Document.toJSON], returns: 'typed(self, "")'}

helpers:
  - name: js_mongo_document
    params: [collection, chosen]
    returns: typed(js_table_row(collection._table, chosen), cond(is(collection, "mongoose.Model"), "mongoose.Document", ""))
  # A write's reply differs between versions and methods, and may hold the document.
  - name: js_mongo_outcome
    params: [collection]
    returns: reshape(contents(js_table_row(collection._table, nil)))
  - name: js_mongo_result
    params: [args, result]
    returns: object("mongodb.Cursor", "_result", js_db_reply(args, result))
  - name: js_mongo_find
    params: [collection, filter, args, single, action]
    do: |
      js_mongo_filter(filter)
      document := js_mongo_document(collection, access(action || "read", collection._table, filter))
      return js_mongo_result(list(filter, args...), cond(single, oneof(document, nil), many(document)))
  # js_mongo_filter judges each value in a filter. One that may be an object may hold operators, as {"$ne": null} does.
  - name: js_mongo_filter
    params: [filter]
    do: |
      pending := list(filter)
      for level := 0; level < 6; level++ {
        inner := list()
        for _, part := range pending {
          switch {
          case kind(part) == "list": for _, item := range part { push(inner, item) }
          case kind(part) == "object" && !js_is_regexp(part):
            for _, name := range keys(part) {
              value := get(part, name, nil)
              switch {
              case !known(name): sink("nosql_injection", "data", name)
              case one_of(name, "$where", "$function", "$accumulator"):
                if kind(value) != "function" {
                  sink("nosql_injection", "code", contents(value))
                  sink("code_injection", "code", contents(value))
                }
              // In an expression even text, as "$field", is more than a value.
              case name == "$expr": if check(contents(value)) { sink("nosql_injection", "data", contents(value)) }
              case name == "$regex": if check(value) { sink("nosql_injection", "data", contents(value)) }
              case contains(list("$eq", "$ne", "$in", "$nin", "$gt", "$gte", "$lt", "$lte"), name): sink("nosql_injection", "bound", contents(value))
              default: push(inner, value)
              }
              if !known(name) { push(inner, value) }
            }
          case js_may_be_object(part): sink("nosql_injection", "data", part)
          case kind(part) != "function": sink("nosql_injection", "bound", contents(part))
          }
        }
        pending = inner
      }
      for _, part := range pending { sink("nosql_injection", "data", unknown("a deeply nested filter", contents(part))) }
  - name: js_mongo_store
    params: [table, change]
    do: |
      if kind(change) != "object" { return js_store_row(table, contents(change)) }
      for _, name := range keys(change) {
        value := get(change, name, nil)
        if known(name) && has_prefix(name, "$") { js_store_row(table, value) } else { js_store_column(table, name, value) }
      }
