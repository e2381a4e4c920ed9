package career

import (
	"context"
	"slices"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
)

const (
	// maxGames is how many games statistics cover: those played most recently.
	maxGames = 50
	// courseLength is how many ratings a course goes back.
	courseLength = 50
)

// Statistics sum up a person's matches of one game.
type Statistics struct {
	Latest             match.Record // which names the game
	Played, Won, Drawn int
	MeanScore          *float64 // nil until a match has been played to its end
	Streak             int      // wins in a row, up to now
	Standing           Standing
	Course             []int64 // the latest ratings, oldest first; empty with no rated match

	gameID string
}

func (s *Statistics) fields() []any {
	return []any{&s.gameID, &s.Played, &s.Won, &s.Drawn, &s.MeanScore}
}

// Statistics returns a person's statistics by game, the last one played first.
func (s *Service) Statistics(ctx context.Context, userID string) ([]Statistics, error) {
	return store.Read(ctx, s.db, func(r store.Reader) ([]Statistics, error) {
		games, err := store.Select(ctx, r, (*Statistics).fields, `
			SELECT game_id, played, won, drawn, total / NULLIF(scored, 0) FROM tallies WHERE user_id = $1 ORDER BY ended_at DESC LIMIT $2`,
			userID, maxGames)
		for i := 0; i < len(games) && err == nil; i++ {
			err = games[i].complete(ctx, r, userID)
		}
		return games, err
	})
}

// complete adds what is not a sum, from the latest results.
func (s *Statistics) complete(ctx context.Context, r store.Reader, userID string) (err error) {
	const own = ` FROM results WHERE user_id = $1 AND game_id = $2 `
	var latest string
	if err := r.QueryRowContext(ctx, `SELECT
		(SELECT match_id`+own+`ORDER BY ended_at DESC LIMIT 1),
		(SELECT COUNT(*)`+own+`AND outcome = 'win' AND ended_at >
			COALESCE((SELECT ended_at`+own+`AND outcome NOT IN ('win', 'unfinished') ORDER BY ended_at DESC LIMIT 1), 0))`,
		userID, s.gameID).Scan(&latest, &s.Streak); err != nil {
		return err
	}
	if s.Latest, err = match.Find(ctx, r, latest); err != nil {
		return err
	}
	if s.Standing, err = standingOf(ctx, r, userID, s.gameID); err != nil {
		return err
	}
	// It is known how many there are to find, so the search ends at the oldest of them.
	wanted := min(s.Standing.Matches, courseLength)
	changes, err := store.Select(ctx, r, func(c *Change) []any { return []any{&c.Matches, &c.Points, &c.Gain} },
		`SELECT rated, rating, gain`+own+`AND rated > $3 ORDER BY ended_at DESC LIMIT $4`, userID, s.gameID, s.Standing.Matches-wanted, wanted)
	slices.SortFunc(changes, func(a, b Change) int { return a.Matches - b.Matches })
	for _, c := range changes {
		if s.Course == nil {
			s.Course = []int64{c.Points - c.Gain}
		}
		s.Course = append(s.Course, c.Points)
	}
	return err
}

// HasPlayed reports whether a person has finished a match of a game.
func (s *Service) HasPlayed(ctx context.Context, userID, gameID string) (bool, error) {
	return store.Exists(ctx, s.db, `SELECT 1 FROM tallies WHERE user_id = $1 AND game_id = $2`, userID, gameID)
}
