// Package rating estimates skill from the order in which sides finish.
//
// It is the Plackett-Luce update of Weng and Lin, "A Bayesian Approximation Method
// for Online Ranking" (Journal of Machine Learning Research 12, 2011). A skill is a
// normal distribution, and a side's is the sum of its members'. A result is read as
// a series of contests: for first place among all sides, for the next among the
// rest, and so on. Each side moves by how far those went otherwise than expected.
//
// The usual constants apply, except that a newcomer's mean is 0 and not 25. That
// changes nothing between sides of one size, and lets a smaller side be an even match.
package rating

import "math"

const (
	firstDeviation = 25.0 / 3
	// luck (β) is how far one performance strays from the skill behind it.
	luck = firstDeviation / 2
	// drift (τ) is the doubt added before each match, so that a rating never freezes.
	drift = firstDeviation / 100
	// leastKept (κ) is the share of its variance that a skill keeps after any result.
	leastKept = 0.0001

	// In points, a lead of 200 between settled players is about three wins to one.
	firstPoints   = 1500
	pointsPerUnit = 30
)

// A Skill is what is believed of one player's strength.
type Skill struct{ Mean, Deviation float64 }

// Newcomer returns the skill of a player of whom nothing is known.
func Newcomer() Skill { return Skill{0, firstDeviation} }

// Points returns the rating that people are shown.
func (s Skill) Points() int64 { return int64(math.Round(firstPoints + pointsPerUnit*s.Mean)) }

// A Player is one of those in a match.
type Player struct {
	Skill
	Side  int // the same for partners; any number will do
	Place int // of their side; the lowest is best, and equals have drawn
}

// Rate returns each player's skill after a match.
func Rate(players []Player) []Skill { return rate(players, drift) }

type side struct {
	mean, variance float64
	place          int
}

func rate(players []Player, drift float64) []Skill {
	variance := func(p Player) float64 { return p.Deviation*p.Deviation + drift*drift }
	var sides []side
	index := map[int]int{}
	for _, p := range players {
		if _, known := index[p.Side]; !known {
			index[p.Side], sides = len(sides), append(sides, side{place: p.Place})
		}
		s := &sides[index[p.Side]]
		s.mean += p.Mean
		s.variance += variance(p)
	}

	var spread float64 // c in the paper
	for _, s := range sides {
		spread += s.variance + luck*luck
	}
	spread = math.Sqrt(spread)

	after := make([]Skill, len(players))
	for i, p := range players {
		surprise, information := judge(sides, index[p.Side], spread)
		v, damping := variance(p), math.Sqrt(sides[index[p.Side]].variance)/spread
		kept := max(1-damping*v/(spread*spread)*information, leastKept)
		after[i] = Skill{p.Mean + v/spread*surprise, math.Sqrt(v * kept)}
	}
	return after
}

// judge goes through the contests that one side was in: those for its own place and
// for each better one. It returns by how much the side won more of them than was
// expected, and how much they tell. Sides that share a place share one contest.
func judge(sides []side, own int, spread float64) (surprise, information float64) {
	for winner, w := range sides {
		if w.place > sides[own].place {
			continue
		}
		var field, sharing float64 // the field's strength is relative to the side's own
		for _, s := range sides {
			if s.place >= w.place {
				field += math.Exp((s.mean - sides[own].mean) / spread)
			}
			if s.place == w.place {
				sharing++
			}
		}
		chance := 1 / field
		if winner == own {
			surprise += 1 / sharing
		}
		surprise -= chance / sharing
		information += chance * (1 - chance) / sharing
	}
	return surprise, information
}
