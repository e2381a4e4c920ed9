package main

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/baize-games/baize/effects/battle"
	"github.com/baize-games/baize/internal/world"
	"github.com/baize-games/baize/internal/world/datafile"
)

// A simulation is what the flags of simulate ask for.
type simulation struct {
	content         string
	battles         int
	seed            uint32
	asJSON, example bool
}

func simulateCommand() *cobra.Command {
	var s simulation
	cmd := &cobra.Command{
		Use:   "simulate [PLAN.json]",
		Short: "Fight one of the world's sieges many times, and plot how it goes",
		Long: "Fight one of the world's sieges many times, and plot how it goes. Traits, items and the scenario\n" +
			"effect are those of the world's content. Without a plan, it fights an example.",
		Example: "  baize simulate --example > siege.json\n  baize simulate siege.json --battles 100000",
		Args:    cobra.MaximumNArgs(1),
		RunE:    s.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&s.content, "world", "", "`file` that changes the world's content; see baize world")
	flags.IntVar(&s.battles, "battles", 0, "number of battles (default: the plan's, or 10,000)")
	flags.Uint32Var(&s.seed, "seed", 0, "the same seed fights the same battles (default: the plan's)")
	flags.BoolVar(&s.asJSON, "json", false, "print the summary as JSON")
	flags.BoolVar(&s.example, "example", false, "print the example's plan, to edit")
	return cmd
}

func (s *simulation) run(cmd *cobra.Command, args []string) error {
	content, err := s.loadContent()
	if err != nil {
		return err
	}
	plan := battle.ExamplePlan(content.Catalog())
	if s.example {
		return printIndented(cmd.OutOrStdout(), plan)
	}
	if len(args) > 0 {
		if plan, err = readPlan(args[0]); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("battles") {
		plan.Battles = s.battles
	}
	if cmd.Flags().Changed("seed") {
		plan.Seed = s.seed
	}

	began := cpuTime()
	summary, err := battle.Simulate(cmd.Context(), content.Catalog(), content.ScenarioEffect, plan)
	if err != nil {
		return err
	}
	seconds := (cpuTime() - began).Seconds()
	if s.asJSON {
		return printIndented(cmd.OutOrStdout(), struct {
			CPUSeconds float64 `json:"cpuSeconds"`
			battle.Summary
		}{seconds, summary})
	}
	return plotSummary(cmd.OutOrStdout(), summary, seconds)
}

func (s *simulation) loadContent() (*world.Content, error) {
	if s.content == "" {
		return world.DefaultContent(), nil
	}
	return readWorld(s.content)
}

func readPlan(name string) (battle.Plan, error) {
	plan := battle.Plan{Battles: 10_000}
	text, err := os.ReadFile(name)
	if err == nil {
		err = datafile.Read(name, text, &plan, func(*datafile.Checker) {}) // Simulate checks the values
	}
	return plan, err
}

func printIndented(w io.Writer, v any) error {
	err := json.MarshalWrite(w, v, jsontext.WithIndent("  "))
	_, ended := fmt.Fprintln(w)
	return errors.Join(err, ended)
}

func plotSummary(out io.Writer, s battle.Summary, cpuSeconds float64) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%d battles in %.3f CPU-seconds. Scenario effect: %s.\n", s.Battles, cpuSeconds, s.Scenario)
	for _, i := range s.Absent {
		fmt.Fprintf(w, "defenders[%d] has too little rice to fight.\n", i)
	}
	fmt.Fprintln(w)
	outcome := func(what string, count int) {
		share := float64(count) / float64(s.Battles)
		fmt.Fprintf(w, "%s\t%5.1f%%\t%s\n", what, 100*share, strings.Repeat("█", int(40*share+0.5)))
	}
	outcome("The city falls", s.Conquered)
	outcome("The city holds", s.Held)
	outcome("The attacker retreats", s.Retreated)

	fmt.Fprintln(w, "\n\tMean\t5%\tMedian\t95%\tSpread")
	spread := func(what string, d battle.Spread) {
		fmt.Fprintf(w, "%s\t%.1f\t%d\t%d\t%d\t%s\n", what, d.Mean, d.Low, d.Median, d.High, sparkline(d.Bins))
	}
	spread("Attacker's losses", s.AttackerLosses)
	spread("Defenders' losses", s.DefenderLosses)
	spread("Damage to the wall", s.WallDamage)
	spread("Phases", s.Phases)
	return w.Flush()
}

// sparkline draws a histogram on one line, between its least and greatest values. Only an empty bin is blank.
func sparkline(bins []battle.Bin) string {
	heights, tallest := []rune(" ▁▂▃▄▅▆▇█"), 1
	for _, bin := range bins {
		tallest = max(tallest, bin.Count)
	}
	line := make([]rune, len(bins))
	for i, bin := range bins {
		line[i] = heights[(bin.Count*(len(heights)-1)+tallest-1)/tallest]
	}
	return fmt.Sprintf("%d %s %d", bins[0].From, string(line), bins[len(bins)-1].To)
}
