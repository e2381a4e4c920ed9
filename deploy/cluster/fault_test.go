//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/baize-games/baize/deploy/local"
)

const (
	// pastTheLease leaves time for a node's matches to be taken over and played on.
	pastTheLease = 9 * time.Second
	// resumeWithin is how soon play must go on after a node's death.
	resumeWithin = 10 * time.Second
)

// A fault harms a cluster and then mends it. Play must go on afterwards.
type fault struct {
	name     string
	do       func(*ordeal) error
	quick    bool // it is in the run without -full
	timed    bool // play must go on within resumeWithin
	harmless bool // nobody may run out of time
}

var faults = []fault{
	{name: "a node is killed", do: killNode(0), timed: true, quick: true},
	{name: "a node is frozen", do: freezeNode(1)},
	{name: "NATS is killed", do: killNATS, quick: true},
	{name: "PostgreSQL restarts", do: func(o *ordeal) error { return o.restartPostgres(o.Postgres.Stop, pastTheLease) }},
	{name: "PostgreSQL crashes", do: func(o *ordeal) error { return o.restartPostgres(o.Postgres.Crash, 0) }},
	{name: "each node restarts", do: rollingRestart, harmless: true},
	{name: "another node is killed", do: killNode(2), timed: true},
}

// killNode leaves the node dead until the others have taken over.
func killNode(i int) func(*ordeal) error {
	return func(o *ordeal) error {
		err := o.Nodes[i].Stop(os.Kill)
		o.awaitPlay()
		return errors.Join(err, o.Nodes[i].Start(o.t.Context()))
	}
}

// freezeNode has a node wake up with requests waiting for matches that it no longer owns.
func freezeNode(i int) func(*ordeal) error {
	return func(o *ordeal) error {
		err := o.Nodes[i].Signal(syscall.SIGSTOP)
		pause(o.ctx, pastTheLease)
		return errors.Join(err, o.Nodes[i].Signal(syscall.SIGCONT))
	}
}

func killNATS(o *ordeal) error {
	err := o.NATS.Stop(os.Kill)
	pause(o.ctx, time.Second)
	return errors.Join(err, o.NATS.Start(o.t.Context()))
}

func (o *ordeal) restartPostgres(stop func(context.Context) error, down time.Duration) error {
	err := stop(o.t.Context())
	pause(o.ctx, down)
	return errors.Join(err, o.Postgres.Resume(o.t.Context()))
}

func rollingRestart(o *ordeal) (err error) {
	for _, node := range o.Nodes {
		err = errors.Join(err, restart(o.t.Context(), node))
		pause(o.ctx, time.Second)
	}
	return err
}

func restart(ctx context.Context, node *local.Process) error {
	return errors.Join(node.Stop(syscall.SIGTERM), node.Start(ctx))
}
