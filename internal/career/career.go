// Package career keeps what a person's matches add up to: a history, statistics by
// game, and a rating with its place on the game's leaderboard.
//
// All of it is written by [Settle], inside the commit that ends a match. So a match
// counts exactly once, whenever the server is killed, and reading never runs rules
// or adds up a history. Bots have no careers.
package career

import (
	"context"
	"database/sql"
	"slices"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
)

// Service reads careers.
type Service struct{ db *store.DB }

// New returns a Service.
func New(db *store.DB) *Service { return &Service{db} }

// An Outcome is what a match was to one person.
type Outcome string

// The outcomes.
const (
	Win        Outcome = "win"
	Loss       Outcome = "lose"
	Draw       Outcome = "draw"
	Forfeit    Outcome = "forfeit"    // they walked out, which counts as a loss
	Unfinished Outcome = "unfinished" // through no fault of theirs, so it is in no statistic
)

func outcomeOf(r *match.Record, seat match.Seat) Outcome {
	switch {
	case seat.Forfeit:
		return Forfeit
	case r.Ending != match.Completed:
		return Unfinished
	case seat.Won:
		return Win
	case len(r.Seats) == 1 || slices.ContainsFunc(r.Seats, func(s match.Seat) bool { return s.Won }):
		return Loss
	default:
		return Draw
	}
}

// Settle adds a match that has just ended to its people's careers. It is a
// match.Service's OnResult.
func Settle(ctx context.Context, tx *store.Tx, r *match.Record) error {
	changes, err := rate(ctx, tx, r)
	if err != nil {
		return err
	}
	for _, seat := range r.Seats {
		if seat.Bot != "" {
			continue
		}
		outcome, change := outcomeOf(r, seat), changes[seat.UserID]
		score := sql.NullInt64{Int64: seat.Score, Valid: outcome != Forfeit && outcome != Unfinished}
		if err := tx.Exec(ctx, `
			INSERT INTO results (match_id, user_id, game_id, ended_at, outcome, score, rated, rating, gain)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
			r.ID, seat.UserID, r.Game.ID, r.EndedAt, outcome, score, change.Matches, change.Points, change.Gain); err != nil {
			return err
		}
	}
	return tally(ctx, tx, `user_id`, `match_id = $1 GROUP BY user_id`, r.ID)
}

// tally adds some results, in groups of one user and one game, to the tallies of whose, which is
// SQL for a user's id. The groups follow an index, so nothing has to be sorted.
func tally(ctx context.Context, tx *store.Tx, whose, grouped string, args ...any) error {
	return tx.Exec(ctx, `
		INSERT INTO tallies (user_id, game_id, played, won, drawn, scored, total, ended_at)
		SELECT `+whose+`, MAX(game_id), COUNT(*) FILTER (WHERE outcome <> 'unfinished'), COUNT(*) FILTER (WHERE outcome = 'win'),
			COUNT(*) FILTER (WHERE outcome = 'draw'), COUNT(score), COALESCE(SUM(CAST(score AS DOUBLE PRECISION)), 0), MAX(ended_at)
		FROM results WHERE `+grouped+`
		ON CONFLICT (user_id, game_id) DO UPDATE SET
			played = tallies.played + excluded.played, won = tallies.won + excluded.won, drawn = tallies.drawn + excluded.drawn,
			scored = tallies.scored + excluded.scored, total = tallies.total + excluded.total,
			ended_at = CASE WHEN excluded.ended_at > tallies.ended_at THEN excluded.ended_at ELSE tallies.ended_at END`, args...)
}

// Transfer gives a guest's career to the user they signed in as. In a game where both
// have a rating the user's stands, or playing as a guest would be a way to start afresh.
func Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	if err := unlist(ctx, tx, guestID); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `
		DELETE FROM results WHERE user_id = $1 AND EXISTS (SELECT 1 FROM results own WHERE own.match_id = results.match_id AND own.user_id = $2)`,
		guestID, userID); err != nil {
		return err
	}
	if err := tally(ctx, tx, `$2`, `user_id = $1 GROUP BY game_id`, guestID, userID); err != nil {
		return err
	}
	const ratedAlready = `game_id IN (SELECT game_id FROM skills WHERE user_id = $2)`
	if err := tx.ExecEach(ctx, []string{
		`UPDATE results SET rated = 0, rating = 0, gain = 0 WHERE user_id = $1 AND ` + ratedAlready,
		`UPDATE results SET user_id = $2 WHERE user_id = $1`,
		`DELETE FROM skills WHERE user_id = $1 AND ` + ratedAlready,
		`UPDATE skills SET user_id = $2 WHERE user_id = $1`,
		`DELETE FROM tallies WHERE user_id = $1`,
	}, guestID, userID); err != nil {
		return err
	}
	return Relist(ctx, tx, userID)
}
