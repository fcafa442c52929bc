language: go
library: digests, random values and UUIDs
reference: https://pkg.go.dev/crypto

aliases:
  math/rand/v2: math/rand
  math/rand.Rand: math/rand
  github.com/gofrs/uuid/v5: github.com/gofrs/uuid

types:
  - {name: hash.Hash}
  - {name: github.com/google/uuid.UUID}

values:
  - {name: crypto/rand.Reader, value: go_reader(generated())}
  - {name: [golang.org/x/crypto/bcrypt.DefaultCost, golang.org/x/crypto/bcrypt.MinCost], value: go_count()}

functions:
  - {name: crypto/md5.Sum, params: [s], returns: 'digest("md5", s)'}
  - {name: crypto/sha1.Sum, params: [s], returns: 'digest("sha1", s)'}
  - {name: crypto/sha256.Sum256, params: [s], returns: 'digest("sha256", s)'}
  - {name: crypto/sha512.Sum512, params: [s], returns: 'digest("sha512", s)'}
  - {name: crypto/md5.New, returns: 'go_hash("md5", "")'}
  - {name: crypto/sha1.New, returns: 'go_hash("sha1", "")'}
  - {name: crypto/sha256.New, returns: 'go_hash("sha256", "")'}
  - {name: crypto/sha512.New, returns: 'go_hash("sha512", "")'}
  - {name: [hash/fnv.New32, hash/fnv.New32a, hash/fnv.New64, hash/fnv.New64a, hash/fnv.New128, hash/fnv.New128a], returns: 'go_hash("fnv", "")'}
  - {name: crypto/hmac.New, params: [hash, key], do: 'return go_hash(concat("hmac-", hash().algorithm), key)'}
  - {name: hash.Hash.Write, params: [s], do: "self.data = concat(self.data, s); return len(s), nil"}
  - {name: hash.Hash.Sum, params: [prefix], returns: 'concat(prefix || "", digest(self.algorithm, self.data))'}
  - {name: [hash.Hash.Sum32, hash.Hash.Sum64], returns: number(self.data)}
  - {name: hash.Hash.Reset}
  - {name: hash.Hash.@escape, params: [by], do: self.Write(by)}
  - {name: hash/crc32.ChecksumIEEE, params: [s], returns: number(s)}
  - {name: crypto/subtle.ConstantTimeCompare, params: [a, b], do: 'event("steady_compare", a, b)', returns: "cond(a == b, 1, 0)"}
  - {name: crypto/hmac.Equal, params: [a, b], do: 'event("steady_compare", a, b)', returns: a == b}
  - name: golang.org/x/crypto/bcrypt.GenerateFromPassword
    params: [password]
    returns: go_result(restrict(password, `[$./0-9A-Za-z]{60}`), "")
  - {name: golang.org/x/crypto/bcrypt.CompareHashAndPassword, params: [hash, password], do: 'event("verify_password", password, hash)', returns: go_may_fail()}

  - {name: [crypto/rand.Read, math/rand.Read], do: return go_reader(generated()).Read()}
  - {name: crypto/rand.Text, returns: 'generated("[A-Z2-7]{26}")'}
  - name: [math/rand.Int, math/rand.Intn, math/rand.IntN, math/rand.N, math/rand.Int31, math/rand.Int31n, math/rand.Int63,
      math/rand.Int63n, math/rand.Int64, math/rand.Int64N, math/rand.Uint32, math/rand.Uint64, math/rand.NewSource]
    returns: go_count()
  - {name: [math/rand.Float32, math/rand.Float64], returns: to_float(go_count())}
  - {name: math/rand.New, returns: lib("math/rand")}
  - {name: math/rand.Seed}

  - {name: github.com/google/uuid.New, returns: go_uuid(generated())}
  - {name: github.com/google/uuid.NewString, returns: go_uuid(generated()).String()}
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
  - {name: go_hash, params: [algorithm, data], returns: 'object("hash.Hash", "algorithm", algorithm, "data", data)'}
  - {name: go_uuid, params: [s], returns: 'typed(restrict(s, "[-0-9a-f]{36}"), "github.com/google/uuid.UUID")'}
