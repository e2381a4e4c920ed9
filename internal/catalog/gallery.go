package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/search"
	"github.com/baize-games/baize/internal/store"
)

// An Exhibit is a game as the gallery shows it.
type Exhibit struct {
	Game
	Author      account.User // zero for a bundled game
	PublishedAt int64
	Cover       string
	Emblem      Emblem
	Listed      bool   // it is in the gallery now
	Unlisted    bool   // by an administrator
	Reason      string // that the administrator gave

	screenshots string
}

// Screenshots returns the paths of the game's pictures.
func (e Exhibit) Screenshots() []string { return strings.Fields(e.screenshots) }

func (e *Exhibit) fields() []any {
	return append(e.Game.fields(), &e.PublishedAt, &e.Cover, &e.screenshots, store.JSON{Of: &e.Emblem}, &e.Listed, &e.Unlisted, &e.Reason)
}

// exhibits returns a page of the games for which a condition holds.
func (s *Service) exhibits(ctx context.Context, query search.Query, condition string, args ...any) ([]Exhibit, error) {
	clause, args, err := query.Clause("keywords", "precedence DESC, showcases.game_id", args...)
	if err != nil {
		return nil, err
	}
	page, err := store.Select(ctx, s.db, (*Exhibit).fields, `
		SELECT `+gameColumns+`, published_at, cover, screenshots, emblem, `+offered+`, reason IS NOT NULL, COALESCE(reason, '')
		FROM `+latestVersions+` JOIN showcases ON showcases.game_id = id LEFT JOIN unlistings ON unlistings.game_id = id
		WHERE NOT archived AND `+condition+clause, args...)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(page))
	for i, exhibit := range page {
		ids[i] = exhibit.OwnerID
	}
	authors, err := account.GetAll(ctx, s.db, ids)
	for i := range page {
		page[i].Author = authors[page[i].OwnerID]
	}
	return page, err
}

// Gallery searches the games that are offered to everyone: the bundled ones by id,
// then the rest with the newest first. An empty kind stands for any.
func (s *Service) Gallery(ctx context.Context, query search.Query, kind Kind) ([]Exhibit, error) {
	return s.exhibits(ctx, query, offered+` AND $1 IN ('', kind)`, kind)
}

// GalleryOf is Gallery for one author's games, or with an empty id the bundled ones.
func (s *Service) GalleryOf(ctx context.Context, query search.Query, authorID string) ([]Exhibit, error) {
	return s.exhibits(ctx, query, offered+` AND owner_id = $1`, authorID)
}

// Own searches a user's games, or only those that are not in the gallery.
func (s *Service) Own(ctx context.Context, query search.Query, userID string, onlyUnlisted bool) ([]Exhibit, error) {
	return s.exhibits(ctx, query, owned+` AND NOT ($2 AND `+offered+`)`, userID, onlyUnlisted)
}

// Exhibit returns a game that is in the gallery, or is the user's own.
func (s *Service) Exhibit(ctx context.Context, userID, gameID string) (Exhibit, error) {
	found, err := s.exhibits(ctx, search.Query{Limit: 1}, `(`+offered+` OR `+owned+`) AND id = $2`, userID, gameID)
	if len(found) == 0 {
		return Exhibit{}, cmp.Or(err, error(errUnknownGame))
	}
	return found[0], err
}
