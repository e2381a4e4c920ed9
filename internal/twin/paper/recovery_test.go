package paper_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	. "github.com/baize-games/baize/internal/twin/papertest"
)

// A match is one that was played at random, with the checkpoint before each line and after the last.
type match struct {
	commands    []Command
	lines       []paper.Line
	checkpoints [][]byte
}

func playAtRandom(t *testing.T, edition paper.Edition, seed uint64) (m match) {
	twin, random := must(paper.New(edition)), engine.NewRandom(seed, 0)
	script := Opening()
	if edition.Players.Max > 2 && seed%2 == 0 {
		script = slices.Insert(script, 2, Command{"type": paper.AddPlayer, "playerId": "p3", "name": "Cy"})
	}
	for twin.State().Status != paper.StatusFinished && twin.Version() < 40 {
		if len(script) == 0 {
			script = append(script, Invent(twin, random))
		}
		before := twin.Checkpoint().Encode()
		if line, err := Decide(twin, script[0], engine.Secret{byte(seed)}); err == nil {
			m.commands, m.lines = append(m.commands, script[0]), append(m.lines, must(paper.ReadLine(line.Encode(), twin.Version())))
			m.checkpoints = append(m.checkpoints, before)
		}
		script = script[1:]
	}
	if fault := twin.State().Fault; fault != "" {
		t.Fatal(fault)
	}
	m.checkpoints = append(m.checkpoints, twin.Checkpoint().Encode())
	return m
}

func eachGame(t *testing.T, test func(*testing.T, paper.Edition)) {
	for name, edition := range map[string]paper.Edition{
		"library-walk": editionOf(walk, map[string]string{"DICE": "True", "CARDS": "1"}),
		"tic-tac-toe":  editionOf(must(Design("tic-tac-toe")), nil),
		"market":       editionOf(must(Design(Market)), nil),
	} {
		t.Run(name, func(t *testing.T) { test(t, edition) })
	}
}

func TestPoint7RecoveryWorksFromEveryPoint(t *testing.T) {
	eachGame(t, func(t *testing.T, edition paper.Edition) {
		for seed := range uint64(2) {
			m := playAtRandom(t, edition, seed)
			final := must(paper.Restore(edition, m.checkpoints[len(m.lines)])).Hash()
			for from, checkpoint := range m.checkpoints {
				// One twin goes on by the log, and the other by the commands, with the chance still to come.
				replayed, resumed := must(paper.Restore(edition, checkpoint)), must(paper.Restore(edition, checkpoint))
				for i := from; i < len(m.lines); i++ {
					_, err := replayed.Apply(m.lines[i])
					if line, refused := Decide(resumed, m.commands[i], engine.Secret{byte(seed)}); err != nil || !bytes.Equal(line.Encode(), m.lines[i].Encode()) {
						t.Fatalf("seed %d, from version %d, event %d: %v, %v", seed, from, i+1, err, refused)
					}
				}
				if replayed.Hash() != final || resumed.Hash() != final {
					t.Errorf("seed %d: from version %d, the end differs", seed, from)
				}
			}
		}
	})
}

func TestPoint7AReplayDrawsNothingAndIsAlwaysTheSame(t *testing.T) {
	seen := map[string]bool{}
	eachGame(t, func(t *testing.T, edition paper.Edition) {
		for seed := range uint64(12) {
			m := playAtRandom(t, edition, seed)
			for range 2 {
				twin := must(paper.New(edition))
				for _, line := range m.lines {
					event, err := twin.Apply(line)
					if seen[event.Type] = true; err != nil || event.Words != line.Words {
						t.Fatalf("seed %d: %v, in %s", seed, err, line.Encode())
					}
				}
				if want := must(paper.Restore(edition, m.checkpoints[len(m.lines)])); twin.Hash() != want.Hash() {
					t.Errorf("seed %d: got %+v, want %+v", seed, twin.State(), want.State())
				}
			}
		}
	})
	const all = "[ANSWERED CARD_COLLECTED CORRECTED GAMBLE GAME_PAUSED GIVE GRAB MARK MOVED PAUSED PLAYER_ADDED ROLLED SELL STARTED TURN_ENDED VERIFIED WAIT]"
	if got := fmt.Sprint(slices.Sorted(maps.Keys(seen))); got != all {
		t.Errorf("the matches had only the events %s", got)
	}
}

func TestEveryListedMoveIsAccepted(t *testing.T) {
	eachGame(t, func(t *testing.T, edition paper.Edition) {
		listed := 0
		for _, checkpoint := range playAtRandom(t, edition, 3).checkpoints {
			for _, question := range must(paper.Restore(edition, checkpoint)).Questions() {
				for _, move := range question.Moves {
					var command Command
					err := json.Unmarshal(must(json.Marshal(move.Command)), &command)
					if listed++; err == nil {
						_, err = Decide(must(paper.Restore(edition, checkpoint)), command, engine.Secret{})
					}
					if err != nil || !question.Complete {
						t.Fatalf("%v: %v", command, err)
					}
				}
			}
		}
		if listed < 20 {
			t.Errorf("only %d moves were listed", listed)
		}
	})
}

func TestARoundEndsWhenPlayComesBackAround(t *testing.T) {
	commands := Opening()
	for i, square := range []any{"b2", 1.0, "c3", 2.0} {
		commands = append(commands, Command{"type": "MARK", "playerId": fmt.Sprint("p", 1+i%2), "square": square})
	}
	twin, lines := play(t, editionOf(must(Design("tic-tac-toe")), nil), commands...)
	var rounds []int
	for _, line := range lines {
		rounds = append(rounds, line.Round)
	}
	if !slices.Equal(rounds, []int{0, 0, 1, 1, 1, 2, 2}) || twin.State().Round != 3 {
		t.Errorf("the rounds are %v, and then %d", rounds, twin.State().Round)
	}
	holds(t, lines[3].Encode(), `"type":"MARK"`, `"square":5`, "Ann: mark b2", "Ann：落子 b2")
	holds(t, twin.Checkpoint().Encode(), `"board.a1.mark":"O"`)
}

func TestActionsThatWouldBeOneCommandAreRefused(t *testing.T) {
	design := must(Design("game(\"Shout\", players = 1)\ndef main():\n    ask(players[0], \"Go\", action(\"go\"), action(\"GO\"))\n"))
	if _, err := paper.New(editionOf(design, nil)); codeOf(err) != paper.AmbiguousActions {
		t.Error(err)
	}
}
