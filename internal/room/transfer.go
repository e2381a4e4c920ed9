package room

import (
	"context"
	"errors"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// Transfer gives what a guest had in rooms to the user they signed in as, so that
// someone can follow an invitation first and sign in after. Sanctions go along.
func (s *Service) Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	if err := s.transferPlace(ctx, tx, guestID, userID); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE room_chat SET user_id = $1 WHERE user_id = $2`,
		// Whoever is in a room under their own name is welcome there, whatever became of their guest.
		`DELETE FROM room_sanctions WHERE user_id = $2 AND kind = '` + string(removed) + `'
			AND room_id IN (SELECT room_id FROM room_members WHERE user_id = $1)`,
		`UPDATE room_sanctions SET user_id = $1 WHERE user_id = $2
			AND (room_id, kind) NOT IN (SELECT room_id, kind FROM room_sanctions WHERE user_id = $1)`,
		`UPDATE room_spectators SET user_id = $1 WHERE user_id = $2
			AND room_id NOT IN (SELECT room_id FROM room_spectators WHERE user_id = $1)`,
		`DELETE FROM room_spectators WHERE user_id = $2
			OR user_id = $1 AND room_id IN (SELECT room_id FROM room_sanctions WHERE user_id = $1 AND kind = '` + string(removed) + `')`,
	} {
		if err := tx.Exec(ctx, statement, userID, guestID); err != nil {
			return err
		}
	}
	tx.Touch(userID)  // who may have been silenced
	tx.Touch(guestID) // who may have spoken
	return nil
}

// transferPlace gives up the guest's place if the user has one already, or has been
// removed from that room.
func (s *Service) transferPlace(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	room, err := s.of(ctx, tx, guestID)
	switch {
	case errors.Is(err, ErrNoRoom):
		return nil
	case err != nil:
		return err
	case room.Playing:
		return refusal.New(refusal.Conflict, "match_in_progress", "Finish or leave your match before you sign in.")
	}
	seated, err := store.Exists(ctx, tx, `SELECT 1 FROM room_members WHERE user_id = $1`, userID)
	if err != nil {
		return err
	}
	switch unwelcome, err := sanctioned(ctx, tx, room.ID, userID, removed); {
	case err != nil:
		return err
	case seated || unwelcome:
		return s.remove(ctx, tx, room, guestID)
	}
	if err := tx.Exec(ctx, `UPDATE room_members SET user_id = $1 WHERE user_id = $2`, userID, guestID); err != nil {
		return err
	}
	tx.Touch(placeOf(userID))
	_, err = s.changed(ctx, tx, room)
	return err
}
