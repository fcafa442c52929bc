language: java
library: Spring's ResponseCookie
reference: https://docs.spring.io/spring-framework/docs/current/javadoc-api/org/springframework/http/ResponseCookie.html

types:
  - {name: spring.builder.Cookie}

functions:
  - name: org.springframework.http.ResponseCookie.from
    params: [name, 'value=""']
    returns: object("spring.builder.Cookie", "_name", name, "_value", value)
  - {name: spring.builder.Cookie.value, params: [value], do: self._value = value, returns: self}
  - {name: spring.builder.Cookie.secure, params: [on], do: self._secure = on, returns: self}
  - {name: spring.builder.Cookie.httpOnly, params: [on], do: self._httpOnly = on, returns: self}
  - {name: spring.builder.Cookie.sameSite, params: [mode], do: self._sameSite = mode, returns: self}
  - {name: [spring.builder.Cookie.path, spring.builder.Cookie.domain, spring.builder.Cookie.maxAge, spring.builder.Cookie.partitioned], returns: self}
  # What is built cannot be changed, and is of no use but to be sent.
  - name: spring.builder.Cookie.build
    do: event("cookie", self._name, self._value, self._secure, self._httpOnly, self._sameSite, self)
    returns: unknown("a cookie", self._name, self._value)
