package rehearsal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/gametest"
)

func words(values []engine.Value) (text string) {
	for _, v := range values {
		text += fmt.Sprintf(" %s=%s", v.Name, v.Label)
	}
	return text
}

func stack(table *Table) string {
	var lines []string
	for _, frame := range table.State.Frames() {
		lines = append(lines, table.Game.Function(frame.Function)+words(frame.Variables))
	}
	return strings.Join(lines, "; ")
}

func TestTheRunningFunctionsShowTheirVariables(t *testing.T) {
	// The compiler inlines a function or calls it, by its length.
	for _, padding := range []int{0, 50} {
		g := compiled(t, strings.Replace(draw, "def main", strings.Repeat("    p.score += bonus\n", padding)+"def main", 1))
		run := Run{Placings: []Placing{{0, Spot{Zone: "hand", Seat: 1}, []string{"7", "8", "9"}}}}
		table := playOn(t, g, &run, 6)
		if got, want := stack(table), "turn p=1 bonus=10; main round=1 p=1"; got != want || table.State.Place().Line != 7 {
			t.Errorf("at %v the stack is %q, want %q", table.State.Place(), got, want)
		}
		table = playOn(t, g, &run, 1)
		card := run.Moves[6].Cards[0]
		if got, want := stack(table), "turn p=1 bonus=10 card="+card+"; main round=1 p=1"; got != want || table.State.Place().Line != 13 {
			t.Errorf("at %v the stack is %q, want %q", table.State.Place(), got, want)
		}
		if last := table.State.CardHolders()[1]; last.Owner != 1 || last.Label != card {
			t.Errorf("the second player's last card is %+v, want %s", last, card)
		}
		var marked []string
		for c := range engine.Card(9) {
			if words(table.State.Marks(c)) == " played=1" {
				marked = append(marked, g.Name(c))
			}
		}
		if len(marked) != 4 {
			t.Errorf("four cards were played, and %v are marked", marked)
		}
	}
}

func TestEveryGameCanBeLookedIntoAtEveryMove(t *testing.T) {
	for _, name := range games.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := play(t, compiled(t, name), Run{Seed: 3})
			lines := strings.Split(gametest.Text(name), "\n")
			for range 300 {
				if table.State.Awaited() == 0 {
					break
				}
				frames := table.State.Frames()
				if len(frames) == 0 || table.Game.Function(frames[len(frames)-1].Function) != "main" {
					t.Fatalf("after move %d the stack is %q", table.State.Moves(), stack(table))
				}
				if line := lines[table.State.Place().Line-1]; !strings.Contains(line, "ask") {
					t.Fatalf("after move %d the rules wait at %q", table.State.Moves(), line)
				}
				table.PlayBots(t.Context(), nil, true, 1)
			}
		})
	}
}
