package engine

import (
	"errors"
	"fmt"
	"slices"
)

// An Entry is one line of a match's log: a move and the chance that followed
// it. Entry 0 is the set-up, and has no move. Entries hold hidden cards, and
// depend on the design alone, so any later release can replay them.
type Entry struct {
	Move     *Move    `json:"move,omitempty"`
	Shuffles [][]Card `json:"shuffles,omitempty"` // each pile as it was left
	Rolls    []int64  `json:"rolls,omitempty"`
}

// Entry returns an entry of the log, from 0 to [State.Moves].
func (s *State) Entry(n int) Entry {
	h := s.history
	st, end := &h.steps[n], h.endOf(n)
	entry := Entry{Rolls: append([]int64(nil), h.rolls[st.start.rolls:end.rolls]...)}
	for _, pile := range h.shuffles[st.start.shuffles:end.shuffles] {
		entry.Shuffles = append(entry.Shuffles, append([]Card{}, pile...))
	}
	if st.prompt != nil {
		var few [fewCards]Card
		choice := h.choiceOf(st, few[:0])
		move := moveOf(st.action(), &choice)
		entry.Move = &move
	}
	return entry
}

// Log returns every entry.
func (s *State) Log() []Entry {
	log := make([]Entry, len(s.history.steps))
	for n := range log {
		log[n] = s.Entry(n)
	}
	return log
}

// Replay rebuilds a match from its log, with the same card ids and the same
// chance to come as it had. If visit is not nil, it is shown the state after
// each entry. Replay fails if the log is not one that these rules could write.
func Replay(g *Game, secret Secret, log []Entry, visit func(*State)) (*State, error) {
	if len(log) == 0 {
		return nil, errors.New("the log is empty")
	}
	var s *State
	chance := new(logged)
	for n, entry := range log {
		chance.shuffles, chance.rolls = entry.Shuffles, entry.Rolls
		switch {
		case (n == 0) != (entry.Move == nil):
			return nil, fmt.Errorf("log entry %d: every entry but the first must have a move", n)
		case n == 0:
			s = begin(g, chance, newHistory(g, secret))
		default:
			if err := s.Apply(*entry.Move); err != nil {
				return nil, fmt.Errorf("log entry %d: the move is refused: %w", n, err)
			}
		}
		if chance.wrong || len(chance.shuffles)+len(chance.rolls) > 0 {
			return nil, fmt.Errorf("log entry %d: the rules shuffle or roll otherwise than the log does", n)
		}
		if visit != nil {
			visit(s)
		}
	}
	s.chance = secret
	return s, nil
}

// Chance returns the chance that repeats the entry's, once. Whether the rules asked for
// just that shows in the entry which they then write.
func (e Entry) Chance() Chance { return &logged{shuffles: e.Shuffles, rolls: e.Rolls} }

// logged is the chance that repeats that of an entry.
type logged struct {
	shuffles [][]Card
	rolls    []int64
	wrong    bool
}

func (l *logged) Shuffle(_ int, cards []Card) {
	if len(l.shuffles) == 0 || !sameCards(cards, l.shuffles[0]) {
		l.wrong = true
		return
	}
	copy(cards, l.shuffles[0])
	l.shuffles = l.shuffles[1:]
}

func (l *logged) Roll(_ int, sides int64) int64 {
	if len(l.rolls) == 0 || l.rolls[0] < 1 || l.rolls[0] > sides {
		l.wrong = true
		return 1
	}
	face := l.rolls[0]
	l.rolls = l.rolls[1:]
	return face
}

func sameCards(x, y []Card) bool {
	return slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y)))
}
