language: python
library: Redis, mail, SSH, FTP and password and token libraries
reference: https://redis.readthedocs.io/en/stable/commands.html

aliases:
  redis.StrictRedis: redis.Redis
  redis.asyncio: redis
  smtplib.SMTP_SSL: smtplib.SMTP
  ftplib.FTP_TLS: ftplib.FTP
  jose.jwt: jwt

types:
  - name: [redis.Redis, smtplib.SMTP, ftplib.FTP, paramiko.SSHClient, argon2.PasswordHasher, passlib.context.CryptContext]
  - name: [redis.RedisError, smtplib.SMTPException, jwt.PyJWTError, jwt.InvalidTokenError, jwt.ExpiredSignatureError, jwt.DecodeError]
    extends: [builtins.Exception]

functions:
  # Redis's keys are not told apart.
  - name: [redis.Redis, redis.from_url, redis.Redis.from_url, redis.Redis.pipeline]
    returns: object("redis.Redis")
  - name: [redis.Redis.set, redis.Redis.setnx, redis.Redis.append, redis.Redis.lpush, redis.Redis.rpush, redis.Redis.sadd, redis.Redis.hset,
      redis.Redis.hmset, redis.Redis.zadd, redis.Redis.setex, redis.Redis.publish]
    params: [name, "*values", "**named"]
    do: store("redis.value", bundle(contents(values), contents(named)))
    returns: py_some_int()
  - name: [redis.Redis.get, redis.Redis.getdel, redis.Redis.hget, redis.Redis.lpop, redis.Redis.rpop, redis.Redis.spop, redis.Redis.lindex]
    returns: oneof(stored("redis.value"), nil)
  - name: [redis.Redis.hgetall, redis.Redis.hmget, redis.Redis.lrange, redis.Redis.smembers, redis.Redis.zrange, redis.Redis.blpop, redis.Redis.brpop]
    returns: stored("redis.value")
  - name: [redis.Redis.incr, redis.Redis.incrby, redis.Redis.decr, redis.Redis.hincrby, redis.Redis.exists, redis.Redis.delete, redis.Redis.hdel,
      redis.Redis.expire, redis.Redis.ttl, redis.Redis.llen, redis.Redis.srem, redis.Redis.sismember, redis.Redis.ping, redis.Redis.close]
    returns: py_some_int()
  - name: redis.Redis.eval
    params: [script]
    sinks:
      - {class: code_injection, context: code, value: script}
    returns: stored("")

  - name: [smtplib.SMTP, smtplib.SMTP.connect, ftplib.FTP, ftplib.FTP.connect, paramiko.SSHClient.connect]
    params: [host, hostname]
    do: if host || hostname { py_connect(list(host || hostname)) }
  - name: [smtplib.SMTP.ehlo, smtplib.SMTP.starttls, smtplib.SMTP.login, smtplib.SMTP.sendmail, smtplib.SMTP.send_message, smtplib.SMTP.quit,
      ftplib.FTP.login, ftplib.FTP.quit, paramiko.SSHClient, paramiko.SSHClient.set_missing_host_key_policy,
      paramiko.SSHClient.load_system_host_keys, paramiko.SSHClient.close]
  - name: paramiko.SSHClient.exec_command
    params: [command]
    returns: many(py_stream(py_shell(command)))
  - name: [pexpect.run, pexpect.spawn]
    params: [command]
    returns: py_execute(shell_split(command))
  - name: email.utils.parseaddr
    params: [addr]
    returns: mangle(addr), py_some_of(addr)
  - name: email.utils.formataddr
    params: [pair]
    returns: mangle(contents(pair))
  - name: email.utils.make_msgid
    returns: generated(`<[\w.]+@[\w.-]+>`)

  - name: [bcrypt.hashpw, bcrypt.gensalt, argon2.PasswordHasher.hash, passlib.context.CryptContext.hash]
    params: ["*parts"]
    returns: restrict(bundle(generated(), contents(parts)), `\$[A-Za-z0-9$./+=,-]+`)
  - name: [argon2.PasswordHasher, passlib.context.CryptContext]
  - name: [bcrypt.checkpw, passlib.context.CryptContext.verify]
    params: [password, hash]
    do: event("verify_password", password, hash)
    returns: maybe()
  - name: argon2.PasswordHasher.verify
    params: [hash, password]
    do: event("verify_password", password, hash)
    returns: maybe()
  - name: jwt.encode
    params: [payload]
    returns: restrict(contents(payload), `[\w-]+\.[\w-]+\.[\w-]*`)
  # The claims of a verified token are what its issuer wrote.
  - name: jwt.decode
    params: [jwt, key, algorithms, options, verify=true]
    do: |
      if !verify || !at(options || dict(), "verify_signature", true) { return decode(jwt, "json") }
      if maybe() { throw(unknown("the reason why a token is refused")) }
      event("requires", "user")
    returns: web_principal(unknown("the claims of a signed token", jwt))
  - name: [jwt.get_unverified_header, jwt.get_unverified_claims]
    params: [jwt]
    returns: decode(jwt, "json")

  - name: [bleach.clean, nh3.clean]
    params: [text, tags, attributes, protocols]
    returns: cond(tags == nil && attributes == nil && protocols == nil, html_escape(text, "&<>", "python"), unknown("an HTML cleaner's own allow list", text))
  # These pass raw HTML through.
  - name: [markdown.markdown, markdown2.markdown]
    params: [text, "**options"]
    returns: cond(has(options, "safe_mode") || has(options, "extensions") && !known(contents(options)), unknown("Markdown's options", text), concat("<p>", text, "</p>"))
  - name: slugify.slugify
    params: [text]
    returns: restrict(text, `[a-z0-9-]*`)
