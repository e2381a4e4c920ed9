package catalog

import (
	"context"
	"fmt"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/upload"
)

// noOwner owns the games of deleted authors. An empty id would make them bundled.
const noOwner = "deleted"

// Export is an account.Export. Each revision and each version is a rule file.
func Export(ctx context.Context, to *account.Archive, userID string) error {
	if err := to.Tables(ctx, userID,
		account.Table{File: "drafts/drafts.json", Query: `
			SELECT id, name, player_count, description, introduction, introduction_zh, markdown, cover, screenshots,
				status, game_id, revision, created_at, updated_at
			FROM drafts WHERE owner_id = $1 ORDER BY created_at`},
		account.Table{File: "games/games.json", Query: `
			SELECT id, game_versions.version, name, description, introduction, introduction_zh, published_at, listed, archived, reason AS unlisted_for
			FROM games JOIN game_versions ON game_versions.game_id = id LEFT JOIN unlistings ON unlistings.game_id = id
			WHERE owner_id = $1 ORDER BY published_at`},
	); err != nil {
		return err
	}
	if err := exportSources(ctx, to, userID, "drafts", `SELECT id, number FROM drafts JOIN draft_revisions ON draft_id = id WHERE owner_id = $1`,
		`SELECT source FROM draft_revisions WHERE draft_id = $1 AND number = $2`); err != nil {
		return err
	}
	return exportSources(ctx, to, userID, "games", selectVersionsOf, `SELECT source FROM game_versions WHERE game_id = $1 AND version = $2`)
}

const selectVersionsOf = `SELECT id, game_versions.version FROM games JOIN game_versions ON game_id = id WHERE owner_id = $1`

func refFields(r *Ref) []any { return []any{&r.ID, &r.Version} }

// exportSources reads one source at a time, as together they can be very large.
func exportSources(ctx context.Context, to *account.Archive, userID, folder, selectAll, selectSource string) error {
	refs, err := store.Select(ctx, to, refFields, selectAll, userID)
	for i := 0; i < len(refs) && err == nil; i++ {
		var source Source
		if err = to.QueryRowContext(ctx, selectSource, refs[i].ID, refs[i].Version).Scan((*[]byte)(&source)); err == nil {
			extension := "json"
			if source.IsText() {
				extension = "star"
			}
			err = to.File(fmt.Sprintf("%s/%s/%d.%s", folder, refs[i].ID, refs[i].Version, extension), source.File())
		}
		err = store.OrMissing(err, nil) // a revision may have been thinned meanwhile
	}
	return err
}

// Erasure returns an account.Erasure, which deletes a user's drafts and games. It must come
// before the erasure of uploads.
//
// A game in any of the inUse subqueries, which select a game_id and have no condition, is
// withdrawn instead. It keeps only its name and its frozen designs, by which others replay their matches.
func (s *Service) Erasure(inUse ...string) account.Erasure {
	unused := `SELECT id FROM games WHERE owner_id = $1`
	for _, subquery := range inUse {
		unused += ` AND NOT EXISTS (` + subquery + ` WHERE game_id = games.id)`
	}
	const all = `SELECT id FROM games WHERE owner_id = $1`
	return func(ctx context.Context, userID string) error {
		// Others may be showing the pictures of a game that is in use, or that they could fork.
		if err := s.keepPictures(ctx, userID, selectVersionsOf+` AND (listed OR id NOT IN (`+unused+`))`); err != nil {
			return err
		}
		return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
			tx.Touch(userID)
			return tx.ExecEach(ctx, []string{
				`DELETE FROM drafts WHERE owner_id = $1`,
				`DELETE FROM unlistings WHERE game_id IN (` + all + `)`,
				`DELETE FROM showcases WHERE game_id IN (` + unused + `)`,
				`DELETE FROM game_versions WHERE game_id IN (` + unused + `)`,
				`DELETE FROM games WHERE id IN (` + unused + `)`,
				`UPDATE showcases SET keywords = '', cover = '', screenshots = '' WHERE game_id IN (` + all + `)`,
				`UPDATE game_versions SET description = '', introduction = '', introduction_zh = '', source = '""' WHERE game_id IN (` + all + `)`,
				`UPDATE games SET owner_id = '` + noOwner + `', listed = FALSE, archived = TRUE WHERE owner_id = $1`,
			}, userID)
		})
	}
}

// keepPictures has the pictures of some of a user's versions outlive the user.
func (s *Service) keepPictures(ctx context.Context, userID, selectVersions string) error {
	refs, err := store.Select(ctx, s.db, refFields, selectVersions, userID)
	for i := 0; i < len(refs) && err == nil; i++ {
		var text string
		if err = s.db.QueryRowContext(ctx, `
			SELECT design || assets || cover || ' ' || screenshots FROM game_versions JOIN showcases USING (game_id)
			WHERE game_id = $1 AND version = $2`, refs[i].ID, refs[i].Version).Scan(&text); err == nil {
			err = upload.KeepNamed(ctx, s.db, text)
		}
		err = store.OrMissing(err, nil)
	}
	return err
}
