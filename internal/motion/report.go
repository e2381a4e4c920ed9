package motion

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// A Report is a settled session in full.
type Report struct {
	Session
	Attempts     []BaduanjinAttempt
	PreviousBest *int64 // of the player's earlier saved, completed sessions under the same rules
}

// Report returns the report of one of a user's sessions, saved or not.
func (s *Service) Report(ctx context.Context, userID, id string) (Report, error) {
	return store.Read(ctx, s.db, func(r store.Reader) (report Report, err error) {
		if report.Session, err = load(ctx, r, userID, id); err != nil {
			return Report{}, err
		}
		if !report.Settled() {
			return Report{}, errNotSettled
		}
		if report.Attempts, err = attemptsOf(ctx, r, report.ID); err != nil {
			return Report{}, err
		}
		report.PreviousBest, err = report.best(ctx, r, userID, report.FinishedAt)
		return report, err
	})
}
