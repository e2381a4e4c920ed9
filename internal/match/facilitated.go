package match

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/store"
)

// Facilitated is the id of a match in which one person acts for every seat. It has the
// record and the log of any other, but no room, accounts, bots or clocks, and so no
// [Service] runs it: whoever opened it judges its lines, which count from 1.
type Facilitated string

// Open stores the match, with an empty log.
func (id Facilitated) Open(ctx context.Context, tx *store.Tx, setup Setup) error {
	var secret engine.Secret
	rand.Read(secret[:])
	return tx.Exec(ctx, `
		INSERT INTO matches (id, room_code, game_id, game_version, game_name, options, round_seconds, takeover, secret, started_at, facilitated)
		VALUES ($1, '', $2, $3, $4, $5, 0, FALSE, $6, $7, TRUE)`,
		id, setup.Game.ID, setup.Game.Version, setup.GameName, store.JSON{Of: setup.Options}, secret[:], time.Now().UnixMilli())
}

// Find returns the match's record, which has no seats, and the secret that decides its chance.
func (id Facilitated) Find(ctx context.Context, r store.Reader) (record Record, secret engine.Secret, err error) {
	var stored []byte
	err = r.QueryRowContext(ctx, `SELECT `+recordColumns+`, secret FROM `+recordTables+` WHERE id = $1 AND facilitated`, id).
		Scan(append(record.fields(), &stored)...)
	copy(secret[:], stored)
	return record, secret, store.OrMissing(err, errUnknown)
}

// Append adds a line: JSON that has at least the fields of an [engine.Entry]. It fails if
// the log has that number already.
func (id Facilitated) Append(ctx context.Context, tx *store.Tx, number int, commandID string, entry []byte) error {
	return tx.Exec(ctx, `
		INSERT INTO match_log (match_id, number, made_at, uptime, command_id, card_ids, timed_out, by_bot, entry)
		VALUES ($1, $2, $3, 0, $4, '', FALSE, FALSE, $5)`, id, number, time.Now().UnixMilli(), commandID, string(entry))
}

// Lines returns the lines with the numbers from first to last.
func (id Facilitated) Lines(ctx context.Context, r store.Reader, first, last int) ([][]byte, error) {
	return store.Select(ctx, r, store.Column[[]byte],
		`SELECT entry FROM match_log WHERE match_id = $1 AND number BETWEEN $2 AND $3 ORDER BY number`, id, first, last)
}

// End records how the match ended. It counts in nobody's ratings.
func (id Facilitated) End(ctx context.Context, tx *store.Tx, how Ending, message string) error {
	return tx.Exec(ctx, `UPDATE matches SET ended_at = $1, ending = $2, message = $3 WHERE id = $4`, time.Now().UnixMilli(), how, message, id)
}

// Erase deletes the match and its log.
func (id Facilitated) Erase(ctx context.Context, tx *store.Tx) error {
	if err := tx.Exec(ctx, `DELETE FROM match_log WHERE match_id = $1`, id); err != nil {
		return err
	}
	return tx.Exec(ctx, `DELETE FROM matches WHERE id = $1`, id)
}
