package server

import (
	"context"
	"time"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/twin"
)

func (s *Server) addTwins(_ context.Context, f *api.Features) error {
	twins := twin.New(s.db, s.node, f.Games, s.botPool, s.cfg.Log)
	f.Twins = twins
	s.chores = append(s.chores, twins.Run)
	s.sweeps = append(s.sweeps, func(ctx context.Context) error { return twins.Sweep(ctx, time.Now()) })
	return nil
}
