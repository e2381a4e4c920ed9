// Package rules is the design model: the one form that every way of writing a
// game is lowered to, and the form in which a published game is stored.
//
// A design is declarations plus functions. A function is a tree of statements
// whose fields are expressions, and an expression is Starlark source text, so
// that an editor can hold one that is still unfinished. A Note is the author's comment,
// and means nothing to the rules.
//
// The sub-packages are the stages: script and wildcard produce a design, check
// types it, compile turns it into bytecode, and load strings them together.
package rules

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// Language is the version of the design format that this release writes.
const Language = 1

// Limits on a design. Anything beyond them is refused before it costs much.
const (
	MaxBytes   = 2 << 20 // of a rule file
	MaxNodes   = 5000    // statements, or nodes of a graph
	MaxNesting = 200     // of statements, expressions and calls
	MaxCards   = 512
	MaxSeats   = 12
	MaxCells   = 512 // of a board
)

// A Design is a whole game. Play starts in the function called main.
type Design struct {
	Language    int    `json:"language"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Players     Range  `json:"players"`
	// Teams is how many there are, if any. Players join them in turn, by seat.
	Teams           int        `json:"teams,omitempty"`
	LowestScoreWins bool       `json:"lowestScoreWins,omitempty"`
	Options         []Option   `json:"options,omitempty"`
	Enums           []Enum     `json:"enums,omitempty"`
	Constants       []Constant `json:"constants,omitempty"`
	Properties      []Property `json:"properties,omitempty"`
	Zones           []Zone     `json:"zones,omitempty"`
	Boards          []Board    `json:"boards,omitempty"`
	Variables       []Variable `json:"variables,omitempty"`
	Combos          []Combos   `json:"combos,omitempty"`
	Functions       []Function `json:"functions"`
	// Translations has at most one for each language.
	Translations []Translation `json:"translations,omitempty"`
	// Assets has the card art and names of a design that was a WildCard export, in that format.
	Assets map[string]any `json:"assets,omitempty"`
	Note   string         `json:"note,omitempty"`
	At     Place          `json:"at,omitzero"`
}

// Digest tells a design from any other. It is the start of the SHA-256 of its JSON form.
func (d *Design) Digest() string {
	encoded, _ := json.Marshal(d) // which it was read from, or is made to be written as
	return fmt.Sprintf("%.8x", sha256.Sum256(encoded))
}

// A Setup is what a room settles before a match.
type Setup struct {
	Players int
	// Options gives options, by name, the label of a value. The rest take their defaults.
	Options map[string]string
}

// A Range holds both of its ends.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Holds reports whether n lies in the range.
func (r Range) Holds(n int) bool { return r.Min <= n && n <= r.Max }

func (r Range) String() string {
	if r.Min == r.Max {
		return fmt.Sprint(r.Min)
	}
	return fmt.Sprintf("%d to %d", r.Min, r.Max)
}

// An Enum is a type with a few named values, lowest first.
type Enum struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
	Note   string   `json:"note,omitempty"`
	At     Place    `json:"at,omitzero"`
}

// A Constant names a value that never changes.
type Constant struct {
	Name  string `json:"name"`
	Value Expr   `json:"value"`
	Note  string `json:"note,omitempty"`
	At    Place  `json:"at,omitzero"`
}

// An Option is a constant whose value each room chooses.
type Option struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Values  Expr   `json:"values"`
	Default Expr   `json:"default,omitzero"` // the first value if left out
	Note    string `json:"note,omitempty"`
	At      Place  `json:"at,omitzero"`
}

// An Owner says what there is one of a zone or variable for.
type Owner string

// The owners. Cards and cells own variables but no zones.
const (
	Table      Owner = "table"
	EachPlayer Owner = "player"
	EachTeam   Owner = "team"
	EachCard   Owner = "card"
	EachCell   Owner = "cell"
)

// An Audience says who sees a zone's cards or a variable's value. How many
// cards a zone holds is always public.
type Audience string

// The audiences.
const (
	Everyone  Audience = "everyone"
	OwnerOnly Audience = "owner" // the player, or the members of the team
	Teammates Audience = "team"  // the player and the rest of their team
	Nobody    Audience = "nobody"
)

// A Layout is a hint on how to draw a zone or a variable. The rules cannot read it.
type Layout string

// The layouts that zones and variables can ask for.
var (
	ZoneLayouts     = []Layout{"fan", "row", "stack", "grid", "none"}
	VariableLayouts = []Layout{"badge", "chips", "dice", "none"}
)

// A Zone is a place where cards lie: a hand, which has no order, or a pile.
type Zone struct {
	Name   string   `json:"name"`
	Owner  Owner    `json:"owner" enum:"table,player,team,card,cell"`
	SeenBy Audience `json:"seenBy" enum:"everyone,owner,team,nobody"`
	// Ordered makes a pile of what would be a hand.
	Ordered bool   `json:"ordered,omitempty"`
	Layout  Layout `json:"layout,omitempty"`
	// Cards declares the cards that start here, in order. The cards of a game
	// are numbered from 0 across all zones, and its logs use those numbers.
	Cards []Cards `json:"cards,omitempty"`
	Note  string  `json:"note,omitempty"`
	At    Place   `json:"at,omitzero"`
}

// IsHand reports whether a zone has no order, as it is seen by its owners alone.
func (z *Zone) IsHand() bool { return (z.SeenBy == OwnerOnly || z.SeenBy == Teammates) && !z.Ordered }

// Cards declares one card for each combination of its properties' values. The
// first property varies slowest; with no property there is one card.
type Cards struct {
	Properties []Field `json:"properties"`
	Copies     Expr    `json:"copies,omitzero"` // of each; 1 if left out
	Note       string  `json:"note,omitempty"`
	At         Place   `json:"at,omitzero"`
}

// A Field is an expression with a name: a card property's values, or an
// argument, whose name is empty when it is given by position.
type Field struct {
	Name  string `json:"name,omitempty"`
	Value Expr   `json:"value"`
}

// A Property says how players see a fixed property of cards. One that is not
// described goes by its name, and has the role of that name if there is one.
type Property struct {
	Name   string  `json:"name"`
	Label  string  `json:"label,omitempty"`
	Role   Role    `json:"role,omitempty"`
	Values []Label `json:"values,omitempty"`
}

// A Role is the part that a property takes in drawing a card's face.
type Role string

// The roles.
const (
	Rank    Role = "rank"
	Suit    Role = "suit"
	Title   Role = "title"
	Text    Role = "text"
	Picture Role = "picture"
)

// Roles lists every role.
var Roles = []Role{Rank, Suit, Title, Text, Picture}

// A Label is the text shown for a number. The first one for a number counts.
type Label struct {
	Value int64  `json:"value"`
	Text  string `json:"text"`
}

// A Variable is a value that the rules keep between functions.
type Variable struct {
	Name string `json:"name"`
	// Label is the name that players and scenarios use, where it differs.
	Label   string   `json:"label,omitempty"`
	Owner   Owner    `json:"owner" enum:"table,player,team,card,cell"`
	Board   string   `json:"board,omitempty"` // whose cells own it
	SeenBy  Audience `json:"seenBy" enum:"everyone,owner,team,nobody"`
	Layout  Layout   `json:"layout,omitempty"`
	Initial Expr     `json:"initial"`
	Note    string   `json:"note,omitempty"`
	At      Place    `json:"at,omitzero"`
}

// A Board is a grid of cells or, with no rows, a track.
type Board struct {
	Name string `json:"name"`
	Rows Expr   `json:"rows,omitzero"`
	// Columns is the length of a track, or the names of its cells.
	Columns Expr   `json:"columns"`
	Loop    bool   `json:"loop,omitempty"` // the first cell follows the last
	Note    string `json:"note,omitempty"`
	At      Place  `json:"at,omitzero"`
}

// Combos is a family of patterns that cards can form, with an order among them.
type Combos struct {
	Name     string    `json:"name"`
	Patterns []Pattern `json:"patterns"`
	Wild     Expr      `json:"wild,omitzero"`     // a function that says whether a card is wild
	Natural  Expr      `json:"natural,omitzero"`  // the ranks that no wild card stands for
	Strength Expr      `json:"strength,omitzero"` // a function that orders the ranks
	Note     string    `json:"note,omitempty"`
	At       Place     `json:"at,omitzero"`
}

// A Pattern is one kind of combo. Its settings are the arguments of combo(...).
type Pattern struct {
	Name     string  `json:"name"`
	Settings []Field `json:"settings,omitempty"`
	Note     string  `json:"note,omitempty"`
	At       Place   `json:"at,omitzero"`
}

// A Translation puts the texts and names that players see in another language.
type Translation struct {
	Language string            `json:"language"`
	Texts    map[string]string `json:"texts"`
	Note     string            `json:"note,omitempty"`
	At       Place             `json:"at,omitzero"`
}

// A Function is a named flow. Its types are inferred from each use.
type Function struct {
	Name       string      `json:"name"`
	Parameters []string    `json:"parameters,omitempty"`
	Body       []Statement `json:"body"`
	Note       string      `json:"note,omitempty"`
	At         Place       `json:"at,omitzero"`
}
