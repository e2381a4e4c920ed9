package room

import (
	"context"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
)

// GameIDs is a subquery for the games that have a room.
const GameIDs = `SELECT game_id FROM rooms`

// Export is an account.Export. Of a chat it gives the user's own lines.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	return to.Tables(ctx, userID,
		account.Table{File: "rooms/seats.json", Query: `
			SELECT code, game_id, game_name, ready, joined_at FROM room_members JOIN rooms ON id = room_id WHERE user_id = $1`},
		account.Table{File: "rooms/watching.json", Query: `SELECT code, game_name FROM room_spectators JOIN rooms ON id = room_id WHERE user_id = $1`},
		account.Table{File: "rooms/sanctions.json", Query: `SELECT code, kind FROM room_sanctions JOIN rooms ON id = room_id WHERE user_id = $1`},
		account.Table{File: "rooms/chat.json", Query: `
			SELECT code, name, text, said_at FROM room_chat JOIN rooms ON id = room_id WHERE user_id = $1 ORDER BY said_at`},
	)
}

// Erase is an account.Erasure. The user leaves as anyone does, so it must come before
// the erasure of matches. Their lines of chat are blanked, as clients know lines by number.
func (s *Service) Erase(ctx context.Context, userID string) error {
	if err := s.Leave(ctx, userID); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		tx.Touch(userID)
		return tx.ExecEach(ctx, []string{
			`UPDATE room_chat SET user_id = '', message_id = '', text = '…', name = '` + account.DeletedName + `' WHERE user_id = $1`,
			`DELETE FROM room_spectators WHERE user_id = $1`,
			`DELETE FROM room_sanctions WHERE user_id = $1`,
		}, userID)
	})
}
