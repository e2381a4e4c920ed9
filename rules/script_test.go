package rules_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
)

// A script is one case of a file in testdata. Each case starts with a line
// "--- its name", and what stands above the first is part of them all.
type script struct {
	name  string
	lines []string // of the whole file, with those of other cases left empty
}

func (s script) text() string { return strings.Join(s.lines, "\n") }

// scripts returns the cases of the files in a folder of testdata.
func scripts(t testing.TB, folder string) (all []script) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.star"))
	for _, path := range paths {
		var shared []string
		first := len(all)
		for n, line := range strings.Split(read(t, path), "\n") {
			switch name, starts := strings.CutPrefix(line, "--- "); {
			case starts:
				all = append(all, script{strings.TrimSuffix(filepath.Base(path), ".star") + "/" + name, make([]string, n+1)})
				copy(all[len(all)-1].lines, shared)
			case len(all) == first:
				shared = append(shared, line)
			default:
				all[len(all)-1].lines = append(all[len(all)-1].lines, line)
			}
		}
	}
	if all == nil {
		t.Fatalf("testdata/%s has no cases", folder)
	}
	return all
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// playAtRandom plays a match for at most some moves. Each is judged as a player's is.
func playAtRandom(t testing.TB, game *engine.Game, seed uint64, moves int) (*engine.State, *engine.Fault) {
	t.Helper()
	random := engine.NewRandom(seed, 0)
	s := engine.Rehearse(game, random)
	for s.Awaited() != 0 && s.Moves() < moves {
		choice, fault := s.Choose(s.Awaited().First(), random)
		if fault != nil {
			return s, fault
		}
		if err := s.Apply(s.Move(choice)); err != nil {
			t.Fatalf("move %d was listed, but is refused: %v", s.Moves()+1, err)
		}
	}
	return s, s.Fault()
}
