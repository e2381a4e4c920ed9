// Package store is the server's database, which is one of two. SQLite is a file, read
// through a pool and written by a single goroutine that commits many callers' work with one
// fsync. PostgreSQL can be shared by several nodes, and each write is a serializable transaction.
//
// The package knows no feature's table. Each feature owns its own, and writes its queries
// in the SQL that SQLite and PostgreSQL share: $1 placeholders, and columns of
// type TEXT, BIGINT, DOUBLE PRECISION, BOOLEAN and BYTEA. Times are Unix
// milliseconds. On both, a placeholder has the type of its argument, and text is
// ordered by its bytes.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// A Reader runs queries. Both DB and Tx are Readers, so a lookup is written once
// and used inside and outside transactions.
type Reader interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// unhurried lets a query that has begun run to its end. Ours are all short, and
// watching for a cancellation would cost two goroutines each.
type unhurried struct{ Reader }

func (u unhurried) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return u.Reader.QueryContext(settled(ctx), query, args...)
}

func (u unhurried) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	return u.Reader.QueryRowContext(settled(ctx), query, args...)
}

// settled returns a context that is done already, or never will be.
func settled(ctx context.Context) context.Context {
	if ctx.Err() != nil {
		return ctx
	}
	return context.Background()
}

// DB is an open database. Its queries see committed data only; changes go through Write.
type DB struct {
	Reader
	// OnCommit, if it is set before the first write, hears of every commit. It must be quick,
	// and safe for concurrent use.
	OnCommit func(writes int, took time.Duration, err error)

	readers, writer, direct *sql.DB

	queue   *queue          // nil on PostgreSQL
	watch   *watch          // likewise
	turns   []chan struct{} // nil on SQLite; each is a lock, for the names that hash to it
	twice   atomic.Bool
	closing chan struct{}
}

// Open opens and migrates a database: the one at a postgres:// URL, or else SQLite in the
// folder of that name, which is created if need be. No error shows a URL's password.
func Open(ctx context.Context, where string) (*DB, error) {
	if IsURL(where) {
		return openPostgres(ctx, where)
	}
	return openSQLite(ctx, where)
}

// IsURL reports whether Open would take where for a URL, and not for a folder.
func IsURL(where string) bool { return strings.Contains(where, "://") }

// Postgres reports whether the database is PostgreSQL.
func (db *DB) Postgres() bool { return db.queue == nil }

func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("it was written by a newer Baize (schema %d; this one knows %d)", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database. A commit that is in progress ends first.
func (db *DB) Close() error {
	close(db.closing)
	if db.queue != nil {
		<-db.queue.closed
		time.Sleep(Patience - time.Since(db.queue.committedAt))
	}
	return errors.Join(db.readers.Close(), db.writer.Close(), db.direct.Close())
}

// Read runs several queries against one state of the database. They must all go
// through the Reader that work is given.
func Read[T any](ctx context.Context, db *DB, work func(Reader) (T, error)) (result T, err error) {
	tx, err := db.readers.BeginTx(settled(ctx), &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return result, err
	}
	defer func() { _ = tx.Rollback() }() // nothing was written, so nothing can be lost
	return work(unhurried{tx})
}

// Select runs a query and returns its rows, never nil. The fields function
// lists where in a T each column goes.
func Select[T any](ctx context.Context, r Reader, fields func(*T) []any, query string, args ...any) (_ []T, err error) {
	rows, err := r.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	all := []T{}
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Column is the fields function for a Select of one column.
func Column[T any](v *T) []any { return []any{v} }

// Exists reports whether a query has any row.
func Exists(ctx context.Context, r Reader, query string, args ...any) (bool, error) {
	var found bool
	err := r.QueryRowContext(ctx, "SELECT EXISTS ("+query+")", args...).Scan(&found)
	return found, err
}

// OrMissing returns missing in place of sql.ErrNoRows, and any other err as it is.
func OrMissing(err, missing error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return err
}
