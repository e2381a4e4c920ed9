package battle

import (
	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
)

// A Conquest is the taking of a city whose wall has fallen.
type Conquest struct {
	Secret   string // the world's
	Date     effects.Date
	Attacker *effects.General
	City     *effects.City   // still with the nation that lost it
	Generals []effects.Stack // that nation's, wherever they are; any others are passed over
	LastCity bool            // whether that nation now has none
}

// A Loss is what a general lost when its nation fell.
type Loss struct {
	GeneralID  int64 `json:"generalId"`
	Gold       int64 `json:"gold"`
	Rice       int64 `json:"rice"`
	Experience int64 `json:"experience"`
	Dedication int64 `json:"dedication"`
}

// Key returns the key of the one stream that the conquest draws from.
func (c Conquest) Key() string {
	return rng.Key(rng.Str(c.Secret), rng.Str("ConquerCity"), rng.Int(c.Date.Year), rng.Int(c.Date.Month),
		rng.Int(c.Attacker.NationID), rng.Int(c.Attacker.ID), rng.Int(c.City.ID))
}

// Conquer raises [effects.CityConquered] for the losing nation's generals in the city, in the order
// given. If that was its last city, all its generals then pay the losses that are returned. Finally
// the city passes to the attacker's nation. Neutral generals have no nation to fall.
func Conquer(c Conquest) []Loss {
	random, loser := rng.New(c.Key()), c.City.NationID
	event := effects.CityConquered(effects.WithRandom(random), c.Attacker)
	for _, s := range c.Generals {
		if g := s.Subject().General; g.NationID == loser && g.CityID == c.City.ID {
			s.Raise(event)
		}
	}
	var losses []Loss
	for _, s := range c.Generals {
		if g := s.Subject().General; c.LastCity && loser != 0 && g.NationID == loser {
			losses = append(losses, ruin(g, random))
		}
	}
	c.City.NationID = c.Attacker.NationID
	return losses
}

func ruin(g *effects.General, random *rng.Stream) Loss {
	loss := Loss{GeneralID: g.ID, Experience: g.Experience / 10, Dedication: g.Dedication / 2}
	loss.Gold = int64(float64(g.Gold) * random.Between(0.2, 0.5))
	loss.Rice = int64(float64(g.Rice) * random.Between(0.2, 0.5))
	g.Gold -= loss.Gold
	g.Rice -= loss.Rice
	g.Experience -= loss.Experience
	g.Dedication -= loss.Dedication
	return loss
}
