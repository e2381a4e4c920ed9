package engine

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"encoding/hex"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// A history is everything that has happened in a match, secrets included, with who
// saw it. Its parts are small, and lie end to end in a few slices, so that a move
// allocates nothing of its own and a server can keep many long matches.
type history struct {
	steps      []step // the set-up, then one for each move
	parameters []int64
	events     []event
	traces     []trace
	values     []int64 // of announcements: for each field, how many there are and then those
	cards      []Card  // backs the shuffles
	shuffles   [][]Card
	rolls      []int64

	// A card's id is its number and its mark, enciphered. The mark changes whenever
	// the card goes out of anyone's sight, so no id can be followed through there.
	ids   cipher.Block
	marks []int32
	block [aes.BlockSize]byte
	named []named // each card's latest id; nil until one is asked for

	// A resumed match has lost what came before its image, and knows only how much that was.
	earlierEvents, earlierSize int
}

type named struct {
	mark int32
	id   string
}

type step struct {
	prompt     *b.Prompt // nil for the set-up
	combo      b.Combo
	start      extent
	parameters int32 // where its own begin
	picked     int16 // how many cards; their traces come just before its start
	mover      int16
	chosen     int32 // of the prompt's actions
}

// setUp is the step that has no move.
var setUp = step{mover: int16(Table)}

func (st *step) seat() Seat { return Seat(st.mover) }

func (st *step) action() *b.Action { return &st.prompt.Actions[st.chosen] }

func (h *history) pickedIn(st *step) []trace {
	return h.traces[st.start.traces-int32(st.picked) : st.start.traces]
}

func (h *history) parametersOf(st *step) []int64 {
	return h.parameters[st.parameters:][:len(st.action().Parameters)]
}

// choiceOf returns a step's move, with its cards added to a slice.
func (h *history) choiceOf(st *step, cards []Card) Choice {
	for _, t := range h.pickedIn(st) {
		cards = append(cards, t.card)
	}
	choice := Choice{Seat: st.seat(), Action: int(st.chosen), Cards: cards, combo: st.combo}
	copy(choice.Values[:], h.parametersOf(st))
	return choice
}

// An extent is how far a history's slices are filled.
type extent struct{ events, traces, values, shuffles, rolls int32 }

type event struct {
	kind eventKind
	// viewers is who gets to know that it happened.
	viewers b.Viewers
	// from and to are zones, which are equal for a shuffle or a reveal.
	from, to     int32
	announcement int32
	// first and end bound its traces or, in an announcement, its values.
	first, end int32
}

// An eventKind is an index in eventKinds.
type eventKind uint8

const (
	moved eventKind = iota
	shuffled
	revealed
	announced
)

var eventKinds = [...]EventKind{Moved, Shuffled, Revealed, Announced}

// cardsOf returns the cards of an event that is no announcement.
func (h *history) cardsOf(e *event) []trace { return h.traces[e.first:e.end] }

func (h *history) valuesOf(e *event) []int64 { return h.values[e.first:e.end] }

// A trace is a card in an event, with its marks on either side and who saw its face.
type trace struct {
	card          Card
	viewers       b.Viewers
	before, after int32
}

func newHistory(g *Game, secret Secret) *history {
	key := secret.derive("card ids")
	ids, _ := aes.NewCipher(key[:]) // fails only on a key of the wrong size
	return &history{ids: ids, marks: make([]int32, len(g.faces))}
}

func (h *history) restart() {
	h.truncate(extent{})
	h.steps, h.parameters, h.cards = append(h.steps[:0], setUp), h.parameters[:0], h.cards[:0]
	clear(h.marks)
	h.earlierEvents, h.earlierSize = 0, 0
}

func (h *history) extent() extent {
	return extent{int32(len(h.events)), int32(len(h.traces)), int32(len(h.values)), int32(len(h.shuffles)), int32(len(h.rolls))}
}

func (h *history) truncate(to extent) {
	h.events, h.traces, h.values = h.events[:to.events], h.traces[:to.traces], h.values[:to.values]
	h.shuffles, h.rolls = h.shuffles[:to.shuffles], h.rolls[:to.rolls]
}

func (h *history) size() int {
	return h.earlierSize + len(h.events) + len(h.traces) + len(h.values) + len(h.rolls)
}

func (h *history) eventCount() int { return h.earlierEvents + len(h.events) }

func (h *history) endOf(step int) extent {
	if step+1 < len(h.steps) {
		return h.steps[step+1].start
	}
	return h.extent()
}

func (h *history) eventsOf(step int) []event {
	return h.events[h.steps[step].start.events:h.endOf(step).events]
}

// serial returns a number that changes just when a card's id does.
func (h *history) serial(card Card) int64 { return serial(card, h.marks[card]) }

func serial(card Card, mark int32) int64 { return int64(card)<<32 | int64(mark) }

func (h *history) id(card Card, mark int32) string {
	if h.named == nil {
		h.named = make([]named, len(h.marks))
	}
	if n := &h.named[card]; n.id == "" || n.mark != mark {
		clear(h.block[:])
		binary.BigEndian.PutUint64(h.block[:], uint64(serial(card, mark)))
		h.ids.Encrypt(h.block[:], h.block[:])
		*n = named{mark, hex.EncodeToString(h.block[:8])}
	}
	return h.named[card].id
}

func (h *history) noteChoice(prompt *b.Prompt, choice *Choice) {
	for _, card := range choice.Cards {
		h.traces = append(h.traces, trace{card: card, before: h.marks[card]})
	}
	h.steps = append(h.steps, step{
		prompt: prompt, combo: choice.combo, start: h.extent(), parameters: int32(len(h.parameters)),
		picked: int16(len(choice.Cards)), mover: int16(choice.Seat), chosen: int32(choice.Action),
	})
	h.parameters = append(h.parameters, choice.Values[:len(prompt.Actions[choice.Action].Parameters)]...)
}

// eachSource visits the zones that cards lie in, in the zones' order, so that
// events do not tell how cards from different zones were interleaved.
func eachSource(s *State, cards []Card, visit func(zone int)) {
	for done := -1; ; {
		next := len(s.program.Zones)
		for _, card := range cards {
			if zone := s.zoneOf(card); zone > done {
				next = min(next, zone)
			}
		}
		if done = next; done == len(s.program.Zones) {
			return
		}
		visit(done)
	}
}

// noteMove records cards that are about to move.
func (h *history) noteMove(s *State, cards []Card, to int) {
	eachSource(s, cards, func(from int) {
		switch {
		case from != to:
			h.note(s, moved, from, to, b.Everyone, cards)
		case s.program.Shown != 0: // nothing changes hands, but they may go out of sight
			for _, card := range cards {
				if s.zoneOf(card) == to && s.viewersOf(card) != s.program.Zones[to].Viewers {
					h.note(s, moved, to, to, b.Everyone, []Card{card})
				}
			}
		}
	})
}

// noteReveal records cards that have been revealed. Only those who saw them already,
// or see them now, get to know.
func (h *history) noteReveal(s *State, cards []Card, to b.Viewers) {
	eachSource(s, cards, func(zone int) {
		h.note(s, revealed, zone, zone, to|s.program.Zones[zone].Viewers, cards)
	})
}

func (h *history) noteShuffle(s *State, cards []Card, zone int) {
	h.cards = append(h.cards, cards...)
	h.shuffles = append(h.shuffles, h.cards[len(h.cards)-len(cards):])
	h.note(s, shuffled, zone, zone, b.Everyone, cards)
}

// note records an event, for those of some cards that lie where it starts.
func (h *history) note(s *State, kind eventKind, from, to int, viewers b.Viewers, cards []Card) {
	first, arrival := len(h.traces), s.program.Zones[to].Viewers
	for _, card := range cards {
		if s.zoneOf(card) != from {
			continue
		}
		t := trace{card, s.viewersOf(card) | arrival, h.marks[card], h.marks[card]}
		if kind == shuffled || kind == moved && arrival != b.Everyone {
			t.after = int32(h.eventCount() + 1)
		}
		h.marks[card], h.traces = t.after, append(h.traces, t)
	}
	h.events = append(h.events, event{kind: kind, viewers: viewers, from: int32(from), to: int32(to), first: int32(first), end: int32(len(h.traces))})
}

func (h *history) noteAnnouncement(s *State, index int32) {
	first, a := len(h.values), &s.program.Announcements[index]
	for i := range a.Fields {
		count := len(h.values)
		h.values = s.appendNumbers(append(h.values, 0), &a.Fields[i])
		h.values[count] = int64(len(h.values) - count - 1)
	}
	h.events = append(h.events, event{
		kind: announced, viewers: b.Viewers(s.regs[a.Viewers]), announcement: index, first: int32(first), end: int32(len(h.values)),
	})
}

// undo takes back the events of the latest step. Unless the whole step goes, its
// chance stays in the log, as a replay needs that to reach the same fault.
func (h *history) undo(whole bool) {
	last := len(h.steps) - 1
	to := h.steps[last].start
	for _, t := range slices.Backward(h.traces[to.traces:]) {
		h.marks[t.card] = t.before
	}
	if whole {
		h.steps = h.steps[:last]
	} else {
		to.shuffles, to.rolls = int32(len(h.shuffles)), int32(len(h.rolls))
	}
	h.truncate(to)
}

// showsOrder reports whether a viewer saw in which order the cards of an event came.
func (s *State) showsOrder(viewer Seat, e *event) bool {
	to := &s.program.Zones[e.to]
	return !to.Hand && (e.kind == revealed || viewer.among(to.Viewers))
}

// knowsMove reports whether a viewer was told a step's action and parameters.
func (st *step) knowsMove(viewer Seat) bool {
	return !st.prompt.Secret || viewer == Referee || viewer == st.seat()
}

// shownPick returns the event of a step in which a viewer saw just the cards that
// were picked, or nil. That is how others get to know a pick.
func (s *State) shownPick(viewer Seat, step int) *event {
	h := s.history
	st, events := &h.steps[step], h.eventsOf(step)
	picked := h.pickedIn(st)
	other := func(t trace) bool {
		return !viewer.among(t.viewers) || !slices.ContainsFunc(picked, func(p trace) bool { return p.card == t.card })
	}
	for i := range events {
		if e := &events[i]; e.kind != announced && st.knowsMove(viewer) && viewer.among(e.viewers) &&
			len(h.cardsOf(e)) == len(picked) && !slices.ContainsFunc(h.cardsOf(e), other) {
			return e
		}
	}
	return nil
}
