package store_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestAMemoNeverAnswersWithWhatAFinishedWriteHasChanged(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	open := func() *store.DB {
		db, err := store.Open(ctx, dir)
		if err != nil {
			t.Fatal(err)
		}
		return db
	}
	db := open()
	defer db.Close()
	memo, asked := new(store.Memo[int]), make(chan struct{}, 1)
	get := func() int {
		uptime, err := memo.Get(db, "uptime", func() (store.Fact[int], error) {
			select {
			case asked <- struct{}{}:
			default:
			}
			fact := store.Fact[int]{Keys: []string{"uptime"}, Subjects: []string{"clock"}}
			err := db.QueryRowContext(ctx, `SELECT uptime FROM clock`).Scan(&fact.Answer)
			return fact, err
		})
		if err != nil {
			t.Error(err)
		}
		return uptime
	}
	busy, stop := context.WithCancel(ctx)
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()
	others.Go(func() {
		for busy.Err() == nil {
			_ = db.Probe(busy)
			get()
		}
	})

	for want := 1; want <= 100; want++ {
		writer := db
		if want%20 == 0 {
			writer = open()
		}
		if err := writer.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			tx.Touch("clock")
			return tx.Exec(ctx, `UPDATE clock SET uptime = $1`, want)
		}); err != nil {
			t.Fatal(err)
		}
		if writer != db {
			_ = writer.Close()
		}
		if got := get(); got != want {
			t.Fatalf("the memo says %d after %d was written", got, want)
		}
	}
	for len(asked) > 0 { // ends only if the memo does spare a query
		<-asked
		get()
	}
}

func TestWritesShareWhatAMemoIsToldUntilItIsUndone(t *testing.T) {
	ctx, memo := t.Context(), new(store.Memo[int])
	db := storetest.OpenAt(t, t.TempDir())
	errUndo := errors.New("undo")
	tell := func(_ context.Context, tx *store.Tx) error {
		memo.Tell(tx, store.Fact[int]{Answer: 7, Keys: []string{"key"}})
		if _, known := memo.Known(db, "key"); known {
			t.Error("a reader knows what is not committed")
		}
		return errUndo
	}
	ask := func(_ context.Context, tx *store.Tx) error {
		if _, known := memo.Known(tx, "key"); known {
			t.Error("a write knows what was undone")
		}
		return nil
	}
	var writes sync.WaitGroup
	for range 100 { // so that some share a commit
		writes.Go(func() { _ = db.Write(ctx, tell) })
		writes.Go(func() { _ = db.Write(ctx, ask) })
	}
	writes.Wait()

	for known := false; !known; { // ends only if a write does know what it has been told
		_ = db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			err := tell(ctx, tx)
			_, known = memo.Known(tx, "key")
			return err
		})
	}
}
