package compile

import (
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// A receipt is the place in the tables that is set once a node's table is full.
type receipt struct {
	node *typed.Expr
	at   int
}

// tabulates reports whether a table may stand in for a node.
func (g *generator) tabulates(node *typed.Expr) bool { return g.tabulating && !g.plan.dropped[node] }

// fill adds the code that fills a node's table to the prologue. It may use the
// current frame, which is idle then. It runs as a trial, since a table covers every
// card, even one that would fault and that the rules never try.
func (g *generator) fill(node *typed.Expr, write func()) {
	origin, top, filled := g.origin, g.top, len(g.program.Tables)
	g.origin.Return = 0
	g.program.Tables, g.receipts = append(g.program.Tables, 0), append(g.receipts, receipt{node, filled})
	written := g.apart(func() {
		done := g.label()
		g.emit(b.Trial, done, done)
		write()
		g.emit(b.Tabulate, int32(filled), g.constant(1), g.constant(0), 1)
		g.emit(b.Halt)
		g.mark(done)
	})
	g.fills, g.origin, g.top = append(g.fills, written...), origin, top
}

// dropUnfilled notes the tables that the prologue could not fill, and reports
// whether there are any. If so, the program must not be played.
func (g *generator) dropUnfilled() (some bool) {
	for _, r := range g.receipts {
		if g.program.Tables[r.at] == 0 {
			g.plan.dropped[r.node], some = true, true
		}
	}
	return some
}

// tabulateFunction works out a function of a card's fixed properties for every card.
func (g *generator) tabulateFunction(source *typed.Function, f *function) {
	if !g.tabulates(source.Body) || len(source.Parameters) != 1 || source.Parameters[0].Type.Kind != typed.Card ||
		!source.Result.Single() || source.Body.May(typed.Reads|typed.Changes) {
		return
	}
	if f.table, f.tabulated = g.table(b.Reg(len(g.design.Cards)), 1); f.tabulated {
		g.fill(source.Body, func() {
			g.top = g.end // the counter must outlast the calls, and so lies above all that they use
			g.count(len(g.design.Cards), func(card b.Reg) {
				g.emit(b.Move, f.parameters[0], card)
				g.call(f)
				g.emit(b.Tabulate, f.table, f.result, card, 1)
			})
		})
	}
}

// mask returns the set of all cards v that pass a test, as the table for a node.
func (g *generator) mask(node *typed.Expr, v *typed.Variable, test *typed.Expr) b.Reg {
	mask, made := g.tabled[node]
	if !made {
		mask = g.static(make([]int64, g.words())...)
		g.tabled[node] = mask
		g.fill(node, func() { g.copySet(mask, g.sift(g.allCards(), v, test)) })
	}
	return mask
}

// masks makes a table of the cards v that pass a test, for each value of the one
// other thing that the test depends on: an enum value, or a card whose property it
// reads. That key must be an operand of the test, so it is always worked out.
func (g *generator) masks(v *typed.Variable, test *typed.Expr) (key *typed.Expr, table int32, ok bool) {
	_, compares := jumps[test.Op]
	if !g.tabulates(test) || !compares && (test.Op != typed.Call || test.Func.Body.May(typed.Reads)) {
		return nil, 0, false
	}
	varying := slices.DeleteFunc(slices.Clone(test.Args), func(arg *typed.Expr) bool { return arg.DependsOnlyOn(v) })
	if len(varying) != 1 || varying[0].Inputs()[v] {
		return nil, 0, false
	}
	var rows, start int
	switch key = varying[0]; {
	case key.Type.Kind == typed.Enum:
		rows, start = len(key.Type.Enum.Values)+1, b.None
	case key.Op == typed.Property:
		key, rows = key.Args[0], len(g.design.Cards)
	default:
		return nil, 0, false
	}
	if table, ok = g.tabled[test]; ok {
		return key, table, true
	}
	if table, ok = g.table(b.Reg(rows), g.words()); ok {
		g.tabled[test] = table
		g.fill(test, func() {
			g.count(rows, func(row b.Reg) {
				g.known[key] = g.reserve(1)
				g.emit(b.Add, g.known[key], row, g.constant(int64(start)))
				g.emit(b.Tabulate, table, g.sift(g.allCards(), v, test), row, g.words())
				delete(g.known, key)
			})
		})
	}
	return key, table, ok
}

// maskAt returns the mask for a key's value, out of a table that masks made.
func (g *generator) maskAt(table int32, key *typed.Expr) b.Reg {
	row, mask, op := g.value(key, anywhere), g.reserve(g.words()), b.Lookup
	if key.Type.Kind == typed.Enum {
		op = b.Mask
	}
	g.emit(op, mask, table, row, g.words())
	return mask
}
