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
	"log/slog"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// A Service runs the world. Set its exported fields before using it.
type Service struct {
	// OnEvent is called for one event at a time. It must not call the Service's commands.
	OnEvent func(Event)
	// Online reports whether a character's player is connected.
	Online func(id int64) bool
	// Now is the world's clock.
	Now func() time.Time

	db      *store.DB
	content *Content
	log     *slog.Logger
	// announced is closed once the events of the latest write are out. Only the
	// store's writer touches the field.
	announced chan struct{}
}

// New opens the world with the given content. It refuses content that lacks
// something which players hold, and then changes nothing.
func New(ctx context.Context, db *store.DB, content *Content, log *slog.Logger) (*Service, error) {
	s := &Service{
		OnEvent: func(Event) {}, Online: func(int64) bool { return false }, Now: time.Now,
		db: db, content: content, log: log, announced: make(chan struct{}),
	}
	close(s.announced)
	return s, s.write(ctx, (*txn).adopt)
}

// Content returns what the world is made of. It must not be changed.
func (s *Service) Content() *Content { return s.content }
