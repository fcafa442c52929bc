package authz

import (
	"fmt"
	"slices"
	"strings"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/locate"
	"assay/callgraph/internal/value"
)

// judgeAssignments rules on mass assignment.
func (r *reader) judgeAssignments(place *locate.Place, at func(*access) operation) (rulings []check.Ruling) {
	assigned := false
	for i, e := range r.run.Events {
		if e.Kind == "assigns" && len(e.Values) == 2 {
			if assigned = true; causes(place, e) {
				rulings = append(rulings, at(&access{Event: e, index: i, action: writes, table: label(e.Values[0])}).ruleOnAssignment(e.Values[1]))
			}
		}
	}
	if assigned {
		return rulings
	}
	for _, a := range r.causedBy(place) {
		if a.action != writes && a.action != creates {
			continue
		}
		names, listed := r.listedFields(a)
		if !listed {
			return nil
		} else if slices.ContainsFunc(names, roleWords.MatchString) {
			return []check.Ruling{at(a).ask("the program lists the fields that are written, but a role is among them", "the caller can choose the role that is written")}
		}
		rulings = append(rulings, at(a).stop("the program lists the fields that are written", Guard{Name: "a list of fields", At: a.At}))
	}
	return rulings
}

func (op operation) ruleOnAssignment(data *value.Value) check.Ruling {
	column, g := op.trustedColumn()
	ruling := op.ask("the request's data is written to a record as a whole", "that record has a field that the caller must not set")
	if column != "" && isWhole(data) && op.sources(data).isChosen() && strongest(op.passed).Kind < role {
		ruling = op.open("mass-assignment", fmt.Sprintf("the request can set %s.%s, which a guard relies on", op.table, column), g.At)
		ruling.GrantsRole = g.Kind == role
	}
	ruling.Handoffs = nil
	return ruling
}

// trustedColumn finds a column of the table that some route reads a role from.
func (op operation) trustedColumn() (string, Guard) {
	for _, route := range Routes(op.analysis) {
		for _, g := range route.passed {
			if g.Kind != role || g.subject == nil {
				continue
			}
			if table, name := column(g.subject); name != "" && strings.EqualFold(table, op.table) {
				return name, g
			}
		}
	}
	return "", Guard{}
}

// isWhole reports whether a value is all of the request's body or query, and no named part of it.
func isWhole(v *value.Value) bool {
	switch v = core(v); {
	case v.Kind == value.Input:
		return v.Source.Origin == value.Request && (v.Source.Name == "" || v.Source.Name == v.Source.Channel)
	case v.Name == "decode", v.Name == "reshape":
		return isWhole(v.Args[0])
	}
	return false
}

// listedFields reports whether the call that writes is given a fixed statement, or objects that are
// spelt out there, in which the request names no field. It returns the texts that name what may vary.
func (r *reader) listedFields(a *access) (names []string, listed bool) {
	i := a.index
	for i < len(r.run.Events) && (r.run.Events[i].At != a.At || r.run.Events[i].Kind != "") {
		i++
	}
	if i == len(r.run.Events) {
		return nil, false
	}
	isFixed := func(expr ir.Expr) bool {
		v := r.run.ValueOf(expr, i)
		return v != nil && v.Kind == value.Constant
	}
	call, ok := r.run.Events[i].Node.(*ir.Call)
	var isListed func(expr ir.Expr, isField bool) bool
	isListed = func(expr ir.Expr, isField bool) bool {
		if composite, ok := expr.(*ir.Composite); ok {
			return !slices.ContainsFunc(composite.Items, func(item ir.Item) bool {
				if item.Key != nil && isFixed(item.Key) && !isFixed(item.Value) {
					names = append(names, label(r.run.ValueOf(item.Key, i)))
				}
				return item.Spread || item.Key != nil && !isListed(item.Key, false) || !isListed(item.Value, true)
			})
		}
		v := r.run.ValueOf(expr, i)
		return v != nil && (v.Kind == value.Constant || isField && !v.May(value.HasReference) && !isWhole(v))
	}
	listed = ok && len(call.Args) > 0 && !slices.ContainsFunc(call.Args, func(arg ir.Arg) bool {
		if r.isStatement(arg.Value, i) {
			names = append(names, label(r.run.ValueOf(arg.Value, i)))
		} else if !isFixed(arg.Value) {
			names = append(names, arg.Name)
		}
		return arg.Spread != ir.NoSpread || !isListed(arg.Value, arg.Name != "" || arg.Value != call.Args[0].Value && r.isStatement(call.Args[0].Value, i))
	})
	return names, listed
}

// isStatement reports whether an argument is fixed text, so that those after it are only its values.
func (r *reader) isStatement(expr ir.Expr, before int) bool {
	v := r.run.ValueOf(expr, before)
	return v != nil && v.Kind == value.Constant && strings.Contains(v.Const.Text, " ")
}
