package compile

import b "github.com/baize-games/baize/rules/bytecode"

// A label stands for a position until the program is linked.
type label = int32

// A section is a run of code that can be placed anywhere.
type section []line

// A line is an instruction or, if it is a mark, the position of the label in A.
type line struct {
	b.Instruction
	origin b.Origin
	isMark bool
}

type assembler struct {
	code   section
	aside  section // goes after the code; nothing runs into it
	origin b.Origin
	labels int32
}

func (a *assembler) label() label {
	a.labels++
	return a.labels - 1
}

func (a *assembler) mark(l label) {
	a.code = append(a.code, line{A: l, isMark: true})
}

// here returns a label for the next instruction.
func (a *assembler) here() label {
	l := a.label()
	a.mark(l)
	return l
}

// emit adds an instruction with its operands a, b, c and n, as far as it has them.
func (a *assembler) emit(op b.Op, operands ...int32) {
	var all [4]int32
	if copy(all[:], operands); b.Load <= op && op <= b.Mask && all[3] != 1 {
		op += b.LoadWide - b.Load
	}
	if last := len(a.code) - 1; op == b.Jump && last >= 0 && !a.code[last].isMark && a.code[last].Op == b.Jump {
		return // nothing could get to it
	}
	a.code = append(a.code, line{b.Instruction{Op: op, A: all[0], B: all[1], C: all[2], N: int16(all[3])}, a.origin, false})
}

// apart returns the code that write emits, which is left out of the current code.
func (a *assembler) apart(write func()) section {
	outer := a.code
	a.code = nil
	write()
	written := a.code
	a.code = outer
	return written
}

// link gives the program its code, and turns labels into positions.
func (a *assembler) link(p *b.Program, entries ...*label) {
	lines := append(a.code, a.aside...)
	shorten(lines, a.labels)
	positions := make([]int32, a.labels)
	p.Code, p.Origins = make([]b.Instruction, 0, len(lines)), make([]b.Origin, 0, len(lines))
	for i, line := range lines {
		if line.isMark {
			positions[line.A] = int32(len(p.Code))
		} else if line.Op != b.Jump || !leadsTo(lines[i+1:], line.A) {
			p.Code, p.Origins = append(p.Code, line.Instruction), append(p.Origins, line.origin)
		}
	}
	for i := range p.Code {
		if in := &p.Code[i]; in.Op == b.Trial {
			entries = append(entries, &in.A, &in.B)
		} else if b.Jump <= in.Op && in.Op <= b.Call {
			entries = append(entries, &in.A)
		}
	}
	for n, prompt := range p.Prompts {
		entries = append(entries, &p.Prompts[n].Entry)
		for _, action := range prompt.Actions {
			for i := range action.Conditions {
				entries = append(entries, &action.Conditions[i].Entry)
			}
		}
	}
	for _, entry := range entries {
		*entry = positions[*entry]
	}
}

// leadsTo reports whether a label stands before the first instruction of some code.
func leadsTo(code section, l label) bool {
	for i := 0; i < min(len(code), mostHops) && code[i].isMark; i++ {
		if code[i].A == l {
			return true
		}
	}
	return false
}

const mostHops = 16

// shorten sends a jump that lands on another straight on, and has one that lands on a
// return, loop or halt do that itself.
func shorten(code section, labels int32) {
	targets := make([]*line, labels)
	var next *line
	for i := len(code) - 1; i >= 0; i-- {
		if code[i].isMark {
			targets[code[i].A] = next
		} else {
			next = &code[i]
		}
	}
	for i := range code {
		in := &code[i]
		for hops := 0; !in.isMark && b.Jump <= in.Op && in.Op <= b.JumpIn && hops < mostHops; hops++ {
			if target := targets[in.A]; target.Op == b.Jump {
				in.A = target.A
			} else if in.Op == b.Jump && (target.Op == b.Return || target.Op == b.Loop || target.Op == b.Halt) {
				*in = *target
			}
		}
	}
}
