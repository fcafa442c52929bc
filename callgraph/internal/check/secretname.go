package check

import "regexp"

// The names that programs give to secrets. A name may uphold a finding, but never dismiss one.
var (
	PasswordName   = regexp.MustCompile(`(?i:pass_?(word|wd|phrase|code)|(^|[^a-z])(pass|pwd?|pin)($|[^a-z]))|[a-z](Pass|Pwd|Pin)$`)
	CredentialName = regexp.MustCompile(PasswordName.String() + `|(?i:token|secret|session|(^|[^a-z])(sid|otp|jwt)|nonce|salt|csrf|xsrf|auth($|[^o])|remember|api_?key|ticket)`)
)
