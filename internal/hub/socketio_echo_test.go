package hub

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// echoRoutes serves, on each layer, what that protocol's test suite expects to find.
func echoRoutes(h *Hub) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/engine.io/", func(w http.ResponseWriter, r *http.Request) {
		h.serveEngine(w, r, func(l *link) binaryProtocol { return engineEcho{l} })
	})
	mux.HandleFunc("/socket.io/", func(w http.ResponseWriter, r *http.Request) {
		h.serveApplication(w, r, func(*http.Request) application { return echo{} })
	})
	return mux
}

// An engineEcho sends every message back.
type engineEcho struct{ *link }

func (e engineEcho) receive(text []byte)       { e.send(append([]byte{engineMessage}, text...)) }
func (e engineEcho) receiveBinary(data []byte) { e.send(binaryFrame(data)) }
func (e engineEcho) ended()                    {}

// An echo has two namespaces. It greets a client with their auth payload, and gives an
// event's arguments back in the acknowledgement and, for a "message", in an event.
type echo struct{ channel }

func (echo) mostAttachments() int { return 3 }
func (echo) dismissed() bool      { return false }
func (echo) left()                {}

func (echo) join(ch channel, auth json.RawMessage) handler {
	if ch.namespace != mainNamespace && ch.namespace != "/custom" {
		ch.refuseUnknown()
		return nil
	}
	if auth == nil {
		auth = json.RawMessage("{}")
	}
	ch.link.send(admission(ch.namespace))
	e := echo{ch}
	e.emit("auth", arguments{values: []json.RawMessage{auth}})
	return e
}

func (e echo) handle(event string, args arguments) arguments {
	if event == "message" {
		e.emit("message-back", args)
	}
	return args
}

func (e echo) emit(event string, args arguments) {
	e.send(packet{kind: socketEvent, arguments: args}, append([]json.RawMessage{mustMarshal(event)}, args.values...))
}

// joinEcho connects to the echo's main namespace.
func (f *fixture) joinEcho() *client {
	f.t.Helper()
	c := f.dial("/echo/socket.io/?EIO=4&transport=websocket")
	c.expectPrefix("0{")
	c.send("40")
	c.expectPrefix(`40{"sid":`)
	c.expect(`42["auth",{}]`)
	return c
}

func TestNamespacesAreJoinedAndLeftApart(t *testing.T) {
	c := newFixture(t, Limits{}).joinEcho()
	for range 2 {
		c.send(`40/custom,{"seat":2}`, `42/custom,8["ask",1,[2]]`, "41/custom", `42/custom,9["ask"]`, `4210["ask"]`)
		c.expectPrefix(`40/custom,{"sid":`)
		c.expect(`42/custom,["auth",{"seat":2}]`)
		c.expect(`43/custom,8[1,[2]]`)
		c.expect(`4310[]`)
	}
}

func TestAttachmentsTravelByEitherTransport(t *testing.T) {
	const slot = `{"_placeholder":true,"num":0}`
	f := newFixture(t, Limits{})
	c := f.joinEcho()
	c.send(`451-3["ask",`+slot+`]`, "\xff\x00\x1e\xff")
	c.expect(`461-3[` + slot + `]`)
	c.expect("\xff\x00\x1e\xff")

	_, handshake := f.request("GET", "/echo"+pollingPath, "", nil)
	session := "/echo" + pollingPath + "&sid=" + sessionID(handshake)
	f.expectReply("POST", session, "40\x1e"+`451-["message",`+slot+"]\x1ebAB7/", 200, "ok")
	f.expectReply("GET", session, "", 200, `451-["message-back",`+slot+"]\x1ebAB7/")
	f.expectReply("POST", session, `451-["message"]`+"\x1eb!", 400, "ended")
}

func TestAttachmentsAreBounded(t *testing.T) {
	const packet = `452-1["ask"]`
	f := newFixture(t, Limits{MessageBytes: len(packet) - 1 + 100})
	half := "\xff" + strings.Repeat("x", 50)

	c := f.joinEcho()
	c.send(packet, half, half)
	for _, frame := range []string{"462-1[]", half, half} {
		c.expect(frame)
	}
	c.send(packet, half, half+"x")
	c.expectClose(websocket.StatusMessageTooBig)

	for _, frames := range [][]string{{`454-["ask"]`}, {packet, half, packet}} {
		c = f.joinEcho()
		c.send(frames...)
		c.expectClose(websocket.StatusProtocolError)
	}
}
