package effects

// A Module is what one trait, office, crew type, item or scenario does. It sets only the fields that
// it needs. Modules are shared by every stack of a catalog, so they keep no state of their own.
type Module struct {
	// Calculation hooks get the value so far, and return it changed or not.
	CalcDomestic       func(s Subject, action Action, variable Variable, value float64) float64
	CalcStat           func(s Subject, stat Stat, value float64) float64
	CalcOpposeStat     func(s Subject, stat Stat, value float64) float64 // the value is the opponent's
	CalcStrategic      func(s Subject, strategy Strategy, variable Variable, value float64) float64
	CalcNationalIncome func(income Income, value float64) float64
	WarPower           func(u *Unit) (own, opposing float64)

	// Trigger lists. What they return is only read.
	PreTurnTriggers     func(s Subject) []TurnTrigger
	BattleInitTriggers  func(u *Unit) []BattleTrigger
	BattlePhaseTriggers func(u *Unit) []BattleTrigger

	// On has the events that the module handles.
	On Handlers
}

// A router stands for a catalog's entry in a slot, and passes everything on to that entry's modules.
// Only a router takes any event whatever, and it has no handlers of its own.
type router []*Module

func (r router) handleEvent(s Subject, e Event) {
	for _, leaf := range r {
		e.deliver(s, &leaf.On)
	}
}
