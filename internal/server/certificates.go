package server

import (
	"context"
	"path/filepath"

	"golang.org/x/crypto/acme/autocert"

	"github.com/baize-games/baize/internal/store"
)

// Certificates returns where to keep what an ACME authority issues. Nodes share theirs, and
// with it the answers to the authority's challenges, which may come to any of them.
func (s *Server) Certificates() autocert.Cache {
	if s.cfg.Database == "" {
		return autocert.DirCache(filepath.Join(s.cfg.Data, "acme"))
	}
	return storedCertificates{s.db}
}

type storedCertificates struct{ db *store.DB }

func (c storedCertificates) Get(ctx context.Context, name string) (data []byte, err error) {
	err = c.db.QueryRowContext(ctx, `SELECT data FROM certificates WHERE name = $1`, name).Scan(&data)
	return data, store.OrMissing(err, autocert.ErrCacheMiss)
}

func (c storedCertificates) Put(ctx context.Context, name string, data []byte) error {
	return c.db.Exec(ctx, `INSERT INTO certificates (name, data) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET data = excluded.data`, name, data)
}

func (c storedCertificates) Delete(ctx context.Context, name string) error {
	return c.db.Exec(ctx, `DELETE FROM certificates WHERE name = $1`, name)
}
