package catalog

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/rules"
)

const (
	maxNameLength         = 100
	maxDescriptionLength  = 2000
	maxIntroductionLength = 20_000
	maxScreenshots        = 10
	minPlayerCount        = 2
	// keptRevisions lets an author go back after an editor has spoilt a design.
	keptRevisions = 20

	// A new draft starts as it does in the WildCard builder.
	untitled     = "未命名规则"
	usualPlayers = 4
)

var (
	errUnknownDraft    = refusal.New(refusal.Unknown, "unknown_draft", "There is no such draft.")
	errUnknownRevision = refusal.New(refusal.Unknown, "unknown_revision", "The draft has no such revision.")
	errNotAuthor       = refusal.New(refusal.Forbidden, "not_author", "Only its author can use a draft.")
)

// Status says whether a draft's latest changes are live.
type Status string

// The statuses.
const (
	Edited    Status = "draft"
	Published Status = "published"
	Archived  Status = "archived"
)

// A Draft is a game in the making, without its source.
type Draft struct {
	ID, OwnerID          string
	Name                 string
	PlayerCount          int
	Description          string
	Introduction         string
	Cover                string
	Status               Status
	GameID               string // empty until it is published
	Revision             int    // of its source
	CreatedAt, UpdatedAt int64

	screenshots string
}

// Screenshots returns the paths of the draft's pictures.
func (d Draft) Screenshots() []string { return strings.Fields(d.screenshots) }

const draftColumns = `id, owner_id, name, player_count, description, introduction, cover, screenshots,
	status, game_id, revision, created_at, updated_at`

func (d *Draft) fields() []any {
	return []any{&d.ID, &d.OwnerID, &d.Name, &d.PlayerCount, &d.Description, &d.Introduction, &d.Cover, &d.screenshots,
		&d.Status, &d.GameID, &d.Revision, &d.CreatedAt, &d.UpdatedAt}
}

func (d Draft) save(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `
		INSERT INTO drafts (`+draftColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
		ON CONFLICT (id) DO UPDATE SET name = $3, player_count = $4, description = $5, introduction = $6, cover = $7,
			screenshots = $8, status = $9, game_id = $10, revision = $11, updated_at = $13`, d.fields()...)
}

// An Edit is what an author saves. A field that is nil, and a name or player
// count that is zero, stays as it was.
type Edit struct {
	Source       Source
	Name         string
	PlayerCount  int
	Description  *string
	Introduction *string
	Cover        *string
	Screenshots  []string
}

func (e Edit) applyTo(d *Draft) error {
	d.Name = cmp.Or(strings.TrimSpace(e.Name), d.Name)
	d.PlayerCount = cmp.Or(e.PlayerCount, d.PlayerCount)
	d.Description = *cmp.Or(e.Description, &d.Description)
	d.Introduction = *cmp.Or(e.Introduction, &d.Introduction)
	d.Cover = *cmp.Or(e.Cover, &d.Cover)
	if e.Screenshots != nil {
		d.screenshots = strings.Join(e.Screenshots, " ")
	}
	d.Status, d.UpdatedAt = Edited, time.Now().UnixMilli()

	foreign := func(url string) bool { return url != "" && !upload.IsPath(url) }
	switch {
	case d.PlayerCount < minPlayerCount || d.PlayerCount > rules.MaxSeats:
		return refusal.New(refusal.Malformed, "invalid_player_count", "The number of players must be 2 to %d.", rules.MaxSeats)
	case len(e.Screenshots) > maxScreenshots:
		return refusal.New(refusal.Malformed, "too_many_images", "A game can have at most %d screenshots.", maxScreenshots)
	case foreign(d.Cover) || slices.ContainsFunc(e.Screenshots, foreign):
		return refusal.New(refusal.Malformed, "invalid_image", "A picture must be uploaded to this server, so that its address begins %s.", upload.Prefix)
	}
	return cmp.Or(
		refusal.CheckLine("The name", d.Name, maxNameLength),
		refusal.CheckText("The description", d.Description, maxDescriptionLength),
		refusal.CheckText("The introduction", d.Introduction, maxIntroductionLength),
	)
}

// CreateDraft saves a new draft.
func (s *Service) CreateDraft(ctx context.Context, ownerID string, edit Edit) (Draft, error) {
	return s.edit(ctx, edit, func(context.Context, store.Reader) (Draft, error) {
		return Draft{ID: rand.Text(), OwnerID: ownerID, Name: untitled, PlayerCount: usualPlayers, CreatedAt: time.Now().UnixMilli()}, nil
	})
}

// UpdateDraft changes a draft. What has been published from it stays live.
func (s *Service) UpdateDraft(ctx context.Context, userID, id string, edit Edit) (Draft, error) {
	return s.edit(ctx, edit, func(ctx context.Context, r store.Reader) (Draft, error) { return ownDraft(ctx, r, userID, id) })
}

func (s *Service) edit(ctx context.Context, edit Edit, find func(context.Context, store.Reader) (Draft, error)) (draft Draft, err error) {
	if err := edit.Source.check(); err != nil {
		return Draft{}, err
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if draft, err = find(ctx, tx); err != nil {
			return err
		}
		if err := edit.applyTo(&draft); err != nil {
			return err
		}
		if draft.Revision > 0 {
			latest, err := revision(ctx, tx, draft.ID, draft.Revision)
			if err != nil {
				return err
			}
			if bytes.Equal(latest, edit.Source) {
				return draft.save(ctx, tx)
			}
		}
		return draft.revise(ctx, tx, edit.Source)
	})
	return draft, err
}

// revise saves a draft with a new source.
func (d *Draft) revise(ctx context.Context, tx *store.Tx, source Source) error {
	d.Revision++
	if err := d.save(ctx, tx); err != nil {
		return err
	}
	if err := tx.Exec(ctx, `INSERT INTO draft_revisions (draft_id, number, saved_at, source) VALUES ($1, $2, $3, $4)`,
		d.ID, d.Revision, d.UpdatedAt, []byte(source)); err != nil {
		return err
	}
	return tx.Exec(ctx, `DELETE FROM draft_revisions WHERE draft_id = $1 AND number <= $2`, d.ID, d.Revision-keptRevisions)
}

func ownDraft(ctx context.Context, r store.Reader, userID, id string) (draft Draft, err error) {
	if err := r.QueryRowContext(ctx, `SELECT `+draftColumns+` FROM drafts WHERE id = $1`, id).Scan(draft.fields()...); err != nil {
		return Draft{}, store.OrMissing(err, errUnknownDraft)
	}
	if draft.OwnerID != userID {
		return Draft{}, errNotAuthor
	}
	return draft, nil
}

func revision(ctx context.Context, r store.Reader, draftID string, number int) (source []byte, err error) {
	err = r.QueryRowContext(ctx, `SELECT source FROM draft_revisions WHERE draft_id = $1 AND number = $2`, draftID, number).Scan(&source)
	return source, store.OrMissing(err, errUnknownRevision)
}

// Draft returns one of a user's drafts.
func (s *Service) Draft(ctx context.Context, userID, id string) (Draft, error) {
	return ownDraft(ctx, s.db, userID, id)
}

// Drafts returns a user's drafts, the most recently changed first.
func (s *Service) Drafts(ctx context.Context, userID string) ([]Draft, error) {
	return store.Select(ctx, s.db, (*Draft).fields,
		`SELECT `+draftColumns+` FROM drafts WHERE owner_id = $1 ORDER BY updated_at DESC, created_at DESC`, userID)
}

// DraftSource returns one revision of a draft's source.
func (s *Service) DraftSource(ctx context.Context, draft Draft, number int) (Source, error) {
	return revision(ctx, s.db, draft.ID, number)
}

// A Revision is one saved state of a draft's source.
type Revision struct {
	Number  int
	SavedAt int64
}

// Revisions returns the revisions of a draft that are still kept, newest first.
func (s *Service) Revisions(ctx context.Context, draft Draft) ([]Revision, error) {
	return store.Select(ctx, s.db, func(r *Revision) []any { return []any{&r.Number, &r.SavedAt} },
		`SELECT number, saved_at FROM draft_revisions WHERE draft_id = $1 ORDER BY number DESC`, draft.ID)
}

// DeleteDraft deletes a draft and archives its game. No match of that game can
// start any more, but those that have begun play on and can be replayed.
func (s *Service) DeleteDraft(ctx context.Context, userID, id string) (draft Draft, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if draft, err = ownDraft(ctx, tx, userID, id); err != nil {
			return err
		}
		if draft.GameID != "" {
			draft.Status = Archived
		}
		if err := tx.Exec(ctx, `UPDATE games SET archived = TRUE WHERE id = $1`, draft.GameID); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM drafts WHERE id = $1`, id)
	})
	return draft, err
}
