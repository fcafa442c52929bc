package poc

import (
	"regexp"
	"slices"

	"assay/callgraph/internal/syntax"
)

var (
	would          = regexp.MustCompile(`(?i)(\b|\\[nt])would`)
	printer        = regexp.MustCompile(`(?i)^([fp]?print(f|ln)?|log(f|ln)?)$`)
	outlet         = regexp.MustCompile(`(?i)(^|[._])(s?log|logging|logrus|\w*logger|console|stdout|stderr|system\.(out|err))\b`)
	notImplemented = regexp.MustCompile(`(?i)not[ _]?(yet )?implemented|unimplemented|implement me|UnsupportedOperation|\btodo\b`)
	driver         = regexp.MustCompile(`(?i)^(test|main$|poc|exploit|attack)`)
)

func (c call) prints() bool {
	return printer.MatchString(c.name) || outlet.MatchString(c.receiver.Text())
}

// checkCode applies the rules about calls and functions.
func (f *file) checkCode(target target) {
	narrating := map[string]bool{} // the variables that hold a narration
	each(f.tree.Root(), func(n syntax.Node) {
		name, value := bindingAt(n)
		if text := value; name.Exists() {
			if text.Is("expression_list") {
				text = text.Child(0)
			}
			narrating[lastName(name)] = isString(text) && would.MatchString(text.Text())
		}
		if c, ok := callAt(n); ok && c.prints() {
			each(c.arguments, func(part syntax.Node) {
				if isString(part) && would.MatchString(part.Text()) || part.Is("identifier") && narrating[part.Text()] {
					f.report(narration, lineOf(part))
				}
			})
		}
		if isFunction(n) && isStub(n) {
			f.report(stubBody, max(lineOf(n), lineOf(n.Field("name"))))
		}
		if isFunction(n) || n.Is("class_definition", "class_declaration", "type_spec") {
			name, value = n.Field("name"), n
		}
		if lastName(name) == target.name && target.name != "" && (value == n || isFunction(value) || isFunction(value.Child(0))) {
			f.Notes = append(f.Notes, targetRedefined.at(f.name, lineOf(name)))
		}
	})
}

func isStub(function syntax.Node) bool {
	body := function.Field("body")
	if !isBlock(body) {
		return false
	}
	if len(body.Children()) == 0 {
		// Empty braces are how a callback or a mock ignores a call.
		return driver.MatchString(function.Field("name").Text())
	}
	return !slices.ContainsFunc(body.Children(), doesSomething)
}

func doesSomething(statement syntax.Node) bool {
	if statement.Is("raise_statement", "throw_statement") || isPanic(statement) {
		return !notImplemented.MatchString(statement.Text())
	}
	return !statement.Is("pass_statement") && !isDocstring(statement) && statement.Text() != "..."
}

func isPanic(statement syntax.Node) bool {
	return statement.Is("expression_statement") && statement.Child(0).Field("function").Text() == "panic"
}
