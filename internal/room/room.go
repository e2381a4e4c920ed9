// Package room gathers people around a game until they start a match.
//
// Rooms live in the database, and each change is one transaction. What can
// be derived is not stored: the host is the person who came first, and a room is
// playing for as long as its latest match runs. So a match can end, and a host
// can leave, without a second write that a crash could lose.
//
// A room is looked at far more often than it changes, so a store.Memo remembers it.
package room

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

// Lifetime is how long a waiting room lasts with nobody joining, leaving,
// readying up or starting a match.
const Lifetime = 7 * 24 * time.Hour

// Refusals that callers tell apart.
var (
	ErrUnknown       = refusal.New(refusal.Unknown, "unknown_room", "There is no room with that code.")
	ErrNoRoom        = refusal.New(refusal.Unknown, "no_room", "You are not in a room.")
	ErrWrongPassword = refusal.New(refusal.Forbidden, "wrong_password", "The room's password is wrong.")
	ErrNotMember     = refusal.New(refusal.Forbidden, "not_member", "You are not in that room.")
)

var (
	errPlaying = refusal.New(refusal.Conflict, "room_playing", "A match is under way in this room.")
	errFull    = refusal.New(refusal.Conflict, "room_full", "The room is full.")
	errChanged = refusal.New(refusal.Conflict, "room_changed", "The room changed just now. Try again.")
)

// A Room is a table for one version of one game. Its copies share their slices and maps, which must not be changed.
type Room struct {
	ID           string
	Code         string
	Game         catalog.Ref
	GameName     string
	Labels       catalog.Labels
	Seats        int
	Takes        rules.Range      // the numbers of seats that its game allows
	Teams        int              // 0 if the game has none
	Options      []catalog.Choice // every one that the game has
	RoundSeconds int              // the room's limit on a prompt; 0 is none
	Takeover     bool             // a bot plays for whoever leaves a match or keeps running out of time
	Listing      Listing
	Spectators   bool     // people with no seat may watch
	Members      []Member // in order of arrival; at least one is a person
	MatchID      string   // the latest match, if there has been one
	Playing      bool
	CreatedAt    int64

	passwordHash string
}

// A Member is a user in a room, or a bot.
type Member struct {
	ID, Name, Avatar string
	Bot              match.Level // empty for a person
	Ready            bool
	Wish             Wish
	Silenced         bool
	JoinedAt         int64

	readied bool // they have said so, which is only one way to be ready
	arrival int  // orders the members; during a match it is their seat
}

// A Wish is how a member has asked for the next match to start by itself. It ends
// with their readiness.
type Wish string

// The wishes.
const (
	Start   Wish = "start" // they opened the room so
	Quick   Wish = "quick" // they came by quick match
	Rematch Wish = "rematch"
)

// Host returns the member who may start a match.
func (r Room) Host() Member {
	return r.Members[slices.IndexFunc(r.Members, func(m Member) bool { return m.Bot == "" })]
}

func (r Room) people() []Member {
	return slices.DeleteFunc(slices.Clone(r.Members), func(m Member) bool { return m.Bot != "" })
}

// member returns a user's place in the room, or the zero Member.
func (r Room) member(userID string) Member {
	if i := slices.IndexFunc(r.Members, func(m Member) bool { return m.ID == userID }); i >= 0 {
		return r.Members[i]
	}
	return Member{}
}

func (r Room) free() int { return r.Seats - len(r.Members) }

// checkHost refuses anyone but the host, who alone may do what is asked.
func (r Room) checkHost(userID, what string) error {
	if r.Host().ID != userID {
		return refusal.New(refusal.Forbidden, "not_host", "Only the host can %s.", what)
	}
	return nil
}

// alone reports whether the room has just one person in it.
func (r Room) alone() bool { return len(r.people()) == 1 }

// HasPassword reports whether joining needs a password.
func (r Room) HasPassword() bool { return r.passwordHash != "" }

// Has reports whether a user is in the room.
func (r Room) Has(userID string) bool { return r.member(userID).ID != "" }

// Named reports whether name is the room's code or its id.
func (r Room) Named(name string) bool { return Normalize(name) == r.Code || Normalize(name) == r.ID }

// Normalize returns a code as it is stored, from the code as someone typed it.
func Normalize(code string) string { return strings.ToUpper(strings.TrimSpace(code)) }

// Service manages rooms. Set its exported fields before using it.
type Service struct {
	// OnChange is called after a room has changed or been deleted.
	OnChange func(code string)
	// OnLine is called after something has been said in a room.
	OnLine func(code string, line Line)
	// Present reports whether a user is there now. It must not block.
	Present func(userID string) bool
	// Lag is how long Present may take to learn of someone who has come by another node.
	Lag time.Duration

	db      *store.DB
	games   *catalog.Service
	matches *match.Service
	memo    store.Memo[*Room] // nil for a user who is in none, and for a room that has just closed
	chats   store.Memo[[]Line]
}

// New returns a Service.
func New(db *store.DB, games *catalog.Service, matches *match.Service) *Service {
	return &Service{
		OnChange: func(string) {}, OnLine: func(string, Line) {}, Present: func(string) bool { return true },
		db: db, games: games, matches: matches,
	}
}

// Find returns the room with the given code or id.
func (s *Service) Find(ctx context.Context, name string) (Room, error) {
	return s.find(ctx, s.db, name)
}

// Of returns the room that a user is in, or ErrNoRoom.
func (s *Service) Of(ctx context.Context, userID string) (Room, error) {
	return s.of(ctx, s.db, userID)
}

// edit makes a change to a user's room, announces it, and returns the room as it then is.
func (s *Service) edit(ctx context.Context, userID string, change func(context.Context, *store.Tx, Room) error) (room Room, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if room, err = s.of(ctx, tx, userID); err != nil {
			return err
		}
		if err := change(ctx, tx, room); err != nil {
			return err
		}
		room, err = s.changed(ctx, tx, room)
		return err
	})
	return room, err
}

// changed follows any change to a room, and returns the room as it now is.
func (s *Service) changed(ctx context.Context, tx *store.Tx, room Room) (Room, error) {
	if err := room.keepAlive(ctx, tx); err != nil {
		return Room{}, err
	}
	s.announce(tx, room)
	return s.find(ctx, tx, room.ID)
}

// changedTo spares the commonest changes a query: it takes their word for how the room now is.
func (s *Service) changedTo(tx *store.Tx, room Room) Room {
	room.derive()
	s.announce(tx, room)
	s.memo.Tell(tx, room.fact())
	return room
}

// closed is part of a write that may delete a room.
func (s *Service) closed(tx *store.Tx, room Room) {
	s.announce(tx, room)
	tx.AtCommit(func() {
		s.memo.Forget(room.ID, room.Code)
		s.chats.Forget(room.ID)
	})
}

// keepAlive notes that a room is in use.
func (r Room) keepAlive(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `UPDATE rooms SET changed_at = $1 WHERE id = $2`, time.Now().UnixMilli(), r.ID)
}

// announce outdates what is remembered of a room, and has everyone told once tx is committed.
func (s *Service) announce(tx *store.Tx, room Room) {
	tx.Touch(room.Code)
	tx.AfterCommit(func() { s.OnChange(room.Code) })
}

// Sweep deletes the waiting rooms that have not changed since before the given time,
// and ends the matches that one person has kept bots waiting in since then.
func (s *Service) Sweep(ctx context.Context, before time.Time) error {
	stale, err := store.Select(ctx, s.db, store.Column[string], `SELECT id FROM rooms WHERE changed_at < $1`, before.UnixMilli())
	for _, id := range stale {
		err = errors.Join(err, s.sweep(ctx, id, before.UnixMilli()))
	}
	return err
}

func (s *Service) sweep(ctx context.Context, id string, before int64) error {
	var forgotten *Room
	err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		forgotten = nil
		room, err := s.find(ctx, tx, id)
		switch {
		case errors.Is(err, ErrUnknown):
			return nil
		case err != nil:
			return err
		case !room.Playing:
			s.closed(tx, room)
			return tx.Exec(ctx, `DELETE FROM rooms WHERE id = $1 AND changed_at < $2`, id, before)
		case room.alone():
			if moved, err := s.matches.MovedSince(ctx, tx, room.MatchID, before); !moved {
				forgotten = &room
				return err
			}
		}
		_, err = s.changed(ctx, tx, room)
		return err
	})
	if err != nil || forgotten == nil {
		return err
	}
	return s.matches.Abandon(ctx, forgotten.MatchID, forgotten.Host().ID) // the next sweep takes the room
}
