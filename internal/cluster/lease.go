package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// A lease is renewed so many times in its length, and a node is late after lateAfter of those.
	renewals, lateAfter = 5, 2
	// now is the database's clock, in Unix milliseconds.
	now = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`
	// drift is how far the node's uptime may be from the database's before it is set again.
	drift = 100 * time.Millisecond
)

// A standing is what a node knew after its last renewal.
type standing struct {
	term     int64
	since    time.Time // from when it has not been late
	renewed  time.Time // before it asked, so the lease ends here no later than it does in the database
	zero     time.Time // when the uptime was 0, by this machine's clock
	shakenAt time.Duration
	shakes   int64 // how many of its own it has told of
	outpaced bool  // another node can reach NATS, and this one cannot
}

// age goes by the system's clock as well, since the monotonic one stops while a machine sleeps.
func (s *standing) age() time.Duration {
	now := time.Now()
	return max(now.Sub(s.renewed), now.Round(0).Sub(s.renewed))
}

// Term reports whether the node holds its lease, and so has not been taken for dead.
// The term rises whenever it has been: what it owned in an earlier one may be another's.
func (n *Node) Term() (term int64, held bool) {
	if n.IsAlone() {
		return 0, true
	}
	s := n.standing.Load()
	return s.term, s.age() < n.lease
}

// AwaitTerm is Term, but gives a node that has only just woken the moment that it needs to renew.
func (n *Node) AwaitTerm() (term int64, held bool) {
	const looks = 20
	for range looks {
		if term, held = n.Term(); held || n.failing.Load() {
			break
		}
		time.Sleep(n.period() / looks)
	}
	return term, held
}

// Shake tells every node that players may be unable to reach this one.
func (n *Node) Shake() {
	n.shakes.Add(1)
	n.renewNow.raise()
}

// Uptime returns for how long the cluster has had a node running. It is not for a Node that is alone.
func (n *Node) Uptime() time.Duration { return time.Since(n.standing.Load().zero) }

// ShakenAt returns the latest Uptime at which some of the cluster may have been out of reach.
func (n *Node) ShakenAt() time.Duration {
	if s := n.standing.Load(); s.shakes == n.shakes.Load() && s.age() < lateAfter*n.period() {
		return s.shakenAt
	}
	return n.Uptime()
}

func (n *Node) period() time.Duration { return n.lease / renewals }

// found makes the installation's row, if this is its first node. The subjects depend on the
// database's own id too, so that a copy of it that is restored for a trial hears nothing.
func (n *Node) found(ctx context.Context) error {
	batch := new(pgx.Batch)
	batch.Queue(`INSERT INTO installation (one, id, epoch, uptime, shaken_at) VALUES (1, $1, 0, 0, 0) ON CONFLICT DO NOTHING`, rand.Text()[:12])
	batch.Queue(`SELECT 'baize.' || id || '-' || oid || '.' FROM installation, pg_database WHERE datname = current_database()`).
		QueryRow(func(row pgx.Row) error { return row.Scan(&n.prefix) })
	return n.db.SendBatch(ctx, batch).Close()
}

// A misfit says why a node cannot run beside those that there are.
type misfit struct{ theirs, ours int }

func (m misfit) Error() string {
	switch {
	case m.ours == 0:
		return "another server is using the database; stop that one, or give every node --nats"
	case m.theirs == 0:
		return "a server without --nats is using the database; stop that one, and give every node --nats"
	}
	return fmt.Sprintf("nodes of another release are using the database (protocol %d; this one speaks %d); stop them all first", m.theirs, m.ours)
}

// awaitAdmission gives a node that is in the way one lease's time to prove dead.
func (n *Node) awaitAdmission(ctx context.Context) error {
	for limit := time.Now().Add(n.lease + n.period()); ; {
		err := n.enter(ctx)
		if !errors.As(err, new(misfit)) || time.Now().After(limit) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(n.period() / 2):
		}
	}
}

// enter begins a term. If no other node is running, the uptime resumes where it stopped.
// A batch is one transaction, sent whole, so a node that freezes holds no lock.
func (n *Node) enter(ctx context.Context) error {
	const misfits = `SELECT protocol FROM nodes WHERE id <> $1 AND (protocol <> $2 OR protocol = 0)`
	next := standing{term: 1, since: time.Now(), renewed: time.Now()}
	if last := n.standing.Load(); last != nil {
		next.term = last.term + 1
	}
	var theirs *int
	batch := new(pgx.Batch)
	batch.Queue(`SELECT FROM installation FOR UPDATE`)
	batch.Queue(`DELETE FROM nodes WHERE id = $1 OR expires_at < `+now, n.id)
	batch.Queue(`UPDATE installation SET epoch = ` + now + ` - uptime WHERE NOT EXISTS (SELECT FROM nodes)`).
		Exec(func(resumed pgconn.CommandTag) error {
			if next.term == 1 {
				n.first = resumed.RowsAffected() > 0
			}
			return nil
		})
	batch.Queue(`SELECT (`+misfits+` LIMIT 1)`, n.id, n.protocol).QueryRow(func(row pgx.Row) error { return row.Scan(&theirs) })
	batch.Queue(`INSERT INTO nodes (id, protocol, linked, late_at, expires_at)
		SELECT $1, $2::bigint, TRUE, `+now+` + $3, `+now+` + $4 WHERE NOT EXISTS (`+misfits+`)`,
		n.id, n.protocol, lateAfter*n.period().Milliseconds(), n.lease.Milliseconds())
	if err := n.db.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	if theirs != nil {
		return misfit{*theirs, n.protocol}
	}
	n.shakes.Add(1)
	return n.survey(ctx, next)
}

// keepLease renews until ctx is done. A node that alone has lost NATS lets its lease expire
// after a while, since the others can neither reach its matches nor take them.
func (n *Node) keepLease(ctx context.Context) {
	for reached := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-n.renewNow:
		case <-time.After(n.period()):
		}
		if !n.cutOff() || !n.standing.Load().outpaced {
			reached = time.Now()
		} else if time.Since(reached) > n.lease {
			n.failing.Store(true)
			continue
		}
		attempt, cancel := context.WithTimeout(ctx, lateAfter*n.period())
		err := n.renew(attempt)
		cancel()
		switch failing := n.failing.Swap(err != nil); {
		case err != nil && !failing && ctx.Err() == nil:
			n.log.Warn("cannot renew the lease", "err", err)
		case err == nil && failing:
			n.log.Info("renewed the lease")
		}
		if err != nil {
			n.shakes.Add(1)
		}
	}
}

func (n *Node) renew(ctx context.Context) error {
	next := *n.standing.Load()
	if next.age() > lateAfter*n.period() {
		next.since = time.Now()
		n.shakes.Add(1)
	}
	next.renewed = time.Now()
	renewed, err := n.db.Exec(ctx, `UPDATE nodes SET linked = $2, late_at = `+now+` + $3, expires_at = `+now+` + $4 WHERE id = $1`,
		n.id, !n.cutOff(), lateAfter*n.period().Milliseconds(), n.lease.Milliseconds())
	if err != nil {
		return err
	}
	if renewed.RowsAffected() == 0 || n.expelled {
		n.log.Warn("joining again, having been taken for dead")
		err := n.enter(ctx)
		n.expelled = err != nil
		return err
	}
	// After an outage of the database every lease has expired. Only a node that has
	// had time to see the others renew theirs can tell that one is dead.
	if time.Since(next.since) >= lateAfter*n.period() {
		if err := n.reap(ctx); err != nil {
			return err
		}
	}
	return n.survey(ctx, next)
}

func (n *Node) reap(ctx context.Context) error {
	// A row that is locked is in a transaction of its frozen node, which will be ended.
	rows, _ := n.db.Query(ctx, `DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE expires_at < `+now+` FOR UPDATE SKIP LOCKED) RETURNING id`)
	dead, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if len(dead) > 0 {
		n.log.Warn("taking nodes for dead", "nodes", dead)
		n.shakes.Add(1)
	}
	return err
}

// survey marks the uptime, shares whatever has gone wrong, and makes next the node's standing.
func (n *Node) survey(ctx context.Context, next standing) error {
	var uptime, shakenAt int64
	shakes, asked := n.shakes.Load(), time.Now()
	shaken := shakes != next.shakes
	if err := n.db.QueryRow(ctx, `
		UPDATE installation SET uptime = `+now+` - epoch, shaken_at = CASE
			WHEN $1 OR EXISTS (SELECT FROM nodes WHERE NOT linked OR late_at < `+now+`) THEN greatest(shaken_at + 1, `+now+` - epoch)
			ELSE shaken_at END
		RETURNING uptime, shaken_at,
			EXISTS (SELECT FROM nodes WHERE NOT linked AND id = $2) AND EXISTS (SELECT FROM nodes WHERE linked AND late_at > `+now+`)`,
		shaken, n.id).Scan(&uptime, &shakenAt, &next.outpaced); err != nil {
		return err
	}
	// The database read its clock between the question and the answer.
	ran := time.Duration(uptime) * time.Millisecond
	if latest := time.Now().Add(-ran); next.zero.Before(asked.Add(-ran-drift)) || next.zero.After(latest.Add(drift)) {
		next.zero = latest
	}
	next.shakenAt, next.shakes = time.Duration(shakenAt)*time.Millisecond, shakes
	last := n.standing.Swap(&next)
	if shaken {
		n.Tell(subjectShaken, nil)
	}
	if n.missed.Swap(false) || last != nil && last.shakenAt != next.shakenAt {
		n.gap.raise()
	}
	return nil
}

func (n *Node) resign() error {
	ended := *n.standing.Load()
	ended.renewed = time.Time{}
	n.standing.Store(&ended)
	n.failing.Store(true)
	ctx, cancel := context.WithTimeout(context.Background(), n.lease)
	defer cancel()
	if _, err := n.db.Exec(ctx, `DELETE FROM nodes WHERE id = $1`, n.id); err != nil {
		return err
	}
	n.shakes.Add(1)
	return n.survey(ctx, ended)
}
