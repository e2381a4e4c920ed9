package rules_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

var fenced = regexp.MustCompile("(?s)```python\n(.*?)```")

func examples(t testing.TB) (sources []string) {
	for _, m := range fenced.FindAllStringSubmatch(read(t, "../README.md")+read(t, "../docs/language.md"), -1) {
		sources = append(sources, m[1])
	}
	if sources == nil {
		t.Fatal("the manual has no examples")
	}
	return sources
}

// samples returns the manual's examples and the bundled games.
func samples(t testing.TB) []string {
	sources := examples(t)
	for _, name := range games.Names() {
		source, _ := games.Source(name)
		sources = append(sources, string(source))
	}
	return sources
}

func asJSON(t testing.TB, design *rules.Design) []byte {
	encoded, err := json.Marshal(design)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestTheManualsExamplesPlay(t *testing.T) {
	for i, source := range examples(t) {
		design, problems := load.Design([]byte(source), load.About{})
		if len(problems) > 0 {
			t.Fatalf("example %d: %v", i+1, problems)
		}
		for players := design.Players.Min; players <= design.Players.Max; players++ {
			game := gametest.Compile(t, design, rules.Setup{Players: players})
			for seed := range uint64(50) {
				if s, fault := playAtRandom(t, game, seed, 1000); fault != nil || s.Awaited() != 0 || s.Moves() == 0 {
					t.Fatalf("%s for %d, seed %d: after %d moves, the fault is %v", design.Name, players, seed, s.Moves(), fault)
				}
			}
		}
	}
}

func TestADesignIsTheSameGameAsJSON(t *testing.T) {
	for _, source := range samples(t) {
		design := gametest.Design(t, source)
		t.Run(design.Name, func(t *testing.T) {
			encoded := asJSON(t, design)
			back := gametest.Design(t, string(encoded))
			if again := asJSON(t, back); string(again) != string(encoded) {
				t.Fatalf("it is stored as\n%s\nand then as\n%s", encoded, again)
			}
			x, _ := playAtRandom(t, gametest.Compile(t, design, rules.Setup{}), 1, 100)
			y, _ := playAtRandom(t, gametest.Compile(t, back, rules.Setup{}), 1, 100)
			if !reflect.DeepEqual(x.View(engine.Referee), y.View(engine.Referee)) || history(x, engine.Referee) != history(y, engine.Referee) {
				t.Errorf("the matches differ:\n%s\n%s", history(x, engine.Referee), history(y, engine.Referee))
			}
		})
	}
}

func TestPitfall16CyclesAndBlankFieldsAreRefusedBeforePlay(t *testing.T) {
	const at = `"at": {"flow": "main", "node": "n1"}`
	main := func(statement string) string {
		return `"functions": [{"name": "main", "body": [{` + statement + `, ` + at + `}]}]`
	}
	const missing = "main, node n1: a value is missing here; fill it in"
	sound := main(`"kind": "return"`)
	for _, c := range []struct{ parts, want string }{
		{main(`"kind": "call", "function": "main"`), "main, node n1: main cannot be called from within itself ..."},
		{`"functions": [{"name": "main", "body": [{"kind": "call", "function": "a"}]},
		  {"name": "a", "body": [{"kind": "do", "target": "x", "value": "b()"}]},
		  {"name": "b", "body": [{"kind": "if", "value": "False", "body": [{"kind": "call", "function": "a"}]}, {"kind": "return", "value": "1"}]}]`,
			"b: a cannot be called from within itself ..."},
		{`"functions": [{"name": "main", "body": []}, {"name": "a", "body": [{"kind": "call", "function": "a"}]}]`, "a: a cannot be called ..."},
		{sound + `, "constants": [{"name": "A", "value": "B"}, {"name": "B", "value": "A", "at": {"flow": "B"}}]`, "B: A is defined by way of itself"},
		{main(`"kind": "do", "target": "x"`), missing},
		{main(`"kind": "do", "target": "x", "value": "  "`), missing},
		{main(`"kind": "do", "operator": "+", "value": "1"`), missing},
		{main(`"kind": "if"`), missing},
		{main(`"kind": "loop"`), missing},
		{main(`"kind": "loop", "target": "p"`), missing},
		{main(`"kind": "call", "function": "win", "arguments": [{"value": ""}]`), missing},
		{main(`"kind": "call"`), "main, node n1: this call names no function; choose one"},
		{main(`"kind": ""`), `main, node n1: there is no statement of the kind "" ...`},
		{main(`"kind": "do", "target": "x", "value": "1 +"`), `main, node n1: "1 +" cannot be read ...`},
		{sound + `, "variables": [{"name": "x", "owner": "table", "seenBy": "everyone", ` + at + `}]`, missing},
		{sound + `, "variables": [{"name": "", "owner": "table", "seenBy": "everyone", "initial": "0", ` + at + `}]`, `main, node n1: "" cannot be a name ...`},
		{sound + `, "zones": [{"name": "deck", "owner": "table", ` + at + `}]`, `main, node n1: this must be seen by ...`},
		{sound + `, "boards": [{"name": "path", ` + at + `}]`, missing},
		{sound + `, "enums": [{"name": "Suit", ` + at + `}]`, "main, node n1: there must be from 1 to 512 values here"},
		{sound + `, "enums": [{"name": "Suit", "values": ["a", " "], ` + at + `}]`, "main, node n1: one of these names is blank; fill it in"},
	} {
		source := fmt.Sprintf(`{"language": 1, "name": "Draft", "players": {"min": 2, "max": 2}, %s}`, c.parts)
		design, problems := load.Design([]byte(source), load.About{})
		if design != nil || !says(problems.Err().Error(), c.want) || strings.Contains(problems.Err().Error(), "\n") {
			t.Errorf("%s\ngives %v\nnot   %s", c.parts, problems, c.want)
		}
	}
}
