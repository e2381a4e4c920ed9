package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
)

// ErrUncertain marks a write whose commit failed. It may have been stored all
// the same: whatever was derived from it must be read again.
var ErrUncertain = errors.New("the commit failed, and may or may not have been stored")

// ErrClosed is returned by a Write that came after Close.
var ErrClosed = errors.New("the database is closed")

// ErrUnavailable marks a failure to reach PostgreSQL, which is worth another try. A Write that
// ends in it has stored nothing, unless it is also ErrUncertain.
var ErrUnavailable = errors.New("the database is unavailable")

// An Executor runs statements as well as queries.
type Executor interface {
	Reader
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

// Tx is one caller's part of a commit.
type Tx struct {
	tx    Executor
	watch *watch

	at, after []func() // the commit

	row  *sql.Row // the latest of each kind, for closeRows
	rows *sql.Rows
}

// QueryContext implements [Reader].
func (tx *Tx) QueryContext(ctx context.Context, query string, args ...any) (_ *sql.Rows, err error) {
	tx.rows, err = tx.tx.QueryContext(ctx, query, args...)
	return tx.rows, err
}

// QueryRowContext implements [Reader].
func (tx *Tx) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	tx.row = tx.tx.QueryRowContext(ctx, query, args...)
	return tx.row
}

// closeRows ends a query that a panic has left unread. Its connection could
// never be given back, and on SQLite no other write would be made.
func (tx *Tx) closeRows() {
	if tx.row != nil {
		_ = tx.row.Scan()
	}
	if tx.rows != nil {
		_ = tx.rows.Close()
	}
}

// Exec runs a statement.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) error {
	_, err := tx.tx.ExecContext(ctx, query, args...)
	return err
}

// AfterCommit arranges for f to run once the transaction is on disk, in the
// goroutine that called Write. It does not run if the write fails.
func (tx *Tx) AfterCommit(f func()) { tx.after = append(tx.after, f) }

// AtCommit is AfterCommit for what must come first: on SQLite, before any later write
// begins. So f is bound by the rules for a Write's work.
func (tx *Tx) AtCommit(f func()) { tx.at = append(tx.at, f) }

func callEach(functions []func()) {
	for _, f := range functions {
		f()
	}
}

type job struct {
	ctx  context.Context
	work func(context.Context, *Tx) error
	tx   Tx
	err  error
	done chan struct{}

	turn          string
	readCommitted bool
}

// Write runs work atomically, as if no other write ran meanwhile, and returns once it is
// on disk. If work returns an error, its changes alone are undone and Write
// returns that error.
//
// Work may be run more than once, and only the last run counts. So it starts afresh whatever
// it hands to its caller, and leaves other changes of memory to AfterCommit. It must give up
// when a statement fails, and read one query's rows before it runs the next.
//
// All writes may be waiting while work runs: it must do nothing slow, take no lock whose
// holder may be writing, and not call Write. Once begun it cannot be cancelled,
// since that would interrupt the other writes in its commit; it must run its
// statements with the context it is given.
func (db *DB) Write(ctx context.Context, work func(context.Context, *Tx) error) error {
	return db.write(ctx, &job{work: work})
}

// WriteInTurn is a Write for work that is bound to touch the same rows as other work of the
// same name, on any node. Such writes queue, which is quicker than to conflict and try again.
func (db *DB) WriteInTurn(ctx context.Context, name string, work func(context.Context, *Tx) error) error {
	return db.write(ctx, &job{work: work, turn: name})
}

// WriteReadCommitted is a Write that takes its own locks. On PostgreSQL each of its statements sees
// what was committed before it, and it is outside the order that Writes keep among themselves.
func (db *DB) WriteReadCommitted(ctx context.Context, work func(context.Context, *Tx) error) error {
	return db.write(ctx, &job{work: work, readCommitted: true})
}

func (db *DB) write(ctx context.Context, j *job) (err error) {
	if j.ctx = context.WithoutCancel(ctx); db.twice.Load() {
		j.work = afterRehearsal(j.work)
	}
	if !db.Postgres() {
		err = db.writeInGroup(ctx, j)
	} else if err = db.writeWithRetries(ctx, j); err == nil {
		callEach(j.tx.at)
	}
	if err == nil {
		callEach(j.tx.after)
	}
	return err
}

// RunTwice has each later Write run its work, undo it and run it again. It is for tests,
// in which conflicts are too rare to find out work that cannot bear it.
func (db *DB) RunTwice() { db.twice.Store(true) }

func afterRehearsal(work func(context.Context, *Tx) error) func(context.Context, *Tx) error {
	return func(ctx context.Context, tx *Tx) error {
		if err := tx.Exec(ctx, "SAVEPOINT rehearsal"); err != nil {
			return err
		}
		_ = work(ctx, &Tx{tx: tx.tx}) // whatever it says, it says again
		if err := tx.Exec(ctx, "ROLLBACK TO SAVEPOINT rehearsal"); err != nil {
			return err
		}
		return work(ctx, tx)
	}
}

// Exec is a Write of one statement.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(ctx context.Context, tx *Tx) error { return tx.Exec(ctx, query, args...) })
}

// Direct runs each statement by itself, in one round trip, and commits it: with Select, it
// can run an UPDATE that is RETURNING. It has connections of its own, so it does not queue
// behind Writes on PostgreSQL, where it is READ COMMITTED, ends with its context, and is outside the
// order that Writes keep among themselves. A statement that ends in ErrUnavailable or with
// its context may have been stored.
func (db *DB) Direct() Executor { return db.direct }

// call confines a panic to the write that caused it, as net/http does for a
// request.
func (j *job) call() (err error) {
	defer j.tx.closeRows()
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", p, debug.Stack())
		}
	}()
	return j.work(j.ctx, &j.tx)
}
