package hub

import (
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestTopicReachesSubscribersInBothFramings(t *testing.T) {
	f := newFixture(t, Limits{})
	ann, annConn := f.plain("ann.1")
	bob, bobConn := f.socketIO("bob.1")
	annConn.Subscribe("room")
	annConn.Subscribe("room")
	bobConn.Subscribe("room")

	f.Publish("room", "news", 1)
	ann.expectEvent("news", "1")
	bob.expect(`42["news",1]`)

	annConn.Unsubscribe("room")
	f.Publish("room", "news", 2)
	f.SendUser("ann", "private", 3)
	f.Publish("room", "news", 4)
	ann.expectEvent("private", "3")
	bob.expect(`42["news",2]`)
	bob.expect(`42["news",4]`)
}

func TestClosedConnectionLeavesNothingBehind(t *testing.T) {
	f := newFixture(t, Limits{})
	ann, conn := f.plain("ann.1")
	conn.Subscribe("room")
	_ = ann.ws.CloseNow()
	await(t, f.closed)
	conn.Subscribe("late")

	if got := conn.Topics(); !slices.Equal(got, []string{"room"}) {
		t.Errorf("topics at closing = %q, want the room", got)
	}
	eventually(t, "the hub is empty", func() bool {
		f.mu.RLock()
		defer f.mu.RUnlock()
		return len(f.links)+len(f.users)+len(f.sessions)+len(f.topics) == 0
	})
}

func TestUserStaysConnectedUntilTheLastConnectionCloses(t *testing.T) {
	f := newFixture(t, Limits{})
	stale, _ := f.plain("ann.1")
	fresh, _ := f.socketIO("ann.1")

	_ = stale.ws.CloseNow()
	await(t, f.closed)
	if !f.Connected("ann") {
		t.Error("ann is away with one connection open")
	}
	_ = fresh.ws.CloseNow()
	await(t, f.closed)
	if f.Connected("ann") {
		t.Error("ann is connected with none open")
	}
}

func TestRevokingASessionClosesOnlyItsConnections(t *testing.T) {
	f := newFixture(t, Limits{})
	tab, _ := f.plain("ann.laptop")
	socket, _ := f.socketIO("ann.laptop")
	phone, _ := f.plain("ann.phone")

	f.CloseSession("ann.laptop")
	f.SendUser("ann", "secret", 1)

	tab.expectEvent("error", `{"code":401`)
	tab.expectClose(websocket.StatusPolicyViolation)
	socket.expectPrefix(`42["error",{"code":401`)
	socket.expect("41")
	phone.expectEvent("secret", "1")
}

func TestSessionRevokedDuringAuthenticationIsRefused(t *testing.T) {
	var f *fixture
	var revoked atomic.Bool
	ready := make(chan struct{})
	f = newFixture(t, Limits{}, func(cfg *Config) {
		cfg.Authenticate = func(r *http.Request, token string) (Identity, error) {
			<-ready
			if revoked.Swap(true) {
				return authenticate(r, "")
			}
			f.CloseSession(token)
			return authenticate(r, token)
		}
	})
	close(ready)
	f.dial("/ws?token=ann.1").expectEvent("error", `{"code":401`)
}

func TestSixthConnectionOfAUserIsRefused(t *testing.T) {
	f := newFixture(t, Limits{})
	first, _ := f.socketIO("ann.1")
	for range 4 {
		f.plain("ann.1")
	}

	sixth := f.dial("/ws?token=ann.2")
	sixth.expectEvent("error", `{"code":429`)
	sixth.expectClose(websocket.StatusPolicyViolation)

	f.plain("bob.1")
	first.send("41")
	await(t, f.closed)
	f.plain("ann.2")
}

func TestAnonymousClientsHaveNoPerUserLimit(t *testing.T) {
	f := newFixture(t, Limits{ConnsPerUser: 1})
	f.plain(".anonymous")
	f.plain(".anonymous")
	if f.Connected("") {
		t.Error("nobody counts as a connected user")
	}
}

func TestFullNodeRefusesUntilAPlaceIsFree(t *testing.T) {
	f := newFixture(t, Limits{Conns: 2})
	ann, _ := f.plain("ann.1")
	f.socketIO("bob.1")

	for _, path := range []string{"/ws?token=cy.1", pollingPath} {
		if status, body := f.request("GET", path, "", nil); status != http.StatusServiceUnavailable {
			t.Errorf("GET %s = %d %s, want 503", path, status, body)
		}
	}
	_ = ann.ws.CloseNow()
	eventually(t, "a place is free", func() bool {
		status, _ := f.request("GET", pollingPath, "", nil)
		return status == http.StatusOK
	})
}

func TestForeignOriginIsRefused(t *testing.T) {
	f := newFixture(t, Limits{})
	for _, path := range []string{"/ws?token=ann.1", pollingPath, f.openPolling(nil)} {
		status, body := f.request("GET", path, "", http.Header{"Origin": {"https://other.example"}})
		if status != http.StatusForbidden {
			t.Errorf("GET %s = %d %s, want 403", path, status, body)
		}
	}
}

func TestSlowReaderIsDroppedAndOthersCarryOn(t *testing.T) {
	f := newFixture(t, Limits{CloseTimeout: 50 * time.Millisecond})
	_, stalled := f.plain("stalled.1")
	reader, reading := f.plain("reader.1")
	stalled.Subscribe("room")
	reading.Subscribe("room")

	// The kernel's buffers fill first, so allow for far more than the queue.
	padding := strings.Repeat("x", 64<<10)
	for i := 0; f.Connected("stalled"); i++ {
		if i == 4000 {
			t.Fatal("250 MiB went to a client that reads nothing")
		}
		f.Publish("room", "news", []any{i, padding})
		reader.expectEvent("news", fmt.Sprintf("[%d,", i))
	}
	if c := await(t, f.closed); c != stalled {
		t.Errorf("dropped %s", c.User)
	}
}

func TestPanicInAHandlerClosesOnlyThatConnection(t *testing.T) {
	f := newFixture(t, Limits{})
	ann, _ := f.plain("ann.1")
	bob, _ := f.plain("bob.1")

	ann.send(`{"type":"panic"}`)
	ann.expectClose(websocket.StatusInternalError)
	bob.send(`{"type":"say","data":1}`)
	bob.expectEvent("echo", "1")
	if !strings.Contains(f.log.String(), "handler bug") {
		t.Errorf("the panic is not in the log: %s", &f.log)
	}
}

func TestCloseEndsEveryGoroutine(t *testing.T) {
	f := newFixture(t, Limits{CloseTimeout: 50 * time.Millisecond})
	ann, _ := f.plain("ann.1")
	f.socketIO("bob.1")
	session := f.connectPolling("cy.1")
	poll := f.startPoll(session)
	f.dial(upgradePath(f.openPolling(nil))) // an upgrade that never probes

	f.Close()

	if len(f.closed) != 3 {
		t.Errorf("OnClose ran for %d of 3 connections", len(f.closed))
	}
	ann.expectClose(websocket.StatusGoingAway)
	if got := await(t, poll); got != "1" {
		t.Errorf("the waiting poll got %q, want a close packet", got)
	}
	if status, _ := f.request("GET", pollingPath, "", nil); status != http.StatusServiceUnavailable {
		t.Errorf("a closed hub answered %d", status)
	}
	eventually(t, "no goroutine is in the hub", func() bool {
		stacks := make([]byte, 1<<20)
		stacks = stacks[:runtime.Stack(stacks, true)]
		return !strings.Contains(string(stacks), "hub.(*link)") && !strings.Contains(string(stacks), "hub.(*engine)")
	})
}

func TestAnAnswerThatIsPutOffKeepsItsPlace(t *testing.T) {
	f := newFixture(t, Limits{}, func(cfg *Config) {
		atOnce := cfg.OnMessage
		cfg.OnMessage = func(c *Conn, m Message) {
			if m.Type == "say" {
				atOnce(c, m)
				return
			}
			done := c.PutOff()
			if m.Type == "panic" {
				atOnce(c, m) // and the hub must still be able to close
			}
			time.AfterFunc(20*time.Millisecond, func() {
				c.Send("echo", m.Data)
				done()
			})
		}
	})
	ann, _ := f.plain("ann.1")
	ann.send(`{"type":"slow","data":1}`, `{"type":"say","data":2}`)
	ann.expectEvent("echo", "1")
	ann.expectEvent("echo", "2")
	ann.send(`{"type":"panic"}`)
	ann.expectClose(websocket.StatusInternalError)

	bob, _ := f.socketIO("bob.1")
	bob.send(`427["slow",1]`)
	bob.expect(`42["echo",1]`)
	bob.expect(`437[]`)
}

func TestAPanicWhileConnectingFreesThePlace(t *testing.T) {
	f := newFixture(t, Limits{}, func(cfg *Config) { cfg.OnConnect = func(*Conn, url.Values) { panic("handler bug") } })
	c := f.dial("/ws?token=ann.1")
	await(t, f.closed)
	c.send(`{"type":"say"}`)
	c.expectClose(websocket.StatusInternalError)
	eventually(t, "the place is free", func() bool { return f.Len() == 0 })
}
