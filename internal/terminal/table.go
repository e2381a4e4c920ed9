package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// stackShown is how many of a stack's cards are named, unless the person asks for the table.
const stackShown = 3

// showTable prints what the person sees. In full, that includes what the rules leave
// off the table, and texts of cards that have been shown before.
func (s *sitting) showTable(view engine.View, full bool) {
	s.print("")
	for _, board := range view.Boards {
		s.showBoard(board, view.Variables)
	}
	s.showBelongings(view, s.phrase("Table"), engine.Table, 0, full)
	for team := 1; team <= s.Game.Teams(); team++ {
		s.showBelongings(view, s.team(team), engine.Table, team, full)
	}
	for i := range s.Game.Players() { // ending with the person, next to their prompt
		seat := (s.Seat + 1 + engine.Seat(i)) % engine.Seat(s.Game.Players())
		heading := s.player(seat)
		if teams := s.Game.Teams(); teams > 0 {
			heading += ", " + s.team(int(seat)%teams+1)
		}
		s.showBelongings(view, heading, seat, 0, full)
	}
	for _, zone := range view.Zones {
		for _, card := range zone.Cards {
			if card.Text != "" && !s.explained[card.Face] && (full || zone.Layout != "none") {
				s.explained[card.Face] = true
				s.print("  " + s.pair(s.card(card.Face), s.word(card.Text)))
			}
		}
	}
}

func (s *sitting) showBelongings(view engine.View, heading string, owner engine.Seat, team int, full bool) {
	var items []string
	for _, zone := range view.Zones {
		if zone.Owner != owner || zone.Team != team || zone.Layout == "none" && !full {
			continue
		}
		cards := s.cards(zone.Cards, zone.Count)
		if zone.Layout == "stack" && len(zone.Cards) > stackShown && !full {
			cards = s.phrase("%d cards, ending %s", zone.Count, s.cards(zone.Cards[len(zone.Cards)-stackShown:], stackShown))
		}
		items = append(items, s.pair(s.name(zone.Name), cards))
	}
	for _, v := range view.Variables {
		playing := v.Name == "out" && v.Type == engine.Truth && v.Number == 0 // which goes without saying
		if v.Owner == owner && v.Team == team && (v.Layout != "none" && !playing || full) {
			items = append(items, s.pair(s.name(v.Name), s.value(v.Value)))
		}
	}
	if len(items) > 0 {
		s.flow(heading+" | ", " | ", items)
	}
}

func (s *sitting) showBoard(board engine.Board, variables []engine.Variable) {
	contents := s.cellContents(board, variables)
	if board.Track {
		cells := make([]string, len(board.Cells))
		for n, cell := range board.Cells {
			if cells[n] = s.word(cell.Label); contents[n] != nil {
				cells[n] += " [" + strings.Join(contents[n], ", ") + "]"
			}
		}
		s.flow(s.name(board.Name)+" | ", " - ", cells)
		return
	}
	const digits = "0123456789"
	rows := [][]string{{""}}
	for n, cell := range board.Cells {
		if n < board.Columns {
			rows[0] = append(rows[0], strings.TrimRight(cell.Label, digits))
		}
		if n%board.Columns == 0 {
			rows = append(rows, []string{fmt.Sprint(len(rows))})
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cmp.Or(strings.Join(contents[n], ", "), "."))
	}
	s.print(s.name(board.Name))
	s.grid(rows)
}

// cellContents returns, for each cell, its variables that hold something and its pieces.
func (w *words) cellContents(board engine.Board, variables []engine.Variable) [][]string {
	contents := make([][]string, len(board.Cells))
	for n, cell := range board.Cells {
		for _, v := range cell.Values {
			switch counts := v.List || v.Type == engine.Number || v.Type == engine.Truth; {
			case v.Label == "" || counts && v.Number == 0:
			case v.Type == engine.Truth && !v.List:
				contents[n] = append(contents[n], w.name(v.Name))
			case len(cell.Values) > 1:
				contents[n] = append(contents[n], w.name(v.Name)+" "+w.value(v))
			default:
				contents[n] = append(contents[n], w.value(v))
			}
		}
	}
	for _, v := range variables {
		pieces := v.Items
		if !v.List {
			pieces = []engine.Value{v.Value}
		}
		for _, piece := range pieces {
			if v.Type == engine.Cell && v.Board == board.Name && v.Layout != "none" && piece.Label != "" {
				contents[piece.Number] = append(contents[piece.Number], w.zone(engine.ZoneName{Name: v.Name, Owner: v.Owner, Team: v.Team}))
			}
		}
	}
	return contents
}

func (s *sitting) showResults() {
	view := s.state.View(s.Seat)
	s.showTable(view, false)
	outcome, verdict := view.Outcome, s.phrase("You lose.")
	switch {
	case outcome.Winners == 0 && s.Game.Players() == 1: // who has nobody to draw with
		verdict = s.soloVerdict(outcome)
	case outcome.Winners == 0:
		verdict = s.phrase("The match is a draw.")
	case outcome.Winners.Has(s.Seat) && outcome.Tied:
		verdict = s.phrase("You share the win.")
	case outcome.Winners.Has(s.Seat):
		verdict = s.phrase("You win!")
	}
	s.print("", verdict)
	s.grid(s.ranking(outcome, s.Game.Players()))
}

// soloVerdict is for a lone player who has not won, perhaps as the game only keeps a score.
func (w *words) soloVerdict(outcome *engine.Outcome) string {
	if outcome.Scores[0] != 0 {
		return w.phrase("Final score: %d", outcome.Scores[0])
	}
	return w.phrase("The match is over.")
}

// ranking returns a row for each player, the best first.
func (w *words) ranking(outcome *engine.Outcome, players int) (rows [][]string) {
	seats := slices.Collect(engine.Seats(1<<players - 1).All())
	slices.SortStableFunc(seats, func(x, y engine.Seat) int { return cmp.Compare(outcome.Places[x], outcome.Places[y]) })
	scored := slices.ContainsFunc(outcome.Scores[:], func(score int64) bool { return score != 0 })
	for _, seat := range seats {
		row := []string{fmt.Sprint(outcome.Places[seat], "."), w.player(seat)}
		if scored {
			row = append(row, w.pair(w.word("score"), fmt.Sprint(outcome.Scores[seat])))
		}
		rows = append(rows, row)
	}
	return rows
}
