// Package catalog keeps drafts, and the games that are published from them.
//
// A draft is whatever its author last saved, finished or not. Publishing checks
// it, plays it at random, and freezes the design that it lowers to as a new version
// of a game. Matches name that version, so nothing that an author or a later release
// does to the source can change a match that has begun.
//
// The gallery is the games that are offered to everyone.
package catalog

import (
	"context"
	"sync"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/rules"
)

var (
	errUnknownGame = refusal.New(refusal.Unknown, "unknown_rule", "There is no such game.")
	errArchived    = refusal.New(refusal.Conflict, "rule_archived", "The author has withdrawn this game.")
)

// A Ref names one version of a game.
type Ref struct {
	ID      string
	Version int
}

// A Game is the latest version of a game, as a list shows it.
type Game struct {
	Ref
	OwnerID     string // empty for a bundled game
	Name        string
	Description string
	PlayerCount int // the usual number
	Players     rules.Range
	Labels      Labels
}

// Labels translates what is shown of a game outside its matches: its name, its
// description and its options. It goes by language, and then by the original.
type Labels map[string]map[string]string

// Bundled reports whether the game came with the server.
func (g Game) Bundled() bool { return g.OwnerID == "" }

const (
	gameColumns    = `id, games.version, owner_id, name, description, player_count, min_players, max_players, labels`
	latestVersions = `games JOIN game_versions ON game_versions.game_id = id AND game_versions.version = games.version`

	// offered holds for a game that its author lists, unless an administrator has
	// unlisted the one or banned the other.
	offered  = `(games.listed AND NOT ` + unlisted + ` AND NOT EXISTS (` + account.BannedWithID + `games.owner_id))`
	unlisted = `EXISTS (SELECT 1 FROM unlistings word WHERE word.game_id = games.id)`
	// owned holds for the games of the user $1. A stranger's id is empty, like a bundled game's owner.
	owned = `(owner_id = $1 AND owner_id <> '')`

	// ListedWithID is a subquery for a game that is in the gallery, and lacks only its id.
	ListedWithID = `SELECT 1 FROM games WHERE ` + offered + ` AND NOT games.archived AND games.id = `
)

// maxList bounds a list of games that has no pages.
const maxList = 1000

func (g *Game) fields() []any {
	return []any{&g.ID, &g.Version, &g.OwnerID, &g.Name, &g.Description, &g.PlayerCount, &g.Players.Min, &g.Players.Max, store.JSON{Of: &g.Labels}}
}

// Service stores drafts and games. Set its exported fields before using it.
type Service struct {
	Quota Quota

	db   *store.DB
	pool *pool.Pool
	// A write that changes a game must touch its id, or its owner's.
	standings store.Memo[standing]

	mu       sync.Mutex
	compiled map[table]Playable
}

// New returns a Service, which checks and tries out drafts in the given pool.
func New(db *store.DB, pool *pool.Pool) *Service {
	return &Service{db: db, pool: pool, compiled: map[table]Playable{}}
}

// List returns the games that a user can host: the bundled ones by id, then the rest
// with the newest first. Past maxList, the oldest of other people's are left out.
func (s *Service) List(ctx context.Context, userID string) ([]Game, error) {
	return store.Select(ctx, s.db, (*Game).fields, `SELECT `+gameColumns+` FROM `+latestVersions+` WHERE id IN (
			SELECT id FROM `+latestVersions+` WHERE (`+offered+` OR `+owned+`) AND NOT archived
			ORDER BY owner_id IN ('', $1) DESC, published_at DESC LIMIT $2)
		ORDER BY owner_id <> '', CASE WHEN owner_id = '' THEN 0 ELSE published_at END DESC, id`, userID, maxList)
}

// A standing is a game, with what decides who can host it.
type standing struct {
	Game
	offered, archived bool
}

// Hostable returns a game if the user can open a room for it.
func (s *Service) Hostable(ctx context.Context, userID, gameID string) (Game, error) {
	g, err := s.standings.Get(s.db, gameID, func() (store.Fact[standing], error) {
		var g standing
		err := s.db.QueryRowContext(ctx, `SELECT `+gameColumns+`, `+offered+`, archived FROM `+latestVersions+` WHERE id = $1`, gameID).
			Scan(append(g.fields(), &g.offered, &g.archived)...)
		return store.Fact[standing]{Answer: g, Keys: []string{g.ID}, Subjects: []string{g.ID, g.OwnerID}}, err
	})
	switch {
	case err != nil:
		return Game{}, store.OrMissing(err, errUnknownGame)
	case !g.offered && (g.Bundled() || g.OwnerID != userID):
		return Game{}, errUnknownGame
	case g.archived:
		return g.Game, errArchived
	}
	return g.Game, nil
}

// CheckPublished refuses a game that has been archived.
func (s *Service) CheckPublished(ctx context.Context, r store.Reader, gameID string) (err error) {
	g, known := s.standings.Known(r, gameID)
	if !known {
		g.archived, err = store.Exists(ctx, r, `SELECT 1 FROM games WHERE id = $1 AND archived`, gameID)
	}
	if g.archived {
		return errArchived
	}
	return err
}

// readVersion scans the given columns of one version.
func (s *Service) readVersion(ctx context.Context, ref Ref, columns string, into ...any) error {
	err := s.db.QueryRowContext(ctx, `SELECT `+columns+` FROM game_versions WHERE game_id = $1 AND version = $2`,
		ref.ID, ref.Version).Scan(into...)
	return store.OrMissing(err, errUnknownGame)
}

// Source returns what a version was made from.
func (s *Service) Source(ctx context.Context, ref Ref) (source Source, err error) {
	err = s.readVersion(ctx, ref, "source", (*[]byte)(&source))
	return source, err
}

// HowToPlay is the text of a version's Guide in one language.
func (s *Service) HowToPlay(ctx context.Context, ref Ref, language string) (string, error) {
	guide, err := s.Guide(ctx, ref)
	return guide.In(language), err
}

// Transfer gives a guest's drafts and games to the user they signed in as.
func (s *Service) Transfer(ctx context.Context, tx *store.Tx, guestID, userID string) error {
	if err := tx.Exec(ctx, `UPDATE drafts SET owner_id = $1 WHERE owner_id = $2`, userID, guestID); err != nil {
		return err
	}
	tx.Touch(guestID)
	return tx.Exec(ctx, `UPDATE games SET owner_id = $1 WHERE owner_id = $2`, userID, guestID)
}
