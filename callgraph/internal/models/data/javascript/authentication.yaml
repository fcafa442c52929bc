language: javascript
library: Passport, and the JWT guards of Express, Koa, Fastify, NestJS and jose
reference: https://www.passportjs.org/concepts/authentication/middleware/

types:
  - name: [nest.AuthGuard, jwt.Verification, "@nestjs/jwt.JwtService"]

functions:
  - {name: passport.initialize, returns: 'express_middleware(func(req) { web_pass_foreign("passport") })'}
  - {name: passport.session, returns: express_middleware(passport_identify)}
  # With a callback, the application decides what a failure means. Two strategies never fail.
  - name: passport.authenticate
    params: [strategies, "*args"]
    do: |
      if js_last_function(args) != nil || !known(contents(strategies)) {
        escape(args...)
        return unknown("Passport's middleware", strategies)
      }
      return express_middleware(func(req) {
        passport_identify(req)
        if !passport_is_optional(strategies) { event("requires", "user") }
      })
  - name: [express-jwt, express-jwt.expressjwt]
    params: [options]
    do: |
      property := options.requestProperty || options.userProperty || cond(web_major("express-jwt", 8) < 7, "user", "auth")
      required := options.credentialsRequired != false
      escape(options)
      guard := express_middleware(func(req) {
        assign(req, property, passport_caller())
        if required { event("requires", "user") }
      })
      guard.unless = func(exceptions) {
        escape(exceptions)
        return unknown("express-jwt's middleware with exceptions")
      }
      return guard
  - name: connect-ensure-login.ensureLoggedIn
    returns: express_middleware(func(req) { event("requires", "user") })
  - name: koa-jwt
    params: [options]
    do: |
      property, required := options.key || "user", !options.passthrough
      escape(options)
      guard := koa_middleware(func(ctx) {
        assign(ctx.state, property, passport_caller())
        if required { event("requires", "user") }
      })
      guard.unless = func(exceptions) {
        escape(exceptions)
        return unknown("koa-jwt's middleware with exceptions")
      }
      return guard

  - name: fastify.Request.jwtVerify
    params: ["*args"]
    do: |
      if done := js_last_function(args); done != nil { return unknown("a token's verification", done) }
      return jwt_verification(nil, func(claims) { self.user = claims; return claims })
  - name: jose.jwtVerify
    params: [token, key]
    do: escape(key)
    returns: jwt_verification(token, func(claims) { return js_record("payload", claims, "protectedHeader", unknown("a token's header", token)) })
  - {name: "@nestjs/jwt.JwtService.verify", params: [token], do: 'return js_await(self.verifyAsync(token))'}
  - {name: "@nestjs/jwt.JwtService.verifyAsync", params: [token], returns: 'jwt_verification(token, func(claims) { return claims })'}
  # Unlike other promises this one is not its value: it keeps nobody out unless it is waited for.
  - {name: jwt.Verification.@await, do: return self.then(nil)}
  - {name: jwt.Verification.catch, params: [refused], do: 'return self.then(nil, refused)'}
  - name: jwt.Verification.then
    params: [accepted, refused]
    do: |
      if maybe() {
        if refused == nil { throw(jwt_refusal()) }
        return refused(jwt_refusal())
      }
      event("requires", "user")
      result := self._accept()
      return cond(accepted == nil, result, accepted(result))

  - name: "@nestjs/passport.AuthGuard"
    params: [strategies]
    do: return cond(known(contents(strategies)) && !passport_is_optional(strategies), lib("nest.AuthGuard"), unknown("a guard that may let anyone through"))
  - {name: nest.AuthGuard}
  # A subclass's handleRequest decides what a failure means.
  - name: nest.AuthGuard.canActivate
    params: [context]
    do: |
      if maybe() { throw(jwt_refusal()) }
      passport_identify(context.req)
      event("requires", cond(declares(self, "handleRequest"), "unknown", "user"))
      return true

helpers:
  - {name: jwt_refusal, returns: 'unknown("the reason why a token is refused")'}
  - name: jwt_verification
    params: [token, result]
    returns: object("jwt.Verification", "_accept", func() { return result(web_principal(unknown("the payload of a verified token", token))) })
  - {name: passport_caller, once: true, returns: 'web_principal(unknown("the authenticated caller"))'}
  - {name: passport_is_optional, params: [strategies], returns: 'contains(web_list(strategies), "anonymous") || contains(web_list(strategies), "session")'}
  - name: passport_identify
    params: [req]
    do: |
      web_pass_foreign("passport")
      req.user = passport_caller()
      req.isAuthenticated = func() { return cond(req.user, true, false) }
