package schemas

import (
	"bytes"
	"encoding/json"
	"regexp"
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
	return nullMember.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("$1:[]")), nil
}
