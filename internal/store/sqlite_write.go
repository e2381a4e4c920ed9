package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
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
	pieces      atomic.Int64 // that Enlarge has told of since the last group
	lastSize    int          // of a group, in writes and pieces
	wary        int          // how many more groups get savepoints from the start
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
			group := db.queue.gather(first)
			began := time.Now()
			err := db.commit(group)
			db.watch.settled.Store(db.watch.now)
			db.queue.committedAt = time.Now()
			if db.OnCommit != nil {
				db.OnCommit(len(group), time.Since(began), err)
			}
			for _, j := range group {
				// Even a refusal is withdrawn: it may rest on an earlier
				// write of the group that is now lost.
				if err != nil {
					j.err = fmt.Errorf("%w: %w", ErrUncertain, err)
				} else if j.err == nil {
					callEach(j.tx.at)
				}
				close(j.done)
			}
		case <-db.closing:
			return
		}
	}
}

// Enlarge says that one more small piece of work is joining a write that gathers such pieces until
// its turn comes. A commit that is being filled that way is worth waiting for too.
func (db *DB) Enlarge() {
	if db.queue != nil {
		db.queue.pieces.Add(1)
	}
}

// Writes change many of the same pages, which a commit stores once, and a commit costs as much
// as several pieces. So after a group of busySize or more, the next waits for as long as each
// lingerStep brings another write or busyPieces, though never for long. A write with
// ampleSize pieces shares its commit well enough, and waits no longer.
const (
	busySize, busyPieces   = 6, 4
	ampleSize              = 40
	lingerStep, lingerMost = time.Millisecond, 8 * time.Millisecond
)

// gather takes the writes that queued up during the last commit. Groups grow with load, and
// cost a lone writer nothing.
func (q *queue) gather(first *job) []*job {
	group := q.take([]*job{first})
	for began, busy := time.Now(), q.lastSize >= busySize; busy && time.Since(began) < lingerMost; {
		writes, pieces := len(group), q.pieces.Load()
		if int(pieces) >= ampleSize*writes {
			break
		}
		time.Sleep(lingerStep)
		group = q.take(group)
		busy = len(group) > writes || q.pieces.Load() >= pieces+busyPieces
	}
	q.lastSize = len(group) + int(q.pieces.Swap(0))
	return group
}

func (q *queue) take(group []*job) []*job {
	for len(group) < maxGroup {
		select {
		case j := <-q.jobs:
			group = append(group, j)
		default:
			return group
		}
	}
	return group
}

// waryGroups is how many groups get savepoints once one has needed them, so that a stream
// of refused writes cannot have all the others run twice.
const waryGroups = 16

var errJobFailed = errors.New("a write failed with no savepoint to go back to")

// commit first tries the group with no savepoints, which copy each page that a write changes.
// It does without sql.Tx, which would start a goroutine to watch each query.
func (db *DB) commit(group []*job) error {
	ctx := context.Background()
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	tx := &Tx{tx: conn, watch: db.watch}
	if db.queue.wary == 0 {
		if err := tx.runAll(ctx, group, (*job).runBare); !errors.Is(err, errJobFailed) {
			return err
		}
		db.queue.wary = waryGroups
	}
	db.queue.wary--
	return tx.runAll(ctx, group, (*job).runIn)
}

// runAll runs a group in one transaction, and commits that unless run returns an error.
func (tx *Tx) runAll(ctx context.Context, group []*job, run func(*job, context.Context, *Tx) error) error {
	if err := tx.Exec(ctx, "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	tx.watch.attempt++
	err := tx.watch.look(ctx, tx.tx)
	for i := 0; i < len(group) && err == nil; i++ {
		group[i].tx = *tx
		err = run(group[i], ctx, tx)
	}
	if err == nil {
		err = tx.Exec(ctx, "COMMIT")
	}
	if err != nil {
		_ = tx.Exec(ctx, "ROLLBACK") // after some errors SQLite has done so itself
	}
	return err
}

func (j *job) runBare(context.Context, *Tx) error {
	if j.err = j.call(); j.err != nil {
		return errJobFailed
	}
	return nil
}

// runIn runs the job under a savepoint. The job's own error goes to j.err; the
// error returned is one that spoils the whole transaction.
func (j *job) runIn(ctx context.Context, tx *Tx) error {
	if err := tx.Exec(ctx, "SAVEPOINT job"); err != nil {
		return err
	}
	if j.err = j.call(); j.err != nil {
		tx.watch.attempt++
		if err := tx.Exec(ctx, "ROLLBACK TO SAVEPOINT job"); err != nil {
			return errors.Join(err, j.err)
		}
	}
	return tx.Exec(ctx, "RELEASE SAVEPOINT job")
}
