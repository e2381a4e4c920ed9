package lab

import (
	"context"
	"errors"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// Export is an account.Export.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	jobs, err := list(ctx, to, userID)
	if err != nil {
		return err
	}
	for _, listed := range jobs {
		switch j, err := get(ctx, to, userID, listed.ID); {
		case errors.Is(err, errUnknown): // it has just expired
		case err != nil:
			return err
		default:
			if err := to.JSON("playtests/"+j.ID+".json", account.Row{
				"draft_id": j.DraftID, "game_id": j.GameID, "game_name": j.GameName, "status": j.Status, "created_at": j.CreatedAt, "reports": j.Reports,
			}); err != nil {
				return err
			}
		}
	}
	return nil
}

// Erase is an account.Erasure, which stops and forgets a user's jobs.
func (s *Service) Erase(ctx context.Context, userID string) error {
	if err := s.exec(ctx, `DELETE FROM playtests WHERE owner_id = $1`, userID); err != nil {
		return err
	}
	s.stopUnwanted(ctx)
	return nil
}

// Transfer gives a guest's jobs to the user they signed in as.
func Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	return tx.Exec(ctx, `UPDATE playtests SET owner_id = $2 WHERE owner_id = $1`, guestID, userID)
}
