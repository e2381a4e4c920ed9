// Package scenario tests a game against matches that are written down: a deal,
// some moves, and what must hold after each. docs/testing.md gives the format.
package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// A Scenario is one match. What it leaves out is not checked.
type Scenario struct {
	Line    int              `json:"-"` // where it starts in its file
	Name    string           `json:"name,omitempty"`
	Rule    string           `json:"rule,omitempty"` // a note of which game it is for
	Players int              `json:"players,omitempty"`
	Options map[string]Value `json:"options,omitempty"`
	// The deal is for every shuffle, but that Later has one for the second, the third and so on.
	Deal
	Later []Deal `json:"later,omitempty"`
	// Dice has the faces of the first rolls. Any more are 1.
	Dice    []int64       `json:"dice,omitempty"`
	Start   Table         `json:"start,omitempty"` // before the first step
	Steps   []Step        `json:"steps"`
	Results []int64       `json:"results,omitempty"` // the final scores
	Winners []engine.Seat `json:"winners,omitzero"`
	// Fault is part of the message of a fault that the last step, or else the start, must meet.
	Fault *string `json:"fault,omitempty"`
}

// Setup returns what the game must be loaded with. Its number of players may be 0.
func (sc *Scenario) Setup() rules.Setup {
	setup := rules.Setup{Players: sc.Players, Options: map[string]string{}}
	for name, value := range sc.Options {
		setup.Options[name] = value.text()
	}
	return setup
}

// A Deal is the outcome of a shuffle: the cards for Hands on top, as deal will give
// them out, then those of Deck, and the rest in the order that they had.
type Deal struct {
	Hands [][]Card `json:"hands,omitempty"`
	Deck  []Card   `json:"deck,omitempty"`
}

// A Step is an attempt to move, and the state after it.
type Step struct {
	Seat   engine.Seat      `json:"seat"`
	Action string           `json:"action,omitempty"` // may be left out if there is only one
	Cards  []Card           `json:"cards,omitempty"`
	Value  *Value           `json:"value,omitempty"` // of the action's only other parameter
	Values map[string]Value `json:"values,omitempty"`
	Combo  engine.Reading   `json:"combo,omitzero"`
	Dice   []int64          `json:"dice,omitempty"` // for all the rolls that follow the move

	Accepted *bool  `json:"accepted,omitempty"` // true unless there is a Reason
	Reason   string `json:"reason,omitempty"`   // the code of the refusal
	Why      string `json:"why,omitempty"`      // a note

	HandCounts []int           `json:"handCounts,omitempty"`
	NextSeat   json.RawMessage `json:"nextSeat,omitempty"` // null once the match is over
	Table      Table           `json:"table,omitempty"`
	Events     []string        `json:"events,omitzero"` // the names of all that the move announces
}

// Read returns the scenarios of a file, in which each is a JSON object. It is
// usual, but not necessary, to give each one line.
func Read(source []byte) ([]Scenario, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil || !utf8.Valid(source) {
		return nil, errors.New("the file is not Unicode text; save it as UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(source))
	decoder.DisallowUnknownFields()
	var scenarios []Scenario
	for line, counted := 1, 0; ; {
		start := len(source) - len(bytes.TrimLeft(source[decoder.InputOffset():], " \t\r\n"))
		line, counted = line+bytes.Count(source[counted:start], []byte("\n")), start
		s := Scenario{Line: line}
		switch err := decoder.Decode(&s); {
		case errors.Is(err, io.EOF) && scenarios == nil:
			return nil, errors.New("there is no scenario in the file")
		case errors.Is(err, io.EOF):
			return scenarios, nil
		case err != nil:
			return nil, fmt.Errorf("line %d: %s", line+linesBefore(source[start:], err), explain(err))
		case s.Steps == nil:
			return nil, fmt.Errorf(`line %d: a scenario needs "steps"`, line)
		}
		if key, found := repeatedKey(source[start:decoder.InputOffset()]); found {
			return nil, fmt.Errorf("line %d: this scenario gives the key %.40q twice in one object; remove one", line, key)
		}
		scenarios = append(scenarios, s)
	}
}
