// Package script reads and prints the text form of a design.
//
// The text is Starlark syntax, but is never run as Starlark. Its top level is
// read as declarations, and each function as a tree of statements. Expressions
// are only cut out, with their places, and left for the checker.
package script

import (
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// Lower returns the design of a text, with every mistake in its form. Unless the
// syntax is broken, there is a design even so, for the checker to find the rest.
func Lower(source []byte) (*rules.Design, rules.Problems) {
	lines := split(source)
	for n, line := range lines {
		if before, _, found := strings.Cut(line, "\x00"); found { // which the parser takes for the end of the file
			at := rules.Place{Line: n + 1, Column: utf8.RuneCountInString(before) + 1}
			return nil, rules.Problems{{At: at, Message: "this is a NUL character; delete it, and save the file as UTF-8"}}
		}
	}
	file, problems := parse(lines)
	if problems != nil {
		return nil, problems
	}
	return read(file, lines)
}

func read(file *syntax.File, lines []string) (*rules.Design, rules.Problems) {
	r := &reader{design: rules.Design{Language: rules.Language}}
	for _, line := range lines {
		r.lines = append(r.lines, []rune(line))
	}
	for _, statement := range file.Stmts {
		r.declare(statement)
	}
	if r.design.At == (rules.Place{}) {
		at := rules.Place{Line: 1, Column: 1}
		if len(file.Stmts) > 0 {
			at = startOf(file.Stmts[0])
		}
		r.Problems.Errorf(at, `the game is not declared; start with game("Name", players = 2)`)
		r.design.Name, r.design.Players = "?", rules.Range{Min: 2, Max: 2}
	}
	return &r.design, r.Problems
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func split(source []byte) []string { return strings.Split(newlines.Replace(string(source)), "\n") }

type reader struct {
	rules.Problems
	design rules.Design
	lines  [][]rune
	depth  int // of statements
}

// mostProblems bounds what is reported of a file that is all mistakes.
const mostProblems = 200

// Errorf adds a mistake, unless its line has one already.
func (r *reader) Errorf(at rules.Place, format string, args ...any) {
	if n := len(r.Problems); n == 0 || n < mostProblems && r.Problems[n-1].At.Line != at.Line {
		r.Problems.Errorf(at, format, args...)
	}
}
