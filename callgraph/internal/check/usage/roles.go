package usage

import (
	_ "embed"
	"slices"
	"strconv"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/callgraph/internal/ir"
)

// Role is what becomes of a value at one of its uses.
type Role string

// The roles that the language's syntax gives.
const (
	Unknown Role = "unknown"
	Held    Role = "held"    // kept under a name, by which a library may read it too
	Entered Role = "entered" // made a key of a collection
)

// The roles that roles.yaml gives to the arguments of libraries. Syntax gives the first two as well.
const (
	Compared   Role = "compared"
	Names      Role = "names" // selects a header, a variable, a setting or a member
	Passes     Role = "passes"
	Message    Role = "message"
	Credential Role = "credential"
	Key        Role = "key"    // signs or encrypts
	Traced     Role = "traced" // makes a logger add the current exception
	Serialised Role = "serialised"
	Written    Role = "written"   // the path of a file that is created, or reused if it is there
	Temporary  Role = "temporary" // goes into the path of a new, private file
	Address    Role = "address"   // to listen on
	Segment    Role = "segment"   // of a URL's path
	Mode       Role = "mode"      // of a file
)

//go:embed roles.yaml
var rolesFile []byte

// grant gives a role to some arguments of some functions.
type grant struct {
	role Role
	// At holds positions, keywords and "self". If it is empty, it means every argument.
	At []string
	// Except means every argument that At does not hold.
	Except bool
	Calls  []string
}

var grants = sync.OnceValue(func() map[string][]grant {
	var table map[Role][]grant
	if err := yaml.Unmarshal(rolesFile, &table); err != nil {
		panic("the embedded roles.yaml: " + err.Error())
	}
	byCallee := map[string][]grant{}
	for role, list := range table {
		for _, g := range list {
			g.role = role
			for _, callee := range g.Calls {
				byCallee[callee] = append(byCallee[callee], g)
			}
		}
	}
	for _, list := range byCallee {
		slices.SortStableFunc(list, func(a, b grant) int { return len(b.At) - len(a.At) })
	}
	return byCallee
})

const receiver = "self"

// slot is how roles.yaml spells an argument.
func slot(args []ir.Arg, i int) string {
	if args[i].Name != "" {
		return args[i].Name
	}
	return strconv.Itoa(i)
}

func roleOf(callee, slot string) Role {
	for _, g := range grants()[callee] {
		if len(g.At) == 0 || slices.Contains(g.At, slot) != g.Except {
			return g.role
		}
	}
	return Unknown
}

// Arguments returns the arguments of a call, its receiver among them, that have a role in all that it may call.
func (x *Index) Arguments(call *ir.Call, role Role) (found []ir.Expr) {
	callees := x.Callees(call)
	has := func(slot string) bool {
		other := func(callee string) bool { return roleOf(callee, slot) != role }
		return callees.Own == nil && callees.Library != nil && !slices.ContainsFunc(callees.Library, other)
	}
	if method, ok := call.Fn.(*ir.Field); ok && has(receiver) {
		found = append(found, method.X)
	}
	for i, arg := range call.Args {
		if has(slot(call.Args, i)) {
			found = append(found, arg.Value)
		}
	}
	return found
}

// Grants reports whether a library's function gives a role to any argument.
func Grants(callee string, role Role) bool {
	return slices.ContainsFunc(grants()[callee], func(g grant) bool { return g.role == role })
}

// IsKeySetting reports whether a framework reads its signing key from a variable or member of this name.
func IsKeySetting(name string) bool { return Grants("="+name, Key) }
