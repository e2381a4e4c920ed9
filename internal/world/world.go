// Package world is a persistent world, in which each account's character cultivates,
// duels, explores, trades and joins a sect, and sects contend for cities.
//
// The truth is in SQL, and what an operator may change is in [Content]. A command is one
// short transaction, applied once for its id. The events that it raises leave through
// [Service.OnEvent] once it is on disk, in the order of the commits. Stones and items are
// made, moved and destroyed by the ledger alone, so that [Audit] can balance the books.
package world

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// A Service runs the world. Set its exported fields before using it.
type Service struct {
	// OnEvent may be called from any goroutine. It must not call the Service's commands.
	OnEvent func(Event)
	Crowd   Crowd
	// Now is the world's clock.
	Now func() time.Time

	db      *store.DB
	content *Content
	log     *slog.Logger
	// announced is closed once the events of the latest write are out. Only the
	// store's writer touches the field.
	announced chan struct{}
	top       []Score // as RunRankings last saw it
	atlas     reading[Map]
}

// A Crowd knows whose players are connected. It is asked during writes, and so must not wait for one.
type Crowd interface {
	Online(id int64) bool
	// Some returns up to n of them.
	Some(n int) []int64
}

type nobody struct{}

func (nobody) Online(int64) bool { return false }
func (nobody) Some(int) []int64  { return nil }

// New opens the world with the given content. It refuses content that lacks
// something which players hold, and then changes nothing.
func New(ctx context.Context, db *store.DB, content *Content, log *slog.Logger) (*Service, error) {
	s := newService(db, content)
	s.log = log
	if err := s.write(ctx, (*txn).adopt); err != nil {
		return nil, fmt.Errorf("cannot open the world with this content: %w", err)
	}
	return s, s.watchTopTen(ctx)
}

func newService(db *store.DB, content *Content) *Service {
	s := &Service{OnEvent: func(Event) {}, Crowd: nobody{}, Now: time.Now, db: db, content: content, log: slog.Default(), announced: make(chan struct{})}
	close(s.announced)
	return s
}

// Content returns what the world is made of. It must not be changed.
func (s *Service) Content() *Content { return s.content }
