language: javascript
library: Passport, express-jwt and NestJS's AuthGuard
reference: https://www.passportjs.org/concepts/authentication/middleware/

types:
  - {name: nest.AuthGuard}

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

  - name: "@nestjs/passport.AuthGuard"
    params: [strategies]
    do: return cond(known(contents(strategies)) && !passport_is_optional(strategies), lib("nest.AuthGuard"), unknown("a guard that may let anyone through"))
  - {name: nest.AuthGuard}
  # A subclass's handleRequest decides what a failure means.
  - name: nest.AuthGuard.canActivate
    params: [context]
    do: |
      passport_identify(context.req)
      event("requires", cond(declares(self, "handleRequest"), "unknown", "user"))
      return true

helpers:
  - {name: passport_caller, once: true, returns: 'web_principal(unknown("the authenticated caller"))'}
  - {name: passport_is_optional, params: [strategies], returns: 'contains(web_list(strategies), "anonymous") || contains(web_list(strategies), "session")'}
  - name: passport_identify
    params: [req]
    do: |
      web_pass_foreign("passport")
      req.user = passport_caller()
      req.isAuthenticated = func() { return cond(req.user, true, false) }
