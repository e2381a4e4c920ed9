package room

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

var errNoSpectators = refusal.New(refusal.Forbidden, "no_spectators", "The host does not allow spectators in this room.")

// Watch lets a user in as a spectator, until the host forbids spectators or sets a
// new password. They take no seat, and can be in another room meanwhile.
func (s *Service) Watch(ctx context.Context, userID string, room Room, plain string) error {
	if !room.Spectators {
		return errNoSpectators
	}
	if err := room.checkPassword(ctx, plain); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		switch now, err := s.find(ctx, tx, room.ID); {
		case err != nil:
			return err
		case !now.Spectators:
			return errNoSpectators
		case now.passwordHash != room.passwordHash:
			return errChanged
		}
		if err := checkWelcome(ctx, tx, room.ID, userID); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO room_spectators (room_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, room.ID, userID)
	})
}

// Spectator reports whether a user may watch the room with a code.
func (s *Service) Spectator(ctx context.Context, userID, code string) (bool, error) {
	return store.Exists(ctx, s.db, watched+`code = $2`, userID, code)
}

// Watches reports whether a user may watch a match, which must be its room's latest.
func (s *Service) Watches(ctx context.Context, userID, matchID string) (bool, error) {
	return store.Exists(ctx, s.db, watched+`match_id = $2`, userID, matchID)
}

const watched = `SELECT 1 FROM room_spectators JOIN rooms ON id = room_id WHERE user_id = $1 AND `
