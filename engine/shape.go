package engine

import (
	"math"
	"math/bits"

	b "github.com/baize-games/baize/rules/bytecode"
)

// A shape is a combo, with how many cards of each rank and how many wild ones it
// takes. Which cards those are is left open, so that few shapes stand for many moves.
type shape struct {
	combo b.Combo
	last  int32 // of its takes, or None
	wilds int8  // how many stand for others, or allWild
	suit  int8  // of all but those, or None for any
}

// allWild marks a shape that is all wild cards, which then stand for themselves.
const allWild = -1

// A take is some cards of one rank in a shape. Shapes share the takes that they start with.
type take struct {
	earlier     int32 // or None
	rank, count uint8
}

// listSpread lists the shapes of the combos that are like one, from some starts and with
// kickers from some free ranks.
func (f *former) listSpread(p *b.Pattern, like b.Combo, starts uint64, alike int, free uint32) {
	run := like.Field(b.ComboRun)
	for f.pattern = p; starts != 0 && f.work >= 0; starts &= starts - 1 {
		start := bits.TrailingZeros64(starts)
		ranks := p.Ranks[start:][:run]
		f.combo = like | b.Combo(ranks[run-1])<<b.ComboRank | b.Combo(f.strength(p, start, run))<<b.ComboStrength
		if p.Kickers > 0 && f.loose > 0 {
			f.spare = (len(f.Ranks) - bits.OnesCount32(f.Natural)) * p.Repeats
			for _, rank := range ranks {
				f.spare -= f.mayBeWild(int(rank), p.Repeats)
			}
		}
		f.takeRun(b.None, ranks, alike, run*p.Kickers, free, f.loose)
	}
}

func (f *former) take(earlier int32, rank, count int) int32 {
	f.work--
	f.takes = append(f.takes, take{earlier, uint8(rank), uint8(count)})
	return int32(len(f.takes) - 1)
}

// takeRun decides how many wild cards each rank of a run takes. Free has the ranks
// that are left for the kickers.
func (f *former) takeRun(earlier int32, ranks []int8, alike, kickers int, free uint32, wilds int) {
	// With no wild card left there is nothing to decide.
	for ; wilds == 0 && len(ranks) > 0; ranks = ranks[1:] {
		rank := int(ranks[0] & 31)
		if f.atLeast[min(alike, mostCounted)]>>rank&1 == 0 || alike > mostCounted && f.held(rank) < alike {
			return
		}
		earlier, free = f.take(earlier, rank, alike), free&^(1<<rank)
	}
	switch {
	case len(ranks) == 0 && kickers == 0:
		f.keep(earlier, f.loose-wilds)
		return
	case len(ranks) == 0:
		f.takeKickers(earlier, kickers, free, wilds)
		return
	}
	rank := int(ranks[0])
	for n := min(alike, f.held(rank)); n >= max(alike-f.mayBeWild(rank, wilds), 0) && f.work >= 0; n-- {
		f.takeRun(f.take(earlier, rank, n), ranks[1:], alike, kickers, free&^(1<<rank), wilds-(alike-n))
	}
}

// takeKickers adds groups of kickers from the free ranks, lowest first. A group of
// wild cards alone has no rank, or the same cards would come once for each.
func (f *former) takeKickers(earlier int32, groups int, free uint32, wilds int) {
	size := f.pattern.KickerSize
	if groups*size <= wilds && groups <= f.spare {
		f.keep(earlier, f.loose-wilds+groups*size)
	}
	if size > wilds && size <= mostCounted {
		free &= f.atLeast[size-wilds]
	}
	// A lone group cannot lead to a dead end, and needs no count of what is left.
	supply := math.MaxInt32
	if groups > 1 {
		supply = wilds
		for rest := free; rest != 0; rest &= rest - 1 {
			supply += f.held(bits.TrailingZeros32(rest))
		}
	}
	for ; free != 0 && supply >= groups*size && f.work >= 0; free &= free - 1 {
		rank := bits.TrailingZeros32(free)
		held := f.held(rank)
		for filled := 1; filled <= min(groups, f.pattern.Repeats); filled++ {
			f.spare -= f.mayBeWild(rank, filled)
			full := filled * size
			for n := min(full, held); n > full-size && full-n <= f.mayBeWild(rank, wilds); n-- {
				if last := f.take(earlier, rank, n); filled < groups {
					f.takeKickers(last, groups-filled, free&(free-1), wilds-(full-n))
				} else {
					f.keep(last, f.loose-wilds+full-n)
				}
			}
			f.spare += f.mayBeWild(rank, filled)
		}
		supply -= held
	}
}

// keep adds a shape, unless it has no card that stands for itself.
func (f *former) keep(last int32, wilds int) {
	if wilds < f.combo.Field(b.ComboSize) && wilds <= b.MaxAlike {
		f.shapes = append(f.shapes, shape{f.combo, last, int8(wilds) + allWild*int8(truth(f.plain)), f.suit})
	}
}
