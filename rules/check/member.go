package check

import (
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// A derived is a built-in member, worked out from its owner.
type derived func(c *checker, owner *typed.Expr, at rules.Place) *typed.Expr

func isDerived(meaning any) bool {
	_, is := meaning.(derived)
	return is
}

func teamOf(c *checker, player *typed.Expr, at rules.Place) *typed.Expr {
	return relabel(c.arithmetic("%", numberOf(player, at), number(int64(c.design.Teams), at), at), c.teamType)
}

// numberOf returns the number of a value that must not be None.
func numberOf(e *typed.Expr, at rules.Place) *typed.Expr {
	if e.Op != typed.Const || e.Value < 0 {
		e = node(typed.Present, e.Type, at, e)
	}
	return relabel(e, typed.NumberType)
}

// propertyOf reads a fixed property of a card.
func (c *checker) propertyOf(card *typed.Expr, p property, at rules.Place) *typed.Expr {
	return reading(p, with(int64(p), node(typed.Property, c.properties[p], at, card)))
}

func reading(p property, e *typed.Expr) *typed.Expr {
	e.Properties |= 1 << (p % 64)
	return e
}

func (c *checker) membersOf(t *typed.Type) map[string]any {
	if t.Kind == typed.Combo {
		return comboMembers
	}
	return c.members[holder(t)]
}

func (c *checker) member(owner *typed.Expr, name string, at rules.Place) *typed.Expr {
	t := owner.Type
	switch meaning := c.membersOf(t)[name].(type) {
	case *typed.Variable:
		return owned(meaning, owner, at)
	case *typed.Type:
		return c.zone(meaning.Zone, owner, at)
	case property:
		return c.propertyOf(owner, meaning, at)
	case derived:
		return meaning(c, owner, at)
	}
	known := sortedNames(c.membersOf(t))
	switch t.Kind {
	case typed.Invalid:
		return invalid(at)
	case typed.None:
		c.guessOwner(owner, name)
		return c.errorf(at, "this is always None, which has no %s", name)
	case typed.Player:
		if name == "team" {
			return c.errorf(at, "the game has no teams; add teams = 2 to game(...)")
		}
		if c.members[c.teamType.Enum][name] != nil {
			return c.errorf(at, "%s is the team's; write p.team.%[1]s", name)
		}
	case typed.Tuple:
		for i, field := range t.Fields {
			if field.Name == name {
				return part(owner, i, at)
			} else if field.Name != "" {
				known = append(known, field.Name)
			}
		}
	}
	return c.noMember(t, name, known, at)
}

// guessOwner gives a type to something that is only ever None, such as a parameter,
// if just one type has the member. Most learn theirs from what is assigned to them.
func (c *checker) guessOwner(owner *typed.Expr, name string) {
	types := []*typed.Type{typed.CardType, typed.PlayerType, c.teamType}
	for _, board := range c.game.Boards {
		types = append(types, cellsOf(board))
	}
	for _, f := range c.families {
		types = append(types, f.Type)
	}
	var found []*typed.Type
	for _, t := range types {
		if c.membersOf(t)[name] != nil {
			found = append(found, t)
		}
	}
	if len(found) == 1 {
		c.learn(owner, found[0])
	}
}
