package playtest

import (
	"runtime"
	"testing"

	"github.com/baize-games/baize/internal/gametest"
)

// Work decides where a run ends, and now and then a match of Gin Rummy takes a little more
// in a state that has played before.
func TestABlocksWorkOwesNothingToEarlierOnes(t *testing.T) {
	game := gametest.Game(t, "gin-rummy")
	newTable := func() *table { return &table{game: game, halt: new(halt), afresh: true} }
	used, other := newTable(), newTable()
	for n := range 500 {
		if startsBlock(n) {
			other = newTable()
		}
		var got, want result
		used.play(n, &got)
		if other.play(n, &want); got.work != want.work {
			t.Errorf("match %d takes %d at a used table, and %d at a new one", n, got.work, want.work)
		}
	}
}

func TestOneThreadPlaysAllOfABlock(t *testing.T) {
	const first, end = 1001, 20_000
	hire := func(*halt) func(int, *result) {
		last := first - 1
		return func(n int, r *result) {
			if n != last+1 && !startsBlock(n) {
				t.Errorf("a thread goes from match %d to %d", last, n)
			}
			// So much work keeps batches as small as they may be.
			last, r.work = n, second
			runtime.Gosched()
		}
	}
	next := first
	inOrder(t.Context(), 7, span{first, end, true}, hire, func(n int, _ *result) bool {
		next++
		return n == next-1
	})
	if next != end {
		t.Errorf("results came in order up to match %d", next)
	}
}
