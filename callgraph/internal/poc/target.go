package poc

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"assay/callgraph/internal/syntax"
)

var (
	routeTarget = regexp.MustCompile(`^(?:[A-Z]+ +)?(/[^\s{<:*]*)`)
	lastSegment = regexp.MustCompile(`([\pL_$][\pL\pN_$]*)(?:\([^()]*\))?$`)
	// inspector names the functions that look at a function without calling it.
	inspector = regexp.MustCompile(`(?i)^(assert\w*|expect|ok|\w*equals?|not(nil|null)|callable|type(of)?|isinstance|hasattr|repr|str|string|tostring|id|dir|help|getsource|signature|sprint\w*)$`)
	provoker  = regexp.MustCompile(`(?i)raises|throw`)
)

// target is what a proof of concept claims to attack: a symbol, or else a route.
type target struct {
	name  string // the symbol's last segment
	route string // the path up to its first parameter
	// attack finds the attack in a line of text.
	attack *regexp.Regexp
}

func parseTarget(symbol string) (target, error) {
	const byName = `(?i:\b(?:run_?)?(?:attack|exploit)\w*)\(|`
	symbol = strings.TrimSpace(symbol)
	if m := routeTarget.FindStringSubmatch(symbol); m != nil {
		return target{route: m[1], attack: regexp.MustCompile(byName + "[\"'`][^\"'`]*" + regexp.QuoteMeta(m[1]))}, nil
	}
	if m := lastSegment.FindStringSubmatch(symbol); m != nil {
		return target{name: m[1], attack: regexp.MustCompile(byName + `(?:^|[^\w$])` + regexp.QuoteMeta(m[1]) + `\(`)}, nil
	}
	return target{}, fmt.Errorf("target: got %q, want a symbol such as `Store.find`, or a route such as `/search`", symbol)
}

func (t target) usedBy(f *file) bool {
	if t.route != "" {
		return t.requestedBy(f)
	}
	return t.calledBy(f)
}

// calledBy counts a call under another name, a call of one of the target's
// methods, and handing it to code that will call it, such as a test server.
func (t target) calledBy(f *file) (called bool) {
	names := map[string]bool{t.name: true}
	isTarget := func(n syntax.Node) bool { return names[lastName(n)] }
	each(f.tree.Root(), func(n syntax.Node) {
		if name, value := bindingAt(n); isTarget(value) && lastName(name) != "" {
			names[lastName(name)] = true
		}
	})
	each(f.tree.Root(), func(n syntax.Node) {
		c, ok := callAt(n)
		if !ok {
			return
		}
		looks := c.prints() || inspector.MatchString(c.name) && !provoker.MatchString(c.name)
		called = called || names[c.name] || !looks && (isTarget(c.receiver) || slices.ContainsFunc(c.arguments.Children(), isTarget))
	})
	return called
}

func (t target) requestedBy(f *file) (requested bool) {
	f.tree.Root().Walk(func(n syntax.Node) bool {
		requested = requested || isString(n) && strings.Contains(n.Text(), t.route)
		return !isDocstring(n) && !isImport(n)
	})
	return requested
}

func isImport(n syntax.Node) bool {
	c, _ := callAt(n)
	return n.Is("import_statement", "import_declaration") || c.name == "require"
}
