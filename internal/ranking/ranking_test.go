package ranking

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

// model ranks scores the slow and obvious way.
func model(scores map[string]int64) (entries []Entry) {
	for member, score := range scores {
		e := Entry{member, score, 1}
		for _, other := range scores {
			if other > score {
				e.Rank++
			}
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(x, y Entry) int { return cmp.Or(cmp.Compare(x.Rank, y.Rank), cmp.Compare(x.Member, y.Member)) })
	return entries
}

func TestBoardsAgreeWithAModel(t *testing.T) {
	err := storetest.Open(t).Write(t.Context(), func(ctx context.Context, tx *store.Tx) (err error) {
		random := rand.New(rand.NewPCG(5, 6))
		scores := map[Board]map[string]int64{"a": {}, "b": {}}
		for step := range 1000 {
			board, member := []Board{"a", "b"}[random.IntN(2)], fmt.Sprint(random.IntN(20))
			if random.IntN(4) == 0 {
				delete(scores[board], member)
				err = board.Remove(ctx, tx, member)
			} else {
				scores[board][member] = random.Int64N(9) - 4
				err = board.Set(ctx, tx, member, scores[board][member])
			}
			if err != nil {
				return err
			}

			all, n := model(scores[board]), random.IntN(20)
			if top, err := board.Top(ctx, tx, n); err != nil || !slices.Equal(top, all[:min(n, len(all))]) {
				return fmt.Errorf("step %d: the top %d of %v are %v: %w", step, n, all, top, err)
			}
			_, listed := scores[board][member]
			if e, found, err := board.Find(ctx, tx, member); err != nil || found != listed || found && !slices.Contains(all, e) {
				return fmt.Errorf("step %d: %s in %v is %v, %v: %w", step, member, all, e, found, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func BenchmarkBoardOf100000(b *testing.B) {
	// Ratings take a couple of thousand values. The worst case is that no two scores are equal.
	for _, scores := range []int{2000, 100_000} {
		b.Run(fmt.Sprint(scores, " scores"), func(b *testing.B) { benchmarkBoard(b, 100_000, scores) })
	}
}

func benchmarkBoard(b *testing.B, size, scores int) {
	const board = Board("rating/hearts")
	ctx, db := b.Context(), storetest.Open(b)
	name := func(i int) string { return fmt.Sprintf("%026d", i) }
	err := db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; i < size && err == nil; i++ {
			err = board.Set(ctx, tx, name(i), int64(i%scores))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	b.Run("top 100", func(b *testing.B) {
		for b.Loop() {
			if top, err := board.Top(ctx, db, 100); len(top) != 100 {
				b.Fatal(top, err)
			}
		}
	})
	b.Run("last place", func(b *testing.B) {
		for b.Loop() {
			if e, _, err := board.Find(ctx, db, name(0)); e.Rank != size-size/scores+1 {
				b.Fatal(e, err)
			}
		}
	})
}
