package store

import (
	"context"
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Patience is how long after another process's commit a [Memo] may still go by what was
	// there before. Close waits it out, so a command that has ended has taken effect.
	Patience = 25 * time.Millisecond
	// memoLife is about how long an answer is kept.
	memoLife = time.Minute
)

// A watch knows what the commits to a SQLite database have touched. It numbers them from 1.
type watch struct {
	ended   atomic.Int64       // the latest commit that is over, however it went
	touched [1024]atomic.Int64 // the latest to touch a subject, by the subject's hash

	foreign  atomic.Int64              // the latest to find that another process had written
	lookedAt atomic.Pointer[time.Time] // for that; nil before the first commit
	version  int64
}

var subjectSeed = maphash.MakeSeed()

func (w *watch) of(subject string) *atomic.Int64 {
	return &w.touched[maphash.String(subjectSeed, subject)%uint64(len(w.touched))]
}

// look checks for other processes' writes, as part of a commit.
func (w *watch) look(ctx context.Context, tx Reader) error {
	if at := w.lookedAt.Load(); at != nil && time.Since(*at) < Patience/4 {
		return nil
	}
	now, before := time.Now(), w.version
	if err := tx.QueryRowContext(ctx, `PRAGMA data_version`).Scan(&w.version); err != nil {
		return err
	}
	if w.version != before {
		w.foreign.Store(w.ended.Load() + 1)
	}
	w.lookedAt.Store(&now)
	return nil
}

// vouches reports whether nothing has changed about a subject since a commit.
func (w *watch) vouches(subject string, since int64) bool {
	at := w.lookedAt.Load()
	return at != nil && time.Since(*at) < Patience && max(w.foreign.Load(), w.of(subject).Load()) <= since
}

// Touch says that the write changes what a [Memo] may know about a subject.
func (tx *Tx) Touch(subject string) {
	if w := tx.watch; w != nil {
		w.of(subject).Store(w.ended.Load() + 1)
	}
}

// A Memo spares a busy server a query that it would make again and again. Each answer is
// about a subject, which every write that could change it must [Tx.Touch].
//
// Only a server that is committing all the time learns for nothing that no other process
// has written. An idle one makes the query, as does any on PostgreSQL.
type Memo[Answer any] struct {
	watch *watch

	mu          sync.Mutex
	recent, old map[string]*note[Answer]
	turnedAt    time.Time
}

type note[Answer any] struct {
	answer  Answer
	subject string
	asOf    int64
}

// NewMemo returns a Memo of a database's answers.
func NewMemo[Answer any](db *DB) *Memo[Answer] { return &Memo[Answer]{watch: db.watch} }

// Get returns what ask would. Errors are not remembered.
func (m *Memo[Answer]) Get(key string, ask func() (_ Answer, subject string, _ error)) (_ Answer, err error) {
	if m.watch == nil {
		answer, _, err := ask()
		return answer, err
	}
	if n := m.find(key); n != nil && m.watch.vouches(n.subject, n.asOf) {
		return n.answer, nil
	}
	n := &note[Answer]{asOf: m.watch.ended.Load()}
	if n.answer, n.subject, err = ask(); err == nil {
		m.keep(key, n)
	}
	return n.answer, err
}

func (m *Memo[Answer]) find(key string) *note[Answer] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.turnedAt) > memoLife {
		m.recent, m.old, m.turnedAt = map[string]*note[Answer]{}, m.recent, time.Now()
	}
	if n := m.recent[key]; n != nil {
		return n
	}
	return m.old[key]
}

func (m *Memo[Answer]) keep(key string, n *note[Answer]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.recent[key] = n
}
