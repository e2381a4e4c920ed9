package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
)

// A commit is as durable with fdatasync, which leaves out the file's timestamps. Systems
// that lack it go on as they were.
func init() { _, _ = sqlite.Fdatasync(true) }

// FileName is the database's name inside the data folder.
const FileName = "baize.db"

// openSQLite opens the database in dir, creating both if need be.
func openSQLite(ctx context.Context, dir string) (*DB, error) {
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
	if err := migrate(ctx, goose.DialectSQLite3, writer); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), writer.Close())
	}
	// A process that was killed, or whose fsync failed, can leave a commit that reads well but
	// is not on disk. This writes it again. On a full disk it fails, which must not stop reading.
	_, _ = writer.ExecContext(ctx, "PRAGMA wal_checkpoint(PASSIVE)")
	// A savepoint keeps the pages that it changes, by default in a file.
	_, _ = writer.ExecContext(ctx, "PRAGMA temp_store = MEMORY")
	readers, err := connect(path, patient+"_query_only=1", 2*runtime.GOMAXPROCS(0))
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}

	db := &DB{Reader: unhurried{readers}, readers: readers, writer: writer, direct: writer, closing: make(chan struct{})}
	db.watch = new(watch)
	db.queue = &queue{jobs: make(chan *job), closed: make(chan struct{})}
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
