package catalog

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
)

const maxReasonLength = 200

// overseen holds for the games that are an administrator's business. One that its
// author keeps to themselves is not.
const overseen = `(games.listed OR ` + unlisted + `)`

var errUnlisted = refusal.New(refusal.Forbidden, "rule_unlisted", "An administrator has unlisted this game. You can still publish it for yourself.")

// Overseen searches the games that their authors list, and those that an
// administrator has unlisted.
func (s *Service) Overseen(ctx context.Context, query search.Query, onlyUnlisted bool) ([]Exhibit, error) {
	return s.exhibits(ctx, query, overseen+` AND (reason IS NOT NULL OR NOT $1)`, onlyUnlisted)
}

// Unlist takes a game out of the gallery until Relist, whatever its author does. The
// author is shown the reason, and can still host it. No room or match is touched.
func (s *Service) Unlist(ctx context.Context, gameID, reason string) error {
	reason = strings.TrimSpace(reason)
	if err := refusal.CheckText("The reason", reason, maxReasonLength); err != nil {
		return err
	}
	return s.oversee(ctx, gameID, `
		INSERT INTO unlistings (game_id, reason, unlisted_at) VALUES ($1, $2, $3)
		ON CONFLICT (game_id) DO UPDATE SET reason = $2`, gameID, reason, time.Now().UnixMilli())
}

// Relist undoes Unlist, and leaves it to the author again whether the game is listed.
func (s *Service) Relist(ctx context.Context, gameID string) error {
	return s.oversee(ctx, gameID, `DELETE FROM unlistings WHERE game_id = $1`, gameID)
}

func (s *Service) oversee(ctx context.Context, gameID, statement string, args ...any) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if found, err := store.Exists(ctx, tx, `SELECT 1 FROM games WHERE id = $1 AND `+overseen, gameID); !found {
			return cmp.Or(err, error(errUnknownGame))
		}
		tx.Touch(gameID)
		return tx.Exec(ctx, statement, args...)
	})
}

// checkListable refuses a game that an administrator has unlisted, and the same
// author's copy of one.
func checkListable(ctx context.Context, r store.Reader, draft Draft, source []byte) error {
	found, err := store.Exists(ctx, r, `
		SELECT 1 FROM unlistings JOIN games ON id = unlistings.game_id JOIN game_versions ON game_versions.game_id = id
		WHERE owner_id = $1 AND (id = $2 OR source = $3)`, draft.OwnerID, draft.GameID, source)
	if found {
		return errUnlisted
	}
	return err
}
