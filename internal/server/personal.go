package server

import (
	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/career"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/lab"
	"github.com/baize-games/baize/internal/limit"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/motion"
	"github.com/baize-games/baize/internal/room"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/internal/world"
)

// StoredExports returns the parts of an account's export, which need only the database and no server.
func StoredExports() []account.Export {
	return []account.Export{room.Export, match.Export, career.Export, catalog.Export, lab.Export, upload.Export, world.Export, motion.ExportAccount}
}

// addPersonalData has every feature take part in exporting and deleting accounts, and sets the quotas and shared limits.
func (s *Server) addPersonalData(f *api.Features, quotas Quotas) {
	f.Accounts.Exports = StoredExports()
	// Some of these say which must come before them.
	f.Accounts.Erasures = []account.Erasure{
		f.Rooms.Erase, f.Matches.Erase, f.Careers.Erase, f.Lab.Erase, f.World.Erase, f.Motion.Erase,
		f.Games.Erasure(match.GameIDs, room.GameIDs), f.Uploads.Erase,
	}
	if f.Node.HasPeers() {
		f.Ledger = limit.NewLedger(s.db)
		s.sweeps = append(s.sweeps, f.Ledger.Sweep)
	}
	f.Games.Quota, f.Uploads.MaxMiB = quotas.Rules, quotas.PicturesMiB
	f.Lab.MaxOpen, f.Lab.MaxOpenPerUser = quotas.Playtests, quotas.UserPlaytests
}
