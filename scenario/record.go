package scenario

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/baize-games/baize/engine"
)

// Record writes down a match, finished or not, as a scenario that it passes. The
// state must keep a history.
func Record(g *engine.Game, s *engine.State) Scenario {
	sc := Scenario{Players: g.Players(), Options: map[string]Value{}, Steps: []Step{}}
	for _, option := range g.Options() {
		sc.Options[option.Name] = Value{Label: &option.Chosen}
	}
	names := namer{g, map[engine.Card]Card{}}
	var deals []Deal
	for n, entry := range s.Log() {
		for _, pile := range entry.Shuffles {
			deals = append(deals, Deal{Deck: names.of(pile)})
		}
		if sc.Dice = append(sc.Dice, entry.Rolls...); entry.Move != nil {
			sc.Steps = append(sc.Steps, recordStep(names, entry.Move, s.Step(engine.Referee, n)))
		}
	}
	if deals != nil {
		sc.Deal, sc.Later = deals[0], deals[1:]
	}
	if outcome, over := s.Outcome(); outcome.Fault != nil {
		sc.Fault = &outcome.Fault.Message
	} else if over {
		sc.Results, sc.Winners = outcome.Scores[:g.Players()], slices.AppendSeq([]engine.Seat{}, outcome.Winners.All())
	}
	return sc
}

func recordStep(names namer, move *engine.Move, shown engine.Step) Step {
	step := Step{Seat: move.Seat, Action: move.Action, Cards: names.of(move.Cards), Combo: move.Combo, Values: map[string]Value{}}
	for _, value := range shown.Values {
		step.Values[value.Name] = Value{Number: value.Number}
		if (value.Type == engine.Enum || value.Type == engine.Cell) && value.Label != "" {
			step.Values[value.Name] = Value{Label: &value.Label}
		}
	}
	return step
}

// A namer describes each of a game's cards once, as that takes a look at all the others.
type namer struct {
	game  *engine.Game
	known map[engine.Card]Card
}

func (n namer) of(cards []engine.Card) (described []Card) {
	for _, card := range cards {
		if _, known := n.known[card]; !known {
			n.known[card] = describe(n.game, card)
		}
		described = append(described, n.known[card])
	}
	return described
}

// describe names a card in plain words or, where other faces fit those, in full. Copies
// have their numbers, as they can differ in where they lie and in their variables.
func describe(g *engine.Game, card engine.Card) Card {
	face := &g.Faces()[card]
	description := Card{Labels: face.String()}
	fits := description.fitting(g)
	if len(fits) > 1 {
		description.Labels += fmt.Sprint(" ", copyMark, slices.Index(fits, card)+1)
	}
	if oneFace(g, fits) && slices.Equal(description.fitting(g), []engine.Card{card}) {
		return description
	}
	description = Card{Properties: map[string]Value{}}
	for _, p := range face.Properties {
		description.Properties[p.Name] = Value{Label: &p.Label}
	}
	if fits = description.fitting(g); len(fits) > 1 {
		description.Properties[copyMark] = Value{Number: int64(slices.Index(fits, card) + 1)}
	}
	return description
}

// Encode returns a scenario as one line of a file.
func (sc *Scenario) Encode() []byte {
	line, _ := json.Marshal(sc) // every part of it can be written
	return append(line, '\n')
}
