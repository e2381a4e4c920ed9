package catalog

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// Hold keeps a guest who has a draft or a game from lapsing. It is an account.Hold.
func Hold(ctx context.Context, r store.Reader, guestID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM drafts WHERE owner_id = $1 UNION ALL SELECT 1 FROM games WHERE owner_id = $1`, guestID)
}
