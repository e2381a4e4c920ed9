package hub

import (
	"encoding/json/jsontext"
	"fmt"
	"net/http"
	"time"

	"github.com/gobwas/ws"
)

// ServePlain serves a WebSocket whose messages are JSON objects with a type.
//
// A client that fails authentication, or has too many connections, is told so
// after the upgrade, because browsers hide the status of a refused handshake.
//
// With ?pings=server, a quiet client is sent a ping to answer. That keeps a page connected
// whose own timers have been slowed, as a browser's are in a hidden tab.
func (h *Hub) ServePlain(w http.ResponseWriter, r *http.Request) {
	if !h.cfg.AllowOrigin(r) {
		refuse(w, errOrigin)
		return
	}
	p := new(plainClient)
	if !h.open(&p.link, p, func() { p.start(w, r) }) {
		refuse(w, errUnavailable)
	}
}

// A plainClient speaks the plain framing over a link.
type plainClient struct {
	link  link
	conn  *Conn // nil if the client was refused
	pings bool  // it has asked for them
	heard time.Time
	timer *time.Timer
}

func (p *plainClient) start(w http.ResponseWriter, r *http.Request) {
	l, h := &p.link, p.link.hub
	s := h.accept(w, r)
	if s == nil {
		l.end(ws.StatusProtocolError)
		return
	}
	l.cork(true) // so that the handshake and the greeting take one write
	defer l.uncork()
	l.attach(s)

	query := r.URL.Query()
	c, refusal := h.admit(l, plain, r, query.Get("token"))
	if refusal != nil {
		l.send(event{typ: errorEvent}.appendFrame(nil, plain, mustMarshal(refusal)))
		l.end(ws.StatusPolicyViolation)
		return
	}
	p.conn, p.pings, p.heard = c, query.Get("pings") == "server", time.Now()
	p.timer = time.AfterFunc(h.cfg.Limits.Silence/2, func() { l.handle(p.checkSilence) })
	h.cfg.OnConnect(c, query)
}

// checkSilence runs once or twice in each period of silence that is allowed, which costs
// less than setting a timer for every message.
func (p *plainClient) checkSilence() {
	switch quiet, limit := time.Since(p.heard), p.link.hub.cfg.Limits.Silence; {
	case p.conn.closed.Load():
	case quiet >= limit:
		p.conn.Close(errSilent)
	case quiet >= limit/2:
		if p.timer.Reset(limit - quiet); p.pings {
			p.conn.send([]byte(`{"type":"ping"}`))
		}
	default:
		p.timer.Reset(limit/2 - quiet)
	}
}

func (p *plainClient) receive(frame []byte) {
	cfg := &p.link.hub.cfg
	p.heard = time.Now()
	parts := newSplitter()
	defer parts.release()
	m, ok := parts.parsePlain(frame)
	switch {
	case !ok && p.conn.Unfiltered:
		cfg.OnMessage(p.conn, Message{Raw: frame})
	case !ok:
		p.conn.SendError(http.StatusBadRequest, "A message must be a JSON object with a type, and a number as its timestamp if it has one.")
	case m.Type == "pong":
	case m.Type == "ping":
		if m.Timestamp == nil {
			m.Timestamp = fmt.Append(nil, time.Now().UnixMilli())
		}
		p.conn.send(fmt.Appendf(nil, `{"type":"pong","timestamp":%s}`, m.Timestamp))
	default:
		cfg.OnMessage(p.conn, m.Message)
	}
}

func (p *plainClient) ended() {
	if p.conn != nil {
		p.timer.Stop()
		p.conn.leave()
	}
}

type plainMessage struct {
	Message
	Timestamp jsontext.Value
}

func (s *splitter) parsePlain(frame []byte) (m plainMessage, ok bool) {
	m.Raw, m.Fields = frame, s.split(frame)
	for _, f := range m.Fields {
		switch string(f.Name) {
		case "type":
			m.Type = string(Unquote(f.Value))
		case "data":
			m.Data = f.Value
		case "timestamp":
			if kind := f.Value.Kind(); kind == '0' {
				m.Timestamp = f.Value
			} else if kind != 'n' {
				return m, false
			}
		}
	}
	return m, m.Type != ""
}
