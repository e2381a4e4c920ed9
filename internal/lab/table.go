package lab

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/rehearsal"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

const (
	// A step at the test table waits this long for the pool at most,
	tableWait = 15 * time.Second
	// and then plays for this long at most.
	tableTime = 3 * time.Second
)

var (
	errTableBusy = refusal.New(refusal.Unavailable, "lab_busy", "The server is busy with other rules. Try again in a moment.")
	errTableSlow = refusal.New(refusal.TooLarge, "run_too_long", "This run takes more than %v to play again. Go back, or start again.", tableTime)
)

// A Subject is a draft's rules, compiled for the test table. It is safe to share.
type Subject struct {
	Design *rules.Design
	Game   *rehearsal.Game
}

// AtTable runs work on one of a user's drafts as last saved, in the setup nearest to the
// one given. A user has one slot of the pool at a time, and work must heed its context.
func (s *Service) AtTable(ctx context.Context, userID, draftID string, setup rules.Setup, work func(context.Context, Subject) error) error {
	draft, err := s.games.Draft(ctx, userID, draftID)
	if err != nil {
		return err
	}
	waiting, cancel := context.WithTimeoutCause(ctx, tableWait, errTableBusy)
	defer cancel()
	err = s.pool.Do(waiting, userID, func() error {
		subject, err := s.subject(ctx, draft, setup)
		if err != nil {
			return err
		}
		playing, cancel := context.WithTimeout(ctx, tableTime)
		defer cancel()
		if err = work(playing, subject); errors.Is(err, context.DeadlineExceeded) {
			return errTableSlow
		}
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return context.Cause(waiting)
	}
	return err
}

// subject passes over what the rules do not have, as they may have been edited since the
// setup was chosen.
func (s *Service) subject(ctx context.Context, draft catalog.Draft, asked rules.Setup) (Subject, error) {
	source, err := s.games.DraftSource(ctx, draft, draft.Revision)
	if err != nil {
		return Subject{}, err
	}
	about := load.About{Name: draft.Name, Players: draft.PlayerCount}
	key := fmt.Sprintf("%x %#v", sha256.Sum256(source), about)
	checked, err := s.shelf.get(key, len(source), func() (Subject, error) {
		design, problems := load.Design(source.File(), about)
		return Subject{Design: design}, problems.Err()
	})
	if err != nil {
		return Subject{}, err
	}
	design := checked.Design
	setup := rules.Setup{Players: min(max(cmp.Or(asked.Players, draft.PlayerCount), design.Players.Min), design.Players.Max), Options: map[string]string{}}
	compile := func() (Subject, error) {
		return s.shelf.get(fmt.Sprintf("%s %d %q", key, setup.Players, setup.Options), len(source), func() (Subject, error) {
			game, err := load.Game(design, setup)
			if err != nil {
				return Subject{}, err
			}
			return Subject{design, rehearsal.NewGame(game)}, nil
		})
	}
	usual, err := compile()
	if err != nil {
		return Subject{}, err
	}
	for _, option := range usual.Game.Options() {
		if value, given := asked.Options[option.Name]; given && value != option.Default && slices.Contains(option.Values, value) {
			setup.Options[option.Name] = value
		}
	}
	return compile()
}

// These bound a shelf, in subjects and in the bytes of their sources.
const (
	maxShelved      = 48
	maxShelvedBytes = 8 << 20
)

// A shelf keeps the subjects that were used last, so that a step need not compile.
type shelf struct {
	mu    sync.Mutex
	items []shelved // the one used last comes first
}

type shelved struct {
	key  string
	size int
	Subject
}

// get returns the subject with a key, and has build make it if need be.
func (s *shelf) get(key string, size int, build func() (Subject, error)) (subject Subject, err error) {
	s.mu.Lock()
	i := slices.IndexFunc(s.items, func(item shelved) bool { return item.key == key })
	if i >= 0 {
		subject = s.items[i].Subject
	}
	s.mu.Unlock()
	if i < 0 {
		if subject, err = build(); err != nil {
			return Subject{}, err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	kept, bytes := []shelved{{key, size, subject}}, size
	for _, item := range s.items {
		if item.key != key && len(kept) < maxShelved && bytes+item.size <= maxShelvedBytes {
			kept, bytes = append(kept, item), bytes+item.size
		}
	}
	s.items = kept
	return subject, nil
}
