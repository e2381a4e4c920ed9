package bot

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/baize-games/baize/engine"
)

// The first move is not chosen as those further down are. Only which one is best matters
// there, so the candidates are tried in rounds, and the worse half drops out after each.
// They all meet the same worlds and the same luck, which leaves less noise in their
// differences than in any one of them.

const (
	// perWorld is how many iterations a world serves at least, as finding one costs several.
	perWorld = 32
	// horizon is the most moves that an iteration plays.
	horizon = 2000
)

// A search is kept from move to move only for its memory.
type search struct {
	tree
	seat       engine.Seat
	iterations int

	state  *engine.State // of the iteration under way
	luck   engine.Random
	choice engine.Choice
	path   []int32

	// How the match stood before the move.
	standing engine.Outcome
	shuffles int
}

// worlds is where a search gets the states that its seat may be in.
type worlds interface {
	Seat() engine.Seat
	Sample(context.Context, *engine.Random) (*engine.State, error)
}

func (q *search) run(ctx context.Context, memory worlds, world *engine.State, budget int, random *engine.Random) (engine.Move, error) {
	q.seat = memory.Seat()
	left, err := candidates(world, q.seat, max(2*int(math.Sqrt(float64(budget))), 8), random)
	if err != nil {
		return engine.Move{}, err
	}
	if q.state == nil {
		q.state = world.Fork(&q.luck)
	}
	q.plant(world.Game())
	for i := range left { // in a random order, which decides between equals
		left[i].node = q.sprout(0, q.seat)
		j := random.Below(i + 1)
		left[i], left[j] = left[j], left[i]
	}
	for served := 0; len(left) > 1; left = left[:(len(left)+1)/2] {
		rounds := bits.Len(uint(len(left) - 1))
		for tries := max(budget/rounds/len(left), 1); tries > 0 && budget >= len(left) && ctx.Err() == nil; tries-- {
			if served >= perWorld {
				if another, err := memory.Sample(ctx, random); err == nil {
					world = another
				} else {
					budget = 0 // what has been found so far must do
					break
				}
				for i := range left {
					left[i].judged = false
				}
				served = 0
			}
			q.tryEach(ctx, left, world, uint64(random.Below(math.MaxInt32)))
			served, budget = served+len(left), budget-len(left)
		}
		slices.SortStableFunc(left, func(x, y candidate) int { return cmp.Compare(q.mean(y.node), q.mean(x.node)) })
	}
	return left[0].move, nil
}

// tryEach gives each candidate one iteration, in one world and with one run of luck.
func (q *search) tryEach(ctx context.Context, candidates []candidate, world *engine.State, seed uint64) {
	q.standing = world.Standing()
	for i := range candidates {
		if ctx.Err() != nil {
			return
		}
		c := &candidates[i]
		if !c.judged {
			choice, err := world.Adopt(c.move)
			if c.judged, c.refused = true, err != nil; !c.refused {
				c.choice.CopyFrom(choice)
			}
		}
		if !c.refused {
			q.luck.Seed(seed, 0)
			q.state.Reset(world)
			q.iterate(ctx, c)
		}
	}
}

func (q *search) iterate(ctx context.Context, c *candidate) {
	s, at := q.state, c.node
	q.iterations++
	q.path, q.shuffles = append(q.path[:0], at), s.Shuffles()
	s.Play(&c.choice)
	for moves := 0; s.Awaited() != 0 && moves < horizon && !q.roundOver(); moves++ {
		if moves%16 == 15 && ctx.Err() != nil { // slow rules make even one iteration long
			break
		}
		seat := s.Next(&q.luck)
		// An answer that the bot would not learn must not steer the tree.
		if at != none && (seat == q.seat || !s.Sealed()) {
			if at = q.descend(at, s, seat, &q.choice, &q.luck); at != none {
				q.path = append(q.path, at)
				s.Play(&q.choice)
				continue
			}
		}
		choice, fault := s.Choose(seat, &q.luck)
		if fault != nil {
			break
		}
		s.Play(choice)
	}
	outcome := s.Standing()
	q.credit(q.path, &outcome, s.Awaited() == 0 && s.Fault() == nil)
}

// roundOver reports whether the cards have been shuffled after the scores changed. What
// follows then has little to do with the move, and would only add noise.
func (q *search) roundOver() bool {
	if q.state.Shuffles() == q.shuffles {
		return false
	}
	q.shuffles = q.state.Shuffles()
	return q.state.Standing().Scores != q.standing.Scores
}
