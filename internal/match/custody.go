package match

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// A custody is how a Service holds its matches: by itself, as sole does, or as one of
// several nodes, as shared does. Whatever is given a slot or a match needs it locked.
type custody interface {
	// open gives a slot its match, if it has none that is fit to use.
	open(ctx context.Context, id string, sl *slot) error
	// refresh brings an open match up to what has been committed, on any node.
	refresh(ctx context.Context, sl *slot) error
	// owns reports whether this node is the one to change an open match.
	owns(m *match) bool
	// follows reports whether anyone here may be waiting to hear of a match.
	follows(id string) bool

	// begin is part of the write that makes a match.
	begin(ctx context.Context, tx *store.Tx, m *match) error
	// append stores a match's latest line, when it has nothing else to store, or returns errUnjournalled.
	append(ctx context.Context, m *match) error
	// save commits any other work on a match. Players have nothing to see of it unless it is shown.
	save(ctx context.Context, m *match, shown bool, work func(context.Context, *store.Tx) error) error
	// touched spreads the word of a write that has called touch.
	touched(id string)

	// deliver takes an order to the node that owns its match, and absorb catches up with what came of it.
	deliver(ctx context.Context, o order) (outcome, error)
	absorb(ctx context.Context, sl *slot, update []byte) error
	// run does the chores until ctx is done.
	run(ctx context.Context)
}

// touch is part of any write that changes a match behind its owner's back. It outdates
// every node's copy, so that none can be committed.
func touch(ctx context.Context, tx *store.Tx, id string) error {
	return tx.Exec(ctx, `UPDATE match_owners SET fence = fence + 1 WHERE match_id = $1`, id)
}

// sole is the custody of a server that has its database to itself. What it has in memory is the latest.
type sole struct{ *Service }

func (s sole) open(ctx context.Context, id string, sl *slot) (err error) {
	if sl.match == nil {
		sl.match, _, err = s.load(ctx, id)
	}
	return err
}

// begin keeps the match as it was dealt. No later write can have outdated it yet.
func (s sole) begin(_ context.Context, tx *store.Tx, m *match) error {
	tx.AtCommit(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.slots[m.ID] == nil { // or someone was quicker, and is loading it
			m.unsaved.clear()
			s.slots[m.ID] = &slot{match: m}
		}
	})
	return nil
}

// append leaves the line for the journal's next write.
func (s sole) append(context.Context, *match) error {
	s.db.Enlarge()
	return errUnjournalled
}

func (s sole) save(ctx context.Context, _ *match, _ bool, work func(context.Context, *store.Tx) error) error {
	return s.write(ctx, work)
}

func (s sole) run(ctx context.Context) { s.every(ctx, markEvery, s.markClock) }

func (sole) refresh(context.Context, *slot) error            { return nil }
func (sole) owns(*match) bool                                { return true }
func (sole) follows(string) bool                             { return true }
func (sole) touched(string)                                  {}
func (sole) deliver(context.Context, order) (outcome, error) { return outcome{}, errElsewhere }
func (sole) absorb(context.Context, *slot, []byte) error     { return nil }
