package compile

import (
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

type function struct {
	entry        label
	parameters   []b.Reg
	back, result b.Reg // back holds the position to return to
	end          b.Reg // of its frame
	lines        int   // that its body takes, without filling its tables

	// value is what it gives as one expression, if that is short.
	value *typed.Expr
	nodes int

	tabulated bool
	table     int32 // of its result for each card
}

// An exit is what return does: it leaves a value in a register, and then an instruction.
type exit struct {
	result  b.Reg
	op      b.Op
	operand int32
}

func (g *generator) function(source *typed.Function) *function {
	g.top = g.program.Lasting + g.plan.statics
	for _, callee := range source.Callees {
		g.top = max(g.top, g.functions[callee].end)
	}
	g.end = g.top
	f := &function{entry: g.here(), back: g.reserve(1), result: g.temporary(source.Result)}
	for _, v := range source.Parameters {
		g.bound[v] = g.temporary(v.Type)
		f.parameters = append(f.parameters, g.bound[v])
	}
	g.origin, g.after = b.Origin{Return: f.back}, b.None
	before := g.lines() - len(g.fills)
	g.run(source, exit{f.result, b.Return, f.back})
	f.lines, g.functions[source] = g.lines()-len(g.fills)-before, f
	g.tabulateFunction(source, f)
	g.noteValue(source, f)
	f.end = g.end
	return f
}

func (g *generator) lines() int { return len(g.code) + len(g.aside) + len(g.fills) }

// run emits the body of a function whose parameters are bound.
func (g *generator) run(source *typed.Function, way exit) {
	outer := g.exit
	for _, v := range source.Locals {
		g.bound[v] = g.temporary(v.Type)
	}
	defer g.restoreScope(g.origin.Scope)
	g.openScope(source)
	g.exit = way
	g.statement(source.Body)
	g.emit(way.op, way.operand)
	g.exit = outer
}

func (g *generator) call(f *function) { g.emit(b.Call, f.entry, f.back) }

func (g *generator) callValue(e *typed.Expr, hint b.Reg) b.Reg {
	f, parameters := g.functions[e.Func], e.Func.Parameters
	result := g.target(hint, e.Type)
	if f.tabulated {
		card, none, done := g.value(e.Args[0], anywhere), g.label(), g.label()
		g.emit(b.JumpLt, none, card, g.constant(0))
		g.emit(b.Lookup, result, f.table, card, 1)
		g.mark(done)
		g.aside = append(g.aside, g.apart(func() {
			g.mark(none)
			g.emit(b.Move, f.parameters[0], card)
			g.call(f)
			g.emit(b.Move, result, f.result)
			g.emit(b.Jump, done)
		})...)
		return result
	}
	if g.worthInlining(f) {
		g.inline(e, result)
		return result
	}
	// Another call could overwrite the parameters before all are in.
	if slices.ContainsFunc(e.Args, func(arg *typed.Expr) bool { return arg.May(typed.Calls) }) {
		for i, arg := range g.operands(e.Args...) {
			g.copy(f.parameters[i], arg, parameters[i].Type)
		}
	} else {
		for i, arg := range e.Args {
			g.into(f.parameters[i], arg)
		}
	}
	g.call(f)
	g.copy(result, f.result, e.Type)
	return result
}

func (g *generator) trial(e *typed.Expr) b.Reg {
	if tried := e.Args[0]; tried.Op == typed.Const { // which cannot fault
		return g.value(tried, anywhere)
	}
	result := g.temporary(e.Type) // never a variable, which the trial might restore
	failed, done := g.label(), g.label()
	undo := int32(0)
	if e.Args[0].May(typed.Writes) {
		undo = 1
	}
	g.emit(b.Trial, done, failed, 0, undo)
	g.into(result, e.Args[0])
	g.emit(b.Halt)
	g.mark(failed)
	g.into(result, e.Args[1])
	g.mark(done)
	return result
}
