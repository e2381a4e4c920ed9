package effects

// A change is a checked [Modifier].
type change struct {
	of          uint8
	targets     uint16 // a bit for each action or strategy
	times, plus float64
}

type changes []change

func (list changes) apply(of, target uint8, value float64) float64 {
	for _, c := range list {
		if c.of == of && c.targets&(1<<target) != 0 {
			// The conversion forbids a fused multiply-add, which would round differently on some processors.
			value = float64(value*c.times) + c.plus
		}
	}
	return value
}

const (
	everyTarget     = 1<<16 - 1
	domesticTargets = 1<<(Trust+1) - 1
)

// changesOf checks modifiers of some figures. One that names no targets has the usual ones.
func changesOf(at place, modifiers []Modifier, figures, targets []string, usual uint16) changes {
	at.require(len(modifiers) <= maxModifiers, "there are more than %d", maxModifiers)
	var list changes
	for i, m := range modifiers {
		at := at.index(i)
		c := change{of: at.field("of").oneOf(m.Of, figures), times: at.field("times").factor(m.Times), plus: m.Plus}
		within(at.field("plus"), m.Plus, -1e5, 1e5)
		at.require(m.Times != nil || m.Plus != 0, `it changes nothing: give "times" or "plus"`)
		switch {
		case len(m.For) == 0:
			c.targets = usual
		case targets == nil:
			at.field("for").require(false, "only domestic and strategic modifiers have this")
		default:
			for j, name := range m.For {
				c.targets |= 1 << at.field("for").index(j).oneOf(name, targets)
			}
		}
		list = append(list, c)
	}
	return list
}

// module checks the abilities, and returns a module with the hooks that they need and no others.
func (a Abilities) module(at place) *Module {
	m := new(Module)
	if list := changesOf(at.field("domestic"), a.Domestic, variableNames[:], actionNames[:], domesticTargets); list != nil {
		m.CalcDomestic = func(_ Subject, action Action, variable Variable, value float64) float64 {
			return list.apply(uint8(variable), uint8(action), value)
		}
	}
	m.CalcStat = statHook(at.field("stat"), a.Stat)
	m.CalcOpposeStat = statHook(at.field("opposeStat"), a.OpposeStat)
	if list := changesOf(at.field("strategic"), a.Strategic, variableNames[:Success+1], strategyNames[:], everyTarget); list != nil {
		m.CalcStrategic = func(_ Subject, strategy Strategy, variable Variable, value float64) float64 {
			return list.apply(uint8(variable), uint8(strategy), value)
		}
	}
	if list := changesOf(at.field("income"), a.Income, incomeNames[:], nil, everyTarget); list != nil {
		m.CalcNationalIncome = func(income Income, value float64) float64 { return list.apply(uint8(income), 0, value) }
	}
	m.WarPower = warHook(at.field("war"), a.War)
	if a.Rally != nil {
		m.On.CityConquered = a.Rally.handler(at.field("rally"))
	}
	return m
}

func statHook(at place, modifiers []Modifier) func(Subject, Stat, float64) float64 {
	list := changesOf(at, modifiers, statNames[:], nil, everyTarget)
	if list == nil {
		return nil
	}
	return func(_ Subject, stat Stat, value float64) float64 { return list.apply(uint8(stat), 0, value) }
}

func warHook(at place, powers []WarPower) func(*Unit) (own, opposing float64) {
	if len(powers) == 0 {
		return nil
	}
	at.require(len(powers) <= maxModifiers, "there are more than %d", maxModifiers)
	general, wall := [2]float64{1, 1}, [2]float64{1, 1}
	for i, p := range powers {
		at := at.index(i)
		own, opposing := at.field("own").factor(p.Own), at.field("opposing").factor(p.Opposing)
		if p.Against != "" {
			at.field("against").oneOf(p.Against, []string{"general", "wall"})
		}
		if p.Against != "wall" {
			general = [2]float64{general[0] * own, general[1] * opposing}
		}
		if p.Against != "general" {
			wall = [2]float64{wall[0] * own, wall[1] * opposing}
		}
	}
	return func(u *Unit) (own, opposing float64) {
		if u.Opponent.IsWall() {
			return wall[0], wall[1]
		}
		return general[0], general[1]
	}
}

func (r Rally) handler(at place) func(Subject, RandomContext, *General) {
	within(at.field("least"), r.Least, 0, MaxAtmos)
	within(at.field("most"), r.Most, r.Least, MaxAtmos)
	return func(s Subject, ctx RandomContext, _ *General) {
		g := s.General
		g.Atmos = max(g.Atmos, min(g.Atmos+ctx.Random().IntBetween(r.Least, r.Most), MaxAtmos))
	}
}
