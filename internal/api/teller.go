package api

import (
	"bytes"
	"sync"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// A teller writes a match as JSON, straight from the engine's terms. To fill structs and have a
// library encode them would cost more than all the rest of a move. So the types from [Snapshot]
// down only describe what it writes: each stands beside its method, and a test holds them together.
type teller struct {
	seating
	pen

	// These are kept for their memory.
	progress match.Progress
	passing  []engine.CardView // those that a brief step names, and no zone has gained
}

var tellers = sync.Pool{New: func() any { return new(teller) }}

// newTeller returns one with no text, which release gives back.
func newTeller(s seating) *teller {
	t := tellers.Get().(*teller)
	t.seating, t.text = s, t.text[:0]
	return t
}

func (t *teller) release() { tellers.Put(t) }

// A seating has what the wire's terms need beside the engine's: there players have ids and
// names, and cards have faces.
type seating struct {
	seats []match.Seat
	faces []engine.Face
}

// id returns the user in a seat, or nothing for the table.
func (s seating) id(seat engine.Seat) string {
	if seat < 0 {
		return ""
	}
	return s.seats[seat].UserID
}

// tell returns what a teller's method writes of something, which is a T.
func (s seating) tell[T, From any](from *From, write func(*teller, *From)) Written[T] {
	t := newTeller(s)
	defer t.release()
	write(t, from)
	return bytes.Clone(t.text)
}

// tellEach is tell for a list.
func (s seating) tellEach[T, From any](from []From, write func(*teller, *From)) Written[[]T] {
	return s.tell[[]T](&from, func(t *teller, _ *[]From) { t.list(``, from, func(item *From) { write(t, item) }) })
}
