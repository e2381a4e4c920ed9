package cluster

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// maxClaims bounds a commit's claims, and so how long it keeps other nodes' waiting.
const maxClaims = 256

// An outbox holds what a roster has yet to store. One goroutine at a time empties it, so
// all that gathers during one commit shares the next. The roster's mu guards it.
type outbox struct {
	unsent  map[place]bool
	claims  []*claim
	sending bool
	version int64 // rises with each commit
	term    int64 // in which the node's rows were last known to be right; 0 after a failure
}

// A claim is a call of Admit, which waits for its verdict.
type claim struct {
	place
	limit   int
	granted bool
	verdict chan error
}

// A shipment is one commit.
type shipment struct {
	bulletin
	term   int64
	claims []*claim
}

func (r *Roster) claim(ctx context.Context, p place, limit int) error {
	c := &claim{place: p, limit: limit, verdict: make(chan error, 1)}
	r.mu.Lock()
	r.claims = append(r.claims, c)
	r.wake()
	r.mu.Unlock()
	select {
	case err := <-c.verdict:
		return err
	case <-ctx.Done():
		go func() {
			if <-c.verdict == nil {
				r.Leave(p.Key, p.Member)
			}
		}()
		return ctx.Err()
	}
}

// wake has the outbox emptied. The caller holds mu.
func (r *Roster) wake() {
	if r.sending {
		return
	}
	r.sending = true
	go func() {
		for s := r.pack(true); s != nil; {
			err := r.store(s)
			r.settle(s, err)
			s = r.pack(err == nil)
		}
	}()
}

// pack returns the next shipment, or nil. After a failure only claims, which someone waits
// for, are worth trying at once: the rest is left to the gap that follows.
func (r *Roster) pack(eager bool) *shipment {
	r.mu.Lock()
	defer r.mu.Unlock()
	term, _ := r.node.Term()
	whole := term != r.term
	if r.sending = len(r.claims) > 0 || eager && (whole || len(r.unsent) > 0); !r.sending {
		return nil
	}
	r.version++
	n := min(len(r.claims), maxClaims)
	s := &shipment{Node: r.node.id, Version: r.version, Whole: whole, term: term, claims: r.claims[:n]}
	if whole {
		for _, p := range r.placesOf(here) {
			r.unsent[p] = true
		}
	}
	for p := range r.unsent {
		s.Rows = append(s.Rows, row{p, r.entries(here, p)})
	}
	r.unsent, r.claims = map[place]bool{}, slices.Clone(r.claims[n:])
	return s
}

// store commits a shipment, and notes which claims were granted. A batch is one
// transaction, sent whole, so a node that freezes holds no lock.
func (r *Roster) store(s *shipment) error {
	var keys, members, claimed []string
	var entries []int
	for _, row := range s.Rows {
		keys, members, entries = append(keys, row.Key), append(members, row.Member), append(entries, row.Entries)
	}
	for _, c := range s.claims {
		claimed = append(claimed, c.Key)
	}
	batch := new(pgx.Batch)
	// A batch that was given up on, and that arrives after a later one, fails here on a null.
	batch.Queue(`
		INSERT INTO rosters (name, node_id, version) VALUES ($1, $2, $3)
		ON CONFLICT (node_id, name) DO UPDATE SET version = CASE WHEN rosters.version < $3 THEN $3 END`, r.name, s.Node, s.Version)
	if s.Whole {
		batch.Queue(`DELETE FROM roster_entries WHERE roster = $1 AND node_id = $2`, r.name, s.Node)
	}
	// These have no join, whose plan for a table that was once empty would read all of the node's rows.
	batch.Queue(`
		INSERT INTO roster_entries (roster, node_id, key, member, entries) SELECT $1, $2, * FROM unnest($3::text[], $4::text[], $5::bigint[])
		ON CONFLICT (key, roster, member, node_id) DO UPDATE SET entries = excluded.entries`, r.name, s.Node, keys, members, entries)
	batch.Queue(`DELETE FROM roster_entries WHERE roster = $1 AND node_id = $2 AND key = ANY ($3) AND entries = 0`, r.name, s.Node, keys)
	// Claims on one key take turns, across nodes. Keys share 64 locks, which all take in one order.
	batch.Queue(`
		SELECT pg_advisory_xact_lock(hashtext($1), stripe)
		FROM (SELECT DISTINCT hashtext(key) & 63 AS stripe FROM unnest($2::text[]) AS key ORDER BY 1) AS stripes`, r.name, claimed)
	for _, c := range s.claims {
		batch.Queue(`
			INSERT INTO roster_entries AS e (roster, node_id, key, member, entries)
			SELECT $1::text, $2::text, $3::text, $4::text, 1 FROM roster_entries WHERE roster = $1 AND key = $3
			HAVING count(DISTINCT member) FILTER (WHERE member NOT IN ('', $4)) + coalesce(sum(entries) FILTER (WHERE member = ''), 0) < $5::bigint
			ON CONFLICT (key, roster, member, node_id) DO UPDATE SET entries = e.entries + 1`, r.name, s.Node, c.Key, c.Member, c.limit).
			Exec(func(tag pgconn.CommandTag) error {
				c.granted = tag.RowsAffected() > 0
				return nil
			})
	}
	ctx, cancel := context.WithTimeout(context.Background(), rosterPatience)
	defer cancel()
	return r.node.work.SendBatch(ctx, batch).Close()
}

// settle enters the claims that were granted, tells the other nodes, and gives the verdicts.
func (r *Roster) settle(s *shipment, err error) {
	r.mu.Lock()
	r.term = s.term
	if err != nil {
		r.term = 0
	}
	for _, c := range s.claims {
		if err == nil && c.granted {
			r.add(here, c.place, +1)
			s.Granted = append(s.Granted, c.place)
		}
	}
	r.mu.Unlock()
	if err != nil {
		err = r.failed(err)
	} else {
		r.tell(s.bulletin)
	}
	for _, c := range s.claims {
		if err == nil && !c.granted {
			c.verdict <- ErrFull
		} else {
			c.verdict <- err
		}
	}
}
