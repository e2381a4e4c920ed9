package edit

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/compile"
	"github.com/baize-games/baize/rules/load"
)

// Formed is what some cards can be played as.
type Formed struct {
	Readings []engine.Reading `json:"readings" doc:"None if the cards form nothing"`
	Problems rules.Problems   `json:"problems" doc:"Mistakes that leave the question open"`
}

// Form says what some cards form in a family of combos, as a match starts. It has the
// engine judge them, in a game of just that one move, so mistakes in the parts of the rules
// that the cards and the combos do not use are no obstacle. The only error is that of ctx.
func Form(ctx context.Context, source []byte, about load.About, family string, cards []engine.Card) (Formed, error) {
	readings, problems := form(ctx, load.Read(source, about), family, cards)
	problems = slices.DeleteFunc(load.Merge(problems, nil), func(p rules.Problem) bool { return p.Warning })
	return Formed{append([]engine.Reading{}, readings...), append(rules.Problems{}, problems...)}, ctx.Err()
}

func form(ctx context.Context, file load.File, family string, cards []engine.Card) (readings []engine.Reading, problems rules.Problems) {
	if file.Design == nil {
		return nil, file.Problems
	}
	if file.Form == load.JSON {
		placeFields(file.Design)
	}
	probe := excerpt(ctx, file.Design, family)
	if !slices.ContainsFunc(probe.Combos, func(c rules.Combos) bool { return c.Name == family }) {
		problems.Errorf(rules.Place{}, "the rules have no combos called %.40q", family)
		return nil, problems
	}
	probe.Zones = append(probe.Zones, rules.Zone{Name: "_tried", Owner: rules.Table, SeenBy: rules.Everyone})
	probe.Functions = append(probe.Functions, rules.Function{Name: "main", Body: []rules.Statement{
		{Kind: rules.Do, Value: rules.Expr{Text: "move(all_cards, _tried)"}},
		{Kind: rules.Do, Value: rules.Expr{Text: fmt.Sprintf(`ask(players[0], "", action("try", cards = pick(_tried, forming = %s)), action("pass"))`, family)}},
	}})
	checked, problems := check.DesignContext(ctx, probe, rules.Setup{Players: probe.Players.Min})
	if checked == nil {
		return nil, problems
	}
	game, problems := compile.Plain(checked)
	if game == nil {
		return nil, problems
	}
	s := engine.Rehearse(game, engine.Order{})
	err := s.Apply(engine.Move{Action: "try", Cards: cards})
	refusal, _ := errors.AsType[*engine.Refusal](err)
	switch {
	case s.Fault() != nil:
		problems.Errorf(s.Fault().At, "%s", s.Fault().Message)
	case refusal == nil:
		readings = append(readings, s.Step(0, 1).Combo)
	case refusal.Code == engine.CardsNotInHand:
		problems.Errorf(rules.Place{}, "each card is given once, by a number below %d", len(game.Faces()))
	default:
		readings = refusal.Readings
	}
	return readings, problems
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// excerpt returns a design's cards and one name, with whatever they mention, and so on.
func excerpt(ctx context.Context, d *rules.Design, name string) *rules.Design {
	e := &rules.Design{Language: d.Language, Name: "Excerpt", Players: d.Players, Teams: d.Teams, Properties: d.Properties, At: d.At}
	mentioned := map[string]bool{name: true}
	for known := 0; known < len(mentioned) && ctx.Err() == nil; {
		known = len(mentioned)
		e.Options = keep(d.Options, func(o rules.Option) bool { return mentioned[o.Name] })
		e.Enums = keep(d.Enums, func(e rules.Enum) bool { return mentioned[e.Name] })
		e.Constants = keep(d.Constants, func(c rules.Constant) bool { return mentioned[c.Name] })
		e.Zones = keep(d.Zones, func(z rules.Zone) bool { return mentioned[z.Name] || len(z.Cards) > 0 })
		e.Boards = keep(d.Boards, func(b rules.Board) bool { return mentioned[b.Name] })
		e.Variables = keep(d.Variables, func(v rules.Variable) bool { return mentioned[v.Name] && (v.Board == "" || mentioned[v.Board]) })
		e.Combos = keep(d.Combos, func(c rules.Combos) bool { return mentioned[c.Name] })
		e.Functions = keep(d.Functions, func(f rules.Function) bool { return mentioned[f.Name] && f.Name != "main" })
		for _, part := range e.Parts() {
			if part.Statement != nil {
				mentioned[part.Statement.Function] = true
			}
			for _, slot := range part.Slots {
				for _, w := range word.FindAllString(slot.Text, -1) {
					mentioned[w] = true
				}
			}
		}
	}
	return e
}

func keep[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
