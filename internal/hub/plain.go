package hub

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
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
	link    link
	conn    *Conn // nil if the client was refused
	silence *time.Timer
	nudge   *time.Timer // nil unless the client asked for pings
}

func (p *plainClient) start(w http.ResponseWriter, r *http.Request) {
	l, h := &p.link, p.link.hub
	s := h.accept(w, r)
	if s == nil {
		l.end(websocket.StatusProtocolError)
		return
	}
	l.attach(s)

	query := r.URL.Query()
	c, refusal := h.admit(l, plain, r, query.Get("token"))
	if refusal != nil {
		l.send(h.frame(plain, errorEvent, refusal))
		l.end(websocket.StatusPolicyViolation)
		return
	}
	p.conn = c
	p.silence = time.AfterFunc(h.cfg.Limits.Silence, func() { c.Close(errSilent) })
	if query.Get("pings") == "server" {
		p.nudge = time.AfterFunc(h.cfg.Limits.Silence/2, func() { c.send([]byte(`{"type":"ping"}`)) })
	}
	h.cfg.OnConnect(c, query)
}

func (p *plainClient) receive(frame []byte) {
	cfg := &p.link.hub.cfg
	p.silence.Reset(cfg.Limits.Silence)
	if p.nudge != nil {
		p.nudge.Reset(cfg.Limits.Silence / 2)
	}

	m, ok := parsePlain(frame)
	switch {
	case !ok && p.conn.Unfiltered:
		cfg.OnMessage(p.conn, Message{Raw: frame})
	case !ok:
		p.conn.SendError(http.StatusBadRequest, "A message must be a JSON object with a type, and a number as its timestamp if it has one.")
	case m.Type == "pong":
	case m.Type == "ping":
		if m.Timestamp == "" {
			m.Timestamp = json.Number(fmt.Sprint(time.Now().UnixMilli()))
		}
		p.conn.send(fmt.Appendf(nil, `{"type":"pong","timestamp":%s}`, m.Timestamp))
	default:
		cfg.OnMessage(p.conn, Message{Type: m.Type, Data: m.Data, Raw: frame})
	}
}

func (p *plainClient) ended() {
	if p.conn != nil {
		p.silence.Stop()
		p.conn.leave()
	}
	if p.nudge != nil {
		p.nudge.Stop()
	}
}

type plainMessage struct {
	Type      string          `json:"type"`
	Timestamp json.Number     `json:"timestamp"`
	Data      json.RawMessage `json:"data"`
}

func parsePlain(frame []byte) (m plainMessage, ok bool) {
	err := json.Unmarshal(frame, &m)
	return m, err == nil && m.Type != ""
}
