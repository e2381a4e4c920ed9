package motion

import (
	"context"
	"fmt"
	"math"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/ranking"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// board is only an index of the sessions: Relist derives a user's places from theirs, in
// the commit of each change that could move one. Scores under different rules do not compete.
func (g Game) board() ranking.Board {
	return ranking.Board(fmt.Sprintf("motion/%s/%d", g.Mode, g.RulesVersion))
}

// best returns a user's highest saved, completed score from before a time, if they have one.
func (g Game) best(ctx context.Context, r store.Reader, userID string, before int64) (score *int64, err error) {
	err = r.QueryRowContext(ctx, `
		SELECT score FROM motion_sessions
		WHERE user_id = $1 AND mode = $2 AND rules_version = $3 AND saved_to_history AND state = 'completed'
			AND score IS NOT NULL AND finished_at < $4
		ORDER BY score DESC LIMIT 1`, userID, g.Mode, g.RulesVersion, before).Scan(&score)
	return score, store.OrMissing(err, nil)
}

// Relist puts a user's best scores on the leaderboards if they have opted in and are not
// banned, and otherwise takes them off. It is part of an account.Service's OnBan.
func Relist(ctx context.Context, tx *store.Tx, userID string) error {
	shown, err := store.Exists(ctx, tx, `SELECT 1 FROM motion_listed WHERE user_id = $1 AND NOT EXISTS (`+account.BannedWithID+`$1)`, userID)
	if err != nil {
		return err
	}
	games, err := store.Select(ctx, tx, func(g *Game) []any { return []any{&g.Mode, &g.RulesVersion} }, `SELECT mode, version FROM motion_rules`)
	for i := 0; i < len(games) && err == nil; i++ {
		err = games[i].relist(ctx, tx, userID, shown)
	}
	return err
}

func (g Game) relist(ctx context.Context, tx *store.Tx, userID string, shown bool) error {
	best, err := g.best(ctx, tx, userID, math.MaxInt64)
	switch {
	case err != nil:
		return err
	case best == nil || !shown:
		return g.board().Remove(ctx, tx, userID)
	}
	return g.board().Set(ctx, tx, userID, *best)
}

// SetListed opts a user in to the leaderboards, or out of them.
func (s *Service) SetListed(ctx context.Context, userID string, listed bool) error {
	statement := `DELETE FROM motion_listed WHERE user_id = $1`
	if listed {
		statement = `INSERT INTO motion_listed (user_id) VALUES ($1) ON CONFLICT (user_id) DO NOTHING`
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := checkRegistered(ctx, tx, userID); err != nil {
			return err
		}
		if err := tx.Exec(ctx, statement, userID); err != nil {
			return err
		}
		return Relist(ctx, tx, userID)
	})
}

// A Leader is a person on a leaderboard, under the name that they have now.
type Leader struct {
	User account.User
	ranking.Entry
}

// A Leaderboard is the best scores under a mode's latest rules.
type Leaderboard struct {
	Leaders []Leader
	Listed  bool          // whether the viewer has opted in
	Own     ranking.Entry // the viewer's, or zero
}

var errUnscored = refusal.New(refusal.Malformed, "not_scored", "An exercise has no scores to rank.")

// Leaderboard returns up to limit of a mode's best players. The viewer may be nobody.
func (s *Service) Leaderboard(ctx context.Context, mode Mode, viewerID string, limit int) (Leaderboard, error) {
	if !mode.Scored() {
		return Leaderboard{}, errUnscored
	}
	return store.Read(ctx, s.db, func(r store.Reader) (all Leaderboard, err error) {
		game, err := current(ctx, r, mode)
		if err != nil {
			return Leaderboard{}, err
		}
		if all.Leaders, err = game.leaders(ctx, r, limit); err != nil {
			return Leaderboard{}, err
		}
		if all.Own, _, err = game.board().Find(ctx, r, viewerID); err != nil {
			return Leaderboard{}, err
		}
		all.Listed, err = store.Exists(ctx, r, `SELECT 1 FROM motion_listed WHERE user_id = $1`, viewerID)
		return all, err
	})
}

func (g Game) leaders(ctx context.Context, r store.Reader, limit int) ([]Leader, error) {
	top, err := g.board().Top(ctx, r, limit)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(top))
	for i, entry := range top {
		ids[i] = entry.Member
	}
	users, err := account.GetAll(ctx, r, ids)
	leaders := make([]Leader, len(top))
	for i, entry := range top {
		leaders[i] = Leader{users[entry.Member], entry}
	}
	return leaders, err
}
