package campaign

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/refusal"
)

var (
	errHostileCity = refusal.New(refusal.Conflict, "hostile_city", "You can do that only in a neutral city or in one of your own.")
	errNoTroops    = refusal.New(refusal.Conflict, "no_troops", "Recruit some troops first.")
	errOutOfReach  = refusal.New(refusal.Conflict, "out_of_reach", "No road leads there from where you are.")
)

func (t *Turn) checkWelcome() error {
	if holder := t.here().Holder; holder != Neutral && holder != t.me.NationID {
		return errHostileCity
	}
	return nil
}

// develop raises one of the city's figures. There is work even at the limit, so that a
// crowded city pays its last comer as it did its first.
func (t *Turn) develop(o Order, a Action) (Plan, error) {
	action, _ := effects.ParseAction(o.Action)
	p := Plan{
		Cost:   Amount(t.Stack.Domestic(action, effects.Cost, float64(a.Cost))),
		Score:  bounded(t.Stack.Domestic(action, effects.Score, t.score(a)), most),
		Chance: bounded(t.Stack.Domestic(action, effects.Success, a.Success), 1),
	}
	p.carryOut = func(out *Outcome) error {
		share := 1.0
		if out.Result = Succeeded; !t.random.Chance(p.Chance) {
			out.Result, share = Failed, 0.5
		}
		figure := t.here().Now.Of(action)
		gain := min(whole(p.Score*share), max(0, t.limit(t.here(), action)-*figure))
		*figure += gain
		out.Figures = new(Figures)
		*out.Figures.Of(action) = gain
		t.earn(a, share)
		return nil
	}
	return p, t.checkWelcome()
}

// limit returns how far work can raise a figure. A neutral city that can be attacked is only
// repaired, or those who work there for wages would put it beyond any newcomer's reach.
func (r *Rules) limit(c *City, figure effects.Action) int {
	if c.Holder == Neutral && !c.Haven && (figure == effects.Wall || figure == effects.Defence) {
		return *c.Figures.Of(figure)
	}
	return *r.Limits.Of(figure)
}

// recruit adds to the troops. Recruits of another type replace them.
func (t *Turn) recruit(o Order, a Action) (Plan, error) {
	if err := t.checkWelcome(); err != nil {
		return Plan{}, err
	}
	city, crewType, kept := t.here(), cmp.Or(o.CrewType, t.me.CrewType), t.me.Crew
	if crewType != t.me.CrewType {
		kept = 0
	}
	price := func(n int) int64 {
		return int64(math.Ceil(bounded(t.Stack.Domestic(effects.Conscription, effects.Cost, float64(a.Cost)*float64(n)/100), most)))
	}
	room, people := max(0, t.MaxCrew(t.Stack)-kept), max(0, city.Now.Population-t.Troops.MinPopulation)
	if city.Haven {
		people = most
	}
	n := o.Amount
	if n == 0 {
		n = max(1, sort.Search(min(room, people), func(i int) bool { return price(i+1) > t.me.Gold }))
	}
	switch {
	case n > room:
		return Plan{}, refusal.New(refusal.Conflict, "too_many_troops", "You can lead only %d more soldiers.", room)
	case n > people:
		return Plan{}, refusal.New(refusal.Conflict, "too_few_people", "This city can spare only %d recruits.", people)
	}
	return Plan{Cost: price(n), Score: float64(n), carryOut: func(*Outcome) error {
		blend := func(variable effects.Variable, veterans int, recruits float64) int {
			recruits = bounded(t.Stack.Domestic(effects.Conscription, variable, recruits), MaxDrill)
			return whole((float64(veterans)*float64(kept) + recruits*float64(n)) / float64(kept+n))
		}
		schooling := float64(t.Troops.TechnologyTrain) * t.share(city, effects.Technology)
		t.me.Train = blend(effects.Train, t.me.Train, float64(t.Troops.Train)+schooling)
		t.me.Atmos = blend(effects.Atmos, t.me.Atmos, float64(t.Troops.Atmos))
		t.me.CrewType, t.me.Crew = crewType, kept+n
		t.me.Rice += a.Rice * int64(n) / 100
		if !city.Haven {
			city.Now.Population -= n
		}
		return nil
	}}, nil
}

func (t *Turn) train(_ Order, a Action) (Plan, error) {
	through := func(variable effects.Variable, value float64) float64 {
		return bounded(t.Stack.Domestic(effects.Training, variable, value), most)
	}
	p := Plan{Cost: Amount(through(effects.Cost, float64(a.Cost))), Score: through(effects.Score, t.score(a))}
	p.carryOut = func(*Outcome) error {
		t.me.Train = min(t.me.Train+whole(through(effects.Train, p.Score)), MaxDrill)
		t.me.Atmos = min(t.me.Atmos+whole(through(effects.Atmos, p.Score)), MaxDrill)
		return nil
	}
	switch {
	case t.me.Crew == 0:
		return p, errNoTroops
	case min(t.me.Train, t.me.Atmos) >= MaxDrill:
		return p, refusal.New(refusal.Conflict, "fully_trained", "Your troops have nothing more to learn.")
	}
	return p, nil
}

func (t *Turn) move(o Order, a Action) (Plan, error) {
	if !slices.Contains(t.Neighbours(t.me.CityID), o.City) {
		return Plan{}, errOutOfReach
	}
	return Plan{Cost: a.Cost, carryOut: func(*Outcome) error {
		t.me.CityID = o.City
		return nil
	}}, nil
}

func (t *Turn) rest(_ Order, a Action) (Plan, error) {
	healed := whole(t.score(a))
	return Plan{Cost: a.Cost, Score: float64(healed), carryOut: func(*Outcome) error {
		t.me.Injury = max(0, t.me.Injury-healed)
		return nil
	}}, nil
}

// slotOf returns what the general holds where an item would go.
func (t *Turn) slotOf(item effects.Gear) effects.Holding {
	slot, _ := effects.ParseItemSlot(item.Slot)
	return t.me.Items[slot]
}

func (t *Turn) buy(o Order, _ Action) (Plan, error) {
	item, _ := t.Catalog.Gear(o.Item)
	p := Plan{Cost: item.Cost, carryOut: func(*Outcome) error { return effects.Buy(t.Stack, item.Key) }}
	switch {
	case item.NotInShops:
		return p, refusal.New(refusal.Conflict, "not_in_shops", "No shop sells that.")
	case t.slotOf(item).Key != "":
		return p, refusal.New(refusal.Conflict, "slot_taken", "First sell what you carry in its place.")
	}
	return p, nil
}

func (t *Turn) sell(o Order, _ Action) (Plan, error) {
	item, _ := t.Catalog.Gear(o.Item)
	if t.slotOf(item).Key != item.Key {
		return Plan{}, refusal.New(refusal.Conflict, "not_held", "You do not carry that.")
	}
	slot, _ := effects.ParseItemSlot(item.Slot)
	return Plan{Cost: -item.Cost / 2, carryOut: func(*Outcome) error {
		return effects.Sell(t.Stack, effects.WithDate(t.random, t.DateOf(t.Turn)), slot)
	}}, nil
}
