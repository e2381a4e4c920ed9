package room

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// Start begins a match in the host's room. Members are seated in order of arrival.
func (s *Service) Start(ctx context.Context, hostID string) (Room, error) {
	room, err := s.Of(ctx, hostID)
	if err != nil {
		return Room{}, err
	}
	if err := cmp.Or(room.checkArranger(hostID, "start the match"), room.checkComplete()); err != nil {
		return Room{}, err
	}
	return s.start(ctx, room)
}

// Rematch has a user agree to play again after a match, which they name so that a
// request sent late agrees to no later one. The next starts once all have agreed.
func (s *Service) Rematch(ctx context.Context, userID, matchID string) (Room, error) {
	room, err := s.edit(ctx, userID, func(ctx context.Context, tx *store.Tx, room Room) error {
		switch {
		case room.Playing:
			return errPlaying
		case room.MatchID == "" || room.MatchID != matchID:
			return refusal.New(refusal.Conflict, "stale_match", "That is not this room's latest match.")
		}
		if err := s.games.CheckPublished(ctx, tx, room.Game.ID); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE room_members SET ready = TRUE, wish = $1 WHERE user_id = $2`, Rematch, userID)
	})
	return s.startIfDue(ctx, room, err)
}

// StartsItself reports whether a match will begin, with no word from the host, as
// soon as the room is full and everyone is ready.
func (r Room) StartsItself() bool {
	return r.Host().Wish != "" || slices.ContainsFunc(r.Members, func(m Member) bool { return m.Wish == Quick })
}

func (r Room) due() bool {
	return !r.Playing && r.StartsItself() && r.free() == 0 && r.checkComplete() == nil
}

// A deal is a match that was dealt ahead of the write that makes it due, so that it can begin in that one.
type deal struct {
	dealt match.Dealt
	setup match.Setup
}

// foresee deals the match that is due in a room as it is expected to be. If there is none, or
// it cannot be dealt, it returns nil and leaves the rest to startIfDue.
func (s *Service) foresee(ctx context.Context, room Room) *deal {
	if !room.due() {
		return nil
	}
	dealt, err := s.matches.Deal(ctx, room.setup()) // which writes in its seats
	if err != nil {
		return nil
	}
	return &deal{dealt, room.setup()}
}

// suits reports whether there is a deal, and its match is to begin in a room.
func (s *Service) suits(ctx context.Context, tx *store.Tx, d *deal, room Room) (bool, error) {
	if d == nil || !room.due() || !reflect.DeepEqual(room.setup(), d.setup) {
		return false, nil
	}
	err := s.games.CheckPublished(ctx, tx, room.Game.ID)
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return false, nil
	}
	return err == nil, err
}

// startIfDue follows a change to a room, and passes on its error. If the room
// changes again meanwhile it looks again, since not every change comes here.
func (s *Service) startIfDue(ctx context.Context, room Room, err error) (Room, error) {
	ctx = context.WithoutCancel(ctx) // the others are waiting, even if the caller has gone
	for err == nil && room.due() {
		started, failed := s.start(ctx, room)
		switch _, refused := errors.AsType[*refusal.Error](failed); {
		case errors.Is(failed, errChanged), errors.Is(failed, errPlaying):
			room, err = s.Find(ctx, room.ID)
		case refused: // the change stands, and the host is told why on trying to start
			return room, nil
		default:
			return started, failed
		}
	}
	return room, err
}

// start begins a match in a complete room, unless the room is no longer as given.
func (s *Service) start(ctx context.Context, before Room) (room Room, err error) {
	// Compiling and dealing are too slow to do while all other writes wait.
	dealt, err := s.matches.Deal(ctx, before.setup())
	if err != nil {
		return Room{}, err
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if room, err = s.find(ctx, tx, before.ID); err != nil {
			return err
		}
		if err := s.games.CheckPublished(ctx, tx, room.Game.ID); err != nil {
			return err
		}
		switch {
		case room.Playing:
			return errPlaying
		case !reflect.DeepEqual(room, before):
			return errChanged
		}
		room, err = s.begin(ctx, tx, room, dealt)
		return err
	})
	return room, err
}

func (r Room) setup() match.Setup {
	setup := match.Setup{
		RoomCode: r.Code, Game: r.Game, GameName: r.GameName, Labels: r.Labels,
		Options: map[string]string{}, RoundSeconds: r.RoundSeconds, Takeover: r.Takeover,
	}
	for _, option := range r.Options {
		setup.Options[option.Name] = option.Value
	}
	for _, m := range r.Members {
		setup.Seats = append(setup.Seats, match.Seat{UserID: m.ID, Name: m.Name, Avatar: m.Avatar, Bot: m.Bot})
	}
	return setup
}

// begin stores a match as a room's latest, and returns the room as it then is.
func (s *Service) begin(ctx context.Context, tx *store.Tx, room Room, dealt match.Dealt) (Room, error) {
	room.MatchID, room.Playing, room.Members = dealt.ID(), !dealt.Over(), slices.Clone(room.Members)
	for seat, m := range room.Members {
		if m.arrival == seat && !m.readied && m.Wish == "" {
			continue
		}
		if err := place(ctx, tx, m.ID, seat); err != nil {
			return Room{}, err
		}
		m.arrival, m.readied, m.Wish = seat, false, ""
		room.Members[seat] = m
	}
	if err := tx.Exec(ctx, `UPDATE rooms SET match_id = $1, changed_at = $2 WHERE id = $3`, room.MatchID, time.Now().UnixMilli(), room.ID); err != nil {
		return Room{}, err
	}
	return s.changedTo(tx, room), dealt.Begin(ctx, tx)
}

// MatchEnded must be part of the write that ends a match, as its room is then no longer playing.
func (s *Service) MatchEnded(tx *store.Tx, ended *match.Record) {
	known, _ := s.memo.Known(tx, ended.RoomCode)
	tx.Touch(ended.RoomCode)
	if known != nil && known.MatchID == ended.ID {
		room := *known
		room.Playing, room.Members = false, slices.Clone(room.Members)
		room.derive()
		s.memo.Tell(tx, room.fact())
	}
}

// checkArranger is checkHost for what can be done only between matches.
func (r Room) checkArranger(userID, what string) error {
	if err := r.checkHost(userID, what); err != nil || !r.Playing {
		return err
	}
	return errPlaying
}

// checkComplete refuses a room that is not full of people who are ready.
func (r Room) checkComplete() error {
	if r.free() != 0 {
		return refusal.New(refusal.Conflict, "room_not_full", "The match needs %d players, and the room has %d.", r.Seats, len(r.Members))
	}
	for _, m := range r.Members {
		if !m.Ready {
			return refusal.New(refusal.Conflict, "not_ready", "%s is not ready.", m.Name)
		}
	}
	return nil
}
