// Package hub holds the server's live connections and carries events over them
// in two framings: Socket.IO ([Hub.ServeSocketIO]) and plain JSON over a
// WebSocket ([Hub.ServePlain]). It knows nothing of accounts, rooms or matches:
// users, sessions and topics are opaque strings.
//
// There are three layers. A link is a bounded queue of outgoing frames and
// whatever drains it, a WebSocket or a long poll. A framing gives the frames
// meaning. A [Conn] is an authenticated client, the same in either framing.
//
// Sending never blocks and never runs a callback, so it is safe under any lock.
// An idle WebSocket costs one goroutine, its reader; a handler or a writer runs only while
// there is something to do.
package hub

import (
	"cmp"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"github.com/baize-games/baize/internal/pool"
)

// Config connects a hub to the rest of the server. Every callback is required.
//
// OnConnect, OnMessage and OnClose run one at a time for each connection, in
// that order, and may call any method of the hub except [Hub.Close]. A slow
// callback holds up its own connection only. What is sent to a connection during
// OnMessage waits for its end, so that all of the answer takes one write. An answer
// that is [Conn.PutOff] ends later, and perhaps after OnClose. On a plain connection
// the handshake likewise waits for the end of OnConnect, and shares a write with the greeting.
type Config struct {
	// AllowOrigin reports whether the page that made r may connect. The hub
	// sets no CORS headers: mount it behind the same middleware as the API.
	AllowOrigin func(r *http.Request) bool

	// Authenticate says who opened a connection with r. The token is the one
	// in Socket.IO's auth payload or else in the query, and is empty when the
	// client relies on a header or a cookie. An [*Error] is shown to the
	// client; any other error is logged and shown as a 500.
	Authenticate func(r *http.Request, token string) (Identity, error)

	// OnConnect receives a new connection and the query it was opened with.
	OnConnect func(c *Conn, query url.Values)

	// OnMessage receives every well-formed message but the heartbeats.
	OnMessage func(c *Conn, m Message)

	// OnClose runs once c has left its topics and its user's connections.
	OnClose func(c *Conn)

	// Register, if there is one, holds Limits.ConnsPerUser across hubs.
	Register Register

	// Hands handle messages and write, so that no reader is left with a deep stack. They are the
	// hub's own if nil, and it stops them when it closes.
	Hands *pool.Hands

	Limits Limits
	Logger *slog.Logger // slog.Default() if nil
}

// Limits bound what clients can take. A zero field has the default beside it.
type Limits struct {
	Conns        int // 10,000 on this node; the next gets HTTP 503
	ConnsPerUser int // 5; the next gets error 429 and is closed
	MessageBytes int // 1 MiB in one incoming message
	QueueBytes   int // 1 MiB waiting for one client; past it the client is dropped

	Silence          time.Duration // 65 s without a message on a plain connection
	PingInterval     time.Duration // 25 s between Socket.IO's pings
	PingTimeout      time.Duration // 20 s to answer one
	HandshakeTimeout time.Duration // 20 s for Socket.IO to connect, or to upgrade
	CloseTimeout     time.Duration // 2 s for a closing socket to take its last messages
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Conns:            cmp.Or(l.Conns, 10_000),
		ConnsPerUser:     cmp.Or(l.ConnsPerUser, 5),
		MessageBytes:     cmp.Or(l.MessageBytes, 1<<20),
		QueueBytes:       cmp.Or(l.QueueBytes, 1<<20),
		Silence:          cmp.Or(l.Silence, 65*time.Second),
		PingInterval:     cmp.Or(l.PingInterval, 25*time.Second),
		PingTimeout:      cmp.Or(l.PingTimeout, 20*time.Second),
		HandshakeTimeout: cmp.Or(l.HandshakeTimeout, 20*time.Second),
		CloseTimeout:     cmp.Or(l.CloseTimeout, 2*time.Second),
	}
}

// A Hub is the set of live connections on one node.
type Hub struct {
	cfg Config

	// running counts every open link and connection and the goroutines they
	// start. New ones are counted under mu, and only while closed is false.
	running sync.WaitGroup
	pacer   pacer

	mu          sync.RWMutex
	closed      bool
	links       map[*link]struct{}
	engines     map[string]*engine // by Engine.IO session id
	users       index
	sessions    index
	topics      index
	revocations int // calls of CloseSession so far
}

// New returns a hub with no connections.
func New(cfg Config) *Hub {
	cfg.Limits = cfg.Limits.withDefaults()
	cfg.Hands = cmp.Or(cfg.Hands, new(pool.Hands))
	cfg.Logger = cmp.Or(cfg.Logger, slog.Default())
	return &Hub{
		cfg:      cfg,
		links:    map[*link]struct{}{},
		engines:  map[string]*engine{},
		users:    index{},
		sessions: index{},
		topics:   index{},
	}
}

// Close ends every connection, refuses new ones, and returns when all of the
// hub's goroutines and callbacks have. Call it before [http.Server.Shutdown],
// which would otherwise wait for the long polls.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	links := slices.Collect(maps.Keys(h.links))
	h.mu.Unlock()

	for _, l := range links {
		l.end(ws.StatusGoingAway)
	}
	h.running.Wait()
	h.cfg.Hands.Stop()
}

// Len returns how many of the node's places are taken.
func (h *Hub) Len() int {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return len(h.links)
}

// Connected reports whether the user has a connection open.
func (h *Hub) Connected(user string) bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return len(h.users[user]) > 0
}

// Conns returns the user's connections, in no particular order.
func (h *Hub) Conns(user string) []*Conn { return h.list(h.users, user) }

// Subscribers returns the connections subscribed to a topic, in no particular
// order, for events that differ from viewer to viewer.
func (h *Hub) Subscribers(topic string) []*Conn { return h.AppendSubscribers(nil, topic) }

// AppendSubscribers is Subscribers for a caller that has a slice to add them to.
func (h *Hub) AppendSubscribers(conns []*Conn, topic string) []*Conn {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return append(conns, h.topics[topic]...)
}

// CloseSession closes the connections of a revoked session with error 401.
// Call it once Authenticate has begun to refuse that session.
func (h *Hub) CloseSession(session string) {
	h.mu.Lock()
	h.revocations++
	h.mu.Unlock()

	for _, c := range h.list(h.sessions, session) {
		c.Close(&Error{http.StatusUnauthorized, "You have been signed out."})
	}
}

func (h *Hub) list(x index, key string) []*Conn {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return slices.Clone(x[key])
}

// An index groups connections by a key. It holds no empty group, and no group
// for the empty key.
//
// Nearly all groups are tiny, and to search even 10,000 takes microseconds.
type index map[string][]*Conn

func (x index) add(key string, c *Conn) {
	if key != "" {
		x[key] = append(x[key], c)
	}
}

func (x index) remove(key string, c *Conn) {
	group := x[key]
	switch i, last := slices.Index(group, c), len(group)-1; {
	case i < 0:
	case last == 0:
		delete(x, key)
	default:
		group[i], group[last] = group[last], nil
		x[key] = group[:last]
	}
}
