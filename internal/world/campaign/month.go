package campaign

import (
	"math"

	"github.com/baize-games/baize/effects"
)

// An Income is what cities pay their holder for a month.
type Income struct {
	Stones int64 `json:"stones"`
	Rice   int64 `json:"rice"`
}

// Plus returns the sum of two incomes.
func (i Income) Plus(other Income) Income {
	return Income{i.Stones + other.Stones, i.Rice + other.Rice}
}

// Income returns what a city pays. Of all the slots, only the nation's type has a say in it.
func (g *Game) Income(c *City, holder *effects.Nation) Income {
	// Half of each tax is sure. The other half needs people, who must feel safe or be loyal.
	collected := func(content effects.Action) float64 {
		return (1 + math.Sqrt(g.share(c, effects.Population)*g.share(c, content))) / 2
	}
	stones := float64(c.Now.Commerce) * g.Economy.StonesPerCommerce * collected(effects.Security)
	rice := float64(c.Now.Agriculture) * g.Economy.RicePerAgriculture * collected(effects.Trust)
	return Income{
		Stones: Amount(g.Catalog.MonthlyIncome(holder, effects.GoldIncome, stones)),
		Rice:   Amount(g.Catalog.MonthlyIncome(holder, effects.RiceIncome, rice)),
	}
}

// Age passes a month in a city. People come, or leave if trust is below a third, and a neutral
// city makes good some of its losses.
func (g *Game) Age(c *City, holder *effects.Nation) {
	growth := float64(c.Now.Population) * g.Economy.PopulationGrowth * (3*g.share(c, effects.Trust) - 1) / 2
	growth = g.Catalog.MonthlyIncome(holder, effects.PopulationGrowth, growth)
	c.Now.Population = min(whole(float64(c.Now.Population)+growth), g.Limits.Population)
	if c.Holder != Neutral {
		return
	}
	regain := func(now, first int) int {
		return max(now, min(first, now+int(math.Ceil(float64(first)*g.Economy.NeutralRecovery))))
	}
	for _, figure := range effects.DomesticActions() {
		*c.Now.Of(figure) = regain(*c.Now.Of(figure), *c.Figures.Of(figure))
	}
	guards := make([]int, len(c.Garrison))
	copy(guards, c.Guards)
	for i, guard := range c.Garrison {
		guards[i] = min(regain(guards[i], guard.Crew), guard.Crew)
	}
	c.Guards = guards
}

// share returns how far a city's figure is towards its limit, from 0 to 1.
func (r *Rules) share(c *City, figure effects.Action) float64 {
	return bounded(float64(*c.Now.Of(figure))/float64(*r.Limits.Of(figure)), 1)
}
