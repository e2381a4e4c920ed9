package main

import (
	"fmt"
	"testing"

	"github.com/coder/websocket/wsjson"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

// counting has the players name numbers in turn, for longer than any test runs, with a shuffle after each.
const counting = `
game("Counting", players = 2)
table = zone(cards(rank = range(8)), seen_by = EVERYONE)
player(score = 0)

def main():
    for _ in range(20000):
        for p in players:
            p.score += ask(p, "Count", action("say", n = number(1, 1000000))).n
            shuffle(table)
`

// A counter plays such a match, saying n in move n, so that a move lost or made
// twice shows in the log. It remembers only what the server has acknowledged.
type counter struct {
	*servertest.Table
	named   bool // its moves have command ids
	live    bool // and go over sockets
	sockets [2]*servertest.Socket
	view    servertest.Snapshot // from the latest acknowledgement; one over a socket has no zones
	news    event               // the latest that the sockets have told of the match
	last    func() (servertest.Reply, error)
}

func (c *counter) connect() *listener {
	for i := 0; c.live && i < len(c.sockets); i++ {
		c.sockets[i] = c.Players[i].Connect("updates=changes&sessionId=" + c.MatchID)
	}
	return newListener(c.Players[1], "sessionId="+c.MatchID)
}

// next returns the posting of the next move, which is the same until it is acknowledged.
func (c *counter) next() func() (servertest.Reply, error) {
	n := c.view.Version + 1
	player, request := c.Players[(n-1)%2], "POST /games/"+c.MatchID+"/actions/"+c.view.Prompts[0].ActionID
	body := servertest.JSON{"action": "say", "values": servertest.JSON{"n": n}}
	if c.named {
		body["commandId"] = fmt.Sprint("move-", n)
	}
	return func() (servertest.Reply, error) { return player.Try(request, body) }
}

func (c *counter) step(t *testing.T) outcome {
	if c.live {
		return c.command(t)
	}
	return c.post(t)
}

// move makes one move over HTTP, and reports whether it was acknowledged.
func (c *counter) move(t *testing.T) bool { return c.post(t) == acknowledged }

func (c *counter) post(t *testing.T) outcome {
	send := c.next()
	reply, err := send()
	if got := judge(t, reply, err); got != acknowledged {
		return got
	}
	view := servertest.Data[servertest.Snapshot](t, reply.Body)
	if view.Version != c.view.Version+1 {
		t.Errorf("move %d got %.300s", c.view.Version+1, reply.Body)
		return cutOff
	}
	c.view, c.last = view, send
	return acknowledged
}

func (c *counter) command(t *testing.T) outcome {
	n := c.view.Version + 1
	socket := c.sockets[(n-1)%2]
	err := wsjson.Write(t.Context(), socket.Conn, servertest.JSON{
		"protocolVersion": 1, "sessionId": c.MatchID, "actionId": c.view.Prompts[0].ActionID,
		"commandId": fmt.Sprint("move-", n), "type": "SAY", "n": n,
	})
	for err == nil {
		var e event
		switch e, err = readEvent(t, socket); {
		case e.Type == "ACK" && e.Version == n && c.news.Data.Version == n:
			c.last = c.next()
			c.view.Version, c.view.Prompts, c.view.Zones = n, c.news.Data.Prompts, nil
			return acknowledged
		case e.Type == "REJECTED" && e.Code == "RESEND":
			return unsaved
		case e.Type == "ACK" || e.Type == "REJECTED":
			t.Errorf("move %d got %+v, after news of move %d", n, e, c.news.Data.Version)
			return cutOff
		case e.Data.Version == n:
			c.news = e
		}
	}
	return cutOff
}

func (c *counter) resume(t *testing.T) (stored bool) {
	for i := 0; c.live && i < len(c.sockets); i++ {
		_ = c.sockets[i].CloseNow()
	}
	found := c.Players[0].Look(c.MatchID)
	stored = found.Version == c.view.Version+1
	if !stored && (found.Version != c.view.Version || c.view.Zones != nil && fmt.Sprint(found.Zones) != fmt.Sprint(c.view.Zones)) {
		t.Fatalf("move %d was acknowledged with %v, but the match is at move %d with %v", c.view.Version, c.view.Zones, found.Version, found.Zones)
	}
	if c.last != nil {
		if reply, err := c.last(); reply.Status != 200 || servertest.Data[servertest.Snapshot](t, reply.Body).Version != found.Version {
			t.Fatalf("sending move %d again got %d %.300s, %v", c.view.Version, reply.Status, reply.Body, err)
		}
	}
	if !c.move(t) {
		t.Fatal("the match does not go on")
	}
	return stored
}

func (c *counter) checkLog(t *testing.T) {
	for n := 1; n <= c.view.Version; {
		steps := servertest.Call[[]api.Step](c.Players[0], fmt.Sprint("GET /games/", c.MatchID, "/history?from=", n), nil)
		if len(steps) == 0 {
			t.Fatalf("the log ends before move %d of %d", n, c.view.Version)
		}
		for _, step := range steps {
			if n > c.view.Version || step.Values[0].Value != int64(n) || step.PlayerID != c.Players[(n-1)%2].ID {
				t.Fatalf("move %d of %d is %+v", n, c.view.Version, step)
			}
			n++
		}
	}
}
