package world

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/internal/world/campaign"
)

func TestOneTurnAMonth(t *testing.T) {
	t.Parallel()
	th := stage(t)
	ctx, ann := t.Context(), th.player("Ann")
	th.refused("no_troops")(th.Act(ctx, ann, do(campaign.Train))) // which spends nothing
	once := Command{ann.UserID, "first"}
	first := must(th.Act(ctx, once, do("commerce")))
	equal(t, "the same command again", fmt.Sprint(must(th.Act(ctx, once, do("commerce"))).Change), fmt.Sprint(first.Change))
	th.refused("already_acted")(th.Act(ctx, ann, do("commerce")))
	equal(t, "stones", th.has(ann, Stone), 100+first.Stones)
	th.pass(12)
	equal(t, "a year on", must(th.Act(ctx, ann, do("commerce"))).Month, Month{13, 2, 1})
}

func TestReservedOrdersRunOneAMonth(t *testing.T) {
	t.Parallel()
	th := stage(t)
	ctx, ann := t.Context(), th.player("Ann")
	story := func() (s string) {
		for _, e := range slices.Backward(th.brief(ann).Journal) {
			s += fmt.Sprintf("%d %s %s; ", e.Turn, e.Order.Action, e.Result)
		}
		return s
	}
	th.refused("unknown_city")(th.Reserve(ctx, ann, []campaign.Order{against(campaign.Move, 99)}))
	th.refused("too_many_orders")(th.Reserve(ctx, ann, slices.Repeat([]campaign.Order{do(campaign.Rest)}, 31)))
	must(th.Reserve(ctx, ann, []campaign.Order{do(campaign.Train), do(campaign.Recruit), do(campaign.Train), do(campaign.Rest)}))
	th.catchUp()
	equal(t, "in the month of reserving", story(), "")

	th.pass(1)
	equal(t, "why it lapsed", th.brief(ann).Journal[0].Refusal.Reason, "no_troops")
	must(th.Act(ctx, ann, do(campaign.Rest)))
	th.pass(1)
	th.refused("already_acted")(th.Act(ctx, ann, do(campaign.Rest)))

	// The player gets in between the month's beginning and their order, which then waits.
	th.wait(2 * time.Minute)
	must(th.advance(ctx))
	must(th.Act(ctx, ann, do(campaign.Rest)))
	th.catchUp()
	th.pass(1)
	must(th.Reserve(ctx, ann, nil))
	th.pass(2)
	equal(t, "the story", story(), "2 train lapsed; 2 rest done; 3 recruit done; 4 rest done; 5 train done; ")
}

// reserving returns a world where a lord holds a city and forty generals have reserved three months.
func reserving(t *testing.T) (th theatre, lord Command, generals []Command) {
	th = stage(t, purses(1000, 100), veterans, func(c *Content) { c.Campaign.Economy.PopulationGrowth = 0 })
	lord = th.player("Lord")
	th.conquer(lord, bambooHollow)
	for i := range 40 {
		generals = append(generals, th.player(fmt.Sprint("General ", i)))
		must(th.Reserve(t.Context(), generals[i], slices.Repeat([]campaign.Order{do("trust")}, 3)))
	}
	return th, lord, generals
}

func (th theatre) eachActedIn(generals []Command, want ...int64) {
	th.t.Helper()
	for _, g := range generals {
		var turns []int64
		for _, e := range slices.Backward(th.brief(g).Journal) {
			turns = append(turns, e.Turn)
		}
		equal(th.t, "the months acted in", fmt.Sprint(turns), fmt.Sprint(want))
	}
}

func TestTwoServersTurnEachMonthOnce(t *testing.T) {
	t.Parallel()
	th, lord, generals := reserving(t)
	other := theatre{th.beside(fileWith(purses(1000, 100), veterans, func(c *Content) { c.Campaign.Economy.PopulationGrowth = 0 }))}
	th.clock = time.Now()
	other.Now = th.Now
	stones, income := th.has(lord, Stone), th.city(bambooHollow).Income.Stones
	for range 3 {
		th.wait(2 * time.Minute)
		var servers sync.WaitGroup
		servers.Go(th.catchUp)
		servers.Go(other.catchUp)
		servers.Wait()
		// A server that saw the old month, and was slow to act on it.
		equal(t, "a late claim", other.write(t.Context(), campaignLane, (*txn).turnMonth), nil)
		equal(t, "a late order", other.obey(t.Context(), []int64{2}), nil)
	}
	equal(t, "the turn", th.brief(lord).Turn, 4)
	equal(t, "three months' income", th.has(lord, Stone), stones+3*income)
	th.eachActedIn(generals, 2, 3, 4)
}

func TestARestartInMidMonthNeitherRepeatsNorSkips(t *testing.T) {
	t.Parallel()
	th, lord, generals := reserving(t)
	ctx := t.Context()
	th.wait(2 * time.Minute)
	must(th.advance(ctx)) // the month
	must(th.advance(ctx)) // some of its orders
	equal(t, "the first has acted", th.brief(generals[0]).General.Acted, true)
	equal(t, "the last has acted", th.brief(generals[39]).General.Acted, false)
	stones, cities := th.has(lord, Stone), fmt.Sprint(th.city(bambooHollow).Figures)

	// The server is down for a week.
	th.exec(`UPDATE campaign_state SET ends_at = ends_at - 7 * 24 * 3600 * 1000`)
	equal(t, "opening", th.reopen(`{}`), nil)
	th.clock = time.Now()
	th.catchUp()
	b := th.brief(lord)
	equal(t, "the turn", b.Turn, 2)
	equal(t, "the lord may still act", b.General.Acted || b.NextMonthAt-b.Now < 60_000, false)
	equal(t, "stones", th.has(lord, Stone), stones)
	equal(t, "the city", fmt.Sprint(th.city(bambooHollow).Figures), cities)
	th.eachActedIn(generals, 2)

	equal(t, "opening", th.reopen(`{}`), nil)
	equal(t, "the month's end after a quick restart", th.brief(lord).NextMonthAt, b.NextMonthAt)
}

func TestTheCalendarIsNotHurried(t *testing.T) {
	t.Parallel()
	th := stage(t)
	th.pass(3)
	ctx, ann := t.Context(), th.player("Ann")
	equal(t, "the turn when the first player comes", th.brief(ann).Turn, 1)

	th.wait(30 * 24 * time.Hour) // the machine slept
	th.catchUp()
	equal(t, "the turn after a sleep", th.brief(ann).Turn, 2)

	must(th.Reserve(ctx, ann, []campaign.Order{do(campaign.Rest)}))
	for range 2 {
		th.wait(2 * time.Minute)
		equal(t, "turning", th.write(ctx, campaignLane, (*txn).turnMonth), nil)
	}
	equal(t, "the turn while an order is due", th.brief(ann).Turn, 3)

	th.wait(-365 * 24 * time.Hour) // the clock is set back
	th.catchUp()
	th.pass(1)
	equal(t, "the turn a month later", th.brief(ann).Turn, 4)
}

func TestOneBrokenGeneralDoesNotStopTheCalendar(t *testing.T) {
	t.Parallel()
	th := stage(t)
	th.log = slog.New(slog.DiscardHandler)
	ann := th.player("Ann")
	must(th.Reserve(t.Context(), ann, []campaign.Order{do(campaign.Rest)}))
	th.exec(`UPDATE campaign_generals SET personality = 'gone'`)
	th.pass(2)
	th.exec(`UPDATE campaign_generals SET personality = ''`)
	b := th.brief(ann)
	equal(t, "the turn", b.Turn, 3)
	equal(t, "the reason", b.Journal[0].Refusal.Reason, "internal")
}

func TestCampaignNewsIsCoalesced(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(100, 100), func(c *Content) { c.Campaign.Start.Crew = 1 })
	equal(t, "starting", th.skipOldNews(t.Context()), nil)
	news := func() (types string) {
		th.heard = nil
		equal(t, "spreading", th.watchCampaign(t.Context()), nil)
		for _, e := range th.heard {
			types += e.Type[len("campaign."):] + " "
		}
		return types
	}
	equal(t, "at first", news(), "")
	for i := range 8 {
		th.take(th.player(fmt.Sprint("General ", i)), against(campaign.Siege, reedmere))
	}
	equal(t, "after eight sieges", news(), "siege siege siege siege siege map ")
	equal(t, "the last one told", th.heard[4].Data.(Siege).ID, 8)
	equal(t, "after nothing", news(), "")
	th.pass(1)
	equal(t, "after a month", news(), "month map ")
}

var benchGenerals = flag.Int("generals", 100_000, "how many generals BenchmarkMonth has")

// BenchmarkMonth times a month in which every general has an order, and how long another writer waits meanwhile.
func BenchmarkMonth(b *testing.B) {
	ctx, db := b.Context(), storetest.Open(b)
	s := must(New(ctx, db, cluster.Alone(), DefaultContent(), slog.Default()))
	exec := func(query string, args ...any) {
		if err := db.Exec(ctx, query, args...); err != nil {
			b.Fatal(err)
		}
	}
	exec(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
		INSERT INTO world_characters (`+characterColumns+`, folded_name, waiting, joined_at)
		SELECT i, 'u' || i, 'G' || i, 1, 0, 0, 100, 100, 50, 25, 0, 0, 0, 'g' || i, FALSE, 0 FROM n`, *benchGenerals)
	for id := int64(1); id <= int64(*benchGenerals); {
		err := s.write(ctx, campaignLane, func(t *txn) (err error) {
			for end := min(id+1000, int64(*benchGenerals)+1); id < end && err == nil; id++ {
				c := must(t.character(id))
				if err = t.mint(fromStart, purse(id), Stone, 1000); err == nil {
					err = relist(t.ctx, t.tx, c)
				}
				if err == nil {
					err = t.enlist(c)
				}
			}
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	var waits []time.Duration
	for b.Loop() {
		b.StopTimer()
		exec(`UPDATE campaign_generals SET orders = '[{"action":"commerce"}]', due_turn = (SELECT turn + 1 FROM campaign_state)`)
		exec(`UPDATE campaign_state SET ends_at = 0`)
		b.StartTimer()
		month, over := context.WithCancel(ctx)
		var other sync.WaitGroup
		other.Go(func() {
			for ; month.Err() == nil; time.Sleep(20 * time.Millisecond) {
				began := time.Now()
				_ = db.Write(month, func(context.Context, *store.Tx) error { return nil }) // only its wait matters
				waits = append(waits, time.Since(began))
			}
		})
		for must(s.advance(ctx)); must(store.Exists(ctx, db, `SELECT 1 FROM campaign_generals WHERE due_turn > 0`)); {
			must(s.advance(ctx))
		}
		over()
		other.Wait()
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-wait-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-wait-ms")
}
