package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/cluster/clustertest"
	"github.com/baize-games/baize/internal/store/storetest"
)

func installation(t *testing.T, nats string) Config {
	return Config{Database: storetest.Postgres(t), NATS: nats, Lease: clustertest.Lease, Log: slog.New(slog.DiscardHandler)}
}

// A wired node is one whose database a test can take away.
type wired struct {
	*Node
	database *clustertest.Wire
	leave    func()
}

func joinWired(t *testing.T, cfg Config) wired {
	t.Helper()
	wire := clustertest.NewWire(t, cfg.Database)
	cfg.Database = wire.URL
	n, err := Join(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	w := wired{n, wire, sync.OnceFunc(n.Close)}
	t.Cleanup(w.leave)
	return w
}

func waitUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestMessagesReachTheOtherNodesOfOneInstallationInOrder(t *testing.T) {
	t.Parallel()
	cfg := installation(t, clustertest.NATS(t))
	a, b, stranger := joinWired(t, cfg), joinWired(t, cfg), joinWired(t, installation(t, cfg.NATS))
	if !a.First() || b.First() {
		t.Errorf("first: %v and %v", a.First(), b.First())
	}
	heard := make(chan string, 200)
	b.Listen("news", func(data []byte) { heard <- string(data) })
	for _, deaf := range []wired{b, stranger} {
		deaf.Tell("news", []byte("not for b"))
		deaf.flush()
	}
	for i := range 100 {
		a.Tell("news", fmt.Append(nil, i))
	}
	for i := range 100 {
		if got := <-heard; got != fmt.Sprint(i) {
			t.Fatalf("message %d is %q", i, got)
		}
	}

	b.Answer("echo", func(question []byte) []byte { return question })
	if answer, err := a.Ask(t.Context(), b.ID(), "echo", []byte("hello")); string(answer) != "hello" {
		t.Errorf("got %q (%v)", answer, err)
	}
	if _, err := stranger.Ask(t.Context(), b.ID(), "echo", nil); !errors.Is(err, ErrNoAnswer) {
		t.Errorf("another installation got %v", err)
	}
}

func TestOneNodeLeadsAndAnotherWhenItLosesItsLease(t *testing.T) {
	t.Parallel()
	cfg := installation(t, clustertest.NATS(t))
	a, b := joinWired(t, cfg), joinWired(t, cfg)
	var leading [2]atomic.Bool
	var leaders sync.WaitGroup
	t.Cleanup(leaders.Wait)
	lead := func(i int, n wired) {
		leaders.Go(func() {
			n.Lead(t.Context(), "work", func(ctx context.Context) {
				leading[i].Store(true)
				<-ctx.Done()
				leading[i].Store(false)
			})
		})
	}
	lead(0, a)
	waitUntil(t, "a leads", leading[0].Load)
	lead(1, b)
	var gaps atomic.Int32
	b.OnGap(func() { gaps.Add(1) })
	before, _ := a.Term()

	cut := b.Uptime()
	a.database.Cut()
	waitUntil(t, "b leads", leading[1].Load)
	if !errors.Is(a.Ready(), ErrNoLease) {
		t.Errorf("b leads while a's readiness is %v", a.Ready())
	}
	waitUntil(t, "a stops", func() bool { return !leading[0].Load() })
	waitUntil(t, "b is shaken", func() bool { return gaps.Load() > 0 && b.ShakenAt() > cut })

	a.database.Mend()
	waitUntil(t, "a is back", func() bool { term, held := a.Term(); return held && term > before })
	b.leave()
	waitUntil(t, "a leads again", leading[0].Load)
}

func TestAnOutageOfTheDatabaseEndsNobodysTerm(t *testing.T) {
	t.Parallel()
	cfg := installation(t, clustertest.NATS(t))
	cfg.Lease = 2 * clustertest.Lease
	nodes := []wired{joinWired(t, cfg), joinWired(t, cfg)}
	for _, n := range nodes {
		n.database.Cut()
	}
	waitUntil(t, "both leases run out", func() bool { return nodes[0].Ready() != nil && nodes[1].Ready() != nil })
	for _, n := range nodes {
		n.database.Mend()
	}
	for _, n := range nodes {
		waitUntil(t, "the lease is renewed", func() bool { return n.Ready() == nil })
		if term, _ := n.Term(); term != 1 {
			t.Errorf("a node is in term %d", term)
		}
	}
}

func TestTheUptimeStandsStillOnlyWhileNoNodeRuns(t *testing.T) {
	t.Parallel()
	const pause = time.Second
	cfg := installation(t, clustertest.NATS(t))
	a := joinWired(t, cfg)
	time.Sleep(pause / 2)
	b := joinWired(t, cfg)
	a.leave()
	ran, began := b.Uptime(), time.Now()
	if ran < pause/4 {
		t.Errorf("the second node's uptime is %v", ran)
	}
	b.leave()
	time.Sleep(pause)
	if later := joinWired(t, cfg).Uptime(); later < ran-drift || later-ran > time.Since(began)-pause/2 {
		t.Errorf("the uptime went from %v to %v in %v", ran, later, time.Since(began))
	}
}

func TestANodeThatCannotRunBesideTheOthersIsRefused(t *testing.T) {
	t.Parallel()
	lone := installation(t, "")
	first := joinWired(t, lone)
	for nats, want := range map[string]string{
		"":                        "give every node --nats",
		clustertest.NATS(t):       "a server without --nats",
		"nats://ann:secret@[nats": "--nats must be a URL",
	} {
		cfg := lone
		cfg.NATS, cfg.Lease = nats, clustertest.Lease/4
		if _, err := Join(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("with NATS at %q: got %v, want %q", nats, err, want)
		}
	}
	first.database.Cut()
	joinWired(t, lone) // in place of one that has died
}
