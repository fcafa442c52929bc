language: javascript
library: Node's util, assert, os and crypto, and the packages that make identifiers and hashes
reference: https://nodejs.org/api/crypto.html

aliases:
  js.crypto: crypto
  bcryptjs: bcrypt
  assert/strict: assert
  assert.strict: assert
  util.TextEncoder: js.TextEncoder
  util.TextDecoder: js.TextDecoder

types:
  - name: [crypto.Hash, crypto.Cipher]

values:
  - {name: os.EOL, value: '"\n"'}

functions:
  - {name: util.format, params: ["*args"], returns: js_format(args)}
  - {name: util.inspect, params: [x], returns: repr(contents(x))}
  - {name: util.isArray, params: [x], returns: js_is_array(x)}
  - {name: util.deprecate, params: [f], do: return f}
  - name: util.inherits
    params: [derived, base]
    do: assign(derived.prototype, "@prototype", cond(kind(base) == "library", object(base), base.prototype))
  - name: util.promisify
    params: [f]
    do: |
      if f == lib("child_process.exec") || f == lib("child_process.execFile") { return f }
      return func(args ...any) {
        return js_promise(func(resolve, reject) {
          push(args, func(failure, result) { if failure { reject(failure) } else { resolve(result) } })
          apply(f, args)
        })
      }
  - name: [assert, assert.ok]
    params: [holds, message]
    do: |
      if !js_truthy(holds) { throw(js_error("Error", message)) }
  - name: assert.strictEqual
    params: [a, b, message]
    do: |
      if a != b { throw(js_error("Error", message)) }

  - name: [os.tmpdir, os.homedir]
    returns: path_abs(operator("platform", "folder"))
  - {name: os.*, returns: operator("platform")}

  - name: crypto.createHash
    params: [algorithm]
    returns: js_hash(algorithm, "")
  - name: crypto.createHmac
    params: [algorithm, key]
    returns: js_hash("hmac", contents(key))
  - name: crypto.Hash.update
    params: [data]
    do: self._data = concat(self._data, js_text(data))
    returns: self
  - name: crypto.Hash.digest
    params: [encoding]
    returns: js_encode(hash_end(self._algorithm, self._data, self._origin), encoding)
  - name: crypto.hash
    params: [algorithm, data, 'encoding="hex"']
    returns: js_encode(hash_end(algorithm, data), encoding)
  - {name: [crypto-js.MD5, crypto-js/md5], params: [data], returns: 'hex_encode(hash_end("md5", data))'}
  - {name: [crypto-js.SHA1, crypto-js/sha1], params: [data], returns: 'hex_encode(hash_end("sha1", data))'}
  - {name: [crypto-js.SHA256, crypto-js/sha256], params: [data], returns: 'hex_encode(hash_end("sha256", data))'}
  - name: [crypto.generateKeyPair, crypto.generateKeyPairSync]
    params: [algorithm, options, callback]
    do: |
      if options != nil { event("key", algorithm, options.modulusLength) }
      escape(callback)
      return unknown("a pair of keys")
  - {name: md5, params: [data], returns: 'hex_encode(hash_end("md5", data))'}
  - {name: sha1, params: [data], returns: 'hex_encode(hash_end("sha1", data))'}
  - name: [crypto.pbkdf2, crypto.pbkdf2Sync, crypto.scrypt, crypto.scryptSync]
    params: [password, salt, "*rest"]
    do: return js_reply(rest, digest("derived key", password, salt))
  # Node keeps pseudoRandomBytes as another name for randomBytes.
  - name: [crypto.randomBytes, crypto.pseudoRandomBytes]
    params: [size, "*rest"]
    do: return js_reply(rest, js_text(random_draw(true, generated(), size)))
  - {name: crypto.randomInt, returns: 'random_draw(true, js_int())'}
  - name: [crypto.randomUUID, uuid.v4, uuid/v4]
    returns: random_draw(true, generated(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), 16)
  - name: [uuid, uuid.v1, uuid.v7, uuid/v1]
    returns: generated(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
  - name: uuid.validate
    params: [s]
    returns: matches(s, `(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, "re2", "full")
  - name: [nanoid.nanoid, shortid.generate]
    returns: generated(`[\w-]+`)
  - {name: crypto.timingSafeEqual, params: [a, b], do: 'event("steady_compare", a, b)', returns: a == b}
  - name: [crypto.createDecipheriv, crypto.createDecipher]
    params: [algorithm]
    do: event("cipher", algorithm)
    returns: object("crypto.Cipher", "_data", "")
  # Without an IV, Node derives one from the key, so it is the same every time.
  - name: [crypto.createCipheriv, crypto.createCipher]
    params: [algorithm, key, 'iv="derived"']
    do: event("cipher", algorithm); if iv != nil { event("nonce", iv) }
    returns: object("crypto.Cipher", "_data", "")
  - name: [crypto.Cipher.update]
    params: [data, from, to]
    do: self._data = concat(self._data, data)
    returns: js_encode(unknown("a cipher's output", self._data), to)
  - name: crypto.Cipher.final
    params: [to]
    returns: js_encode(unknown("a cipher's output", self._data), to)
  - name: [bcrypt.hash, bcrypt.hashSync, bcrypt.genSalt, bcrypt.genSaltSync]
    params: ["*args"]
    do: return js_reply(args, restrict(at(args, 0, ""), `\$2[aby]\$\d\d\$[./A-Za-z0-9]+`))
  - name: [bcrypt.compare, bcrypt.compareSync]
    params: ["*args"]
    do: event("verify_password", at(args, 0, nil), at(args, 1, nil)); return js_reply(args, maybe())
  - name: [dotenv.config]

helpers:
  - name: js_hash
    params: [algorithm, data]
    returns: object("crypto.Hash", "_algorithm", algorithm, "_data", data, "_origin", hash_begin(algorithm))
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
