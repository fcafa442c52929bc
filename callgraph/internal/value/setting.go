package value

import "slices"

// AsSetting returns the resource, and the key in it, that v is read from.
func (v *Value) AsSetting() (resource, key string, ok bool) {
	if v.Kind != Derived || v.Name != "member" || v.Args[0].Kind != Derived || v.Args[0].Name != "decode" {
		return "", "", false
	}
	read := v.Args[0].Args[0]
	if !isOperators(read) || read.Source.Channel != "resource" {
		return "", "", false
	}
	key, ok = v.Args[1].AsText()
	return read.Source.Name, key, ok
}

// WithoutFallback returns what the operator supplies, if v chooses a constant
// only where that is missing. Otherwise it returns v.
func (v *Value) WithoutFallback() *Value {
	if v.Kind != Choice {
		return v
	}
	supplied := NewSearch(isOperators)
	asksMore := func(l *Literal) bool { return l.Test.Name != "is_nil" || !supplied.In(l.Test) }
	for i, arm := range v.Args {
		if isFixed(arm) && supplied.In(v.Args[1-i]) && !slices.ContainsFunc(v.Gate.Sides[0], asksMore) {
			return v.Args[1-i]
		}
	}
	return v
}

func isOperators(v *Value) bool { return v.Kind == Input && v.Source.Origin == Operator }

// isFixed also accepts the text of nil, which is not folded as each language has its own.
func isFixed(v *Value) bool {
	return v.Kind == Constant || v.Kind == Derived && v.Name == "to_text" && v.Args[0].Kind == Constant
}
