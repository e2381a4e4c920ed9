package paper_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	. "github.com/baize-games/baize/internal/twin/papertest"
)

// lane is a game whose main function is still to be written.
const lane = `game("Lane", players = 2)
lane = track(["a", "b", "c", "d", "e", "f"], loop = True)
player(frog = lane[0], score = 0)
def ahead(p):
    return [p.frog + n for n in range(1, 3)]
def main():
    `

// offers sums up what can be played.
func offers(twin *paper.Twin) string {
	var moves []string
	for _, q := range twin.Questions() {
		for _, move := range q.Moves {
			moves = append(moves, q.PlayerID+" "+move.Words.En)
		}
	}
	return strings.Join(moves, ", ")
}

func TestACorrectionHasTheRulesAskAgain(t *testing.T) {
	const hop = `action("hop", to = one_of(ahead(p)))`
	for name, c := range map[string]struct {
		main   string
		before []Command
		want   string
	}{
		"options and when": {
			main: "p = players[0]\n    ask(p, \"Go\", " + hop + `, action("dive", when = p.frog == lane[3]))`,
			want: "p1 hop e, p1 hop f, p1 dive",
		},
		"who is asked": {
			main: `ask(players[int(players[0].frog) % 2], "Go", action("wave"))`,
			want: "p2 wave",
		},
		"one of two has answered": {
			main:   "for p in together(players):\n        answer = ask(p, \"Go\", " + hop + ")\n        p.frog = answer.to",
			before: []Command{{"type": "HOP", "playerId": "p2", "to": "c"}},
			want:   "p1 hop e, p1 hop f",
		},
		"no die is rolled twice": {
			main: "p = players[0]\n    ask(p, \"Go\", action(\"hop\", to = one_of([p.frog + roll(1)])))",
			want: "p1 hop b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			edition := editionOf(must(Design(lane+c.main+"\n")), nil)
			twin, lines := play(t, edition, append(append(Opening(), c.before...), Verify(4, 1), Correct("p1", 4, "a slip"), Verify(4, 1))...)
			if got := offers(twin); got != c.want {
				t.Fatalf("got %s, want %s", got, c.want)
			}
			replayed, restored := must(paper.New(edition)), must(paper.Restore(edition, twin.Checkpoint().Encode()))
			if err := replayed.CatchUp(lines); err != nil || offers(replayed) != c.want || offers(restored) != c.want {
				t.Errorf("%v; replayed: %s; restored: %s", err, offers(replayed), offers(restored))
			}
			if c.before != nil {
				must(Decide(twin, Command{"type": "HOP", "playerId": "p1", "to": "f"}, nil))
				if got := fmt.Sprint(twin.State().Positions); got != "map[p1:6 p2:3]" {
					t.Errorf("the pieces end at %s", got)
				}
			}
		})
	}
}

func TestACorrectionThatLeavesNoMoveIsRefused(t *testing.T) {
	design := must(Design(lane + `ask(players[0], "Go", action("wave", when = players[0].frog == lane[0]))` + "\n"))
	twin, _ := play(t, editionOf(design, nil), append(Opening(), Verify(4, 1))...)
	if _, err := Decide(twin, Correct("p1", 4, "a slip"), engine.Secret{}); codeOf(err) != paper.IllegalAction {
		t.Errorf("got %v", err)
	}
	if must(Decide(twin, Verify(1, 1), nil)); offers(twin) != "p1 wave" {
		t.Errorf("then the moves are %q", offers(twin))
	}
}

func TestOnlyActionsThatMayRollTakeDice(t *testing.T) {
	for design, want := range map[string]string{"library-walk": "map[roll:true]", "tic-tac-toe": "map[]"} {
		twin, _ := play(t, editionOf(must(Design(design)), nil))
		if got := fmt.Sprint(twin.Game().RollingActions()); got != want {
			t.Errorf("%s: got %s", design, got)
		}
	}
	twin, _ := play(t, editionOf(must(Design(Market)), nil))
	if got := twin.Game().RollingActions(); !got["give"] || !got["gamble"] || !got["grab"] {
		t.Errorf("Market: got %v", got)
	}
}

// BenchmarkCatchUp is the most that a command costs before it is looked at.
func BenchmarkCatchUp(b *testing.B) {
	edition := editionOf(walk, nil)
	_, lines, err := Play(edition, Sample()[:15], engine.Secret{})
	for err == nil && b.Loop() {
		err = must(paper.New(edition)).CatchUp(lines)
	}
	if err != nil {
		b.Fatal(err)
	}
}
