package paper

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/baize-games/baize/engine"
)

// mostListed bounds the items of a list, and the sentences of an event, that are put in words.
const mostListed = 16

// Words is one thing said in English and in Simplified Chinese.
type Words struct {
	En string `json:"en"`
	Zh string `json:"zh"`
}

// say puts parts in the place of each %s.
func say(en, zh string, parts ...Words) Words {
	var ens, zhs []any
	for _, part := range parts {
		ens, zhs = append(ens, part.En), append(zhs, part.Zh)
	}
	return Words{fmt.Sprintf(en, ens...), fmt.Sprintf(zh, zhs...)}
}

// plain is a number, or a user's text, which is the same in both languages.
func plain(value any) Words {
	text := isolate(fmt.Sprint(value))
	return Words{text, text}
}

// isolate keeps a text that runs from right to left from reordering the sentence around it.
func isolate(text string) string {
	turns := func(r rune) bool {
		return unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Bidi_Control)
	}
	if strings.ContainsFunc(text, turns) {
		return "\u2068" + text + "\u2069"
	}
	return text
}

func join[T any](items []T, word func(T) Words, between Words) Words {
	var en, zh []string
	for _, item := range items[:min(len(items), mostListed)] {
		words := word(item)
		en, zh = append(en, words.En), append(zh, words.Zh)
	}
	if len(items) > mostListed {
		en, zh = append(en, "…"), append(zh, "…")
	}
	return Words{strings.Join(en, between.En), strings.Join(zh, between.Zh)}
}

func list[T any](items []T, word func(T) Words) Words { return join(items, word, Words{", ", "、"}) }

func clauses(parts []Words) Words { return join(parts, itself, Words{"; ", "；"}) }

func itself(w Words) Words { return w }

// text is one of the game's texts, with its translation if it has one.
func (t *Twin) text(original string) Words {
	return Words{original, cmp.Or(t.game.Translation("zh")[original], original)}
}

// name is text for what the rules call a thing, such as end_turn.
func (t *Twin) name(original string) Words {
	spaced := strings.ReplaceAll(original, "_", " ")
	return Words{isolate(spaced), isolate(cmp.Or(t.game.Translation("zh")[original], spaced))}
}

func (t *Twin) who(seat engine.Seat) Words { return plain(t.players[seat].Name) }

// word puts a value in words.
func (t *Twin) word(v engine.Value) Words {
	switch {
	case v.List && len(v.Items) > 0:
		return list(v.Items, t.word)
	case v.Label == "":
		return Words{"none", "无"}
	case v.Type == engine.Player:
		return t.who(engine.Seat(v.Number))
	case v.Type == engine.Truth && v.Number == 0:
		return Words{"no", "否"}
	case v.Type == engine.Truth:
		return Words{"yes", "是"}
	}
	return t.name(v.Label)
}

// fill words one of the game's texts, which names its fields in braces.
func (t *Twin) fill(original string, fields []engine.Value) Words {
	var en, zh []string
	for _, field := range fields {
		braced, words := "{"+field.Name+"}", t.word(field)
		en, zh = append(en, braced, words.En), append(zh, braced, words.Zh)
	}
	text := t.text(original)
	return Words{strings.NewReplacer(en...).Replace(text.En), strings.NewReplacer(zh...).Replace(text.Zh)}
}

// deed words an action with what was given for it, as in "move 2".
func (t *Twin) deed(action string, cards []engine.CardView, values []engine.Value) Words {
	var given []Words
	for _, card := range cards {
		given = append(given, t.name(card.String()))
	}
	for _, value := range values {
		given = append(given, t.word(value))
	}
	if given == nil {
		return t.name(action)
	}
	return say("%s %s", "%s %s", t.name(action), list(given, itself))
}
