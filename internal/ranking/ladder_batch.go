package ranking

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"

	"github.com/baize-games/baize/internal/store"
)

// fewScores are so few that reading every run would cost more than it saves.
const fewScores = 8

func (k key) compare(other key) int {
	return cmp.Or(cmp.Compare(k.depth, other.depth), cmp.Compare(k.member, other.member))
}

// RescoreAll is Rescore for up to a few hundred members, given their scores.
func (l Ladder) RescoreAll(ctx context.Context, tx *store.Tx, scores map[int64]int64) (err error) {
	members := slices.Sorted(maps.Keys(scores))
	if len(members) > fewScores {
		members, err = l.shift(ctx, tx, members, scores)
	}
	for i := 0; i < len(members) && err == nil; i++ {
		err = l.Rescore(ctx, tx, members[i], scores[members[i]])
	}
	return err
}

// shift rescores members with one statement each, and one for each run whose length changes.
// It leaves out, and returns, those who would empty a run or make one too long.
func (l Ladder) shift(ctx context.Context, tx *store.Tx, members []int64, scores map[int64]int64) (left []int64, err error) {
	before, err := store.Select(ctx, tx, (*run).fields, `SELECT depth, member, members FROM ladder_runs WHERE ladder = $1 ORDER BY depth, member`, l)
	if err != nil {
		return nil, err
	}
	keys, err := store.SelectAmong(ctx, tx, func(k *key) []any { return []any{&k.depth, &k.member} }, members,
		`SELECT depth, member FROM ladders WHERE ladder = $1 AND member IN (...) ORDER BY member`, l) // unordered, SQLite would walk the whole ladder
	runs := slices.Clone(before)
	holding := func(k key) *run {
		return &runs[sort.Search(len(runs), func(i int) bool { return runs[i].compare(k) > 0 })-1]
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		was, is := keys[i], key{-scores[keys[i].member], keys[i].member}
		switch from, to := holding(was), holding(is); {
		case was == is:
		case from != to && (from.members == 1 || to.members == maxRun):
			left = append(left, is.member)
		default:
			from.members--
			to.members++
			err = tx.Exec(ctx, `UPDATE ladders SET depth = $2 WHERE ladder = $1 AND member = $3`, l, is.depth, is.member)
		}
	}
	for i := 0; i < len(runs) && err == nil; i++ {
		if runs[i] != before[i] {
			err = l.putRun(ctx, tx, runs[i])
		}
	}
	return left, err
}
