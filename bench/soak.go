package main

import (
	"context"
	"encoding/json"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	soakMatches    = 5000
	movesPerSecond = 2000
	soakDeals      = 5 // which makes a match about as long as a deal of Hearts
	soakMoves      = soakDeals * movesInADeal
)

// A soakReport has latencies in milliseconds, and the server's memory at even intervals.
type soakReport struct {
	Name       string  `json:"name"`
	Moves      int     `json:"moves"`
	Median     float64 `json:"p50"`
	P99        float64 `json:"p99"`
	Worst      float64 `json:"worst"`
	ResidentMB []int   `json:"residentMB"`
}

// soak has each match move on a timetable. A move is timed from when it was due, so that a
// server which stalls is charged for the moves that it kept from being sent. Matches end
// at an even rate, and each is followed by a rematch.
func soak(s *server) (float64, error) {
	tables, err := times(soakMatches, func(i int) (*table, error) {
		t, err := s.newTable(overSocket)
		if err == nil {
			err = t.start(soakDeals)
		}
		for err == nil && t.moves < i%soakMoves {
			err = t.move()
		}
		return t, err
	})
	if err != nil {
		return 0, err
	}
	var (
		mu    sync.Mutex
		waits []time.Duration
	)
	debug.SetGCPercent(1000) // or this process's own collections would count as the server's delays
	const gap = time.Second / movesPerSecond
	start := time.Now().Add(time.Second)
	group, ctx := errgroup.WithContext(context.Background())
	for i, t := range tables {
		group.Go(func() error {
			for at := time.Duration(i) * gap; at < s.soak && ctx.Err() == nil; at += soakMatches * gap {
				time.Sleep(time.Until(start.Add(at)))
				if err := t.move(); err != nil {
					return err
				}
				wait := time.Since(start.Add(at))
				mu.Lock()
				waits = append(waits, wait)
				mu.Unlock()
				if t.moves < soakMoves {
					continue
				}
				if err := t.rematch(); err != nil {
					return err
				}
			}
			return nil
		})
	}
	report := soakReport{Name: "soak"}
	group.Go(func() error {
		const samples = 10
		for i := 1; i <= samples && ctx.Err() == nil; i++ {
			time.Sleep(time.Until(start.Add(s.soak * time.Duration(i) / samples)))
			used, err := s.usage()
			if err != nil {
				return err
			}
			report.ResidentMB = append(report.ResidentMB, used.resident>>20)
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return 0, err
	}
	slices.Sort(waits)
	at := func(share float64) float64 { return round(waits[int(share*float64(len(waits)-1))].Seconds()*1000, 2) }
	report.Moves, report.Median, report.P99, report.Worst = len(waits), at(0.5), at(0.99), at(1)
	return report.P99, json.NewEncoder(os.Stdout).Encode(report)
}
