package main

import (
	"math/rand/v2"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/server/servertest"
)

// walkover ends with its only move, so that a kill often comes while a result is being stored.
const walkover = `
game("Walkover", players = 2)
player(score = 0)

def main():
    ask(players[0], "Win", action("go"))
    players[0].score = 1
`

// playOn plays one such match after another, until the server stops answering.
func playOn(t *testing.T, host, guest *servertest.Client) {
	for {
		_, _ = guest.Try("POST /room/current/ready", servertest.JSON{"isReady": true}) // refused if a kill left a match running
		_, _ = host.Try("POST /room/current/start", servertest.JSON{})
		reply, err := host.Try("GET /games/current", nil)
		if err != nil {
			return
		}
		move := servertest.Data[servertest.Snapshot](t, reply.Body).Answer()
		if _, err := host.Try(move.Request, move.Body); err != nil {
			return
		}
	}
}

func TestEachResultIsRatedOnceThroughKills(t *testing.T) {
	baize, data := buildProgram(t), t.TempDir()
	s := baize.serve(t, "--data", data, "--no-rate-limits")
	table := servertest.Play(t, s.url, walkover, 0)
	host, guest := table.Players[0], table.Players[1]
	finished := 0
	for kills := 0; kills < 10 || finished == 0; kills++ {
		var load sync.WaitGroup
		load.Go(func() { playOn(t, host, guest) })
		time.Sleep(20*time.Millisecond + rand.N(40*time.Millisecond))
		_ = s.stop(t, os.Kill)
		load.Wait()

		s = baize.serve(t, "--data", data, "--no-rate-limits")
		host.URL, guest.URL = s.url, s.url
		finished = len(servertest.Call[[]api.Record](host, "GET /replays/history?limit=500", nil))
		for _, player := range table.Players {
			var played, rated int
			for _, game := range servertest.Call[[]api.GameStatistics](player, "GET /statistics", nil) {
				played, rated = game.Played, game.Standing.Matches
			}
			if min(played, 500) != finished || rated != played {
				t.Fatalf("%d matches have ended, but %s has played %d, with %d rated", finished, player.Username, played, rated)
			}
		}
	}
	t.Logf("%d matches", finished)
}
