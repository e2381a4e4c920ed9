package upload

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// Hold keeps a guest who has sent a picture from lapsing. It is an account.Hold.
func Hold(ctx context.Context, r store.Reader, guestID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM upload_holders WHERE user_id = $1`, guestID)
}
