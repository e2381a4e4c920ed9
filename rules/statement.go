package rules

// A Kind is a kind of statement.
type Kind string

// The kinds of statement, with the fields that each one uses. Asking a player
// and ending the match are calls of built-in functions.
const (
	Do       Kind = "do"       // Target = Value, or Target Operator= Value
	Call     Kind = "call"     // Function(Arguments), stored in Target if there is one
	If       Kind = "if"       // if Value: Body, else Else
	Loop     Kind = "loop"     // for Target in Value: Body; with no Target, while Value: Body
	Break    Kind = "break"    // leaves the innermost loop
	Continue Kind = "continue" // starts its next round
	Return   Kind = "return"   // leaves the function, with Value if there is one
)

// A Statement is one node of a flow.
type Statement struct {
	Kind      Kind        `json:"kind" enum:"do,call,if,loop,break,continue,return"`
	Target    Expr        `json:"target,omitzero"`
	Operator  string      `json:"operator,omitempty"`
	Value     Expr        `json:"value,omitzero"`
	Function  string      `json:"function,omitempty"`
	Arguments []Field     `json:"arguments,omitempty"`
	Body      []Statement `json:"body,omitempty"`
	Else      []Statement `json:"else,omitempty"`
	Note      string      `json:"note,omitempty"`
	At        Place       `json:"at,omitzero"`
	// FunctionAt is where a rule file names the function. Like an Expr's place, it is not stored.
	FunctionAt Place `json:"-"`
}

// Size returns how many functions and statements a design has.
func (d *Design) Size() int {
	n := len(d.Functions)
	for i := range d.Functions {
		n += count(d.Functions[i].Body)
	}
	return n
}

func count(body []Statement) int {
	n := len(body)
	for i := range body {
		n += count(body[i].Body) + count(body[i].Else)
	}
	return n
}

// An Expr is the source text of an expression. In JSON it is a plain string.
type Expr struct {
	Text string
	// At is where the text starts in a rule file. Without it, a problem is
	// reported at the statement or declaration that holds the expression.
	At Place
}

// IsZero reports whether the expression is absent.
func (e Expr) IsZero() bool { return e.Text == "" }

// MarshalText returns the source text.
func (e Expr) MarshalText() ([]byte, error) { return []byte(e.Text), nil }

// UnmarshalText sets the source text, which is parsed when the design is checked.
func (e *Expr) UnmarshalText(text []byte) error {
	*e = Expr{Text: string(text)}
	return nil
}

// Slice returns items[from:to] as the language takes it: a bound below 0 counts from
// the end, and one that is out of range stops at the edge.
func Slice[T any](items []T, from, to int64) []T {
	bound := func(i int64) int64 {
		if i < 0 {
			i += int64(len(items))
		}
		return min(max(i, 0), int64(len(items)))
	}
	return items[bound(from):max(bound(from), bound(to))]
}
