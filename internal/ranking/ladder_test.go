package ranking

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

// The ladder grows past several splits and then empties, with many ties throughout.
func TestALadderAgreesWithASortedList(t *testing.T) {
	const ladder, members = Ladder("test"), 2600
	db, random := storetest.Open(t), rand.New(rand.NewPCG(1, 2))
	scores := map[int64]int64{}
	var shift int64
	set := func(ctx context.Context, tx *store.Tx, member int64) error {
		scores[member] = (member+shift)%9 - 4
		return ladder.Set(ctx, tx, member, scores[member])
	}
	remove := func(ctx context.Context, tx *store.Tx, member int64) error {
		delete(scores, member)
		return ladder.Remove(ctx, tx, member)
	}
	rescore := func(ctx context.Context, tx *store.Tx, member int64) error {
		if _, on := scores[member]; on {
			scores[member] = member % 3
		}
		return ladder.Rescore(ctx, tx, member, member%3)
	}
	for _, phase := range []struct {
		do    func(context.Context, *store.Tx, int64) error
		times int
	}{{set, members}, {remove, 300}, {rescore, 500}, {set, 300}, {remove, members}, {set, 20}} {
		chosen := random.Perm(members)[:phase.times]
		shift = random.Int64N(9)
		if err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) (err error) {
			for _, member := range chosen {
				err = cmp.Or(err, phase.do(ctx, tx, int64(member)))
			}
			return err
		}); err != nil {
			t.Fatal(err)
		}
		var want []Rung
		for member, score := range scores {
			want = append(want, Rung{Member: member, Score: score})
		}
		slices.SortFunc(want, func(a, b Rung) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Member, b.Member)) })
		for i := range want {
			want[i].Place = i + 1
		}
		for skip := 0; skip < len(want)+100; skip += 97 {
			page, total, err := ladder.Page(t.Context(), db, skip, 100)
			if err != nil || total != len(want) || !slices.Equal(page, want[min(skip, total):min(skip+100, total)]) {
				t.Fatalf("after %d of %d: got %v of %d, %v", skip, len(want), page, total, err)
			}
			if len(page) == 0 {
				continue
			}
			if got, on, err := ladder.Find(t.Context(), db, page[0].Member); got != page[0] || !on {
				t.Fatalf("found %v, %v, %v, want %v", got, on, err, page[0])
			}
		}
		if _, on, err := ladder.Find(t.Context(), db, members); on || err != nil {
			t.Fatalf("a stranger is on the ladder: %v, %v", on, err)
		}
	}
}
