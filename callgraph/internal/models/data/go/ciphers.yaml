language: go
library: ciphers and keys
reference: https://pkg.go.dev/crypto/cipher

types:
  - {name: crypto/cipher.AEAD}

functions:
  - {name: crypto/aes.NewCipher, params: [key], returns: 'go_cipher("aes", key), go_may_fail()'}
  - {name: crypto/des.NewCipher, params: [key], returns: 'go_cipher("des", key), go_may_fail()'}
  - {name: crypto/des.NewTripleDESCipher, params: [key], returns: 'go_cipher("3des", key), go_may_fail()'}
  - {name: crypto/rc4.NewCipher, params: [key], returns: 'go_cipher("rc4", key), go_may_fail()'}
  - {name: golang.org/x/crypto/blowfish.NewCipher, params: [key], returns: 'go_cipher("blowfish", key), go_may_fail()'}
  - {name: crypto/cipher.NewGCM, params: [block], returns: 'go_aead("gcm", block), go_may_fail()'}
  - name: [golang.org/x/crypto/chacha20poly1305.New, golang.org/x/crypto/chacha20poly1305.NewX]
    params: [key]
    returns: go_aead("chacha20-poly1305", key), go_may_fail()
  - {name: [crypto/cipher.AEAD.NonceSize, crypto/cipher.AEAD.Overhead], returns: go_count()}
  - name: crypto/cipher.AEAD.Seal
    params: [prefix, nonce, message]
    do: event("nonce", nonce)
    returns: unknown("a cipher's output", prefix, message, self.key)
  - {name: crypto/cipher.NewCBCEncrypter, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("cbc", block)'}
  - {name: crypto/cipher.NewCFBEncrypter, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("cfb", block)'}
  - {name: crypto/cipher.NewCTR, params: [block, iv], do: 'event("nonce", iv)', returns: 'go_cipher("ctr", block)'}
  - {name: crypto/rsa.GenerateKey, params: [random, bits], do: 'event("key", "rsa", bits)', returns: 'unknown("a private key"), go_may_fail()'}

helpers:
  - {name: go_cipher, params: [name, from], do: 'event("cipher", name)', returns: 'unknown("a cipher", from)'}
  - {name: go_aead, params: [name, key], returns: 'object("crypto/cipher.AEAD", "key", go_cipher(name, key))'}
