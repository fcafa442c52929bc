language: python
library: hashlib, hmac, secrets, random and uuid
reference: https://docs.python.org/3/library/crypto.html

aliases:
  random.SystemRandom: random.Random
  secrets.SystemRandom: random.Random

types:
  - name: [hashlib.Hash, random.Random, uuid.UUID]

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
    returns: digest(self.name, self._data)
  - name: hashlib.Hash.hexdigest
    returns: hex_encode(digest(self.name, self._data))
  - name: hashlib.Hash.copy
    returns: copy(self)
  - name: [hmac.compare_digest, secrets.compare_digest]
    params: [a, b]
    do: event("steady_compare", a, b)
    returns: a == b

  - name: secrets.token_hex
    returns: generated(`[0-9a-f]+`)
  - name: secrets.token_urlsafe
    returns: generated(`[A-Za-z0-9_-]+`)
  - name: [secrets.token_bytes, random.randbytes, random.Random.randbytes]
    returns: generated()
  - name: [random.Random, random.seed, random.Random.seed]
  - name: [secrets.randbelow, secrets.randbits, random.randint, random.randrange, random.getrandbits,
      random.Random.randint, random.Random.randrange, random.Random.getrandbits]
    returns: to_int(generated(`-?\d+`))
  - name: [random.random, random.uniform, random.gauss, random.normalvariate, random.expovariate, random.triangular,
      random.Random.random, random.Random.uniform, random.Random.gauss, random.Random.normalvariate]
    returns: to_float(generated(`-?\d+\.\d+`))
  - name: [secrets.choice, random.choice, random.Random.choice]
    params: [seq]
    do: return element(py_drain(seq))
  - name: [random.choices, random.sample, random.Random.choices, random.Random.sample]
    params: [population]
    do: return many(element(py_drain(population)))
  - name: [random.shuffle, random.Random.shuffle]
    params: [x]
    do: shuffle(x)

  - name: [uuid.uuid1, uuid.uuid4, uuid.uuid6, uuid.uuid7]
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
    returns: object("hashlib.Hash", "name", name, "_data", data)
  - name: py_uuid
    params: [source]
    returns: typed(restrict(source, `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "uuid.UUID")
