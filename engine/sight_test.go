package engine_test

import (
	"testing"

	"github.com/baize-games/baize/engine"
)

func TestASightKeepsTheListsOfACellApart(t *testing.T) {
	game := ready(t, `game("Two lists", players = 1)
board = grid(1, 1, left = [5, -1], right = [2])

def main():
    ask(players[0], "Go on", action("go"))
    board[0, 0].left = [5]
    board[0, 0].right = [-1, 2]
    ask(players[0], "Go on", action("go"))
`)
	s := engine.Rehearse(game, engine.NewRandom(1, 0))
	var sight engine.Sight
	sight.Look(s, 0)
	if err := s.Apply(engine.Move{Action: "go"}); err != nil {
		t.Fatal(err)
	}
	if d := sight.LookAgain(s); len(d.Cells) != 1 {
		t.Errorf("the difference is %+v, want the cell", d)
	}
}
