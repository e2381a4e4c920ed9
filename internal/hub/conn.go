package hub

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gobwas/ws"
)

// An Identity says who is behind a connection.
type Identity struct {
	User    string // empty for an anonymous client, which no per-user limit counts
	Session string // what [Hub.CloseSession] revokes; an id, never the token
	Data    any    // the caller's own state for this connection
	// Unfiltered hands OnMessage the malformed messages of a plain connection too, with
	// nothing but Raw, for a caller that has its own way to refuse them.
	Unfiltered bool
	// TakesChanges is for the caller too: the client keeps state, and need not be sent all of it each time.
	TakesChanges bool
	Name         string // likewise: what the client calls the connection
}

// A Conn is an authenticated client. Its methods are safe for concurrent use,
// never block, and do nothing once it is closed.
type Conn struct {
	Identity

	link    *link
	framing framing
	closed  atomic.Bool    // written under Hub.mu
	topics  []string       // guarded by Hub.mu
	putOff  sync.WaitGroup // on Socket.IO, whose acknowledgement of an event follows the answer
}

// Send sends an event: {type, timestamp, data} on a plain connection, and an
// event with data as its one argument on Socket.IO.
func (c *Conn) Send(typ string, data any) { c.link.hub.Send([]*Conn{c}, typ, data) }

// SendFlat sends message, which carries its own type field, with no envelope
// around it. Socket.IO cannot do without one, and gets it as an event of typ.
func (c *Conn) SendFlat(typ string, message any) { c.link.hub.SendFlat([]*Conn{c}, typ, message) }

// SendJSON is Send for data that is encoded already, and which it copies.
func (c *Conn) SendJSON(typ string, data []byte) { c.link.hub.SendJSON([]*Conn{c}, typ, data) }

// SendFlatJSON is SendFlat for a message that is encoded already, and which it copies.
func (c *Conn) SendFlatJSON(typ string, message []byte) {
	c.link.hub.deliver([]*Conn{c}, event{typ: typ, flat: true}, message)
}

// SendError sends an error event and leaves the connection open.
func (c *Conn) SendError(code int, message string) { c.Send(errorEvent, &Error{code, message}) }

func (c *Conn) send(frame []byte) {
	if !c.closed.Load() {
		c.link.send(frame)
	}
}

// PutOff lets OnMessage return before it has answered. Until done is called, which must happen
// once, the connection's next message waits and what is sent to it is held back.
func (c *Conn) PutOff() (done func()) {
	if c.framing == plain {
		c.link.unanswered.Add(1)
		return c.link.answered
	}
	c.putOff.Add(1)
	return c.putOff.Done
}

// Subscribe adds the connection to a topic until it unsubscribes or closes.
func (c *Conn) Subscribe(topic string) {
	h := c.link.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if !c.closed.Load() && !slices.Contains(c.topics, topic) {
		c.topics = append(c.topics, topic)
		h.topics.add(topic, c)
	}
}

// Unsubscribe removes the connection from a topic.
func (c *Conn) Unsubscribe(topic string) {
	h := c.link.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	c.topics = slices.DeleteFunc(c.topics, func(t string) bool { return t == topic })
	h.topics.remove(topic, c)
}

// Topics returns the topics the connection is subscribed to. After it closes
// they are the ones it had then, so OnClose can tell who should hear of it.
func (c *Conn) Topics() []string {
	h := c.link.hub
	h.mu.RLock()
	defer h.mu.RUnlock()
	return slices.Clone(c.topics)
}

// Follows reports whether the connection is subscribed to any of some topics.
func (c *Conn) Follows(topics ...string) bool {
	h := c.link.hub
	h.mu.RLock()
	defer h.mu.RUnlock()
	return slices.ContainsFunc(c.topics, func(t string) bool { return slices.Contains(topics, t) })
}

// Close tells the client why, after everything already sent, and disconnects it.
func (c *Conn) Close(why *Error) {
	c.Send(errorEvent, why)
	if !c.leave() {
		return
	}
	if c.framing == socketIO {
		// A polling client has to come back for its last packets. It hangs up
		// on reading this one; if not, checkConnected ends the link.
		c.link.send([]byte{engineMessage, socketDisconnect})
	} else {
		c.link.end(ws.StatusPolicyViolation)
	}
}

// A Register counts each user's connections, those to other hubs included.
type Register interface {
	// Admit counts one more, unless the user has as many as the limit.
	Admit(ctx context.Context, user string, limit int) (admitted bool, err error)
	// Leave counts one fewer. It must neither block nor call the hub.
	Leave(user string)
}

// admit authenticates the client on l and enters it in the hub. The caller
// holds l.handling and goes on to call OnConnect.
func (h *Hub) admit(l *link, f framing, r *http.Request, token string) (*Conn, *Error) {
	id, revocations, refusal := h.authenticate(r, token)
	if refusal == nil {
		refusal = h.register(r.Context(), id.User)
	}
	if refusal != nil {
		return nil, refusal
	}
	for user := id.User; ; {
		c := &Conn{Identity: id, link: l, framing: f}
		if refusal = h.enter(c, revocations); refusal == nil {
			return c, nil
		}
		if refusal == errRevokedMeanwhile {
			id, revocations, refusal = h.authenticate(r, token)
		}
		if refusal != nil {
			h.deregister(user)
			return nil, refusal
		}
	}
}

// authenticate also returns how many revocations there had been before it looked.
func (h *Hub) authenticate(r *http.Request, token string) (id Identity, revocations int, _ *Error) {
	h.mu.RLock()
	revocations = h.revocations
	h.mu.RUnlock()

	id, err := h.cfg.Authenticate(r, token)
	refusal, refused := errors.AsType[*Error](err)
	if err != nil && !refused {
		if r.Context().Err() == nil { // or else the client has merely hung up
			h.cfg.Logger.Error("cannot authenticate a connection", "err", err)
		}
		refusal = errInternal
	}
	return id, revocations, refusal
}

func (h *Hub) register(ctx context.Context, user string) *Error {
	if h.cfg.Register == nil || user == "" {
		return nil
	}
	switch admitted, err := h.cfg.Register.Admit(ctx, user, h.cfg.Limits.ConnsPerUser); {
	case err != nil:
		return errUnavailable
	case !admitted:
		return errTooManyConns
	}
	return nil
}

func (h *Hub) deregister(user string) {
	if h.cfg.Register != nil && user != "" {
		h.cfg.Register.Leave(user)
	}
}

// errRevokedMeanwhile means that a session was revoked while a client was being
// authenticated. It may be that client's, and CloseSession has missed it.
var errRevokedMeanwhile = new(Error)

func (h *Hub) enter(c *Conn, revocations int) *Error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closed:
		return errUnavailable
	case h.revocations != revocations:
		return errRevokedMeanwhile
	case len(h.users[c.User]) >= h.cfg.Limits.ConnsPerUser:
		return errTooManyConns
	}
	if c.framing == socketIO {
		// Queued before anyone can find c, so that it comes before any event.
		c.link.send(connected())
	}
	h.users.add(c.User, c)
	h.sessions.add(c.Session, c)
	h.running.Add(1)
	return nil
}

// leave takes c out of the hub and has OnClose called. It reports whether c was
// still open.
func (c *Conn) leave() bool {
	h := c.link.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	if c.closed.Swap(true) {
		return false
	}
	h.users.remove(c.User, c)
	h.deregister(c.User)
	h.sessions.remove(c.Session, c)
	for _, topic := range c.topics {
		h.topics.remove(topic, c)
	}
	go func() {
		defer h.running.Done()
		c.link.handle(func() { h.cfg.OnClose(c) })
	}()
	return true
}
