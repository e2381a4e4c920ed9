package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A ruleFile is the RULES argument of a command, with the flags that set it up.
type ruleFile struct {
	name    string
	players int      // 0 leaves it to the rules
	options []string // NAME=VALUE
	bundled bool
	source  []byte
}

// needsRules checks that a command has RULES, and at most so many arguments in all.
func needsRules(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("name a rule file, or one of the bundled games: %s", strings.Join(games.Names(), ", "))
		case len(args) > most && most > 1:
			return fmt.Errorf("%s takes at most %d rule files, but %q follows them", cmd.Name(), most, args[most])
		case len(args) > most:
			return fmt.Errorf("%s takes one rule file, but %q follows it", cmd.Name(), args[most])
		}
		return nil
	}
}

func (f *ruleFile) addFlags(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.players, "players", 0, "number of players (default: the fewest that the rules allow; 2 for a WildCard file)")
	cmd.Flags().StringArrayVar(&f.options, "option", nil, "NAME=VALUE for one of the game's options, which check lists")
}

// read takes the file with a name or, if there is none, the bundled game.
func (f *ruleFile) read(cmd *cobra.Command, name string) (err error) {
	if cmd.Flags().Changed("players") && (f.players < 1 || f.players > rules.MaxSeats) {
		return fmt.Errorf("--players must be from 1 to %d", rules.MaxSeats)
	}
	f.name = name
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		if f.source, f.bundled = games.Source(name); f.bundled {
			return nil
		}
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no file or bundled game %q%s", name, rules.Suggest(name, games.Names()))
		}
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	f.source, err = io.ReadAll(io.LimitReader(file, rules.MaxBytes+1))
	return err
}

// design checks the rules and prints their problems.
func (f *ruleFile) design(cmd *cobra.Command, players int) (*rules.Design, error) {
	design, problems := load.Design(f.source, load.About{Name: stem(f.name), Players: players})
	mistakes := 0
	for _, problem := range problems {
		if !problem.Warning {
			mistakes++
		}
		cmd.PrintErrln(f.locate(problem))
	}
	if mistakes > 0 {
		return nil, fmt.Errorf("%s has %s", f.name, english.Plural(mistakes, "mistake", ""))
	}
	return design, nil
}

// setup returns what the flags ask for. Its number of players may be 0.
func (f *ruleFile) setup() (rules.Setup, error) {
	setup := rules.Setup{Players: f.players, Options: map[string]string{}}
	for _, option := range f.options {
		name, value, found := strings.Cut(option, "=")
		if !found {
			return setup, fmt.Errorf("--option takes NAME=VALUE, not %q", option)
		}
		setup.Options[name] = value
	}
	return setup, nil
}

// open reads the rules, and makes them ready as the flags say.
func (f *ruleFile) open(cmd *cobra.Command, name string) (*rules.Design, *engine.Game, error) {
	setup, err := f.setup()
	if err == nil {
		err = f.read(cmd, name)
	}
	if err != nil {
		return nil, nil, err
	}
	design, err := f.design(cmd, setup.Players)
	if err != nil {
		return nil, nil, err
	}
	game, err := ready(design, setup)
	return design, game, err
}

// ready loads a design, for the fewest players if the setup does not say.
func ready(design *rules.Design, setup rules.Setup) (*engine.Game, error) {
	if setup.Players = cmp.Or(setup.Players, design.Players.Min); !design.Players.Holds(setup.Players) {
		return nil, fmt.Errorf("%s is for %s players, not %d", design.Name, design.Players, setup.Players)
	}
	return load.Game(design, setup)
}

// locate words a problem so that an editor can jump to it.
func (f *ruleFile) locate(problem rules.Problem) string {
	if at := problem.At; at.Line > 0 && at.Node == "" {
		problem.At = rules.Place{}
		return fmt.Sprintf("%s:%d:%d: %v", f.name, at.Line, at.Column, problem)
	}
	return fmt.Sprintf("%s: %v", f.name, problem)
}

// stem returns a file's name without its folder and ending.
func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

// argument quotes a word if a shell would split it.
func argument(word string) string {
	if strings.ContainsAny(word, " '&();") {
		return `"` + word + `"`
	}
	return word
}
