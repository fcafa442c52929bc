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

  - name: [crypto.createHash, crypto.createHmac]
    params: [algorithm, key]
    returns: object("crypto.Hash", "_algorithm", cond(key == nil, algorithm, "hmac"), "_data", contents(key || ""))
  - name: crypto.Hash.update
    params: [data]
    do: self._data = concat(self._data, js_text(data))
    returns: self
  - name: crypto.Hash.digest
    params: [encoding]
    returns: js_encode(digest(self._algorithm, self._data), encoding)
  - name: crypto.hash
    params: [algorithm, data, 'encoding="hex"']
    returns: js_encode(digest(algorithm, data), encoding)
  - {name: md5, params: [data], returns: 'hex_encode(digest("md5", data))'}
  - name: [crypto.pbkdf2, crypto.pbkdf2Sync, crypto.scrypt, crypto.scryptSync]
    params: [password, salt, "*rest"]
    do: return js_reply(rest, digest("derived key", password, salt))
  - name: [crypto.randomBytes, crypto.pseudoRandomBytes]
    params: [size, "*rest"]
    do: return js_reply(rest, js_text(generated()))
  - {name: crypto.randomInt, returns: js_int()}
  - name: [crypto.randomUUID, uuid, uuid.v1, uuid.v4, uuid.v7, uuid/v1, uuid/v4]
    returns: generated(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
  - name: uuid.validate
    params: [s]
    returns: matches(s, `(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, "re2", "full")
  - name: [nanoid.nanoid, shortid.generate]
    returns: generated(`[\w-]+`)
  - {name: crypto.timingSafeEqual, params: [a, b], do: 'event("steady_compare", a, b)', returns: a == b}
  - name: [crypto.createCipheriv, crypto.createDecipheriv, crypto.createCipher, crypto.createDecipher]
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
