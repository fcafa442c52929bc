language: python
library: hashlib, hmac, secrets, random and uuid
reference: https://docs.python.org/3/library/crypto.html

aliases:
  secrets.SystemRandom: random.SystemRandom

types:
  - name: [hashlib.Hash, random.Random, uuid.UUID]
  - {name: random.SystemRandom, extends: [random.Random]}

values:
  - name: [hashlib.Hash.digest_size, hashlib.Hash.block_size]
    value: py_some_int()
  - name: uuid.UUID.hex
    value: restrict(self, `[0-9a-f]{32}`)
  - name: [uuid.UUID.int, uuid.UUID.version]
    value: to_int(number(self))
  - name: uuid.UUID.bytes
    value: mangle(self)
  - name: uuid.UUID.urn
    value: concat("urn:uuid:", py_text(self))
  - name: [uuid.NAMESPACE_DNS, uuid.NAMESPACE_URL, uuid.NAMESPACE_OID]
    value: py_uuid(generated())

functions:
  - {name: hashlib.md5, params: ['data=""'], returns: 'py_hash("md5", data)'}
  - {name: hashlib.sha1, params: ['data=""'], returns: 'py_hash("sha1", data)'}
  - {name: hashlib.sha224, params: ['data=""'], returns: 'py_hash("sha224", data)'}
  - {name: hashlib.sha256, params: ['data=""'], returns: 'py_hash("sha256", data)'}
  - {name: hashlib.sha384, params: ['data=""'], returns: 'py_hash("sha384", data)'}
  - {name: hashlib.sha512, params: ['data=""'], returns: 'py_hash("sha512", data)'}
  - {name: hashlib.sha3_256, params: ['data=""'], returns: 'py_hash("sha3_256", data)'}
  - {name: hashlib.sha3_512, params: ['data=""'], returns: 'py_hash("sha3_512", data)'}
  - {name: hashlib.blake2b, params: ['data=""'], returns: 'py_hash("blake2b", data)'}
  - {name: hashlib.blake2s, params: ['data=""'], returns: 'py_hash("blake2s", data)'}
  - name: hashlib.new
    params: [name, 'data=""']
    returns: py_hash(name, data)
  - name: hashlib.file_digest
    params: [fileobj]
    returns: py_hash("file", py_read(fileobj))
  - name: [hashlib.pbkdf2_hmac, hashlib.scrypt, hmac.digest]
    params: ["*parts", "**named"]
    returns: digest("keyed", contents(parts), contents(named))
  - name: [hmac.new, hmac.HMAC]
    params: [key, msg]
    returns: py_hash("hmac", concat(key, msg || ""))
  - name: hashlib.Hash.update
    params: [data]
    do: self._data = concat(self._data, data)
  - name: hashlib.Hash.digest
    returns: hash_end(self.name, self._data, self._origin)
  - name: hashlib.Hash.hexdigest
    returns: hex_encode(hash_end(self.name, self._data, self._origin))
  - name: hashlib.Hash.copy
    returns: copy(self)
  - name: [hmac.compare_digest, secrets.compare_digest]
    params: [a, b]
    do: event("steady_compare", a, b)
    returns: a == b

  - {name: secrets.token_hex, params: [nbytes], returns: 'random_draw(true, generated(`[0-9a-f]+`), nbytes || 32)'}
  - {name: secrets.token_urlsafe, params: [nbytes], returns: 'random_draw(true, generated(`[A-Za-z0-9_-]+`), nbytes || 32)'}
  - {name: secrets.token_bytes, params: [nbytes], returns: 'random_draw(true, generated(), nbytes || 32)'}
  - {name: [secrets.randbelow, secrets.randbits], returns: 'random_draw(true, to_int(generated(`-?\d+`)))'}
  - {name: secrets.choice, params: [seq], do: 'return random_pick(true, element(py_drain(seq)))'}
  - {name: random.Random, do: 'event("generator", false)'}
  - {name: random.SystemRandom, do: 'event("generator", true)'}
  - name: [random.seed, random.Random.seed]
  - name: [random.randbytes, random.Random.randbytes]
    params: [n]
    returns: random_draw(py_is_secure(self), generated(), n)
  - name: [random.randint, random.randrange, random.getrandbits, random.Random.randint, random.Random.randrange, random.Random.getrandbits]
    returns: random_draw(py_is_secure(self), to_int(generated(`-?\d+`)))
  - name: [random.random, random.uniform, random.gauss, random.normalvariate, random.expovariate, random.triangular,
      random.Random.random, random.Random.uniform, random.Random.gauss, random.Random.normalvariate]
    returns: random_draw(py_is_secure(self), to_float(generated(`-?\d+\.\d+`)))
  - name: [random.choice, random.Random.choice]
    params: [seq]
    do: return random_pick(py_is_secure(self), element(py_drain(seq)))
  - name: [random.choices, random.sample, random.Random.choices, random.Random.sample]
    params: [population]
    do: return many(random_draw(py_is_secure(self), element(py_drain(population))))
  - name: [random.shuffle, random.Random.shuffle]
    params: [x]
    do: shuffle(x); random_draw(py_is_secure(self), generated())

  - {name: uuid.uuid4, returns: 'py_uuid(random_draw(true, generated(), 16))'}
  - {name: [uuid.uuid1, uuid.uuid6], returns: 'py_uuid(random_draw(false, generated()))'}
  - name: uuid.uuid7
    returns: py_uuid(generated())
  - name: [uuid.uuid3, uuid.uuid5]
    params: [namespace, name]
    returns: py_uuid(digest("uuid", namespace, name))
  - name: uuid.UUID
    params: [hex, "**others"]
    do: |
      if hex == nil { return py_uuid(contents(others)) }
      if !is_uuid(hex, "python") { throw(py_error("ValueError", "badly formed hexadecimal UUID string")) }
      return py_uuid(hex)

helpers:
  - name: py_hash
    params: [name, data]
    returns: object("hashlib.Hash", "name", name, "_data", data, "_origin", hash_begin(name))
  # A hash's origin is a value that remembers where the algorithm was chosen.
  - name: hash_begin
    params: [algorithm]
    do: origin := generated(); event("hash_begin", algorithm, origin); return origin
  - name: hash_end
    params: [algorithm, data, origin]
    do: sum := digest(algorithm, data); event("hash", algorithm, data, sum, origin); return sum
  - name: random_draw
    params: [secure, drawn, size]
    do: event("random", secure, drawn, size); return drawn
  - name: random_pick
    params: [secure, picked]
    do: event("random_pick", secure, picked); return picked
  - {name: py_is_secure, params: [generator], returns: 'is(generator, "random.SystemRandom")'}
  - name: py_uuid
    params: [source]
    returns: typed(restrict(source, `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "uuid.UUID")
