package server

import (
	"net/http"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/cluster/clustertest"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestClusterShowsNothingStaleFromAFormerOwner(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2)
	table := spread(nodes, gather(nodes[0], shuffling, JSON{})).Start()
	ann, bob := table.Players[0], table.Players[1]
	socket := ann.Connect("sessionId=" + table.MatchID)
	socket.Await("game.snapshot")
	table.Move(0)
	move := bob.Look(table.MatchID).Answer()

	nodes[0].isolate()
	bob.Want(move.Request, move.Body, http.StatusOK, atVersion(2)) // which waits for the lease to run out
	if err := nodes[0].api.Matches.Spectate(t.Context(), table.MatchID, nil); err == nil {
		t.Error("the former owner shows the match")
	}
	nodes[0].rejoin()
	awaitVersion(socket, 2)
	table.Move(0)
	if before, after := nodes[0].api.Matches.Moves(), nodes[1].api.Matches.Moves(); before != 1 || after != 2 {
		t.Errorf("the owners stored %d and %d moves, want 1 and 2", before, after)
	}

	// A graceful stop leaves no lease to wait for.
	nodes[1].stop()
	var owners int
	if err := nodes[0].db.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM nodes`).Scan(&owners); err != nil || owners != 1 {
		t.Errorf("%d nodes have a lease (%v)", owners, err)
	}
	table.Players[1] = nodes[0].serving(bob)
	table.Finish()
}

func TestClusterTakesOverBotsAndDeadlinesAtNoCostToPlayers(t *testing.T) {
	t.Parallel()
	const grace = 2 * time.Second
	nodes := startCluster(t, 2, pausing(100*time.Millisecond), func(c *Config) { c.Grace = grace })
	hurried := gather(nodes[0], timed, JSON{})
	_, withBot := nodes[0].against(greed)
	hurried.Start()
	killed := time.Now()
	nodes[0].kill()

	// Nobody touches the matches until they have moved by themselves.
	nodes[1].awaitMove(withBot.MatchID, 10)
	nodes[1].awaitMove(hurried.MatchID, 1)
	view := nodes[1].serving(hurried.Players[0]).Look(hurried.MatchID)
	last := view.Recent[len(view.Recent)-1]
	if view.Version != 1 || !last.TimedOut {
		t.Fatalf("the match is at move %d, which was %+v", view.Version, last)
	}
	if given := time.UnixMilli(last.MadeAt).Sub(killed); given < grace+clustertest.Lease/2 {
		t.Errorf("the deadline fell %v after the node died", given)
	}
}

func TestClusterKeepsPlayersUpToDateWhenMessagesAreLost(t *testing.T) {
	t.Parallel()
	nodes := startCluster(t, 2, func(c *Config) { c.Idle = 200 * time.Millisecond })
	table := spread(nodes, gather(nodes[0], shuffling, JSON{})).Start()
	bob := table.Players[1]
	socket := bob.Connect("sessionId=" + table.MatchID)
	socket.Await("game.snapshot")
	Eventually(t, "the replica leaves memory", func() bool { return nodes[1].api.Matches.Loaded() == 0 })
	table.Move(0)
	awaitVersion(socket, 1)
	table.Move(1)

	nodes[0].nats.Cut()
	nodes[1].nats.Cut()
	Eventually(t, "the node is unready", func() bool { return nodes[1].statusOf("/readyz") == http.StatusServiceUnavailable })
	table.Move(0)
	awaitVersion(socket, 3)
	move := bob.Look(table.MatchID).Answer()
	bob.Want(move.Request, move.Body, http.StatusServiceUnavailable, "resend")

	// A node that alone is cut off gives up its matches.
	nodes[1].rejoin()
	bob.Want(move.Request, move.Body, http.StatusOK, atVersion(4))
	nodes[0].rejoin()
	table.Finish()
}
