package rehearsal

import (
	"cmp"
	"context"
	"fmt"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// Scenario writes the match down, finished or not, as a scenario that its rules pass.
func (t *Table) Scenario() (scenario.Scenario, error) {
	if run := t.record(); run.check() != nil {
		return scenario.Scenario{}, errTooLong
	}
	return scenario.Record(t.Game.Game, t.State), nil
}

// Follow returns the run that a scenario plays, as far as the game allows its moves, and
// the first way in which the game departs from it, if it does.
func Follow(ctx context.Context, design *rules.Design, sc scenario.Scenario) (run Run, departure string, err error) {
	unfit := func(cause error) error {
		return refusal.New(refusal.Illegal, "invalid_scenario", "That scenario does not fit these rules: %v.", cause)
	}
	setup := sc.Setup()
	setup.Players = cmp.Or(setup.Players, design.Players.Min)
	game, err := Load(design, setup)
	if err != nil {
		return run, "", unfit(err)
	}
	cut := len(sc.Steps) > MaxMoves
	if cut {
		sc.Steps, sc.Results, sc.Winners, sc.Fault = sc.Steps[:MaxMoves], nil, nil, nil
	}
	state, err := sc.Follow(ctx, game.Game)
	switch {
	case ctx.Err() != nil:
		return run, "", ctx.Err()
	case state == nil:
		return run, "", unfit(err)
	case err != nil:
		departure = err.Error()
	case cut:
		departure = fmt.Sprintf("the test table plays only the first %d moves", MaxMoves)
	}
	run = (&Table{Game: game, State: state}).record()
	return run, departure, run.check()
}

// record returns a run that leaves nothing of the match so far to chance.
func (t *Table) record() Run {
	run := Run{PlayerCount: t.Game.Players(), Options: map[string]string{}, Moves: t.Turns(0)}
	for _, option := range t.Game.Options() {
		run.Options[option.Name] = option.Chosen
	}
	for _, entry := range t.State.Log() {
		for _, pile := range entry.Shuffles {
			run.Shuffles = append(run.Shuffles, append([]string{}, t.Game.namesOf(pile)...))
		}
		run.Dice = append(run.Dice, entry.Rolls...)
	}
	return run
}
