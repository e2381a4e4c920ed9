package server

import (
	"testing"

	"github.com/baize-games/baize/internal/cluster/clustertest"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// A peer is one of several whole servers on a real PostgreSQL and a real NATS server.
type peer struct {
	*fixture
	database, nats *clustertest.Wire
}

// startCluster runs some nodes until the test ends, as start does one.
func startCluster(t testing.TB, nodes int, adjust ...func(*Config)) []peer {
	t.Helper()
	database, nats := stocked(t), clustertest.NATS(t)
	peers := make([]peer, nodes)
	for i := range peers {
		p := &peers[i]
		p.database, p.nats = clustertest.NewWire(t, database), clustertest.NewWire(t, nats)
		p.fixture = start(t, append([]func(*Config){func(cfg *Config) {
			cfg.Data, cfg.Database, cfg.NATS, cfg.Lease = "", p.database.URL, p.nats.URL, clustertest.Lease
		}}, adjust...)...)
	}
	return peers
}

// serving returns the same user as a client of this node.
func (p peer) serving(c *Client) *Client {
	moved := *c
	moved.URL = p.url
	return &moved
}

// isolate makes a node look dead or frozen to the others, until rejoin.
func (p peer) isolate() {
	p.database.Cut()
	p.nats.Cut()
}

// rejoin waits until a node that was isolated is ready, and excuses what it logged meanwhile.
func (p peer) rejoin() {
	p.t.Helper()
	p.database.Mend()
	p.nats.Mend()
	Eventually(p.t, "the node is ready", func() bool { return p.node.Ready() == nil })
	p.log.take()
}

// kill ends a node with no chance to tell anyone.
func (p peer) kill() {
	p.isolate()
	p.stop()
	p.log.take()
}
