package main

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/scenario"
)

// scenarios tells each match of a file that the replay page, or play --save, wrote.
func (r *replay) scenarios(source []byte) error {
	matches, err := scenario.Read(source)
	if err != nil {
		return r.placed(err)
	}
	for i := range matches {
		if i > 0 {
			fmt.Fprintln(r.cmd.OutOrStdout())
		}
		if err := r.scenario(&matches[i]); err != nil {
			return fmt.Errorf("%s:%d: %w", r.log, matches[i].Line, err)
		}
	}
	return nil
}

func (r *replay) scenario(sc *scenario.Scenario) error {
	design, err := r.design(sc.Rule, sc.Players)
	if err != nil {
		return err
	}
	game, err := ready(design, sc.Setup())
	if err != nil {
		return err
	}
	n, err := r.narrator(design.Name, game, engine.Referee, nil)
	if err != nil {
		return err
	}
	state, err := sc.Follow(r.cmd.Context(), game)
	if state != nil {
		n.Moves(state)
		err = firstFlaw(sc, state, err)
	}
	if err == nil {
		n.Close(state, "")
	}
	return err
}

// design returns the rules that were named, or else the bundled game with a name or an id.
func (r *replay) design(gameName string, players int) (*rules.Design, error) {
	if r.rules != "" {
		var file ruleFile
		if err := file.read(r.cmd, r.rules); err != nil {
			return nil, err
		}
		return file.design(r.cmd, players)
	}
	for _, id := range games.Names() {
		source, _ := games.Source(id)
		if design, _ := load.Design(source, load.About{Name: id}); gameName == design.Name || gameName == id {
			return design, nil
		}
	}
	return nil, fmt.Errorf("the log is not of a bundled game, so name its rules: baize replay RULES %s", argument(r.log))
}

// firstFlaw adds to the departure that following a scenario met, if any, what a scenario may
// leave out but a log may not: exactly the match's shuffles and rolls, and its result.
func firstFlaw(sc *scenario.Scenario, state *engine.State, departure error) error {
	deals, dice := sc.Later, len(sc.Dice)
	if sc.Deck != nil || sc.Hands != nil || deals != nil {
		deals = append([]scenario.Deal{sc.Deal}, deals...)
	}
	for step, entry := range state.Log() {
		for _, pile := range entry.Shuffles {
			if len(deals) == 0 || len(deals[0].Deck) != len(pile) {
				return fmt.Errorf("step %d: the rules shuffle %s, but the log does not give their order", step, english.Plural(len(pile), "card", ""))
			}
			deals = deals[1:]
		}
		if dice -= len(entry.Rolls); dice < 0 {
			return fmt.Errorf("step %d: the rules roll a die, but the log has no more", step)
		}
	}
	outcome, over := state.Outcome()
	switch {
	case departure != nil:
		return departure
	case len(deals) > 0 || dice > 0:
		return fmt.Errorf("after step %d, the last, the log has shuffles or dice left over", state.Moves())
	case over && outcome.Fault == nil && (sc.Results == nil || sc.Winners == nil):
		return errors.New("the match ends, but the log does not give its results and winners")
	}
	return nil
}
