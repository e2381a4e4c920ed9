package api

import (
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

// Prompt is an open question to one player.
type Prompt struct {
	ActionID   string   `json:"actionId" doc:"What an answer names"`
	PlayerID   string   `json:"playerId"`
	Text       string   `json:"text" doc:"It names its fields in braces; empty in another player's prompt"`
	Fields     []Value  `json:"fields,omitempty"`
	About      string   `json:"about" doc:"What the rules tell everyone beside it"`
	Race       bool     `json:"race" doc:"The first answer that does not decline closes everyone's prompt"`
	Timer      int      `json:"timer" doc:"The seconds allowed in all; 0 for no limit"`
	DeadlineAt *int64   `json:"deadlineAt" doc:"Compare it with serverTime"`
	Actions    []Action `json:"actions" doc:"Empty in another player's prompt"`
}

// Action is one kind of move that a prompt offers.
type Action struct {
	Name       string      `json:"name"`
	Available  bool        `json:"available" doc:"False if it is sure to be refused"`
	Pick       *Pick       `json:"pick,omitempty"`
	Parameters []Parameter `json:"parameters"`
}

// Pick asks for some cards.
type Pick struct {
	Name    string   `json:"name"`
	CardIDs []string `json:"cardIds" doc:"The cards on offer; the rules may still refuse a selection"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Ordered bool     `json:"ordered" doc:"Whether the order in which they are sent matters"`
	Combo   bool     `json:"combo" doc:"Whether they must form a combo"`
}

// Parameter asks for the value of an option or, with none, a number from min to max.
type Parameter struct {
	Name    string      `json:"name"`
	Options []Option    `json:"options"`
	Min     int64       `json:"min"`
	Max     int64       `json:"max"`
	Type    engine.Type `json:"type" enum:"number,truth,enum,player,cell,combo,card"`
	Board   string      `json:"board,omitempty" doc:"That a cell is on"`
}

// Option is a value that can be chosen.
type Option struct {
	Name  string `json:"name"`
	Value int64  `json:"value"`
}

func (s seating) prompt(p match.Prompt) Prompt {
	prompt := Prompt{
		ActionID: p.ID, PlayerID: s.id(p.Seat), Text: p.Text, Fields: each(p.Fields, s.value), About: p.About, Race: p.Race,
		Timer: p.Seconds, Actions: each(p.Actions, s.action),
	}
	if p.DeadlineAt != 0 {
		prompt.DeadlineAt = &p.DeadlineAt
	}
	return prompt
}

func (s seating) action(a engine.Action) Action {
	action := Action{Name: a.Name, Available: a.Available, Parameters: each(a.Parameters, s.parameter)}
	if p := a.Pick; p != nil {
		action.Pick = &Pick{p.Name, each(p.From, func(c engine.CardView) string { return c.ID }), p.Least, p.Most, p.Ordered, p.Combo}
	}
	return action
}

func (s seating) parameter(p engine.Parameter) Parameter {
	option := func(l rules.Label) Option {
		return Option{s.value(engine.Value{Type: p.Type, Number: l.Value, Label: l.Text}).Label, l.Value}
	}
	return Parameter{p.Name, each(p.Options, option), p.Least, p.Most, p.Type, p.Board}
}
