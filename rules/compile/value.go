package compile

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

var operations = map[typed.Op]b.Op{
	typed.Add: b.Add, typed.Subtract: b.Subtract, typed.Multiply: b.Multiply,
	typed.Divide: b.Divide, typed.Modulo: b.Modulo, typed.Rotate: b.Rotate, typed.Onward: b.Onward,
	typed.Beats: b.Beats,
}

// value works out an expression and returns where it is, which may be a variable
// or a constant. It uses the hinted register only for its very last write, so the
// hint may be something that the expression reads.
func (g *generator) value(e *typed.Expr, hint b.Reg) b.Reg {
	if at, ok := g.known[e]; ok {
		return at
	}
	defer g.leave(g.enter(e))
	args := e.Args
	switch e.Op {
	case typed.Const:
		return g.literal(e)
	case typed.Read:
		return g.bound[e.Var]
	case typed.Owned:
		return g.row(g.bound[e.Var], args[0], e.Type, hint)
	case typed.Property:
		card, result := g.value(args[0], anywhere), g.target(hint, e.Type)
		g.emit(b.Lookup, result, g.column(e.Value), card, 1)
		return result
	case typed.ComboField:
		combo, result := g.value(args[0], anywhere), g.target(hint, e.Type)
		g.emit(b.FieldOf, result, combo, int32(e.Value))
		return result
	case typed.ZoneOf:
		return g.value(args[0], hint)
	case typed.Present:
		value := g.value(args[0], anywhere)
		g.emit(b.Present, value)
		return value
	case typed.Relabel:
		return g.relabel(e, hint)
	case typed.Contents:
		if e.Type.Kind == typed.Cards {
			return g.set(e, hint)
		}
		return g.ofZone(g.pile(args[0].Type.Zone).order, args[0], e.Type, hint)
	case typed.MakeList, typed.MakeTuple:
		return g.make(e)
	case typed.Part:
		return g.value(args[0], anywhere) + g.offset(args[0].Type, int(e.Value))
	case typed.Index, typed.Last:
		return g.item(e, hint)
	case typed.Let:
		g.let(e)
		return g.value(args[1], hint)
	case typed.Choose:
		if args[1].Op == typed.Const && args[2].Op == typed.Const && e.Type.Single() {
			if result, ok := g.either(args[0], args[1].Value, args[2].Value, hint); ok {
				return result
			}
		}
		result := g.target(hint, e.Type)
		g.choose(e, func(side *typed.Expr) { g.into(result, side) })
		return result
	case typed.Call:
		if body := g.inlined(e); body != e {
			return g.value(body, hint)
		}
		return g.callValue(e, hint)
	case typed.Trial:
		return g.trial(e)
	case typed.Roll:
		sides, face := g.value(args[0], anywhere), g.target(hint, e.Type)
		g.emit(b.Roll, face, sides)
		return face
	case typed.Form:
		operands, combo := g.operands(args...), g.target(hint, e.Type)
		g.emit(b.Form, combo, operands[0], g.useCombos(e, operands, 0))
		return combo
	case typed.Ask:
		return g.ask(e, anywhere)
	case typed.Add, typed.Subtract, typed.Multiply, typed.Divide, typed.Modulo, typed.Rotate, typed.Onward, typed.Beats:
		return g.arithmetic(e, hint)
	case typed.Convert, typed.Range, typed.Around, typed.Map, typed.FlatMap:
		if e.Type.Kind == typed.Cards {
			return g.set(e, hint)
		}
		return g.collect(e.Type, e)
	case typed.Concat:
		return g.collect(e.Type, args...)
	case typed.Slice:
		return g.slice(e)
	case typed.Unique:
		return g.unique(args[0])
	case typed.First:
		return g.first(args[0])
	case typed.Len:
		return g.length(args[0], hint)
	case typed.Sum:
		return g.sum(args[0])
	case typed.Best:
		return g.best(e, hint)
	case typed.Sort:
		return g.sort(e)
	}
	if e.Type.Kind != typed.Truth {
		panic(fmt.Sprintf("compile: op %d has no value", e.Op))
	}
	if e.Op == typed.Equal || e.Op == typed.NotEqual {
		operands, result, op := g.operands(args...), g.target(hint, e.Type), b.Same
		if e.Op == typed.NotEqual {
			op = b.Differ
		}
		g.emit(op, result, operands[0], operands[1])
		return result
	}
	if result, ok := g.either(e, 1, 0, hint); ok {
		return result
	}
	result, no, done := g.target(hint, e.Type), g.label(), g.label()
	g.branch(e, false, no)
	g.emit(b.Move, result, g.constant(1))
	g.emit(b.Jump, done)
	g.mark(no)
	g.emit(b.Move, result, g.constant(0))
	g.mark(done)
	return result
}

func (g *generator) arithmetic(e *typed.Expr, hint b.Reg) b.Reg {
	by := e.Args[1]
	if e.Op == typed.Divide && by.Op == typed.Const && by.Value == 1 {
		return g.value(e.Args[0], hint)
	}
	operands, result := g.operands(e.Args...), g.target(hint, e.Type)
	switch powerOfTwo := by.Op == typed.Const && by.Value > 0 && by.Value&(by.Value-1) == 0; {
	case powerOfTwo && e.Op == typed.Divide:
		g.emit(b.Shift, result, operands[0], int32(bits.TrailingZeros64(uint64(by.Value))))
	case powerOfTwo && e.Op == typed.Modulo:
		g.emit(b.And, result, operands[0], g.constant(by.Value-1))
	default:
		g.emit(operations[e.Op], result, operands[0], operands[1])
	}
	return result
}

// into works out an expression into a register.
func (g *generator) into(to b.Reg, e *typed.Expr) {
	defer g.release(g.top)
	g.copy(to, g.value(e, to), e.Type)
}

// own works out an expression into registers that nothing else uses.
func (g *generator) own(e *typed.Expr) b.Reg {
	fresh := g.top
	at := g.value(e, anywhere)
	if at >= fresh {
		return at
	}
	copied := g.temporary(e.Type)
	g.copy(copied, at, e.Type)
	return copied
}

// steady works out an expression into registers that nothing will change.
func (g *generator) steady(e *typed.Expr) b.Reg {
	if e.Op == typed.Const || e.Op == typed.Read && !e.Var.Assigned {
		return g.value(e, anywhere)
	}
	return g.own(e)
}

// let binds the variable of a Let whose body is an expression.
func (g *generator) let(e *typed.Expr) {
	if e.Args[1].May(typed.Changes) {
		g.bound[e.Var] = g.steady(e.Args[0])
	} else {
		g.bound[e.Var] = g.value(e.Args[0], anywhere)
	}
}

// operands works out expressions in order, keeping each safe from those after it.
func (g *generator) operands(es ...*typed.Expr) []b.Reg {
	changer := len(es) - 1
	for changer > 0 && !es[changer].May(typed.Changes) {
		changer--
	}
	regs := make([]b.Reg, len(es))
	for i, e := range es {
		if i < changer && e.May(typed.Reads) {
			regs[i] = g.own(e)
		} else {
			regs[i] = g.value(e, anywhere)
		}
	}
	return regs
}

func (g *generator) copy(to, from b.Reg, t *typed.Type) {
	switch width := g.width(t); {
	case to == from || width == 0:
	case width == 1:
		g.emit(b.Move, to, from)
	case t.Kind == typed.List:
		g.emit(b.CopyList, to, from)
	case slices.ContainsFunc(t.Fields, func(f typed.Field) bool { return f.Type.Kind == typed.List }):
		for i, field := range t.Fields { // as a list seldom fills its room
			g.copy(to+g.offset(t, i), from+g.offset(t, i), field.Type)
		}
	default:
		g.emit(b.Copy, to, from, width)
	}
}

func (g *generator) literal(e *typed.Expr) b.Reg {
	switch {
	case e.Type.Kind != typed.Cards:
		return g.constant(e.Value)
	case e.Value == 0:
		return g.noCards()
	}
	return g.allCards()
}

// relabel leaves a value where it is, unless it is a list that needs more room.
func (g *generator) relabel(e *typed.Expr, hint b.Reg) b.Reg {
	if e.Type.Kind != typed.List {
		return g.value(e.Args[0], hint)
	}
	result := g.target(hint, e.Type)
	g.into(result, e.Args[0])
	return result
}

// row returns the value for one owner, out of one for each.
func (g *generator) row(first b.Reg, owner *typed.Expr, t *typed.Type, hint b.Reg) b.Reg {
	if isSomeone(owner) {
		return first + b.Reg(owner.Value)*g.width(t)
	}
	at, result := g.value(owner, anywhere), g.target(hint, t)
	op := b.Load
	if t.Kind == typed.List {
		op = b.LoadList
	}
	g.emit(op, result, first, at, g.width(t))
	return result
}

// ofZone returns the value for a zone, out of one for each of its owners.
func (g *generator) ofZone(first b.Reg, z *typed.Expr, t *typed.Type, hint b.Reg) b.Reg {
	if z.Op == typed.ZoneOf {
		return g.row(first, z.Args[0], t, hint)
	}
	if z.Type.Zone.Owner == rules.Table && !z.May(typed.Calls) {
		return first
	}
	return g.row(first, z, t, hint)
}

// make puts together a list or a tuple.
func (g *generator) make(e *typed.Expr) b.Reg {
	if e.Fixed() {
		values := make([]int64, g.width(e.Type))
		values[b.ListLength] = int64(len(e.Args))
		for i, item := range e.Args {
			values[b.ListItems+i] = item.Value
		}
		return g.constant(values...)
	}
	result := g.temporary(e.Type)
	at := result
	if e.Op == typed.MakeList {
		g.emit(b.Copy, result, g.constant(int64(len(e.Args)), 0), b.ListItems)
		at += b.ListItems
	}
	for _, arg := range e.Args {
		g.into(at, arg)
		at += g.width(arg.Type)
	}
	return result
}

func (g *generator) item(e *typed.Expr, hint b.Reg) b.Reg {
	args := slices.Clone(e.Args)
	args[0] = asList(args[0])
	operands := g.operands(args...)
	if e.Op == typed.Last {
		operands = append(operands, g.reserve(1))
		g.emit(b.Subtract, operands[1], operands[0]+b.ListLength, g.constant(e.Value))
	}
	result := g.target(hint, e.Type)
	g.emit(b.Item, result, operands[0], operands[1])
	return result
}

func converted(e *typed.Expr, kind typed.Kind, room int) *typed.Expr {
	if e.Type.Kind == kind {
		return e
	}
	t := &typed.Type{Kind: kind, Item: typed.CardType, Room: room}
	return &typed.Expr{Op: typed.Convert, Type: t, Args: []*typed.Expr{e}, Effects: e.Effects}
}

func asList(e *typed.Expr) *typed.Expr { return converted(e, typed.List, e.Type.Room) }

func (g *generator) asSet(e *typed.Expr) *typed.Expr {
	return converted(e, typed.Cards, len(g.design.Cards))
}
