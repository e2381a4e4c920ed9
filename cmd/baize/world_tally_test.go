package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/internal/world/campaign"
)

type fields = servertest.JSON

// A tally works out what everyone should hold from what the players were told, with no look at the ledger.
type tally struct {
	t       *testing.T
	players []*servertest.Client

	mu       sync.Mutex
	holds    map[place]int64
	open     map[int64]int64 // the seller of each lot that is for sale
	lots     []world.Listing // every one there has been
	prizes   map[[3]int64]bool
	realms   map[int64]int64
	journals map[int64]map[int64]bool // the entries counted, by player and number
	done     map[string]int           // how many of each command were carried out
}

// A place is an item in a player's purse, or in the treasury of the sect that they lead, or in their hand.
type place struct {
	where  string
	player int64
	item   string
}

func (b *tally) add(player int64, item string, n int64) { b.holds[place{"purse", player, item}] += n }

func (b *tally) addAll(player int64, goods []world.Goods) {
	for _, g := range goods {
		b.add(player, g.ItemKey, g.Quantity)
	}
}

// An errand is a command, and what its success means for the tally.
type errand struct {
	player int64
	path   string
	body   fields
	count  func(reply string)
	then   *errand
}

func (b *tally) choose(me int64, random *rand.Rand) *errand {
	e := &errand{player: me, body: fields{}, count: func(string) {}}
	switch n := random.IntN(20); {
	case n < 4:
		b.sell(e, random)
	case n < 8:
		b.shop(e, random)
	case n < 11:
		b.fight(e, 1+random.Int64N(int64(len(b.players))))
	case n < 15:
		b.grow(e, random)
	default:
		b.command(e, random)
	}
	return e
}

func (b *tally) sell(e *errand, random *rand.Rand) {
	item := []string{"healing_pill", "rice", "ancient_scroll"}[random.IntN(3)]
	e.path, e.body = "market/list", fields{"itemKey": item, "quantity": 1 + random.IntN(3), "price": 1 + random.IntN(300)}
	e.count = func(reply string) {
		lot := servertest.Data[world.Listing](b.t, reply)
		b.add(e.player, lot.ItemKey, -lot.Quantity)
		b.lots, b.open[lot.ID] = append(b.lots, lot), e.player
	}
}

// shop goes for one of the newest lots, as others are doing.
func (b *tally) shop(e *errand, random *rand.Rand) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var lot world.Listing
	if n := len(b.lots); n > 0 {
		lot = b.lots[n-1-random.IntN(min(n, 60))]
	}
	e.path, e.body["listingId"] = "market/buy", lot.ID
	if lot.ID != 0 && random.IntN(4) == 0 {
		e.path, e.player = "market/cancel", lot.SellerID
	}
	e.count = func(string) {
		if b.open[lot.ID] == 0 {
			b.t.Errorf("lot %d went twice", lot.ID)
		}
		delete(b.open, lot.ID)
		b.add(e.player, lot.ItemKey, lot.Quantity)
		if e.path == "market/buy" {
			b.add(e.player, world.Stone, -lot.Price)
			b.add(lot.SellerID, world.Stone, lot.Price-max(1, lot.Price/20))
		}
	}
}

func (b *tally) fight(e *errand, rival int64) {
	e.path, e.body["targetPlayerId"] = "pvp/challenge", rival
	e.then = &errand{player: rival, path: "pvp/accept", body: fields{"challengerId": e.player}, count: func(reply string) {
		duel := servertest.Data[world.Duel](b.t, reply)
		if len(duel.Rewards) == 0 {
			return
		}
		pair := [3]int64{duel.FoughtAt / (24 * time.Hour).Milliseconds(), min(e.player, rival), max(e.player, rival)}
		if b.prizes[pair] {
			b.t.Errorf("the pair %v was paid twice", pair)
		}
		b.prizes[pair] = true
		b.add(duel.Winner.PlayerID, world.Stone, 100)
	}}
}

func (b *tally) grow(e *errand, random *rand.Rand) {
	me := e.player
	switch random.IntN(4) {
	case 0:
		e.path, e.count = "exploration", func(reply string) { b.addAll(me, servertest.Data[world.Discovery](b.t, reply).Rewards) }
	case 1:
		e.path, e.body["itemKey"], e.count = "item/use", "healing_pill", func(string) { b.add(me, "healing_pill", -1) }
	case 2:
		e.path, e.count = "heal", func(string) { b.add(me, world.Stone, -50*(b.realms[me]+1)) }
	default:
		e.path = "cultivate/start"
		e.then = &errand{player: me, path: "cultivate/stop", body: fields{}, count: e.count}
		e.then.then = &errand{player: me, path: "realm/breakthrough", body: fields{}, count: func(string) {
			b.realms[me]++
			b.add(me, world.Stone, -100*b.realms[me]*b.realms[me])
		}}
	}
}

func (b *tally) command(e *errand, random *rand.Rand) {
	me := e.player
	orders := []fields{{"action": "commerce"}, {"action": "agriculture"}, {"action": "raid", "city": 2}, {"action": "buy", "item": "ram"}, {"action": "sell", "item": "ram"}}
	if me <= warlords {
		orders = []fields{{"action": "recruit"}, {"action": "siege", "city": 2}, {"action": "siege", "city": 3}}
	}
	switch order, n := orders[random.IntN(len(orders))], random.IntN(4); {
	case n == 0:
		e.path, e.body["orders"] = "general/orders", []fields{order}
	case n == 1 && me <= warlords:
		e.path, e.body = "nation/donate", fields{"itemKey": world.Stone, "quantity": 30}
		e.count = func(string) {
			b.add(me, world.Stone, -30)
			b.holds[place{"treasury", me, world.Stone}] += 30
		}
	default:
		e.path, e.body = "general/act", order
		e.count = func(reply string) { b.note(me, servertest.Data[world.JournalEntry](b.t, reply)) }
	}
}

func (b *tally) note(player int64, entry world.JournalEntry) {
	if b.journals[player][entry.Number] {
		b.t.Errorf("player %d has two turns numbered %d", player, entry.Number)
	}
	b.journals[player][entry.Number] = true
	b.add(player, world.Stone, entry.Stones+entry.Salary)
	b.add(player, world.Rice, entry.Rice)
	b.holds[place{"treasury", player, world.Stone}] -= entry.Salary
	if entry.Result == campaign.Done {
		b.holds[place{"hand", player, entry.Order.Item}] += map[string]int64{campaign.Buy: 1, campaign.Sell: -1}[entry.Order.Action]
	}
}

// readJournal counts what happened to a player without their asking. A turn that they
// asked for counts only by its reply, so one that was taken twice leaves the tally short.
func (b *tally) readJournal(player int64) world.General {
	briefing := servertest.Call[world.Briefing](b.players[player-1], "GET /world/general", nil)
	for _, entry := range briefing.Journal {
		suffered := slices.Contains([]campaign.Result{campaign.Besieged, campaign.Overrun, campaign.Ruined}, entry.Result)
		if (entry.Reserved || suffered) && !b.journals[player][entry.Number] {
			b.note(player, entry)
			b.done[map[bool]string{true: "a siege suffered", false: "a reserved order"}[suffered]]++
		}
	}
	return briefing.General
}

// calendarWhen waits until the calendar meets a condition.
func (b *tally) calendarWhen(met func(world.Calendar) bool) world.Calendar {
	for ; ; time.Sleep(20 * time.Millisecond) {
		if c := servertest.Call[world.Map](b.players[0], "GET /world/map", nil).Calendar; met(c) {
			return c
		}
	}
}

// countIncome goes back through the sieges, and pays each conqueror for the months that began while it held the city.
func (b *tally) countIncome(turn int64) {
	lost := map[int64]int64{2: turn, 3: turn}
	for before := int64(0); before != 1; {
		for _, siege := range servertest.Call[[]world.Siege](b.players[0], fmt.Sprint("GET /world/sieges?before=", before), nil) {
			if before = siege.ID; siege.Outcome == battle.Conquered {
				months := lost[siege.CityID] - siege.Turn
				lost[siege.CityID] = siege.Turn
				b.holds[place{"treasury", siege.Attacker.PlayerID, world.Stone}] += months * cityStones
				b.holds[place{"treasury", siege.Attacker.PlayerID, world.Rice}] += months * cityRice
				b.done["a city's income"] += int(months)
			}
		}
	}
}

// check compares the tally with what the server shows each player, and returns the totals as an audit words them.
func (b *tally) check() (totals []string) {
	got, open, sums := map[place]int64{}, map[int64]int64{}, map[string]int64{}
	for i, player := range b.players {
		me := int64(i + 1)
		for _, item := range b.readJournal(me).Equipment {
			got[place{"hand", me, item.Key}]++
		}
		for _, g := range servertest.Call[[]world.Goods](player, "GET /world/inventory", nil) {
			got[place{"purse", me, g.ItemKey}] = g.Quantity
		}
		if me <= warlords {
			nation := servertest.Call[world.Nation](player, "GET /world/nation", nil)
			got[place{"treasury", me, world.Stone}], got[place{"treasury", me, world.Rice}] = nation.Stones, nation.Rice
		}
	}
	for offset := 0; offset <= len(open); offset += 100 {
		for _, lot := range servertest.Call[world.MarketPage](b.players[0], fmt.Sprint("GET /world/market?limit=100&offset=", offset), nil).Listings {
			open[lot.ID] = lot.SellerID
			sums[lot.ItemKey] += lot.Quantity
		}
	}
	if !maps.Equal(open, b.open) {
		b.t.Errorf("the market has %d lots, want %d", len(open), len(b.open))
	}
	for _, at := range slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(b.holds)) {
		if got[at] != b.holds[at] {
			b.t.Errorf("%v is %d, want %d", at, got[at], b.holds[at])
		}
	}
	for at, n := range b.holds {
		sums[at.item] += n
	}
	for _, item := range []string{world.Stone, world.Rice, "healing_pill"} {
		totals = append(totals, " destroyed, "+humanize.Comma(sums[item])+" held")
	}
	return totals
}
