language: go
library: digests, random values and UUIDs
reference: https://pkg.go.dev/crypto

aliases:
  math/rand/v2: math/rand
  math/rand.Rand: math/rand
  github.com/gofrs/uuid/v5: github.com/gofrs/uuid

types:
  - {name: hash.Hash}
  - {name: crypto/rand.reader, extends: [io.Reader]}
  - {name: github.com/google/uuid.UUID}

values:
  - {name: crypto/rand.Reader, value: 'object("crypto/rand.reader", "data", generated())'}
  - {name: golang.org/x/crypto/bcrypt.MinCost, value: "4"}
  - {name: golang.org/x/crypto/bcrypt.DefaultCost, value: "10"}

functions:
  - {name: crypto/md5.Sum, params: [s], returns: 'hash_end("md5", s)'}
  - {name: crypto/sha1.Sum, params: [s], returns: 'hash_end("sha1", s)'}
  - {name: crypto/sha256.Sum256, params: [s], returns: 'hash_end("sha256", s)'}
  - {name: crypto/sha512.Sum512, params: [s], returns: 'hash_end("sha512", s)'}
  - {name: crypto/sha256.Sum224, params: [s], returns: 'hash_end("sha224", s)'}
  - {name: crypto/sha512.Sum384, params: [s], returns: 'hash_end("sha384", s)'}
  - {name: [crypto/sha3.Sum256, golang.org/x/crypto/sha3.Sum256], params: [s], returns: 'hash_end("sha3-256", s)'}
  - {name: crypto/sha512.New384, returns: 'go_hash("sha384", "")'}
  - {name: crypto/md5.New, returns: 'go_hash("md5", "")'}
  - {name: crypto/sha1.New, returns: 'go_hash("sha1", "")'}
  - {name: crypto/sha256.New, returns: 'go_hash("sha256", "")'}
  - {name: crypto/sha512.New, returns: 'go_hash("sha512", "")'}
  - {name: [hash/fnv.New32, hash/fnv.New32a, hash/fnv.New64, hash/fnv.New64a, hash/fnv.New128, hash/fnv.New128a], returns: 'go_hash("fnv", "")'}
  - {name: golang.org/x/crypto/md4.New, returns: 'go_hash("md4", "")'}
  - {name: golang.org/x/crypto/ripemd160.New, returns: 'go_hash("ripemd160", "")'}
  - name: crypto/hmac.New
    params: [hash, key]
    do: |
      inner := hash()
      return object("hash.Hash", "algorithm", concat("hmac-", inner.algorithm), "data", key, "origin", inner.origin)
  - {name: hash.Hash.Write, params: [s], do: "self.data = concat(self.data, s); return len(s), nil"}
  - {name: hash.Hash.Sum, params: [prefix], returns: 'concat(prefix || "", hash_end(self.algorithm, self.data, self.origin))'}
  - {name: [hash.Hash.Sum32, hash.Hash.Sum64], returns: 'number(hash_end(self.algorithm, self.data, self.origin))'}
  - {name: hash.Hash.Reset}
  - {name: hash.Hash.@escape, params: [by], do: self.Write(by)}
  - {name: crypto/subtle.ConstantTimeCompare, params: [a, b], do: 'event("steady_compare", a, b)', returns: "cond(a == b, 1, 0)"}
  - {name: crypto/hmac.Equal, params: [a, b], do: 'event("steady_compare", a, b)', returns: a == b}
  - {name: hash/crc32.ChecksumIEEE, params: [s], returns: 'number(hash_end("crc32", s))'}
  - name: golang.org/x/crypto/bcrypt.GenerateFromPassword
    params: [password]
    returns: go_result(restrict(password, `[$./0-9A-Za-z]{60}`), "")
  - {name: golang.org/x/crypto/bcrypt.CompareHashAndPassword, params: [hash, password], do: 'event("verify_password", password, hash)', returns: go_may_fail()}

  - {name: crypto/rand.Read, params: [buffer], do: 'return go_reader(random_draw(true, generated(), len(buffer))).Read()'}
  - {name: crypto/rand.Text, returns: 'random_draw(true, generated("[A-Z2-7]{26}"), 16)'}
  - {name: crypto/rand.Int, returns: 'unknown("a big number", random_draw(true, go_count())), go_may_fail()'}
  - {name: math/rand.Read, do: 'return go_reader(random_draw(false, generated())).Read()'}
  - name: [math/rand.Int, math/rand.Intn, math/rand.IntN, math/rand.N, math/rand.Int31, math/rand.Int31n, math/rand.Int63,
      math/rand.Int63n, math/rand.Int32, math/rand.Int32N, math/rand.Int64, math/rand.Int64N, math/rand.Uint32, math/rand.Uint64]
    returns: random_draw(false, go_count())
  - {name: [math/rand.Float32, math/rand.Float64, math/rand.NormFloat64, math/rand.ExpFloat64], returns: 'random_draw(false, to_float(go_count()))'}
  - {name: math/rand.NewSource, returns: go_count()}
  - {name: math/rand.New, do: 'event("generator", false)', returns: lib("math/rand")}
  - {name: math/rand.Seed}

  - {name: github.com/google/uuid.New, returns: 'go_uuid(random_draw(true, generated(), 16))'}
  - {name: github.com/google/uuid.NewString, returns: 'go_uuid(random_draw(true, generated(), 16)).String()'}
  - name: [github.com/google/uuid.NewRandom, github.com/google/uuid.NewUUID, github.com/google/uuid.NewV7, github.com/gofrs/uuid.NewV4]
    returns: go_uuid(generated()), go_may_fail()
  - {name: github.com/google/uuid.MustParse, params: [s], returns: go_uuid(s)}
  - {name: github.com/google/uuid.Must, params: [id], returns: id}
  - name: [github.com/google/uuid.Parse, github.com/gofrs/uuid.FromString]
    params: [s]
    returns: go_parsed(is_uuid(s, "go"), go_uuid(s), go_uuid(""), s)
  - {name: github.com/google/uuid.Validate, params: [s], returns: 'cond(is_uuid(s, "go"), nil, go_error("invalid UUID"))'}
  - {name: github.com/google/uuid.UUID.String, returns: 'restrict(typed(self, ""), "[-0-9a-f]{36}")'}

helpers:
  - {name: go_hash, params: [algorithm, data], returns: 'object("hash.Hash", "algorithm", algorithm, "data", data, "origin", hash_begin(algorithm))'}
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
  - {name: go_uuid, params: [s], returns: 'typed(restrict(s, "[-0-9a-f]{36}"), "github.com/google/uuid.UUID")'}
