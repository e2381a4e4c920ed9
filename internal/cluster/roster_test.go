package cluster

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/cluster/clustertest"
	"github.com/baize-games/baize/internal/store/storetest"
)

// A rosterPeer is one node's roster, with the sum of the changes that it has reported.
type rosterPeer struct {
	*Roster
	database, nats *clustertest.Wire
	heard          atomic.Int64
}

func rosterPeers(t *testing.T, n int, lease time.Duration) (peers []*rosterPeer) {
	t.Helper()
	database, nats := storetest.Postgres(t), clustertest.NATS(t)
	for range n {
		p := &rosterPeer{database: clustertest.NewWire(t, database), nats: clustertest.NewWire(t, nats)}
		node, err := Join(t.Context(), Config{Database: p.database.URL, NATS: p.nats.URL, Lease: lease, Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(node.Close)
		p.Roster = node.Roster("guests", func(_ string, before, after int) { p.heard.Add(int64(after - before)) })
		peers = append(peers, p)
	}
	return peers
}

func awaitRosters(t *testing.T, peers []*rosterPeer, what string, holds func(*rosterPeer) bool) {
	t.Helper()
	limit := time.Now().Add(time.Minute)
	for i, p := range peers {
		for ; !holds(p); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(limit) {
				t.Fatalf("node %d does not find that %s", i, what)
			}
		}
	}
}

func TestARosterCountsMembersOnceAndHoldsItsLimit(t *testing.T) {
	t.Parallel()
	for name, r := range map[string]*Roster{"alone": Alone().Roster("guests", nil), "with peers": rosterPeers(t, 1, time.Minute)[0].Roster} {
		for i, step := range []struct {
			member string
			leave  bool
			err    error
			count  int
		}{
			{member: "ann", count: 1}, {member: "", count: 2}, {member: "ann", count: 2}, {member: "", count: 3},
			{member: "", err: ErrFull, count: 3}, {member: "bob", err: ErrFull, count: 3}, {member: "ann", count: 3},
			{member: "bob", leave: true, count: 3}, {member: "ann", leave: true, count: 3},
			{member: "", leave: true, count: 2}, {member: "bob", count: 3},
		} {
			var err error
			if step.leave {
				r.Leave("hall", step.member)
			} else {
				err = r.Admit(t.Context(), "hall", step.member, 3)
			}
			if !errors.Is(err, step.err) || r.Count("hall") != step.count {
				t.Errorf("%s, step %d: %v, and a count of %d", name, i, err, r.Count("hall"))
			}
		}
		if !r.Has("hall", "ann") || r.Len() != 1 || r.Keys()[0] != "hall" {
			t.Errorf("%s: the keys are %v", name, r.Keys())
		}
	}
}

func TestACrowdSharesCommitsAndNoRaceBeatsALimit(t *testing.T) {
	t.Parallel()
	const keys, tries, limit = 100, 12, 5
	peers := rosterPeers(t, 3, time.Minute)
	var admitted [keys]atomic.Int64
	var all sync.WaitGroup
	for i := range keys * tries {
		all.Go(func() {
			if err := peers[i%3].Admit(t.Context(), strconv.Itoa(i/tries), "", limit); err == nil {
				admitted[i/tries].Add(1)
			} else if !errors.Is(err, ErrFull) {
				t.Error(err)
			}
		})
	}
	all.Wait()
	for key := range keys {
		if n := admitted[key].Load(); n != limit {
			t.Errorf("%d were admitted under key %d", n, key)
		}
	}

	const more = 2 * maxTold
	for i := range more {
		peers[0].Enter("late "+strconv.Itoa(i), "")
	}
	awaitRosters(t, peers, "all are there", func(p *rosterPeer) bool { return p.Len() == keys+more && p.Count("0") == limit })
	var commits int
	if err := peers[0].node.db.QueryRow(t.Context(), `SELECT sum(version) FROM rosters`).Scan(&commits); err != nil || commits > keys*tries/2 {
		t.Errorf("that took %d commits (%v)", commits, err)
	}
}

func TestRostersAgreeWhateverIsLost(t *testing.T) {
	t.Parallel()
	peers, random := rosterPeers(t, 3, clustertest.Lease), rand.New(rand.NewPCG(1, 2))
	type entry struct {
		node int
		place
	}
	entries := map[entry]int{}
	for range 40 {
		p := peers[random.IntN(3)]
		[]func(){p.nats.Cut, p.nats.Mend, p.database.Cut, p.database.Mend}[random.IntN(4)]()
		for range 20 {
			e := entry{random.IntN(3), place{strconv.Itoa(random.IntN(8)), []string{"", "ann", "bob"}[random.IntN(3)]}}
			if entries[e] > 0 && random.IntN(4) > 0 {
				peers[e.node].Leave(e.Key, e.Member)
				entries[e]--
			} else {
				peers[e.node].Enter(e.Key, e.Member)
				entries[e]++
			}
		}
		time.Sleep(15 * time.Millisecond)
	}
	for _, p := range peers {
		p.nats.Mend()
		p.database.Mend()
	}
	want, counted := map[string]int{}, map[place]bool{}
	for e, n := range entries {
		if e.Member == "" {
			want[e.Key] += n
		} else if n > 0 && !counted[e.place] {
			counted[e.place] = true
			want[e.Key]++
		}
	}
	for key, n := range want {
		awaitRosters(t, peers, "key "+key+" has "+strconv.Itoa(n), func(p *rosterPeer) bool { return p.Count(key) == n })
	}
}

func TestEntriesGoWithALeaseAndComeBackWithIt(t *testing.T) {
	t.Parallel()
	peers := rosterPeers(t, 2, clustertest.Lease)
	sleeper, other := peers[0], peers[1:]
	sleeper.Enter("hall", "ann")
	sleeper.Enter("hall", "bob")
	awaitRosters(t, other, "both are there", func(p *rosterPeer) bool { return p.Count("hall") == 2 && p.heard.Load() == 2 })

	sleeper.database.Cut()
	sleeper.nats.Cut()
	awaitRosters(t, other, "both have gone", func(p *rosterPeer) bool { return p.Len() == 0 && p.heard.Load() == 0 })
	awaitRosters(t, other, "there is a place", func(p *rosterPeer) bool { return p.Admit(t.Context(), "hall", "cat", 1) == nil })

	sleeper.Leave("hall", "bob")
	sleeper.database.Mend()
	sleeper.nats.Mend()
	awaitRosters(t, peers, "Ann and Cat are there", func(p *rosterPeer) bool {
		return p.Count("hall") == 2 && p.Has("hall", "ann") && p.Has("hall", "cat") && p.heard.Load() == 1
	})
}
