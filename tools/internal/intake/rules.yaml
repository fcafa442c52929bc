# What each scanner's rules really claim, by class. A rule outranks the CWE that
# its scanner attaches, which is often wrong.
#
# "lint" is for a rule that claims no attack; its results are not judged. A rule
# about how something is configured belongs to a class that is asked about, such
# as "setting": under a data-flow class its constant arguments would dismiss it.

gosec:
  lint:
    - G104 # unhandled error
    - G501 # G501 to G507 report imports; other rules report the uses
    - G502
    - G503
    - G505
    - G506
    - G507
    - G601 # address of a loop variable
  sql_injection: [G201, G202, G701]
  command_injection: [G204, G702]
  template_injection: [G708]
  path_traversal: [G304, G305, G703]
  xss: [G203, G705]
  ssrf: [G107, G704]
  open_redirect: [G710]
  deserialization: [G709]
  log_injection: [G706]
  crash: [G602]
  authorization: [G408]
  race: [G122]
  integer: [G109, G115]
  memory: [G103]
  denial_of_service: [G105, G110, G118, G120]
  weak_crypto: [G123, G401, G403, G405, G406, G407]
  weak_random: [G404]
  hardcoded_secret: [G101]
  disclosure: [G117, G119]
  cookie_flags: [G124]
  url_path_injection: [G125] # arrives as CWE-22
  setting:
    - G102 # listens on every interface
    - G106 # trusts any SSH host
    - G108 # exposes the profiler
    - G111 # serves "/"; arrives as CWE-22
    - G112 # a server with no time-out
    - G114
    - G121 # exempts routes from cross-origin protection
    - G301
    - G302
    - G303
    - G306
    - G307
    - G402 # TLS options
    - G504 # serves through CGI; no other rule reports the use
  other:
    - G113 # request smuggling
    - G116 # bidirectional characters in source
    - G707 # mail header injection

bandit:
  lint:
    - B101 # assert
    - B110 # except: pass
    - B112 # except: continue
    - B401 # B401 to B411 report imports; other rules report the uses
    - B402
    - B403
    - B404
    - B405
    - B406
    - B407
    - B408
    - B409
    - B410
    - B411
  sql_injection: [B608, B610, B611]
  command_injection: [B601, B602, B603, B604, B605, B606]
  code_injection: [B102, B307, B322]
  xss: [B308, B703, B704]
  ssrf: [B310]
  deserialization: [B301, B302, B506, B614]
  xxe: [B313, B314, B315, B316, B317, B318, B319, B320]
  weak_crypto: [B303, B304, B305, B324, B413, B414, B502, B503, B504, B505, B508, B509]
  weak_random: [B311]
  hardcoded_secret: [B105, B106, B107]
  setting:
    - B103 # permissive file mode
    - B104 # listens on every interface
    - B108 # fixed temporary path
    - B109 # a password option that is not marked secret
    - B111 # runs a command as root
    - B113 # a request with no time-out
    - B201 # debug=True; arrives as CWE-94
    - B306 # mktemp
    - B309 # HTTPSConnection, which old versions do not verify
    - B312 # telnet
    - B321 # FTP
    - B323 # an unverified TLS context
    - B325 # tempnam
    - B412 # serves through CGI
    - B415 # IPMI
    - B501 # verify=False
    - B507 # trusts any SSH host
    - B607 # finds the program on PATH; arrives as CWE-78
    - B609 # a constant wildcard in a shell command
    - B612 # listens for logging configuration; arrives as CWE-94
    - B615 # downloads a model with no pinned revision
    - B701 # Jinja without autoescape; arrives as CWE-94
    - B702 # Mako, which does not escape by default
  other:
    - B202 # the archive's member names are the input, not the call's arguments
    - B613 # bidirectional characters in source

eslint:
  lint:
    - "@typescript-eslint/no-explicit-any"
    - "@typescript-eslint/no-require-imports"
    - "@typescript-eslint/no-unused-vars"
    - "@typescript-eslint/no-var-requires"
    - eqeqeq
    - no-console
    - no-empty
    - no-undef
    - no-unused-vars
    - no-useless-escape
    - no-var
    - prefer-const
  code_injection:
    - "@typescript-eslint/no-implied-eval"
    - no-eval
    - no-implied-eval
    - no-new-func
    - security/detect-eval-with-expression
    - security/detect-non-literal-require
  command_injection: [security/detect-child-process]
  property_injection: [security/detect-object-injection]
  path_traversal: [security/detect-non-literal-fs-filename]
  xss: [no-unsanitized/method, no-unsanitized/property, react/no-danger]
  timing: [security/detect-possible-timing-attacks]
  memory: [security/detect-buffer-noassert, security/detect-new-buffer]
  denial_of_service: [security/detect-non-literal-regexp, security/detect-unsafe-regex]
  weak_random: [security/detect-pseudoRandomBytes]
  setting:
    - security/detect-disable-mustache-escape
    - security/detect-no-csrf-before-method-override
  other:
    - security/detect-bidi-characters
    - security/detect-invisible-characters
