package match

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	subjectOrder = "match"
	// An order is sent again after askTimeout of silence, or askPause after a failure, and given
	// up after forwardTimeout: long enough for a dead owner's lease to run out.
	askTimeout, askPause, forwardTimeout = 2 * time.Second, 100 * time.Millisecond, 8 * time.Second
	// maxOrder is far more than a legal move needs, and less than NATS carries.
	maxOrder = 256 << 10
)

// An order is a command on its way to a match's owner. Each is safe to carry out twice.
type order struct {
	Verb    verb    `json:"verb"`
	MatchID string  `json:"match"`
	UserID  string  `json:"user,omitzero"`
	Command Command `json:"command,omitzero"`
	Move    int     `json:"move,omitzero"` // to take back
	Agree   bool    `json:"agree,omitzero"`
}

// A verb names a method of Service.
type verb string

const (
	submit         verb = "submit"
	comeBack       verb = "return"
	reseat         verb = "reseat"
	abandon        verb = "abandon"
	askTakeBack    verb = "askTakeBack"
	answerTakeBack verb = "answerTakeBack"
)

// An outcome is the owner's answer to an order.
type outcome struct {
	Settled  bool             `json:"settled"` // or it is to be sent again
	Version  int              `json:"version,omitzero"`
	Refusal  *refusal.Error   `json:"refusal,omitzero"`
	Readings []engine.Reading `json:"readings,omitzero"`
	// Update is the latest, as the answer may overtake it.
	Update json.RawMessage `json:"update,omitzero"`
}

func (o outcome) err() error {
	switch {
	case o.Refusal == nil:
		return nil
	case o.Readings != nil:
		return Ambiguous{o.Refusal, o.Readings}
	}
	return o.Refusal
}

// forwarded is a key in the context of an order that is not to be passed on again.
type forwarded struct{}

// orForward passes on the command that ended in err, if its match is another node's.
// A player is then shown their view, unless show is nil.
func (s *Service) orForward(ctx context.Context, err error, o order, show func(View)) error {
	if !errors.Is(err, errElsewhere) {
		return err
	}
	return s.forward(ctx, o, func(m *match, _ int) error {
		if seat, seated := m.SeatOf(o.UserID); seated && show != nil {
			return s.show(m, seat, show)
		}
		return nil
	})
}

// forward has a match's owner carry out an order, and then calls done with the match as it is here.
func (s *Service) forward(ctx context.Context, o order, done func(m *match, version int) error) error {
	out, err := s.custody.deliver(ctx, o)
	if err != nil {
		return err
	}
	return s.with(ctx, o.MatchID, func(sl *slot) error {
		if err := cmp.Or(s.custody.absorb(ctx, sl, out.Update), out.err()); err != nil {
			return err
		}
		return done(sl.match, out.Version)
	})
}

// deliver sends an order to its match's owner until one has settled it. That may be this node by then.
func (s *shared) deliver(ctx context.Context, o order) (outcome, error) {
	question := message(o)
	switch {
	case ctx.Value(forwarded{}) != nil:
		return outcome{}, errElsewhere
	case len(question) > maxOrder:
		return outcome{}, refusal.New(refusal.TooLarge, "too_large", "That move is too large.")
	}
	for limit, doubt := time.Now().Add(forwardTimeout), false; time.Now().Before(limit); doubt = true {
		var owner string
		var over bool
		if err := s.with(ctx, o.MatchID, func(sl *slot) (err error) {
			if doubt {
				err = s.check(ctx, sl)
			}
			t := s.tie(o.MatchID)
			owner, over = t.owner, t.over.Load()
			return err
		}); err != nil {
			return outcome{}, err
		}
		var out outcome
		switch {
		case over || owner == s.node.ID():
			out = s.carryOut(ctx, o)
		case s.node.Ready() != nil:
			return out, errUnreachable
		case owner != "":
			out = s.ask(ctx, owner, o.Verb, question)
		}
		if out.Settled {
			return out, nil
		}
		if doubt { // the first time, the match has most likely moved
			select {
			case <-ctx.Done():
				return out, ctx.Err()
			case <-time.After(askPause):
			}
		}
	}
	s.log.Warn("a match's owner does not answer; do all nodes have the same --nats?", "match", o.MatchID)
	return outcome{}, errUnreachable
}

func (s *shared) ask(ctx context.Context, owner string, v verb, question []byte) (out outcome) {
	timeout := askTimeout
	if v == askTakeBack || v == answerTakeBack {
		timeout += reviewTime
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if answer, err := s.node.Ask(ctx, owner, subjectOrder, question); err != nil || json.Unmarshal(answer, &out) != nil {
		return outcome{}
	}
	return out
}

// absorb brings a match up to the update that came with an outcome.
func (s *shared) absorb(ctx context.Context, sl *slot, update []byte) error {
	if s.takeIn(sl.match, update) {
		return nil
	}
	return s.check(ctx, sl)
}

// obey answers another node's order.
func (s *shared) obey(question []byte) []byte {
	var o order
	if json.Unmarshal(question, &o) != nil {
		return message(outcome{})
	}
	return message(s.carryOut(context.Background(), o))
}

func (s *shared) carryOut(ctx context.Context, o order) (out outcome) {
	ctx = context.WithValue(ctx, forwarded{}, true)
	err := error(errUnreachable) // for a verb from a later release, which may yet get the match
	switch o.Verb {
	case submit:
		err = s.Submit(ctx, o.MatchID, o.UserID, o.Command, func(r Receipt) error { out.Version = r.Version; return nil })
	case comeBack:
		err = s.Return(ctx, o.MatchID, o.UserID, func(View) {})
	case reseat:
		err = s.Reseat(ctx, o.MatchID)
	case abandon:
		err = s.Abandon(ctx, o.MatchID, o.UserID)
	case askTakeBack:
		err = s.AskTakeBack(ctx, o.MatchID, o.UserID, o.Move, func(View) {})
	case answerTakeBack:
		err = s.AnswerTakeBack(ctx, o.MatchID, o.UserID, o.Move, o.Agree, func(View) {})
	}
	if errors.Is(err, errElsewhere) || passing(err) || errors.Is(err, store.ErrClosed) || errors.Is(err, context.Canceled) {
		return outcome{}
	}
	if err != nil && !errors.As(err, &out.Refusal) {
		s.log.Error("cannot carry out an order", "match", o.MatchID, "verb", o.Verb, "err", err)
		out.Refusal = errUnreachable
	}
	if ambiguous, ok := errors.AsType[Ambiguous](err); ok {
		out.Readings = ambiguous.Readings
	}
	sl := s.lock(o.MatchID)
	defer s.release(o.MatchID, sl)
	if t := s.tie(o.MatchID); t != nil {
		out.Update = t.told
	}
	out.Settled = true
	return out
}
