package server

import "github.com/baize-games/baize/internal/api"

// addPersonalData has every feature take part in exporting and deleting accounts, and sets the quotas.
func (s *Server) addPersonalData(f *api.Features, quotas Quotas) {
	f.Lab.MaxOpen, f.Lab.MaxOpenPerUser = quotas.Playtests, quotas.UserPlaytests
}
