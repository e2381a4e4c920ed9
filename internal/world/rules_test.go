package world

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestACommandIsAppliedOnce(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann, bob := f.player("Ann"), f.player("Bob")
	ann.ID, bob.ID = "same", "same"
	pills := Goods{"healing_pill", 2}

	f.refused("not_enough_items")(f.List(ctx, ann, Goods{"healing_pill", 11}, 5))
	f.heard = nil
	var resends sync.WaitGroup
	for range 8 {
		resends.Go(func() { equal(t, "the listing", must(f.List(ctx, ann, pills, 5)).ID, 1) })
	}
	resends.Wait()
	equal(t, "pills", f.has(ann, "healing_pill"), 8)
	equal(t, "events", len(f.heard), 2) // market_list, and Ann's own change
	f.refused("command_reused")(f.List(ctx, ann, pills, 6))
	f.refused("command_reused")(f.Say(ctx, ann, 0, "hello"))
	equal(t, "another user's listing", must(f.List(ctx, bob, pills, 5)).ID, 2)

	for _, c := range []struct {
		after time.Duration
		id    int64
	}{{commandLifetime, 1}, {time.Second, 3}} {
		f.wait(c.after)
		equal(t, "the sweep", f.Sweep(ctx), nil)
		equal(t, "the listing after a sweep", must(f.List(ctx, ann, pills, 5)).ID, c.id)
	}
}

func TestEventsLeaveInTheOrderOfTheirCommits(t *testing.T) {
	t.Parallel()
	f := open(t, `{}`)
	ann := f.player("Ann")
	f.heard = nil
	var speakers sync.WaitGroup
	for i := range 120 {
		speakers.Go(func() { must(f.Say(t.Context(), ann, 0, strconv.Itoa(i))) })
	}
	speakers.Wait()
	kept := must(f.Chat(t.Context(), ann.UserID, 0))
	equal(t, "lines kept", len(kept), 100)
	for i, line := range kept {
		equal[any](t, "the event", f.heard[20+i].Data, line.WorldChat)
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann, bob := f.player(" Ann "), f.player("Bob")
	f.refused("has_character")(f.Create(ctx, ann, "Other"))
	f.exec(`UPDATE world_characters SET user_id = NULL WHERE id = 2`)
	for name, reason := range map[string]string{
		"ＡＮＮ": "name_taken", "A\u200bn n": "name_taken", "": "invalid_text", "a\nb": "invalid_text",
		"\u200b\u3164": "name_too_short", strings.Repeat("道", 33): "invalid_text",
	} {
		f.refused(reason)(f.Create(ctx, bob, name))
	}
}

func TestCultivationCountsAtMostEightHours(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann := f.player("Ann")
	f.refused("not_cultivating")(f.StopCultivating(ctx, ann))
	for _, c := range []struct {
		sat        time.Duration
		level, exp int64
	}{{99 * time.Second, 1, 99}, {time.Second, 2, 0}, {-time.Hour, 2, 0}, {100 * time.Hour, 24, 1300}} {
		must(f.StartCultivating(ctx, ann))
		f.refused("cultivating")(f.StartCultivating(ctx, ann))
		f.wait(c.sat)
		got := must(f.StopCultivating(ctx, ann))
		equal(t, fmt.Sprint("after ", c.sat), [2]int64{got.Level, got.Exp}, [2]int64{c.level, c.exp})
	}
	must(f.BreakThrough(ctx, ann))
	f.refused("not_enough_stones")(f.BreakThrough(ctx, ann))
}

func TestAScrollTeaches(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{"start": {"goods": [{"itemKey": "ancient_scroll", "quantity": 1}]}}`), t.Context()
	ann := f.player("Ann")
	f.heard = nil
	equal(t, "the level", must(f.Use(ctx, ann, "ancient_scroll")).Level, 4) // 100 + 200 + 300
	equal[any](t, "the event", f.heard[0].Data, LevelUp{Person{1, "Ann"}, 1, 4})
	f.refused("not_enough_items")(f.Use(ctx, ann, "ancient_scroll"))
	f.refused("not_usable")(f.Use(ctx, ann, Rice))
	equal(t, "the level after a refusal", must(f.Own(ctx, ann.UserID)).Level, 4)
}

func TestExploration(t *testing.T) {
	t.Parallel()
	f := open(t, `{}`)
	ann := f.player("Ann")
	must(f.Explore(t.Context(), ann))
	f.wait(time.Minute - time.Millisecond)
	f.refused("resting")(f.Explore(t.Context(), ann))
	f.wait(time.Millisecond)
	must(f.Explore(t.Context(), ann))

	got := map[string]int{}
	for roll := range int64(100) {
		got[fmt.Sprint(f.Content().Exploration.draw(func(n int64) int64 { return roll * n / 100 }).Rewards)]++
	}
	want := map[string]int{"[{spirit_stone 500} {ancient_scroll 1}]": 10, "[{healing_pill 1}]": 30, "[{spirit_stone 50}]": 30, "[]": 30}
	if !maps.Equal(got, want) {
		t.Errorf("a hundred rolls gave %v", got)
	}
}

func TestChallenges(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann, bob, eve := f.player("Ann"), f.player("Bob"), f.player("Eve")
	f.refused("self")(f.Challenge(ctx, ann, 1))
	f.refused("unknown_player")(f.Challenge(ctx, ann, 9))

	must(f.Challenge(ctx, ann, 2))
	f.refused("challenging")(f.Challenge(ctx, ann, 2))
	f.refused("no_challenge")(f.Accept(ctx, ann, 0))
	f.refused("no_challenge")(f.Accept(ctx, eve, 1))
	f.wait(30 * time.Second)
	f.refused("no_challenge")(f.Accept(ctx, bob, 0))

	must(f.Challenge(ctx, ann, 3))
	must(f.Challenge(ctx, ann, 2))
	f.refused("no_challenge")(f.Accept(ctx, eve, 0))
	f.wait(time.Second)
	must(f.Challenge(ctx, eve, 2))
	equal(t, "on offer", len(must(f.Profile(ctx, bob.UserID)).Challenges), 2)
	equal(t, "declined", must(f.Decline(ctx, bob, 0)).Name, "Ann")
	equal(t, "fought", must(f.Accept(ctx, bob, 3)).Attacker.Name, "Eve")
	f.refused("no_challenge")(f.Accept(ctx, bob, 0))
}

func TestATieGoesToTheDefenderAndAPairIsPaidOnceADay(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{}`), t.Context()
	ann, bob := f.player("Ann"), f.player("Bob")
	must(f.Challenge(ctx, ann, 2))
	equal(t, "the winner", must(f.Accept(ctx, bob, 0)).Winner.Name, "Bob")
	for _, c := range []struct {
		after  time.Duration
		stones int64
	}{{12*time.Hour - time.Millisecond, 100}, {time.Millisecond, 200}} {
		f.wait(c.after)
		equal(t, "the sweep", f.Sweep(ctx), nil)
		must(f.Challenge(ctx, bob, 1))
		equal(t, "the winner", must(f.Accept(ctx, ann, 0)).Winner.Name, "Ann")
		equal(t, "her stones", f.has(ann, Stone), c.stones)
	}

	f.exec(`UPDATE world_characters SET hp = 500 - id, max_hp = 500, defense = 99`)
	must(f.Challenge(ctx, ann, 2))
	d := must(f.Accept(ctx, bob, 0))
	equal(t, "the last round", d.Rounds[len(d.Rounds)-1], CombatRound{4, 100, 1, 1, 399, 398})
	equal(t, "the winner", d.Winner.Name, "Ann")
}

func TestMarket(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{"market": {"maxListings": 3}}`), t.Context()
	ann, bob := f.player("Ann"), f.player("Bob")
	pills := func(n int64) Goods { return Goods{"healing_pill", n} }
	f.refused("invalid_quantity")(f.List(ctx, ann, pills(-1), 5))
	f.refused("not_enough_items")(f.List(ctx, ann, pills(math.MaxInt64), 5))
	f.refused("invalid_price")(f.List(ctx, ann, pills(1), 0))
	f.refused("invalid_price")(f.List(ctx, ann, pills(1), math.MaxInt64))
	f.refused("not_tradable")(f.List(ctx, ann, Goods{Stone, 1}, 5))
	f.refused("unknown_item")(f.List(ctx, ann, Goods{"moon", 1}, 5))
	must(f.List(ctx, ann, pills(1), 59))
	must(f.List(ctx, ann, pills(5), 101))
	must(f.List(ctx, ann, pills(1), 1))
	f.refused("too_many_listings")(f.List(ctx, ann, pills(1), 1))

	ids := func(item string, offset int) (ids []int64) {
		for _, l := range must(f.Market(ctx, item, offset, 10)).Listings {
			ids = append(ids, l.ID)
		}
		return ids
	}
	must(f.List(ctx, bob, pills(1), 30))
	equal(t, "the orders", fmt.Sprint(ids("", 1), ids("healing_pill", 0), ids(Rice, 0)), "[3 2 1] [3 2 4 1] []")

	f.refused("own_listing")(f.Buy(ctx, ann, 1))
	f.refused("not_enough_stones")(f.Buy(ctx, bob, 2))
	f.refused("not_seller")(f.Cancel(ctx, bob, 2))
	must(f.Buy(ctx, bob, 1))
	must(f.Buy(ctx, bob, 3))
	must(f.Cancel(ctx, ann, 2))
	f.refused("unknown_listing")(f.Cancel(ctx, ann, 2))
	equal(t, "the seller's stones, less fees of 2 and 1", f.has(ann, Stone), 157)
	equal(t, "her pills", f.has(ann, "healing_pill"), 8)
	if !slices.Equal(ids("healing_pill", 0), []int64{4}) {
		t.Error("lots that are gone are still listed")
	}
}

func TestSects(t *testing.T) {
	t.Parallel()
	f, ctx := open(t, `{"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 1500}]}, "sects": {"maxMembers": 2}}`), t.Context()
	ann, bob, eve, dan := f.player("Ann"), f.player("Bob"), f.player("Eve"), f.player("Dan")
	f.refused("realm_too_low")(f.Found(ctx, ann, "青云门"))
	f.exec(`UPDATE world_characters SET realm = 2`)
	f.refused("name_too_short")(f.Found(ctx, ann, "门"))
	f.refused("invalid_text")(f.Found(ctx, ann, "一二三四五六七八九"))
	must(f.Found(ctx, ann, "Cloud"))
	f.refused("in_sect")(f.Found(ctx, ann, "Second"))
	f.refused("name_taken")(f.Found(ctx, dan, "CLOUD"))
	must(f.Found(ctx, dan, "Rain"))

	toCloud, toRain, eves := must(f.Apply(ctx, bob, 1)).ID, must(f.Apply(ctx, bob, 2)).ID, must(f.Apply(ctx, eve, 1)).ID
	f.refused("applied")(f.Apply(ctx, bob, 1))
	f.refused("not_leader")(f.Approve(ctx, bob, toCloud))
	f.refused("not_leader")(f.Approve(ctx, dan, toCloud))
	f.refused("not_leader")(f.Reject(ctx, dan, toCloud))
	f.heard = nil
	must(f.Approve(ctx, ann, toCloud))
	equal(t, "who is told", fmt.Sprint(f.heard[0].Type, slices.Sorted(slices.Values(f.heard[0].To))), "sect_member_change[1 2]")
	f.refused("unknown_application")(f.Approve(ctx, dan, toRain))
	f.refused("sect_full")(f.Approve(ctx, ann, eves))
	f.refused("not_leader")(f.Applications(ctx, bob.UserID))
	must(f.Reject(ctx, eve, eves))

	f.refused("leader_leaves_last")(f.Leave(ctx, ann))
	f.refused("not_leader")(f.Kick(ctx, bob, 1))
	f.refused("not_sect_member")(f.Kick(ctx, dan, 2))
	f.refused("self")(f.Kick(ctx, ann, 1))
	equal(t, "the action", must(f.Kick(ctx, ann, 2)).Action, "kick")
	must(f.Apply(ctx, eve, 1))
	must(f.Leave(ctx, ann))
	equal(t, "the sects", fmt.Sprint(must(f.Sects(ctx, 0, 10))), "{[{2 Rain 4 Dan 1}] 1}")
	equal(t, "Eve's applications", len(must(f.Profile(ctx, eve.UserID)).Applications), 0)
	f.refused("not_enough_stones")(f.Found(ctx, ann, "Cloud"))
}
