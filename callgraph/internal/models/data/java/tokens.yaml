language: java
library: the parsers of JJWT and Auth0's java-jwt. A key is looked up before the signature is checked, so its resolver sees whatever the sender wrote
reference: https://github.com/jwtk/jjwt#key-locator

types:
  - {name: io.jsonwebtoken.SigningKeyResolverAdapter}
  - {name: [io.jsonwebtoken.JwtParser, io.jsonwebtoken.JwsHeader, token.Claims, token.Verifier]}

functions:
  - {name: [io.jsonwebtoken.Jwts.parser, io.jsonwebtoken.Jwts.parserBuilder], returns: 'object("io.jsonwebtoken.JwtParser")'}
  - {name: [io.jsonwebtoken.JwtParser.build, io.jsonwebtoken.JwtParser.setSigningKey, io.jsonwebtoken.JwtParser.verifyWith], returns: self}
  - {name: io.jsonwebtoken.JwtParser.setSigningKeyResolver, params: [resolver], do: self.resolver = resolver, returns: self}
  - {name: io.jsonwebtoken.JwtParser.keyLocator, params: [locator], do: self.locator = locator, returns: self}
  - {name: io.jsonwebtoken.JwtParser.@escape, do: 'escape(self.resolver, self.locator)'}
  - name: io.jsonwebtoken.JwtParser.*
    params: ["*args"]
    do: escape(self, args)
    returns: unknown("a token's parser", contents(args))
  # A key that the token itself chooses may be its sender's.
  - name: [io.jsonwebtoken.JwtParser.parseClaimsJws, io.jsonwebtoken.JwtParser.parseSignedClaims]
    params: [token]
    do: return cond(self.resolver == nil && self.locator == nil, token_verify(token), self.parse(token))
  # It accepts a token with no signature.
  - name: io.jsonwebtoken.JwtParser.parse
    params: [token, handler]
    do: |
      header := object("io.jsonwebtoken.JwsHeader", "members", decode(token, "jwt header"))
      if self.resolver != nil { self.resolver.resolveSigningKey(header, decode(token, "jwt claims")) }
      if self.locator != nil { self.locator.locate(header) }
      escape(handler)
      return unknown("a token whose signature may have been checked", token)
  - {name: io.jsonwebtoken.SigningKeyResolverAdapter.resolveSigningKey, params: [header, claims], do: 'return self.resolveSigningKeyBytes(header, claims)'}
  - {name: io.jsonwebtoken.JwsHeader.get, params: [name], returns: 'member(self.members, name)'}
  - {name: io.jsonwebtoken.JwsHeader.getKeyId, returns: 'member(self.members, "kid")'}
  - {name: io.jsonwebtoken.JwsHeader.getAlgorithm, returns: 'member(self.members, "alg")'}

  - {name: com.auth0.jwt.JWT.require, returns: 'object("token.Verifier")'}
  - name: [token.Verifier.build, token.Verifier.withIssuer, token.Verifier.withAudience, token.Verifier.withSubject, token.Verifier.acceptLeeway]
    returns: self
  - {name: token.Verifier.verify, params: [token], do: return token_verify(token)}

  # token.Claims is a verified token, its claims, and one of them.
  - {name: [token.Claims.getBody, token.Claims.getPayload], returns: self}
  - {name: token.Claims.getSubject, returns: 'member(typed(self, ""), "sub")'}
  - {name: token.Claims.get, params: [name], returns: 'member(typed(self, ""), name)'}
  - {name: token.Claims.getClaim, params: [name], returns: 'typed(self.get(name), "token.Claims")'}
  - {name: [token.Claims.asString, token.Claims.asInt, token.Claims.asLong, token.Claims.asBoolean], returns: 'typed(self, "")'}

helpers:
  - name: token_verify
    params: [token]
    do: |
      if maybe() { throw(unknown("the reason why a token is refused", token)) }
      event("requires", "user")
    returns: typed(web_principal(unknown("the claims of a verified token", token)), "token.Claims")
