package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/playtest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A Publication is the result of publishing a draft.
type Publication struct {
	Draft    Draft
	Game     Ref
	Warnings rules.Problems
}

// Audience says to whom publishing offers a game.
type Audience int

// The audiences.
const (
	AsBefore Audience = iota // which for a new game is AuthorOnly
	AuthorOnly
	Everyone
)

// Publish makes a draft the next version of its game. If the rules are refused, the
// error is their [rules.Problems] or a [*playtest.Failure].
func (s *Service) Publish(ctx context.Context, userID, draftID string, audience Audience) (Publication, error) {
	draft, err := s.Draft(ctx, userID, draftID)
	if err != nil {
		return Publication{}, err
	}
	var v version
	var warnings rules.Problems
	err = s.withSource(ctx, draft, func(source Source) (err error) {
		if v, warnings, err = freeze(draft, source); err != nil {
			return err
		}
		return vet(ctx, v.lowered)
	})
	if err != nil {
		return Publication{}, err
	}

	vetted := draft
	err = s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		if draft, err = ownDraft(ctx, tx, userID, draftID); err != nil {
			return err
		}
		if draft != vetted {
			return refusal.New(refusal.Conflict, "draft_changed", "The draft changed just now. Publish it again.")
		}
		if audience == Everyone {
			if err := checkListable(ctx, tx, draft, v.source); err != nil {
				return err
			}
		}
		draft.GameID, draft.Status, draft.UpdatedAt = cmp.Or(draft.GameID, rand.Text()), Published, time.Now().UnixMilli()
		if err := draft.save(ctx, tx); err != nil {
			return err
		}
		if err := draft.mark(ctx, tx, WasPublished); err != nil {
			return err
		}
		return cmp.Or(v.insert(ctx, tx, draft.GameID, audience), s.Quota.checkBytes(ctx, tx, userID))
	})
	return Publication{draft, v.Ref, warnings}, err
}

// withSource runs slow work on a draft's latest source, once the pool has room.
func (s *Service) withSource(ctx context.Context, draft Draft, work func(Source) error) error {
	return s.pool.Do(ctx, draft.OwnerID, func() error {
		source, err := s.DraftSource(ctx, draft, draft.Revision)
		if err != nil {
			return err
		}
		return work(source)
	})
}

// vet refuses rules that fault or cannot end.
func vet(ctx context.Context, design *rules.Design) error {
	failure, err := playtest.Vet(ctx, design)
	if failure != nil {
		return failure
	}
	return err
}

// InstallBundled publishes for everyone each bundled game that is new or has
// changed, with its name for an id. It also puts in the gallery whatever a release
// without one published.
func (s *Service) InstallBundled(ctx context.Context) error {
	if err := s.showcaseOlder(ctx); err != nil {
		return err
	}
	for _, name := range games.Names() {
		if err := s.install(ctx, name); err != nil {
			return fmt.Errorf("install the game %s: %w", name, err)
		}
	}
	return nil
}

// frozenBundled spares a process that opens many data folders from checking each
// game in every setup again.
var frozenBundled sync.Map

func (s *Service) install(ctx context.Context, id string) error {
	text, _ := games.Source(id)
	source, err := json.Marshal(string(text))
	if err != nil {
		return err
	}
	if done, err := installed(ctx, s.db, id, source); done || err != nil {
		return err
	}
	frozen, _ := frozenBundled.LoadOrStore(id, sync.OnceValues(func() (version, error) {
		v, _, err := freeze(newDraft(), source)
		return v, err
	}))
	v, err := frozen.(func() (version, error))()
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *store.Tx) error {
		if done, err := installed(ctx, tx, id, source); done || err != nil { // by a node that started at the same time
			return err
		}
		return v.insert(ctx, tx, id, Everyone)
	})
}

// installed reports whether a game's latest version was made from source.
func installed(ctx context.Context, r store.Reader, id string, source []byte) (bool, error) {
	return store.Exists(ctx, r, `SELECT 1 FROM `+latestVersions+` WHERE id = $1 AND source = $2`, id, source)
}

// A version is a row of game_versions.
type version struct {
	Game
	lowered                *rules.Design
	showcase               showcase
	guide                  Guide
	assets, design, source []byte
}

// freeze checks a draft and lowers it. The rules' own name, description and range
// of players fill in for what the draft leaves out or gets wrong.
func freeze(draft Draft, source Source) (v version, warnings rules.Problems, err error) {
	design, problems := load.Design(source.File(), load.About{Name: draft.Name, Players: draft.PlayerCount})
	assets := source.assets(&problems)
	if err := problems.Err(); err != nil {
		return version{}, nil, err
	}
	game, err := load.Game(design, rules.Setup{Players: design.Players.Min})
	if err != nil {
		return version{}, nil, err
	}
	if err := checkPictures(game.Faces()); err != nil {
		return version{}, nil, err
	}
	emblem := emblemOf(design, game)
	v = version{lowered: design, guide: draft.Guide, assets: assets, source: source, Game: Game{
		OwnerID:     draft.OwnerID,
		Name:        draft.Name,
		Description: cmp.Or(draft.Description, design.Description),
		PlayerCount: min(max(draft.PlayerCount, design.Players.Min), design.Players.Max),
		Players:     design.Players,
		Labels:      labelsOf(design, game, emblem),
	}}
	if v.Name == untitled {
		v.Name = design.Name
	}
	if err := cmp.Or(
		refusal.CheckLine("The game's name", v.Name, maxNameLength),
		refusal.CheckText("The game's description", v.Description, maxDescriptionLength),
	); err != nil {
		return version{}, nil, err
	}
	v.showcase = showcase{cover: draft.Cover, screenshots: draft.screenshots, emblem: emblem}
	v.design, err = json.Marshal(design)
	return v, problems, err
}

func labelsOf(design *rules.Design, game *engine.Game, emblem Emblem) Labels {
	originals := []string{design.Name, design.Description}
	for _, option := range game.Options() {
		originals = append(append(originals, option.Label), option.Values...)
	}
	for _, card := range emblem.Cards {
		originals = append(originals, card.Title)
	}
	labels := Labels{}
	for _, t := range design.Translations {
		labels[t.Language] = map[string]string{}
		for _, original := range originals {
			if text, known := t.Texts[original]; known {
				labels[t.Language][original] = text
			}
		}
	}
	return labels
}

// insert stores v as the next version of a game, and sets its Ref.
func (v *version) insert(ctx context.Context, tx *store.Tx, gameID string, audience Audience) error {
	tx.Touch(gameID)
	if err := tx.QueryRowContext(ctx, `
		INSERT INTO games (id, owner_id, version, listed, archived) VALUES ($1, $2, 1, $3, FALSE)
		ON CONFLICT (id) DO UPDATE SET version = games.version + 1, listed = (games.listed AND $4) OR $3
		RETURNING id, version`, gameID, v.OwnerID, audience == Everyone, audience == AsBefore).Scan(&v.ID, &v.Version); err != nil {
		return err
	}
	now := time.Now().UnixMilli()
	if err := v.showcase.save(ctx, tx, v.Game, now); err != nil {
		return err
	}
	return tx.Exec(ctx, `
		INSERT INTO game_versions (game_id, version, name, description, player_count, min_players, max_players,
			published_at, introduction, labels, assets, design, source, introduction_zh, markdown)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
		v.ID, v.Version, v.Name, v.Description, v.PlayerCount, v.Players.Min, v.Players.Max,
		now, v.guide.Introduction, store.JSON{Of: v.Labels}, string(v.assets), string(v.design), v.source, v.guide.Chinese, v.guide.Markdown)
}
