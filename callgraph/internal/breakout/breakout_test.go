package breakout

import (
	"strings"
	"testing"

	"assay/callgraph/internal/shape"
)

// harmOf reads a text in which the attacker's parts stand between « and ».
func harmOf(c *Context, text string) Harm {
	state := c.Starts[0]
	for i, part := range strings.Split(strings.ReplaceAll(text, "»", "«"), "«") {
		state = c.Read(state, part, i%2 == 1)
	}
	return c.Harm(state)
}

func TestTexts(t *testing.T) {
	for context, texts := range map[string]map[Harm][]string{
		"sql:postgres": {
			Harmless: {"a = '«it''s»'", `a = '«\»'`, "IN («1, 2»)", "BY «t.name»", "a = «'x'»", "-- it's\n a = «1»", "LIKE'«\\»'", "a = -«5»"},
			Broken:   {"a = '«it's»'", "a = '«a'»'", "a = «1 OR 1»", "a = «1--»", `a = E'«\»'`, "/* «*/» */", "-- it's\n a = «1 OR 1»", "a = «'x' OR 1»"},
		},
		"sql:mysql": {
			Harmless: {`a = '«\'»'`, "BY `«a``b»`"},
			Broken:   {`a = '«\»'`, `a = '«\''»'`, "BY `«a`»`"},
		},
		"shell": {
			Harmless: {`curl -s "«a -o b»"`, "git log «a-b»", "ls «a.txt»", `ls «'a'"'"'b;'»`, `ls "«a b;»"`, "ls '«$(a)»'", "A=«b» ls", "./run-«1»", "timeout «5» ls", "echo $((«1» + 1))", `echo "$(ls '«$»')"`},
			Doubtful: {"ls «a b»", "ls «'a»", "./run-«a»", "/bin/«a»", "ls «a -l»", "git log -- «a -p»", "curl «a b-c»"},
			Broken:   {"curl --silent «a -o b»", "curl a-very-long-argument/$(ls «a;b»)", "ls «a;b»", `ls "«$a»"`, "ls; «a»", "«7»", "nice ls; «-7»", "sudo «a»", "./bin/«../a»", `echo "$(ls «a;b»)"`, "eval «'a;b'»"},
		},
		"argv": {
			Harmless: {"ls\x00«a;b»", "sh\x00-c\x00ls '«;»'", "git\x00log\x00«a»", "timeout\x00«5»\x00ls", "python«3»"},
			Doubtful: {"git\x00log\x00«-a»", "sh\x00«a»", "ls«a»", "ls «/a»"},
			Broken:   {"«a»", " «a»", "«-7»", "/opt/«../a»", "env\x00A=1\x00«a»", "sh\x00-c\x00ls «;»", "cmd\x00/c\x00dir\x00«&»", "\x01sh -c 'ls «;»'\x02"},
		},
		"html": {
			Harmless: {"<p>«a > 'b'»", `<p a="«<'»">`, `<img src="«javascript:»">`, `<a href="/«a:»">`, "<h«1»>", "<script>// it's\na = '«(»'</script>", "1 < 2 «=»"},
			Doubtful: {"<p «a»>"},
			Broken:   {"<p>«<»", `<p a = "«"»">`, "<p a=«b c»>", `<a href="«a»:">`, "<script>a = '«</»'", "<script>a = `«${»`", "<!-- «>»", `<iframe srcdoc="«&lt;»">`},
		},
		"path": {
			Harmless: {"/srv/«a/b»", "/srv/«..»", "/srv/a«..»/b", "/srv/../«a»", "«a»", "/srv/«/a»", "/srv/«...»/a"},
			Broken:   {"/srv/«../a»", "/srv/«..»/a", "/srv/.«./a»", "«/a»", "/«a/b»", "/srv/\x03«/a»"},
		},
		"url": {
			Harmless: {"https://a.com/«@b//»", "https://a.com«/b»", "https://«b».a.com/", "https://a.com:«80»/", "https://«b»@a.com/"},
			Doubtful: {"«b.com»"},
			Broken:   {"https://a.com«.b»", "https://a.com:«@b»/", "https://«b».com/", "https://«b#».a.com", "https://a.com/\x03«//b»"},
		},
		"url:path": {
			Harmless: {"https://a.com/«b.c»/d", "https://a.com:80/b«..»", "https://a.com/b?c=«/../»", "https://a.com/b«%2e»"},
			Doubtful: {"https://a.com/«%2e%2e»/b"},
			Broken:   {"https://«a»/", "https://a.com«b»", "https://a.com/«b/c»", "https://a.com/«..»", "https://a.com/«..»?b", "https://a.com/b«#»/c"},
		},
		"redirect": {
			Harmless: {"«/a»", "«a»", "/a/«/b»"},
			Broken:   {"«//a»", `/«\a»`, "«/\t/a»", "«a:b»"},
		},
		"code": {
			Harmless: {"«(1+2)*3»", "f('«a(»')", "«'a('»"},
			Doubtful: {"«a»", "f('«{a}»')", "f(«'a»)"},
			Broken:   {"«a()»", "f('«'»')"},
		},
		"code:template": {Harmless: {"<p>«a}»", "{{ «1» }}"}, Doubtful: {"{{ «a» }}"}, Broken: {"«{{»", "{{ «1}}»"}},
		"xml":           {Harmless: {"<a>«&b;»</a>"}, Doubtful: {"<a>«<b>»</a>"}, Broken: {"<?xml?>«<!DOCTYPE»"}},
		"ldap":          {Harmless: {`(uid=«a\2a=,»)`, "(cn=*«a»*)"}, Doubtful: {"(«cn»=a)", `(cn=«\»)`}, Broken: {"(uid=«*»)", `(uid=«\)»)`}},
		"ldap:name":     {Harmless: {`uid=«a\,*»,dc=b`}, Broken: {"uid=«a,ou=b»", `uid=«\\,»`}},
		"session":       {Harmless: {"en"}, Doubtful: {"«7»", "user:«bob»"}, Broken: {"«a b»"}},
		"xpath":         {Harmless: {`a[@b='«"]»']`, "a[«1»]"}, Doubtful: {"/a/«b»"}, Broken: {`a[@b='«\'»']`, "a[«1 or 1»]"}},
		"json":          {Harmless: {`{"a": "«\"»"}`}, Doubtful: {`{"a": "«\»"}`}, Broken: {`{"a": "«"»"}`, `{"a": «{}»}`}},
		"bound":         {Harmless: {`«{"$ne": 1}»`}},
		"key":           {Harmless: {"«name»", "a«__proto__»", "«__proto__»s", "constructor", "«Prototype»"}, Broken: {"«__proto__»", "__«proto»__", "«constructor»"}},
		"module":        {Harmless: {"./lang/«en»"}, Doubtful: {"app.«a»"}, Broken: {"«fs»", "./lang/«../a»"}},
		"log":           {Harmless: {"a\n«b»"}, Broken: {"a«\rb»"}},
	} {
		for want, examples := range texts {
			for _, text := range examples {
				if got := harmOf(Lookup(context), text); got != want {
					t.Errorf("%s: %q does harm %d, want %d", context, text, got, want)
				}
			}
		}
	}
}

// A step that tells apart characters which its context does not list would make
// ReadAny miss states.
func TestReadAnySeesEveryCharacter(t *testing.T) {
	openings := []string{"", "a ", "a '", `a "`, "<a b=", `<a href="`, "<script>", "<a ", "https://a", "/", "a/.", "sh\x00-c\x00a ", "{{", "-- "}
	for name, c := range contexts {
		for _, opening := range openings {
			from := c.Read(c.Starts[0], opening, false)
			reached := map[State]bool{}
			for _, state := range c.ReadAny(from, shape.Length(1, 2)) {
				reached[state] = true
			}
			for first := range rune(130) {
				for second := range rune(130) {
					if text := string([]rune{first, second}); !reached[c.Read(from, text, true)] {
						t.Fatalf("%s: after %q, the state that %q leads to is missed", name, opening, text)
					}
				}
			}
		}
	}
}
