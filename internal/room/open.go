package room

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A Listing says where people who were not invited can find a room.
type Listing string

// The listings.
const (
	Private Listing = ""     // nowhere
	ByGame  Listing = "game" // in the list for its game
	Open    Listing = "open" // there, in the list for all games, and by quick match
)

const (
	maxListed = 50
	// maxConsidered bounds the listed rooms that one request looks at, the most
	// recently changed first. Many may have been walked away from.
	maxConsidered = 500
	// listGrace keeps a room that has just changed listed while its host reconnects.
	listGrace = time.Minute
	// Strangers need a clock, and a way to go on without one who walks off.
	quickRoundSeconds = 60
)

var errGameNotListed = refusal.New(refusal.Conflict, "game_not_listed", "This game is not listed for everyone, so its rooms cannot be.")

// checkListed refuses a game that strangers cannot see, which a listed room would show them.
func (s *Service) checkListed(ctx context.Context, gameID string) error {
	_, err := s.games.Hostable(ctx, "", gameID)
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		return errGameNotListed
	}
	return err
}

// A notice is enough of a listed room to tell whether it is worth reading in full.
type notice struct {
	id, hostID string
	listing    Listing
	changedAt  int64
}

func notices(ctx context.Context, r store.Reader, gameID string) ([]notice, error) {
	where, args := `listing <> '' AND game_id = $2`, []any{maxConsidered, gameID}
	if gameID == "" {
		where, args[1] = `listing <> '' AND listing = $2`, Open
	}
	return store.Select(ctx, r, func(n *notice) []any { return []any{&n.id, &n.listing, &n.changedAt, &n.hostID} }, `
		SELECT id, listing, changed_at,
			(SELECT user_id FROM room_members WHERE room_id = id AND bot = '' ORDER BY arrival LIMIT 1)
		FROM rooms WHERE `+where+` AND EXISTS (`+catalog.ListedWithID+`rooms.game_id) ORDER BY changed_at DESC LIMIT $1`, args...)
}

// Listed returns the listed rooms of a game, or with no id of all games, whose host
// is there and that can be joined or watched. Those with a free seat come first.
func (s *Service) Listed(ctx context.Context, gameID string) ([]Room, error) {
	found, err := notices(ctx, s.db, gameID)
	if err != nil {
		return nil, err
	}
	var seats, sights []Room
	for _, n := range found {
		if len(seats) == maxListed {
			break
		}
		if !s.Present(n.hostID) && time.Since(time.UnixMilli(n.changedAt)) > listGrace {
			continue
		}
		switch room, err := s.Find(ctx, n.id); {
		case errors.Is(err, ErrUnknown):
		case err != nil:
			return nil, err
		case room.hasSeat():
			seats = append(seats, room)
		case room.Spectators:
			sights = append(sights, room)
		}
	}
	return append(seats, sights[:min(len(sights), maxListed-len(seats))]...), nil
}

func (r Room) hasSeat() bool { return !r.Playing && len(r.Members) < r.Seats }

// QuickMatch seats a user, ready, in the open room of a game that is nearest to
// starting, or else in a new one. Looking and sitting down are one write, so people
// who ask at the same instant meet. Like PlayNow, it disturbs no match and no person.
func (s *Service) QuickMatch(ctx context.Context, userID, gameID string) (Room, error) {
	fresh, err := s.draw(ctx, userID, Settings{GameID: gameID, RoundSeconds: quickRoundSeconds, Takeover: true, Listing: Open})
	if err != nil {
		return Room{}, err
	}
	var room Room
	err = s.db.WriteInTurn(ctx, "quick match/"+gameID, func(ctx context.Context, tx *store.Tx) (err error) {
		if room, err = s.of(ctx, tx, userID); err == nil && room.Game.ID == gameID && room.member(userID).Wish == Quick {
			return nil // they have asked already
		}
		if err := s.stepOut(ctx, tx, userID); err != nil {
			return err
		}
		if err := s.games.CheckPublished(ctx, tx, gameID); err != nil {
			return err
		}
		if room, err = s.best(ctx, tx, userID, gameID); err == nil && room.ID == "" {
			room, err = s.insert(ctx, tx, fresh)
		}
		if err == nil {
			room, err = s.enter(ctx, tx, room, Member{ID: userID, readied: true, Wish: Quick}, nil)
		}
		return err
	})
	return s.startIfDue(ctx, room, err)
}

// best returns the open room with the fewest free seats, and of those the oldest,
// among the ones whose people are all there. It is the zero Room if there is none.
func (s *Service) best(ctx context.Context, r store.Reader, userID, gameID string) (best Room, err error) {
	found, err := notices(ctx, r, gameID)
	if err != nil {
		return Room{}, err
	}
	for _, n := range found {
		if n.listing != Open || !s.there(n.hostID, n.changedAt) {
			continue
		}
		room, err := s.find(ctx, r, n.id)
		if err != nil {
			return Room{}, err
		}
		if !room.hasSeat() || room.HasPassword() || slices.ContainsFunc(room.people(), func(m Member) bool { return !s.there(m.ID, m.JoinedAt) }) {
			continue
		}
		switch unwelcome, err := sanctioned(ctx, r, room.ID, userID, removed); {
		case err != nil:
			return Room{}, err
		case unwelcome:
		case best.ID == "" || cmp.Or(room.free()-best.free(), cmp.Compare(room.CreatedAt, best.CreatedAt)) < 0:
			best = room
		}
	}
	return best, nil
}

// there reports whether a user is present, or came too lately for that to be known here.
func (s *Service) there(userID string, came int64) bool {
	return s.Present(userID) || time.Since(time.UnixMilli(came)).Abs() < s.Lag
}

// ListedIf returns the listing that a host's yes or no stands for.
func ListedIf(listed bool) Listing {
	if listed {
		return Open
	}
	return Private
}
