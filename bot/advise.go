package bot

import (
	"context"

	"github.com/baize-games/baize/engine"
)

// Advise returns a good move for an awaited seat of a match that is played in the open.
// Unlike a [Bot] it searches from the match itself, and so knows whatever that hides, but
// for the chance to come. If ctx ends, it answers with the best that it has found so far.
func Advise(ctx context.Context, match *engine.State, seat engine.Seat, strength Strength, random *engine.Random) (engine.Move, error) {
	known := certainty{seat, match.Fork(random)}
	return new(search).run(ctx, known, known.world, int(strength), random)
}

// A certainty is the worlds of a seat that knows which one it is in.
type certainty struct {
	seat  engine.Seat
	world *engine.State
}

func (c certainty) Seat() engine.Seat { return c.seat }

func (c certainty) Sample(context.Context, *engine.Random) (*engine.State, error) {
	return c.world, nil
}
