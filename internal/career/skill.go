package career

import (
	"context"

	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/rating"
	"github.com/baize-games/baize/internal/store"
)

// Established is how many rated matches of a game it takes to be ranked in it.
const Established = 5

// A Rating is how strong a person is at a game. The zero Rating is none.
type Rating struct {
	Points  int64
	Matches int // the rated ones that it rests on
}

// Provisional reports whether the rating rests on too few matches to be ranked.
func (r Rating) Provisional() bool { return r.Matches < Established }

// A Change is a rating after a match, and what the match added to it. The zero Change
// is that of a match which was not rated.
type Change struct {
	Rating
	Gain int64
}

// A skill is the estimate behind a rating.
type skill struct {
	rating.Skill
	userID, gameID string
	matches        int
}

const skillColumns = `user_id, game_id, mean, deviation, matches`

func (s *skill) fields() []any {
	return []any{&s.userID, &s.gameID, &s.Mean, &s.Deviation, &s.matches}
}

func (s *skill) rating() Rating { return Rating{s.Points(), s.matches} }

// skillOf returns a newcomer's skill for someone who has had no rated match.
func skillOf(ctx context.Context, r store.Reader, userID, gameID string) (skill, error) {
	s := skill{Skill: rating.Newcomer(), userID: userID, gameID: gameID}
	err := r.QueryRowContext(ctx, `SELECT `+skillColumns+` FROM skills WHERE user_id = $1 AND game_id = $2`, userID, gameID).Scan(s.fields()...)
	return s, store.OrMissing(err, nil)
}

// save stores a skill in place of one that had some points.
func (s *skill) save(ctx context.Context, tx *store.Tx, had int64) error {
	if err := tx.Exec(ctx, `
		INSERT INTO skills (`+skillColumns+`) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (user_id, game_id) DO UPDATE SET mean = excluded.mean, deviation = excluded.deviation, matches = excluded.matches`,
		s.userID, s.gameID, s.Mean, s.Deviation, s.matches); err != nil {
		return err
	}
	// Whoever is on the right board already may be shown, and is not on the other.
	board, _ := s.boards()
	if listed, err := board.Move(ctx, tx, s.userID, had, s.Points()); listed || err != nil {
		return err
	}
	return s.list(ctx, tx)
}

// rate stores the ratings that a match leads to, and returns them by user.
func rate(ctx context.Context, tx *store.Tx, r *match.Record) (_ map[string]Change, err error) {
	people, players := contest(r)
	skills := make([]skill, len(people))
	for i, person := range people {
		if skills[i], err = skillOf(ctx, tx, person.UserID, r.Game.ID); err != nil {
			return nil, err
		}
		players[i].Skill = skills[i].Skill
	}
	changes := map[string]Change{}
	for i, after := range rule(r.Ending, people, players) {
		s := skills[i]
		had := s.Points()
		s.Skill, s.matches = after, s.matches+1
		if err := s.save(ctx, tx, had); err != nil {
			return nil, err
		}
		changes[s.userID] = Change{s.rating(), s.Points() - had}
	}
	return changes, nil
}
