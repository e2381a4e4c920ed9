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
	Zones     []Splice
	Cards     []CardView // those that Zones insert and that were in no zone, under that id
	Variables []Changed[Variable]
	Cells     []ChangedCell
}

// A Splice changes the zone with an index: of the cards that the viewer saw there, some
// in a row give way to others.
type Splice struct {
	At, Count     int
	Start, Remove int
	Insert        []CardView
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
	var few [fewCards]Card
	cards := few[:0]
	for i := range s.program.Zones {
		if cards = s.appendSeen(cards[:0], viewer, i); s.game.twins && s.program.Zones[i].Order == 0 {
			slices.SortFunc(cards, func(x, y Card) int { return byLook(s.showLatest(x), s.showLatest(y)) })
		}
		o.numbers = append(o.numbers, ^int64(s.cardsIn(i).len())) // negative, unlike any card
		for _, card := range cards {
			o.numbers = append(o.numbers, s.history.serial(card))
		}
		o.end()
	}
	note := func(v *b.Variable) {
		if viewer.among(v.Viewers) {
			count := len(o.numbers) // which keeps a cell's lists apart
			o.numbers = s.appendNumbers(append(o.numbers, 0), v)
			o.numbers[count] = int64(len(o.numbers) - count - 1)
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
			t.splice(&d, s, i)
		}
	}
	seen := 0
	for i := range s.program.Variables {
		v := &s.program.Variables[i]
		if differs() {
			d.Variables = s.pad().variables.add(d.Variables, 2, Changed[Variable]{seen, s.showVariable(v)})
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

// splice notes the change in a zone, leaving out what is the same at either end.
func (t *Sight) splice(d *Difference, s *State, zone int) {
	old, now := t.old.part(zone)[1:], t.now.part(zone)[1:]
	splice := Splice{At: zone, Count: int(^t.now.part(zone)[0])}
	for len(old) > 0 && len(now) > 0 && old[0] == now[0] {
		old, now, splice.Start = old[1:], now[1:], splice.Start+1
	}
	for len(old) > 0 && len(now) > 0 && old[len(old)-1] == now[len(now)-1] {
		old, now = old[:len(old)-1], now[:len(now)-1]
	}
	splice.Remove, splice.Insert = len(old), s.pad().cards.take(len(now))
	before := t.old.numbers[:t.old.ends[len(s.program.Zones)-1]]
	for i, serial := range now {
		if splice.Insert[i] = s.showLatest(Card(serial >> 32)); !slices.Contains(before, serial) {
			d.Cards = s.pad().cards.add(d.Cards, len(now)-i, splice.Insert[i])
		}
	}
	d.Zones = s.pad().splices.add(d.Zones, 4, splice)
}
