package rehearsal

import (
	"fmt"
	"hash/fnv"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A Game is compiled rules with a name for each card. It is safe to share.
type Game struct {
	*engine.Game
	Design *rules.Design

	names  []string
	hashes []uint64 // of the names
	cards  map[string]engine.Card
}

// Load compiles a design. It names the cards as a player would, and numbers those that come
// out alike: "Q spades", then "Q spades #2". So a card keeps its name when others are added.
func Load(design *rules.Design, setup rules.Setup) (*Game, error) {
	game, err := load.Game(design, setup)
	if err != nil {
		return nil, err
	}
	g := &Game{Game: game, Design: design, cards: map[string]engine.Card{}}
	for card, face := range game.Faces() {
		name := face.String()
		for n := 2; g.has(name); n++ {
			name = fmt.Sprint(face.String(), " #", n)
		}
		hash := fnv.New64a()
		hash.Write([]byte(name))
		g.cards[name], g.names, g.hashes = engine.Card(card), append(g.names, name), append(g.hashes, hash.Sum64())
	}
	return g, nil
}

// Function returns the name of the function that is defined at a place.
func (g *Game) Function(at rules.Place) string {
	for _, f := range g.Design.Functions {
		if f.At == at {
			return f.Name
		}
	}
	return at.Flow
}

func (g *Game) has(name string) bool {
	_, known := g.cards[name]
	return known
}

// Name returns what a run calls a card.
func (g *Game) Name(card engine.Card) string { return g.names[card] }

func (g *Game) namesOf(cards []engine.Card) (names []string) {
	for _, card := range cards {
		names = append(names, g.names[card])
	}
	return names
}

// find returns the cards with some names, as far as the game has them.
func (g *Game) find(names []string) (cards []engine.Card) {
	for _, name := range names {
		if card, known := g.cards[name]; known {
			cards = append(cards, card)
		}
	}
	return cards
}
