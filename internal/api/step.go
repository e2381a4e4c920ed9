package api

import (
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// Step is a move and what followed it, as the viewer saw them.
type Step struct {
	Number   int            `json:"number" doc:"0 is the set-up"`
	PlayerID string         `json:"playerId" doc:"Empty in the set-up"`
	Action   string         `json:"action" doc:"Empty if the move was sealed from the viewer"`
	Values   []Value        `json:"values"`
	Cards    []Card         `json:"cards" doc:"The picked cards, if the viewer saw them"`
	Combo    engine.Reading `json:"combo,omitzero" doc:"What they were played as"`
	Events   []Event        `json:"events"`
	TimedOut bool           `json:"timedOut" doc:"The server made the move"`
	ByBot    bool           `json:"byBot" doc:"A bot made it, in its own seat or standing in"`
	MadeAt   int64          `json:"madeAt"`
}

// Event is something that the rules did with cards, or told of.
type Event struct {
	Type  engine.EventKind `json:"type" enum:"move,shuffle,reveal,announce"`
	From  ZoneName         `json:"from" doc:"Nameless in an announcement"`
	To    ZoneName         `json:"to" doc:"The same, unless cards moved"`
	Count int              `json:"count"`
	Cards []Card           `json:"cards" doc:"Those that the viewer saw"`

	Name   string  `json:"name,omitempty" doc:"Of an announcement"`
	Text   string  `json:"text,omitempty" doc:"Of an announcement; it names its fields in braces"`
	Fields []Value `json:"fields,omitempty"`
}

func (t *teller) step(s *match.Step) {
	t.number(`{"number":`, s.Number)
	t.quote(`,"playerId":`, t.id(s.Seat))
	t.quote(`,"action":`, s.Action)
	t.list(`,"values":`, s.Values, t.value)
	t.list(`,"cards":`, s.Cards, t.card)
	t.combo(s.Combo)
	t.list(`,"events":`, s.Events, t.event)
	t.truth(`,"timedOut":`, s.TimedOut)
	t.truth(`,"byBot":`, s.ByBot)
	t.number(`,"madeAt":`, s.MadeAt)
	t.put(`}`)
}

func (t *teller) combo(r engine.Reading) {
	if r != (engine.Reading{}) {
		t.other(`,"combo":`, r)
	}
}

var nowhere = engine.ZoneName{Owner: engine.Table}

func (t *teller) event(e *engine.Event) {
	from, to := &e.From, &e.To
	if e.Kind == engine.Announced {
		from, to = &nowhere, &nowhere
	}
	t.token(`{"type":`, string(e.Kind))
	t.put(`,"from":`)
	t.zoneName(from)
	t.put(`},"to":`)
	t.zoneName(to)
	t.number(`},"count":`, e.Count)
	t.list(`,"cards":`, e.Cards, t.card)
	t.endEvent(e)
}

// endEvent writes what an announcement has, and closes the event.
func (t *teller) endEvent(e *engine.Event) {
	t.nonempty(`,"name":`, e.Name)
	t.nonempty(`,"text":`, e.Text)
	t.some(`,"fields":`, e.Fields, t.value)
	t.put(`}`)
}
