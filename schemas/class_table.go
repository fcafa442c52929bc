package schemas

const unbrokenFlow = "attacker data reaches the operation, with no escaping or the wrong one for where it lands"

var classTable = []ClassInfo{
	{
		Name: SQLInjection, Title: "SQL injection", CWEs: []CWE{89, 564},
		Severity: High, Impact: ImpactDataAccess, Establish: unbrokenFlow, Flow: true,
		remedy: "Pass the value as a bound parameter; if it names a column, table or direction, choose it from a fixed list.",
		remedies: []contextRemedy{
			{"identifier", "Choose the identifier from a fixed list: a name cannot be a bound parameter."},
			{"unquoted", "Pass the value as a bound parameter; if it names a column, table or direction, choose it from a fixed list."},
			{"quoted", "Replace the quoted value with a placeholder, and pass it as a bound parameter."},
		},
	},
	{
		Name: CommandInjection, Title: "command injection", CWEs: []CWE{78, 77, 88},
		Severity: Critical, Impact: ImpactRCE, Establish: unbrokenFlow, Flow: true,
		remedy: "Run a fixed program with a list of arguments and no shell.",
		remedies: []contextRemedy{
			{"program", "Choose the program from a fixed list."},
			{"option", `Put "--" before the value, or refuse one that starts with "-".`},
		},
	},
	{
		Name: CodeInjection, Title: "code injection", CWEs: []CWE{94, 95, 96, 98, 470, 829},
		Severity: Critical, Impact: ImpactRCE, Establish: unbrokenFlow, Flow: true,
		remedy:   "Parse the value as data, or look it up in a fixed table, instead of evaluating it.",
		remedies: []contextRemedy{{"module", "Choose the module from a fixed list."}},
	},
	{
		Name: TemplateInjection, Title: "template injection", CWEs: []CWE{1336, 917},
		Severity: Critical, Impact: ImpactRCE, Establish: unbrokenFlow, Flow: true,
		remedy: "Keep the template's text constant, and pass the value as a template variable.",
	},
	{
		Name: NoSQLInjection, Title: "NoSQL injection", CWEs: []CWE{943},
		Severity: High, Impact: ImpactDataAccess, Establish: "an attacker can put an operator or code into the query", Flow: true,
		remedy: "Convert the value to a string or number before it enters the query, and build no query or code from text.",
	},
	{
		Name: LDAPInjection, Title: "LDAP injection", CWEs: []CWE{90},
		Severity: High, Impact: ImpactDataAccess, Establish: unbrokenFlow, Flow: true,
		remedy: "Escape the value with the library's function for filters or for names, whichever it enters.",
	},
	{
		Name: XPathInjection, Title: "XPath injection", CWEs: []CWE{643, 652},
		Severity: High, Impact: ImpactDataAccess, Establish: unbrokenFlow, Flow: true,
		remedy: "Keep the expression constant, and pass the value as an XPath variable.",
	},
	{
		Name: PropertyInjection, Title: "property injection", CWEs: []CWE{1321},
		Severity: High, Impact: ImpactIntegrity, Establish: "an attacker chooses a property's name, and can reach a prototype with it", Flow: true,
		remedy: "Keep the entries in a Map, or choose the name from a fixed list.",
	},
	{
		Name: PathTraversal, Title: "path traversal", CWEs: []CWE{22, 23, 35, 36, 73},
		Severity: High, Impact: ImpactDataAccess, Establish: unbrokenFlow, Flow: true,
		remedy: "Resolve the joined path, and refuse it unless it lies under the base directory, compared by whole components.",
	},
	{
		Name: XSS, Title: "cross-site scripting", CWEs: []CWE{79, 80, 83},
		Severity: Medium, Impact: ImpactIntegrity, Establish: unbrokenFlow, Flow: true,
		remedy: "Escape the value for HTML where it is written, and do not mark it as trusted.",
		remedies: []contextRemedy{
			{"script", `Encode the value as JSON with "<" escaped, or pass it in a data attribute.`},
			{"url", "Allow only http and https links, then escape the value for the attribute."},
			{"attribute", "Quote the attribute, and escape the value for HTML, quotes included."},
		},
	},
	{
		Name: SSRF, Title: "server-side request forgery", CWEs: []CWE{918},
		Severity: High, Impact: ImpactDataAccess, Establish: "attacker data chooses the host that the server contacts", Flow: true,
		remedy: "Parse the URL and compare its whole host with a fixed list, on redirects too.",
	},
	{
		Name: OpenRedirect, Title: "open redirect", CWEs: []CWE{601},
		Severity: Medium, Impact: ImpactIntegrity, Establish: "attacker data chooses the host that the user is sent to", Flow: true,
		remedy: `Redirect only to listed hosts, or to a path that starts with one "/" and holds no backslash or control character.`,
	},
	{
		Name: Deserialization, Title: "unsafe deserialization", CWEs: []CWE{502},
		Severity: Critical, Impact: ImpactRCE, Flow: true,
		Establish: "an attacker's bytes are decoded with no filter on the types that they may build",
		remedy:    "Use a format that holds data only, such as JSON or YAML with a safe loader.",
	},
	{
		Name: XXE, Title: "XML external entity injection", CWEs: []CWE{611, 827},
		Severity: High, Impact: ImpactDataAccess, Establish: "an attacker's XML reaches a parser that resolves external entities", Flow: true,
		remedy: "Turn off external entities and DTD loading in the parser.",
	},
	{
		Name: LogInjection, Title: "log injection", CWEs: []CWE{117},
		Severity: Low, Impact: ImpactIntegrity, Establish: "an attacker's line break reaches the log unescaped", Flow: true,
		remedy: "Log the value quoted, or as a structured field, so that its line breaks are escaped.",
	},
	{
		Name: TrustBoundary, Title: "a trust boundary violation", CWEs: []CWE{501},
		Severity: Low, Impact: ImpactIntegrity, Establish: "unchecked attacker data is put into the session, whose readers trust it", Flow: true,
		remedy: "Check the value against what it may be before it enters the session, and keep the session's keys constant.",
	},
	{
		Name: Crash, Title: "a crash", CWEs: []CWE{248, 118, 129, 617, 476, 369, 674, 755},
		Severity: High, Impact: ImpactProcessCrash, Establish: "an attacker can bring about the failing condition", Flow: true,
		remedy: "Check the input first and return an error; recover in every thread that handles it.",
	},
	{
		Name: Authorization, Title: "missing authorization", CWEs: []CWE{862, 863, 639, 306, 915, 284, 285},
		Severity: High, Impact: ImpactPrivilegeEscalation,
		Establish: "a caller can reach data or an action meant for someone else, and no check on the way denies it",
		remedy:    "Check the caller's role or ownership before the access.",
	},
	{
		Name: Race, Title: "a race", CWEs: []CWE{362, 367, 366},
		Severity: Medium, Impact: ImpactIntegrity, Deep: true,
		Establish: "a second actor can change the state between the check and the use, and nothing synchronises them",
		remedy:    "Make the check and the use one atomic step, or hold one lock over both.",
	},
	{
		Name: Timing, Title: "a timing or reply oracle", CWEs: []CWE{208, 203},
		Severity: Medium, Impact: ImpactInfoDisclosure,
		Establish: "a secret is compared with an attacker's value in a way whose time or reply can be observed",
		remedy:    "Compare in constant time, and give every failure the same reply.",
	},
	{
		Name: Integer, Title: "integer overflow", CWEs: []CWE{190, 191, 681},
		Severity: Medium, Impact: ImpactIntegrity, Deep: true,
		Establish: "the value can leave the range of its type, and the result is used where that does harm",
		remedy:    "Check the range before the arithmetic or conversion.",
	},
	{
		Name: Memory, Title: "memory corruption", CWEs: []CWE{119, 120, 125, 787, 416},
		Severity: Medium, Impact: ImpactIntegrity, Deep: true,
		Establish: "native or unsafe code is involved, and an attacker controls a size or an offset there",
		remedy:    "Check the size and offset before they cross into native or unsafe code.",
	},
	{
		Name: DenialOfService, Title: "denial of service", CWEs: []CWE{400, 409, 770, 776, 1333},
		Severity: Medium, Impact: ImpactDenialOfService, Deep: true,
		Establish: "a cheap input leaves the service unresponsive for a lasting time",
		remedy:    "Bound the size of the input and the time spent on it.",
	},
	{
		Name: WeakCrypto, Title: "weak cryptography", CWEs: []CWE{327, 326, 328, 916},
		Severity: Medium, Impact: ImpactInfoDisclosure,
		Establish: "the weak algorithm or parameter has a security role, in which its weakness is practical",
		remedy:    "Use a current algorithm with its checks on; for passwords, a slow salted hash.",
	},
	{
		Name: WeakRandom, Title: "weak randomness", CWEs: []CWE{338, 330, 331},
		Severity: Medium, Impact: ImpactPrivilegeEscalation,
		Establish: "the value must be unguessable, as a token, key or password must",
		remedy:    "Draw the value from the system's cryptographic generator.",
	},
	{
		Name: HardcodedSecret, Title: "a hard-coded secret", CWEs: []CWE{798, 259, 321},
		Severity: High, Impact: ImpactPrivilegeEscalation,
		Establish: "the literal is a live credential or key, and not a name or a placeholder",
		remedy:    "Revoke the secret, and read its successor from the environment or a secret store.",
	},
	{
		Name: Disclosure, Title: "information disclosure", CWEs: []CWE{200, 209, 499, 532},
		Severity: Medium, Impact: ImpactInfoDisclosure,
		Establish: "something of value leaks, and an attacker receives it",
		remedy:    "Leave the sensitive value out of what is sent or logged.",
	},
	{
		Name: CookieFlags, Title: "a cookie without its protective flags", CWEs: []CWE{614, 1004, 1275},
		Severity: Low, Impact: ImpactInfoDisclosure,
		Establish: "the cookie carries a session or another secret",
		remedy:    "Set Secure, HttpOnly and SameSite on the cookie.",
	},
	{
		Name: Setting, Title: "an unsafe setting", CWEs: []CWE{16, 215, 276, 295, 297, 377, 379, 489, 605, 732, 1088, 1327},
		Severity: Medium, Impact: ImpactInfoDisclosure,
		Establish: "this setting is the one that ships and runs, and it exposes something",
		remedy:    "Make the safe setting the default in what ships.",
	},
	{
		Name: URLPathInjection, Title: "injection into a URL's path",
		Severity: Medium, Impact: ImpactDataAccess,
		Establish: "an attacker can add a segment to the path or climb out of one, and so reach another resource",
		remedy:    `Escape each segment, and refuse one that is "." or "..".`,
	},
	{
		Name: Other, Title: "the reported weakness",
		Severity: Medium, Impact: ImpactIntegrity,
		Establish: "an attacker can reach a state that breaks an intended rule, and no second check prevents it",
		remedy:    "Enforce the intended rule before the operation.",
	},
	{Name: Lint, Title: "a lint result", Severity: Info},
}
