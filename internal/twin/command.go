package twin

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin/paper"
)

// errOvertaken means that another node changed the twin after a command was judged.
var errOvertaken = errors.New("the twin has changed meanwhile")

// Submit answers a message, and records its command once however often it is sent. It calls
// done after the commit, with the twin still locked so that events reach everyone in order;
// isNew says whether the reply holds an event, which done must then pass on to the twin's followers.
//
// After an error done has not been called, and the command may or may not have been stored.
func (s *Service) Submit(ctx context.Context, pass Pass, message []byte, done func(reply Reply, isNew bool)) (err error) {
	defer s.lock(pass.ID)()
	defer func() { // a transport need not call from a goroutine that anything else guards
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in a twin: %v\n%s", p, debug.Stack())
		}
	}()
	for err = errOvertaken; errors.Is(err, errOvertaken); { // each time, some other command has got through
		err = s.judge(ctx, pass, message, done)
	}
	if errors.Is(err, store.ErrUncertain) {
		s.doubt(pass.ID)
		s.node.Tell(grownSubject, []byte(pass.ID))
	}
	return err
}

func (s *Service) judge(ctx context.Context, pass Pass, message []byte, done func(reply Reply, isNew bool)) error {
	found, t, _, err := s.loadAndMend(ctx, pass.ID)
	if err == nil { // no reply may speak of a version that its reader has not been told of
		err = s.relay(ctx, pass.ID, found.version)
	}
	if why, unusable := errors.AsType[*paper.Refusal](err); unusable {
		done(Rejected(message, found.latest(), why), false)
		return nil
	} else if err != nil {
		return err
	}
	grammar, err := s.grammars.of(t.Game())
	if err != nil {
		return err
	}
	// A watcher's rejections are not kept, or anyone could crowd out the facilitator's.
	reject := func(why *paper.Refusal, digest string) (err error) {
		a := answer{Rejected(message, found.version, why), digest, message}
		if pass.Facilitator {
			err = s.record(ctx, found, a, func(context.Context, *store.Tx) error { return nil })
		}
		if err == nil {
			done(a.Reply, false)
		}
		return err
	}

	e, why := grammar.open(message)
	switch {
	case why != nil:
		return reject(why, "")
	case e.sessionID != pass.ID:
		return reject(errSession, "")
	case !pass.Facilitator:
		return reject(errForbidden, "")
	}
	switch earlier, err := answered(ctx, s.db, pass.ID, e.ID); {
	case err != nil:
		return err
	case earlier.Version > found.version:
		return errOvertaken
	case earlier.digest == e.digest:
		done(earlier.Reply, false)
		s.node.Tell(grownSubject, []byte(pass.ID)) // its first commit may have ended in doubt
		return nil
	case earlier.digest != "":
		return reject(errReused, "")
	case e.expected != found.version:
		return reject(errStale(e.expected, found.version), e.digest)
	}
	reply, err := s.accept(ctx, found, t, e)
	if why, refused := errors.AsType[*paper.Refusal](err); refused {
		return reject(why, e.digest)
	} else if err != nil {
		return err
	}
	if reply.Event != nil {
		s.node.Tell(grownSubject, []byte(pass.ID))
		if f := s.following(pass.ID); f != nil {
			f.told = reply.Version
		}
	}
	done(reply, reply.Event != nil)
	return nil
}

// record stores an answer with whatever else goes with it, unless the twin has moved
// on or the command's id has been answered since it was judged.
func (s *Service) record(ctx context.Context, found *session, a answer, more func(context.Context, *store.Tx) error) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		const unchanged = `SELECT 1 FROM twins WHERE id = $1 AND version = $2
			AND NOT EXISTS (SELECT 1 FROM twin_replies WHERE twin_id = $1 AND command_id = $3)`
		switch ok, err := store.Exists(ctx, tx, unchanged, found.ID, found.version, a.key()); {
		case err != nil:
			return err
		case !ok:
			return errOvertaken
		}
		if err := a.save(ctx, tx, found.ID); err != nil {
			return err
		}
		return more(ctx, tx)
	})
}

// latest is the version of a session that may not have been found.
func (s *session) latest() int {
	if s == nil {
		return 0
	}
	return s.version
}

// accept carries out a command unless the rules refuse it. Its event, its reply and the new
// version are one commit.
func (s *Service) accept(ctx context.Context, found *session, t *paper.Twin, e envelope) (Reply, error) {
	ack := answer{Reply: Reply{Type: Ack, CommandID: e.ID}, digest: e.digest}
	var entry []byte
	if e.Type != paper.SaveCheckpoint {
		line, err := t.Decide(e.Command, found.secret)
		if err != nil {
			return Reply{}, err
		}
		if entry, ack.Event, ack.Hash = line.Encode(), &line.Event, line.Hash; line.Number > MaxEvents || len(entry) > maxLineBytes {
			return Reply{}, errFull
		}
	}
	state := t.State()
	ack.Version = t.Version()
	var checkpoint paper.Checkpoint
	if ack.Event == nil || ack.Version%checkpointEvery == 0 {
		checkpoint = t.Checkpoint()
		ack.Hash = checkpoint.Hash
	}
	return ack.Reply, s.record(ctx, found, ack, func(ctx context.Context, tx *store.Tx) error {
		if ack.Event != nil {
			if err := found.append(ctx, tx, ack.Event, entry, state); err != nil {
				return err
			}
		}
		return saveCheckpoint(ctx, tx, found.ID, checkpoint)
	})
}

func (s *session) append(ctx context.Context, tx *store.Tx, event *paper.Event, entry []byte, after paper.State) error {
	log := match.Facilitated(s.ID)
	if err := log.Append(ctx, tx, event.Number, event.CommandID, entry); err != nil {
		return err
	}
	err := tx.Exec(ctx, `UPDATE twins SET version = $1, expires_at = $2 WHERE id = $3`, event.Number, expiry(after.Status), s.ID)
	switch {
	case err != nil || after.Status != paper.StatusFinished:
		return err
	case after.Fault != "":
		return log.End(ctx, tx, match.Faulted, after.Fault)
	}
	return log.End(ctx, tx, match.Completed, "")
}
