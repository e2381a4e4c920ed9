package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

var fullKills = flag.Bool("full-kills", false, "kill the server 200 times, and break its disk with strace and prlimit")

// An ordeal is a data folder whose server is killed again and again under a mixed load.
type ordeal struct {
	workload
	program
	data   string
	server *process
	tables []*servertest.Table
	born   time.Time
	lived  time.Duration // by the servers before this one
}

func (o *ordeal) launch(t *testing.T) {
	o.born = time.Now()
	o.server = o.serve(t, "--data", o.data, "--no-rate-limits")
	for _, table := range o.tables {
		for _, player := range table.Players {
			player.URL = o.server.url
		}
	}
}

// kill kills the server, which may have logged trouble only if it has had some.
func (o *ordeal) kill(t *testing.T, troubled bool) {
	if troubled {
		_ = o.server.Process.Kill()
		_ = o.server.Wait()
		servertest.Holds(t, o.server.log.String(), "level=ERROR", "!panic", "!cannot load", "!malformed", "!constraint")
	} else {
		_ = o.server.stop(t, os.Kill)
	}
	o.lived += time.Since(o.born)
	o.stop()
}

// suffer breaks the disk under load. Either it is mended, and the same server has to
// go on, or the server is left to be killed as it is.
func (o *ordeal) suffer(t *testing.T, f fault, mended bool) {
	mend := f.begin(t, o.server.Process.Pid)
	o.await(t, unsaved, 2*len(o.workers), "requests fail with "+f.name)
	if mended {
		mend()
		o.stop()
		o.check(t)
		o.start(t)
	}
}

func (p program) testKills(t *testing.T) {
	const (
		quickKills = 20
		downtime   = 250 * time.Millisecond // which nobody may be charged for
		turn       = time.Hour
		faultEvery = 8
	)
	o := &ordeal{program: p, data: t.TempDir()}
	o.launch(t)
	defer o.stop()

	// Publishing so long a game is slow, so its author opens each room and hands it over.
	author := servertest.Guest(t, o.server.url, "Author")
	_, ruleID := author.Publish(counting, 2)
	count := func() *servertest.Table {
		table, guest := author.Gather(ruleID, int(turn.Seconds())), servertest.Guest(t, o.server.url, "Guest")
		author.Want("POST /room/leave", nil, 200)
		guest.Want("POST /room/join", servertest.JSON{"code": table.Code}, 200)
		table.Players = append(table.Players[1:], guest)
		return table.Start()
	}

	// One match has a player who is thinking throughout, and one room is waiting.
	thinking := count()
	waiting := servertest.Guest(t, o.server.url, "Host").Gather("hearts", 30)
	waiting.Players[2].Want("POST /room/current/ready", servertest.JSON{"isReady": true}, 200)
	lasting := []*servertest.Table{thinking, waiting}
	var counters []*counter
	for i := range 9 {
		table := count()
		c := &counter{Table: table, named: i%3 > 0, live: i%3 > 1, view: table.Players[0].Look(table.MatchID)}
		counters, o.workers, lasting = append(counters, c), append(o.workers, c), append(lasting, table)
	}
	o.tables = append(o.tables, lasting...)
	var allSeries []*series
	for range 3 {
		s := newSeries(t, o.server.url)
		allSeries, o.workers, o.tables = append(allSeries, s), append(o.workers, s), append(o.tables, s.Table)
	}
	rooms := func() (all string) {
		for _, table := range lasting {
			all += table.Players[1].Want("GET /room/current", nil, 200, table.Code).Body
		}
		return strings.ReplaceAll(all, `,"away":true`, "") // which is not stored
	}
	roomsBefore := rooms()

	kills, suffered := quickKills, 0
	if *fullKills {
		kills = 200
	}
	var charged time.Duration
	for kill := 1; kill <= kills && !t.Failed(); kill++ {
		o.start(t)
		troubled := *fullKills && kill%faultEvery == 0
		if troubled {
			o.suffer(t, faults[suffered%len(faults)], suffered/len(faults)%2 == 0)
			suffered++
		}
		time.Sleep(20*time.Millisecond + rand.N(150*time.Millisecond))
		if kill == 1 {
			time.Sleep(2500 * time.Millisecond) // time that the thinking player does use up
			servertest.Eventually(t, "a whole game has been played", func() bool {
				return len(servertest.Call[[]api.GameStatistics](allSeries[0].Players[0], "GET /statistics", nil)) > 0
			})
		}
		o.kill(t, troubled)
		if kill <= quickKills {
			time.Sleep(downtime)
		}

		o.launch(t)
		view := thinking.Players[0].Look(thinking.MatchID)
		charged = turn - time.Duration(*view.DeadlineAt-view.ServerTime)*time.Millisecond
		if up := o.lived + time.Since(o.born); charged > up || charged < time.Second/2 {
			t.Fatalf("after kill %d the server has been up for %v, and has charged a player %v", kill, up, charged)
		}
		if got := rooms(); got != roomsBefore {
			t.Fatalf("after kill %d the rooms are\n%s\nwant\n%s", kill, got, roomsBefore)
		}
		o.check(t)
	}

	var moves, takeBacks, games int
	for _, c := range counters {
		c.checkLog(t)
		moves += c.view.Version
	}
	for _, s := range allSeries {
		takeBacks, games = takeBacks+s.past(toAgree), games+s.past(toOutbid)
	}
	if o.shown == 0 {
		t.Error("the listeners have heard nothing")
	}
	t.Logf("%d moves, %d take-backs and %d whole games through %d kills and %d faults of the disk", moves, takeBacks, games, kills, suffered)
	t.Logf("%d versions shown to listeners; %d requests told to resend, and %d stored but not acknowledged; up %v, of which %v charged",
		o.shown, o.outcomes[unsaved].Load(), o.unacknowledged, o.lived.Round(time.Millisecond), charged)
}
