package rules_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/scenario"
)

var (
	assertion = regexp.MustCompile(`^(\s+)assert (.*)`)
	sight     = regexp.MustCompile(`^#= (?:seat (\d) (hears|sees|is first asked)|outcome): ?(.*)`)
)

// TestBehaviour plays the rule files of testdata/behaviour, in which
//
//	assert test           must hold
//	code  ### message     must be the fault that ends the match
//	#> {...}              is a scenario, or a line of one
//	#= seat 1 hears: ...  is that seat's history, with sees its last view
//	#= seat 1 is first asked: ...  is the first prompt, as that seat sees it
//	#= outcome: ...       is the winners and places
//
// Without a scenario, nothing is shuffled, every roll is 1 and every player runs out of time.
func TestBehaviour(t *testing.T) {
	for _, s := range scripts(t, "behaviour") {
		t.Run(s.name, func(t *testing.T) {
			var written []byte
			var fault string
			for i, line := range s.lines {
				s.lines[i] = assertion.ReplaceAllString(line, `${1}if not ($2): fail("the assertion does not hold")`)
				if part, ok := strings.CutPrefix(line, "#>"); ok {
					written = append(written, part...)
				} else if _, message, ok := strings.Cut(line, "  ### "); ok {
					fault = fmt.Sprintf("line %d: %s", i+1, message)
				}
			}
			if design := gametest.Design(t, s.text()); written != nil {
				runScenarios(t, design, written)
			} else {
				runOutOfTime(t, gametest.Compile(t, design, rules.Setup{}), s.lines, fault)
			}
		})
	}
}

func runScenarios(t *testing.T, design *rules.Design, written []byte) {
	scenarios, err := scenario.Read(written)
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range scenarios {
		if err := s.Run(gametest.Compile(t, design, s.Setup())); err != nil {
			t.Errorf("scenario %d: %v", i+1, err)
		}
	}
}

func runOutOfTime(t *testing.T, game *engine.Game, lines []string, wantedFault string) {
	s := engine.Rehearse(game, engine.Order{})
	fault := s.Fault()
	for fault == nil && s.Awaited() != 0 {
		if move, found := s.Fallback(s.Awaited().First()); !found {
			_, fault = s.Choose(s.Awaited().First(), engine.NewRandom(1, 1))
			break
		} else if err := s.Apply(move); err != nil {
			t.Fatal(err)
		}
		fault = s.Fault()
	}
	got := ""
	if fault != nil {
		got = fmt.Sprintf("line %d: %s", fault.At.Line, fault.Message)
	}
	if !says(got, wantedFault) {
		t.Fatalf("the fault is %q, not %q", got, wantedFault)
	}
	for n, line := range lines {
		m := sight.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		switch m[2] {
		case "hears":
			got = history(s, engine.Seat(m[1][0]-'0'))
		case "is first asked":
			prompt := engine.Rehearse(game, engine.Order{}).View(engine.Seat(m[1][0] - '0')).Prompts[0]
			got = fmt.Sprintf("seat %d, %q about %q for %d s", prompt.Seat, prompt.Text, prompt.About, prompt.Seconds)
		case "sees":
			got = table(s.View(engine.Seat(m[1][0] - '0')))
		default:
			outcome, _ := s.Outcome()
			got = fmt.Sprint("winners ", slices.Collect(outcome.Winners.All()), " places ", outcome.Places[:game.Players()])
		}
		if got != m[3] {
			t.Errorf("line %d: it is %s", n+1, got)
		}
	}
}

func words(values []engine.Value, cards []engine.CardView) (text string) {
	for _, v := range values {
		text += " " + v.Name + "=" + v.Label
	}
	for _, card := range cards {
		text += " " + card.String()
	}
	return text
}

func history(s *engine.State, seat engine.Seat) string {
	var parts []string
	for n := range s.Moves() + 1 {
		step := s.Step(seat, n)
		if n > 0 {
			parts = append(parts, strings.TrimSpace(fmt.Sprint(step.Seat, " ", step.Action, words(step.Values, step.Cards))))
		}
		for _, e := range step.Events {
			if e.Kind == engine.Announced {
				parts = append(parts, e.Name+words(e.Fields, nil))
			} else {
				parts = append(parts, string(e.Kind)+words(nil, e.Cards))
			}
		}
	}
	return strings.Join(parts, "; ")
}

// table leaves out the zones that are empty.
func table(view engine.View) string {
	var parts []string
	for _, z := range view.Zones {
		if z.Count > 0 {
			parts = append(parts, fmt.Sprintf("%s(%d)%s", z.Name, z.Count, words(nil, z.Cards)))
		}
	}
	for _, v := range view.Variables {
		parts = append(parts, v.Name+"="+v.Label)
	}
	for _, board := range view.Boards {
		for _, cell := range board.Cells {
			parts = append(parts, cell.Label+words(cell.Values, nil))
		}
	}
	return strings.Join(parts, "; ")
}
