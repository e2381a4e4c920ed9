// Package bytecode is the contract between the compiler and the engine.
//
// The machine has one array of 64-bit registers and no stack. Rules cannot
// recurse, so every variable, temporary and return address has a fixed register,
// and a match that waits for a player is just that array and a position.
//
// A number, truth value, enum value, text, card, player or combo takes one
// register; None is -1. A set of cards is a bit set of Program.Words registers. A list is
// a header and then its items. A zone is named by its declaration and its owner.
package bytecode

// A Reg is the index of a register, or of the first of several.
type Reg = int32

// None is the missing value.
const None = -1

// The layout of a list, as offsets from its first register.
const (
	ListLength = 0
	// ListWatched is 1 in a selection that is being judged, and in its copies, so
	// that the engine learns which of its cards a condition looked at.
	ListWatched = 1
	ListItems   = 2
)

// An Op is an operation. Below, A, B and C are the registers that an
// instruction names, and a, b, c and n are its fields taken as plain numbers.
type Op uint8

// The operations. Those that index by a card or player fault on None.
const (
	Move       Op = iota // A = B
	Copy                 // A = B, c registers wide
	CopyList             // A = B, as far as the list is filled
	Load                 // A = row C of the rows at B
	Store                // row C of the rows at A = B
	Lookup               // A = row C of the rows at Tables[b]
	Mask                 // A = row C+1 of the rows at Tables[b], so that None has a row
	LoadWide             // these four are the same, for rows that are n registers wide
	StoreWide            // see LoadWide
	LookupWide           // see LoadWide
	MaskWide             // see LoadWide
	LoadList             // LoadWide, as far as the list is filled
	StoreList            // StoreWide, likewise
	Present              // fault if A is None
	Tabulate             // row C of the n-wide rows at Tables[a] = B

	Add      // A = B + C; this and the next four fault on overflow
	Subtract // A = B - C
	Multiply // A = B * C
	Divide   // A = B // C, rounding down
	Modulo   // A = B % C, with the sign of C
	Shift    // A = B >> c
	FieldOf  // A = the field of combo B that starts at bit c
	Either   // A = B if C == n, or else B+1
	Least    // A = the lesser of B and C or, if n is 1, the greater
	Same     // A = whether B == C
	Differ   // A = whether B != C
	Rotate   // A = the player C seats after player B
	Onward   // likewise, counting only the players who are not out

	And     // A = B & C
	Or      // A = B | C
	AndNot  // A = B &^ C
	Count   // A = the size of set B
	Include // add card B to set A

	Item    // A = item C of list B; n is 1 if the list's order cannot matter
	Append  // add B to list A, which holds at most c items
	Replace // item C of list A = B
	Slice   // A = list B from item C up to item C+1, with bounds as Python takes them
	Unique  // drop the repeats from list A
	Sort    // stably sort list A by the keys in list B; downwards if n is 1

	Form      // A = the strongest combo of Formings[c] that set B is, or None
	Beats     // A = whether combo B beats combo C
	Partition // A = how many melds of Formings[c] cover set B best; their sets follow

	Jump      // go to a
	JumpEq    // go to a if B == C
	JumpNe    // go to a if B != C
	JumpLt    // go to a if B < C
	JumpLe    // go to a if B <= C
	JumpHas   // go to a if set B holds card C
	JumpLacks // go to a unless set B holds card C
	JumpIn    // go to a if list B holds C or, if n is 1, unless it does
	Subset    // set C = the next subset of set B or, if n is 1, the first of size C+Words; go to a if there is none

	// Only the next five can go back, so only they fault once the steps have run out.
	Loop       // go to a
	NextNumber // B = B + 1; go to a if B < C
	NextItem   // if list B has an item C, put it in C+1, add 1 to C and go to a; n is as for Item
	NextCard   // if set B has a card, move the lowest into C and go to a
	Call       // B = the next position; go to a

	Return // go to A
	Trial  // run on to Halt, undo the changes if n is 1, and go to a; after a fault, to b
	Halt   // the end of a trial, a condition or the prologue

	Shuffle  // shuffle zone a of owner B
	Deal     // deal C rounds from zone a of owner B to each player's zone n
	MoveCard // move card C to zone a of owner B
	MoveSet  // move set C likewise
	MoveList // move list C likewise
	Reveal   // turn list C face up for the Viewers in B
	Roll     // A = a number from 1 to B
	Announce // tell of Announcements[a]

	Ask  // open prompt a for player B; then Wait, if n is 1
	Wait // stop until every open prompt is answered
	Win  // player A is a winner
	End  // the match is over
	Fail // fault with text A
)

// An Instruction is an operation and its operands.
type Instruction struct {
	Op      Op
	N       int16
	A, B, C int32
}
