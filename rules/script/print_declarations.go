package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize-games/baize/rules"
)

// settings are the arguments of a declaration.
type settings []argument

func (s *settings) add(given bool, format string, args ...any) {
	if given {
		*s = append(*s, argument{text: fmt.Sprintf(format, args...)})
	}
}

// optional adds a setting whose value is an expression, if there is one.
func (p *printer) optional(s *settings, name string, e rules.Expr) {
	if !e.IsZero() {
		s.add(true, "%s = %s", name, p.value(e))
	}
}

func isConstant(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

func (p *printer) declarations() {
	d := p.design
	p.game()
	p.gap = true
	for _, enum := range d.Enums {
		p.begin(enum.At, enum.Note)
		values := make([]string, len(enum.Values))
		for i, value := range enum.Values {
			values[i] = quote(value)
		}
		p.line("%s = enum(%s)", p.name(enum.Name), strings.Join(values, ", "))
	}
	for _, option := range d.Options {
		p.begin(option.At, option.Note)
		s := settings{{text: quote(option.Label)}, {text: p.value(option.Values)}}
		p.optional(&s, "default", option.Default)
		p.call(p.name(option.Name)+" = option", s)
	}
	for _, constant := range d.Constants {
		if p.begin(constant.At, constant.Note); !isConstant(constant.Name) {
			p.errorf("in text, the name of a constant has capitals and no small letter; rename %.40s", constant.Name)
		}
		p.line("%s = %s", p.name(constant.Name), p.values(constant.Value))
	}
	p.gap = true
	for _, board := range d.Boards {
		p.board(board)
	}
	p.holdings()
	for _, combos := range d.Combos {
		p.combos(combos)
	}
}

func (p *printer) game() {
	d := p.design
	p.begin(d.At, d.Note)
	s := settings{{text: quote(d.Name)}}
	s.add(d.Players.Min == d.Players.Max, "players = %d", d.Players.Min)
	s.add(d.Players.Min != d.Players.Max, "players = (%d, %d)", d.Players.Min, d.Players.Max)
	s.add(d.Teams != 0, "teams = %d", d.Teams)
	s.add(d.LowestScoreWins, "lowest_score_wins = True")
	s.add(d.Description != "", "description = %s", quote(d.Description))
	p.call("game", s)
	if len(d.Properties) > 0 {
		p.Warnf(d.At, "text cannot give labels or roles to the properties of cards, so their faces may differ")
	}
	if len(d.Assets) > 0 {
		p.Warnf(d.At, "text cannot hold the card art of a WildCard export, so that is left out")
	}
}

// holdings prints the zones and the variables, each in their order, which players see.
func (p *printer) holdings() {
	zones := p.design.Zones
	variables := slices.DeleteFunc(slices.Clone(p.design.Variables), func(v rules.Variable) bool {
		return v.Owner == rules.EachCell && slices.ContainsFunc(p.design.Boards, func(b rules.Board) bool { return b.Name == v.Board })
	})
	for len(zones)+len(variables) > 0 {
		var owner rules.Owner
		if len(zones) > 0 {
			owner = zones[0].Owner
		} else {
			owner = variables[0].Owner
		}
		var members settings
		for ; len(zones) > 0 && zones[0].Owner == owner; zones = zones[1:] {
			members = append(members, p.zone(zones[0]))
		}
		for ; len(variables) > 0 && variables[0].Owner == owner; variables = variables[1:] {
			members = append(members, p.variable(variables[0]))
		}
		switch owner {
		case rules.Table:
			for _, member := range members {
				p.begin(p.here, member.note)
				p.line("%s", member.text)
			}
		case rules.EachPlayer, rules.EachTeam, rules.EachCard:
			p.call(string(owner), members)
		default:
			p.errorf("this must belong to the table, a player, a team, a card or the cells of a board")
		}
	}
}

func (p *printer) audience(audience rules.Audience) string {
	if !slices.Contains([]rules.Audience{rules.Everyone, rules.OwnerOnly, rules.Teammates, rules.Nobody}, audience) {
		p.errorf(`this must be seen by "everyone", "owner", "team" or "nobody", not %.40q`, audience)
	}
	return strings.ToUpper(string(audience))
}

func (p *printer) zone(zone rules.Zone) argument {
	var s settings
	for _, cards := range zone.Cards {
		p.here = cards.At
		if slices.ContainsFunc(cards.Properties, func(f rules.Field) bool { return f.Name == "copies" }) {
			p.errorf("in text, a property cannot be called copies; rename it")
		}
		properties := settings(p.fields(cards.Properties))
		p.optional(&properties, "copies", cards.Copies)
		s = append(s, argument{layOut("cards", properties, "    "), cards.Note})
	}
	p.here = zone.At
	s.add(true, "seen_by = %s", p.audience(zone.SeenBy))
	s.add(zone.Ordered, "ordered = True")
	s.add(zone.Layout != "", "layout = %s", quote(string(zone.Layout)))
	return argument{layOut(p.name(zone.Name)+" = zone", s, ""), zone.Note}
}

func (p *printer) variable(v rules.Variable) argument {
	if p.here = v.At; v.Label != "" && v.Label != v.Name && len(p.Problems) < mostProblems/2 {
		p.Warnf(v.At, "text cannot give a variable a label, so players will see %.40s for %.40q", v.Name, v.Label)
	}
	usual := rules.Everyone
	if v.Owner == rules.EachCard {
		usual = rules.Nobody
	}
	s := settings{{text: p.value(v.Initial)}}
	s.add(v.SeenBy != usual, "seen_by = %s", p.audience(v.SeenBy))
	s.add(v.Layout != "", "layout = %s", quote(string(v.Layout)))
	if len(s) == 1 && (v.Owner != rules.Table || !isConstant(v.Name)) {
		return argument{p.name(v.Name) + " = " + s[0].text, v.Note}
	}
	return argument{layOut(p.name(v.Name)+" = variable", s, ""), v.Note}
}

func (p *printer) board(board rules.Board) {
	p.begin(board.At, board.Note)
	head, s := p.name(board.Name)+" = track", settings{{text: p.value(board.Columns)}}
	if !board.Rows.IsZero() {
		head, s = board.Name+" = grid", settings{{text: p.value(board.Rows)}, s[0]}
	}
	s.add(board.Loop, "loop = True")
	for _, v := range p.design.Variables {
		if v.Owner == rules.EachCell && v.Board == board.Name {
			if s = append(s, p.variable(v)); v.Name == "loop" {
				p.errorf("in text, a cell's variable cannot be called loop; rename it")
			}
		}
	}
	p.call(head, s)
}

func (p *printer) combos(combos rules.Combos) {
	p.gap = true
	p.begin(combos.At, combos.Note)
	var s settings
	for _, pattern := range combos.Patterns {
		p.here = pattern.At
		s = append(s, argument{layOut("combo", append(settings{{text: quote(pattern.Name)}}, p.fields(pattern.Settings)...), "    "), pattern.Note})
	}
	p.here = combos.At
	p.optional(&s, "wild", combos.Wild)
	p.optional(&s, "natural", combos.Natural)
	p.optional(&s, "strength", combos.Strength)
	p.call(p.name(combos.Name)+" = combos", s)
}

func (p *printer) translation(t rules.Translation) {
	p.gap = true
	p.begin(t.At, t.Note)
	p.line("translate(%s, {", quote(t.Language))
	for _, original := range slices.Sorted(maps.Keys(t.Texts)) {
		p.line("    %s: %s,", quote(original), quote(t.Texts[original]))
	}
	p.line("})")
}
