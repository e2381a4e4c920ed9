package main

import (
	"slices"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/baize-games/baize/internal/api"
)

type period struct{ from, to time.Time }

func (p period) has(t time.Time) bool { return t.After(p.from) && t.Before(p.to) }

// A tally counts what has been checked.
type tally struct {
	matches, byBots, timedOut, views, operations, doctored int
	verdicts                                               map[verdict]int
}

// audit checks each of a table's matches, and that its result has been counted once.
func (t *table) audit(sum *tally, harmless []period) {
	var wins [2]int
	for _, m := range t.matches {
		steps := t.log(m)
		if len(steps) != movesInAMatch {
			t.net.t.Errorf("match %s has %d moves", m.id, len(steps))
			return
		}
		var said []int64
		var lead int64 // the host's
		for i, step := range steps {
			n, seat := step.Values[0].Value, i%2
			said, lead = append(said, n), lead+n*int64(1-2*seat)
			if !step.ByBot && !step.TimedOut {
				continue
			}
			// No client sent it, so it may have come at any time.
			m.ops = append(m.ops, porcupine.Operation{Input: move{int64(i + 1), n}, Output: accepted, Return: now()})
			if step.ByBot {
				sum.byBots++
				continue
			}
			sum.timedOut++
			if t.company != aSleeper && slices.ContainsFunc(harmless, func(p period) bool { return p.has(time.UnixMilli(step.MadeAt)) }) {
				t.net.t.Errorf("a restart cost a player turn %d of %s", i+1, m.id)
			}
		}
		if lead > 0 {
			wins[0]++
		} else if lead < 0 {
			wins[1]++
		}
		sum.matches++
		t.auditViews(sum, m, said)
		t.auditHistory(sum, m, said)
	}
	for seat, p := range t.players {
		t.auditResults(p, wins[seat])
	}
}

// log returns the moves of a match, which must be the same at every node.
func (t *table) log(m *match) []api.Step {
	var first reply
	for i, node := range t.net.nodes {
		r, _ := t.net.insist(t.Players[0], node, "GET /games/"+m.id+"/history?from=1", nil)
		if i == 0 {
			first = r
		} else if string(r.data) != string(first.data) {
			t.net.t.Errorf("nodes disagree about match %s:\n%s\n%s", m.id, first.data, r.data)
		}
	}
	return decode[[]api.Step](t.net, first.data)
}

// auditViews checks that all that the players heard is of the one log.
func (t *table) auditViews(sum *tally, m *match, said []int64) {
	for _, p := range t.players {
		p.mu.Lock()
		for _, shown := range p.shown[m.id] {
			if sum.views++; shown != reached(said[:shown.version]) {
				t.net.t.Errorf("%s was shown %+v, but the log of %s is %v", p.Username, shown, m.id, said)
			}
		}
		p.mu.Unlock()
	}
}

// auditHistory checks the history with the stored log as its last read. To see that the check
// could have failed, it then adds a read that lacks an acknowledged move. That is the first, since
// to refute a later one means trying every order of all that waited for a frozen node.
func (t *table) auditHistory(sum *tally, m *match, said []int64) {
	withRead := func(at int64, said []int64) []porcupine.Operation {
		return append(slices.Clip(m.ops), porcupine.Operation{Output: reached(said), Call: at, Return: at})
	}
	whole := withRead(now(), said)
	if got := check(whole); got != porcupine.Ok {
		t.net.t.Errorf("the history of %s, whose log is %v, is %s: see %s", m.id, said, got, draw(t.net.t, m.id, whole))
		return
	}
	for _, op := range m.ops {
		if v, isMove := op.Output.(verdict); isMove && op.Call > 0 {
			sum.verdicts[v]++
		}
	}
	sum.operations += len(m.ops)

	first := m.ops[slices.IndexFunc(m.ops, func(op porcupine.Operation) bool { return op.Output == accepted })]
	if got := check(withRead(first.Return+1, said[:first.Input.(move).turn-1])); got != porcupine.Illegal {
		t.net.t.Errorf("a doctored history of %s is %s", m.id, got)
		return
	}
	sum.doctored++
}

func (t *table) auditResults(p *player, wins int) {
	r, _ := t.net.insist(p.Client, t.net.pick(), "GET /statistics", nil)
	games := decode[[]api.GameStatistics](t.net, r.data)
	played, rated := len(t.matches), t.company != aBot
	if len(games) != 1 || games[0].Played != played || games[0].Won != wins ||
		rated != (games[0].Standing != nil) || rated && games[0].Standing.Matches != played {
		t.net.t.Errorf("%s has won %d of %d matches against %s, but has %s", p.Username, wins, played, t.company, r.data)
	}
}
