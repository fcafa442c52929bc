language: java
library: digests, ciphers, keys and random numbers
reference: https://docs.oracle.com/en/java/javase/21/docs/specs/security/standard-names.html

aliases:
  java.util.concurrent.ThreadLocalRandom: java.util.Random
  java.util.SplittableRandom: java.util.Random

types:
  - {name: [java.security.MessageDigest, java.security.KeyPairGenerator, java.util.Random]}
  - {name: java.security.SecureRandom, extends: [java.util.Random]}

functions:
  - name: [java.security.MessageDigest.getInstance, javax.crypto.Mac.getInstance]
    params: [name]
    do: |
      algorithm := replace(lower(name), "-", "")
      return object("java.security.MessageDigest", "algorithm", algorithm, "key", "", "data", "", "origin", hash_begin(algorithm))
  - {name: java.security.MessageDigest.init, params: [key], do: 'self.key, self.data = contents(key), ""'}
  - {name: java.security.MessageDigest.update, params: [data], do: 'self.data = concat(self.data, java_bytes(data))'}
  - {name: java.security.MessageDigest.reset, do: 'self.data = ""'}
  - name: [java.security.MessageDigest.digest, java.security.MessageDigest.doFinal]
    params: ['data=""']
    do: |
      sum := hash_end(self.algorithm, concat(self.key, self.data, java_bytes(data)), self.origin)
      self.reset()
      return sum
  - {name: java.security.Security.getProvider, returns: operator("platform")}
  - {name: org.apache.commons.codec.digest.DigestUtils.md5, params: [data], returns: 'hash_end("md5", java_read(data))'}
  - {name: org.apache.commons.codec.digest.DigestUtils.sha1, params: [data], returns: 'hash_end("sha1", java_read(data))'}
  - {name: org.apache.commons.codec.digest.DigestUtils.sha256, params: [data], returns: 'hash_end("sha256", java_read(data))'}
  - name: [org.apache.commons.codec.digest.DigestUtils.md5Hex, org.springframework.util.DigestUtils.md5DigestAsHex]
    params: [data]
    returns: hex_encode(hash_end("md5", java_read(data)))
  - {name: org.apache.commons.codec.digest.DigestUtils.sha1Hex, params: [data], returns: 'hex_encode(hash_end("sha1", java_read(data)))'}
  - {name: org.apache.commons.codec.digest.DigestUtils.sha256Hex, params: [data], returns: 'hex_encode(hash_end("sha256", java_read(data)))'}
  - {name: org.apache.commons.codec.digest.DigestUtils.sha512Hex, params: [data], returns: 'hex_encode(hash_end("sha512", java_read(data)))'}

  # The JDK's providers take ECB when no mode is named.
  - name: javax.crypto.Cipher.getInstance
    params: [name]
    do: event("cipher", cond(known(name) && upper(name) == "AES", "AES/ECB", name))
    returns: unknown("a cipher")
  - {name: javax.crypto.spec.IvParameterSpec, params: [iv], do: 'event("nonce", java_bytes(iv))', returns: 'unknown("a nonce", iv)'}
  - {name: javax.crypto.spec.GCMParameterSpec, params: [bits, iv], do: 'event("nonce", java_bytes(iv))', returns: 'unknown("a nonce", iv)'}
  - {name: javax.crypto.spec.PBEKeySpec, params: [password, salt], returns: 'unknown("a key", password, salt)'}
  - name: javax.crypto.KeyGenerator.getInstance
    params: [name]
    do: event("cipher", name)
    returns: unknown("a key generator")
  - {name: java.security.KeyPairGenerator.getInstance, params: [name], returns: 'object("java.security.KeyPairGenerator", "algorithm", name)'}
  - {name: java.security.KeyPairGenerator.initialize, params: [bits], do: 'event("key", self.algorithm, bits)'}

  - {name: java.lang.Math.random, returns: 'random_draw(false, to_float(generated(`-?\d\.\d+`)))'}
  - {name: java.util.Random, do: 'event("generator", false)'}
  - {name: java.util.Random.current, returns: 'object("java.util.Random")'}
  - {name: java.security.SecureRandom, do: 'self.secure = true; event("generator", true)'}
  - name: [java.security.SecureRandom.getInstance, java.security.SecureRandom.getInstanceStrong]
    params: [name]
    do: event("generator", true)
    returns: object("java.security.SecureRandom", "secure", true, "algorithm", name)
  # SHA1PRNG takes all its state from a seed that it is given before its first use.
  - {name: java.util.Random.setSeed, do: 'if self.algorithm == "SHA1PRNG" { self.secure = false; event("generator", false) }'}
  - name: [java.util.Random.nextDouble, java.util.Random.nextFloat, java.util.Random.nextGaussian]
    returns: random_draw(self.secure, to_float(generated(`-?\d\.\d+`)))
  - {name: [java.util.Random.nextInt, java.util.Random.nextLong], returns: 'random_draw(self.secure, to_int(generated(`-?\d+`)))'}
  - {name: java.util.Random.nextBoolean, returns: 'random_draw(self.secure, maybe())'}
  - {name: java.util.Random.nextBytes, params: [buffer], do: 'java_fill(buffer, random_draw(self.secure, generated(), len(buffer)))'}
  - {name: java.security.SecureRandom.generateSeed, params: [size], returns: 'random_draw(true, text(generated()), size)'}

helpers:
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
