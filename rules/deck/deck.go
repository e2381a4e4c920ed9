// Package deck reads and writes a deck as a table in CSV: a column for each
// property, and a row for each kind of card.
//
// Reading takes files as spreadsheets and people save them. What could mean two
// things is refused with its line, and never guessed. A cell that begins with
// an apostrophe is taken literally, which is how writing protects whatever a
// spreadsheet, or reading, would take for something else.
package deck

import "fmt"

// Limits on a file, besides that on the number of cards.
const (
	MaxBytes      = 1 << 20
	MaxProperties = 100
)

// A Deck is cards in order, with the properties that they may have.
type Deck struct {
	Properties []Column `json:"properties" maxItems:"100"`
	Cards      []Row    `json:"cards" maxItems:"512"`
}

// A Column is a property of cards.
type Column struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind" enum:"text,number,truth"`
}

// A Kind says what a property's values are.
type Kind string

// The kinds, with the form of their values.
const (
	Text   Kind = "text"
	Number Kind = "number" // whole, in decimal
	Truth  Kind = "truth"  // True or False
)

// A Row is some cards that are alike.
type Row struct {
	Copies int `json:"copies" minimum:"0" maximum:"512"`
	// Values has one for each property, which is empty if these cards lack it.
	Values []string `json:"values"`
}

// A Reason is a stable name for a kind of mistake.
type Reason string

// The reasons for which a file is refused.
const (
	TooLarge     Reason = "deck_too_large"
	NotCSV       Reason = "deck_not_csv"
	NotUnicode   Reason = "deck_not_unicode"
	BadQuotes    Reason = "deck_quotes"
	NoHeader     Reason = "deck_no_header"
	BadHeading   Reason = "deck_heading"
	NoHeading    Reason = "deck_no_heading"
	NotACard     Reason = "deck_not_a_card"
	BadNumber    Reason = "deck_number"
	Mixed        Reason = "deck_mixed"
	BadFormula   Reason = "deck_formula"
	BadCopies    Reason = "deck_copies"
	NoCards      Reason = "deck_empty"
	TooManyCards Reason = "deck_too_many_cards"
)

// An Error is why a file cannot be read, and how to mend it.
type Error struct {
	Reason  Reason
	Line    int // from 1, or 0 if it concerns the whole file
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("Line %d: %s", e.Line, e.Message)
}

func refuse(reason Reason, line int, format string, args ...any) error {
	return &Error{reason, line, fmt.Sprintf(format, args...)}
}
