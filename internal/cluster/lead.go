package cluster

import (
	"context"
	"time"
)

// Lead runs work on one node at a time, until ctx is done. The context that work is given
// ends if the node loses its lease; work must then return, and is run again by whichever
// node leads next. If it returns for any other reason, so does Lead.
//
// A node that wakes from a freeze may go on for a moment before it notices, so whatever
// must not happen twice has to be checked in the transaction that does it.
func (n *Node) Lead(ctx context.Context, name string, work func(context.Context)) {
	if n.IsAlone() {
		work(ctx)
		return
	}
	for {
		if term, held := n.Term(); held && n.elect(ctx, name) {
			if finished := n.during(ctx, term, work); finished {
				n.abdicate(context.WithoutCancel(ctx), name)
				return
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(n.period()):
		}
	}
}

// elect reports whether this node leads. A failure is one to renew the lease too, and is logged there.
func (n *Node) elect(ctx context.Context, name string) (leads bool) {
	ctx, cancel := context.WithTimeout(ctx, n.period())
	defer cancel()
	err := n.db.QueryRow(ctx, `
		WITH won AS (INSERT INTO leaders (name, node_id) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1)
		SELECT EXISTS (SELECT FROM won) OR EXISTS (SELECT FROM leaders WHERE name = $1 AND node_id = $2)`, name, n.id).Scan(&leads)
	return err == nil && leads
}

func (n *Node) abdicate(ctx context.Context, name string) {
	ctx, cancel := context.WithTimeout(ctx, n.period())
	defer cancel()
	_, _ = n.db.Exec(ctx, `DELETE FROM leaders WHERE name = $1 AND node_id = $2`, name, n.id) // or it goes with the lease
}

// during runs work for as long as a term lasts, and reports whether work ended first.
func (n *Node) during(ctx context.Context, term int64, work func(context.Context)) (finished bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	for {
		s := n.standing.Load()
		left := n.lease - s.age()
		if s.term != term || left <= 0 {
			cancel()
			<-done
			return false
		}
		select {
		case <-done:
			return true
		case <-time.After(min(left, n.period())):
		}
	}
}
