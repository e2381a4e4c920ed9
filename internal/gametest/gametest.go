// Package gametest loads games for tests. Wherever it takes a source, that is a bundled
// game's name or else the text of a rule file.
package gametest

import (
	"cmp"
	"sync"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// Text returns the rule file.
func Text(source string) string {
	bundled, _ := games.Source(source)
	return cmp.Or(string(bundled), source)
}

// checked has the bundled games' designs by name, as checking every setup of one is slow.
var checked sync.Map

// Design returns the design of rules that must have no mistake. That of a bundled game
// is shared between tests, and must not be changed.
func Design(t testing.TB, source string) *rules.Design {
	t.Helper()
	if design, ok := checked.Load(source); ok {
		return design.(*rules.Design)
	}
	design, problems := load.Design([]byte(Text(source)), load.About{})
	if design == nil {
		t.Fatal(problems)
	}
	if _, bundled := games.Source(source); bundled {
		checked.Store(source, design)
	}
	return design
}

// Compile makes a design ready to play, for the fewest players unless the setup says.
func Compile(t testing.TB, design *rules.Design, setup rules.Setup) *engine.Game {
	t.Helper()
	setup.Players = cmp.Or(setup.Players, design.Players.Min)
	game, err := load.Game(design, setup)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Game returns the game for the fewest players, with the default options.
func Game(t testing.TB, source string) *engine.Game {
	t.Helper()
	return GameFor(t, source, rules.Setup{})
}

// GameFor is [Design], then [Compile].
func GameFor(t testing.TB, source string, setup rules.Setup) *engine.Game {
	t.Helper()
	return Compile(t, Design(t, source), setup)
}
