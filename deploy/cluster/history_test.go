package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
)

// counting has two players name numbers in turn. Its digest sums up all that they have said, in
// order, so any view of a match tells which log it came from.
const counting = `
game("Counting", players = 2)
digest = 0
table = zone(cards(rank = range(8)), seen_by = EVERYONE)
player(score = 0)

def main():
    for _ in range(20):
        for p in players:
            n = ask(p, "Count", action("say", n = number(1, 1000))).n
            digest = (digest * 1009 + n) % 999983
            p.score += n
            shuffle(table)
`

const movesInAMatch = 40

// A position is what a view shows of such a match.
type position struct{ version, digest int64 }

// reached returns the position that some numbers lead to.
func reached(said []int64) (p position) {
	for _, n := range said {
		p = position{p.version + 1, (p.digest*1009 + n) % 999983}
	}
	return p
}

// A move says n in answer to the prompt of a turn, counted from 1.
type move struct{ turn, n int64 }

// A verdict is what the sender of a move was told.
type verdict string

const (
	accepted verdict = "accepted"
	stale    verdict = "stale"
	unknown  verdict = "unknown" // a 503, or no reply
)

// oneMatch is how a match behaves on a single server. Its state is the numbers said. An operation
// is a move with its verdict, or a read, which has no input, with its position.
var oneMatch = porcupine.Model{
	Init:  func() any { return []int64{} },
	Equal: func(a, b any) bool { return slices.Equal(a.([]int64), b.([]int64)) },
	Step: func(state, input, output any) (bool, any) {
		said := state.([]int64)
		m, isMove := input.(move)
		switch open := int64(len(said)) + 1; {
		case !isMove:
			return output == reached(said), said
		case m.turn == open:
			return output != stale, append(slices.Clip(said), m.n)
		case m.turn > open:
			return false, said
		}
		repeat := said[m.turn-1] == m.n
		return output == unknown || repeat == (output == accepted), said
	},
	DescribeOperation: func(input, output any) string { return fmt.Sprintf("%+v: %+v", input, output) },
}

var epoch = time.Now()

// now is the time in a history.
func now() int64 { return int64(time.Since(epoch)) }

// never ends an operation that may take effect at any later time. One that had no effect fits
// after all the others.
const never = math.MaxInt64

// A history is all that the clients of one match have sent and been told.
type history struct {
	mu  sync.Mutex
	ops []porcupine.Operation
}

// add records an operation that began at the given time, and ends now unless its verdict is unknown.
func (h *history) add(began int64, input, output any) {
	h.mu.Lock()
	defer h.mu.Unlock()
	op := porcupine.Operation{Input: input, Output: output, Call: began, Return: now()}
	if output == unknown {
		op.Return = never
	}
	h.ops = append(h.ops, op)
}

// narrow spares the search the unanswered moves' endless intervals, each of which would double it.
// It allows the same histories: in oneMatch such a move does nothing once its turn is over, and
// does nothing that an earlier try of it could not.
func narrow(ops []porcupine.Operation) (narrowed []porcupine.Operation) {
	for _, op := range ops {
		if op.Output != unknown {
			narrowed = append(narrowed, op)
			continue
		}
		needless := false
		for _, other := range ops {
			if other.Output == unknown {
				needless = needless || other.Input == op.Input && other.Call < op.Call
			} else if m, isMove := other.Input.(move); isMove && m.turn >= op.Input.(move).turn {
				op.Return = min(op.Return, other.Return)
			}
		}
		if !needless && op.Call <= op.Return {
			narrowed = append(narrowed, op)
		}
	}
	return narrowed
}

func check(ops []porcupine.Operation) porcupine.CheckResult {
	return porcupine.CheckOperationsTimeout(oneMatch, narrow(ops), 20*time.Second)
}

// draw writes a page that shows how far a history makes sense, and returns its path.
func draw(t *testing.T, name string, ops []porcupine.Operation) string {
	path := filepath.Join(os.TempDir(), "baize-history-"+name+".html")
	_, info := porcupine.CheckOperationsVerbose(oneMatch, narrow(ops), time.Second)
	if err := porcupine.VisualizePath(oneMatch, info, path); err != nil {
		t.Error(err)
	}
	return path
}

func TestTheCheckerTellsRightFromWrong(t *testing.T) {
	say := func(call, end, turn, n int64, v verdict) porcupine.Operation {
		return porcupine.Operation{Call: call, Return: end, Input: move{turn, n}, Output: v}
	}
	read := func(call int64, said ...int64) porcupine.Operation {
		return porcupine.Operation{Call: call, Return: call + 1, Output: reached(said)}
	}
	type ops = []porcupine.Operation
	for want, histories := range map[porcupine.CheckResult]map[string]ops{
		porcupine.Ok: {
			"a repeat counts once":           {say(0, 1, 1, 7, accepted), say(2, 3, 1, 7, accepted), read(4, 7)},
			"either rival may win":           {say(0, 3, 1, 7, stale), say(1, 2, 1, 8, accepted), read(4, 8)},
			"an unanswered move is lost":     {say(0, never, 1, 7, unknown), say(2, 3, 1, 8, accepted), read(4, 8)},
			"an unanswered move lands later": {say(0, never, 1, 7, unknown), read(2), say(4, 5, 1, 8, stale), read(6, 7)},
		},
		porcupine.Illegal: {
			"an acknowledged move is lost":     {say(0, 1, 1, 7, accepted), read(2)},
			"a move counts twice":              {say(0, never, 1, 7, unknown), say(2, 3, 1, 7, accepted), read(4, 7, 7)},
			"both rivals win":                  {say(0, 3, 1, 7, accepted), say(1, 2, 1, 8, accepted)},
			"both rivals lose":                 {say(0, 3, 1, 7, stale), say(1, 2, 1, 8, stale)},
			"a repeat is refused":              {say(0, 1, 1, 7, accepted), say(2, 3, 1, 7, stale)},
			"the log forks":                    {say(0, never, 1, 7, unknown), say(0, never, 1, 8, unknown), read(2, 7), read(4, 8)},
			"a move is shown and then dropped": {say(0, never, 1, 7, unknown), read(2, 7), read(4)},
			"a move lands after its turn":      {say(0, never, 1, 7, unknown), say(2, 3, 1, 8, accepted), read(4, 8, 7)},
			"a move comes from nowhere":        {read(0, 7)},
		},
	} {
		for name, ops := range histories {
			if got := check(ops); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}
