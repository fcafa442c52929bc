package ops

import (
	"strings"
	"sync"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

const shellWord = `[-\w@%+=:,./]+`

func shellQuote(s string, _ arguments) (string, bool) {
	return pick(like(shellWord).Has(s), s, "'"+strings.ReplaceAll(s, `'`, `'"'"'`)+"'"), true
}

var shellQuoting = sync.OnceValue(func() *rewriting {
	wrap := shape.Alt(keep(shellWord), shape.Seq(write(`"`), shape.Keep(like(shellWord).Complement())))
	// The first stage marks the texts that need quotes; the second spends the mark.
	inside := shape.Many(keep(`[^']`), shape.Seq(drop(`'`), write(`'"'"'`)))
	return exactly(wrap, shape.Alt(keep(shellWord), shape.Seq(drop(`"`), write(`'`), inside, write(`'`))))
})

func shellSplit(a arguments) (value.Const, bool) {
	s, ok := a.text(0)
	var words []string
	var quote rune
	inWord, escaped := false, false
	for _, r := range s {
		if quote == 0 && !escaped && strings.ContainsRune(" \t\r\n", r) {
			inWord = false
			continue
		}
		if !inWord {
			words, inWord = append(words, ""), true
		}
		switch word := &words[len(words)-1]; {
		case escaped:
			*word += pick(quote != 0 && r != quote && r != '\\', `\`, "") + string(r)
			escaped = false
		case r == '\\' && quote != '\'':
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		default:
			*word += string(r)
		}
	}
	return list(words), ok && quote == 0 && !escaped
}
