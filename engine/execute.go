package engine

import (
	"math"
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
)

// execute carries out the instructions that are too long or too rare for sprint.
func (s *State) execute(in *b.Instruction) (cost int, t trap) {
	r := s.regs
	switch in.Op {
	case b.LoadList, b.StoreList:
		row := r[in.C] * int64(in.N)
		switch {
		case row < 0:
			return 0, trapNone
		case in.Op == b.LoadList:
			return copyList(r[in.A:], r[int64(in.B)+row:]), noTrap
		}
		return copyList(r[int64(in.A)+row:], r[in.B:]), noTrap
	case b.Replace:
		items, i := s.items(in.A), r[in.C]
		if uint64(i) >= uint64(len(items)) {
			s.trapped.got, s.trapped.room = i, int64(len(items))
			return 0, trapIndex
		}
		s.lookAtAll(in.A)
		items[i] = r[in.B]
	case b.Slice:
		s.lookAtAll(in.B)
		kept := rules.Slice(s.items(in.B), r[in.C], r[in.C+1])
		r[in.A+b.ListLength], r[in.A+b.ListWatched] = int64(len(kept)), 0
		return copy(r[in.A+b.ListItems:], kept) / wordsPerStep, noTrap
	case b.Tabulate:
		copyRow(s.program.Tables, r, int(in.A)+int(r[in.C])*int(in.N), int(in.B), int(in.N))
	case b.Divide:
		r[in.A], t = divide(r[in.B], r[in.C])
	case b.Modulo:
		if r[in.C] == 0 {
			return 0, trapZeroDivisor
		}
		r[in.A] = modulo(r[in.B], r[in.C])
	case b.Onward:
		if r[in.B] < 0 {
			return 0, trapNone
		}
		r[in.A] = s.onward(r[in.B], r[in.C])
	case b.Roll:
		r[in.A], t = s.roll(r[in.B])
	case b.Announce:
		if s.recording() {
			s.history.noteAnnouncement(s, in.A)
		}
		t = s.recorded()
	case b.Form, b.Partition:
		return s.meld(in)
	case b.Beats:
		r[in.A] = truth(b.Combo(r[in.B]).Beats(b.Combo(r[in.C])))
	case b.Unique:
		kept, cost := dropRepeats(s.items(in.A))
		r[in.A+b.ListLength] = int64(kept)
		return cost, noTrap
	case b.Sort:
		return sortByKeys(s.items(in.A), s.items(in.B), in.N == 1) / wordsPerStep, noTrap
	case b.Win:
		if r[in.A] < 0 {
			return 0, trapNone
		}
		r[s.program.Winners] |= 1 << r[in.A]
	case b.Fail:
		s.trapped.got = r[in.A]
		return 0, trapFail
	default:
		return s.handleCards(in)
	}
	return 0, t
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func copyList(to, from []int64) (cost int) {
	return copy(to, from[:b.ListItems+from[b.ListLength]]) / wordsPerStep
}

// lookAtAll notes that every item of a list is read, in order.
func (s *State) lookAtAll(list b.Reg) {
	if s.regs[list+b.ListWatched] != 0 {
		s.search.saw.note(s.regs[list+b.ListLength]-1, false)
	}
}

func (s *State) subset(in *b.Instruction) bool {
	if in.N == 1 {
		return s.set(in.C).firstSubset(s.set(in.B), s.regs[int(in.C)+s.program.Words])
	}
	return s.set(in.C).nextSubset(s.set(in.B))
}

// playing returns the seats that are not out.
func (s *State) playing() Seats {
	seats := Seats(1)<<s.program.Players - 1
	for seat := 0; s.program.Out != 0 && seat < s.program.Players; seat++ {
		seats &^= Seats(s.regs[int(s.program.Out)+seat]) << seat
	}
	return seats
}

// onward counts seats that are not out, in either direction. It gives None if all are.
func (s *State) onward(seat, by int64) int64 {
	playing := s.playing()
	switch {
	case by == 0:
		return seat
	case playing == 0:
		return b.None
	}
	// Among those playing, a seat that is out stands between two places.
	place := int64((playing & (1<<seat - 1)).Len())
	if by > 0 && !playing.Has(Seat(seat)) {
		by--
	}
	n := int64(playing.Len())
	return int64(cardSet{int64(playing)}.nth(int(rotate(place%n, by, n))))
}

func divide(x, y int64) (int64, trap) {
	switch {
	case y == 0:
		return 0, trapZeroDivisor
	case x == math.MinInt64 && y == -1:
		return 0, trapOverflow
	case x%y != 0 && (x < 0) != (y < 0):
		return x/y - 1, noTrap
	}
	return x / y, noTrap
}

func modulo(x, y int64) int64 {
	rest := x % y
	if rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return rest
}

func rotate(seat, by, players int64) int64 {
	if uint64(by) >= uint64(players) { // rare, and dividing is slow
		by = modulo(by, players)
	}
	if seat += by; seat >= players {
		seat -= players
	}
	return seat
}

// dropRepeats moves the first of each value to the front, and returns how many there are.
func dropRepeats(items []int64) (kept, cost int) {
	for _, item := range items {
		if cost += 1 + kept/2; !slices.Contains(items[:kept], item) {
			items[kept] = item
			kept++
		}
	}
	return kept, cost
}

// sortByKeys is an insertion sort, which is stable and suits a hand of cards. It
// returns how many items it shifted.
func sortByKeys(items, keys []int64, downwards bool) (shifted int) {
	for i := 1; i < len(items); i++ {
		item, key, j := items[i], keys[i], i
		for ; j > 0 && keys[j-1] != key && (keys[j-1] < key) == downwards; j-- {
			items[j], keys[j] = items[j-1], keys[j-1]
		}
		items[j], keys[j] = item, key
		shifted += i - j
	}
	return shifted
}
