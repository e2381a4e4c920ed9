package kit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/baize-games/baize/engine"
)

// A kit has at most so many kinds of piece, and so many pieces in all.
const (
	maxKinds  = 200
	maxPieces = 1500
)

// A Shape says how a piece is used.
type Shape string

// The shapes.
const (
	Pawn    Shape = "pawn"    // stands on the cell that its variable holds
	Mark    Shape = "mark"    // is one value of a cell's variable
	Counter Shape = "counter" // is one of the number that a cell's variable holds
)

// A Piece is one kind of thing to put on a board.
type Piece struct {
	engine.Variable
	Shape Shape
	Count int // the most that were in use at once
}

// A kind tells pieces apart.
type kind struct {
	source
	team   int
	owner  engine.Seat
	number int64
}

// A source is a variable of a board's cells or, with no board, one that holds cells.
type source struct{ board, name string }

// A box collects the pieces that matches use.
type box struct {
	most   map[kind]Piece
	first  []engine.Board
	varies map[source]bool // what never does is part of the printed board
}

func newBox() *box { return &box{most: map[kind]Piece{}, varies: map[source]bool{}} }

// count notes the pieces of one moment, and returns how many values it looked at.
func (b *box) count(view engine.View) (looks int64) {
	if b.first == nil {
		b.first = view.Boards
	}
	now := map[kind]int{}
	add := func(k kind, piece Piece) {
		if _, known := b.most[k]; known || len(b.most) < maxKinds {
			now[k] += piece.Count
			piece.Count = max(now[k], b.most[k].Count)
			b.most[k] = piece
		}
	}
	for _, v := range view.Variables {
		looks += int64(1 + len(v.Items))
		if v.Type != engine.Cell || v.Layout == "none" {
			continue
		}
		pawn := Piece{engine.Variable{Name: v.Name, Type: v.Type, Board: v.Board, Owner: v.Owner, Team: v.Team}, Pawn, 1}
		for range max(len(v.Items), 1) {
			add(kind{name: v.Name, team: v.Team, owner: v.Owner}, pawn)
		}
	}
	for i, board := range view.Boards {
		for j, cell := range board.Cells {
			looks++
			for k, v := range cell.Values {
				looks += int64(1 + len(v.Items))
				from := source{board.Name, v.Name}
				if was := b.first[i].Cells[j].Values[k]; was.Number != v.Number || was.Label != v.Label {
					b.varies[from] = true
				}
				for _, piece := range piecesOf(v) {
					add(kind{source: from, number: piece.Number}, piece)
				}
			}
		}
	}
	return looks + int64(len(view.Zones))
}

// piecesOf returns what shows the value of a cell's variable.
func piecesOf(v engine.Value) (pieces []Piece) {
	items := v.Items
	if !v.List {
		items = []engine.Value{v}
	}
	for _, item := range items {
		item.Name = v.Name
		switch counts := item.Type == engine.Truth || item.Type == engine.Number && !v.List; {
		case counts && item.Number > 0:
			pieces = append(pieces, Piece{engine.Variable{Name: v.Name, Type: item.Type, Owner: engine.Table}, Counter, int(min(item.Number, maxPieces))})
		case !counts && item.Label != "":
			pieces = append(pieces, Piece{engine.Variable{Value: item, Owner: engine.Table}, Mark, 1})
		}
	}
	return pieces
}

// pieces returns the pawns, and then the rest.
func (b *box) pieces() (pieces []Piece) {
	left := maxPieces
	for _, k := range slices.SortedFunc(maps.Keys(b.most), func(x, y kind) int {
		return cmp.Or(cmp.Compare(x.board, y.board), cmp.Compare(x.name, y.name),
			cmp.Compare(x.team, y.team), cmp.Compare(x.owner, y.owner), cmp.Compare(x.number, y.number))
	}) {
		if piece := b.most[k]; left > 0 && (piece.Shape == Pawn || b.varies[k.source]) {
			piece.Count = min(piece.Count, left)
			left -= piece.Count
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
