// Package world is a persistent world, in which each account's character cultivates,
// duels, explores, trades and joins a sect, and sects contend for cities.
//
// The truth is in SQL, and what an operator may change is in [Content]. A command is one
// short transaction on any node, applied once for its id. The events that it raises leave
// through every node's [Service.OnEvent] once it is on disk. Stones and items are made,
// moved and destroyed by the ledger alone, so that [Audit] can balance the books.
package world

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store"
)

// A Service runs the world on one node. Set its exported fields before using it.
type Service struct {
	// OnEvent and OnArrival are called one at a time, and must not call the Service.
	OnEvent   func(Event)
	OnArrival func(Arrival)
	Crowd     Crowd
	// Now is the world's clock.
	Now func() time.Time

	db      *store.DB
	node    *cluster.Node
	log     *slog.Logger
	edition atomic.Pointer[edition] // as last read
	atlas   reading[Map]

	// The rest is for delivering events.
	queue  queue
	missed atomic.Bool // some may have been lost on their way from other nodes
	// Only whoever is first in the queue touches these.
	lines, notices int64 // the ids of the last that were delivered
	// And only RunNews these.
	top     []Score
	tidings tidings
}

// A Crowd knows whose players are connected. It is asked during writes, and so must not wait for one.
type Crowd interface {
	// Online reports whether a character's player is connected to any node.
	Online(id int64) bool
	// Some returns up to n such characters.
	Some(n int) []int64
	// Users returns the users who are in the world on this node, with a character or without.
	Users() []string
}

type nobody struct{}

func (nobody) Online(int64) bool { return false }
func (nobody) Some(int) []int64  { return nil }
func (nobody) Users() []string   { return nil }

// New opens the world, and makes the given content that of every node. It refuses content
// that lacks something which players hold, and then changes nothing.
func New(ctx context.Context, db *store.DB, node *cluster.Node, content *Content, log *slog.Logger) (*Service, error) {
	s := &Service{OnEvent: func(Event) {}, OnArrival: func(Arrival) {}, Crowd: nobody{}, Now: time.Now, db: db, node: node, log: log}
	if err := s.open(ctx, content); err != nil {
		return nil, fmt.Errorf("cannot open the world with this content: %w", err)
	}
	return s, s.skipOldNews(ctx)
}

// Content returns what the world was made of when this node last looked. It must not be changed.
func (s *Service) Content() *Content { return s.edition.Load().content }
