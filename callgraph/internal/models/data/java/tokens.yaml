language: java
library: the parser of JJWT. A key is looked up before the signature is checked, so its resolver sees whatever the sender wrote
reference: https://github.com/jwtk/jjwt#key-locator

types:
  - {name: io.jsonwebtoken.SigningKeyResolverAdapter}
  - {name: [io.jsonwebtoken.JwtParser, io.jsonwebtoken.JwsHeader]}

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
  - name: [io.jsonwebtoken.JwtParser.parse, io.jsonwebtoken.JwtParser.parseClaimsJws, io.jsonwebtoken.JwtParser.parseSignedClaims]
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
