package main

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/baize-games/baize/effects/battle"
)

func simulated(t *testing.T, flags string) (s battle.Summary) {
	t.Helper()
	if err := json.Unmarshal([]byte(baize("simulate --json --battles 200 "+flags).succeeds(t, `"cpuSeconds"`)), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSimulateGoesByItsPlanItsSeedAndTheWorldsScenario(t *testing.T) {
	inFolder(t, map[string]string{"strong.json": `{"scenarioEffect": "event_MoreEffect"}`})
	if err := os.WriteFile("plan.json", []byte("\ufeff"+baize("simulate --example").succeeds(t)+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	baize("simulate plan.json").succeeds(t, "5000 battles in", "Scenario effect: None", "The city falls", "█")

	plain := simulated(t, "")
	if again := simulated(t, "plan.json"); plain.Battles != 200 || !reflect.DeepEqual(plain, again) {
		t.Errorf("the example gives %+v, and its file %+v", plain, again)
	}
	if reflect.DeepEqual(plain, simulated(t, "--seed 2")) {
		t.Error("the seed changes nothing")
	}
	if strong := simulated(t, "--world strong.json"); strong.Scenario != "event_MoreEffect" || strong.Conquered <= plain.Conquered {
		t.Errorf("under %s the city falls %d times, and under none %d", strong.Scenario, strong.Conquered, plain.Conquered)
	}
}

func TestSimulateRefusesMistakesBeforeItRuns(t *testing.T) {
	inFolder(t, map[string]string{
		"odd-world.json": `{"scenarioEffect": "event_Chaos"}`,
		"sets-it.json":   `{"scenarioEffect": "event_MoreEffect"}`,
		"dragons.json":   `{"attacker": {"crewType": "dragons", "crew": 10}}`,
	})
	baize("simulate --world odd-world.json").fails(t, `unknown scenario effect "event_Chaos"`)
	baize("simulate sets-it.json").fails(t, "sets-it.json:1: scenarioEffect: there is no such field")
	baize("simulate dragons.json").fails(t, `attacker: unknown key: crew type "dragons"`)
	baize("simulate --battles 0").fails(t, "battles: 0 is not from 1 to 1000000")
}
