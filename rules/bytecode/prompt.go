package bytecode

import "github.com/baize-games/baize/rules"

// A Slot is a register that may differ between the seats that are asked at once.
type Slot struct{ Base, Stride Reg }

// Given reports whether the slot is in use. Register 0 never is.
func (s Slot) Given() bool { return s.Base != 0 }

// Of returns the register for a seat.
func (s Slot) Of(seat int) Reg { return s.Base + s.Stride*Reg(seat) }

// A Prompt is one place where the rules ask.
type Prompt struct {
	Text, About, Seconds Slot
	AboutLabels          []string
	Fields               []Field // that its text names
	Actions              []Action
	// Defaults lists the actions to try first when time runs out.
	Defaults []int
	// Secret is whether others are kept from knowing the answer.
	Secret bool
	// Entry is the position of the code that works out the slots and opens the prompt. It
	// can be run again while the prompt is open, unless Once says that it changes something.
	Entry int32
	Once  bool

	// Answer receives the index of the action taken, followed by its parameters.
	Answer Reg

	// Asked is 0 unless several seats are asked at once. Then it tells conditions
	// whose move they judge.
	Asked Reg
	// Sealed keeps each one's answer, if they must all give one. Otherwise the first
	// that does not decline closes the prompt, and its seat goes to First.
	Sealed Slot
	First  Reg
}

// A Field is a value that is told along with a text.
type Field struct {
	Name   string
	Slot   Slot
	Format Format
}

// Of returns the field as a seat is told it.
func (f *Field) Of(seat int) Variable {
	return Variable{Name: f.Name, Reg: f.Slot.Of(seat), Format: f.Format}
}

// A Blank is part of the value of a parameter that was not given.
type Blank struct {
	Reg   Reg
	Value int64
}

// MaxParameters is how many parameters an action can have beside its pick.
const MaxParameters = 4

// An Action is one kind of move that a prompt offers.
type Action struct {
	Name       string
	When       Slot // whether it is on offer; zero if it always is
	Declines   bool
	Pick       *Pick
	Parameters []Parameter
	Conditions []Condition
	// Blanks fill the parts of the answer that only other actions give.
	Blanks []Blank
}

// A Pick is the parameter of an action that takes cards.
type Pick struct {
	Name              string
	Shape             Shape
	From, Least, Most Slot
	Answer            Reg
	// Judged is where conditions find the cards: one card, a set if they form a combo, or else a list.
	Judged Reg

	// Forming is nil unless the cards must form a combo that beats Beating. The
	// combo goes to Combo.
	Forming *Forming
	Beating Slot
	Combo   Reg
}

// A Parameter is one of some fixed options, an item of a list, or with neither a
// number in a range.
type Parameter struct {
	Name        string
	Options     []rules.Label
	Items       Slot
	Least, Most Slot
	Format      Format
	Answer      Reg
	// Code and Message refuse a number that is out of range, if the rules declare them.
	Code, Message string
}

// IsRange reports whether a parameter is a number in a range.
func (p *Parameter) IsRange() bool { return p.Options == nil && !p.Items.Given() }

// A Condition is one test that a move must pass.
type Condition struct {
	Code, Message string
	// NoFault makes the test a look ahead to the next prompt. Otherwise the code
	// at Entry leaves a truth value in Result.
	NoFault bool
	Entry   int32
	Result  Reg
	// Picks is whether the code can see the picked cards at all.
	Picks bool
	// Pure is whether it depends on nothing but their Kinds, and so can be remembered.
	Pure  bool
	Kinds Kinds
}
