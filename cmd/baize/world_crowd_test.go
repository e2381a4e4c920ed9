package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

// A multitude is as many connections as a server takes, five to a character. All but one are read.
type multitude struct {
	speaker *servertest.Client
	deaf    *servertest.Socket
	readers int
	heard   sync.WaitGroup // done once by each reader for each line
	said    int
}

func gather(t testing.TB, url string, conns int) *multitude {
	players := populate(t, url, conns/5)
	m := &multitude{speaker: players[0], readers: conns - 1}
	var dialers sync.WaitGroup
	for dialer := range 16 {
		dialers.Go(func() {
			for i := dialer; i < conns; i += 16 {
				if i != 5 { // the deaf one's place
					s := players[i/5].Connect("pings=server")
					s.Drain()
					go m.read(t, s)
				}
			}
		})
	}
	dialers.Wait()
	m.deaf = players[1].Connect("")
	return m
}

func (m *multitude) read(t testing.TB, s *servertest.Socket) {
	for want := 1; ; {
		_, frame, err := s.Read(t.Context())
		switch {
		case err != nil:
			return
		case bytes.HasPrefix(frame, []byte(`{"type":"ping"`)):
			s.Send(servertest.JSON{"type": "pong"})
		case bytes.HasPrefix(frame, []byte(`{"type":"chat_world"`)):
			if !bytes.Contains(frame, fmt.Appendf(nil, `"content":"%d"`, want)) {
				t.Errorf("line %d is %s", want, frame)
			}
			want++
			m.heard.Done()
		}
	}
}

// say says n lines, one after another, and waits until every reader has them all.
func (m *multitude) say(t testing.TB, n int) {
	m.heard.Add(n * m.readers)
	for range n {
		m.said++
		servertest.Call[world.Line](m.speaker, "POST /world/chat", servertest.JSON{"content": strconv.Itoa(m.said)})
	}
	all := make(chan struct{})
	go func() {
		m.heard.Wait()
		close(all)
	}()
	select {
	case <-all:
	case <-time.After(4 * servertest.Patience):
		t.Fatalf("not everyone has heard line %d", m.said)
	}
}

func (p program) testWorldCrowd(t *testing.T) {
	conns, args := 10_000, []string{"--data", t.TempDir(), "--no-rate-limits"}
	if !*fullWorld {
		conns, args = 250, append(args, "--max-connections", "250")
	}
	s := p.serve(t, args...)
	m, late := gather(t, s.url, conns), servertest.Guest(t, s.url, "Late")
	knock := func() int {
		conn, response, err := websocket.Dial(t.Context(), s.url+"/ws?token="+late.Token, nil)
		if response == nil {
			t.Fatal(err)
		}
		if err == nil {
			_ = conn.CloseNow()
		}
		return response.StatusCode
	}
	if got := knock(); got != http.StatusServiceUnavailable {
		t.Errorf("connection %d got %d", conns+1, got)
	}
	m.say(t, 3)

	// A pong repeats its ping's timestamp, so these soon fill every buffer on the way to the deaf one.
	ping := []byte(`{"type":"ping","timestamp":` + strings.Repeat("1", 900_000) + `}`)
	for range 4 {
		for range 8 {
			_ = m.deaf.Write(t.Context(), websocket.MessageText, ping) // fails once it has been dropped
		}
		m.say(t, 1)
	}
	servertest.Eventually(t, "the one who does not read is dropped", func() bool { return knock() == http.StatusSwitchingProtocols })
	m.say(t, 3)
	t.Logf("%d connections each heard %d lines", m.readers, m.said)
	_ = s.stop(t, os.Kill)
}

// BenchmarkWorldChat times a line of world chat from its sending until all of 10,000
// connections but a deaf one have it. The clients share the machine with the server.
func BenchmarkWorldChat(b *testing.B) {
	s := buildProgram(b).serve(b, "--data", b.TempDir(), "--no-rate-limits")
	m := gather(b, s.url, 10_000)
	for b.Loop() {
		m.say(b, 1)
	}
	b.ReportMetric(float64(b.N*m.readers)/b.Elapsed().Seconds(), "deliveries/s")
}
