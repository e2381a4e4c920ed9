package paper

import (
	"cmp"
	"encoding/json/v2"
	"slices"

	"github.com/baize-games/baize/engine"
)

func (t *Twin) decideMove(c Command) (Line, error) {
	if t.reported != nil {
		return Line{}, errPaused
	}
	seat, err := t.seatOf(c.PlayerID)
	switch {
	case err != nil:
		return Line{}, err
	case t.match == nil:
		return Line{}, cmp.Or[error](t.outOfRange(c), errNotStarted)
	case !t.match.Awaited().Has(seat):
		return Line{}, refuse(NotYourTurn, "It is not %s's turn, but %s's.", "现在不该 %s 走，该 %s 走。", t.who(seat), t.who(t.match.Awaited().First()))
	}
	prompt := t.prompt(seat)
	i := slices.IndexFunc(prompt.Actions, func(a engine.Action) bool { return TypeOf(a.Name) == c.Type })
	if i < 0 {
		offered := list(prompt.Actions, func(a engine.Action) Words { return t.name(a.Name) })
		return Line{}, cmp.Or[error](t.outOfRange(c), illegal("%s cannot do that now, only: %s.", "%s 现在不能这样做，只能：%s。", t.who(seat), offered))
	}
	move, err := t.resolve(seat, prompt.Actions[i], c.Fields)
	if err != nil {
		return Line{}, err
	}
	return t.play(move)
}

// outOfRange returns the rules' own refusal of a number in a command that is not on offer, as
// that comes before its being an illegal action.
func (t *Twin) outOfRange(c Command) error {
	for _, action := range t.game.Signatures() {
		for _, p := range action.Parameters {
			if number, is := c.Fields[FieldOf(p.Name)].(float64); is && TypeOf(action.Name) == c.Type {
				if err := t.game.OutOfRange(action.Name, p.Name, int64(number)); err != nil {
					return t.reword(err)
				}
			}
		}
	}
	return nil
}

// prompt returns the prompt that an awaited seat has open.
func (t *Twin) prompt(seat engine.Seat) engine.Prompt {
	prompts := t.match.View(seat).Prompts
	return prompts[slices.IndexFunc(prompts, func(p engine.Prompt) bool { return p.Seat == seat })]
}

// resolve puts a command's fields in the design's terms.
func (t *Twin) resolve(seat engine.Seat, action engine.Action, fields map[string]any) (engine.Move, error) {
	move := engine.Move{Seat: seat, Action: action.Name, Values: map[string]int64{}}
	for _, p := range action.Parameters {
		value, found := t.valueOf(p, fields[FieldOf(p.Name)])
		if !found {
			return move, illegal("That is not one of the choices for %s.", "这不是“%s”的可选项。", t.name(p.Name))
		}
		move.Values[p.Name] = value
	}
	if action.Pick != nil {
		ids, _ := fields[FieldOf(action.Pick.Name)].([]any)
		for _, id := range ids {
			text, _ := id.(string)
			card, _ := t.match.Card(seat, text) // the engine refuses one that is none
			move.Cards = append(move.Cards, card)
		}
		_ = json.Unmarshal(encode(fields["combo"]), &move.Combo) // whatever it lacks, the engine asks for
	}
	faces, _ := fields["dice"].([]any)
	if face, given := fields["value"]; given && !takesValue(action) {
		faces = append([]any{face}, faces...)
	}
	for _, face := range faces {
		number, _ := face.(float64)
		move.Dice = append(move.Dice, int64(number))
	}
	return move, nil
}

// takesValue reports whether "value" is an action's own field, and so not a die's face.
func takesValue(action engine.Action) bool {
	return action.Pick != nil && action.Pick.Name == "value" ||
		slices.ContainsFunc(action.Parameters, func(p engine.Parameter) bool { return p.Name == "value" })
}

// valueOf reads a parameter's field. A number is left for the engine to judge, as the rules
// may have their own refusal for it.
func (t *Twin) valueOf(p engine.Parameter, given any) (value int64, found bool) {
	if number, is := given.(float64); is {
		if p.Type == engine.Cell {
			number--
		}
		return int64(number), p.Type == engine.Number || p.Type == engine.Cell
	}
	for _, option := range p.Options {
		v := engine.Value{Type: p.Type, Number: option.Value, Label: option.Text}
		if given != nil && t.wire(v) == given || p.Type == engine.Cell && option.Text == given {
			return option.Value, true
		}
	}
	return 0, false
}

// play is the path of every move, a new one or one from the log.
func (t *Twin) play(move engine.Move) (Line, error) {
	othersAsked := t.match.Awaited().Len() > 1
	if err := t.match.Apply(move); err != nil {
		return Line{}, t.reword(err)
	}
	next := t.match.Awaited()
	t.countRound(!othersAsked && next != 0 && (next.First() < move.Seat || next.Len() > 1))
	return t.moveEvent(), nil
}

// countRound follows the table's variable "round" if the rules keep one. Otherwise a round
// begins whenever play has come back to an earlier seat, or to several at once.
func (t *Twin) countRound(cameBack bool) {
	for _, v := range t.match.View(engine.Spectator).Variables {
		if v.Name == "round" && v.Owner == engine.Table && v.Team == 0 && v.Type == engine.Number && !v.List {
			t.round = int(v.Number)
			return
		}
	}
	if cameBack {
		t.round++
	}
}
