package server

import (
	"context"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/world"
)

// WorldConfig is what an operator decides about the world.
type WorldConfig struct {
	Content *world.Content // the default, if nil
}

func (s *Server) addWorld(ctx context.Context, f *api.Features) (err error) {
	content := s.cfg.World.Content
	if content == nil {
		content = world.DefaultContent()
	}
	if f.World, err = world.New(ctx, s.db, s.node, content, s.cfg.Log); err != nil {
		return err
	}
	s.chores = append(s.chores, f.World.RunCalendar, f.World.RunNews)
	s.sweeps = append(s.sweeps, f.World.Sweep)
	f.Accounts.Transfers = append(f.Accounts.Transfers, f.World.Transfer)
	f.Accounts.Holds = append(f.Accounts.Holds, world.HasCharacter)
	return nil
}
