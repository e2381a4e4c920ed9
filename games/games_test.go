package games_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/scenario"
)

// withMain returns a bundled game's rule file with another main, through which a
// test reaches the game's own functions.
func withMain(name, main string) string {
	return strings.Replace(gametest.Text(name), "def main():", "def usual_main():", 1) + "\n" + main
}

func TestEveryGameIsComplete(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			design, problems := load.Design([]byte(gametest.Text(name)), load.About{})
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			if translated := gametest.Compile(t, design, rules.Setup{}).Translation("zh"); translated[design.Name] == "" || translated[design.Description] == "" {
				t.Error("its name and description need a translation")
			}
			if games.HowToPlay(name, "en") == "" || games.HowToPlay(name, "zh") == "" {
				t.Error("it needs a page on how to play in each language")
			}
			if len(games.Scenarios(name)) == 0 {
				t.Error("it needs scenarios")
			}
		})
	}
}

func TestScenarios(t *testing.T) {
	for _, name := range games.Names() {
		files, design := games.Scenarios(name), gametest.Design(t, name)
		for _, file := range slices.Sorted(maps.Keys(files)) {
			t.Run(name+"/"+file, func(t *testing.T) {
				scenarios, err := scenario.Read(files[file])
				if err != nil {
					t.Fatal(err)
				}
				loaded := map[string]*engine.Game{}
				for _, s := range scenarios {
					key := fmt.Sprint(s.Setup())
					if loaded[key] == nil {
						loaded[key] = gametest.Compile(t, design, s.Setup())
					}
					if err := s.Run(loaded[key]); err != nil {
						t.Errorf("line %d, %s: %v", s.Line, s.Name, err)
					}
				}
			})
		}
	}
}

func TestRuleFilesAreShort(t *testing.T) {
	for name, most := range map[string]int{"hearts": 80, "dou-dizhu": 130} {
		if lines := strings.Count(gametest.Text(name), "\n"); lines > most {
			t.Errorf("%s has %d lines; the aim is at most %d", name, lines, most)
		}
	}
}
