package motion

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize-games/baize/internal/motion/motiontest"
	"github.com/baize-games/baize/internal/store"
)

func TestAcceptance7HistoryPagesAreStable(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f := open(t)
		motiontest.Fill(t, f.db, 10, time.Hour, "ann")
		var ids []string
		// Pages of three part rounds that ended together, and a new round comes after each.
		for q, more := (Query{Limit: 3}), true; more; more = q.After != "" {
			page := f.must(f.History(t.Context(), "ann", q))
			for _, s := range page.Sessions {
				ids = append(ids, s.ID)
			}
			q.After = page.Next
			time.Sleep(moment)
			f.played("ann", fruit(1))
		}
		want(t, "the history", fmt.Sprint(ids), "[ann-1 ann-0 ann-3 ann-2 ann-5 ann-4 ann-7 ann-6 ann-9 ann-8]")
	})
}

func TestAcceptance7RangesAreHalfOpenAndBounded(t *testing.T) {
	t.Parallel()
	f, ctx := open(t), t.Context()
	at := f.played("ann", fruit(1)).FinishedAt
	for filter, n := range map[Filter]int{
		{}: 1, {From: at, To: at + 1}: 1, {From: at - 1, To: at}: 0, {From: at + 1, To: at + 2}: 0,
		{From: at, To: at + 366*dayMs}: 1, {To: at + 1}: 1, {Mode: Fruit}: 1, {Mode: Ball}: 0,
	} {
		want(t, fmt.Sprint("history of ", filter), len(f.must(f.History(ctx, "ann", Query{Filter: filter, Limit: 9})).Sessions), n)
		want(t, fmt.Sprint("statistics of ", filter), len(f.must(f.Statistics(ctx, "ann", filter)).Modes), n)
	}
	for _, filter := range []Filter{{From: at, To: at}, {From: at, To: at + 366*dayMs + 1}, {From: 1, To: math.MaxInt64}, {From: math.MinInt64}} {
		want(t, "history", reasonOf(f.History(ctx, "ann", Query{Filter: filter, Limit: 9})), "invalid_range")
		want(t, "statistics", reasonOf(f.Statistics(ctx, "ann", filter)), "invalid_range")
		want(t, "export", reasonOf(f.StartExport(ctx, "ann", filter)), "invalid_range")
	}
}

func TestStatisticsCountDaysFromTheStartOfTheRange(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		f, ctx := open(t), t.Context()
		time.Sleep(16 * time.Hour) // to midnight in Beijing
		midnight := now()
		f.played("ann", fruit(2))
		time.Sleep(day - moment)
		second := f.played("ann", fruit(5))
		f.played("ann", leftEarly(30))
		f.must(f.Settle(ctx, "ann", f.started("ann", Fruit), fruit(70))) // and not saved
		time.Sleep(moment)
		third := f.played("ann", fruit(4))

		stats := f.must(f.Statistics(ctx, "ann", Filter{From: midnight})).Modes[0]
		want(t, "the total", stats.Tally, Tally{Sessions: 4, Completed: 3, ActiveMs: 210000, BestScore: 50, TotalScore: 110})
		want(t, "the days", [2]Day(stats.Days), [2]Day{{midnight, Tally{3, 2, 150000, 50, 70}}, {midnight + dayMs, Tally{1, 1, 60000, 40, 40}}})
		want(t, "the best before the second", *f.must(f.Report(ctx, "ann", second.ID)).PreviousBest, 20)
		want(t, "the best before the third", *f.must(f.Report(ctx, "ann", third.ID)).PreviousBest, 50)
	})
}

// BenchmarkRecords reads a database of about 300,000 results: from 14,000 people who are
// on the leaderboard, and 20,000 in a year from one more.
func BenchmarkRecords(b *testing.B) {
	f, ctx := open(b), b.Context()
	f.exec(`
		WITH RECURSIVE people (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM people WHERE i < 13999)
		INSERT INTO users (id, name, email, role, created_at) SELECT 'u' || i, 'u' || i, 'u' || i, 'user', 0 FROM people`)
	motiontest.Fill(b, f.db, 20_000, 52*time.Minute, "ann")
	f.exec(`INSERT INTO motion_listed SELECT id FROM users`)
	for group := range 40 {
		ids := make([]string, 350)
		for i := range ids {
			ids[i] = fmt.Sprint("u", 40*i+group)
		}
		motiontest.Fill(b, f.db, 1+group, day, ids...)
		f.ok(f.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
			for _, id := range ids {
				err = errors.Join(err, Relist(ctx, tx, id))
			}
			return err
		}))
	}
	deep := fmt.Sprintf("%d.x", now()-300*dayMs)
	for _, c := range []struct {
		name string
		read func() string
	}{
		{"history/first", func() string { return reasonOf(f.History(ctx, "ann", Query{Limit: 20})) }},
		{"history/deep", func() string { return reasonOf(f.History(ctx, "ann", Query{After: deep, Limit: 20})) }},
		{"statistics/20", func() string { return reasonOf(f.Statistics(ctx, "u19", Filter{})) }},
		{"statistics/20000", func() string { return reasonOf(f.Statistics(ctx, "ann", Filter{})) }},
		{"report", func() string { return reasonOf(f.Report(ctx, "ann", "ann-0")) }},
		{"leaderboard", func() string { return reasonOf(f.Leaderboard(ctx, Fruit, "u0", 100)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				want(b, "the refusal", c.read(), "")
			}
		})
	}
}
