package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func execAll(t *testing.T, db *store.DB, statements ...string) {
	t.Helper()
	if err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error { return tx.ExecEach(ctx, statements) }); err != nil {
		t.Fatal(err)
	}
}

func wantTexts(t *testing.T, db *store.DB, query string, want ...string) {
	t.Helper()
	if got, err := store.Select(t.Context(), db, store.Column[string], query); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: got %q, %v; want %q", query, got, err, want)
	}
}

func TestACopyFitsWhatOnlySQLiteCanHold(t *testing.T) {
	t.Parallel()
	source, url := storetest.OpenAt(t, t.TempDir()), storetest.Postgres(t)
	execAll(t, source,
		`INSERT INTO uploads (path, media_type, created_at, content) VALUES
			('a', 'nul ' || char(0) || ' within', -9223372036854775808, x''),
			('b', CAST(x'61ff62' AS TEXT), 9223372036854775807, 'text'),
			('c', x'e4bda0', 0, x'00ff')`,
		`INSERT INTO skills VALUES ('ann', 'hearts', 0.1 + 0.2, 3, 1)`,
		`UPDATE clock SET uptime = 77`,
		`CREATE TABLE notes (note TEXT)`)
	var mended int64
	foreign, err := source.CopyTo(t.Context(), url, func(c store.Copied) { mended += c.Mended })
	if err != nil || mended != 2 || !slices.Equal(foreign, []string{"notes"}) {
		t.Fatalf("got %v, with %d texts mended and %v left out", err, mended, foreign)
	}
	target := storetest.OpenAt(t, url)
	wantTexts(t, target, `SELECT concat_ws('|', media_type, created_at, encode(content, 'hex')) FROM uploads ORDER BY path`,
		"nul \uFFFD within|-9223372036854775808|", "a\uFFFDb|9223372036854775807|74657874", "你|0|00ff")
	wantTexts(t, target, `SELECT mean || ' ' || deviation FROM skills`, "0.30000000000000004 3")
	wantTexts(t, target, `SELECT uptime FROM clock`, "77")
}

func TestACopyThatFailsLeavesNothingAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	source, url := storetest.OpenAt(t, t.TempDir()), storetest.Postgres(t)
	target := storetest.OpenAt(t, url)
	execAll(t, source, `INSERT INTO users (id, name, role, created_at) VALUES ('ann', 'Ann', 'user', 1)`)
	fails := func(ctx context.Context, progress func(store.Copied), want string) {
		t.Helper()
		if _, err := source.CopyTo(ctx, url, progress); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		wantTexts(t, target, `SELECT id FROM users`)
	}
	quiet := func(store.Copied) {}

	for values, want := range map[string]string{
		`('rice', 9223372036854775807 + 1)`:               "table world_ids: rowid 1: the BIGINT column last holds",
		`(NULL, 1)`:                                       "not-null constraint",
		`('a' || char(0), 1), (CAST(x'61ff' AS TEXT), 2)`: "Key (kind)=(a\uFFFD) already exists",
	} {
		execAll(t, source, `DELETE FROM world_ids`, `INSERT INTO world_ids VALUES `+values)
		fails(t.Context(), quiet, want)
	}
	execAll(t, source, `DELETE FROM world_ids`)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	fails(ctx, func(store.Copied) { interrupt() }, "canceled")

	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if _, err := conn.Exec(t.Context(), `
		CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.name = ''Anne''; RETURN NEW; END';
		CREATE TRIGGER spoil BEFORE INSERT ON users FOR EACH ROW EXECUTE FUNCTION spoil()`); err != nil {
		t.Fatal(err)
	}
	fails(t.Context(), quiet, "table users: what PostgreSQL holds differs")

	if _, err := conn.Exec(t.Context(), `DROP TRIGGER spoil ON users`); err != nil {
		t.Fatal(err)
	}
	if _, err := source.CopyTo(t.Context(), url, quiet); err != nil {
		t.Fatal(err)
	}
	if _, err := storetest.OpenAt(t, t.TempDir()).CopyTo(t.Context(), url, quiet); !errors.Is(err, store.ErrNotEmpty) {
		t.Errorf("a second copy got %v", err)
	}
	wantTexts(t, target, `SELECT name FROM users`, "Ann")
}
