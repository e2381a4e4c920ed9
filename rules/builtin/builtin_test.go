package builtin_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/rules/builtin"
	"github.com/baize-games/baize/rules/load"
)

var update = flag.Bool("update", false, "rewrite the generated tables of the manual")

const (
	heading = `game("Examples", players = 2, teams = 2)` + "\n"
	parts   = `
Suit = enum("clubs", "hearts")
Rank = enum("2", "3", "4", "5", "A")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY)
discard = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), score = 0)
Play = combos(combo("pair", alike = 2))

def main():
    p = players[0]
`
)

func TestEveryExampleUsesItsEntryAndIsSound(t *testing.T) {
	for _, e := range builtin.All() {
		source := heading + parts + "    " + strings.ReplaceAll(e.Example, "\n", "\n    ")
		if e.Name == "game" {
			source = e.Example + parts
		} else if e.Category == "declarations" {
			source = heading + parts + e.Example
		}
		if _, problems := load.Design([]byte(source), load.About{}); len(problems) > 0 || !regexp.MustCompile(`\b`+e.Name+`\b`).MatchString(e.Example) {
			t.Errorf("%s: %v in\n%s", e.Name, problems, e.Example)
		}
	}
}

// Declarations are read by hand, so this is what holds their descriptions to the reader.
func TestEveryChoiceOfADeclarationIsAccepted(t *testing.T) {
	calls := map[string]string{
		"zone": "player(z = zone(seen_by = OWNER, %s))", "variable": "player(v = variable(0, %s))", "track": "t = track(3, %s)",
		"game": `game("G", players = 2, %s)`, "combo": `C = combos(combo("c", %s))`,
	}
	for _, e := range builtin.All() {
		for _, p := range e.Parameters {
			for _, choice := range p.Choices {
				if calls[e.Name] == "" {
					continue
				}
				source := fmt.Sprintf(calls[e.Name], p.Name+" = "+choice) + parts
				if e.Name != "game" {
					source = heading + source
				}
				if _, problems := load.Design([]byte(source), load.About{}); len(problems) > 0 {
					t.Errorf("%s(%s = %s): %v", e.Name, p.Name, choice, problems)
				}
			}
		}
	}
}

func TestEveryEntryIsWordedInBothLanguages(t *testing.T) {
	braced := regexp.MustCompile(`\{(\w+)\}`)
	for _, e := range builtin.All() {
		words := []builtin.Words{e.Title, e.Sentence, e.Help}
		var names []string
		for _, p := range e.Parameters {
			if words, names = append(words, p.Label), append(names, "{"+p.Name+"}"); p.Help != (builtin.Words{}) {
				words = append(words, p.Help)
			}
		}
		if slices.ContainsFunc(words, func(w builtin.Words) bool { return w.En == "" || w.Zh == "" }) {
			t.Errorf("%s lacks some of %q", e.Name, words)
		}
		en, zh := braced.FindAllString(e.Sentence.En, -1), braced.FindAllString(e.Sentence.Zh, -1)
		slices.Sort(en)
		slices.Sort(zh)
		if !slices.Equal(en, zh) || slices.ContainsFunc(en, func(name string) bool { return !slices.Contains(names, name) }) {
			t.Errorf("%s has the parameters %v, but its sentences are %q", e.Name, names, e.Sentence)
		}
	}
}

func TestTheManualsTablesAreUpToDate(t *testing.T) {
	const path = "../../docs/language.md"
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	generated := regexp.MustCompile(`(?s)<!-- generated: (.*?) -->\n.*?<!-- end -->`)
	want := generated.ReplaceAllStringFunc(string(manual), func(old string) string {
		subject := generated.FindStringSubmatch(old)[1]
		return fmt.Sprintf("<!-- generated: %s -->\n\n%s\n<!-- end -->", subject, table(subject))
	})
	for _, e := range builtin.All() {
		if !strings.Contains(want, row(e)) {
			t.Errorf("no table of the manual has %s", e.Name)
		}
	}
	if *update {
		err = os.WriteFile(path, []byte(want), 0o600)
	} else if string(manual) != want {
		t.Error("docs/language.md is stale; run go test ./rules/builtin -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

// table lists the entries of some categories, or the "settings of" one entry.
func table(subject string) string {
	name, settings := strings.CutPrefix(subject, "settings of ")
	rows := []string{"| Written as | Meaning |", "|---|---|"}
	for _, e := range builtin.All() {
		if !settings && slices.Contains(strings.Fields(subject), e.Category) {
			rows = append(rows, row(e))
		}
		for _, p := range e.Parameters {
			if settings && e.Name == name && p.ByName {
				rows = append(rows, fmt.Sprintf("| `%s` | %s |", written(p), p.Help.En))
			}
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

func row(e builtin.Entry) string {
	usage := e.Name
	if e.Category == "declarations" {
		usage = e.Example
	} else if e.Kind != builtin.Value {
		var parameters []string
		for _, p := range e.Parameters {
			if p.Optional {
				parameters = append(parameters, "["+written(p)+"]")
			} else {
				parameters = append(parameters, written(p))
			}
		}
		usage += "(" + strings.Join(parameters, ", ") + ")"
	}
	return fmt.Sprintf("| `%s` | %s |", usage, e.Help.En)
}

func written(p builtin.Parameter) string {
	switch {
	case p.Rest:
		return p.Name + "..."
	case p.ByName:
		return p.Name + " ="
	}
	return p.Name
}
