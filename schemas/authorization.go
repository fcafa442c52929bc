package schemas

// AuthorizationCheck says how a place is guarded, next to the rest of the project.
type AuthorizationCheck struct {
	Routes        []GuardedRoute `json:"routes"`
	Siblings      []GuardedRoute `json:"siblings"`
	ProjectGuards []AccessGuard  `json:"project_guards"`
	LeftOut       int            `json:"left_out,omitempty"`
}

// GuardedRoute is a route with the guards that a request passes on it.
type GuardedRoute struct {
	Method   string        `json:"method"`
	Path     string        `json:"path"`
	Attacker string        `json:"attacker,omitempty"`
	Guards   []AccessGuard `json:"guards"`
}

// AccessGuard is a test of the caller.
type AccessGuard struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}
