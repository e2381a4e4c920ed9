// Package rehearsal plays the matches of the test table, where an author tries their
// own rules and may see and fix everything.
//
// Nothing is kept between steps. The page holds a [Run], and each step plays it again
// from the start, at a microsecond or two a move. A run names cards, actions and values
// as the rules do, so it can be played on rules that have since been edited, for as
// long as its moves stay legal.
package rehearsal

import (
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules"
)

// Limits of a run.
const (
	MaxMoves  = 10_000
	maxFixed  = 100_000            // cards and dice that it names
	maxPlaced = 2 * rules.MaxCards // each of which costs every shuffle of its step a search
)

var errTooLong = refusal.New(refusal.TooLarge, "run_too_long",
	"A run has at most %d moves, names %d cards and dice, and places %d cards.", MaxMoves, maxFixed, maxPlaced)

// A Run is a match at the test table: its setup, its chance and its moves.
type Run struct {
	PlayerCount int               `json:"playerCount,omitempty" doc:"By default, the usual number. The nearest that the rules take is used"`
	Options     map[string]string `json:"options,omitempty" doc:"Values by name. Those that the rules do not have are passed over"`
	Seed        uint32            `json:"seed,omitempty" doc:"Decides whatever chance the rest leaves open"`
	Shuffles    [][]string        `json:"shuffles,omitempty" doc:"The cards that each shuffle puts on top, from the first shuffle on"`
	Placings    []Placing         `json:"placings,omitempty" maxItems:"200"`
	Dice        []int64           `json:"dice,omitempty" doc:"The faces from the first roll on. One that the die lacks, such as 0, is left to chance"`
	Moves       []Turn            `json:"moves,omitempty"`
}

// A Turn is a move of a run.
type Turn struct {
	Seat   engine.Seat       `json:"seat"`
	Action string            `json:"action"`
	Cards  []string          `json:"cards,omitempty"`
	Values map[string]int64  `json:"values,omitempty" doc:"The parameters that are numbers, players or teams"`
	Labels map[string]string `json:"labels,omitempty" doc:"The others, whose numbers an edit could change"`
	Combo  engine.Reading    `json:"combo,omitzero"`
}

// A Spot names a zone.
type Spot struct {
	Zone string      `json:"zone"`
	Seat engine.Seat `json:"seat" doc:"That owns it, or -1"`
	Team int         `json:"team,omitempty" doc:"That owns it, from 1"`
}

func spotOf(z engine.ZoneName) Spot { return Spot{z.Name, z.Owner, z.Team} }

// A Placing has the shuffles of one step bring cards into a hand, or to the top of a pile,
// by the end of that step.
type Placing struct {
	Step int `json:"step" doc:"0 is the set-up"`
	Spot
	Cards []string `json:"cards" maxItems:"512"`
}

// Setup returns the setup that the run asks for.
func (r *Run) Setup() rules.Setup { return rules.Setup{Players: r.PlayerCount, Options: r.Options} }

func (r *Run) check() error {
	fixed, placed := len(r.Dice), 0
	for _, pile := range r.Shuffles {
		fixed += 1 + len(pile)
	}
	for _, placing := range r.Placings {
		placed += len(placing.Cards)
	}
	for _, turn := range r.Moves {
		fixed += len(turn.Cards)
	}
	if len(r.Moves) > MaxMoves || fixed > maxFixed || placed > maxPlaced {
		return errTooLong
	}
	return nil
}
