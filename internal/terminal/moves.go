package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// A listed move is one or, if it leaves out a number from a range, several legal moves.
type listed struct {
	draft
	text string
}

// An extent is how many moves a list has at most for each action, and for each kind of
// combo, so that many of one sort do not hide the others.
type extent struct{ ofAction, ofKind int }

var (
	shortList = extent{ofAction: 60, ofKind: 15}
	longList  = extent{ofAction: 5000, ofKind: 5000}
)

// A family is the legal moves that differ only in numbers from ranges.
type family struct {
	engine.Move // without those numbers
	regions     []region
}

// gatherMoves returns some of the legal moves. It reports whether the engine found them
// all, and whether any that it found are left out.
func (t *turn) gatherMoves(most extent) (families []*family, complete, dropped bool) {
	counts, known := map[[2]string]int{}, map[string]*family{}
	complete = t.state.Legal(t.Seat, func(choice *engine.Choice) bool {
		move := t.state.Move(choice)
		action := t.action(move.Action)
		point := pointOf(move, action)
		for _, parameter := range action.Parameters {
			if parameter.Options == nil {
				delete(move.Values, parameter.Name)
			}
		}
		key, sort := fmt.Sprint(move), [2]string{move.Action, move.Combo.Kind}
		f := cmp.Or(known[key], &family{Move: move})
		regions := join(f.regions, point)
		count := counts[sort] + len(regions) - len(f.regions)
		if count > most.ofAction || count > most.ofKind && move.Combo.Kind != "" {
			dropped = true
			return true
		}
		if f.regions == nil {
			known[key], families = f, append(families, f)
		}
		f.regions, counts[sort] = regions, count
		return true
	})
	return families, complete, dropped
}

// listMoves lists some of the legal moves, and drops the actions that surely have none.
func (t *turn) listMoves(most extent) {
	families, complete, dropped := t.gatherMoves(most)
	t.moves, t.allMoves, t.moreMoves = nil, complete && !dropped, dropped && most != longList
	t.actions = slices.DeleteFunc(slices.Clone(t.prompt.Actions), func(a engine.Action) bool {
		return !a.Available || complete && families != nil && !slices.ContainsFunc(families, func(f *family) bool { return f.Action == a.Name })
	})

	readings := map[string]int{}
	for _, f := range families {
		readings[fmt.Sprint(f.Action, f.Cards, f.Combo.Kind)]++
	}
	for _, f := range families {
		d := draft{action: t.action(f.Action), picked: true, combo: f.Combo}
		for _, card := range f.Cards {
			d.cards = append(d.cards, t.seen[card])
		}
		reading := t.word(f.Combo.Kind)
		if reading != "" && readings[fmt.Sprint(f.Action, f.Cards, f.Combo.Kind)] > 1 {
			reading = t.reading(f.Combo)
		}
		for _, r := range f.regions {
			d.values = r.values(d.action)
			t.moves = append(t.moves, listed{d, t.describe(d, reading, r)})
		}
	}
}

func (t *turn) onlyMove() *listed {
	if t.allMoves && len(t.moves) == 1 && len(t.moves[0].values) == len(t.moves[0].action.Parameters) {
		return &t.moves[0]
	}
	return nil
}

func (t *turn) describe(d draft, reading string, r region) string {
	parts := []string{t.name(d.action.Name)}
	if len(d.cards) > 0 {
		parts = append(parts, t.cards(d.cards, len(d.cards)))
	}
	if reading != "" {
		parts = append(parts, "("+reading+")")
	}
	for i, parameter := range d.action.Parameters {
		text := fmt.Sprint(d.values[parameter.Name])
		if _, given := d.values[parameter.Name]; !given {
			text = "<" + t.phrase("%d to %d", r[i].least, r[i].most) + ">"
		}
		for n, option := range parameter.Options {
			if option.Value == d.values[parameter.Name] {
				text = t.option(&d.action.Parameters[i], n)
			}
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func (t *turn) showMoves() {
	var rows [][]string
	for i, move := range t.moves {
		rows = append(rows, []string{fmt.Sprint("m", i+1), move.text})
	}
	t.grid(rows)
	if t.moreMoves {
		t.print(t.phrase("There are more. Type moves all to see them."))
	} else if !t.allMoves {
		t.print(t.phrase("There may be more legal moves than these."))
	}
	t.print(t.phrase("Type m1 for the first of these, and so on."))
}
