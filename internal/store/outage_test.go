package store_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/localpg"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestAnOutageIsNamedAndHeals(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	// Were this setting obeyed, the crash would lose the write before it.
	server, err := localpg.Start(ctx, localpg.Config{Settings: []string{"fsync=off", "synchronous_commit=off", "wal_writer_delay=10s"}})
	if errors.Is(err, localpg.ErrNotInstalled) {
		t.Skip(err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, server.Close()) })
	db := node(t, server.URL("postgres"))
	const tick = `UPDATE clock SET uptime = uptime + 1`
	uses := map[string]func() error{
		"Write":  func() error { return db.Exec(ctx, tick) },
		"Direct": func() error { _, err := db.Direct().ExecContext(ctx, tick); return err },
		"Probe":  func() error { return db.Probe(ctx) },
		"query":  func() error { _, err := store.Exists(ctx, db, `SELECT 1`); return err },
		"Read": func() error {
			_, err := store.Read(ctx, db, func(r store.Reader) (bool, error) { return store.Exists(ctx, r, `SELECT 1`) })
			return err
		},
	}
	for _, use := range uses {
		must(t, use())
	}
	must(t, server.Crash(ctx))
	for name, use := range uses {
		for range 2 { // on a connection that it had, and with none
			if err := use(); !errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrUncertain) {
				t.Errorf("%s returned %v, want ErrUnavailable", name, err)
			}
		}
	}
	must(t, server.Resume(ctx))
	for _, use := range uses {
		must(t, use())
	}
	if got := column[int](t, db, `SELECT uptime FROM clock`); got[0] != 4 {
		t.Errorf("the clock is %d after 4 ticks", got[0])
	}
}

func TestOnlyAConnectionLostAtTheCommitIsUncertain(t *testing.T) {
	t.Parallel()
	db := node(t, storetest.Postgres(t))
	cutOff := func(ctx context.Context, tx *store.Tx) {
		pid := column[int](t, tx, `SELECT pg_backend_pid()`)[0]
		_, err := store.Exists(ctx, db, `SELECT 1 WHERE pg_terminate_backend(CAST($1 AS INTEGER), 10000)`, pid)
		must(t, err)
	}
	runs := 0
	must(t, db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		if runs++; runs == 1 {
			cutOff(ctx, tx)
		}
		return tx.Exec(ctx, `INSERT INTO match_journal (batch, lines) VALUES ($1, '')`, runs)
	}))
	if got := column[int](t, db, `SELECT batch FROM match_journal`); !slices.Equal(got, []int{2}) {
		t.Errorf("stored %v, want the second run's", got)
	}
	err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		tx.AfterCommit(func() { t.Error("a failed commit was announced") })
		cutOff(ctx, tx)
		return nil
	})
	if !errors.Is(err, store.ErrUncertain) {
		t.Errorf("Write returned %v, want ErrUncertain", err)
	}
}

func TestAFrozenNodeLosesItsLocks(t *testing.T) {
	t.Parallel()
	url := storetest.Postgres(t)
	frozen, other := node(t, url), node(t, url)
	const tick = `UPDATE clock SET uptime = uptime + 1`
	holding, thaw, done := make(chan struct{}), make(chan struct{}), make(chan error)
	freeze := sync.OnceFunc(func() { close(holding); <-thaw })
	go func() {
		done <- frozen.WriteInTurn(t.Context(), "clock", func(ctx context.Context, tx *store.Tx) error {
			err := tx.Exec(ctx, tick)
			freeze()
			return errors.Join(err, tx.Exec(ctx, tick))
		})
	}()
	<-holding
	must(t, other.WriteInTurn(t.Context(), "clock", func(ctx context.Context, tx *store.Tx) error { return tx.Exec(ctx, tick) }))
	close(thaw)
	must(t, <-done)
	if got := column[int](t, other, `SELECT uptime FROM clock`); got[0] != 3 {
		t.Errorf("the clock is %d, want 3", got[0])
	}
}
