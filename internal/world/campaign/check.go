package campaign

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world/datafile"
)

const (
	maxCities = 200 // a month ages them all in one transaction
	maxGuards = 20
	maxTalent = 1000
	maxCrew   = 1_000_000
)

// Validate notes the mistakes in rules that stand at "campaign" in a file, beside the given effects.
func (r *Rules) Validate(k *datafile.Checker, data effects.Data) {
	c := checker{k, r, data}
	k.Within("campaign.monthSeconds", r.MonthSeconds, 1, 31*24*3600)
	k.Within("campaign.startYear", r.StartYear, 0, 100_000)
	k.Within("campaign.maxOrders", r.MaxOrders, 0, 120)
	k.Within("campaign.keptSieges", r.KeptSieges, 1, 1_000_000)
	k.Within("campaign.choiceMonths", r.ChoiceMonths, 0, 1200)
	c.entry("campaign.rulerOffice", r.RulerOffice, "offices", data.Offices)
	c.start("campaign.start")
	c.numbers()
	c.actions("campaign.actions")
	c.cities("campaign.cities")
	c.roads("campaign.roads")
}

// Offers reports whether a key is empty or names one of the entries.
func Offers(entries []effects.Entry, key string) bool {
	return key == "" || slices.ContainsFunc(entries, func(e effects.Entry) bool { return e.Key == key })
}

type checker struct {
	*datafile.Checker
	rules *Rules
	data  effects.Data
}

func (c checker) entry(at, key, list string, entries []effects.Entry) {
	if !Offers(entries, key) {
		c.Fail(at, "effects.%s has no %q", list, key)
	}
}

func (c checker) oneOf(at, name string, names []string) {
	if !slices.Contains(names, name) {
		c.Fail(at, "must be one of %s, not %q", strings.Join(names, ", "), name)
	}
}

func (c checker) city(at string, id int64) {
	if c.rules.Site(id) == nil {
		c.Fail(at, "campaign.cities has no city %d", id)
	}
}

func (c checker) item(at, key string) (slot string) {
	i := slices.IndexFunc(c.data.Equipment, func(g effects.Gear) bool { return g.Key == key })
	if i < 0 {
		c.Fail(at, "effects.equipment has no %q", key)
		return ""
	}
	return c.data.Equipment[i].Slot
}

func (c checker) troops(at string, t Troops) {
	if !slices.ContainsFunc(c.data.CrewTypes, func(crew effects.CrewType) bool { return crew.Key == t.CrewType }) {
		c.Fail(at+".crewType", "effects.crewTypes has no %q", t.CrewType)
	}
	c.Within(at+".crew", t.Crew, 0, maxCrew)
	c.Within(at+".train", t.Train, 0, MaxDrill)
	c.Within(at+".atmos", t.Atmos, 0, MaxDrill)
}

func (c checker) start(at string) {
	s := c.rules.Start
	c.city(at+".city", s.City)
	c.Within(at+".leadership", s.Leadership, 1, c.rules.Growth.MaxTalent)
	c.Within(at+".strength", s.Strength, 1, c.rules.Growth.MaxTalent)
	c.Within(at+".intelligence", s.Intelligence, 1, c.rules.Growth.MaxTalent)
	c.entry(at+".domesticSpeciality", s.DomesticSpeciality, "domesticSpecialities", c.data.DomesticSpecialities)
	c.entry(at+".warSpeciality", s.WarSpeciality, "warSpecialities", c.data.WarSpecialities)
	c.entry(at+".personality", s.Personality, "personalities", c.data.Personalities)
	c.troops(at, s.Troops)
	c.Within(at+".defenceThreshold", s.DefenceThreshold, 0, MaxDrill)
	filled := map[string]bool{}
	for i, key := range s.Equipment {
		at := fmt.Sprintf("%s.equipment[%d]", at, i)
		slot := c.item(at, key)
		if slot != "" && filled[slot] {
			c.Fail(at, "an earlier item is in the slot %q", slot)
		}
		filled[slot] = true
	}
}

func (c checker) numbers() {
	g, t, e := c.rules.Growth, c.rules.Troops, c.rules.Economy
	c.Within("campaign.growth.talentPerRealm", g.TalentPerRealm, 0, maxTalent)
	c.Within("campaign.growth.experiencePerTalent", g.ExperiencePerTalent, 1, most)
	c.Within("campaign.growth.maxTalent", g.MaxTalent, 1, maxTalent)
	c.Within("campaign.growth.recovery", g.Recovery, 0, MaxInjury)

	c.Within("campaign.troops.crewPerLeadership", t.CrewPerLeadership, 1, maxCrew/maxTalent)
	c.Within("campaign.troops.train", t.Train, 0, MaxDrill)
	c.Within("campaign.troops.atmos", t.Atmos, 0, MaxDrill)
	c.Within("campaign.troops.technologyTrain", t.TechnologyTrain, 0, MaxDrill)
	c.Within("campaign.troops.minPopulation", t.MinPopulation, 0, most)

	c.Within("campaign.economy.stonesPerCommerce", e.StonesPerCommerce, 0, 1000)
	c.Within("campaign.economy.ricePerAgriculture", e.RicePerAgriculture, 0, 1000)
	c.Within("campaign.economy.populationGrowth", e.PopulationGrowth, 0, 1)
	c.Within("campaign.economy.neutralRecovery", e.NeutralRecovery, 0, 1)
	c.Within("campaign.economy.defenceAfterFall", e.DefenceAfterFall, 0, 1)
	c.Within("campaign.economy.dedicationPerStone", e.DedicationPerStone, 1, most)
	c.Within("campaign.economy.maxSalary", e.MaxSalary, 0, most)

	for _, figure := range effects.DomesticActions() {
		c.Within("campaign.limits."+figure.String(), *c.rules.Limits.Of(figure), 1, 100_000_000)
	}
}

func (c checker) actions(at string) {
	var figures []string
	for _, figure := range effects.DomesticActions() {
		figures = append(figures, figure.String())
	}
	for _, name := range slices.Sorted(maps.Keys(c.rules.Actions)) {
		c.oneOf(at+"."+name, name, Actions())
	}
	for _, v := range verbs {
		at, a := at+"."+v.name, c.rules.Actions[v.name]
		c.Text(at+".name", a.Name)
		c.Text(at+".description", a.Description)
		c.Within(at+".cost", a.Cost, 0, most)
		c.Within(at+".score", a.Score, 0, most)
		c.Within(at+".success", a.Success, 0, 1)
		c.Within(at+".stones", a.Stones, 0, most)
		c.Within(at+".rice", a.Rice, 0, most)
		c.Within(at+".injury", a.Injury, 0, MaxInjury)
		c.Within(at+".merit", a.Merit, 0, 1_000_000)
		if a.Talent != "" {
			c.oneOf(at+".talent", a.Talent, talentNames)
		}
		for i, name := range a.Harms {
			c.oneOf(fmt.Sprintf("%s.harms[%d]", at, i), name, figures)
		}
		for _, field := range a.numbersGiven() {
			if !slices.Contains(v.reads, field) {
				c.Fail(at+"."+field, "has no effect on this action")
			}
		}
	}
}

// numbersGiven returns the fields that are set, among those which only some actions read.
func (a Action) numbersGiven() []string {
	given := map[string]bool{
		"cost": a.Cost != 0, "talent": a.Talent != "", "score": a.Score != 0, "success": a.Success != 0,
		"harms": len(a.Harms) > 0, "stones": a.Stones != 0, "rice": a.Rice != 0, "injury": a.Injury != 0,
	}
	maps.DeleteFunc(given, func(_ string, set bool) bool { return !set })
	return slices.Sorted(maps.Keys(given))
}

func (c checker) cities(at string) {
	if len(c.rules.Cities) > maxCities {
		c.Fail(at, "must have at most %d entries", maxCities)
	}
	c.List(at, c.rules.Cities, 1, "id", func(s Site) string { return strconv.FormatInt(s.ID, 10) }, func(at string, s Site) {
		c.Within(at+".id", s.ID, 1, most)
		c.Text(at+".name", s.Name)
		c.Within(at+".x", s.X, 0, 100)
		c.Within(at+".y", s.Y, 0, 100)
		c.oneOf(at+".terrain", s.Terrain, terrains)
		for _, figure := range effects.DomesticActions() {
			c.Within(at+".figures."+figure.String(), *s.Figures.Of(figure), 0, *c.rules.Limits.Of(figure))
		}
		c.Within(at+".spoils", s.Spoils, 0, most)
		if s.Treasure != "" {
			c.item(at+".treasure", s.Treasure)
		}
		if len(s.Garrison) > maxGuards {
			c.Fail(at+".garrison", "must have at most %d entries", maxGuards)
		}
		for i, guard := range s.Garrison {
			at := fmt.Sprintf("%s.garrison[%d]", at, i)
			c.Text(at+".name", guard.Name)
			c.Within(at+".strength", guard.Strength, 1, maxTalent)
			c.troops(at, guard.Troops)
		}
	})
}

func (c checker) roads(at string) {
	seen := map[[2]int64]bool{}
	for i, road := range c.rules.Roads {
		at := fmt.Sprintf("%s[%d]", at, i)
		c.city(at+"[0]", road[0])
		c.city(at+"[1]", road[1])
		ends := [2]int64{min(road[0], road[1]), max(road[0], road[1])}
		if road[0] == road[1] || seen[ends] {
			c.Fail(at, "must join two cities that no other road joins")
		}
		seen[ends] = true
	}
	if c.rules.Site(c.rules.Start.City) == nil {
		return
	}
	reached := []int64{c.rules.Start.City}
	for i := 0; i < len(reached); i++ {
		for _, id := range c.rules.Neighbours(reached[i]) {
			if !slices.Contains(reached, id) {
				reached = append(reached, id)
			}
		}
	}
	for i, s := range c.rules.Cities {
		if !slices.Contains(reached, s.ID) {
			c.Fail(fmt.Sprintf("campaign.cities[%d]", i), "no road leads to it from where generals start")
		}
	}
}
