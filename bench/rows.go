package main

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// These are the numbers that the peers' scripts use.
const (
	matchesAtOnce = 200
	gamesAtOnce   = 100
	seatedMatches = 1000
	setUpAtOnce   = 25
	warmUp        = 3 * time.Second
	measured      = 5 * time.Second
)

const (
	movesInADeal = 10
	endless      = 1000 // deals
)

func socketMoves(r *rig) (float64, error) { return moves(r, overSocket) }
func httpMoves(r *rig) (float64, error)   { return moves(r, overHTTP) }

// moves counts moves per CPU-second, with one in flight in each match.
func moves(r *rig, over transport) (float64, error) {
	return withServer(r, func(s *server) (float64, error) {
		tables, err := s.seat(matchesAtOnce, over)
		if err != nil {
			return 0, err
		}
		return saturate(s.process, tables, (*table).move)
	})
}

// wholeGames counts games per CPU-second, from opening the room to leaving it.
func wholeGames(r *rig) (float64, error) {
	return withServer(r, func(s *server) (float64, error) {
		tables, err := times(gamesAtOnce, func(int) (*table, error) { return s.newTable(overSocket) })
		if err != nil {
			return 0, err
		}
		return saturate(s.process, tables, (*table).game)
	})
}

// game plays one deal in a room of its own.
func (t *table) game() error {
	err := t.start(1)
	for err == nil && t.moves < movesInADeal {
		err = t.move()
	}
	if err != nil {
		return err
	}
	return t.leave()
}

// seatedMemory returns how many kilobytes the server grows by for each player who has
// sat down and moved. Unlike the peer, Baize is not made to collect its garbage first.
func seatedMemory(r *rig) (float64, error) {
	return withServer(r, func(s *server) (float64, error) {
		idle, err := s.usage()
		if err != nil {
			return 0, err
		}
		tables, err := s.seat(seatedMatches, overSocket)
		for range 2 {
			if err == nil {
				_, err = times(len(tables), func(i int) (int, error) { return 0, tables[i].move() })
			}
		}
		if err != nil {
			return 0, err
		}
		time.Sleep(2 * time.Second)
		loaded, err := s.usage()
		return float64(loaded.resident-idle.resident) / 1024 / float64(2*len(tables)), err
	})
}

// seat starts matches that will not end.
func (s *server) seat(matches int, over transport) ([]*table, error) {
	return times(matches, func(int) (*table, error) {
		t, err := s.newTable(over)
		if err != nil {
			return nil, err
		}
		return t, t.start(endless)
	})
}

// times makes n things, a few at once.
func times[T any](n int, one func(i int) (T, error)) ([]T, error) {
	all := make([]T, n)
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(setUpAtOnce)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			all[i], err = one(i)
			return err
		})
	}
	return all, group.Wait()
}

// saturate runs step back to back in every lane, and returns how many it completes for
// each second of the server's processor time, once the server is warm.
func saturate[Lane any](p *process, lanes []Lane, step func(Lane) error) (rate float64, err error) {
	var done atomic.Int64
	running, stop := context.WithCancel(context.Background())
	defer stop()
	group, ctx := errgroup.WithContext(running)
	for _, lane := range lanes {
		group.Go(func() error {
			for ; ctx.Err() == nil; done.Add(1) {
				if err := step(lane); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() (err error) {
		defer stop()
		if time.Sleep(warmUp); p.profiler != nil {
			group.Go(p.profiler.record)
		}
		rate, err = p.rate(func() (int, error) {
			before := done.Load()
			time.Sleep(measured)
			return int(done.Load() - before), nil
		})
		return err
	})
	err = group.Wait()
	return rate, err
}
