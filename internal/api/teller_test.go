package api

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

// oddValues has the kinds of value that no bundled game shows.
const oddValues = `game("Odd \"values\"", players = 2)
deck = zone(cards(rank = range(4)), seen_by = EVERYONE)
def main():
    for c in deck:
        announce("shown", "{card} of {all}", card = c, all = [p for p in players])
        ask(players[0], "Who?", action("name", who = one_of(players)))
`

// eachMove plays every game at random, and shows each move as the first seat saw it.
func eachMove(t *testing.T, visit func(view *match.View, d engine.Difference)) {
	for _, source := range append(games.Names(), oddValues) {
		design := gametest.Design(t, source)
		game := gametest.Compile(t, design, rules.Setup{Players: design.Players.Max})
		state, random := engine.Start(game, engine.Secret{1}), engine.NewRandom(1, 2)
		seats := make([]match.Seat, game.Players())
		for i := range seats {
			seats[i] = match.Seat{UserID: string(rune('a' + i)), Name: "\"<名字>\\\n"}
		}
		var sight engine.Sight
		for sight.Look(state, 0); state.Awaited() != 0 && state.Moves() < 30; {
			choice, _ := state.Choose(state.Awaited().First(), random)
			if err := state.Apply(state.Move(choice)); err != nil {
				t.Fatal(err)
			}
			view := match.NewSketch(game, state, seats).View(0)
			if n := state.Moves(); n%2 == 0 && view.Prompts != nil { // what a sketch never has
				view.Prompts[0].DeadlineAt, view.Recent[len(view.Recent)-1].ByBot = int64(n), true
				view.Assets, view.Seats[0].Bot = []byte(`{}`), match.Easy
				view.TakeBack = match.TakeBack{Move: n, Latest: &match.Request{Move: n, Agreed: 1, Status: match.Pending}}
			}
			state.Glimpse(func() { visit(&view, sight.LookAgain(state)) })
		}
	}
}

var schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)

// read decodes what has been written, having checked it against its description in OpenAPI.
func read[T any](t *testing.T, text Written[T]) (decoded T) {
	t.Helper()
	var (
		loose  any
		result huma.ValidateResult
	)
	if err := jsonv2.Unmarshal(text, &loose); err != nil { // which refuses a name that comes twice
		t.Fatalf("%s: %v", text, err)
	}
	huma.Validate(schemas, text.Schema(schemas), huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, loose, &result)
	if err := json.Unmarshal(text, &decoded); err != nil || result.Errors != nil {
		t.Fatalf("%s: %v %v", text, err, result.Errors)
	}
	return decoded
}

func TestWhatIsWrittenFitsItsDescriptionAndChangesAgreeWithSnapshots(t *testing.T) {
	t.Parallel()
	eachMove(t, func(v *match.View, d engine.Difference) {
		seats, step := seating{v.Seats, v.Faces}, v.Recent[len(v.Recent)-1]
		frame := match.Frame{Step: step, Zones: v.Zones, Variables: v.Variables, Boards: v.Boards, Prompts: v.Prompts}
		read(t, seats.tell[Frame](&frame, func(t *teller, f *match.Frame) { t.frame(f, 0) }))

		progress := match.Progress{Difference: d, Version: v.Version, Step: step, Prompts: v.Prompts, TakeBack: v.TakeBack, Seats: v.Seats, Faces: v.Faces}
		changes := seats.tell[Changes](&progress, func(t *teller, p *match.Progress) {
			t.progress = *p
			t.changes("id")
		})
		checkChanges(t, read(t, changes), read(t, writeSnapshot(v, alwaysOnline)))
	})
}

func checkChanges(t *testing.T, c Changes, s Snapshot) {
	t.Helper()
	alike := func(got, want any) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%s, version %d:\nthe changes give %+v\nthe snapshot has %+v", s.RuleName, s.Version, got, want)
		}
	}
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
