package compile

import (
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// A loop is where break and continue go.
type loop struct{ next, done label }

// enter makes a node the origin of what is emitted, until leave is given the result.
func (g *generator) enter(e *typed.Expr) rules.Place {
	outer := g.origin.At
	if e.At != (rules.Place{}) {
		g.origin.At = e.At
	}
	return outer
}

func (g *generator) leave(outer rules.Place) { g.origin.At = outer }

// release frees the registers that were reserved since top was read.
func (g *generator) release(top b.Reg) { g.top = top }

func (g *generator) statement(e *typed.Expr) {
	defer g.leave(g.enter(e))
	defer g.release(g.top)
	args := e.Args
	switch e.Op {
	case typed.Block:
		outer := g.after
		for _, step := range args {
			g.cover(step)
			g.scoped(step)
		}
		g.after = outer
	case typed.Assign:
		g.assign(args[0], args[1])
	case typed.Replace, typed.Append:
		g.changeList(e)
	case typed.Let:
		g.letStatement(e)
	case typed.Choose:
		g.choose(e, g.statement)
	case typed.While:
		if holds, known := settled(args[0]); known && !holds {
			return
		}
		top, l := g.here(), loop{g.label(), g.label()}
		g.branch(args[0], false, l.done)
		g.body(args[1], l)
		g.mark(l.next)
		g.emit(b.Loop, top)
		g.mark(l.done)
	case typed.For:
		defer g.rebind(e.Var, g.bound[e.Var])
		g.each(args[0], snapshot, func(item b.Reg, l loop) {
			defer g.restoreScope(g.origin.Scope)
			g.bindItem(e.Var, item)
			g.expose(e.Var)
			g.body(args[1], l)
		})
	case typed.Together, typed.Race:
		defer g.rebind(e.Var, g.bound[e.Var])
		g.together(e)
	case typed.Break:
		g.emit(b.Jump, g.loop.done)
	case typed.Continue:
		g.emit(b.Jump, g.loop.next)
	case typed.Return:
		if args != nil {
			g.into(g.exit.result, args[0])
		}
		g.emit(g.exit.op, g.exit.operand)
	case typed.Shuffle:
		g.emit(b.Shuffle, g.pile(args[0].Type.Zone).first, g.value(args[0], anywhere))
	case typed.Deal:
		operands := g.operands(args...)
		g.emit(b.Deal, g.pile(args[0].Type.Zone).first, operands[0], operands[1], g.zones[g.design.Zones[e.Value]].first)
	case typed.Move:
		g.move(args[0], args[1])
	case typed.Reveal:
		operands := g.operands(append([]*typed.Expr{asList(args[0])}, args[1:]...)...)
		g.emit(b.Reveal, 0, g.viewers(operands[1:]), operands[0])
	case typed.Announce:
		g.announce(e)
	case typed.Win:
		g.emit(b.Win, g.value(args[0], anywhere))
	case typed.End:
		g.emit(b.End)
	case typed.Fail:
		g.emit(b.Fail, g.value(args[0], anywhere))
	default:
		g.value(e, anywhere)
	}
}

// letStatement binds a variable for a statement. It copies only what that statement could change,
// so that a, b = c, d is two moves.
func (g *generator) letStatement(e *typed.Expr) {
	value, body := e.Args[0], e.Args[1]
	switch {
	case stays(value, body):
		g.bound[e.Var] = g.value(value, anywhere)
	case value.Op == typed.MakeTuple && !slices.ContainsFunc(value.Args, func(part *typed.Expr) bool { return !stays(part, body) }):
		for node := range body.Nodes() {
			if node.Op == typed.Part && node.Args[0].Op == typed.Read && node.Args[0].Var == e.Var {
				g.known[node] = g.value(value.Args[node.Value], anywhere)
				defer delete(g.known, node)
			}
		}
	default:
		g.bound[e.Var] = g.steady(value)
	}
	g.statement(body)
}

// stays reports whether e is a constant, or is or lies in a local variable that a statement leaves alone.
func stays(e, statement *typed.Expr) bool {
	if e.Op == typed.Part {
		return stays(e.Args[0], statement)
	}
	if e.Op != typed.Read || e.Var.Scope != typed.Local {
		return e.Op == typed.Const
	}
	for node := range statement.Nodes() {
		if writes := node.Op == typed.Assign || node.Op == typed.Replace || node.Op == typed.Append; writes && node.Args[0].Var == e.Var {
			return false
		}
	}
	return true
}

// cover makes a statement leave a mark when it is run, if that is wanted.
func (g *generator) cover(e *typed.Expr) {
	if g.plan.cover && g.functions[g.design.Setup] != nil && e.At != (rules.Place{}) {
		statement := b.Statement{At: e.At, After: g.after, Reached: g.static(0)}
		g.emit(b.Move, statement.Reached, g.constant(1))
		g.after, g.program.Statements = len(g.program.Statements), append(g.program.Statements, statement)
	}
}

// settled returns the outcome of a test that is decided before play, as by an option.
func settled(test *typed.Expr) (holds, known bool) {
	if test.Op != typed.And && test.Op != typed.Or {
		return test.Value != 0, test.Op == typed.Const
	}
	if holds, known = settled(test.Args[0]); !known || holds == (test.Op == typed.Or) {
		return holds, known
	}
	return settled(test.Args[1])
}

func (g *generator) body(e *typed.Expr, l loop) {
	outer := g.loop
	g.loop = &l
	g.statement(e)
	g.loop = outer
}

// rebind lets a loop's own variable end with it, as its body may be emitted again.
func (g *generator) rebind(v *typed.Variable, before b.Reg) { g.bound[v] = before }

// bindItem makes a loop's variable stand for an item. One that is also assigned
// needs a register of its own, as the item's may be the loop's counter.
func (g *generator) bindItem(v *typed.Variable, item b.Reg) {
	if !v.Assigned {
		g.bound[v] = item
		return
	}
	if g.bound[v] == anywhere {
		g.bound[v] = g.temporary(v.Type)
	}
	g.copy(g.bound[v], item, v.Type)
}

// choose emits an if, with a function that emits either side.
func (g *generator) choose(e *typed.Expr, side func(*typed.Expr)) {
	if holds, known := settled(e.Args[0]); known && holds {
		side(e.Args[1])
		return
	} else if known {
		side(e.Args[2])
		return
	}
	otherwise, done := g.label(), g.label()
	g.branch(e.Args[0], false, otherwise)
	side(e.Args[1])
	if no := e.Args[2]; no.Op != typed.Block || len(no.Args) > 0 {
		g.emit(b.Jump, done)
	}
	g.mark(otherwise)
	side(e.Args[2])
	g.mark(done)
}

func (g *generator) assign(target, value *typed.Expr) {
	first, width := g.bound[target.Var], g.width(target.Type)
	if _, known := g.known[value]; !known && value.Op == typed.Ask && mayAnswerIn(target.Var, value) {
		defer g.leave(g.enter(value))
		g.ask(value, first)
	} else if target.Op == typed.Read {
		g.into(first, value)
	} else if owner := target.Args[0]; isSomeone(owner) {
		g.into(first+b.Reg(owner.Value)*width, value)
	} else {
		operands := g.operands(value, owner)
		g.store(first, operands[0], operands[1], target.Type)
	}
}

// store writes the row of one owner.
func (g *generator) store(first, value, owner b.Reg, t *typed.Type) {
	op := b.Store
	if t.Kind == typed.List {
		op = b.StoreList
	}
	g.emit(op, first, value, owner, g.width(t))
}

// changeList emits Replace or Append. A list that is one of several owners' is
// taken out, changed and put back.
func (g *generator) changeList(e *typed.Expr) {
	target := e.Args[0]
	operands := g.operands(slices.Concat(target.Args, e.Args[1:])...)
	list, item := g.bound[target.Var], operands[len(operands)-1]
	if first := list; target.Op == typed.Owned {
		list = g.temporary(target.Type)
		g.emit(b.LoadList, list, first, operands[0], g.width(target.Type))
		defer g.store(first, list, operands[0], target.Type)
	}
	if e.Op == typed.Append {
		g.emit(b.Append, list, item, int32(target.Type.Room))
	} else {
		g.emit(b.Replace, list, item, operands[len(operands)-2])
	}
}

// viewers returns the audience for a list of players, or everyone if there is no list.
func (g *generator) viewers(list []b.Reg) b.Reg {
	if len(list) == 0 {
		return g.constant(int64(b.Everyone))
	}
	seats, seat := g.emptySet(), g.reserve(1)
	g.step(g.zero(), list[0]+b.ListLength, 1, func(i b.Reg, _ loop) {
		g.emit(b.Item, seat, list[0], i)
		g.emit(b.Include, seats, seat)
	})
	return seats
}

func (g *generator) announce(e *typed.Expr) {
	source, operands := e.Announcement, g.operands(e.Args...)
	a := b.Announcement{Name: source.Name, Text: source.Text, Viewers: g.viewers(operands[len(source.Fields):])}
	for i, name := range source.Fields {
		a.Fields = append(a.Fields, b.Variable{Name: name, Reg: operands[i], Format: g.fieldFormat(e.Args[i].Type)})
	}
	g.emit(b.Announce, int32(len(g.program.Announcements)))
	g.program.Announcements = append(g.program.Announcements, a)
}

// isSomeone reports whether a player or card is known before play, and not None.
func isSomeone(e *typed.Expr) bool { return e.Op == typed.Const && e.Value >= 0 }

// pile returns a zone whose order is needed.
func (g *generator) pile(declared *rules.Zone) zone {
	g.needsOrder[declared] = true
	return g.zones[declared]
}

func (g *generator) move(cards, to *typed.Expr) {
	op := b.MoveList
	switch {
	case cards.Type.Kind == typed.Card:
		op = b.MoveCard
	case cards.Type.Kind == typed.Cards:
		op = b.MoveSet
	case distinct(cards) && !g.plan.ordered[to.Type.Zone]:
		op, cards = b.MoveSet, g.asSet(cards)
	}
	operands := g.operands(cards, to)
	g.emit(op, g.zones[to.Type.Zone].first, operands[1], operands[0])
}
