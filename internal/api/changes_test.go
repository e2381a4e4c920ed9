package api

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

func TestChangesAreWrittenAsTheirTypesSayAndAgreeWithSnapshots(t *testing.T) {
	t.Parallel()
	for _, name := range games.Names() {
		design := gametest.Design(t, name)
		game := gametest.Compile(t, design, rules.Setup{Players: design.Players.Max})
		state, random := engine.Start(game, engine.Secret{1}), engine.NewRandom(1, 2)
		seats := make([]match.Seat, game.Players())
		for i := range seats {
			seats[i] = match.Seat{UserID: string(rune('a' + i)), Name: "\"<名字>\\\n"}
		}
		var (
			sight engine.Sight
			tell  teller
		)
		for sight.Look(state, 0); state.Awaited() != 0 && state.Moves() < 60; {
			choice, _ := state.Choose(state.Awaited().First(), random)
			if err := state.Apply(state.Move(choice)); err != nil {
				t.Fatal(err)
			}
			view := match.NewSketch(game, state, seats).View(0)
			if n := state.Moves(); n%2 == 0 && view.Prompts != nil { // what a sketch never has
				view.Prompts[0].DeadlineAt, view.Recent[len(view.Recent)-1].ByBot = int64(n), true
				view.TakeBack = match.TakeBack{Move: n, Barred: match.ErrNotSeated, Latest: &match.Request{Move: n, Agreed: 1}}
			}
			state.Glimpse(func() {
				tell.progress = match.Progress{
					Difference: sight.LookAgain(state), Version: view.Version, Now: 7, Step: view.Recent[len(view.Recent)-1],
					Prompts: view.Prompts, TakeBack: view.TakeBack, Seats: seats, Faces: view.Faces,
				}
				checkChanges(t, tell.changes("id"), wireSnapshot(view, func(string) bool { return true }))
			})
		}
	}
}

func checkChanges(t *testing.T, text []byte, s Snapshot) {
	t.Helper()
	var c Changes
	if err := jsonv2.Unmarshal(text, &c, jsonv2.RejectUnknownMembers(true)); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	alike := func(got, want any) {
		t.Helper()
		var both [2]any
		encoded, _ := json.Marshal([]any{got, want})
		if err := json.Unmarshal(encoded, &both); err != nil || !reflect.DeepEqual(both[0], both[1]) {
			t.Fatalf("these differ: %s\nin %s", encoded, text)
		}
	}
	alike(json.RawMessage(text), c)
	alike([]any{c.Version, c.Prompts, c.TakeBack}, []any{s.Version, s.Prompts, s.TakeBack})
	for _, v := range c.Variables {
		alike(v.Variable, s.Variables[v.At])
	}
	for _, cell := range c.Cells {
		alike(cell.Values, s.Boards[cell.Board].Cells[cell.At].Values)
	}
	known := c.Cards
	for _, z := range s.Zones {
		known = append(known, z.Cards...)
	}
	cards := func(ids []string) []Card {
		return each(ids, func(id string) Card { return known[slices.IndexFunc(known, func(c Card) bool { return c.ID == id })] })
	}
	for _, z := range c.Zones {
		alike([]any{z.Count, cards(z.Insert)}, []any{s.Zones[z.At].Count, s.Zones[z.At].Cards[z.Start:][:len(z.Insert)]})
	}
	step := Step{
		Number: c.Step.Number, PlayerID: s.Players[c.Step.Seat].ID, Action: c.Step.Action, Values: append([]Value{}, c.Step.Values...),
		Cards: cards(c.Step.CardIDs), Combo: c.Step.Combo, ByBot: c.Step.ByBot, MadeAt: c.Step.MadeAt,
		Events: each(c.Step.Events, func(e BriefEvent) Event {
			event := Event{Type: e.Type, Count: e.Count, Cards: cards(e.CardIDs), Name: e.Name, Text: e.Text, Fields: e.Fields}
			if e.Type != engine.Announced {
				event.From, event.To = s.Zones[e.From].ZoneName, s.Zones[e.To].ZoneName
			}
			return event
		}),
	}
	alike(step, s.Recent[len(s.Recent)-1])
}
