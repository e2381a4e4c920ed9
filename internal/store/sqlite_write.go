package store

import (
	"context"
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

// commit does without sql.Tx, which would start a goroutine to watch each query.
func (db *DB) commit(group []*job) (err error) {
	ctx := context.Background()
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx := &Tx{tx: conn, watch: db.watch}
	if err := tx.Exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	err = db.watch.look(ctx, conn)
	for i := 0; i < len(group) && err == nil; i++ {
		group[i].tx = *tx
		err = group[i].runIn(ctx, tx)
	}
	if err == nil {
		err = tx.Exec(ctx, "COMMIT")
	}
	if err != nil {
		_ = tx.Exec(ctx, "ROLLBACK") // after some errors SQLite has done so itself
	}
	return err
}

// runIn runs the job under a savepoint. The job's own error goes to j.err; the
// error returned is one that spoils the whole transaction.
func (j *job) runIn(ctx context.Context, tx *Tx) error {
	if err := tx.Exec(ctx, "SAVEPOINT job"); err != nil {
		return err
	}
	if j.err = j.call(); j.err != nil {
		if err := tx.Exec(ctx, "ROLLBACK TO SAVEPOINT job"); err != nil {
			return errors.Join(err, j.err)
		}
	}
	return tx.Exec(ctx, "RELEASE SAVEPOINT job")
}
