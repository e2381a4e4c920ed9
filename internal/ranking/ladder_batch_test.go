package ranking

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

// Everyone moves to one end, so that runs there split and the others empty.
func TestRescoringManyAtOnceKeepsEveryPlace(t *testing.T) {
	t.Parallel()
	const l, members = Ladder("test"), maxRun + 100
	ctx, db, random := t.Context(), storetest.Open(t), rand.New(rand.NewPCG(1, 2))
	write := func(work func(context.Context, *store.Tx) error) {
		t.Helper()
		if err := db.Write(ctx, work); err != nil {
			t.Fatal(err)
		}
	}
	for _, fill := range []string{
		`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) INSERT INTO ladders (ladder, member, depth) SELECT 'test', i, i FROM n`,
		`INSERT INTO ladder_runs VALUES ('test', $2, $2, $1 - 200), ('test', $1 - 199, 0, 200)`,
	} {
		write(func(ctx context.Context, tx *store.Tx) error { return tx.Exec(ctx, fill, members, top.depth) })
	}
	want := make([]key, members)
	for i := range want {
		want[i] = key{int64(i + 1), int64(i + 1)}
	}
	for end := members; end > members-300; end -= 60 {
		scores := map[int64]int64{-1: 5} // who is not on it
		for i := end - 60; i < end; i++ {
			scores[want[i].member] = random.Int64N(50)
			want[i].depth = -scores[want[i].member]
		}
		write(func(ctx context.Context, tx *store.Tx) error { return l.RescoreAll(ctx, tx, scores) })
		for i, k := range slices.SortedFunc(slices.Values(want), key.compare) {
			if i%97 != 0 && i != members-1 {
				continue
			}
			page, total, err := l.Page(ctx, db, i, 1)
			if err != nil || total != members || page[0] != (Rung{k.member, -k.depth, i + 1}) {
				t.Fatalf("place %d of %d is %v, want %v (%v)", i+1, total, page, k, err)
			}
		}
	}
	odd, err := store.Exists(ctx, db, `SELECT 1 FROM ladder_runs WHERE members NOT BETWEEN 1 AND $1`, maxRun)
	if odd || err != nil {
		t.Errorf("a run is empty or too long (%v)", err)
	}
}
