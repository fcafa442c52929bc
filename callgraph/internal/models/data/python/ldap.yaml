language: python
library: ldap3 and python-ldap
reference: https://ldap3.readthedocs.io/en/latest/searches.html

aliases:
  ldap.ldapobject.ReconnectLDAPObject: ldap.initialize
  ldap.ldapobject.SimpleLDAPObject: ldap.initialize

types:
  - name: [ldap3.Server, ldap3.Connection, ldap.Connection]
  - {name: [ldap.LDAPError, ldap.INVALID_CREDENTIALS, ldap3.core.exceptions.LDAPException], extends: [builtins.Exception]}

values:
  - name: [ldap3.Connection.entries, ldap3.Connection.response]
    value: many(stored(""))

functions:
  - name: [ldap3.Server, ldap3.Connection, ldap.Connection.set_option, ldap.Connection.start_tls_s, ldap.Connection.unbind,
      ldap.Connection.unbind_s, ldap.Connection.simple_bind, ldap.Connection.simple_bind_s]
  - name: [ldap3.Connection.bind, ldap3.Connection.unbind, ldap3.Connection.open, ldap3.Connection.start_tls]
    returns: maybe()
  - name: ldap3.Connection.search
    params: [search_base, search_filter]
    do: py_ldap_search(search_base, search_filter)
    returns: maybe()
  - name: ldap.initialize
    returns: object("ldap.Connection")
  - name: [ldap.Connection.search, ldap.Connection.search_s, ldap.Connection.search_st, ldap.Connection.search_ext, ldap.Connection.search_ext_s]
    params: [base, scope, filterstr]
    returns: py_ldap_search(base, filterstr)

  - name: ldap3.utils.conv.escape_filter_chars
    params: [text]
    returns: py_ldap_escape(py_text(text))
  - name: ldap.filter.escape_filter_chars
    params: [assertion_value]
    returns: py_ldap_escape(assertion_value)
  - name: ldap.filter.filter_format
    params: [filter_template, assertion_values]
    do: return format("percent", filter_template, py_map(func(value) { return py_ldap_escape(value) }, py_drain(assertion_values)))
  - name: [ldap3.utils.dn.escape_rdn, ldap.dn.escape_dn_chars]
    params: [s]
    do: |
      for _, special := range list(`\`, ",", "+", `"`, "<", ">", ";", "=") { s = replace(s, special, concat(`\`, special)) }
      return s

helpers:
  - name: py_ldap_search
    params: [base, filter]
    sinks:
      - {class: ldap_injection, context: ldap, value: py_text(filter)}
      - {class: ldap_injection, context: "ldap:name", value: py_text(base)}
    returns: many(stored(""))
  - name: py_ldap_escape
    params: [s]
    returns: replace(replace(replace(replace(replace(s, `\`, `\5c`), "*", `\2a`), "(", `\28`), ")", `\29`), "\x00", `\00`)
