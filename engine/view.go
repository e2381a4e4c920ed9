package engine

import (
	"cmp"
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
)

// A View is all that one viewer may know of a match as it stands. It is built up
// from what they can see, and shares no memory with the state.
type View struct {
	Viewer    Seat
	Moves     int
	Zones     []ZoneView
	Variables []Variable
	Boards    []Board
	Prompts   []Prompt // the open ones, in seat order
	Outcome   *Outcome // nil until the match is over
}

// A ZoneName identifies a zone.
type ZoneName struct {
	Name  string
	Owner Seat // or Table
	Team  int  // that owns it, counted from 1; 0 if none does
}

// A ZoneView is a zone as a viewer sees it.
type ZoneView struct {
	ZoneName
	SeenBy rules.Audience
	Hand   bool // it is a player's, and has no order
	Layout rules.Layout
	Count  int
	Cards  []CardView // those that the viewer sees: all, none, or some that were revealed
}

// A CardView is a card that a viewer sees. Its id is the same for all viewers,
// says nothing of its face, and changes whenever it goes out of anyone's sight.
type CardView struct {
	ID string
	*Face
}

// A Variable is a value of the table, a player or a team.
type Variable struct {
	Value
	Owner  Seat // or Table
	Team   int  // that owns it, counted from 1; 0 if none does
	Public bool
	Layout rules.Layout
}

// A Board is a track or a grid, with its cells row by row.
type Board struct {
	Name        string
	Columns     int
	Track, Loop bool
	Cells       []CellView
}

// A CellView is a cell with those of its variables that the viewer sees.
type CellView struct {
	Label  string
	Values []Value
}

// View returns what a seat, a [Spectator] or the [Referee] sees.
func (s *State) View(viewer Seat) View {
	view := View{Viewer: viewer, Moves: s.moves, Zones: make([]ZoneView, len(s.program.Zones))}
	for i := range view.Zones {
		view.Zones[i] = s.showZone(viewer, i)
	}
	for i := range s.program.Variables {
		if v := &s.program.Variables[i]; viewer.among(v.Viewers) {
			view.Variables = append(view.Variables, s.showVariable(v))
		}
	}
	for i := range s.program.Boards {
		view.Boards = append(view.Boards, s.showBoard(viewer, &s.program.Boards[i]))
	}
	for seat := range s.awaited.All() {
		view.Prompts = append(view.Prompts, s.Prompt(viewer, seat))
	}
	if outcome, over := s.Outcome(); over {
		view.Outcome = &outcome
	}
	return view
}

// Card returns the card that has an id, if the viewer sees it now.
func (s *State) Card(viewer Seat, id string) (Card, bool) {
	var few [fewCards]Card
	for zone := range slices.Backward(s.program.Zones) { // as hands are usually declared last
		for _, card := range s.appendSeen(few[:0], viewer, zone) {
			if s.history.id(card, s.history.marks[card]) == id {
				return card, true
			}
		}
	}
	return b.None, false
}

func (s *State) showZone(viewer Seat, i int) ZoneView {
	var few [fewCards]Card
	zone := &s.program.Zones[i]
	return ZoneView{
		ZoneName: s.zoneName(i),
		SeenBy:   zone.SeenBy,
		Hand:     zone.Hand && zone.Owner != b.NoOwner,
		Layout:   zone.Layout,
		Count:    s.cardsIn(i).len(),
		Cards:    s.showCards(s.appendSeen(few[:0], viewer, i), zone.Order != 0),
	}
}

func (s *State) showVariable(v *b.Variable) Variable {
	return Variable{s.value(v), Seat(v.Owner), v.Team, v.Viewers == b.Everyone, v.Layout}
}

func (s *State) zoneName(zone int) ZoneName {
	z := &s.program.Zones[zone]
	return ZoneName{z.Name, Seat(z.Owner), z.Team}
}

// appendSeen adds the cards that a viewer sees in a zone to a slice.
func (s *State) appendSeen(cards []Card, viewer Seat, zone int) []Card {
	switch {
	case viewer.among(s.program.Zones[zone].Viewers):
		return s.appendCards(cards, zone)
	case s.program.Shown == 0:
		return cards
	}
	all := s.appendCards(cards, zone)
	return all[:len(cards)+len(slices.DeleteFunc(all[len(cards):], func(card Card) bool { return !s.sees(viewer, card) }))]
}

func (s *State) value(v *b.Variable) Value {
	var one [1]int64
	return s.game.value(v, s.appendNumbers(one[:0], v))
}

func (s *State) showBoard(viewer Seat, declared *b.Board) Board {
	board := Board{declared.Name, declared.Columns, declared.Track, declared.Loop, make([]CellView, len(declared.Cells))}
	for n := range declared.Variables {
		board.Cells[n] = s.showCell(viewer, declared, n)
	}
	return board
}

func (s *State) showCell(viewer Seat, board *b.Board, n int) CellView {
	cell, variables := CellView{Label: board.Cells[n]}, board.Variables[n]
	for i := range variables {
		if viewer.among(variables[i].Viewers) {
			cell.Values = append(cell.Values, s.value(&variables[i]))
		}
	}
	return cell
}

// fewCards is how many cards can be gathered for showing with no allocation.
const fewCards = 32

func (s *State) showCards(cards []Card, ordered bool) []CardView {
	if len(cards) == 0 {
		return nil
	}
	views := s.pad().cards.take(len(cards))
	for i, card := range cards {
		views[i] = s.showLatest(card)
	}
	return arrange(views, ordered)
}

// showLatest gives a card the id that it has now.
func (s *State) showLatest(card Card) CardView {
	var mark int32
	if s.history != nil {
		mark = s.history.marks[card]
	}
	return s.showCard(card, mark)
}

func (s *State) showCard(card Card, mark int32) CardView {
	view := CardView{Face: &s.game.faces[s.game.looks[card]]}
	if s.history != nil {
		view.ID = s.history.id(card, mark)
	}
	return view
}

func arrange(cards []CardView, ordered bool) []CardView {
	if !ordered && len(cards) > 1 {
		slices.SortFunc(cards, byLook)
	}
	return cards
}

// byLook is how cards without an order are shown: by face and then by id, so that a
// place among look-alikes does not tell which one a card is.
func byLook(x, y CardView) int {
	if x.Face == y.Face {
		return cmp.Compare(x.ID, y.ID)
	}
	return int(x.card - y.card)
}
