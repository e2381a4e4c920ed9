package engine

import (
	"fmt"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// maxDraws is how often Choose draws a move that a condition refuses before it
// lists the legal ones instead.
const maxDraws = 24

// Choose returns a random legal move of an awaited seat, valid until s is next
// used. Each legal move is about as likely as any other, except that a range of
// numbers counts as one move, and that look-alike cards are drawn as a blindfolded
// player would draw them.
//
// It fails if a condition faults, or if no legal move can be found.
func (s *State) Choose(seat Seat, random *Random) (*Choice, *Fault) {
	actions := s.prompt.Actions
	if len(actions) == 1 && actions[0].Conditions == nil && !forms(&actions[0]) {
		return s.draw(seat, 0, random), nil
	}
	q := s.startSearch(nil)
	weights, total := slices.Grow(q.weights[:0], len(actions))[:len(actions)], 0.0
	for i := range actions {
		switch action := &actions[i]; {
		case !s.onOffer(action, seat):
			weights[i] = 0
		case bare(action):
			weights[i] = 1
		default:
			weights[i] = s.weighAction(action, seat, i)
		}
		total += weights[i]
	}
	q.weights = weights
	for draws := 1; q.fault == nil && (total > 0 || len(q.found) > 0); draws++ {
		var choice *Choice
		if n := random.fraction() * (total + float64(len(q.found))); n >= total {
			choice = s.tryFound(min(int(n-total), len(q.found)-1))
		} else if index := weighted(weights, n); actions[index].Conditions == nil {
			return s.draw(seat, index, random), nil
		} else {
			choice = s.tryDrawn(seat, index, random)
		}
		if choice != nil {
			return choice, nil
		}
		if draws == maxDraws {
			s.listInstead(seat)
		}
		total = 0
		for _, weight := range weights {
			total += weight
		}
	}
	return nil, s.stuck(seat)
}

// weighAction returns how many moves can be drawn for an action. Few of all the
// selections of several cards pass a condition, so those are listed instead.
func (s *State) weighAction(action *b.Action, seat Seat, index int) float64 {
	count := 1.0
	switch pick := action.Pick; {
	case pick == nil:
	case pick.Forming != nil:
		count = float64(s.countCombos(pick, seat))
	case pick.Shape == b.Single:
		count = float64(s.offered(pick, seat).len())
	case action.Conditions != nil:
		s.searchAction(seat, index)
		return 0
	default:
		least, most := s.sizes(pick, seat)
		count = selections(s.offered(pick, seat).len(), least, most)
	}
	for i := range action.Parameters {
		parameter := &action.Parameters[i]
		if least, most := s.bounds(parameter, seat); least > most {
			return 0
		} else if !parameter.IsRange() {
			count *= float64(most + 1)
		}
	}
	return count
}

// weighted returns the position that a number below the sum of the weights falls on.
func weighted(weights []float64, n float64) (index int) {
	sum := 0.0
	for _, weight := range weights {
		sum += weight
		index += int(truth(n >= sum))
	}
	return index
}

// tryFound returns a listed move if it passes the look ahead, and otherwise drops it.
func (s *State) tryFound(n int) *Choice {
	q := &s.search
	choice := &q.found[n]
	if s.survives(s.action(choice), choice) {
		return choice
	}
	*choice, q.found = q.found[len(q.found)-1], q.found[:len(q.found)-1]
	if q.steps < 0 {
		q.partial, q.found = true, q.found[:0]
	}
	return nil
}

// tryDrawn draws a move for an action, and returns it if its conditions hold.
func (s *State) tryDrawn(seat Seat, index int, random *Random) *Choice {
	choice := s.draw(seat, index, random)
	action := s.action(choice)
	switch failed, t := s.firstFailed(action, choice); {
	case failed == nil:
		return choice
	case t != noTrap:
		s.search.fault = s.explain(t)
	case bare(action):
		s.search.weights[index] = 0
	}
	return nil
}

// listInstead lists the moves of the actions whose draws may be refused.
func (s *State) listInstead(seat Seat) {
	for i, weight := range s.search.weights {
		if weight > 0 && s.prompt.Actions[i].Conditions != nil {
			s.search.weights[i] = 0
			s.searchAction(seat, i)
		}
	}
}

func (s *State) stuck(seat Seat) *Fault {
	if s.search.fault != nil {
		return s.search.fault
	}
	s.trapped.at = s.resume - 1
	fault := s.explain(trapNothingToPick)
	fault.Message = fmt.Sprintf("seat %d has no legal move", seat)
	if s.search.partial {
		fault.Message += " that a bounded search can find"
	}
	return fault
}

// selections returns the number of ways to pick from least to most of n things.
func selections(n, least, most int) (total float64) {
	ways := 1.0
	for k := 0; k <= most; k++ {
		if k >= least {
			total += ways
		}
		ways = ways * float64(n-k) / float64(k+1)
	}
	return total
}

// draw fills the parameters of a possible action at random, heeding no condition.
func (s *State) draw(seat Seat, index int, random *Random) *Choice {
	q := &s.search
	choice := &q.choice
	choice.Seat, choice.Action, choice.Cards = seat, index, nil
	action := s.action(choice)
	for i := range action.Parameters {
		least, most := s.bounds(&action.Parameters[i], seat)
		choice.Values[i] = s.valueAt(&action.Parameters[i], seat, least+int64(random.below(uint64(most-least)+1)))
	}
	switch pick := action.Pick; {
	case pick == nil:
		return choice
	case pick.Forming != nil:
		if q.formed != pick {
			s.countCombos(pick, seat)
		}
		sh := q.former.nth(random.Below(q.former.tallied()))
		choice.combo, q.picked = sh.combo, q.former.draw(q.picked[:0], &sh, random)
	default:
		q.picked = s.drawCards(q.picked[:0], pick, seat, random)
	}
	choice.Cards = q.picked
	return choice
}

func (s *State) drawCards(cards []Card, pick *b.Pick, seat Seat, random *Random) []Card {
	offered := s.offered(pick, seat)
	if pick.Shape == b.Single {
		return append(cards, offered.nth(random.Below(offered.len())))
	}
	size, most := s.sizes(pick, seat)
	if n := offered.len(); size < most {
		left := random.fraction() * selections(n, size, most)
		for ; size < most && left >= selections(n, size, size); size++ {
			left -= selections(n, size, size)
		}
	}
	var buffer cardBuffer
	return buffer.hold(offered).drawFrom(cards, size, random)
}
