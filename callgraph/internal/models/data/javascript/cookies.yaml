language: javascript
library: the cookies that web frameworks set
reference: https://expressjs.com/en/api.html#res.cookie

functions:
  - name: [express.Response.cookie, fastify.Reply.setCookie]
    params: [name, value, options]
    do: |
      if options == nil { options = js_record() }
      event("cookie", name, value, options.secure, options.httpOnly, options.sameSite)
    returns: self
  # Koa's cookies are HttpOnly unless it is told otherwise, and Secure if the connection is.
  - name: cookies.set
    params: [name, 'value=""', options]
    do: |
      if options == nil { options = js_record() }
      secure := cond(options.secure == nil, maybe(), options.secure)
      event("cookie", name, value, secure, cond(options.httpOnly == nil, true, options.httpOnly), options.sameSite)

helpers:
  # The cookie of express-session is HttpOnly unless it is told otherwise. With "auto", it is Secure if the connection is.
  - name: js_session
    params: [options]
    do: |
      flags := js_record()
      if options != nil && options.cookie != nil { flags = options.cookie }
      secure := cond(flags.secure == "auto", maybe(), flags.secure)
      event("cookie", "connect.sid", generated(), secure, cond(flags.httpOnly == nil, true, flags.httpOnly), flags.sameSite)
      return lib("cookie-session")()
