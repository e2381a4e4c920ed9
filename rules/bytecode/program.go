package bytecode

import "github.com/baize-games/baize/rules"

// A Program is a design compiled for one number of players.
type Program struct {
	Players int
	Teams   int
	Words   int // registers in a set of cards

	Code    []Instruction
	Origins []Origin // one for each instruction
	// Prologue runs once for all matches, to set the variables and fill the
	// tables. Main then runs for each match.
	Prologue, Main int32

	Registers []int64 // the constants in their places, and zeros
	Tables    []int64 // never written after the prologue
	Texts     []string

	// The registers below Lasting are the zones and variables: what a trial undoes.
	Lasting Reg
	Fixed   Reg // from Lasting up to this, what the rules read is constant
	Sets    Reg // the set of cards in each zone
	Where   Reg // the zone of each card
	Winners Reg // a bit for each seat
	Shown   Reg // the Viewers that each card is revealed to; 0 if the rules reveal none
	Out     Reg // whether each seat is out; 0 if none can be

	Cards      []Card
	Properties []rules.Property
	// Kinds groups the cards that the rules cannot tell apart.
	Kinds     Kinds
	Zones     []Zone
	Variables []Variable
	Boards    []Board
	Prompts   []Prompt
	Formings  []Forming
	Scoring   Scoring

	Statements    []Statement // none, unless it was compiled for coverage
	Announcements []Announcement
	Options       []Option
	Translations  []rules.Translation
	Inspection    Inspection
}

// A Statement is one whose register is set to 1 when it is run.
type Statement struct {
	At rules.Place
	// After is the position of the statement that comes before it in its block, or
	// else of the one that holds it. It is None for the first of a function.
	After   int
	Reached Reg
}

// An Option is a choice that was made before compiling, with the labels of its values.
type Option struct {
	Name, Label     string
	Values          []string
	Default, Chosen string
}

// An Origin ties an instruction to the design. If At is zero, the place is that
// of the call, whose next position is in Return.
type Origin struct {
	At     rules.Place
	Return Reg
	Scope  int32 // among those of the Inspection
}

// A Card is a declared card.
type Card struct {
	Zone   int     // where it starts
	Values []int64 // one for each of Program.Properties
	Lacks  []bool  // whether each was left out of its declaration
}

// Kinds gives each card the first card that is like it. It is nil if no two are.
type Kinds []int16

// Of returns the kind of a card.
func (k Kinds) Of(card int16) int16 {
	if k == nil {
		return card
	}
	return k[card]
}

// Viewers has a bit for each seat that sees something, and one for onlookers.
type Viewers uint16

// The viewers that are not a matter of seats.
const (
	Onlookers Viewers = 1 << 15
	Everyone  Viewers = 1<<16 - 1
)

// NoOwner is the owner of what belongs to no one player.
const NoOwner = -1

// A Belonging is what zones and variables have in common.
type Belonging struct {
	Name    string
	Owner   int
	Team    int // that owns it, counted from 1; 0 if none does
	SeenBy  rules.Audience
	Viewers Viewers
	Layout  rules.Layout
}

// A Zone is one place for cards. The zones of one declaration are adjacent, in
// the order of their owners.
type Zone struct {
	Belonging
	Hand bool
	// Order lists the cards. It is 0 if neither rules nor players can tell their order.
	Order Reg
}

// A Variable is a value that can be shown.
type Variable struct {
	Belonging
	Reg    Reg
	Format Format
}

// A Board is cells in rows. A track has one row.
type Board struct {
	Name        string
	Columns     int
	Track, Loop bool
	Cells       []string
	Variables   [][]Variable // for each cell
}

// A Format says what the registers of a value stand for.
type Format struct {
	Type   Type // of the value, or of each of its items
	Shape  Shape
	Labels []string // the names of an Enum's values, of a board's cells, or of the kinds of a Combo
	Board  string   // that a Cell is on
}

// A Type is the type of a value that can be shown.
type Type string

// The types.
const (
	Number    Type = "number"
	Truth     Type = "truth"
	Enum      Type = "enum"
	Player    Type = "player"
	Cell      Type = "cell"
	ComboType Type = "combo"
	CardType  Type = "card"
)

// A Shape is the way in which registers hold one value or several.
type Shape uint8

// The shapes.
const (
	Single Shape = iota
	Set          // of cards
	List
)

// An Announcement is one place where the rules tell of something.
type Announcement struct {
	Name, Text string
	Viewers    Reg
	Fields     []Variable
}

// Scoring says how the winners are found.
type Scoring struct {
	Scores Reg  // one for each seat; 0 if the game keeps none
	ByTeam bool // there is one for each team instead
	Named  bool // the rules name the winners themselves
	Lowest bool
}
