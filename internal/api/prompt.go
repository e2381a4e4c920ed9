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

func (t *teller) prompt(p *match.Prompt) {
	t.token(`{"actionId":`, p.ID)
	t.quote(`,"playerId":`, t.id(p.Seat))
	t.quote(`,"text":`, p.Text)
	t.some(`,"fields":`, p.Fields, t.value)
	t.quote(`,"about":`, p.About)
	t.truth(`,"race":`, p.Race)
	t.number(`,"timer":`, p.Seconds)
	t.deadline(p.DeadlineAt)
	t.list(`,"actions":`, p.Actions, t.action)
	t.put(`}`)
}

func (t *teller) deadline(at int64) {
	if at == 0 {
		t.put(`,"deadlineAt":null`)
	} else {
		t.number(`,"deadlineAt":`, at)
	}
}

func (t *teller) action(a *engine.Action) {
	t.quote(`{"name":`, a.Name)
	t.truth(`,"available":`, a.Available)
	if p := a.Pick; p != nil {
		t.quote(`,"pick":{"name":`, p.Name)
		t.list(`,"cardIds":`, p.From, t.cardID)
		t.number(`,"min":`, p.Least)
		t.number(`,"max":`, p.Most)
		t.truth(`,"ordered":`, p.Ordered)
		t.truth(`,"combo":`, p.Combo)
		t.put(`}`)
	}
	t.list(`,"parameters":`, a.Parameters, t.parameter)
	t.put(`}`)
}

func (t *teller) parameter(p *engine.Parameter) {
	t.quote(`{"name":`, p.Name)
	t.options(p)
	t.number(`,"min":`, p.Least)
	t.number(`,"max":`, p.Most)
	t.token(`,"type":`, string(p.Type))
	t.nonempty(`,"board":`, p.Board)
	t.put(`}`)
}

func (t *teller) options(p *engine.Parameter) {
	t.list(`,"options":`, p.Options, func(l *rules.Label) {
		t.quote(`{"name":`, t.label(&engine.Value{Type: p.Type, Number: l.Value, Label: l.Text}))
		t.number(`,"value":`, l.Value)
		t.put(`}`)
	})
}
