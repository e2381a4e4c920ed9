// Package battle fights sieges between stacks, settles conquests, and simulates a siege many times over.
//
// An attacker meets the city's defenders one after another and then its wall, trading blows phase by
// phase until it runs out of phases, crew or rice, or the wall falls. The same siege and key always
// give the same battle.
package battle

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
)

// A Siege is an attack on a city.
type Siege struct {
	Attacker  effects.Stack
	Defenders []effects.Stack // everyone who might defend; those who are not [Ready] stay out
	City      *effects.City
	Date      effects.Date
}

// An Outcome is how a battle ended for the attacker.
type Outcome string

// The outcomes.
const (
	Conquered Outcome = "conquered" // the wall fell
	Held      Outcome = "held"      // the attacker ran out of phases
	Retreated Outcome = "retreated" // the attacker ran out of crew or rice
)

// A Report tells a battle phase by phase.
type Report struct {
	Outcome Outcome `json:"outcome"`
	Phases  []Phase `json:"phases"`
}

// TheWall stands for the wall in [Phase.Defender].
const TheWall = -1

// A Phase is one exchange of blows.
type Phase struct {
	Defender int  `json:"defender"` // an index of [Siege.Defenders], or [TheWall]
	Attack   Blow `json:"attack"`   // the attacker's part
	Defence  Blow `json:"defence"`  // the defender's part
}

// A Blow is one side's part in a phase.
type Blow struct {
	Damage   int  `json:"damage"` // what it dealt
	Left     int  `json:"left"`   // its own crew or hit points afterwards
	Critical bool `json:"critical"`
	Avoided  bool `json:"avoided"` // it dodged most of the other's blow
}

// Ready reports whether a general would defend its city.
func Ready(g *effects.General) bool {
	return g.Crew > 0 && g.Rice*killsPerRice > int64(g.Crew) && min(g.Train, g.Atmos) >= g.DefenceThreshold
}

// Fight fights a siege. It changes the generals' crew, rice and items, and the city's defence.
// If the city is [Conquered], [Conquer] comes next.
func Fight(s Siege, random *rng.Stream) Report { return new(field).fight(s, random) }

// A field is the memory that a battle needs. A simulation uses one again and again.
type field struct {
	attacker, defender fighter
	order              []int
	triggers           effects.BattleCaller
	phases             []Phase
}

// fight returns a report that lasts until the next battle on this field.
func (f *field) fight(s Siege, random *rng.Stream) Report {
	f.phases = f.phases[:0]
	f.lineUp(s.Defenders)
	outcome := f.storm(s, random)
	effects.DiscardSpent(s.Attacker)
	return Report{outcome, f.phases}
}

// lineUp orders those who will defend, strongest first, with the wall last.
func (f *field) lineUp(defenders []effects.Stack) {
	f.order = f.order[:0]
	for i, d := range defenders {
		if Ready(d.Subject().General) {
			f.order = append(f.order, i)
		}
	}
	might := func(i int) int64 {
		g := defenders[i].Subject().General
		return int64(g.Crew) * int64(g.Train) * int64(g.Atmos)
	}
	slices.SortStableFunc(f.order, func(a, b int) int { return cmp.Compare(might(b), might(a)) })
	f.order = append(f.order, TheWall)
}

func (f *field) storm(s Siege, random *rng.Stream) Outcome {
	a, d := &f.attacker, &f.defender
	a.muster(s.Attacker)
	a.Attacker = true
	if a.beaten() {
		return Retreated
	}
	speed := int(min(max(math.Round(s.Attacker.Stat(effects.StatSpeed, float64(s.Attacker.Troops().Speed))), 1), effects.MaxSpeed))
	for _, who := range f.order {
		if a.Phase >= speed+a.BonusPhases {
			return Held
		}
		if who == TheWall {
			d.fortify(s.City, s.Date)
		} else {
			d.muster(s.Defenders[who])
		}
		f.meet(random)
		for fighting := true; fighting; fighting = !a.beaten() && !d.beaten() && a.Phase < speed+a.BonusPhases {
			f.exchange(who, random)
		}
		if who == TheWall {
			s.City.Defence = ceilDiv(d.HP, HPPerDefence)
		}
		if a.beaten() {
			return Retreated
		}
		if !d.beaten() {
			return Held
		}
	}
	return Conquered
}

// meet fires the init triggers, and then settles the figures and the phase triggers of this pairing.
func (f *field) meet(random *rng.Stream) {
	a, d := &f.attacker, &f.defender
	a.Opponent, d.Opponent = &d.Unit, &a.Unit
	sides := [...]*fighter{a, d}

	f.triggers.Reset()
	for _, side := range sides {
		if !side.IsWall() {
			side.Stack.BattleInitTriggers(&side.Unit, &f.triggers)
		}
	}
	f.triggers.Fire(random)

	f.triggers.Reset()
	for _, side := range sides {
		side.assess()
		if !side.IsWall() {
			f.triggers.Add(&side.Unit, luck...)
			side.Stack.BattlePhaseTriggers(&side.Unit, &f.triggers)
		}
	}
}

// exchange fights one phase.
func (f *field) exchange(who int, random *rng.Stream) {
	a, d := &f.attacker, &f.defender
	aOwn, aOpposing := a.factors()
	dOwn, dOpposing := d.factors()
	a.aim(d, aOwn*dOpposing)
	d.aim(a, dOwn*aOpposing)
	f.triggers.Fire(random)

	dealt := a.strike(random)
	taken := d.strike(random)
	dealt, taken = shorten(dealt, d.HP, taken, a.HP)
	f.phases = append(f.phases, Phase{who, a.settle(dealt, taken), d.settle(taken, dealt)})
}

// shorten ends an exchange when the first side is wiped out: both blows are divided by the larger
// overshoot, and rounded up. Whole numbers make the last soldier fall exactly.
func shorten(dealt, theirs, taken, ours int) (int, int) {
	switch {
	case dealt <= theirs && taken <= ours:
		return dealt, taken
	case dealt > theirs && int64(dealt)*int64(ours) >= int64(taken)*int64(theirs):
		return theirs, int(ceilDiv(int64(taken)*int64(theirs), int64(dealt)))
	default:
		return int(ceilDiv(int64(dealt)*int64(ours), int64(taken))), ours
	}
}

func ceilDiv[N int | int64](a, b N) N { return (a + b - 1) / b }
