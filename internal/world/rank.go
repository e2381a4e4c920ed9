package world

import "github.com/baize-games/baize/internal/ranking"

// A RankType is a way to rank characters.
type RankType string

// The rankings. A realm's value is its index, from 0.
const (
	ByRealm  RankType = "realm"
	ByStones RankType = "spirit_stones"
	ByAttack RankType = "attack"
)

func (r RankType) ladder() ranking.Ladder { return ranking.Ladder("world/" + r) }
