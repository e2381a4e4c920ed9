package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

// busyWorld lets players do everything at once, and takes the seconds of a month. Its cities have no security
// or trust, and nothing changes their trade or fields, so each pays its holder the same every month.
const busyWorld = `{
	"start": {"goods": [{"itemKey": "spirit_stone", "quantity": 5000}, {"itemKey": "healing_pill", "quantity": 50}, {"itemKey": "rice", "quantity": 500}]},
	"cultivation": {"expPerSecond": 1000000},
	"exploration": {"cooldownSeconds": 0},
	"sects": {"realm": "练气期"},
	"campaign": {
		"monthSeconds": %d,
		"start": {"crew": 3000, "train": 80, "atmos": 80},
		"actions": {"commerce": {"score": 0}, "agriculture": {"score": 0}, "raid": {"harms": ["technology"]}},
		"cities": [
			{"id": 1, "name": {"en": "Home", "zh": "家"}, "terrain": "plain", "haven": true},
			{"id": 2, "name": {"en": "East", "zh": "东"}, "terrain": "plain", "spoils": 200, "figures": {"commerce": 400, "agriculture": 400, "defence": 80, "population": 50000}},
			{"id": 3, "name": {"en": "West", "zh": "西"}, "terrain": "plain", "spoils": 200, "figures": {"commerce": 400, "agriculture": 400, "defence": 80, "population": 50000}}
		],
		"roads": [[1, 2], [1, 3], [2, 3]]
	}
}`

// What each of busyWorld's cities pays: the half of each tax that is sure.
const cityStones, cityRice = 20, 10

// The first few players found sects and lay sieges.
const warlords = 8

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
	args := func(monthSeconds int) []string {
		return []string{"--data", data, "--world", contentFile(t, fmt.Sprintf(busyWorld, monthSeconds)), "--no-rate-limits"}
	}
	s := p.serve(t, args(1)...)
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

	b.note(1, servertest.Call[world.JournalEntry](b.players[0], "POST /world/general/act", fields{"action": "siege", "city": 2}))
	conquered := b.calendarWhen(func(world.Calendar) bool { return true }).Turn
	b.calendarWhen(func(c world.Calendar) bool { return c.Turn > conquered })

	for kill := 1; kill <= kills; kill++ {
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
		if kill < kills {
			s = p.serve(t, args(1)...)
		} else { // so that the calendar stands still for the count
			s = p.serve(t, args(3600)...)
		}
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
	b.countIncome(b.calendarWhen(func(c world.Calendar) bool { return c.NextMonthAt-c.Now > 60_000 }).Turn)
	p.run(t, true, []string{"world", "audit", "--data", data}, append(b.check(), "The books balance.")...)
	repeats := 0
	for _, r := range runners {
		repeats += r.answeredAgain
	}
	t.Logf("through %d kills, with %d repeats: %v", kills, repeats, b.done)
	for _, path := range []string{"market/buy", "market/cancel", "pvp/accept", "exploration", "general/act", "a city's income"} {
		if b.done[path] == 0 {
			t.Errorf("nobody got to %s", path)
		}
	}
}
