package hub

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestPlainRefusalIsSentAfterTheUpgrade(t *testing.T) {
	f := newFixture(t, Limits{})
	for token, want := range map[string]string{
		"expired":       `{"code":401,"message":"Sign in."}`,
		"broken.secret": `{"code":500,"message":"Something went wrong on the server."}`,
	} {
		c := f.dial("/ws?token=" + token)
		c.expectEvent("error", want)
		c.expectClose(websocket.StatusPolicyViolation)
	}
	if log := f.log.String(); !strings.Contains(log, "database is down") || strings.Contains(log, "secret") {
		t.Errorf("the log should have the cause and not the token: %s", log)
	}
}

func TestPongEchoesThePingsTime(t *testing.T) {
	c, _ := newFixture(t, Limits{}).plain("ann.1")
	c.send(`{"type":"ping","timestamp":1700000000123}`)
	c.expect(`{"type":"pong","timestamp":1700000000123}`)

	before := time.Now().UnixMilli()
	c.send(`{"type":"ping"}`)
	pong, _ := new(splitter).parsePlain([]byte(c.read()))
	if at, err := json.Number(pong.Timestamp).Int64(); pong.Type != "pong" || err != nil || at < before {
		t.Errorf("got %+v, want a pong with the server's time", pong)
	}
}

func TestMalformedMessageLeavesTheConnectionOpen(t *testing.T) {
	c, _ := newFixture(t, Limits{}).plain("ann.1")
	for _, frame := range []string{"", "ping", "[]", "null", "{}", `{"type":7}`, `{"type":"ping","timestamp":"noon"}`} {
		c.send(frame)
		c.expectEvent("error", `{"code":400`)
	}
	c.send(`{"type":"say","data":{"a":1}}`)
	c.expectEvent("echo", `{"a":1}`)
}

func TestFlatCommandGetsAFlatReply(t *testing.T) {
	f := newFixture(t, Limits{})
	const command = `{"type":"FLAT","commandId":"a-19","steps":2}`
	ann, _ := f.plain("ann.1")
	ann.send(command)
	ann.expect(command)

	bob, _ := f.socketIO("bob.1")
	bob.send(`42["FLAT",` + command + `]`)
	bob.expect(`42["FLAT",` + command + `]`)
}

func TestMessagesKeepTheirOrder(t *testing.T) {
	c, _ := newFixture(t, Limits{}).plain("ann.1")
	for i := range 500 {
		c.send(fmt.Sprintf(`{"type":"say","data":[%d]}`, i))
	}
	for i := range 500 {
		c.expectEvent("echo", fmt.Sprintf("[%d]", i))
	}
}

func TestSilenceEndsIn408(t *testing.T) {
	const silence = time.Second
	c, _ := newFixture(t, Limits{Silence: silence}).plain("ann.1")

	var last time.Time
	for start := time.Now(); time.Since(start) < silence*3/2; time.Sleep(silence / 20) {
		last = time.Now()
		c.send(`{"type":"ping"}`)
		c.expectPrefix(`{"type":"pong"`)
	}
	c.expectEvent("error", `{"code":408`)
	c.expectClose(websocket.StatusPolicyViolation)
	if waited := time.Since(last); waited < silence {
		t.Errorf("closed after only %v of silence", waited)
	}
}

func TestPitfall19AClientWithNoTimersStaysByAnsweringPings(t *testing.T) {
	c := newFixture(t, Limits{Silence: 2 * time.Second}).dial("/ws?token=ann.1&pings=server")
	c.expectEvent("hello", `"ann"`)
	for range 3 {
		c.expect(`{"type":"ping"}`)
		c.send(`{"type":"pong"}`)
	}
	c.expect(`{"type":"ping"}`)
	c.expectEvent("error", `{"code":408`)
}

func TestMessageLimitIsOneMebibyte(t *testing.T) {
	f := newFixture(t, Limits{CloseTimeout: patience})
	ping := func(size int) string {
		const message = `{"type":"ping"}`
		return message + strings.Repeat(" ", size-len(message))
	}
	for _, size := range []int{1<<20 + 1, 8 << 20} {
		c, _ := f.plain("ann.1")
		c.send(ping(1 << 20))
		c.expectPrefix(`{"type":"pong"`)
		c.send(ping(size))
		c.expectClose(websocket.StatusMessageTooBig)
	}
}

func TestAMessageMayComeInFragmentsAmongPings(t *testing.T) {
	c, _ := newFixture(t, Limits{}).plain("ann.1")
	w, err := c.ws.Writer(t.Context(), websocket.MessageText)
	if err != nil {
		t.Fatal(err)
	}
	reply := make(chan string)
	go func() { // which also reads the pongs
		frame, _ := c.tryRead()
		reply <- frame
	}()
	for _, fragment := range []string{`{"type":"ping",`, `"timestamp":`, `7}`} {
		if err := c.ws.Ping(t.Context()); err != nil {
			t.Fatal(err)
		}
		if _, err := w.Write([]byte(fragment)); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if got := <-reply; got != `{"type":"pong","timestamp":7}` {
		t.Errorf("the reply is %s", got)
	}
}

func TestBinaryMessageIsRefused(t *testing.T) {
	c, _ := newFixture(t, Limits{}).plain("ann.1")
	if err := c.ws.Write(t.Context(), websocket.MessageBinary, []byte(`{"type":"ping"}`)); err != nil {
		t.Fatal(err)
	}
	c.expectClose(websocket.StatusUnsupportedData)
}
