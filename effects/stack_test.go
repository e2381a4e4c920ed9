package effects_test

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/internal/starter"
	"github.com/baize-games/baize/effects/rng"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// digit appends a digit to the score of every domestic action, so that a result spells out who saw it.
func digit(n float64) effects.Abilities {
	return effects.Abilities{Domestic: []effects.Modifier{{Of: "score", Times: new(10.0), Plus: n}}}
}

func entry(key string, a effects.Abilities) effects.Entry {
	return effects.Entry{Key: key, Name: effects.Label{En: key, Zh: key}, Abilities: a}
}

func TestAllNineSlotsRunInOrder(t *testing.T) {
	catalog, err := effects.NewCatalog(effects.Data{
		NationTypes:          []effects.Entry{entry("a", digit(1))},
		Offices:              []effects.Entry{entry("b", digit(2))},
		DomesticSpecialities: []effects.Entry{entry("c", digit(3))},
		WarSpecialities:      []effects.Entry{entry("d", digit(4))},
		Personalities:        []effects.Entry{entry("e", digit(5))},
		CrewTypes:            []effects.CrewType{{Entry: entry("f", digit(6)), Speed: 7}},
		Inheritance:          effects.Legacy{MaxLevel: 1, PerLevel: digit(7)},
		Equipment:            []effects.Gear{{Entry: entry("h", digit(9)), Slot: "item"}, {Entry: entry("g", digit(8)), Slot: "horse"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	general := &effects.General{
		Office: "b", DomesticSpeciality: "c", WarSpeciality: "d", Personality: "e", CrewType: "f", Inheritance: 1,
		Items: effects.Equipment{effects.Horse: {Key: "g"}, effects.Item: {Key: "h"}},
	}
	stack := starter.Stack(t, catalog, general, &effects.Nation{Type: "a"}, "event_MoreEffect")
	near(t, "the score", stack.Domestic(effects.Trust, effects.Score, 0), 1234567*2*100+89)
}

func TestTheStarterModulesDoWhatTheySay(t *testing.T) {
	catalog, nation := starter.Catalog(t), &effects.Nation{Type: "confucian"}
	s := starter.Stack(t, catalog, &effects.General{
		Office: "ruler", DomesticSpeciality: "farmer", WarSpeciality: "deadly", Personality: "conqueror", Inheritance: 3,
	}, nation, "")
	near(t, "the agriculture score", s.Domestic(effects.Agriculture, effects.Score, 100), 100*1.1*1.05*1.1)
	near(t, "the wall score", s.Domestic(effects.Wall, effects.Score, 100), 105)
	near(t, "the agriculture cost", s.Domestic(effects.Agriculture, effects.Cost, 100), 64)
	near(t, "the agriculture success", s.Domestic(effects.Agriculture, effects.Success, 0.5), 0.63)
	near(t, "the conscription score", s.Domestic(effects.Conscription, effects.Score, 100), 100)
	near(t, "the critical chance", s.Stat(effects.StatCritical, 0.1), 0.4)
	near(t, "experience", s.Stat(effects.StatExperience, 100), 90)
	near(t, "morale", s.Stat(effects.StatAtmos, 100), 105)
	near(t, "rice income", catalog.MonthlyIncome(nation, effects.RiceIncome, 100), 90)
	own, opposing := s.WarPower(&effects.Unit{Opponent: &effects.Unit{}})
	near(t, "its own factor", own, 1.07)
	near(t, "the opposing factor", opposing, 0.93)

	steadfast := starter.Stack(t, catalog, &effects.General{WarSpeciality: "steadfast"}, nil, "")
	near(t, "a contested chance", effects.Contested(s, steadfast, effects.StatCritical, 0.1), 0.2)
}

func TestTriggersFireByPriorityAndARepeatKeepsItsPlace(t *testing.T) {
	var fired []string
	var turn []effects.TurnTrigger
	var caller effects.BattleCaller
	unit := new(effects.Unit)
	for _, tr := range []struct {
		name     string
		priority effects.Priority
	}{{"A", effects.PriorityPre}, {"B", effects.PriorityBegin}, {"C", effects.PriorityPre}, {"A′", effects.PriorityPre}} {
		turn = append(turn, effects.TurnTrigger{Priority: tr.priority, ID: tr.name[:1], Fire: func(effects.Subject, *rng.Stream) bool {
			fired = append(fired, tr.name)
			return true
		}})
		caller.Add(unit, effects.BattleTrigger{Priority: tr.priority, Kind: tr.name[:1], Fire: func(*effects.Unit, *rng.Stream) effects.Flow {
			fired = append(fired, tr.name)
			return effects.Continue
		}})
	}
	giving := func(key string, triggers []effects.TurnTrigger) effects.Extension {
		return effects.Extension{Key: key, Module: effects.Module{PreTurnTriggers: func(effects.Subject) []effects.TurnTrigger { return triggers }}}
	}
	catalog := starter.Catalog(t, giving("ruler", turn[:3]), giving("farmer", turn[3:]))
	starter.Stack(t, catalog, &effects.General{Office: "ruler", DomesticSpeciality: "farmer"}, nil, "").PreTurn(nil)
	caller.Fire(nil)
	if got := strings.Join(fired, " "); got != "B A′ C B A′ C" {
		t.Errorf("before a turn and then in battle, they fire %s", got)
	}
}

func TestABattleTriggerIsKnownByPriorityKindUnitAndSourceAndMayStopTheRest(t *testing.T) {
	var fired []int
	var caller effects.BattleCaller
	a, b := new(effects.Unit), new(effects.Unit)
	add := func(n int, u *effects.Unit, p effects.Priority, kind string, source effects.Source, flow effects.Flow) {
		caller.Add(u, effects.BattleTrigger{Priority: p, Kind: kind, Source: source, Fire: func(got *effects.Unit, _ *rng.Stream) effects.Flow {
			if got == u {
				fired = append(fired, n)
			}
			return flow
		}})
	}
	add(0, a, effects.PriorityFinal, "x", effects.FromTrait, effects.Continue)
	add(1, a, effects.PriorityPre, "x", effects.FromTrait, effects.Continue)
	add(2, b, effects.PriorityPre, "x", effects.FromTrait, effects.Continue)
	add(3, a, effects.PriorityPre, "y", effects.FromTrait, effects.Continue)
	add(4, a, effects.PriorityPre, "x", effects.FromItem, effects.Continue)
	add(5, a, effects.PriorityBody, "x", effects.FromTrait, effects.Stop)
	if caller.Fire(nil); !slices.Equal(fired, []int{1, 2, 3, 4, 5}) {
		t.Errorf("they fire %v", fired)
	}
}

func TestAnEventVisitsEveryHandlerInTheStacksOrder(t *testing.T) {
	var visits []string
	var extensions []effects.Extension
	for _, key := range []string{"sword", "foot", "ruler", "foot", "confucian"} {
		extensions = append(extensions, effects.Extension{Key: key, Module: effects.Module{On: effects.Handlers{
			ItemPurchased: func(_ effects.Subject, trade effects.Trade) { visits = append(visits, key+":"+trade.Slot.String()) },
		}}})
	}
	s := starter.Stack(t, starter.Catalog(t, extensions...), &effects.General{Office: "ruler", CrewType: "foot"}, &effects.Nation{Type: "confucian"}, "")
	err := effects.Equip(s, "sword")
	if got := strings.Join(visits, " "); err != nil || got != "confucian:weapon ruler:weapon foot:weapon foot:weapon sword:weapon" {
		t.Errorf("it visits %s, with error %v", got, err)
	}
}

func TestMoreEffectDoublesTheEightScoresAndNothingElse(t *testing.T) {
	catalog, nation := starter.Catalog(t), new(effects.Nation)
	s := starter.Stack(t, catalog, new(effects.General), nation, "event_MoreEffect")
	for _, name := range strings.Fields("commerce agriculture security technology wall defence population trust") {
		action, known := effects.ParseAction(name)
		if !known {
			t.Errorf("there is no action %s", name)
		}
		near(t, name+"'s score", s.Domestic(action, effects.Score, 12.5), 25)
		near(t, name+"'s cost", s.Domestic(action, effects.Cost, 12.5), 12.5)
	}
	near(t, "conscription's score", s.Domestic(effects.Conscription, effects.Score, 12.5), 12.5)
	for _, income := range []effects.Income{effects.GoldIncome, effects.RiceIncome, effects.PopulationGrowth} {
		near(t, "monthly "+income.String(), catalog.MonthlyIncome(nation, income, 100), 100)
		near(t, "the unwired hook's "+income.String(), s.NationalIncome(income, 100), 200)
	}
	near(t, "a fall in population", s.NationalIncome(effects.PopulationGrowth, -100), -100)
}

func TestEachScenarioHasItsFactorsAndRemovesThePenalty(t *testing.T) {
	plain, strong := [2]float64{1, 1}, [2]float64{1.4, 0.7143}
	for key, want := range map[string]struct {
		general, wall [2]float64
		train, atmos  int
	}{
		"None":                                  {plain, plain, 77, 74},
		"event_UnlimitedDefenceThresholdChange": {plain, plain, 80, 80},
		"event_StrongAttacker":                  {strong, plain, 80, 80},
		"event_MoreEffect":                      {strong, strong, 80, 80},
	} {
		g := &effects.General{Train: 80, Atmos: 80}
		s := starter.Stack(t, starter.Catalog(t), g, nil, key)
		factors := func(attacker bool, opponent effects.Stack) [2]float64 {
			own, opposing := s.WarPower(&effects.Unit{Stack: s, Attacker: attacker, Opponent: &effects.Unit{Stack: opponent}})
			return [2]float64{own, opposing}
		}
		if general, wall, defending := factors(true, s), factors(true, nil), factors(false, s); general != want.general || wall != want.wall || defending != plain {
			t.Errorf("%s: against a general %v, against a wall %v, defending %v", key, general, wall, defending)
		}
		for _, threshold := range []int{60, effects.NeverDefend, effects.NeverDefend, 80} {
			effects.SetDefenceThreshold(s, threshold)
		}
		if g.Train != want.train || g.Atmos != want.atmos {
			t.Errorf("%s: choosing not to defend leaves %d and %d", key, g.Train, g.Atmos)
		}
	}
}

func TestUnknownEffectsAreRefusedAndAMissingOneIsNone(t *testing.T) {
	for text, want := range map[string]string{
		`{}`: "None", `{"Effect":null}`: "None", `{"Effect":"None"}`: "None", `{"Effect":"event_MoreEffect"}`: "event_MoreEffect",
		`{"Effect":"event_moreeffect"}`: "", `{"Effect":3}`: "",
	} {
		var config struct{ Effect effects.Scenario }
		if err := json.Unmarshal([]byte(text), &config); (err != nil) != (want == "") || err == nil && config.Effect.String() != want {
			t.Errorf("%s gives %v, with error %v", text, config.Effect, err)
		}
	}
}

func TestAKeyMustBeKnownInItsOwnSlot(t *testing.T) {
	for _, g := range []effects.General{{Office: "emperor"}, {Office: "farmer"}, {Items: effects.Equipment{effects.Horse: {Key: "ram"}}}} {
		if _, err := starter.Catalog(t).Stack(effects.Subject{General: &g}, effects.Scenario{}); !errors.Is(err, effects.ErrUnknownKey) {
			t.Errorf("%+v gives error %v", g, err)
		}
	}
}

func TestEveryMistakeInTheDataNamesItsPath(t *testing.T) {
	var data effects.Data
	if err := json.Unmarshal([]byte(`{
		"offices": [{"key": "Boss", "name": {"en": "Boss"}, "war": [{"own": -1, "against": "moat"}]}],
		"personalities": [{"key": "shy", "name": {"en": "Shy", "zh": "害羞"}, "rally": {"least": 9, "most": 3},
			"domestic": [{"of": "score", "for": ["trust", "fishing"], "times": 2}],
			"stat": [{"of": "luck", "plus": 1}, {"of": "atmos"}, {"of": "atmos", "plus": 1, "for": ["wall"]}]}],
		"crewTypes": [{"key": "shy", "name": {"en": "Shy", "zh": "害羞"}, "avoid": 10}],
		"inheritance": {"maxLevel": -1},
		"equipment": [{"key": "hat", "name": {"en": "Hat", "zh": "帽"}, "slot": "head", "wornByWalls": true, "windfall": {}}]
	}`), &data); err != nil {
		t.Fatal(err)
	}
	_, err := effects.NewCatalog(data, effects.Extension{Key: "nobody"})
	mistakes, _ := errors.AsType[effects.Mistakes](err)
	var paths []string
	for _, m := range mistakes {
		paths = append(paths, m.Path)
	}
	if want := strings.Fields(`offices[0].key offices[0].name.zh offices[0].war[0].own offices[0].war[0].against
		personalities[0].domestic[0].for[1] personalities[0].stat[0].of personalities[0].stat[1] personalities[0].stat[2].for
		personalities[0].rally.most crewTypes[0].key crewTypes[0].avoid crewTypes[0].speed inheritance.maxLevel
		equipment[0].slot equipment[0].charges equipment[0].windfall.everyYears extensions[0]`); !slices.Equal(paths, want) {
		t.Errorf("the mistakes are\n%v", err)
	}
}
