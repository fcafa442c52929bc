language: java
library: serialization, naming and script engines
reference: https://docs.oracle.com/en/java/javase/21/core/serialization-filtering1.html

aliases:
  javax.naming.Context: javax.naming.InitialContext
  javax.naming.directory.DirContext: javax.naming.InitialContext
  javax.naming.directory.InitialDirContext: javax.naming.InitialContext
  javax.naming.ldap.LdapContext: javax.naming.InitialContext
  javax.naming.ldap.InitialLdapContext: javax.naming.InitialContext
  javax.naming.NamingEnumeration: java.util.Iterator
  javax.script.ScriptEngineManager: javax.script.ScriptEngine

types:
  - {name: java.io.ObjectInputStream, extends: [java.io.InputStream], sealed: true}
  - name: [java.io.ObjectInputFilter, java.beans.XMLDecoder, org.yaml.snakeyaml.Yaml, org.yaml.snakeyaml.LoaderOptions, org.yaml.snakeyaml.constructor.SafeConstructor, com.thoughtworks.xstream.XStream,
      javax.naming.InitialContext, javax.naming.directory.SearchControls, javax.naming.directory.SearchResult, javax.script.ScriptEngine, groovy.lang.GroovyShell,
      org.springframework.expression.spel.standard.SpelExpressionParser, org.springframework.expression.Expression,
      org.springframework.expression.spel.support.SimpleEvaluationContext]

values:
  - {name: javax.naming.directory.SearchControls.SUBTREE_SCOPE, value: "2"}

functions:
  - {name: java.io.ObjectInputStream.setObjectInputFilter, params: [filter], do: 'escape(filter); self.filter = filter'}
  - {name: java.io.ObjectInputFilter.Config.createFilter, params: [pattern], returns: 'object("java.io.ObjectInputFilter", "pattern", pattern)'}
  - {name: java.io.ObjectInputFilter.Config.setSerialFilter, params: [filter], do: 'escape(filter); state.java_serial_filter = filter'}
  # A filter that lists classes and rejects the rest stops the attack. What the project's own code lets through is not known.
  - name: [java.io.ObjectInputStream.readObject, java.io.ObjectInputStream.readUnshared]
    do: |
      data, filter := java_read(self), self.filter || state.java_serial_filter
      pattern := cond(is(filter, "java.io.ObjectInputFilter"), filter.pattern, nil)
      switch {
      case pattern != nil && known(pattern) && matches(pattern, `((max\w+=\d+|![^;]+|[\w.$]+|java\.(lang|util|time|math)\.\*|java\.base/\*);)*!\*;?`, "re2", "full"):
      case pattern != nil && known(pattern) && !includes(pattern, "!*") || filter == nil && get(self, "resolveClass", nil) == nil:
        sink("deserialization", "data", data)
      default:
        escape(self)
        sink("deserialization", "data", unknown("which classes the stream's filter lets through", data))
      }
      return decode(data)
  - {name: [java.io.ObjectInputStream.defaultReadObject, java.beans.XMLDecoder.close]}
  - {name: java.beans.XMLDecoder, params: [source], do: 'self.data = java_read(source); java_revive(self.data)'}
  - {name: java.beans.XMLDecoder.readObject, do: return java_revive(self.data)}
  - name: [org.apache.commons.lang3.SerializationUtils.deserialize, org.springframework.util.SerializationUtils.deserialize]
    params: [source]
    do: return java_revive(java_read(source))
  - {name: org.yaml.snakeyaml.Yaml, params: [constructor], do: 'self.safe = is(constructor, "org.yaml.snakeyaml.constructor.SafeConstructor")'}
  - {name: org.yaml.snakeyaml.LoaderOptions.setTagInspector, params: [inspector], do: 'escape(inspector); state.yaml_inspects_tags = true'}
  # From version 2, tags that name classes are refused by default.
  - name: [org.yaml.snakeyaml.Yaml.load, org.yaml.snakeyaml.Yaml.loadAs, org.yaml.snakeyaml.Yaml.loadAll]
    params: [source]
    do: |
      data, release := java_read(source), version("snakeyaml") || ""
      if !self.safe && state.yaml_inspects_tags { return java_revive(unknown("which tags the inspector allows", data)) }
      if self.safe || has_prefix(release, "2.") { return decode(data, "yaml") }
      return java_revive(data)
  # From version 1.4.18, only listed types are allowed by default.
  - name: com.thoughtworks.xstream.XStream.fromXML
    params: [source]
    do: |
      data := java_read(source)
      if !self.open && (self.restricted || matches(version("xstream") || "", `1\.4\.(1[89]|[2-9]\d)`, "re2", "prefix")) {
        return java_revive(unknown("which types XStream allows", data))
      }
      return java_revive(data)
  - name: com.thoughtworks.xstream.XStream.addPermission
    params: [permission]
    do: if permission == lib("com.thoughtworks.xstream.security.AnyTypePermission.ANY") { self.open = true } else { self.restricted = true }
  - name: [com.thoughtworks.xstream.XStream.alias, com.thoughtworks.xstream.XStream.allowTypes, com.thoughtworks.xstream.XStream.setClassLoader,
      com.thoughtworks.xstream.XStream.ignoreUnknownElements]

  - {name: [javax.naming.InitialContext, javax.naming.InitialContext.close, javax.naming.directory.SearchControls.*]}
  # A name may be the URL of a server whose answer is loaded as an object.
  - name: [javax.naming.InitialContext.lookup, javax.naming.InitialContext.doLookup]
    params: [name]
    do: |
      sink("ldap_injection", "ldap:name", java_text(name))
      if !has_prefix(lead(java_text(name)), "java:") { sink("deserialization", "url", java_text(name)); java_fetch(name) }
      return unknown("an object from a naming service", name)
  # Arguments that fill {0} in a filter are escaped.
  - name: javax.naming.InitialContext.search
    params: [base, filter]
    do: |
      sink("ldap_injection", "ldap:name", java_text(base))
      if kind(filter) != "object" { sink("ldap_injection", "ldap", filter) }
      return java_iterator(many(object("javax.naming.directory.SearchResult")))
  - name: [javax.naming.InitialContext.getAttributes, javax.naming.InitialContext.modifyAttributes, javax.naming.InitialContext.createSubcontext,
      javax.naming.InitialContext.destroySubcontext, javax.naming.InitialContext.bind, javax.naming.InitialContext.unbind]
    params: [name]
    sinks:
      - {class: ldap_injection, context: "ldap:name", value: java_text(name)}
    returns: object("javax.naming.directory.SearchResult")
  - {name: java.util.Iterator.hasMore, do: return self.hasNext()}
  - {name: javax.naming.directory.SearchResult.getAttributes, returns: self}
  - {name: javax.naming.directory.SearchResult.get, params: [name], returns: 'cond(kind(name) == "text", self, stored(""))'}
  - {name: [javax.naming.directory.SearchResult.getName, javax.naming.directory.SearchResult.getNameInNamespace, javax.naming.directory.SearchResult.toString], returns: 'stored("")'}
  - {name: javax.naming.ldap.Rdn.escapeValue, params: [s], returns: java_escape_name(java_text(s))}

  - {name: [javax.script.ScriptEngine.getEngineByName, javax.script.ScriptEngine.getEngineByExtension, javax.script.ScriptEngine.getEngineByMimeType], returns: self}
  - name: [javax.script.ScriptEngine.eval, javax.script.ScriptEngine.compile, groovy.lang.GroovyShell.evaluate, groovy.lang.GroovyShell.parse, groovy.util.Eval.me]
    params: [source, "*bindings"]
    do: |
      sink("code_injection", "code", java_read(source))
      escape(bindings)
      return unknown("the result of a script", java_read(source))
  - {name: javax.script.ScriptEngine.put, params: [name, value], do: escape(value)}
  - name: [ognl.Ognl.getValue, ognl.Ognl.parseExpression, org.mvel2.MVEL.eval, org.mvel2.MVEL.compileExpression]
    params: [source, "*context"]
    do: return java_evaluate(source, context)
  - name: [org.springframework.expression.spel.standard.SpelExpressionParser.parseExpression, org.springframework.expression.ExpressionParser.parseExpression]
    params: [source]
    returns: object("org.springframework.expression.Expression", "source", source, "parsed", sink("template_injection", "code", source))
  # A simple context gives an expression no types, constructors or beans.
  - name: [org.springframework.expression.Expression.getValue, org.springframework.expression.Expression.setValue]
    params: ["*context"]
    do: |
      if !is(at(context, 0, nil), "org.springframework.expression.spel.support.SimpleEvaluationContext") { return java_evaluate(self.source, context) }
      withdraw(self.parsed)
      return unknown("the result of an expression", self.source, contents(context))
  - {name: org.springframework.expression.spel.support.SimpleEvaluationContext.*, returns: 'object("org.springframework.expression.spel.support.SimpleEvaluationContext")'}

helpers:
  - {name: java_revive, params: [data], sinks: [{class: deserialization, context: data, value: data}], returns: decode(data)}
  - name: java_evaluate
    params: [source, context]
    sinks:
      - {class: template_injection, context: code, value: source}
    do: escape(context)
    returns: unknown("the result of an expression", source)
