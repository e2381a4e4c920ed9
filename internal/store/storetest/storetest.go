// Package storetest gives tests a real database.
package storetest

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/baize-games/baize/internal/store"
)

// Open returns a migrated database that lasts as long as the test: SQLite, unless OnPostgres.
func Open(t testing.TB) *store.DB {
	t.Helper()
	if OnPostgres() {
		return OpenAt(t, Postgres(t))
	}
	return OpenAt(t, t.TempDir())
}

// Strain has a test's database run the work of every Write twice. It spares a benchmark's.
func Strain(t testing.TB, db *store.DB) {
	if _, timed := t.(*testing.B); !timed && (db.Postgres() || os.Getenv("BAIZE_TEST_TWICE") != "") {
		db.RunTwice()
	}
}

// OpenAt opens the database in a folder or at a URL, under Strain, for as long as the test lasts.
func OpenAt(t testing.TB, where string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), where)
	if err != nil {
		t.Fatal(err)
	}
	Strain(t, db)
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}

// Upgraded opens the database in dir or, if OnPostgres, a copy of it there.
func Upgraded(t testing.TB, dir string) *store.DB {
	t.Helper()
	db := OpenAt(t, dir)
	if !OnPostgres() {
		return db
	}
	url := Postgres(t)
	if _, err := db.CopyTo(t.Context(), url, func(store.Copied) {}); err != nil {
		t.Fatal(err)
	}
	return OpenAt(t, url)
}

// Old creates a database in dir as an earlier release had it, migrated as far as a
// version. A test in a package beside store fills and closes it, and then opens dir, or has it Upgraded.
func Old(t testing.TB, dir string, version int64) *sql.DB {
	t.Helper()
	old, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	if err != nil {
		t.Fatal(err)
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, os.DirFS("../store/migrations"))
	if err == nil {
		_, err = provider.UpTo(t.Context(), version)
	}
	if err != nil {
		t.Fatal(err)
	}
	return old
}
