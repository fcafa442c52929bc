language: python
library: the ciphers and keys of cryptography and PyCryptodome
reference: https://cryptography.io/en/latest/hazmat/primitives/symmetric-encryption/

aliases:
  Cryptodome: Crypto
  cryptography.hazmat.primitives: hazmat
  cryptography.hazmat.decrepit: hazmat

types:
  - {name: hazmat.AEAD}

values:
  - {name: Crypto.Cipher.AES.MODE_ECB, value: '"ecb"'}
  - {name: Crypto.Cipher.AES.MODE_CBC, value: '"cbc"'}
  - {name: Crypto.Cipher.AES.MODE_CFB, value: '"cfb"'}
  - {name: Crypto.Cipher.AES.MODE_CTR, value: '"ctr"'}
  - {name: Crypto.Cipher.AES.MODE_GCM, value: '"gcm"'}
  - {name: Crypto.Cipher.AES.MODE_EAX, value: '"eax"'}
  - {name: Crypto.Cipher.AES.MODE_CCM, value: '"ccm"'}

functions:
  - name: Crypto.Cipher.AES.new
    params: [key, 'mode="ecb"', iv, nonce]
    do: if iv || nonce { event("nonce", iv || nonce) }
    returns: py_cipher(concat("aes/", mode), key)
  - {name: Crypto.Cipher.DES.new, params: [key], returns: 'py_cipher("des", key)'}
  - {name: Crypto.Cipher.DES3.new, params: [key], returns: 'py_cipher("3des", key)'}
  - {name: Crypto.Cipher.ARC2.new, params: [key], returns: 'py_cipher("rc2", key)'}
  - {name: Crypto.Cipher.ARC4.new, params: [key], returns: 'py_cipher("rc4", key)'}
  - {name: Crypto.Cipher.Blowfish.new, params: [key], returns: 'py_cipher("blowfish", key)'}
  - {name: [Crypto.PublicKey.RSA.generate, Crypto.PublicKey.DSA.generate], params: [bits], do: 'event("key", "rsa", bits)', returns: 'unknown("a private key")'}

  - {name: hazmat.ciphers.algorithms.AES, params: [key], returns: 'py_cipher("aes", key)'}
  - {name: hazmat.ciphers.algorithms.TripleDES, params: [key], returns: 'py_cipher("3des", key)'}
  - {name: hazmat.ciphers.algorithms.ARC4, params: [key], returns: 'py_cipher("rc4", key)'}
  - {name: hazmat.ciphers.algorithms.Blowfish, params: [key], returns: 'py_cipher("blowfish", key)'}
  - {name: hazmat.ciphers.aead.AESGCM, params: [key], returns: 'object("hazmat.AEAD", "_key", py_cipher("aes/gcm", key))'}
  - {name: hazmat.ciphers.aead.ChaCha20Poly1305, params: [key], returns: 'object("hazmat.AEAD", "_key", py_cipher("chacha20-poly1305", key))'}
  - name: hazmat.AEAD.encrypt
    params: [nonce, data]
    do: event("nonce", nonce)
    returns: unknown("a cipher's output", data, self._key)
  - {name: hazmat.ciphers.modes.ECB, returns: 'py_cipher("ecb")'}
  - {name: hazmat.ciphers.modes.CBC, params: [iv], do: 'event("nonce", iv)', returns: 'py_cipher("cbc", iv)'}
  - {name: hazmat.ciphers.modes.CTR, params: [iv], do: 'event("nonce", iv)', returns: 'py_cipher("ctr", iv)'}
  - {name: hazmat.ciphers.modes.GCM, params: [iv], do: 'event("nonce", iv)', returns: 'py_cipher("gcm", iv)'}
  - {name: hazmat.ciphers.Cipher, params: [algorithm, mode], returns: 'unknown("a cipher", algorithm, mode)'}
  - name: hazmat.asymmetric.rsa.generate_private_key
    params: [public_exponent, key_size]
    do: event("key", "rsa", key_size)
    returns: unknown("a private key")

helpers:
  - {name: py_cipher, params: [name, from], do: 'event("cipher", name)', returns: 'unknown("a cipher", from)'}
