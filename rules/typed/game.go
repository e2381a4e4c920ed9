// Package typed is a design after checking: every name resolved, every value
// typed, and every implicit conversion spelled out. It is what the checker hands
// to the compiler, and is never stored.
package typed

import (
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
)

// A Game is a design checked for one setup.
type Game struct {
	Players         int
	Teams           int
	LowestScoreWins bool
	Options         []bytecode.Option
	Translations    []rules.Translation

	Texts      []string // a text value is a position here; the first is empty
	Properties []rules.Property
	Cards      []DeclaredCard
	Zones      []*rules.Zone
	Boards     []*Board
	Variables  []*Variable // all but those of functions
	Score      *Variable   // of each player or team; nil if the game keeps none
	Out        *Variable   // nil if no player can be out

	// Setup gives the variables their first values, and calls no function.
	Setup *Function
	// Functions has every function after those that it calls, and so ends with main.
	Functions []*Function
	// Work is what checking it cost, in nodes gone through.
	Work int
}

// Main returns the function in which play starts.
func (g *Game) Main() *Function { return g.Functions[len(g.Functions)-1] }

// A DeclaredCard is a card, with the zone in which it starts.
type DeclaredCard struct {
	Zone   *rules.Zone
	Group  int     // among the zone's Cards
	Values []int64 // one for each of Game.Properties
	Lacks  []bool  // whether each was left out
}

// A Board is cells in rows. A track has one row.
type Board struct {
	Cells       *rules.Enum // named after the board
	Columns     int
	Track, Loop bool
}

// Combos is a family of patterns.
type Combos struct {
	*bytecode.Combos
	Kinds *rules.Enum // named after the family
}

// A Forming is a use of combos. Its expressions may be nil.
type Forming struct {
	Combos   *Combos
	Wild     *Expr // cards
	Strength *Expr // a number for each rank
}

// An Announcement is what an Announce tells of.
type Announcement struct {
	Name, Text string
	Fields     []string
}

// A Function is a function of the design, for one list of argument types.
type Function struct {
	Parameters []*Variable
	Locals     []*Variable // the others that statements assign
	Result     *Type
	Body       *Expr
	Callees    []*Function
}

// A Scope says where a variable lives.
type Scope uint8

// The scopes.
const (
	Local    Scope = iota
	Constant       // worked out once, by Game.Setup
	OfTable
	OfPlayer
	OfTeam
	OfCard
	OfCell
)

// A Variable is a named value, or one that a node binds for its operands.
type Variable struct {
	Name     string
	Type     *Type
	Scope    Scope
	Board    *Board // whose cells have it
	SeenBy   rules.Audience
	Layout   rules.Layout
	Assigned bool // by some statement
}

// A Prompt is what an Ask offers. Its expressions, but for the conditions, are
// also the node's operands, which gives their order.
type Prompt struct {
	Player, Text, About, Seconds *Expr
	FieldNames                   []string // that its text has in braces
	Fields                       []*Expr
	Actions                      []Action
	Defaults                     []int
	Secret                       bool
}

// An Action is one kind of move.
type Action struct {
	Name       string
	When       *Expr // nil if it is always on offer
	Declines   bool
	Parameters []Parameter
	Conditions []Condition
}

// A Parameter is cards from a set, one of some options or of a list's items, or a number.
type Parameter struct {
	Name        string
	Field       int       // of the answer
	Var         *Variable // as conditions see it
	From        *Expr
	Least, Most *Expr
	Options     []rules.Label
	Items       *Expr
	// Code and Message refuse a number that is out of range, if the rules declare them.
	Code, Message string

	// Cards that must form a combo are followed by a parameter that is that combo.
	Forming *Forming
	Beating *Expr
}

// A Condition is a test that a move must pass. With no Test, it is NO_FAULT.
type Condition struct {
	Code, Message string
	Test          *Expr
}
