//go:build unix

package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/baize-games/baize/deploy/local"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

var (
	full = flag.Bool("full", false, "go through every fault, with more tables, and hold the cluster to its time limits")
	only = flag.String("fault", "", "go through only the faults whose names have this `text`")
)

// An ordeal is a cluster that is in use while its parts fail.
type ordeal struct {
	*local.Cluster
	*network
	baize  string
	tables []*table
	market *market
}

func begin(t *testing.T) *ordeal {
	dir, err := os.MkdirTemp("", "baize-cluster-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the logs and the data are in %s", dir)
		} else if err := os.RemoveAll(dir); err != nil {
			t.Error(err)
		}
	})
	o := &ordeal{network: &network{t: t}, baize: filepath.Join(dir, "baize")}
	if said, err := exec.Command("go", "build", "-buildvcs=false", "-o", o.baize, "../../cmd/baize").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	o.Cluster, err = local.Start(t.Context(), local.Config{Dir: dir, Baize: o.baize, Nodes: 3, Args: []string{
		"--no-rate-limits", "--bot-pause", "50ms", "--grace", "2s", "--world", "testdata/world.json",
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for i := 0; t.Failed() && i < len(o.Nodes); i++ {
			_ = o.Nodes[i].Stop(syscall.SIGQUIT) // which fails, having logged what each goroutine was doing
		}
		if err := o.Close(); err != nil {
			t.Error(err)
		}
		o.requests.Wait()
	})
	for _, node := range o.Nodes {
		o.nodes = append(o.nodes, node.URL())
	}
	o.ctx, o.stop = context.WithCancel(t.Context())
	return o
}

func TestPlayGoesOnThroughFaults(t *testing.T) {
	o := begin(t)
	var listeners, load sync.WaitGroup
	defer listeners.Wait()
	defer load.Wait()
	defer o.stop()

	// Each node starts the matches of one table for each of these.
	kinds := []kind{{aPerson, 0}, {aBot, 0}}
	if *full {
		kinds = append(kinds, kind{aPerson, 4}, kind{aPerson, 4}, kind{aSleeper, 1})
	}
	author := servertest.Guest(t, o.pick(), "Author")
	draftID, _ := author.Publish(counting, 2)
	ruleID := servertest.Call[api.Publication](author, "POST /rules/drafts/"+draftID+"/submit-review", servertest.JSON{}).RuleID
	playing, finish := context.WithCancel(o.ctx)
	defer finish()
	for i := range len(kinds) * len(o.nodes) {
		table := o.seat(&listeners, i, kinds[i/len(o.nodes)], ruleID)
		o.tables = append(o.tables, table)
		load.Go(func() { table.play(playing) })
	}
	o.market = o.openMarket()
	load.Go(func() { o.market.trade(playing) })

	var harmless []period
	for _, f := range faults {
		if o.awaitPlay(); (*full || f.quick) && strings.Contains(f.name, *only) && o.ctx.Err() == nil {
			if during := o.suffer(f); f.harmless {
				harmless = append(harmless, during)
			}
		}
	}
	finish()
	load.Wait()
	if t.Failed() {
		return
	}
	o.requests.Wait()
	o.audit(harmless)
}

// suffer goes through a fault, until every table is playing again.
func (o *ordeal) suffer(f fault) period {
	if *full {
		pause(o.ctx, 2*time.Second)
	}
	began := time.Now()
	o.t.Logf("at %.1fs: %s", began.Sub(epoch).Seconds(), f.name)
	if err := f.do(o); err != nil {
		o.failf("%v", err)
	}
	o.awaitPlay()
	var waits []time.Duration
	for _, table := range o.tables {
		wait, _ := table.longestWait(began)
		waits = append(waits, wait.Round(10*time.Millisecond))
	}
	o.t.Logf("  every table played on within %v: %v", slices.Max(waits), waits)
	if *full && f.timed && slices.Max(waits) > resumeWithin {
		o.t.Errorf("play must resume within %v", resumeWithin)
	}
	return period{began, time.Now()}
}

// awaitPlay returns when every table has made a few more moves, the first of which may have been
// under way. A table that cannot gives up by itself.
func (o *ordeal) awaitPlay() {
	since := time.Now()
	for _, table := range o.tables {
		for moves := 0; moves < 3 && pause(o.ctx, 20*time.Millisecond); {
			_, moves = table.longestWait(since)
		}
	}
}

// audit compares what the clients were told with what each node now says.
func (o *ordeal) audit(harmless []period) {
	sum := tally{verdicts: map[verdict]int{}}
	for _, table := range o.tables {
		table.audit(&sum, harmless)
	}
	o.t.Logf("%d matches with %d moves, of which bots made %d and deadlines %d", sum.matches, sum.matches*movesInAMatch, sum.byBots, sum.timedOut)
	o.t.Logf("%d operations are linearizable: %v; doctored, %d of their histories were not", sum.operations, sum.verdicts, sum.doctored)
	o.t.Logf("%d views heard; %d requests sent again, %d connections lost, %d gaps in changes",
		sum.views, o.resends.Load(), o.reconnects.Load(), o.gaps.Load())
	if sum.byBots == 0 || sum.doctored == 0 || sum.verdicts[stale] == 0 || *full && sum.timedOut == 0 {
		o.t.Error("some kind of traffic is missing")
	}

	o.market.audit()
	books := exec.Command(o.baize, "world", "audit")
	books.Env = []string{"BAIZE_DATABASE=" + o.Database()}
	if said, err := books.CombinedOutput(); err != nil {
		o.t.Errorf("the world's audit: %v\n%s", err, said)
	}
	for _, node := range o.Nodes {
		log, err := os.ReadFile(node.Log)
		if err != nil {
			o.t.Error(err)
		}
		servertest.Holds(o.t, string(log), "!panic", "!"+o.Database())
		servertest.Eventually(o.t, node.URL()+" is ready", func() bool { return node.Ready(o.ctx) })
	}
}
