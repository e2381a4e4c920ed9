package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/baize-games/baize/engine"
)

// words names the parts of a match for one person, in their language.
type words struct {
	me         engine.Seat
	names      []string // of the players, if they have any
	faces      []engine.Face
	translated map[string]string // by the rules
	glossary   map[string]string // of this package's phrases, and of common words
}

func newWords(m Match) *words {
	return &words{m.Seat, nil, m.Game.Faces(), m.Game.Translation(m.Language), glossaries[m.Language]}
}

// word translates a text of the rules, and keeps it to one line.
func (w *words) word(text string) string {
	return oneLine(cmp.Or(w.translated[text], w.glossary[text], text))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// sentence is word for a text with fields, which it fills in.
func (w *words) sentence(text string, fields []engine.Value) string {
	var pairs []string
	for _, field := range fields {
		pairs = append(pairs, "{"+field.Name+"}", w.value(field))
	}
	return strings.NewReplacer(pairs...).Replace(w.word(text))
}

// name is word for the name of a zone, variable, action or parameter.
func (w *words) name(name string) string { return strings.ReplaceAll(w.word(name), "_", " ") }

// phrase translates one of this package's own sentences.
func (w *words) phrase(format string, args ...any) string {
	return fmt.Sprintf(cmp.Or(w.glossary[format], format), args...)
}

// complain returns a phrase about what the person typed.
func (w *words) complain(format string, args ...any) error {
	return errors.New(w.phrase(format, args...))
}

func (w *words) pair(name, value string) string { return w.phrase("%s: %s", name, value) }

// player is in the third person even for oneself, as the rules' own sentences are.
func (w *words) player(seat engine.Seat) string {
	if int(seat) < len(w.names) {
		return w.names[seat]
	}
	if seat == w.me {
		return w.phrase("Seat %d (you)", seat)
	}
	return w.phrase("Seat %d", seat)
}

func (w *words) team(number int) string {
	return cmp.Or(w.translated[fmt.Sprint("Team ", number)], w.phrase("Team %d", number))
}

func (w *words) zone(zone engine.ZoneName) string {
	switch {
	case zone.Team > 0:
		return w.phrase("%s's %s", w.team(zone.Team), w.name(zone.Name))
	case zone.Owner == w.me:
		return w.phrase("your %s", w.name(zone.Name))
	case zone.Owner != engine.Table:
		return w.phrase("%s's %s", w.player(zone.Owner), w.name(zone.Name))
	}
	return w.name(zone.Name)
}

func (w *words) value(v engine.Value) string {
	switch {
	case v.List && len(v.Items) > 0:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = w.value(item)
		}
		return strings.Join(items, ", ")
	case v.List || v.Label == "":
		return w.phrase("nothing")
	case v.Type == engine.Truth && v.Number != 0:
		return w.phrase("yes")
	case v.Type == engine.Truth:
		return w.phrase("no")
	case v.Type == engine.Player:
		return w.player(engine.Seat(v.Number))
	case v.Type == engine.CardFace:
		return w.card(&w.faces[v.Number])
	}
	return w.word(v.Label)
}

func (w *words) option(parameter *engine.Parameter, n int) string {
	option := parameter.Options[n]
	return w.value(engine.Value{Type: parameter.Type, Number: option.Value, Label: option.Text})
}

// setting names the value of one of the game's options.
func (w *words) setting(label string) string {
	if plain := map[string]string{"True": "yes", "False": "no"}[label]; plain != "" {
		return cmp.Or(w.translated[label], w.phrase(plain))
	}
	return w.word(label)
}

func (w *words) reading(r engine.Reading) string {
	if r.Run > 1 {
		return w.phrase("%s up to %s", w.word(r.Kind), w.word(r.Rank))
	}
	return w.phrase("%s of %s", w.word(r.Kind), w.word(r.Rank))
}

// suitSymbols has the usual suits, by their names and by the letters of WildCard files.
var suitSymbols = map[string]string{
	"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠",
	"C": "♣", "D": "♦", "H": "♥", "S": "♠",
}

// card names a face, with whatever tells it from others of the same name.
func (w *words) card(face *engine.Face) string {
	index := w.word(face.Rank) + " " + w.word(face.Suit)
	if symbol := suitSymbols[face.Suit]; symbol != "" {
		index = w.word(face.Rank) + symbol
	}
	picture := face.Picture
	if strings.Contains(picture, "/") { // an uploaded image
		picture = ""
	}
	parts := strings.Fields(picture + " " + w.word(face.Title) + " " + index)
	for _, p := range face.Properties {
		differs := func(other engine.Face) bool {
			return other.Title == face.Title && other.Rank == face.Rank && other.Suit == face.Suit &&
				(picture == "" || other.Picture == picture) && !slices.Contains(other.Properties, p)
		}
		if slices.ContainsFunc(w.faces, differs) {
			parts = append(parts, "("+w.name(p.Name)+" "+w.word(p.Label)+")")
		}
	}
	return cmp.Or(strings.Join(parts, " "), w.word(face.String()), w.phrase("card"))
}

// cards names the cards that are seen, and counts the rest of a total.
func (w *words) cards(seen []engine.CardView, total int) string {
	const gap = " "
	names := make([]string, len(seen))
	for i, card := range seen {
		if names[i] = w.card(card.Face); i > 0 && strings.Contains(names[i-1]+names[i], gap) {
			names[i-1] += ","
		}
	}
	switch hidden := total - len(seen); {
	case total == 0:
		return w.phrase("empty")
	case hidden == 0:
		return strings.Join(names, gap)
	case len(seen) > 0:
		return w.phrase("%s and %d more", strings.Join(names, gap), hidden)
	case total == 1:
		return w.phrase("1 card")
	}
	return w.phrase("%d cards", total)
}
