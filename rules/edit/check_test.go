package edit_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/check"
	"github.com/baize-games/baize/rules/edit"
	"github.com/baize-games/baize/rules/load"
)

const sample = `game("Sample", players = (2, 3))
Suit = enum("red", "black")
HAND = 2
deck = zone(cards(suit = Suit, rank = range(1, 4)), cards(rank = 9), seen_by = NOBODY)
player(hand = zone(seen_by = OWNER), score = 0)
Play = combos(combo("pair", alike = 2), combo("run", run = 2), wild = lambda c: wild(c))

def wild(c):
    return c.rank == 9

def main():
    deal(deck, HAND)
    for p in players:
        answer = ask(p, "Go", action("play", card = pick(p.hand)), action("pass"))
        move(answer.card, deck)
    best = players[0]
`

func edited(old, with string) string { return strings.Replace(sample, old, with, 1) }

func checked(t *testing.T, source string) edit.Findings {
	t.Helper()
	f, err := edit.Check(t.Context(), []byte(source), load.About{}, false)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// graph returns the JSON of a text's graph, after some changes.
func graph(t *testing.T, source string, changes ...func(*rules.Design)) string {
	t.Helper()
	g := edit.AsGraph([]byte(source), load.About{})
	if g.Design == nil {
		t.Fatal(g.Problems)
	}
	for _, change := range changes {
		change(g.Design)
	}
	encoded, err := json.Marshal(g.Design)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func loop(d *rules.Design) *rules.Statement { return &d.Functions[1].Body[1] }

func TestAMistakeInAGraphNamesItsField(t *testing.T) {
	for want, change := range map[string]func(*rules.Design){
		"main n2 arguments.1: a value is missing": func(d *rules.Design) { d.Functions[1].Body[0].Arguments[1].Value.Text = "" },
		"main n5 arguments.1: dek ":               func(d *rules.Design) { loop(d).Body[1].Arguments[1].Value.Text = "dek" },
		"main n5 arguments.0: a name is missing":  func(d *rules.Design) { loop(d).Body[1].Arguments[0].Value.Text = "answer." },
		"main n3 value: never closed":             func(d *rules.Design) { loop(d).Value.Text = "others(" },
		"main n4 arguments.1: in quotation marks": func(d *rules.Design) { loop(d).Body[0].Arguments[1].Value.Text = "Your turn" },
		"main n5 : there is no function":          func(d *rules.Design) { loop(d).Body[1].Function = "mvoe" },
		"main n4 : two nodes have the id":         func(d *rules.Design) { loop(d).Body[1].At.Node = "n4" },
		"main n5 : would never run":               func(d *rules.Design) { loop(d).Body[1].Body = []rules.Statement{{Kind: rules.Break}} },
		"variables.0  initial: nought":            func(d *rules.Design) { d.Variables[0].Initial.Text = "nought" },
		"zones.0.cards.1  copies: copies is":      func(d *rules.Design) { d.Zones[0].Cards[1].Copies.Text = "-1" },
		"combos.0.patterns.1  settings.0: run is": func(d *rules.Design) { d.Combos[0].Patterns[1].Settings[0].Value.Text = "0" },
		"game  : needs a name":                    func(d *rules.Design) { d.Name = "" },
	} {
		place, message, _ := strings.Cut(want, ": ")
		problems := slices.DeleteFunc(checked(t, graph(t, sample, change)).Problems, func(p rules.Problem) bool { return p.Warning })
		if len(problems) != 1 {
			t.Errorf("%s: got %v", want, problems)
		} else if at := problems[0].At; at.Flow+" "+at.Node+" "+at.Field != place || !strings.Contains(problems[0].Message+" ", message) {
			t.Errorf("%s: got %#v", want, problems[0])
		}
	}
}

func localsOf(o check.Outline, positions []int) string {
	var names []string
	for _, i := range positions {
		names = append(names, o.Locals[i].Name+":"+o.Types[o.Locals[i].Type].Kind)
	}
	return strings.Join(names, " ")
}

func TestScopesHaveTypedNamesEvenWhileALineIsHalfWritten(t *testing.T) {
	for _, line := range []string{"move(answer.card, deck)", "move(nothing, deck)", "move(answer.", "if answer.action ==", "if answer:", "move(p.hand,\n            [1, 2"} {
		f := checked(t, edited("move(answer.card, deck)", line))
		if sound := line == "move(answer.card, deck)"; sound != (f.Problems.Err() == nil) {
			t.Errorf("%s: the problems are %v", line, f.Problems)
		}
		got := map[int]string{}
		for _, s := range f.Outline.Scopes {
			got[s.At.Line] = localsOf(f.Outline, s.Before) + " | " + localsOf(f.Outline, s.After)
		}
		last := 16 + strings.Count(line, "\n")
		if got[13] != " | p:player" || got[14] != "p:player | answer:answer p:player" || got[last] != "answer:answer | answer:answer best:player" && got[last] != " | best:player" {
			t.Errorf("%s: the scopes are %#v", line, got)
		}
	}
}

func TestTheOutlineHasMembersValuesAndResults(t *testing.T) {
	o := checked(t, sample).Outline
	typeOf := func(names []check.Name, name string) check.Type {
		return o.Types[names[slices.IndexFunc(names, func(n check.Name) bool { return n.Name == name })].Type]
	}
	for want, got := range map[string]any{
		"[red black]": typeOf(o.Types["card"].Members, "suit").Values,
		"[play pass]": typeOf(typeOf(o.Locals, "answer").Members, "action").Values,
		"[pair run]":  typeOf(typeOf(o.Globals, "Play").Members, "kind").Values,
		"zone":        typeOf(o.Types["player"].Members, "hand").Kind,
		"player":      typeOf(o.Globals, "players").Item,
		"number":      typeOf(o.Globals, "HAND").Kind,
		"nothing":     typeOf(o.Globals, "main").Kind,
		"true":        slices.Contains(o.Texts, "Go"),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestCardsAreShownDespiteMistakesElsewhere(t *testing.T) {
	cards := checked(t, graph(t, sample, func(d *rules.Design) { d.Name, d.Variables[0].Name, d.Functions = "", "1st", nil })).Cards
	if len(cards) != 7 || cards[3].String() != "1 black" || cards[6].Zone != "deck" || cards[6].Group != 1 {
		t.Errorf("the cards are %v", cards)
	}
	if cards := checked(t, edited("rank = 9", "rank = nine")).Cards; len(cards) > 0 {
		t.Errorf("with a mistake in them, the cards are %v", cards)
	}
}

func TestOnlyAThoroughCheckTriesTheOtherSetups(t *testing.T) {
	source := edited("cards(rank = 9)", "cards(rank = 9, copies = 2 - len(players))")
	if f := checked(t, source); f.Problems.Err() != nil || f.Complete {
		t.Errorf("at first, the problems are %v, and complete is %v", f.Problems, f.Complete)
	}
	if f, _ := edit.Check(t.Context(), []byte(source), load.About{}, true); f.Problems.Err() == nil || !f.Complete {
		t.Errorf("then the problems are %v, and complete is %v", f.Problems, f.Complete)
	}
}

func TestACancelledCheckStopsShort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if f, err := edit.Check(ctx, []byte(sample), load.About{}, true); !errors.Is(err, context.Canceled) || len(f.Outline.Scopes) > 0 {
		t.Errorf("the error is %v, after %d scopes", err, len(f.Outline.Scopes))
	}
}

func TestCardsAreJudgedAsCombosWhateverElseIsWrong(t *testing.T) {
	source := []byte(edited("deal(deck, HAND)", "dael(deck)") + "X = nothing\n")
	for _, c := range []struct {
		family string
		cards  []engine.Card
		want   string
	}{
		{"Play", []engine.Card{0, 3}, "[{pair 1 1}] "},
		{"Play", []engine.Card{0, 6}, "[{pair 1 1} {run 2 2}] "},
		{"Play", []engine.Card{0, 2}, "[] "},
		{"Play", nil, "[] "},
		{"Play", []engine.Card{0, 0}, "[] each card is given once, by a number below 7"},
		{"Play", []engine.Card{-1, 70}, "[] each card is given once, by a number below 7"},
		{"Play)", []engine.Card{0}, `[] the rules have no combos called "Play)"`},
	} {
		formed, err := edit.Form(t.Context(), source, load.About{}, c.family, c.cards)
		if got := fmt.Sprint(formed.Readings, " ", formed.Problems); got != c.want || err != nil {
			t.Errorf("%v: got %s and %v, want %s", c.cards, got, err, c.want)
		}
	}
}
