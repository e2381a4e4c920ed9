// Package load takes a rule file, in any of its forms, through every stage.
package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/compile"
	"github.com/baize-games/baize/rules/script"
	"github.com/baize-games/baize/rules/typed"
	"github.com/baize-games/baize/rules/wildcard"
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
	design, problems := Lower(source, about)
	if design != nil {
		problems = append(problems, onOtherLines(survey(design), problems)...)
	}
	if problems = tidy(problems); problems.Err() != nil {
		return nil, problems
	}
	return design, problems
}

// maxSurveyWork bounds the checker's work over all setups, to a second or two.
const maxSurveyWork = 1_500_000

// survey builds a design in each of its setups, changing one thing at a time,
// until it finds a mistake.
func survey(design *rules.Design) (problems rules.Problems) {
	setups, work := []rules.Setup{{Players: design.Players.Min}}, 0
	for i := 0; i < len(setups); i++ {
		if work > maxSurveyWork {
			problems.Warnf(design.At, "the rules are too large to check for every number of players and every option; playtest those that matter")
			break
		}
		checked, found := check.Design(design, setups[i])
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

// startsJSON lets comments come first, which the reader of JSON has a message for.
var startsJSON = regexp.MustCompile(`^(\s|//.*\n|/\*(?s:.*?)\*/)*[{[]`)

// Lower reads a rule file without checking it. There may be a design despite mistakes.
func Lower(source []byte, about About) (design *rules.Design, problems rules.Problems) {
	if len(source) > rules.MaxBytes {
		problems.Errorf(rules.Place{}, "the rule file is too large; the limit is %d MiB", rules.MaxBytes>>20)
		return nil, problems
	}
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil || !utf8.Valid(source) {
		problems.Errorf(rules.Place{}, "the rule file is not Unicode text; save it as UTF-8")
		return nil, problems
	}
	var probe struct{ Language, Classes json.RawMessage }
	switch text := bytes.TrimSpace(source); {
	case len(text) == 0:
		problems.Errorf(rules.Place{}, "the rule file is empty")
	case bytes.HasPrefix(text, []byte("```")):
		line := 1 + bytes.Count(source[:bytes.IndexByte(source, '`')], []byte("\n"))
		problems.Errorf(rules.Place{Line: line, Column: 1}, "the rules are inside a Markdown fence; remove the lines with ```")
	case !startsJSON.Match(text):
		design, problems = script.Lower(source)
	case json.Unmarshal(source, &probe) != nil || probe.Language == nil || probe.Classes != nil:
		return wildcard.Lower(source, cmp.Or(about.Name, "Untitled"), cmp.Or(about.Players, 2))
	default:
		design, problems = decode(source)
	}
	if design != nil && design.Size() > rules.MaxNodes {
		problems.Errorf(design.At, "the rules are too long; the limit is %d statements", rules.MaxNodes)
		return nil, problems
	}
	return design, problems
}

func decode(source []byte) (design *rules.Design, problems rules.Problems) {
	decoder := json.NewDecoder(bytes.NewReader(source))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&design)
	var mistyped *json.UnmarshalTypeError
	switch {
	case err == nil:
		return design, nil
	case errors.As(err, &mistyped):
		problems.Errorf(rules.Place{Flow: mistyped.Field}, "this cannot be a JSON %s", mistyped.Value)
	default:
		problems.Errorf(rules.Place{}, "the design cannot be read: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil, problems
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
	slices.SortStableFunc(problems, func(p, q rules.Problem) int {
		return cmp.Or(cmp.Compare(p.At.Line, q.At.Line), cmp.Compare(p.At.Column, q.At.Column))
	})
	return problems
}
