package wildcard_test

import (
	"cmp"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/baize-games/baize/engine"
)

// A model runs an author's nodes one by one, sharing nothing with the lowering
// or the engine. It panics with errFault or errTooLong.
type model struct {
	*author
	world
	moves []engine.Move
	steps int
}

var errFault, errTooLong = errors.New("fault"), errors.New("too long")

// Cards and players are their numbers, and a list is named by where it is kept.
type world struct {
	numbers map[slot]int64
	lists   map[any][]int64
}

type slot struct {
	owner int64
	name  string
}

// A context says what the reserved words stand for.
type context struct {
	player   *int64
	card     []int64 // inside a quantifier over cards
	argument int64
}

func (n *node) get(key string) any { return n.content[slices.Index(n.content, any(key))+1] }

func (n *node) child(key string) *node { return n.get(key).(*node) }

func (m *model) turn() int64 {
	if m.handsTurn {
		return (m.numbers[slot{0, "本轮应出牌者"}]%3 + 3) % 3
	}
	return (m.numbers[slot{0, "player_index"}]%3 + 3) % 3
}

// run follows a flow and returns its result.
func (m *model) run(n *node, c context) int64 {
	for {
		edge := "next"
		switch n.typ {
		case 2:
			if source := n.child("selection"); source.typ != 2 {
				m.lists[m.home(source)] = m.list(n, c)
			} else {
				m.list(n, c)
			}
		case 4:
			value := m.number(n.child("rvalue"), c)
			m.numbers[m.slot(n.child("component"), c)] = value
		case 16:
			edge = "next_" + strconv.FormatBool(m.number(n.child("condition"), c) != 0)
		case 18:
			return 0
		case 20:
			m.deal(n)
		case 21:
			m.play(n)
		case 22:
			m.moves, m.numbers[slot{0, "用户做出的选择"}] = append(m.moves, choosing(2)), 2
		case 24, 28:
			return int64(n.get("result").(int))
		case 26:
			return m.number(n.child("return"), c)
		}
		n = n.child(edge)
	}
}

func (m *model) deal(n *node) {
	seats, bounds := []int64{0, 1, 2}, n.get("prop_pair").([]object)
	if m.handsTurn {
		seats = []int64{m.turn()}
	}
	for _, seat := range slices.Repeat(seats, n.get("count").(int)) {
		deck := m.lists["卡牌池"]
		i := slices.IndexFunc(deck, func(card int64) bool {
			return bounds == nil || 1 <= m.read(slot{card, bounds[0][1].(string)}) && m.read(slot{card, bounds[0][1].(string)}) <= 6
		})
		if i < 0 {
			panic(errFault)
		}
		m.lists[seat], m.lists["卡牌池"] = append(m.lists[seat], deck[i]), slices.Concat(deck[:i], deck[i+1:])
	}
}

// play gives up the last two cards that the player got, the later first.
func (m *model) play(n *node) {
	hand := m.lists[m.turn()]
	if len(hand) < 2 {
		panic(errTooLong)
	}
	first, second := hand[len(hand)-1], hand[len(hand)-2]
	m.lists[m.turn()], m.lists[n], m.lists["latest"] = slices.Clone(hand[:len(hand)-2]), []int64{first, second}, []int64{first, second}
	m.moves = append(m.moves, engine.Move{Action: "play", Cards: []engine.Card{engine.Card(first), engine.Card(second)}})
}

func (m *model) home(n *node) any {
	if n.typ == 21 {
		return "latest"
	}
	if n.get("property") == "用户打出的牌组" {
		return n.get("ident")
	}
	return n.get("property")
}

func (m *model) list(x any, c context) []int64 {
	n, isNode := x.(*node)
	if !isNode {
		n = from(start, "传入牌组")
	}
	if n.typ != 2 {
		if home := m.home(n); c.card == nil || home == "卡牌池" || home == "玩家池" {
			return m.lists[home]
		}
		return c.card
	}
	keys, _ := n.get("properties").([]object)
	return slices.SortedStableFunc(slices.Values(m.list(n.get("selection"), c)), func(p, q int64) (order int) {
		for _, key := range keys {
			name, sign := key[1].(string), 2*key[3].(int)-1
			order = cmp.Or(order, sign*cmp.Compare(m.read(slot{p, name}), m.read(slot{q, name})))
		}
		return order
	})
}

func (m *model) slot(n *node, c context) slot {
	s := slot{name: n.get("property").(string)}
	switch ident := n.get("ident"); {
	case ident == "player_1":
		s.owner = 1
	case ident == "玩家" && c.player != nil:
		s.owner = *c.player
	case ident == "玩家":
		s.owner = m.turn()
	case ident != "table_0" && ident != start && ident != any(m.choice):
		s.owner = m.number(ident.(*node), c)
	}
	return s
}

func (m *model) read(s slot) int64 {
	switch s.name {
	case "id":
		return s.owner
	case "点数":
		return s.owner/4 + 1
	case "花色":
		return s.owner % 4
	case "手牌数":
		return int64(len(m.lists[s.owner]))
	case "本轮应出牌者":
		return m.turn()
	}
	return m.numbers[s]
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (m *model) number(n *node, c context) int64 {
	if m.steps++; m.steps > 5000 {
		panic(errTooLong)
	}
	operand := func(key string) int64 { return m.number(n.child(key), c) }
	switch n.typ {
	case 1:
		i, _ := strconv.Atoi(n.get("method").(string))
		return m.run(m.methods[i], context{player: c.player, argument: m.number(n.get("parameter").(arguments)[0].(*node), c)})
	case 5:
		items, i := m.list(n.get("selection"), c), operand("index")
		if i < 0 || i >= int64(len(items)) {
			panic(errFault)
		}
		return items[i]
	case 6:
		if n.get("property") == "n" {
			return c.argument
		}
		return m.read(m.slot(n, c))
	case 7:
		return int64(len(m.list(n.get("selection"), c)))
	case 8:
		return int64(n.get("value").(int))
	case 10:
		left, right, operator := big.NewInt(operand("lval")), big.NewInt(operand("rval")), n.get("operator").(int)
		if operator >= 3 && right.Sign() == 0 ||
			!([]func(x, y *big.Int) *big.Int{left.Add, left.Sub, left.Mul, left.Quo, left.Rem})[operator](left, right).IsInt64() {
			panic(errFault)
		}
		return left.Int64()
	case 11:
		return m.quantify(n, c)
	case 12:
		if left := operand("lval"); left == int64(n.get("operator").(int)) {
			return left
		}
		return operand("rval")
	case 13:
		return 1 - operand("component")
	case 14:
		order := cmp.Compare(operand("lval"), operand("rval"))
		return bit([]bool{order == 0, order > 0, order < 0, order >= 0, order <= 0}[n.get("operator").(int)])
	}
	items, before := m.list(n.get("card_set"), c), m.world
	m.world = world{maps.Clone(m.numbers), maps.Clone(m.lists)}
	m.lists["传入牌组"] = items
	var matched int64
	if err := attempt(func() { matched = m.run(m.build, context{player: c.player}) }); errors.Is(err, errTooLong) {
		panic(err)
	}
	m.world = before
	return matched
}

func (m *model) quantify(n *node, c context) int64 {
	source, every := n.child("set"), int64(n.get("operator").(int))
	for _, element := range m.list(source, c) {
		for source.typ == 2 && source.get("selection") != "cards" {
			source = source.child("selection")
		}
		inner := c
		if source.typ == 6 && source.get("property") == "玩家池" {
			inner.player = &element
		} else {
			inner.card = []int64{element}
		}
		if m.number(n.child("component"), inner) != every {
			return 1 - every
		}
	}
	return every
}

func attempt(f func()) (err error) {
	defer func() {
		if caught := recover(); caught == errFault || caught == errTooLong { //nolint:errorlint // never wrapped
			err = caught.(error)
		} else if caught != nil {
			panic(caught)
		}
	}()
	f()
	return nil
}

func TestRandomFilesPlayAsTheModelDoes(t *testing.T) {
	finished := 0
	files := trials()
	for seed := range uint64(files) {
		f, a := randomFile(seed)
		m := &model{author: a, world: world{map[slot]int64{}, map[any][]int64{"玩家池": {0, 1, 2}}}}
		for card := range int64(36) {
			m.lists["卡牌池"], m.numbers[slot{card, "mark"}] = append(m.lists["卡牌池"], card*7%36), 1
		}
		var order engine.Order
		for _, card := range m.lists["卡牌池"] {
			order = append(order, engine.Card(card))
		}
		var results []int64
		err := attempt(func() {
			m.run(f.match, context{})
			for seat := range int64(3) {
				results = append(results, m.run(f.end, context{player: &seat}))
			}
		})
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			real := match{engine.Rehearse(f.game(t), order), t}
			for _, move := range m.moves {
				real.try(move, "")
			}
			switch outcome, _ := real.Outcome(); {
			case errors.Is(err, errFault) && outcome.Fault == nil:
				t.Fatal("only the model faults")
			case err == nil:
				finished++
				real.has(m.numbers[slot{0, "x"}], m.numbers[slot{0, "y"}], m.numbers[slot{0, "z"}])
				same(t, "points", real.values(0, "points"), []int64{m.numbers[slot{0, "points"}], m.numbers[slot{1, "points"}], m.numbers[slot{2, "points"}]})
				same(t, "results", outcome.Scores[:3], results)
			}
		})
	}
	if finished < files/2 {
		t.Errorf("only %d of %d files play to their end", finished, files)
	}
}
