package document

import (
	"strings"
	"testing"

	"assay/callgraph/internal/value"
)

func show(n *Node) string {
	if n.Scalar != nil {
		return value.Of(*n.Scalar).String()
	}
	var parts []string
	for i, item := range n.Items {
		if parts = append(parts, show(item)); n.Keys != nil {
			parts[i] = n.Keys[i] + ":" + parts[i]
		}
	}
	return "[" + strings.Join(parts, " ") + "]"
}

func TestParse(t *testing.T) {
	tests := []struct{ name, content, want string }{
		{"a.json", "{\n\t\"a\": [1, \"1\", true, null]}", `[a:[1 "1" true nil]]`},
		{"a.yml", "a: &x {b: c}\nd: *x", `[a:[b:"c"] d:[b:"c"]]`},
		{"a.properties", "# no=1\na = b\\\nc\n", `[a:"bc"]`},
		{"a.xml", `<p:a k="v">x<b/></p:a>`, `[name:"a" attributes:[k:"v"] children:["x" [name:"b" attributes:[] children:[] text:""]] text:"x"]`},
	}
	for _, test := range tests {
		node, err := Parse(test.name, []byte(test.content))
		if err != nil || show(node) != test.want {
			t.Errorf("%s: got %s, %v", test.name, show(node), err)
		}
	}
}

func TestRefusesWhatDoesNotEnd(t *testing.T) {
	for name, content := range map[string]string{"cycle.yml": "a: &x [*x]", "deep.xml": strings.Repeat("<a>", 100), "cut.xml": "<a>", "cut.json": "{"} {
		if _, err := Parse(name, []byte(content)); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}
