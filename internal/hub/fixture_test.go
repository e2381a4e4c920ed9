package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// patience bounds every wait. It is long because only a failing test uses it up.
const patience = 20 * time.Second

// A fixture is a hub behind a real server. A token such as "ann.phone" is the
// user ann in her session "ann.phone". Each client is greeted with "hello",
// and its messages come back as "echo".
type fixture struct {
	*Hub
	t      *testing.T
	url    string
	opened chan *Conn
	closed chan *Conn
	log    syncBuffer
}

func newFixture(t *testing.T, limits Limits, adjust ...func(*Config)) *fixture {
	f := &fixture{t: t, opened: make(chan *Conn, 100), closed: make(chan *Conn, 100)}
	cfg := Config{
		Limits:       limits,
		Logger:       slog.New(slog.NewTextHandler(&f.log, nil)),
		AllowOrigin:  func(r *http.Request) bool { return r.Header.Get("Origin") == "" },
		Authenticate: authenticate,
		OnConnect: func(c *Conn, query url.Values) {
			c.Send("hello", c.User+query.Get("roomCode"))
			f.opened <- c
		},
		OnMessage: func(c *Conn, m Message) {
			switch m.Type {
			case "FLAT":
				c.SendFlat("FLAT", m.Raw)
			case "panic":
				panic("handler bug")
			default:
				c.Send("echo", m.Data)
			}
		},
		OnClose: func(c *Conn) { f.closed <- c },
	}
	for _, a := range adjust {
		a(&cfg)
	}
	f.Hub = New(cfg)

	mux := http.NewServeMux()
	mux.HandleFunc("/ws", f.ServePlain)
	mux.HandleFunc("/socket.io/", f.ServeSocketIO)
	mux.Handle("/echo/", http.StripPrefix("/echo", echoRoutes(f.Hub)))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	t.Cleanup(f.Close)
	f.url = server.URL
	return f
}

func authenticate(r *http.Request, token string) (Identity, error) {
	if cookie, err := r.Cookie("token"); err == nil && token == "" {
		token = cookie.Value
	}
	user, _, ok := strings.Cut(token, ".")
	switch {
	case !ok:
		return Identity{}, &Error{http.StatusUnauthorized, "Sign in."}
	case user == "broken":
		return Identity{}, errors.New("the database is down")
	}
	return Identity{User: user, Session: token}, nil
}

type syncBuffer struct {
	sync.Mutex
	buf bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buf.Write(p)
}

func (b *syncBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.buf.String()
}

func await[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case v := <-c:
		return v
	case <-time.After(patience):
		t.Fatal("nothing arrived")
		panic("unreachable")
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("still not so: %s", what)
		}
	}
}

// request makes an HTTP request and returns the reply's status and body. It may
// be called from any goroutine.
func (f *fixture) request(method, path, body string, header http.Header) (int, string) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, method, f.url+path, strings.NewReader(body))
	if err != nil {
		return 0, err.Error()
	}
	req.Header, req.Close = header, true
	res, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, err.Error()
	}
	defer res.Body.Close()
	reply, err := io.ReadAll(res.Body)
	if err != nil {
		return 0, err.Error()
	}
	return res.StatusCode, string(reply)
}

// A client is the far end of a WebSocket.
type client struct {
	t  *testing.T
	ws *websocket.Conn
}

func (f *fixture) dial(path string) *client {
	f.t.Helper()
	ws, _, err := websocket.Dial(f.t.Context(), f.url+path, nil)
	if err != nil {
		f.t.Fatal(err)
	}
	ws.SetReadLimit(-1)
	f.t.Cleanup(func() { _ = ws.CloseNow() })
	return &client{f.t, ws}
}

// plain connects to /ws and reads the greeting.
func (f *fixture) plain(token string) (*client, *Conn) {
	f.t.Helper()
	c := f.dial("/ws?token=" + token)
	c.expectEvent("hello", "")
	return c, await(f.t, f.opened)
}

// socketIO connects to Socket.IO by WebSocket and reads the greeting.
func (f *fixture) socketIO(token string) (*client, *Conn) {
	f.t.Helper()
	c := f.dial("/socket.io/?EIO=4&transport=websocket")
	c.expectPrefix("0{")
	c.send(`40{"token":"` + token + `"}`)
	c.expectPrefix(`40{"sid":`)
	c.expectPrefix(`42["hello"`)
	return c, await(f.t, f.opened)
}

// send sends frames. Here and in what is read, those that begin with binaryMark are binary.
func (c *client) send(frames ...string) {
	c.t.Helper()
	for _, frame := range frames {
		if err := c.trySend([]byte(frame)); err != nil {
			c.t.Fatal(err)
		}
	}
}

func (c *client) trySend(frame []byte) error {
	if data, binary := cutBinary(frame); binary {
		return c.ws.Write(c.t.Context(), websocket.MessageBinary, data)
	}
	return c.ws.Write(c.t.Context(), websocket.MessageText, frame)
}

func (c *client) tryRead() (string, error) {
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	kind, frame, err := c.ws.Read(ctx)
	if kind == websocket.MessageBinary {
		frame = binaryFrame(frame)
	}
	return string(frame), err
}

func (c *client) read() string {
	c.t.Helper()
	frame, err := c.tryRead()
	if err != nil {
		c.t.Fatal(err)
	}
	return frame
}

func (c *client) expect(want string) {
	c.t.Helper()
	if got := c.read(); got != want {
		c.t.Fatalf("got %s, want %s", got, want)
	}
}

func (c *client) expectPrefix(want string) {
	c.t.Helper()
	if got := c.read(); !strings.HasPrefix(got, want) {
		c.t.Fatalf("got %s, want %s…", got, want)
	}
}

// expectEvent reads a plain event whose data begins with the given JSON.
func (c *client) expectEvent(typ, data string) {
	c.t.Helper()
	frame := c.read()
	var m plainMessage
	if err := json.Unmarshal([]byte(frame), &m); err != nil || m.Type != typ || m.Timestamp == nil || !bytes.HasPrefix(m.Data, []byte(data)) {
		c.t.Fatalf("got %.200s, want a timestamped %s with data %s…", frame, typ, data)
	}
}

func (c *client) expectClose(want websocket.StatusCode) {
	c.t.Helper()
	if frame, err := c.tryRead(); websocket.CloseStatus(err) != want {
		c.t.Fatalf("got %.200q and %v, want close status %v", frame, err, want)
	}
}
