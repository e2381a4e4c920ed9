package career

import (
	"context"
	"errors"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/ranking"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

// A game has two boards, so that a lucky first match outranks nobody.
func established(gameID string) ranking.Board { return ranking.Board("rating/" + gameID) }
func provisional(gameID string) ranking.Board { return ranking.Board("provisional/" + gameID) }

// boards returns the board where a skill belongs, and its game's other one.
func (s *skill) boards() (board, other ranking.Board) {
	if s.rating().Provisional() {
		return provisional(s.gameID), established(s.gameID)
	}
	return established(s.gameID), provisional(s.gameID)
}

// list puts a skill on the board where it belongs, if its person may be shown.
func (s *skill) list(ctx context.Context, tx *store.Tx) error {
	switch shown, err := mayBeShown(ctx, tx, s.userID); {
	case err != nil:
		return err
	case !shown:
		return s.unlist(ctx, tx)
	}
	board, other := s.boards()
	if err := other.Remove(ctx, tx, s.userID); err != nil {
		return err
	}
	return board.Set(ctx, tx, s.userID, s.Points())
}

func (s *skill) unlist(ctx context.Context, tx *store.Tx) error {
	if err := provisional(s.gameID).Remove(ctx, tx, s.userID); err != nil {
		return err
	}
	return established(s.gameID).Remove(ctx, tx, s.userID)
}

// mayBeShown is false of a banned user, and of a guest who signed in just as a bot was
// finishing their match, and so is no longer a user.
func mayBeShown(ctx context.Context, r store.Reader, userID string) (bool, error) {
	user, err := account.Get(ctx, r, userID)
	if _, gone := errors.AsType[*refusal.Error](err); gone {
		return false, nil
	}
	return err == nil && !user.Banned, err
}

// Relist takes a user off every leaderboard if they are banned, and otherwise puts them
// on those where they have a rating. It is an account.Service's OnBan.
func Relist(ctx context.Context, tx *store.Tx, userID string) error {
	return eachSkill(ctx, tx, userID, (*skill).list)
}

func unlist(ctx context.Context, tx *store.Tx, userID string) error {
	return eachSkill(ctx, tx, userID, (*skill).unlist)
}

func eachSkill(ctx context.Context, tx *store.Tx, userID string, do func(*skill, context.Context, *store.Tx) error) error {
	skills, err := store.Select(ctx, tx, (*skill).fields, `SELECT `+skillColumns+` FROM skills WHERE user_id = $1`, userID)
	for i := 0; i < len(skills) && err == nil; i++ {
		err = do(&skills[i], ctx, tx)
	}
	return err
}

// A Standing is a rating with its rank. The zero Standing is that of someone unrated.
type Standing struct {
	Rating
	Rank int // 0 while the rating is provisional
}

func standingOf(ctx context.Context, r store.Reader, userID, gameID string) (Standing, error) {
	s, err := skillOf(ctx, r, userID, gameID)
	if err != nil || s.matches == 0 {
		return Standing{}, err
	}
	entry, _, err := established(gameID).Find(ctx, r, userID)
	return Standing{s.rating(), entry.Rank}, err
}

// A Leader is a person on a leaderboard, under the name that they have now.
type Leader struct {
	User account.User
	Standing
}

// A Leaderboard is the best players of a game.
type Leaderboard struct {
	Leaders []Leader // the ranked, and then the provisional as far as there is room
	Own     Standing // the viewer's
}

// Leaderboard returns up to limit of a game's best players. The viewer may be nobody.
func (s *Service) Leaderboard(ctx context.Context, gameID, viewerID string, limit int) (Leaderboard, error) {
	return store.Read(ctx, s.db, func(r store.Reader) (all Leaderboard, err error) {
		for _, board := range []ranking.Board{established(gameID), provisional(gameID)} {
			top, err := board.Top(ctx, r, limit-len(all.Leaders))
			if err != nil {
				return Leaderboard{}, err
			}
			for _, entry := range top {
				leader, err := leaderAt(ctx, r, gameID, entry)
				if err != nil {
					return Leaderboard{}, err
				}
				all.Leaders = append(all.Leaders, leader)
			}
		}
		all.Own, err = standingOf(ctx, r, viewerID, gameID)
		return all, err
	})
}

func leaderAt(ctx context.Context, r store.Reader, gameID string, entry ranking.Entry) (leader Leader, err error) {
	s, err := skillOf(ctx, r, entry.Member, gameID)
	if err != nil {
		return Leader{}, err
	}
	if leader.Rating = s.rating(); !leader.Provisional() {
		leader.Rank = entry.Rank
	}
	leader.User, err = account.Get(ctx, r, entry.Member)
	return leader, err
}
