package wildcard_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/baize-games/baize/engine"
)

// A jumps gives each block of a graph its two ways on. Block i first mixes i into
// x, and then picks a way by x. A way past the last block returns its own number.
type jumps [][2]int

const modulus = 1_000_003

// randomJumps makes graphs from nearly straight to tangled. Long jumps in both
// directions make loops with several ways in.
func randomJumps(r *rand.Rand) jumps {
	graph := make(jumps, 1+r.IntN(1<<(1+r.IntN(6))))
	reach, backward := 1+r.IntN(len(graph)+1), r.IntN(5)
	for i := range graph {
		graph[i] = [2]int{i + 1 + r.IntN(reach), i + 1 + r.IntN(2)}
		if way := r.IntN(10); way < backward {
			graph[i][0] = max(0, i-r.IntN(reach))
		} else if way > 7 {
			graph[i][0] = graph[i][1]
		}
		if r.IntN(2) == 0 {
			graph[i] = [2]int{graph[i][1], graph[i][0]}
		}
	}
	return graph
}

// walk follows the jumps directly. One way of each block leads forward, so it ends.
func (graph jumps) walk(x int64) (mixed, last int64) {
	i := 0
	for i < len(graph) {
		x = (x*7919 + int64(i) + 1) % modulus
		i = graph[i][x%2]
	}
	return x, int64(i)
}

func (graph jumps) method() object {
	blocks := make([]*node, 2*len(graph)+2)
	for i := range blocks {
		if blocks[i] = give(i); i < len(graph) {
			blocks[i] = let("x", op(op(op(table("x"), "*", 7919), "+", i+1), "%", modulus))
		}
	}
	for i, ways := range graph {
		next := blocks[ways[0]]
		if ways[0] != ways[1] {
			next = newNode(16, "condition", op(op(table("x"), "%", 2), "==", 0), "next_true", next, "next_false", blocks[ways[1]])
		}
		blocks[i].with("next", next)
	}
	return method("int", "", blocks[0])
}

func (graph jumps) check(t *testing.T) {
	t.Helper()
	inputs := []int{0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144}
	ask := choose(inputs...)
	m := file{
		table: methods("walk", graph.method()),
		match: do(while(op(1, "==", 1), ask, let("x", chosen(ask)), let("y", call("table_0", "walk"))), finish()),
	}.begin(t, "")
	for _, x := range inputs {
		m.try(choosing(int64(x)), "")
		mixed, last := graph.walk(int64(x))
		same(t, fmt.Sprint("from ", x, " through ", graph), append(m.values(engine.Referee, "x"), m.values(engine.Referee, "y")...), []int64{mixed, last})
	}
}

func TestRestructuringKeepsEveryPath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range trials() {
		randomJumps(r).check(t)
	}
}

func TestLoopWithTwoWaysIn(t *testing.T) {
	jumps{{1, 2}, {2, 3}, {1, 4}}.check(t)
}

func TestLoopsNestedDeeperThanTheLanguageAllows(t *testing.T) {
	const depth = 250
	steps := add("y", 1)
	for i := depth - 1; i >= 0; i-- {
		steps = while(op(table("x"), "==", i), add("x", 1), steps)
	}
	file{match: do(steps, finish())}.begin(t, "").has(depth, 1)
}
