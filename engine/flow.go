package engine

import b "github.com/baize-games/baize/rules/bytecode"

// A flow tells where a program can go, whichever way its conditions turn out.
type flow struct {
	program *b.Program
	returns map[b.Reg][]int32   // where each function is called from, by its return register
	asks    map[*b.Prompt]int32 // where each prompt is opened
}

func newFlow(p *b.Program) flow {
	f := flow{p, map[b.Reg][]int32{}, map[*b.Prompt]int32{}}
	for pc, in := range p.Code {
		switch in.Op {
		case b.Call:
			f.returns[in.B] = append(f.returns[in.B], int32(pc)+1)
		case b.Ask:
			f.asks[&p.Prompts[in.A]] = int32(pc)
		}
	}
	return f
}

// after returns the position that follows the opening of a prompt.
func (f flow) after(prompt *b.Prompt) int32 { return f.asks[prompt] + 1 }

// reaches reports whether a sought instruction can be got to without passing one that stops.
func (f flow) reaches(from int32, sought, stops func(b.Instruction) bool) bool {
	code := f.program.Code
	visited := make([]bool, len(code))
	for next := []int32{from}; len(next) > 0; {
		pc := next[len(next)-1]
		if next = next[:len(next)-1]; sought(code[pc]) {
			return true
		} else if !visited[pc] && !stops(code[pc]) {
			visited[pc], next = true, f.appendSuccessors(next, pc)
		}
	}
	return false
}

// appendSuccessors adds the positions that can come right after one.
func (f flow) appendSuccessors(next []int32, pc int32) []int32 {
	switch in := f.program.Code[pc]; in.Op {
	case b.End, b.Fail, b.Halt:
		return next
	case b.Jump, b.Loop, b.Call:
		return append(next, in.A)
	case b.Return:
		return append(next, f.returns[in.A]...)
	case b.Trial: // whose body leaves no trace
		return append(next, in.A, in.B)
	default:
		if b.Jump < in.Op && in.Op < b.Call {
			next = append(next, in.A)
		}
		return append(next, pc+1)
	}
}

// constant returns what a register holds, if that never changes.
func (g *Game) constant(at b.Reg) (value int64, is bool) {
	return g.initial[at], g.program.Lasting <= at && at < g.program.Fixed
}

// RollingActions returns the names of the actions that a roll may follow before the next
// prompt. It can name too many, but never too few.
func (g *Game) RollingActions() map[string]bool {
	f, rolling := newFlow(g.program), map[string]bool{}
	rolls := func(in b.Instruction) bool { return in.Op == b.Roll }
	waits := func(in b.Instruction) bool { return in.Op == b.Ask && in.N == 1 }
	for prompt := range f.asks {
		for i, action := range prompt.Actions {
			if !rolling[action.Name] && f.reaches(g.branch(f.after(prompt), prompt, i), rolls, waits) {
				rolling[action.Name] = true
			}
		}
	}
	return rolling
}

// branch follows the tests of which action was taken, as far as they begin the code after a prompt.
func (g *Game) branch(pc int32, prompt *b.Prompt, action int) int32 {
	for {
		in := g.program.Code[pc]
		if in.Op != b.JumpEq && in.Op != b.JumpNe || in.B != prompt.Answer {
			return pc
		}
		switch other, known := g.constant(in.C); {
		case !known:
			return pc
		case (other == int64(action)) == (in.Op == b.JumpEq):
			pc = in.A
		default:
			pc++
		}
	}
}
