package storetest

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/baize-games/baize/internal/store"
)

// Unpage gives each line of every match's log a row of its own, where SQL can read or spoil it.
func Unpage(t testing.TB, db *store.DB) {
	t.Helper()
	type page struct{ matchID, lines string }
	if err := db.Write(t.Context(), func(ctx context.Context, tx *store.Tx) error {
		pages, err := store.Select(ctx, tx, func(p *page) []any { return []any{&p.matchID, &p.lines} },
			`DELETE FROM match_log WHERE lines <> '' RETURNING match_id, lines`)
		for _, p := range pages {
			for text := range strings.Lines(p.lines) {
				var l struct {
					N, At, Up      int64
					Command, Cards string
					TimedOut, Bot  bool
					Entry          json.RawMessage
				}
				if err := json.Unmarshal([]byte(text), &l); err != nil {
					return err
				}
				if err := tx.Exec(ctx, `
					INSERT INTO match_log (match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry)
					VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
					p.matchID, l.N, l.At, l.Up, l.Command, l.Cards, l.TimedOut, l.Bot, string(l.Entry)); err != nil {
					return err
				}
			}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
}
