package typed

import (
	"iter"
	"slices"

	"github.com/baize-games/baize/rules"
)

// An Op is what a node does. Below, a, b and c are its operands, n is its Value
// and v its Var.
type Op uint8

// The values.
const (
	Const      Op = iota // n; as cards, all of them unless n is 0
	Read                 // v
	Owned                // v of owner a
	Property             // property n of card a
	ComboField           // the field of combo a that starts at bit n
	ZoneOf               // the zone in the node's type, of owner a
	Contents             // the cards in zone a
	MakeList             // [a, b, ...]
	MakeTuple
	Part    // field n of tuple a
	Index   // a[b]
	Last    // a[-n]
	Present // a, which must not be None
	Relabel // a, as another type that is held in the same way
	Convert // a set of cards as a list, or a list of them as a set
	Let     // b, with v standing for a
	Choose  // b if a else c; also the if statement
	Call    // Func(a, b, ...)
	Trial   // a with its writes undone, or b if it faults
	Roll    // a number from 1 to a
	Form    // the combo that cards a are, by Forming, whose expressions follow
	Ask     // the answer to Prompt

	Add
	Subtract
	Multiply
	Divide
	Modulo
	Rotate // the player b seats after a
	Onward // likewise, among those who are not out

	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Beats // whether combo a beats b
	In    // a in b
	Test  // whether a is not 0, None or empty
	Not
	And
	Or

	Range   // from a up to b, in steps of n
	Around  // the players from n seats after a up to the one before a, in steps of b
	Map     // [c for v in a if b]
	FlatMap // likewise, where c is itself a Map
	Concat  // a + b
	Slice   // a[b:c]
	Unique  // a without its repeats
	// The next two are lists of sets, which are only ever gone through.
	Subsets   // of cards a, of size b
	Partition // of cards a, where card v is worth b, by Forming, whose expressions follow
	First     // of a, or None
	Len
	Any
	All
	Sum
	Best // the first v in a with the least b, or with the greatest if n is 1
	Sort // the v in a by b, downwards if n is 1
)

// The statements.
const (
	Block    Op = iota + Sort + 1
	Assign      // a = b
	Replace     // a[b] = c
	Append      // add b to the end of a
	While       // while a: b
	For         // for v in a: b
	Together    // for v in a: open prompt b; then for v in a: c, in which b stands for v's answer
	Race        // likewise, but c runs only for the first v whose answer does not decline
	Break
	Continue
	Return // with a, if there is one

	Shuffle  // zone a
	Deal     // b rounds from zone a to the hands in Game.Zones[n]
	Move     // card or cards a to zone b
	Reveal   // cards a to players b, or to everyone if there is no b
	Announce // the fields a, b, ... to the players that follow, or to everyone if none do
	Win
	End
	Fail
)

// An Expr is a node of a function: an expression or a statement.
type Expr struct {
	Op    Op
	Type  *Type
	At    rules.Place
	Args  []*Expr
	Value int64
	Var   *Variable
	Func  *Function

	Prompt       *Prompt
	Forming      *Forming
	Announcement *Announcement
	// Effects takes in those of the operands, and of the functions called.
	Effects
}

// Effects is what working out a node may do, beyond using local variables.
type Effects struct {
	Does Effect
	// Properties has bit i%64 set if property i of some card is read.
	Properties uint64
}

// An Effect is a set of the things below.
type Effect uint8

// The effects.
const (
	Reads      Effect = 1 << iota // a zone or a lasting variable
	Writes                        // one of those
	Waits                         // asks a player, or ends the match
	Calls                         // a function
	Identifies                    // tells cards apart by more than their properties
	Wins                          // names a winner
	Reveals

	Changes = Writes | Waits
)

// May reports whether any of some effects is among these.
func (e Effects) May(effects Effect) bool { return e.Does&effects != 0 }

// Include adds other effects.
func (e *Effects) Include(other Effects) {
	e.Does |= other.Does
	e.Properties |= other.Properties
}

// Fixed reports whether e is a constant, or a list of them.
func (e *Expr) Fixed() bool {
	return e.Op == Const || e.Op == MakeList && !slices.ContainsFunc(e.Args, func(item *Expr) bool { return item.Op != Const })
}

// Nodes yields e and everything in it, each node before its operands. It does
// not enter called functions or a prompt's conditions.
func (e *Expr) Nodes() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) })
}

// Inputs returns the local variables that an expression reads but does not bind.
func (e *Expr) Inputs() map[*Variable]bool {
	inputs, bound := map[*Variable]bool{}, map[*Variable]bool{}
	for node := range e.Nodes() {
		switch v := node.Var; {
		case v == nil || v.Scope != Local:
		case node.Op != Read:
			bound[v] = true
		case !bound[v]:
			inputs[v] = true
		}
	}
	return inputs
}

// DependsOnlyOn reports whether e gives the same for the same v in every match.
func (e *Expr) DependsOnlyOn(v *Variable) bool {
	if e.May(Reads | Changes) {
		return false
	}
	inputs := e.Inputs()
	delete(inputs, v)
	return len(inputs) == 0
}
