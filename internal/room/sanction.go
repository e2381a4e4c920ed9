package room

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A sanction is what a host has decided about a person. It lasts as long as the
// room, so leaving and coming back does not lift it.
type sanction string

const (
	removed  sanction = "removed"
	silenced sanction = "silenced"
)

var errRemoved = refusal.New(refusal.Forbidden, "removed_from_room", "The host has removed you from this room.")

// Remove puts a person out of the host's room for good. It is refused during a match:
// whether the match then ended or went on with a bot, a host who was behind would gain.
func (s *Service) Remove(ctx context.Context, hostID, userID string) (Room, error) {
	return s.edit(ctx, hostID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if err := room.checkSanction(hostID, userID, "remove a player"); err != nil {
			return err
		}
		if room.Playing {
			return refusal.New(refusal.Conflict, errPlaying.Reason, "Nobody can be removed during a match. You can silence them until it ends.")
		}
		if err := tx.Exec(ctx, `DELETE FROM room_members WHERE user_id = $1`, userID); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `DELETE FROM room_spectators WHERE room_id = $1 AND user_id = $2`, room.ID, userID); err != nil {
			return err
		}
		return impose(ctx, tx, room.ID, userID, removed)
	})
}

// Silence stops a person from chatting in the host's room, or lets them again.
func (s *Service) Silence(ctx context.Context, hostID, userID string, silent bool) (Room, error) {
	return s.edit(ctx, hostID, func(ctx context.Context, tx *store.Tx, room Room) error {
		if err := room.checkSanction(hostID, userID, "silence a player"); err != nil {
			return err
		}
		if silent {
			return impose(ctx, tx, room.ID, userID, silenced)
		}
		return tx.Exec(ctx, `DELETE FROM room_sanctions WHERE room_id = $1 AND user_id = $2 AND kind = $3`, room.ID, userID, silenced)
	})
}

func (r Room) checkSanction(hostID, userID, what string) error {
	switch err := r.checkHost(hostID, what); {
	case err != nil:
		return err
	case userID == hostID:
		return refusal.New(refusal.Malformed, "not_yourself", "You cannot do that to yourself.")
	case !r.Has(userID) || r.member(userID).Bot != "":
		return refusal.New(refusal.Unknown, "unknown_member", "There is no such person in the room.")
	}
	return nil
}

// Removed reports whether a host has put a user out of a room.
func (s *Service) Removed(ctx context.Context, room Room, userID string) (bool, error) {
	return sanctioned(ctx, s.db, room.ID, userID, removed)
}

func checkWelcome(ctx context.Context, r store.Reader, roomID, userID string) error {
	unwelcome, err := sanctioned(ctx, r, roomID, userID, removed)
	if unwelcome {
		return errRemoved
	}
	return err
}

func sanctioned(ctx context.Context, r store.Reader, roomID, userID string, kind sanction) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM room_sanctions WHERE room_id = $1 AND user_id = $2 AND kind = $3`, roomID, userID, kind)
}

func impose(ctx context.Context, tx *store.Tx, roomID, userID string, kind sanction) error {
	return tx.Exec(ctx, `INSERT INTO room_sanctions (room_id, user_id, kind) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, roomID, userID, kind)
}
