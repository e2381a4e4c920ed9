package lab

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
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

// AtTable runs work on one of a user's drafts as last saved, in the setup nearest to the
// one given. A user has one slot of the pool at a time, and work must heed its context.
func (s *Service) AtTable(ctx context.Context, userID, draftID string, setup rules.Setup, work func(context.Context, *rehearsal.Game) error) error {
	draft, err := s.games.Draft(ctx, userID, draftID)
	if err != nil {
		return err
	}
	waiting, cancel := context.WithTimeoutCause(ctx, tableWait, errTableBusy)
	defer cancel()
	err = s.pool.Do(waiting, userID, func() error {
		game, err := s.compile(ctx, draft, setup)
		if err != nil {
			return err
		}
		playing, cancel := context.WithTimeout(ctx, tableTime)
		defer cancel()
		if err = work(playing, game); errors.Is(err, context.DeadlineExceeded) {
			return errTableSlow
		}
		return err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return context.Cause(waiting)
	}
	return err
}

// compile passes over what the rules do not have, as they may have been edited since the
// setup was chosen.
func (s *Service) compile(ctx context.Context, draft catalog.Draft, asked rules.Setup) (*rehearsal.Game, error) {
	source, err := s.games.DraftSource(ctx, draft, draft.Revision)
	if err != nil {
		return nil, err
	}
	about := load.About{Name: draft.Name, Players: draft.PlayerCount}
	key := fmt.Sprintf("%x %#v", sha256.Sum256(source), about)
	design, err := s.designs.get(key, len(source), func() (*rules.Design, error) {
		design, problems := load.Design(source.File(), about)
		return design, problems.Err()
	})
	if err != nil {
		return nil, err
	}
	players := min(max(cmp.Or(asked.Players, draft.PlayerCount), design.Players.Min), design.Players.Max)
	setup := rules.Setup{Players: players, Options: map[string]string{}}
	compile := func() (*rehearsal.Game, error) {
		key := fmt.Sprintf("%s %d %q", key, setup.Players, setup.Options)
		return s.compiled.get(key, len(source), func() (*rehearsal.Game, error) { return rehearsal.Load(design, setup) })
	}
	usual, err := compile()
	if err != nil {
		return nil, err
	}
	for _, option := range usual.Options() {
		if value, given := asked.Options[option.Name]; given && value != option.Default && slices.Contains(option.Values, value) {
			setup.Options[option.Name] = value
		}
	}
	return compile()
}
