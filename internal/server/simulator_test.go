package server

import (
	"reflect"
	"testing"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
	"github.com/baize-games/baize/internal/world"
)

const simulate = "POST /world/simulator"

func TestTheSimulatorTakesItsEffectFromTheStoredWorldAndNeverFromTheRequest(t *testing.T) {
	content, err := world.ParseContent("strong.json", []byte(`{"scenarioEffect": "event_StrongAttacker"}`))
	if err != nil {
		t.Fatal(err)
	}
	f := start(t, func(cfg *Config) { cfg.World.Content = content })
	ann := f.guest("Ann")
	plan := Call[api.Simulator](ann, "GET /world/simulator", nil).Example
	plan.Battles = 100
	runsUnder := func(scenario effects.Scenario) {
		t.Helper()
		ann.Want("GET /world/simulator", nil, 200, `"scenario":"`+scenario.String()+`"`)
		want, err := battle.Simulate(t.Context(), content.Catalog(), scenario, plan)
		if got := Call[battle.Summary](ann, simulate+"?scenarioEffect=event_MoreEffect", plan); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v; error %v", got, want, err)
		}
	}
	runsUnder(content.ScenarioEffect)
	for _, field := range []string{"scenario", "scenarioEffect"} {
		ann.Want(simulate, JSON{
			"attacker": plan.Attacker, "defenders": plan.Defenders, "cityDefence": 1, "cityWall": 1, "battles": 1, field: "event_MoreEffect",
		}, 400, "body."+field+": unexpected property")
	}

	f.exec(`UPDATE campaign_state SET config = '{}'`)
	runsUnder(effects.Scenario{})

	f.exec(`UPDATE campaign_state SET config = '{"scenarioEffect": "event_Chaos"}'`)
	ann.Want(simulate, plan, 500)
	Holds(t, f.log.take(), "unknown scenario effect")
	f.exec(`UPDATE campaign_state SET config = '{}'`)
}

func TestTheSimulatorIsBoundedAndNamesMistakes(t *testing.T) {
	f := start(t)
	ann := f.guest("Ann")
	setup := Call[api.Simulator](ann, "GET /world/simulator", nil)
	with := func(change func(*battle.Plan)) battle.Plan {
		plan := setup.Example
		change(&plan)
		return plan
	}
	follow(t, []step{
		{f.stranger(), simulate, setup.Example, 401, nil},
		{ann, simulate, with(func(p *battle.Plan) { p.Battles = setup.Limits.Battles }), 200, has(`"battles":10000`, `"scenario":"None"`)},
		{ann, simulate, with(func(p *battle.Plan) { p.Battles = setup.Limits.Battles + 1 }), 400, has("invalid_plan", "battles: 10001")},
		{ann, simulate, with(func(p *battle.Plan) { p.Attacker.Crew = 1 << 50 }), 400, has("invalid_plan", "attacker.crew")},
		{ann, simulate, with(func(p *battle.Plan) { p.Attacker.Items = []string{"wand"} }), 400, has("invalid_plan", "attacker.items[0]")},
		{ann, simulate, with(func(p *battle.Plan) { p.Attacker.Rice = 0 }), 200, has(`"retreated":5000`, `"phases":[]`, "!null")},
	})
}
