package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/baize-games/baize/internal/server/servertest"
)

var fullWorld = flag.Bool("full-world", false, "kill the world 20 times, and hold 10,000 connections")

func TestWorld(t *testing.T) {
	baize := buildProgram(t)
	t.Run("ContentIsPrintedCheckedAndServed", baize.testWorldContent)
	t.Run("EveryStoneIsAccountedForThroughSIGKILLs", baize.testWorldKills)
	t.Run("3AllConnectionsHearChatInOrderAndTheNextIsRefused", baize.testWorldCrowd)
}

func contentFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "world.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// populate makes n guests with characters, whose ids are their places in the result from 1.
func populate(t testing.TB, url string, n int) []*servertest.Client {
	players := make([]*servertest.Client, n)
	var workers sync.WaitGroup
	for worker := range 32 {
		workers.Go(func() {
			for i := worker; i < n; i += 32 {
				name := fmt.Sprint("Player ", i)
				guest := servertest.Guest(t, url, name)
				players[servertest.Call[struct{ PlayerID int }](guest, "POST /world/player/create", servertest.JSON{"name": name}).PlayerID-1] = guest
			}
		})
	}
	workers.Wait()
	return players
}

func (p program) testWorldContent(t *testing.T) {
	data, text := t.TempDir(), p.run(t, true, []string{"world", "default"})
	line := 1 + strings.Count(text[:strings.Index(text, `"feePercent": 5`)], "\n")
	wrong := contentFile(t, strings.Replace(text, `"feePercent": 5`, `"feePercent": 500`, 1))
	for _, args := range [][]string{{"world", "check", wrong}, {"serve", "--addr", "127.0.0.1:0", "--data", data, "BAIZE_WORLD=" + wrong}} {
		p.run(t, false, args, fmt.Sprintf("%s:%d: market.feePercent: must be from 0 to 100", wrong, line))
	}

	renamed := contentFile(t, strings.ReplaceAll(text, "healing_pill", "elixir"))
	p.run(t, true, []string{"world", "check", renamed}, "no mistakes")
	s := p.serve(t, "--data", data, "--world", renamed)
	players := populate(t, s.url, 2)
	players[0].Want("GET /world/inventory", nil, 200, "elixir")
	p.run(t, true, []string{"world", "audit", "--data", data}, "elixir: 20 made, 0 destroyed, 20 held", "The books balance.")
	p.run(t, false, []string{"world", "check", contentFile(t, text), "--data", data}, `"elixir" is gone, but players hold 20`)
	p.run(t, true, []string{"user", "ban", players[1].ID, "--data", data})
	players[0].Want("GET /world/rank", nil, 200, `"total":1`)
	_ = s.stop(t, os.Kill)
	p.run(t, false, []string{"serve", "--addr", "127.0.0.1:0", "--data", data}, `"elixir" is gone`)
}
