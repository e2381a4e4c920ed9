package catalog

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// What one author may keep, unless a Quota says otherwise.
const (
	DefaultDrafts = 500
	DefaultMiB    = 256
)

// A Quota bounds what one author keeps. A field that is zero has its default.
type Quota struct {
	Drafts int
	MiB    int // of their drafts' revisions, and of the games that they have not withdrawn
}

// checkDrafts refuses an author who has no room for another draft.
func (q Quota) checkDrafts(ctx context.Context, r store.Reader, ownerID string) error {
	var count int
	err := r.QueryRowContext(ctx, `SELECT COUNT(*) FROM drafts WHERE owner_id = $1`, ownerID).Scan(&count)
	if count >= cmp.Or(q.Drafts, DefaultDrafts) {
		return refusal.New(refusal.Conflict, "too_many_drafts", "You have %d drafts. Delete one to make another.", count)
	}
	return err
}

// checkBytes ends a write that has stored rules, and undoes it if their author now keeps too much.
func (q Quota) checkBytes(ctx context.Context, tx *store.Tx, ownerID string) error {
	var bytes int64
	err := tx.QueryRowContext(ctx, `SELECT
		(SELECT COALESCE(SUM(LENGTH(source)), 0) FROM drafts JOIN draft_revisions ON draft_id = id WHERE owner_id = $1) +
		(SELECT COALESCE(SUM(LENGTH(source) + OCTET_LENGTH(design)), 0) FROM games JOIN game_versions ON game_id = id WHERE owner_id = $1 AND NOT archived)`,
		ownerID).Scan(&bytes)
	if most := cmp.Or(q.MiB, DefaultMiB); bytes>>20 >= int64(most) {
		return refusal.New(refusal.Conflict, "rules_quota", "Your drafts and games may take up %d MiB. Delete a draft to make room.", most)
	}
	return err
}
