package terminal_test

import (
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/internal/terminal"
	"github.com/baize-games/baize/rules"
)

// match loads a bundled game by its name, or else the text of a rule file.
func match(t *testing.T, source string) terminal.Match {
	t.Helper()
	design := gametest.Design(t, source)
	return terminal.Match{Design: design, Game: gametest.Compile(t, design, rules.Setup{})}
}

// play types some lines, which are separated by semicolons, and returns what was printed.
func play(t *testing.T, m terminal.Match, lines string) (string, *engine.State) {
	t.Helper()
	var out strings.Builder
	state, err := terminal.Play(t.Context(), m, strings.NewReader(strings.ReplaceAll(lines, ";", "\n")+"\n"), &out)
	if err != nil {
		t.Fatalf("%v after\n%s", err, &out)
	}
	return out.String(), state
}

// holds checks that some texts are printed in their order, but none that starts with "!".
func holds(t *testing.T, out string, texts ...string) {
	t.Helper()
	rest := out
	for _, text := range texts {
		var found bool
		if banned, is := strings.CutPrefix(text, "!"); is {
			if strings.Contains(out, banned) {
				t.Errorf("%q is in\n%s", banned, out)
			}
		} else if _, rest, found = strings.Cut(rest, text); !found {
			t.Errorf("%q is missing from\n%s", text, out)
			return
		}
	}
}
