package api

import (
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

// Owner says whose a zone or a variable is. With neither field it is the table's.
type Owner struct {
	OwnerID string `json:"ownerId" doc:"Empty for the table's or a team's"`
	Team    int    `json:"team,omitempty" doc:"The team that owns it, from 1"`
}

// ZoneName identifies a zone.
type ZoneName struct {
	Name string `json:"name"`
	Owner
}

// Zone is a place where cards lie.
type Zone struct {
	ZoneName
	SeenBy rules.Audience `json:"seenBy" enum:"everyone,owner,team,nobody"`
	Layout rules.Layout   `json:"layout,omitempty" enum:"fan,row,stack,grid,none"`
	Count  int            `json:"count"`
	Cards  []Card         `json:"cards" doc:"Those that the viewer sees: all, none, or some that were revealed"`
}

// Value is a named number with what it stands for, or a list of those.
type Value struct {
	Name  string      `json:"name"`
	Type  engine.Type `json:"type" enum:"number,truth,enum,player,cell,combo,card" doc:"Of a list, its items'"`
	Value int64       `json:"value" doc:"A player's seat, a cell's index or a list's length; -1 for none, unless the type is number"`
	Label string      `json:"label" doc:"The name of what it stands for, else the number as text; empty for none"`
	Board string      `json:"board,omitempty" doc:"That a cell is on"`
	Face  *Face       `json:"face,omitempty" doc:"Of a card"`
	Items []Value     `json:"items,omitzero" doc:"Present exactly for a list"`
}

// Variable is a value that the rules keep.
type Variable struct {
	Value
	Owner
	Public bool         `json:"public"`
	Layout rules.Layout `json:"layout,omitempty" enum:"badge,chips,dice,none"`
}

// Board is a grid or a track. Its pieces are the variables that hold its cells.
type Board struct {
	Name    string `json:"name"`
	Columns int    `json:"columns"`
	Track   bool   `json:"track"`
	Loop    bool   `json:"loop" doc:"The first cell of a track follows the last"`
	Cells   []Cell `json:"cells" doc:"Row by row"`
}

// Cell is a place on a board.
type Cell struct {
	Label  string  `json:"label"`
	Values []Value `json:"values" doc:"Those of its variables that the viewer sees"`
}

func winnerIDs(seats []match.Seat) []string {
	ids := []string{}
	for _, seat := range seats {
		if seat.Won {
			ids = append(ids, seat.UserID)
		}
	}
	return ids
}

func (t *teller) owner(seat engine.Seat, team int) {
	t.quote(`,"ownerId":`, t.id(seat))
	t.nonzero(`,"team":`, team)
}

// zoneName leaves its object open.
func (t *teller) zoneName(z *engine.ZoneName) {
	t.quote(`{"name":`, z.Name)
	t.owner(z.Owner, z.Team)
}

func (t *teller) zone(z *engine.ZoneView) {
	t.zoneName(&z.ZoneName)
	t.token(`,"seenBy":`, string(z.SeenBy))
	t.nonempty(`,"layout":`, string(z.Layout))
	t.number(`,"count":`, z.Count)
	t.list(`,"cards":`, z.Cards, t.card)
	t.put(`}`)
}

// label is a value's, with players called by their names.
func (s seating) label(v *engine.Value) string {
	switch {
	case v.List:
		return strings.Join(each(v.Items, func(item engine.Value) string { return s.label(&item) }), ", ")
	case v.Type == engine.Player && v.Number >= 0:
		return s.seats[v.Number].Name
	}
	return v.Label
}

func (t *teller) value(v *engine.Value) {
	t.openValue(v)
	t.put(`}`)
}

func (t *teller) openValue(v *engine.Value) {
	t.quote(`{"name":`, v.Name)
	t.token(`,"type":`, string(v.Type))
	t.number(`,"value":`, v.Number)
	t.quote(`,"label":`, t.label(v))
	t.nonempty(`,"board":`, v.Board)
	if v.List {
		t.list(`,"items":`, v.Items, t.value)
	} else if v.Type == engine.CardFace && v.Number >= 0 {
		t.raw(`,"face":`, faceText(&t.faces[v.Number]))
	}
}

func (t *teller) variable(v *engine.Variable) {
	t.openValue(&v.Value)
	t.owner(v.Owner, v.Team)
	t.truth(`,"public":`, v.Public)
	t.nonempty(`,"layout":`, string(v.Layout))
	t.put(`}`)
}

func (t *teller) board(b *engine.Board) {
	t.quote(`{"name":`, b.Name)
	t.number(`,"columns":`, b.Columns)
	t.truth(`,"track":`, b.Track)
	t.truth(`,"loop":`, b.Loop)
	t.list(`,"cells":`, b.Cells, func(c *engine.CellView) {
		t.quote(`{"label":`, c.Label)
		t.list(`,"values":`, c.Values, t.value)
		t.put(`}`)
	})
	t.put(`}`)
}
