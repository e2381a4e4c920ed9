package server

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

func (c cultivator) at(p peer) cultivator { return cultivator{p.serving(c.Client), c.id} }

// heardOf counts the events of a type about a character, among all that a connection has been sent.
func heardOf(s *Socket, typ string, c cultivator) (n int) {
	s.Drain()
	for _, m := range s.Heard {
		if strings.Contains(m, `"type":"`+typ+`"`) && strings.Contains(m, fmt.Sprintf(`"playerId":%d,`, c.id)) {
			n++
		}
	}
	return n
}

func (p peer) checkBooks() {
	p.t.Helper()
	if books, err := world.Audit(p.t.Context(), p.db); err != nil || len(books.Faults) > 0 {
		p.t.Error(books.Faults, err)
	}
}

func TestThreeNodesAreOneWorld(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 3, func(c *Config) { c.NoRateLimits = true })
	var (
		people  []cultivator
		sockets []*Socket
	)
	for i, node := range nodes {
		// Each is connected to one node before they have a character, and makes it on the next.
		guest := node.guest("Guest")
		s := guest.Connect("token=" + guest.Token)
		s.Drain()
		c := incarnate(nodes[(i+1)%3].serving(guest), fmt.Sprint("Player ", i)).at(node)
		Eventually(t, "the connection follows the character", func() bool { return heardOf(s, "player_join", c) == 1 })
		people, sockets = append(people, c), append(sockets, s)
	}

	// One lot goes to one buyer, and one command counts once, whichever nodes they come to.
	const buy = "POST /world/market/buy"
	people[0].Want("POST /world/market/list", JSON{"itemKey": "healing_pill", "quantity": 1, "price": 40}, 200)
	var buyers sync.WaitGroup
	var bought [3]atomic.Int32
	for _, node := range nodes {
		for i := 1; i < 3; i++ {
			buyers.Go(func() {
				if reply, err := people[i].at(node).Try(buy, JSON{"listingId": 1, "commandId": "mine"}); err == nil && reply.Status == 200 {
					bought[i].Add(1)
				}
			})
		}
	}
	buyers.Wait()
	if a, b := bought[1].Load(), bought[2].Load(); a+b != 3 || a*b != 0 {
		t.Errorf("the buyers were told %d and %d times that they had it", a, b)
	}
	people[0].Want("GET /world/inventory", nil, 200, holding("spirit_stone", 138))
	for _, s := range sockets {
		s.Await("market_sold", `"listingId":1,`)
	}
	nodes[0].checkBooks()

	// All talk at once, and for a while one node hears nothing of the others.
	const each = 12
	talk := func(from, to int) {
		var talkers sync.WaitGroup
		for _, c := range people {
			talkers.Go(func() {
				for n := from; n < to; n++ {
					c.Want("POST /world/chat", JSON{"content": fmt.Sprint(c.id, "-", n)}, 200)
				}
			})
		}
		talkers.Wait()
	}
	talk(0, each/2)
	nodes[2].nats.Cut()
	people[0].Want("POST /world/chat", JSON{"channel": "private", "content": "psst", "toPlayerId": people[2].id}, 200)
	talk(each/2, each-1)
	nodes[2].rejoin()
	talk(each-1, each)
	var history []string
	for _, line := range Call[[]world.Line](people[0].Client, "GET /world/chat/world", nil) {
		history = append(history, line.Content)
	}
	for i, s := range sockets {
		var heard []string
		for range 3 * each {
			heard = append(heard, Data[world.WorldChat](t, s.Await("chat_world")).Content)
		}
		Holds(t, s.Drain(), "!chat_world")
		if !slices.Equal(heard, history) {
			t.Errorf("node %d told\n%v, and the history is\n%v", i, heard, history)
		}
		if got, want := strings.Count(strings.Join(s.Heard, ""), "psst"), 1-i%2; got != want {
			t.Errorf("node %d told the private line %d times", i, got)
		}
	}

	// Only the first connection joins, and only the last quits, though its node dies.
	ann := nodes[0].cultivator("Ann")
	online := func(p peer, want bool) {
		t.Helper()
		Eventually(t, fmt.Sprint("online is ", want), func() bool { return p.api.World.Crowd.Online(ann.id) == want })
	}
	first := ann.at(nodes[1]).listen()
	online(nodes[0], true)
	online(nodes[2], true)
	ann.at(nodes[2]).listen()
	// A node's entries reach the others in order, so whoever sees this one has seen Ann's.
	bob := nodes[2].cultivator("Bob")
	bob.listen()
	Eventually(t, "Bob is seen", func() bool {
		return heardOf(sockets[0], "player_join", bob)+heardOf(sockets[1], "player_join", bob) == 2
	})
	_ = first.CloseNow()
	people[0].Want(fmt.Sprint("GET /world/player/", ann.id), nil, 200, `"online":true`)
	nodes[2].kill()
	for i, s := range sockets[:2] {
		online(nodes[i], false)
		Eventually(t, "Ann quits", func() bool { return heardOf(s, "player_quit", ann) > 0 })
		if joins, quits := heardOf(s, "player_join", ann), heardOf(s, "player_quit", ann); joins != 1 || quits != 1 {
			t.Errorf("node %d told of %d joins and %d quits", i, joins, quits)
		}
	}
}

func TestTheCalendarOutlivesItsLeaderAndFollowsTheLatestContent(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2, withContent(t, `{"campaign": {"monthSeconds": 3600}}`))
	var leader string
	Eventually(t, "a node leads", func() bool {
		return nodes[0].db.QueryRowContext(t.Context(), `SELECT node_id FROM leaders WHERE name = 'calendar'`).Scan(&leader) == nil
	})
	if nodes[0].node.ID() != leader {
		slices.Reverse(nodes)
	}
	old, heir := nodes[0], nodes[1]
	ann := heir.cultivator("Ann")
	s := ann.listen()
	s.Send(message("subscribe", JSON{"events": []string{"campaign.month"}}))
	s.Await("subscriptions")
	ann.Want("POST /world/general/orders", JSON{"orders": slices.Repeat([]JSON{{"action": "rest"}}, 5)}, 200)
	const endMonth = `UPDATE campaign_state SET ends_at = 1`

	old.isolate()
	heir.exec(endMonth)
	s.Await("campaign.month", `"turn":2,`)
	old.rejoin()

	// A node that starts beside another neither gives a month again nor keeps its content to itself.
	old.stop()
	mend := heir.failOn("UPDATE OF turn ON campaign_state")
	heir.exec(endMonth)
	withContent(t, `{"campaign": {"monthSeconds": 3600}, "start": {"hp": 777}}`)(&old.cfg)
	old.restart()
	mend()
	s.Await("campaign.month", `"turn":3,`)
	heir.guest("Bob").Want("POST /world/player/create", JSON{"name": "Bob"}, 200, `"hp":777`)
	ann.Want("GET /world/content", nil, 200, `"hp":777`)

	var turns []int64
	Eventually(t, "the orders are carried out", func() bool {
		turns = nil
		for _, entry := range Call[world.Briefing](ann.Client, "GET /world/general", nil).Journal {
			turns = append(turns, entry.Turn)
		}
		return len(turns) >= 2
	})
	if !slices.Equal(turns, []int64{3, 2}) {
		t.Errorf("the general acted in the months %v", turns)
	}
	heir.checkBooks()
	Holds(t, heir.log.take(), "following the world content")
	old.log.take() // either may have met the trigger
}
