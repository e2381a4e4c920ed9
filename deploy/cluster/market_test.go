package main

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

// A market is three of the world's players. They take turns to offer a lot, and the other two race to buy it.
type market struct {
	*network
	traders [3]*servertest.Client
	holds   [3]map[string]int64 // what each should have
	lots    int
	opened  time.Time
}

func (n *network) openMarket() *market {
	m := &market{network: n, opened: time.Now()}
	for i := range m.traders {
		name := fmt.Sprint("Trader ", i)
		m.traders[i] = servertest.Guest(n.t, n.pick(), name)
		m.traders[i].Want("POST /world/player/create", servertest.JSON{"name": name}, http.StatusOK)
		m.holds[i] = m.inventory(i)
	}
	return m
}

func (m *market) inventory(trader int) map[string]int64 {
	r, _ := m.insist(m.traders[trader], m.pick(), "GET /world/inventory", nil)
	holds := map[string]int64{}
	for _, goods := range decode[[]world.Goods](m.network, r.data) {
		holds[goods.ItemKey] = goods.Quantity
	}
	return holds
}

// command sends one command to two nodes at once, and both must give the same answer.
func (m *market) command(trader int, path string, body servertest.JSON, expected ...string) reply {
	body["commandId"] = fmt.Sprint("lot-", m.lots)
	var replies [2]reply
	var both sync.WaitGroup
	first := m.pick()
	for i, node := range []string{first, m.pick(first)} {
		both.Go(func() {
			replies[i], _ = m.insist(m.traders[trader], node, "POST /world/market/"+path, body, expected...)
		})
	}
	if both.Wait(); string(replies[0].data) != string(replies[1].data) {
		m.failf("%s %v got both %s and %s", path, body, replies[0].data, replies[1].data)
	}
	return replies[0]
}

func (m *market) trade(playing context.Context) {
	const price, fee = 100, 5
	for ; pause(playing, 200*time.Millisecond); m.lots++ {
		seller := m.lots % 3
		listed := m.command(seller, "list", servertest.JSON{"itemKey": world.Rice, "quantity": 1, "price": price})
		lot := decode[world.Listing](m.network, listed.data).ID
		var bought [3]bool
		var race sync.WaitGroup
		for _, buyer := range []int{(seller + 1) % 3, (seller + 2) % 3} {
			race.Go(func() {
				bought[buyer] = m.command(buyer, "buy", servertest.JSON{"listingId": lot}, "unknown_listing").status == http.StatusOK
				if bought[buyer] {
					m.holds[buyer][world.Rice]++
					m.holds[buyer][world.Stone] -= price
				}
			})
		}
		if race.Wait(); bought[(seller+1)%3] == bought[(seller+2)%3] {
			m.failf("lot %d must have one buyer, but has %v", lot, bought)
		}
		m.holds[seller][world.Rice]--
		m.holds[seller][world.Stone] += price - fee
	}
}

func (m *market) audit() {
	for i, want := range m.holds {
		if got := m.inventory(i); !maps.Equal(got, want) || m.lots == 0 {
			m.t.Errorf("after %d lots, trader %d has %v, want %v", m.lots, i, got, want)
		}
	}
	// A month takes a second, so they would come too quickly if two nodes each kept the calendar.
	// The first began before the market opened.
	month := m.month()
	if open := time.Since(m.opened); float64(month-2) > open.Seconds() {
		m.t.Errorf("month %d has come after %v", month, open)
	}
	servertest.Eventually(m.t, "another month comes", func() bool { return m.month() > month })
	m.t.Logf("%d lots were each sold once, in %d months", m.lots, month)
}

func (m *market) month() int64 {
	r, _ := m.insist(m.traders[0], m.pick(), "GET /world/map", nil)
	return decode[world.Calendar](m.network, r.data).Turn
}
