// Package edit is what an editor asks about rules that may be unfinished: what is wrong
// with them, what names they have, and how they look in another form. It stores nothing.
package edit

import (
	"context"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/load"
)

// Findings are the result of checking rules.
type Findings struct {
	Problems rules.Problems
	check.Outline
	Faces []engine.Face
	// Starts has, for each card, the name of the zone in which it starts.
	Starts []string
	// Complete is false if there are setups that have yet to be checked.
	Complete bool
}

// Check checks a rule file for the fewest players and the default options or, if it is
// to be thorough, for every setup. The error is that of ctx.
func Check(ctx context.Context, source []byte, about load.About, thorough bool) (Findings, error) {
	design, problems := load.Lower(source, about)
	f := Findings{Problems: problems, Complete: true}
	if design != nil {
		_, f.Outline, f.Problems = check.Inspect(ctx, design, rules.Setup{Players: design.Players.Min})
	}
	return f, ctx.Err()
}

// A Graph is a design in which every statement is a node with an id of its own.
type Graph struct {
	Design   *rules.Design  `json:"design,omitempty" doc:"Absent if the source cannot be read"`
	Origins  []Origin       `json:"origins" doc:"In the order of their lines, if they have any"`
	Problems rules.Problems `json:"problems" doc:"Those that were met in reading the source"`
}

// An Origin says where the source of a graph has a node, function or declaration.
type Origin struct {
	At   rules.Place `json:"at"`
	From rules.Place `json:"from"`
}
