// Package kit works out what a game needs, besides its cards, to be played on paper.
//
// Rules declare their boards but not their pieces: a piece is whatever value a variable
// puts on a cell. So a few matches are played at random, and what they use is counted.
// The same game always gives the same kit.
package kit

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

const (
	trials = 24
	// budget bounds all the trials, in steps of the rules. Looking at a value is lookCost.
	budget   = 20_000_000
	lookCost = 20
	// maxMoves leaves some of the budget to other trials where random play goes on and on.
	maxMoves = 2000
	maxDice  = 12 // kinds, and of each kind
)

// A Kit is a game's things.
type Kit struct {
	// Zones, Boards and Variables have what everyone sees at the start of every match,
	// but for which cards lie where.
	Zones     []engine.ZoneView
	Boards    []engine.Board
	Variables []engine.Variable
	Pieces    []Piece
	Dice      []Dice
	Stack     int64 // the most chips that a variable starts with; 0 in a game with no chips
	FaceDown  bool  // some zone keeps its cards from someone
}

// Dice are as many of one kind as a move rolls.
type Dice struct {
	Sides int64
	Count int
}

// Of returns a game's kit. It is of no use if ctx has ended.
func Of(ctx context.Context, game *engine.Game) Kit {
	cup := &cup{Random: engine.NewRandom(1, 0), now: map[int64]int{}, most: map[int64]int{}}
	var kit Kit
	box, left := newBox(), int64(budget)
	// It takes two starts to tell what they have in common.
	for trial := 0; trial < trials && (trial < 2 || left > 0) && ctx.Err() == nil; trial++ {
		state := engine.Rehearse(game, cup)
		// One die at the start with a side for each player only says who goes first.
		if seats := int64(game.Players()); cup.now[seats] == 1 {
			delete(cup.now, seats)
		}
		kit.noteStart(state.View(engine.Spectator), trial == 0)
		var spent, looks int64
		for playing := true; playing; {
			cup.empty()
			if len(kit.Boards) > 0 {
				looks += box.count(state.View(engine.Referee))
			}
			spent = state.Work() + looks*lookCost
			playing = (len(kit.Boards) > 0 || game.HasDice()) && spent < left && advance(state, cup.Random)
		}
		left -= spent
	}
	kit.Pieces, kit.Dice = box.pieces(), cup.dice()
	return kit
}

// advance makes a random move, if there is one to make.
func advance(state *engine.State, random *engine.Random) bool {
	if state.Awaited() == 0 || state.Moves() >= maxMoves {
		return false
	}
	choice, fault := state.Choose(state.Next(random), random)
	return fault == nil && state.Apply(state.Move(choice)) == nil
}

// noteStart keeps what a match starts with, as far as those before it did too.
func (k *Kit) noteStart(start engine.View, first bool) {
	for i, zone := range start.Zones {
		start.Zones[i].Cards = nil
		k.FaceDown = k.FaceDown || zone.SeenBy != rules.Everyone
	}
	for _, v := range start.Variables {
		if v.Layout == "chips" && !v.List {
			k.Stack = max(k.Stack, v.Number, 1)
		}
	}
	if first {
		k.Zones, k.Boards, k.Variables = start.Zones, start.Boards, start.Variables
		return
	}
	k.Zones, k.Variables = common(k.Zones, start.Zones), common(k.Variables, start.Variables)
	for b, board := range k.Boards {
		for c := range board.Cells {
			board.Cells[c].Values = common(board.Cells[c].Values, start.Boards[b].Cells[c].Values)
		}
	}
}

// common returns those of some values that are among others, which are in the same order.
func common[T any](values, others []T) []T {
	return slices.DeleteFunc(values, func(v T) bool {
		i := slices.IndexFunc(others, func(other T) bool { return reflect.DeepEqual(v, other) })
		others = others[i+1:]
		return i < 0
	})
}

// A cup is chance that counts the dice that it rolls, by their sides.
type cup struct {
	*engine.Random
	now, most map[int64]int // in this move, and in any
}

func (c *cup) Roll(nth int, sides int64) int64 {
	c.now[sides]++
	return c.Random.Roll(nth, sides)
}

// empty ends a move.
func (c *cup) empty() {
	for sides, count := range c.now {
		c.most[sides] = max(c.most[sides], count)
	}
	clear(c.now)
}

func (c *cup) dice() (dice []Dice) {
	for _, sides := range slices.Sorted(maps.Keys(c.most)) {
		if sides > 1 && len(dice) < maxDice {
			dice = append(dice, Dice{sides, min(c.most[sides], maxDice)})
		}
	}
	return dice
}
