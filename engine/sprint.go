package engine

import (
	"math/bits"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
)

// sprint carries out instructions until one traps or is left to run, and returns the
// position after that one. It makes no call, so its loop keeps everything in machine
// registers; each function that it names is small enough to be inlined.
//
// Meanwhile s.steps holds the steps that are left plus the position, so that only a jump
// has to change it.
func (s *State) sprint(start int32) (int32, trap) {
	code, r := s.program.Code, slices.Clip(s.regs)
	s.steps += int(start)
	for pc := int(start); ; pc++ {
		in := &code[pc]
		A, B, C := int(uint32(in.A)), int(uint32(in.B)), int(uint32(in.C))
		switch in.Op {
		case b.Move:
			r[A] = r[B]
		case b.Copy:
			copyRow(r, r, A, B, C)
			s.steps -= int(uint32(C) / wordsPerStep)
		case b.CopyList:
			width := b.ListItems + int(r[B+b.ListLength])
			copyRow(r, r, A, B, width)
			s.steps -= int(uint(width) / wordsPerStep)
		case b.Load:
			if r[C] < 0 {
				return s.pause(pc, trapNone)
			}
			r[A] = r[B+int(r[C])]
		case b.Store:
			if r[C] < 0 {
				return s.pause(pc, trapNone)
			}
			r[A+int(r[C])] = r[B]
		case b.Lookup:
			if r[C] < 0 {
				return s.pause(pc, trapNone)
			}
			r[A] = s.program.Tables[B+int(r[C])]
		case b.Mask:
			r[A] = s.program.Tables[B+int(r[C])+1]
		case b.LoadWide:
			row := int(r[C])
			if row < 0 {
				return s.pause(pc, trapNone)
			}
			copyRow(r, r, A, B+row*int(in.N), int(in.N))
			s.steps -= int(uint16(in.N) / wordsPerStep)
		case b.StoreWide:
			row := int(r[C])
			if row < 0 {
				return s.pause(pc, trapNone)
			}
			copyRow(r, r, A+row*int(in.N), B, int(in.N))
			s.steps -= int(uint16(in.N) / wordsPerStep)
		case b.LookupWide:
			row := int(r[C])
			if row < 0 {
				return s.pause(pc, trapNone)
			}
			copyRow(r, s.program.Tables, A, B+row*int(in.N), int(in.N))
		case b.MaskWide:
			copyRow(r, s.program.Tables, A, B+int(r[C]+1)*int(in.N), int(in.N))
		case b.Present:
			if r[A] < 0 {
				return s.pause(pc, trapNone)
			}

		case b.Add:
			x, y := r[B], r[C]
			if (x^(x+y))&(y^(x+y)) < 0 {
				return s.pause(pc, trapOverflow)
			}
			r[A] = x + y
		case b.Subtract:
			x, y := r[B], r[C]
			if (x^y)&(x^(x-y)) < 0 {
				return s.pause(pc, trapOverflow)
			}
			r[A] = x - y
		case b.Multiply:
			x, y := r[B], r[C]
			high, _ := bits.Mul64(uint64(x), uint64(y))
			if int64(high)-(x>>63&y)-(y>>63&x) != x*y>>63 {
				return s.pause(pc, trapOverflow)
			}
			r[A] = x * y
		case b.Shift:
			r[A] = r[B] >> (C & 63)
		case b.FieldOf:
			if r[B] < 0 {
				return s.pause(pc, trapNone)
			}
			r[A] = int64(b.Combo(r[B]).Field(C & 63))
		case b.Either:
			r[A] = r[B+int(truth(r[C] != int64(in.N)))]
		case b.Least:
			if x, y := r[B], r[C]; in.N == 1 {
				r[A] = max(x, y)
			} else {
				r[A] = min(x, y)
			}
		case b.Same:
			r[A] = truth(r[B] == r[C])
		case b.Differ:
			r[A] = truth(r[B] != r[C])
		case b.Rotate:
			if r[B] < 0 {
				return s.pause(pc, trapNone)
			}
			r[A] = rotate(r[B], r[C], int64(s.program.Players))

		case b.And:
			r[A] = r[B] & r[C]
		case b.Or:
			r[A] = r[B] | r[C]
		case b.AndNot:
			r[A] = r[B] &^ r[C]
		case b.Count:
			var n uint64
			for _, word := range r[B:][:s.program.Words] {
				n += runningCounts(uint64(word)) >> 56 // OnesCount64 has a call, for processors that lack the instruction
			}
			r[A] = int64(n)
		case b.Include:
			if r[B] < 0 {
				return s.pause(pc, trapNone)
			}
			cardSet(r[A:]).add(Card(r[B]))

		case b.Item:
			i, length := r[C], r[B+b.ListLength]
			if uint64(i) >= uint64(length) {
				s.trapped.got, s.trapped.room = i, length
				return s.pause(pc, trapIndex)
			}
			if r[B+b.ListWatched] != 0 {
				s.search.saw.note(i, in.N == 1)
			}
			r[A] = r[B+b.ListItems+int(i)]
		case b.Append:
			length := r[A+b.ListLength]
			if length == int64(C) {
				s.trapped.room = length
				return s.pause(pc, trapFullList)
			}
			r[A+b.ListItems+int(length)] = r[B]
			r[A+b.ListLength]++

		case b.Jump:
			goto jump
		case b.JumpEq:
			if r[B] == r[C] {
				goto jump
			}
		case b.JumpNe:
			if r[B] != r[C] {
				goto jump
			}
		case b.JumpLt:
			if r[B] < r[C] {
				goto jump
			}
		case b.JumpLe:
			if r[B] <= r[C] {
				goto jump
			}
		case b.JumpHas, b.JumpLacks:
			card := r[C]
			if has := card >= 0 && cardSet(r[B:]).has(Card(card)); has == (in.Op == b.JumpHas) {
				goto jump
			}
		case b.JumpIn:
			found, items := false, r[B+b.ListItems:][:r[B+b.ListLength]]
			for _, item := range items {
				found = found || item == r[C]
			}
			if r[B+b.ListWatched] != 0 {
				s.search.saw.note(0, true)
			}
			if s.steps -= len(items) / 2; found == (in.N == 0) {
				goto jump
			}

		case b.NextNumber:
			if r[B]++; r[B] < r[C] {
				goto round
			}
		case b.NextItem:
			if i := r[C]; i < r[B+b.ListLength] {
				if r[B+b.ListWatched] != 0 {
					s.search.saw.note(i, in.N == 1)
				}
				r[C], r[C+1] = i+1, r[B+b.ListItems+int(i)]
				goto round
			}
		case b.NextCard:
			if card, ok := cardSet(r[B:][:s.program.Words]).take(); ok {
				r[C] = card
				goto round
			}
		case b.Call:
			r[B] = int64(pc + 1)
			goto round
		case b.Loop:
			goto round
		case b.Return:
			A = int(r[A])
			goto jump
		default:
			return s.pause(pc, noTrap)
		}
		continue
	round:
		if s.steps-pc <= lastSteps {
			return s.pause(pc, noTrap)
		}
	jump:
		s.steps += A - 1 - pc
		pc = A - 1
	}
}

func (s *State) pause(pc int, t trap) (int32, trap) {
	s.steps -= pc + 1
	return int32(pc + 1), t
}

// copyRow is copy for rows of a few registers, and makes no call.
func copyRow(to, from []int64, at, start, width int) {
	to[at] = from[start]
	for i := 1; i < width; i++ {
		to[at+i] = from[start+i]
	}
}
