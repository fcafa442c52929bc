package schemas

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"
)

// nullMember matches the end of a key and its null. It cannot match inside a
// string, where every quote follows a backslash.
var nullMember = regexp.MustCompile(`(\w"):null`)

// Marshal writes a value as the output schemas describe it. No field of theirs
// may be null, so a nil list is written as an empty one; and code stays
// readable, with "<" and "&" unescaped.
func Marshal[T any](value T) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return escapeControls(nullMember.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("$1:[]"))), nil
}

// escapeControls escapes what JSON lets stand but a terminal obeys: C1 controls, and the marks that reorder text.
func escapeControls(text []byte) []byte {
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
}
