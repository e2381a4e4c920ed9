package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-games/baize/rules"
)

// A Card is a card's position among those that the design declares. It tells
// what the card is, so players never get one: they get a [CardView].
type Card int16

// A Face is what is printed on a card.
type Face struct {
	Properties []Property
	// These are the labels of the properties with those roles, if any.
	Rank, Suit, Title, Text, Picture string
	// Values and Labels hold the properties by name. Do not change them.
	Values map[string]int64
	Labels map[string]string

	card Card
}

// String names the card in plain words.
func (f *Face) String() string {
	if name := cmp.Or(f.Title, strings.TrimSpace(f.Rank+" "+f.Suit)); name != "" {
		return name
	}
	labels := make([]string, len(f.Properties))
	for i, p := range f.Properties {
		labels[i] = p.Label
	}
	return strings.Join(labels, " ")
}

// A Property is one fixed property of a card.
type Property struct {
	Name  string
	Value int64
	Label string
}

func (g *Game) drawFaces() {
	first := map[string]Card{}
	for card, declared := range g.program.Cards {
		face := Face{Values: map[string]int64{}, Labels: map[string]string{}, card: Card(card)}
		roles := map[rules.Role]*string{
			rules.Rank: &face.Rank, rules.Suit: &face.Suit, rules.Title: &face.Title, rules.Text: &face.Text, rules.Picture: &face.Picture,
		}
		for i, property := range g.program.Properties {
			if declared.Lacks[i] {
				continue
			}
			value := declared.Values[i]
			name, label := cmp.Or(property.Label, property.Name), labelOf(value, property.Values)
			face.Properties = append(face.Properties, Property{name, value, label})
			face.Values[name], face.Labels[name] = value, label
			if part := roles[property.Role]; part != nil {
				*part = label
			}
		}
		key := fmt.Sprint(declared.Values, declared.Lacks)
		if _, seen := first[key]; !seen {
			first[key] = Card(card)
		}
		g.faces = append(g.faces, face)
		g.looks = append(g.looks, first[key])
	}
	g.twins = len(first) < len(g.faces)
}

func labelOf(value int64, labels []rules.Label) string {
	if i := slices.IndexFunc(labels, func(l rules.Label) bool { return l.Value == value }); i >= 0 {
		return labels[i].Text
	}
	return strconv.FormatInt(value, 10)
}

func (g *Game) byFace(x, y Card) int { return int(g.looks[x] - g.looks[y]) }
