package match

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

func TestAStaleMatchFailsAloneInItsCommit(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), storetest.OpenAt(t, storetest.Postgres(t))
	if err := db.Exec(ctx, `INSERT INTO match_owners (match_id, node_id, fence)
		VALUES ('held', 'us', 7), ('kept', 'us', 7), ('changed', 'us', 8), ('taken', 'them', 7)`); err != nil {
		t.Fatal(err)
	}
	want := map[string]error{"held": nil, "kept": nil, "changed": errFenced, "taken": errFenced, "unknown": errFenced}
	a, done := &appender{db: db, nodeID: "us"}, make(chan struct{})
	a.turn.Lock() // so that all share one statement
	for id, refused := range want {
		go func() {
			if err := a.add(id, 7, &storedLine{Number: 1, Entry: []byte("{}")}); !errors.Is(err, refused) {
				t.Errorf("%s: got %v, want %v", id, err, refused)
			}
			done <- struct{}{}
		}()
	}
	for waiting := 0; waiting < len(want); time.Sleep(time.Millisecond) {
		if a.mu.Lock(); a.open != nil {
			waiting = len(a.open.ids)
		}
		a.mu.Unlock()
	}
	a.turn.Unlock()
	for range want {
		<-done
	}
	logged, err := store.Select(ctx, db, store.Column[string], `SELECT match_id FROM match_log ORDER BY match_id`)
	if !slices.Equal(logged, []string{"held", "kept"}) {
		t.Errorf("the log has lines of %v (%v)", logged, err)
	}
	if err := a.add("held", 7, &storedLine{Number: 2, Entry: []byte("{}")}); !errors.Is(err, errFenced) {
		t.Errorf("a fence that has been used got %v", err)
	}
}
