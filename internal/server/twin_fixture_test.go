package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

// A phone is a facilitator's connection to a twin.
type phone struct {
	*Socket
	api.TwinKeys
	f       *fixture
	synced  twin.Sync
	version int
	sent    int
}

// openTwin makes a twin as a stranger, and connects to it.
func (f *fixture) openTwin(form JSON) *phone {
	f.t.Helper()
	p := &phone{f: f, TwinKeys: Call[api.TwinKeys](f.stranger(), "POST /twin/sessions", form)}
	p.reconnect(0)
	return p
}

// sampleTwin is a twin after the first events of the sample match.
func (f *fixture) sampleTwin(events int) *phone {
	f.t.Helper()
	p := f.openTwin(JSON{})
	p.play(papertest.Sample()[:events]...)
	return p
}

func decode[T any](t testing.TB, message string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(message), &value); err != nil {
		t.Fatalf("%v in %.2000s", err, message)
	}
	return value
}

func (p *phone) dial(token string, since int) *Socket {
	return p.f.stranger().Connect(fmt.Sprintf("sessionId=%s&token=%s&since=%d", p.SessionID, token, since))
}

func (p *phone) reconnect(since int) twin.Sync {
	p.f.t.Helper()
	if p.Socket != nil {
		_ = p.CloseNow()
	}
	p.Socket = p.dial(p.FacilitatorToken, since)
	p.synced = decode[twin.Sync](p.f.t, p.Await("SYNC"))
	p.version = p.synced.Version
	return p.synced
}

// envelop puts a command in a new envelope for the present version, unless it has its own fields.
func (p *phone) envelop(command JSON) JSON {
	p.sent++
	message := JSON{"protocolVersion": 1, "sessionId": p.SessionID, "commandId": fmt.Sprint("c", p.sent), "expectedVersion": p.version}
	maps.Copy(message, command)
	return message
}

// want sends a message, and checks its reply as Holds does.
func (p *phone) want(message JSON, texts ...string) string {
	p.f.t.Helper()
	p.Send(message)
	_, reply := p.Next()
	Holds(p.f.t, reply, texts...)
	p.version = max(p.version, decode[twin.Reply](p.f.t, reply).Version)
	return reply
}

// play sends commands that must be accepted, and returns the last one's reply.
func (p *phone) play(commands ...JSON) (reply string) {
	p.f.t.Helper()
	for _, command := range commands {
		reply = p.want(p.envelop(command), `"type":"ACK"`)
	}
	return reply
}

// refused sends a command that must be refused with a code, and leave the log as it was.
func (p *phone) refused(code string, command JSON, texts ...string) {
	p.f.t.Helper()
	before := p.file()
	p.want(p.envelop(command), append(texts, `"type":"REJECTED"`, `"code":"`+code+`"`, fmt.Sprintf(`"version":%d,`, p.version))...)
	if p.file() != before {
		p.f.t.Errorf("%v changed the log", command)
	}
}

// get is a request about the twin, with the token.
func (p *phone) get(path string) (*Client, string, any) {
	return p.f.stranger().With("Authorization", "Bearer "+p.FacilitatorToken), "GET /twin/sessions/" + p.SessionID + path, nil
}

func (p *phone) file() string { return Call[api.TwinLogFile](p.get("/log")).Content }

func (p *phone) log() *paper.Log {
	p.f.t.Helper()
	log, err := paper.ReadLog([]byte(p.file()))
	if err != nil {
		p.f.t.Fatal(err)
	}
	return log
}

func (p *phone) state() paper.State { return Call[struct{ State paper.State }](p.get("/table")).State }

func (p *phone) rejections() (codes []string) {
	for _, r := range Call[[]twin.Refused](p.get("/rejections?limit=200")) {
		if codes = append([]string{r.Reply.Code}, codes...); r.Reply.Words.En == "" || r.Reply.Words.Zh == r.Reply.Words.En {
			p.f.t.Errorf("%s is not explained in both languages: %v", r.Reply.Code, r.Reply.Words)
		}
	}
	return codes
}
