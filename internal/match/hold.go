package match

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// Hold keeps a guest who has sat in a match from lapsing. It is an account.Hold.
func Hold(ctx context.Context, r store.Reader, guestID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM match_seats WHERE user_id = $1`, guestID)
}
