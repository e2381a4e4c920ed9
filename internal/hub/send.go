package hub

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"strconv"
	"sync"
	"time"
)

// SendUser sends an event to each of the user's connections.
func (h *Hub) SendUser(user, typ string, data any) { h.Send(h.Conns(user), typ, data) }

// Publish sends an event to each subscriber of a topic.
func (h *Hub) Publish(topic, typ string, data any) { h.Send(h.Subscribers(topic), typ, data) }

// Send sends an event to each of conns.
func (h *Hub) Send(conns []*Conn, typ string, data any) { h.encode(conns, event{typ: typ}, data) }

// SendFlat is [Conn.SendFlat] for each of conns.
func (h *Hub) SendFlat(conns []*Conn, typ string, message any) {
	h.encode(conns, event{typ: typ, flat: true}, message)
}

// SendJSON is Send for data that is encoded already, and which it copies.
func (h *Hub) SendJSON(conns []*Conn, typ string, data []byte) {
	h.deliver(conns, event{typ: typ}, data)
}

var drafts = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// encode delivers data as JSON. Failing is a bug in the sender, and one it could do nothing
// about, so it is logged.
func (h *Hub) encode(conns []*Conn, e event, data any) {
	if len(conns) == 0 {
		return
	}
	draft := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(draft)
	draft.Reset()
	if err := json.NewEncoder(draft).Encode(data); err != nil {
		h.cfg.Logger.Error("cannot encode an event", "type", e.typ, "err", err)
		return
	}
	h.deliver(conns, e, bytes.TrimSuffix(draft.Bytes(), []byte("\n")))
}

// An event is what goes around some data in a frame.
type event struct {
	typ  string
	flat bool // nothing does on a plain connection
}

func (e event) appendFrame(to []byte, f framing, data []byte) []byte {
	switch {
	case f == socketIO:
		to, _ = jsontext.AppendQuote(append(to, engineMessage, socketEvent, '['), e.typ) // it replaces what is not UTF-8
		return append(append(append(to, ','), data...), ']')
	case e.flat:
		return append(to, data...)
	}
	to, _ = jsontext.AppendQuote(append(to, `{"type":`...), e.typ)
	to = strconv.AppendInt(append(to, `,"timestamp":`...), time.Now().UnixMilli(), 10)
	return append(append(append(to, `,"data":`...), data...), '}')
}

// deliver sends an event. A few links each get a frame of their own, and a crowd shares one.
func (h *Hub) deliver(conns []*Conn, e event, data []byte) {
	if len(conns) > crowd {
		h.broadcast(conns, e, data)
		return
	}
	draft := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(draft)
	for _, c := range conns {
		draft.Reset()
		draft.Write(e.appendFrame(draft.AvailableBuffer(), c.framing, data))
		c.send(draft.Bytes())
	}
}

func (h *Hub) broadcast(conns []*Conn, e event, data []byte) {
	var frames [framings][]byte
	var held []*link
	for _, c := range conns {
		frame := &frames[c.framing]
		if *frame == nil {
			*frame = e.appendFrame(nil, c.framing, data)
		}
		if !c.closed.Load() && c.link.hold(*frame) {
			held = append(held, c.link)
		}
	}
	h.pacer.add(held)
}
