package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// A lasting is a variable that is declared at the top.
type lasting struct {
	*typed.Variable
	declared *rules.Variable
}

// declare collects the names of the design, and makes its cards.
func (c *checker) declare() {
	d := c.design
	c.globals = map[string]any{}
	c.members = map[any]map[string]any{typed.Player: {}, typed.Card: {}}
	c.options, c.families = map[*rules.Option]*typed.Expr{}, map[*typed.Combos]*family{}
	c.declareTeams()
	if strings.TrimSpace(d.Name) == "" {
		c.errorf(d.At, `the game needs a name, as in game("Name", players = 2)`)
	}
	for i := range d.Enums {
		c.declareEnum(&d.Enums[i])
	}
	for i := range d.Constants {
		c.claim(c.globals, d.Constants[i].Name, &d.Constants[i], d.Constants[i].At)
	}
	for i := range d.Options {
		c.claim(c.globals, d.Options[i].Name, &d.Options[i], d.Options[i].At)
	}
	for i := range d.Boards {
		c.declareBoard(&d.Boards[i])
	}
	for i := range d.Zones {
		c.declareZone(&d.Zones[i])
	}
	for i := range d.Variables {
		c.declareVariable(&d.Variables[i])
	}
	for i := range d.Functions {
		f := &d.Functions[i]
		c.claim(c.globals, f.Name, f, f.At)
		parameters := map[string]any{}
		for _, name := range f.Parameters {
			c.claim(parameters, name, f, f.At)
		}
	}
	c.settleOptions()
	for i, board := range c.game.Boards {
		c.measureBoard(&d.Boards[i], board)
	}
	c.declareCards()
	for i := range d.Combos {
		c.declareCombos(&d.Combos[i])
	}
}

func (c *checker) declareTeams() {
	c.teamType = &typed.Type{Kind: typed.Enum, Enum: &rules.Enum{Name: "teams"}}
	c.members[c.teamType.Enum] = map[string]any{}
	for team := range c.design.Teams {
		c.teamType.Enum.Values = append(c.teamType.Enum.Values, fmt.Sprint("Team ", team+1))
		c.members[typed.Player]["team"] = derived(teamOf)
	}
}

// holder returns the key under which the members of a type's values are kept.
func holder(t *typed.Type) any {
	if t.Kind == typed.Enum {
		return t.Enum
	}
	return t.Kind
}

func (c *checker) claim(names map[string]any, name string, meaning any, at rules.Place) {
	switch {
	case !validName(name):
		c.errorf(at, "%.40q cannot be a name; use letters, digits and _, starting with a letter", name)
	case isDerived(names[name]):
		c.errorf(at, "%s is built in here; choose another name", name)
	case names[name] != nil:
		c.errorf(at, "%s is declared twice; rename one of them", name)
	default:
		names[name] = meaning
	}
}

func (c *checker) declareEnum(enum *rules.Enum) {
	c.claim(c.globals, enum.Name, &typed.Type{Kind: typed.Enum, Enum: enum}, enum.At)
	c.checkValues(enum.Values, enum.At)
}

func (c *checker) checkValues(values []string, at rules.Place) {
	if len(values) == 0 || len(values) > rules.MaxCards {
		c.errorf(at, "there must be from 1 to %d values here", rules.MaxCards)
	}
	seen := map[string]bool{}
	for _, value := range values {
		if strings.TrimSpace(value) == "" && c.problems.Err() == nil { // or it stands for one with a mistake
			c.errorf(at, "one of these names is blank; fill it in")
		} else if seen[value] && value != "" {
			c.errorf(at, "%q is listed twice; remove one", value)
		}
		seen[value] = true
	}
}

// enumOf returns the type of some values that no declaration names. Equal lists
// of values have the same type.
func (c *checker) enumOf(values []string) *typed.Type {
	key := fmt.Sprintf("%q", values)
	if c.enums[key] == nil {
		name := fmt.Sprintf("(%.60s)", strings.Join(values, ", "))
		c.enums[key] = &typed.Type{Kind: typed.Enum, Enum: &rules.Enum{Name: name, Values: values}}
	}
	return c.enums[key]
}

func (c *checker) declareZone(zone *rules.Zone) {
	c.checkAudience(zone.Owner, zone.SeenBy, zone.At)
	c.checkLayout(zone.Layout, rules.ZoneLayouts, zone.At)
	switch {
	case zone.Owner == rules.EachCard || zone.Owner == rules.EachCell:
		c.errorf(zone.At, "a %s cannot have a zone; declare %s for the table or in player(...)", zone.Owner, zone.Name)
		return
	case zone.Owner != rules.Table && len(zone.Cards) > 0:
		c.errorf(zone.At, "cards start in a zone of the table; declare them there, and deal them in main")
	}
	c.claim(c.namesOf(zone.Owner, nil), zone.Name, &typed.Type{Kind: typed.Zone, Zone: zone}, zone.At)
	c.game.Zones = append(c.game.Zones, zone)
}

var scopes = map[rules.Owner]typed.Scope{
	rules.Table: typed.OfTable, rules.EachPlayer: typed.OfPlayer, rules.EachTeam: typed.OfTeam,
	rules.EachCard: typed.OfCard, rules.EachCell: typed.OfCell,
}

func (c *checker) declareVariable(declared *rules.Variable) {
	c.checkAudience(declared.Owner, declared.SeenBy, declared.At)
	c.checkLayout(declared.Layout, rules.VariableLayouts, declared.At)
	v := &typed.Variable{
		Name:   cmp.Or(declared.Label, declared.Name),
		Type:   typed.InvalidType,
		Scope:  cmp.Or(scopes[declared.Owner], typed.OfTable),
		SeenBy: declared.SeenBy,
		Layout: declared.Layout,
	}
	if v.Scope == typed.OfCell {
		cells, _ := c.globals[declared.Board].(*typed.Type)
		if cells == nil || cells.Board == nil {
			c.errorf(declared.At, "there is no board %.40q for %s to be on", declared.Board, declared.Name)
			return
		}
		v.Board = cells.Board
	}
	c.claim(c.namesOf(declared.Owner, v.Board), declared.Name, v, declared.At)
	c.lasting = append(c.lasting, lasting{v, declared})
	if declared.Name == "score" && (v.Scope == typed.OfPlayer || v.Scope == typed.OfTeam && c.game.Score == nil) {
		c.game.Score = v
	}
}

func (c *checker) namesOf(owner rules.Owner, board *typed.Board) map[string]any {
	switch owner {
	case rules.EachPlayer:
		return c.members[typed.Player]
	case rules.EachTeam:
		return c.members[c.teamType.Enum]
	case rules.EachCard:
		return c.members[typed.Card]
	case rules.EachCell:
		return c.members[board.Cells]
	}
	return c.globals
}

func (c *checker) checkAudience(owner rules.Owner, audience rules.Audience, at rules.Place) {
	private := audience == rules.OwnerOnly || audience == rules.Teammates
	switch {
	case scopes[owner] == 0:
		c.errorf(at, `the owner must be "table", "player", "team", "card" or "cell", not %.40q`, owner)
	case !private && audience != rules.Everyone && audience != rules.Nobody:
		c.errorf(at, `this must be seen by "everyone", "owner", "team" or "nobody", not %.40q`, audience)
	case c.design.Teams == 0 && (owner == rules.EachTeam || audience == rules.Teammates):
		c.errorf(at, "the game has no teams; add teams = 2 to game(...)")
	case (owner == rules.Table || owner == rules.EachCell) && private:
		c.errorf(at, "what the table has is seen by EVERYONE or NOBODY; to give each player their own, declare it in player(...)")
	case owner == rules.EachCard && audience != rules.Nobody:
		c.errorf(at, "a card's variable is seen by NOBODY; remove seen_by")
	}
}

func (c *checker) checkLayout(layout rules.Layout, known []rules.Layout, at rules.Place) {
	if layout != "" && !slices.Contains(known, layout) {
		c.errorf(at, "there is no layout %.40q here; choose from %s", layout, strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", known), "[]"), " ", ", "))
	}
}
