package server

import (
	"context"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/twin"
)

func (s *Server) addTwins(_ context.Context, f *api.Features) error {
	f.Twins = new(twin.Service)
	return nil
}
