package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// showOffer prints the prompt, and how to take each of its actions.
func (t *turn) showOffer() {
	heading := t.sentence(t.prompt.Text, t.prompt.Fields)
	if t.prompt.About != "" {
		heading += " (" + t.word(t.prompt.About) + ")"
	}
	t.print("", heading)
	var listed []engine.CardView
	for i, action := range t.actions {
		usage := []string{t.name(action.Name)}
		if t.isMenu() {
			usage[0] = fmt.Sprintf("%d) %s", i+1, usage[0])
		}
		if action.Pick != nil {
			usage = append(usage, "<"+t.wanted(action.Pick)+">")
		}
		for _, parameter := range action.Parameters {
			usage = append(usage, "<"+t.name(parameter.Name)+">")
		}
		t.print("  " + strings.Join(usage, " "))
		if pick := action.Pick; pick != nil && !slices.Equal(pick.From, listed) {
			listed = pick.From
			t.showPick(pick)
		}
		for i := range action.Parameters {
			t.showParameter(&action.Parameters[i])
		}
	}
	if only := t.onlyMove(); only != nil {
		t.print(t.phrase("Press Enter for your only move: %s", only.text))
	}
}

// isMenu reports whether the actions have numbers, which could then mean nothing else.
func (t *turn) isMenu() bool {
	return len(t.actions) > 1 && !slices.ContainsFunc(t.actions, func(a engine.Action) bool { return a.Pick != nil || a.Parameters != nil })
}

func (w *words) wanted(pick *engine.Pick) string {
	count := w.phrase("%d to %d cards", pick.Least, pick.Most)
	switch {
	case pick.Combo:
		return w.phrase("cards that go together")
	case pick.Least == 1 && pick.Most == 1:
		return w.phrase("1 card")
	case pick.Least == pick.Most:
		count = w.phrase("%d cards", pick.Most)
	}
	if pick.Ordered {
		return w.phrase("%s, in order", count)
	}
	return count
}

func (t *turn) showPick(pick *engine.Pick) {
	var items []string
	for i, card := range pick.From {
		items = append(items, fmt.Sprintf("#%d %s", i+1, t.card(card.Face)))
	}
	if !slices.ContainsFunc(pick.From, func(c engine.CardView) bool { return c.Text != "" }) {
		t.flow("    ", "   ", items)
		return
	}
	var rows [][]string
	for i, card := range pick.From {
		rows = append(rows, []string{"  " + items[i], t.word(card.Text)})
	}
	t.grid(rows)
}

func (t *turn) showParameter(parameter *engine.Parameter) {
	items := []string{t.phrase("%d to %d", parameter.Least, parameter.Most)}
	if parameter.Options != nil {
		items = nil
	}
	numbered := isNumbered(parameter)
	for n := range parameter.Options {
		if items = append(items, t.option(parameter, n)); numbered {
			items[n] = fmt.Sprintf("%d) %s", n+1, items[n])
		}
	}
	t.flow("    "+t.pair(t.name(parameter.Name), ""), ", ", items)
}

const help = `Type an action and what it takes, as in "play #2" or "bid 3". You are asked for what you leave
out, and need not name the action where it is clear.
  A card is its number or its name: #2, 2, qs, Q spades. In a combination, ranks will do: 33344.
  moves   list the legal moves; "moves all" does not shorten a long list
  table   show all that you can see
  back    start this move again
  quit    leave the match
If the game uses one of these words itself, put a slash before it: /quit.`
