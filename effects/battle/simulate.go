package battle

import (
	"context"
	"slices"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
)

// A Summary is how the battles of a plan went.
type Summary struct {
	Scenario string `json:"scenario"`
	Battles  int    `json:"battles"`

	Conquered int `json:"conquered"`
	Held      int `json:"held"`
	Retreated int `json:"retreated"`

	AttackerLosses Spread `json:"attackerLosses"`
	DefenderLosses Spread `json:"defenderLosses"` // of all the defenders together
	WallDamage     Spread `json:"wallDamage"`
	Phases         Spread `json:"phases"`

	// Course is the average battle: what stood at the start, and after each phase.
	Course []Standing `json:"course"`
	// Absent lists the defenders who were not [Ready].
	Absent []int `json:"absent"`
	// First is the first battle, blow by blow.
	First Report `json:"first"`
}

// A Standing is the mean crew of each side, and the mean hit points of the wall.
// A battle that is over counts as it ended.
type Standing struct {
	Attacker  float64 `json:"attacker"`
	Defenders float64 `json:"defenders"`
	Wall      float64 `json:"wall"`
}

// SimulationKey returns the key of a simulation's battle, counted from 0. With it, [Fight] repeats that battle.
func SimulationKey(seed uint32, battle int) string {
	return rng.Key(rng.Str("Simulate"), rng.Int(int64(seed)), rng.Int(battle))
}

// Simulate fights a siege again and again from the same start, with the stacks and the code of a real
// one. Its error is the context's, or [effects.Mistakes] in the plan.
func Simulate(ctx context.Context, catalog *effects.Catalog, scenario effects.Scenario, plan Plan) (Summary, error) {
	stager := stager{catalog: catalog, scenario: scenario}
	siege := stager.siege(plan)
	if stager.mistakes != nil {
		return Summary{}, stager.mistakes
	}
	var (
		field   field
		random  rng.Stream
		restore = snapshot(siege)
		tally   = newTally(siege, plan.Battles)
	)
	for i := range plan.Battles {
		if i%256 == 0 && ctx.Err() != nil {
			return Summary{}, ctx.Err()
		}
		random.Reset(SimulationKey(plan.Seed, i))
		tally.add(field.fight(siege, &random))
		restore()
	}
	return tally.summary(scenario), nil
}

// snapshot returns a function that puts back all that a battle or a module can change.
func snapshot(s Siege) (restore func()) {
	restorers := []func(){saved(s.City)}
	for _, stack := range append([]effects.Stack{s.Attacker}, s.Defenders...) {
		restorers = append(restorers, saved(stack.Subject().General), saved(stack.Subject().Nation))
	}
	return func() {
		for _, restore := range restorers {
			restore()
		}
	}
}

func saved[T any](p *T) (restore func()) {
	was := *p
	return func() { *p = was }
}

// Figures of the attacker, the defenders and the wall, in that order.
type bySide [3]int

const (
	attackerSide = iota
	defendersSide
	wallSide
)

// A tally keeps whole numbers, so that its summary is the same on every processor.
type tally struct {
	Summary
	start   bySide
	lostIn  [][3]int64 // each phase, over all battles
	losses  [3][]int   // of each battle
	lengths []int
}

func newTally(s Siege, battles int) *tally {
	t := &tally{Absent: []int{}, lengths: make([]int, 0, battles)}
	t.start = bySide{attackerSide: s.Attacker.Subject().General.Crew, wallSide: HPPerDefence * s.City.Defence}
	for i, d := range s.Defenders {
		if g := d.Subject().General; Ready(g) {
			t.start[defendersSide] += g.Crew
		} else {
			t.Absent = append(t.Absent, i)
		}
	}
	for side := range t.losses {
		t.losses[side] = make([]int, 0, battles)
	}
	return t
}

func (t *tally) add(r Report) {
	if t.Battles++; t.Battles == 1 {
		t.First = Report{r.Outcome, append([]Phase{}, r.Phases...)}
	}
	switch r.Outcome {
	case Conquered:
		t.Conquered++
	case Held:
		t.Held++
	case Retreated:
		t.Retreated++
	}
	var lost bySide
	for i, p := range r.Phases {
		if i == len(t.lostIn) {
			t.lostIn = append(t.lostIn, [3]int64{})
		}
		struck := defendersSide
		if p.Defender == TheWall {
			struck = wallSide
		}
		lost[attackerSide] += p.Defence.Damage
		lost[struck] += p.Attack.Damage
		t.lostIn[i][attackerSide] += int64(p.Defence.Damage)
		t.lostIn[i][struck] += int64(p.Attack.Damage)
	}
	for side, n := range lost {
		t.losses[side] = append(t.losses[side], n)
	}
	t.lengths = append(t.lengths, len(r.Phases))
}

func (t *tally) summary(scenario effects.Scenario) Summary {
	s := t.Summary
	s.Scenario = scenario.String()
	s.AttackerLosses, s.DefenderLosses = spreadOf(t.losses[attackerSide]), spreadOf(t.losses[defendersSide])
	s.WallDamage, s.Phases = spreadOf(t.losses[wallSide]), spreadOf(t.lengths)
	var lost [3]int64
	for _, phase := range slices.Insert(t.lostIn, 0, [3]int64{}) {
		var left [3]float64
		for side := range lost {
			lost[side] += phase[side]
			left[side] = float64(t.start[side]) - float64(lost[side])/float64(t.Battles)
		}
		s.Course = append(s.Course, Standing{left[attackerSide], left[defendersSide], left[wallSide]})
	}
	return s
}
