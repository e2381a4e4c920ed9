package limit

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// now is the database's clock, in Unix milliseconds.
const now = `(extract(epoch FROM statement_timestamp()) * 1000)::bigint`

// A Ledger counts attempts in PostgreSQL, for the limits that must not multiply with the
// number of nodes. A nil Ledger allows everything: on one node, its Limiters are enough.
type Ledger struct{ db *store.DB }

// NewLedger returns a Ledger.
func NewLedger(db *store.DB) *Ledger { return &Ledger{db} }

// A Charge is one attempt against one limit.
type Charge struct {
	Limiter *Limiter
	Key     string
}

// Named gives a Limiter the name by which a Ledger knows it, and returns it.
func (l *Limiter) Named(name string) *Limiter {
	l.name = name
	return l
}

var errOverdrawn = errors.New("a limit is used up")

// Take spends an attempt of each charge whose Limiter has a name, and returns 0. If one has
// none left it spends none, and returns how long to wait.
func (l *Ledger) Take(ctx context.Context, charges []Charge) (wait time.Duration, err error) {
	if wait, err = l.book(ctx, charges, +1); errors.Is(err, errOverdrawn) {
		err = nil
	}
	return wait, err
}

// Refund gives back the attempts that Take allowed.
func (l *Ledger) Refund(ctx context.Context, charges []Charge) error {
	_, err := l.book(ctx, charges, -1)
	return err
}

func (l *Ledger) book(ctx context.Context, charges []Charge, attempts int64) (wait time.Duration, err error) {
	if l == nil {
		return 0, nil
	}
	var keys []string
	var costs, allowances []int64
	for _, c := range charges {
		if c.Limiter != nil && c.Limiter.name != "" {
			sum, interval := sha256.Sum256([]byte(c.Limiter.name+" "+c.Key)), c.Limiter.interval.Milliseconds()
			keys = append(keys, base64.RawStdEncoding.EncodeToString(sum[:16]))
			costs, allowances = append(costs, attempts*interval), append(allowances, int64(c.Limiter.burst)*interval)
		}
	}
	if keys == nil {
		return 0, nil
	}
	err = l.db.WriteReadCommitted(ctx, func(ctx context.Context, tx *store.Tx) error {
		// A whole class shares its address's row, and must not queue for the disk. A crash forgives a moment's guesses.
		if err := tx.Exec(ctx, `SET LOCAL synchronous_commit = off`); err != nil {
			return err
		}
		// Rows are locked in the order of their keys, so that two bookings cannot deadlock.
		var excess int64
		if err := tx.QueryRowContext(ctx, `
			WITH charges AS (SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[]) AS c (key, cost, allowance)),
			booked AS (
				INSERT INTO shared_limits AS l (key, paid_off) SELECT key, `+now+` + cost FROM charges ORDER BY key
				ON CONFLICT (key) DO UPDATE SET paid_off = excluded.paid_off + greatest(l.paid_off - `+now+`, 0)
				RETURNING key, paid_off)
			SELECT max(paid_off - `+now+` - allowance) FROM booked JOIN charges USING (key)`, keys, costs, allowances).Scan(&excess); err != nil {
			return err
		}
		if wait = 0; attempts > 0 && excess > 0 {
			wait = time.Duration(excess) * time.Millisecond
			return errOverdrawn
		}
		return nil
	})
	return wait, err
}

// Sweep forgets the keys that have their whole burst again.
func (l *Ledger) Sweep(ctx context.Context) error {
	_, err := l.db.Direct().ExecContext(ctx, `
		DELETE FROM shared_limits WHERE key IN (SELECT key FROM shared_limits WHERE paid_off < `+now+` FOR UPDATE SKIP LOCKED)`)
	return err
}
