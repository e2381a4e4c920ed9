package games_test

import (
	"reflect"
	"testing"

	"github.com/baize-games/baize/engine"
)

func TestAMatchGoesOnTheSameFromItsImage(t *testing.T) {
	eachSetup(t, false, func(t *testing.T, game *engine.Game) {
		chance, random := engine.Secret{8}, engine.NewRandom(8, 0)
		whole := engine.Rehearse(game, chance)
		image := whole.Image()
		for whole.Awaited() != 0 && whole.Moves() < 60 {
			resumed, err := engine.Resume(game, chance, image)
			if err != nil {
				t.Fatal(err)
			}
			choice, _ := whole.Choose(whole.Awaited().First(), random)
			move := whole.Move(choice)
			if whole.Apply(move) != nil || resumed.Apply(move) != nil {
				t.Fatalf("move %d is refused", whole.Moves())
			}
			if n := whole.Moves(); !reflect.DeepEqual(resumed.View(move.Seat), whole.View(move.Seat)) ||
				!reflect.DeepEqual(resumed.Step(engine.Referee, n), whole.Step(engine.Referee, n)) {
				t.Fatalf("move %d comes out otherwise", n)
			}
			image = resumed.Image()
		}
		if _, err := engine.Resume(game, chance, image[:len(image)-1]); err == nil {
			t.Error("an image that was cut short is taken")
		}
	})
}
