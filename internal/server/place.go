package server

import (
	"context"
	"errors"
	"io"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/store"
)

// A place is a database, and the right to serve it: a data folder's claim, or a lease.
type place struct {
	db    *store.DB
	node  *cluster.Node
	claim io.Closer // nil with a lease
}

func takePlace(ctx context.Context, cfg Config) (p place, err error) {
	switch {
	case cfg.Database == "" && cfg.NATS != "":
		return p, errors.New("--nats needs --database, as nodes cannot share a data folder")
	case cfg.Database == "":
		p.node = cluster.Alone()
		if p.claim, err = store.Claim(cfg.Data); err != nil {
			return p, err
		}
		if p.db, err = store.Open(ctx, cfg.Data); err != nil {
			return p, errors.Join(err, p.claim.Close())
		}
		return p, nil
	case !store.IsURL(cfg.Database): // or it would be taken for a folder
		return p, errors.New("--database must be a URL such as postgres://USER:PASSWORD@HOST/NAME")
	}
	if p.db, err = store.Open(ctx, cfg.Database); err != nil {
		return p, err
	}
	if p.node, err = cluster.Join(ctx, cluster.Config{Database: cfg.Database, NATS: cfg.NATS, Lease: cfg.Lease, Log: cfg.Log}); err != nil {
		return p, errors.Join(err, p.db.Close())
	}
	return p, nil
}

func (p place) leave() error {
	p.node.Close()
	if p.claim == nil {
		return p.db.Close()
	}
	return errors.Join(p.db.Close(), p.claim.Close())
}
