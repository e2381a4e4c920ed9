package paper

import (
	"cmp"
	"maps"
	"slices"
)

// verify compares where the pieces are on paper with where the log has them. It needs them
// all, as a match resumes play.
func (t *Twin) verify(positions map[string]int) (Line, error) {
	if t.match == nil {
		return Line{}, errNotStarted
	}
	pieces := t.Pieces()
	for _, id := range slices.Sorted(maps.Keys(positions)) {
		if !slices.ContainsFunc(pieces, func(p Piece) bool { return p.ID == id }) {
			return Line{}, errUnknownPlayer(id)
		}
	}
	var differences []Words
	for _, piece := range pieces {
		switch position, given := positions[piece.ID]; {
		case !given:
			return Line{}, illegal("Say where %s is too.", "还需要给出 %s的位置。", piece.Words)
		case position < 0 || position > len(piece.of.Cells):
			return Line{}, errNoCell(position)
		case position != piece.Position:
			differences = append(differences, say("%s is at %s on paper, but at %s on screen", "%s在纸面上位于%s，在屏幕上却位于%s",
				piece.Words, t.station(piece, position), t.station(piece, piece.Position)))
		}
	}
	fields := map[string]any{"positions": positions}
	if differences != nil {
		t.reported = positions
		return newEvent(Paused, "", say("Play stops: %s", "对局暂停：%s", clauses(differences)), fields), nil
	}
	words := Words{"Paper and screen agree", "纸面与屏幕一致"}
	if t.reported != nil {
		words = Words{"Paper and screen agree again, and play goes on", "纸面与屏幕恢复一致，对局继续"}
	}
	t.reported, t.verified = nil, t.round
	return newEvent(Verified, "", words, fields), nil
}

// correct moves a piece on screen. Play stays paused until a verification matches.
func (t *Twin) correct(playerID, pieceID string, position int, reason string) (Line, error) {
	if _, err := t.seatOf(playerID); err != nil && playerID != "" {
		return Line{}, err
	}
	if t.reported == nil {
		return Line{}, illegal("A position can be corrected only while play is paused. Check the positions first.", "只有暂停时才能更正位置，请先核对位置。")
	}
	pieces, id := t.Pieces(), cmp.Or(pieceID, playerID)
	i := slices.IndexFunc(pieces, func(p Piece) bool { return p.ID == id && (playerID == "" || p.PlayerID == playerID) })
	if i < 0 {
		return Line{}, errUnknownPlayer(id)
	}
	piece := pieces[i]
	switch {
	case position > len(piece.of.Cells):
		return Line{}, errNoCell(position)
	case position == piece.Position:
		return Line{}, illegal("The screen has %s there already.", "屏幕上 %s已经在那里了。", piece.Words)
	}
	if err := t.match.Put(piece.of, int64(position)-1); err != nil {
		return Line{}, t.reword(err)
	}
	words := say("Correction: %s goes from %s to %s. Reason: %s", "更正：%s从%s改到%s。原因：%s",
		piece.Words, t.station(piece, piece.Position), t.station(piece, position), plain(reason))
	return newEvent(Corrected, piece.PlayerID, words, map[string]any{"piece": piece.ID, "from": piece.Position, "to": position, "reason": reason}), nil
}

func errNoCell(position int) *Refusal {
	return illegal("The board has no cell %s.", "棋盘上没有第 %s 格。", plain(position))
}

// station names a cell of a piece's board, with its number unless that is its name.
func (t *Twin) station(piece Piece, position int) Words {
	if position == 0 {
		return Words{"no cell", "棋盘之外"}
	}
	name, number := t.name(piece.of.Cells[position-1]), plain(position)
	if name == number {
		return say("cell %s", "第 %s 格", number)
	}
	return say("%s (%s)", "%s（%s）", name, number)
}
