# The options of libraries that the check of settings knows.

# A switch is a keyword, field, key or variable that is unsafe at one truth value.
# With `despite` near it, the switch alone does not decide.
switches:
  debug:
    - {options: [debug, DEBUG, use_debugger, Debug, setDebug], unsafe: true}
  certificates:
    - {options: [InsecureSkipVerify], unsafe: true, despite: [VerifyPeerCertificate, VerifyConnection]}
    - {options: [verify, verify_ssl, ssl_verify, verify_certs, validate_certs], unsafe: false}
    - {options: [check_hostname], unsafe: false, despite: [assert_hostname, assert_fingerprint]}
    - {options: [rejectUnauthorized, strictSSL, NODE_TLS_REJECT_UNAUTHORIZED], unsafe: false}

# Scanners report these options under the same rule, so no switch beside them clears a finding.
neighbours: [MinVersion, MaxVersion, CipherSuites, PreferServerCipherSuites, checkServerIdentity, verify_mode, cert_reqs]

# To name one of these is to trust every peer.
trusting: [InsecureIgnoreHostKey, _create_unverified_context, CERT_NONE, AutoAddPolicy, WarningPolicy, NoopHostnameVerifier,
  ALLOW_ALL_HOSTNAME_VERIFIER, TrustAllStrategy, InsecureTrustManagerFactory]

# These methods and callbacks refuse a peer by throwing or returning an error.
verifiers: [checkServerTrusted, checkServerIdentity]
# The callbacks given to these accept a peer by returning true.
approvers: [setHostnameVerifier, setDefaultHostnameVerifier, setSSLHostnameVerifier]

# A call or struct waits for ever unless one of the options is set.
timeouts:
  - of: [requests.get, requests.post, requests.put, requests.patch, requests.delete, requests.head, requests.options, requests.request]
    options: [timeout]
  - {of: [net/http.Server], options: [ReadHeaderTimeout, ReadTimeout]}
  - {of: [net/http.ListenAndServe, net/http.ListenAndServeTLS, net/http.Serve, net/http.ServeTLS]}

# Each of these is a time-out by itself, which zero turns off.
limits: [setReadTimeout, setSoTimeout, requestTimeout, settimeout, setdefaulttimeout]

temporary:
  folders: [/tmp, /var/tmp, /dev/shm]
  # These give the shared folder, or a name in it that nothing has reserved.
  sources: [os.TempDir, tempfile.gettempdir, os.tmpdir]
  properties: [java.io.tmpdir]
  unreserved: [tempfile.mktemp]
  # These calls read, unless a later argument says otherwise.
  reading: [builtins.open, io.open, os.OpenFile]
  writing: [w, wb, wt, w+, wb+, w+b, a, ab, a+, O_CREATE]
  exclusive: [x, xb, xt, x+, wx, wx+, ax, O_EXCL, CREATE_NEW]

# Programs that import an application, so that its own start as a script is skipped.
servers: [gunicorn, uvicorn, uwsgi, hypercorn, daphne, waitress-serve, flask]
