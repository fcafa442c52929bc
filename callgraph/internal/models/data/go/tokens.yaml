language: go
library: golang-jwt and chi's jwtauth
reference: https://pkg.go.dev/github.com/golang-jwt/jwt/v5

aliases:
  github.com/golang-jwt/jwt/v4: github.com/golang-jwt/jwt
  github.com/golang-jwt/jwt/v5: github.com/golang-jwt/jwt
  github.com/go-chi/jwtauth/v5: github.com/go-chi/jwtauth
  github.com/dgrijalva/jwt-go: github.com/golang-jwt/jwt

types:
  - {name: github.com/golang-jwt/jwt.Token}

functions:
  - {name: github.com/golang-jwt/jwt.Parse, params: [token, key], do: 'return jwt_parse(token, key, func(claims) { return claims })'}
  - name: github.com/golang-jwt/jwt.ParseWithClaims
    params: [token, target, key]
    do: return jwt_parse(token, key, func(claims) { fill(target, claims); return target })

  # The verifier only notes what it found. The authenticator refuses.
  - {name: github.com/go-chi/jwtauth.Verifier, returns: go_pass}
  - {name: github.com/go-chi/jwtauth.Authenticator, params: [next], do: 'return cond(kind(next) == "data" || next == nil, go_requiring("user"), go_requiring("user")(next))'}
  - name: github.com/go-chi/jwtauth.FromContext
    do: return unknown("a token"), web_principal(unknown("the claims of a verified token")), go_may_fail()

helpers:
  # A token that is refused comes back all the same, with the claims that its sender wrote.
  - name: jwt_parse
    params: [text, key, decoded]
    do: |
      token := object("github.com/golang-jwt/jwt.Token", "Raw", text, "Header", decode(text, "jwt header"), "Method", unknown("a token's signing method"),
        "Claims", decode(text, "jwt claims"), "Valid", false)
      if key != nil { key(token) }
      if maybe() {
        token.Claims = decoded(token.Claims)
        return token, go_error("token is invalid")
      }
      event("requires", "user")
      token.Claims, token.Valid = decoded(web_principal(unknown("the claims of a verified token", text))), true
      return token, nil
  - name: go_requiring
    params: [level]
    do: |
      return func(next) {
        return func(w, r) {
          event("requires", level)
          next.ServeHTTP(w, r)
        }
      }
