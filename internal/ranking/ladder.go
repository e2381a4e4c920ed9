package ranking

import (
	"context"
	"database/sql"
	"errors"
	"math"

	"github.com/baize-games/baize/internal/store"
)

// A Ladder is the name of a board on which no two members share a place: of equal scores,
// the lower member is ahead. Any page of it, and any member's place, is quick to find.
//
// An index cannot skip to its nth row, so the order is cut into runs whose lengths are
// kept. A place is then the sum of the runs before it, and a count within one.
type Ladder string

// A run is split in two when it grows longer than this.
const maxRun = 1024

// A Rung is a member's standing on a ladder.
type Rung struct {
	Member, Score int64
	Place         int // from 1
}

// A key orders a ladder. Its depth is the score negated.
type key struct{ depth, member int64 }

// top is where a ladder's first run begins.
var top = key{math.MinInt64, math.MinInt64}

type run struct {
	key
	members int
}

func (r *run) fields() []any { return []any{&r.depth, &r.member, &r.members} }

// runOf is the key of the run of ladder $1 that holds the key ($2, $3).
const runOf = `SELECT depth, member FROM ladder_runs WHERE ladder = $1 AND (depth, member) <= ($2, $3) ORDER BY depth DESC, member DESC LIMIT 1`

// Set puts a member on the ladder with a score, in place of any that they had.
func (l Ladder) Set(ctx context.Context, tx *store.Tx, member, score int64) error {
	if _, err := l.remove(ctx, tx, member); err != nil {
		return err
	}
	return l.add(ctx, tx, key{-score, member})
}

// Rescore is Set for a member who is on the ladder, and does nothing for any other.
func (l Ladder) Rescore(ctx context.Context, tx *store.Tx, member, score int64) error {
	if was, err := l.remove(ctx, tx, member); !was || err != nil {
		return err
	}
	return l.add(ctx, tx, key{-score, member})
}

// Remove takes a member off the ladder, if they are on it.
func (l Ladder) Remove(ctx context.Context, tx *store.Tx, member int64) error {
	_, err := l.remove(ctx, tx, member)
	return err
}

func (l Ladder) add(ctx context.Context, tx *store.Tx, k key) error {
	if err := tx.Exec(ctx, `INSERT INTO ladders (ladder, depth, member) VALUES ($1, $2, $3)`, l, k.depth, k.member); err != nil {
		return err
	}
	r, err := l.grow(ctx, tx, k, 1)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return l.putRun(ctx, tx, run{top, 1})
	case err != nil || r.members <= maxRun:
		return err
	}
	middle, err := l.from(ctx, tx, r.key, maxRun/2, 1)
	if err != nil {
		return err
	}
	if err := l.putRun(ctx, tx, run{r.key, maxRun / 2}); err != nil {
		return err
	}
	return l.putRun(ctx, tx, run{middle[0], r.members - maxRun/2})
}

func (l Ladder) remove(ctx context.Context, tx *store.Tx, member int64) (was bool, err error) {
	k := key{member: member}
	if err := tx.QueryRowContext(ctx, `DELETE FROM ladders WHERE ladder = $1 AND member = $2 RETURNING depth`, l, member).Scan(&k.depth); err != nil {
		return false, store.OrMissing(err, nil)
	}
	r, err := l.grow(ctx, tx, k, -1)
	if err != nil || r.members > 0 || r.key == top {
		return true, err
	}
	return true, tx.Exec(ctx, `DELETE FROM ladder_runs WHERE ladder = $1 AND depth = $2 AND member = $3`, l, r.depth, r.member)
}

// grow changes the length of the run that holds k, and returns the run.
func (l Ladder) grow(ctx context.Context, tx *store.Tx, k key, by int) (r run, err error) {
	err = tx.QueryRowContext(ctx, `
		UPDATE ladder_runs SET members = members + $4 WHERE ladder = $1 AND (depth, member) = (`+runOf+`)
		RETURNING depth, member, members`, l, k.depth, k.member, by).Scan(r.fields()...)
	return r, err
}

func (l Ladder) putRun(ctx context.Context, tx *store.Tx, r run) error {
	return tx.Exec(ctx, `
		INSERT INTO ladder_runs (ladder, depth, member, members) VALUES ($1, $2, $3, $4)
		ON CONFLICT (ladder, depth, member) DO UPDATE SET members = $4`, l, r.depth, r.member, r.members)
}

// from returns n keys, beginning skip places after k.
func (l Ladder) from(ctx context.Context, r store.Reader, k key, skip, n int) ([]key, error) {
	return store.Select(ctx, r, func(k *key) []any { return []any{&k.depth, &k.member} }, `
		SELECT depth, member FROM ladders WHERE ladder = $1 AND (depth, member) >= ($2, $3)
		ORDER BY depth, member LIMIT $4 OFFSET $5`, l, k.depth, k.member, n, skip)
}

// Page returns up to n rungs after the first skip, and how many the ladder has.
// The reader must see one state throughout, as those of store.Read and a Tx do.
func (l Ladder) Page(ctx context.Context, r store.Reader, skip, n int) (page []Rung, total int, err error) {
	runs, err := store.Select(ctx, r, (*run).fields, `SELECT depth, member, members FROM ladder_runs WHERE ladder = $1 ORDER BY depth, member`, l)
	if err != nil {
		return nil, 0, err
	}
	skip = max(skip, 0)
	start, before := top, 0
	for _, run := range runs {
		if total <= skip {
			start, before = run.key, total
		}
		total += run.members
	}
	keys, err := l.from(ctx, r, start, skip-before, max(n, 0))
	for i, k := range keys {
		page = append(page, Rung{k.member, -k.depth, skip + i + 1})
	}
	return page, total, err
}

// Find returns a member's rung, and whether they are on the ladder. The reader is as for Page.
func (l Ladder) Find(ctx context.Context, r store.Reader, member int64) (Rung, bool, error) {
	var depth int64
	if err := r.QueryRowContext(ctx, `SELECT depth FROM ladders WHERE ladder = $1 AND member = $2`, l, member).Scan(&depth); err != nil {
		return Rung{}, false, store.OrMissing(err, nil)
	}
	var start key
	if err := r.QueryRowContext(ctx, runOf, l, depth, member).Scan(&start.depth, &start.member); err != nil {
		return Rung{}, false, err
	}
	rung := Rung{Member: member, Score: -depth}
	err := r.QueryRowContext(ctx, `
		SELECT (SELECT COALESCE(SUM(members), 0) FROM ladder_runs WHERE ladder = $1 AND (depth, member) < ($2, $3))
		     + (SELECT COUNT(*) FROM ladders WHERE ladder = $1 AND (depth, member) >= ($2, $3) AND (depth, member) <= ($4, $5))`,
		l, start.depth, start.member, depth, member).Scan(&rung.Place)
	return rung, err == nil, err
}
