package compile

import (
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// A jump is how a comparison is made.
type jump struct {
	op       b.Op
	swapped  bool
	opposite typed.Op
}

var jumps = map[typed.Op]jump{
	typed.Equal:        {b.JumpEq, false, typed.NotEqual},
	typed.NotEqual:     {b.JumpNe, false, typed.Equal},
	typed.Less:         {b.JumpLt, false, typed.GreaterEqual},
	typed.LessEqual:    {b.JumpLe, false, typed.Greater},
	typed.Greater:      {b.JumpLt, true, typed.LessEqual},
	typed.GreaterEqual: {b.JumpLe, true, typed.Less},
}

// branch goes to a label if a truth value is as given, and otherwise falls through.
func (g *generator) branch(e *typed.Expr, when bool, to label) {
	defer g.leave(g.enter(e))
	defer g.release(g.top)
	if at, ok := g.known[e]; ok {
		g.compare(typed.NotEqual, at, g.constant(0), when, to)
		return
	}
	e = g.inlined(e)
	args := e.Args
	switch e.Op {
	case typed.Let:
		g.let(e)
		g.branch(args[1], when, to)
	case typed.Const:
		if e.Value != 0 == when {
			g.emit(b.Jump, to)
		}
	case typed.Not:
		g.branch(args[0], !when, to)
	case typed.And, typed.Or:
		decisive := e.Op == typed.Or
		decided := to
		if decisive != when {
			decided = g.label()
			defer g.mark(decided)
		}
		g.branch(args[0], decisive, decided)
		g.branch(args[1], when, to)
	case typed.Any, typed.All:
		g.quantify(args[0], e.Op == typed.Any, when, to)
	case typed.Equal, typed.NotEqual, typed.Less, typed.LessEqual, typed.Greater, typed.GreaterEqual:
		if some := e.Op == typed.Greater || e.Op == typed.NotEqual; (some || e.Op == typed.Equal) &&
			args[0].Op == typed.Len && args[1].Op == typed.Const && args[1].Value == 0 {
			g.test(args[0].Args[0], when == some, to) // which is quicker than counting
			return
		}
		operands := g.operands(args...)
		g.compare(e.Op, operands[0], operands[1], when, to)
	case typed.In:
		g.contains(args[0], args[1], when, to)
	case typed.Test:
		g.test(args[0], when, to)
	default:
		g.compare(typed.NotEqual, g.value(e, anywhere), g.constant(0), when, to)
	}
}

func (g *generator) compare(op typed.Op, x, y b.Reg, when bool, to label) {
	j := jumps[op]
	if !when {
		j = jumps[j.opposite]
	}
	if j.swapped {
		x, y = y, x
	}
	g.emit(j.op, to, x, y)
}

// decide branches on a search, which goes to its label as soon as the outcome is
// the decisive one, and falls through if it never is.
func (g *generator) decide(decisive, when bool, to label, search func(decided label)) {
	if decisive == when {
		search(to)
		return
	}
	decided := g.label()
	search(decided)
	g.emit(b.Jump, to)
	g.mark(decided)
}

func (g *generator) test(e *typed.Expr, when bool, to label) {
	switch {
	case e.Type.Optional():
		g.compare(typed.NotEqual, g.value(e, anywhere), g.constant(b.None), when, to)
	case e.Type.Kind == typed.Number:
		g.compare(typed.NotEqual, g.value(e, anywhere), g.constant(0), when, to)
	case distinct(e):
		g.anyCards(g.set(e, anywhere), when, to)
	default:
		g.compare(typed.NotEqual, g.length(e, anywhere), g.constant(0), when, to)
	}
}

// either chooses between two constants without a jump, if the test is of one register.
func (g *generator) either(test *typed.Expr, yes, no int64, hint b.Reg) (result b.Reg, ok bool) {
	switch _, known := g.known[test]; {
	case known:
		return 0, false
	case test.Op == typed.Not:
		return g.either(test.Args[0], no, yes, hint)
	case test.Op != typed.Test:
		return 0, false
	}
	defer g.leave(g.enter(test))
	var tested, blank b.Reg
	switch e := test.Args[0]; {
	case e.Type.Optional():
		tested, blank = g.value(e, anywhere), b.None
	case distinct(e) && g.words() == 1:
		tested = g.set(e, anywhere)
	default:
		return 0, false
	}
	result = g.target(hint, typed.NumberType)
	g.emit(b.Either, result, g.constant(no, yes), tested, blank)
	return result, true
}

func (g *generator) anyCards(set b.Reg, when bool, to label) {
	if g.words() > 1 {
		size := g.reserve(1)
		g.emit(b.Count, size, set)
		set = size
	}
	g.compare(typed.NotEqual, set, g.constant(0), when, to)
}

// quantify branches on whether any item is true, or else on whether all are.
func (g *generator) quantify(items *typed.Expr, decisive, when bool, to label) {
	g.decide(decisive, when, to, func(decided label) {
		if v := items.Var; g.tabulates(items) && items.Op == typed.Map && distinct(items.Args[0]) &&
			items.Args[1].DependsOnlyOn(v) && items.Args[2].DependsOnlyOn(v) {
			decides := items.Args[2]
			if !decisive {
				decides = &typed.Expr{Op: typed.Not, Args: []*typed.Expr{decides}}
			}
			deciding := g.mask(items, v, &typed.Expr{Op: typed.And, Args: []*typed.Expr{items.Args[1], decides}})
			g.anyCards(g.combine(b.And, g.set(items.Args[0], anywhere), deciding, anywhere), true, decided)
			return
		}
		g.each(items, unordered, func(item b.Reg, _ loop) { g.compare(typed.NotEqual, item, g.constant(0), decisive, decided) })
	})
}

func (g *generator) contains(item, items *typed.Expr, when bool, to label) {
	if distinct(items) {
		operands, op := g.operands(item, g.asSet(items)), b.JumpLacks
		if when {
			op = b.JumpHas
		}
		g.emit(op, to, operands[1], operands[0])
		return
	}
	if items.Op == typed.MakeList && items.Fixed() || items.Op == typed.Read {
		operands, unless := g.operands(item, items), int32(1)
		if when {
			unless = 0
		}
		g.emit(b.JumpIn, to, operands[1], operands[0], unless)
		return
	}
	wanted := g.own(item)
	if items.May(typed.Changes) { // which must happen for every item
		items = g.hold(items)
	}
	g.decide(true, when, to, func(found label) {
		g.each(items, unordered, func(item b.Reg, _ loop) { g.emit(b.JumpEq, found, item, wanted) })
	})
}
