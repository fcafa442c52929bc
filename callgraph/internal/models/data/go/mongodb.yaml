language: go
library: the MongoDB driver
reference: https://pkg.go.dev/go.mongodb.org/mongo-driver/mongo

aliases:
  go.mongodb.org/mongo-driver/v2: go.mongodb.org/mongo-driver
  go.mongodb.org/mongo-driver/bson/primitive: go.mongodb.org/mongo-driver/bson

types:
  - name: [go.mongodb.org/mongo-driver/mongo.Client, go.mongodb.org/mongo-driver/mongo.Database, go.mongodb.org/mongo-driver/mongo.Collection,
      go.mongodb.org/mongo-driver/mongo.Cursor, go.mongodb.org/mongo-driver/bson.ObjectID]
  - {name: go.mongodb.org/mongo-driver/bson.M, extends: [builtin.map]}

values:
  - {name: go.mongodb.org/mongo-driver/mongo.ErrNoDocuments, value: go_error("failed")}

functions:
  - {name: go.mongodb.org/mongo-driver/mongo.Connect, returns: 'go_result(object("go.mongodb.org/mongo-driver/mongo.Client"), nil)'}
  - {name: go.mongodb.org/mongo-driver/mongo.Client.Database, returns: object("go.mongodb.org/mongo-driver/mongo.Database")}
  - {name: go.mongodb.org/mongo-driver/mongo.Database.Collection, params: [name], returns: 'object("go.mongodb.org/mongo-driver/mongo.Collection", "table", name)'}
  - name: go.mongodb.org/mongo-driver/mongo.Collection.Find
    params: [ctx, filter]
    returns: go_result(mongo_query(filter, mongo_access("read", self, filter)), nil)
  - name: go.mongodb.org/mongo-driver/mongo.Collection.Aggregate
    params: [ctx, pipeline]
    returns: go_result(mongo_query(pipeline, access("read", self.table, dict("", pipeline))), nil)
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.FindOne, params: [ctx, filter], returns: 'mongo_query(filter, mongo_access("read", self, filter))'}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.FindOneAndDelete, params: [ctx, filter], returns: 'mongo_query(filter, mongo_access("delete", self, filter))'}
  - {name: go.mongodb.org/mongo-driver/mongo.Collection.FindOneAndReplace, params: [ctx, filter], returns: 'mongo_query(filter, mongo_access("write", self, filter))'}
  - name: go.mongodb.org/mongo-driver/mongo.Collection.FindOneAndUpdate
    params: [ctx, filter, update]
    returns: mongo_query(list(filter, update), mongo_access("write", self, filter))
  - name: [go.mongodb.org/mongo-driver/mongo.Collection.UpdateOne, go.mongodb.org/mongo-driver/mongo.Collection.UpdateMany]
    params: [ctx, filter, update]
    do: mongo_query(list(filter, update), mongo_access("write", self, filter))
    returns: go_result(stored(""), nil)
  - name: [go.mongodb.org/mongo-driver/mongo.Collection.DeleteOne, go.mongodb.org/mongo-driver/mongo.Collection.DeleteMany]
    params: [ctx, filter]
    do: mongo_query(filter, mongo_access("delete", self, filter))
    returns: go_result(stored(""), nil)
  - name: go.mongodb.org/mongo-driver/mongo.Collection.ReplaceOne
    params: [ctx, filter]
    do: mongo_query(filter, mongo_access("write", self, filter))
    returns: go_result(stored(""), nil)
  - name: go.mongodb.org/mongo-driver/mongo.Collection.CountDocuments
    params: [ctx, filter]
    do: mongo_query(filter, mongo_access("read", self, filter))
    returns: go_result(stored(""), nil)
  - name: [go.mongodb.org/mongo-driver/mongo.Collection.InsertOne, go.mongodb.org/mongo-driver/mongo.Collection.InsertMany]
    params: [ctx, document]
    sinks: [{class: nosql_injection, context: bound, value: contents(document)}]
    returns: go_result(stored(""), nil)
  - {name: go.mongodb.org/mongo-driver/mongo.Cursor.Next, returns: maybe()}
  - {name: [go.mongodb.org/mongo-driver/mongo.Cursor.Err, go.mongodb.org/mongo-driver/mongo.Cursor.Close], returns: go_may_fail()}
  - {name: go.mongodb.org/mongo-driver/mongo.Cursor.Decode, params: [target], do: 'fill(target, stored("", self.chosen())); return go_may_fail()'}
  - {name: go.mongodb.org/mongo-driver/mongo.Cursor.All, params: [ctx, target], do: return self.Decode(target)}

  - {name: go.mongodb.org/mongo-driver/bson.UnmarshalExtJSON, params: [data, canonical, target], do: 'return go_decode(data, "json", target)'}
  - name: go.mongodb.org/mongo-driver/bson.ObjectIDFromHex
    params: [s]
    returns: go_result(object("go.mongodb.org/mongo-driver/bson.ObjectID", "hex", restrict(s, "[0-9a-f]{24}")), nil)
  - {name: go.mongodb.org/mongo-driver/bson.ObjectID.Hex, returns: 'self.hex || generated("[0-9a-f]{24}")'}

helpers:
  # Judges each value in a query, and gives a cursor. A value of no fixed type may be a document of operators.
  - name: mongo_query
    params: [query, chosen]
    do: |
      mongo_judge(query, 0)
      return object("go.mongodb.org/mongo-driver/mongo.Cursor", "chosen", func() { return chosen })
  # A filter is a bson.M, or a bson.D, whose elements are pairs with or without the names of their fields.
  - name: mongo_access
    params: [action, collection, filter]
    do: |
      if kind(filter) != "map" && kind(filter) != "list" { return access(action, collection.table, dict("", filter)) }
      where := list()
      for name, value := range filter {
        switch {
        case kind(filter) == "map":
        case kind(value) == "list" && len(value) == 2: name, value = value[0], value[1]
        case kind(value) == "object" && has(value, "Key"): name, value = value.Key, value.Value
        default: name = ""
        }
        if kind(value) == "object" && is(value, "go.mongodb.org/mongo-driver/bson.ObjectID") { value = value.hex }
        push(where, cond(known(name), dict(name, value), dict("", list(name, value))))
      }
      return access(action, collection.table, where)
  - name: mongo_judge
    params: [part, depth]
    do: |
      switch {
      case part == nil:
      case depth > 6: sink("nosql_injection", "data", unknown("a deeply nested query", contents(part)))
      case one_of(kind(part), "text", "int", "float", "bool") || is(part, "go.mongodb.org/mongo-driver/bson.ObjectID"): sink("nosql_injection", "bound", contents(part))
      // A bson.E whose fields are not named is a pair. A list of values in its place is judged more strictly, not less.
      case kind(part) == "list" && depth > 0 && len(part) == 2 && kind(part[0]) == "text": mongo_member(part[0], part[1], depth)
      case kind(part) == "list": for _, item := range part { mongo_judge(item, depth+1) }
      case kind(part) == "map": for name, value := range part { mongo_member(name, value, depth) }
      case kind(part) == "object" && !class_of(part) && has(part, "Key"): mongo_member(part.Key, part.Value, depth)
      case kind(part) == "object" && class_of(part) != nil:
        for _, field := range describe(class_of(part)).fields { mongo_member(before(go_tag(field, "bson"), ","), get(part, field.name), depth) }
      case kind(part) == "data": sink("nosql_injection", "data", part)
      default: sink("nosql_injection", "data", unknown("a value of a library's type in a query", contents(part)))
      }
  - name: mongo_member
    params: [name, value, depth]
    do: |
      switch {
      case !known(name): sink("nosql_injection", "data", contents(list(name, value)))
      case one_of(name, "$where", "$function", "$accumulator"): sink("nosql_injection", "code", contents(value))
      // Text is a pattern in the one, and may name a field in the other.
      case one_of(name, "$regex", "$expr"): if check(contents(value)) { sink("nosql_injection", "data", contents(value)) }
      case one_of(name, "$eq", "$ne", "$in", "$nin", "$gt", "$gte", "$lt", "$lte"): sink("nosql_injection", "bound", contents(value))
      default: mongo_judge(value, depth+1)
      }
