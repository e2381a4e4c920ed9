package engine

import (
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
)

// What is in this file heeds no secret. It is for an author who is trying their own
// rules, and never for a player.

// Place returns where in the rules the match waits, or where it met its fault. It is
// zero once the match has ended in any other way.
func (s *State) Place() rules.Place {
	switch {
	case s.fault != nil:
		return s.fault.At
	case s.over:
		return rules.Place{}
	}
	origin := s.program.Origins[s.resume-1]
	for origin.At == (rules.Place{}) && origin.Return != 0 {
		origin = s.program.Origins[s.regs[origin.Return]-1]
	}
	return origin.At
}

// A Frame is a function that has been called and has not returned, with those of its own
// variables that surely have a value.
type Frame struct {
	Function  rules.Place
	Variables []Value
}

// Frames returns the function in which the match waits, and then its callers.
func (s *State) Frames() (frames []Frame) {
	if s.over {
		return nil
	}
	for origin := s.program.Origins[s.resume-1]; origin.Return != 0; origin = s.program.Origins[s.regs[origin.Return]-1] {
		// The scope goes on into those of the functions in which this one was inlined.
		var values []Value
		seen := map[string]bool{}
		for n := origin.Scope; n != 0; {
			scope := &s.program.Inspection.Scopes[n-1]
			if n = scope.Outer; scope.Function != nil {
				slices.Reverse(values)
				frames, values = append(frames, Frame{*scope.Function, values}), nil
				clear(seen)
			} else if !seen[scope.Variable.Name] {
				values, seen[scope.Variable.Name] = append(values, s.value(&scope.Variable)), true
			}
		}
	}
	return frames
}

// CardHolders returns the variables that hold cards, which no view has.
func (s *State) CardHolders() (variables []Variable) {
	for _, v := range s.program.Inspection.CardHolders {
		variables = append(variables, Variable{Value: s.value(&v), Owner: Seat(v.Owner), Team: v.Team})
	}
	return variables
}

// Marks returns those of a card's own variables that are not as they started.
func (s *State) Marks(card Card) (values []Value) {
	for _, field := range s.program.Inspection.OfCards {
		v := field.Of(int(card))
		if end := v.Reg + field.Slot.Stride; !slices.Equal(s.regs[v.Reg:end], s.game.initial[v.Reg:end]) {
			values = append(values, s.value(&v))
		}
	}
	return values
}

// Show returns a card as those who see it do.
func (s *State) Show(card Card) CardView { return s.showCards([]Card{card}, true)[0] }

// HasDice reports whether the rules have a roll in them.
func (g *Game) HasDice() bool {
	return slices.ContainsFunc(g.program.Code, func(in b.Instruction) bool { return in.Op == b.Roll })
}

// A Holding is a zone with its cards, in its order if it keeps one.
type Holding struct {
	ZoneName
	Hand  bool // it has no order
	Cards []Card
}

// Holdings returns where every card lies.
func (s *State) Holdings() []Holding {
	holdings := make([]Holding, len(s.program.Zones))
	for i, zone := range s.program.Zones {
		holdings[i] = Holding{s.zoneName(i), zone.Hand, s.appendCards(nil, i)}
	}
	return holdings
}

// Labelled returns the value with a label, among those that a seat's open prompt offers
// for a parameter of an action.
func (s *State) Labelled(seat Seat, action, parameter, label string) (value int64, found bool) {
	if !s.awaited.Has(seat) {
		return 0, false
	}
	for _, a := range s.prompt.Actions {
		for i := range a.Parameters {
			if p := &a.Parameters[i]; a.Name == action && p.Name == parameter && !p.IsRange() {
				return s.labelled(p, seat, label)
			}
		}
	}
	return 0, false
}

func (s *State) labelled(p *b.Parameter, seat Seat, label string) (value int64, found bool) {
	for n, last := s.bounds(p, seat); n <= last; n++ {
		if value := s.valueAt(p, seat, n); s.game.parameterValue(p, value).Label == label {
			return value, true
		}
	}
	return 0, false
}
