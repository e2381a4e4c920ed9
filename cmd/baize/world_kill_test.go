package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/internal/world/campaign"
)

// busyWorld lets players do everything at once. Its cities pay nothing, as no player is told of that.
const busyWorld = `{
	"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 5000}, {"itemKey": "healing_pill", "quantity": 50}, {"itemKey": "rice", "quantity": 500}]},
	"cultivation": {"expPerSecond": 1000000},
	"exploration": {"cooldownSeconds": 0},
	"sects": {"realm": "练气期"},
	"campaign": {
		"monthSeconds": 1,
		"start": {"crew": 3000, "train": 80, "atmos": 80},
		"economy": {"stonesPerCommerce": 0, "ricePerAgriculture": 0}
	}
}`

// The first few players found sects and lay sieges.
const warlords = 8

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

// A runner plays for one player. It sends each command until it is answered, and many once more.
type runner struct {
	*tally
	me            int64
	random        *rand.Rand
	sent          int
	next, last    *errand
	lastReply     string
	unanswered    bool // next has been sent
	answeredAgain int
}

func (r *runner) send(e *errand) (servertest.Reply, error) {
	return r.players[e.player-1].Try("POST /world/"+e.path, e.body)
}

// step reports whether the server answered.
func (r *runner) step() bool {
	if r.last != nil && (r.unanswered || r.random.IntN(4) == 0) {
		reply, err := r.send(r.last)
		if err != nil {
			return false
		}
		if r.answeredAgain++; reply.Body != r.lastReply {
			r.t.Errorf("%s got %s, but before that %s", r.last.path, reply.Body, r.lastReply)
		}
	}
	if r.next == nil {
		r.next = r.choose(r.me, r.random)
	}
	e := r.next
	e.body["commandId"], r.unanswered = fmt.Sprint(r.me, "-", r.sent), true
	reply, err := r.send(e)
	if err != nil {
		return false
	}
	r.sent, r.next, r.unanswered = r.sent+1, nil, false
	switch {
	case reply.Status == 200:
		r.next, r.last, r.lastReply = e.then, e, reply.Body
		r.mu.Lock()
		defer r.mu.Unlock()
		e.count(reply.Body)
		r.done[e.path]++
	case reply.Status >= 500:
		r.t.Errorf("%s got %s", e.path, reply.Body)
	}
	return true
}

func (p program) testWorldKills(t *testing.T) {
	kills, steps := 3, 2
	if *fullWorld {
		kills, steps = 20, 6
	}
	data := t.TempDir()
	args := []string{"--data", data, "--world", contentFile(t, busyWorld), "--no-rate-limits"}
	s := p.serve(t, args...)
	b := &tally{
		t: t, players: populate(t, s.url, 200), holds: map[place]int64{}, open: map[int64]int64{}, prizes: map[[3]int64]bool{},
		realms: map[int64]int64{}, journals: map[int64]map[int64]bool{}, done: map[string]int{},
	}
	var runners []*runner
	for i, player := range b.players {
		me := int64(i + 1)
		runners, b.journals[me] = append(runners, &runner{tally: b, me: me, random: rand.New(rand.NewPCG(1, uint64(i)))}), map[int64]bool{}
		b.addAll(me, []world.Goods{{ItemKey: world.Stone, Quantity: 5000}, {ItemKey: "healing_pill", Quantity: 50}, {ItemKey: world.Rice, Quantity: 500}})
		if me <= warlords {
			player.Want("POST /world/sect/create", fields{"name": fmt.Sprint("Sect ", me)}, 200)
			b.add(me, world.Stone, -1000)
		}
	}

	for range kills {
		// The kill comes once everyone has got somewhere, however slow the machine, and while all go on.
		var load, begun sync.WaitGroup
		begun.Add(len(runners))
		for _, r := range runners {
			load.Go(func() {
				for range steps {
					r.step()
				}
				for begun.Done(); r.step(); {
				}
			})
		}
		begun.Wait()
		time.Sleep(rand.N(50 * time.Millisecond))
		_ = s.stop(t, os.Kill)
		load.Wait()
		s = p.serve(t, args...)
		for _, player := range b.players {
			player.URL = s.url
		}
		for me := range int64(warlords) { // before sieges push anything out of their journals
			b.readJournal(me + 1)
		}
	}

	var last sync.WaitGroup
	for _, r := range runners {
		last.Go(func() {
			if !r.step() {
				t.Error("the server does not answer")
			}
			b.players[r.me-1].Want("POST /world/general/orders", fields{"orders": []fields{}}, 200)
		})
	}
	last.Wait()
	p.run(t, true, []string{"world", "audit", "--data", data}, append(b.check(), "The books balance.")...)
	repeats := 0
	for _, r := range runners {
		repeats += r.answeredAgain
	}
	t.Logf("through %d kills, with %d repeats: %v", kills, repeats, b.done)
	for _, path := range []string{"market/buy", "market/cancel", "pvp/accept", "exploration", "general/act"} {
		if b.done[path] == 0 {
			t.Errorf("nobody got to %s", path)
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
			got[place{"treasury", me, world.Stone}] = servertest.Call[world.Nation](player, "GET /world/nation", nil).Stones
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
