package engine

import (
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// A Sight remembers what a viewer saw of the zones, variables and boards, as bare numbers.
// It finds what a move has changed for them at far less cost than comparing views, and
// with the same result: what they cannot see is not in it, and so cannot show as a change.
// It is for a match that has card ids, as a playout has not.
type Sight struct {
	viewer   Seat
	now, old outline
	cards    []Card // working space
}

// An outline is the parts of a view end to end: each zone, then each variable and cell.
type outline struct {
	numbers []int64
	ends    []int32
}

func (o *outline) end() { o.ends = append(o.ends, int32(len(o.numbers))) }

func (o *outline) part(i int) []int64 {
	if i == 0 {
		return o.numbers[:o.ends[0]]
	}
	return o.numbers[o.ends[i-1]:o.ends[i]]
}

// A Difference is the parts of a view that are not as they were.
type Difference struct {
	Zones     []Changed[ZoneView]
	Cards     []CardView // those in Zones that were in no zone, under that id
	Variables []Changed[Variable]
	Cells     []ChangedCell
}

// Changed is a part as it now is, and its index in a [View].
type Changed[Part any] struct {
	At   int
	Part Part
}

// A ChangedCell is on the board with an index.
type ChangedCell struct {
	Board int
	Changed[CellView]
}

// Look has the sight remember what a viewer sees now.
func (t *Sight) Look(s *State, viewer Seat) {
	t.viewer, t.old, t.now = viewer, t.now, outline{t.old.numbers[:0], t.old.ends[:0]}
	o := &t.now
	for i := range s.program.Zones {
		t.cards = s.appendSeen(t.cards[:0], viewer, i)
		o.numbers = append(o.numbers, ^int64(s.cardsIn(i).len())) // negative, unlike any card
		for _, card := range t.cards {
			o.numbers = append(o.numbers, s.history.serial(card))
		}
		o.end()
	}
	note := func(v *b.Variable) {
		if viewer.among(v.Viewers) {
			o.numbers = s.appendNumbers(append(o.numbers, -1), v) // which keeps a cell's lists apart
		}
	}
	for i := range s.program.Variables {
		note(&s.program.Variables[i])
		o.end()
	}
	for _, board := range s.program.Boards {
		for _, variables := range board.Variables {
			for i := range variables {
				note(&variables[i])
			}
			o.end()
		}
	}
}

// LookAgain is Look for the same viewer and a later state of the same match. It returns
// what has changed.
func (t *Sight) LookAgain(s *State) (d Difference) {
	t.Look(s, t.viewer)
	part := -1
	differs := func() bool {
		part++
		return !slices.Equal(t.now.part(part), t.old.part(part))
	}
	for i := range s.program.Zones {
		if differs() {
			zone := s.showZone(t.viewer, i)
			d.Zones = append(d.Zones, Changed[ZoneView]{i, zone})
			d.Cards = t.appendNew(d.Cards, s, part)
		}
	}
	seen := 0
	for i := range s.program.Variables {
		v := &s.program.Variables[i]
		if differs() {
			d.Variables = append(d.Variables, Changed[Variable]{seen, s.showVariable(v)})
		}
		if t.viewer.among(v.Viewers) {
			seen++
		}
	}
	for n := range s.program.Boards {
		for i := range s.program.Boards[n].Variables {
			if differs() {
				d.Cells = append(d.Cells, ChangedCell{n, Changed[CellView]{i, s.showCell(t.viewer, &s.program.Boards[n], i)}})
			}
		}
	}
	return d
}

// appendNew adds the cards of a zone that were in none before. They come in the order of
// their ids, which says nothing.
func (t *Sight) appendNew(cards []CardView, s *State, zone int) []CardView {
	first, before := len(cards), t.old.numbers[:t.old.ends[len(s.program.Zones)-1]]
	for _, serial := range t.now.part(zone)[1:] {
		if !slices.Contains(before, serial) {
			card := Card(serial >> 32)
			cards = append(cards, s.showCard(card, s.history.marks[card]))
		}
	}
	slices.SortFunc(cards[first:], byID)
	return cards
}
