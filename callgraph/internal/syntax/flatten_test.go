package syntax

import (
	"context"
	"os"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/golang"
)

// TestFlattenMatchesCursor guards the private memory layout that flatten relies on.
func TestFlattenMatchesCursor(t *testing.T) {
	valid, err := os.ReadFile("node.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range [][]byte{valid, []byte("package p\nfunc f( { x := }\n")} {
		root, err := sitter.ParseCtx(context.Background(), source, golang.GetLanguage())
		if err != nil {
			t.Fatal(err)
		}
		tree, cursor, next := NewGrammar(golang.GetLanguage()).Parse(source), sitter.NewTreeCursor(root), uint32(0)
		var compare func(parent Node)
		compare = func(parent Node) {
			want, got := cursor.CurrentNode(), Node{tree, next}
			next++
			if got.Kind() != want.Type() || got.Text() != want.Content(source) || got.Named() != want.IsNamed() ||
				got.FieldName() != cursor.CurrentFieldName() || got.Parent() != parent || got.Span().Line != int32(want.StartPoint().Row)+1 {
				t.Fatalf("node %d is %s %q; want %s %q", got.index, got.Kind(), got.Text(), want.Type(), want.Content(source))
			}
			if cursor.GoToFirstChild() {
				for more := true; more; more = cursor.GoToNextSibling() {
					compare(got)
				}
				cursor.GoToParent()
			}
			if after := uint32(got.flat().after); after != next {
				t.Fatalf("node %d ends at %d; want %d", got.index, after, next)
			}
		}
		compare(Node{})
		if int(next) != len(tree.nodes) || root.HasError() != (tree.Errors() != nil) {
			t.Errorf("%d nodes and errors %v; want %d and %v", len(tree.nodes), tree.Errors(), next, root.HasError())
		}
	}
}
