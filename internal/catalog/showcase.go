package catalog

import (
	"context"
	"encoding/json"
	"math"
	"strings"

	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A showcase is how the gallery shows the latest version of a game.
type showcase struct {
	cover, screenshots string
	emblem             Emblem
}

// save gives bundled games the first places, and the newest of the rest the next.
func (c showcase) save(ctx context.Context, tx *store.Tx, game Game, publishedAt int64) error {
	precedence := publishedAt
	if game.Bundled() {
		precedence = math.MaxInt64
	}
	keywords := []string{game.Name, game.Description}
	for _, texts := range game.Labels {
		keywords = append(keywords, texts[game.Name], texts[game.Description])
	}
	return tx.Exec(ctx, `
		INSERT INTO showcases (game_id, precedence, kind, keywords, cover, screenshots, emblem) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (game_id) DO UPDATE SET precedence = $2, kind = $3, keywords = $4, cover = $5, screenshots = $6, emblem = $7`,
		game.ID, precedence, c.emblem.Kind, search.Fold(strings.Join(keywords, "\n")), c.cover, c.screenshots, store.JSON{Of: c.emblem})
}

// showcaseOlder gives a showcase to each game that has none. The bundled games come last, so
// once one of those has it, a start need not look through all the others.
func (s *Service) showcaseOlder(ctx context.Context) error {
	const shown = `EXISTS (SELECT 1 FROM showcases WHERE showcases.game_id = id)`
	begun, err := store.Exists(ctx, s.db, `SELECT 1 FROM games WHERE owner_id = '' AND `+shown)
	if err != nil {
		return err
	}
	query := `SELECT ` + gameColumns + ` FROM ` + latestVersions + ` WHERE NOT archived AND NOT ` + shown
	if begun {
		query += ` AND owner_id = ''`
	}
	older, err := store.Select(ctx, s.db, (*Game).fields, query+` ORDER BY owner_id DESC`)
	if err != nil {
		return err
	}
	for _, game := range older {
		var c showcase
		var frozen []byte
		var publishedAt int64
		if err := s.readVersion(ctx, game.Ref, "design, published_at", &frozen, &publishedAt); err != nil {
			return err
		}
		// The pictures of a draft that has been edited since may never have been published.
		err := s.db.QueryRowContext(ctx, `SELECT cover, screenshots FROM drafts WHERE owner_id = $1 AND game_id = $2 AND status = $3`,
			game.OwnerID, game.ID, Published).Scan(&c.cover, &c.screenshots)
		if err := store.OrMissing(err, nil); err != nil {
			return err
		}
		c.emblem = frozenEmblem(frozen)
		if err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error { return c.save(ctx, tx, game, publishedAt) }); err != nil {
			return err
		}
	}
	return nil
}

// frozenEmblem is empty for a design that cannot be run, which must not keep the
// server from starting.
func frozenEmblem(frozen []byte) Emblem {
	var design rules.Design
	if json.Unmarshal(frozen, &design) != nil {
		return Emblem{Kind: OtherGame}
	}
	game, err := load.Game(&design, rules.Setup{Players: design.Players.Min})
	if err != nil {
		return Emblem{Kind: OtherGame}
	}
	return emblemOf(&design, game)
}
