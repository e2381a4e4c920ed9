package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

func testCommand() *cobra.Command {
	var file ruleFile
	cmd := &cobra.Command{
		Use:   "test RULES [SCENARIO.jsonl ...]",
		Short: "Replay scenarios against a rule file",
		Long: "Replay scenarios against a rule file. With none named, it takes the .jsonl files in the rule file's folder;\n" +
			"if other rule files are there too, only those named after this one.",
		Args: needsRules(math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			design, _, err := file.open(cmd, args[0])
			if err != nil {
				return err
			}
			sources, err := file.scenarios(args[1:])
			if err != nil {
				return err
			}
			t := tester{cmd: cmd, file: &file, design: design, games: map[string]*engine.Game{}}
			names := slices.Sorted(maps.Keys(sources))
			if len(args) == 1 {
				fmt.Fprintf(cmd.OutOrStdout(), "Running %s\n", strings.Join(names, ", "))
			}
			for _, name := range names {
				if err := t.run(name, sources[name]); err != nil {
					return err
				}
			}
			if t.failed > 0 {
				return fmt.Errorf("%d of %s failed", t.failed, english.Plural(t.total, "scenario", ""))
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%s passed.\n", english.Plural(t.total, "scenario", ""))
			return nil
		},
	}
	file.addFlags(cmd)
	return cmd
}

// scenarios returns the files that are named, or else those that go with the rules.
func (f *ruleFile) scenarios(names []string) (map[string][]byte, error) {
	if len(names) == 0 && f.bundled {
		return games.Scenarios(f.name), nil
	}
	if len(names) == 0 {
		var err error
		if names, err = scenariosBeside(f.name); err != nil {
			return nil, err
		}
	}
	sources := map[string][]byte{}
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		sources[name] = source
	}
	return sources, nil
}

// scenariosBeside returns the .jsonl files in a rule file's folder. If that has other rule
// files, it takes only those named after this one or, with none such, those named after none.
func scenariosBeside(rules string) ([]string, error) {
	folder := filepath.Dir(rules)
	beside, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	own := stem(rules)
	stems, files := []string{own}, []string{}
	for _, entry := range beside {
		switch name := entry.Name(); filepath.Ext(name) {
		case ".jsonl":
			files = append(files, name)
		case ".star", filepath.Ext(rules):
			if !entry.IsDir() && stem(name) != own {
				stems = append(stems, stem(name))
			}
		}
	}
	byOwner := map[string][]string{}
	for _, name := range files {
		owner := own
		if len(stems) > 1 {
			owner = namesake(name, stems)
		}
		byOwner[owner] = append(byOwner[owner], filepath.Join(folder, name))
	}
	switch {
	case byOwner[own] != nil:
		return byOwner[own], nil
	case byOwner[""] != nil:
		return byOwner[""], nil
	case len(files) > 0:
		return nil, fmt.Errorf("name a scenario file; there is no %s.jsonl, and the others beside the rules go with other rule files", own)
	}
	return nil, errors.New("name a scenario file; there is no .jsonl file beside the rules")
}

// namesake returns the longest of some stems that a file's name starts with, up to a mark.
func namesake(name string, stems []string) (found string) {
	for _, stem := range stems {
		if rest, starts := strings.CutPrefix(name, stem); starts && strings.IndexAny(rest, ".-_ ") == 0 && len(stem) > len(found) {
			found = stem
		}
	}
	return found
}

type tester struct {
	cmd           *cobra.Command
	file          *ruleFile
	design        *rules.Design
	games         map[string]*engine.Game // by setup
	total, failed int
}

func (t *tester) run(name string, source []byte) error {
	scenarios, err := scenario.Read(source)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, s := range scenarios {
		t.total++
		if err := t.play(&s); err != nil {
			t.failed++
			t.cmd.PrintErrf("%s:%d: %s: %v\n", name, s.Line, cmp.Or(s.Name, "scenario"), err)
		}
	}
	return nil
}

func (t *tester) play(s *scenario.Scenario) error {
	setup, err := t.file.setup()
	if setup.Players != 0 && s.Players != 0 && s.Players != setup.Players {
		return fmt.Errorf("it is for %d players, not %d", s.Players, setup.Players)
	}
	setup.Players = cmp.Or(setup.Players, s.Players)
	maps.Copy(setup.Options, s.Setup().Options)
	key := fmt.Sprint(setup)
	if t.games[key] == nil && err == nil {
		t.games[key], err = t.load(setup)
	}
	if err != nil {
		return err
	}
	return s.Run(t.games[key])
}

// load reads a WildCard file again for a new number of players, as it states none itself.
func (t *tester) load(setup rules.Setup) (*engine.Game, error) {
	design := t.design
	if setup.Players != 0 && !design.Players.Holds(setup.Players) {
		var err error
		if design, err = t.file.design(t.cmd, setup.Players); err != nil {
			return nil, err
		}
	}
	return ready(design, setup)
}
