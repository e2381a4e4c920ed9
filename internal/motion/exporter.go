package motion

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

const (
	partRows = 500
	// leaseTime can be short, as each part renews the lease and losing one costs only that part.
	leaseTime = 3 * time.Second
	// pollEvery is how soon an export is found when its lease has run out.
	pollEvery = time.Second
	// maxLeases is when an export is given up, so that one that cannot be built is not tried for ever.
	maxLeases = 10
)

// A job is an export under a lease. Each part is committed together with the place to go
// on from, and only under the latest lease, so whoever takes over after a crash or a stall
// neither repeats nor skips a row.
type job struct {
	Export
	userID string
	after  string
	lease  int
}

func (s *Service) wake() {
	select {
	case s.queued <- struct{}{}:
	default:
	}
}

// Run builds exports until ctx is done. Any number of servers may run it on one database.
func (s *Service) Run(ctx context.Context) {
	for {
		j, err := s.claim(ctx)
		for err == nil && j.State == Pending {
			err = s.advance(ctx, &j)
		}
		if err == nil {
			continue
		}
		// There are no rows if there is nothing to do, or if the export is no longer ours.
		// An outage is not this loop's to report every second.
		if !errors.Is(err, sql.ErrNoRows) && !errors.Is(err, store.ErrUnavailable) && ctx.Err() == nil {
			s.log.Error("cannot export", "export", j.ID, "err", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-s.queued:
		case <-time.After(pollEvery):
		}
	}
}

// claim takes a lease on the oldest export that nobody is building. It looks before it
// writes, so that an idle server writes nothing.
func (s *Service) claim(ctx context.Context) (j job, err error) {
	const free = `state = 'pending' AND leased_until <= $1 AND expires_at > $1`
	if err := s.db.QueryRowContext(ctx, `SELECT id FROM motion_exports WHERE `+free+` ORDER BY created_at LIMIT 1`, now()).Scan(&j.ID); err != nil {
		return job{}, err
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if err := tx.QueryRowContext(ctx, `
			UPDATE motion_exports SET leases = leases + 1, leased_until = $2 WHERE id = $3 AND `+free+`
			RETURNING `+exportColumns+`, user_id, resume_after, leases`,
			now(), after(leaseTime), j.ID).Scan(append(j.fields(), &j.userID, &j.after, &j.lease)...); err != nil || j.lease <= maxLeases {
			return err
		}
		j.State, j.ExpiresAt = Failed, after(exportLifetime)
		return j.record(ctx, tx)
	})
	return j, err
}

// advance writes a job's next part. After an error the job must be dropped.
func (s *Service) advance(ctx context.Context, j *job) error {
	user, err := account.Get(ctx, s.db, j.userID)
	if err != nil {
		return err
	}
	page, err := s.History(ctx, j.userID, Query{Filter: j.Filter, After: j.after, Limit: partRows})
	if err != nil {
		return err
	}
	firstRow := j.Rows
	part, err := csvPart(user.Name, page.Sessions, firstRow == 0)
	if err != nil {
		return err
	}
	j.Rows, j.after = firstRow+len(page.Sessions), page.Next
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if page.Next == "" {
			j.State, j.ExpiresAt = Ready, after(exportLifetime)
		}
		if err := j.record(ctx, tx); err != nil || len(part) == 0 {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO motion_export_parts (export_id, first_row, content) VALUES ($1, $2, $3)`, j.ID, firstRow, part)
	})
}

// record stores a job's progress and renews its lease, unless a later one has been given.
func (j *job) record(ctx context.Context, tx *store.Tx) error {
	return tx.QueryRowContext(ctx, `
		UPDATE motion_exports SET state = $1, written = $2, resume_after = $3, expires_at = $4, leased_until = $5
		WHERE id = $6 AND leases = $7 RETURNING id`,
		j.State, j.Rows, j.after, j.ExpiresAt, after(leaseTime), j.ID, j.lease).Scan(&j.ID)
}
