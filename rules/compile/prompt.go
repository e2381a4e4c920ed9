package compile

import (
	"fmt"
	"slices"

	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// ask opens a prompt and waits. Nothing changes meanwhile, so the prompt can read
// its operands wherever they happen to be. The answer goes to the hint, if there is one.
func (g *generator) ask(e *typed.Expr, hint b.Reg) b.Reg {
	entry := g.here()
	slots := slotsOf(e.Args, g.operands(e.Args...))
	prompt := g.prompt(e, slots, hint)
	prompt.Entry = entry
	g.open(prompt, slots[e.Prompt.Player].Base, 1)
	return prompt.Answer
}

// mayAnswerIn reports whether a prompt can use a variable for its answer. Judging a move
// writes there, so nothing may look at the variable while the prompt is open.
func mayAnswerIn(v *typed.Variable, ask *typed.Expr) bool {
	for _, action := range ask.Prompt.Actions {
		if slices.ContainsFunc(action.Conditions, func(c typed.Condition) bool { return c.Test != nil && c.Test.Inputs()[v] }) {
			return false
		}
	}
	return v.Scope == typed.Local && !ask.Inputs()[v]
}

func slotsOf(operands []*typed.Expr, regs []b.Reg) map[*typed.Expr]b.Slot {
	slots := map[*typed.Expr]b.Slot{}
	for i, at := range regs {
		slots[operands[i]] = b.Slot{Base: at}
	}
	return slots
}

func formingOf(source *typed.Forming, slots map[*typed.Expr]b.Slot) *b.Forming {
	return &b.Forming{Combos: source.Combos.Combos, Wild: slots[source.Wild], Strength: slots[source.Strength]}
}

func (g *generator) open(prompt b.Prompt, player b.Reg, wait int32) {
	g.emit(b.Ask, int32(len(g.program.Prompts)), player, 0, wait)
	g.program.Prompts = append(g.program.Prompts, prompt)
}

// together asks each player of a list, waits, and then runs the body for each
// with their answer or, in a race, for the one who was first.
func (g *generator) together(e *typed.Expr) {
	list, ask, body := e.Args[0], e.Args[1], e.Args[2]
	if g.bound[e.Var] == anywhere || !e.Var.Assigned {
		g.bound[e.Var] = g.reserve(1)
	}
	player, width := g.bound[e.Var], g.width(ask.Type)
	players := g.hold(list)

	slots := map[*typed.Expr]b.Slot{}
	for _, operand := range ask.Args {
		if _, placed := slots[operand]; !placed {
			slots[operand] = b.Slot{Base: g.rows(g.players(), g.width(operand.Type)), Stride: g.width(operand.Type)}
		}
	}
	// These come before the prompt, as its conditions use whatever is free.
	first, sealed := anywhere, b.Slot{}
	if e.Op == typed.Race {
		first = g.reserve(1)
		g.emit(b.Move, first, g.constant(b.None))
	} else {
		sealed = b.Slot{Base: g.rows(g.players(), width), Stride: width}
	}
	outer := g.enter(ask)
	prompt := g.prompt(ask, slots, anywhere)
	prompt.Asked, prompt.First, prompt.Sealed, prompt.Entry = player, first, sealed, g.here()
	g.each(players, ordered, func(item b.Reg, _ loop) {
		g.emit(b.Move, player, item)
		for i, at := range g.operands(ask.Args...) {
			g.store(slots[ask.Args[i]].Base, at, player, ask.Args[i].Type)
		}
		g.open(prompt, player, 0)
	})
	g.emit(b.Wait)
	g.leave(outer)

	g.known[ask] = prompt.Answer
	defer delete(g.known, ask)
	if e.Op == typed.Race {
		done := g.label()
		g.emit(b.JumpEq, done, prompt.First, g.constant(b.None))
		g.emit(b.Move, player, prompt.First)
		g.body(body, loop{done, done})
		g.mark(done)
		return
	}
	g.each(players, ordered, func(item b.Reg, l loop) {
		g.emit(b.Move, player, item)
		g.emit(b.Load, prompt.Answer, prompt.Sealed.Base, player, width)
		g.body(body, l)
	})
}

// prompt describes an Ask, and emits its conditions. They run while the match
// waits, in whatever registers are free now.
func (g *generator) prompt(e *typed.Expr, slots map[*typed.Expr]b.Slot, hint b.Reg) b.Prompt {
	source := e.Prompt
	prompt := b.Prompt{
		Text: slots[source.Text], About: slots[source.About], Seconds: slots[source.Seconds],
		AboutLabels: g.format(source.About.Type).Labels,
		Defaults:    source.Defaults,
		Secret:      source.Secret,
		Once:        slices.ContainsFunc(e.Args, func(operand *typed.Expr) bool { return operand.May(typed.Changes) }),
		Answer:      g.target(hint, e.Type),
	}
	for i, field := range source.Fields {
		prompt.Fields = append(prompt.Fields, b.Field{Name: source.FieldNames[i], Slot: slots[field], Format: g.fieldFormat(field.Type)})
	}
	for _, action := range source.Actions {
		prompt.Actions = append(prompt.Actions, g.action(action, e.Type, prompt.Answer, slots))
	}
	return prompt
}

func (g *generator) blanks(at b.Reg, t *typed.Type) []b.Blank {
	width, value := g.width(t), int64(0)
	switch {
	case t.Kind == typed.List:
		width = b.ListItems
	case t.Optional():
		value = b.None
	}
	blanks := make([]b.Blank, width)
	for i := range width {
		blanks[i] = b.Blank{Reg: at + i, Value: value}
	}
	return blanks
}

func (g *generator) action(source typed.Action, answer *typed.Type, first b.Reg, slots map[*typed.Expr]b.Slot) b.Action {
	action := b.Action{Name: source.Name, When: slots[source.When], Declines: source.Declines}
	var picked *typed.Variable
	for _, p := range source.Parameters {
		at := first + g.offset(answer, p.Field)
		if g.bound[p.Var] = at; p.Var.Type.Kind == typed.Combo {
			action.Pick.Combo = at
			continue
		}
		if p.From == nil {
			action.Parameters = append(action.Parameters, b.Parameter{
				Name: p.Name, Options: p.Options, Items: slots[p.Items], Least: slots[p.Least], Most: slots[p.Most],
				Format: g.format(p.Var.Type), Answer: at, Code: p.Code, Message: p.Message,
			})
			continue
		}
		if picked = p.Var; source.Conditions != nil {
			g.bound[picked] = g.temporary(picked.Type)
		}
		action.Pick = &b.Pick{
			Name: p.Name, Shape: shapes[answer.Fields[p.Field].Type.Kind],
			From: slots[p.From], Least: slots[p.Least], Most: slots[p.Most],
			Answer: at, Judged: g.bound[picked], Beating: slots[p.Beating],
		}
		if p.Forming != nil {
			action.Pick.Forming = formingOf(p.Forming, slots)
		}
	}
	for i := 1; i < len(answer.Fields); i++ {
		if !slices.ContainsFunc(source.Parameters, func(p typed.Parameter) bool { return p.Field == i }) {
			action.Blanks = append(action.Blanks, g.blanks(first+g.offset(answer, i), answer.Fields[i].Type)...)
		}
	}
	for _, condition := range source.Conditions {
		action.Conditions = append(action.Conditions, g.condition(condition, picked, action.Pick))
	}
	return action
}

func (g *generator) condition(source typed.Condition, picked *typed.Variable, pick *b.Pick) b.Condition {
	condition, test := b.Condition{Code: source.Code, Message: source.Message, NoFault: source.Test == nil}, source.Test
	if condition.NoFault {
		return condition
	}
	written := g.apart(func() {
		condition.Entry = g.here()
		condition.Result = g.reserve(1)
		g.into(condition.Result, test)
		g.emit(b.Halt)
	})
	g.aside = append(g.aside, written...)
	condition.Picks = test.Inputs()[picked]
	contiguous := condition.Picks && pick.Shape == b.Set
	g.contiguous = g.contiguous || contiguous
	if condition.Pure = test.DependsOnlyOn(picked); condition.Pure {
		condition.Kinds = g.kinds(test.Effects, contiguous)
	}
	return condition
}

// kinds groups the cards that code with some effects cannot tell apart. If it sees
// them in declared order, only neighbours are alike.
func (g *generator) kinds(effects typed.Effects, contiguous bool) b.Kinds {
	if effects.May(typed.Identifies) {
		return nil
	}
	kinds, first, merged := make(b.Kinds, len(g.design.Cards)), map[string]int16{}, false
	for card, declared := range g.design.Cards {
		var read []int64
		for i, value := range declared.Values {
			if effects.Properties>>(i%64)&1 == 1 {
				read = append(read, value)
			}
		}
		key := fmt.Sprint(read)
		kind, seen := first[key]
		if !seen || contiguous && kinds[card-1] != kind {
			kind, first[key] = int16(card), int16(card)
		}
		kinds[card], merged = kind, merged || kind != int16(card)
	}
	if !merged {
		return nil
	}
	return kinds
}
