package compile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// The kinds of value that random programs have. A set is cards that the compiler
// may keep as bits, and a card or suit may be None.
const (
	number  = "number"
	truth   = "truth"
	suit    = "suit"
	card    = "card"
	player  = "player"
	numbers = "numbers"
	set     = "set"
	cards   = "cards"
	zone    = "zone"
	step    = "step" // a statement
)

// forms lists the ways to write each kind. <kind> is a hole for another, and «a¦b»
// is a in a rule file and b in Starlark. <@kind> names a new variable, which $ stands
// for and which all holes but those marked ^ may use. Holes marked ~ change nothing,
// and those marked ? cannot fault, as they are worked out only as far as needed.
// A form that starts with ! may fault, and one that starts with * changes something.
var forms = map[string][]string{
	number: {
		"(<number> + <number>)", "(<number> - <number>)", "(<number> * <number> % 23)", "(<number> // 3)", "(<number> % -4)",
		"(-<number>)", "abs(<number>)", "min(<number>, <number>)", "(<number> if <truth> else <number>)", "(<number> or <number>)",
		"len(<numbers>)", "len(<cards>)", "len(<set>)", "sum(<numbers>)", "int(<truth>)", "max(<numbers> + [<number>])",
		"«<player>.count¦S[<player>]»", "«trial(¦trial(lambda: »<!number>, «¦lambda: »<number>)",
		"<@number>min(<^numbers> + [1], key = lambda $: <~number>)",
		"!(<number> // <number>)", "!«<numbers>[¦at(<numbers>, »<number> % 2«]¦)»", "!<numbers>[-1]", "!<card>«.rank¦.rank()»",
		"!«POINTS[¦at(POINTS, »<suit>«]¦)»", "*bump(<number>)", "*bump(<number>)", "(5 if <set> else 8)",
	},
	truth: {
		"(<number> < <number>)", "(<number> == <number>)", "(<number> >= <number>)", "(<suit> == <suit>)", "(<suit> != <suit>)",
		"(<suit> > <suit>)", "(<card> == <card>)", "(<truth> and <truth>)", "(<truth> or <truth>)", "(not <truth>)",
		"(not <cards>)", "(not <numbers>)", "(<number> in <?numbers>)", "(<card> in <?cards>)", "(<card> not in <?set>)",
		"<@card>any([<?~truth> for $ in <^?~cards> if <?~truth>])", "<@card>all([<?~truth> for $ in <^?~set>])",
		"<@number>all([<?~truth> for $ in <^?~numbers>])",
	},
	suit:   {"(<suit> if <truth> else <suit>)", "!<card>«.suit¦.suit()»"},
	card:   {"first(<?cards>)", "first(<?set>)", "(<card> if <truth> else <card>)", "!<cards>[0]", "!<set>[-1]", "!<@card>max(<^cards>, key = lambda $: <~number>)"},
	player: {"«(¦((»<player> + <number>«)¦) % 2)»"},
	numbers: {
		"[<number>, <number>]", "(<numbers> + <numbers>)", "«(¦minus(»<numbers>« -¦,» <numbers>)", "<numbers>[<number>:]", "<numbers>[:<number>]",
		"«¦list(»range(<number> % 5)«¦)»", "«¦list(»range(4, <number> % 5, -2)«¦)»", "([<number>] * (<number> % 3))", "unique(<numbers>)",
		"sorted(<numbers>)", "<@number>sorted(<^numbers>, key = lambda $: <~number>, reverse = True)", "(<numbers> or <numbers>)",
		"<@number>[<number> for $ in <^numbers> if <truth>]", "<@card>[<number> for $ in <^cards>]", "<@card>[<number> for $ in <^set> if <truth>]",
		"<@number>[$ + inner for $ in <^numbers>[:3] for inner in <numbers>]", "«<player>.marks¦S[2 + <player>]»",
	},
	set: {
		"<@card>[$ for $ in <^set> if <truth>]", "<@card>[$ for $ in <^set> if <truth> if <truth>]", "«(¦minus(»<set>« -¦,» <cards>)",
		"(<set> or <set>)", "(<set> if <truth> else <set>)", "«<player>.hand¦S[4 + <player>]»",
	},
	cards: {
		"<set>", "<set>", "<@card>[$ for $ in <^cards> if <truth>]", "(<cards> + <cards>)", "«(¦minus(»<cards>« -¦,» <cards>)", "<cards>[:<number>]",
		"<@card>sorted(<^cards>, key = lambda $: <~number>)", "unique(<cards>)", "(<cards> or <cards>)",
		"[other for p in players for other in «p.hand¦S[4 + p]»]", "«<player>.taken¦S[6 + <player>]»",
	},
	step: {
		"n = <number> % 50", "n += <number> % 5", "n, m = <number> % 50, n", "xs = <numbers>[:9]", "ys = xs", "xs, ys = ys, xs", "n, ys = m, xs",
		"«xs.append(¦xs = xs + [»<number> % 9«)¦]»", "if xs:\n\t«xs[0] += ¦xs = add_to_first(xs, »<~number> % 9«¦)»",
		"held = <set>", "listed = <cards>", "held, listed = <set>, held", "top = <card>", "led = <suit>",
		"if <truth>:\n\t<step>\nelse:\n\t<step>", "if <truth>:\n\t<step>\n\t<step>",
		"<@card>for $ in <^cards>[:4]:\n\t<step>", "<@card>for $ in <^set>:\n\tif <truth>:\n\t\tbreak\n\t<step>",
		"<@number>for $ in <^numbers>[:4]:\n\tif <truth>:\n\t\tcontinue\n\t$ += 1\n\t<step>",
		"*«total¦S[10]» = <number> % 50", "*«total¦S[10]» += <number> % 5", "*«players[1].count¦S[1]» += <number> % 5",
		"*«players[0].marks¦S[2]» = <numbers>[:9]", "*«players[1].marks.append(¦S[3] = S[3] + [»<~number> % 9«)¦]»",
		"*«kept¦S[11]» = <set>", "*move(<cards>[:3], <zone>)", "*move(<set>, <zone>)",
		"*show(<number>)", "*show(<truth>)", "*show(<numbers>)", "*show(<set>)", "*show(<cards>)", "*show(<card>)",
	},
}

// leaves end an expression. Every function has the variables among them.
var leaves = map[string][]string{
	number:  {"0", "1", "2", "3", "7", "n", "m", "«total¦S[10]»", "«total¦S[10]»", "*bump(1)", "*bump(2)"},
	truth:   {"*(bump(0) % 3 > 0)", "True", "(n > 2)", "(«total¦S[10]» % 2 == 0)"},
	suit:    {`«Suit("clubs")¦0»`, `«Suit("spades")¦3»`, "led", "led"},
	card:    {"top", "all_cards[2]", "all_cards[-1]"},
	player:  {"players[0]", "players[1]"},
	numbers: {"*[bump(i) for i in range(3)]", "xs", "ys", "POINTS", "[3, 1, 3]", "«players[1].marks¦S[3]»"},
	set:     {"*[c for c in held if bump(0) > 9]", "held", "«kept¦S[11]»", "«players[0].hand¦S[4]»", "«players[1].hand¦S[5]»", "all_cards"},
	cards:   {"*[c for c in «pile¦S[9]»[:3] if bump(0) > 9]", "listed", "«pile¦S[9]»", "«pile¦S[9]»", "«deck¦S[8]»"},
	zone:    {"«players[0].hand¦4»", "«players[1].hand¦5»", "«players[1].taken¦7»", "«deck¦8»", "«pile¦9»"},
	step:    {"n += 1", "m = n"},
}

// ofCard is what can be asked of a card $ that is sure not to be None. These are
// what masks and tables are made of.
var ofCard = map[string][]string{
	number: {"$«.rank¦.rank()»", "worth($)", "steep($, <number>)", "($«.rank¦.rank()» % 3)", "!«POINTS[$.suit]¦at(POINTS, $.suit())»"},
	suit:   {"$«.suit¦.suit()»"},
	card:   {"$"},
	truth: {
		"($«.suit¦.suit()» == <suit>)", "($«.rank¦.rank()» > <number>)", "($ in <?cards>)", "follows($, <suit>)",
		"($«.suit¦.suit()» != «None¦-1» and «POINTS[$.suit]¦POINTS[$.suit()]» > 1)",
		"(top != «None¦NONE» and $«.rank¦.rank()» <= top«.rank¦.rank()»)", "!($«.suit¦.suit()» == <card>«.suit¦.suit()»)",
		"($«.rank¦.rank()» > 2 or $«.suit¦.suit()» == led)",
		"!($«.rank¦.rank()» > 1 or $«.suit¦.suit()» == led or $«.suit¦.suit()» == top«.suit¦.suit()»)",
	},
}

// A scope is what an expression may use and do.
type scope struct {
	bound           [][2]string // names and their kinds
	changes, faults bool
	depth           int
}

type helper struct {
	kind, call      string
	changes, faults bool
}

type author struct {
	*rand.Rand
	names   int
	helpers []helper
}

func oneOf[T any](a *author, items []T) T { return items[a.IntN(len(items))] }

func (a *author) write(kind string, in scope) string {
	for {
		var form string
		switch roll := a.IntN(10); {
		case roll < 5 && in.bound != nil && kind != step:
			if v := in.bound[len(in.bound)-1-a.IntN(len(in.bound))/2]; v[1] == card && ofCard[kind] != nil {
				form = strings.ReplaceAll(oneOf(a, ofCard[kind]), "$", v[0])
			} else if v[1] == kind {
				form = v[0]
			}
		case in.depth <= 0 || roll == 5 || forms[kind] == nil:
			form = oneOf(a, leaves[kind])
		case roll == 6 && a.helpers != nil:
			if h := oneOf(a, a.helpers); h.kind == kind && (in.changes || !h.changes) && (in.faults || !h.faults) {
				form = h.call
			}
		default:
			form = oneOf(a, forms[kind])
		}
		if form != "" && (form[0] != '!' || in.faults) && (form[0] != '*' || in.changes) && (in.depth > -2 || !hole.MatchString(form)) {
			return a.fill(strings.TrimLeft(form, "!*"), in)
		}
	}
}

var (
	hole     = regexp.MustCompile(`\t*<([@^~?!]*)([a-z]+)>`)
	dialects = regexp.MustCompile(`«([^«»¦]*)¦([^«»¦]*)»`)
)

// fill fills the holes of a form. One that stands in both dialects is filled once.
func (a *author) fill(form string, outer scope) string {
	outer.depth--
	inner := outer
	if m := hole.FindStringSubmatch(form); m != nil && m[1] == "@" {
		a.names++
		name := fmt.Sprint("v", a.names)
		form = strings.ReplaceAll(form[len(m[0]):], "$", name)
		inner.bound = append(outer.bound[:len(outer.bound):len(outer.bound)], [2]string{name, m[2]})
	}
	fill := func(text string) string {
		m, in := hole.FindStringSubmatch(text), inner
		if strings.Contains(m[1], "^") {
			in = outer
		}
		in.changes = in.changes && !strings.Contains(m[1], "~")
		in.faults = m[1] == "!" || in.faults && !strings.Contains(m[1], "?")
		indent := text[:strings.Index(text, "<")]
		return indent + strings.ReplaceAll(a.write(m[2], in), "\n", "\n"+indent)
	}
	if m := dialects.FindStringSubmatch(form); m != nil && hole.MatchString(m[1]) {
		shared := hole.FindString(m[1])
		filled := fill(shared)
		ours, theirs := dialect(filled, 1), dialect(filled, 2)
		form = strings.Replace(form, m[0], "«"+strings.Replace(m[1], shared, ours, 1)+"¦"+strings.Replace(m[2], shared, theirs, 1)+"»", 1)
	}
	return hole.ReplaceAllStringFunc(form, fill)
}

// dialect returns a text as a rule file, for 1, or as Starlark, for 2.
func dialect(text string, which int) string {
	return dialects.ReplaceAllString(text, fmt.Sprintf("${%d}", which))
}

var shown = []string{number, truth, suit, card, numbers, set, cards}

// locals gives a function its variables. Starting as [] makes them copies of zones.
const locals = `
	m, xs, ys, top, led = 1, [2, 5], [4], all_cards[5], «Suit("hearts")¦2»
	held, listed = [], []
	held, listed = [c for c in all_cards if c«.rank¦.rank()» == 2], all_cards[3:6]
	`

// functions returns the functions of a random program, ending with main.
func (a *author) functions() string {
	var text strings.Builder
	for i := range 2 {
		in := scope{faults: i == 1, depth: 2, bound: [][2]string{{"c", card}}}
		body := "S["
		for strings.Contains(body, "S[") { // which reads the state, and so could not be a table
			body = a.fill("(c«.rank¦.rank()» + <number>) * 3 + <number>", in)
		}
		fmt.Fprintf(&text, "def worth%d(c):\n\tn = 2%sreturn %s\n", i, locals, body)
	}
	ofCards := []string{"<@card>sum([worth0($) for $ in <^cards>])", "<@card>len([$ for $ in <^set> if worth1($) > 3])"}
	a.helpers = []helper{{number, ofCards[0], false, false}, {number, ofCards[1], false, true}, {number, "worth0(all_cards[<number> % 20])", false, false}}
	for i, kind := range []string{number, numbers, set, number} {
		in := scope{changes: a.IntN(2) == 0, faults: a.IntN(4) == 0, depth: 2}
		result := map[string]string{number: "n = <number> % 50\n\treturn n", numbers: "return <numbers>[:9]", set: "held = <set>\n\treturn held"}[kind]
		fmt.Fprintf(&text, "def f%d(n, given):%s%s\n", i, locals, a.fill("ys = given\n\t<step>\n\t<step>\n\t"+result, in))
		a.helpers = append(a.helpers, helper{kind, fmt.Sprintf("f%d(<number>, <numbers>)", i), in.changes, in.faults})
	}
	text.WriteString("def main():\n\tspread()\n\tn = 3" + locals + "pass\n")
	for range 8 {
		in := scope{changes: true, faults: a.IntN(8) == 0, depth: 2 + a.IntN(3)}
		text.WriteString(a.fill("\t<step>\n\tshow(<"+oneOf(a, shown)+">)\n", in))
	}
	text.WriteString("\tshow([worth0(c) for c in all_cards])\n")
	for _, kind := range shown {
		for _, leaf := range leaves[kind] {
			fmt.Fprintf(&text, "\tshow(%s)\n", strings.TrimPrefix(leaf, "*"))
		}
	}
	return text.String()
}
