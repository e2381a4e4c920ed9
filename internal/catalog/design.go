package catalog

import (
	"context"
	"encoding/json"

	"github.com/baize-games/baize/rules"
)

// A Design is checked rules, for a playtest.
type Design struct {
	*rules.Design
	PlayerCount int    // the usual number
	Text        []byte // that it was made from, or nil if that was not rule text
}

func newDesign(game Game, design *rules.Design, source Source) Design {
	named := *design
	named.Name = game.Name
	d := Design{Design: &named, PlayerCount: game.PlayerCount}
	if source.IsText() {
		d.Text = source.File()
	}
	return d
}

// DraftDesign checks one of a user's drafts as Publish does, but does not play it.
func (s *Service) DraftDesign(ctx context.Context, userID, draftID string) (design Design, err error) {
	draft, err := s.Draft(ctx, userID, draftID)
	if err != nil {
		return Design{}, err
	}
	err = s.withSource(ctx, draft, func(source Source) error {
		v, _, err := freeze(draft, source)
		if err == nil {
			design = newDesign(v.Game, v.lowered, source)
		}
		return err
	})
	return design, err
}

// GameDesign returns the latest version of a game that the user can host.
func (s *Service) GameDesign(ctx context.Context, userID, gameID string) (Design, error) {
	game, err := s.Hostable(ctx, userID, gameID)
	if err != nil {
		return Design{}, err
	}
	var frozen, source []byte
	if err := s.readVersion(ctx, game.Ref, "design, source", &frozen, &source); err != nil {
		return Design{}, err
	}
	var design rules.Design
	if err := json.Unmarshal(frozen, &design); err != nil {
		return Design{}, broken{err}
	}
	return newDesign(game, &design, source), nil
}
