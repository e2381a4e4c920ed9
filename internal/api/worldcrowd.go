package api

import (
	"slices"
	"sync"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/world"
)

// A crowd knows which character each of this node's connections follows, and what it
// wants to hear. It is a world.Crowd.
type crowd struct {
	*census
	hub *hub.Hub

	mu        sync.RWMutex
	listeners map[*hub.Conn]*listener
	residents map[int64]*resident
}

// A listener is a connection.
type listener struct {
	resident *resident // nil while its user has no character
	events   []string  // replaced, never changed
	narrowed bool      // it has subscribed
}

// A resident is a character that has a connection to this node.
type resident struct {
	id    int64
	key   string // in the census
	conns []*hub.Conn
}

func newCrowd(h *hub.Hub, node *cluster.Node) *crowd {
	w := &crowd{hub: h, listeners: map[*hub.Conn]*listener{}, residents: map[int64]*resident{}}
	w.census = newCensus(node, w.size, w.send)
	return w
}

func (w *crowd) Users() (ids []string) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	for c := range w.listeners {
		ids = append(ids, c.User)
	}
	return ids
}

func (w *crowd) size() int {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return len(w.listeners)
}

// add reports whether the connection is new to the crowd.
func (w *crowd) add(c *hub.Conn) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.listeners[c] != nil {
		return false
	}
	w.listeners[c] = &listener{events: world.EventTypes}
	return true
}

func (w *crowd) remove(c *hub.Conn) {
	w.shuffle(func() []string {
		defer delete(w.listeners, c)
		return w.vacate(c)
	})
}

// settle has a connection follow a character. One that follows another moves only
// if told to, since who may have been read before that other was chosen.
func (w *crowd) settle(c *hub.Conn, who world.Presence, move bool) {
	w.shuffle(func() []string {
		l := w.listeners[c]
		if l == nil || l.resident != nil && (!move || l.resident.id == who.PlayerID) {
			return nil
		}
		keys := w.vacate(c)
		r := w.residents[who.PlayerID]
		if r == nil {
			r = &resident{id: who.PlayerID, key: w.enter(who)}
			w.residents[r.id], keys = r, append(keys, r.key)
		}
		l.resident, r.conns = r, append(r.conns, c)
		return keys
	})
}

// shuffle changes who is here, and has the census review the keys that the change returns.
func (w *crowd) shuffle(change func() []string) {
	w.mu.Lock()
	keys := change()
	w.mu.Unlock()
	for _, key := range keys {
		w.review(key)
	}
}

// vacate parts a connection from its character. The caller holds mu.
func (w *crowd) vacate(c *hub.Conn) (keys []string) {
	l := w.listeners[c]
	if l == nil || l.resident == nil {
		return nil
	}
	r := l.resident
	l.resident, r.conns = nil, slices.DeleteFunc(r.conns, func(other *hub.Conn) bool { return other == c })
	if len(r.conns) > 0 {
		return nil
	}
	delete(w.residents, r.id)
	w.roster.Leave(r.key, "")
	return []string{r.key}
}

func (w *crowd) send(e world.Event) { w.hub.Send(w.audience(e), e.Type, e.Data) }

func (w *crowd) audience(e world.Event) (conns []*hub.Conn) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	consider := func(c *hub.Conn, l *listener) {
		if l.resident != nil && (e.Type == world.NoticeEvent || slices.Contains(l.events, e.Type)) {
			conns = append(conns, c)
		}
	}
	if e.To == nil {
		for c, l := range w.listeners {
			consider(c, l)
		}
	}
	for _, id := range e.To {
		if r := w.residents[id]; r != nil {
			for _, c := range r.conns {
				consider(c, w.listeners[c])
			}
		}
	}
	return conns
}

// subscribe adds types to what a connection hears, or removes them, and returns the result.
// The first subscription replaces the types that a connection begins with.
func (w *crowd) subscribe(c *hub.Conn, types []string, add bool) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	l := w.listeners[c]
	had := l.events
	if add && !l.narrowed {
		had, l.narrowed = nil, true
	}
	l.events = slices.DeleteFunc(slices.Clone(worldEventTypes), func(typ string) bool {
		if slices.Contains(types, typ) {
			return !add
		}
		return !slices.Contains(had, typ)
	})
	return l.events
}
