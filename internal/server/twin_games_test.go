package server

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/papertest"
)

func TestOnlyGamesWithoutHiddenZonesCanBeTwinned(t *testing.T) {
	t.Parallel()
	nobody := start(t).stranger()
	for _, name := range games.Names() {
		if name == "library-walk" || name == "tic-tac-toe" {
			nobody.Want("GET /twin/games/"+name, nil, 200, `"possible":true`)
			nobody.Want("POST /twin/sessions", JSON{"ruleId": name}, 200, "facilitatorToken")
		} else {
			nobody.Want("GET /twin/games/"+name, nil, 200, `"possible":false`, "hidden_zones", "不公开")
			nobody.Want("POST /twin/sessions", JSON{"ruleId": name}, 422, "hidden_zones", "hides cards")
		}
	}
	follow(t, []step{
		{nobody, "POST /twin/sessions", JSON{"ruleId": "hearts"}, 422, has("hand")},
		{nobody, "POST /twin/sessions", JSON{"ruleId": "nothing"}, 404, has("unknown_rule")},
		{nobody, "POST /twin/sessions", JSON{"options": JSON{"LENGTH": "11"}}, 400, has("invalid_options")},
		{nobody, "POST /twin/sessions", JSON{"options": JSON{"SPEED": "2"}}, 400, has("invalid_options")},
	})
}

// followProposals plays a twin to its end by confirming what the server proposes. Each command
// must fit the schema that the server publishes.
func (p *phone) followProposals() {
	t, compiler := p.f.t, jsonschema.NewCompiler()
	t.Helper()
	if err := compiler.AddResource("urn:commands", Call[any](p.get("/schema"))); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("urn:commands")
	for range 100 {
		next := Call[struct {
			Version  int
			Proposal struct{ Command JSON }
		}](p.get("/next?propose=true"))
		if next.Proposal.Command == nil {
			break
		}
		message := p.envelop(next.Proposal.Command)
		if err := schema.Validate(message); err != nil || schema.Validate(plus(message, "extra", 1)) == nil || next.Version != p.version {
			t.Fatalf("at version %d, %v: %v", next.Version, message, err)
		}
		p.want(message, `"type":"ACK"`)
	}
	if state := p.state(); state.Status != "finished" || state.Fault != "" {
		t.Errorf("the twin is at %+v", state)
	}
}

func TestProposedMovesPlayAnyOpenGameToItsEnd(t *testing.T) {
	t.Parallel()
	f := start(t)
	for _, form := range []JSON{{"ruleId": "tic-tac-toe"}, {"options": JSON{"CARDS": "1", "LENGTH": "10"}}} {
		p := f.openTwin(form)
		p.play(papertest.Opening()...)
		p.followProposals()
	}

	author := f.guest("Author")
	_, ruleID := author.Publish(papertest.Market, 2)
	f.exec(`UPDATE games SET listed = FALSE WHERE id = $1`, ruleID)
	f.stranger().Want("POST /twin/sessions", JSON{"ruleId": ruleID}, 404)
	p := &phone{f: f, TwinKeys: Call[api.TwinKeys](author, "POST /twin/sessions", JSON{"ruleId": ruleID})}
	p.reconnect(0)
	p.play(JSON{"type": "ADD_PLAYER", "playerId": "p3", "name": "Cy"})
	p.play(papertest.Opening()...)
	Holds(t, p.play(JSON{"type": "GAME_CORRECT", "playerId": "p3", "type_": "salt", "loud": true, "spot": "b2"}), `"type":"GAME_PAUSED"`, `"round_":5`)
	Holds(t, p.play(JSON{"type": "GIVE", "playerId": "p1", "whom": "p2", "value": 2, "dice": []int{1}}), `"whom":"p2"`)
	if state := p.state(); string(state.Values["p2.score"]) != "3" || fmt.Sprint(state.Positions) !=
		"map[p1:6 p1.runners.2:6 p2:1 p2.runners.2:6 p3:1 p3.runners.2:6 table.guard:5]" {
		t.Errorf("the twin is at %+v", state)
	}
	p.followProposals()

	// What the rules keep secret is only in the facilitator's copy of the log.
	watched := p.dial("", 0).Await("SYNC") + f.stranger().Want("GET /twin/sessions/"+p.SessionID+"/table", nil, 200).Body
	Holds(t, watched, "!tax", `!"rolls"`, `!"amount"`, "answers in secret")
	Holds(t, p.file(), `"rolls"`, `"amount"`)
}

func TestAFaultInTheRulesEndsATwinAndSaysWhere(t *testing.T) {
	t.Parallel()
	f := start(t)
	_, ruleID := f.unvetted("game(\"Brittle\", players = 1)\ndef main():\n    ask(players[0], \"Go\", action(\"go\"))\n    fail(\"It broke\")\n")
	f.exec(`UPDATE games SET listed = TRUE WHERE id = $1`, ruleID)
	p := f.openTwin(JSON{"ruleId": ruleID})
	Holds(t, p.play(papertest.Opening()[0], papertest.Opening()[2], papertest.Act("GO", "p1")), "a mistake in the rules", "It broke")
	p.play(saveCheckpoint)
	if got := p.reconnect(0); got.Recovery.Checkpoint != 3 || !strings.Contains(got.State.Fault, "4") {
		t.Errorf("got %+v", got)
	}
	p.refused("GAME_OVER", papertest.Act("GO", "p1"))
}

var updatePaper = flag.Bool("update-paper", false, "rewrite the samples and the schema of docs/paper.md")

func TestThePapersManualIsTrue(t *testing.T) {
	t.Parallel()
	const manual, schema, id = "../../docs/paper.md", "../../docs/paper-commands.schema.json", "5f0c6e1d9b2a47c3a8e4d7f1029b6c35"
	p := start(t).sampleTwin(4)
	p.play(papertest.Verify(4, 1), papertest.Correct("p1", 4, "I tapped 2 for 3"), papertest.Verify(4, 1), saveCheckpoint)
	log := p.log()
	log.SessionID, log.Design = id, nil
	published, _ := json.MarshalIndent(Call[twin.Schema](p.f.stranger(), "GET /twin/schema", nil), "", "  ")
	text, _ := os.ReadFile(manual)
	for name, sample := range map[string]string{"log": string(log.Encode()), "checkpoint": string(Call[json.RawMessage](p.get("/checkpoint"))) + "\n"} {
		block := regexp.MustCompile("(?s)<!-- sample " + name + " -->\n```json\n.*?```")
		if !block.Match(text) {
			t.Fatalf("the manual has no sample %s", name)
		}
		text = block.ReplaceAllLiteral(text, []byte("<!-- sample "+name+" -->\n```json\n"+sample+"```"))
	}
	for path, want := range map[string]string{manual: string(text), schema: string(published) + "\n"} {
		if *updatePaper {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is stale; run go test ./internal/server -run PapersManual -update-paper", path)
		}
	}

	var tests []byte
	for _, pattern := range []string{"*_test.go", "../twin/paper/*_test.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			source, _ := os.ReadFile(path)
			tests = append(tests, source...)
		}
	}
	for _, named := range regexp.MustCompile("`(Test\\w+)`").FindAllSubmatch(text, -1) {
		if !bytes.Contains(tests, fmt.Appendf(nil, "func %s(", named[1])) {
			t.Errorf("the manual names %s, but there is no such test", named[1])
		}
	}
}
