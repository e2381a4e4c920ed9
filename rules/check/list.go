package check

import (
	"math"
	"slices"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// Operations on lists that are known before play give such a list too, so that
// declarations can use them.

func written(e *typed.Expr) bool { return e.Op == typed.MakeList && e.Fixed() }

func (c *checker) listArithmetic(op typed.Op, x, y *typed.Expr, at rules.Place) *typed.Expr {
	switch {
	case op == typed.Multiply:
		return c.repeat(x, c.convert(y, typed.NumberType), at)
	case op != typed.Add && op != typed.Subtract || y.Type.Kind == typed.Number && x.Type.Item.Kind != typed.Number:
		return c.convert(x, typed.NumberType)
	}
	if y = c.asSequence(y); broken(y) {
		return y
	}
	item := join(x.Type.Item, y.Type.Item)
	switch {
	case item == nil:
		return c.errorf(at, "these are %s and %s; both sides must hold the same kind of value", x.Type, y.Type)
	case y.Type.Empty():
		return x
	}
	if x, y = c.convertItems(x, item), c.convertItems(y, item); broken(x, y) {
		return invalid(at)
	}
	c.work += len(x.Args) * (1 + len(y.Args)/16)
	fixed := written(x) && written(y) && len(x.Args)+len(y.Args) <= maxRoom
	switch {
	case op == typed.Add && fixed:
		return listOf(item, slices.Concat(x.Args, y.Args), at)
	case op == typed.Add:
		return node(typed.Concat, typed.ListOf(item, max(x.Type.Room, y.Type.Room, c.roomToGrow())), at, x, y)
	case fixed:
		return listOf(item, slices.DeleteFunc(slices.Clone(x.Args), func(e *typed.Expr) bool { return hasValue(y.Args, e) }), at)
	}
	without := func(x *typed.Expr) *typed.Expr {
		return let(c.asSet(y), func(unwanted *typed.Expr) *typed.Expr {
			return sifted(x, func(item *typed.Expr) *typed.Expr { return not(c.in(item, unwanted, at), at) })
		})
	}
	if x.May(typed.Changes) || y.May(typed.Changes) { // so that the left side goes first
		return let(x, without)
	}
	return without(x)
}

func hasValue(constants []*typed.Expr, e *typed.Expr) bool {
	return slices.ContainsFunc(constants, func(other *typed.Expr) bool { return other.Value == e.Value })
}

func (c *checker) repeat(items, times *typed.Expr, at rules.Place) *typed.Expr {
	if broken(times) || items.Type.Empty() {
		return items
	}
	item, room := items.Type.Item, c.roomToGrow()
	if times.Op == typed.Const {
		if times.Value > maxRoom || max(times.Value, 0)*int64(items.Type.Room) > maxRoom {
			return c.errorf(at, "this list is too long; the limit is %d items", maxRoom)
		}
		n := int(max(times.Value, 0))
		if c.work += n; written(items) {
			return listOf(item, slices.Repeat(items.Args, n), at)
		}
		room = n * items.Type.Room
	}
	rounds := with(1, node(typed.Range, typed.ListOf(typed.NumberType, room), at, number(0, at), times))
	return let(items, func(items *typed.Expr) *typed.Expr {
		return binding(&typed.Variable{Type: typed.NumberType}, node(typed.FlatMap, typed.ListOf(item, room), at, rounds, truth(true, at), items))
	})
}

func (c *checker) slice(source *syntax.SliceExpr, at rules.Place) *typed.Expr {
	items, bounds := c.sequence(source.X), []*typed.Expr{number(0, at), number(math.MaxInt32, at)}
	for i, bound := range []syntax.Expr{source.Lo, source.Hi} {
		if bound != nil {
			bounds[i] = c.position(bound)
		}
	}
	switch from, to := bounds[0], bounds[1]; {
	case source.Step != nil:
		return c.errorf(at, "a slice has no step; write [xs[i] for i in range(start, stop, step)]")
	case broken(items, from, to):
		return invalid(at)
	case items.Type.Empty():
		return items
	case written(items) && from.Op == typed.Const && to.Op == typed.Const:
		return listOf(items.Type.Item, rules.Slice(items.Args, from.Value, to.Value), at)
	}
	e := node(typed.Slice, typed.ListOf(items.Type.Item, items.Type.Room), at, items, bounds[0], bounds[1])
	if items.Op == typed.Const {
		e.Does |= typed.Identifies
	}
	return e
}

func (c *checker) first(site *call, args []syntax.Expr) *typed.Expr {
	switch items := c.sequence(args[0]); {
	case broken(items):
		return items
	case items.Type.Empty():
		return none(site.at)
	case !items.Type.Item.Optional():
		return c.errorf(site.at, "first gives None for an empty list, and %s cannot be None; write xs[0]", items.Type.Item)
	default:
		return node(typed.First, items.Type.Item, site.at, items)
	}
}

func (c *checker) unique(_ *call, args []syntax.Expr) *typed.Expr {
	items := c.sequence(args[0])
	if broken(items) || items.Type.Kind == typed.Cards {
		return items
	}
	return withoutRepeats(items)
}

func withoutRepeats(list *typed.Expr) *typed.Expr {
	if written(list) {
		var kept []*typed.Expr
		seen := map[int64]bool{}
		for _, item := range list.Args {
			if !seen[item.Value] {
				kept, seen[item.Value] = append(kept, item), true
			}
		}
		return listOf(list.Type.Item, kept, list.At)
	}
	if list.Op == typed.Range || list.Op == typed.Around {
		return list
	}
	e := node(typed.Unique, list.Type, list.At, list)
	if list.Type.Item.Kind == typed.Card {
		e.Does |= typed.Identifies
	}
	return e
}

// stream checks what a loop goes through: a sequence, or sets of cards that are
// made one at a time.
func (c *checker) stream(source syntax.Expr) *typed.Expr {
	site := c.builtinCall(source, "subsets", "partition")
	switch {
	case site == nil:
		return c.sequence(source)
	case c.cardsType == nil:
		return c.errorf(site.at, "the cards cannot be declared by way of %s", site.name)
	case site.name == "partition":
		return c.partition(site, c.bind(site, signatures[site.name]...))
	}
	args := c.bind(site, signatures[site.name]...)
	return node(typed.Subsets, typed.ListOf(c.cardsType, c.roomToGrow()), site.at, c.wantSet(args[0]), c.want(typed.NumberType, args[1]))
}

// wantSet checks cards whose order does not matter.
func (c *checker) wantSet(source syntax.Expr) *typed.Expr {
	return c.asSet(c.convertItems(c.sequence(source), typed.CardType))
}

// asSet returns a list of cards as a set, and anything else as it is.
func (c *checker) asSet(e *typed.Expr) *typed.Expr {
	if e.Type.Kind == typed.List && e.Type.Item.Kind == typed.Card && c.cardsType != nil {
		return node(typed.Convert, c.cardsType, e.At, e)
	}
	return e
}
