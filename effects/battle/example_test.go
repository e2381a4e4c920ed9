package battle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/effects/rng"
)

var cavalry = effects.Data{CrewTypes: []effects.CrewType{
	{Key: "cavalry", Name: effects.Label{En: "Cavalry", Zh: "骑兵"}, Attack: 150, Defence: 100, Avoid: 0.05, Speed: 7},
}}

func ExampleFight() {
	catalog, err := effects.NewCatalog(cavalry)
	if err != nil {
		log.Fatal(err)
	}
	general := &effects.General{CrewType: "cavalry", Crew: 3000, Train: 100, Atmos: 100, Rice: 500, Strength: 90}
	stack, err := catalog.Stack(effects.Subject{General: general}, effects.Scenario{})
	if err != nil {
		log.Fatal(err)
	}
	report := battle.Fight(battle.Siege{Attacker: stack, City: &effects.City{Defence: 200, Wall: 500}}, rng.New("HelloWorld"))
	for _, phase := range report.Phases {
		fmt.Println("crew", phase.Attack.Left, "wall", phase.Defence.Left)
	}
	fmt.Println(report.Outcome)
	// Output:
	// crew 2604 wall 1236
	// crew 2252 wall 553
	// crew 1934 wall 0
	// conquered
}

func ExampleSimulate() {
	catalog, err := effects.NewCatalog(cavalry)
	if err != nil {
		log.Fatal(err)
	}
	summary, err := battle.Simulate(context.Background(), catalog, effects.Scenario{}, battle.ExamplePlan(catalog))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the city falls in", summary.Conquered, "of", summary.Battles)
	// Output: the city falls in 1755 of 5000
}
