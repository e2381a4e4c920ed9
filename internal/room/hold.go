package room

import (
	"context"

	"github.com/baize-games/baize/internal/store"
)

// Hold keeps a guest who is in a room, or whom one remembers, from lapsing. It is an account.Hold.
func Hold(ctx context.Context, r store.Reader, guestID string) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM room_members WHERE user_id = $1 UNION ALL SELECT 1 FROM room_spectators WHERE user_id = $1
		UNION ALL SELECT 1 FROM room_chat WHERE user_id = $1 UNION ALL SELECT 1 FROM room_sanctions WHERE user_id = $1`, guestID)
}
