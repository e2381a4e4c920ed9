package engine

import (
	"math/bits"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// handleCards carries out the instructions that move cards, at a step for each card.
func (s *State) handleCards(in *b.Instruction) (cost int, t trap) {
	r := s.regs
	if r[in.B] < 0 {
		return 0, trapNone
	}
	zone := int(in.A) + int(r[in.B])
	cards := s.moving[:0]
	switch in.Op {
	case b.Shuffle:
		cards = s.appendCards(cards, zone)
		s.shuffle(zone, cards)
	case b.Deal:
		if t = s.deal(zone, r[in.C], int(in.N)); t != noTrap {
			return 0, t
		}
		cost = int(r[in.C]) * s.program.Players
	case b.MoveList:
		s.lookAtAll(in.C)
		cards = appendItems(cards, s.items(in.C))
		t = s.move(cards, zone)
	case b.Reveal:
		s.lookAtAll(in.C)
		cards = appendItems(cards, s.items(in.C))
		t = s.reveal(cards, b.Viewers(r[in.B]))
	}
	if s.moving = cards; t == noTrap {
		t = s.recorded()
	}
	return cost + len(cards), t
}

// moveCard is handleCards for the commonest instruction.
func (s *State) moveCard(in *b.Instruction) trap {
	owner, card := s.regs[in.B], s.regs[in.C]
	if owner|card < 0 {
		return trapNone
	}
	zone := int(in.A) + int(owner)
	if s.recording() {
		s.history.noteMove(s, []Card{Card(card)}, zone)
	}
	s.lift(Card(card))
	s.put([]Card{Card(card)}, zone)
	return s.recorded()
}

func (s *State) recording() bool { return s.history != nil && s.trying == 0 }

// recorded checks that the history has room for more.
func (s *State) recorded() trap {
	if s.recording() && s.history.size() > maxRecorded {
		return trapHistory
	}
	return noTrap
}

func (s *State) cardsIn(zone int) cardSet { return s.set(s.program.Sets + b.Reg(zone*s.program.Words)) }

// wordOf returns the word of a zone's set that has a card's bit.
func (s *State) wordOf(zone int, card Card) *int64 {
	return &s.regs[int(s.program.Sets)+zone*s.program.Words+int(card>>6)]
}

func (s *State) zoneOf(card Card) int { return int(s.regs[s.program.Where+b.Reg(card)]) }

// appendCards adds a zone's cards to a slice, in the zone's order if it keeps one.
func (s *State) appendCards(cards []Card, zone int) []Card {
	if order := s.program.Zones[zone].Order; order != 0 {
		return appendItems(cards, s.items(order))
	}
	return s.cardsIn(zone).appendTo(cards)
}

func appendItems(cards []Card, items []int64) []Card {
	for _, item := range items {
		cards = append(cards, Card(item))
	}
	return cards
}

func (s *State) move(cards []Card, to int) trap {
	if slices.Contains(cards, b.None) {
		return trapNone
	}
	if s.recording() && len(cards) > 0 {
		s.history.noteMove(s, cards, to)
	}
	var buffer cardBuffer
	set := cardSet(buffer[:s.program.Words])
	for _, card := range cards {
		set.add(card)
	}
	if set.len() < len(cards) { // a card that is given twice ends up where it was given last
		for i, card := range cards {
			s.lift(card)
			s.put(cards[i:i+1], to)
		}
		return noTrap
	}
	for i, word := range set {
		s.liftWord(i, word)
	}
	s.put(cards, to)
	return noTrap
}

// moveSet is handleCards for a set, whose cards go in declared order.
func (s *State) moveSet(in *b.Instruction) trap {
	owner, set := s.regs[in.B], s.set(in.C)
	if owner < 0 {
		return trapNone
	}
	to := int(in.A) + int(owner)
	if s.recording() && !set.empty() {
		s.moving = set.appendTo(s.moving[:0])
		s.history.noteMove(s, s.moving, to)
	}
	for i, word := range set {
		if word != 0 {
			s.liftWord(i, word)
			s.putWord(i, word, to)
		}
	}
	return s.recorded()
}

// liftWord takes the cards in the ith word of a set out of their zones, a zone at a time.
func (s *State) liftWord(i int, cards int64) {
	for cards != 0 {
		card := lowest(i, cards)
		zone := s.zoneOf(card)
		held := s.wordOf(zone, card)
		lifted := *held & cards
		*held, cards = *held^lifted, cards^lifted
		if order := s.program.Zones[zone].Order; order != 0 {
			s.closeGaps(order, i, lifted)
		}
	}
}

// closeGaps drops from a pile the cards in the ith word of a set.
func (s *State) closeGaps(order b.Reg, i int, cards int64) {
	kept := 0
	if int(s.regs[order+b.ListLength]) > bits.OnesCount64(uint64(cards)) {
		pile := s.items(order)
		for _, card := range pile {
			if int(card>>6) != i || cards>>(card&63)&1 == 0 {
				pile[kept] = card
				kept++
			}
		}
	}
	s.regs[order+b.ListLength] = int64(kept)
}

// putWord is put for the cards in the ith word of a set, at a step for each.
func (s *State) putWord(i int, cards int64, zone int) {
	r, p := s.regs, s.program
	r[int(p.Sets)+zone*p.Words+i] |= cards
	where, shown, order := int(p.Where), int(p.Shown), int(p.Zones[zone].Order)
	for ; cards != 0; cards &= cards - 1 {
		card := i<<6 + bits.TrailingZeros64(uint64(cards))
		if r[where+card] = int64(zone); shown != 0 {
			r[shown+card] = 0
		}
		if s.steps--; order != 0 {
			r[order+b.ListItems+int(r[order+b.ListLength])] = int64(card)
			r[order+b.ListLength]++
		}
	}
}

// reveal turns cards face up for some viewers, until they are moved or shuffled.
func (s *State) reveal(cards []Card, to b.Viewers) trap {
	if slices.Contains(cards, b.None) {
		return trapNone
	}
	for _, card := range cards {
		s.regs[s.program.Shown+b.Reg(card)] |= int64(to)
	}
	if s.recording() {
		s.history.noteReveal(s, cards, to)
	}
	return noTrap
}

func (s *State) conceal(card Card) {
	if shown := s.program.Shown; shown != 0 {
		s.regs[shown+b.Reg(card)] = 0
	}
}

// lift takes a card out of its zone.
func (s *State) lift(card Card) {
	zone := s.zoneOf(card)
	*s.wordOf(zone, card) &^= 1 << (card & 63)
	if order := s.program.Zones[zone].Order; order != 0 {
		if pile := s.items(order); pile[len(pile)-1] != int64(card) {
			at := slices.Index(pile, int64(card))
			copy(pile[at:], pile[at+1:])
		}
		s.regs[order+b.ListLength]--
	}
}

// put adds cards that are in no zone to the end of one.
func (s *State) put(cards []Card, zone int) {
	r, p := s.regs, s.program
	where, set := int(p.Where), int(p.Sets)+zone*p.Words
	for _, card := range cards {
		r[where+int(card)] = int64(zone)
		r[set+int(card>>6)] |= 1 << (card & 63)
		if p.Shown != 0 {
			r[int(p.Shown)+int(card)] = 0
		}
	}
	if order := int(p.Zones[zone].Order); order != 0 {
		end := order + b.ListItems + int(r[order+b.ListLength])
		for i, card := range cards {
			r[end+i] = int64(card)
		}
		r[order+b.ListLength] += int64(len(cards))
	}
}

// shuffle reorders a pile, given its cards. A shuffle that is going to be undone
// leaves the order alone, so that trying a move spends and reveals no chance.
func (s *State) shuffle(zone int, cards []Card) {
	if s.trying > 0 {
		return
	}
	s.chance.Shuffle(s.shuffles, cards)
	s.shuffles++
	pile := s.items(s.program.Zones[zone].Order)
	for i, card := range cards {
		pile[i] = int64(card)
		s.conceal(card)
	}
	if s.recording() {
		s.history.noteShuffle(s, cards, zone)
	}
}

// deal gives out rounds of one card from the start of a pile to the hand of each
// player who is not out.
func (s *State) deal(from int, rounds int64, firstHand int) trap {
	order, seats := s.program.Zones[from].Order, s.playing()
	pile, players := s.items(order), seats.Len()
	if rounds < 0 || rounds > int64(len(pile)/max(players, 1)) {
		s.trapped.got, s.trapped.room = rounds, int64(len(pile))
		return trapShortPile
	}
	dealt, source := int(rounds)*players, s.cardsIn(from)
	for nth := range players {
		seat, cards := int(seats.First()), s.moving[:0]
		seats &= seats - 1
		for i := nth; i < dealt; i += players {
			cards = append(cards, Card(pile[i]))
		}
		if s.recording() {
			s.history.noteMove(s, cards, firstHand+seat)
		}
		for _, card := range cards {
			source.remove(card)
		}
		s.put(cards, firstHand+seat)
		s.moving = cards
	}
	s.regs[order+b.ListLength] = int64(copy(pile, pile[dealt:]))
	return noTrap
}

// viewersOf returns who sees a card where it lies.
func (s *State) viewersOf(card Card) b.Viewers {
	viewers := s.program.Zones[s.zoneOf(card)].Viewers
	if shown := s.program.Shown; shown != 0 {
		viewers |= b.Viewers(s.regs[shown+b.Reg(card)])
	}
	return viewers
}

func (s *State) sees(viewer Seat, card Card) bool { return viewer.among(s.viewersOf(card)) }

// seesAll reports whether a viewer sees every card of a set. They nearly always lie
// in the first zone that it tries.
func (s *State) seesAll(seat Seat, cards cardSet) bool {
	for i, rest := range cards {
		for zones := s.game.inSight[seat]; rest != 0 && len(zones) > 0; zones = zones[1:] {
			rest &^= s.regs[int(zones[0])+i]
		}
		for ; rest != 0; rest &= rest - 1 {
			if !s.sees(seat, lowest(i, rest)) {
				return false
			}
		}
	}
	return true
}
