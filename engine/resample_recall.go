package engine

import (
	"hash/maphash"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// A scene is what one seat noticed of one step. It holds nothing that was hidden:
// a card stands for its face.
type scene struct {
	mover Seat
	// The move, as far as it is known.
	action     string
	values     [b.MaxParameters]int64
	cards      []Card
	knowsCards bool
	combo      Reading

	shuffles bool
	impression
}

// An impression is all that a seat sees during a step and after it, as numbers, so
// that two steps look the same exactly if their numbers are equal.
type impression struct {
	numbers   []int64
	sightings []sighting
	cards     []Card // backs the sightings
}

// A sighting is a stretch of an impression that tells of cards.
type sighting struct {
	// What comes before the header ends says what became of them.
	start, header, end int
	zone               int // that the cards lay in; None for cards on offer
	cards              []Card
	ordered            bool
	count              int // of the cards, seen or not
}

func (g *Game) toFaces(cards []Card) {
	for i, card := range cards {
		cards[i] = g.looks[card]
	}
}

// recallMove notes as much of a move as [State.Step] shows.
func (s *State) recallMove(seat Seat, n int, sc *scene) {
	st := &s.history.steps[n]
	if sc.mover = st.seat(); !st.knowsMove(seat) {
		return
	}
	action, choice := st.action(), s.history.choiceOf(st, nil)
	sc.action, sc.values = action.Name, choice.Values
	if sc.knowsCards = action.Pick == nil || seat == sc.mover || s.shownPick(seat, n) != nil; !sc.knowsCards {
		return
	}
	sc.cards = choice.Cards
	if s.game.toFaces(sc.cards); seat != sc.mover || action.Pick != nil && action.Pick.Shape != b.List {
		slices.Sort(sc.cards)
	}
	if forms(action) {
		sc.combo = readingOf(action.Pick.Forming.Combos, st.combo)
	}
}

var textSeed = maphash.MakeSeed()

func (im *impression) add(numbers ...int64) { im.numbers = append(im.numbers, numbers...) }

func (im *impression) addText(text string) { im.add(int64(maphash.String(textSeed, text))) }

// addCards ends a sighting that began at start. Its cards are those that all has
// beyond im.cards.
func (im *impression) addCards(g *Game, start, zone int, all []Card, ordered bool) {
	cards := all[len(im.cards):]
	if im.cards = all; !ordered && !slices.IsSortedFunc(cards, g.byFace) {
		slices.SortStableFunc(cards, g.byFace)
	}
	im.add(int64(len(cards)))
	for _, card := range cards {
		im.add(int64(g.looks[card]))
	}
	im.sightings = append(im.sightings, sighting{start, start, len(im.numbers), zone, cards, ordered, len(cards)})
}

// take forms the impression of a step that had some events and led to a state.
func (im *impression) take(s *State, seat Seat, events []event) {
	im.numbers, im.sightings, im.cards = im.numbers[:0], im.sightings[:0], im.cards[:0]
	for i := range events {
		if seat.among(events[i].viewers) {
			im.addEvent(s, seat, &events[i])
		}
	}
	im.add(0) // which no event starts with
	im.addVariables(s, seat, s.program.Variables)
	for _, board := range s.program.Boards {
		for _, variables := range board.Variables {
			im.addVariables(s, seat, variables)
		}
	}
	// Events do not tell from where in a pile one of two equal cards was taken, nor
	// in which order revealed cards lie.
	for i := 0; (s.game.twins || s.program.Shown != 0) && i < len(events); i++ {
		e := &events[i]
		if e.kind != announced && seat.among(e.viewers) && s.program.Zones[e.from].Order != 0 &&
			(e.kind == revealed || seat.among(s.program.Zones[e.from].Viewers)) {
			im.addCards(s.game, len(im.numbers), b.None, s.appendSeen(im.cards, seat, int(e.from)), true)
		}
	}
	im.add(int64(s.awaited), int64(s.opened))
	for awaited := range s.awaited.All() {
		im.addPrompt(s, seat, awaited)
	}
}

func (im *impression) addEvent(s *State, seat Seat, e *event) {
	start := len(im.numbers)
	if im.add(int64(eventKinds[e.kind][0])); e.kind == announced {
		announcement := &s.program.Announcements[e.announcement]
		im.addText(announcement.Name)
		im.addText(announcement.Text)
		im.add(s.history.valuesOf(e)...)
		return
	}
	im.add(int64(e.from), int64(e.to))
	header, traces := len(im.numbers), s.history.cardsOf(e)
	im.add(int64(len(traces)))
	cards := im.cards
	for _, t := range traces {
		if seat.among(t.viewers) {
			cards = append(cards, t.card)
		}
	}
	im.addCards(s.game, start, int(e.from), cards, s.showsOrder(seat, e))
	last := &im.sightings[len(im.sightings)-1]
	last.header, last.count = header, len(traces)
}

func (im *impression) addVariables(s *State, seat Seat, variables []b.Variable) {
	for i := range variables {
		if v := &variables[i]; seat.among(v.Viewers) {
			if v.Format.Shape == b.List {
				im.add(s.regs[v.Reg+b.ListLength])
			}
			im.numbers = s.appendNumbers(im.numbers, v)
		}
	}
}

func (im *impression) addPrompt(s *State, seat, awaited Seat) {
	prompt := s.prompt
	im.addText(labelAt(prompt.AboutLabels, s.slot(prompt.About, awaited)))
	if im.add(s.slot(prompt.Seconds, awaited), truth(takesCards(prompt)), truth(prompt.First != 0)); seat != awaited {
		return
	}
	im.add(s.slot(prompt.Text, seat))
	for i := range prompt.Fields {
		field := prompt.Fields[i].Of(int(seat))
		im.numbers = s.appendNumbers(im.numbers, &field)
	}
	for i := range prompt.Actions {
		action := &prompt.Actions[i]
		if !s.onOffer(action, seat) {
			continue
		}
		im.addText(action.Name)
		if im.add(truth(s.available(seat, i))); action.Pick != nil {
			least, most := s.sizes(action.Pick, seat)
			im.add(int64(least), int64(most))
			im.addCards(s.game, len(im.numbers), b.None, s.offered(action.Pick, seat).appendTo(im.cards), false)
		}
		for j := range action.Parameters {
			parameter := &action.Parameters[j]
			if im.add(s.bounds(parameter, seat)); parameter.Items.Given() {
				im.add(s.items(parameter.Items.Of(int(seat)))...)
			}
		}
	}
}

// sightingAt returns the sighting that holds a position, or an empty one there.
func (im *impression) sightingAt(position int) sighting {
	for _, seen := range im.sightings {
		if seen.start <= position && position < seen.end {
			return seen
		}
	}
	return sighting{header: position}
}
