package engine

import b "github.com/baize-games/baize/rules/bytecode"

// A Piece is what everyone sees on a board: a variable that holds a cell, or one item of
// a list of cells.
type Piece struct {
	Value      // its cell, or None
	Owner Seat // or Table
	Team  int  // that owns it, counted from 1; 0 if none does
	Item  int  // its place in its list, counted from 1; 0 if it is in none
	Cells []string
	// Removable is whether it can lie off its board, as it does when the match starts.
	Removable bool

	at b.Reg
}

// Pieces returns the pieces, in the order in which they were declared.
func (s *State) Pieces() (pieces []Piece) {
	for i := range s.program.Variables {
		v := &s.program.Variables[i]
		if v.Format.Type != Cell || v.Viewers != b.Everyone || v.Layout == "none" {
			continue
		}
		for n, cell := range s.appendNumbers(nil, v) {
			piece := Piece{Value: s.game.single(v.Name, &v.Format, cell), Owner: Seat(v.Owner), Team: v.Team, Cells: v.Format.Labels, at: v.Reg}
			if v.Format.Shape == b.List {
				piece.Item, piece.at = n+1, v.Reg+b.ListItems+b.Reg(n)
			}
			piece.Removable = cell == b.None || s.game.initial[piece.at] == b.None
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Put moves one of the present [State.Pieces] to a cell, behind the rules' back. The open
// prompts keep what they offer, while their conditions see the new cell. The engine's log
// does not hold this, so the caller must. The only error is a *[Refusal].
func (s *State) Put(piece Piece, cell int64) error {
	if (cell != b.None || !piece.Removable) && (cell < 0 || cell >= int64(len(piece.Cells))) {
		return refuse(InvalidOption, "The piece cannot lie there.")
	}
	if s.regs[piece.at] = cell; s.deadlock() != nil {
		s.regs[piece.at] = piece.Number
		return refuse(InvalidOption, "With the piece there, the rules would leave no move.")
	}
	return nil
}
