package check

import (
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// A property is the position of a fixed property among those of the game.
type property int

// A group is one cards(...): the values of each property, in the order written.
type group struct {
	zone   *rules.Zone
	index  int // among the zone's
	at     rules.Place
	order  []property
	values map[property][]*typed.Expr
	copies int
}

// declareCards makes the cards, and gives their properties types and labels.
func (c *checker) declareCards() {
	var groups []group
	total, mistakes := 0, len(c.problems)
	for _, zone := range c.game.Zones {
		for i := range zone.Cards {
			g, count := c.readGroup(zone, &zone.Cards[i])
			g.index = i
			if total += count; total > rules.MaxCards {
				c.errorf(g.at, "with these the game has more than %d cards, which is the limit", rules.MaxCards)
				groups = append(groups, g)
				break
			}
			groups = append(groups, g)
		}
	}
	for p := range c.game.Properties {
		c.typeProperty(property(p), groups)
	}
	// A mistake in another declaration does not keep an editor from showing the cards.
	if mistakes < maxProblems && c.problems[mistakes:].Err() == nil && !slices.ContainsFunc(groups, group.broken) {
		for _, g := range groups {
			if g.copies > 0 {
				c.multiply(g, 0, c.blankCard(g))
			}
		}
	}
	c.cardsType = &typed.Type{Kind: typed.Cards, Item: typed.CardType, Room: len(c.game.Cards)}
}

func (g group) broken() bool {
	return slices.ContainsFunc(g.order, func(p property) bool { return broken(g.values[p]...) })
}

const maxProperties = 500

func (c *checker) readGroup(zone *rules.Zone, cards *rules.Cards) (g group, count int) {
	c.here = cards.At
	g = group{zone: zone, at: cards.At, values: map[property][]*typed.Expr{}, copies: 1}
	if !cards.Copies.IsZero() {
		g.copies = c.whole(c.unchanging(&cards.Copies), "copies", 0, rules.MaxCards)
	}
	count = g.copies
	for i := range cards.Properties {
		field := &cards.Properties[i]
		if field.Name == "" {
			c.errorf(field.Value.At, "give this property a name, as in cards(rank = ...)")
			continue
		}
		p, known := c.members[typed.Card][field.Name].(property)
		if !known && len(c.game.Properties) == maxProperties {
			c.errorf(cards.At, "cards have too many properties; the limit is %d", maxProperties)
			break
		} else if !known {
			p = property(len(c.game.Properties))
			c.claim(c.members[typed.Card], field.Name, p, cards.At)
			c.game.Properties = append(c.game.Properties, c.describe(field.Name))
			c.properties = append(c.properties, typed.InvalidType)
		} else if g.values[p] != nil {
			c.errorf(cards.At, "%s is given twice; remove one", field.Name)
			continue
		}
		g.order, g.values[p] = append(g.order, p), c.spellOut(c.unchanging(&field.Value))
		count = min(count*len(g.values[p]), rules.MaxCards+1)
	}
	return g, count
}

func (c *checker) describe(name string) rules.Property {
	if i := slices.IndexFunc(c.design.Properties, func(p rules.Property) bool { return p.Name == name }); i >= 0 {
		return c.design.Properties[i]
	}
	p := rules.Property{Name: name}
	if role := rules.Role(name); slices.Contains(rules.Roles, role) {
		p.Role = role
	}
	return p
}

// spellOut returns the values that a property is given, of which there is at least one.
func (c *checker) spellOut(e *typed.Expr) []*typed.Expr {
	if values := spelledOut(e); len(values) > 0 {
		return values
	}
	if e.Op == typed.Const && e.Type.Kind != typed.Cards {
		return []*typed.Expr{e}
	}
	return []*typed.Expr{c.errorf(e.At, "a property's values are an enum, a range or a list written out, and there is at least one")}
}

func (c *checker) typeProperty(p property, groups []group) {
	described, t := &c.game.Properties[p], typed.InvalidType
	var texts []string
	for _, g := range groups {
		for _, value := range g.values[p] {
			if value.Type.Kind == typed.Text && value.Value < 0 {
				continue
			}
			if t = c.unite(t, value); value.Type.Kind == typed.Text && !slices.Contains(texts, c.game.Texts[value.Value]) {
				texts = append(texts, c.game.Texts[value.Value])
			}
		}
	}
	switch t.Kind {
	case typed.Text:
		t = c.enumOf(texts)
		c.warnOfLookalikes(texts, groups[0].at)
	case typed.None, typed.Player, typed.Card:
		c.errorf(groups[0].at, "%s must be a number, a truth value, an enum value or text, not %s", described.Name, t)
		t = typed.InvalidType
	}
	for _, g := range groups {
		g.values[p] = slices.Clone(g.values[p])
		for i, value := range g.values[p] {
			if join(value.Type, t) != nil { // or it has been reported
				g.values[p][i] = c.convert(value, t)
			}
		}
	}
	if c.properties[p] = t; t.Kind == typed.Enum && len(described.Values) == 0 {
		described.Values = labelsOf(t.Enum)
	}
}

func (c *checker) warnOfLookalikes(texts []string, at rules.Place) {
	seen := map[string]bool{}
	for _, text := range texts {
		if text = norm.NFC.String(text); seen[text] {
			c.warnf(at, "%.40q is written twice with its accents stored differently, so they count as two values; copy one over the other", text)
		}
		seen[text] = true
	}
}

func labelsOf(enum *rules.Enum) []rules.Label {
	labels := make([]rules.Label, len(enum.Values))
	for i, text := range enum.Values {
		labels[i] = rules.Label{Value: int64(i), Text: text}
	}
	return labels
}

// blankCard returns a card that lacks every property: they are None, 0 or False.
func (c *checker) blankCard(g group) typed.DeclaredCard {
	card := typed.DeclaredCard{Zone: g.zone, Group: g.index}
	for _, t := range c.properties {
		card.Values, card.Lacks = append(card.Values, blank(t)), append(card.Lacks, true)
	}
	return card
}

func blank(t *typed.Type) int64 {
	if t.Optional() {
		return bytecode.None
	}
	return 0
}

// multiply makes a card for each combination of the properties from the nth on.
func (c *checker) multiply(g group, n int, card typed.DeclaredCard) {
	if n == len(g.order) {
		card.Values, card.Lacks = slices.Clone(card.Values), slices.Clone(card.Lacks)
		c.game.Cards = append(c.game.Cards, slices.Repeat([]typed.DeclaredCard{card}, g.copies)...)
		return
	}
	p := g.order[n]
	for _, value := range g.values[p] {
		card.Values[p], card.Lacks[p] = value.Value, value.Type.Optional() && value.Value == bytecode.None
		c.multiply(g, n+1, card)
	}
}

func sortedNames[V any](names map[string]V) []string { return slices.Sorted(maps.Keys(names)) }
