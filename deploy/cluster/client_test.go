package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/server/servertest"
)

// silence is how long a client waits for one node before it tries another.
const silence = 2 * time.Second

// pause sleeps, and reports whether ctx is still live.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// backOff pauses between tries.
func backOff(ctx context.Context) bool {
	return pause(ctx, 150*time.Millisecond+rand.N(200*time.Millisecond))
}

// A network is the nodes as clients find them. No balancer steers them away from one that is down.
type network struct {
	t     *testing.T
	ctx   context.Context // ends with the first failure
	stop  context.CancelFunc
	nodes []string

	requests                  sync.WaitGroup // including those that their senders no longer wait for
	resends, reconnects, gaps atomic.Int64
}

// failf fails the test and stops all clients, whose next complaints would only follow from this one.
func (n *network) failf(format string, args ...any) {
	if n.t.Helper(); n.ctx.Err() == nil {
		n.t.Errorf("at %.1fs: "+format, append([]any{time.Since(epoch).Seconds()}, args...)...)
		n.stop()
	}
}

// pick returns any node but the given ones.
func (n *network) pick(but ...string) string {
	others := slices.DeleteFunc(slices.Clone(n.nodes), func(node string) bool { return slices.Contains(but, node) })
	return others[rand.N(len(others))]
}

// A reply is a node's answer to a request.
type reply struct {
	status int
	reason string
	data   json.RawMessage
}

// try sends a request to one node, and reports whether that settled it. It fails the test at any
// refusal but a 503 or one of the expected reasons.
func (n *network) try(user *servertest.Client, node, request string, body any, expected ...string) (r reply, settled bool) {
	there := *user
	there.URL = node
	got, err := there.Try(request, body)
	if err != nil || got.Status == http.StatusServiceUnavailable {
		return r, false
	}
	r = reply{status: got.Status, data: decode[struct{ Data json.RawMessage }](n, []byte(got.Body)).Data}
	if r.status != http.StatusOK {
		if r.reason = decode[struct{ Reason string }](n, r.data).Reason; !slices.Contains(expected, r.reason) {
			n.failf("%s at %s got %d %.300s", request, node, got.Status, got.Body)
			return r, false
		}
	}
	return r, true
}

// insist sends a request to one node after another, beginning with the given one, until it is settled.
func (n *network) insist(user *servertest.Client, node, request string, body any, expected ...string) (reply, bool) {
	for deadline := time.Now().Add(servertest.Patience); time.Now().Before(deadline); node = n.pick(node) {
		if r, settled := n.try(user, node, request, body, expected...); settled || !backOff(n.ctx) {
			return r, settled
		}
		n.resends.Add(1)
	}
	n.failf("no node will settle %s", request)
	return reply{}, false
}

func decode[T any](n *network, data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		n.failf("%v in %.300s", err, data)
	}
	return value
}
