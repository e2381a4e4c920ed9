package motion

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// A Tally sums up saved results of one mode.
type Tally struct {
	Sessions  int64
	Completed int64
	ActiveMs  int64
	// Scores are of completed sessions only, so that leaving early spoils no mean.
	BestScore  int64
	TotalScore int64
}

func (t *Tally) add(other Tally) {
	t.Sessions += other.Sessions
	t.Completed += other.Completed
	t.ActiveMs += other.ActiveMs
	t.BestScore = max(t.BestScore, other.BestScore)
	t.TotalScore += other.TotalScore
}

// A Day is the tally of 24 hours.
type Day struct {
	Start int64
	Tally
}

// ModeStatistics is the tally of one mode, in all and for each day on which it was played.
type ModeStatistics struct {
	Mode Mode
	Tally
	Days []Day // the oldest first
}

// Statistics sum up a range of a user's history.
type Statistics struct {
	Filter
	Modes []ModeStatistics // those that were played
}

// Statistics counts days from the start of the range, so a caller who begins it at their
// own midnight gets their own days.
func (s *Service) Statistics(ctx context.Context, userID string, f Filter) (Statistics, error) {
	f, err := f.resolved()
	if err != nil {
		return Statistics{}, err
	}
	type row struct {
		Mode
		Day
	}
	rows, err := store.Select(ctx, s.db, func(r *row) []any {
		return []any{&r.Mode, &r.Start, &r.Sessions, &r.Completed, &r.ActiveMs, &r.BestScore, &r.TotalScore}
	}, `
		SELECT mode, finished_at - (finished_at - $2) % $5 AS day_start, COUNT(*), COUNT(*) FILTER (WHERE state = 'completed'), SUM(active_ms),
			COALESCE(MAX(score) FILTER (WHERE state = 'completed'), 0), COALESCE(SUM(score) FILTER (WHERE state = 'completed'), 0)
		FROM motion_sessions
		WHERE user_id = $1 AND saved_to_history = TRUE AND finished_at >= $2 AND finished_at < $3 AND $4 IN ('', mode)
		GROUP BY day_start, mode ORDER BY day_start`, userID, f.From, f.To, f.Mode, dayMs)
	all := Statistics{Filter: f}
	for _, mode := range Modes {
		one := ModeStatistics{Mode: mode}
		for _, r := range rows {
			if r.Mode == mode {
				one.add(r.Tally)
				one.Days = append(one.Days, r.Day)
			}
		}
		if one.Sessions > 0 {
			all.Modes = append(all.Modes, one)
		}
	}
	return all, err
}
