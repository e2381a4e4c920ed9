package effects

import (
	"slices"

	"github.com/baize-games/baize/effects/rng"
)

// A Priority says when a trigger fires: the lowest first, and equals in the order of adding.
type Priority int32

// The bands of priority. A trigger usually adds a little to one.
const (
	PriorityBegin Priority = 10000
	PriorityPre   Priority = 20000
	PriorityBody  Priority = 30000
	PriorityPost  Priority = 40000
	PriorityFinal Priority = 50000
)

// A queue is in firing order at all times.
type queue[ID comparable, T any] []queued[ID, T]

type queued[ID comparable, T any] struct {
	priority Priority
	id       ID
	fire     T
}

// add puts a trigger after all of no higher priority, or in the place of one with its priority and id.
func (q *queue[ID, T]) add(priority Priority, id ID, fire T) {
	list := *q
	end := len(list)
	for end > 0 && list[end-1].priority > priority {
		end--
	}
	for i := end - 1; i >= 0 && list[i].priority == priority; i-- {
		if list[i].id == id {
			list[i].fire = fire
			return
		}
	}
	*q = slices.Insert(list, end, queued[ID, T]{priority, id, fire})
}

// A TurnTrigger fires before a general's action.
type TurnTrigger struct {
	Priority Priority
	ID       string // a later trigger with this id and priority takes its place
	// Fire reports whether it did anything that the player should be told of.
	Fire func(s Subject, random *rng.Stream) (acted bool)
}

// A BattleTrigger fires for a unit, when it meets an opponent or in each phase.
// Its id is its priority, kind and source, together with that unit.
type BattleTrigger struct {
	Priority Priority
	Kind     string
	Source   Source
	Fire     func(u *Unit, random *rng.Stream) Flow
}

// A Source is the sort of thing that a battle trigger comes from. Triggers of one kind all fire if
// their sources differ.
type Source uint8

// The sources.
const (
	FromRules Source = iota
	FromTrait
	FromItem
	FromScenario
)

// Flow says whether a firing goes on after a battle trigger.
type Flow uint8

// The flows.
const (
	Continue Flow = iota
	Stop
)

// A BattleCaller orders and fires the triggers of both sides. The zero value is empty.
type BattleCaller struct {
	queue queue[battleID, func(*Unit, *rng.Stream) Flow]
}

type battleID struct {
	unit   *Unit
	source Source
	kind   string
}

// Add adds triggers that will fire for a unit.
func (c *BattleCaller) Add(u *Unit, triggers ...BattleTrigger) {
	for _, t := range triggers {
		c.queue.add(t.Priority, battleID{u, t.Source, t.Kind}, t.Fire)
	}
}

// Fire fires the triggers, until one says [Stop]. They stay, to be fired again.
func (c *BattleCaller) Fire(random *rng.Stream) {
	for i := range c.queue {
		if t := &c.queue[i]; t.fire(t.id.unit, random) == Stop {
			return
		}
	}
}

// Reset empties the caller, and keeps its memory.
func (c *BattleCaller) Reset() { c.queue = c.queue[:0] }

// A Unit is a general's troops or a wall, as modules see it during a battle.
type Unit struct {
	Stack    Stack // nil for a wall
	Attacker bool
	Opponent *Unit

	HP          int // crew, or what is left of the wall
	Phase       int // how many it has fought
	BonusPhases int

	// These are worked out for each opponent, after the init triggers.
	CriticalChance, AvoidChance float64

	// These are worked out anew in each phase, for the phase triggers to change.
	Power    float64
	Critical bool
	Avoids   bool
}

// IsWall reports whether the unit is a city's wall.
func (u *Unit) IsWall() bool { return u.Stack == nil }
