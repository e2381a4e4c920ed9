package engine

import (
	"iter"
	"math/bits"

	"github.com/baize-games/baize/rules"
)

// A cardSet is a bit set, usually a window on a state's registers.
type cardSet []int64

// A cardBuffer has room for any cardSet.
type cardBuffer [rules.MaxCards / 64]int64

func (set cardSet) has(c Card) bool { return set[c>>6]>>(c&63)&1 == 1 }
func (set cardSet) add(c Card)      { set[c>>6] |= 1 << (c & 63) }
func (set cardSet) remove(c Card)   { set[c>>6] &^= 1 << (c & 63) }

func (set cardSet) len() (n int) {
	for _, word := range set {
		n += bits.OnesCount64(uint64(word))
	}
	return n
}

func (set cardSet) empty() bool {
	var all int64
	for _, word := range set {
		all |= word
	}
	return all == 0
}

// lowest returns the first card in the ith word of a set.
func lowest(i int, word int64) Card { return Card(i<<6 + bits.TrailingZeros64(uint64(word))) }

// appendTo adds the cards to a slice, in declared order.
func (set cardSet) appendTo(cards []Card) []Card {
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			cards = append(cards, Card(i<<6+bits.TrailingZeros64(uint64(word))))
		}
	}
	return cards
}

// nth returns the card that has n cards before it, where n is below the set's size.
func (set cardSet) nth(n int) Card {
	i := 0
	for ; i < len(set)-1 && n >= bits.OnesCount64(uint64(set[i])); i++ {
		n -= bits.OnesCount64(uint64(set[i]))
	}
	return Card(i<<6 + nthBit(uint64(set[i]), uint64(n)))
}

// nthBit finds the set bit that has n others below it. It has no branch, as a loop of
// a random length would be mispredicted each time.
func nthBit(word, n uint64) int {
	const tops = 0x80 * ones
	counts := runningCounts(word)
	shift := ((n*ones | tops) - counts) & tops >> 7 * ones >> 56 * 8 & 63 // past the bytes that end too soon
	return int(shift) + int(nthInByte[uint8(word>>shift)][(n-counts<<8>>shift)&7])
}

const ones = 0x0101010101010101

// runningCounts has in each byte how many bits of a word are set, up to that byte's end.
func runningCounts(word uint64) uint64 {
	word -= word >> 1 & (0x55 * ones)
	word = word&(0x33*ones) + word>>2&(0x33*ones)
	return (word + word>>4) & (0x0f * ones) * ones
}

var nthInByte = func() (places [256][8]uint8) {
	for value := range places {
		for n, rest := 0, uint8(value); rest != 0; n, rest = n+1, rest&(rest-1) {
			places[value][n] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return places
}()

// all yields the cards in declared order.
func (set cardSet) all() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for i, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(Card(i<<6 + bits.TrailingZeros64(uint64(word)))) {
					return
				}
			}
		}
	}
}

// take removes the lowest card.
func (set cardSet) take() (card int64, ok bool) {
	for i, word := range set {
		if word != 0 {
			set[i] &= word - 1
			return int64(i<<6 + bits.TrailingZeros64(uint64(word))), true
		}
	}
	return 0, false
}

// shared returns how many cards two sets both hold.
func (set cardSet) shared(other cardSet) (n int) {
	for i, word := range set {
		n += bits.OnesCount64(uint64(word & other[i]))
	}
	return n
}

// within reports whether every card is also in another set.
func (set cardSet) within(other cardSet) bool {
	for i, word := range set {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

func (set cardSet) keep(other cardSet) {
	for i := range set {
		set[i] &= other[i]
	}
}

func (set cardSet) drop(other cardSet) {
	for i := range set {
		set[i] &^= other[i]
	}
}

func (set cardSet) join(other cardSet) {
	for i := range set {
		set[i] |= other[i]
	}
}

// hold copies a set into the buffer, and returns the copy.
func (buffer *cardBuffer) hold(set cardSet) cardSet {
	for i, word := range set { //nolint:staticcheck // quicker than copy, for a word or two
		buffer[i] = word
	}
	return buffer[:len(set)]
}

// drawFrom adds n random cards to a slice. It spoils the set.
func (set cardSet) drawFrom(cards []Card, n int, random *Random) []Card {
	left := set.len()
	if n == left {
		return set.appendTo(cards)
	}
	for ; n > 0; n, left = n-1, left-1 {
		card := set.nth(random.Below(left))
		set.remove(card)
		cards = append(cards, card)
	}
	return cards
}

// firstSubset makes the set the lowest size cards of another, if it has them.
func (set cardSet) firstSubset(of cardSet, size int64) bool {
	clear(set)
	return set.addLowest(of, size) == 0
}

func (set cardSet) addLowest(of cardSet, n int64) (short int64) {
	for card := range of.all() {
		if n <= 0 {
			break
		}
		set.add(card)
		n--
	}
	return n
}

// nextSubset steps to the next subset of the same size, as adding 1 steps a binary
// number: the top of the lowest stretch moves up, and the rest drop to the bottom.
func (set cardSet) nextSubset(of cardSet) bool {
	stretch := int64(0)
	for card := range of.all() {
		if set.has(card) {
			set.remove(card)
			stretch++
		} else if stretch > 0 {
			set.add(card)
			set.addLowest(of, stretch-1)
			return true
		}
	}
	return false
}
