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

// Put moves one of the present [State.Pieces] to a cell, behind the rules' back, and has
// them ask again. The engine's log does not hold this, so the caller must. The only error is
// a *[Refusal], after which nothing has changed.
func (s *State) Put(piece Piece, cell int64) error {
	if (cell != b.None || !piece.Removable) && (cell < 0 || cell >= int64(len(piece.Cells))) {
		return refuse(InvalidOption, "The piece cannot lie there.")
	}
	before := s.progress
	s.save(len(s.regs))
	if s.regs[piece.at] = cell; s.askAgain() != noTrap || s.deadlock() != nil {
		s.restore(len(s.regs))
		s.progress = before
		return refuse(InvalidOption, "With the piece there, the rules would leave no move.")
	}
	s.discard(len(s.regs))
	return nil
}

// askAgain works out afresh what the open prompt offers, unless that would roll a die or
// change something a second time. Of several who were asked, those who have answered stay so.
func (s *State) askAgain() trap {
	prompt, awaited := s.prompt, s.awaited
	if awaited == 0 || prompt.Once {
		return noTrap
	}
	s.awaited, s.steps = 0, MaxSteps
	t := s.charged(s.run(prompt.Entry))
	if prompt.Asked != 0 {
		s.awaited = awaited
	}
	return t
}
