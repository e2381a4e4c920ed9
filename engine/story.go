package engine

import b "github.com/baize-games/baize/rules/bytecode"

// A Step is a move and what followed it, as one viewer saw them.
type Step struct {
	Number int  // 0 is the set-up
	Seat   Seat // who moved; Table in the set-up
	// Action and Values are empty if the move was kept from the viewer.
	Action string
	Values []Value
	// TakesCards is whether the action has a pick. Cards holds the picked cards, and
	// Combo what they were played as, if the viewer picked them or saw them move in this step.
	TakesCards bool
	Cards      []CardView
	Combo      Reading
	Events     []Event
}

// An EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	Moved     EventKind = "move"
	Shuffled  EventKind = "shuffle"
	Revealed  EventKind = "reveal"
	Announced EventKind = "announce"
)

// An Event is something that the rules did with cards, or told of.
type Event struct {
	Kind         EventKind
	From, To     ZoneName // the same, unless cards moved
	FromAt, ToAt int      // their places in a view's zones
	Count        int
	Cards        []CardView // those that the viewer saw

	// An announcement has these instead. Its text names fields in braces.
	Name, Text string
	Fields     []Value
}

// Step returns a step of the history, from 0 to [State.Moves], as a viewer saw it.
func (s *State) Step(viewer Seat, n int) Step {
	h := s.history
	st, events := &h.steps[n], h.eventsOf(n)
	shown := Step{Number: n, Seat: st.seat()}
	for i := range events {
		if viewer.among(events[i].viewers) {
			shown.Events = s.pad().events.add(shown.Events, len(events)-i, s.showEvent(viewer, &events[i]))
		}
	}
	if st.prompt == nil || !st.knowsMove(viewer) {
		return shown
	}
	action := st.action()
	shown.Action, shown.TakesCards = action.Name, action.Pick != nil
	for i, number := range h.parametersOf(st) {
		shown.Values = append(shown.Values, s.game.parameterValue(&action.Parameters[i], number))
	}
	switch e := s.shownPick(viewer, n); {
	case e != nil:
		shown.Cards = s.showTraces(viewer, e)
	case viewer == st.seat() || viewer == Referee:
		picked := h.pickedIn(st)
		for _, t := range picked {
			shown.Cards = s.pad().cards.add(shown.Cards, len(picked), s.showCard(t.card, t.before))
		}
		arrange(shown.Cards, shown.TakesCards && action.Pick.Shape == b.List)
	}
	if shown.Cards != nil && forms(action) {
		shown.Combo = readingOf(action.Pick.Forming.Combos, st.combo)
	}
	return shown
}

func (s *State) showEvent(viewer Seat, e *event) Event {
	if e.kind != announced {
		return Event{
			Kind: eventKinds[e.kind], From: s.zoneName(int(e.from)), To: s.zoneName(int(e.to)), FromAt: int(e.from), ToAt: int(e.to),
			Count: len(s.history.cardsOf(e)), Cards: s.showTraces(viewer, e),
		}
	}
	a, values := &s.program.Announcements[e.announcement], s.history.valuesOf(e)
	shown := Event{Kind: Announced, Name: a.Name, Text: a.Text}
	for i := range a.Fields {
		shown.Fields = append(shown.Fields, s.game.value(&a.Fields[i], values[1:][:values[0]]))
		values = values[1+values[0]:]
	}
	return shown
}

// showTraces gives cards the ids that they had on the side that the viewer saw.
func (s *State) showTraces(viewer Seat, e *event) []CardView {
	arrived, traces := viewer.among(s.program.Zones[e.to].Viewers), s.history.cardsOf(e)
	var seen []CardView
	for i, t := range traces {
		if !viewer.among(t.viewers) {
			continue
		}
		mark := t.before
		if arrived {
			mark = t.after
		}
		seen = s.pad().cards.add(seen, len(traces)-i, s.showCard(t.card, mark))
	}
	return arrange(seen, s.showsOrder(viewer, e))
}
