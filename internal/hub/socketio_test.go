package hub

import (
	"encoding/json"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

const pollingPath = "/socket.io/?EIO=4&transport=polling"

// openPolling opens an Engine.IO session and returns the path that polls it.
func (f *fixture) openPolling(header http.Header) string {
	f.t.Helper()
	_, body := f.request("GET", pollingPath+"&roomCode=@ABC123", "", header)
	id := sessionID(body)
	if id == "" {
		f.t.Fatalf("the handshake is %q", body)
	}
	return pollingPath + "&sid=" + id
}

// sessionID returns the id in an Engine.IO handshake, or nothing.
func sessionID(handshake string) string {
	var open struct{ SID string }
	_ = json.Unmarshal([]byte(strings.TrimPrefix(handshake, "0")), &open)
	return open.SID
}

// connectPolling connects by polling, with a cookie, and reads the greeting.
func (f *fixture) connectPolling(token string) string {
	f.t.Helper()
	session := f.openPolling(http.Header{"Cookie": {"token=" + token}})
	f.expectReply("POST", session, "40", http.StatusOK, "ok")
	user, _, _ := strings.Cut(token, ".")
	_, body := f.request("GET", session, "", nil)
	if !strings.HasPrefix(body, `40{"sid":`) || !strings.HasSuffix(body, "\x1e"+`42["hello","`+user+`@ABC123"]`) {
		f.t.Fatalf("first poll = %q", body)
	}
	await(f.t, f.opened)
	return session
}

// startPoll returns once a poll is waiting on the server.
func (f *fixture) startPoll(session string) <-chan string {
	f.t.Helper()
	reply := make(chan string, 1)
	go func() {
		_, body := f.request("GET", session, "", nil)
		reply <- body
	}()
	query, _ := url.ParseQuery(session)
	f.mu.RLock()
	l := &f.engines[query.Get("sid")].link
	f.mu.RUnlock()
	eventually(f.t, "a poll is waiting", func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.poll != nil
	})
	return reply
}

func (f *fixture) expectReply(method, path, body string, wantStatus int, want string) {
	f.t.Helper()
	if status, got := f.request(method, path, body, nil); status != wantStatus || !strings.Contains(got, want) {
		f.t.Fatalf("%s %s = %d %q, want %d %q", method, path, status, got, wantStatus, want)
	}
}

func upgradePath(session string) string { return strings.Replace(session, "polling", "websocket", 1) }

func TestBadEngineRequests(t *testing.T) {
	f := newFixture(t, Limits{})
	f.expectReply("GET", "/socket.io/?EIO=3&transport=polling", "", 400, "version")
	f.expectReply("GET", "/socket.io/?EIO=4&transport=pigeon", "", 400, "transport")
	f.expectReply("GET", pollingPath+"&sid=gone", "", 400, "Unknown session")
	f.expectReply("POST", pollingPath, "40", 400, "Unknown session")
	f.expectReply("PUT", f.openPolling(nil), "40", 400, "method")
}

func TestPollingCarriesEventsAndAcks(t *testing.T) {
	f := newFixture(t, Limits{})
	session := f.connectPolling("ann.1")
	f.expectReply("POST", session, `42["say","梅花"]`+"\x1e"+`427["say",2]`, 200, "ok")
	f.expectReply("GET", session, "", 200, `42["echo","梅花"]`+"\x1e"+`42["echo",2]`+"\x1e437[]")

	poll := f.startPoll(session)
	f.SendUser("ann", "news", "a\x1eb")
	if got, want := await(t, poll), `42["news","a\u001eb"]`; got != want {
		t.Errorf("the waiting poll got %q, want %q", got, want)
	}
}

func TestPollingSessionEnds(t *testing.T) {
	for name, end := range map[string]func(f *fixture, session string){
		"on a close packet": func(f *fixture, session string) { f.expectReply("POST", session, "1", 200, "ok") },
		"on a bad packet":   func(f *fixture, session string) { f.expectReply("POST", session, "abc", 400, "ended") },
		"on a large body": func(f *fixture, session string) {
			f.expectReply("POST", session, strings.Repeat("6", 101), 413, "too large")
		},
		"on a second poll": func(f *fixture, session string) {
			f.startPoll(session)
			f.expectReply("GET", session, "", 400, "one poll")
		},
		"when nobody polls a full queue": func(f *fixture, _ string) {
			for range 100 {
				f.SendUser("ann", "news", "twenty bytes or more")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, Limits{MessageBytes: 100, QueueBytes: 1000})
			session := f.connectPolling("ann.1")
			end(f, session)
			await(t, f.closed)
			f.expectReply("GET", session, "", 400, "Unknown session")
		})
	}
}

func TestUpgradeLosesNoEvent(t *testing.T) {
	f := newFixture(t, Limits{})
	session := f.connectPolling("ann.1")
	poll := f.startPoll(session)

	c := f.dial(upgradePath(session))
	c.send("2probe")
	c.expect("3probe")
	if got := await(t, poll); got != "6" {
		t.Fatalf("the waiting poll got %q, want a noop", got)
	}
	f.SendUser("ann", "news", "between transports")
	c.send("5")
	c.expect(`42["news","between transports"]`)

	f.expectReply("GET", session, "", 400, "Unknown session")
	if frame, err := f.dial(upgradePath(session)).tryRead(); err == nil {
		t.Errorf("a second upgrade got %q", frame)
	}
	c.send(`42["say",1]`)
	c.expect(`42["echo",1]`)
}

func TestFailedUpgradeGoesOnPolling(t *testing.T) {
	f := newFixture(t, Limits{})
	session := f.connectPolling("ann.1")
	c := f.dial(upgradePath(session))
	c.send("2probe")
	c.expect("3probe")
	_ = c.ws.CloseNow()

	f.SendUser("ann", "news", 1)
	f.expectReply("GET", session, "", 200, `42["news",1]`)
}

func TestHeartbeat(t *testing.T) {
	f := newFixture(t, Limits{PingInterval: 20 * time.Millisecond, PingTimeout: time.Second})
	c := f.dial("/socket.io/?EIO=4&transport=websocket")
	c.expectPrefix(`0{"maxPayload":1048576,"pingInterval":20,"pingTimeout":1000,`)
	for range 3 {
		c.expect("2")
		c.send("3")
	}
	c.expect("2")
	c.expectClose(websocket.StatusPolicyViolation)
}

func TestRefusedSocketIOClientIsToldWhyAndTimesOut(t *testing.T) {
	f := newFixture(t, Limits{HandshakeTimeout: time.Second})
	c := f.dial("/socket.io/?EIO=4&transport=websocket")
	c.expectPrefix("0{")
	c.send("40/admin,")
	c.expect(`44/admin,{"message":"Invalid namespace"}`)
	c.send("40")
	c.expect(`44{"data":{"code":401,"message":"Sign in."},"message":"Sign in."}`)
	c.expectClose(websocket.StatusPolicyViolation)
}

func TestEventBeforeConnectingEndsTheSession(t *testing.T) {
	c := newFixture(t, Limits{}).dial("/socket.io/?EIO=4&transport=websocket&token=ann.1")
	c.expectPrefix("0{")
	c.send(`42["say",1]`)
	c.expectClose(websocket.StatusProtocolError)
}

func TestParsePacket(t *testing.T) {
	values := func(texts ...string) arguments {
		args := arguments{values: []json.RawMessage{}}
		for _, text := range texts {
			args.values = append(args.values, json.RawMessage(text))
		}
		return args
	}
	for frame, want := range map[string]packet{
		`0`:                {kind: socketConnect, namespace: "/"},
		`0{"token":"t"}`:   {kind: socketConnect, namespace: "/", auth: json.RawMessage(`{"token":"t"}`)},
		`0/admin`:          {kind: socketConnect, namespace: "/admin"},
		`1`:                {kind: socketDisconnect, namespace: "/"},
		`2["a"]`:           {kind: socketEvent, namespace: "/", event: "a", arguments: values()},
		`2/b,45["a",1,{}]`: {kind: socketEvent, namespace: "/b", ack: "45", event: "a", arguments: values("1", "{}")},
		`39[]`:             {kind: socketAck, namespace: "/", ack: "9"},
		`52-/b,7["a",1]`:   {kind: socketEvent, namespace: "/b", ack: "7", event: "a", arguments: values("1"), awaited: 2},
		`61-9[]`:           {kind: socketAck, namespace: "/", ack: "9", awaited: 1},
	} {
		if got, ok := parsePacket([]byte(frame)); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("parsePacket(%s) = %+v, %v; want %+v", frame, got, ok, want)
		}
	}
	for _, frame := range []string{
		``, `abc`, `0[]`, `1x`, `2`, `2{}`, `2[]`, `2[1]`, `2[null]`, `2x["a"]`, `4{}`,
		`5["a"]`, `51`, `50-["a"]`, `5+1-["a"]`, `599999999999999999999-["a"]`,
	} {
		if _, ok := parsePacket([]byte(frame)); ok {
			t.Errorf("parsePacket(%s) succeeded", frame)
		}
	}
}

func TestAConnTakesNoAttachmentsAndJoinsOnce(t *testing.T) {
	for name, test := range map[string]struct {
		frames []string
		want   websocket.StatusCode
	}{
		"a binary event":      {[]string{`451-["say",{"_placeholder":true,"num":0}]`}, websocket.StatusProtocolError},
		"a binary frame":      {[]string{"\xffdata"}, websocket.StatusUnsupportedData},
		"joining twice":       {[]string{`40{"token":"ann.1"}`}, websocket.StatusProtocolError},
		"leaving and joining": {[]string{"41", `40{"token":"ann.1"}`}, websocket.StatusProtocolError},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, Limits{})
			c, _ := f.socketIO("ann.1")
			c.send(test.frames...)
			c.expectClose(test.want)
			await(t, f.closed)
		})
	}
}

func TestAPanicInGreetingStillClosesTheConn(t *testing.T) {
	f := newFixture(t, Limits{}, func(cfg *Config) { cfg.OnConnect = func(*Conn, url.Values) { panic("handler bug") } })
	f.dial("/socket.io/?EIO=4&transport=websocket&token=ann.1").send("40")
	await(t, f.closed)
}
