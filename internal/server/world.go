package server

import (
	"context"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/world"
)

// WorldConfig is what an operator decides about the world.
type WorldConfig struct{}

func (s *Server) addWorld(_ context.Context, f *api.Features) error {
	f.World = new(world.Service)
	return nil
}
