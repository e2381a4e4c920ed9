package hub

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/gobwas/ws"
)

// An application is what one client can reach over Socket.IO. Its methods, and its
// handlers', run one at a time.
type application interface {
	// join answers a request to join a namespace, whose auth payload is JSON or empty.
	// It accepts the client and returns a handler, or refuses them and returns nil.
	join(ch channel, auth json.RawMessage) handler
	// mostAttachments is how many binary attachments a packet may have.
	mostAttachments() int
}

// A handler serves a client in one namespace.
type handler interface {
	// handle returns the acknowledgement, which is sent if the client has asked for one.
	handle(event string, args arguments) arguments
	// dismissed reports whether the server has put the client out.
	dismissed() bool
	// left is called last, when the client leaves or the session ends.
	left()
}

// A channel sends to a client in one namespace. It is safe for concurrent use.
type channel struct {
	link      *link
	namespace string
}

func (ch channel) send(p packet, payload any) {
	p.namespace = ch.namespace
	ch.link.sendAll(p.frames(payload))
}

// refuse turns a client away. The reason is an object with a message.
func (ch channel) refuse(reason any) { ch.send(packet{kind: socketConnectError}, reason) }

// refuseUnknown refuses a namespace that does not exist, in the words that clients expect.
func (ch channel) refuseUnknown() { ch.refuse(map[string]string{"message": "Invalid namespace"}) }

// A session speaks version 5 of the Socket.IO protocol over Engine.IO. It sorts
// packets into namespaces, and gathers their attachments.
type session struct {
	link    *link
	app     application
	members []member
	joined  bool     // a namespace, at any time
	partial *partial // while attachments are due
	idle    *time.Timer
}

type member struct {
	namespace string
	handler
}

// A partial is a packet that waits for its attachments.
type partial struct {
	packet
	room int // how many bytes the rest of them may have
}

// serveApplication answers a Socket.IO request. For a new session it calls start with a
// copy of the request that it can keep.
func (h *Hub) serveApplication(w http.ResponseWriter, r *http.Request, start func(*http.Request) application) {
	h.serveEngine(w, r, func(l *link) binaryProtocol {
		s := &session{link: l, app: start(r.Clone(context.WithoutCancel(r.Context())))}
		s.idle = time.AfterFunc(h.cfg.Limits.HandshakeTimeout, func() { l.handle(s.checkConnected) })
		return s
	})
}

// checkConnected ends a session that holds a place without being in any namespace.
func (s *session) checkConnected() {
	if slices.ContainsFunc(s.members, func(m member) bool { return !m.dismissed() }) {
		s.idle.Reset(s.link.hub.cfg.Limits.HandshakeTimeout)
	} else {
		s.link.end(ws.StatusPolicyViolation)
	}
}

func (s *session) receive(frame []byte) {
	switch p, ok := parsePacket(frame); {
	case !ok || s.partial != nil:
		s.link.end(ws.StatusProtocolError)
	case p.awaited == 0:
		s.dispatch(&p)
	case p.awaited > s.app.mostAttachments():
		s.link.end(ws.StatusProtocolError)
	default:
		s.partial = &partial{p, s.link.hub.cfg.Limits.MessageBytes - len(frame)}
	}
}

func (s *session) receiveBinary(attachment []byte) {
	switch p := s.partial; {
	case p == nil:
		s.link.end(ws.StatusUnsupportedData)
	case len(attachment) > p.room:
		s.link.end(ws.StatusMessageTooBig)
	default:
		p.attachments, p.room = append(p.attachments, attachment), p.room-len(attachment)
		if p.awaited--; p.awaited == 0 {
			s.partial = nil
			s.dispatch(&p.packet)
		}
	}
}

// dispatch acts on a whole packet. The server asks for no acknowledgements, and ignores any.
func (s *session) dispatch(p *packet) {
	ch := channel{s.link, p.namespace}
	i := slices.IndexFunc(s.members, func(m member) bool { return m.namespace == p.namespace })
	switch {
	case p.kind == socketConnect && i < 0:
		if h := s.app.join(ch, p.auth); h != nil {
			s.members, s.joined = append(s.members, member{p.namespace, h}), true
		}
	case p.kind == socketConnect || !s.joined:
		s.link.end(ws.StatusProtocolError)
	case i < 0 || s.members[i].dismissed(): // it may have crossed the news of that
	case p.kind == socketDisconnect:
		s.members[i].left()
		s.members = slices.Delete(s.members, i, i+1)
	case p.kind == socketEvent:
		if answer := s.members[i].handle(p.event, p.arguments); p.ack != "" {
			ch.send(packet{kind: socketAck, ack: p.ack, arguments: answer}, answer.values)
		}
	}
}

func (s *session) ended() {
	s.idle.Stop()
	for _, m := range s.members {
		m.left()
	}
	s.members = nil
}
