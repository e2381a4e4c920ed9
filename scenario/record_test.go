package scenario_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// roundTrip plays at most some random moves, and checks that their record, once written
// and read, passes and leaves every zone as it was.
func roundTrip(t *testing.T, game *engine.Game, seed uint64, moves int) scenario.Scenario {
	t.Helper()
	random := engine.NewRandom(seed, 0)
	s := engine.Rehearse(game, random)
	for s.Awaited() != 0 && s.Moves() < moves {
		awaited := slices.Collect(s.Awaited().All())
		choice, fault := s.Choose(awaited[random.Below(len(awaited))], random)
		if fault != nil {
			t.Fatal(fault)
		}
		if err := s.Apply(s.Move(choice)); err != nil {
			t.Fatal(err)
		}
	}
	recorded := scenario.Record(game, s)
	read, err := scenario.Read(recorded.Encode())
	if err != nil {
		t.Fatal(err)
	}
	sc := read[0]
	if outcome, over := s.Outcome(); len(sc.Steps) != s.Moves() || (sc.Results != nil) != (over && outcome.Fault == nil) {
		t.Errorf("seed %d: %d moves, over is %v, but the record is %s", seed, s.Moves(), over, recorded.Encode())
	}
	for _, option := range game.Options() {
		if sc.Setup().Options[option.Name] != option.Chosen {
			t.Errorf("the option %s is recorded as %v", option.Name, sc.Options)
		}
	}
	if len(sc.Steps) > 0 {
		sc.Steps[len(sc.Steps)-1].Table = tableZones(s)
	}
	if err := sc.Run(game); err != nil {
		t.Errorf("seed %d: %v", seed, err)
	}
	return sc
}

func tableZones(s *engine.State) scenario.Table {
	table := scenario.Table{}
	for _, zone := range s.View(engine.Referee).Zones {
		cards := []scenario.Card{}
		for _, card := range zone.Cards {
			described := scenario.Card{Properties: map[string]scenario.Value{}}
			for _, p := range card.Properties {
				described.Properties[p.Name] = scenario.Value{Number: p.Value}
			}
			cards = append(cards, described)
		}
		if zone.Owner == engine.Table && zone.Team == 0 {
			table[zone.Name], _ = json.Marshal(cards)
		}
	}
	return table
}

func TestRecordRoundTripsEveryBundledGame(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			source, _ := games.Source(name)
			d := gametest.Design(t, string(source))
			for _, players := range slices.Compact([]int{d.Players.Min, d.Players.Max}) {
				game := gametest.Compile(t, d, rules.Setup{Players: players})
				for seed, moves := range []int{0, 7, engine.MaxMoves, engine.MaxMoves} {
					roundTrip(t, game, uint64(seed), moves)
				}
			}
		})
	}
}

func TestRecordKeepsOptionsDiceAndFaults(t *testing.T) {
	game := gametest.GameFor(t, sampler, rules.Setup{Players: 2, Options: map[string]string{"BONUS": "10", "LOUD": "True"}})
	var faults, rolls int
	for seed := range uint64(100) {
		sc := roundTrip(t, game, seed, engine.MaxMoves)
		if rolls += len(sc.Dice); sc.Fault != nil {
			faults++
		}
	}
	if faults == 0 || rolls == 0 {
		t.Errorf("only %d faults and %d rolls came up", faults, rolls)
	}
}

func TestRecordTellsApartCardsThatLookAlike(t *testing.T) {
	game := gametest.Compile(t, gametest.Design(t, `
game("Row", players = 1)
row = zone(
    cards(title = ["Room", "Room #2"], copies = 3),
    cards(title = "Key", worth = [1, 2], copies = 2),
    cards(rank = [1, 2], colour = [1, 2]),
    seen_by = EVERYONE)
gone = zone(seen_by = NOBODY)
card(place = 0)
player(score = 0)

def main():
    for c in row:
        c.place = int(c)
    shuffle(row)
    for n in range(8):
        c = ask_card(players[0], row, "Take one")
        players[0].score = players[0].score * 20 + c.place
        move(c, gone)
`), rules.Setup{})
	for seed := range uint64(20) {
		roundTrip(t, game, seed, engine.MaxMoves)
	}
}
