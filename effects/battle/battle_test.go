package battle_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/internal/starter"
	"github.com/baize-games/baize/effects/rng"
)

func troops(crewType string, crew int) *effects.General {
	return &effects.General{CrewType: crewType, Crew: crew, Train: 100, Atmos: 100, Rice: 10_000, Strength: 50}
}

// siege has the first general attack the others, in a city with so much defence.
func siege(t testing.TB, c *effects.Catalog, scenario string, defence int, generals ...*effects.General) battle.Siege {
	var stacks []effects.Stack
	for _, g := range generals {
		stacks = append(stacks, starter.Stack(t, c, g, nil, scenario))
	}
	return battle.Siege{Attacker: stacks[0], Defenders: stacks[1:], City: &effects.City{Defence: defence, Wall: 1000}}
}

func opponents(r battle.Report) (met []int) {
	for _, p := range r.Phases {
		met = append(met, p.Defender)
	}
	return met
}

func TestEachPhaseFollowsTheFormulasAndTheOrderOfDraws(t *testing.T) {
	a, d := troops("cavalry", 100_000), troops("archers", 100_000)
	a.Strength, a.Office, a.Atmos = 125, "ruler", 90
	d.WarSpeciality, d.Personality, d.Train = "deadly", "conqueror", 80
	report := battle.Fight(siege(t, starter.Catalog(t), "", 100, a, d), rng.New("formulas"))

	random := rng.New("formulas")
	var criticals, avoids, kills int
	for i, got := range report.Phases {
		power := [2]float64{550.0 * 90 / 80 * 1.07, 500.0 * 105 / 100 * 0.93}
		critical := [2]bool{random.Chance(0.3), random.Chance(0.3)}
		avoided := [2]bool{random.Chance(0.05), random.Chance(0.2)}
		for side := range power {
			if critical[side] {
				power[side] *= random.Between(1.3, 2)
				criticals++
			}
			if avoided[1-side] {
				power[side] /= 6
				avoids++
			}
		}
		for side, blow := range []battle.Blow{got.Attack, got.Defence} {
			if want := int(math.Round(power[side] * random.Between(0.9, 1.1))); blow.Damage != want || blow.Critical != critical[side] || blow.Avoided != avoided[side] {
				t.Errorf("phase %d, side %d: %+v, want damage %d", i, side, blow, want)
			}
		}
		kills += got.Attack.Damage
	}
	if len(report.Phases) != 7 || report.Outcome != battle.Held || criticals == 0 || avoids == 0 {
		t.Errorf("%d criticals and %d avoids in %+v", criticals, avoids, report)
	}
	if d.Crew != 100_000-kills || a.Rice != int64(10_000-kills/100) {
		t.Errorf("%d kills leave %d crew, and %d rice", kills, d.Crew, a.Rice)
	}
}

func TestAWallFightsByItsCityAndTheYear(t *testing.T) {
	for years, drill := range map[int]float64{0: 60, 21: 80, 99: 110} {
		s := siege(t, starter.Catalog(t), "", 1000, troops("cavalry", 100_000))
		s.Date = effects.Date{Year: 180 + years, StartYear: 180}
		first := battle.Fight(s, rng.New("wall")).Phases[0]

		random := rng.New("wall")
		if random.Chance(0.05) {
			t.Fatal("this key avoids")
		}
		const skill = (1000+9*1000)/500 + 200
		dealt := int(math.Round((650 - skill) * 100 / drill * random.Between(0.9, 1.1)))
		taken := int(math.Round((400 + skill) * drill / 100 * random.Between(0.9, 1.1)))
		if first.Attack.Damage != dealt || first.Defence.Damage != taken || first.Defence.Left != 10_000-dealt {
			t.Errorf("after %d years: %+v, want %d and %d", years, first, dealt, taken)
		}
	}
}

func TestAnOvershootShortensBothBlows(t *testing.T) {
	fight := func(attackers, defenders int) battle.Phase {
		return battle.Fight(siege(t, starter.Catalog(t), "", 100, troops("foot", attackers), troops("foot", defenders)), rng.New("short")).Phases[0]
	}
	full := fight(9000, 9000)
	for _, crews := range [][2]int{{9000, 30}, {30, 9000}, {20, 30}, {30, 20}} {
		ratio := max(float64(full.Attack.Damage)/float64(crews[1]), float64(full.Defence.Damage)/float64(crews[0]))
		shortened := func(damage int) int { return int(math.Ceil(float64(damage)/ratio - 1e-9)) }
		if got := fight(crews[0], crews[1]); got.Attack.Damage != shortened(full.Attack.Damage) || got.Defence.Damage != shortened(full.Defence.Damage) {
			t.Errorf("with crews %v, %+v becomes %+v", crews, full, got)
		}
	}
}

func TestReadyDefendersFightStrongestFirstAndTheWallLast(t *testing.T) {
	hungry, unwilling, exact := troops("foot", 900), troops("foot", 900), troops("foot", 2)
	hungry.Rice, unwilling.DefenceThreshold, exact.DefenceThreshold = 9, 101, 100
	s := siege(t, starter.Catalog(t), "", 1, troops("cavalry", 9000), troops("foot", 1), hungry, troops("foot", 3), unwilling, troops("foot", 0), exact)
	report := battle.Fight(s, rng.New("order"))
	if got := opponents(report); !slices.Equal(got, []int{2, 5, 0, battle.TheWall}) || report.Outcome != battle.Conquered || s.City.Defence != 0 {
		t.Errorf("it meets %v and ends %s, with defence %d", got, report.Outcome, s.City.Defence)
	}
}

func TestAnAttackerOutOfCrewOrRiceRetreats(t *testing.T) {
	hungry := troops("foot", 9000)
	hungry.Rice = 1
	for phases, attackers := range [][]*effects.General{{troops("foot", 0)}, {troops("foot", 1), hungry}} {
		for _, g := range attackers {
			if r := battle.Fight(siege(t, starter.Catalog(t), "", 1000, g), rng.New("retreat")); r.Outcome != battle.Retreated || len(r.Phases) != phases {
				t.Errorf("%+v ends %+v", g, r)
			}
		}
	}
}

func TestAdvanceAddsOnePhaseWithNoDraw(t *testing.T) {
	// The scenario has no factors against a wall, so from there on only a draw could make the two differ.
	fight := func(scenario string, defenders ...*effects.General) []battle.Phase {
		generals := append([]*effects.General{troops("cavalry", 90_000)}, defenders...)
		return battle.Fight(siege(t, starter.Catalog(t), scenario, 90_000, generals...), rng.New("advance")).Phases
	}
	plain, advanced := fight("", troops("foot", 1)), fight("event_StrongAttacker", troops("foot", 1))
	if len(plain) != 7 || len(advanced) != 8 {
		t.Fatalf("%d phases become %d", len(plain), len(advanced))
	}
	for i := 1; i < len(plain); i++ {
		if plain[i].Attack.Damage != advanced[i].Attack.Damage || plain[i].Defence != advanced[i].Defence {
			t.Errorf("phase %d: %+v becomes %+v", i, plain[i], advanced[i])
		}
	}
	if got := len(fight("event_MoreEffect")); got != 7 {
		t.Errorf("against the wall alone there are %d phases", got)
	}
	if got := len(fight("event_MoreEffect", troops("foot", 1), troops("foot", 1))); got != 9 {
		t.Errorf("against two generals and the wall there are %d phases", got)
	}
	if got := len(fight("event_UnlimitedDefenceThresholdChange", troops("foot", 1))); got != 7 {
		t.Errorf("without advance there are %d phases", got)
	}
}

func TestARamServesTwoWholeBattlesWithAWall(t *testing.T) {
	catalog := starter.Catalog(t)
	last := func(g *effects.General, defenders ...*effects.General) float64 {
		s := siege(t, catalog, "", 90_000, append([]*effects.General{g}, defenders...)...)
		return float64(battle.Fight(s, rng.New("ram")).Phases[6].Attack.Damage)
	}
	g := troops("foot", 90_000)
	g.Items[effects.Item] = effects.Holding{Key: "ram", Charges: 2}
	if last(g, troops("foot", 90_000)) != last(troops("foot", 90_000), troops("foot", 90_000)) || g.Items[effects.Item].Charges != 2 {
		t.Errorf("it acts against a general, and leaves %+v", g.Items)
	}
	plain := last(troops("foot", 90_000))
	for i, want := range []struct {
		factor float64
		left   effects.Holding
	}{{1.5, effects.Holding{Key: "ram", Charges: 1}}, {1.5, effects.Holding{}}, {1, effects.Holding{}}} {
		if got := last(g); math.Abs(got-plain*want.factor) > 1.5 || g.Items[effects.Item] != want.left {
			t.Errorf("battle %d deals %v for %v, and leaves %+v", i, got, plain, g.Items)
		}
	}
}

func TestEqualInputAndKeyGiveAnIdenticalBattleThatAccountsForEveryone(t *testing.T) {
	catalog, keys := starter.Catalog(t), effects.ScenarioKeys()
	outcomes := map[battle.Outcome]int{}
	for seed := range uint64(500) {
		stage := func() (battle.Siege, int) {
			choose := rand.New(rand.NewPCG(seed, 0))
			generals, total := make([]*effects.General, 1+choose.IntN(4)), 0
			for i := range generals {
				g := troops("archers", choose.IntN(4000))
				g.Train, g.Atmos, g.Strength, g.Rice = choose.IntN(101), choose.IntN(101), choose.IntN(200), choose.Int64N(100)
				generals[i], total = g, total+g.Crew
			}
			return siege(t, catalog, keys[choose.IntN(len(keys))], choose.IntN(200), generals...), total
		}
		s, unaccounted := stage()
		twin, _ := stage()
		report := battle.Fight(s, rng.New("same"))
		if again := battle.Fight(twin, rng.New("same")); !reflect.DeepEqual(report, again) {
			t.Fatalf("seed %d gives %+v and then %+v", seed, report, again)
		}
		outcomes[report.Outcome]++
		for _, p := range report.Phases {
			if unaccounted -= p.Defence.Damage; p.Defender != battle.TheWall {
				unaccounted -= p.Attack.Damage
			}
		}
		for _, stack := range append(s.Defenders, s.Attacker) {
			g := stack.Subject().General
			if unaccounted -= g.Crew; g.Crew < 0 || g.Rice < 0 {
				t.Errorf("seed %d leaves %+v", seed, g)
			}
		}
		if unaccounted != 0 || report.Outcome == battle.Conquered && s.City.Defence != 0 {
			t.Errorf("seed %d leaves %d crew unaccounted for and defence %d: %+v", seed, unaccounted, s.City.Defence, report)
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}
