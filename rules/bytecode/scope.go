package bytecode

import "github.com/baize-games/baize/rules"

// An Inspection says where the values lie that no view shows, for an author to look at.
// Play does not use it.
type Inspection struct {
	// Scopes are counted from 1, so that 0 is none.
	Scopes []Scope
	// CardHolders are the variables of the table, players and teams that hold cards.
	CardHolders []Variable
	OfCards     []Field // each has a slot for every card, where a prompt's has one for every seat
}

// A Scope is an outer one and one thing more: the start of a function, or else a variable
// of that function which surely has a value.
type Scope struct {
	Outer    int32
	Function *rules.Place
	Variable Variable
}
