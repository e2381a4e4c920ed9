package campaign

import (
	"slices"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/world/datafile"
)

// A Report tells a siege phase by phase.
type Report struct {
	Attacker  Host           `json:"attacker"`
	Defenders []Host         `json:"defenders" doc:"Those who stood ready. A phase names one by its index, and the wall by -1"`
	WallHP    int            `json:"wallHp" doc:"Before the battle"`
	Phases    []battle.Phase `json:"phases"`
	LastCity  bool           `json:"lastCity" doc:"The city fell, and its holder has no other"`
}

// A Host is a general and their troops as a battle began.
type Host struct {
	PlayerID int64         `json:"playerId" doc:"0 for a neutral city's guard"`
	Name     datafile.Text `json:"name"`
	Troops
}

// An Enemy is the side that holds a besieged city.
type Enemy struct {
	Generals []effects.Stack // those in the city, and if it is the last, all the others too
	LastCity bool
}

// TroopsOf returns a general's troops.
func TroopsOf(g *effects.General) Troops { return Troops{g.CrewType, g.Crew, g.Train, g.Atmos} }

func hostOf(g *effects.General) Host {
	return Host{g.ID, datafile.Text{En: g.Name, Zh: g.Name}, TroopsOf(g)}
}

func (t *Turn) checkTarget(c *City) error {
	switch {
	case c.Haven:
		return refusal.New(refusal.Conflict, "haven", "That city is a haven, where nobody may fight.")
	case c.Holder == t.me.NationID:
		return refusal.New(refusal.Conflict, "own_city", "That city is yours already.")
	case c.ID != t.me.CityID && !slices.Contains(t.Neighbours(t.me.CityID), c.ID):
		return errOutOfReach
	}
	return nil
}

// scheme attempts a strategy, of which a city's security can halve the chance.
func (t *Turn) scheme(o Order, a Action) (Plan, error) {
	strategy, _ := effects.ParseStrategy(o.Action)
	city := t.Cities[o.City]
	p := Plan{
		Cost:   Amount(t.Stack.Strategic(strategy, effects.Cost, float64(a.Cost))),
		Score:  bounded(t.Stack.Strategic(strategy, effects.Score, t.score(a)), 100),
		Chance: bounded(t.Stack.Strategic(strategy, effects.Success, a.Success*(1-t.share(city, effects.Security)/2)), 1),
	}
	p.carryOut = func(out *Outcome) error {
		if !t.random.Chance(p.Chance) {
			out.Result = Failed
			injure(t.me, a.Injury)
			return nil
		}
		out.Result, out.Figures = Succeeded, new(Figures)
		for _, name := range a.Harms {
			figure, _ := effects.ParseAction(name)
			harm := whole(float64(*city.Now.Of(figure)) * p.Score / 100)
			*city.Now.Of(figure) -= harm
			*out.Figures.Of(figure) -= harm
		}
		t.earn(a, 1)
		out.Consumed = effects.SucceedInStrategy(t.Stack)
		return nil
	}
	return p, t.checkTarget(city)
}

func (t *Turn) besiege(o Order, a Action) (Plan, error) {
	city := t.Cities[o.City]
	p := Plan{Cost: a.Cost, carryOut: func(out *Outcome) error { return t.storm(city, a, out) }}
	switch err := t.checkTarget(city); {
	case err != nil:
		return p, err
	case t.me.Crew == 0:
		return p, errNoTroops
	case t.me.Rice == 0:
		return p, refusal.New(refusal.Conflict, "no_rice", "Your troops will not march without rice.")
	}
	return p, nil
}

func (t *Turn) storm(city *City, a Action, out *Outcome) (err error) {
	var enemy Enemy
	if city.Holder != Neutral {
		if enemy, err = t.CallToArms(city); err != nil {
			return err
		}
	}
	t.Report = &Report{Attacker: hostOf(t.me), Defenders: []Host{}, WallHP: battle.HPPerDefence * city.Now.Defence}
	var defenders []effects.Stack
	guards := city.Guarding()
	for i, guard := range guards {
		stack, err := t.Catalog.Stack(effects.Subject{General: guard}, t.Scenario)
		if err != nil {
			return err
		}
		if battle.Ready(guard) {
			defenders = append(defenders, stack)
			t.Report.Defenders = append(t.Report.Defenders, Host{Name: city.Garrison[i].Name, Troops: TroopsOf(guard)})
		}
	}
	for _, stack := range enemy.Generals {
		if g := stack.Subject().General; g.CityID == city.ID && battle.Ready(g) {
			defenders = append(defenders, stack)
			t.Report.Defenders = append(t.Report.Defenders, hostOf(g))
		}
	}

	walls := &effects.City{ID: city.ID, NationID: city.Holder, Wall: city.Now.Wall, Defence: city.Now.Defence}
	fought := battle.Fight(battle.Siege{Attacker: t.Stack, Defenders: defenders, City: walls, Date: t.DateOf(t.Turn)}, t.random)
	t.Report.Phases, out.Result = fought.Phases, Result(fought.Outcome)
	out.Figures = &Figures{Defence: walls.Defence - city.Now.Defence}
	city.Now.Defence = walls.Defence
	for i, guard := range guards {
		city.Guards[i] = guard.Crew
	}
	for i, stack := range defenders {
		if slices.ContainsFunc(fought.Phases, func(p battle.Phase) bool { return p.Defender == i }) {
			reward(stack, a.Merit)
			if g := stack.Subject().General; g.Crew == 0 {
				injure(g, a.Injury)
			}
		}
	}
	switch fought.Outcome {
	case battle.Retreated:
		injure(t.me, a.Injury)
	case battle.Conquered:
		t.conquer(city, walls, enemy)
	}
	return nil
}

func (t *Turn) conquer(city *City, walls *effects.City, enemy Enemy) {
	battle.Conquer(battle.Conquest{
		Secret: t.Secret, Date: t.DateOf(t.Turn), Attacker: t.me, City: walls, Generals: enemy.Generals, LastCity: enemy.LastCity,
	})
	t.Report.LastCity = enemy.LastCity
	if !city.Fallen {
		t.me.Gold += city.Spoils
	}
	city.Holder, city.Fallen, city.Guards = walls.NationID, true, nil
	city.Now.Defence = whole(float64(city.Figures.Defence) * t.Economy.DefenceAfterFall)
	t.me.CityID = city.ID
}
