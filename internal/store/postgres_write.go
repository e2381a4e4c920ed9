package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// A write is tried beside the others, and if it keeps conflicting with them, alone. It waits
// at the gate with LOCK TABLE, as any query that took a lock would fix its snapshot before the wait.
const (
	// The timeout breaks a deadlock sooner than the server would look for one.
	beginTogether = `BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE write_gate IN ROW SHARE MODE; SET LOCAL lock_timeout = '250ms'`
	beginAlone    = `BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE write_gate IN EXCLUSIVE MODE`
	// A turn is waited for by the session, before there is a snapshot, and then handed to the transaction, to end with it.
	beginInTurn = `BEGIN; SELECT pg_advisory_lock(%[1]d); COMMIT; ` + beginTogether +
		`; SELECT pg_advisory_xact_lock(%[1]d); SELECT pg_advisory_unlock(%[1]d)`

	triesTogether = 3
	// Even alone, a write can lose a row to a Direct statement, or lose its connection.
	mostTries = 10
)

// PostgreSQL's error codes.
const (
	uniqueViolation      = "23505"
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
	lockNotAvailable     = "55P03"
)

// writeWithRetries tries the job until it is stored, or fails for a reason of its own.
func (db *DB) writeWithRetries(ctx context.Context, j *job) error {
	if j.turn != "" {
		// Waiting here, those of one name take up only one connection.
		select {
		case db.turns[j.turnKey()%len(db.turns)] <- struct{}{}:
			defer func() { <-db.turns[j.turnKey()%len(db.turns)] }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for try := 1; ; try++ {
		conn, err := db.writer.Conn(ctx)
		if err != nil {
			select {
			case <-db.closing:
				return ErrClosed
			default:
				return err
			}
		}
		alone := try > triesTogether
		err = db.transact(conn, j, alone)
		_ = conn.Close() // it fails only if the connection was lost, and closed then
		switch {
		case err == nil || errors.Is(err, ErrUncertain):
			return err
		case !conflicted(err, alone) && !errors.Is(err, ErrUnavailable):
			return err
		case try == mostTries || errors.Is(err, context.DeadlineExceeded):
			return fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
	}
}

// conflicted reports whether err may be due to another transaction.
func conflicted(err error, alone bool) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return false
	}
	switch e.Code {
	case serializationFailure, deadlockDetected, lockNotAvailable:
		return true
	case uniqueViolation: // the key may have been taken since the snapshot
		return !alone
	}
	return false
}

func (j *job) turnKey() int { return int(crc32.ChecksumIEEE([]byte(j.turn)) >> 1) }

// begin returns the statements that begin the job's transaction, for one round trip.
func (j *job) begin(alone bool) string {
	switch {
	case j.readCommitted:
		return "BEGIN"
	case alone:
		return beginAlone
	case j.turn != "":
		return fmt.Sprintf(beginInTurn, j.turnKey())
	}
	return beginTogether
}

// transact runs the job once.
func (db *DB) transact(conn *sql.Conn, j *job, alone bool) error {
	var session *pgConn
	if err := conn.Raw(func(c any) error { session = c.(*pgConn); return nil }); err != nil {
		return err
	}
	began := time.Now()
	j.tx = Tx{tx: conn}
	if err := j.tx.Exec(j.ctx, j.begin(alone)); err != nil {
		_ = session.Close() // and with it whatever locks it has taken
		return err
	}
	err := j.call()
	if failure := session.failure; failure != nil && !errors.Is(err, failure) {
		err = failure
	}
	if err != nil {
		_ = j.tx.Exec(j.ctx, "ROLLBACK") // if it fails, the pool drops the connection, to the same effect
		return err
	}
	if err = j.tx.Exec(j.ctx, "COMMIT"); conflicted(err, alone) {
		return err
	}
	if db.OnCommit != nil {
		db.OnCommit(1, time.Since(began), err)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return nil
}
