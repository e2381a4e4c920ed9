package load_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

const (
	head    = "game(\"Test\", players = 2)\n"
	minimal = head + "def main():\n    pass\n"
	export  = `{"classes": {}, "cardsets": {}, "match_flow": {}, "end_flow": {}}`
)

func problemsOf(source string) rules.Problems {
	_, problems := load.Design([]byte(source), load.About{})
	return problems
}

func TestTheFormOfAFileIsToldFromItsText(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"empty", " \n", "the rule file is empty"},
		{"text in a fence", "```python\n" + minimal + "```\n", "line 1, column 1: the rules are inside a Markdown fence"},
		{"JSON in a fence", "\n```json\n" + export + "\n```\n", "line 2, column 1: the rules are inside a Markdown fence"},
		{"not Unicode", minimal + "# \xd6\xd0", "save it as UTF-8"},
		{"a NUL", head + "#\x00\n" + minimal, "line 2, column 2: this is a NUL character"},
		{"a no-break space", head + "x =\u00a01", "line 2, column 4: this is an invisible character (U+00a0)"},
		{"a wide space", head + "x =\u30001", "line 2, column 4: this is an invisible character (U+3000)"},
		{"text after //", "// My game\n" + minimal, "line 1, column 1: a comment starts with #"},
		{"an export after //", "// My game\n" + export, "line 1, column 1: this is not valid JSON: remove this comment"},
		{"a design from a later release", `{"language": 2, "name": "Test"}`, "version 2 of the language"},
		{"a design with an unknown key", `{"language": 1, "nmae": "Test"}`, `there is no key "nmae" here; did you mean "name"?`},
		{"a design with a key twice", `{"language": 1, "players": {"min": 2, "min": 3}}`, `players: the key "min" is given twice`},
		{"a design with no version", `{"name": "Test", "functions": []}`, `add "language": 1`},
		{"a design with a bare number", `{"language": 1, "variables": [{"initial": 0}]}`, "variables.0.initial: this must be an expression in quotes"},
		{"a design with a point", `{"language": 1.0}`, "language: this must be a whole number, with no quotes or point"},
		{"a kind in capitals", `{"language": 1, "name": "T", "players": {"min": 2, "max": 2}, "functions": [{"name": "main", "body": [
			{"kind": "DO ", "target": "p", "value": "players[0]"}, {"kind": "do", "value": "win(p)"}]}]}`, `did you mean "do"?`},
		{"a value with a loose accent", minimal + "Shop = enum(\"caf\u00e9\")\nX = Shop(\"cafe\u0301\")", "its accents are stored differently"},
		{"a name with a loose accent", minimal + "cafe\u0301 = 1", "line 4, column 5: this accent is stored apart from its letter"},
		{"cards with a loose accent", minimal + "d = zone(cards(title = [\"caf\u00e9\", \"cafe\u0301\"]), seen_by = NOBODY)", "count as two values"},
		{"a design with a wrong type", `{"language": 1, "players": {"min": "two"}}`, "players.min: this must be a whole number"},
	} {
		if problems := problemsOf(c.source); len(problems) != 1 || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("%s: the problems are %q, not %q", c.name, problems, c.want)
		}
	}
}

func TestAnExportMayHaveALanguageKey(t *testing.T) {
	want := problemsOf(export).Error()
	if got := problemsOf(`{"language": "zh", ` + export[1:]).Error(); got != want || strings.Contains(got, "language") {
		t.Errorf("with the key, the problems are\n%s\nand without it\n%s", got, want)
	}
}

func TestFilesFromWindowsAreRead(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(minimal)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range []string{wide, "\uFEFF" + minimal, strings.ReplaceAll(minimal, "\n", "\r\n")} {
		if problems := problemsOf(source); len(problems) > 0 {
			t.Errorf("%q: %v", source, problems)
		}
	}
}

func TestEverySetupIsChecked(t *testing.T) {
	for _, source := range []string{
		"game(\"Test\", players = (2, 4))\nN = 6 // (4 - len(players))\ndef main():\n    pass\n",
		head + "N = 6 // SIZE\nSIZE = option(\"Size\", [1, 2, 0])\ndef main():\n    pass\n",
	} {
		if got := problemsOf(source).Error(); got != "line 2, column 7: division by zero" {
			t.Errorf("%s\ngives %q", source, got)
		}
	}
}

// numbered repeats a format, with each number below n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func inMain(body string) string { return head + "def main():\n" + body }

func nestedIfs(depth int) (text string) {
	for i := 1; i < depth; i++ {
		text += strings.Repeat(" ", i) + "if players:\n"
	}
	return text + strings.Repeat(" ", depth) + "end()\n"
}

var full = flag.Bool("full", false, "make the costly files as large as the limits allow")

// TestLimits has files at each limit and past it, and others that are as costly for their
// size as files can be. Run it with -full -v to see how long the largest take.
func TestLimits(t *testing.T) {
	most := func(n int) int {
		if *full {
			return n
		}
		return n / 10
	}
	fill := func(part string) string { return strings.Repeat(part, most(rules.MaxBytes-1000)/len(part)) }
	allSetups := "game(\"Test\", players = (1, 12))\nN = option(\"N\", range(100))\ndeck = zone(cards(rank = range(512)), seen_by = EVERYONE)\n"
	for _, c := range []struct{ name, source, want string }{
		{"most bytes", minimal + strings.Repeat("#", rules.MaxBytes-len(minimal)), ""},
		{"too many bytes", minimal + strings.Repeat("#", rules.MaxBytes-len(minimal)+1), "the limit is 2 MiB"},
		{"most statements", inMain(numbered("    x%d = %d\n", rules.MaxNodes-1)), ""},
		{"too many statements", inMain(numbered("    x%d = %d\n", rules.MaxNodes)), "the limit is 5000 statements"},
		{"deepest blocks", inMain(nestedIfs(rules.MaxNesting)), ""},
		{"blocks too deep", inMain(nestedIfs(rules.MaxNesting + 1)), "the limit is 200"},
		{"deepest expression", inMain("    x = " + strings.Repeat("abs(", 80) + "roll(6)" + strings.Repeat(")", 80)), ""},
		{"deepest calls", inMain("    f0()\n" + numbered("def f%d():\n    f%d()\n", 198) + "def f198():\n    pass\n"), ""},
		{"calls too deep", inMain("    f0()\n" + numbered("def f%d():\n    f%d()\n", 2000) + "def f2000():\n    pass\n"), "the limit is 200"},
		{"too many cards", minimal + "deck = zone(cards(a = range(500), b = range(500), c = range(500)), seen_by = NOBODY)", "more than 512 cards"},
		{"too many cells", minimal + "board = grid(26, 20)", "from 1 to 25"},
		{"too many option values", minimal + "N = option(\"N\", range(101))", "the limit is 100 in all"},
		{"too many ranks", minimal + "deck = zone(cards(rank = range(33)), seen_by = NOBODY)\nP = combos(combo(\"one\"))", "at most 32 values"},
		{"too much memory", inMain(numbered("    x%d = [%d] * 5000\n", 100)), "too much memory"},

		{"all at once", allSetups + "def main():\n" + numbered("    x = [c for c in deck if c.rank == deck[N].rank or c.rank > %d + %d]\n", 4990), "warning: the rules are too large to check for every"},
		{"a costly constant", allSetups + "X = sum(range(3000000000))\ndef main():\n    pass\n", "steps"},
		{"endless tables", allSetups + "def f(c):\n    while True:\n        pass\n    return 1\ndef main():\n" + numbered("    x = [c for c in deck if f(c) > %d + %d]\n", most(200)), ""},
		{"brackets", inMain("    x = " + fill("(")), "nested too deep"},
		{"a long sum", inMain("    x = 1" + fill("+1")), "too long"},
		{"a long chain", inMain("    x = players" + fill("[0]")), "too long"},
		{"a long elif", inMain("    if players: pass\n" + fill("    elif players: pass\n")), "deep"},
		{"wide lines", inMain(numbered("    x%d = sum([%d"+strings.Repeat(",roll(6)", 45)+"])\n", most(4990))), ""},
		{"all mistakes", minimal + fill("x\n"), "only declarations"},
		{"all syntax errors", minimal + fill("x y\n"), "something is missing"},
		{"many declarations", inMain(numbered("    y%d = z%d\n", 1000)) + numbered("x%d = %d\n", most(10000)), "z1 is not known"},
		{"too many declarations", minimal + numbered("x%d = %d\n", 100000), "too many declarations"},
		{"many translations", minimal + "translate(\"zh\", {" + numbered("\"%d\": \"%d\",", most(100000)) + "})", "warning"},
		{"types that double", inMain("    f0(1, 1)\n" + numbered("def f%d(a, b):\n    f%d(a, b)\n    f%[2]d([0] * %[1]d, a)\n    f%[2]d(b, [1] * %[1]d)\n", 190) + "def f190(a, b):\n    pass\n"), "too large to check"},
	} {
		t.Run(c.name, func(t *testing.T) {
			design, problems := load.Design([]byte(c.source), load.About{})
			if got := problems.Error(); !strings.Contains(got, c.want) || c.want == "" && got != "" || len(problems) > 400 {
				t.Fatalf("there are %d problems: %.300s", len(problems), got)
			}
			if design != nil && len(c.source) < 100_000 { // tables too, where that is quick
				if _, err := load.Game(design, rules.Setup{Players: design.Players.Max}); err != nil {
					t.Error(err)
				}
			}
		})
	}
}
