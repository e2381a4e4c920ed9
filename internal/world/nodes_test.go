package world

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/world/campaign"
)

// beside returns a second server on the same database, which hears only what the test passes on.
func (f *fixture) beside(content string) *fixture {
	f.t.Helper()
	other := &fixture{Service: f.Service, t: f.t, clock: f.clock}
	if err := other.reopen(content); err != nil {
		f.t.Fatal(err)
	}
	return other
}

func TestChatAndNoticesComeOnceAndInOrderWhateverIsLost(t *testing.T) {
	t.Parallel()
	here, ctx := open(t, `{}`), t.Context()
	ann, bob := here.player("Ann"), here.player("Bob")
	must(here.Say(ctx, ann, 0, "too early"))
	there := here.beside(`{}`)
	here.heard = nil
	var told [][]byte
	for i, to := range []int64{0, 1, 0, 0, 1} {
		line := must(here.Say(ctx, bob, to, fmt.Sprint(i)))
		told = append(told, must(json.Marshal(dispatch{Events: here.heard[i:], Line: line.ID})))
		if i == 3 {
			for _, n := range []int{0, 0, 3, 1, 3} {
				there.hear(ctx, told[n])
			}
			equal(t, "the lines so far", len(there.heard), 4)
		}
	}
	must(here.Post(ctx, ann, Notice{"Title", "Text", "news"}))
	equal(t, "catching up", there.catchUp(ctx), nil)
	there.hear(ctx, told[4])
	equal(t, "what was heard", string(must(json.Marshal(there.heard))), string(must(json.Marshal(here.heard))))
}

type users []string

func (users) Online(int64) bool { return false }
func (users) Some(int) []int64  { return nil }
func (u users) Users() []string { return u }

func TestALostArrivalIsMadeUpFor(t *testing.T) {
	t.Parallel()
	here := open(t, `{}`)
	there, ann := here.beside(`{}`), here.player("Ann")
	var arrived []Arrival
	there.Crowd, there.OnArrival = users{"no character", ann.UserID}, func(a Arrival) { arrived = append(arrived, a) }
	equal(t, "making up", there.makeUp(t.Context()), nil)
	equal(t, "the arrivals", fmt.Sprint(arrived), fmt.Sprint([]Arrival{{ann.UserID, must(here.Who(t.Context(), ann.UserID))}}))
	equal(t, "the event", there.heard[0].Type, changedEvent)
}

func TestANodeGoesByTheStoredContent(t *testing.T) {
	t.Parallel()
	old, ctx := open(t, `{}`), t.Context()
	ann := old.player("Ann")
	realm := must(old.Own(ctx, ann.UserID)).Realm
	later := old.beside(fileWith(func(c *Content) {
		c.Realms[0], c.Realms[1] = c.Realms[1], c.Realms[0]
	}))
	equal(t, "the realm, whose number has changed", must(old.Own(ctx, ann.UserID)).Realm, realm)
	equal(t, "the content", must(editionOf(old.Content())).digest, later.edition.Load().digest)

	free := old.beside(`{"start": {"goods": []}, "campaign": {"actions": {"recruit": {"cost": 0}}}}`)
	equal(t, "stones", old.has(old.player("Bob"), Stone), 0)
	equal(t, "content with zeros", must(editionOf(old.Content())).digest, free.edition.Load().digest)
}

func TestOrdersThatShareACommitEndAsIfEachHadItsOwn(t *testing.T) {
	t.Parallel()
	orders := []campaign.Order{
		do("commerce"), against(campaign.Siege, bambooHollow), do(campaign.Recruit), do("trust"),
		against(campaign.Siege, reedmere), do(campaign.Train), against(campaign.Move, bambooHollow),
	}
	play := func(atOnce int) (end string) {
		th := stage(t, purses(1000, 1000), veterans)
		var generals []Command
		var ids []int64
		for i := range 2 * len(orders) {
			generals, ids = append(generals, th.player(fmt.Sprint("General ", i))), append(ids, int64(i+1))
			must(th.Reserve(t.Context(), generals[i], slices.Concat(orders[i%len(orders):], orders)))
		}
		th.band("Pines", generals[1], generals[3], generals[12])
		for range 3 {
			th.exec(`UPDATE campaign_state SET ends_at = 0`)
			must(th.advance(t.Context()))
			for some := range slices.Chunk(ids, atOnce) {
				equal(t, "obeying", th.obey(t.Context(), some), nil)
			}
		}
		all := []any{must(th.Map(t.Context())).Cities, must(Audit(t.Context(), th.db)), must(th.Ranking(t.Context(), "", ByStones, 0, 100))}
		for _, g := range generals {
			b := th.brief(g)
			all = append(all, b.General, b.Journal)
		}
		return string(must(json.Marshal(all)))
	}
	together := play(ordersAtOnce)
	equal(t, "the end", together, play(1))
	for _, result := range []campaign.Result{campaign.Lapsed, campaign.Ruined, "conquered"} {
		equal(t, "someone's result was "+string(result), strings.Contains(together, `"result":"`+string(result)), true)
	}
}

func TestAFullWorldRefusesMoreButItsCalendarRunsOn(t *testing.T) {
	t.Parallel()
	th := stage(t, purses(1000, 1000))
	ann, bob := th.player("Ann"), th.player("Bob")
	must(th.Reserve(t.Context(), ann, []campaign.Order{do("commerce")}))
	must(th.Reserve(t.Context(), bob, []campaign.Order{do(campaign.Rest)}))
	for shard := range shards {
		th.exec(fmt.Sprintf(`INSERT INTO world_flows VALUES ('%s', 'domestic', %d, %d, %[3]d)`, Stone, shard, int64(maxShard)))
	}
	th.pass(1)
	equal(t, "why Ann's order lapsed", th.brief(ann).Journal[0].Refusal.Reason, "world_full")
	equal(t, "Bob's", th.brief(bob).Journal[0].Result, campaign.Done)
	th.refused("world_full")(th.Act(t.Context(), ann, do("commerce")))
}
