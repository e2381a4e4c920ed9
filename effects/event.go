package effects

import "github.com/baize-games/baize/effects/rng"

// An Event is something that has happened to a general, for [Stack.Raise]. There are four, made by
// [ItemPurchased], [ItemSold], [StrategySucceeded] and [CityConquered].
type Event interface {
	// Name is the event's name, such as "item.sold".
	Name() string
	deliver(Subject, *Handlers)
}

// Handlers has a field for each event, which gets that event's context and payload.
type Handlers struct {
	ItemPurchased     func(s Subject, trade Trade)
	ItemSold          func(s Subject, ctx DatedContext, trade Trade)
	StrategySucceeded func(s Subject, outcome *StrategyOutcome)
	CityConquered     func(s Subject, ctx RandomContext, attacker *General)
}

// A Trade names the item that was bought or sold.
type Trade struct {
	ItemKey string
	Slot    ItemSlot
}

// A StrategyOutcome collects the keys of the items that a strategy has used up.
type StrategyOutcome struct{ ConsumedItems []string }

// A RandomContext gives handlers the producer's stream.
type RandomContext interface {
	Random() *rng.Stream
	sealed()
}

// A DatedContext also tells them the year and month.
type DatedContext interface {
	RandomContext
	Date() Date
}

// WithRandom returns a context that has a stream.
func WithRandom(random *rng.Stream) RandomContext { return eventContext{random: random} }

// WithDate returns a context that has a stream and a date.
func WithDate(random *rng.Stream, date Date) DatedContext {
	return datedContext{eventContext{random}, date}
}

type eventContext struct{ random *rng.Stream }

func (c eventContext) Random() *rng.Stream { return c.random }
func (eventContext) sealed()               {}

type datedContext struct {
	eventContext
	date Date
}

func (c datedContext) Date() Date { return c.date }

type event struct {
	name  string
	visit func(Subject, *Handlers)
}

func (e event) Name() string                    { return e.name }
func (e event) deliver(s Subject, on *Handlers) { e.visit(s, on) }

// ItemPurchased is raised once the item is in its slot.
func ItemPurchased(trade Trade) Event {
	return event{"item.purchased", func(s Subject, on *Handlers) {
		if on.ItemPurchased != nil {
			on.ItemPurchased(s, trade)
		}
	}}
}

// ItemSold is raised once the price is paid, while the item is still in its slot.
func ItemSold(ctx DatedContext, trade Trade) Event {
	return event{"item.sold", func(s Subject, on *Handlers) {
		if on.ItemSold != nil {
			on.ItemSold(s, ctx, trade)
		}
	}}
}

// StrategySucceeded is raised for the general whose strategy worked. Handlers add to the outcome.
func StrategySucceeded(outcome *StrategyOutcome) Event {
	return event{"strategy.succeeded", func(s Subject, on *Handlers) {
		if on.StrategySucceeded != nil {
			on.StrategySucceeded(s, outcome)
		}
	}}
}

// CityConquered is raised for each of the losing nation's generals in the city.
func CityConquered(ctx RandomContext, attacker *General) Event {
	return event{"city.conquered", func(s Subject, on *Handlers) {
		if on.CityConquered != nil {
			on.CityConquered(s, ctx, attacker)
		}
	}}
}
