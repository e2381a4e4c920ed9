// Package edit is what an editor asks about rules that may be unfinished: what is wrong
// with them, what names they have, and how they look in another form. It stores nothing.
package edit

import (
	"context"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/rules/script"
	"github.com/baize-games/baize/rules/typed"
)

// Findings are the result of checking rules.
type Findings struct {
	Problems rules.Problems
	Outline  check.Outline
	Cards    []Card // none while their declarations have a mistake
	// Complete is false if a thorough check might find more.
	Complete bool
}

// A Card is a card, and where the design declares it.
type Card struct {
	engine.Face
	Zone  string
	Group int // among the zone's Cards
}

// Check checks a rule file for the fewest players and the default options. If it is to
// be thorough, it goes on as [load.Design] does. The only error is that of ctx.
func Check(ctx context.Context, source []byte, about load.About, thorough bool) (Findings, error) {
	file := load.Read(source, about)
	design, sketched := file.Design, file.Design == nil
	switch {
	case sketched && file.Form == load.Text:
		design = script.Sketch(file.Source)
	case !sketched && file.Form == load.JSON:
		placeFields(design)
	}
	f := Findings{Problems: load.Merge(file.Problems, nil), Outline: check.Blank(), Complete: true}
	if design == nil {
		return f, nil
	}
	game, outline, found := check.Inspect(ctx, design, rules.Setup{Players: design.Players.Min})
	if f.Outline, f.Cards = outline, cardsOf(game); sketched {
		return f, ctx.Err() // what a sketch lacks is no mistake of the author's
	}
	if sound := found.Err() == nil && file.Problems.Err() == nil; sound && thorough {
		found = load.Survey(ctx, design)
	} else {
		f.Complete = !sound
	}
	f.Problems = load.Merge(file.Problems, found)
	return f, ctx.Err()
}

// placeFields gives a graph's parts their present flows, and its expressions places of
// their own, so that a problem names its field.
func placeFields(design *rules.Design) {
	for _, part := range design.Parts() {
		*part.At = rules.Place{Flow: part.Flow, Node: part.At.Node}
		for _, slot := range part.Slots {
			slot.At = rules.Place{Flow: part.Flow, Node: part.At.Node, Field: slot.Field}
		}
	}
}

func cardsOf(game *typed.Game) []Card {
	declared := make([]bytecode.Card, len(game.Cards))
	for i, card := range game.Cards {
		declared[i] = bytecode.Card{Values: card.Values, Lacks: card.Lacks}
	}
	cards := make([]Card, len(declared))
	for i, face := range engine.Faces(declared, game.Properties) {
		cards[i] = Card{face, game.Cards[i].Zone.Name, game.Cards[i].Group}
	}
	return cards
}
