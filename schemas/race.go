package schemas

// RaceWindow is the time from a check of shared state to the act that relies on it.
type RaceWindow struct {
	// Outcome is open if a second actor can come between the two.
	Outcome Outcome `json:"outcome"`
	// Why is what decided; or, for an uncertain outcome, the claim that would make it open.
	Why   string   `json:"why"`
	Check Location `json:"check"`
	Act   Location `json:"act"`
	// Medium is "memory", "row" or "file", and State names the variable, table or file.
	Medium string `json:"medium"`
	State  string `json:"state"`
	// Bridge is what was meant to close the window.
	Bridge *Layer `json:"bridge,omitempty"`
}
