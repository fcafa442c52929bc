package schemas

// Target names a place in the code: a line of a file, or a function by name.
// File narrows a Symbol that several files define.
type Target struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Symbol string `json:"symbol,omitempty"`
}

// Ternary is a computed answer that admits not knowing.
type Ternary string

// The values of a [Ternary].
const (
	Yes       Ternary = "yes"
	No        Ternary = "no"
	Undecided Ternary = "unknown"
)

// Route is an entry point that the project's own code registers.
type Route struct {
	// Kind is "http", or another kind of [Entry].
	Kind string `json:"kind"`
	// Method is "*" if the route takes any.
	Method string `json:"method"`
	// Path spells parameters as in "/users/{id}", whatever the framework.
	Path    string `json:"path"`
	Handler string `json:"handler"`
	// File and Line are where the handler is defined.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Middleware is in the order in which it runs.
	Middleware []string `json:"middleware"`
}

// Reachability says whether any entry leads to a [Target].
type Reachability struct {
	Reachable Ternary `json:"reachable"`
	// Why is a clause that says what decided it.
	Why      string          `json:"why"`
	Function string          `json:"function,omitempty"`
	Routes   []ReachingRoute `json:"routes"`
	Unknowns []Unknown       `json:"unknowns,omitempty"`
}

// ReachingRoute is an entry with the calls that lead from it to a [Target].
type ReachingRoute struct {
	Route
	Chain []Step `json:"chain"`
}

// Call is an edge of the call graph. Its Location is the call site.
type Call struct {
	Caller string `json:"caller"`
	Callee string `json:"callee"`
	Location
	// Edge is "resolved", or "possible" for a match by name or by reflection.
	Edge string `json:"edge"`
	// Depth is 1 for a direct caller or callee.
	Depth int `json:"depth"`
}

// GuardCheck says whether a function lets any payload of a class through.
type GuardCheck struct {
	Stops Ternary `json:"stops"`
	// Why is a clause that says what decided it.
	Why      string `json:"why"`
	Function string `json:"function,omitempty"`
	// Context is the sink context that was judged.
	Context  string    `json:"context,omitempty"`
	Witness  *Witness  `json:"witness,omitempty"`
	Unknowns []Unknown `json:"unknowns,omitempty"`
}

// Direction is the way in which the call graph is followed.
type Direction string

// The values of a [Direction].
const (
	Callers Direction = "callers"
	Callees Direction = "callees"
)
