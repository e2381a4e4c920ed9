package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// A Place is a line and column of a file, or a flow and node of a graph. A
// declaration in a graph has a Flow, the path to it, and no Node.
type Place struct {
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Flow   string `json:"flow,omitempty"`
	Node   string `json:"node,omitempty"`
	// Field is the path to an expression within the node or declaration, such as "value" or
	// "arguments.1". Only an editor is told of it.
	Field string `json:"field,omitempty"`
}

func (p Place) String() string {
	switch {
	case p.Node != "":
		return fmt.Sprintf("%s, node %s", p.Flow, p.Node)
	case p.Line > 0:
		return fmt.Sprintf("line %d, column %d", p.Line, p.Column)
	}
	return p.Flow
}

// Compare orders places by line and column. Those of a graph are all equal.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Problem is a mistake in a design or, as a warning, something suspect.
type Problem struct {
	At      Place  `json:"at"`
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
}

func (p Problem) Error() string {
	text := p.Message
	if p.Warning {
		text = "warning: " + text
	}
	if p.At == (Place{}) {
		return text
	}
	return p.At.String() + ": " + text
}

// Problems is everything that a stage found. As an error it has a line for each.
type Problems []Problem

// Errorf adds a mistake.
func (ps *Problems) Errorf(at Place, format string, args ...any) {
	*ps = append(*ps, Problem{At: at, Message: fmt.Sprintf(format, args...)})
}

// Warnf adds a warning.
func (ps *Problems) Warnf(at Place, format string, args ...any) {
	*ps = append(*ps, Problem{At: at, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Err returns the mistakes without the warnings, or nil if there are none.
func (ps Problems) Err() error {
	mistakes := slices.DeleteFunc(slices.Clone(ps), func(p Problem) bool { return p.Warning })
	if len(mistakes) == 0 {
		return nil
	}
	return mistakes
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Suggest returns the end of a sentence about an unknown name: the nearest of
// the known names, a short list of them if none is near, or nothing.
func Suggest(name string, known []string) string {
	const longestName, mostCompared, mostListed = 64, 500, 8
	length := utf8.RuneCountInString(name)
	nearest, least := "", (length+3)/2 // never more than half of the letters are wrong
	for _, candidate := range known[:min(len(known), mostCompared)] {
		if length > longestName || len(candidate) > utf8.UTFMax*longestName {
			continue
		}
		if name != candidate && norm.NFC.String(name) == norm.NFC.String(candidate) {
			return fmt.Sprintf("; %q looks the same, but its accents are stored differently, so copy it from there", candidate)
		}
		x, y := plain(name), plain(candidate)
		if distance := levenshtein.ComputeDistance(x, y); distance < least && distance < length && slip([]rune(x), []rune(y), distance) {
			nearest, least = candidate, distance
		}
	}
	switch {
	case nearest != "":
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(known) > 0 && len(known) <= mostListed:
		return "; choose from " + strings.Join(known, ", ")
	}
	return ""
}

// plain returns a name without its case, its full-width forms and the spaces around it.
func plain(name string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(name))) }

// slip reports whether one word could be a slip for another: few letters differ,
// or they are only left out or jumbled.
func slip(x, y []rune, distance int) bool {
	slices.Sort(x)
	slices.Sort(y)
	return distance == 1 || 3*distance <= max(len(x), len(y)) || distance == len(y)-len(x) || slices.Equal(x, y)
}
