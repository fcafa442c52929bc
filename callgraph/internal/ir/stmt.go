package ir

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Label identifies a Block, Loop or ForEach for Break and Continue.
type Label struct{ Name string }

type (
	// Assign stores Value. A target is a Local, Global, Field, Index or Deref, or
	// nil to discard. With Unpack, Value's elements go to the targets in order.
	Assign struct {
		Span
		Targets []Expr
		Value   Expr
		Unpack  bool
		// Fresh makes each Local a new variable every time this runs, so that
		// closures made in different rounds of a loop do not share it.
		Fresh bool
	}

	// Eval evaluates X for its effects.
	Eval struct {
		Span
		X Expr
	}

	// If branches on the truth of Cond. A switch is a chain of these.
	If struct {
		Span
		Cond       Expr
		Then, Else []Stmt
	}

	// Block is what a Break leaves.
	Block struct {
		Span
		Label *Label
		Body  []Stmt
	}

	// Loop runs Body and then Post while Cond, which may be nil, holds.
	Loop struct {
		Span
		Label      *Label
		Cond       Expr
		Body, Post []Stmt
	}

	// ForEach runs Body for each element of Over, with fresh Key and Value;
	// either may be nil. Key is the index or map key. With KeysOfMap, Value gets a
	// map's keys instead of its values. Over a channel, an integer or an iterator
	// function, the first result goes to Key if there is one, else to Value.
	ForEach struct {
		Span
		Label      *Label
		Key, Value *Var
		Over       Expr
		KeysOfMap  bool
		Body       []Stmt
	}

	// Break leaves the statement that has the Label, which is never nil.
	Break struct {
		Span
		Label *Label
	}

	// Continue starts the next round of the loop that has the Label.
	Continue struct {
		Span
		Label *Label
	}

	// Try runs Body; then a matching Catch, or Else if nothing was thrown; and
	// Finally on every way out.
	Try struct {
		Span
		Body          []Stmt
		Catches       []*Catch
		Else, Finally []Stmt
	}

	// Defer evaluates the callee and arguments now, and calls on leaving the function.
	Defer struct {
		Span
		Call *Call
	}

	// Spawn evaluates the callee and arguments now, and calls on a new thread.
	Spawn struct {
		Span
		Call *Call
	}

	// Send puts Value on a channel.
	Send struct {
		Span
		Chan, Value Expr
	}

	// Return leaves the function. Value may be nil; several results are a Tuple.
	Return struct {
		Span
		Value Expr
	}

	// Throw raises Value. A re-raise names the variable of its Catch.
	Throw struct {
		Span
		Value Expr
	}
)

// Catch handles exceptions of any of Types, or all if there is none.
type Catch struct {
	Span
	Types []Expr
	Var   *Var // may be nil
	Body  []Stmt
}

func (*Assign) stmt()   {}
func (*Eval) stmt()     {}
func (*If) stmt()       {}
func (*Block) stmt()    {}
func (*Loop) stmt()     {}
func (*ForEach) stmt()  {}
func (*Break) stmt()    {}
func (*Continue) stmt() {}
func (*Try) stmt()      {}
func (*Defer) stmt()    {}
func (*Spawn) stmt()    {}
func (*Send) stmt()     {}
func (*Return) stmt()   {}
func (*Throw) stmt()    {}
