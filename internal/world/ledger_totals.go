package world

import (
	"fmt"
	"math/rand/v2"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

const (
	// A flow's total is kept in so many rows, of which a transaction writes any one.
	shards = 32
	// maxShard bounds what one source may ever make of an item to 2^53. Sums over all
	// sources then fit an int64.
	maxShard = (1<<53 - 1) / shards
)

var errTooMuch = refusal.New(refusal.Conflict, "world_full", "The world cannot hold any more of that.")

// pending is what follows from a transaction's dealings, in rows that many commands share. It is
// posted at the end: once, however many dealings there were, and locked only for the commit.
type pending struct {
	totals map[flowOf]*shard
	stones map[int64]int64 // by character, to be ranked
}

type flowOf struct {
	flow flow
	item string
}

// A shard is a row of world_flows.
type shard struct{ number, created, destroyed int64 }

// record counts goods that a flow has made or destroyed. It changes nothing if it refuses.
func (t *txn) record(f flow, item string, created, destroyed int64) error {
	switch {
	case created < 0:
		return fmt.Errorf("%s would make %d %s", f, created, item)
	case created == 0 && destroyed == 0:
		return nil
	case t.pending.totals == nil:
		t.pending.totals = map[flowOf]*shard{}
	}
	s := t.pending.totals[flowOf{f, item}]
	if s == nil {
		s = &shard{number: rand.Int64N(shards)}
		err := t.row(`SELECT created, destroyed FROM world_flows WHERE item = $1 AND flow = $2 AND shard = $3`, item, f, s.number).Scan(&s.created, &s.destroyed)
		if store.OrMissing(err, nil) != nil {
			return err
		}
		t.pending.totals[flowOf{f, item}] = s
	}
	if created > 0 && created > maxShard-s.created {
		return errTooMuch
	}
	s.created, s.destroyed = s.created+created, s.destroyed+destroyed
	return nil
}

func (t *txn) noteBalance(h holder, item string, balance int64) {
	if h.kind != characterKind || item != Stone {
		return
	}
	if t.pending.stones == nil {
		t.pending.stones = map[int64]int64{}
	}
	t.pending.stones[h.id] = balance
}

// post writes what is pending.
func (t *txn) post() error {
	for of, s := range t.pending.totals {
		err := t.exec(`
			INSERT INTO world_flows (item, flow, shard, created, destroyed) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (item, flow, shard) DO UPDATE SET created = $4, destroyed = $5`, of.item, of.flow, s.number, s.created, s.destroyed)
		if err != nil {
			return err
		}
	}
	return ByStones.ladder().RescoreAll(t.ctx, t.tx, t.pending.stones)
}
