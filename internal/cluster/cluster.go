// Package cluster lets several processes be one server. It knows no feature.
//
// PostgreSQL is the truth. A node is a row with a lease, which it renews by the
// database's clock, and it is gone once another has deleted that row. NATS is a hint:
// a message arrives at most once, and whatever its loss would leave stale is read
// again on a gap.
//
// Nodes of two releases meet during a rolling restart. So messages are JSON whose
// readers ignore what they do not know, and a change that cannot be made in that way
// raises the protocol, which keeps old and new nodes from running together.
package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/nats-io/nats.go"
)

// DefaultLease leaves time to take over a dead node's work within ten seconds.
const DefaultLease = 5 * time.Second

// The reasons for not being ready. They are fit for strangers to see.
var (
	ErrNoLease = errors.New("the node cannot renew its lease")
	ErrCutOff  = errors.New("the node cannot reach NATS")
)

// Config says where a cluster is.
type Config struct {
	Database string        // the URL of a PostgreSQL database that has been migrated
	NATS     string        // URLs, with commas between; without any, no second node can join
	Lease    time.Duration // DefaultLease, if zero
	Log      *slog.Logger
}

// A Node is this process's place in a cluster.
type Node struct {
	id       string
	first    bool
	lease    time.Duration
	protocol int
	log      *slog.Logger
	// db is the node's own, so that a busy server cannot crowd out its renewals.
	db     *pgxpool.Pool
	work   *pgxpool.Pool // for the roster
	bus    *nats.Conn    // nil without NATS
	prefix string        // of the installation's subjects

	standing atomic.Pointer[standing]
	shakes   atomic.Int64 // how often something has gone wrong here that the others must hear of
	expelled bool         // its row was deleted, and it has yet to begin a new term; for renew alone
	failing  atomic.Bool  // no renewal is to be expected soon
	missed   atomic.Bool  // a gap that concerns no other node
	renewNow signal
	gap      signal
	stop     context.CancelFunc
	running  sync.WaitGroup

	answering sync.RWMutex // read-locked for each answer that is under way

	mu    sync.Mutex
	onGap []func()
}

// Alone returns the Node of a server that has its data to itself. It leads in
// everything, hears nothing, and costs nothing.
func Alone() *Node { return &Node{} }

// Join takes a lease, and keeps it until Close.
func Join(ctx context.Context, cfg Config) (*Node, error) {
	pool, err := pgxpool.ParseConfig(cfg.Database)
	if err != nil {
		return nil, errors.New("the database's URL is not valid") // err may hold its password
	}
	n := &Node{id: rand.Text()[:12], lease: cmp.Or(cfg.Lease, DefaultLease), renewNow: newSignal(), gap: newSignal()}
	n.log = cfg.Log.With("node", n.id)
	pool.MinConns, pool.MaxConns, pool.ConnConfig.ConnectTimeout = 0, 2, n.lease
	pool.ConnConfig.RuntimeParams["default_transaction_isolation"] = "read committed"
	if n.db, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), pool); err != nil {
		return nil, err
	}
	pool = pool.Copy()
	pool.MaxConns, pool.ConnConfig.RuntimeParams["enable_seqscan"] = 3, "off"
	if n.work, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), pool); err != nil {
		n.db.Close()
		return nil, err
	}
	if err = n.found(ctx); err == nil && cfg.NATS != "" {
		err = n.connect(cfg.NATS)
	}
	if err == nil {
		err = n.awaitAdmission(ctx)
	}
	if err != nil {
		n.disconnect()
		return nil, err
	}
	ctx, n.stop = context.WithCancel(context.WithoutCancel(ctx))
	n.running.Go(func() { n.keepLease(ctx) })
	n.running.Go(func() { n.reportGaps(ctx) })
	return n, nil
}

// Close gives up the lease, so that other nodes need not wait for it to expire.
// If the database cannot be reached, they do.
func (n *Node) Close() {
	if n.IsAlone() {
		return
	}
	n.stop()
	n.running.Wait()
	if err := n.resign(); err != nil {
		n.log.Warn("leaving the lease to expire", "err", err)
	}
	n.answering.Lock() // so that nobody waits for an answer that will not come
	defer n.answering.Unlock()
	n.disconnect()
}

func (n *Node) disconnect() {
	if n.bus != nil {
		n.bus.Close()
	}
	n.db.Close()
	n.work.Close()
}

// IsAlone reports whether the Node came from Alone, and so has no row in the table nodes.
func (n *Node) IsAlone() bool { return n.db == nil }

// HasPeers reports whether there can be other nodes. If not, a message is not worth encoding.
func (n *Node) HasPeers() bool { return n.bus != nil }

// ID returns the node's key in the table nodes, which lasts as long as the process.
// Rows that refer to it should be deleted with it, and written again on a gap: a node
// that was taken for dead comes back without them.
func (n *Node) ID() string { return n.id }

// First reports whether no other node was running when this one started.
func (n *Node) First() bool { return n.first || n.IsAlone() }

// Lease returns how long a node's silence lasts before it is taken for dead.
func (n *Node) Lease() time.Duration { return n.lease }

// Ready returns nil, ErrNoLease or ErrCutOff.
func (n *Node) Ready() error {
	if n.cutOff() {
		return ErrCutOff
	}
	if _, held := n.Term(); !held {
		return ErrNoLease
	}
	return nil
}

// OnGap has f called whenever messages may have been missed: some node has come, gone,
// frozen, or lost NATS or the database. While that lasts it is called at each renewal, and
// once more afterwards. Calls come one at a time, only while the lease is held, and may block.
func (n *Node) OnGap(f func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.onGap = append(n.onGap, f)
}

// Missed reports a gap on this node, for a listener that could not act on a message or a gap.
// It is reported after the next renewal.
func (n *Node) Missed() { n.missed.Store(true) }

func (n *Node) reportGaps(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-n.gap:
		}
		n.mu.Lock()
		listeners := slices.Clone(n.onGap)
		n.mu.Unlock()
		for _, f := range listeners {
			f()
		}
	}
}

// A signal wakes one goroutine. Those that come while it is busy count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
