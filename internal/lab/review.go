package lab

import (
	"context"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// subjectReview has the other nodes look whether their jobs are still wanted.
const subjectReview = "playtests"

// stopUnwanted has every node stop the jobs that have been cancelled or deleted.
func (s *Service) stopUnwanted(ctx context.Context) {
	s.node.Tell(subjectReview, nil)
	s.catchUp(context.WithoutCancel(ctx))
}

// catchUp is a review whose failure is left to the next gap or sweep.
func (s *Service) catchUp(ctx context.Context) {
	if err := s.review(ctx); err != nil {
		s.log.Warn("cannot review the playtests", "err", err)
		s.node.Missed()
	}
}

// review stops this node's jobs that are no longer wanted, and ends those that no node is running.
func (s *Service) review(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	type open struct {
		id       string
		unwanted bool
	}
	jobs, err := store.Select(ctx, s.db, func(j *open) []any { return []any{&j.id, &j.unwanted} }, `
		SELECT id, unwanted FROM playtests
		WHERE ended_at = 0 AND (node_id = $1 OR node_id NOT IN (SELECT id FROM nodes))`, s.node.ID())
	if err != nil {
		return err
	}
	wanted := map[string]bool{}
	var orphans []string
	for _, j := range jobs {
		if wanted[j.id] = !j.unwanted; s.stops[j.id] == nil {
			orphans = append(orphans, j.id)
		}
	}
	for id, stop := range s.stops {
		if !wanted[id] {
			stop(nil)
		}
	}
	if orphans == nil {
		return nil
	}
	return s.write(ctx, func(ctx context.Context, tx *store.Tx) error {
		for _, id := range orphans {
			if err := tx.Exec(ctx, `
				UPDATE playtests SET status = CASE WHEN unwanted THEN $2 ELSE $3 END, ended_at = $4 WHERE id = $1 AND ended_at = 0`,
				id, Cancelled, Interrupted, time.Now().UnixMilli()); err != nil {
				return err
			}
		}
		return trim(ctx, tx)
	})
}
