package check

import (
	"slices"
	"strconv"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// A family is a declaration of combos.
type family struct {
	*typed.Type // of its combos
	declared    *rules.Combos
	ranks       *typed.Expr // those that the game's cards have, lowest first
	effects     typed.Effects
}

var comboMembers map[string]any

// The table is filled here because the functions in it refer to it.
func init() {
	field := func(start int) derived {
		return func(_ *checker, combo *typed.Expr, at rules.Place) *typed.Expr {
			return with(int64(start), node(typed.ComboField, typed.NumberType, at, combo))
		}
	}
	comboMembers = map[string]any{
		"run": field(b.ComboRun), "size": field(b.ComboSize), "tier": field(b.ComboTier),
		"kind": derived(func(c *checker, combo *typed.Expr, at rules.Place) *typed.Expr {
			return relabel(field(b.ComboKind)(c, combo, at), &typed.Type{Kind: typed.Enum, Enum: combo.Type.Combos.Kinds})
		}),
		"rank": derived(func(c *checker, combo *typed.Expr, at rules.Place) *typed.Expr {
			ranks := c.families[combo.Type.Combos].ranks
			return node(typed.Index, ranks.Type.Item, at, ranks, field(b.ComboRank)(c, combo, at))
		}),
	}
}

// groups returns the values that cards have for the property with a role, lowest
// first, and the set of cards for each.
func (c *checker) groups(role rules.Role) (p property, values []int64, sets [][]int64) {
	p = property(slices.IndexFunc(c.game.Properties, func(p rules.Property) bool { return p.Role == role }))
	for _, card := range c.game.Cards {
		if p >= 0 && !card.Lacks[p] {
			values = append(values, card.Values[p])
		}
	}
	slices.Sort(values)
	for _, value := range slices.Compact(values) {
		set := make([]int64, (len(c.game.Cards)+63)/64)
		for n, card := range c.game.Cards {
			if !card.Lacks[p] && card.Values[p] == value {
				set[n/64] |= 1 << (n % 64)
			}
		}
		sets = append(sets, set)
	}
	return p, values[:len(sets)], sets
}

func (c *checker) declareCombos(declared *rules.Combos) {
	c.here = declared.At
	combos := &typed.Combos{Combos: new(b.Combos), Kinds: &rules.Enum{Name: declared.Name}}
	f := &family{Type: &typed.Type{Kind: typed.Combo, Combos: combos}, declared: declared, ranks: listOf(typed.InvalidType, nil, c.here)}
	c.claim(c.globals, declared.Name, f, declared.At)
	c.families[combos] = f
	for _, pattern := range declared.Patterns {
		combos.Kinds.Values = append(combos.Kinds.Values, pattern.Name)
	}
	if len(declared.Patterns) == 0 || len(declared.Patterns) > b.MaxPatterns {
		c.errorf(declared.At, `a family has from 1 to %d combos, as in combos(combo("pair", alike = 2))`, b.MaxPatterns)
		return
	}
	if c.checkValues(combos.Kinds.Values, declared.At); !c.findRanks(f) {
		return
	}
	if !declared.Natural.IsZero() {
		for _, rank := range c.ranksIn(f, c.unchanging(&declared.Natural)) {
			combos.Natural |= 1 << rank
		}
	}
	for i := range declared.Patterns {
		p := c.pattern(f, &declared.Patterns[i])
		for tier := 0; tier <= p.Tier && p.Ranks != nil; tier++ {
			combos.FromTier[tier] |= 1 << i
		}
		combos.Patterns = append(combos.Patterns, p)
	}
}

func (c *checker) findRanks(f *family) bool {
	p, values, sets := c.groups(rules.Rank)
	if len(values) == 0 || len(values) > b.MaxRanks {
		if len(c.game.Cards) > 0 || c.problems.Err() == nil {
			c.errorf(f.declared.At, "combos need cards with a property called rank, which has at most %d values", b.MaxRanks)
		}
		return false
	}
	var ranks []*typed.Expr
	for _, value := range values {
		label := rules.Label{Value: value, Text: strconv.FormatInt(value, 10)}
		if i := slices.IndexFunc(c.game.Properties[p].Values, func(l rules.Label) bool { return l.Value == value }); i >= 0 {
			label = c.game.Properties[p].Values[i]
		}
		ranks, f.Combos.Ranks = append(ranks, constant(c.properties[p], value, c.here)), append(f.Combos.Ranks, label)
	}
	f.Combos.RankBits = make([][64]uint32, len(c.game.Cards)/64+1)
	for i, card := range c.game.Cards {
		if !card.Lacks[p] {
			f.Combos.RankBits[i/64][i%64] = 1 << slices.Index(values, card.Values[p])
		}
	}
	f.ranks, f.Combos.ByRank, f.effects = listOf(c.properties[p], ranks, c.here), sets, reading(p, invalid(c.here)).Effects
	return true
}

// ranksIn reads a list of ranks.
func (c *checker) ranksIn(f *family, list *typed.Expr) (ranks []int8) {
	items := spelledOut(list)
	if len(items) == 0 && !broken(list) || len(items) > b.MaxRanks+1 {
		c.errorf(list.At, `a list of ranks is needed here, as in ["J", "Q", "K"] or Rank[:12]`)
		return nil
	}
	for _, item := range items {
		item = c.convert(item, f.ranks.Type.Item)
		if i := slices.IndexFunc(f.ranks.Args, func(rank *typed.Expr) bool { return rank.Value == item.Value }); i >= 0 {
			ranks = append(ranks, int8(i))
		} else if !broken(item) {
			c.errorf(list.At, "one of these ranks is on no card; list only those of the deck")
		}
	}
	return ranks
}

func (c *checker) pattern(f *family, declared *rules.Pattern) b.Pattern {
	c.here = declared.At
	site := &call{name: "combo", at: declared.At}
	for i := range declared.Settings {
		site.arguments = append(site.arguments, argument{declared.Settings[i].Name, c.parse(&declared.Settings[i].Value)})
	}
	args := c.bind(site, signatures["combo"][1:]...) // after its name
	p := b.Pattern{
		Name:    declared.Name,
		Alike:   c.span(args[0], "alike", b.MaxAlike),
		Run:     c.span(args[1], "run", b.MaxRanks),
		Repeats: 1,
		Suited:  c.flag(args[5]),
	}
	if args[2] != nil {
		p.Kickers, p.KickerSize = c.kickers(c.value(args[2]))
	}
	if args[3] != nil {
		p.Repeats = c.whole(c.value(args[3]), "repeats", 1, b.MaxAlike/max(p.KickerSize, 1))
	}
	if args[4] != nil {
		p.Tier = c.whole(c.value(args[4]), "tier", 0, b.MaxPatterns)
	}
	if p.Suited {
		suit, _, sets := c.groups(rules.Suit)
		if f.Combos.BySuit = sets; len(sets) == 0 || len(sets) > b.MaxSuits {
			c.errorf(declared.At, "suited needs cards with a property called suit, which has at most %d values", b.MaxSuits)
		} else {
			f.effects.Include(reading(suit, invalid(c.here)).Effects)
		}
	}
	ranks := f.ranks
	if args[6] != nil {
		ranks = c.value(args[6])
	}
	c.stretch(&p, c.ranksIn(f, ranks))
	if args[7] != nil && !c.flag(args[7]) {
		p.Ranks = nil
	}
	for _, rank := range p.Ranks {
		p.RankBits |= 1 << (rank & 31)
	}
	last := len(p.Ranks) - 1
	p.Rising = last >= 0 && slices.IsSorted(p.Ranks) && int(p.Ranks[last]-p.Ranks[0]) == last
	return p
}

// stretch gives a pattern its ranks. The first may come again as the last, as an ace does.
func (c *checker) stretch(p *b.Pattern, ranks []int8) {
	distinct := len(slices.Compact(slices.Sorted(slices.Values(ranks))))
	if distinct < len(ranks) && (distinct < len(ranks)-1 || ranks[0] != ranks[distinct] || p.Run.Min == 1) {
		c.errorf(c.here, "a rank can be listed twice only as both the first and the last, for a run of 2 or more")
	}
	if p.Run.Min > distinct && distinct > 0 {
		c.errorf(c.here, "there are too few ranks for a run of %d", p.Run.Min)
	}
	p.Ranks, p.Run.Max = ranks, min(p.Run.Max, distinct)
}

// span reads a number or a pair of them. It is 1 if left out.
func (c *checker) span(source syntax.Expr, what string, most int) rules.Range {
	if source == nil {
		return rules.Range{Min: 1, Max: 1}
	}
	e := c.value(source)
	if e.Op != typed.MakeTuple || len(e.Args) != 2 {
		n := c.whole(e, what, 1, most)
		return rules.Range{Min: n, Max: n}
	}
	least := c.whole(e.Args[0], what, 1, most)
	return rules.Range{Min: least, Max: c.whole(e.Args[1], "the second number", least, most)}
}

func (c *checker) kickers(list *typed.Expr) (count, size int) {
	sizes := spelledOut(list)
	if !broken(list) && (len(sizes) == 0 || len(sizes) > b.MaxRanks || len(withoutRepeats(listOf(typed.NumberType, sizes, list.At)).Args) > 1) {
		c.errorf(list.At, "kickers lists groups of one size, as in [1] for a card, [2] for a pair or [1, 1] for two cards")
	}
	if len(sizes) == 0 {
		return 0, 0
	}
	return len(sizes), c.whole(sizes[0], "the size of a kicker", 1, b.MaxAlike)
}

// family returns the family that an argument names, or nil after reporting a mistake.
func (c *checker) family(source syntax.Expr, at rules.Place) *family {
	f, ok := c.globals[nameOf(source)].(*family)
	if !ok {
		c.errorf(at, `name the combos that the cards must form; they are declared as in Play = combos(combo("pair", alike = 2))`)
	}
	return f
}

// forming makes a node that uses a family. Which cards are wild, and how strong each
// rank is, follow its other operands.
func (c *checker) forming(op typed.Op, f *family, t *typed.Type, at rules.Place, args ...*typed.Expr) *typed.Expr {
	for active := c.frame; active != nil; active = active.caller {
		if slices.Contains(active.forming, f) {
			return c.errorf(at, "the wild cards and strengths of %s cannot be worked out by way of %[1]s", f.declared.Name)
		}
	}
	// The functions were written at the top, and know no local names.
	locals, bound := c.locals, c.bound
	c.locals, c.bound, c.frame.forming = nil, nil, append(c.frame.forming, f)
	use := &typed.Forming{Combos: f.Combos}
	if wild := &f.declared.Wild; !wild.IsZero() {
		use.Wild = sifted(c.allCards(at), func(card *typed.Expr) *typed.Expr { return c.test(c.apply(c.parse(wild), card.Var, "wild")) })
		args = append(args, use.Wild)
	}
	if strength := &f.declared.Strength; !strength.IsZero() {
		rank := &typed.Variable{Type: f.ranks.Type.Item}
		value := c.convert(c.apply(c.parse(strength), rank, "strength"), typed.NumberType)
		use.Strength = binding(rank, node(typed.Map, typed.ListOf(typed.NumberType, f.ranks.Type.Room), at, f.ranks, truth(true, at), value))
		args = append(args, use.Strength)
	}
	c.locals, c.bound, c.frame.forming = locals, bound, c.frame.forming[:len(c.frame.forming)-1]
	e := node(op, t, at, args...)
	e.Forming = use
	e.Include(f.effects)
	return e
}

// form checks Play(cards).
func (c *checker) form(f *family, site *call) *typed.Expr {
	return c.forming(typed.Form, f, f.Type, site.at, c.wantSet(c.bind(site, "cards")[0]))
}

func (c *checker) partition(site *call, args []syntax.Expr) *typed.Expr {
	f, cards := c.family(args[0], site.at), c.wantSet(args[1])
	card, worth := &typed.Variable{Type: typed.CardType}, number(1, site.at)
	if args[2] != nil {
		worth = c.convert(c.apply(args[2], card, "key"), typed.NumberType)
	}
	if f == nil {
		return invalid(site.at)
	}
	return binding(card, c.forming(typed.Partition, f, typed.ListOf(c.cardsType, c.cardsType.Room), site.at, cards, worth))
}
