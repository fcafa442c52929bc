package regex

import (
	"regexp"
	"regexp/syntax"
	"sync"

	"assay/callgraph/internal/shape"
)

// readRE2 leaves parsing and matching to Go's own packages.
func (re *Regexp) readRE2() error {
	tree, err := syntax.Parse(re.source, syntax.Perl)
	if err != nil {
		return err
	}
	re.Root, re.names = fromRE2(tree), tree.CapNames()
	between := func(before, after string) func() (*regexp.Regexp, error) {
		return sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(before + re.source + after) })
	}
	re.native = map[Mode]func() (*regexp.Regexp, error){
		Search: between("", ""), Prefix: between(`\A(?:`, `)`), Full: between(`\A(?:`, `)\z`),
	}
	return nil
}

func fromRE2(tree *syntax.Regexp) *Node {
	var subs []*Node
	for _, sub := range tree.Sub {
		subs = append(subs, fromRE2(sub))
	}
	repeat := func(least, most int) *Node {
		return &Node{Kind: Repeat, Subs: subs, Min: least, Max: most, Lazy: tree.Flags&syntax.NonGreedy != 0}
	}
	switch tree.Op {
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			chars := shape.Range(r, r)
			if tree.Flags&syntax.FoldCase != 0 {
				chars = Fold(chars)
			}
			subs = append(subs, char(chars))
		}
	case syntax.OpCharClass, syntax.OpNoMatch:
		var spans []shape.Span
		for i := 0; i < len(tree.Rune); i += 2 {
			spans = append(spans, shape.Span{Lo: tree.Rune[i], Hi: tree.Rune[i+1]})
		}
		return char(shape.FromSpans(spans))
	case syntax.OpAnyCharNotNL:
		return char(newline.Not())
	case syntax.OpAnyChar:
		return char(shape.AllChars)
	case syntax.OpBeginLine:
		return lineStart(newline)
	case syntax.OpEndLine:
		return lineEnd(newline)
	case syntax.OpBeginText:
		return textStart
	case syntax.OpEndText:
		return textEnd
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return boundary(asciiWord, tree.Op == syntax.OpWordBoundary)
	case syntax.OpCapture:
		return &Node{Kind: Group, Subs: subs, Index: tree.Cap}
	case syntax.OpStar:
		return repeat(0, shape.Unbounded)
	case syntax.OpPlus:
		return repeat(1, shape.Unbounded)
	case syntax.OpQuest:
		return repeat(0, 1)
	case syntax.OpRepeat:
		return repeat(tree.Min, tree.Max)
	case syntax.OpAlternate:
		return node(Either, subs...)
	}
	return node(Sequence, subs...)
}
