package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/engine"
)

// Changes are what one move has done to a viewer's snapshot. They go out after every move,
// and so are brief: they name cards by id and zones by index, and leave out what is empty.
// These types describe them, and a [teller] writes them.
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
