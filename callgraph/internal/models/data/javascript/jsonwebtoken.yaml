language: javascript
library: jsonwebtoken
reference: https://github.com/auth0/node-jsonwebtoken#usage

functions:
  # Whether a payload can be forged depends on the key and the algorithms, so it is neither trusted nor the attacker's.
  - name: jsonwebtoken.verify
    params: [token, key, "*args"]
    do: |
      if kind(key) == "function" { escape(key) }
      payload, done := unknown("the payload of a verified token", token), js_last_function(args)
      if maybe() {
        error := js_error("Error", unknown("the reason why a token is refused", token))
        if done == nil { throw(error) }
        return done(error)
      }
      event("principal", payload)
      event("requires", "user")
      if done != nil { return done(nil, payload) }
      return payload
