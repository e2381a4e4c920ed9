package world

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/baize-games/baize/internal/account"
	"github.com/baize-games/baize/internal/ranking"
	"github.com/baize-games/baize/internal/store"
)

// A RankType is a way to rank characters.
type RankType string

// The rankings. A realm's value is its index, from 0.
const (
	ByRealm  RankType = "realm"
	ByStones RankType = "spirit_stones"
	ByAttack RankType = "attack"
)

func (r RankType) ladder() ranking.Ladder { return ranking.Ladder("world/" + r) }

type (
	// A Score is a character's value in a ranking.
	Score struct {
		Person
		Value int64 `json:"value"`
	}
	// RankUpdate is the data of rank_update.
	RankUpdate struct {
		Type     RankType `json:"type"`
		Rankings []Score  `json:"rankings"`
	}
	// A Rank is a Score in its place.
	Rank struct {
		Score
		Rank  int    `json:"rank" doc:"From 1; of equal values, the lower id is ahead"`
		Realm string `json:"realm"`
		Level int64  `json:"level"`
	}
	// A RankPage is part of a ranking.
	RankPage struct {
		Type     RankType `json:"type"`
		Rankings []Rank   `json:"rankings"`
		Total    int      `json:"total"`
		Own      *Rank    `json:"own,omitempty" doc:"The caller's, if they have a character"`
	}
)

// relist gives a character its place in every ranking, or none if its account is banned.
func relist(ctx context.Context, tx *store.Tx, c *Character) error {
	v := view{Reader: tx, ctx: ctx}
	banned, err := v.exists(account.BannedWithID+`$1`, c.UserID)
	if banned || err != nil {
		return cmp.Or(err, unlist(ctx, tx, c.ID))
	}
	stones, err := v.balance(purse(c.ID), Stone)
	return cmp.Or(err,
		ByRealm.ladder().Set(ctx, tx, c.ID, int64(c.Realm)),
		ByStones.ladder().Set(ctx, tx, c.ID, stones),
		ByAttack.ladder().Set(ctx, tx, c.ID, c.Attack),
	)
}

func unlist(ctx context.Context, tx *store.Tx, id int64) error {
	return cmp.Or(ByRealm.ladder().Remove(ctx, tx, id), ByStones.ladder().Remove(ctx, tx, id), ByAttack.ladder().Remove(ctx, tx, id))
}

// Relist takes a user's characters out of the rankings and cancels their orders if the user
// is banned, and otherwise puts them in the rankings.
// It belongs in an account.Service's OnBan.
func Relist(ctx context.Context, tx *store.Tx, userID string) error {
	all, err := store.Select(ctx, tx, (*Character).fields, selectCharacters+` WHERE user_id = $1`, userID)
	for i := 0; i < len(all) && err == nil; i++ {
		err = relist(ctx, tx, &all[i])
	}
	return cmp.Or(err, standDown(ctx, tx, userID))
}

// rowsAt returns the row of each rung's member, in the rungs' order. The query is as for rowsAmong.
func (v *view) rowsAt[T any](rungs []ranking.Rung, fields func(*T) []any, id func(T) int64, query string) ([]T, error) {
	ids := make([]int64, len(rungs))
	for i, rung := range rungs {
		ids[i] = rung.Member
	}
	rows, err := v.rowsAmong(fields, ids, query)
	slices.SortFunc(rows, func(a, b T) int { return slices.Index(ids, id(a)) - slices.Index(ids, id(b)) })
	return rows, err
}

func (v *view) rank(c *Character, rung ranking.Rung) Rank {
	return Rank{Score{c.person(), rung.Score}, rung.Place, v.content.Realms[c.Realm].Key, c.Level}
}

func (v *view) rankPage(by RankType, offset, limit int) (RankPage, error) {
	rungs, total, err := by.ladder().Page(v.ctx, v, offset, limit)
	if err != nil {
		return RankPage{}, err
	}
	characters, err := v.rowsAt(rungs, (*Character).fields, func(c Character) int64 { return c.ID }, selectCharacters+` WHERE id IN (...)`)
	page := RankPage{Type: by, Rankings: make([]Rank, len(characters)), Total: total}
	for i := range characters {
		page.Rankings[i] = v.rank(&characters[i], rungs[i])
	}
	return page, err
}

// Ranking returns a page of a ranking, with the place of the user's own character.
func (s *Service) Ranking(ctx context.Context, userID string, by RankType, offset, limit int) (RankPage, error) {
	return s.read(ctx, func(v *view) (RankPage, error) {
		page, err := v.rankPage(by, offset, limit)
		if err != nil {
			return page, err
		}
		me, err := v.characterOf(userID)
		if errors.Is(err, ErrNoCharacter) {
			return page, nil
		} else if err != nil {
			return page, err
		}
		rung, ranked, err := by.ladder().Find(ctx, v, me.ID)
		if ranked {
			page.Own = new(v.rank(me, rung))
		}
		return page, err
	})
}

func (v *view) topTen() ([]Score, error) {
	page, err := v.rankPage(ByRealm, 0, 10)
	top := make([]Score, len(page.Rankings))
	for i, rank := range page.Rankings {
		top[i] = rank.Score
	}
	return top, err
}

// watchTopTen announces the top ten if they have changed since it last looked.
func (s *Service) watchTopTen(ctx context.Context) error {
	top, err := s.read(ctx, (*view).topTen)
	if err == nil && !slices.Equal(top, s.top) {
		s.top = top
		s.deliverHere(ctx, Event{Type: "rank_update", Data: RankUpdate{ByRealm, top}})
	}
	return err
}
