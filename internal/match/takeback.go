package match

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules"
)

const (
	// A player may ask so often in a match, and so often in vain.
	maxRequests, maxInVain = 30, 3
	// maxUndone is how many moves a take-back can cover: a few rounds at the largest table.
	maxUndone = 4 * rules.MaxSeats
	// reviewTime bounds the search for what some moves have taught a player.
	reviewTime = 10 * time.Second
)

var (
	errNoMove     = refusal.New(refusal.Conflict, "nothing_to_take_back", "You have no move to take back.")
	errRevealed   = refusal.New(refusal.Conflict, "take_back_reveals", "That move cannot be taken back, as something hidden or random has come out since.")
	errAskedOnce  = refusal.New(refusal.Conflict, "take_back_asked", "You have already asked to take that move back.")
	errAskedOften = refusal.New(refusal.Conflict, "take_back_limit", "You cannot ask for any more take-backs in this match.")
	errUndecided  = refusal.New(refusal.Conflict, "take_back_pending", "Another take-back has to be answered first.")
	errNoRequest  = refusal.New(refusal.Conflict, "stale_take_back", "Play has moved on, or that take-back has been settled.")
	errUnreviewed = refusal.New(refusal.Unavailable, "resend", "The server could not check that take-back in time. Send it again.")
)

// A TakeBack is what a viewer can do about moves that have been made.
type TakeBack struct {
	Move    int            // the version that their last move produced; 0 if they have none
	Barred  *refusal.Error // why they cannot ask for it back, or nil
	Latest  *Request       // anyone's, if there has been one
	Granted int            // how many have been, in all
}

// A Request is a wish to take back a move, as everyone sees it.
type Request struct {
	Seat            engine.Seat
	Move            int
	Moves           int // how many it undoes
	Status          Status
	Agreed, Awaited engine.Seats // of the other people
}

// takeBack goes only by what the viewer knows, so that it tells them nothing new.
func (m *match) takeBack(viewer engine.Seat) TakeBack {
	var t TakeBack
	if from := m.lastMove(viewer); from > 0 {
		t.Move = m.lines[from].version
	}
	t.Barred = m.barred(viewer)
	for _, r := range m.requests {
		if r.status == Granted {
			t.Granted++
		}
	}
	if len(m.requests) == 0 {
		return t
	}
	r := &m.requests[len(m.requests)-1]
	t.Latest = &Request{Seat: r.seat, Move: r.move, Moves: r.moves, Status: r.status, Agreed: r.agreed}
	if m.pending() != nil {
		t.Latest.Awaited = m.undecided(r)
	} else if r.status == Pending {
		t.Latest.Status = Lapsed
	}
	return t
}

// lastMove returns the line of the last move that a seat's person made themselves, or 0.
func (m *match) lastMove(seat engine.Seat) int {
	for n := len(m.lines) - 1; !m.Over() && m.state != nil && n > 0 && n >= len(m.lines)-maxUndone; n-- {
		if m.lines[n].seat == seat && m.lines[n].byPerson() {
			return n
		}
	}
	return 0
}

// barred returns why a seat cannot ask for its last move back, or nil.
func (m *match) barred(seat engine.Seat) *refusal.Error {
	from := m.lastMove(seat)
	if from == 0 {
		return errNoMove
	}
	asked, inVain := 0, 0
	for _, r := range m.requests {
		if r.move == m.lines[from].version {
			return errAskedOnce
		}
		if r.seat == seat {
			if asked++; r.status != Granted {
				inVain++
			}
		}
	}
	switch {
	case m.Seats[seat].Quit:
		return errLeft
	case asked >= maxRequests || inVain >= maxInVain:
		return errAskedOften
	case m.taught[seat] == m.lines[from].version || m.reveals(from):
		return errRevealed
	case m.pending() != nil:
		return errUndecided
	}
	return nil
}

// reveals reports whether the lines from a move on have plainly shown something. People
// answer for what their own moves hint at, by agreeing. Bots and the clock cannot, so
// without this a player could try a bet, see the bot's reply, and think again.
func (m *match) reveals(from int) bool {
	hindsight := m.game.Engine.Hindsight()
	for n, l := range m.lines[from:] {
		unanswerable := !l.byPerson() || m.Seats[l.seat].Quit
		if l.unseals || unanswerable && hindsight.Hints(m.state, from+n) {
			return true
		}
	}
	return hindsight.Shows(m.state, from)
}

// pending returns the request that can be answered, or nil.
func (m *match) pending() *request {
	if len(m.requests) == 0 || m.Over() || m.state == nil {
		return nil
	}
	r := &m.requests[len(m.requests)-1]
	if r.status != Pending || r.version != m.version() || m.Seats[r.seat].Quit {
		return nil
	}
	return r
}

// undecided returns who has yet to agree to a request. Only leaving the match gives up
// one's say: silence is no consent, even while a bot stands in.
func (m *match) undecided(r *request) (seats engine.Seats) {
	for i, seat := range m.Seats {
		if seat.Bot == "" && !seat.Quit && engine.Seat(i) != r.seat {
			seats |= 1 << i
		}
	}
	return seats &^ r.agreed
}

// AskTakeBack asks to take back a player's last move, which is named as in [TakeBack],
// and shows them their view. Asking again changes nothing.
func (s *Service) AskTakeBack(ctx context.Context, id, userID string, move int, show func(View)) error {
	return s.withReview(ctx, order{Verb: askTakeBack, MatchID: id, UserID: userID, Move: move}, show, func(m *match, seat engine.Seat, v *review) error {
		if slices.ContainsFunc(m.requests, func(r request) bool { return r.seat == seat && r.move == move }) {
			return nil
		}
		from := m.lastMove(seat)
		if from > 0 && m.lines[from].version != move {
			return errNoRequest
		}
		if barred := m.barred(seat); barred != nil {
			return barred
		}
		switch foresaw, known := v.foresaw(m, seat, from); {
		case !known:
			return nil
		case !foresaw:
			m.taught[seat] = move
			return errRevealed
		}
		if err := s.welcome(ctx, m, seat); err != nil {
			return err
		}
		m.requests = append(m.requests, request{seat: seat, move: move, line: from, moves: len(m.lines) - from, version: m.version(), status: Pending})
		return s.decide(ctx, m)
	})
}

// AnswerTakeBack agrees to the request for a move or turns it down, and shows the player
// their view. For the one who asked, not to agree is to withdraw.
//
// A player to whom the moves showed something cannot agree. To the others that looks
// like any refusal, so they do not learn that there was something to see.
func (s *Service) AnswerTakeBack(ctx context.Context, id, userID string, move int, agree bool, show func(View)) error {
	o := order{Verb: answerTakeBack, MatchID: id, UserID: userID, Move: move, Agree: agree}
	return s.withReview(ctx, o, show, func(m *match, seat engine.Seat, v *review) error {
		i := slices.IndexFunc(m.requests, func(r request) bool { return r.move == move })
		if i < 0 {
			return errNoRequest
		}
		switch r := &m.requests[i]; {
		case agree && (r.agreed.Has(seat) || r.seat == seat) && (r == m.pending() || r.status == Granted),
			!agree && (r.status == Declined || r.status == Withdrawn):
			return nil // it has been sent before, or comes to the same
		case r != m.pending():
			return errNoRequest
		case m.Seats[seat].Quit:
			return errLeft
		}
		return s.answer(ctx, m, seat, agree, v)
	})
}

func (s *Service) answer(ctx context.Context, m *match, seat engine.Seat, agree bool, v *review) error {
	r := m.pending()
	var objection error
	if agree {
		switch foresaw, known := v.foresaw(m, seat, r.line); {
		case !known:
			return nil
		case !foresaw:
			objection = errRevealed
		}
	}
	switch {
	case agree && objection == nil:
		r.agreed |= 1 << seat
	case seat == r.seat:
		r.status = Withdrawn
	default:
		r.status, r.agreed = Declined, r.agreed&^(1<<seat)
	}
	if err := s.decide(ctx, m); err != nil {
		return err
	}
	return objection
}

// decide stores what has become of the latest request, and grants it if everyone has agreed.
func (s *Service) decide(ctx context.Context, m *match) error {
	if r := m.pending(); r != nil && m.undecided(r) == 0 {
		return s.grant(ctx, m)
	}
	return s.commit(ctx, m, Repeated, saveRequest)
}

// A review finds out whether some moves have taught a player anything. That is a
// search, and so is done with the match unlocked.
type review struct {
	version, from int
	memory        *engine.Memory // while it is still to be done
	harmless      bool
}

// foresaw reports whether a seat has learnt nothing from a line on, if that is known.
// If not, the caller must change nothing and return, and is called again.
func (v *review) foresaw(m *match, seat engine.Seat, from int) (foresaw, known bool) {
	if v.version == m.version() && v.from == from {
		return v.harmless, true
	}
	*v = review{version: m.version(), from: from, memory: engine.NewMemory(seat)}
	v.memory.Update(m.state)
	return false, false
}

// withReview is withOwn for work that may need a review, and then shows the player's view.
func (s *Service) withReview(ctx context.Context, o order, show func(View), work func(*match, engine.Seat, *review) error) error {
	limited, cancel := context.WithTimeout(ctx, reviewTime)
	defer cancel()
	for v := new(review); ; v.memory = nil {
		err := s.withOwn(ctx, o.MatchID, o.UserID, func(m *match, seat engine.Seat) error {
			if err := work(m, seat, v); err != nil || v.memory != nil {
				return err
			}
			return s.show(m, seat, show)
		})
		if err != nil || v.memory == nil {
			return s.orForward(ctx, err, o, show)
		}
		err = s.crew.Pool.Do(limited, "review "+o.MatchID, func() (err error) {
			v.harmless, err = v.memory.Foresaw(limited, v.from)
			return err
		})
		if err != nil && !errors.Is(err, engine.ErrNoWorld) { // which leaves it in doubt, and so not harmless
			return errUnreviewed
		}
	}
}
