package catalog

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/baize-games/baize/internal/account"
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

	// A new draft starts as it does in the WildCard builder.
	untitled     = "未命名规则"
	usualPlayers = 4
)

var (
	errUnknownDraft  = refusal.New(refusal.Unknown, "unknown_draft", "There is no such draft.")
	errDraftConflict = refusal.New(refusal.Conflict, "draft_conflict", "The draft has been changed elsewhere since this edit began.")
	errNotAuthor     = refusal.New(refusal.Forbidden, "not_author", "Only its author can use a draft.")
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
	Guide                Guide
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
	status, game_id, revision, created_at, updated_at, introduction_zh, markdown`

func (d *Draft) fields() []any {
	return []any{&d.ID, &d.OwnerID, &d.Name, &d.PlayerCount, &d.Description, &d.Guide.Introduction, &d.Cover, &d.screenshots,
		&d.Status, &d.GameID, &d.Revision, &d.CreatedAt, &d.UpdatedAt, &d.Guide.Chinese, &d.Guide.Markdown}
}

func (d Draft) save(ctx context.Context, tx *store.Tx) error {
	return tx.Exec(ctx, `
		INSERT INTO drafts (`+draftColumns+`) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (id) DO UPDATE SET name = $3, player_count = $4, description = $5, introduction = $6, cover = $7,
			screenshots = $8, status = $9, game_id = $10, revision = $11, updated_at = $13, introduction_zh = $14, markdown = $15`, d.fields()...)
}

// An Edit is what an author saves. A field that is nil, and a name or player
// count that is zero, stays as it was.
type Edit struct {
	Source Source
	// Base is the revision from which Source was made. Unless it is zero, the edit is
	// refused if it would replace a later one.
	Base int
	// Replacing, if it is given, becomes the milestone of the revision that Source replaces.
	Replacing Milestone

	Name         string
	PlayerCount  int
	Description  *string
	Introduction *string
	Chinese      *string
	Markdown     *bool
	Cover        *string
	Screenshots  []string
}

func (e Edit) applyTo(d *Draft) error {
	d.Name = cmp.Or(strings.TrimSpace(e.Name), d.Name)
	d.PlayerCount = cmp.Or(e.PlayerCount, d.PlayerCount)
	d.Description = *cmp.Or(e.Description, &d.Description)
	d.Guide.Introduction = *cmp.Or(e.Introduction, &d.Guide.Introduction)
	d.Guide.Chinese = *cmp.Or(e.Chinese, &d.Guide.Chinese)
	d.Guide.Markdown = *cmp.Or(e.Markdown, &d.Guide.Markdown)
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
		refusal.CheckText("The introduction", d.Guide.Introduction, maxIntroductionLength),
		refusal.CheckText("The introduction in Chinese", d.Guide.Chinese, maxIntroductionLength),
	)
}

// CreateDraft saves a new draft.
func (s *Service) CreateDraft(ctx context.Context, ownerID string, edit Edit) (Draft, error) {
	return s.create(ctx, ownerID, newDraft(), edit)
}

func newDraft() Draft { return Draft{Name: untitled, PlayerCount: usualPlayers} }

// create saves a new draft with the words and pictures of the given one, but for an edit.
func (s *Service) create(ctx context.Context, ownerID string, draft Draft, edit Edit) (Draft, error) {
	if err := cmp.Or(edit.Source.check(), edit.applyTo(&draft)); err != nil {
		return Draft{}, err
	}
	draft.ID, draft.OwnerID, draft.GameID, draft.CreatedAt = rand.Text(), ownerID, "", draft.UpdatedAt
	err := s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if _, err := account.Get(ctx, tx, ownerID); err != nil { // they may just have been deleted
			return err
		}
		if err := s.Quota.checkDrafts(ctx, tx, ownerID); err != nil {
			return err
		}
		draft.Revision = 0
		return cmp.Or(draft.revise(ctx, tx, edit.Source), s.Quota.checkBytes(ctx, tx, ownerID))
	})
	return draft, err
}

// UpdateDraft changes a draft. What has been published from it stays live. An edit
// whose source is the latest already is no conflict, so one is safe to repeat.
func (s *Service) UpdateDraft(ctx context.Context, userID, id string, edit Edit) (draft Draft, err error) {
	if edit.Source != nil {
		if err := edit.Source.check(); err != nil {
			return Draft{}, err
		}
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if draft, err = ownDraft(ctx, tx, userID, id); err != nil {
			return err
		}
		if err := edit.applyTo(&draft); err != nil {
			return err
		}
		switch latest, err := revision(ctx, tx, id, draft.Revision); {
		case err != nil:
			return err
		case edit.Source == nil || bytes.Equal(latest, edit.Source):
			return draft.save(ctx, tx)
		case edit.Base != 0 && edit.Base != draft.Revision:
			return errDraftConflict
		}
		if err := draft.mark(ctx, tx, edit.Replacing); err != nil {
			return err
		}
		return cmp.Or(draft.revise(ctx, tx, edit.Source), s.Quota.checkBytes(ctx, tx, userID))
	})
	return draft, err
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

// Draft returns one of a user's drafts.
func (s *Service) Draft(ctx context.Context, userID, id string) (Draft, error) {
	return ownDraft(ctx, s.db, userID, id)
}

// Drafts returns a user's drafts, the most recently changed first.
func (s *Service) Drafts(ctx context.Context, userID string) ([]Draft, error) {
	return store.Select(ctx, s.db, (*Draft).fields,
		`SELECT `+draftColumns+` FROM drafts WHERE owner_id = $1 ORDER BY updated_at DESC, created_at DESC LIMIT $2`, userID, maxList)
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
		tx.Touch(draft.GameID)
		if err := tx.Exec(ctx, `UPDATE games SET archived = TRUE WHERE id = $1`, draft.GameID); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM drafts WHERE id = $1`, id)
	})
	return draft, err
}
