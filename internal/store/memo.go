package store

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Patience is how long after another process's commit a [Memo] may still go by what was
	// there before, outside a write. Close waits it out, so a command that has ended has taken effect.
	Patience = 25 * time.Millisecond
	// memoLife is about how long an answer is kept.
	memoLife = time.Minute
)

// A watch knows what the writes to a SQLite database have touched. Its time goes up by one
// with each touch.
type watch struct {
	now     int64                 // only the writer's goroutine may use it
	attempt int64                 // likewise; it goes up with each transaction, and whenever part of one is undone
	settled atomic.Int64          // when the last commit ended, however it went
	touched [1 << 15]atomic.Int64 // when a subject last was, by its hash

	foreign  atomic.Int64              // when another process was last found to have written
	lookedAt atomic.Pointer[time.Time] // for that; nil before the first commit
	version  int64
}

var subjectSeed = maphash.MakeSeed()

func (w *watch) of(subject string) *atomic.Int64 {
	return &w.touched[maphash.String(subjectSeed, subject)%uint64(len(w.touched))]
}

func (w *watch) stamp(latest *atomic.Int64) {
	w.now++
	latest.Store(w.now)
}

// look checks for other processes' writes, at the start of a commit.
func (w *watch) look(ctx context.Context, tx Reader) error {
	now, before := time.Now(), w.version
	if err := tx.QueryRowContext(ctx, `PRAGMA data_version`).Scan(&w.version); err != nil {
		return err
	}
	if w.version != before {
		w.stamp(&w.foreign)
	}
	w.lookedAt.Store(&now)
	return nil
}

// vouches reports whether nothing has changed about some subjects since a time.
func (w *watch) vouches(subjects []string, since int64) bool {
	at := w.lookedAt.Load()
	return at != nil && time.Since(*at) < Patience && w.foreign.Load() <= since &&
		!slices.ContainsFunc(subjects, func(subject string) bool { return w.of(subject).Load() > since })
}

// Touch says that the write changes what a [Memo] may know about a subject. The write must
// not ask a Memo about it between the change and the Touch, whichever comes first.
func (tx *Tx) Touch(subject string) {
	if w := tx.watch; w != nil {
		w.stamp(w.of(subject))
	}
}

// A Memo spares a busy server a query that it would make again and again. The zero Memo is
// ready for use, with one database. Its answers are shared, so nobody may change what they point to.
//
// Only a server that is committing all the time learns for nothing that no other process
// has written. An idle one makes the query outside writes, and one on PostgreSQL always.
type Memo[Answer any] struct {
	mu          sync.Mutex
	recent, old map[string]*note[Answer]
	turnedAt    time.Time

	// Only the writer's goroutine may use what it has been told in its current attempt.
	told   map[string]*note[Answer]
	toldIn int64
}

// A Fact is an answer as a [Memo] keeps it.
type Fact[Answer any] struct {
	Answer   Answer
	Keys     []string // the questions that it answers
	Subjects []string // every write that could change it must [Tx.Touch] one of these
}

type note[Answer any] struct {
	answer   Answer
	subjects []string
	asOf     int64
}

func (f Fact[Answer]) note(asOf int64) *note[Answer] {
	return &note[Answer]{f.Answer, f.Subjects, asOf}
}

// watchOf returns nil on PostgreSQL, and for a [Read], whose state may be older than what is known.
func watchOf(r Reader) *watch {
	switch r := r.(type) {
	case *DB:
		return r.watch
	case *Tx:
		return r.watch
	}
	return nil
}

// Known returns the answer that r would give, if that takes no query.
func (m *Memo[Answer]) Known(r Reader, key string) (answer Answer, known bool) {
	w := watchOf(r)
	if w == nil {
		return answer, false
	}
	n := m.find(key)
	if _, writing := r.(*Tx); writing && m.toldIn == w.attempt {
		n = cmp.Or(m.told[key], n)
	}
	if n == nil || !w.vouches(n.subjects, n.asOf) {
		return answer, false
	}
	return n.answer, true
}

// Get returns the answer that ask would read from r. Errors are not remembered.
func (m *Memo[Answer]) Get(r Reader, key string, ask func() (Fact[Answer], error)) (Answer, error) {
	w := watchOf(r)
	if w == nil {
		fact, err := ask()
		return fact.Answer, err
	}
	if answer, known := m.Known(r, key); known {
		return answer, nil
	}
	asOf := w.settled.Load()
	fact, err := ask()
	switch tx, writing := r.(*Tx); {
	case err != nil:
	case writing:
		m.Tell(tx, fact)
	default:
		m.keep(fact.Keys, fact.note(asOf))
	}
	return fact.Answer, err
}

// Tell gives the Memo a fact that holds at this point of a write. The writes that share its
// commit can use it at once, and everyone else once it is committed.
func (m *Memo[Answer]) Tell(tx *Tx, fact Fact[Answer]) {
	w := tx.watch
	if w == nil {
		return
	}
	if m.toldIn != w.attempt {
		m.told, m.toldIn = map[string]*note[Answer]{}, w.attempt
	}
	n := fact.note(w.now)
	for _, key := range fact.Keys {
		m.told[key] = n
	}
	tx.AtCommit(func() { m.keep(fact.Keys, n) })
}

// Forget frees the answers to questions that are unlikely to be asked again.
func (m *Memo[Answer]) Forget(keys ...string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, key := range keys {
		delete(m.recent, key)
		delete(m.old, key)
	}
}

func (m *Memo[Answer]) find(key string) *note[Answer] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if n := m.recent[key]; n != nil {
		return n
	}
	return m.old[key]
}

func (m *Memo[Answer]) keep(keys []string, n *note[Answer]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Since(m.turnedAt) > memoLife {
		m.recent, m.old, m.turnedAt = map[string]*note[Answer]{}, m.recent, time.Now()
	}
	for _, key := range keys {
		m.recent[key] = n
	}
}
