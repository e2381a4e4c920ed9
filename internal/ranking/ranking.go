// Package ranking keeps named boards of scores, the highest first.
//
// It knows nothing of what a score means or who a member is. A board is written
// inside its caller's transaction, so it changes exactly when the thing that it
// ranks does. Equal scores share a rank, as in 1, 2, 2, 4, and are listed with the
// lower member first.
package ranking

import (
	"context"
	"database/sql"
	"errors"

	"github.com/baize-games/baize/internal/store"
)

// A Board is the name of a board, which exists as soon as it has a member. A feature
// begins its boards' names with a word of its own, as in "rating/hearts".
type Board string

// An Entry is a member's standing on a board.
type Entry struct {
	Member string
	Score  int64
	Rank   int // one more than the number of higher scores
}

// Set puts a member on the board with a score, in place of any that they had.
func (b Board) Set(ctx context.Context, tx *store.Tx, member string, score int64) error {
	var old int64
	switch err := tx.QueryRowContext(ctx, `SELECT score FROM rankings WHERE board = $1 AND member = $2`, b, member).Scan(&old); {
	case err == nil && old == score:
		return nil
	case err == nil:
		_, err = b.Move(ctx, tx, member, old, score)
		return err
	case !errors.Is(err, sql.ErrNoRows):
		return err
	}
	if err := tx.Exec(ctx, `INSERT INTO rankings (board, member, score) VALUES ($1, $2, $3)`, b, member, score); err != nil {
		return err
	}
	return b.count(ctx, tx, score)
}

// Move is a quicker Set for a member who is on the board with a known score, and reports whether they were.
func (b Board) Move(ctx context.Context, tx *store.Tx, member string, from, to int64) (found bool, err error) {
	found, err = tx.Affects(ctx, `UPDATE rankings SET score = $4 WHERE board = $1 AND member = $2 AND score = $3`, b, member, from, to)
	if !found || err != nil || from == to {
		return found, err
	}
	if err := b.discount(ctx, tx, from); err != nil {
		return true, err
	}
	return true, b.count(ctx, tx, to)
}

// Remove takes a member off the board, if they are on it.
func (b Board) Remove(ctx context.Context, tx *store.Tx, member string) error {
	var score int64
	if err := tx.QueryRowContext(ctx, `DELETE FROM rankings WHERE board = $1 AND member = $2 RETURNING score`, b, member).Scan(&score); err != nil {
		return store.OrMissing(err, nil)
	}
	return b.discount(ctx, tx, score)
}

// count notes that one more member has a score.
func (b Board) count(ctx context.Context, tx *store.Tx, score int64) error {
	return tx.Exec(ctx, `
		INSERT INTO ranking_counts (board, score, members) VALUES ($1, $2, 1)
		ON CONFLICT (board, score) DO UPDATE SET members = ranking_counts.members + 1`, b, score)
}

// discount notes that one member fewer has a score.
func (b Board) discount(ctx context.Context, tx *store.Tx, score int64) error {
	last, err := tx.Affects(ctx, `DELETE FROM ranking_counts WHERE board = $1 AND score = $2 AND members = 1`, b, score)
	if last || err != nil {
		return err
	}
	return tx.Exec(ctx, `UPDATE ranking_counts SET members = members - 1 WHERE board = $1 AND score = $2`, b, score)
}

// Top returns the first n entries. It takes no longer on a large board.
func (b Board) Top(ctx context.Context, r store.Reader, n int) ([]Entry, error) {
	top, err := store.Select(ctx, r, func(e *Entry) []any { return []any{&e.Member, &e.Score} },
		`SELECT member, score FROM rankings WHERE board = $1 ORDER BY score DESC, member LIMIT $2`, b, max(n, 0))
	for i := range top {
		top[i].Rank = i + 1
		if i > 0 && top[i].Score == top[i-1].Score {
			top[i].Rank = top[i-1].Rank
		}
	}
	return top, err
}

// Find returns a member's entry, and whether they are on the board. Its time grows
// with the number of different scores above theirs, however many members have them.
func (b Board) Find(ctx context.Context, r store.Reader, member string) (Entry, bool, error) {
	e := Entry{Member: member}
	err := r.QueryRowContext(ctx, `
		SELECT score, 1 + (SELECT COALESCE(SUM(members), 0) FROM ranking_counts ahead WHERE ahead.board = $1 AND ahead.score > own.score)
		FROM rankings own WHERE board = $1 AND member = $2`, b, member).Scan(&e.Score, &e.Rank)
	if errors.Is(err, sql.ErrNoRows) {
		return Entry{}, false, nil
	}
	return e, err == nil, err
}
