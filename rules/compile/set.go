package compile

import (
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// distinct reports whether a sequence is sure to hold cards, each at most once, so
// that as a set it loses only its order.
func distinct(e *typed.Expr) bool {
	return e.Type.Kind == typed.Cards || e.Op == typed.Contents || sifts(e)
}

// sifts reports whether e only picks out some of distinct cards, changing nothing.
func sifts(e *typed.Expr) bool {
	return e.Op == typed.Map && e.Args[2].Op == typed.Read && e.Args[2].Var == e.Var &&
		!e.Args[1].May(typed.Changes) && distinct(e.Args[0])
}

// set works out cards as a set, without needing any pile's order. The hint is as
// for value.
func (g *generator) set(e *typed.Expr, hint b.Reg) b.Reg {
	defer g.leave(g.enter(e))
	switch {
	case e.Op == typed.Contents:
		first := g.program.Sets + g.zones[e.Args[0].Type.Zone].first*g.words()
		return g.ofZone(first, e.Args[0], &typed.Type{Kind: typed.Cards}, hint)
	case e.Op == typed.Convert:
		return g.set(e.Args[0], hint)
	case e.Op == typed.Concat && !e.May(typed.Changes):
		first := g.own(g.asSet(e.Args[0]))
		return g.combine(b.Or, first, g.set(e.Args[1], anywhere), hint)
	case sifts(e):
		return g.narrow(g.set(e.Args[0], anywhere), e.Var, e.Args[1], hint)
	case e.Type.Kind == typed.Cards && e.Op != typed.Map:
		return g.value(e, hint)
	}
	set := g.emptySet()
	defer g.release(g.top)
	g.each(e, unordered, func(card b.Reg, _ loop) { g.emit(b.Include, set, card) })
	return set
}

func (g *generator) copySet(to, from b.Reg) { g.copy(to, from, &typed.Type{Kind: typed.Cards}) }

func (g *generator) emptySet() b.Reg {
	set := g.reserve(g.words())
	g.copySet(set, g.noCards())
	return set
}

// combine emits a bitwise operation on two sets.
func (g *generator) combine(op b.Op, x, y, hint b.Reg) b.Reg {
	result := g.target(hint, &typed.Type{Kind: typed.Cards})
	for word := range g.words() {
		g.emit(op, result+word, x+word, y+word)
	}
	return result
}

// narrow returns the cards v of a set that pass a test. Each part of the test is
// worked out only if some card gets to it, so it faults just when a loop would.
func (g *generator) narrow(set b.Reg, v *typed.Variable, test *typed.Expr, hint b.Reg) b.Reg {
	defer g.leave(g.enter(test))
	args := test.Args
	switch {
	case test.Op == typed.Const && test.Value != 0:
		return set
	case g.tabulates(test) && test.DependsOnlyOn(v):
		return g.combine(b.And, set, g.mask(test, v, test), hint)
	case test.Op == typed.And:
		return g.narrow(g.narrow(set, v, args[0], anywhere), v, args[1], hint)
	case test.Op == typed.Or:
		return g.narrowToEither(set, v, test, hint)
	case test.Op == typed.Not:
		return g.combine(b.AndNot, set, g.narrow(set, v, args[0], anywhere), hint)
	case !test.Inputs()[v]:
		return g.ifAny(set, hint, func(result b.Reg, none label) {
			g.branch(test, false, none)
			g.copySet(result, set)
		})
	case test.Op == typed.In && args[0].Op == typed.Read && distinct(args[1]) && !args[1].Inputs()[v]:
		return g.ifAny(set, hint, func(result b.Reg, _ label) { g.combine(b.And, set, g.set(args[1], anywhere), result) })
	}
	if key, table, ok := g.masks(v, test); ok {
		if key.Op == typed.Read && key.Type.Kind == typed.Enum { // which cannot fault
			return g.combine(b.And, set, g.maskAt(table, key), hint)
		}
		return g.ifAny(set, hint, func(result b.Reg, _ label) { g.combine(b.And, set, g.maskAt(table, key), result) })
	}
	if body := g.inlined(test); body != test {
		return g.narrow(set, v, body, hint)
	}
	return g.sift(set, v, test)
}

// narrowToEither is narrow for an or. If every side has a mask, it joins those. That could
// fault on a missing card that a loop would never get to, so then it goes side by side.
func (g *generator) narrowToEither(set b.Reg, v *typed.Variable, test *typed.Expr, hint b.Reg) b.Reg {
	sides := alternatives(test)
	inTurn := func(hint b.Reg) b.Reg {
		passed := g.narrow(set, v, sides[0], anywhere)
		for i, side := range sides[1:] {
			more, to := g.narrow(g.combine(b.AndNot, set, passed, anywhere), v, side, anywhere), anywhere
			if i == len(sides)-2 {
				to = hint
			}
			passed = g.combine(b.Or, passed, more, to)
		}
		return passed
	}
	var cards []b.Reg
	masks := make([]func() b.Reg, len(sides))
	for i, side := range sides {
		if g.tabulates(side) && side.DependsOnlyOn(v) {
			masks[i] = func() b.Reg { return g.mask(side, v, side) }
			continue
		}
		key, table, ok := g.masks(v, side)
		if !ok {
			return inTurn(hint)
		}
		if source := cardOf(key); source != nil {
			cards = append(cards, g.value(source, anywhere))
		} else if key.Op != typed.Read {
			return inTurn(hint)
		}
		masks[i] = func() b.Reg { return g.maskAt(table, key) }
	}

	result, missing, done := g.target(hint, &typed.Type{Kind: typed.Cards}), g.label(), g.label()
	defer g.release(g.top)
	for _, card := range cards {
		g.emit(b.JumpLt, missing, card, g.constant(0))
	}
	joined := masks[0]()
	for _, mask := range masks[1:] {
		joined = g.combine(b.Or, joined, mask(), anywhere)
	}
	g.combine(b.And, set, joined, result)
	if g.mark(done); cards != nil {
		written := g.apart(func() {
			g.mark(missing)
			inTurn(result)
			g.emit(b.Jump, done)
		})
		g.aside = append(g.aside, written...)
	}
	return result
}

// alternatives returns the sides of a chain of ors.
func alternatives(test *typed.Expr) []*typed.Expr {
	if test.Op != typed.Or {
		return []*typed.Expr{test}
	}
	return append(alternatives(test.Args[0]), alternatives(test.Args[1])...)
}

// cardOf returns the variable that a key is, or is a property of, if that holds a card.
func cardOf(key *typed.Expr) *typed.Expr {
	if key.Op == typed.Property {
		key = key.Args[0]
	}
	if key.Op != typed.Read || key.Type.Kind != typed.Card {
		return nil
	}
	return key
}

// ifAny returns the cards that keep takes from a set, or none if it goes to its label.
// It is not run for an empty set.
func (g *generator) ifAny(set, hint b.Reg, keep func(result b.Reg, none label)) b.Reg {
	result, none, done := g.target(hint, &typed.Type{Kind: typed.Cards}), g.label(), g.label()
	defer g.release(g.top)
	g.anyCards(set, false, none)
	keep(result, none)
	g.mark(done)
	g.aside = append(g.aside, g.apart(func() {
		g.mark(none)
		g.copySet(result, g.noCards())
		g.emit(b.Jump, done)
	})...)
	return result
}

// sift is narrow by a plain loop.
func (g *generator) sift(set b.Reg, v *typed.Variable, test *typed.Expr) b.Reg {
	result := g.emptySet()
	defer g.release(g.top)
	g.eachCard(set, func(card b.Reg, l loop) {
		g.bound[v] = card
		g.branch(test, false, l.next)
		g.emit(b.Include, result, card)
	})
	return result
}
