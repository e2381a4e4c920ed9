package api

import (
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// Changes are what one move has done to a viewer's snapshot. They go out after every move,
// and so are brief: they name cards by id and zones by index, and leave out what is empty.
type Changes struct {
	SessionID  string           `json:"sessionId"`
	Version    int              `json:"version" doc:"They apply to the snapshot of the version before"`
	ServerTime int64            `json:"serverTime"`
	Step       BriefStep        `json:"step" doc:"To add to recent"`
	Zones      []ZoneChange     `json:"zones,omitempty"`
	Cards      []Card           `json:"cards,omitempty" doc:"Each that is named here is in this list or in one of the snapshot's zones"`
	Variables  []VariableChange `json:"variables,omitempty"`
	Cells      []CellChange     `json:"cells,omitempty"`
	Prompts    []Prompt         `json:"prompts"`
	TakeBack   TakeBack         `json:"takeBack"`
}

// BriefStep is a Step whose move did not time out.
type BriefStep struct {
	Number  int            `json:"number"`
	Seat    engine.Seat    `json:"seat" doc:"The mover's index in the snapshot's players"`
	Action  string         `json:"action"`
	Values  []Value        `json:"values,omitempty"`
	CardIDs []string       `json:"cardIds,omitempty"`
	Combo   engine.Reading `json:"combo,omitzero"`
	Events  []BriefEvent   `json:"events,omitempty"`
	ByBot   bool           `json:"byBot,omitempty"`
	MadeAt  int64          `json:"madeAt"`
}

// BriefEvent is an Event.
type BriefEvent struct {
	Type    engine.EventKind `json:"type" enum:"move,shuffle,reveal,announce"`
	From    int              `json:"from" doc:"A zone's index in the snapshot, unless this is an announcement"`
	To      int              `json:"to"`
	Count   int              `json:"count"`
	CardIDs []string         `json:"cardIds,omitempty"`
	Name    string           `json:"name,omitempty"`
	Text    string           `json:"text,omitempty"`
	Fields  []Value          `json:"fields,omitempty"`
}

// ZoneChange is a splice of a zone's cards.
type ZoneChange struct {
	At     int      `json:"at" doc:"Its index in the snapshot"`
	Count  int      `json:"count"`
	Start  int      `json:"start,omitempty" doc:"How many of its cards come before the change"`
	Remove int      `json:"remove,omitempty" doc:"How many are taken out there"`
	Insert []string `json:"insert,omitempty" doc:"The ids of those that take their place"`
}

// VariableChange is a variable as it now is.
type VariableChange struct {
	At       int      `json:"at" doc:"Its index in the snapshot"`
	Variable Variable `json:"variable"`
}

// CellChange is what a cell now holds.
type CellChange struct {
	Board  int     `json:"board" doc:"The board's index in the snapshot"`
	At     int     `json:"at" doc:"The cell's on the board"`
	Values []Value `json:"values"`
}

// describeChanges puts in the API's description what no route replies with.
func (a *API) describeChanges() {
	doc := a.rest.OpenAPI()
	data := &huma.MediaType{Schema: doc.Components.Schemas.Schema(reflect.TypeFor[Changes](), true, "")}
	doc.Webhooks = map[string]*huma.PathItem{"game.changed": {Post: &huma.Operation{
		Summary:     "The data of this event of a live connection",
		RequestBody: &huma.RequestBody{Content: map[string]*huma.MediaType{"application/json": data}},
	}}}
}

// changes writes the teller's progress.
func (t *teller) changes(matchID string) {
	p := &t.progress
	t.seating, t.passing = seating{p.Seats, p.Faces}, t.passing[:0]
	t.token(`{"sessionId":`, matchID)
	t.number(`,"version":`, p.Version)
	t.number(`,"serverTime":`, p.Now)
	t.briefStep(&p.Step)
	t.some(`,"zones":`, p.Zones, func(z *engine.Splice) {
		t.number(`{"at":`, z.At)
		t.number(`,"count":`, z.Count)
		t.nonzero(`,"start":`, z.Start)
		t.nonzero(`,"remove":`, z.Remove)
		t.some(`,"insert":`, z.Insert, t.cardID)
		t.put(`}`)
	})
	t.some(`,"cards":`, t.named(), t.card)
	t.some(`,"variables":`, p.Variables, func(v *engine.Changed[engine.Variable]) {
		t.number(`{"at":`, v.At)
		t.put(`,"variable":`)
		t.variable(&v.Part)
		t.put(`}`)
	})
	t.some(`,"cells":`, p.Cells, func(c *engine.ChangedCell) {
		t.number(`{"board":`, c.Board)
		t.number(`,"at":`, c.At)
		t.list(`,"values":`, c.Part.Values, t.value)
		t.put(`}`)
	})
	t.list(`,"prompts":`, p.Prompts, t.prompt)
	t.takeBack(&p.TakeBack)
	t.put(`}`)
}

func (t *teller) briefStep(s *match.Step) {
	t.number(`,"step":{"number":`, s.Number)
	t.number(`,"seat":`, s.Seat)
	t.quote(`,"action":`, s.Action)
	t.some(`,"values":`, s.Values, t.value)
	t.some(`,"cardIds":`, s.Cards, t.mention)
	t.combo(s.Combo)
	t.some(`,"events":`, s.Events, func(e *engine.Event) {
		t.token(`{"type":`, string(e.Kind))
		t.number(`,"from":`, e.FromAt)
		t.number(`,"to":`, e.ToAt)
		t.number(`,"count":`, e.Count)
		t.some(`,"cardIds":`, e.Cards, t.mention)
		t.endEvent(e)
	})
	if s.ByBot {
		t.put(`,"byBot":true`)
	}
	t.number(`,"madeAt":`, s.MadeAt)
	t.put(`}`)
}

// mention names a card in a step. One that a zone has just gained is known or listed, but any
// other may have been seen only in passing.
func (t *teller) mention(card *engine.CardView) {
	t.cardID(card)
	for i := range t.progress.Zones {
		if slices.Contains(t.progress.Zones[i].Insert, *card) {
			return
		}
	}
	t.passing = append(t.passing, *card)
}

// named returns the cards whose faces the viewer may lack, once the step has been written.
func (t *teller) named() []engine.CardView {
	slices.SortFunc(t.passing, func(x, y engine.CardView) int { return strings.Compare(x.ID, y.ID) })
	t.passing = append(slices.Compact(t.passing), t.progress.Cards...)
	return t.passing
}
