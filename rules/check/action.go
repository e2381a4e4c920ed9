package check

import (
	"slices"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// action adds an action(...) to a prompt.
func (c *checker) action(q *question, site *call) {
	if len(site.arguments) == 0 || site.arguments[0].name != "" {
		c.errorf(site.at, `an action starts with its name, as in action("pass")`)
		site.arguments = []argument{{}}
	}
	action, picks, others := typed.Action{Name: c.words(site.arguments[0].value)}, 0, 0
	for _, arg := range site.arguments[1:] {
		switch arg.name {
		case "":
			continue
		case "when":
			action.When = q.operand(c.condition(arg.value))
			continue
		case "declines":
			if action.Declines = c.flag(arg.value); action.Declines && (c.sealed == nil || !c.sealed.race) {
				c.warnf(c.at(arg.value), "declines does nothing outside for p in first_of(...); remove it")
			}
			continue
		}
		p, t := c.parameter(q, arg.value)
		if p.From != nil {
			picks++
		} else {
			others++
		}
		add := func(name string, p typed.Parameter, t *typed.Type) {
			if slices.ContainsFunc(action.Parameters, func(p typed.Parameter) bool { return p.Name == name }) {
				c.errorf(c.at(arg.value), "%s is given twice; rename or remove one", name)
			}
			action.Parameters = append(action.Parameters, c.answerField(q, name, p, t))
		}
		if add(arg.name, p, t); p.Forming != nil {
			add("combo", typed.Parameter{}, c.families[p.Forming.Combos].Type)
		}
		if picks > 1 || others > bytecode.MaxParameters {
			c.errorf(c.at(arg.value), "an action has at most one pick and %d other parameters; ask for the rest afterwards", bytecode.MaxParameters)
			break
		}
	}
	for _, arg := range site.arguments[1:] {
		if arg.name != "" {
			continue
		}
		if require := c.builtinCall(arg.value, "require"); require != nil {
			action.Conditions = append(action.Conditions, c.require(&action, require))
		} else {
			c.errorf(c.at(arg.value), "this must be require(...), or a parameter with a name, as in cards = pick(p.hand)")
		}
	}
	q.Actions = append(q.Actions, action)
}

// parameter returns a parameter, and the type of its value.
func (c *checker) parameter(q *question, source syntax.Expr) (typed.Parameter, *typed.Type) {
	site := c.builtinCall(source, "pick", "number", "one_of")
	switch {
	case site == nil:
		c.errorf(c.at(source), "a parameter is pick(cards), number(least, most) or one_of(...)")
		return typed.Parameter{}, typed.InvalidType
	case site.name == "pick":
		args := c.bind(site, signatures[site.name]...)
		if args[4] != nil || args[5] != nil {
			return c.pickCombo(q, site, args)
		}
		return c.pick(q, pickSource{args[0], args[1], args[2], c.flag(args[3])})
	case site.name == "number":
		return c.numberIn(q, site), typed.NumberType
	}
	c.bind(site, signatures[site.name]...)
	return c.oneOf(q, site)
}

// numberIn reads number(least, most), with its own refusal if it has one.
func (c *checker) numberIn(q *question, site *call) (p typed.Parameter) {
	args := c.bind(site, signatures[site.name]...)
	p.Least = q.operand(c.want(typed.NumberType, args[0]))
	p.Most = q.operand(c.want(typed.NumberType, args[1]))
	switch code, sentence := args[2], args[3]; {
	case code != nil && sentence != nil:
		p.Code, p.Message = c.words(code), c.words(sentence)
	case code != nil || sentence != nil:
		c.errorf(site.at, `a refusal has both a code and a sentence, as in number(1, 3, code = "too_far", sentence = "Move 1 to 3 steps.")`)
	}
	return p
}

// A pickSource is the arguments of a pick. With no least, it takes one card.
type pickSource struct {
	from, least, most syntax.Expr
	ordered           bool
}

func (c *checker) pick(q *question, source pickSource) (typed.Parameter, *typed.Type) {
	if c.cardsType == nil {
		c.errorf(q.at, "a declaration cannot ask anyone")
		return typed.Parameter{}, typed.InvalidType
	}
	from := c.wantSet(source.from)
	if from.Op == typed.Convert && from.Args[0].Op == typed.Contents && !c.reveals {
		if pile := from.Args[0].Args[0].Type.Zone; pile.SeenBy == rules.Nobody {
			c.errorf(from.At, "nobody sees %s, so nobody can pick from it; move or reveal cards to the player first", pile.Name)
		}
	}
	p := typed.Parameter{From: q.operand(from)}
	if source.least == nil && source.most == nil {
		p.Least = q.operand(number(1, q.at))
		p.Most = p.Least
		return p, typed.CardType
	}
	if p.Least = number(1, q.at); source.least != nil {
		p.Least = c.want(typed.NumberType, source.least)
	}
	if p.Most = q.operand(p.Least); source.most != nil {
		p.Most = q.operand(c.want(typed.NumberType, source.most))
	}
	if source.ordered {
		return p, typed.ListOf(typed.CardType, c.cardsType.Room)
	}
	return p, c.cardsType
}

// pickCombo reads pick(cards, forming = ..., beating = ...).
func (c *checker) pickCombo(q *question, site *call, args []syntax.Expr) (typed.Parameter, *typed.Type) {
	p, _ := c.pick(q, pickSource{from: args[0]})
	f := c.family(args[4], site.at)
	if f == nil || p.From == nil {
		return p, typed.InvalidType
	}
	if args[1] != nil || args[2] != nil || args[3] != nil {
		c.errorf(site.at, "the combos say how many cards there are, and in what order; give only forming and beating")
	}
	p.Most, p.Beating = q.operand(number(rules.MaxCards, site.at)), constant(f.Type, bytecode.None, site.at)
	if args[5] != nil {
		p.Beating = c.want(f.Type, args[5])
	}
	use := c.forming(typed.Form, f, f.Type, site.at, p.Beating)
	p.Forming, q.operands = use.Forming, append(q.operands, use.Args...)
	q.effects.Include(use.Effects)
	return p, c.cardsType
}

// oneOf reads one_of: a list, texts, or pairs of a label and a number.
func (c *checker) oneOf(q *question, site *call) (typed.Parameter, *typed.Type) {
	var p typed.Parameter
	var texts []string
	values := c.values(site.rest)
	if len(values) == 1 && values[0].Type.Is(typed.List, typed.Cards, typed.Zone) {
		list := contents(values[0])
		if values = spelledOut(list); values == nil || list.Type.Item.Kind != typed.Text {
			return c.itemOf(q, list)
		}
	} else if len(values) > 0 && values[0].Type.Single() && values[0].Type.Kind != typed.Text {
		t, items := c.alike(values...)
		return c.itemOf(q, listOf(t, items, site.at))
	}
	for _, e := range values {
		switch t := e.Type; {
		case broken(e):
			return p, t
		case e.Op == typed.Const && t.Kind == typed.Text && e.Value >= 0 && p.Options == nil:
			texts = append(texts, c.game.Texts[e.Value])
		case e.Op == typed.MakeTuple && len(e.Args) == 2 && texts == nil &&
			isConstant(e.Args[0], typed.Text) && e.Args[0].Value >= 0 && isConstant(e.Args[1], typed.Number):
			p.Options = append(p.Options, rules.Label{Value: e.Args[1].Value, Text: c.game.Texts[e.Args[0].Value]})
		default:
			c.errorf(e.At, `write one_of("left", "right"), one_of(a_list) or one_of(("Hit", 1), ("Stand", 0))`)
			return p, typed.InvalidType
		}
	}
	if p.Options != nil {
		return p, typed.NumberType
	}
	c.checkValues(texts, site.at)
	t := c.enumOf(texts)
	return typed.Parameter{Options: labelsOf(t.Enum)}, t
}

// itemOf makes a parameter that is one of a list's items.
func (c *checker) itemOf(q *question, list *typed.Expr) (typed.Parameter, *typed.Type) {
	switch item := list.Type.Item; item.Kind {
	case typed.Number, typed.Truth, typed.Enum, typed.Player:
		return typed.Parameter{Items: q.operand(withoutRepeats(list))}, item
	case typed.Card:
		c.errorf(list.At, "cards are chosen with pick(cards)")
	case typed.Invalid:
		c.errorf(list.At, "this list is always empty; put something in it first")
	default:
		c.errorf(list.At, "a player cannot choose from %s; declare an enum, and list its values", list.Type)
	}
	return typed.Parameter{}, typed.InvalidType
}

func isConstant(e *typed.Expr, kind typed.Kind) bool {
	return e.Op == typed.Const && e.Type.Kind == kind
}

func (c *checker) require(action *typed.Action, site *call) typed.Condition {
	args := c.bind(site, signatures[site.name]...)
	condition := typed.Condition{Code: c.words(args[1]), Message: c.words(args[2])}
	switch {
	case nameOf(args[0]) == "NO_FAULT" && c.globals["NO_FAULT"] == nil:
		return condition
	case c.isFunction(args[0]):
		condition.Test = c.test(c.lambda(args[0], func(_ int, name string) *typed.Variable {
			var names []string
			for _, p := range action.Parameters {
				if names = append(names, p.Name); p.Name == name {
					return p.Var
				}
			}
			c.errorf(c.at(args[0]), "the action %q has no parameter %s%s", action.Name, name, rules.Suggest(name, names))
			return nil
		}, c.condition))
	default:
		c.judged = action
		condition.Test, c.judged = c.condition(args[0]), nil
	}
	if condition.Test.May(typed.Changes) {
		c.errorf(condition.Test.At, "a condition cannot change anything or ask anyone; trial(value, fallback) undoes changes")
	}
	return condition
}
