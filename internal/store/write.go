package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// maxGroup bounds how many writes share a commit, and so how long the first of
// them waits for the last.
const maxGroup = 256

// ErrUncertain marks a write whose commit failed. It may have been stored all
// the same: whatever was derived from it must be read again.
var ErrUncertain = errors.New("the commit failed, and may or may not have been stored")

// ErrClosed is returned by a Write that came after Close.
var ErrClosed = errors.New("the database is closed")

// Tx is one caller's part of a commit.
type Tx struct {
	Reader
	tx    *sql.Tx
	after []func()
}

// Exec runs a statement.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) error {
	_, err := tx.tx.ExecContext(ctx, query, args...)
	return err
}

// AfterCommit arranges for f to run once the transaction is on disk, in the
// goroutine that called Write. It does not run if the write fails.
func (tx *Tx) AfterCommit(f func()) { tx.after = append(tx.after, f) }

type job struct {
	ctx  context.Context
	work func(context.Context, *Tx) error
	tx   Tx
	err  error
	done chan struct{}
}

// Write runs work atomically, after every earlier write, and returns once it is
// on disk. If work returns an error, its changes alone are undone and Write
// returns that error.
//
// All writes wait while work runs: it must do nothing slow, take no lock whose
// holder may be writing, and not call Write. Once begun it cannot be cancelled,
// since that would interrupt the other writes in its commit; it must run its
// statements with the context it is given.
func (db *DB) Write(ctx context.Context, work func(context.Context, *Tx) error) error {
	j := &job{ctx: context.WithoutCancel(ctx), work: work, done: make(chan struct{})}
	select {
	case db.jobs <- j:
	case <-db.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	<-j.done
	if j.err != nil {
		return j.err
	}
	for _, f := range j.tx.after {
		f()
	}
	return nil
}

// Exec is a Write of one statement.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	return db.Write(ctx, func(ctx context.Context, tx *Tx) error { return tx.Exec(ctx, query, args...) })
}

func (db *DB) writeLoop() {
	defer close(db.closed)
	for {
		select {
		case first := <-db.jobs:
			group := db.gather(first)
			began := time.Now()
			err := db.commit(group)
			if db.OnCommit != nil {
				db.OnCommit(len(group), time.Since(began), err)
			}
			for _, j := range group {
				// Even a refusal is withdrawn: it may rest on an earlier
				// write of the group that is now lost.
				if err != nil {
					j.err = fmt.Errorf("%w: %w", ErrUncertain, err)
				}
				close(j.done)
			}
		case <-db.closing:
			return
		}
	}
}

// gather takes the writes that queued up during the last commit. It never waits
// for more, so groups grow with load and cost a lone writer nothing.
func (db *DB) gather(first *job) []*job {
	group := []*job{first}
	for len(group) < maxGroup {
		select {
		case j := <-db.jobs:
			group = append(group, j)
		default:
			return group
		}
	}
	return group
}

func (db *DB) commit(group []*job) error {
	tx, err := db.writer.Begin()
	if err != nil {
		return err
	}
	for _, j := range group {
		if err := j.runIn(tx); err != nil {
			return errors.Join(err, j.err, tx.Rollback())
		}
	}
	return tx.Commit()
}

// runIn runs the job under a savepoint. The job's own error goes to j.err; the
// error returned is one that spoils the whole transaction.
func (j *job) runIn(tx *sql.Tx) error {
	if _, err := tx.Exec("SAVEPOINT job"); err != nil {
		return err
	}
	j.tx = Tx{Reader: tx, tx: tx}
	if j.err = j.call(); j.err != nil {
		if _, err := tx.Exec("ROLLBACK TO SAVEPOINT job"); err != nil {
			return err
		}
	}
	_, err := tx.Exec("RELEASE SAVEPOINT job")
	return err
}

// call confines a panic to the write that caused it, as net/http does for a
// request.
func (j *job) call() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", p, debug.Stack())
		}
	}()
	return j.work(j.ctx, &j.tx)
}
