package server

import (
	"context"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/motion"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/upload"
)

func (s *Server) addMotion(_ context.Context, f *api.Features) error {
	f.Motion = motion.New(s.db, s.cfg.Log)
	f.Accounts.Transfers = append(f.Accounts.Transfers, motion.Transfer)
	f.Accounts.Holds = append(f.Accounts.Holds, match.Hold, room.Hold, catalog.Hold, upload.Hold, motion.Hold)
	s.chores = append(s.chores, f.Motion.Run)
	s.sweeps = append(s.sweeps, f.Motion.Sweep, f.Accounts.LapseGuests)
	return nil
}
