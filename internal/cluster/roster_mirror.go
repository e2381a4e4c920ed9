package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/baize-games/baize/internal/store"
)

const (
	// maxTold keeps a bulletin well within NATS's largest message.
	maxTold = 2000
	// rosterPatience is how long a roster waits for the database.
	rosterPatience = 10 * time.Second
)

// A mirror keeps a roster's copy of the other nodes' entries. It takes each node's
// bulletins in the order of their versions, and reads the database if one is missing.
type mirror struct {
	following sync.Mutex       // is taken before the roster's mu, and guards the rest
	versions  map[string]int64 // by node
	onChange  func(key string, before, after int)
}

// A bulletin tells of one commit.
type bulletin struct {
	Node    string  `json:"node"`
	Version int64   `json:"version"`
	Whole   bool    `json:"whole,omitempty"` // the rows are all that the node has
	Rows    []row   `json:"rows,omitempty"`
	Granted []place `json:"granted,omitempty"` // one more entry each, after the rows
	Reread  bool    `json:"reread,omitempty"`  // there was too much to tell
}

// A row is how many entries a node has at a place.
type row struct {
	place
	Entries int `json:"entries"`
}

func (r *Roster) follow(onChange func(key string, before, after int)) {
	r.following.Lock()
	defer r.following.Unlock()
	r.versions = map[string]int64{}
	r.node.Listen("roster."+r.name, r.hear)
	r.reread()
	r.onChange = onChange
	r.node.OnGap(func() {
		r.mu.Lock()
		r.wake()
		r.mu.Unlock()
		r.following.Lock()
		defer r.following.Unlock()
		r.reread()
	})
}

func (r *Roster) tell(b bulletin) {
	if len(b.Rows) > maxTold {
		b = bulletin{Node: b.Node, Version: b.Version, Reread: true}
	}
	data, _ := json.Marshal(b) // of strings and numbers
	r.node.Tell("roster."+r.name, data)
}

func (r *Roster) hear(data []byte) {
	r.following.Lock()
	defer r.following.Unlock()
	var b bulletin
	err := json.Unmarshal(data, &b)
	// Only the database can say that a node is there: its last words may come after its end.
	switch version, known := r.versions[b.Node]; {
	case err != nil || !known:
		r.reread()
	case b.Version <= version:
	case b.Version > version+1 || b.Reread:
		r.reread()
	default:
		r.apply(b)
	}
}

// reread catches up with every node whose version has changed, and forgets those that have gone.
func (r *Roster) reread() {
	ctx, cancel := context.WithTimeout(context.Background(), rosterPatience)
	defer cancel()
	rows, _ := r.node.work.Query(ctx, `
		SELECT node_id, version, CASE WHEN version IS DISTINCT FROM ($2::jsonb ->> node_id)::bigint THEN (
			SELECT json_agg(json_build_object('key', key, 'member', member, 'entries', entries))
			FROM roster_entries e WHERE roster = name AND e.node_id = rosters.node_id) END
		FROM rosters WHERE name = $1 AND node_id <> $3`, r.name, r.versions, r.node.id)
	found, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (b bulletin, err error) {
		b.Whole = true
		err = row.Scan(&b.Node, &b.Version, &b.Rows)
		return b, err
	})
	if err != nil {
		_ = r.failed(err) // nobody waits
		return
	}
	live := map[string]bool{}
	for _, b := range found {
		if live[b.Node] = true; b.Version != r.versions[b.Node] {
			r.apply(b)
		}
	}
	for node := range r.versions {
		if !live[node] {
			r.apply(bulletin{Node: node, Whole: true})
			delete(r.versions, node)
		}
	}
}

// apply enters a bulletin, and reports each count that it has changed.
func (r *Roster) apply(b bulletin) {
	type change struct{ before, after int }
	changes := map[string]*change{}
	touch := func(p place) place {
		if changes[p.Key] == nil {
			changes[p.Key] = &change{before: r.keys[p.Key].count()}
		}
		return p
	}
	r.mu.Lock()
	if b.Whole {
		for _, p := range r.placesOf(b.Node) {
			r.set(b.Node, touch(p), 0)
		}
	}
	for _, row := range b.Rows {
		r.set(b.Node, touch(row.place), row.Entries)
	}
	for _, p := range b.Granted {
		r.add(b.Node, touch(p), +1)
	}
	for key, c := range changes {
		c.after = r.keys[key].count()
	}
	r.mu.Unlock()

	r.versions[b.Node] = b.Version
	for key, c := range changes {
		if c.before != c.after && r.onChange != nil {
			r.onChange(key, c.before, c.after)
		}
	}
}

// failed has the roster tried again after the node's next renewal, and returns err as an outage.
func (r *Roster) failed(err error) error {
	if _, held := r.node.Term(); held { // or else the node has said why
		r.node.log.Warn("cannot keep a roster", "roster", r.name, "err", err)
	}
	r.node.Missed()
	return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
}
