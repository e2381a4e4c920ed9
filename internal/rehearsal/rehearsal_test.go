package rehearsal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/bot"
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

func compiled(t testing.TB, text string) *Game {
	t.Helper()
	design := gametest.Design(t, text)
	g, err := Load(design, rules.Setup{Players: design.Players.Min})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func play(t testing.TB, g *Game, run Run) *Table {
	t.Helper()
	table, err := Play(t.Context(), g, run)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// playOn makes random moves, and adds them to the run by way of JSON, as the page does.
func playOn(t testing.TB, g *Game, run *Run, moves int) *Table {
	t.Helper()
	table := play(t, g, *run)
	for last := len(run.Moves) + moves; table.State.Moves() < last && table.State.Awaited() != 0 && table.Fault() == nil; {
		table.PlayBots(t.Context(), nil, true, last-table.State.Moves())
	}
	encoded, _ := json.Marshal(table.Turns(0))
	if run.Moves = nil; json.Unmarshal(encoded, &run.Moves) != nil {
		t.Fatalf("cannot read %s", encoded)
	}
	return table
}

func TestARunReplaysSavesAndLoadsInEveryGame(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := compiled(t, name)
			run := Run{Seed: 5}
			want := playOn(t, g, &run, 150).State.View(engine.Referee)
			table := play(t, g, run)
			if got := table.State.View(engine.Referee); table.Refused != nil || got.Moves == 0 || !reflect.DeepEqual(got, want) {
				t.Fatalf("the run stops at move %d of %d, or differs: %v", got.Moves, want.Moves, table.Refused)
			}

			written, err := table.Scenario()
			if err != nil {
				t.Fatal(err)
			}
			read, err := scenario.Read(written.Encode())
			if err != nil {
				t.Fatal(err)
			}
			if err := read[0].Run(g.Game); err != nil {
				t.Errorf("the saved scenario fails: %v", err)
			}
			loaded, departure, err := Follow(t.Context(), g.Design, read[0])
			loaded.Seed = 99
			if err != nil || departure != "" || !reflect.DeepEqual(play(t, g, loaded).State.View(engine.Referee), want) {
				t.Errorf("the loaded run differs: %q, %v", departure, err)
			}
		})
	}
}

func TestChosenCardsAreDealtInEveryGame(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := compiled(t, name)
			for seed := range uint32(10) {
				run := Run{Seed: seed}
				deal := playOn(t, g, &run, int(seed)*10).Deal
				if deal == nil {
					continue
				}
				// Each heap asks for the last cards of the next one.
				for i, heap := range deal.Heaps {
					next := deal.Heaps[(i+1)%len(deal.Heaps)].Cards
					run.Placings = append(run.Placings, Placing{deal.Step, heap.Spot, next[len(next)-min(2, len(next), len(heap.Cards)):]})
				}
				run.Moves = run.Moves[:deal.Step]
				table := play(t, g, run)
				for _, placing := range run.Placings {
					holdings := table.State.Holdings()
					held := g.namesOf(holdings[slices.IndexFunc(holdings, placing.is)].Cards)
					for _, card := range placing.Cards {
						// What is dealt to the table can decide how the deal goes on.
						owned := placing.Seat != engine.Table
						if there, missed := slices.Contains(held, card), slices.Contains(table.Deal.Missed, card); there == missed || owned && missed && deal.Step == 0 {
							t.Errorf("seed %d: %s is in %v: %t; said to be missed: %t", seed, card, placing.Spot, there, missed)
						}
					}
				}
			}
		})
	}
}

const draw = `game("Draw", players = 2)
Call = enum("low", "high")
deck = zone(cards(rank = range(1, 10)), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0, last = None)
card(played = False)
def turn(p, bonus):
    card = ask_card(p, p.hand, "Play")
    card.played = True
    p.last = card
    if card.rank > 99:
        unset = 1
    p.score += bonus + roll(6)
    call = ask(p, "Call", action("call", what = one_of(Call)))
    move(card, deck)
def main():
    shuffle(deck)
    move(deck[2:5], players[1].hand)
    move(deck[:3], players[0].hand)
    for round in range(2):
        for p in players:
            turn(p, 10 * round)
`

func TestAFixedDealAndFixedDice(t *testing.T) {
	g := compiled(t, draw)
	for seed := range uint32(20) {
		run := Run{Seed: seed, Dice: []int64{6, 0, 7, 2}, Placings: []Placing{
			{0, Spot{Zone: "hand", Seat: 1}, []string{"9", "1"}},
			{0, Spot{Zone: "deck", Seat: engine.Table}, []string{"5", "4", "joker"}},
			{0, Spot{Zone: "hand", Seat: 0}, []string{"2", "3", "6"}},
		}}
		deal := play(t, g, run).Deal
		deck, first, second := deal.Heaps[0].Cards, deal.Heaps[1].Cards, deal.Heaps[2].Cards
		if fmt.Sprint(deck[:2], first, deal.Missed) != "[5 4] [2 3 6] [joker]" || second[0] != "1" || second[2] != "9" {
			t.Fatalf("seed %d deals %+v", seed, deal)
		}
		if before, faces := playOn(t, g, &run, 7).Rolls(); before != 3 || !slices.Equal(faces, []int64{2}) {
			t.Errorf("seed %d rolls %v after %d rolls", seed, faces, before)
		}
	}
}

func TestARunGoesAsFarAsEditedRulesAllow(t *testing.T) {
	run := Run{Placings: []Placing{{0, Spot{Zone: "hand", Seat: 1}, []string{"9"}}}}
	playOn(t, compiled(t, draw), &run, 2)
	run.Moves[1].Labels["what"] = "high"
	run.Moves = append(run.Moves, Turn{Seat: 1, Action: "play", Cards: []string{"9"}})
	for _, edit := range []struct {
		old, new string
		moves    int
		refused  string
	}{
		{"10 * round", "round", 3, ""},
		{`"low", "high"`, `"none", "low", "middle", "high"`, 3, ""},
		{`"low", "high"`, `"low", "top"`, 1, engine.InvalidOption},
		{`action("call"`, `action("shout"`, 1, engine.InvalidAction},
		{"ask_card(p, p.hand,", "ask_card(p, [c for c in p.hand if c.rank < 9],", 2, engine.CardNotAllowed},
		{"for p in players:", "for p in around(players[1]):", 0, engine.NotYourTurn},
	} {
		table := play(t, compiled(t, strings.Replace(draw, edit.old, edit.new, 1)), run)
		refused := ""
		if table.Refused != nil {
			refused = table.Refused.Code
		}
		if table.State.Moves() != edit.moves || refused != edit.refused {
			t.Errorf("with %s, %d moves are made: %v", edit.new, table.State.Moves(), table.Refused)
		}
		if edit.moves > 1 && table.Turns(1)[0].Labels["what"] != "high" {
			t.Errorf("with %s, the call is %v", edit.new, table.Turns(1)[0])
		}
	}
}

func TestANewCardLeavesTheOthersInTheirOrder(t *testing.T) {
	const text = "game(\"Pile\", players = 2)\ndeck = zone(cards(rank = range(%d, 30)), seen_by = NOBODY)\ndef main():\n    shuffle(deck)\n"
	order := func(from int, seed uint32) []string {
		cards := play(t, compiled(t, fmt.Sprintf(text, from)), Run{Seed: seed}).Deal.Heaps[0].Cards
		return slices.DeleteFunc(cards, func(name string) bool { return name == "1" })
	}
	if before, after, other := order(2, 1), order(1, 1), order(2, 2); !slices.Equal(before, after) || slices.Equal(before, other) {
		t.Errorf("the pile was %v, is %v, and with another seed %v", before, after, other)
	}
}

func TestBotsLeaveAPersonTheirTurn(t *testing.T) {
	table, bots := play(t, compiled(t, "tic-tac-toe"), Run{}), map[engine.Seat]bot.Strength{0: bot.Easy}
	if table.PlayBots(t.Context(), bots, false, 9); table.State.Moves() != 1 || table.Viewer(bots) != 1 {
		t.Errorf("%d moves are made, and seat %d looks on", table.State.Moves(), table.Viewer(bots))
	}
}

func TestARunIsBounded(t *testing.T) {
	g := compiled(t, "game(\"Ever\", players = 1)\ndef main():\n    while True:\n        ask(players[0], \"Go\", action(\"go\"))\n")
	run := Run{Moves: slices.Repeat([]Turn{{Action: "go"}}, MaxMoves)}
	if err := play(t, g, run).Apply(engine.Move{Action: "go"}); !errors.Is(err, errTooLong) {
		t.Errorf("one move more gives %v", err)
	}
	if _, err := Play(t.Context(), g, Run{Dice: make([]int64, maxFixed+1)}); !errors.Is(err, errTooLong) {
		t.Errorf("too many dice give %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if table, err := Play(ctx, g, run); err == nil || table.State.Moves() > 0 {
		t.Errorf("with no time, the error is %v", err)
	}
}
