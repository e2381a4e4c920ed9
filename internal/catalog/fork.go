package catalog

import (
	"context"
	"encoding/json"

	"github.com/baize-games/baize/rules"
)

// Fork gives a user a new draft with the published source, words and pictures of a
// game that they can see. An empty name stands for the game's.
func (s *Service) Fork(ctx context.Context, userID, gameID, name string) (Draft, error) {
	game, err := s.Exhibit(ctx, userID, gameID)
	if err != nil {
		return Draft{}, err
	}
	draft := Draft{Name: game.Name, PlayerCount: max(game.PlayerCount, minPlayerCount), Cover: game.Cover, screenshots: game.screenshots}
	if draft.Guide, err = s.Guide(ctx, game.Ref); err != nil {
		return Draft{}, err
	}
	var source, frozen []byte
	if err := s.readVersion(ctx, game.Ref, "source, design", &source, &frozen); err != nil {
		return Draft{}, err
	}
	// A draft's description overrules that of its rules, so one that came from them is left there.
	var design rules.Design
	if json.Unmarshal(frozen, &design) != nil || design.Description != game.Description {
		draft.Description = game.Description
	}
	return s.create(ctx, userID, draft, Edit{Name: name, Source: source})
}

// CopyDraft gives a user a new draft like one of theirs, but for an edit. The copy has
// no game, and none of the original's revisions.
func (s *Service) CopyDraft(ctx context.Context, userID, id string, edit Edit) (Draft, error) {
	draft, err := s.Draft(ctx, userID, id)
	if err != nil {
		return Draft{}, err
	}
	if edit.Source == nil {
		if edit.Source, err = s.DraftSource(ctx, draft, draft.Revision); err != nil {
			return Draft{}, err
		}
	}
	return s.create(ctx, userID, draft, edit)
}
