package effects

import "github.com/baize-games/baize/effects/rng"

// gear is a checked [Gear].
type gear struct {
	Gear
	slot ItemSlot
}

// module checks what only items have, and returns the module that does it.
func (g *gear) module(at place) *Module {
	within(at.field("cost"), g.Cost, 0, maxAmount)
	within(at.field("charges"), g.Charges, 0, 1000)
	within(at.field("curesInjuryFrom"), g.CuresInjuryFrom, 0, 100)
	usesCharges := g.CuresInjuryFrom > 0 || g.WornByWalls
	at.field("charges").require(usesCharges == (g.Charges > 0), `an item has charges if and only if it has "curesInjuryFrom" or "wornByWalls"`)

	m := new(Module)
	if g.Charges > 0 {
		m.On.ItemPurchased = g.charge
	}
	if g.CuresInjuryFrom > 0 {
		triggers := []TurnTrigger{{Priority: PriorityBegin - 10, ID: g.Key, Fire: g.cure}}
		m.PreTurnTriggers = func(Subject) []TurnTrigger { return triggers }
	}
	if g.WornByWalls {
		triggers := []BattleTrigger{{Priority: PriorityPre + 200, Kind: g.Key, Source: FromItem, Fire: g.wear}}
		m.BattleInitTriggers = func(*Unit) []BattleTrigger { return triggers }
	}
	if g.ConsumeOnStrategySuccess {
		m.On.StrategySucceeded = g.consume
	}
	if w := g.Windfall; w != nil {
		at := at.field("windfall")
		within(at.field("base"), w.Base, 0, maxAmount)
		within(at.field("step"), w.Step, 0, maxAmount)
		within(at.field("everyYears"), w.EveryYears, 1, 1000)
		m.On.ItemSold = g.payOut
	}
	return m
}

func (g *gear) charge(s Subject, trade Trade) {
	if trade.ItemKey == g.Key {
		s.General.Items[g.slot].Charges = g.Charges
	}
}

func (g *gear) cure(s Subject, _ *rng.Stream) bool {
	held := &s.General.Items[g.slot]
	if s.General.Injury < g.CuresInjuryFrom {
		return false
	}
	s.General.Injury = 0
	if held.Charges--; held.Charges <= 0 {
		*held = Holding{}
	}
	return true
}

// wear leaves a spent item in its slot, so that it serves until [DiscardSpent] at the battle's end.
func (g *gear) wear(u *Unit, _ *rng.Stream) Flow {
	if u.Opponent.IsWall() {
		u.Stack.Subject().General.Items[g.slot].Charges--
	}
	return Continue
}

func (g *gear) consume(s Subject, outcome *StrategyOutcome) {
	s.General.Items[g.slot] = Holding{}
	outcome.ConsumedItems = append(outcome.ConsumedItems, g.Key)
}

func (g *gear) payOut(s Subject, ctx DatedContext, trade Trade) {
	if trade.ItemKey != g.Key {
		return
	}
	nation := s.Nation
	if nation == nil {
		nation = new(Nation) // its half goes to nobody
	}
	purse, treasury := &s.General.Gold, &nation.Gold
	if ctx.Random().Int(1) == 1 {
		purse, treasury = &s.General.Rice, &nation.Rice
	}
	w := g.Windfall
	total := w.Base + w.Step*int64(ctx.Date().YearsElapsed()/w.EveryYears)
	*treasury += total / 2
	*purse += total - total/2
}
