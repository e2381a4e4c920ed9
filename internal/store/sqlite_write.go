package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// maxGroup bounds how many writes share a commit, and so how long the first of
// them waits for the last.
const maxGroup = 256

// A queue leads to the goroutine that does all of SQLite's writing.
type queue struct {
	jobs        chan *job
	closed      chan struct{}
	committedAt time.Time
}

// writeInGroup has the job done after every earlier one, and waits for its commit.
func (db *DB) writeInGroup(ctx context.Context, j *job) error {
	j.done = make(chan struct{})
	select {
	case db.queue.jobs <- j:
	case <-db.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	<-j.done
	return j.err
}

func (db *DB) writeLoop() {
	defer close(db.queue.closed)
	for {
		select {
		case first := <-db.queue.jobs:
			group := db.gather(first)
			began := time.Now()
			err := db.commit(group)
			db.watch.ended.Add(1)
			db.queue.committedAt = time.Now()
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
		case j := <-db.queue.jobs:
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
	if err := db.watch.look(context.Background(), tx); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	for _, j := range group {
		j.tx = Tx{Reader: tx, tx: tx, watch: db.watch}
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
	if j.err = j.call(); j.err != nil {
		if _, err := tx.Exec("ROLLBACK TO SAVEPOINT job"); err != nil {
			return err
		}
	}
	_, err := tx.Exec("RELEASE SAVEPOINT job")
	return err
}
