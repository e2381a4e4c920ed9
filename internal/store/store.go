// Package store is the server's database: one SQLite file, read through a pool
// and written by a single goroutine that commits many callers' work with one
// fsync.
//
// The package knows no table. Each feature owns its own, and writes its queries
// in the SQL that SQLite and PostgreSQL share: $1 placeholders, and columns of
// type TEXT, BIGINT, DOUBLE PRECISION, BOOLEAN and BYTEA. Times are Unix
// milliseconds.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
)

// A commit is as durable with fdatasync, which leaves out the file's timestamps. Systems
// that lack it go on as they were.
func init() { _, _ = sqlite.Fdatasync(true) }

// FileName is the database's name inside the data folder.
const FileName = "baize.db"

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

// DB is an open database. Its queries see committed data only; all changes go
// through Write.
type DB struct {
	Reader
	// OnCommit, if it is set before the first write, hears of every commit. It must be quick.
	OnCommit func(writes int, took time.Duration, err error)

	readers *sql.DB
	writer  *sql.DB
	jobs    chan *job
	closing chan struct{}
	closed  chan struct{}
}

// Open opens the database in dir, creating both if need be, and migrates it.
func Open(ctx context.Context, dir string) (*DB, error) {
	dir, err := makeFolder(dir)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, FileName)
	// The file holds password hashes and the seeds of running matches. SQLite
	// would create it readable by everyone, and gives its log the same mode.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}

	// The wait lets an operator's command write beside a running server.
	const patient = "_busy_timeout=10000&"
	writer, err := connect(path, patient+"_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate", 1)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, writer); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	// A process that was killed, or whose fsync failed, can leave a commit that reads well but
	// is not on disk. This writes it again. On a full disk it fails, which must not stop reading.
	_, _ = writer.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
	readers, err := connect(path, patient+"_query_only=1", 2*runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}

	db := &DB{
		Reader:  unhurried{readers},
		readers: readers,
		writer:  writer,
		jobs:    make(chan *job),
		closing: make(chan struct{}),
		closed:  make(chan struct{}),
	}
	go db.writeLoop()
	return db, nil
}

func connect(path, options string, connections int) (*sql.DB, error) {
	dsn := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: options}
	connector, err := sqlite.NewConnector(dsn.String())
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(preparing{connector})
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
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

// Close finishes the commit in progress and closes the database.
func (db *DB) Close() error {
	close(db.closing)
	<-db.closed
	return errors.Join(db.readers.Close(), db.writer.Close())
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
