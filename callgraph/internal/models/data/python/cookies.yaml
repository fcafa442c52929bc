language: python
library: the cookies that web frameworks set
reference: https://werkzeug.palletsprojects.com/en/stable/wrappers/#werkzeug.wrappers.Response.set_cookie

functions:
  - name: [werkzeug.Response.set_cookie, django.http.HttpResponseBase.set_cookie, aiohttp.web.Response.set_cookie]
    params: [key, 'value=""', max_age, expires, path, domain, secure, httponly, samesite]
    do: event("cookie", key, value, secure, httponly, samesite)
  - name: starlette.Response.set_cookie
    params: [key, 'value=""', max_age, expires, path, domain, secure, httponly, 'samesite="lax"']
    do: event("cookie", key, value, secure, httponly, samesite)
