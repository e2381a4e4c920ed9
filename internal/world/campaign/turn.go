package campaign

import (
	"errors"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
	"github.com/baize-games/baize/internal/refusal"
)

// A Turn is one general's month, with as much of the world as it can touch.
type Turn struct {
	*Game
	Stack effects.Stack
	// Cities has the general's city and any that the order names, or for Options all that are in reach.
	Cities map[int64]*City
	// CallToArms returns the side that holds a city. It is called only for a siege that has passed
	// its checks, so a refused one costs no more than any other order.
	CallToArms func(*City) (Enemy, error)

	// Report is set by a siege.
	Report *Report

	me     *effects.General
	random *rng.Stream
}

// A Plan is an order that has passed its checks.
type Plan struct {
	Cost   int64   `json:"cost" doc:"In stones; negative for a sale"`
	Score  float64 `json:"score,omitempty" doc:"The gain in a figure, training or health, the number of recruits, or the percent that a strategy destroys"`
	Chance float64 `json:"chance,omitempty" doc:"Of success, for a domestic action or a strategy"`

	carryOut func(*Outcome) error
}

// A Result says in a word how something went.
type Result string

// The results. A siege has those of a battle's outcome.
const (
	Done      Result = "done"
	Succeeded Result = "succeeded"
	Failed    Result = "failed"
	Lapsed    Result = "lapsed"   // a reserved order was refused when its month came
	Besieged  Result = "besieged" // the general's city was attacked, and held
	Overrun   Result = "overrun"  // the general's city fell
	Ruined    Result = "ruined"   // the general's side lost its last city
)

// An Outcome is what a turn, or another's siege, did to a general.
type Outcome struct {
	Order    Order    `json:"order"`
	Result   Result   `json:"result" enum:"done,succeeded,failed,conquered,held,retreated,lapsed,besieged,overrun,ruined"`
	Score    float64  `json:"score,omitempty" doc:"As planned; a failed domestic action achieves half"`
	Figures  *Figures `json:"figures,omitempty" doc:"How the city's changed"`
	Triggers []string `json:"triggers,omitempty" doc:"The keys of the items that acted before the turn"`
	Consumed []string `json:"consumed,omitempty" doc:"The keys of the items that a strategy used up"`
	Found    string   `json:"found,omitempty" doc:"The key of the city's treasure, if it was found"`
	Change
}

// A Change is how a general's numbers went up or down.
type Change struct {
	Stones     int64 `json:"stones,omitempty"`
	Rice       int64 `json:"rice,omitempty"`
	Experience int64 `json:"experience,omitempty"`
	Dedication int64 `json:"dedication,omitempty"`
	Crew       int   `json:"crew,omitempty"`
	Train      int   `json:"train,omitempty"`
	Atmos      int   `json:"atmos,omitempty"`
	Injury     int   `json:"injury,omitempty"`
}

// Since returns how a general has changed.
func Since(was, is *effects.General) Change {
	return Change{
		is.Gold - was.Gold, is.Rice - was.Rice, is.Experience - was.Experience, is.Dedication - was.Dedication,
		is.Crew - was.Crew, is.Train - was.Train, is.Atmos - was.Atmos, is.Injury - was.Injury,
	}
}

// Take fires the pre-turn triggers and carries out an order. After an error, nothing that the
// turn was given may be stored.
func (t *Turn) Take(o Order) (Outcome, error) {
	was := *t.Stack.Subject().General
	// The order is no part of the key, so rewording it buys no other luck.
	triggers := t.begin(rng.Key(rng.Str(t.Secret), rng.Str("Turn"), rng.Int(t.Turn), rng.Int(was.ID)))
	plan, err := t.plan(o)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Order: o, Result: Done, Score: plan.Score, Triggers: triggers}
	if KindOf(o.Action) != Equipment { // a trade settles its own price
		t.me.Gold -= plan.Cost
	}
	t.me.Injury = max(0, t.me.Injury-t.Growth.Recovery)
	if err := plan.carryOut(&out); err != nil {
		return Outcome{}, err
	}
	reward(t.Stack, t.Actions[o.Action].Merit)
	out.Found = t.search(t.here())
	out.Change = Since(&was, t.me)
	return out, nil
}

// An Option is an order that a general might give, and what would come of trying.
type Option struct {
	Order Order `json:"order"`
	Kind  Kind  `json:"kind" enum:"domestic,military,personal,equipment,strategy,war"`
	Plan
	Refusal *Obstacle `json:"refusal,omitempty" doc:"Why it is not possible, whether or not this month's turn is spent"`
}

// An Obstacle is a refusal as data.
type Obstacle struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// ObstacleOf returns the refusal in an error, or nil.
func ObstacleOf(err error) *Obstacle {
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		return &Obstacle{r.Reason, r.Message}
	}
	return nil
}

// Options plans every order that the general might give. It fires the pre-turn triggers, from a
// stream that owes nothing to the secret, so nothing may be stored afterwards.
func (t *Turn) Options() (options []Option) {
	t.begin("")
	for _, o := range t.candidates() {
		plan, err := t.plan(o)
		options = append(options, Option{o, KindOf(o.Action), plan, ObstacleOf(err)})
	}
	return options
}

func (t *Turn) begin(key string) (triggers []string) {
	t.me, t.random = t.Stack.Subject().General, rng.New(key)
	return t.Stack.PreTurn(t.random)
}

func (t *Turn) plan(o Order) (Plan, error) {
	if err := t.Check(o); err != nil {
		return Plan{}, err
	}
	plan, err := verbOf(o.Action).plan(t, o, t.Actions[o.Action])
	if err == nil && plan.Cost > t.me.Gold {
		err = refusal.New(refusal.Conflict, "not_enough_stones", "That takes %d spirit stones, which is more than you have.", plan.Cost)
	}
	return plan, err
}

func (t *Turn) here() *City { return t.Cities[t.me.CityID] }

// score returns an action's score for this general, before the stack has its say.
func (t *Turn) score(a Action) float64 {
	if talent, scaled := TalentsOf(t.Stack).Named(a.Talent); scaled {
		return a.Score * float64(talent) / 100
	}
	return a.Score
}

func (t *Turn) earn(a Action, share float64) {
	t.me.Gold += int64(float64(a.Stones) * share)
	t.me.Rice += int64(float64(a.Rice) * share)
}

func reward(s effects.Stack, merit int64) {
	if merit == 0 {
		return
	}
	g := s.Subject().General
	g.Experience += Amount(s.Stat(effects.StatExperience, float64(merit)))
	if s.Subject().Nation != nil {
		g.Dedication += Amount(s.Stat(effects.StatDedication, float64(merit)))
	}
}

func injure(g *effects.General, by int) { g.Injury = min(g.Injury+by, MaxInjury) }

// search gives a city's treasure to a general of its holder. It stays hidden from one who has
// no room for it, so that it is never lost.
func (t *Turn) search(c *City) (found string) {
	if c.Treasure == "" || c.Looted || c.Holder != t.me.NationID || effects.Equip(t.Stack, c.Treasure) != nil {
		return ""
	}
	c.Looted = true
	return c.Treasure
}
