package wildcard_test

import (
	"flag"
	"math/rand/v2"
	"strconv"
)

var full = flag.Bool("full", false, "try 1,000 random files and flows")

func trials() int {
	if *full {
		return 1000
	}
	return 100
}

// An author writes random files without mistakes, though they may well fault.
type author struct {
	*rand.Rand
	kind      int     // the type of the start node of the flow being written
	methods   []*node // the steps of those that may be called
	hasCards  bool    // whether there are cards under test
	build     *node
	plays     []*node
	choice    *node
	handsTurn bool
	shared    []*node // numbers of this flow to use again
}

func pick[T any](a *author, items ...T) T { return items[a.IntN(len(items))] }

// randomFile also returns its author, who still has the nodes.
func randomFile(seed uint64) (file, *author) {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	f := file{players: 3, card: class{private: object{"mark", number(1)}}}
	for i := range 3 {
		steps := a.flow(25, func() *node { return give(a.number(2)) })
		f.table.methods = append(f.table.methods, strconv.Itoa(i), method("int", "n", steps))
		a.methods = append(a.methods, steps)
	}
	a.build = a.flow(27, func() *node { return branch(a.truth(2), matches(), noMatch()) })
	f.sets = object{"1", cardset("any", matches(), "compare_flow", flow(29, newNode(30, "result", 0))), "2", cardset("some", a.build)}
	f.end = a.flow(23, func() *node { return branch(a.truth(2), result(1), result(0)) })

	// A first round gives the outputs their values.
	a.plays, a.choice = []*node{play(), play()}, choose(0, 1, 2)
	opening := []*node{deal(5), a.plays[0], a.plays[1], a.choice}
	if a.handsTurn = a.IntN(2) == 0; a.handsTurn {
		opening = append([]*node{set(turn(), 1)}, opening...)
	}
	f.match = do(append(opening, a.flow(17, finish))...)
	return f, a
}

func (a *author) flow(kind int, last func() *node) *node {
	a.kind, a.hasCards, a.shared = kind, kind == 27, nil
	return do(a.steps(2), a.steps(1), last())
}

func (a *author) steps(depth int) *node {
	switch n := a.IntN(12); {
	case n < 2 && depth > 0:
		return branch(a.truth(2), a.steps(depth-1), a.steps(depth-1))
	case n < 5 && depth > 0:
		return do(a.steps(depth-1), a.steps(depth-1), a.steps(depth-1))
	case n == 5 && depth > 0:
		return do(let("index", 0), while(op(table("index"), "<", 2), a.steps(depth-1), add("index", 1)))
	case n == 6:
		return a.sort(pick(a, a.cards, a.players)(0))
	case n == 7 && a.kind == 17:
		return pick(a, deal(1), deal(1, between(pick(a, "点数", "mark", "id"), 1, 6)), play())
	case n == 8 && a.handsTurn:
		return set(turn(), pick(a, a.player, a.number)(1))
	}
	return set(a.variable(1), a.number(3))
}

// A list is a node with the properties of its items.
type list struct {
	*node
	properties []string
}

func (a *author) sort(l list) *node {
	keys := []string{pick(a, "", "-") + pick(a, l.properties...), pick(a, "", "-") + pick(a, l.properties...)}
	return sorted(l.node, keys[:1+a.IntN(2)]...)
}

func (a *author) cards(depth int) list {
	l := list{deck(), []string{"点数", "花色", "mark", "id"}}
	switch n := a.IntN(5); {
	case n < 2 && a.hasCards:
		l.node = step(2, "selection", "cards", "properties", nil)
		if a.kind == 27 {
			l.node = from(start, "传入牌组")
		}
	case n < 3 && a.kind == 17:
		l.node = pick(a, played(pick(a, a.plays...)), pick(a, a.plays...))
	case n == 4 && depth > 0:
		l.node = a.sort(a.cards(depth - 1))
	}
	return l
}

func (a *author) players(depth int) list {
	l := list{pool(), []string{"points", "id", "手牌数"}}
	if depth > 0 && a.IntN(3) == 0 {
		l.node = a.sort(l)
	}
	return l
}

func (a *author) index(l list, depth int) any {
	if depth <= 0 || a.IntN(2) == 0 {
		return 0
	}
	n := a.number(depth - 1)
	return op(op(n, "*", n), "%", size(l.node))
}

func (a *author) player(depth int) *node {
	l := a.players(depth)
	return pick(a, turn(), item(l.node, a.index(l, depth)))
}

func (a *author) variable(depth int) *node {
	switch a.IntN(8) {
	case 0:
		return from(a.player(depth), "points")
	case 1:
		return of(pick(a, "玩家", "player_1"), "points")
	case 2:
		l := a.cards(depth)
		return at(l.node, a.index(l, depth), "mark")
	}
	return table(pick(a, "x", "y", "z", "x", "y", "z", "player_index"))
}

func (a *author) number(depth int) *node {
	n := a.newNumber(depth)
	if !a.hasCards || a.kind == 27 {
		a.shared = append(a.shared, n)
	}
	return n
}

func (a *author) newNumber(depth int) *node {
	switch n := a.IntN(14); {
	case n < 4 && depth > 0:
		return op(a.number(depth-1), pick(a, "+", "-", "*", "+"), a.number(depth-1))
	case n == 4 && depth > 0:
		return op(a.number(depth-1), pick(a, "/", "%"), pick(a, -3, 2, 7))
	case n == 5 && depth > 0 && a.methods != nil:
		return call("table_0", strconv.Itoa(a.IntN(len(a.methods))), a.number(depth-1))
	case n < 8:
		l := pick(a, a.cards, a.cards, a.players)(depth)
		return at(l.node, a.index(l, depth), pick(a, l.properties...))
	case n == 8:
		return pick(a, size(a.cards(depth).node), a.player(depth))
	case n == 9 && a.kind == 25:
		return from(start, "n")
	case n == 9 && a.kind == 17:
		return chosen(a.choice)
	case n == 10 && a.shared != nil:
		return pick(a, a.shared...)
	case n == 11:
		return newNode(8, "value", a.IntN(12)-4)
	}
	return a.variable(depth - 1)
}

func (a *author) truth(depth int) *node {
	switch n := a.IntN(9); {
	case depth == 0:
	case n == 0:
		return not(a.truth(depth - 1))
	case n < 3:
		return op(a.truth(depth-1), pick(a, "and", "or"), a.truth(depth-1))
	case n == 3:
		return pick(a, some, every)(a.players(1).node, a.truth(depth-1))
	case n == 4:
		over, had := a.cards(1).node, a.hasCards
		a.hasCards = true
		defer func() { a.hasCards = had }()
		return pick(a, some, every)(over, a.truth(depth-1))
	case n == 5 && (a.kind == 17 || a.kind == 23):
		return isSet(a.cards(1).node, "2")
	}
	return op(a.number(depth), pick(a, "==", ">", "<", ">=", "<="), a.number(1))
}
