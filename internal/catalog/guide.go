package catalog

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/games"
)

// A Guide tells a game's players how to play it.
type Guide struct {
	Introduction string // in English, or whatever language its author writes
	Chinese      string
	Markdown     bool // or else it is shown as it was typed
}

// In returns the text for readers of a language, or else the one that there is.
func (g Guide) In(language string) string {
	if language == "zh" {
		return cmp.Or(g.Chinese, g.Introduction)
	}
	return cmp.Or(g.Introduction, g.Chinese)
}

// Guide returns how to play one version of a game.
func (s *Service) Guide(ctx context.Context, ref Ref) (guide Guide, err error) {
	if _, bundled := games.Source(ref.ID); bundled {
		return Guide{games.HowToPlay(ref.ID, "en"), games.HowToPlay(ref.ID, "zh"), true}, nil
	}
	err = s.readVersion(ctx, ref, "introduction, introduction_zh, markdown", &guide.Introduction, &guide.Chinese, &guide.Markdown)
	return guide, err
}
