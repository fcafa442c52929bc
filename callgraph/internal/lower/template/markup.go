package template

import (
	"html"
	"regexp"
	"slices"
	"strings"
)

// element is a part of an HTML document as it is written, or text if it has no name.
type element struct {
	name       string
	attributes []attribute
	children   []*element
	start, end int    // of the text or the start tag
	closing    string // the end tag
}

type attribute struct {
	name, value string // the value is decoded
	start, end  int
}

var (
	markupTag       = regexp.MustCompile(`(?s)<!--.*?-->|<(/?)([a-zA-Z][\w:.-]*)((?:"[^"]*"|'[^']*'|[^"'>])*)>`)
	markupAttribute = regexp.MustCompile(`([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?`)
	voidElements    = strings.Fields("area base br col embed hr img input link meta param source track wbr")
	// unnested elements end where another of their name starts.
	unnested = strings.Fields("p li dt dd option td th tr")
)

// parseMarkup gives the root of a document, or nil if it is nested too deeply.
func parseMarkup(source string) *element {
	open, next := []*element{{name: "th:block"}}, 0
	add := func(e *element) { open[len(open)-1].children = append(open[len(open)-1].children, e) }
	for _, m := range markupTag.FindAllStringSubmatchIndex(source, -1) {
		if m[4] < 0 || m[0] < next {
			continue
		}
		name, closes := strings.ToLower(source[m[4]:m[5]]), m[2] < m[3]
		inner := open[len(open)-1].name
		if (inner == "script" || inner == "style") && (!closes || name != inner) {
			continue
		}
		matching := len(open) - 1
		for matching > 0 && open[matching].name != name {
			matching--
		}
		if closes && matching == 0 {
			continue
		}
		add(&element{start: next, end: m[0]})
		if next = m[1]; closes {
			open[matching].closing, open = source[m[0]:m[1]], open[:matching]
			continue
		}
		if name == inner && slices.Contains(unnested, name) {
			open = open[:len(open)-1]
		}
		e := &element{name: name, start: m[0], end: m[1], attributes: parseAttributes(source, m[6], m[7])}
		if add(e); !slices.Contains(voidElements, name) && source[m[1]-2] != '/' {
			open = append(open, e)
		}
		if len(open) > maxDepth {
			return nil
		}
	}
	add(&element{start: next, end: len(source)})
	return open[0]
}

func parseAttributes(source string, start, end int) (all []attribute) {
	text := source[start:end]
	for _, m := range markupAttribute.FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(m[2*n], 0):max(m[2*n+1], 0)] }
		all = append(all, attribute{strings.ToLower(group(1)), html.UnescapeString(group(2) + group(3) + group(4)), start + m[0], start + m[1]})
	}
	return all
}
