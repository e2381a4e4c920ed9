package api

import (
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
)

// changesOnly is the topic of the connections that take Changes in place of a Snapshot.
const changesOnly = "changes"

// Changes are what one move has done to a viewer's snapshot.
type Changes struct {
	SessionID  string           `json:"sessionId"`
	Version    int              `json:"version" doc:"They apply to the snapshot of the version before"`
	ServerTime int64            `json:"serverTime"`
	Step       Step             `json:"step" doc:"To add to recent"`
	Zones      []ZoneChange     `json:"zones,omitzero"`
	Cards      []Card           `json:"cards,omitzero" doc:"Those in the zones that are neither in the snapshot's zones nor in the step's events"`
	Variables  []VariableChange `json:"variables,omitzero"`
	Cells      []CellChange     `json:"cells,omitzero"`
	Prompts    []Prompt         `json:"prompts"`
	TakeBack   TakeBack         `json:"takeBack"`
}

// ZoneChange is what a zone now holds.
type ZoneChange struct {
	At      int      `json:"at" doc:"Its index in the snapshot"`
	Count   int      `json:"count"`
	CardIDs []string `json:"cardIds"`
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

func wireChanges(matchID string, p *match.Progress) Changes {
	seats := seating{p.Seats, p.Faces}
	c := Changes{
		SessionID: matchID, Version: p.Version, ServerTime: p.Now,
		Step: seats.step(p.Step), Prompts: each(p.Prompts, seats.prompt), TakeBack: seats.takeBack(p.TakeBack),
	}
	for _, z := range p.Zones {
		c.Zones = append(c.Zones, ZoneChange{z.At, z.Part.Count, each(z.Part.Cards, cardID)})
	}
	for _, card := range p.Cards {
		if !slices.ContainsFunc(p.Step.Events, func(e engine.Event) bool { return slices.Contains(e.Cards, card) }) {
			c.Cards = append(c.Cards, wireCard(card))
		}
	}
	for _, v := range p.Variables {
		c.Variables = append(c.Variables, VariableChange{v.At, seats.variable(v.Part)})
	}
	for _, cell := range p.Cells {
		c.Cells = append(c.Cells, CellChange{cell.Board, cell.At, each(cell.Part.Values, seats.value)})
	}
	return c
}

func cardID(c engine.CardView) string { return c.ID }
