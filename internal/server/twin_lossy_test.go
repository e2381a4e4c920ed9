package server

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

var twinRuns = flag.Int("twins", 50, "how many seeded twins to play over a lossy network")

// A lossyGame is a script with no commands yet, and its rules.
type lossyGame struct {
	papertest.Script
	edition paper.Edition
}

var lossyGames = sync.OnceValue(func() (games []lossyGame) {
	for _, script := range []papertest.Script{
		{Game: "library-walk", Options: map[string]string{"DICE": "True", "CARDS": "1", "LENGTH": "10"}},
		{Game: "library-walk", Options: map[string]string{"CARDS": "1", "LENGTH": "10"}},
		{Game: "tic-tac-toe"},
	} {
		design, err := papertest.Design(script.Game)
		if err != nil {
			panic(err)
		}
		games = append(games, lossyGame{script, paper.EditionOf(design, script.Game, 1, script.Options)})
	}
	return games
})

// composeRun makes a seed's script, with the outcome that it has offline.
func composeRun(t *testing.T, seed uint64, commands int) *lossyRun {
	game := lossyGames()[seed%3]
	r := &lossyRun{Script: game.Script, random: engine.NewRandom(seed, 0)}
	copy(r.Secret[:], fmt.Sprint(seed))
	var err error
	if r.Commands, err = papertest.Compose(game.edition, r.Secret, commands, r.random); err == nil {
		r.want, err = r.Run(game.edition)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSeededRunsOverALossyNetworkEqualTheOfflineRun(t *testing.T) {
	t.Parallel()
	runs := make([]*lossyRun, *twinRuns)
	for seed := range runs {
		runs[seed] = composeRun(t, uint64(seed), 10+seed%15)
	}
	playLossily(t, runs, 5)
}

// A network is how phones reach a server that keeps being restarted.
type network struct {
	url      atomic.Pointer[string]
	answered chan struct{} // gets one for each command, so that restarts go by progress
}

// playLossily plays all the runs at once, so that every restart hits each that has not ended.
func playLossily(t *testing.T, runs []*lossyRun, restarts int) {
	f, commands := start(t, func(c *Config) { c.NoRateLimits = true }), 0
	all := func(work func(*lossyRun) error) (wait func()) {
		var working sync.WaitGroup
		for i, r := range runs {
			working.Go(func() {
				if err := work(r); err != nil {
					t.Errorf("run %d: %v", i, err)
				}
			})
		}
		return working.Wait
	}
	all(func(r *lossyRun) (err error) {
		if r.id, r.token, err = f.api.Twins.Open(t.Context(), "", r.Game, r.Options); err != nil {
			return err
		}
		return f.db.Exec(t.Context(), `UPDATE matches SET secret = $1 WHERE id = $2`, r.Secret[:], r.id)
	})()
	for _, r := range runs {
		commands += len(r.Commands)
	}

	net := &network{answered: make(chan struct{}, commands)}
	net.url.Store(new(f.url))
	ctx, giveUp := context.WithTimeout(t.Context(), 10*time.Minute)
	defer giveUp()
	wait := all(func(r *lossyRun) error {
		err := r.play(ctx, net)
		if err != nil {
			giveUp()
		}
		return err
	})
	for n := 0; n < restarts && ctx.Err() == nil; n++ {
		for range commands / (restarts + 1) {
			select {
			case <-net.answered:
			case <-ctx.Done():
			}
		}
		net.url.Store(nil) // or a phone could reach whatever takes the port next
		f.restart()
		net.url.Store(new(f.url))
	}
	if wait(); t.Failed() {
		return
	}

	all(func(r *lossyRun) error { return r.check(t.Context(), f.api.Twins) })()
	var befell [mishaps]int
	for _, r := range runs {
		for mishap, times := range r.befell {
			befell[mishap] += times
		}
	}
	t.Logf("%d runs, %d commands, %d restarts; lost requests, lost replies, repeats, delays, overtakings: %v", len(runs), commands, restarts, befell)
	if slices.Contains(befell[:], 0) {
		t.Error("some mishap never happened")
	}
}
