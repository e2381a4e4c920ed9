package api

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/rehearsal"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

// maxNamesListed bounds the scenarios of a file that can be chosen from.
const maxNamesListed = 500

// SavedRun is a run as a scenario.
type SavedRun struct {
	Text string `json:"text" doc:"Of a file that passes baize test"`
}

// LoadedRun is a scenario as a run.
type LoadedRun struct {
	Run       rehearsal.Run `json:"run"`
	Departure string        `json:"departure,omitempty" doc:"The first way in which the rules do otherwise than the scenario says"`
	Names     []string      `json:"names" doc:"Of the file's first 500 scenarios; empty for one that has none"`
}

type (
	saveRunForm struct {
		Run  rehearsal.Run `json:"run"`
		Name string        `json:"name,omitempty" maxLength:"200"`
	}
	loadRunForm struct {
		File  []byte `json:"file" doc:"Its bytes, so that it is read just as baize test would"`
		Index int    `json:"index,omitempty" minimum:"0" doc:"Which of its scenarios"`
	}
)

func (a *API) saveRun(c *call, in *atTable[saveRunForm]) (saved SavedRun, err error) {
	if err := a.payForWork(c); err != nil {
		return saved, err
	}
	err = a.withRun(c, in.ID, in.Body.Run, func(_ context.Context, t *rehearsal.Table) error {
		if t.Refused != nil {
			return errRunRefused(t)
		}
		written, err := t.Scenario()
		written.Name = in.Body.Name
		saved.Text = string(written.Encode())
		return err
	})
	return saved, err
}

func (a *API) loadRun(c *call, in *atTable[loadRunForm]) (loaded LoadedRun, err error) {
	if err := a.payForWork(c); err != nil {
		return loaded, err
	}
	scenarios, err := scenario.Read(in.Body.File)
	switch {
	case err != nil:
		return loaded, refusal.New(refusal.Malformed, "invalid_scenario", "That is not a scenario file: %v.", err)
	case in.Body.Index >= len(scenarios):
		return loaded, refusal.New(refusal.Malformed, "invalid_scenario", "The file has only %d scenarios.", len(scenarios))
	}
	loaded.Names = each(scenarios[:min(len(scenarios), maxNamesListed)], func(sc scenario.Scenario) string { return sc.Name })
	sc := scenarios[in.Body.Index]
	err = a.Lab.AtTable(c, c.User.ID, in.ID, rules.Setup{}, func(ctx context.Context, g *rehearsal.Game) error {
		loaded.Run, loaded.Departure, err = rehearsal.Follow(ctx, g.Design, sc)
		return err
	})
	return loaded, err
}
