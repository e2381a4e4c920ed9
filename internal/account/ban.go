package account

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
)

const maxReasonLength = 200

// BannedWithID is a subquery that lacks only a user's id, for features that must sort or
// page without banned users.
const BannedWithID = `SELECT 1 FROM bans ban WHERE ban.user_id = `

var errAdmin = refusal.New(refusal.Conflict, "ban_admin", "An administrator cannot be banned. The operator must first take away the role.")

// Ban ends a user's sessions and lets them open no more. They are told the reason,
// which may be empty, when they try. Nothing of theirs is deleted.
func (s *Service) Ban(ctx context.Context, userID, reason string) error {
	reason = strings.TrimSpace(reason)
	if err := refusal.CheckText("The reason", reason, maxReasonLength); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		user, err := Get(ctx, tx, userID)
		switch {
		case err != nil:
			return err
		case user.Role == RoleAdmin:
			return errAdmin
		}
		if err := alter(ctx, tx, userID, `
			INSERT INTO bans (user_id, reason, banned_at, enforced) VALUES ($1, $2, $3, FALSE)
			ON CONFLICT (user_id) DO UPDATE SET reason = $2`, userID, reason, time.Now().UnixMilli()); err != nil {
			return err
		}
		if err := s.OnBan(ctx, tx, userID); err != nil {
			return err
		}
		if user.Guest() {
			// A guest has no other way back in if the ban is lifted.
			return s.suspend(ctx, tx, userID)
		}
		return s.revoke(ctx, tx, userID, "")
	})
}

// suspend announces the end of a banned user's sessions but keeps them, as they sign
// nobody in while the ban lasts.
func (s *Service) suspend(ctx context.Context, tx *store.Tx, userID string) error {
	ids, err := store.Select(ctx, tx, store.Column[string], `SELECT id FROM sessions WHERE user_id = $1`, userID)
	for _, id := range ids {
		tx.AfterCommit(func() { s.OnRevoke(id) })
	}
	return err
}

// Unban lifts a user's ban, if there is one.
func (s *Service) Unban(ctx context.Context, userID string) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if _, err := Get(ctx, tx, userID); err != nil {
			return err
		}
		if err := alter(ctx, tx, userID, `DELETE FROM bans WHERE user_id = $1`, userID); err != nil {
			return err
		}
		return s.OnBan(ctx, tx, userID)
	})
}

// EnforceBans calls eject for each ban until it has succeeded once. So a ban takes
// its whole effect even if another process made it, or a crash came just after.
func (s *Service) EnforceBans(ctx context.Context, eject func(ctx context.Context, userID string) error) error {
	ids, err := store.Select(ctx, s.db, store.Column[string], `SELECT user_id FROM bans WHERE enforced = FALSE`)
	for _, id := range ids {
		failed := eject(ctx, id)
		if failed == nil {
			failed = s.db.Exec(ctx, `UPDATE bans SET enforced = TRUE WHERE user_id = $1`, id)
		}
		err = errors.Join(err, failed)
	}
	return err
}

// checkNotBanned refuses a banned user, with the reason that was given.
func checkNotBanned(ctx context.Context, r store.Reader, userID string) error {
	var reason string
	if err := r.QueryRowContext(ctx, `SELECT reason FROM bans WHERE user_id = $1`, userID).Scan(&reason); err != nil {
		return store.OrMissing(err, nil)
	}
	return refusal.New(refusal.Forbidden, "banned", "%s", strings.TrimSpace("This account is banned.\n"+reason))
}

// A Record is a user as an administrator sees them.
type Record struct {
	User
	CreatedAt int64
	BanReason string
}

// Search finds users by name, address or id, the newest first.
func (s *Service) Search(ctx context.Context, query search.Query, onlyBanned bool) ([]Record, error) {
	// A nickname from before folded_name was kept is folded as far as SQL can.
	const text = `(COALESCE(login || ' ' || email, folded_name, LOWER(name)) || ' ' || LOWER(id))`
	clause, args, err := query.Clause(text, `created_at DESC, id DESC`, onlyBanned)
	if err != nil {
		return nil, err
	}
	return store.Select(ctx, s.db, func(r *Record) []any { return append(r.fields(), &r.CreatedAt, &r.BanReason) }, `
		SELECT `+userColumns+`, created_at, COALESCE(reason, '') FROM users LEFT JOIN bans ON user_id = id
		WHERE (user_id IS NOT NULL OR NOT $1)`+clause, args...)
}
