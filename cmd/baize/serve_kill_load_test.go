package main

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

// A worker is one strand of the load that a server is killed under.
type worker interface {
	// connect readies it for a run of steps, and returns a listener to its matches.
	connect() *listener
	// step sends one request, which is the same until it is acknowledged.
	step(t *testing.T) outcome
	// resume checks that all that was acknowledged is there, and reports whether the
	// request that never was had been stored all the same.
	resume(t *testing.T) (stored bool)
}

// An outcome is what came of a request.
type outcome int

const (
	acknowledged outcome = iota
	unsaved              // the server asks for it again
	cutOff
)

func judge(t *testing.T, reply servertest.Reply, err error) outcome {
	switch {
	case err != nil:
		return cutOff
	case reply.Status == http.StatusOK:
		return acknowledged
	case reply.Status == http.StatusServiceUnavailable:
		return unsaved
	}
	t.Errorf("a request got %d %.300s", reply.Status, reply.Body)
	return cutOff
}

// An event is a verdict on a command, or news of a match.
type event struct {
	Type, Code string
	Version    int
	Data       struct {
		SessionID string
		Version   int
		Prompts   []api.Prompt
	}
}

func readEvent(t testing.TB, socket *servertest.Socket) (e event, err error) {
	ctx, cancel := context.WithTimeout(t.Context(), servertest.Patience)
	defer cancel()
	err = wsjson.Read(ctx, socket.Conn, &e)
	return e, err
}

// A listener notes the highest version that a player is shown of each match.
type listener struct {
	*servertest.Socket
	player *servertest.Client
	shown  map[string]int
	events int
	ended  sync.WaitGroup
}

func newListener(player *servertest.Client, query string) *listener {
	l := &listener{Socket: player.Connect("updates=changes&" + query), player: player, shown: map[string]int{}}
	l.ended.Go(func() {
		for {
			e, err := readEvent(player.T, l.Socket)
			if err != nil {
				return
			}
			if id := e.Data.SessionID; e.Data.Version > l.shown[id] {
				l.shown[id] = e.Data.Version
				l.events++
			}
		}
	})
	return l
}

// check hangs up, and looks for all that was shown.
func (l *listener) check(t *testing.T) {
	_ = l.CloseNow()
	l.ended.Wait()
	for id, version := range l.shown {
		if found := l.player.Look(id).Version; found < version {
			t.Fatalf("version %d of a match was shown, but it is at version %d", version, found)
		}
	}
}

// A workload keeps some workers busy, and counts what comes of it.
type workload struct {
	workers   []worker
	listeners []*listener
	running   sync.WaitGroup
	stopping  atomic.Bool
	outcomes  [cutOff + 1]atomic.Int64

	shown, unacknowledged int
}

func (l *workload) start(t *testing.T) {
	l.stopping.Store(false)
	l.listeners = nil
	for _, w := range l.workers {
		l.listeners = append(l.listeners, w.connect())
	}
	for _, w := range l.workers {
		l.running.Go(func() {
			for got := acknowledged; got != cutOff && !l.stopping.Load(); time.Sleep(rand.N(2 * time.Millisecond)) {
				got = w.step(t)
				l.outcomes[got].Add(1)
			}
		})
	}
}

// await returns once there have been so many more of an outcome.
func (l *workload) await(t *testing.T, o outcome, more int, what string) {
	enough := l.outcomes[o].Load() + int64(more)
	servertest.Eventually(t, what, func() bool { return l.outcomes[o].Load() >= enough })
}

func (l *workload) stop() {
	l.stopping.Store(true)
	l.running.Wait()
}

// check looks for what was shown before anything is sent again, which would put it back.
func (l *workload) check(t *testing.T) {
	for _, heard := range l.listeners {
		heard.check(t)
		l.shown += heard.events
	}
	for _, w := range l.workers {
		if w.resume(t) {
			l.unacknowledged++
		}
	}
}
