package engine

import (
	"context"
	"slices"
	"sync"

	b "github.com/baize-games/baize/rules/bytecode"
)

// Hindsight tells whether the latest steps of a match have shown anything, for a
// caller that would undo them. It goes by the rules and by what everyone saw, so its
// answers give nothing away: a die that might have been rolled in secret counts as
// rolled. It is safe to share.
//
// What rules work out from secrets, such as "hit" or "miss", is left to [Memory.Foresaw].
type Hindsight struct {
	flow
	hushes  map[*b.Prompt]func() bool // whether an answer can lead to something hushed
	secrets bool
}

// Hindsight studies the game's rules, the first time that it is called.
func (g *Game) Hindsight() *Hindsight { return g.hindsight() }

func (g *Game) newHindsight() *Hindsight {
	p := g.program
	h := &Hindsight{flow: newFlow(p), hushes: map[*b.Prompt]func() bool{}}
	for i := range p.Prompts {
		h.hushes[&p.Prompts[i]] = sync.OnceValue(func() bool { return h.mayHush(&p.Prompts[i]) })
	}
	chancy := false
	for _, in := range p.Code {
		h.secrets, chancy = h.secrets || h.confides(in), chancy || in.Op == b.Roll || in.Op == b.Shuffle
	}
	private := func(viewers b.Viewers) bool { return viewers != 0 && viewers != b.Everyone }
	owned := func(v b.Variable) bool { return private(v.Viewers) }
	// A prompt's fields are for one player, and can tell them of what chance has hidden.
	telling := func(prompt b.Prompt) bool { return prompt.Secret || chancy && len(prompt.Fields) > 0 }
	h.secrets = h.secrets || slices.ContainsFunc(p.Variables, owned) ||
		slices.ContainsFunc(p.Zones, func(z b.Zone) bool { return private(z.Viewers) }) ||
		slices.ContainsFunc(p.Prompts, telling)
	return h
}

// Hints reports whether a step's move can hint at a secret of its maker's, as a bid
// or a fold does: others were told of it, and the game lets players know different things.
func (h *Hindsight) Hints(s *State, step int) bool {
	return h.secrets && !s.history.steps[step].prompt.Secret
}

// Shows reports whether the steps from a move on have shuffled or shown a card, or may
// have rolled a die or told someone something in private. The mover's own cards do not
// count in that first step, as they are theirs to show.
func (h *Hindsight) Shows(s *State, from int) bool {
	for n := from; n < len(s.history.steps); n++ {
		st := &s.history.steps[n]
		for _, e := range s.history.eventsOf(n) {
			if e.kind == announced || e.viewers != b.Everyone {
				continue
			}
			source, shownTo := &h.program.Zones[e.from], h.program.Zones[e.to].Viewers
			if e.kind == revealed {
				shownTo = b.Everyone
			}
			own := n == from && Seat(source.Owner) == st.seat() && st.seat().among(source.Viewers)
			if e.kind == shuffled || shownTo&^source.Viewers != 0 && !own {
				return true
			}
		}
		if st.prompt != nil && h.hushes[st.prompt]() {
			return true
		}
	}
	return false
}

// confides reports whether an instruction shows or tells something to some players only.
func (h *Hindsight) confides(in b.Instruction) bool {
	public := func(viewers b.Reg) bool { return h.program.Registers[viewers] == int64(b.Everyone) }
	return in.Op == b.Reveal && !public(in.B) || in.Op == b.Announce && !public(h.program.Announcements[in.A].Viewers)
}

// mayHush reports whether the rules can roll or confide between a prompt and the next,
// whichever way their conditions go.
func (h *Hindsight) mayHush(prompt *b.Prompt) bool {
	// Everyone sees a shuffle, and the next deal's dice bar no ordinary play.
	stops := func(in b.Instruction) bool { return in.Op == b.Ask || in.Op == b.Shuffle }
	hushed := func(in b.Instruction) bool { return in.Op == b.Roll || h.confides(in) }
	return h.reaches(h.after(prompt), hushed, stops)
}

// Foresaw tries at least leastWorlds and, while they come cheaply, up to mostWorlds. Every
// so often it searches afresh, as worlds in a row are alike.
const (
	leastWorlds, mostWorlds = 256, 16_384
	worldsPerSearch         = 64
	foresightWork           = 8_000_000
)

// Foresaw reports whether the seat could have told how the steps from a move on would
// look, given only their moves. If so, they have taught it nothing else.
//
// It makes those moves in worlds that fit what the seat knew before, so it can overlook
// an outcome that nearly all of them share, which says correspondingly little. The answer
// follows from the memory alone, and is the same every time. It uses the memory up.
func (m *Memory) Foresaw(ctx context.Context, from int) (bool, error) {
	scenes, random := m.scenes, NewRandom(uint64(from), 0)
	m.scenes = scenes[:from]
	trial := newWorld(m.again.game, m.seat)
	trial.scenes, trial.random, trial.plans = scenes, random, make([]plan, len(scenes))
	for n := 0; n < leastWorlds || n < mostWorlds && m.Work()+trial.state.work < foresightWork; n++ {
		if n%worldsPerSearch == 0 && m.world != nil {
			m.work, m.world = m.Work(), nil
		}
		sample, err := m.Sample(ctx, random)
		if err != nil {
			return false, err
		}
		copy(trial.state.regs, sample.regs)
		trial.state.progress = sample.progress
		if trial.surprises(from) {
			return false, nil
		}
	}
	return true, nil
}

// surprises plays on from a step, and reports whether that looks otherwise than the scenes.
func (w *world) surprises(from int) bool {
	clear(w.plans[from:])
	first := &w.scenes[from]
	if w.plan = &w.plans[from]; first.mover != w.seat && !w.guess(first) {
		return false // the mover lacks the cards here; that they have them is theirs to show
	}
	for step := from; step < len(w.scenes); step++ {
		if w.play(step) != nil {
			return true
		}
	}
	return false
}
