package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/server/servertest"
)

// A turn is a prompt that a player is answering.
type turn struct {
	*player
	match  *match
	number int64
	prompt string
	named  bool // its moves over HTTP have command ids

	once    sync.Once
	settled chan struct{} // closed once any move has a verdict, and so the prompt is known to be closed
}

func (t *turn) commandID(n int64) string { return fmt.Sprint(t.number, " ", n, " ", t.match.id) }

func turnOf(commandID string) (turn int64) {
	_, _ = fmt.Sscan(commandID, &turn) // there is no turn 0
	return turn
}

// answer makes a move, and sends it again until the turn is settled. One in two races with a
// duplicate or a rival at another node, which is sent only once.
func (t *turn) answer() {
	n, s, node := 2+rand.Int64N(998), t.look().socket, t.net.pick()
	send := func() verdict { return t.post(node, n) }
	if s != nil && !t.posts {
		node, send = s.node, func() verdict { return t.command(s, t.commandID(n), t.move(n).Command(t.commandID(n))) }
	}
	failed := t.attempt(n, send)
	if other, racer := t.net.pick(node), n+rand.Int64N(2); rand.N(2) == 0 {
		t.attempt(racer, func() verdict { return t.post(other, racer) })
	}
	for began, last := time.Now(), node; time.Since(began) < servertest.Patience; {
		select {
		case <-t.settled:
			return
		case <-failed:
		case <-time.After(silence):
		}
		if !backOff(t.net.ctx) {
			return
		}
		t.net.resends.Add(1)
		next := t.net.pick(last)
		last, failed = next, t.attempt(n, func() verdict { return t.post(next, n) })
	}
	t.net.failf("no node will settle move %d of %s", t.number, t.match.id)
}

// attempt sends a move and records its verdict, however late that comes. The channel is closed if there is none.
func (t *turn) attempt(n int64, send func() verdict) <-chan struct{} {
	failed := make(chan struct{})
	t.net.requests.Go(func() {
		began := now()
		v := send()
		if t.match.add(began, move{t.number, n}, v); v == unknown {
			close(failed)
		} else {
			t.once.Do(func() { close(t.settled) })
		}
	})
	return failed
}

func (t *turn) move(n int64) servertest.Move {
	return servertest.Move{
		Request: "POST /games/" + t.match.id + "/actions/" + t.prompt,
		Body:    servertest.JSON{"action": "say", "values": servertest.JSON{"n": n}},
	}
}

func (t *turn) post(node string, n int64) verdict {
	m, began := t.move(n), now()
	if t.named {
		m.Body["commandId"] = t.commandID(n)
	}
	switch r, settled := t.net.try(t.Client, node, m.Request, m.Body, "stale_action"); {
	case !settled:
		return unknown
	case r.status == http.StatusOK:
		t.recordView(began, r)
		return accepted
	}
	return stale
}

// read asks any node for the match.
func (t *turn) read() {
	t.net.requests.Go(func() {
		began := now()
		if r, settled := t.net.try(t.Client, t.net.pick(), "GET /games/"+t.match.id, nil); settled {
			t.recordView(began, r)
		}
	})
}

func (t *turn) recordView(began int64, r reply) {
	t.match.add(began, nil, decode[view](t.net, r.data).position())
}
