language: java
library: Jackson, Gson and org.json
reference: https://github.com/FasterXML/jackson-databind

aliases:
  com.fasterxml.jackson.databind.json.JsonMapper: com.fasterxml.jackson.databind.ObjectMapper
  com.google.gson.GsonBuilder: com.google.gson.Gson
  com.google.gson.JsonElement: com.fasterxml.jackson.databind.JsonNode
  com.google.gson.JsonObject: com.fasterxml.jackson.databind.JsonNode
  org.json.JSONArray: org.json.JSONObject

types:
  # A node's `content` is decoded data, or a map that the project fills.
  - {name: [com.fasterxml.jackson.databind.ObjectMapper, com.fasterxml.jackson.databind.JsonNode, com.google.gson.Gson]}
  - {name: org.json.JSONObject, extends: [com.fasterxml.jackson.databind.JsonNode]}
  - {name: [com.fasterxml.jackson.core.type.TypeReference, com.google.gson.reflect.TypeToken], sealed: true}
  - {name: com.fasterxml.jackson.core.JsonProcessingException, extends: [java.io.IOException], sealed: true}

functions:
  - name: [com.fasterxml.jackson.databind.ObjectMapper.builder, com.fasterxml.jackson.databind.ObjectMapper.configure, com.fasterxml.jackson.databind.ObjectMapper.enable,
      com.fasterxml.jackson.databind.ObjectMapper.disable, com.fasterxml.jackson.databind.ObjectMapper.build, com.fasterxml.jackson.databind.ObjectMapper.findAndRegisterModules,
      com.fasterxml.jackson.databind.ObjectMapper.writer, com.fasterxml.jackson.databind.ObjectMapper.writerWithDefaultPrettyPrinter]
    do: return cond(kind(self) == "object", self, object("com.fasterxml.jackson.databind.ObjectMapper"))
  # With default typing the document names the classes to make.
  - {name: [com.fasterxml.jackson.databind.ObjectMapper.enableDefaultTyping, com.fasterxml.jackson.databind.ObjectMapper.enableDefaultTypingAsProperty], do: 'self.typing = "any"', returns: self}
  - name: [com.fasterxml.jackson.databind.ObjectMapper.activateDefaultTyping, com.fasterxml.jackson.databind.ObjectMapper.activateDefaultTypingAsProperty, com.fasterxml.jackson.databind.ObjectMapper.setDefaultTyping]
    do: self.typing = "validated"
    returns: self
  - name: [com.fasterxml.jackson.databind.ObjectMapper.readValue, com.google.gson.Gson.fromJson]
    params: [source, class]
    do: |
      document := cond(java_is_file(source), file(java_touch(source)), cond(is(source, "java.net.URL"), java_open_url(source), java_read(source)))
      if self.typing == "any" { java_revive(document) }
      if self.typing == "validated" || json_names_classes(class) { java_revive(unknown("which types the mapper allows", document)) }
      return json_as(class, decode(document, "json"))
  - {name: com.fasterxml.jackson.databind.ObjectMapper.convertValue, params: [x, class], do: 'return json_as(class, reshape(contents(x)))'}
  - {name: [com.fasterxml.jackson.databind.ObjectMapper.readTree, com.google.gson.JsonParser.parseString], params: [source], do: 'return json_node(decode(java_read(source), "json"))'}
  - {name: [com.fasterxml.jackson.databind.ObjectMapper.writeValueAsString, com.fasterxml.jackson.databind.ObjectMapper.writeValueAsBytes], params: [x], do: return json_encode(contents(x))}
  - name: com.fasterxml.jackson.databind.ObjectMapper.writeValue
    params: [out, x]
    do: lib("java.nio.file.Files.copy")(java_stream(json_encode(contents(x))), out)
  - {name: [com.google.gson.Gson.create, com.google.gson.Gson.setPrettyPrinting, com.google.gson.Gson.serializeNulls], returns: self}
  - {name: com.google.gson.Gson.disableHtmlEscaping, do: self.raw = true, returns: self}
  - {name: com.google.gson.Gson.toJson, params: [x, out], do: 'json := json_encode(contents(x), !self.raw); if is(out, "java.io.OutputStream") { out.write(json) }; return json'}

  - name: [org.json.JSONObject, com.fasterxml.jackson.databind.JsonNode]
    params: [source]
    do: self.content = cond(source == nil, dict(), cond(kind(source) == "map", source, decode(contents(source), "json")))
  - {name: com.fasterxml.jackson.databind.ObjectMapper.createObjectNode, returns: json_node(dict())}
  - name: [com.fasterxml.jackson.databind.JsonNode.put, com.fasterxml.jackson.databind.JsonNode.addProperty]
    params: ["*args"]
    do: |
      if kind(self.content) != "map" { self.content = dict(each_key(self.content), each(self.content)) }
      put(self.content, cond(len(args) == 1, len(self.content), args[0]), args[len(args)-1])
      return self
  - name: [com.fasterxml.jackson.databind.JsonNode.get, com.fasterxml.jackson.databind.JsonNode.path, com.fasterxml.jackson.databind.JsonNode.getAsJsonObject,
      org.json.JSONObject.getJSONObject, org.json.JSONObject.getJSONArray]
    params: [key]
    do: |
      if key == nil { return self }
      found := json_member(self, key)
      return cond(kind(found) == "object", found, json_node(found))
  - {name: [org.json.JSONObject.get, org.json.JSONObject.getString, org.json.JSONObject.optString], params: [key, fallback], do: 'found := json_member(self, key); return cond(fallback == nil, found, oneof(found, fallback))'}
  - {name: [org.json.JSONObject.getInt, org.json.JSONObject.getLong, org.json.JSONObject.optInt], params: [key], returns: 'to_int(json_member(self, key))'}
  - {name: [com.fasterxml.jackson.databind.JsonNode.asText, com.fasterxml.jackson.databind.JsonNode.textValue, com.fasterxml.jackson.databind.JsonNode.getAsString], returns: text(self.content)}
  - {name: [com.fasterxml.jackson.databind.JsonNode.asInt, com.fasterxml.jackson.databind.JsonNode.asLong, com.fasterxml.jackson.databind.JsonNode.getAsInt], returns: to_int(self.content)}
  - {name: [com.fasterxml.jackson.databind.JsonNode.has, com.fasterxml.jackson.databind.JsonNode.hasNonNull, com.fasterxml.jackson.databind.JsonNode.isNull, com.fasterxml.jackson.databind.JsonNode.asBoolean], returns: maybe()}
  - {name: [com.fasterxml.jackson.databind.JsonNode.size, org.json.JSONObject.length], returns: java_count(contents(self.content))}
  - {name: com.fasterxml.jackson.databind.JsonNode.iterator, returns: many(json_node(each(contents(self.content))))}
  - {name: com.fasterxml.jackson.databind.JsonNode.toString, returns: json_encode(contents(self.content))}

helpers:
  - {name: json_node, params: [content], returns: 'object("com.fasterxml.jackson.databind.JsonNode", "content", content)'}
  - {name: json_member, params: [node, key], returns: 'cond(kind(node.content) == "map", at(node.content, key, nil), member(node.content, key))'}
  - {name: json_as, params: [class, data], do: 'return cond(kind(class) == "class", coerce(class, data), data)'}
  # @JsonTypeInfo lets a document name the class of a value, here or in a field's type.
  - name: json_names_classes
    params: [class, "depth=0"]
    do: |
      if depth > 2 || web_about(class) == nil { return false }
      for _, owner := range web_lineage(web_about(class)) {
        if json_is_typed_by_class(owner.marks) { return true }
        for _, field := range owner.info.fields {
          if field.annotations && json_is_typed_by_class(web_marks(field)) || field.type_ && json_names_classes(field.type_.class, depth+1) { return true }
        }
      }
      return false
  - name: json_is_typed_by_class
    params: [marks]
    returns: one_of(web_constant(web_value(web_mark(marks, "com.fasterxml.jackson.annotation.JsonTypeInfo"), "use")), "CLASS", "MINIMAL_CLASS")
