package api

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/pool"
	"github.com/baize-games/baize/internal/refusal"
)

const (
	// mostBattles take about a tenth of a second.
	mostBattles = 10_000
	// simulationTime includes the wait for others' simulations.
	simulationTime = 10 * time.Second
)

// Simulator is what a plan can be made of.
type Simulator struct {
	Scenario string          `json:"scenario" doc:"The world's scenario effect, or None. No request can change it"`
	Catalog  effects.Data    `json:"catalog"`
	Example  battle.Plan     `json:"example"`
	Limits   SimulatorLimits `json:"limits"`
}

// SimulatorLimits are the most that a plan may have of each.
type SimulatorLimits struct {
	Battles   int `json:"battles"`
	Defenders int `json:"defenders"`
	Crew      int `json:"crew" doc:"Also of rice, and of a city's wall and defence"`
	Skill     int `json:"skill" doc:"Train, atmos or strength"`
	Years     int `json:"years"`
}

func (a *API) simulatorRoutes() {
	// Simulations take turns on one thread, so that however many are asked for, play goes on.
	thread := pool.New(1)
	route(a, endpoint{pattern: "GET /world/simulator", id: "getSimulator", summary: "Get what a simulated siege can be made of"}, a.getSimulator)
	route(a, endpoint{pattern: "POST /world/simulator", id: "simulate", summary: "Fight a siege up to 10,000 times, and sum up how it went", maxBytes: 16 << 10},
		func(c *call, in *body[battle.Plan]) (battle.Summary, error) { return a.simulate(c, thread, in.Body) })
}

func (a *API) getSimulator(c *call, _ *none) (Simulator, error) {
	catalog, scenario, err := a.World.Effects(c)
	if err != nil {
		return Simulator{}, err
	}
	return Simulator{
		Scenario: scenario.String(), Catalog: catalog.Data(), Example: battle.ExamplePlan(catalog),
		Limits: SimulatorLimits{mostBattles, battle.MaxDefenders, battle.MaxCrew, battle.MaxSkill, battle.MaxYears},
	}, nil
}

func (a *API) simulate(c *call, thread *pool.Pool, plan battle.Plan) (summary battle.Summary, err error) {
	if plan.Battles < 1 || plan.Battles > mostBattles {
		return summary, refusal.New(refusal.Malformed, "invalid_plan", "The plan is not valid: battles: %d is not from 1 to %d.", plan.Battles, mostBattles)
	}
	if err := a.payForWork(c); err != nil {
		return summary, err
	}
	catalog, scenario, err := a.World.Effects(c)
	if err != nil {
		return summary, err
	}
	err = inTurn(c, thread, c.User.ID, func(ctx context.Context) (err error) {
		summary, err = battle.Simulate(ctx, catalog, scenario, plan)
		return err
	})
	if mistakes, ok := errors.AsType[effects.Mistakes](err); ok {
		err = refusal.New(refusal.Malformed, "invalid_plan", "The plan is not valid: %s.", strings.ReplaceAll(mistakes.Error(), "\n", "; "))
	}
	return summary, err
}

// inTurn runs a user's simulation when the thread is free, unless that and the wait take too long.
func inTurn(ctx context.Context, thread *pool.Pool, userID string, simulate func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, simulationTime)
	defer cancel()
	err := thread.Do(ctx, userID, func() error { return simulate(ctx) })
	if errors.Is(err, context.DeadlineExceeded) {
		return refusal.New(refusal.Unavailable, "simulator_busy", "The simulator is busy. Try again in a moment.")
	}
	return err
}
