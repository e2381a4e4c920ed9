package career

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
)

// pairs returns the seats of matches between different people.
func pairs(t testing.TB, db *store.DB, n int) (tables [][]match.Seat) {
	accounts := account.New(db, slog.New(slog.DiscardHandler))
	for range n {
		var ids [2]string
		for i := range ids {
			guest, err := accounts.NewGuest(t.Context(), "Ann")
			must(t, err)
			ids[i] = guest.User.ID
		}
		tables = append(tables, duel("rummy", ids[0], ids[1]).seats)
	}
	return tables
}

// endTogether settles a match at each table at once, and returns how often Settle was run.
func endTogether(t testing.TB, db *store.DB, turn string, round int, tables [][]match.Seat) int64 {
	var runs atomic.Int64
	var all sync.WaitGroup
	for i, seats := range tables {
		r := &match.Record{ID: fmt.Sprint(round, "/", i), EndedAt: int64(round), Ending: match.Completed}
		r.Game.ID, r.Seats = "rummy", seats
		all.Go(func() {
			if err := db.WriteInTurn(t.Context(), turn, func(ctx context.Context, tx *store.Tx) error {
				runs.Add(1)
				return Settle(ctx, tx, r)
			}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	return runs.Load()
}

// All winners have one rating and all losers another, so every match changes the same two counts.
func TestMatchesThatEndTogetherAreAllRanked(t *testing.T) {
	db := storetest.Open(t)
	tables := pairs(t, db, 8)
	for round := range Established {
		endTogether(t, db, []string{"rummy", ""}[round%2], round, tables)
	}
	for _, seats := range tables {
		for i, want := range []int{1, len(tables) + 1} {
			got, err := standingOf(t.Context(), db, seats[i].UserID, "rummy")
			if must(t, err); got.Rank != want || got.Matches != Established {
				t.Errorf("seat %d has %+v, want rank %d", i, got, want)
			}
		}
	}
}

func BenchmarkFiftyMatchesEndTogether(b *testing.B) {
	for name, turn := range map[string]string{"in turn": "rummy", "conflicting": ""} {
		b.Run(name, func(b *testing.B) {
			db := storetest.Open(b)
			tables := pairs(b, db, 50)
			var runs int64
			for round := 0; b.Loop(); round++ {
				runs += endTogether(b, db, turn, round, tables)
			}
			b.ReportMetric(float64(runs)/float64(b.N*len(tables)), "runs/match")
		})
	}
}
