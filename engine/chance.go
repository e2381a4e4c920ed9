package engine

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/baize-games/baize/rules"
)

// Chance decides the random outcomes of a match.
type Chance interface {
	// Shuffle reorders cards. nth counts the match's earlier shuffles.
	Shuffle(nth int, cards []Card)
	// Roll returns a number from 1 to sides. nth counts the match's earlier rolls.
	Roll(nth int, sides int64) int64
}

// A Secret decides a live match's shuffles, rolls and card ids. Fill it from
// crypto/rand, store it with the match, and show it to nobody.
type Secret [32]byte

// Shuffle draws on ChaCha8, keyed anew for each shuffle, so that a reloaded
// match goes on exactly as it would have with no generator state to store.
func (secret Secret) Shuffle(nth int, cards []Card) {
	secret.generator("shuffle ", nth).Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
}

// Roll draws as Shuffle does.
func (secret Secret) Roll(nth int, sides int64) int64 {
	return 1 + secret.generator("roll ", nth).Int64N(sides)
}

func (secret Secret) generator(purpose string, nth int) *rand.Rand {
	return rand.New(rand.NewChaCha8(secret.derive(fmt.Sprint(purpose, nth))))
}

func (secret Secret) derive(purpose string) [32]byte {
	return sha256.Sum256(append(secret[:], purpose...))
}

// Random is quick, seeded and predictable: for playtests and bots, never for
// dealing to people.
type Random struct{ source rand.PCG }

// NewRandom returns the generator for one stream of a seed.
func NewRandom(seed, stream uint64) *Random {
	r := new(Random)
	r.Seed(seed, stream)
	return r
}

// Seed restarts the generator. The streams of a seed are unrelated to each other.
func (r *Random) Seed(seed, stream uint64) {
	r.source.Seed(scramble(seed), scramble(stream))
}

// scramble spreads a change in any bit over the whole word.
func scramble(x uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(x^golden, golden)
	return high ^ low
}

// Below returns a number from 0 up to but not including n.
func (r *Random) Below(n int) int { return int(r.below(uint64(n))) }

// below has a bias of at most n in 2⁶⁴, the price of never drawing twice.
func (r *Random) below(n uint64) uint64 {
	high, _ := bits.Mul64(r.source.Uint64(), n)
	return high
}

// fraction returns a number from 0 up to but not including 1.
func (r *Random) fraction() float64 { return float64(int64(r.source.Uint64()>>11)) / (1 << 53) }

// Shuffle puts cards in a random order.
func (r *Random) Shuffle(_ int, cards []Card) {
	for i := 1; i < len(cards); i++ {
		j := r.Below(i + 1)
		cards[i], cards[j] = cards[j], cards[i]
	}
}

// Roll returns a random face of a die.
func (r *Random) Roll(_ int, sides int64) int64 { return 1 + int64(r.below(uint64(sides))) }

// An Order is a fixed deal. Every shuffle puts the cards that it lists first, in
// that order, and leaves the rest as they were. Every roll is a 1.
type Order []Card

// Shuffle arranges cards by the order.
func (order Order) Shuffle(_ int, cards []Card) {
	var places [rules.MaxCards]int16 // below 0 for those listed
	for i, card := range order {
		places[card] = int16(i - len(order))
	}
	slices.SortStableFunc(cards, func(a, b Card) int { return cmp.Compare(places[a], places[b]) })
}

// Roll returns 1.
func (Order) Roll(int, int64) int64 { return 1 }

// roll gives the next of the dice that came with the move, or else asks chance. A
// roll that is going to be undone is a 1, so that trying a move reveals nothing.
func (s *State) roll(sides int64) (int64, trap) {
	face := int64(1)
	switch {
	case sides < 1:
		s.trapped.got = sides
		return 0, trapSides
	case s.trying > 0:
		return face, noTrap
	case s.dice == nil:
		face = s.chance.Roll(s.rolls, sides)
	case len(s.dice) == 0 || s.dice[0] < 1 || s.dice[0] > sides:
		return 0, trapDice
	default:
		face, s.dice = s.dice[0], s.dice[1:]
	}
	if s.rolls++; s.history != nil {
		s.history.rolls = append(s.history.rolls, face)
	}
	return face, s.recorded()
}
