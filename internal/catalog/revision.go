package catalog

import (
	"cmp"
	"context"
	"slices"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// An editor saves every few seconds, so the latest revisions alone would reach back
// only a minute. Older ones are thinned instead, within these bounds.
const (
	latestRevisions = 20 // are always kept
	olderRevisions  = 40
	olderBytes      = 16 << 20
	keptMilestones  = 15 // of the older revisions; earlier milestones are thinned like the rest
)

var errUnknownRevision = refusal.New(refusal.Unknown, "unknown_revision", "The draft has no such revision.")

// A Milestone is a reason to keep a revision when its neighbours are thinned. Besides
// WasPublished, it is whatever replaced the revision wholesale, such as an import.
type Milestone string

// WasPublished marks a revision that became a version of its game.
const WasPublished Milestone = "published"

// A Revision is one saved state of a draft's source.
type Revision struct {
	Number    int
	SavedAt   int64
	Bytes     int
	Milestone Milestone
}

// Revisions returns the revisions of a draft that are still kept, newest first.
func (s *Service) Revisions(ctx context.Context, draft Draft) ([]Revision, error) {
	return revisions(ctx, s.db, draft.ID)
}

// DraftSource returns one revision of a draft's source.
func (s *Service) DraftSource(ctx context.Context, draft Draft, number int) (Source, error) {
	return revision(ctx, s.db, draft.ID, number)
}

func revisions(ctx context.Context, r store.Reader, draftID string) ([]Revision, error) {
	return store.Select(ctx, r, func(r *Revision) []any { return []any{&r.Number, &r.SavedAt, &r.Bytes, &r.Milestone} },
		`SELECT number, saved_at, LENGTH(source), milestone FROM draft_revisions WHERE draft_id = $1 ORDER BY number DESC`, draftID)
}

func revision(ctx context.Context, r store.Reader, draftID string, number int) (source []byte, err error) {
	err = r.QueryRowContext(ctx, `SELECT source FROM draft_revisions WHERE draft_id = $1 AND number = $2`, draftID, number).Scan(&source)
	return source, store.OrMissing(err, errUnknownRevision)
}

// mark makes a milestone of the draft's latest revision, unless that was published.
func (d Draft) mark(ctx context.Context, tx *store.Tx, why Milestone) error {
	if why == "" {
		return nil
	}
	return tx.Exec(ctx, `UPDATE draft_revisions SET milestone = $1 WHERE draft_id = $2 AND number = $3 AND milestone <> $4`,
		why, d.ID, d.Revision, WasPublished)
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
	all, err := revisions(ctx, tx, d.ID)
	if err != nil {
		return err
	}
	for _, number := range surplus(all) {
		if err := tx.Exec(ctx, `DELETE FROM draft_revisions WHERE draft_id = $1 AND number = $2`, d.ID, number); err != nil {
			return err
		}
	}
	return nil
}

// surplus returns the numbers of the revisions to drop, of a list with the newest first.
func surplus(all []Revision) (numbers []int) {
	all = slices.Clone(all)
	for len(all) > latestRevisions+1 && !fit(all[latestRevisions:]) {
		i := leastMissed(all)
		numbers = append(numbers, all[i].Number)
		all = slices.Delete(all, i, i+1)
	}
	return numbers
}

func fit(older []Revision) bool {
	size := 0
	for _, r := range older {
		size += r.Bytes
	}
	return len(older) <= olderRevisions && size <= olderBytes
}

// leastMissed returns the index of the older revision that stood for the shortest time,
// for its age, before the next one. So history grows sparser the further back it goes,
// and where work stopped for the day is kept. It spares the oldest revision of all and,
// while there is another choice, recent milestones.
func leastMissed(all []Revision) int {
	type candidate struct {
		index, spared int
		worth         float64
	}
	var candidates []candidate
	milestones := 0
	for i := latestRevisions; i < len(all)-1; i++ {
		stood, age := all[i-1].SavedAt-all[i].SavedAt, all[0].SavedAt-all[i].SavedAt
		c := candidate{index: i, worth: float64(stood) / float64(max(age, 1))}
		if all[i].Milestone != "" && milestones < keptMilestones {
			c.spared = keptMilestones - milestones
			milestones++
		}
		candidates = append(candidates, c)
	}
	return slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.spared, b.spared), cmp.Compare(a.worth, b.worth))
	}).index
}
