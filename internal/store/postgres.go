package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// A process opens so many connections at most, unless its URL has pool_max_conns.
	defaultConnections = 20
	fewestConnections  = 10

	connectTimeout = 5 * time.Second
	// migrationLock names an advisory lock. It is "baize" in ASCII.
	migrationLock = 0x6261697a65
)

// sessionSettings are those on which the store relies, whatever the server's are.
var sessionSettings = map[string]string{
	"client_encoding":               "UTF8",
	"default_transaction_isolation": "read committed",
	// Every query has an index. Scanning a table because it is small would make a
	// serializable transaction conflict with every write to that table.
	"enable_seqscan": "off",
	"jit":            "off",
}

func openPostgres(ctx context.Context, address string) (*DB, error) {
	cfg, connections, err := parsePostgres(address)
	if err != nil {
		return nil, err
	}
	if err := preparePostgres(ctx, cfg); err != nil {
		return nil, fmt.Errorf("open PostgreSQL: %w", err)
	}
	direct := connections / 5
	each := (connections - direct) / 2
	db := &DB{
		readers: postgresPool(cfg, each, time.Minute),
		// A node that freezes in the middle of a write holds up the others for no longer than this.
		writer:  postgresPool(cfg, each, 2*time.Second),
		direct:  postgresPool(cfg, direct, 2*time.Second),
		closing: make(chan struct{}),
	}
	for range 256 {
		db.turns = append(db.turns, make(chan struct{}, 1))
	}
	db.Reader = unhurried{db.readers}
	return db, nil
}

// parsePostgres says nothing of a URL that it cannot read, any part of which might be the password.
func parsePostgres(address string) (cfg *pgx.ConnConfig, connections int, err error) {
	u, err := url.Parse(address)
	// An @ further on is the sign of a password that has ended the host early.
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" || strings.Contains(u.EscapedPath()+u.Fragment, "@") ||
		u.User == nil && u.Path == "" && strings.Contains(u.RawQuery, "@") {
		return nil, 0, errors.New("the database's URL must look like postgres://user:password@host:5432/name, with any punctuation in the password percent-encoded")
	}
	if cfg, err = pgx.ParseConfig(address); err != nil {
		return nil, 0, errors.New("the database's URL has a setting that is not valid, or names a file that cannot be read")
	}
	connections, err = strconv.Atoi(cmp.Or(cfg.RuntimeParams["pool_max_conns"], strconv.Itoa(defaultConnections)))
	if err != nil || connections < fewestConnections {
		return nil, 0, fmt.Errorf("pool_max_conns in the database's URL must be a number, at least %d", fewestConnections)
	}
	delete(cfg.RuntimeParams, "pool_max_conns")
	cfg.RuntimeParams["application_name"] = cmp.Or(cfg.RuntimeParams["application_name"], "baize")
	cfg.ConnectTimeout = cmp.Or(cfg.ConnectTimeout, connectTimeout)
	return cfg, connections, nil
}

// postgresPool returns a pool whose transactions the server ends if they fall silent for so long.
func postgresPool(cfg *pgx.ConnConfig, connections int, silence time.Duration) *sql.DB {
	cfg = cfg.Copy()
	maps.Copy(cfg.RuntimeParams, sessionSettings)
	cfg.RuntimeParams["idle_in_transaction_session_timeout"] = strconv.FormatInt(silence.Milliseconds(), 10)
	db := sql.OpenDB(pgConnector{stdlib.GetConnector(*cfg, stdlib.OptionAfterConnect(commitDurably))})
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	// Plans that were made for empty tables, and connections to a former primary, do not last.
	db.SetConnMaxLifetime(30 * time.Minute)
	return db
}

// commitDurably overrules the one setting under which a commit is acknowledged before it is on disk.
func commitDurably(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}

// preparePostgres migrates the database. Nodes that start together take turns.
func preparePostgres(ctx context.Context, cfg *pgx.ConnConfig) error {
	db := stdlib.OpenDB(*cfg)
	defer db.Close()
	// The lock is the session's, so all that follows must use the one connection.
	db.SetMaxOpenConns(1)
	var encoding string
	if err := db.QueryRowContext(ctx, `SELECT current_setting('server_encoding') FROM pg_advisory_lock($1)`, int64(migrationLock)).Scan(&encoding); err != nil {
		return err
	}
	if encoding != "UTF8" {
		return fmt.Errorf("the database's encoding is %s; create one with ENCODING 'UTF8'", encoding)
	}
	if err := migrate(ctx, goose.DialectPostgres, db); err != nil {
		return err
	}
	return collateByBytes(ctx, db)
}

// collateByBytes has text columns ordered as SQLite orders them, whatever the database's
// locale. Migrations cannot say so, as the two have no name for it in common.
func collateByBytes(ctx context.Context, db *sql.DB) error {
	tables, err := createdTables()
	if err != nil {
		return err
	}
	changes, err := Select(ctx, db, Column[string], `
		SELECT format('ALTER TABLE %s %s', attrelid::regclass, string_agg(format('ALTER %I TYPE TEXT COLLATE "C"', attname), ', '))
		FROM pg_attribute
		WHERE attrelid = ANY (ARRAY(SELECT to_regclass(name)::oid FROM unnest($1::text[]) name))
			AND atttypid = 'text'::regtype AND attcollation <> '"C"'::regcollation
		GROUP BY attrelid`, tables)
	if err != nil || len(changes) == 0 {
		return err
	}
	_, err = db.ExecContext(ctx, strings.Join(changes, ";"))
	return err
}

var createTable = regexp.MustCompile(`(?m)^CREATE TABLE (\w+)`)

// createdTables lists the tables that migrations create. A database may have others, which are not ours to change.
func createdTables() (names []string, err error) {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := migrations.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, found := range createTable.FindAllSubmatch(text, -1) {
			names = append(names, string(found[1]))
		}
	}
	return names, nil
}
