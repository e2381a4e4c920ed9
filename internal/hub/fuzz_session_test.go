package hub

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
)

// FuzzSessions plays a script against the hub or the echo, on a network and a clock of its
// own. Whatever the script, nothing may panic or hang, news must come once and in order,
// and silence must free all that the session held. See [actor.step] for the language.
func FuzzSessions(f *testing.F) {
	for _, script := range []string{
		"P40{\"token\":\"ann.1\"}\nN\nG\nG\nP427[\"say\",1]\x1e6\nS\x19\nG\nP3\nP41\nP1",
		"P40{\"token\":\"ann.1\"}\nG\nG\nU\nT2probe\nN\nG\nN\nT5\nN\nT42[\"say\",{}]\nU\nR\nS\x30",
		"P40/custom,\x1e451-/custom,1[\"message\",{\"_placeholder\":true,\"num\":0}]\x1ebAQID\nG\nU\nT2probe\nC\nG",
		"T40{\"token\":\"ann.1\"}\nT452-[\"message\",1]\nBab\nB\nT41\nT40\nN\nS\x1a\nT3\nT431[]\nC",
	} {
		for i := range 4 {
			f.Add(i&1 != 0, i&2 != 0, script)
		}
	}
	f.Fuzz(func(t *testing.T, echo, polling bool, script string) {
		synctest.Test(t, func(t *testing.T) {
			a := newActor(t, echo)
			if polling {
				a.id = sessionID(a.request(http.MethodGet, ""))
			} else {
				a.dial()
			}
			for i, line := range strings.Split(script, "\n") {
				if synctest.Wait(); line != "" && i < 64 {
					a.step(line[0], line[1:])
				}
			}
			time.Sleep(2 * time.Minute)
			a.checkFreed()
		})
	})
}

// An actor is a client with one session.
type actor struct {
	t      *testing.T
	hub    *Hub
	log    syncBuffer
	web    *http.Client
	url    string
	id     string  // of a session that began by polling
	socket *client // the latest
	conns  atomic.Int32
	sent   int // pieces of news

	mu    sync.Mutex
	heard int
}

func newActor(t *testing.T, echo bool) *actor {
	a := &actor{t: t}
	a.hub = New(Config{
		Limits:       Limits{MessageBytes: 300, QueueBytes: 600},
		Logger:       slog.New(slog.NewTextHandler(&a.log, nil)),
		AllowOrigin:  func(*http.Request) bool { return true },
		Authenticate: authenticate,
		OnConnect:    func(c *Conn, _ url.Values) { a.conns.Add(1); c.Subscribe("news") },
		OnMessage:    func(c *Conn, m Message) { c.Send("echo", m.Data) },
		OnClose:      func(*Conn) { a.conns.Add(-1) },
	})
	routes := echoRoutes(a.hub)
	if !echo {
		routes = http.HandlerFunc(a.hub.ServeSocketIO)
	}
	server := httptest.NewTestServer(t, routes)
	t.Cleanup(a.hub.Close)
	a.web = server.Client()
	a.url = server.URL + "/socket.io/?EIO=4&transport="
	return a
}

// step acts out a line of a script: a letter, and then its text.
func (a *actor) step(verb byte, text string) {
	switch connected := a.socket != nil; {
	case verb == 'P' && a.id != "": // post a body
		a.request(http.MethodPost, text)
	case verb == 'G' && a.id != "": // start a poll
		go func() {
			for packet := range strings.SplitSeq(a.request(http.MethodGet, ""), string(separator)) {
				a.hear(packet)
			}
		}()
	case verb == 'U' && a.id != "": // start an upgrade
		a.dial()
	case verb == 'T' && connected: // send a text frame, which fails if the server has hung up
		_ = a.socket.trySend([]byte(text))
	case verb == 'B' && connected: // send a binary one
		_ = a.socket.trySend(binaryFrame([]byte(text)))
	case verb == 'C' && connected: // cut the socket
		_ = a.socket.ws.CloseNow()
	case verb == 'S' && text != "": // sleep
		time.Sleep(time.Duration(text[0]) * time.Second)
	case verb == 'R': // revoke the user's session
		a.hub.CloseSession("ann.1")
	case verb == 'N' && len(a.hub.Subscribers("news")) > 0: // have the server send news
		a.sent++
		a.hub.Publish("news", "news", a.sent)
	}
}

// request returns the body of a reply, or nothing for a refusal.
func (a *actor) request(method, body string) string {
	r := httptest.NewRequest(method, a.url+"polling&sid="+a.id, strings.NewReader(body))
	r.RequestURI = ""
	reply, err := a.web.Do(r)
	if err != nil {
		a.t.Errorf("%s %q: %v", method, body, err)
		return ""
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if status := reply.StatusCode; status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge {
		return ""
	} else if status != http.StatusOK || len(text) == 0 || err != nil {
		a.t.Errorf("%s %q got %d %q, %v", method, body, status, text, err)
	}
	return string(text)
}

func (a *actor) dial() {
	ws, _, err := websocket.Dial(a.t.Context(), a.url+"websocket&sid="+a.id, &websocket.DialOptions{HTTPClient: a.web})
	if err != nil {
		return // the session has ended
	}
	a.socket = &client{a.t, ws}
	go func() {
		defer func() { _ = ws.CloseNow() }()
		for {
			kind, frame, err := ws.Read(a.t.Context())
			if err != nil {
				return
			} else if kind == websocket.MessageText {
				a.hear(string(frame))
			}
		}
	}()
}

// hear checks a packet from the server.
func (a *actor) hear(frame string) {
	body, message := bytes.CutPrefix([]byte(frame), []byte{engineMessage})
	if !message || bytes.HasPrefix(body, []byte{socketConnectError}) {
		return
	}
	p, ok := parsePacket(body)
	if !ok {
		a.t.Errorf("the server sent %q", frame)
	}
	if p.event == "news" {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.heard++; !bytes.Equal(p.values[0], json.RawMessage(strconv.Itoa(a.heard))) {
			a.t.Errorf("piece %d of news is %s", a.heard, frame)
		}
	}
}

func (a *actor) checkFreed() {
	h := a.hub
	h.mu.RLock()
	defer h.mu.RUnlock()
	if len(h.links)+len(h.engines)+len(h.users)+len(h.sessions)+len(h.topics) > 0 || a.conns.Load() != 0 {
		a.t.Errorf("after silence there are %d links, %d engines and %d open Conns, in %v, %v and %v",
			len(h.links), len(h.engines), a.conns.Load(), h.users, h.sessions, h.topics)
	}
	if log := a.log.String(); strings.Contains(log, "panic") || strings.Contains(log, "cannot encode") {
		a.t.Error(log)
	}
}
