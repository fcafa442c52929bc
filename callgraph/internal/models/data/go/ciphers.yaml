language: go
library: ciphers and keys
reference: https://pkg.go.dev/crypto/cipher

functions:
  - {name: crypto/aes.NewCipher, params: [key], returns: 'go_cipher("aes", key), go_may_fail()'}
  - {name: crypto/des.NewCipher, params: [key], returns: 'go_cipher("des", key), go_may_fail()'}
  - {name: crypto/des.NewTripleDESCipher, params: [key], returns: 'go_cipher("3des", key), go_may_fail()'}
  - {name: crypto/rc4.NewCipher, params: [key], returns: 'go_cipher("rc4", key), go_may_fail()'}
  - {name: golang.org/x/crypto/blowfish.NewCipher, params: [key], returns: 'go_cipher("blowfish", key), go_may_fail()'}
  - {name: crypto/cipher.NewGCM, params: [block], returns: 'go_cipher("gcm", block), go_may_fail()'}
  - {name: crypto/cipher.NewCBCEncrypter, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("cbc", block)'}
  - {name: crypto/cipher.NewCFBEncrypter, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("cfb", block)'}
  - {name: crypto/cipher.NewCTR, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("ctr", block)'}
  - {name: crypto/rsa.GenerateKey, params: [random, bits], do: 'event("key", "rsa", bits)', returns: 'unknown("a private key"), go_may_fail()'}

helpers:
  - {name: go_cipher, params: [name, from], do: 'event("cipher", name)', returns: 'unknown("a cipher", from)'}
