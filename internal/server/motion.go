package server

import (
	"context"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/motion"
)

func (s *Server) addMotion(_ context.Context, f *api.Features) error {
	f.Motion = new(motion.Service)
	return nil
}
