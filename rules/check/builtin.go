package check

import (
	"math/big"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules/typed"
)

// A builtinCheck checks a call of a function of the language, whose arguments have been
// bound to the parameters that package builtin describes.
type builtinCheck func(c *checker, site *call, args []syntax.Expr) *typed.Expr

var builtins map[string]builtinCheck

// The table is filled here because the functions in it refer to it.
func init() {
	builtins = map[string]builtinCheck{
		"around":    (*checker).around,
		"others":    (*checker).around,
		"shuffle":   (*checker).shuffle,
		"deal":      (*checker).deal,
		"move":      (*checker).move,
		"reveal":    (*checker).reveal,
		"roll":      (*checker).roll,
		"announce":  (*checker).announce,
		"len":       (*checker).length,
		"range":     (*checker).numbers,
		"any":       (*checker).quantify,
		"all":       (*checker).quantify,
		"sum":       (*checker).sum,
		"min":       (*checker).best,
		"max":       (*checker).best,
		"sorted":    (*checker).sorted,
		"first":     (*checker).first,
		"unique":    (*checker).unique,
		"abs":       (*checker).absolute,
		"int":       (*checker).integer,
		"trial":     (*checker).trial,
		"fail":      (*checker).fail,
		"win":       (*checker).win,
		"end":       (*checker).end,
		"ask":       (*checker).ask,
		"ask_card":  (*checker).askCard,
		"ask_cards": (*checker).askCards,
	}
}

func (c *checker) length(site *call, args []syntax.Expr) *typed.Expr {
	items := c.sequence(args[0])
	if items.Fixed() && !broken(items) && items.Op == typed.MakeList {
		return number(int64(len(items.Args)), site.at)
	}
	return node(typed.Len, typed.NumberType, site.at, items)
}

// roomToGrow is the room of a list whose length is not known before play.
func (c *checker) roomToGrow() int { return max(256, len(c.game.Cards)) }

func (c *checker) numbers(site *call, args []syntax.Expr) *typed.Expr {
	start, stop, step := number(0, site.at), c.want(typed.NumberType, args[0]), number(1, site.at)
	if args[1] != nil {
		start, stop = stop, c.want(typed.NumberType, args[1])
	}
	if args[2] != nil {
		step = c.want(typed.NumberType, args[2])
	}
	if broken(start, stop, step) {
		return invalid(site.at)
	}
	if step.Op != typed.Const || step.Value == 0 {
		return c.errorf(step.At, "the step of a range is a constant other than 0")
	}
	e := with(step.Value, node(typed.Range, typed.ListOf(typed.NumberType, c.roomToGrow()), site.at, start, stop))
	if fixedRange(e) {
		span := new(big.Int).Sub(big.NewInt(stop.Value), big.NewInt(start.Value))
		count, rest := new(big.Int).QuoRem(span, big.NewInt(step.Value), new(big.Int))
		room := int64(maxRoom)
		if count.IsInt64() && count.Int64() < room {
			if room = max(count.Int64(), 0); rest.Sign() != 0 && rest.Sign() > 0 == (step.Value > 0) {
				room++
			}
		}
		e.Type = typed.ListOf(typed.NumberType, int(room))
	}
	return e
}

func (c *checker) quantify(site *call, args []syntax.Expr) *typed.Expr {
	items, op := c.sequence(args[0]), typed.Any
	if site.name == "all" {
		op = typed.All
	}
	if item := itemType(items); !item.Is(typed.Truth, typed.Invalid) {
		v := &typed.Variable{Type: item}
		t := typed.ListOf(typed.TruthType, items.Type.Room)
		items = binding(v, node(typed.Map, t, site.at, items, truth(true, site.at), c.test(read(v, items.At))))
	}
	return node(op, typed.TruthType, site.at, items)
}

func (c *checker) sum(site *call, args []syntax.Expr) *typed.Expr {
	items := c.sequence(args[0])
	if !itemType(items).Is(typed.Number, typed.Truth, typed.Invalid) {
		return c.errorf(items.At, "only numbers can be added up, and this is %s; give each item a number, as in sum([POINTS[c.rank] for c in cards])", items.Type)
	}
	return node(typed.Sum, typed.NumberType, site.at, items)
}

// key returns the variable for an item, and the value by which items are ordered.
func (c *checker) key(site *call, items *typed.Expr, source syntax.Expr) (*typed.Variable, *typed.Expr) {
	v := &typed.Variable{Type: itemType(items)}
	key := read(v, site.at)
	if source != nil {
		key = c.apply(source, v, "key")
	}
	if !key.Type.Is(typed.Number, typed.Enum, typed.Truth, typed.Invalid) {
		return v, c.errorf(key.At, "%s has no order; give a key that is one number or enum value, as in key = lambda c: c.rank", key.Type)
	}
	return v, key
}

func (c *checker) best(site *call, args []syntax.Expr) *typed.Expr {
	var items *typed.Expr
	switch len(site.rest) {
	case 0:
		return c.errorf(site.at, "write %s(a, b) or %[1]s(items)", site.name)
	case 1:
		items = c.stream(site.rest[0])
	default:
		items = c.list(site.rest, site.at)
	}
	v, key := c.key(site, items, args[1])
	if items.Type.Empty() {
		return c.errorf(items.At, "this list is always empty; put something in it first")
	}
	e := binding(v, node(typed.Best, v.Type, site.at, items, key))
	if site.name == "max" {
		e.Value = 1
	}
	return e
}

func (c *checker) sorted(site *call, args []syntax.Expr) *typed.Expr {
	items := c.sequence(args[0])
	v, key := c.key(site, items, args[1])
	downwards := c.flag(args[2])
	if broken(items) || items.Type.Empty() {
		return items
	}
	e := binding(v, node(typed.Sort, typed.ListOf(v.Type, items.Type.Room), site.at, items, key))
	if downwards {
		e.Value = 1
	}
	return e
}

// flag reads an optional argument that is True or False before play.
func (c *checker) flag(source syntax.Expr) bool {
	if source == nil {
		return false
	}
	e := c.want(typed.TruthType, source)
	if e.Op != typed.Const {
		c.errorf(e.At, "write True or False here")
	}
	return e.Value == 1
}

func (c *checker) integer(site *call, args []syntax.Expr) *typed.Expr {
	switch e := c.value(args[0]); {
	case broken(e):
		return e
	case !e.Type.Single() || e.Type.Is(typed.Text, typed.Combo):
		return c.errorf(e.At, "%s has no number%s", e.Type, hint(e.Type, typed.NumberType))
	case e.Type.Kind == typed.Card:
		return doing(typed.Identifies, relabel(e, typed.NumberType))
	default:
		return relabel(e, typed.NumberType)
	}
}

func (c *checker) absolute(site *call, args []syntax.Expr) *typed.Expr {
	zero := number(0, site.at)
	return let(c.want(typed.NumberType, args[0]), func(n *typed.Expr) *typed.Expr {
		return c.choose(c.compare(typed.Less, n, zero, site.at), c.arithmetic("-", zero, n, site.at), n, site.at)
	})
}

func (c *checker) trial(site *call, args []syntax.Expr) *typed.Expr {
	// A zone would be read only after the changes to it were undone.
	t, sides := c.alike(contents(c.value(args[0])), c.value(args[1]))
	if sides[0].May(typed.Waits) {
		return c.errorf(sides[0].At, "a trial cannot ask anyone or end the match")
	}
	e := node(typed.Trial, t, site.at, sides...)
	e.Does = sides[0].Does&^(typed.Writes|typed.Wins) | sides[1].Does
	return e
}

func (c *checker) fail(site *call, args []syntax.Expr) *typed.Expr {
	return statement(typed.Fail, site.at, c.want(typed.TextType, args[0]))
}

func (c *checker) end(site *call, _ []syntax.Expr) *typed.Expr {
	return doing(typed.Waits, statement(typed.End, site.at))
}
