package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
)

// Join moves a user into a room, or back to the match that they left there. If it
// is refused, they stay where they were. For a member it does what is left to do, so
// it can be asked again after a crash.
func (s *Service) Join(ctx context.Context, user account.User, room Room, plain string, ready bool) (Room, error) {
	userID := user.ID
	if room.Has(userID) {
		if ready && !room.member(userID).Ready {
			return s.SetReady(ctx, userID, true)
		}
		return s.startIfDue(ctx, room, nil)
	}
	// A seat in the match needs no password, or a host could win by changing it.
	returning, err := room.awaits(ctx, s.db, userID)
	if err == nil && !returning {
		err = room.checkPassword(ctx, plain)
	}
	if err != nil {
		return Room{}, err
	}
	who := Member{ID: userID, Name: user.Name, Avatar: user.Avatar, readied: ready}
	joined, err := s.relocate(ctx, who, s.foresee(ctx, room.with(who)), func(ctx context.Context, tx *store.Tx) (Room, error) {
		if err := checkWelcome(ctx, tx, room.ID, userID); err != nil {
			return Room{}, err
		}
		checked := room.passwordHash
		room, err := s.find(ctx, tx, room.ID)
		switch {
		case err != nil || room.Has(userID):
			return room, err
		case room.Playing:
			if awaited, err := room.awaits(ctx, tx, userID); !awaited {
				return room, cmp.Or(err, error(errPlaying))
			}
		case room.passwordHash != checked, returning && room.HasPassword():
			return room, errChanged
		case room.free() <= 0:
			return room, errFull
		}
		return room, nil
	})
	return s.startIfDue(ctx, joined, err)
}

// awaits reports whether a user has a seat in a match that is under way in the room.
func (r Room) awaits(ctx context.Context, db store.Reader, userID string) (bool, error) {
	if !r.Playing {
		return false, nil
	}
	return match.Seated(ctx, db, r.MatchID, userID)
}

// Leave takes a user out of their room, if they are in one.
func (s *Service) Leave(ctx context.Context, userID string) error {
	_, err := s.relocate(ctx, Member{ID: userID}, nil, func(context.Context, *store.Tx) (Room, error) { return Room{}, nil })
	return err
}

// stillPlaying undoes a write that would take a user away from a match that cannot
// go on without them.
type stillPlaying struct{ matchID string }

func (stillPlaying) Error() string { return "the user is playing a match" }

// relocate moves a user from their room, if any, to the one that destination
// returns, or to none for the zero Room. Only when the destination is known to
// admit them is a match that they are playing abandoned. The deal is as for enter.
func (s *Service) relocate(ctx context.Context, who Member, ahead *deal, destination func(context.Context, *store.Tx) (Room, error)) (Room, error) {
	for userID := who.ID; ; {
		var from, to Room
		var rejoining bool
		err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
			from = Room{}
			to, err = destination(ctx, tx)
			if rejoining = to.Playing; err != nil || to.Has(userID) {
				return err
			}
			if from, err = s.of(ctx, tx, userID); err == nil {
				err = s.remove(ctx, tx, from, userID)
			}
			if err != nil && !errors.Is(err, ErrNoRoom) {
				return err
			}
			if to.ID == "" {
				return nil
			}
			to, err = s.enter(ctx, tx, to, who, ahead)
			return err
		})
		if playing, ok := errors.AsType[stillPlaying](err); ok {
			if err := s.matches.Abandon(ctx, playing.matchID, userID); err != nil {
				return Room{}, err
			}
			continue
		}
		stored := err == nil || errors.Is(err, store.ErrUncertain)
		if stored && from.Playing {
			err = errors.Join(err, s.matches.Reseat(context.WithoutCancel(ctx), from.MatchID))
		}
		if stored && rejoining {
			err = errors.Join(err, s.matches.Reseat(context.WithoutCancel(ctx), to.MatchID))
		}
		return to, err
	}
}

// enter puts a user in a room, and back in their seat if its match is under way. If they
// complete it just as a deal that was made ahead has foreseen, that match begins.
func (s *Service) enter(ctx context.Context, tx *store.Tx, room Room, who Member, ahead *deal) (Room, error) {
	who.JoinedAt, who.arrival = time.Now().UnixMilli(), room.nextArrival()
	if err := room.readNewcomer(ctx, tx, &who); err != nil {
		return Room{}, err
	}
	joined := room.with(who)
	starting, err := s.suits(ctx, tx, ahead, joined)
	if err != nil {
		return Room{}, err
	}
	if starting {
		who.readied = false // which would be undone at once
		joined = room.with(who)
	}
	switch err := admit(ctx, tx, room, who); {
	case err != nil:
		return Room{}, err
	case room.Playing:
		return s.reseat(ctx, tx, room, who.ID)
	case starting:
		return s.begin(ctx, tx, joined, ahead.dealt)
	case len(room.Members) == 0: // so it has just been opened
		return s.changedTo(tx, joined), nil
	}
	return s.changedTo(tx, joined), room.keepAlive(ctx, tx)
}

// with returns the room as it would be with one more person.
func (r Room) with(newcomer Member) Room {
	r.Members = append(slices.Clip(r.Members), newcomer)
	r.derive()
	return r
}

func (r Room) nextArrival() int {
	if len(r.Members) == 0 {
		return 0
	}
	return r.Members[len(r.Members)-1].arrival + 1
}

func (s *Service) reseat(ctx context.Context, tx *store.Tx, room Room, userID string) (Room, error) {
	seat, err := match.SetQuit(ctx, tx, room.MatchID, userID, false)
	if err != nil {
		return Room{}, err
	}
	if err := place(ctx, tx, userID, int(seat)); err != nil {
		return Room{}, err
	}
	return s.changed(ctx, tx, room)
}

// admit adds members after those that a room has. Unless they say when, they join now.
func admit(ctx context.Context, tx *store.Tx, room Room, members ...Member) error {
	for i, m := range members {
		tx.Touch(placeOf(m.ID))
		botName := ""
		if m.Bot != "" {
			botName = m.Name
		}
		if err := tx.Exec(ctx, `
			INSERT INTO room_members (user_id, room_id, arrival, ready, wish, bot, bot_name, joined_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			m.ID, room.ID, room.nextArrival()+i, m.readied, m.Wish, m.Bot, botName, cmp.Or(m.JoinedAt, time.Now().UnixMilli())); err != nil {
			return err
		}
	}
	return nil
}

// place has a member count as arriving in the turn of their seat, and as not ready
// for the match after this one.
func place(ctx context.Context, tx *store.Tx, memberID string, seat int) error {
	return tx.Exec(ctx, `UPDATE room_members SET arrival = $1, ready = FALSE, wish = '' WHERE user_id = $2`, seat, memberID)
}

// remove takes a user out of their room, and closes it if they are its last person.
func (s *Service) remove(ctx context.Context, tx *store.Tx, room Room, userID string) error {
	if room.Playing {
		if !room.Takeover || room.alone() {
			return stillPlaying{room.MatchID}
		}
		if _, err := match.SetQuit(ctx, tx, room.MatchID, userID, true); err != nil {
			return err
		}
	}
	s.memo.Tell(tx, outside(userID))
	if room.alone() {
		s.closed(tx, room)
		s.memo.Tell(tx, gone(room.Code)) // which its subscribers are about to ask
		return tx.Exec(ctx, `DELETE FROM rooms WHERE id = $1`, room.ID)
	}
	if err := tx.Exec(ctx, `DELETE FROM room_members WHERE user_id = $1`, userID); err != nil {
		return err
	}
	room.Members = slices.DeleteFunc(slices.Clone(room.Members), func(m Member) bool { return m.ID == userID })
	return s.changedTo(tx, room).keepAlive(ctx, tx)
}

// SetReady says whether a user is ready to play. The host always is.
func (s *Service) SetReady(ctx context.Context, userID string, ready bool) (Room, error) {
	room, err := s.edit(ctx, userID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if room.Playing {
			return errPlaying
		}
		return tx.Exec(ctx, `UPDATE room_members SET ready = $1, wish = CASE WHEN $1 THEN wish ELSE '' END WHERE user_id = $2`, ready, userID)
	})
	return s.startIfDue(ctx, room, err)
}
