package world

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store/storetest"
	"github.com/baize-games/baize/internal/world/campaign"
)

func TestOnlyAUsersLatestCommandsAreKept(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann, bob := f.player("Ann"), f.player("Bob")
	say := func(who Command, id string) int64 {
		f.wait(time.Second)
		return must(f.Say(ctx, Command{who.UserID, id}, 0, "hello")).ID
	}
	bobs, oldest, kept := say(bob, "a"), say(ann, "a"), say(ann, "b")
	f.exec(fmt.Sprintf(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO world_commands SELECT '%s', i, '', '', %d FROM n`, keptCommands-1, ann.UserID, f.clock.UnixMilli()+1))
	equal(t, "the sweep", f.Sweep(ctx), nil)
	equal(t, "another user's command", say(bob, "a"), bobs)
	equal(t, "the oldest that is kept", say(ann, "b"), kept)
	equal(t, "the one before is remembered", say(ann, "a") == oldest, false)
}

// A general who cannot be read shows whether a command reads it.
func TestACommandReadsOnlyTheGeneralsThatItTouches(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(1000, 1000), veterans)
	ctx, ann, bob, cat := t.Context(), th.player("Ann"), th.player("Bob"), th.player("Cat")
	th.band("Pines", ann, bob)
	th.conquer(ann, bambooHollow)
	th.take(ann, against(campaign.Move, peachFord))
	th.exec(`UPDATE campaign_generals SET items = 'unreadable' WHERE id = 2`)

	must(th.Donate(ctx, ann, Goods{Stone, 1}))
	th.exec(`UPDATE campaign_generals SET crew = 0 WHERE id = 3`)
	th.refused("no_troops")(th.Act(ctx, cat, against(campaign.Siege, bambooHollow)))

	th.conquer(ann, reedmere)
	th.exec(`UPDATE campaign_generals SET crew = 3000 WHERE id = 3`)
	th.conquer(cat, bambooHollow)
}

func TestAReadingServesOnlyThoseWhoAskedBeforeItBegan(t *testing.T) {
	t.Parallel()
	var r reading[string]
	give := func(s string) func() (string, error) { return func() (string, error) { return s, nil } }
	equal(t, "the first", must(r.share(give("old"))), "old")
	if _, err := r.share(func() (string, error) { return "", errors.ErrUnsupported }); err == nil {
		t.Error("a failed read gave no error")
	}

	// Ask again and again during a read, until two callers have shared the next one.
	for shared := false; !shared; {
		late := make(chan string)
		must(r.share(func() (string, error) {
			for _, name := range []string{"Ann's", "Bob's"} {
				go func() { late <- must(r.share(give(name))) }()
			}
			time.Sleep(time.Millisecond)
			return "stale", nil
		}))
		a, b := <-late, <-late
		if a == "stale" || b == "stale" {
			t.Fatal("a caller got a read that began before it asked")
		}
		shared = a == b
	}
}

// BenchmarkMap draws the map when each city is held by a full sect, all of whose generals stand guard there.
func BenchmarkMap(b *testing.B) {
	ctx, db := b.Context(), storetest.Open(b)
	s := must(New(ctx, db, cluster.Alone(), DefaultContent(), slog.Default()))
	cities, members := len(s.Content().Campaign.Cities), s.Content().Sects.MaxMembers
	for _, query := range []string{
		fmt.Sprintf(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
				INSERT INTO world_characters (`+characterColumns+`, folded_name, waiting, joined_at)
				SELECT i, i, i, 1, 0, 0, 100, 100, 50, 25, 0, 0, (i - 1) %% %d + 1, i, FALSE, 0 FROM n`, cities*members, cities),
		`INSERT INTO campaign_generals (id, city, crew_type, crew, train, atmos) SELECT id, sect_id, 'foot', 1000, 80, 80 FROM world_characters`,
		`INSERT INTO world_holdings SELECT 'character', id, 'rice', 100 FROM world_characters`,
		`INSERT INTO world_sects SELECT id, id, id, id, 0 FROM campaign_cities`,
		`INSERT INTO campaign_nations SELECT id, '', 0 FROM campaign_cities`,
		`UPDATE campaign_cities SET holder = id`,
	} {
		if err := db.Exec(ctx, query); err != nil {
			b.Fatal(err)
		}
	}
	look := func() {
		if got := must(s.Map(ctx)).Cities[1].Defenders; got != members {
			b.Errorf("%d defenders, want %d", got, members)
		}
	}
	b.Run("Alone", func(b *testing.B) {
		for b.Loop() {
			look()
		}
	})
	b.Run("Crowd", func(b *testing.B) {
		b.SetParallelism(250)
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				look()
			}
		})
	})
}

// BenchmarkCommands has a crowd trade, talk and take turns at once. Each round is five commands.
func BenchmarkCommands(b *testing.B) {
	ctx, db := b.Context(), storetest.Open(b)
	content := must(ParseContent("test.json", []byte(`{"exploration": {"cooldownSeconds": 0}}`)))
	s := must(New(ctx, db, cluster.Alone(), content, slog.Default()))
	var number atomic.Int64
	b.SetParallelism(8)
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			who := Command{UserID: must(account.New(db, slog.Default()).NewGuest(ctx, "Guest")).User.ID}
			must(s.Create(ctx, who, fmt.Sprint("P", number.Add(1))))
			must(s.Explore(ctx, who))
			must(s.Say(ctx, who, 0, "hello"))
			must(s.List(ctx, who, Goods{"healing_pill", 1}, 10))
			must(s.Act(ctx, who, do("commerce")))
		}
	})
	if faults := must(Audit(ctx, db)).Faults; len(faults) > 0 {
		b.Error(faults)
	}
}
