language: go
library: go-ldap
reference: https://pkg.go.dev/github.com/go-ldap/ldap/v3

aliases:
  github.com/go-ldap/ldap/v3: github.com/go-ldap/ldap

functions:
  - name: github.com/go-ldap/ldap.NewSearchRequest
    params: [base, scope, aliases, size, time, types, filter]
    sinks:
      - {class: ldap_injection, context: ldap, value: filter}
      - {class: ldap_injection, context: "ldap:name", value: base}
    returns: unknown("an LDAP search", base, filter)
  - name: github.com/go-ldap/ldap.EscapeFilter
    params: [s]
    returns: replace(replace(replace(replace(replace(s, `\`, `\5c`), "*", `\2a`), "(", `\28`), ")", `\29`), "\x00", `\00`)
