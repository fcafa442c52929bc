# Algorithms go by RE2 patterns, on their names in lower case without hyphens.
hashes:
  weak: '^(md[245]|sha1?|rsa(md5|sha1)|ripemd(128|160)?|rmd160|fnv|crc32|adler32)$'
  strong: '^(sha(224|256|384|512)|sha3|shake|blake)'
  keyed: '^hmac'
ciphers:
  weak: '\b(3?des|tripledes|desx|rc[245]|arcfour|blowfish|bf|idea|cast5|pbewith(md5|sha1))'
  ecb: '^(aes\d*/?|camellia\d*)?ecb|/ecb$'
  sound: '(gcm|ccm|eax|ocb|siv|poly1305|oaep)'
  plain: '(cbc|ctr|cfb|ofb)'
# The least size of a key, by NIST SP 800-131A.
key_bits: {rsa: 2048, dsa: 2048, dh: 2048, diffiehellman: 2048, ec: 224}

# What library functions do with their arguments, by the names that models give them.
calls:
  # They wait for it, or make a length of time of it.
  time: [time.Sleep, time.After, time.Tick, time.NewTimer, time.NewTicker, time.AfterFunc, time.Time.Add, time.Timer.Reset, context.WithTimeout,
    time.sleep, asyncio.sleep, gevent.sleep, datetime.timedelta,
    js.setTimeout, js.setInterval, timers/promises.setTimeout,
    java.lang.Thread.sleep, java.time.Duration.ofMillis, java.time.Duration.ofSeconds, java.util.concurrent.TimeUnit.sleep,
    java.util.concurrent.TimeUnit.MILLISECONDS.sleep, java.util.concurrent.TimeUnit.SECONDS.sleep]
  # They send it as an entity tag.
  tag: [org.springframework.http.ResponseEntity.eTag, werkzeug.Response.set_etag]
  # They take it as the key of an entry to read.
  read: [sync.Map.Load, redis.Redis.get, redis.Redis.exists, builtins.dict.get, django.core.cache.Cache.get, js.Map.get, js.Map.has, js.Set.has,
    java.util.Map.get, java.util.Map.containsKey, java.util.Map.getOrDefault]
  # They take their first argument as the key of an entry to write.
  write: [sync.Map.Store, redis.Redis.set, redis.Redis.setex, sync.Map.LoadOrStore, builtins.dict.setdefault, django.core.cache.Cache.set, django.core.cache.Cache.add, js.Map.set,
    java.util.Map.put, java.util.Map.putIfAbsent, java.util.Map.computeIfAbsent, java.util.Map.merge]
  # They find the entry that it names, or else make it.
  memo: [sync.Map.LoadOrStore, builtins.dict.setdefault, django.db.models.QuerySet.get_or_create,
    java.util.Map.putIfAbsent, java.util.Map.computeIfAbsent, java.util.Map.merge]
  # They give the element at that position.
  select: [java.util.List.get]
  # They stand for x[key], and for x[key] = value.
  index: [js.@read]
  set_index: [js.@write]

# Functions that hash a password slowly. `cost` gives the position and keyword of the work factor, where it can be chosen.
# One under `weak` is too small, and one of `enough` is sound, as is the library's own if it is `optional`. A salt may carry it.
slow_hashes:
  - calls: [golang.org/x/crypto/bcrypt.GenerateFromPassword, bcrypt.hash, bcrypt.hashSync, bcrypt.hashpw,
      org.mindrot.jbcrypt.BCrypt.hashpw, org.springframework.security.crypto.bcrypt.BCrypt.hashpw]
    cost: {position: 1, keyword: salt, weak: 10, enough: 10}
  - calls: [bcrypt.gensalt, bcrypt.genSalt, bcrypt.genSaltSync, org.mindrot.jbcrypt.BCrypt.gensalt, org.springframework.security.crypto.bcrypt.BCrypt.gensalt,
      org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder]
    cost: {position: 0, keyword: rounds, weak: 10, enough: 10, optional: true}
  - calls: [golang.org/x/crypto/pbkdf2.Key, crypto.pbkdf2, crypto.pbkdf2Sync, javax.crypto.spec.PBEKeySpec]
    cost: {position: 2, weak: 10000, enough: 100000}
  - calls: [hashlib.pbkdf2_hmac, crypto/pbkdf2.Key]
    cost: {position: 3, keyword: iterations, weak: 10000, enough: 100000}
  - calls: [golang.org/x/crypto/scrypt.Key, hashlib.scrypt]
    cost: {position: 2, keyword: n, weak: 1024, enough: 16384}
  - calls: [golang.org/x/crypto/bcrypt.CompareHashAndPassword, golang.org/x/crypto/argon2.IDKey, bcrypt.checkpw, argon2.PasswordHasher.hash,
      bcrypt.compare, bcrypt.compareSync, crypto.scrypt, crypto.scryptSync, argon2.hash]
