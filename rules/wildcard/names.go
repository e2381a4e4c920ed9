package wildcard

import (
	"fmt"
	"strings"
	"unicode"

	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"
)

// reserved holds the language's built-in names, and those that the functions
// written here use for themselves.
var reserved = strings.Fields(`
	EVERYONE OWNER NOBODY NO_FAULT game enum variable zone cards card player
	players others all_cards shuffle deal move len range any all sum min max sorted int trial fail
	win end ask ask_card ask_cards action require pick number one_of together

	main settle play_cards reading_of arranged beats quotient remainder item_at choice_made
	deck table spent player_pool last_reading last_player CARDSET_OF CARDSET_NAME
	_ c p item self answer reading new_set old_set play_a play_b reading_a reading_b next_node
	unused seconds count`)

// A namespace hands out identifiers that differ from one another.
type namespace map[string]int

func newNamespace(taken ...string) namespace {
	ns := namespace{"True": 1, "False": 1, "None": 1}
	for _, name := range taken {
		ns[name] = 1
	}
	return ns
}

// claim returns a free identifier for a variable or function, as like the wish
// as it can be.
func (ns namespace) claim(wish string) string {
	name := identifier(wish)
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name) // capitals alone would mark a constant
	}
	return ns.free(name)
}

func (ns namespace) claimConstant(wish string) string {
	return ns.free(strings.ToUpper(identifier(wish)))
}

func (ns namespace) free(stem string) string {
	name := stem
	for ns[name] > 0 {
		ns[stem]++
		name = fmt.Sprintf("%s_%d", stem, ns[stem])
	}
	ns[name] = 1
	return name
}

// identifier makes a short Starlark name out of any text.
func identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, fmt.Sprintf("%.32s", norm.NFC.String(text)))
	parsed, _ := new(syntax.FileOptions).ParseExpr("", name, 0)
	if _, ok := parsed.(*syntax.Ident); !ok {
		return "_" + name // a keyword, or a name that starts with a digit
	}
	return name
}
