package script

import (
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// declare reads a statement at the left margin.
func (r *reader) declare(statement syntax.Stmt) {
	switch s := statement.(type) {
	case *syntax.DefStmt:
		r.function(s)
		return
	case *syntax.AssignStmt:
		if name, ok := s.LHS.(*syntax.Ident); ok && s.Op == syntax.EQ {
			r.global(name.Name, s.RHS, place(name.NamePos))
			return
		} else if _, several := s.LHS.(*syntax.TupleExpr); several {
			r.Errorf(startOf(s), "declare one name on each line")
			return
		}
	case *syntax.IfStmt:
		if strings.HasPrefix(r.cut(s.Cond).Text, "__name__") {
			r.Errorf(startOf(s), "Baize calls main itself; remove these lines")
			return
		}
	case *syntax.ExprStmt:
		if _, comment := text(s.X); comment {
			return
		}
		switch name, call := called(s.X); name {
		case "game":
			r.game(call)
			return
		case "player", "team", "card":
			r.members(call.Args, rules.Variable{Owner: rules.Owner(name)})
			return
		case "translate":
			r.translation(call)
			return
		case "main":
			r.Errorf(startOf(s), "Baize calls main itself; remove this line")
			return
		case "zone", "enum", "variable", "option", "grid", "track", "combos":
			r.Errorf(startOf(s), "give this %s a name, as in name = %[1]s(...)", name)
			return
		}
	}
	r.Errorf(startOf(statement), "only declarations stand at the left margin; move this into main or another function")
}

func (r *reader) game(call *syntax.CallExpr) {
	d := &r.design
	if d.At != (rules.Place{}) {
		r.Errorf(startOf(call), "the game is already declared on line %d; keep one of the two", d.At.Line)
		return
	}
	d.At = startOf(call)
	for i, argument := range call.Args {
		switch name, value := named(argument); {
		case name == "name" || name == "" && i == 0:
			d.Name = r.text(value)
		case name == "players" || name == "" && i == 1:
			d.Players = r.players(value)
		case name == "teams":
			d.Teams = r.count(value, "write teams = 2")
		case name == "description":
			d.Description = r.text(value)
		case name == "lowest_score_wins":
			d.LowestScoreWins = r.flag(value)
		default:
			r.unknown(argument, "game", "players", "teams", "description", "lowest_score_wins")
		}
	}
}

func (r *reader) players(e syntax.Expr) rules.Range {
	ends := []syntax.Expr{e, e}
	if brackets, ok := e.(*syntax.ParenExpr); ok {
		if pair, ok := brackets.X.(*syntax.TupleExpr); ok && len(pair.List) == 2 {
			ends = pair.List
		}
	}
	const mend = "write players = 4, or players = (2, 5) for a range"
	return rules.Range{Min: r.count(ends[0], mend), Max: r.count(ends[1], mend)}
}

// members reads the zones and variables that each of some owners has.
func (r *reader) members(arguments []syntax.Expr, owned rules.Variable) {
	for _, argument := range arguments {
		name, value := named(argument)
		if owned.Name, owned.At = name, startOf(argument); name != "" {
			r.member(value, owned)
		} else {
			r.Errorf(owned.At, "give this a name, as in score = 0")
		}
	}
}

// global reads the declaration of a name at the left margin.
func (r *reader) global(name string, value syntax.Expr, at rules.Place) {
	d := &r.design
	switch kind, call := called(value); {
	case kind == "enum":
		enum := rules.Enum{Name: name, At: at}
		for _, argument := range call.Args {
			if _, list := argument.(*syntax.ListExpr); list {
				r.Errorf(startOf(argument), `remove the square brackets, as in enum("red", "black")`)
			}
			enum.Values = append(enum.Values, r.text(argument))
		}
		d.Enums = append(d.Enums, enum)
	case kind == "option":
		r.option(call, rules.Option{Name: name, At: at})
	case kind == "grid" || kind == "track":
		r.board(call, kind == "track", rules.Board{Name: name, At: at})
	case kind == "combos":
		r.combos(call, rules.Combos{Name: name, At: at})
	case kind != "zone" && kind != "cards" && kind != "variable" && isConstant(name):
		d.Constants = append(d.Constants, rules.Constant{Name: name, Value: r.cut(value), At: at})
	default:
		r.member(value, rules.Variable{Name: name, Owner: rules.Table, At: at})
	}
}

// member reads a zone or a variable, whose name and owner are in v.
func (r *reader) member(value syntax.Expr, v rules.Variable) {
	d := &r.design
	switch kind, call := called(value); kind {
	case "zone":
		d.Zones = append(d.Zones, r.zone(call, rules.Zone{Name: v.Name, Owner: v.Owner, At: v.At}))
	case "cards":
		r.Errorf(startOf(value), "cards start in a zone; write %s = zone(cards(...), seen_by = NOBODY)", v.Name)
		d.Zones = append(d.Zones, rules.Zone{Name: v.Name, Owner: rules.Table, SeenBy: rules.Nobody, Cards: []rules.Cards{r.cards(call)}, At: v.At})
	default:
		if v.SeenBy, v.Initial = rules.Everyone, r.cut(value); v.Owner == rules.EachCard {
			v.SeenBy = rules.Nobody
		}
		if kind == "variable" {
			r.variable(call, &v)
		}
		d.Variables = append(d.Variables, v)
	}
}

func (r *reader) variable(call *syntax.CallExpr, v *rules.Variable) {
	v.Initial = rules.Expr{}
	for i, argument := range call.Args {
		switch name, value := named(argument); {
		case name == "" && i == 0:
			v.Initial = r.cut(value)
		case name == "seen_by":
			v.SeenBy = r.audience(value)
		case name == "layout":
			v.Layout = rules.Layout(r.text(value))
		default:
			r.unknown(argument, "variable", "seen_by", "layout")
		}
	}
	if v.Initial.IsZero() {
		r.Errorf(startOf(call), "a variable starts with its first value, as in variable(0, seen_by = NOBODY)")
		v.Initial.Text = "0"
	}
}

func (r *reader) zone(call *syntax.CallExpr, zone rules.Zone) rules.Zone {
	for _, argument := range call.Args {
		name, value := named(argument)
		switch kind, cards := called(value); {
		case name == "" && kind == "cards":
			zone.Cards = append(zone.Cards, r.cards(cards))
		case name == "seen_by":
			zone.SeenBy = r.audience(value)
		case name == "ordered":
			zone.Ordered = r.flag(value)
		case name == "layout":
			zone.Layout = rules.Layout(r.text(value))
		default:
			r.unknown(argument, "zone", "seen_by", "ordered", "layout")
			zone.SeenBy = rules.Nobody
		}
	}
	if zone.SeenBy == "" {
		r.Errorf(startOf(call), "say who sees this zone: add seen_by = EVERYONE, OWNER or NOBODY")
		zone.SeenBy = rules.Nobody
	}
	return zone
}

func (r *reader) cards(call *syntax.CallExpr) rules.Cards {
	cards := rules.Cards{At: startOf(call)}
	for _, field := range r.fields(call.Args) {
		if field.Name == "copies" {
			cards.Copies = field.Value
		} else {
			cards.Properties = append(cards.Properties, field)
		}
	}
	return cards
}
