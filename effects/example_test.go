package effects_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/rng"
)

func Example() {
	var data effects.Data
	if err := json.Unmarshal([]byte(`{
		"domesticSpecialities": [{"key": "farmer", "name": {"en": "Farmer", "zh": "农耕"},
			"domestic": [{"of": "score", "for": ["agriculture"], "times": 1.5}]}],
		"equipment": [{"key": "pill", "name": {"en": "Pill", "zh": "伤药"},
			"slot": "item", "cost": 200, "charges": 3, "curesInjuryFrom": 10}]
	}`), &data); err != nil {
		log.Fatal(err)
	}
	catalog, err := effects.NewCatalog(data)
	if err != nil {
		log.Fatal(err)
	}
	scenario, err := effects.ParseScenario("event_MoreEffect")
	if err != nil {
		log.Fatal(err)
	}
	general := &effects.General{DomesticSpeciality: "farmer", Gold: 500, Injury: 40}
	stack, err := catalog.Stack(effects.Subject{General: general}, scenario)
	if err != nil {
		log.Fatal(err)
	}

	// A calculation hook: the farmer, and then the scenario.
	fmt.Println(stack.Domestic(effects.Agriculture, effects.Score, 100))

	// An event: the purchase gives the pill its charges.
	if err := effects.Buy(stack, "pill"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(general.Gold, general.Items[effects.Item])

	// A trigger: the pill acts before the turn.
	fmt.Println(stack.PreTurn(rng.New("turn")), general.Injury)
	// Output:
	// 300
	// 300 {pill 3}
	// [pill] 0
}

func ExampleExtension() {
	data := effects.Data{Personalities: []effects.Entry{{Key: "miser", Name: effects.Label{En: "Miser", Zh: "吝啬"}}}}
	catalog, err := effects.NewCatalog(data, effects.Extension{Key: "miser", Module: effects.Module{
		CalcStat: func(s effects.Subject, stat effects.Stat, value float64) float64 {
			if stat == effects.StatAtmos && s.General.Gold > 1000 {
				return value + 10
			}
			return value
		},
	}})
	if err != nil {
		log.Fatal(err)
	}
	stack, err := catalog.Stack(effects.Subject{General: &effects.General{Personality: "miser", Gold: 5000}}, effects.Scenario{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stack.Stat(effects.StatAtmos, 80))
	// Output: 90
}

func ExampleMistakes() {
	_, err := effects.NewCatalog(effects.Data{Equipment: []effects.Gear{{Key: "hat", Name: effects.Label{En: "Hat"}, Slot: "head"}}})
	fmt.Println(err)
	// Output:
	// equipment[0].slot: "head" is not one of horse, weapon, book, item
	// equipment[0].name.zh: the Chinese is missing
}
