package effects

import "github.com/baize-games/baize/effects/rng"

// A Stack is one general's modules, in nine slots: nation type, office, domestic speciality, war
// speciality, personality, crew type, inheritance, scenario and items. Only [Catalog.Stack] makes one.
//
// It follows the general's items as they come and go. After a change to any other slot, make a new
// one. Like its general, it is not safe for concurrent use.
type Stack interface {
	// Subject returns whom the stack acts for.
	Subject() Subject
	// Troops returns the general's crew type, which is zero if it has none.
	Troops() Troops

	// Domestic passes a figure of an action through the stack.
	Domestic(action Action, variable Variable, value float64) float64
	// Stat passes one of the general's own figures through the stack.
	Stat(stat Stat, value float64) float64
	// OpposeStat passes an opponent's figure through the stack.
	OpposeStat(stat Stat, value float64) float64
	// Strategic passes a figure of a strategy through the stack.
	Strategic(strategy Strategy, variable Variable, value float64) float64
	// NationalIncome passes an income through the whole stack, which [Catalog.MonthlyIncome] does not.
	NationalIncome(income Income, value float64) float64
	// WarPower multiplies the modules' factors for the unit's power and for its opponent's.
	WarPower(u *Unit) (own, opposing float64)

	// PreTurn fires the pre-turn triggers, and returns the ids of those that acted.
	PreTurn(random *rng.Stream) []string
	// BattleInitTriggers adds the triggers that fire when the unit meets an opponent.
	BattleInitTriggers(u *Unit, to *BattleCaller)
	// BattlePhaseTriggers adds the triggers that fire in each phase against the unit's opponent.
	BattlePhaseTriggers(u *Unit, to *BattleCaller)

	// Raise takes an event to every module that handles it, and returns when all have.
	Raise(e Event)

	self() *stack
}

const (
	nationTypeSlot = iota
	officeSlot
	domesticSpecialitySlot
	warSpecialitySlot
	personalitySlot
	crewTypeSlot
	inheritanceSlot
	scenarioSlot
	itemsSlot
	slotCount
)

type stack struct {
	catalog *Catalog
	subject Subject
	troops  Troops
	slots   [slotCount]router

	held [len(itemSlotNames)]string // the keys for which the items slot was filled
	all  []*Module                  // the slots, end to end
}

// modules returns every module in order, with the items that the general holds now.
func (s *stack) modules() []*Module {
	for slot := range s.held {
		if s.held[slot] != s.subject.General.Items[slot].Key {
			s.compose()
			break
		}
	}
	return s.all
}

func (s *stack) compose() {
	s.slots[itemsSlot], s.all = s.slots[itemsSlot][:0], s.all[:0]
	for slot, holding := range s.subject.General.Items {
		s.held[slot] = holding.Key
		s.slots[itemsSlot] = append(s.slots[itemsSlot], s.catalog.modules[entryID{itemSlotNames[slot], holding.Key}]...)
	}
	for _, slot := range s.slots {
		s.all = append(s.all, slot...)
	}
}

func (s *stack) self() *stack     { return s }
func (s *stack) Subject() Subject { return s.subject }
func (s *stack) Troops() Troops   { return s.troops }

func (s *stack) Domestic(action Action, variable Variable, value float64) float64 {
	for _, m := range s.modules() {
		if m.CalcDomestic != nil {
			value = m.CalcDomestic(s.subject, action, variable, value)
		}
	}
	return value
}

func (s *stack) Stat(stat Stat, value float64) float64 {
	for _, m := range s.modules() {
		if m.CalcStat != nil {
			value = m.CalcStat(s.subject, stat, value)
		}
	}
	return value
}

func (s *stack) OpposeStat(stat Stat, value float64) float64 {
	for _, m := range s.modules() {
		if m.CalcOpposeStat != nil {
			value = m.CalcOpposeStat(s.subject, stat, value)
		}
	}
	return value
}

func (s *stack) Strategic(strategy Strategy, variable Variable, value float64) float64 {
	for _, m := range s.modules() {
		if m.CalcStrategic != nil {
			value = m.CalcStrategic(s.subject, strategy, variable, value)
		}
	}
	return value
}

func (s *stack) NationalIncome(income Income, value float64) float64 {
	return calcIncome(s.modules(), income, value)
}

func calcIncome(modules []*Module, income Income, value float64) float64 {
	for _, m := range modules {
		if m.CalcNationalIncome != nil {
			value = m.CalcNationalIncome(income, value)
		}
	}
	return value
}

func (s *stack) WarPower(u *Unit) (own, opposing float64) {
	own, opposing = 1, 1
	for _, m := range s.modules() {
		if m.WarPower != nil {
			a, b := m.WarPower(u)
			own, opposing = own*a, opposing*b
		}
	}
	return own, opposing
}

func (s *stack) PreTurn(random *rng.Stream) (acted []string) {
	var triggers queue[string, func(Subject, *rng.Stream) bool]
	for _, m := range s.modules() {
		if m.PreTurnTriggers != nil {
			for _, t := range m.PreTurnTriggers(s.subject) {
				triggers.add(t.Priority, t.ID, t.Fire)
			}
		}
	}
	for _, t := range triggers {
		if t.fire(s.subject, random) {
			acted = append(acted, t.id)
		}
	}
	return acted
}

func (s *stack) BattleInitTriggers(u *Unit, to *BattleCaller) {
	for _, m := range s.modules() {
		if m.BattleInitTriggers != nil {
			to.Add(u, m.BattleInitTriggers(u)...)
		}
	}
}

func (s *stack) BattlePhaseTriggers(u *Unit, to *BattleCaller) {
	for _, m := range s.modules() {
		if m.BattlePhaseTriggers != nil {
			to.Add(u, m.BattlePhaseTriggers(u)...)
		}
	}
}

func (s *stack) Raise(e Event) {
	s.compose()
	for _, slot := range s.slots {
		slot.handleEvent(s.subject, e)
	}
}

// Contested returns one side's figure in a fight: its own stack changes it, and then its opponent's.
// A nil stack changes nothing.
func Contested(own, opponent Stack, stat Stat, value float64) float64 {
	if own != nil {
		value = own.Stat(stat, value)
	}
	if opponent != nil {
		value = opponent.OpposeStat(stat, value)
	}
	return value
}
