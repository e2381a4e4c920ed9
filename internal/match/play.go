package match

import (
	"context"
	"errors"
	"time"

	"github.com/baize-games/baize/engine"
)

// play makes a move, stores it and publishes it.
func (s *Service) play(ctx context.Context, m *match, move engine.Move, l line) error {
	if err := s.start(ctx, m, move, l, nil); !errors.Is(err, errUnjournalled) {
		return err
	}
	return s.played(m, await(func(finish func(error)) { s.journal.add(s.write, m, finish) }))
}

// errUnjournalled says that a move has been made in memory. Whoever gets it must keep the match
// locked, have the journal take the move, and then call played.
var errUnjournalled = errors.New("the move is not in the journal yet")

// start is the path of every move, a player's, a bot's or the clock's.
func (s *Service) start(ctx context.Context, m *match, move engine.Move, l line, sender any) error {
	l.madeAt, l.uptime = time.Now().UnixMilli(), s.clock.now()
	recounted, err := m.advance(move, l)
	if err != nil {
		return Refuse(err)
	}
	m.sender = sender
	if err = s.saveMove(ctx, m, recounted); errors.Is(err, errUnjournalled) {
		return err
	}
	return s.played(m, err)
}

// played publishes the latest move, unless storing it has failed.
func (s *Service) played(m *match, failure error) error {
	if failure == nil {
		s.moves.Add(1)
	}
	defer func() { m.sender = nil }()
	return s.committed(m, Advanced, failure)
}

// advance makes a move in memory, and reports whether its maker's run of missed deadlines has changed.
func (m *match) advance(move engine.Move, l line) (recounted bool, err error) {
	if err := m.state.Apply(move); err != nil {
		return false, err
	}
	m.note(l, &move)
	m.settle()
	recounted = m.countMissed(move.Seat, l)
	if !m.Over() && m.deserted() {
		m.end(Abandoned, "Everyone has been away for too long.")
	}
	return recounted, nil
}

// await returns the error that start has arranged to be told of.
func await(start func(finish func(error))) error {
	outcome := make(chan error, 1)
	start(func(err error) { outcome <- err })
	return <-outcome
}
