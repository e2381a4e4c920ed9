package paper

import (
	"encoding/json/jsontext"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

const (
	// mostPerAction lets every cell of the largest board be listed.
	mostPerAction = rules.MaxCells
	// MostDice is how many real dice a command can give.
	MostDice = 32
)

// A Question is what the rules ask one player now.
type Question struct {
	PlayerID string `json:"playerId"`
	Words    Words  `json:"words"`
	Moves    []Move `json:"moves" doc:"The legal ones"`
	Complete bool   `json:"complete" doc:"False if there are too many to list them all"`
}

// A Move is a legal answer to a question.
type Move struct {
	Command map[string]jsontext.Value `json:"command" doc:"To send as it is, once the envelope is added"`
	Words   Words                     `json:"words"`
	Dice    []int64                   `json:"dice,omitzero" doc:"The sides of each die that the rules roll after it"`
}

// Questions returns the open prompts. There are none unless the twin is being played.
func (t *Twin) Questions() []Question {
	questions := []Question{}
	if t.match == nil || t.reported != nil {
		return questions
	}
	for seat := range t.match.Awaited().All() {
		var moves []engine.Move
		counts, cut := map[int]int{}, false
		complete := t.match.Legal(seat, func(choice *engine.Choice) bool {
			if counts[choice.Action]++; counts[choice.Action] > mostPerAction {
				cut = true
			} else {
				moves = append(moves, t.match.Move(choice))
			}
			return true
		})
		prompt := t.prompt(seat)
		q := Question{t.players[seat].ID, t.fill(prompt.Text, prompt.Fields), make([]Move, len(moves)), complete && !cut}
		dice := map[string][]int64{}
		for i, move := range moves {
			if _, tried := dice[move.Action]; !tried { // once, since a move may cost a million steps
				dice[move.Action] = t.diceAfter(move)
			}
			q.Moves[i] = t.describe(prompt, move)
			q.Moves[i].Dice = dice[move.Action]
		}
		questions = append(questions, q)
	}
	return questions
}

// Describe returns a legal move as a command.
func (t *Twin) Describe(move engine.Move) Move {
	described := t.describe(t.prompt(move.Seat), move)
	described.Dice = t.diceAfter(move)
	return described
}

func (t *Twin) describe(prompt engine.Prompt, move engine.Move) Move {
	action := prompt.Actions[slices.IndexFunc(prompt.Actions, func(a engine.Action) bool { return a.Name == move.Action })]
	command := map[string]jsontext.Value{"type": encode(TypeOf(move.Action)), "playerId": encode(t.players[move.Seat].ID)}
	var values []engine.Value
	for _, p := range action.Parameters {
		v := engine.Value{Type: p.Type, Number: move.Values[p.Name], Label: plain(move.Values[p.Name]).En}
		if i := slices.IndexFunc(p.Options, func(o rules.Label) bool { return o.Value == v.Number }); i >= 0 {
			v.Label = p.Options[i].Text
		}
		command[FieldOf(p.Name)], values = encode(t.wire(v)), append(values, v)
	}
	var cards []engine.CardView
	if action.Pick != nil {
		ids := []string{}
		for _, card := range move.Cards {
			shown := t.match.Show(card)
			cards, ids = append(cards, shown), append(ids, shown.ID)
		}
		if command[FieldOf(action.Pick.Name)] = encode(ids); action.Pick.Combo {
			command["combo"] = encode(move.Combo)
		}
	}
	return Move{Command: command, Words: t.deed(move.Action, cards, values)}
}

// diceAfter tries a move to see what it rolls.
func (t *Twin) diceAfter(move engine.Move) []int64 {
	if !t.game.HasDice() {
		return nil
	}
	var seen sides
	_ = t.match.Fork(&seen).Apply(move) // it is legal
	return seen
}

// sides is a chance that notes which dice it is asked for.
type sides []int64

func (*sides) Shuffle(int, []engine.Card) {}

func (s *sides) Roll(_ int, sides int64) int64 {
	if len(*s) < MostDice {
		*s = append(*s, sides)
	}
	return 1
}
