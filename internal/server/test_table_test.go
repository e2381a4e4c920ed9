package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/rehearsal"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// A bench is an author's page at the test table.
type bench struct {
	*Client
	draftID string
	run     rehearsal.Run
}

func sitAt(c *Client, text string) *bench {
	c.T.Helper()
	return &bench{Client: c, draftID: Call[struct{ ID string }](c, "POST /rules/drafts", JSON{"name": "Trial", "design": text}).ID}
}

func (b *bench) route(name string) string { return "POST /rules/drafts/" + b.draftID + "/test/" + name }

func (b *bench) edit(text string) { b.Want("PUT /rules/drafts/"+b.draftID, JSON{"design": text}, 200) }

func (b *bench) step(form JSON) api.TestTable {
	b.T.Helper()
	form["run"] = b.run
	table := Call[api.TestTable](b.Client, b.route("step"), form)
	b.run.Moves = append(b.run.Moves, table.Added...)
	return table
}

func bundledText(name string) string {
	text, _ := games.Source(name)
	return string(text)
}

func TestTheTestTablePlaysEveryBundledGameByItsHints(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	for _, name := range games.Names() {
		b := sitAt(ann, bundledText(name))
		table := b.step(JSON{})
		for len(b.run.Moves) < 6 && Read(t, table.Snapshot).Ending == nil {
			view := Read(t, table.Snapshot)
			seat := slices.IndexFunc(view.Players, func(p api.SeatedPlayer) bool { return p.ID == view.ViewerID })
			hint := Call[api.Hints](ann, b.route("hints"), JSON{"run": b.run, "seat": seat}).Moves[0]
			move := struct {
				Seat int `json:"seat"`
				api.Move
			}{seat, hint}
			if table = b.step(JSON{"move": move, "secrets": true}); len(table.Added) != 1 || table.Fault != "" {
				t.Fatalf("%s: %+v gives %+v", name, hint, table)
			}
		}
		saved := Call[api.SavedRun](ann, b.route("save"), JSON{"run": b.run})
		loaded := Call[api.LoadedRun](ann, b.route("load"), JSON{"file": []byte(saved.Text)})
		if loaded.Departure != "" || fmt.Sprint(loaded.Run.Moves) != fmt.Sprint(b.run.Moves) {
			t.Errorf("%s: %s loads as %+v", name, saved.Text, loaded)
		}
	}
	ann.Want("GET /games/current", nil, 404)
}

const peek = `game("Peek", players = (2, 3))
GOAL = option("Goal", [1, 5])
deck = zone(cards(title = ["Ant", "Bee", "Cat", "Dog"]), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0)
code = variable(7319, seen_by = NOBODY)
def main():
    deal(deck, 1)
    for p in players:
        share = ask(p, "Share", action("share", among = number(0, 3))).among
        p.score = GOAL // share
`

func share(seat, among int) JSON {
	return JSON{"seat": seat, "action": "share", "values": JSON{"among": among}}
}

func TestTheTestTableShowsOneSeatsViewOrEverything(t *testing.T) {
	t.Parallel()
	b := sitAt(start(t).guest("Ann"), peek)
	run := JSON{"playerCount": 2}
	b.Want(b.route("step"), JSON{"run": run, "seat": 1}, 200, "Bee", "!Ant", "!Cat", "!7319", `"line":9`)
	b.Want(b.route("step"), JSON{"run": run, "secrets": true, "names": []string{"Ann", "乙"}}, 200, "Ant", "Bee", "Dog", "7319", "乙", `"name":"main"`)
	b.Want(b.route("setup"), JSON{"playerCount": 9, "options": JSON{"GONE": "1"}}, 200, `"playerCount":3`, `"GOAL"`, `"name":"Dog"`)
	b.Want(b.route("step"), JSON{"run": JSON{"options": JSON{"GOAL": "5"}}}, 200, `"GOAL":"5"`)
}

func TestAFaultAtTheTestTableIsMendedByAnEdit(t *testing.T) {
	t.Parallel()
	b := sitAt(start(t).guest("Ann"), peek)
	b.step(JSON{"move": share(0, 3)})
	if table := b.step(JSON{"move": share(1, 0)}); table.Fault != "division by zero" || table.At.Line != 10 || len(Read(t, table.Steps)) != 3 {
		t.Fatalf("the table is %+v", table)
	}
	saved := Call[api.SavedRun](b.Client, b.route("save"), JSON{"run": b.run, "name": "none to share"})
	Holds(t, saved.Text, `"fault":"division by zero"`, "none to share")

	b.edit(strings.Replace(peek, "// share", "// max(share, 1)", 1))
	if table := b.step(JSON{}); table.Fault != "" || table.Played != 2 || table.Refused != nil {
		t.Errorf("once mended, the table is %+v", table)
	}
	b.Want(b.route("load"), JSON{"file": []byte(saved.Text)}, 200, "do not fault")
	b.edit(strings.Replace(peek, "number(0, 3)", "number(1, 3)", 1))
	if table := b.step(JSON{"move": share(1, 1)}); table.Played != 1 || table.Refused.Reason != "invalid_option" || len(table.Added) > 0 {
		t.Errorf("with the move ruled out, the table is %+v", table)
	}
	b.Want(b.route("save"), JSON{"run": b.run}, 409, "run_refused")
	b.edit(strings.Replace(peek, "GOAL //", "GAOL //", 1))
	b.Want(b.route("step"), JSON{"run": b.run}, 422, "invalid_rules", `"line":10`)
}

func TestAPlaytestsFailureOpensAtTheTestTable(t *testing.T) {
	t.Parallel()
	b := sitAt(start(t).guest("Ann"), peek)
	failure := runJob(b.Client, JSON{"draftId": b.draftID, "games": 100}).Reports[0].Failures[0]
	b.run = Call[api.LoadedRun](b.Client, b.route("load"), JSON{"file": []byte(failure.Scenario)}).Run
	if table := b.step(JSON{}); table.Fault != failure.Message || *table.At != failure.At || table.Played != failure.Moves {
		t.Errorf("%+v opens as %+v", failure, table)
	}
}

func TestTheTestTableLoadsAFileAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	b := sitAt(start(t).guest("Ann"), peek)
	const clean = `{"name": "one", "steps": []}` + "\n\n" + `{"name": "两个",` + "\n" + `"steps": [{"seat": 0, "value": 2}]}` + "\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for _, file := range []string{clean, "\ufeff" + windows, wide} {
		b.Want(b.route("load"), JSON{"file": []byte(file), "index": 1}, 200, `["one","两个"]`, `"among":2`, "!departure")
	}
	load := func(file string, status int, texts ...string) {
		t.Helper()
		b.Want(b.route("load"), JSON{"file": []byte(file)}, status, texts...)
	}
	load(`{"steps": [{"seat": 0, "value": 1, "nextSeat": 0}, {"seat": 1, "value": 2}, {"seat": 1, "value": 3}]}`, 200, "step 1: nextSeat", `"among":2`, `!"among":3`)
	load("", 400, "invalid_scenario")
	load("rank,suit\n", 400, "invalid_scenario", "line 1")
	load(`{"players": 7, "steps": []}`, 422, "invalid_scenario")
	load(`{"deck": ["Cow"], "steps": []}`, 422, "invalid_scenario", "Cow")
	b.Want(b.route("load"), JSON{"file": []byte(clean), "index": 2}, 400, "only 2")
}

func TestTheTestTableIsForItsAuthorAndRefusesNonsense(t *testing.T) {
	t.Parallel()
	f := start(t)
	b, bob := sitAt(f.guest("Ann"), peek), f.guest("Bob")
	for name, form := range map[string]JSON{
		"setup": {}, "step": {"run": JSON{}}, "hints": {"run": JSON{}, "seat": 0}, "save": {"run": JSON{}}, "load": {"file": []byte(`{"steps": []}`)},
	} {
		b.Want(b.route(name), form, 200)
		bob.Want(b.route(name), form, 403, "not_author")
		f.stranger().Want(b.route(name), form, 401)
		b.Want("POST /rules/drafts/hearts/test/"+name, form, 404, "unknown_draft")
	}
	step := func(form JSON, status int, texts ...string) {
		t.Helper()
		b.Want(b.route("step"), form, status, texts...)
	}
	for _, seat := range []int{-3, 1, 99} {
		step(JSON{"run": JSON{}, "move": share(seat, 1)}, 403, "not_your_turn")
		step(JSON{"run": JSON{"moves": []JSON{{"seat": seat, "action": "share", "labels": JSON{"among": "x"}}}}}, 200, "not_your_turn")
		b.Want(b.route("hints"), JSON{"run": JSON{}, "seat": seat}, 403)
	}
	step(JSON{"run": JSON{}, "move": share(0, 4)}, 422, "invalid_option")
	step(JSON{"run": JSON{}, "bots": []string{"hard"}}, 400)
	step(JSON{"run": JSON{}, "seat": 99}, 200, `"viewerId":"seat-0"`)
	step(JSON{"run": JSON{"moves": make([]rehearsal.Turn, rehearsal.MaxMoves+1)}}, 413, "run_too_long")
}

// BenchmarkTestStep times one step over HTTP, with everything shown, after so many moves.
func BenchmarkTestStep(b *testing.B) {
	for _, late := range []struct {
		game  string
		moves int
	}{{"hearts", 50}, {"guandan", 1000}} {
		b.Run(fmt.Sprint(late.game, "/", late.moves), func(b *testing.B) {
			page := sitAt(start(b).guest("Ann"), bundledText(late.game))
			page.run.Options = map[string]string{"LENGTH": "past A"} // which Hearts passes over
			for len(page.run.Moves) < late.moves {
				if Read(b, page.step(JSON{"everySeat": true, "botMoves": late.moves - len(page.run.Moves)}).Snapshot).Ending != nil {
					page.run.Moves, page.run.Seed = nil, page.run.Seed+1
				}
			}
			for b.Loop() {
				page.Want(page.route("step"), JSON{"run": page.run, "secrets": true}, 200)
			}
		})
	}
}
