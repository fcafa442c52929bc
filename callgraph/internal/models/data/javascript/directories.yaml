language: javascript
library: ldapjs, ldapts and xpath
reference: https://github.com/ldapjs/node-ldapjs/blob/master/docs/client.md

types:
  - name: [ldapjs.Client, ldapjs.Search]

functions:
  - {name: [ldapjs.createClient, ldapts.Client], returns: object("ldapjs.Client")}
  - name: [ldapjs.Client.bind, ldapjs.Client.unbind]
    params: ["*args"]
    do: return js_db_reply(args, nil)
  # A filter that is an object is encoded field by field, and never parsed.
  - name: ldapjs.Client.search
    params: [base, options, "*args"]
    do: |
      filter := cond(kind(options) == "object", options.filter, options)
      sink("ldap_injection", "ldap:name", text(base))
      if kind(filter) != "function" { sink("ldap_injection", cond(kind(filter) == "object", "bound", "ldap"), contents(filter)) }
      return js_db_reply(list(options, args...), object("ldapjs.Search", "searchEntries", many(stored(""))))
  - name: [ldapjs.EqualityFilter, ldapts.EqualityFilter]
    params: [options]
    returns: js_record("attribute", options.attribute, "value", options.value)
  - name: [ldapjs.Search.on, ldapjs.Search.once]
    params: [event, listener]
    do: js_later(listener, stored(""))
    returns: self

  - name: [xpath.select, xpath.select1, xpath.evaluate]
    params: [expression, node]
    sinks:
      - {class: xpath_injection, context: xpath, value: text(expression)}
    returns: decode(contents(node), "xml")
  - {name: xpath.useNamespaces, returns: lib("xpath.select")}
