package wildcard_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/gametest"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
)

// A file is a rule file in which whatever is left out has a default: two players,
// ranks 1 to 9 in suits a to d, the table variables x, y and z, one card set that
// any cards match, a match that ends at once, and a draw.
type file struct {
	players             int
	player, card, table class
	sets, comparisons   object
	match, end          *node
}

type class struct{ public, private, methods object }

func (c class) written(public object) object {
	if c.public != nil {
		public = c.public
	}
	return object{"default_properties", public, "user_properties", c.private, "methods", c.methods}
}

func number(initial int) object { return object{"type", "int", "default", initial} }

func enum(values ...int) object {
	config := []object{}
	for _, value := range values {
		config = append(config, object{"display", strconv.Itoa(value), "value", value})
	}
	return object{"type", "enum", "config", config}
}

// method takes nil or "int" as what it returns, and its parameters with spaces between them.
func method(returns any, parameters string, steps ...*node) object {
	var declared object
	for name := range strings.FieldsSeq(parameters) {
		declared = append(declared, name, object{"type", "int"})
	}
	return object{"parameters", declared, "returns", returns, "flow", flow(25, steps...)}
}

func cardset(name string, build *node, more ...any) object {
	return append(object{"name", name, "build_flow", flow(27, build)}, more...)
}

// sized is a card set of any count cards.
func sized(name string, count int, more ...any) object {
	return cardset(name, branch(op(size("cards"), "==", count), matches(), noMatch()), more...)
}

func comparison(a, b string, steps ...*node) object {
	return object{"cardsetA", a, "cardsetB", b, "compare_flow", flow(29, steps...)}
}

// source writes the file. It joins the steps to their start nodes anew each time.
func (f file) source() []byte {
	if f.sets == nil {
		f.sets = object{"1", cardset("any", matches(), "compare_flow", flow(29, newNode(30, "result", 0)))}
	}
	source, err := json.Marshal(object{
		"classes", object{
			"player", f.player.written(object{"points", number(0)}),
			"card", f.card.written(object{"点数", enum(1, 2, 3, 4, 5, 6, 7, 8, 9), "花色", enum(0, 1, 2, 3)}),
			"table", f.table.written(object{"x", number(0), "y", number(0), "z", number(0)}),
		},
		"cardsets", f.sets, "cardset_comparisons", f.comparisons,
		"match_flow", flow(17, cmp.Or(f.match, finish())), "end_flow", flow(23, cmp.Or(f.end, result(0))),
	})
	if err != nil {
		panic(err)
	}
	return source
}

func (f file) problems() rules.Problems {
	_, problems := load.Design(f.source(), load.About{Players: f.players})
	return problems
}

func loadGame(t testing.TB, source []byte, players int) *engine.Game {
	t.Helper()
	design, problems := load.Design(source, load.About{Players: players})
	if design == nil {
		t.Fatalf("the file is refused:\n%v", problems)
	}
	return gametest.Compile(t, design, rules.Setup{})
}

func (f file) game(t testing.TB) *engine.Game {
	t.Helper()
	return loadGame(t, f.source(), f.players)
}

// cards reads names such as "3a 9d", which suit the default deck.
func cards(names string) (list []engine.Card) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, engine.Card(name[0]-'1')*4+engine.Card(name[1]-'a'))
	}
	return list
}

// A match is a game in play, whose methods fail the test unless they get their way.
type match struct {
	*engine.State
	t *testing.T
}

// begin starts a match in which every shuffle puts the named cards on top.
func (f file) begin(t *testing.T, top string) match {
	t.Helper()
	return match{engine.Rehearse(f.game(t), engine.Order(cards(top))), t}
}

// try makes a move for the awaited seat, and wants the code of its refusal, or none.
func (m match) try(move engine.Move, want string) {
	m.t.Helper()
	if m.Awaited() == 0 {
		m.t.Fatalf("the match is over before %v; its fault is %v", move, m.Fault())
	}
	move.Seat = m.Awaited().First()
	got := ""
	if refusal, ok := errors.AsType[*engine.Refusal](m.Apply(move)); ok {
		got = refusal.Code
	}
	if got != want {
		m.t.Fatalf("%v: the refusal is %q, want %q", move, got, want)
	}
}

// playing returns the play of some cards, or with none a skip.
func playing(names string) engine.Move {
	if names == "" {
		return engine.Move{Action: "skip"}
	}
	return engine.Move{Action: "play", Cards: cards(names)}
}

func choosing(value int64) engine.Move {
	return engine.Move{Action: "choose", Values: map[string]int64{"value": value}}
}

func (m match) play(plays ...string) {
	m.t.Helper()
	for _, names := range plays {
		m.try(playing(names), "")
	}
}

func (m match) refuses(names, code string) {
	m.t.Helper()
	m.try(playing(names), code)
}

// has wants the values of x, y and z, or of the first of them.
func (m match) has(want ...int64) {
	m.t.Helper()
	if m.Fault() != nil {
		m.t.Fatal(m.Fault())
	}
	var got []int64
	for _, name := range []string{"x", "y", "z"}[:len(want)] {
		got = append(got, m.values(engine.Referee, name)...)
	}
	same(m.t, "x, y, z", got, want)
}

// values returns what a viewer sees of the variables with a name, in seat order.
func (m match) values(viewer engine.Seat, name string) (values []int64) {
	for _, v := range m.View(viewer).Variables {
		if v.Name == name {
			values = append(values, v.Number)
		}
	}
	return values
}

func (m match) hand(seat engine.Seat) (hand []engine.Card) {
	for _, zone := range m.View(seat).Zones {
		for _, shown := range zone.Cards {
			if card, _ := m.Card(seat, shown.ID); zone.Hand {
				hand = append(hand, card)
			}
		}
	}
	return hand
}

// seenBy returns the cards that a viewer is shown, zone by zone.
func (m match) seenBy(viewer engine.Seat) (seen []engine.Card) {
	for _, zone := range m.View(viewer).Zones {
		for _, shown := range zone.Cards {
			card, _ := m.Card(viewer, shown.ID)
			seen = append(seen, card)
		}
	}
	return seen
}

func (m match) holds(hands ...string) {
	m.t.Helper()
	for seat, names := range hands {
		same(m.t, "the hand of seat "+strconv.Itoa(seat), m.hand(engine.Seat(seat)), cards(names))
	}
}

func (m match) awaits(seat engine.Seat) {
	m.t.Helper()
	same(m.t, "the awaited seats", slices.Collect(m.Awaited().All()), []engine.Seat{seat})
}

// faults wants the match aborted at a node, with some words in the message.
func (m match) faults(id, words string) {
	m.t.Helper()
	outcome, over := m.Outcome()
	if fault := outcome.Fault; !over || fault == nil || fault.At.Node != id || !strings.Contains(fault.Message, words) || outcome.Winners != 0 {
		m.t.Fatalf("the fault is %v, want %q at node %s", fault, words, id)
	}
}

func same[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
