package main

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize-games/baize/deploy/local"
)

// A trial is one load on a cluster of three nodes, each of which owns a third of the matches.
type trial struct {
	name   string
	spread bool // a match's two players are at the two nodes that do not own it, and not at the one that does
	whole  bool // it counts whole games, and not moves
	pace   int  // how many a second; with 0, as many as the machine can
}

var trials = []trial{
	{name: "move-at-owner"},
	{name: "move-spread", spread: true},
	{name: "move-at-owner-paced", pace: 600},
	{name: "move-spread-paced", spread: true, pace: 600},
	{name: "game-spread", spread: true, whole: true},
}

// clusterCosts prints what a move and a game cost each part of a cluster.
func clusterCosts(r *rig) error {
	for _, tr := range trials {
		cost, err := tr.run(r)
		if err == nil {
			err = json.MarshalWrite(os.Stdout, cost)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", tr.name, err)
		}
		fmt.Println()
	}
	return nil
}

func (tr trial) run(r *rig) (c cost, err error) {
	dir, err := os.MkdirTemp(".", ".bench-") // on a disk, as for one server
	if err != nil {
		return c, err
	}
	defer os.RemoveAll(dir)
	cluster, err := local.Start(context.Background(), local.Config{
		Dir: dir, Baize: r.binary, Nodes: 3, Args: []string{"--no-rate-limits", "--max-user-connections", "100"},
	})
	if err != nil {
		return c, err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	tables, err := tr.seat(r, cluster)
	if err == nil {
		_, err = tr.play(tables, warmUp)
	}
	if err != nil {
		return c, err
	}
	c, err = meter(cluster, func() (int, error) { return tr.play(tables, 2*measured) })
	c.Name = tr.name
	return c, err
}

func (tr trial) seat(r *rig, cluster *local.Cluster) ([]*table, error) {
	var nodes []*server
	for _, node := range cluster.Nodes {
		nodes = append(nodes, &server{process: &process{host: strings.TrimPrefix(node.URL(), "http://")}, rig: r})
	}
	if err := nodes[0].publish(); err != nil {
		return nil, err
	}
	for _, node := range nodes {
		node.ruleID = nodes[0].ruleID
	}
	count := matchesAtOnce
	if tr.whole {
		count = gamesAtOnce
	}
	return times(count, func(i int) (*table, error) {
		t, err := nodes[i%len(nodes)].newTable(overSocket) // a match is owned by the node that starts it
		for seat := 0; tr.spread && seat < len(t.seats); seat++ {
			t.seats[seat].host = nodes[(i+1+seat)%len(nodes)].host
		}
		if err != nil || tr.whole {
			return t, err
		}
		return t, t.start(endless)
	})
}

// play keeps the tables busy for a while, and returns how many moves or games they have finished.
func (tr trial) play(tables []*table, period time.Duration) (int, error) {
	step := (*table).move
	if tr.whole {
		step = (*table).game
	}
	var done atomic.Int64
	var group errgroup.Group
	end := time.Now().Add(period)
	for _, t := range tables {
		group.Go(func() error {
			for next := time.Now(); ; done.Add(1) {
				if tr.pace > 0 { // at random moments, as people move
					next = next.Add(time.Duration(rand.ExpFloat64() * float64(len(tables)) / float64(tr.pace) * float64(time.Second)))
				}
				if next.After(end) || time.Now().After(end) {
					return nil
				}
				time.Sleep(time.Until(next))
				if err := step(t); err != nil {
					return err
				}
			}
		})
	}
	err := group.Wait()
	return int(done.Load()), err
}
