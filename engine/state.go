package engine

import (
	"slices"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
)

// A State is one match at one moment.
type State struct {
	game    *Game
	program *bytecode.Program
	chance  Chance
	history *history // nil in a playout

	// regs and progress are the whole match.
	regs []int64
	progress

	// The rest is working space, reused so that moves allocate nothing.
	steps   int     // left for this move
	work    int64   // in all; see Work
	trapped trapped // details of the latest trap
	trying  int     // depth of trials and looks ahead, which leave no trace
	saved   []int64 // a stack of registers to go back to
	moving  []Card
	dice    []int64 // not yet used, of those that came with the move
	melder  *melder // nil until the rules ask about combos
	choice  Choice
	search  search

	borrowed *pad // during a Glimpse
}

// progress is what a state holds outside its registers.
type progress struct {
	resume   int32            // where the rules go on once no prompt is open
	prompt   *bytecode.Prompt // the one that is open
	awaited  Seats
	over     bool
	fault    *Fault
	moves    int
	shuffles int
	rolls    int
	opened   int32                 // prompts opened so far
	promptID [rules.MaxSeats]int32 // for each awaited seat
}

// Start begins a live match and runs it to its first prompt. Like any state, it
// may be over at once, if the rules end or fault without asking.
func Start(g *Game, secret Secret) *State { return begin(g, secret, newHistory(g, secret)) }

// Rehearse is Start for tests and scenarios: the caller decides the chance,
// and card ids are not secret.
func Rehearse(g *Game, chance Chance) *State { return begin(g, chance, newHistory(g, Secret{})) }

// Playout begins a match that keeps no record and so plays quickest. It has no
// log, history or card ids, and cannot be resampled.
func Playout(g *Game, chance Chance) *State { return begin(g, chance, nil) }

func begin(g *Game, chance Chance, h *history) *State {
	s := &State{game: g, program: g.program, chance: chance, history: h, regs: make([]int64, len(g.initial))}
	s.Restart()
	return s
}

// Restart begins a new match in the same memory.
func (s *State) Restart() {
	copy(s.regs, s.game.initial)
	s.progress = progress{}
	if s.history != nil {
		s.history.restart()
	}
	s.steps = MaxSteps
	if trap := s.charged(s.run(s.program.Main)); trap != noTrap {
		s.abort(s.explain(trap))
	} else if s.history != nil {
		if fault := s.deadlock(); fault != nil {
			s.abort(fault)
		}
	}
}

// Fork returns a playout that goes on from here with its own chance. It holds
// everything that is hidden: give bots [State.Resample] instead.
func (s *State) Fork(chance Chance) *State {
	return &State{game: s.game, program: s.program, chance: chance, regs: slices.Clone(s.regs), progress: s.progress}
}

// Awaited returns the seats that have an open prompt. It is empty exactly when
// the match is over.
func (s *State) Awaited() Seats { return s.awaited }

// PromptID returns the number of the prompt that a seat has open, or 0. No two
// prompts of a match have the same number.
func (s *State) PromptID(seat Seat) int {
	if !s.awaited.Has(seat) {
		return 0
	}
	return int(s.promptID[seat])
}

// Moves returns how many moves have been made.
func (s *State) Moves() int { return s.moves }

// Fault returns why the match was aborted, or nil.
func (s *State) Fault() *Fault { return s.fault }

func (s *State) abort(fault *Fault) {
	s.over, s.awaited, s.fault = true, 0, fault
}

// save pushes the first n registers, for restore to pop.
func (s *State) save(n int) { s.saved = append(s.saved, s.regs[:n]...) }

func (s *State) restore(n int) {
	copy(s.regs, s.saved[len(s.saved)-n:])
	s.discard(n)
}

func (s *State) discard(n int) { s.saved = s.saved[:len(s.saved)-n] }

func (s *State) set(at bytecode.Reg) cardSet { return s.regs[at : int(at)+s.program.Words] }

func (s *State) items(list bytecode.Reg) []int64 {
	return s.regs[list+bytecode.ListItems:][:s.regs[list+bytecode.ListLength]]
}

func (s *State) slot(slot bytecode.Slot, seat Seat) int64 { return s.regs[slot.Of(int(seat))] }
