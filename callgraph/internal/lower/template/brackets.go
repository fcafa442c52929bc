package template

import "strings"

// scanCode gives the first offset outside all brackets and strings at which stop holds, or else the length.
func scanCode(code string, stop func(offset int) bool) int {
	for i, depth := 0, 0; i < len(code); i++ {
		if depth == 0 && stop(i) {
			return i
		}
		switch code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '"', '\'':
			i += max(len(leadingString.FindString(code[i:]))-1, 0)
		case '`':
			i += strings.IndexByte(code[i+1:], '`') + 1
		}
	}
	return len(code)
}

// bracketed cuts off the brackets with which text starts. If there are none, or they stay open, rest is all of it.
func bracketed(text string) (inner, rest string) {
	if text == "" || !strings.ContainsRune("([{", rune(text[0])) {
		return "", text
	}
	end := 1 + scanCode(text[1:], func(i int) bool { return strings.ContainsRune(")]}", rune(text[1+i])) })
	if end == len(text) {
		return "", text
	}
	return text[1:end], text[end+1:]
}
