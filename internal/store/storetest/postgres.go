package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/localpg"
)

// OnPostgres reports whether tests that can run on either database are to run on
// PostgreSQL, which BAIZE_TEST_DATABASE=postgres asks for.
func OnPostgres() bool { return os.Getenv("BAIZE_TEST_DATABASE") == "postgres" }

// Postgres returns the URL of a migrated PostgreSQL database that lasts as long as the
// test. It skips the test if PostgreSQL is not installed.
func Postgres(t testing.TB) string {
	t.Helper()
	return migrated(t)
}

var migrated = Template(func(context.Context, *store.DB) error { return nil })

// Template returns a function like Postgres, whose databases are copies of one that fill has filled.
func Template(fill func(context.Context, *store.DB) error) func(testing.TB) string {
	made := sync.OnceValues(func() (string, error) {
		ctx, name := context.Background(), newName()
		s, err := server()
		if err == nil {
			err = administer(s, "CREATE DATABASE "+name)
		}
		if err != nil {
			return "", err
		}
		db, err := store.Open(ctx, s.URL(name))
		if err != nil {
			return "", err
		}
		return "TEMPLATE " + name, errors.Join(fill(ctx, db), db.Close())
	})
	return func(t testing.TB) string {
		t.Helper()
		return database(t, made)
	}
}

// EmptyPostgres is like Postgres, but the database has no tables. Options are those of CREATE DATABASE.
func EmptyPostgres(t testing.TB, options ...string) string {
	t.Helper()
	return database(t, func() (string, error) { return "TEMPLATE template0 " + strings.Join(options, " "), nil })
}

func newName() string { return "test_" + strings.ToLower(rand.Text()) }

// server is shared by a package's tests, and goes with their process.
var server = sync.OnceValues(func() (*localpg.Server, error) {
	return localpg.Start(context.Background(), localpg.Config{Settings: []string{
		"fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0", "autovacuum=off",
		"shared_buffers=32MB", "max_connections=300",
	}})
})

func database(t testing.TB, options func() (string, error)) string {
	t.Helper()
	s, err := server()
	if errors.Is(err, localpg.ErrNotInstalled) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	name := newName()
	how, err := options()
	if err == nil {
		err = administer(s, "CREATE DATABASE "+name+" STRATEGY FILE_COPY "+how)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := administer(s, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return s.URL(name)
}

func administer(s *localpg.Server, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.URL("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
