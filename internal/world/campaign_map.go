package world

import (
	"context"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A Month is a place in the calendar.
type Month struct {
	Turn  int64 `json:"turn" doc:"Counts the months from 1"`
	Year  int   `json:"year"`
	Month int   `json:"month"`
}

func (cal calendar) month() Month {
	date := cal.DateOf(cal.Turn)
	return Month{cal.Turn, date.Year, date.Month}
}

// Calendar is the present month.
type Calendar struct {
	Turn        int64 `json:"turn" doc:"Counts the months from 1"`
	Year        int   `json:"year"`
	Month       int   `json:"month"`
	NextMonthAt int64 `json:"nextMonthAt" doc:"At the earliest: a month waits for all its reserved orders"`
	Now         int64 `json:"now" doc:"By the server's clock"`
}

func (v *view) show(cal calendar) Calendar {
	m := cal.month()
	return Calendar{m.Turn, m.Year, m.Month, cal.endsAt, v.now}
}

// A Map is the campaign as anyone may see it.
type Map struct {
	Calendar
	ScenarioEffect effects.Scenario `json:"scenarioEffect"`
	Cities         []City           `json:"cities"`
	Roads          [][2]int64       `json:"roads"`
	Limits         campaign.Figures `json:"limits" doc:"The most that a city can have"`
}

// A City is a place on the map.
type City struct {
	ID        int64            `json:"id"`
	Name      Text             `json:"name"`
	X         int              `json:"x" doc:"From 0 in the west to 100"`
	Y         int              `json:"y" doc:"From 0 in the north to 100"`
	Terrain   string           `json:"terrain" enum:"plain,forest,river,marsh,mountain,desert,coast"`
	Haven     bool             `json:"haven" doc:"It cannot be attacked"`
	Holder    *Banner          `json:"holder,omitempty" doc:"Absent if it is neutral"`
	Figures   campaign.Figures `json:"figures"`
	Income    campaign.Income  `json:"income" doc:"What it pays a holder each month"`
	Defenders int              `json:"defenders" doc:"How many generals stand ready"`
	Crew      int              `json:"crew" doc:"Of them all"`
	Spoils    int64            `json:"spoils" doc:"The stones that await its first conqueror"`
	Treasure  string           `json:"treasure,omitempty" doc:"The key of an item that is yet to be found there"`
}

// A Banner names a side: a sect, or a general who has none.
type Banner struct {
	SectID   int64  `json:"sectId,omitempty"`
	PlayerID int64  `json:"playerId,omitempty"`
	Name     string `json:"name"`
}

func (v *view) banner(side campaign.Side) (*Banner, error) {
	if side == campaign.Neutral {
		return nil, nil
	}
	if side < 0 {
		c, err := v.character(-side)
		return &Banner{PlayerID: c.ID, Name: c.Name}, err
	}
	s, err := v.sect(side)
	return &Banner{SectID: s.ID, Name: s.Name}, err
}

// Map returns the cities as they stand. Callers may share the result, and must not change it.
func (s *Service) Map(ctx context.Context) (Map, error) {
	return s.atlas.share(func() (Map, error) { return s.read(ctx, (*view).drawMap) })
}

func (v *view) drawMap() (Map, error) {
	cal, err := v.calendar()
	if err != nil {
		return Map{}, err
	}
	cities, err := v.cities()
	if err != nil {
		return Map{}, err
	}
	m := Map{Calendar: v.show(cal), ScenarioEffect: cal.Scenario, Roads: append([][2]int64{}, cal.Roads...), Limits: cal.Limits}
	powers := map[campaign.Side]*power{}
	for _, site := range cal.Cities {
		c := cities[site.ID]
		if powers[c.Holder] == nil {
			if powers[c.Holder], err = v.power(c.Holder); err != nil {
				return Map{}, err
			}
		}
		m.Cities = append(m.Cities, powers[c.Holder].show(cal, c))
	}
	return m, nil
}

// A power is what the map needs to know of a side.
type power struct {
	banner *Banner
	nation *nation
	army   []effects.General // those with troops in one of its cities, and of each only what battle.Ready asks
}

func (v *view) power(side campaign.Side) (p *power, err error) {
	p = new(power)
	if p.banner, err = v.banner(side); err != nil || side == campaign.Neutral {
		return p, err
	}
	if p.nation, err = v.nation(side); err != nil {
		return p, err
	}
	where, id := ofSide(side)
	p.army, err = v.rows(func(g *effects.General) []any {
		return []any{&g.CityID, &g.Crew, &g.Train, &g.Atmos, &g.DefenceThreshold, &g.Rice}
	}, `SELECT g.city, g.crew, g.train, g.atmos, g.defence_threshold, `+riceColumn+fromGenerals+where+`
		AND g.crew > 0 AND g.city IN (SELECT id FROM campaign_cities WHERE holder = $2)`, id, side)
	return p, err
}

func (p *power) show(cal calendar, c *campaign.City) City {
	city := City{ID: c.ID, Name: c.Name, X: c.X, Y: c.Y, Terrain: c.Terrain, Haven: c.Haven, Holder: p.banner, Figures: c.Now}
	generals := c.Guarding()
	for i := range p.army {
		generals = append(generals, &p.army[i])
	}
	for _, g := range generals {
		if g.CityID == c.ID && battle.Ready(g) {
			city.Defenders++
			city.Crew += g.Crew
		}
	}
	city.Income = cal.Income(c, p.nation.rules())
	if !c.Fallen {
		city.Spoils = c.Spoils
	}
	if !c.Looted {
		city.Treasure = c.Treasure
	}
	return city
}
