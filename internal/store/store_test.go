package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func open(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	must(t, db.Exec(t.Context(), `CREATE TABLE numbers (n BIGINT PRIMARY KEY, parent BIGINT REFERENCES numbers DEFERRABLE INITIALLY DEFERRED)`))
	return db
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func numbers(t *testing.T, db *DB) []int {
	t.Helper()
	all, err := Select(t.Context(), db, Column[int], `SELECT n FROM numbers ORDER BY n`)
	must(t, err)
	return all
}

func TestCommitsAreSynced(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a folder?#%41 名")
	db := open(t, dir)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		var got string
		must(t, db.writer.QueryRow("PRAGMA "+pragma).Scan(&got))
		if got != want {
			t.Errorf("%s = %s, want %s", pragma, got, want)
		}
	}
	for _, name := range []string{FileName, FileName + "-wal"} {
		info, err := os.Stat(filepath.Join(dir, name))
		must(t, err)
		if info.Size() == 0 || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has %d bytes and mode %v, want data that only its owner can read", name, info.Size(), info.Mode())
		}
	}
}

func TestAFailedWriteSparesItsGroup(t *testing.T) {
	db := open(t, t.TempDir())
	refused := errors.New("refused")
	var group []*job
	for n, end := range []func() error{
		func() error { return nil },
		func() error { return refused },
		func() error { panic("a bug") },
		func() error { return nil },
	} {
		group = append(group, &job{ctx: t.Context(), work: func(ctx context.Context, tx *Tx) error {
			return errors.Join(tx.Exec(ctx, `INSERT INTO numbers (n) VALUES ($1)`, n), end())
		}})
	}
	must(t, db.commit(group))
	if got := numbers(t, db); !slices.Equal(got, []int{0, 3}) {
		t.Errorf("stored %v, want [0 3]", got)
	}
	if !errors.Is(group[1].err, refused) || !strings.Contains(fmt.Sprint(group[2].err), "a bug") {
		t.Errorf("the failed writes returned %v and %v", group[1].err, group[2].err)
	}
}

func TestAWriteThatLeavesItsRowsOpenHoldsUpNoOther(t *testing.T) {
	db := open(t, t.TempDir())
	for _, work := range []func(context.Context, *Tx) error{
		func(ctx context.Context, tx *Tx) error {
			return tx.QueryRowContext(ctx, `SELECT 1`).Scan(func() any { panic("a bug") }())
		},
		func(ctx context.Context, tx *Tx) error {
			_, err := tx.QueryContext(ctx, `SELECT 1`) //nolint:rowserrcheck // that is the bug
			return errors.Join(err, errors.New("a bug"))
		},
	} {
		if err := db.Write(t.Context(), work); !strings.Contains(fmt.Sprint(err), "a bug") {
			t.Errorf("the write returned %v", err)
		}
	}
	must(t, db.Exec(t.Context(), `INSERT INTO numbers (n) VALUES (1)`))
}

func TestConcurrentWritesShareCommits(t *testing.T) {
	db := open(t, t.TempDir())
	const writers, each = 50, 10
	commits := map[Executor]bool{}
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			for i := range each {
				if err := db.Write(t.Context(), func(ctx context.Context, tx *Tx) error {
					commits[tx.tx] = true
					return tx.Exec(ctx, `INSERT INTO numbers (n) VALUES ($1)`, w*each+i)
				}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	if got := len(numbers(t, db)); got != writers*each || len(commits) >= got {
		t.Errorf("%d rows in %d commits, want %d rows in fewer commits", got, len(commits), writers*each)
	}
}

func TestAFailedCommitIsUncertain(t *testing.T) {
	db := open(t, t.TempDir())
	err := db.Write(t.Context(), func(ctx context.Context, tx *Tx) error {
		tx.AfterCommit(func() { t.Error("a failed commit was announced") })
		return tx.Exec(ctx, `INSERT INTO numbers (n, parent) VALUES (1, 99)`) // checked only at the commit
	})
	if !errors.Is(err, ErrUncertain) {
		t.Fatalf("Write returned %v, want ErrUncertain", err)
	}
	must(t, db.Exec(t.Context(), `INSERT INTO numbers (n) VALUES (2)`))
	if got := numbers(t, db); !slices.Equal(got, []int{2}) {
		t.Errorf("stored %v, want [2]", got)
	}
}

func TestDataFromANewerVersionIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(t, open(t, dir).Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
	if _, err := Open(t.Context(), dir); !strings.Contains(fmt.Sprint(err), "newer Baize") {
		t.Errorf("Open returned %v, want a refusal of newer data", err)
	}
}
