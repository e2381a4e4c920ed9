package hub

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/gobwas/ws"
)

// Engine.IO packet types: the first byte of a frame.
const (
	engineOpen    = '0'
	engineClose   = '1'
	enginePing    = '2'
	enginePong    = '3'
	engineMessage = '4'
	engineUpgrade = '5'
	engineNoop    = '6'
	engineBase64  = 'b' // a binary message, in a polling body
)

// An engine is a session of Engine.IO version 4, the layer beneath Socket.IO.
// It keeps a link alive with heartbeats and moves it from long polling to a
// WebSocket.
type engine struct {
	link link
	id   string // a secret: it alone ties later requests to the session

	// Guarded by link.handling.
	upper     binaryProtocol // gets the body of each message packet
	heartbeat *time.Timer
	pinged    bool // a pong is due

	// Guarded by link.mu.
	probe   *socket   // the WebSocket on trial for an upgrade
	pausing bool      // the probe works, and the client waits for its poll to return
	expiry  time.Time // when the next pong is overdue
	hungUp  bool      // the client ended the session
}

func badRequest(message string) *Error { return &Error{http.StatusBadRequest, message} }

var errUnknownSession = badRequest("Unknown session.")

// serveEngine answers an Engine.IO request. For a new session it calls start,
// which returns the protocol to speak over it.
func (h *Hub) serveEngine(w http.ResponseWriter, r *http.Request, start func(*link) binaryProtocol) {
	query := r.URL.Query()
	transport, id := query.Get("transport"), query.Get("sid")
	polling := transport == "polling"
	h.mu.RLock()
	e := h.engines[id]
	h.mu.RUnlock()

	switch {
	case !h.cfg.AllowOrigin(r):
		refuse(w, errOrigin)
	case query.Get("EIO") != "4":
		refuse(w, badRequest("Unsupported protocol version: use a Socket.IO client of version 3 or later."))
	case !polling && transport != "websocket":
		refuse(w, badRequest("The transport must be polling or websocket."))
	case id == "" && r.Method == http.MethodGet:
		h.openEngine(w, r, polling, start)
	case e == nil:
		refuse(w, errUnknownSession)
	case !polling:
		e.serveUpgrade(w, r)
	case r.Method == http.MethodGet:
		e.servePoll(w, r)
	case r.Method == http.MethodPost:
		e.servePost(w, r)
	default:
		refuse(w, badRequest("The method must be GET or POST."))
	}
}

func (h *Hub) openEngine(w http.ResponseWriter, r *http.Request, polling bool, start func(*link) binaryProtocol) {
	e := &engine{id: rand.Text()}
	opened := h.open(&e.link, e, func() {
		h.mu.Lock()
		h.engines[e.id] = e
		h.mu.Unlock()
		e.heartbeat = time.AfterFunc(h.cfg.Limits.PingInterval, func() { e.link.handle(e.beat) })
		e.renew()
		e.upper = start(&e.link)

		if polling {
			writeText(w, e.handshake([]string{"websocket"}))
		} else if s := h.accept(w, r); s != nil {
			e.link.send(e.handshake([]string{}))
			e.link.attach(s)
		} else {
			e.link.end(ws.StatusProtocolError)
		}
	})
	if !opened {
		refuse(w, errUnavailable)
	}
}

func (e *engine) handshake(upgrades []string) []byte {
	limits := e.link.hub.cfg.Limits
	return append([]byte{engineOpen}, mustMarshal(map[string]any{
		"sid":          e.id,
		"upgrades":     upgrades,
		"pingInterval": limits.PingInterval.Milliseconds(),
		"pingTimeout":  limits.PingTimeout.Milliseconds(),
		"maxPayload":   limits.MessageBytes,
	})...)
}

// renew gives the client one more heartbeat's time.
func (e *engine) renew() {
	l := &e.link
	l.mu.Lock()
	defer l.mu.Unlock()
	e.expiry = time.Now().Add(l.hub.cfg.Limits.PingInterval + l.hub.cfg.Limits.PingTimeout)
}

// beat sends a ping, or ends the session if the last one went unanswered.
func (e *engine) beat() {
	if e.pinged || e.link.isOver() {
		e.link.end(ws.StatusPolicyViolation)
		return
	}
	e.pinged = true
	e.heartbeat.Reset(e.link.hub.cfg.Limits.PingTimeout)
	e.link.send([]byte{enginePing})
}

func (e *engine) receive(frame []byte) {
	l := &e.link
	if len(frame) == 0 {
		l.end(ws.StatusProtocolError)
		return
	}
	switch frame[0] {
	case engineMessage:
		e.upper.receive(frame[1:])
	case enginePong:
		e.pinged = false
		e.heartbeat.Reset(l.hub.cfg.Limits.PingInterval)
		e.renew()
	case engineClose:
		l.mu.Lock()
		e.hungUp = true
		l.endLocked(ws.StatusNormalClosure)
		l.mu.Unlock()
	case engineNoop:
	default:
		l.end(ws.StatusProtocolError)
	}
}

// receiveBinary takes a message, as no other packet is binary.
func (e *engine) receiveBinary(data []byte) { e.upper.receiveBinary(data) }

func (e *engine) ended() {
	l := &e.link
	e.heartbeat.Stop()

	l.hub.mu.Lock()
	delete(l.hub.engines, e.id)
	l.hub.mu.Unlock()

	l.mu.Lock()
	if e.probe != nil {
		e.probe.expireAt(time.Now())
	}
	l.mu.Unlock()

	e.upper.ended()
}

// serveUpgrade moves a polling session to a WebSocket. If the new socket fails
// its probe, the session goes on polling.
func (e *engine) serveUpgrade(w http.ResponseWriter, r *http.Request) {
	l := &e.link
	s := l.hub.accept(w, r)
	if s == nil {
		return
	}
	s.expireAt(time.Now().Add(l.hub.cfg.Limits.HandshakeTimeout))
	s.shakeHands()

	l.mu.Lock()
	free := !l.over && l.socket == nil && e.probe == nil
	if free {
		e.probe = s
		l.hub.running.Add(1)
		defer l.hub.running.Done()
	}
	l.mu.Unlock()
	if !free {
		s.abort()
		return
	}

	if e.tryProbe(s) {
		s.expireAt(time.Time{})
		l.attach(s)
	} else {
		s.abort()
	}
	l.mu.Lock()
	e.probe, e.pausing = nil, false
	l.mu.Unlock()
}

// tryProbe plays the server's part of an upgrade and reports whether the client
// committed to it.
func (e *engine) tryProbe(s *socket) bool {
	expect := func(want string) bool {
		frame, _, err := s.read()
		return err == nil && string(frame) == want
	}
	if !expect(string(enginePing) + "probe") {
		return false
	}
	e.link.mu.Lock()
	e.pausing = true
	e.link.wakePoll()
	e.link.mu.Unlock()

	err := s.write(nil, []byte(string(enginePong)+"probe"))
	return err == nil && expect(string(engineUpgrade))
}
