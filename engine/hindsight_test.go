package engine_test

import (
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
)

// After a set-up with a shuffle and a roll, seat 0 picks a card, AFTER happens, and seat 1 is asked.
const onePick = `game("One pick", players = 2)
deck = zone(cards(rank = range(8)), seen_by = NOBODY)
table = zone(seen_by = EVERYONE)
burnt = zone(seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), note = variable(0, seen_by = OWNER), score = 0)
shown = 0

def die():
    return roll(6)

def main():
    a, b = players[0], players[1]
    shuffle(deck)
    deal(deck, 2)
    secret, code = roll(6), roll(1000)
    card = ask_card(a, a.hand, "Pick")
    AFTER
    ask(b, "Go on", action("go"))
    shown = die()
`

func TestPitfall6WhatCountsAsAReveal(t *testing.T) {
	for after, want := range map[string]string{
		"move(card, table)":                               "nothing",
		"move(card, burnt)":                               "nothing",
		"move(card, b.hand)":                              "nothing",
		"reveal(card)":                                    "nothing",
		"move(deck[0], burnt)":                            "nothing",
		"shown = card.rank":                               "to 1",
		"shown = len(b.hand)":                             "nothing",
		`announce("took", "{who} took one", who = a)`:     "nothing",
		"move(deck[0], a.hand)":                           "plain",
		"move(deck[0], b.hand)":                           "plain",
		"move(deck[0], table)":                            "plain",
		"move(b.hand, a.hand)":                            "plain",
		"reveal(b.hand)":                                  "plain",
		"reveal(deck[0], to = a)":                         "plain",
		"reveal(deck[0], to = b)":                         "plain",
		"shuffle(deck)":                                   "plain",
		"shown = roll(6)":                                 "plain",
		"secret = die()":                                  "plain",
		`announce("hint", "{n}", n = secret, to = b)`:     "plain",
		"if secret > 5: secret = roll(6)":                 "plain",
		"if secret > 5: reveal(deck[0], to = b)":          "plain",
		`if secret > 5: announce("psst", "Psst", to = b)`: "plain",
		`if code == 537: announce("right", "Right")`:      "to 0",
		"shown = secret":                                  "to 0",
		"shown = deck[0].rank":                            "to 0",
		"a.note = secret":                                 "to 0",
		"b.note = secret":                                 "to 1",
		"shown = max([c.rank for c in b.hand]) // 8":      "nothing",
		`if secret > 3: announce("high", "High")`:         "to 0",
		`if secret > 3: ask(b, "First", action("go"), about = "high")`: "to 0",
		`ask(b, "It is {n}", action("go"), n = secret)`:                "to 1",
	} {
		game := ready(t, strings.Replace(onePick, "AFTER", after, 1))
		for seed := range uint64(6) { // the verdict must not depend on what is hidden
			random := engine.NewRandom(seed, 0)
			s := engine.Rehearse(game, random)
			choice, _ := s.Choose(0, random)
			if err := s.Apply(s.Move(choice)); err != nil {
				t.Fatal(err)
			}
			if got := revealed(t, game, s); got != want {
				t.Errorf("%s: with seed %d the reveal is %q, want %q", after, seed, got, want)
			}
		}
	}
}

func revealed(t *testing.T, game *engine.Game, s *engine.State) string {
	if game.Hindsight().Shows(s, 1) {
		return "plain"
	}
	for seat, verdict := range []string{"to 0", "to 1"} {
		memory := engine.NewMemory(engine.Seat(seat))
		memory.Update(s)
		foresaw, err := memory.Foresaw(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		if !foresaw {
			return verdict
		}
	}
	return "nothing"
}
