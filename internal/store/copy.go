package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// ErrNotEmpty refuses to copy to a database that has data.
var ErrNotEmpty = errors.New("the PostgreSQL database already holds data")

// A Copied says how far the copy of one table has come.
type Copied struct {
	Table       string
	Rows, Total int64
	Mended      int64 // texts in which a NUL or invalid UTF-8, which PostgreSQL cannot hold, became U+FFFD
	Verified    bool  // it is whole, and has been read back
}

// A table is one that the migrations make.
type table struct {
	name    string
	columns []column
	seeded  int64 // how many rows they put in it
}

type column struct{ name, kind string }

// CopyTo copies a SQLite database to an empty one at a postgres:// URL, in one transaction
// and a row at a time. Nothing can write to either meanwhile. It returns the tables that it
// has left out, since no migration made them.
func (db *DB) CopyTo(ctx context.Context, address string, progress func(Copied)) (foreign []string, err error) {
	cfg, _, err := parsePostgres(address)
	if err != nil {
		return nil, err
	}
	tables, err := ownTables(ctx)
	if err != nil {
		return nil, err
	}
	maps.Copy(cfg.RuntimeParams, map[string]string{"client_encoding": "UTF8", "default_transaction_isolation": "read committed"})
	conn, err := pgx.ConnectConfig(ctx, cfg)
	if err != nil {
		return nil, fmt.Errorf("open PostgreSQL: %w", err)
	}
	defer conn.Close(context.WithoutCancel(ctx)) // which undoes all that is not committed
	// A database that is in use must be neither migrated nor locked.
	if err := checkEmpty(ctx, conn, tables); err != nil {
		return nil, err
	}
	if err := errors.Join(preparePostgres(ctx, cfg), commitDurably(ctx, conn)); err != nil {
		return nil, fmt.Errorf("open PostgreSQL: %w", err)
	}

	source, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Rollback() }() // it is only a lock
	if foreign, err = tableNames(ctx, source); err != nil {
		return nil, err
	}
	var names []string
	for _, t := range tables {
		names, foreign = append(names, quoted(t.name)), slices.DeleteFunc(foreign, func(name string) bool { return name == t.name })
	}
	all := strings.Join(names, ", ")
	if _, err := conn.Exec(ctx, `
		SELECT set_config(name, '0', false) FROM pg_settings
		WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout');
		BEGIN; LOCK TABLE `+all); err != nil {
		return nil, err
	}
	if err := checkEmpty(ctx, conn, tables); err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, `TRUNCATE `+all); err != nil { // the source has its own seeded rows
		return nil, err
	}
	for _, t := range tables {
		if err := t.copy(ctx, source, conn, progress); err != nil {
			return nil, fmt.Errorf("table %s: %w", t.name, err)
		}
	}
	if _, err := conn.Exec(ctx, `ANALYZE `+all); err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, `COMMIT`); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUncertain, err)
	}
	return foreign, nil
}

// ownTables describes a new database. Each table comes after those that it refers to.
func ownTables(ctx context.Context) ([]table, error) {
	blank, err := connect("blank", "mode=memory", 1)
	if err != nil {
		return nil, err
	}
	defer blank.Close()
	if err := migrate(ctx, goose.DialectSQLite3, blank); err != nil {
		return nil, err
	}
	names, err := tableNames(ctx, blank)
	tables := make([]table, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		t := &tables[i]
		t.name = names[i]
		t.columns, err = Select(ctx, blank, func(c *column) []any { return []any{&c.name, &c.kind} }, `SELECT name, type FROM pragma_table_info($1)`, t.name)
		err = errors.Join(err, t.count(ctx, blank).Scan(&t.seeded))
	}
	return tables, err
}

// tableNames lists a SQLite database's tables in the order of their making.
func tableNames(ctx context.Context, r Reader) ([]string, error) {
	return Select(ctx, r, Column[string],
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> $1 ORDER BY rowid`, goose.DefaultTablename)
}

func (t table) count(ctx context.Context, r Reader) *sql.Row {
	return r.QueryRowContext(ctx, `SELECT COUNT(*) FROM `+quoted(t.name))
}

// checkEmpty allows a database to have the tables, as a copy that failed leaves them.
func checkEmpty(ctx context.Context, conn *pgx.Conn, tables []table) error {
	for _, t := range tables {
		var exists, filled bool
		err := conn.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL`, quoted(t.name)).Scan(&exists)
		if exists {
			err = conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+quoted(t.name)+` OFFSET $1)`, t.seeded).Scan(&filled)
		}
		if err != nil {
			return err
		}
		if filled {
			return fmt.Errorf("%w, in its table %s", ErrNotEmpty, t.name)
		}
	}
	return nil
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }
