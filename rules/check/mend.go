package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// What follows only words mistakes: it guesses what was meant, and says how to write that.

func (c *checker) unknownName(name string, at rules.Place) *typed.Expr {
	switch {
	case len(c.problems) >= maxProblems:
		return invalid(at)
	case c.judged != nil && slices.ContainsFunc(c.judged.Parameters, func(p typed.Parameter) bool { return p.Name == name }):
		return c.errorf(at, "%s is what the player will give; to test it, write lambda %[1]s: before the condition", name)
	case c.variables[name] != nil:
		return c.errorf(at, "%s has no value yet; assign it before this line", name)
	case c.members[typed.Player][name] != nil:
		return c.errorf(at, "each player has their own %s; say whose, as in p.%[1]s", name)
	case c.members[typed.Card][name] != nil:
		return c.errorf(at, "each card has its own %s; say which, as in c.%[1]s", name)
	case c.members[c.teamType.Enum][name] != nil:
		return c.errorf(at, "each team has its own %s; say which, as in p.team.%[1]s", name)
	case builtins[name] != nil:
		return c.errorf(at, "%s is a function; call it with brackets, as in %[1]s(...)", name)
	case name == "null" || name == "nil":
		return c.errorf(at, "write None for %s", name)
	}
	if where := c.whereKnown(name); where != "" {
		return c.errorf(at, "%s %s", name, where)
	}
	for i := range c.design.Enums[:min(len(c.design.Enums), maxZones)] {
		if slices.Contains(c.design.Enums[i].Values, name) {
			return c.errorf(at, "a value of %s is written in quotation marks: %q", c.design.Enums[i].Name, name)
		}
	}
	return c.errorf(at, "%s is not known here%s", name, cmp.Or(c.suggest(name, func() []string {
		names := []string{"True", "False", "None", "players", "all_cards"}
		for _, v := range c.bound {
			names = append(names, v.Name)
		}
		return slices.Concat(sortedNames(c.locals), names, sortedNames(c.globals))
	}), "; give it a value first, or put it in quotation marks if it is a text"))
}

// whereKnown ends a sentence about a name that another loop or function has.
func (c *checker) whereKnown(name string) string {
	for _, v := range c.variables {
		if v.Name == name {
			return "exists only inside its loop; to keep it, assign it to a variable that has a value before the loop"
		}
	}
	for i := range c.design.Functions {
		f := &c.design.Functions[i]
		if slices.ContainsFunc(c.instances[f], func(in *instance) bool { return in.variables[name] != nil }) {
			return "belongs to " + f.Name + "; pass it as an argument, or declare it at the left margin to share it"
		}
	}
	return ""
}

// noMember words the mistake of reading a member that a type lacks.
func (c *checker) noMember(t *typed.Type, name string, known []string, at rules.Place) *typed.Expr {
	mend := c.suggest(name, func() []string { return known })
	switch near := strings.HasSuffix(mend, "?"); {
	case t.Kind == typed.List && t.Item.Kind == typed.Enum && slices.Contains(t.Item.Enum.Values, name):
		return c.errorf(at, "a value of %s is written in quotation marks: %q", t.Item.Enum.Name, name)
	case t.Is(typed.Zone, typed.Cards, typed.List):
		if mend = hint(t, typed.CardType); name == "length" || name == "size" || name == "count" {
			mend = hint(t, typed.NumberType)
		}
	case t.Kind == typed.Player && !near:
		mend = "; declare it, as in player(" + name + " = 0)"
	}
	return c.errorf(at, "%s has no %s%s", t, name, mend)
}

func isAnswer(t *typed.Type) bool { return t.Kind == typed.Tuple && t.Fields[0].Name != "" }

// hint returns the end of a sentence about a value of the wrong type.
func hint(got, want *typed.Type) string {
	many := func(t *typed.Type) bool { return t.Is(typed.Zone, typed.Cards, typed.List) }
	switch {
	case got.Kind == typed.Number && want.Kind == typed.Player:
		return "; the player in seat n is players[n]"
	case got.Kind == typed.Number && want.Board != nil:
		return "; the first cell is " + want.Enum.Name + "[0]"
	case got.Kind == typed.Number && want.Kind == typed.Enum:
		return "; write an enum's values in quotation marks"
	case got.Kind == typed.Truth && want.Kind == typed.Number:
		return "; use False and True throughout, or write int(x) for 0 or 1"
	case got.Is(typed.Player, typed.Enum) && want.Kind == typed.Number:
		return "; int(x) gives its number"
	case got.Kind == typed.Card && want.Is(typed.Number, typed.Enum, typed.Text):
		return "; use one of its properties, as in c.rank"
	case got.Kind == typed.Player && many(want):
		return "; name one of their zones, as in p.hand"
	case many(got) && want.Kind == typed.Number:
		return "; len(x) gives how many there are"
	case many(got) && want.Single():
		return "; take one of them, as in x[0], or go through them with for"
	case got.Single() && got.Kind != typed.Text && many(want):
		return "; put it in square brackets to make a list"
	case isAnswer(got):
		return "; use one of its fields, as in answer.action"
	case got.Kind == typed.None || want.Kind == typed.None:
		return "; numbers, truth values and lists cannot be None, so start with 0, False or []"
	}
	return ""
}

// usage returns a call with the parameters that it cannot do without.
func usage(function string, parameters []string) string {
	needed := slices.DeleteFunc(slices.Clone(parameters), func(p string) bool { return strings.HasSuffix(p, "?") })
	for i, p := range needed {
		if strings.HasPrefix(p, "*") {
			needed = append(needed[:i], "...")
			break
		}
	}
	return function + "(" + strings.Join(needed, ", ") + ")"
}

// nameable returns the parameters that an argument can name.
func nameable(parameters []string) (names []string) {
	for _, p := range parameters {
		if !strings.HasPrefix(p, "*") {
			names = append(names, strings.TrimSuffix(p, "?"))
		}
	}
	return names
}

// noMethod says what to write for a method that Python has.
func (c *checker) noMethod(name string) string {
	mend := cmp.Or(methods[name], misplaced[name], "the only one is xs.append(x)")
	if _, builtin := builtins[name]; builtin || c.globals[name] != nil {
		mend = "write " + name + "(x) instead"
	} else if name == "append" {
		return "append takes one item; for several, write xs += [a, b]"
	}
	return "there is no method " + name + "; " + mend
}

var methods = map[string]string{
	"sort":   "write xs = sorted(xs)",
	"pop":    "take xs[-1] and then write xs = xs[:-1], or move a card with move(card, zone)",
	"remove": "write xs = xs - [x], or move a card with move(card, zone)",
	"extend": "write xs += ys",
	"insert": "write xs = xs[:i] + [x] + xs[i:]",
	"clear":  "write xs = [], or move cards with move(cards, zone)",
	"copy":   "write xs[:]",
	"index":  "write [i for i in range(len(xs)) if xs[i] == x][0]",
	"count":  "write len([x for x in xs if ...])",
	"format": `write announce("name", "It is {n}", n = value)`,
}

// misplaced says where the names that are not ordinary functions belong.
var misplaced = map[string]string{
	"game": atMargin, "player": atMargin, "team": atMargin, "card": atMargin, "zone": atMargin, "enum": atMargin,
	"variable": atMargin, "option": atMargin, "grid": atMargin, "track": atMargin, "combos": atMargin, "translate": atMargin,

	"cards":     "it belongs in the declaration of a zone",
	"combo":     "it belongs in Play = combos(combo(...))",
	"action":    `it belongs in ask(p, "text", action(...))`,
	"require":   `it belongs in action("name", require(...))`,
	"pick":      `it belongs in action("name", cards = pick(...))`,
	"number":    `it belongs in action("name", amount = number(...))`,
	"one_of":    `it belongs in action("name", choice = one_of(...))`,
	"together":  "write for p in together(players):",
	"first_of":  "write for p in first_of(players):",
	"subsets":   "go through it with for, min or max",
	"partition": "go through it with for, min or max",

	"print":     `tell players with announce("name", "text")`,
	"input":     `ask a player with ask(p, "text", action(...))`,
	"random":    "roll(n) gives a number from 1 to n",
	"randint":   "roll(n) gives a number from 1 to n",
	"peek":      "write reveal(cards, to = p)",
	"draw":      "write move(deck[0], p.hand)",
	"set":       "unique(xs) drops the repeats of a list",
	"list":      "write [x for x in xs]",
	"str":       `values are put into words by announce("name", "It is {n}", n = value)`,
	"reversed":  "write sorted(xs, reverse = True), or go through range(len(xs) - 1, -1, -1)",
	"round":     wholeNumbers,
	"float":     wholeNumbers,
	"dict":      noDictionaries,
	"choice":    "write xs[roll(len(xs)) - 1]",
	"exit":      "end() ends the match",
	"zip":       "go through range(len(xs))",
	"enumerate": "go through range(len(xs))",
}

const (
	atMargin       = "it is a declaration, so move it to the left margin"
	wholeNumbers   = "numbers are always whole, and // rounds down"
	noDictionaries = "use a list with an item for each enum value, as in POINTS[c.rank], or a variable declared in player(...) or card(...)"
)
