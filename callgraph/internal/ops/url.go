package ops

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var urlOps = []Op{
	{
		form: "url_part(u, part, dialect?)", Sort: value.Text, eval: onText(urlPart), rewrite: urlParting,
		doc: "`\"scheme\"`, `\"host\"`, `\"hostname\"`, `\"port\"`, `\"user\"`, `\"path\"`, `\"query\"` or `\"fragment\"`, empty if missing, as Go's `url.Parse` or the `\"python\"` `urlsplit` (whose host is `netloc`) reads it. `\"browser\"` is read as Go's, but a test of a joined URL's host also holds for the reference",
	},
	decided(Op{
		form: "is_url(u, dialect?)", Sort: value.Bool, doc: "that parser accepts `u`",
		eval: func(a arguments) (value.Const, bool) {
			u, ok := a.text(0)
			if a.is(1, "python") {
				_, split := urlsplit(u)
				return truth(true), ok && split
			}
			_, err := url.Parse(u)
			return truth(err == nil), ok
		},
	}, func(a arguments) verdict {
		if a.is(1, "python") {
			return verdict{like(`[^][[:^ascii:]]*`), shape.Any}
		}
		return verdict{shape.None, goParts()["host"].preimage(shape.Any)}
	}),
	{form: "url_join(base, ref)", Sort: value.Text, doc: "`ref` resolved against `base`", eval: urlJoin, image: urlJoinImage},
}

const scheme = `[A-Za-z][-+.[:alnum:]]*`

func urlPart(s string, a arguments) (string, bool) {
	name, _ := a.text(1)
	parts, parsed := pick(a.is(2, "python"), urlsplit, goParse)(s)
	part, ok := parts[name]
	return part, parsed && ok
}

func goParse(s string) (map[string]string, bool) {
	u, err := url.Parse(s)
	if err != nil {
		return nil, false
	}
	return map[string]string{
		"scheme": u.Scheme, "host": u.Host, "hostname": u.Hostname(), "port": u.Port(), "user": u.User.Username(),
		"path": u.Path, "query": u.RawQuery, "fragment": u.Fragment,
	}, true
}

var (
	pythonURL = regexp.MustCompile(`(?s)^[\x00- ]*(?:(` + scheme + `):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$`)
	// Brackets and other scripts in a host are checked, in ways that differ by version.
	pythonHost = regexp.MustCompile(`^(?:.*@)?(?:\[(::1)\]|([^][:@]*))(?::([^][@]*))?$`)
	urlBreaks  = strings.NewReplacer("\t", "", "\r", "", "\n", "")
)

func urlsplit(s string) (map[string]string, bool) {
	u := pythonURL.FindStringSubmatch(urlBreaks.Replace(s))
	host := pythonHost.FindStringSubmatch(u[2])
	if host == nil || !isASCII(u[2]) || host[1] == "" && strings.ContainsAny(u[2], "[]") {
		return nil, false
	}
	name, zone, zoned := strings.Cut(host[1]+host[2], "%")
	user := u[2][:max(strings.LastIndex(u[2], "@"), 0)]
	user, _, _ = strings.Cut(user, ":")
	return map[string]string{
		"scheme": strings.ToLower(u[1]), "host": u[2], "hostname": strings.ToLower(name) + pick(zoned, "%", "") + zone,
		"port": host[3], "user": user, "path": u[3], "query": u[4], "fragment": u[5],
	}, true
}

func urlParting(a arguments) *rewriting {
	name, _ := a.text(1)
	if !a.settled(1) {
		return nil
	}
	return pick(a.is(2, "python"), pythonParts, goParts)()[name]
}

// sharedParts returns the parts that both parsers find alike, after their own start.
func sharedParts(start *rewriting) map[string]*rewriting {
	named := like(scheme + `:.*`)
	return map[string]*rewriting{
		"scheme":   start.then(exactly(shape.Alt(shape.Seq(keep(scheme), drop(`:.*`)), shape.Drop(named.Complement())))).then(lowering()),
		"query":    start.then(exactly(cut("#", false, true), cut("?", false, false))),
		"fragment": start.then(exactly(cut("#", false, false))),
	}
}

// authorityAndPath splits what follows the scheme, given how an authority starts.
func authorityAndPath(start *rewriting, withAuthority string) (authority, path *rewriting) {
	has := like(withAuthority)
	mark := shape.Alt(shape.Seq(write("+"), shape.Keep(has)), shape.Seq(write("-"), shape.Keep(has.Complement())))
	start = start.then(exactly(shape.Seq(keep(`[^?#]*`), drop(`([?#].*)?`)), mark))
	head := drop(`\+(` + scheme + `:)?//`)
	return start.then(exactly(shape.Alt(shape.Seq(head, keep(`[^/]*`), drop(`(/.*)?`)), drop(`-.*`)))),
		start.then(exactly(shape.Alt(shape.Seq(head, drop(`[^/]*`), keep(`(/.*)?`)), shape.Seq(drop(`-`), stripPrefix(like(scheme+`:`))))))
}

var pythonParts = sync.OnceValue(func() map[string]*rewriting {
	start := exactly(shape.Seq(drop(`[\x00- ]*`), keep(`([^\x00- ].*)?`)), shape.Many(keep(`[^\t\r\n]`), drop(`[\t\r\n]`)))
	parts := sharedParts(start)
	parts["host"], parts["path"] = authorityAndPath(start, `(`+scheme+`:)?//.*`)
	address := parts["host"].then(exactly(cut("@", true, false)))
	name := shape.Alt(shape.Seq(keep(`[^:[]*`), drop(`(:[^[]*)?`)), shape.Seq(drop(`[^[]*\[`), keep(`[^]]*`), drop(`(\].*)?`)))
	// A zone keeps its case.
	lower := shape.Seq(lowerCase(), keep(`(%.*)?`))
	parts["hostname"] = address.then(roughly(name, lower))
	parts["port"] = address.then(roughly(shape.Alt(drop(`[^:]*|.*\[.*`), shape.Seq(drop(`[^:[]*:|.*\].*:`), keepAny))))
	parts["user"] = parts["host"].then(exactly(cut("@", true, true), cut(":", false, true)))
	return parts
})

var goParts = sync.OnceValue(func() map[string]*rewriting {
	start := roughly(keep(`[^\x00-\x1f\x7f#]*(#.*)?`))
	parts := sharedParts(start)
	authority, path := authorityAndPath(start, scheme+`://.*|//([^/].*)?`)
	// An escape in a host stands for a byte beyond ASCII, or starts a zone.
	const hostChars = `[-\w.~!$&'()*+,;=:[\]<>"[:^ascii:]]*`
	host := shape.Alt(keep(hostChars), shape.Swap(like(`[^@]*%[^@]*`), like(`.*[%[:^ascii:]].*`)))
	parts["host"] = authority.then(exactly(shape.Seq(drop(`([-\w.~!$&'()*+,;=:%@]*@)?`), host)))
	bare := shape.Alt(shape.Seq(drop(`\[`), keepAny, drop(`\]`)), shape.Keep(like(`\[.*\]`).Complement()))
	parts["hostname"] = parts["host"].then(exactly(stripSuffix(like(`:\d*`)), bare))
	parts["port"] = parts["host"].then(exactly(shape.Alt(shape.Seq(drop(`.*:`), keep(`\d*`)), shape.Drop(like(`.*:\d*`).Complement()))))
	parts["user"] = authority.then(exactly(cut("@", true, true), cut(":", false, true))).then(urlDecoding())
	// After a scheme, what does not start with a slash is opaque and no path.
	opaque := like(scheme + `:[^/].*`)
	parts["path"] = exactly(shape.Alt(shape.Drop(opaque), shape.Keep(opaque.Complement()))).then(path).then(urlDecoding())
	parts["fragment"] = parts["fragment"].then(urlDecoding())
	return parts
})

// plainReference holds the references that every library resolves alike.
const plainReference = `[-\w.~!$&+,;=:@/?#]*`

func urlJoin(a arguments) (value.Const, bool) {
	texts, ok := a.texts()
	if !ok {
		return declined()
	}
	base, baseErr := url.Parse(texts[0])
	ref, refErr := url.Parse(texts[1])
	if baseErr != nil || refErr != nil || !like(`https?://[^/?#].*`).Has(texts[0]) || !like(plainReference).Has(texts[0]+texts[1]) {
		return declined()
	}
	// Python leaves the dots of a reference that has a host, and drops empty segments.
	agreed := pick(ref.Host == "", ref.Scheme == "" && !strings.HasPrefix(texts[1], "//"), !strings.Contains(ref.Path, "/."))
	// It also keeps the case of a foreign scheme, and drops an empty query.
	agreed = agreed && strings.HasPrefix(texts[1], ref.Scheme) && !ref.ForceQuery && !base.ForceQuery
	return text(base.ResolveReference(ref).String()), agreed && !strings.Contains(base.Path+" "+ref.Path, "//")
}

// urlJoinImage keeps the base's origin if the reference cannot have one of its own.
func urlJoinImage(a arguments) *shape.Shape {
	const origin = `https?://[-\w.:]+`
	if !a.shape(0).SubsetOf(like(origin+`([/?#].*)?`)) || a.shape(1).Meets(like(`[\x00- ].*|[^/?#]*:.*|[/\\][\t\r\n]*[/\\].*`)) {
		return nil
	}
	origins := exactly(shape.Seq(keep(origin), drop(`([/?#].*)?`))).image(a.shape(0))
	rest := pick(a.shape(1).Meets(like(`([?#].*)?`)), `([/?#].*)?`, `/.*`)
	return shape.Concat(origins, like(rest)).Loose()
}
