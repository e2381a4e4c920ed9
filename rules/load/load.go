// Package load takes a rule file, in any of its forms, through every stage.
package load

import (
	"context"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/compile"
	"github.com/baize-games/baize/rules/typed"
)

// About is what a WildCard export does not say itself. Other forms ignore it.
type About struct {
	Name    string
	Players int // 2 if left out
}

// Design reads a rule file: text, a design's JSON or a WildCard export. It checks and
// compiles the design for every number of players and each value of each option, and
// returns all mistakes and warnings in the order of their lines. The design is nil if
// there is a mistake.
func Design(source []byte, about About) (*rules.Design, rules.Problems) {
	file := Read(source, about)
	var found rules.Problems
	if file.Design != nil {
		found = Survey(context.Background(), file.Design)
	}
	problems := Merge(file.Problems, found)
	if problems.Err() != nil {
		return nil, problems
	}
	return file.Design, problems
}

// maxSurveyWork bounds the checker's work over all setups, to a second or two.
const maxSurveyWork = 1_500_000

// Survey builds a design in each of its setups, changing one thing at a time,
// until it finds a mistake. What it returns after ctx has ended means nothing.
func Survey(ctx context.Context, design *rules.Design) (problems rules.Problems) {
	setups, work := []rules.Setup{{Players: design.Players.Min}}, 0
	for i := 0; i < len(setups); i++ {
		if work > maxSurveyWork {
			problems.Warnf(design.At, "the rules are too large to check for every number of players and every option; playtest those that matter")
			break
		}
		checked, found := check.DesignContext(ctx, design, setups[i])
		if problems = append(problems, found...); checked == nil {
			break
		}
		game, found := compile.Plain(checked)
		if problems = append(problems, found...); game == nil {
			break
		}
		if work += checked.Work; i == 0 {
			setups = append(setups, otherSetups(design.Players, game.Options())...)
		}
	}
	return problems
}

func otherSetups(players rules.Range, options []engine.Option) (setups []rules.Setup) {
	for n := players.Min + 1; n <= players.Max; n++ {
		setups = append(setups, rules.Setup{Players: n})
	}
	for _, option := range options {
		for _, value := range option.Values {
			if value != option.Default {
				setups = append(setups, rules.Setup{Players: players.Min, Options: map[string]string{option.Name: value}})
			}
		}
	}
	return setups
}

// Game makes a design ready to play. The error is [rules.Problems].
func Game(design *rules.Design, setup rules.Setup) (*engine.Game, error) {
	return build(design, setup, compile.Game)
}

// Covered is Game for finding out which statements are run. The game plays the same
// matches, but more slowly.
func Covered(design *rules.Design, setup rules.Setup) (*engine.Game, error) {
	return build(design, setup, compile.Covered)
}

func build(design *rules.Design, setup rules.Setup, compile func(*typed.Game) (*engine.Game, rules.Problems)) (*engine.Game, error) {
	checked, problems := check.Design(design, setup)
	if checked == nil {
		return nil, tidy(problems).Err()
	}
	game, problems := compile(checked)
	return game, problems.Err()
}

// Merge joins the problems that were met in reading a file and those that were found in
// its design, in the order of their lines.
func Merge(read, found rules.Problems) rules.Problems {
	return tidy(slices.Concat(read, onOtherLines(found, read)))
}

// onOtherLines drops the problems that are on a line with an earlier mistake, from
// which they mostly follow.
func onOtherLines(problems, earlier rules.Problems) rules.Problems {
	return slices.DeleteFunc(problems, func(p rules.Problem) bool {
		return p.At.Line > 0 && slices.ContainsFunc(earlier, func(q rules.Problem) bool { return q.At.Line == p.At.Line && !q.Warning })
	})
}

// tidy sorts problems, and drops those found again for other types or players.
func tidy(problems rules.Problems) rules.Problems {
	seen := map[rules.Problem]bool{}
	problems = slices.DeleteFunc(problems, func(p rules.Problem) bool {
		again := seen[p]
		seen[p] = true
		return again
	})
	slices.SortStableFunc(problems, func(p, q rules.Problem) int { return p.At.Compare(q.At) })
	return problems
}
