// Package misuse must not compile. Each marked line fails with the message after the mark, and every
// other line is the right way to do the same thing.
package misuse

import (
	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/rng"
)

type forgedEvent struct{}

func (forgedEvent) Name() string                               { return "item.sold" }
func (forgedEvent) deliver(effects.Subject, *effects.Handlers) {}

func events(s effects.Stack, trade effects.Trade) {
	s.Raise(effects.ItemPurchased(trade))
	s.Raise(forgedEvent{})         // fails: unexported method deliver
	s.Raise(effects.Event{})       // fails: invalid composite literal type effects.Event
	s.Raise("item.sold")           // fails: string does not implement effects.Event
	s.Raise(trade)                 // fails: effects.Trade does not implement effects.Event
	s.Raise(effects.TurnTrigger{}) // fails: effects.TurnTrigger does not implement effects.Event
}

type forgedContext struct{}

func (forgedContext) Random() *rng.Stream { return nil }
func (forgedContext) sealed()             {}

func contexts(random *rng.Stream, trade effects.Trade, attacker *effects.General) {
	effects.ItemSold(effects.WithDate(random, effects.Date{}), trade)
	effects.ItemSold(effects.WithRandom(random), trade) // fails: missing method Date
	effects.ItemSold(trade)                             // fails: not enough arguments
	effects.WithDate(effects.Date{})                    // fails: not enough arguments

	effects.CityConquered(effects.WithRandom(random), attacker)
	effects.CityConquered(effects.Subject{}, attacker)       // fails: missing method Random
	effects.CityConquered(forgedContext{}, attacker)         // fails: unexported method sealed
	effects.CityConquered(effects.RandomContext{}, attacker) // fails: invalid composite literal type effects.RandomContext
	effects.CityConquered(effects.WithRandom(random), trade) // fails: as *effects.General value
}

func handlers(on *effects.Handlers, m *effects.Module) {
	on.CityConquered = func(effects.Subject, effects.RandomContext, *effects.General) {}
	on.CityConquered = func(effects.Subject, effects.DatedContext, *effects.General) {} // fails: in assignment
	on.CityFounded = nil                                                                // fails: has no field or method CityFounded
	m.HandleEvent = func(effects.Event) {}                                              // fails: has no field or method HandleEvent
}

func stacks(c *effects.Catalog, s effects.Stack, caller *effects.BattleCaller, e effects.Event) {
	made, _ := c.Stack(effects.Subject{}, effects.Scenario{})
	_ = battle.Siege{Attacker: made}
	_ = battle.Siege{Attacker: effects.Stack{}}     // fails: invalid composite literal type effects.Stack
	_ = battle.Siege{Attacker: []*effects.Module{}} // fails: does not implement effects.Stack
	_ = battle.Siege{Attacker: &effects.Module{}}   // fails: does not implement effects.Stack
	_ = battle.Siege{Attacker: lookalike(s)}        // fails: missing method self
	_ = s[0]                                        // fails: cannot index s

	c.Stack(effects.Subject{}, "event_Mine") // fails: as effects.Scenario value
	s.Domestic("farming", effects.Score, 1)  // fails: as effects.Action value
	caller.Add(nil, e)                       // fails: as effects.BattleTrigger value
}

// A lookalike has every exported method of a stack.
type lookalike interface {
	Subject() effects.Subject
	Troops() effects.Troops
	Domestic(effects.Action, effects.Variable, float64) float64
	Stat(effects.Stat, float64) float64
	OpposeStat(effects.Stat, float64) float64
	Strategic(effects.Strategy, effects.Variable, float64) float64
	NationalIncome(effects.Income, float64) float64
	WarPower(*effects.Unit) (float64, float64)
	PreTurn(*rng.Stream) []string
	BattleInitTriggers(*effects.Unit, *effects.BattleCaller)
	BattlePhaseTriggers(*effects.Unit, *effects.BattleCaller)
	Raise(effects.Event)
}
