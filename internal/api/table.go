package api

import (
	"strings"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/rules"
)

// Face is what is printed on a card.
type Face struct {
	Properties map[string]int64  `json:"properties"`
	Labels     map[string]string `json:"labels" doc:"Each property's value as text"`
	Display    CardDisplay       `json:"display"`
}

// Card is a card that the viewer sees.
type Card struct {
	ID string `json:"id" doc:"Opaque; it changes whenever the card goes out of anyone's sight"`
	Face
}

// CardDisplay is the labels that make a card's face. Any may be empty.
type CardDisplay struct {
	Rank    string `json:"rank"`
	Suit    string `json:"suit"`
	Title   string `json:"title,omitempty"`
	Text    string `json:"text,omitempty"`
	Picture string `json:"picture,omitempty" doc:"An image if it begins with /static/, and otherwise text, such as an emoji"`
}

func wireFace(f *engine.Face) Face {
	return Face{f.Values, f.Labels, CardDisplay{f.Rank, f.Suit, f.Title, f.Text, f.Picture}}
}

func wireCard(c engine.CardView) Card { return Card{c.ID, wireFace(c.Face)} }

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

// A seating puts the engine's terms in the wire's, where players have ids and
// names, and cards have faces.
type seating struct {
	seats []match.Seat
	faces []engine.Face
}

// id returns the user in a seat, or nothing for the table.
func (s seating) id(seat engine.Seat) string {
	if seat < 0 {
		return ""
	}
	return s.seats[seat].UserID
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

func (s seating) zoneName(z engine.ZoneName) ZoneName {
	return ZoneName{z.Name, Owner{s.id(z.Owner), z.Team}}
}

func (s seating) zone(z engine.ZoneView) Zone {
	return Zone{s.zoneName(z.ZoneName), z.SeenBy, z.Layout, z.Count, each(z.Cards, wireCard)}
}

func (s seating) value(v engine.Value) Value {
	value := Value{Name: v.Name, Type: v.Type, Value: v.Number, Label: v.Label, Board: v.Board}
	switch {
	case v.List:
		value.Items = each(v.Items, s.value)
		value.Label = strings.Join(each(value.Items, func(item Value) string { return item.Label }), ", ")
	case v.Number < 0:
	case v.Type == engine.Player:
		value.Label = s.seats[v.Number].Name
	case v.Type == engine.CardFace:
		value.Face = new(wireFace(&s.faces[v.Number]))
	}
	return value
}

func (s seating) variable(v engine.Variable) Variable {
	return Variable{s.value(v.Value), Owner{s.id(v.Owner), v.Team}, v.Public, v.Layout}
}

func (s seating) board(b engine.Board) Board {
	cell := func(c engine.CellView) Cell { return Cell{c.Label, each(c.Values, s.value)} }
	return Board{b.Name, b.Columns, b.Track, b.Loop, each(b.Cells, cell)}
}
