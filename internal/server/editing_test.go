package server

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/sharedtest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

func graphOf(c *Client, source any) json.RawMessage {
	return Call[struct{ Design json.RawMessage }](c, "POST /studio/graph", JSON{"source": source}).Design
}

// savedAndReopened returns a source as a graph, once it has been stored in a draft and read back.
func savedAndReopened(c *Client, source any) json.RawMessage {
	draft := Call[api.Draft](c, "POST /rules/drafts", JSON{"name": "Copy", "playerCount": 2, "design": graphOf(c, source)})
	stored := Call[api.Draft](c, "GET /rules/drafts/"+draft.ID, nil).Design
	reopened := graphOf(c, stored)
	var before, after any
	if json.Unmarshal(stored, &before) != nil || json.Unmarshal(reopened, &after) != nil || !reflect.DeepEqual(before, after) {
		c.T.Errorf("reopening changed the graph from\n%s\nto\n%s", stored, reopened)
	}
	return reopened
}

// A transcript is all that happened in a match, and how it was left.
type transcript struct {
	Log     []engine.Entry
	Outcome engine.Outcome
	View    engine.View
}

// transcripts plays 200 seeded matches, shared among the numbers of players.
func transcripts(t *testing.T, file []byte) (all []transcript) {
	design, problems := load.Design(file, load.About{})
	if design == nil {
		t.Fatalf("%v in\n%s", problems, file)
	}
	var setups []*engine.Game
	for players := design.Players.Min; players <= design.Players.Max; players++ {
		game, err := load.Game(design, rules.Setup{Players: players})
		if err != nil {
			t.Fatal(err)
		}
		setups = append(setups, game)
	}
	for seed := range 200 {
		random := engine.NewRandom(uint64(seed), 0)
		s := engine.Rehearse(setups[seed%len(setups)], random)
		for s.Awaited() != 0 {
			choice, fault := s.Choose(s.Next(random), random)
			if fault != nil {
				t.Fatal(fault)
			}
			s.Play(choice)
		}
		if s.Fault() != nil || s.Moves() == 0 {
			t.Fatalf("seed %d: after %d moves, the fault is %v", seed, s.Moves(), s.Fault())
		}
		outcome, _ := s.Outcome()
		all = append(all, transcript{s.Log(), outcome, s.View(engine.Referee)})
	}
	return all
}

func playsAs(t *testing.T, want []transcript, form string, file []byte) {
	t.Helper()
	for seed, got := range transcripts(t, file) {
		if !reflect.DeepEqual(got, want[seed]) {
			t.Fatalf("as %s, seed %d gives\n%+v\nnot\n%+v", form, seed, got, want[seed])
		}
	}
}

func TestGamesPlayTheSameAsGraphsAndAsPrintedText(t *testing.T) {
	t.Parallel()
	f := start(t)
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			ann := Guest(t, f.url, "Ann")
			source, _ := games.Source(name)
			want, graph := transcripts(t, source), savedAndReopened(ann, string(source))
			playsAs(t, want, "a graph", graph)
			ann.Want("POST /studio/check", JSON{"source": graph, "thorough": true}, 200, `"problems":[]`, `"complete":true`)
			printed := Call[api.RuleText](ann, "POST /studio/text", JSON{"source": graph})
			if len(printed.Problems) > 0 {
				t.Fatal(printed.Problems)
			}
			playsAs(t, want, "text", []byte(printed.Text))
		})
	}
	for _, name := range []string{"war", "blackjack", "test2"} {
		t.Run("WildCard "+name, func(t *testing.T) {
			export := sharedtest.Read(t, "wildcard/rules/"+name+".json")
			playsAs(t, transcripts(t, export), "a graph", savedAndReopened(Guest(t, f.url, "Ann"), json.RawMessage(export)))
		})
	}
}

func TestTheStudioAnswersAboutUnfinishedRules(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	broken := strings.Replace(highCard, "card.rank", "card.rnak", 1)
	douDizhu, _ := games.Source("dou-dizhu")
	follow(t, []step{
		{ann, "GET /studio/builtins", nil, 200, has("Deal {count} cards from {pile} to each player", "洗牌")},
		{ann, "POST /studio/check", JSON{"source": highCard}, 200, has(`"problems":[]`, `"complete":false`, `"zone":"deck"`, "!null")},
		{ann, "POST /studio/check", JSON{"source": broken}, 200, has(`"line":12`, `did you mean \"rank\"`, `"complete":true`)},
		{ann, "POST /studio/check", JSON{"source": graphOf(ann, broken)}, 200, has(`{"flow":"main","node":"n5","field":"value"}`)},
		{ann, "POST /studio/check", JSON{"source": ""}, 200, has("is empty", "!null")},
		{ann, "POST /studio/check", JSON{"source": JSON{"language": 1}}, 200, has("from 1 to 12 players", "!null")},
		{ann, "POST /studio/check", JSON{"source": 7}, 400, has("invalid_design")},
		{ann, "POST /studio/check", JSON{"source": strings.Repeat("#", rules.MaxBytes+1)}, 200, has("too large")},
		{ann, "POST /studio/graph", JSON{"source": "x = (1"}, 200, has("never closed", `!"design"`, "!null")},
		{ann, "POST /studio/graph", JSON{"source": "game('G', 2)\ndef main():\n  pass"}, 200, has(`"body":[]`, "!null")},
		{ann, "POST /studio/text", JSON{"source": "x = (1"}, 200, has(`"text":""`, "never closed")},
		{ann, "POST /studio/combo", JSON{"source": string(douDizhu), "family": "Play", "cards": []int{0}}, 200, has(`"rank":"3"`, `"problems":[]`)},
		{ann, "GET /rules/drafts", nil, 200, has(`"data":[]`)},
	})
}

func TestAnAbandonedCheckGivesUpItsTurnAndHoldsUpNoMove(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, release := f.guest("Ann"), make(chan struct{})
	for i := range f.api.Editing.Size() {
		taken := make(chan struct{})
		go f.api.Editing.Do(t.Context(), fmt.Sprint(i), func() error { close(taken); <-release; return nil }) //nolint:errcheck // it is always nil
		<-taken
	}
	defer close(release)
	ctx, abandon := context.WithCancel(t.Context())
	r, _ := http.NewRequestWithContext(ctx, "POST", f.url+"/api/studio/check", strings.NewReader(`{"source": "x"}`))
	r.Header = http.Header{"Authorization": {"Bearer " + ann.Token}, "Content-Type": {"application/json"}}
	go func() {
		if reply, err := http.DefaultClient.Do(r); err == nil {
			reply.Body.Close()
		}
	}()
	Eventually(t, "the check waits for a slot", func() bool { return f.api.Editing.Load() > f.api.Editing.Size() })
	f.play(highCard).Finish()
	abandon()
	Eventually(t, "the check has left the line", func() bool { return f.api.Editing.Load() == f.api.Editing.Size() })
}

// thousandNodes is a game with that many statements, in functions of ten.
func thousandNodes() string {
	var text, calls strings.Builder
	text.WriteString(highCard[:strings.Index(highCard, "def")])
	for i := range 91 {
		fmt.Fprintf(&text, `
def turn_%d(p):
    high = [c for c in p.hand if c.rank > %[1]d %% 4]
    if high:
        answer = ask(p, "Play or pass", action("play", card = pick(high)), action("pass"))
        if answer.action == "play":
            move(answer.card, table)
            p.score += answer.card.rank
    for q in others(p):
        if q.score > p.score:
            announce("leads", "{who} leads", who = q)
    return p + 1
`, i)
		fmt.Fprintf(&calls, "    p = turn_%d(p)\n", i)
	}
	return text.String() + "def main():\n    p = players[0]\n" + calls.String()
}

// BenchmarkLiveCheck times the round trip of a check, for each game as text and as a graph.
func BenchmarkLiveCheck(b *testing.B) {
	ann := start(b, func(cfg *Config) { cfg.NoRateLimits = true }).guest("Ann")
	for _, name := range append(games.Names(), "thousand-nodes") {
		text := thousandNodes()
		if source, bundled := games.Source(name); bundled {
			text = string(source)
		}
		for i, source := range []any{text, graphOf(ann, text)} {
			request, _ := json.Marshal(JSON{"source": source})
			ann.Want("POST /studio/check", string(request), 200, `"problems":[]`)
			b.Run(name+[]string{"/text", "/graph"}[i], func(b *testing.B) {
				for b.Loop() {
					if reply, err := ann.Try("POST /studio/check", string(request)); err != nil || reply.Status != 200 {
						b.Fatal(reply.Status, err)
					}
				}
			})
		}
	}
}
