package effects

import (
	"fmt"
	"strings"

	"github.com/baize-games/baize/effects/rng"
)

// A Scenario is an effect that holds for a whole world. The zero value is none, and any other comes
// from [ParseScenario] or from decoding, so an unknown one cannot reach a stack.
type Scenario struct{ index uint8 }

// The registry. Every reader of a scenario's key goes through it.
var scenarios = [...]struct {
	key     string
	modules router
}{
	{"None", nil},
	{"event_UnlimitedDefenceThresholdChange", router{freeDefenceChange}},
	{"event_StrongAttacker", router{freeDefenceChange, strongAttacker(false)}},
	{"event_MoreEffect", router{freeDefenceChange, strongAttacker(true), moreEffect}},
}

// ScenarioKeys returns the key of every scenario, "None" first.
func ScenarioKeys() []string {
	keys := make([]string, len(scenarios))
	for i, s := range scenarios {
		keys[i] = s.key
	}
	return keys
}

// ParseScenario returns the scenario of a key. "None" and "" are none.
func ParseScenario(key string) (Scenario, error) {
	index, known := parse[uint8](ScenarioKeys(), key)
	if !known && key != "" {
		return Scenario{}, fmt.Errorf("unknown scenario effect %q: use one of %s", key, strings.Join(ScenarioKeys(), ", "))
	}
	return Scenario{index}, nil
}

// String returns the scenario's key.
func (s Scenario) String() string { return scenarios[s.index].key }

// MarshalText returns the scenario's key.
func (s Scenario) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText is [ParseScenario]. In JSON, null and a missing field are none too.
func (s *Scenario) UnmarshalText(key []byte) (err error) {
	*s, err = ParseScenario(string(key))
	return err
}

var freeDefenceChange = &Module{
	CalcDomestic: func(_ Subject, action Action, _ Variable, value float64) float64 {
		if action == ChangeDefenceTrain {
			return 0
		}
		return value
	},
}

func strongAttacker(againstWalls bool) *Module {
	advance := []BattleTrigger{{
		Priority: PriorityPost + 800, Kind: "advance", Source: FromScenario,
		Fire: func(u *Unit, _ *rng.Stream) Flow {
			if u.Phase > 0 && u.Opponent.Phase == 0 {
				u.BonusPhases++
			}
			return Continue
		},
	}}
	return &Module{
		WarPower: func(u *Unit) (own, opposing float64) {
			if u.Attacker && (againstWalls || !u.Opponent.IsWall()) {
				return 1.4, 0.7143
			}
			return 1, 1
		},
		BattlePhaseTriggers: func(*Unit) []BattleTrigger { return advance },
	}
}

var moreEffect = &Module{
	CalcDomestic: func(_ Subject, action Action, variable Variable, value float64) float64 {
		if action.IsDomestic() && variable == Score {
			return 2 * value
		}
		return value
	},
	// Monthly income asks the nation type alone, and so is not doubled.
	CalcNationalIncome: func(income Income, value float64) float64 {
		if income == PopulationGrowth && value < 0 {
			return value
		}
		return 2 * value
	},
}
