package battle_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/internal/starter"
	"github.com/baize-games/baize/effects/rng"
)

// fullPlan fills all of the slots, on three generals.
func fullPlan() battle.Plan {
	force := battle.Force{
		CrewType: "cavalry", Crew: 7000, Train: 90, Atmos: 90, Rice: 1000, Strength: 90, Inheritance: 2,
		NationType: "confucian", Office: "ruler", DomesticSpeciality: "farmer", WarSpeciality: "deadly", Personality: "conqueror",
		Items: []string{"steed", "sword", "treatise", "ram"},
	}
	defender := force
	defender.Crew = 2000
	return battle.Plan{Attacker: force, Defenders: []battle.Force{defender, defender}, CityDefence: 600, CityWall: 1000, Battles: 300, Seed: 7}
}

func TestASimulationIsSoManyRealBattles(t *testing.T) {
	catalog, plan := starter.Catalog(t), fullPlan()
	got, err := battle.Simulate(t.Context(), catalog, starter.Scenario(t, "event_MoreEffect"), plan)
	if err != nil {
		t.Fatal(err)
	}
	fresh := func(crew int) *effects.General {
		return &effects.General{
			CrewType: "cavalry", Crew: crew, Train: 90, Atmos: 90, Rice: 1000, Strength: 90,
			Office: "ruler", WarSpeciality: "deadly", Personality: "conqueror",
			Items: effects.Equipment{{Key: "steed"}, {Key: "sword"}, {Key: "treatise"}, {Key: "ram", Charges: 2}},
		}
	}
	outcomes, losses, total := map[battle.Outcome]int{}, []int{}, 0
	for i := range plan.Battles {
		attacker := fresh(7000)
		report := battle.Fight(siege(t, catalog, "event_MoreEffect", 600, attacker, fresh(2000), fresh(2000)), rng.New(battle.SimulationKey(7, i)))
		if i == 0 && !reflect.DeepEqual(report, got.First) {
			t.Errorf("the first battle is %+v, want %+v", got.First, report)
		}
		outcomes[report.Outcome]++
		losses, total = append(losses, 7000-attacker.Crew), total+7000-attacker.Crew
	}
	if got.Conquered != outcomes[battle.Conquered] || got.Held != outcomes[battle.Held] || got.Retreated != outcomes[battle.Retreated] || len(outcomes) < 2 {
		t.Errorf("%d, %d and %d, want %v", got.Conquered, got.Held, got.Retreated, outcomes)
	}
	slices.Sort(losses)
	spread := got.AttackerLosses
	if spread.Mean != float64(total)/300 || spread.Low != losses[14] || spread.Median != losses[149] || spread.High != losses[285] {
		t.Errorf("the losses are %+v, of %v", spread, losses)
	}
	for _, bin := range spread.Bins {
		before := len(losses)
		if losses = slices.DeleteFunc(losses, func(n int) bool { return n >= bin.From && n <= bin.To }); before-len(losses) != bin.Count {
			t.Errorf("%+v should count %d", bin, before-len(losses))
		}
	}
	start, end := got.Course[0], got.Course[len(got.Course)-1]
	drift := math.Abs(7000-spread.Mean-end.Attacker) + math.Abs(4000-got.DefenderLosses.Mean-end.Defenders) + math.Abs(6000-got.WallDamage.Mean-end.Wall)
	if len(losses) > 0 || start != (battle.Standing{Attacker: 7000, Defenders: 4000, Wall: 6000}) || drift > 1e-6 {
		t.Errorf("no bin has %v, or the course is wrong: %+v", losses, got.Course)
	}
}

func TestAllNineSlotsRunInOrderInTheSimulator(t *testing.T) {
	// Each slot appends a digit to a stat. The scenario has no such hook, and is placed by its trigger instead.
	digit := func(n float64) effects.Abilities {
		return effects.Abilities{Stat: []effects.Modifier{{Of: "dedication", Times: new(10.0), Plus: n}}}
	}
	entry := func(key string, n float64) effects.Entry {
		return effects.Entry{Key: key, Name: effects.Label{En: key, Zh: key}, Abilities: digit(n)}
	}
	var spelt float64
	var bonuses []int
	watch := func(key string) effects.Extension {
		return effects.Extension{Key: key, Module: effects.Module{BattlePhaseTriggers: func(*effects.Unit) []effects.BattleTrigger {
			return []effects.BattleTrigger{{Priority: 40800, Kind: key, Fire: func(u *effects.Unit, _ *rng.Stream) effects.Flow {
				if u.Opponent.IsWall() {
					spelt, bonuses = u.Stack.Stat(effects.StatDedication, 0), append(bonuses, u.BonusPhases)
				}
				return effects.Continue
			}}}
		}}}
	}
	catalog, err := effects.NewCatalog(effects.Data{
		NationTypes: []effects.Entry{entry("a", 1)}, Offices: []effects.Entry{entry("b", 2)},
		DomesticSpecialities: []effects.Entry{entry("c", 3)}, WarSpecialities: []effects.Entry{entry("d", 4)},
		Personalities: []effects.Entry{entry("e", 5)}, CrewTypes: []effects.CrewType{{Entry: entry("f", 6), Speed: 7}},
		Inheritance: effects.Legacy{MaxLevel: 1, PerLevel: digit(7)}, Equipment: []effects.Gear{{Entry: entry("g", 9), Slot: "book"}},
	}, watch("f"), watch("g"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = battle.Simulate(t.Context(), catalog, starter.Scenario(t, "event_StrongAttacker"), battle.Plan{
		Attacker: battle.Force{
			NationType: "a", Office: "b", DomesticSpeciality: "c", WarSpeciality: "d", Personality: "e", CrewType: "f",
			Inheritance: 1, Items: []string{"g"}, Crew: 9000, Train: 100, Atmos: 100, Rice: 100,
		},
		Defenders: []battle.Force{{CrewType: "f", Crew: 1, Train: 100, Rice: 1}}, CityDefence: 1, Battles: 1,
	})
	if err != nil || spelt != 12345679 || !slices.Equal(bonuses, []int{0, 1}) {
		t.Errorf("the slots spell %.0f, and bonus phases before and after the scenario are %v; error %v", spelt, bonuses, err)
	}
}

func TestAMistakeInAPlanNamesItsPlace(t *testing.T) {
	for want, spoil := range map[string]func(*battle.Plan){
		"attacker.crew: 0 is not from 1":            func(p *battle.Plan) { p.Attacker.Crew = 0 },
		"attacker.crewType: it is missing":          func(p *battle.Plan) { p.Attacker.CrewType = "" },
		`defenders[1]: unknown key: office "clown"`: func(p *battle.Plan) { p.Defenders[1].Office = "clown" },
		"attacker.items[1]: the slot is taken":      func(p *battle.Plan) { p.Attacker.Items = []string{"ram", "pill"} },
		"defenders: there are more than 8":          func(p *battle.Plan) { p.Defenders = slices.Repeat(p.Defenders, 5) },
		"battles: -1 is not":                        func(p *battle.Plan) { p.Battles = -1 },
	} {
		plan := fullPlan()
		spoil(&plan)
		if _, err := battle.Simulate(t.Context(), starter.Catalog(t), effects.Scenario{}, plan); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("the error is %v, want %s", err, want)
		}
	}
}

func TestASimulationStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := battle.Simulate(ctx, starter.Catalog(t), effects.Scenario{}, fullPlan()); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// BenchmarkSimulate runs on one thread, and includes the stacks' making and the summary.
func BenchmarkSimulate(b *testing.B) {
	catalog := starter.Catalog(b)
	for _, c := range []struct {
		name, scenario string
		plan           battle.Plan
	}{{"example", "", battle.ExamplePlan(catalog)}, {"every-slot", "event_MoreEffect", fullPlan()}} {
		b.Run(c.name, func(b *testing.B) {
			c.plan.Battles = 10_000
			scenario := starter.Scenario(b, c.scenario)
			for b.Loop() {
				if _, err := battle.Simulate(b.Context(), catalog, scenario, c.plan); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*c.plan.Battles)/b.Elapsed().Seconds(), "battles/s")
		})
	}
}
