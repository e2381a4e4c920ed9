package server

import (
	"fmt"
	"testing"

	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/papertest"
)

// at returns another phone with the same keys, connected to a node.
func (p *phone) at(node peer) *phone {
	other := &phone{f: node.fixture, TwinKeys: p.TwinKeys}
	other.reconnect(0)
	return other
}

// reply returns the answer to a command, after any events that come before it.
func (p *phone) reply() twin.Reply {
	for {
		if typ, message := p.Next(); typ != twin.News {
			return decode[twin.Reply](p.f.t, message)
		}
	}
}

func TestATwinOnThreeNodes(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 3, func(c *Config) { c.NoRateLimits = true })
	a := nodes[0].sampleTwin(0)
	b, watcher := a.at(nodes[1]), a.at(nodes[2])

	// Two phones send every command at once: by turns under one id, and under two.
	sample := papertest.Sample()
	for i, command := range sample {
		switch i {
		case 8:
			nodes[1].nats.Cut()
			nodes[2].nats.Cut()
		case 12:
			nodes[1].rejoin()
		}
		for n, p := range []*phone{a, b} {
			message := p.envelop(command)
			message["expectedVersion"], message["commandId"] = i, fmt.Sprint(i, "-", n*(i%2))
			p.Send(message)
		}
		first, second := a.reply(), b.reply()
		switch got := first.Type + first.Code + " " + second.Type + second.Code; {
		case first.Version != i+1 || second.Version != i+1:
			t.Fatalf("command %d was answered %+v and %+v", i, first, second)
		case i%2 == 0 && got == "ACK ACK" && first.Hash == second.Hash:
		case i%2 == 1 && (got == "ACK REJECTEDSTALE_VERSION" || got == "REJECTEDSTALE_VERSION ACK"):
		default:
			t.Fatalf("command %d was answered %s", i, got)
		}
	}
	nodes[2].rejoin()
	log := a.log()
	if len(log.Lines) != len(sample) {
		t.Fatalf("the log has %d events, want %d", len(log.Lines), len(sample))
	}
	for _, line := range log.Lines {
		watcher.Await(twin.News, fmt.Sprintf(`"commandId":%q,"version":%d,`, line.CommandID, line.Number), line.Hash)
	}
	Holds(t, watcher.Drain(), "!"+twin.News)
	for _, p := range []*phone{a, b} {
		told := 0
		for _, message := range p.Heard[1:] {
			switch reply := decode[twin.Reply](t, message); {
			case reply.Event != nil && reply.Version == told+1:
				told++
			case reply.Type == twin.News || reply.Version != told:
				t.Fatalf("after version %d came %s", told, message)
			}
		}
	}

	// The three are among the 200, and a dead node's places are free again.
	var crowd []*Socket
	for i := range 201 - 3 {
		crowd = append(crowd, (&phone{f: nodes[1+i%2].fixture, TwinKeys: a.TwinKeys}).dial("", len(sample)))
	}
	refused := 0
	for _, s := range crowd {
		if typ, message := s.Next(); typ != "SYNC" {
			Holds(t, message, `"code":429`)
			refused++
		}
	}
	if refused != 1 {
		t.Errorf("%d watchers were refused, want 1", refused)
	}
	a.dial("", 0).Await("error", `"code":429`)
	a.at(nodes[0])
	nodes[2].kill()
	Eventually(t, "there is room", func() bool {
		typ, _ := a.dial("", 0).Next()
		return typ == "SYNC"
	})
}
