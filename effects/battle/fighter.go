package battle

import (
	"math"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
)

// HPPerDefence is how many hit points a wall has for each point of its city's defence.
const HPPerDefence = 10

const (
	killsPerRice = 100
	maxDamage    = 1 << 30 // so that no stack of factors can overflow
)

// A fighter is a unit, with what only the battle's own rules need to know of it.
type fighter struct {
	effects.Unit
	general *effects.General // nil for the wall
	kills   int

	// Its figures against the present opponent.
	attack, defence, train, atmos float64
}

// muster makes the fighter a general's troops.
func (f *fighter) muster(s effects.Stack) {
	g := s.Subject().General
	*f = fighter{Stack: s, HP: g.Crew, general: g}
}

// fortify makes the fighter a city's wall.
func (f *fighter) fortify(city *effects.City, date effects.Date) {
	skill := float64(city.Defence+9*city.Wall)/500 + 200
	drill := float64(min(max(date.YearsElapsed()+59, 60), 110))
	*f = fighter{HP: HPPerDefence * max(city.Defence, 0), attack: skill, defence: skill, train: drill, atmos: drill}
}

// assess passes the fighter's figures through its own stack and its opponent's.
func (f *fighter) assess() {
	stat := func(stat effects.Stat, value float64) float64 {
		return effects.Contested(f.Stack, f.Opponent.Stack, stat, value)
	}
	if g := f.general; g != nil {
		troops := f.Stack.Troops()
		f.attack, f.defence = float64(troops.Attack), float64(troops.Defence)
		f.train, f.atmos = float64(g.Train), float64(g.Atmos)
		strength := stat(effects.StatStrength, float64(g.Strength))
		f.CriticalChance = stat(effects.StatCritical, min(max((strength-65)/200, 0), 0.5))
		f.AvoidChance = stat(effects.StatAvoid, troops.Avoid)
	}
	f.attack, f.defence = stat(effects.StatAttack, f.attack), stat(effects.StatDefence, f.defence)
	f.train = max(stat(effects.StatTrain, f.train), 1) // it divides
	f.atmos = stat(effects.StatAtmos, f.atmos)
}

func (f *fighter) factors() (own, opposing float64) {
	if f.IsWall() {
		return 1, 1
	}
	return f.Stack.WarPower(&f.Unit)
}

// aim begins a phase.
func (f *fighter) aim(at *fighter, factor float64) {
	f.Power = max(100, 500+f.attack-at.defence) * f.atmos / at.train * factor
	f.Critical, f.Avoids = false, false
}

func (f *fighter) strike(random *rng.Stream) int {
	if damage := math.Round(f.Power * random.Between(0.9, 1.1)); damage > 0 {
		return int(min(damage, maxDamage))
	}
	return 0
}

// settle ends a phase. Rice is paid for whole hundreds of kills, counted over the battle.
func (f *fighter) settle(dealt, taken int) Blow {
	f.Phase++
	f.HP -= taken
	if g := f.general; g != nil {
		eaten := (f.kills+dealt)/killsPerRice - f.kills/killsPerRice
		g.Crew, g.Rice = f.HP, max(0, g.Rice-int64(eaten))
		f.kills += dealt
	}
	return Blow{dealt, f.HP, f.Critical, f.Avoids}
}

func (f *fighter) beaten() bool { return f.HP <= 0 || f.general != nil && f.general.Rice <= 0 }

// luck is the phase triggers that every general has. Rolls come early and their results late, so that
// a module's triggers can step in between.
var luck = []effects.BattleTrigger{
	{Priority: effects.PriorityPre + 120, Kind: "rollCritical", Fire: func(u *effects.Unit, random *rng.Stream) effects.Flow {
		u.Critical = random.Chance(u.CriticalChance) || u.Critical
		return effects.Continue
	}},
	{Priority: effects.PriorityPre + 200, Kind: "rollAvoid", Fire: func(u *effects.Unit, random *rng.Stream) effects.Flow {
		u.Avoids = random.Chance(u.AvoidChance) || u.Avoids
		return effects.Continue
	}},
	{Priority: effects.PriorityPost + 400, Kind: "critical", Fire: func(u *effects.Unit, random *rng.Stream) effects.Flow {
		if u.Critical {
			u.Power *= random.Between(1.3, 2)
		}
		return effects.Continue
	}},
	{Priority: effects.PriorityPost + 500, Kind: "avoid", Fire: func(u *effects.Unit, _ *rng.Stream) effects.Flow {
		if u.Avoids {
			u.Opponent.Power /= 6
		}
		return effects.Continue
	}},
}
