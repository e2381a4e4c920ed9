package world

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/datafile"
)

// An edition is content as it is stored. Rows mean what the stored content says, a realm's number
// for one, so each transaction goes by the edition that it sees, whichever its node started with.
type edition struct {
	content      *Content
	text, digest string
}

func editionOf(content *Content) (*edition, error) {
	var text bytes.Buffer
	_, err := content.WriteTo(&text)
	sum := sha256.Sum256(text.Bytes())
	return &edition{content, text.String(), hex.EncodeToString(sum[:])}, err
}

// contentIn returns the content of the state that r reads.
func (s *Service) contentIn(ctx context.Context, r store.Reader) (*Content, error) {
	known, stored := s.edition.Load(), edition{}
	if err := r.QueryRowContext(ctx, `SELECT digest FROM world_content WHERE id = 1`).Scan(&stored.digest); err != nil || stored.digest == known.digest {
		return known.content, err
	}
	if err := r.QueryRowContext(ctx, `SELECT content FROM world_content WHERE id = 1`).Scan(&stored.text); err != nil {
		return nil, err
	}
	stored.content = new(Content) // not laid over the defaults, which would fill in what is meant to be zero
	if err := datafile.Read("the stored content", []byte(stored.text), stored.content, stored.content.check); err != nil {
		return nil, fmt.Errorf("another node has brought content that this one cannot use: %w", err)
	}
	if s.edition.CompareAndSwap(known, &stored) {
		s.log.Warn("following the world content of a node that started later", "digest", stored.digest)
	}
	return stored.content, nil
}
