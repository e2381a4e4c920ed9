package battle_test

import (
	"slices"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/internal/starter"
	"github.com/baize-games/baize/effects/rng"
)

func TestConquestReachesDefendersInTheCityAndLossesUseTheLaterDraws(t *testing.T) {
	for _, lastCity := range []bool{false, true} {
		attacker := &effects.General{ID: 9, NationID: 2}
		var reached []int64
		catalog := starter.Catalog(t, effects.Extension{Key: "defiant", Module: effects.Module{On: effects.Handlers{
			CityConquered: func(s effects.Subject, _ effects.RandomContext, by *effects.General) {
				if by == attacker {
					reached = append(reached, s.General.ID)
				}
			},
		}}})
		generals := []*effects.General{
			{ID: 3, NationID: 1, CityID: 5, Crew: 100},
			{ID: 4, NationID: 1, CityID: 6, Crew: 100},
			{ID: 1, NationID: 1, CityID: 5},
			{ID: 2, NationID: 7, CityID: 5, Crew: 100},
		}
		c := battle.Conquest{
			Secret: "hush", Date: effects.Date{Year: 184, Month: 3}, Attacker: attacker,
			City: &effects.City{ID: 5, NationID: 1}, LastCity: lastCity,
		}
		var want []effects.General
		for _, g := range generals {
			g.Personality, g.Gold, g.Rice, g.Experience, g.Dedication = "defiant", 10_000, 20_000, 1000, 1000
			c.Generals, want = append(c.Generals, starter.Stack(t, catalog, g, nil, "")), append(want, *g)
		}
		losses := battle.Conquer(c)

		random := rng.New("str(4,hush)|str(11,ConquerCity)|int(184)|int(3)|int(2)|int(9)|int(5)")
		want[0].Atmos, want[2].Atmos = 10+random.Int(20), 10+random.Int(20)
		var wantLosses []battle.Loss
		for i := 0; lastCity && i < 3; i++ {
			g := &want[i]
			gold, rice := int64(10_000*random.Between(0.2, 0.5)), int64(20_000*random.Between(0.2, 0.5))
			g.Gold, g.Rice, g.Experience, g.Dedication = g.Gold-gold, g.Rice-rice, 900, 500
			wantLosses = append(wantLosses, battle.Loss{GeneralID: g.ID, Gold: gold, Rice: rice, Experience: 100, Dedication: 500})
		}
		for i, g := range generals {
			if *g != want[i] {
				t.Errorf("last city %v:\n got %+v\nwant %+v", lastCity, *g, want[i])
			}
		}
		if !slices.Equal(reached, []int64{3, 1}) || !slices.Equal(losses, wantLosses) || c.City.NationID != 2 {
			t.Errorf("last city %v: it reaches %v, takes %v and leaves the city to %d", lastCity, reached, losses, c.City.NationID)
		}
	}
}
