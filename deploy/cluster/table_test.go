package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/server/servertest"
)

// A company is who sits opposite a table's host.
type company string

const (
	aPerson  company = "a person"
	aBot     company = "a bot"
	aSleeper company = "a sleeper" // who listens, and lets every deadline pass
)

// A kind is a sort of table.
type kind struct {
	company   company
	roundTime int
}

// A match is one playing of counting.
type match struct {
	id string
	history
}

// A table plays one match after another in the same room.
type table struct {
	*servertest.Table
	net     *network
	company company
	home    string // the node at which it starts its matches, if it can
	players []*player
	changed chan struct{}
	matches []*match

	mu    sync.Mutex
	moved []time.Time // when each move had been both settled and heard
}

// seat opens a room. The players connect to different nodes, and stay until the network stops.
func (n *network) seat(listeners *sync.WaitGroup, i int, k kind, ruleID string) *table {
	t := &table{net: n, company: k.company, home: n.nodes[i%len(n.nodes)], changed: make(chan struct{}, 1)}
	settings := servertest.JSON{"ruleId": ruleID, "roundTime": k.roundTime}
	if host := servertest.Guest(n.t, t.home, fmt.Sprint("Host ", i)); k.company == aBot {
		settings["strength"] = "easy"
		t.Table = host.PlayNow(settings)
	} else {
		t.Table = host.GatherFor(settings).Start()
	}
	for seat, user := range t.Players {
		j := 2*i + seat
		p := &player{
			Client: user, style: style{socketIO: j%2 == i/2%2, changes: i%2 == 0, posts: j%4 == 3, loyal: j%5 == 0},
			net: n, code: t.Code, changed: t.changed, shown: map[string][]position{}, verdicts: map[string]chan verdict{},
		}
		t.players = append(t.players, p)
		listeners.Go(func() { p.listen(n.ctx, n.nodes[(i/len(n.nodes)+seat)%len(n.nodes)]) })
	}
	return t
}

// await waits until what each player has heard meets a condition.
func (t *table) await(what string, holds func(sight) bool) bool {
	for timeout := time.After(servertest.Patience); ; {
		i := slices.IndexFunc(t.players, func(p *player) bool { return !holds(p.look()) })
		if i < 0 {
			return true
		}
		select {
		case <-t.changed:
		case <-t.net.ctx.Done():
			return false
		case <-timeout:
			s, at := t.players[i].look(), "no node"
			if s.socket != nil {
				at = s.socket.node
			}
			t.net.failf("seat %d of a table with %s, connected to %s, has not heard %s; it has version %d of %s, in a room that is %s",
				i, t.company, at, what, s.Version, s.SessionID, s.status)
			return false
		}
	}
}

// play plays until it is time to stop, and then finishes its match. A sleeper wakes up for that.
func (t *table) play(playing context.Context) {
	for last := ""; t.await("of a new match", func(s sight) bool { return s.SessionID != last }); {
		m := &match{id: t.players[0].look().SessionID}
		t.matches, last = append(t.matches, m), m.id
		for version := range int64(movesInAMatch) {
			t.takeTurn(playing, m, version)
			if !t.await(fmt.Sprint("of move ", version+1), func(s sight) bool { return s.Version > version }) {
				return
			}
			t.mu.Lock()
			t.moved = append(t.moved, time.Now())
			t.mu.Unlock()
		}
		if !t.await("of the end", func(s sight) bool { return s.Ending != nil && s.status == "waiting" }) || playing.Err() != nil {
			return
		}
		if t.company != aBot {
			t.net.insist(t.Players[1], t.net.pick(), "POST /room/current/ready", servertest.JSON{"isReady": true})
		}
		t.net.insist(t.Players[0], t.home, "POST /room/current/start", servertest.JSON{}, "room_playing")
	}
}

// takeTurn makes the move that follows a version, unless that is left to the server.
func (t *table) takeTurn(playing context.Context, m *match, version int64) {
	seat := version % 2
	if seat == 1 && (t.company == aBot || t.company == aSleeper && playing.Err() == nil) {
		return
	}
	pause(playing, rand.N(200*time.Millisecond))
	p := t.players[seat]
	if s := p.look(); s.Version == version && len(s.Prompts) > 0 { // or else its deadline has passed
		turn := &turn{player: p, match: m, number: version + 1, prompt: s.Prompts[0].ActionID, named: rand.N(2) == 0, settled: make(chan struct{})}
		turn.answer()
		turn.read()
	}
}

// longestWait returns the longest time between two moves that ended after the given moment, and
// how many moves there have been since.
func (t *table) longestWait(since time.Time) (longest time.Duration, moves int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, at := range t.moved {
		if at.After(since) {
			longest, since, moves = max(longest, at.Sub(since)), at, moves+1
		}
	}
	return longest, moves
}
