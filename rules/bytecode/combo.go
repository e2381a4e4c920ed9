package bytecode

import "github.com/baize-games/baize/rules"

// Limits on a family of combos.
const (
	MaxRanks    = 32
	MaxSuits    = 32
	MaxPatterns = 64
	MaxAlike    = 100 // cards of one rank in a combo
)

// Combos is a family of patterns. Ranks and suits are counted from 0 among those
// that the game's cards have.
type Combos struct {
	Patterns []Pattern
	FromTier [MaxPatterns + 1]uint64 // a bit for each pattern in use that has a tier or a higher one
	Ranks    []rules.Label           // the value and name of each
	RankBits [][64]uint32            // the bit of each card's rank, if it has one, by word
	ByRank   [][]int64               // the set of the cards of each rank
	BySuit   [][]int64
	Natural  uint32 // a bit for each rank that no wild card stands for
}

// A Pattern is a run of ranks with the same number of cards in each, and kickers.
type Pattern struct {
	Name       string
	Alike, Run rules.Range
	Ranks      []int8 // a run is a stretch of these; none if the pattern is not in use
	RankBits   uint32 // a bit for each of those
	Rising     bool   // each of Ranks is the one after the last
	Suited     bool
	// Each rank of the run brings Kickers groups of KickerSize cards alike, from
	// ranks outside the run. At most Repeats groups have the same rank.
	Kickers, KickerSize, Repeats int
	Tier                         int
}

// A Forming is one use of a family of combos, with what can change during play.
type Forming struct {
	*Combos
	Wild     Slot // a set of cards; zero if none ever is
	Strength Slot // a list with a number for each rank; zero if they keep their order
	Worth    Reg  // for Partition, a number for each card
}

// A Combo is one reading of some cards, or None. It holds all that is needed to
// compare it, in fields that start at the bits below.
type Combo int64

// The fields of a combo. Each is ComboField bits wide.
const (
	ComboKind     = 0  // the position of its pattern
	ComboRank     = 10 // the top rank of its run
	ComboRun      = 20
	ComboStrength = 30
	ComboSize     = 40
	ComboTier     = 50

	ComboField = 10
)

// Field returns the field that starts at a bit.
func (c Combo) Field(at int) int { return int(c>>at) & (1<<ComboField - 1) }

// Power orders combos by tier, then size, then strength.
func (c Combo) Power() int64 { return int64(c >> ComboStrength) }

// Beats reports whether c can be played on d. Any combo beats None.
func (c Combo) Beats(d Combo) bool { return c.Power() > d.Power() && (d == None || c.Meets(d)) }

// Meets reports whether c would beat d if it had more power. In tier 0 they must
// be of one kind, run and size.
func (c Combo) Meets(d Combo) bool {
	const form = (1<<ComboField - 1) * (1<<ComboKind | 1<<ComboRun | 1<<ComboSize)
	return c.Field(ComboTier) > 0 || (c^d)&form == 0
}
