# What libraries do with their arguments: role, then the calls that give it.
# `at` lists positions, keywords and `self`; without it, every argument is meant. `except` means all the others.
# A call goes by the name of its model, or by its resolved name if it has none.
# "@Name" is an annotation, and "=name" a setting, keyword or method that a library looks for.

names:
  - at: [0, key, name, alias]
    calls: [os.Getenv, os.LookupEnv, syscall.Getenv, net/http.Header.Get, net/http.Header.Set, net/http.Header.Add, net/http.Header.Del,
      net/url.Values.Get, net/url.Values.Set, net/url.Values.Add, net/url.Values.Has, net/url.Values.Del, net/http.Request.Cookie,
      net/http.Request.FormValue, net/http.Request.PostFormValue, net/http.Request.PathValue, flag.String, flag.Bool,
      github.com/gin-gonic/gin.Context.GetHeader, github.com/gin-gonic/gin.Context.Header, github.com/gin-gonic/gin.Context.Cookie,
      github.com/gin-gonic/gin.Context.Query, github.com/gin-gonic/gin.Context.PostForm, github.com/gin-gonic/gin.Context.Get,
      github.com/gin-gonic/gin.Context.Set, github.com/labstack/echo.Context.Cookie, github.com/labstack/echo.Context.FormValue,
      github.com/labstack/echo.Context.QueryParam, github.com/labstack/echo.Context.Get, github.com/labstack/echo.Context.Set,
      github.com/spf13/viper.Get, github.com/spf13/viper.GetString,
      os.getenv, os.Environment.get, builtins.dict.get, builtins.dict.pop, builtins.dict.setdefault, flask.Config.get, web.Headers.get, web.Headers.set,
      web.Values.get, web.Session.get, web.Session.pop, fastapi.security.APIKeyHeader, fastapi.security.APIKeyQuery, fastapi.security.APIKeyCookie,
      express.Request.get, express.Request.header, express.Response.set, express.Response.header, express.Response.cookie, koa.Context.get,
      koa.Context.set, fastify.Reply.header, http.ServerResponse.setHeader, http.ClientRequest.setHeader, js.Headers.get, js.Headers.set,
      js.Map.get, js.URLSearchParams.get, js.URLSearchParams.set, config.get,
      java.lang.System.getenv, java.lang.System.getProperty, java.util.Properties.getProperty, java.util.Map.get, java.util.Map.getOrDefault,
      jakarta.servlet.http.HttpServletRequest.getHeader, jakarta.servlet.http.HttpServletRequest.getParameter,
      jakarta.servlet.http.HttpServletRequest.getAttribute, jakarta.servlet.http.HttpServletResponse.setHeader,
      jakarta.servlet.http.HttpSession.getAttribute, jakarta.servlet.http.HttpSession.setAttribute, java.net.URLConnection.setRequestProperty,
      org.springframework.core.env.Environment.getProperty, org.springframework.http.HttpHeaders.set, org.springframework.http.HttpHeaders.add]
  - {at: [1], calls: [flag.StringVar, flag.BoolVar, js.@read, builtins.getattr, builtins.hasattr, configparser.ConfigParser.get]}
  - {at: [alias], calls: [fastapi.Header, fastapi.Query, fastapi.Cookie]}
  - {at: [0, value, name], calls: ["@RequestHeader", "@RequestParam", "@CookieValue", "@PathVariable", "@HeaderParam", "@QueryParam", "@FormParam", "@JsonProperty", "@Column"]}

passes:
  - at: [self, 1, default]
    calls: [os.getenv, os.Environment.get, builtins.dict.get, flask.Config.get, java.lang.System.getProperty, java.util.Properties.getProperty,
      java.util.Map.get, java.util.Map.getOrDefault, js.Map.get, org.springframework.core.env.Environment.getProperty, flag.String]
  - at: [self]
    calls: [builtins.str.encode, builtins.str.strip, builtins.str.lower, js.String.trim, js.String.toLowerCase, js.String.toString,
      java.lang.String.getBytes, java.lang.String.toCharArray, java.lang.String.trim, java.io.File.toPath, java.nio.file.Path.toFile]
  - {at: [0], calls: [js.@read, js.Buffer.from, js.TextEncoder.encode, builtins.bytes, builtins.str, base64.b64decode, java.util.Base64.Decoder.decode]}
  - calls: [fmt.Sprintf, cmp.Or, path.Join, path/filepath.Join, builtins.str.format, os.path.join, posixpath.join, pathlib.Path, path.join, path.resolve,
      js.Set, java.lang.String.format, java.util.List.of, java.util.Set.of, java.util.Optional.orElse, java.io.File, java.nio.file.Path.of,
      java.nio.file.Paths.get, java.nio.file.Path.resolve]

compared:
  - calls: [crypto/subtle.ConstantTimeCompare, crypto/hmac.Equal, bytes.Equal, strings.EqualFold, strings.Compare, slices.Contains,
      hmac.compare_digest, secrets.compare_digest, django.utils.crypto.constant_time_compare,
      crypto.timingSafeEqual, js.Buffer.compare, js.String.equals, js.Array.includes, js.Set.has,
      java.lang.String.equals, java.lang.String.equalsIgnoreCase, java.lang.String.contentEquals, java.lang.Object.equals, java.util.Objects.equals,
      java.util.Arrays.equals, java.util.Collection.contains, java.security.MessageDigest.isEqual, org.apache.commons.lang3.StringUtils.equals]

message:
  - calls: [errors.New, fmt.Errorf, fmt.Println, fmt.Printf, log.Print, log.Println, log.Printf, log.Fatal, log.Fatalf, log/slog.Info, log/slog.Warn,
      log/slog.Error, net/http.Error, builtins.print, builtins.input, getpass.getpass, builtins.Exception, builtins.ValueError, builtins.RuntimeError,
      logging.info, logging.warning, logging.error, logging.Logger.info, logging.Logger.warning, logging.Logger.error, flask.flash, flask.abort,
      django.contrib.messages.error, django.contrib.messages.info, js.Error, js.console.log, js.console.info, js.console.warn, js.console.error,
      java.lang.Exception, java.lang.RuntimeException, java.lang.IllegalArgumentException, java.lang.IllegalStateException,
      org.slf4j.Logger.info, org.slf4j.Logger.warn, org.slf4j.Logger.error]
  - {at: [2], calls: [flag.String, flag.Bool]}
  - {at: [3], calls: [flag.StringVar, flag.BoolVar]}

traced:
  - calls: [=exception, =exc_info, =stack_info]

credential:
  - at: [1]
    calls: [net/http.Request.SetBasicAuth, net/url.UserPassword, smtplib.SMTP.login, ftplib.FTP.login, requests.auth.HTTPBasicAuth,
      javax.sql.DataSource.getConnection, java.net.PasswordAuthentication, java.security.KeyStore.load, org.springframework.http.HttpHeaders.setBasicAuth]
  - {at: [2], calls: [net/smtp.PlainAuth, sequelize.Sequelize, java.sql.DriverManager.getConnection]}
  - {at: [0], calls: [golang.org/x/crypto/ssh.Password, org.springframework.http.HttpHeaders.setBearerAuth]}

key:
  - at: [0, key]
    calls: [crypto/aes.NewCipher, github.com/golang-jwt/jwt.Token.SignedString, github.com/gorilla/sessions.NewCookieStore, hmac.new, hmac.HMAC, hmac.digest,
      cryptography.fernet.Fernet, itsdangerous.URLSafeSerializer, itsdangerous.URLSafeTimedSerializer, cookie-parser,
      javax.crypto.spec.SecretKeySpec, io.jsonwebtoken.security.Keys.hmacShaKeyFor, io.jsonwebtoken.JwtParser.setSigningKey,
      com.auth0.jwt.algorithms.Algorithm.HMAC256]
  - at: [1, key]
    calls: [crypto/hmac.New, jwt.encode, jwt.decode, crypto.createHmac, crypto.createCipheriv, crypto.createDecipheriv, jsonwebtoken.sign, jsonwebtoken.verify]
  - calls: [=SECRET_KEY, =secret_key, =JWT_SECRET_KEY]

serialised:
  - {at: [0], calls: [encoding/json.Marshal, encoding/json.MarshalIndent, encoding/json.Encoder.Encode]}
  - {at: [1], calls: [github.com/gin-gonic/gin.Context.JSON, github.com/labstack/echo.Context.JSON]}
  # A type with one of these methods decides for itself what is written out.
  - calls: [=MarshalJSON, =MarshalText]

written:
  - at: [0, file]
    calls: [os.Create, os.WriteFile, os.OpenFile, builtins.open, io.open, fs.writeFile, fs.writeFileSync, fs.appendFile, fs.appendFileSync, fs.createWriteStream,
      java.io.FileOutputStream, java.io.FileWriter, java.io.PrintWriter, java.nio.file.Files.write, java.nio.file.Files.writeString,
      java.nio.file.Files.newOutputStream, java.nio.file.Files.newBufferedWriter]
  - {at: [self], calls: [pathlib.Path.write_text, pathlib.Path.write_bytes]}

temporary:
  - calls: [os.CreateTemp, os.MkdirTemp, tempfile.mkstemp, tempfile.mkdtemp, tempfile.NamedTemporaryFile, tempfile.TemporaryFile,
      tempfile.TemporaryDirectory, fs.mkdtemp, fs.mkdtempSync, java.nio.file.Files.createTempFile, java.nio.file.Files.createTempDirectory]

address:
  - {at: [0, host], calls: [net/http.ListenAndServe, net/http.ListenAndServeTLS, github.com/gin-gonic/gin.Engine.Run, flask.Flask.run, socket.socket.bind,
      java.net.InetSocketAddress]}
  - {at: [host], calls: [uvicorn.run, aiohttp.web.run_app, waitress.serve]}
  - {at: [1], calls: [net.Listen, crypto/tls.Listen, express.Application.listen, koa.Application.listen, http.Server.listen, nest.Application.listen]}

segment:
  - {at: [0, self], calls: [net/url.JoinPath], except: true}
  - {at: [self], calls: [net/url.URL.JoinPath], except: true}

mode:
  - {at: [0, mode], calls: [os.File.Chmod, pathlib.Path.chmod, java.nio.file.attribute.PosixFilePermissions.fromString]}
  - {at: [1, mode], calls: [os.Chmod, os.Mkdir, os.MkdirAll, os.chmod, os.fchmod, os.mkdir, os.makedirs, fs.chmod, fs.chmodSync]}
  - {at: [2, mode], calls: [os.OpenFile, os.WriteFile, os.open]}
