package compile

import (
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// extendScope adds to the scope of what is emitted from here on.
func (g *generator) extendScope(scope b.Scope) {
	scopes := &g.program.Inspection.Scopes
	scope.Outer = g.origin.Scope
	*scopes = append(*scopes, scope)
	g.origin.Scope = int32(len(*scopes))
}

func (g *generator) restoreScope(outer int32) { g.origin.Scope = outer }

// openScope starts the scope of a function. Only one that can wait is ever looked into.
func (g *generator) openScope(f *typed.Function) {
	if g.plan.tabulate && f.Body.May(typed.Waits) {
		g.extendScope(b.Scope{Function: &f.Body.At})
		g.expose(f.Parameters...)
	}
}

// expose adds variables to the scope, as far as their values can be shown.
func (g *generator) expose(variables ...*typed.Variable) {
	for _, v := range variables {
		if format := g.format(v.Type); g.origin.Scope != 0 && v.Name != "" && format.Type != "" {
			g.extendScope(b.Scope{Variable: b.Variable{Name: v.Name, Reg: g.bound[v], Format: format}})
		}
	}
}

// scoped emits a statement of a block, and exposes to those that follow what it assigns.
func (g *generator) scoped(step *typed.Expr) {
	outer := g.origin.Scope
	g.statement(step)
	if g.restoreScope(outer); outer != 0 {
		g.expose(assigned(step)...)
	}
}

// assigned returns the variables of its function that a statement is sure to give a value.
func assigned(e *typed.Expr) (variables []*typed.Variable) {
	switch e.Op {
	case typed.Assign:
		if target := e.Args[0]; target.Op == typed.Read && target.Var.Scope == typed.Local {
			return []*typed.Variable{target.Var}
		}
	case typed.Let:
		return assigned(e.Args[1])
	case typed.Block:
		for _, step := range e.Args {
			variables = append(variables, assigned(step)...)
		}
	case typed.Choose:
		otherwise := map[*typed.Variable]bool{}
		for _, v := range assigned(e.Args[2]) {
			otherwise[v] = true
		}
		return slices.DeleteFunc(assigned(e.Args[1]), func(v *typed.Variable) bool { return !otherwise[v] })
	}
	return variables
}

// exposeLasting lists the variables outside functions that views leave out.
func (g *generator) exposeLasting() {
	inspection := &g.program.Inspection
	for _, v := range g.design.Variables {
		switch format := g.format(v.Type); {
		case format.Type == "" || v.Scope == typed.Constant || v.Scope == typed.OfCell:
		case v.Scope == typed.OfCard:
			inspection.OfCards = append(inspection.OfCards, b.Field{Name: v.Name, Slot: b.Slot{Base: g.bound[v], Stride: g.width(v.Type)}, Format: format})
		case format.Type == b.CardType:
			for i, of := range g.belongings(owners[v.Scope], b.Belonging{Name: v.Name}) {
				at := g.bound[v] + b.Reg(i)*g.width(v.Type)
				inspection.CardHolders = append(inspection.CardHolders, b.Variable{Belonging: of, Reg: at, Format: format})
			}
		}
	}
}
