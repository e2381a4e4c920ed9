package match

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/store"
)

// A journal takes the moves of all matches, and stores as one row however many arrive
// during a commit. In the log each would dirty a page of its own, since that is kept in
// order of matches. A match's lines move there together, later: when it ends, has anything
// else to store, or has left them here for long. Until then they are as durable here.
type journal struct {
	hands pool.Hands // commit, and go on with the moves that were waiting

	mu      sync.Mutex
	open    *batch             // that moves are being added to, if any
	latest  int64              // the number of the last batch
	oldest  int64              // no batch below this is stored
	unsaved map[string]*traces // by match
}

// traces say where the lines are that a match may not have in its log.
type traces struct {
	since   time.Time
	batches []int64 // rising; one whose commit failed may not exist
}

type batch struct {
	number  int64
	lines   []byte
	leaving []*match // whose unsaved lines go to their logs instead
	waiting []func(error)
}

var spareBatches = sync.Pool{New: func() any { return new(batch) }}

// A writer is [store.DB.Write].
type writer func(context.Context, func(context.Context, *store.Tx) error) error

// openJournal finds the lines that a server left behind when it was killed.
func openJournal(ctx context.Context, r store.Reader) (*journal, error) {
	batches, err := store.Select(ctx, r, func(b *batch) []any { return []any{&b.number, &b.lines} },
		`SELECT batch, lines FROM match_journal ORDER BY batch`)
	j := &journal{unsaved: map[string]*traces{}}
	for _, b := range batches {
		j.latest = b.number
		for text := range bytes.Lines(b.lines) {
			id, _, _ := bytes.Cut(text, []byte(" "))
			j.trace(string(id), b.number)
		}
	}
	if len(batches) == 0 {
		j.oldest = j.latest + 1
	}
	return j, err
}

func (j *journal) trace(id string, batch int64) {
	t := j.unsaved[id]
	if t == nil {
		t = &traces{since: time.Now()}
		j.unsaved[id] = t
	}
	t.batches = append(t.batches, batch)
}

// untrace forgets a batch whose commit failed, so that a full disk does not pile those up.
func (j *journal) untrace(id string, batch int64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	t := j.unsaved[id]
	if t.batches = slices.DeleteFunc(t.batches, func(n int64) bool { return n == batch }); len(t.batches) == 0 {
		delete(j.unsaved, id)
	}
}

// add stores the latest line of a match, which must stay locked until the result has been
// passed to then. A batch takes moves until its turn to be written comes.
func (j *journal) add(write writer, m *match, then func(error)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	b := j.open
	if b == nil {
		b = spareBatches.Get().(*batch)
		j.latest++
		b.number, j.open = j.latest, b
		j.hands.Do(func() { j.commit(write, b) })
	}
	if b.waiting = append(b.waiting, then); m.unsaved.count >= mostUnsaved {
		b.leaving = append(b.leaving, m)
		return
	}
	b.lines = append(append(append(b.lines, m.ID...), ' '), m.unsaved.lastLine()...)
	j.trace(m.ID, b.number)
}

func (j *journal) commit(write writer, b *batch) {
	err := write(context.Background(), func(ctx context.Context, tx *store.Tx) error {
		j.seal(b)
		return b.save(ctx, tx)
	})
	j.seal(b) // if its turn never came
	for i := 0; i < len(b.leaving) && err == nil; i++ {
		b.leaving[i].unsaved.clear()
		j.saved(b.leaving[i].ID)
	}
	for _, then := range b.waiting {
		j.hands.Do(func() { then(err) })
	}
	clear(b.leaving)
	clear(b.waiting)
	b.lines, b.leaving, b.waiting = b.lines[:0], b.leaving[:0], b.waiting[:0]
	spareBatches.Put(b)
}

func (b *batch) save(ctx context.Context, tx *store.Tx) error {
	for _, m := range b.leaving {
		if err := m.saveLines(ctx, tx); err != nil {
			return err
		}
	}
	if len(b.lines) == 0 {
		return nil
	}
	return tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES ($1, $2)`, b.number, b.lines)
}

func (j *journal) seal(b *batch) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.open == b {
		j.open = nil
	}
}

// batchesOf returns the batches that may hold lines which a match's log lacks.
func (j *journal) batchesOf(id string) []int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	if t := j.unsaved[id]; t != nil {
		return slices.Clone(t.batches)
	}
	return nil
}

// linesOf returns a match's lines, oldest first. Some may be in its log already, or have
// been taken back. The match must be locked.
func (j *journal) linesOf(ctx context.Context, r store.Reader, id string) (lines [][]byte, err error) {
	prefix := []byte(id + " ")
	for _, number := range j.batchesOf(id) {
		var all []byte
		switch err := r.QueryRowContext(ctx, `SELECT lines FROM match_journal WHERE batch = $1`, number).Scan(&all); {
		case errors.Is(err, sql.ErrNoRows):
			j.untrace(id, number)
		case err != nil:
			return nil, err
		}
		for text := range bytes.Lines(all) {
			if text, own := bytes.CutPrefix(text, prefix); own {
				lines = append(lines, text)
			}
		}
	}
	return lines, nil
}

// saved notes that all of a match's lines are in its log. The match must be locked.
func (j *journal) saved(id string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	delete(j.unsaved, id)
}

// waiting returns the matches that have had lines here since before a time.
func (j *journal) waiting(before time.Time) (ids []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for id, t := range j.unsaved {
		if t.since.Before(before) {
			ids = append(ids, id)
		}
	}
	return ids
}

// trim deletes the batches that no match needs. One that is open has no row yet, or is traced.
func (j *journal) trim(ctx context.Context, write writer) error {
	j.mu.Lock()
	needed := j.latest + 1
	for _, t := range j.unsaved {
		needed = min(needed, t.batches[0])
	}
	idle := needed == j.oldest
	j.mu.Unlock()
	if idle {
		return nil
	}
	err := write(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.Exec(ctx, `DELETE FROM match_journal WHERE batch < $1`, needed)
	})
	if err == nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.oldest = needed
	}
	return err
}
