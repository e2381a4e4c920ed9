package hub

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/gobwas/ws"
)

// ServeSocketIO serves version 5 of the Socket.IO protocol, which clients 3 and
// 4 speak, by long polling and by WebSocket. A [Conn] is a client in the main
// namespace, which is the only one. Its events are JSON with one argument, and
// an acknowledgement says no more than that the event was handled.
//
// A refused client gets a connect_error whose data is the [Error].
func (h *Hub) ServeSocketIO(w http.ResponseWriter, r *http.Request) {
	h.serveApplication(w, r, func(r *http.Request) application { return &socketIOClient{request: r} })
}

// A socketIOClient is the hub as an application, and then its one handler.
type socketIOClient struct {
	request *http.Request // the handshake, kept until the client is admitted
	conn    *Conn         // nil until then
}

func (s *socketIOClient) mostAttachments() int { return 0 }

func (s *socketIOClient) join(ch channel, payload json.RawMessage) handler {
	var auth struct {
		Token string `json:"token"`
	}
	switch ok := payload == nil || json.Unmarshal(payload, &auth) == nil; {
	case ok && ch.namespace != mainNamespace:
		ch.refuseUnknown()
		return nil
	case !ok || s.conn != nil: // a link has one Conn in its life
		ch.link.end(ws.StatusProtocolError)
		return nil
	}
	h, query := ch.link.hub, s.request.URL.Query()
	c, refusal := h.admit(ch.link, socketIO, s.request, cmp.Or(auth.Token, query.Get("token")))
	if refusal != nil {
		ch.refuse(map[string]any{"message": refusal.Message, "data": refusal})
		return nil
	}
	s.conn, s.request = c, nil
	func() {
		defer ch.link.logPanic() // the session needs its handler all the same, to close c
		h.cfg.OnConnect(c, query)
	}()
	return s
}

// connected is the frame that admits a Conn.
func connected() []byte { return admission(mainNamespace) }

func (s *socketIOClient) handle(event string, args arguments) arguments {
	m, parts := Message{Type: event}, newSplitter()
	defer parts.release()
	if len(args.values) > 0 {
		m.Data, m.Raw, m.Fields = args.values[0], args.values[0], parts.split(args.values[0])
	}
	s.conn.link.hub.cfg.OnMessage(s.conn, m)
	s.conn.putOff.Wait()
	return arguments{values: []json.RawMessage{}}
}

func (s *socketIOClient) dismissed() bool { return s.conn.closed.Load() }

func (s *socketIOClient) left() { s.conn.leave() }
