package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// node opens a database as a server does, with no rehearsal of its writes.
func node(t testing.TB, where string) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), where)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func column[T any](t testing.TB, r store.Reader, query string, args ...any) []T {
	t.Helper()
	all, err := store.Select(t.Context(), r, store.Column[T], query, args...)
	must(t, err)
	return all
}

// onBoth runs a test on each kind of database.
func onBoth(t *testing.T, test func(t *testing.T, where string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, t.TempDir()) })
	t.Run("postgres", func(t *testing.T) { test(t, storetest.Postgres(t)) })
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	url := storetest.EmptyPostgres(t)
	var nodes sync.WaitGroup
	for range 4 {
		nodes.Go(func() {
			db, err := store.Open(t.Context(), url)
			if err == nil {
				err = errors.Join(db.Probe(t.Context()), db.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	nodes.Wait()
	if probes := column[int](t, node(t, url), `SELECT probes FROM write_gate`); !slices.Equal(probes, []int{4}) {
		t.Errorf("the gate has %v, want one row that was probed 4 times", probes)
	}
}

func TestUnfitDatabasesAreRefused(t *testing.T) {
	t.Parallel()
	newer := storetest.Postgres(t)
	must(t, node(t, newer).Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
	for url, want := range map[string]string{newer: "newer Baize", storetest.EmptyPostgres(t, "ENCODING 'LATIN1'"): "encoding is LATIN1"} {
		if _, err := store.Open(t.Context(), url); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("Open returned %v, want %q", err, want)
		}
	}
}

func TestNoErrorShowsThePassword(t *testing.T) {
	t.Parallel()
	nowhere := "host=" + t.TempDir() // a folder with no socket in it
	for _, url := range []string{
		"postgres://ann:hunter2@/db?" + nowhere,
		"postgres:///db?password=hunter2&" + nowhere,
		"postgres://ann:hunter2@/db?sslmode=never&" + nowhere,
		"postgres://ann:hunter2@/db?pool_max_conns=2&" + nowhere,
		"postgres://ann:hunter2%zz@/db?" + nowhere,
		"postgres://ann:12/hunter2@/db?" + nowhere,
		"postgres://ann:12?hunter2@/db&" + nowhere,
		"postgres://ann:12#hunter2@/db?" + nowhere,
		"postgres://ann:x@hunter2@/db?" + nowhere,
		"mysql://ann:hunter2@/db?" + nowhere,
	} {
		if _, err := store.Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestTextIsOrderedByItsBytesInAnyLocale(t *testing.T) {
	t.Parallel()
	want := []string{"B", "_", "a", "a b", "aa", "é", "中"}
	for _, where := range []string{t.TempDir(), storetest.EmptyPostgres(t, "LOCALE_PROVIDER icu ICU_LOCALE 'en'")} {
		db := node(t, where)
		for _, member := range slices.Backward(want) {
			must(t, db.Exec(t.Context(), `INSERT INTO rankings (board, member, score) VALUES ('', $1, 0)`, member))
		}
		if got := column[string](t, db, `SELECT member FROM rankings WHERE member > $1 ORDER BY member`, "A"); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAPlaceholderHasTheTypeOfItsArgument(t *testing.T) {
	t.Parallel()
	type name string
	large := int64(1) << 40
	onBoth(t, func(t *testing.T, where string) {
		db := node(t, where)
		for _, c := range []struct {
			query, want string
			args        []any
		}{
			{`SELECT $1 + 1`, "1099511627777", []any{large}},
			{`SELECT $1 + 1`, "1.5", []any{0.5}},
			{`SELECT $1 - $2`, "-1", []any{1, uint8(2)}},
			{`SELECT $3 || $1 || $3`, "bab", []any{name("a"), "spare", new("b")}},
			{`SELECT COALESCE($1, 'none')`, "none", []any{(*string)(nil)}},
			{`SELECT CASE WHEN $1 THEN $2 END`, "[1]", []any{true, store.JSON{Of: []int{1}}}},
			{`SELECT COUNT(*) FROM users WHERE id IN ($1, $2)`, "0", []any{"a\x00", "\xff"}},
		} {
			if got := column[string](t, db, c.query, c.args...); got[0] != c.want {
				t.Errorf("%s with %v = %s, want %s", c.query, c.args, got[0], c.want)
			}
		}
	})
}

// Each write takes the next number by reading the last, which no lock protects.
func TestWritesActAsIfOneAtATime(t *testing.T) {
	t.Parallel()
	const writers, each = 12, 10
	for _, turn := range []string{"", "numbers"} {
		t.Run("turn="+turn, func(t *testing.T) {
			url := storetest.Postgres(t)
			nodes := []*store.DB{node(t, url), node(t, url)}
			var runs, announced atomic.Int64
			next := func(ctx context.Context, tx *store.Tx) error {
				runs.Add(1)
				tx.AfterCommit(func() { announced.Add(1) })
				var n int
				if err := tx.QueryRowContext(ctx, `SELECT COUNT(*) FROM match_journal`).Scan(&n); err != nil {
					return err
				}
				return tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES ($1, '')`, n)
			}
			var wg sync.WaitGroup
			for w := range writers {
				wg.Go(func() {
					for range each {
						if err := nodes[w%2].WriteInTurn(t.Context(), turn, next); err != nil {
							t.Error(err)
						}
					}
				})
			}
			wg.Wait()
			if stored := len(column[int](t, nodes[0], `SELECT batch FROM match_journal`)); stored != writers*each || announced.Load() != writers*each {
				t.Errorf("%d writes were stored and %d announced, want %d", stored, announced.Load(), writers*each)
			}
			if turn != "" && runs.Load() != writers*each {
				t.Errorf("%d writes in turn took %d runs", writers*each, runs.Load())
			}
		})
	}
}

func TestAWriteThatKeepsConflictingGetsThroughAlone(t *testing.T) {
	t.Parallel()
	db, runs := node(t, storetest.Postgres(t)), 0
	must(t, db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		runs++
		alone, err := store.Exists(ctx, tx, `SELECT 1 FROM pg_locks WHERE pid = pg_backend_pid() AND relation = 'write_gate'::regclass AND mode = 'ExclusiveLock'`)
		if err == nil && !alone {
			err = db.Exec(ctx, `UPDATE clock SET uptime = uptime + 1`) // a rival gets in first
		}
		if err != nil {
			return err
		}
		_ = tx.Exec(ctx, `UPDATE clock SET uptime = uptime + 100`) // even work that hides the conflict
		return nil
	}))
	if got := column[int](t, db, `SELECT uptime FROM clock`)[0]; runs < 2 || got != 100+runs-1 {
		t.Errorf("after %d runs the clock is %d", runs, got)
	}
}

func TestAFailedWriteStoresNothing(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, where string) {
		db := node(t, where)
		for want, end := range map[string]func(context.Context, *store.Tx) error{
			"refused": func(context.Context, *store.Tx) error { return errors.New("refused") },
			"a bug":   func(context.Context, *store.Tx) error { panic("a bug") },
			"constraint": func(ctx context.Context, tx *store.Tx) error {
				return tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES (1, '')`)
			},
		} {
			err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
				tx.AfterCommit(func() { t.Error("a failed write was announced") })
				return errors.Join(tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES (1, '')`), end(ctx, tx))
			})
			if !strings.Contains(fmt.Sprint(err), want) || errors.Is(err, store.ErrUncertain) || errors.Is(err, store.ErrUnavailable) {
				t.Errorf("Write returned %v, want just %q", err, want)
			}
		}
		if got := column[int](t, db, `SELECT batch FROM match_journal`); len(got) > 0 {
			t.Errorf("stored %v", got)
		}
	})
}

func TestRunTwiceKeepsOnlyTheSecondRun(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, where string) {
		db, runs, announced := node(t, where), 0, 0
		db.RunTwice()
		must(t, db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
			runs++
			tx.AfterCommit(func() { announced++ })
			return tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES ($1, '')`, runs)
		}))
		if got := column[int](t, db, `SELECT batch FROM match_journal`); !slices.Equal(got, []int{2}) || announced != 1 {
			t.Errorf("stored %v and announced %d, want [2] and 1", got, announced)
		}
	})
}
