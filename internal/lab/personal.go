package lab

import (
	"context"
	"slices"

	"github.com/baize-games/baize/internal/account"
)

// Export is an account.Export, of the jobs that are still in memory.
func (s *Service) Export(_ context.Context, to *account.Archive, userID string) error {
	for _, j := range s.List(userID) {
		file := account.Row{
			"draft_id": j.DraftID, "game_id": j.GameID, "game_name": j.GameName, "status": j.Status, "created_at": j.CreatedAt, "reports": j.Reports,
		}
		if err := to.JSON("playtests/"+j.ID+".json", file); err != nil {
			return err
		}
	}
	return nil
}

// Erase is an account.Erasure, which stops and forgets a user's jobs.
func (s *Service) Erase(_ context.Context, userID string) error {
	s.update(func() {
		s.jobs = slices.DeleteFunc(s.jobs, func(j *job) bool {
			if j.ownerID == userID {
				j.cancel()
			}
			return j.ownerID == userID
		})
	})
	return nil
}
