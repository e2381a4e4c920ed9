package engine

import (
	"slices"

	"github.com/baize-games/baize/rules"
)

// A world is a match as a seat supposes it to have gone.
type world struct {
	game   *Game
	seat   Seat
	scenes []scene
	random *Random

	plans       []plan // for the steps that have been reached
	aside       []plan
	checkpoints []checkpoint // of the accepted plans
	tentative   []checkpoint // of the latest replay
	spare       [][]int64    // the registers of those that were dropped
	overlooked  int          // steps before this one need only be playable
	gaits       [3]gait      // for each way to wander

	// The replay under way.
	state            *State
	seen             cardBuffer
	plan             *plan
	shuffled, rolled int
	impression       impression
}

// A checkpoint is a replay just before a step.
type checkpoint struct {
	step int
	regs []int64
	progress
	seen cardBuffer
}

// recentSteps is how many steps before a difference have a checkpoint. So do those
// that shuffle, and every checkpointGap-th.
const recentSteps, checkpointGap = 1, 32

func newWorld(g *Game, seat Seat) *world {
	w := &world{game: g, seat: seat, checkpoints: []checkpoint{{}}}
	w.state = &State{game: g, program: g.program, chance: w, history: newHistory(g, Secret{}), regs: slices.Clone(g.initial)}
	return w
}

func (w *world) checkpointFor(step int) *checkpoint {
	i, exact := slices.BinarySearchFunc(w.checkpoints, step, func(c checkpoint, step int) int { return c.step - step })
	if !exact {
		i--
	}
	return &w.checkpoints[i]
}

func (w *world) worthKeeping(step, frontier int) bool {
	return step >= frontier-recentSteps || step%checkpointGap == 0 || w.scenes[step].shuffles
}

// keep drops the checkpoints of the steps that fail a test.
func (w *world) keep(checkpoints []checkpoint, test func(step int) bool) []checkpoint {
	return slices.DeleteFunc(checkpoints, func(c checkpoint) bool {
		if !test(c.step) {
			w.spare = append(w.spare, c.regs)
		}
		return !test(c.step)
	})
}

// mark adds a checkpoint to the replay under way.
func (w *world) mark(step int) {
	w.tentative = w.keep(w.tentative, func(earlier int) bool { return w.worthKeeping(earlier, step) })
	var regs []int64
	if last := len(w.spare) - 1; last >= 0 {
		regs, w.spare = w.spare[last], w.spare[:last]
	}
	w.tentative = append(w.tentative, checkpoint{step, append(regs[:0], w.state.regs...), w.state.progress, w.seen})
}

// accept takes on the latest replay, which began at a step and ended in a difference.
func (w *world) accept(from int, d *difference) *difference {
	frontier := len(w.scenes)
	if d != nil {
		frontier = d.step
		w.examine(d)
	}
	w.checkpoints = append(w.keep(w.checkpoints, func(step int) bool { return step <= from }), w.tentative...)
	w.checkpoints, w.tentative = w.keep(w.checkpoints, func(step int) bool { return w.worthKeeping(step, frontier) }), w.tentative[:0]
	return d
}

// examine notes what proposals need to know of the replay that has just ended in a difference.
func (w *world) examine(d *difference) {
	d.state, d.seen = w.state.Fork(nil), w.seen
	d.settled, _ = w.foresee(d, len(w.scenes))
	for _, e := range w.state.history.events {
		if e.kind != moved {
			continue
		}
		for _, t := range w.state.history.cardsOf(&e) {
			if !w.seat.among(t.viewers) {
				d.unseen = append(d.unseen, t.card)
			}
		}
	}
}

// replay plays on from a checkpoint, and returns the first difference or nil. It is
// expected to get as far as the frontier.
func (w *world) replay(from, frontier int) *difference {
	s, start := w.state, w.checkpointFor(from)
	s.work += attemptWork * int64(len(w.game.faces)+len(w.plans))
	copy(s.regs, start.regs)
	s.progress, w.seen, w.tentative = start.progress, start.seen, w.keep(w.tentative, func(int) bool { return false })
	for step := from; step < len(w.scenes); step++ {
		if step > from && w.worthKeeping(step, frontier) {
			w.mark(step)
		}
		if step == len(w.plans) {
			w.plans = append(w.plans, plan{})
		}
		s.work += replayWork
		if d := w.play(step); d != nil {
			d.step = step
			return d
		}
	}
	if from < len(w.scenes) {
		w.mark(len(w.scenes))
	}
	return nil
}

// play makes one step, and compares it with its scene.
func (w *world) play(step int) *difference {
	s, sc := w.state, &w.scenes[step]
	w.plan, w.shuffled, w.rolled = &w.plans[step], 0, 0
	if step == 0 {
		s.Restart()
	} else if !s.awaited.Has(sc.mover) {
		return new(difference) // as an overlooked step went another way
	} else {
		s.history.restart()
		for _, pair := range w.plan.exchanges {
			w.exchange(pair[0], pair[1])
		}
		if !w.fits(sc) && !w.guess(sc) {
			return w.refused(sc)
		}
		s.Play(&w.plan.choice)
	}
	got, seen := &w.impression, cardSet(w.seen[:])
	got.take(s, w.seat, s.history.events)
	same := 0
	for same < min(len(got.numbers), len(sc.numbers)) && got.numbers[same] == sc.numbers[same] {
		same++
	}
	for _, pile := range s.history.shuffles {
		for _, card := range pile {
			seen.remove(card)
		}
	}
	for _, sighting := range got.sightings {
		for i := 0; sighting.end <= same && i < len(sighting.cards); i++ {
			// One that was shown and then shuffled in this step is unknown again.
			if card := sighting.cards[i]; !sc.shuffles || s.sees(w.seat, card) {
				seen.add(card)
			}
		}
	}
	if same == len(got.numbers) && same == len(sc.numbers) || step < w.overlooked {
		return nil
	}
	d := w.contrast(sc.sightingAt(same), got.sightingAt(same), same)
	if same < len(sc.numbers) {
		d.wanted = sc.numbers[same]
	}
	return d
}

// contrast tells apart two sightings that first differ at a position. Having the right
// number of cards counts for more than having the right ones.
func (w *world) contrast(want, got sighting, position int) *difference {
	d := &difference{position: 1 + min(want.header, got.header, position), extra: slices.Clone(got.cards)}
	if want.ordered && got.ordered && len(want.cards) == len(got.cards) {
		d.extra = d.extra[:0]
		for i, face := range want.cards {
			if w.game.looks[got.cards[i]] != face {
				d.missing, d.extra = append(d.missing, face), append(d.extra, got.cards[i])
			}
		}
	} else {
		d.missing, d.extra = w.cancel(want.cards, d.extra)
	}
	d.size = len(d.missing) + len(d.extra) + max(want.count-got.count, got.count-want.count)*2*rules.MaxCards
	return d
}

// cancel pairs off faces and cards, and returns those of each that are left over.
func (w *world) cancel(faces, cards []Card) (missing, extra []Card) {
	for _, face := range faces {
		if i := slices.IndexFunc(cards, func(card Card) bool { return w.game.looks[card] == face }); i >= 0 {
			cards = slices.Delete(cards, i, i+1)
		} else {
			missing = append(missing, face)
		}
	}
	return missing, cards
}
