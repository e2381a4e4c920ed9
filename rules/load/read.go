package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/script"
	"github.com/baize-games/baize/rules/wildcard"
)

// A Form is one of the ways to write rules.
type Form int

// The forms. A file that is none of them has the form 0.
const (
	Text Form = iota + 1
	JSON
	WildCard
)

// A File is a rule file that has been read, but not checked.
type File struct {
	Form   Form
	Source []byte // as UTF-8, without a byte-order mark
	// Design is nil if the file cannot be read. There may be one despite mistakes.
	Design   *rules.Design
	Problems rules.Problems
}

// startsJSON lets comments come first, which the reader of JSON has a message for.
var startsJSON = regexp.MustCompile(`^(\s|//.*\n|/\*(?s:.*?)\*/)*[{[]`)

// Read finds out the form of a rule file, and lowers it to a design.
func Read(source []byte, about About) (f File) {
	if len(source) > rules.MaxBytes {
		f.Problems.Errorf(rules.Place{}, "the rule file is too large; the limit is %d MiB", rules.MaxBytes>>20)
		return f
	}
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	if err != nil || !utf8.Valid(source) {
		f.Problems.Errorf(rules.Place{}, "the rule file is not Unicode text; save it as UTF-8")
		return f
	}
	f.Source = source
	var probe struct{ Language, Functions, Classes json.RawMessage }
	switch text := bytes.TrimSpace(source); {
	case len(text) == 0:
		f.Problems.Errorf(rules.Place{}, "the rule file is empty")
	case bytes.HasPrefix(text, []byte("```")):
		line := 1 + bytes.Count(source[:bytes.IndexByte(source, '`')], []byte("\n"))
		f.Problems.Errorf(rules.Place{Line: line, Column: 1}, "the rules are inside a Markdown fence; remove the lines with ```")
	case !startsJSON.Match(text):
		f.Form = Text
		f.Design, f.Problems = script.Lower(source)
	case json.Unmarshal(source, &probe) != nil || probe.Language == nil && probe.Functions == nil || probe.Classes != nil:
		f.Form = WildCard
		f.Design, f.Problems = wildcard.Lower(source, cmp.Or(about.Name, "Untitled"), cmp.Or(about.Players, 2))
		return f
	default:
		f.Form = JSON
		f.Design, f.Problems = decode(source)
	}
	if f.Design != nil && f.Design.Size() > rules.MaxNodes {
		f.Problems.Errorf(f.Design.At, "the rules are too long; the limit is %d statements", rules.MaxNodes)
		f.Design = nil
	}
	return f
}
