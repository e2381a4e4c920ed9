package paper

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"maps"
	"slices"

	"github.com/baize-games/baize/engine"
)

// The statuses of a twin.
const (
	StatusWaiting  = "waiting"
	StatusPlaying  = "playing"
	StatusPaused   = "paused"
	StatusFinished = "finished"
)

// A State is what everyone may know of a twin. Zones and values go by their names, after
// the player, team or cell that owns them: "shelf", "p1.satchel", "board.b2.mark".
type State struct {
	Status    string                    `json:"status" enum:"waiting,playing,paused,finished"`
	Players   []Player                  `json:"players" doc:"In seat order"`
	Round     int                       `json:"round" doc:"From 1; 0 before the start"`
	Moves     int                       `json:"moves" doc:"How many of the events are moves"`
	Turn      []string                  `json:"turn" doc:"The players who are to move"`
	Positions map[string]int            `json:"positions" doc:"The cell of each piece, from 1; 0 is off the board"`
	Zones     map[string][]string       `json:"zones" doc:"The cards in each"`
	Values    map[string]jsontext.Value `json:"values" doc:"The public variables, but for pieces and those that are None"`
	Verified  int                       `json:"verified" doc:"The round in which paper and screen were last found to agree, or 0"`
	Reported  map[string]int            `json:"reported,omitzero" doc:"While paused, where the pieces were said to be on paper"`
	Winners   []string                  `json:"winners"`
	Fault     string                    `json:"fault,omitzero" doc:"The mistake in the rules that ended the match, if one did"`
}

// A Player is one of those at the paper board.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// State returns the twin as it stands. It shares no memory with it.
func (t *Twin) State() State {
	s := State{
		Status: StatusWaiting, Players: append([]Player{}, t.players...), Round: t.round, Verified: t.verified, Reported: maps.Clone(t.reported),
		Turn: []string{}, Winners: []string{}, Positions: map[string]int{}, Zones: map[string][]string{}, Values: map[string]jsontext.Value{},
	}
	if t.match == nil {
		return s
	}
	view := t.match.View(engine.Spectator)
	s.Status, s.Moves, s.Turn = StatusPlaying, view.Moves, t.ids(t.match.Awaited())
	switch outcome := view.Outcome; {
	case outcome != nil && outcome.Fault != nil:
		s.Status, s.Fault = StatusFinished, outcome.Fault.Error()
	case outcome != nil:
		s.Status, s.Winners = StatusFinished, t.ids(outcome.Winners)
	case t.reported != nil:
		s.Status = StatusPaused
	}
	for _, piece := range t.Pieces() {
		s.Positions[piece.ID] = piece.Position
	}
	for _, zone := range view.Zones {
		s.Zones[t.path(zone.Owner, zone.Team, zone.Name)] = labels(zone.Cards)
	}
	keep := func(path string, v engine.Value) {
		if value := t.wire(v); value != nil {
			s.Values[path] = encode(value)
		}
	}
	for _, v := range view.Variables {
		if v.Type != engine.Cell || v.Layout == "none" {
			keep(t.path(v.Owner, v.Team, v.Name), v.Value)
		}
	}
	for _, board := range view.Boards {
		for _, cell := range board.Cells {
			for _, v := range cell.Values {
				keep(board.Name+"."+cell.Label+"."+v.Name, v)
			}
		}
	}
	return s
}

// Hash returns the hash of the twin's state.
func (t *Twin) Hash() string { return Hash(t.State()) }

// Hash returns the SHA-256 of a value as compact JSON with sorted keys. The value must be
// one that JSON can hold.
func Hash(value any) string {
	canonical := encode(value)
	_ = canonical.Canonicalize(jsontext.CanonicalizeRawInts(false)) // it has just been written, so it is valid
	sum := sha256.Sum256(canonical)
	return hex.EncodeToString(sum[:])
}

// encode is for this package's own values and those that were read from JSON, which
// cannot fail to be written.
func encode(value any) jsontext.Value {
	encoded, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return encoded
}

func (t *Twin) ids(seats engine.Seats) []string {
	ids := []string{}
	for seat := range seats.All() {
		ids = append(ids, t.players[seat].ID)
	}
	return ids
}

func labels(cards []engine.CardView) []string {
	labels := make([]string, len(cards))
	for i, card := range cards {
		labels[i] = card.String()
	}
	return labels
}

// path names what a player, a team or the table owns. No player's id has a space.
func (t *Twin) path(owner engine.Seat, team int, name string) string {
	switch {
	case team != 0:
		return fmt.Sprintf("team %d.%s", team, name)
	case owner != engine.Table:
		return t.players[owner].ID + "." + name
	}
	return name
}

// wire returns a value as commands, events and states have it.
func (t *Twin) wire(v engine.Value) any {
	switch {
	case v.List:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = t.wire(item)
		}
		return items
	case v.Type == engine.Number:
		return v.Number
	case v.Type == engine.Truth:
		return v.Number != 0
	case v.Label == "":
		return nil
	case v.Type == engine.Cell:
		return v.Number + 1
	case v.Type == engine.Player:
		return t.players[v.Number].ID
	}
	return v.Label
}

// A Piece is a thing on the paper board whose position can be verified and corrected.
type Piece struct {
	ID       string `json:"id" doc:"Its key in positions. A player's first piece has the player's id"`
	PlayerID string `json:"playerId,omitzero"`
	Board    string `json:"board"`
	Position int    `json:"position" doc:"Its cell, from 1; 0 is off the board"`
	Words    Words  `json:"words" doc:"What to call it"`

	of engine.Piece
}

// Pieces returns the pieces, of which there are none before the start.
func (t *Twin) Pieces() []Piece {
	pieces := []Piece{}
	if t.match == nil {
		return pieces
	}
	for _, p := range t.match.Pieces() {
		piece := Piece{ID: t.path(p.Owner, p.Team, p.Name), Board: p.Board, Position: int(p.Number) + 1, Words: t.name(p.Name), of: p}
		if p.Owner == engine.Table && p.Team == 0 {
			piece.ID = "table." + p.Name
		}
		if p.Item > 0 {
			piece.ID, piece.Words = fmt.Sprint(piece.ID, ".", p.Item), say("%s %s", "%s %s", piece.Words, plain(p.Item))
		}
		switch {
		case p.Team != 0:
			piece.Words = say("team %s's %s", "第 %s 队的%s", plain(p.Team), piece.Words)
		case p.Owner != engine.Table:
			piece.PlayerID, piece.Words = t.players[p.Owner].ID, say("%s's %s", "%s 的%s", t.who(p.Owner), piece.Words)
			if !slices.ContainsFunc(pieces, func(other Piece) bool { return other.ID == piece.PlayerID }) {
				piece.ID = piece.PlayerID
			}
		}
		pieces = append(pieces, piece)
	}
	return pieces
}
