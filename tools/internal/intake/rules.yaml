# What each scanner's rules really claim, by class. A rule outranks the CWE that
# its scanner attaches, which is often wrong.
#
# "lint" is for a rule that claims no attack; its results are not judged. A rule
# about how something is configured belongs to a class that is asked about, such
# as "setting": under a data-flow class its constant arguments would dismiss it.
# "by_sink" is for a rule that covers several classes: the sink at its place decides.
#
# Letter case does not count. A leading "*" stands for all before the id's last
# "/", ":" or ".", which is where scanners put the language or the rule's folder.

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

codeql:
  by_sink:
    - js/sql-injection # also NoSQL and LDAP
    - js/code-injection # also templates
    - go/sql-injection # also MongoDB
    - java/spel-expression-injection
    - java/insecure-bean-validation
    - js/client-side-unvalidated-url-redirection # also javascript: URLs
  template_injection: [java/server-side-template-injection, py/template-injection]
  property_injection: [js/prototype-polluting-assignment, js/prototype-pollution-utility, js/remote-property-injection]
  denial_of_service: ["*/regex-injection", "*/redos", "*/polynomial-redos"]
  setting: [py/flask-debug, py/jinja2/autoescape-false, js/disabling-electron-websecurity]
  other: # these report a weak check, and their place is the check and not a sink
    - "*/incomplete-sanitization"
    - "*/incomplete-multi-character-sanitization"
    - "*/incomplete-html-attribute-sanitization"
    - "*/bad-tag-filter"
    - go/bad-redirect-check
    - go/unsafe-quoting
    - "*/zipslip" # reported where the name is read
    - py/tarslip
    - java/relative-path-command # arrives as CWE-78
    - py/partial-ssrf # the attacker has the path, not the host

semgrep:
  sql_injection: ["*.tainted-sql-string"] # arrives as CWE-704 or CWE-915 in Python
  template_injection: ["*.render-template-string", "*.dangerous-template-string"] # arrive as CWE-96
  setting:
    - "*.debug-enabled"
    - "*.avoid_app_run_with_bad_host"
    - "*.missing-autoescape-disabled"
    - "*.incorrect-autoescape-disabled"
  other: # these report the use of a library, and arrive as CWE-79
    - "*.import-text-template"
    - "*.direct-use-of-jinja2"

snyk:
  template_injection: ["*/Ssti"]
  setting: ["*/RunWithDebugTrue", "*/Jinja2AutoEscapeFalse"]

spotbugs: # with Find Security Bugs. Older releases write no CWE
  lint: [DLS_DEAD_LOCAL_STORE, DM_DEFAULT_ENCODING, SE_NO_SERIALVERSIONID, SIC_INNER_SHOULD_BE_STATIC, URF_UNREAD_FIELD, UUF_UNUSED_FIELD]
  sql_injection:
    - SQL_INJECTION
    - SQL_INJECTION_HIBERNATE
    - SQL_INJECTION_JDBC
    - SQL_INJECTION_JDO
    - SQL_INJECTION_JPA
    - SQL_INJECTION_SPRING_JDBC
    - SQL_INJECTION_TURBINE
    - SQL_INJECTION_VERTX
    - SQL_NONCONSTANT_STRING_PASSED_TO_EXECUTE
    - SQL_PREPARED_STATEMENT_GENERATED_FROM_NONCONSTANT_STRING
  command_injection: [COMMAND_INJECTION]
  code_injection: [SCRIPT_ENGINE_INJECTION, GROOVY_SHELL]
  by_sink: [SPEL_INJECTION, EL_INJECTION, OGNL_INJECTION]
  template_injection: [TEMPLATE_INJECTION_FREEMARKER, TEMPLATE_INJECTION_PEBBLE, TEMPLATE_INJECTION_VELOCITY] # arrive as CWE-94
  ldap_injection: [LDAP_INJECTION]
  xpath_injection: [XPATH_INJECTION]
  path_traversal: [PATH_TRAVERSAL_IN, PATH_TRAVERSAL_OUT, PT_ABSOLUTE_PATH_TRAVERSAL, PT_RELATIVE_PATH_TRAVERSAL]
  xss: [XSS_SERVLET, XSS_REQUEST_PARAMETER_TO_SERVLET_WRITER]
  open_redirect: [UNVALIDATED_REDIRECT, SPRING_UNVALIDATED_REDIRECT]
  deserialization: [OBJECT_DESERIALIZATION, XML_DECODER]
  xxe: [XXE_DOCUMENT, XXE_SAXPARSER, XXE_XMLREADER, XXE_XMLSTREAMREADER]
  log_injection: [CRLF_INJECTION_LOGS]
  trust_boundary: [TRUST_BOUNDARY_VIOLATION]
  timing: [UNSAFE_HASH_EQUALS]
  denial_of_service: [REDOS]
  weak_crypto: [CIPHER_INTEGRITY, DES_USAGE, ECB_MODE, RSA_NO_PADDING, STATIC_IV, WEAK_MESSAGE_DIGEST_MD5, WEAK_MESSAGE_DIGEST_SHA1]
  weak_random: [PREDICTABLE_RANDOM]
  hardcoded_secret: [HARD_CODE_KEY, HARD_CODE_PASSWORD, DMI_CONSTANT_DB_PASSWORD]
  cookie_flags: [HTTPONLY_COOKIE, INSECURE_COOKIE]
  setting:
    - ANDROID_WEB_VIEW_JAVASCRIPT # arrives as CWE-79
    - JACKSON_UNSAFE_DESERIALIZATION # default typing; arrives as CWE-502
    - LDAP_ENTRY_POISONING # arrives as CWE-90
    - PERMISSIVE_CORS
    - SPRING_CSRF_PROTECTION_DISABLED
    - URL_REWRITING # a session id in a URL; arrives as CWE-601
    - WICKET_XSS1 # turns escaping off
  other:
    - CUSTOM_INJECTION # arrives as CWE-89, whatever the sink
    - DESERIALIZATION_GADGET # a class, not a call
    - FILE_UPLOAD_FILENAME # reported where the name is read
    - XSS_REQUEST_WRAPPER # a weak filter

sonar: # its exports often have no CWE
  lint: ["*:S106", "*:S125", "*:S1128", "*:S1135", "*:S1192", "*:S1481", "*:S1854", "*:S3776"]
  sql_injection: ["*:S2077", "*:S3649"]
  command_injection: ["*:S2076", "*:S4721", "*:S5883"]
  by_sink: ["*:S5334"] # code, expressions and templates
  template_injection: ["*:S5496"]
  nosql_injection: ["*:S5147"]
  ldap_injection: ["*:S2078"]
  xpath_injection: ["*:S2091"]
  path_traversal: ["*:S2083", "*:S6096"]
  xss: ["*:S5131", "*:S5696"]
  ssrf: ["*:S5144"]
  open_redirect: ["*:S5146"]
  deserialization: ["*:S5135"]
  log_injection: ["*:S5145"]
  url_path_injection: ["*:S7044"]
  denial_of_service: ["*:S2631", "*:S5852"]
  weak_crypto: ["*:S3329", "*:S4423", "*:S4426", "*:S4790", "*:S5542", "*:S5547"]
  weak_random: ["*:S2245"]
  hardcoded_secret: ["*:S2068", "*:S6418", "*:S6437"]
  cookie_flags: ["*:S2092", "*:S3330"]
  setting:
    - "*:S2755" # reported where an XML parser is configured
    - "*:S4036" # finds the program on PATH
    - "*:S4502" # CSRF protection is off
    - "*:S4507" # debugging is on
    - "*:S4830" # certificates are not verified
    - "*:S5122" # permissive CORS
    - "*:S5247" # auto-escaping is off
    - "*:S5527" # host names are not verified
