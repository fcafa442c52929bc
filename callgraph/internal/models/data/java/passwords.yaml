language: java
library: Spring Security's password encoders, and jBCrypt
reference: https://docs.spring.io/spring-security/reference/features/authentication/password-storage.html

aliases:
  org.springframework.security.crypto.password.PasswordEncoder: passwords.Encoder
  org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder: passwords.Encoder
  org.springframework.security.crypto.argon2.Argon2PasswordEncoder: passwords.Encoder
  org.springframework.security.crypto.scrypt.SCryptPasswordEncoder: passwords.Encoder
  org.springframework.security.crypto.password.Pbkdf2PasswordEncoder: passwords.Encoder

types:
  - {name: passwords.Encoder}

functions:
  - {name: passwords.Encoder, do: return}
  - name: [passwords.Encoder.matches, org.mindrot.jbcrypt.BCrypt.checkpw, org.springframework.security.crypto.bcrypt.BCrypt.checkpw]
    params: [password, hash]
    do: event("verify_password", password, hash)
    returns: maybe()
