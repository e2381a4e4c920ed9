package twin

import (
	"context"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

// runUp is how many events are applied at least on the way to a table, as a checkpoint does
// not have the latest steps that a table shows.
const runUp = 32

// Latest stands for whatever version a twin is at.
const Latest = -1

// A Table is a twin at one version, to be drawn.
type Table struct {
	Version int
	State   paper.State
	Pieces  []paper.Piece
	View    *match.View // nil before the start
}

// Table returns a twin at a version, as a spectator sees it. The facilitator may ask for a
// player's view, which has the actions of their prompt.
func (s *Service) Table(ctx context.Context, pass Pass, version int, playerID string) (Table, error) {
	if err := pass.facilitates(); err != nil && playerID != "" {
		return Table{}, err
	}
	found, err := find(ctx, s.db, s.games, pass.ID)
	switch {
	case err != nil:
		return Table{}, plainly(err)
	case version == Latest:
		version = found.version
	case version > found.version:
		return Table{}, refusal.New(refusal.Unknown, "unknown_version", "The game has got only as far as version %d.", found.version)
	}
	t, recovery, err := found.recover(ctx, s.db, version-runUp, version)
	if err != nil {
		return Table{}, plainly(err)
	}
	table := Table{Version: version, State: t.State(), Pieces: t.Pieces()}
	if t.Match() == nil {
		return table, nil
	}
	viewer, seats := engine.Spectator, make([]match.Seat, len(table.State.Players))
	for i, p := range table.State.Players {
		if seats[i] = (match.Seat{UserID: p.ID, Name: p.Name}); p.ID == playerID {
			viewer = engine.Seat(i)
		}
	}
	if playerID != "" && viewer == engine.Spectator {
		return Table{}, refusal.New(refusal.Unknown, "unknown_player", "There is no player %.32q.", playerID)
	}
	game, err := s.games.Load(ctx, found.Game, rules.Setup{Players: len(seats), Options: found.Options})
	view := match.NewSketch(t.Game(), t.Match(), seats).View(viewer)
	view.ID, view.Game, view.GameName, view.Version, view.Assets = found.ID, found.Game, found.GameName, version, game.Assets
	if recovery.Checkpoint > 0 {
		view.Recent = slices.DeleteFunc(view.Recent, func(step match.Step) bool { return step.Seat == engine.Table && step.Events == nil })
	}
	for i := range view.Prompts {
		view.Prompts[i].Seconds = 0 // paper has no clock
	}
	table.View = &view
	return table, err
}
