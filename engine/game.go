// Package engine plays compiled games. It does no I/O, reads no clock and has no
// randomness but what is handed in.
//
// A [Game] is shared by all its matches. A [State] is one match: a flat block of
// registers, stopped where the rules ask. [State.Apply] judges and makes a move,
// and [State.View] and [State.Step] are the only ways for a player to learn
// anything. Bots use the quicker [Choice] form of a move, on a state that they
// get from a [Memory].
//
// A State must be used by one goroutine at a time, even for reading: judging a
// move runs rules, in registers that the match has no further use for.
package engine

import (
	"slices"
	"sync"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
)

// Limits on a match. Passing one is a fault.
const (
	MaxSteps = 1_000_000 // instructions in one move
	MaxMoves = 100_000
	// maxRecorded bounds the memory of a match's history, in events, cards and values.
	maxRecorded = 2_000_000
)

// A Game is rules made ready for one number of players. It is safe to share.
type Game struct {
	program *bytecode.Program
	initial []int64 // the registers as every match starts
	faces   []Face
	// looks gives each card the first card with the same face.
	looks []Card
	twins bool // whether any two cards have the same face
	// inSight has the sets of the zones that each seat sees, its own first.
	inSight [rules.MaxSeats][]bytecode.Reg
	// These are worked out once, if at all.
	stamp     func() []byte // the fingerprint
	hindsight func() *Hindsight
}

// Load prepares a program. The error is a *[Fault] in its initial values.
func Load(program *bytecode.Program) (*Game, error) {
	g := &Game{program: program, initial: slices.Clone(program.Registers)}
	g.stamp, g.hindsight = sync.OnceValue(g.fingerprint), sync.OnceValue(g.newHindsight)
	g.drawFaces()
	g.findSights()
	s := &State{game: g, program: program, regs: g.initial}
	for card, declared := range program.Cards {
		s.put([]Card{Card(card)}, declared.Zone)
	}
	s.steps = prologueSteps
	if trap := s.run(program.Prologue); trap != noTrap {
		return nil, s.explain(trap)
	}
	return g, nil
}

func (g *Game) findSights() {
	p := g.program
	for seat := range Seat(p.Players) {
		var own, others []bytecode.Reg
		for i, zone := range p.Zones {
			switch set := p.Sets + bytecode.Reg(i*p.Words); {
			case !seat.among(zone.Viewers):
			case zone.Owner == int(seat):
				own = append(own, set)
			default:
				others = append(others, set)
			}
		}
		g.inSight[seat] = append(own, others...)
	}
}

// prologueSteps is generous, as the prologue works out tables for every card.
const prologueSteps = 20 * MaxSteps

// Players returns the number of seats.
func (g *Game) Players() int { return g.program.Players }

// Teams returns the number of teams, or 0. Seats join them in turn.
func (g *Game) Teams() int { return g.program.Teams }

// An Option is a choice that a room makes, with the labels of its values.
type Option = bytecode.Option

// Options returns the game's options as they were chosen. Do not change it.
func (g *Game) Options() []Option { return g.program.Options }

// Translation returns the texts and names that players see, in a language such as
// "zh", by their originals. Do not change it.
func (g *Game) Translation(language string) map[string]string {
	for _, t := range g.program.Translations {
		if t.Language == language {
			return t.Texts
		}
	}
	return nil
}

// HiddenZones returns the names of the zones that not everyone sees.
func (g *Game) HiddenZones() (names []string) {
	for _, zone := range g.program.Zones {
		if zone.Viewers != bytecode.Everyone {
			names = append(names, zone.Name)
		}
	}
	return slices.Compact(names)
}

// Faces returns the face of every card, indexed by [Card]. Do not change it.
func (g *Game) Faces() []Face { return g.faces }
