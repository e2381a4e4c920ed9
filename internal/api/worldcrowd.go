package api

import (
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/world"
)

// A crowd knows which character each connection follows, and what it wants to hear.
// It is a world.Crowd.
type crowd struct {
	hub *hub.Hub
	// N players who arrive together would cost N² messages, so beyond these limits
	// they come and go unannounced. They refuse nobody, and so are never lifted.
	joins, ownJoins *limit.Limiter

	// door keeps joins and quits in order. It is taken before mu, and held while they are sent.
	door      sync.Mutex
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

// A resident is a character that has a connection.
type resident struct {
	world.Person
	conns     []*hub.Conn
	announced bool // its join was, so its quit will be
}

func newCrowd(h *hub.Hub) *crowd {
	return &crowd{
		hub: h, joins: limit.New(100, 250*time.Millisecond), ownJoins: limit.New(10, 10*time.Second),
		listeners: map[*hub.Conn]*listener{}, residents: map[int64]*resident{},
	}
}

func (w *crowd) Online(id int64) bool {
	w.mu.RLock()
	defer w.mu.RUnlock()
	return w.residents[id] != nil
}

func (w *crowd) Some(n int) (ids []int64) {
	w.mu.RLock()
	defer w.mu.RUnlock()
	for id := range w.residents {
		if len(ids) == n {
			break
		}
		ids = append(ids, id)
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
	w.shuffle(func() []world.Event {
		defer delete(w.listeners, c)
		return w.vacate(c)
	})
}

// settle has a connection follow a character. One that follows another moves only
// if told to, since who may have been read before that other was chosen.
func (w *crowd) settle(c *hub.Conn, who world.Presence, move bool) {
	w.shuffle(func() []world.Event {
		l := w.listeners[c]
		if l == nil || l.resident != nil && (!move || l.resident.PlayerID == who.PlayerID) {
			return nil
		}
		news := w.vacate(c)
		r := w.residents[who.PlayerID]
		if r == nil {
			r = &resident{Person: who.Person}
			w.residents[who.PlayerID] = r
			own := charge{w.ownJoins, strconv.FormatInt(who.PlayerID, 10)}
			if r.announced = pay(append(toll(w.joins, len(w.listeners)/joinAudience), own)...) == nil; r.announced {
				news = append(news, world.Event{Type: "player_join", Data: who})
			}
		}
		l.resident, r.conns = r, append(r.conns, c)
		return news
	})
}

// shuffle changes who is there, and sends the news that the change returns.
func (w *crowd) shuffle(change func() []world.Event) {
	w.door.Lock()
	defer w.door.Unlock()
	w.mu.Lock()
	news := change()
	w.mu.Unlock()
	for _, e := range news {
		w.send(e)
	}
}

// vacate parts a connection from its character. The caller holds mu.
func (w *crowd) vacate(c *hub.Conn) []world.Event {
	l := w.listeners[c]
	if l == nil || l.resident == nil {
		return nil
	}
	r := l.resident
	l.resident, r.conns = nil, slices.DeleteFunc(r.conns, func(other *hub.Conn) bool { return other == c })
	if len(r.conns) > 0 {
		return nil
	}
	delete(w.residents, r.PlayerID)
	if !r.announced {
		return nil
	}
	return []world.Event{{Type: "player_quit", Data: r.Person}}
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
