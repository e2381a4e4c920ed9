package engine

import (
	"math"
	"math/bits"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
)

// A spread is the combos that differ only in where their run starts.
type spread struct {
	like   b.Combo // without a rank or a strength
	starts uint64  // a bit for each place in the pattern's ranks
	end    int32   // the number of shapes in it and in those before it
	alike  int8
	suit   int8
	each   int8 // shapes for each start
}

// A former lists the shapes that some cards can take. It is the one definition of a
// combo: legal moves, the judging of a move and the rules' own questions all use it.
type former struct {
	*b.Combos
	words         int
	natural, wild cardBuffer
	wilds         int
	reordered     bool // whether strengths stands in for the ranks' own order
	strengths     [b.MaxRanks]uint8

	shapes []shape
	takes  []take

	// While counting, spreads that have as many shapes for one start as for another are not listed.
	counting bool
	unlisted []spread
	skipped  int // the shapes in those

	work int // left in the budget; below 0 if the list is cut short

	// What is being looked for, and in which cards.
	beating b.Combo
	size    int
	pattern *b.Pattern
	combo   b.Combo
	suit    int8
	plain   bool
	loose   int // wild cards that can stand for others
	cards   cardSet
	suited  cardBuffer
	atLeast [mostCounted + 1]uint32 // the ranks of which so many are held
	spare   int                     // groups of kickers that wild cards could still stand for

	hands *[rules.MaxSeats]hand // nil in a game with no combos
	hand  *hand                 // of the seat whose cards these are

	pool, picked []Card
}

// A hand is what has been worked out about a seat's cards, for its next turn. By then it
// mostly has the same cards, or fewer. Only the time taken depends on it.
type hand struct {
	combos  *b.Combos
	cards   cardBuffer
	atLeast [mostCounted + 1]uint32
	lacks   uint64 // a bit for each pattern that the cards cannot form
}

const (
	anySize     = -1
	mostCounted = 4
	formingWork = 2 * maxCandidates
)

// start takes the cards to form combos from.
func (f *former) start(s *State, forming *b.Forming, seat Seat, cards cardSet) {
	if f.hands == nil {
		f.hands = new([rules.MaxSeats]hand)
	}
	f.Combos, f.words, f.hand = forming.Combos, len(cards), &f.hands[seat]
	natural, wild := f.natural.hold(cards), cardSet(f.wild[:f.words])
	if f.wilds = 0; forming.Wild.Given() {
		f.wild.hold(cards).keep(s.set(forming.Wild.Of(int(seat))))
		natural.drop(wild)
		f.wilds = wild.len()
	}
	if f.reordered = forming.Strength.Given(); !f.reordered {
		return
	}
	strengths := s.items(forming.Strength.Of(int(seat)))
	for rank, strength := range strengths {
		weaker := int64(0)
		for _, other := range strengths {
			weaker += truth(other < strength)
		}
		f.strengths[rank] = uint8(weaker)
	}
}

// list returns the shapes of a size that beat a combo. They last until the next call.
func (f *former) list(beating b.Combo, size int) []shape {
	f.counting = false
	f.survey(beating, size)
	return f.shapes
}

// tally counts the shapes of any size that beat a combo. With nth, it is quicker than
// list for a caller that wants just one.
func (f *former) tally(beating b.Combo) {
	f.counting = f.wilds == 0
	f.survey(beating, anySize)
}

func (f *former) tallied() int { return len(f.shapes) + f.skipped }

// nth returns one of the shapes that were tallied.
func (f *former) nth(n int) shape {
	listed := len(f.shapes)
	if n < listed {
		return f.shapes[n]
	}
	i := 0
	for n -= listed; n >= int(f.unlisted[i].end); {
		i++
	}
	found := &f.unlisted[i]
	if found.suit != f.suit {
		f.count(found.suit)
	}
	place, each := uint32(int(found.end)-1-n), uint32(found.each)
	p, start := &f.Patterns[found.like.Field(b.ComboKind)], nthBit(found.starts, uint64(place/each))
	kickers := uint32(0)
	if p.Kickers > 0 {
		kickers = 1 << nthBit(uint64(f.atLeast[p.KickerSize]&^(1<<(p.Ranks[start]&31))), uint64(place%each))
	}
	f.work = formingWork
	f.listSpread(p, found.like, 1<<start, int(found.alike), kickers)
	sh := f.shapes[listed]
	f.shapes = f.shapes[:listed]
	return sh
}

func (f *former) survey(beating b.Combo, size int) {
	f.shapes, f.takes, f.unlisted = f.shapes[:0], f.takes[:0], f.unlisted[:0]
	f.work, f.beating, f.size, f.skipped = formingWork, beating, size, 0
	f.plain, f.loose = false, f.wilds
	if f.listPatterns(); f.wilds > 0 {
		f.plain, f.loose = true, 0
		f.listPatterns()
	}
}

func (f *former) listPatterns() {
	kinds := f.FromTier[0]
	if f.beating != b.None {
		kinds = f.FromTier[max(f.beating.Field(b.ComboTier), 1)] | 1<<(f.beating.Field(b.ComboKind)&63)
	}
	lacks := f.countAll()
	for kinds &^= *lacks; kinds != 0; kinds &= kinds - 1 {
		kind := bits.TrailingZeros64(kinds)
		p := &f.Patterns[kind]
		switch able := f.able(p.Alike.Min) & p.RankBits; {
		case able == 0 || able&(able-1) == 0 && p.Run.Min > 1: // too few ranks
			*lacks |= kinds & -kinds
		case !p.Suited:
			if !f.listRuns(p, kind) {
				*lacks |= kinds & -kinds
			}
		default:
			for suit := range f.BySuit {
				f.count(int8(suit))
				f.listRuns(p, kind)
			}
			f.count(b.None)
		}
	}
}

// countAll is count for any suit. It returns where to note the patterns that the cards
// cannot form, with those that are known already.
func (f *former) countAll() (lacks *uint64) {
	h, cards := f.hand, f.natural[:f.words]
	var gained, lost int64
	for i, word := range cards {
		gained, lost, h.cards[i] = gained|word&^h.cards[i], lost|h.cards[i]&^word, word
	}
	if gained != 0 || h.combos != f.Combos || f.wilds > 0 {
		h.combos, h.lacks = f.Combos, 0
	} else if lost == 0 {
		f.suit, f.cards, f.atLeast, f.work = b.None, cards, h.atLeast, f.work-len(f.Ranks)
		return &h.lacks
	}
	if f.count(b.None); f.wilds > 0 { // what holds with them says nothing of another turn
		h.combos = nil
	}
	h.atLeast = f.atLeast
	return &h.lacks
}

// usable returns the cards that stand for their own rank in a shape.
func (f *former) usable(suit int8, plain bool, buffer *cardBuffer) cardSet {
	cards := cardSet(f.natural[:f.words])
	if plain {
		cards = f.wild[:f.words]
	}
	if suit != b.None {
		cards = buffer.hold(cards)
		cards.keep(f.BySuit[suit])
	}
	return cards
}

// count takes the cards of a suit, or of any, as those to look in.
func (f *former) count(suit int8) {
	f.suit, f.cards = suit, f.usable(suit, f.plain, &f.suited)
	var ones, twos, fours uint32 // each rank's count in binary, but that a 4 stays
	for i, word := range f.cards {
		ranks := &f.RankBits[i]
		for left := uint64(word); left != 0; left &= left - 1 {
			rank := ranks[bits.TrailingZeros64(left)&63]
			carry := ones & rank
			ones, twos, fours = ones^rank, twos^carry, fours|twos&carry
		}
	}
	f.atLeast[0], f.atLeast[1], f.atLeast[2] = math.MaxUint32, ones|twos|fours, twos|fours
	f.atLeast[3], f.atLeast[4] = ones&twos|fours, fours
	f.work -= len(f.Ranks)
}

func (f *former) held(rank int) int { return f.cards.shared(f.ByRank[rank]) }

// mayBeWild returns how many of some wild cards can stand for a rank.
func (f *former) mayBeWild(rank, wilds int) int { return wilds * int(^f.Natural>>(rank&31)&1) }

// able returns the ranks that might have enough cards, with all the wild ones.
func (f *former) able(alike int) uint32 {
	able := f.atLeast[min(alike, mostCounted)]
	if f.loose > 0 {
		able |= f.atLeast[min(max(alike-f.loose, 0), mostCounted)] &^ f.Natural
	}
	return able
}

// placesOf returns a bit for each place in a pattern's ranks that has one of some ranks.
func placesOf(p *b.Pattern, able uint32) uint64 {
	var places uint64
	if p.Rising {
		places = uint64(able>>(p.Ranks[0]&31)) & (1<<(len(p.Ranks)&63) - 1)
	} else {
		for place, rank := range p.Ranks {
			places |= uint64(able>>(rank&31)&1) << (place & 63)
		}
	}
	return places
}

// listRuns goes through the stretches of ranks that there are enough cards for, and reports
// whether there are any.
func (f *former) listRuns(p *b.Pattern, kind int) (some bool) {
	for alike := p.Alike.Min; alike <= p.Alike.Max; alike++ {
		places := placesOf(p, f.able(alike))
		starts, run := places, 1
		for ; run < p.Run.Min; run++ {
			starts &= places >> (run & 63)
		}
		for ; starts != 0 && f.work >= 0; run++ {
			f.add(p, kind, alike, run, starts)
			if some = true; run == p.Run.Max {
				break
			}
			starts &= places >> (run & 63)
		}
	}
	return some || f.work < 0
}

// add lists those of a spread's combos that are wanted or, if that will do, works out
// how many shapes they have.
func (f *former) add(p *b.Pattern, kind, alike, run int, starts uint64) {
	size := run * (alike + p.Kickers*p.KickerSize)
	if f.size != anySize && f.size != size || size >= 1<<b.ComboField {
		return
	}
	like := b.Combo(int64(kind)<<b.ComboKind | int64(run)<<b.ComboRun | int64(size)<<b.ComboSize | int64(p.Tier)<<b.ComboTier)
	if f.beating != b.None {
		if starts = f.strongEnough(p, like, starts); starts == 0 {
			return
		}
	}
	kickers, each := p.Kickers*run, 1
	if !f.counting || alike > mostCounted || kickers > 1 || kickers == 1 && p.KickerSize > alike {
		f.listSpread(p, like, starts, alike, f.atLeast[1])
		return
	}
	if kickers == 1 { // from any rank but the run's own
		each = bits.OnesCount32(f.atLeast[p.KickerSize]) - 1
	}
	f.skipped += bits.OnesCount64(starts) * each
	f.unlisted = append(f.unlisted, spread{like, starts, int32(f.skipped), int8(alike), f.suit, int8(each)})
	f.work--
}

// strength returns that of a run from some start. A run is as strong as its place, and a
// single rank as its own order says.
func (f *former) strength(p *b.Pattern, start, run int) int {
	switch {
	case p.Run.Max > 1:
		return start + run - 1
	case f.reordered:
		return int(f.strengths[p.Ranks[start]&31])
	}
	return int(p.Ranks[start])
}

// strongEnough keeps the starts from which a combo is stronger than what there is to beat.
func (f *former) strongEnough(p *b.Pattern, like b.Combo, starts uint64) uint64 {
	if !like.Meets(f.beating) {
		return 0
	}
	beaten, run := f.beating.Power()-like.Power(), like.Field(b.ComboRun)
	if p.Run.Max > 1 || p.Rising && !f.reordered { // each start is one stronger than the last
		return starts &^ (1<<min(max(beaten-int64(f.strength(p, 0, run))+1, 0), 63) - 1)
	}
	for rest := starts; rest != 0; rest &= rest - 1 {
		if int64(f.strength(p, bits.TrailingZeros64(rest), run)) <= beaten {
			starts &^= rest & -rest
		}
	}
	return starts
}
