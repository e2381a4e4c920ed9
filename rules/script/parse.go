package script

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

const mostSyntaxErrors = 20

// parse finds several syntax errors, though the parser stops at one, by taking out
// the line or declaration that holds it and trying again.
func parse(lines []string) (*syntax.File, rules.Problems) {
	var problems rules.Problems
	lines = slices.Clone(lines)
	for budget := 4 * rules.MaxBytes; len(problems) < mostSyntaxErrors && budget > 0; {
		source := strings.Join(lines, "\n") + "\n"
		budget -= len(source)
		file, err := new(syntax.FileOptions).Parse("", source, 0)
		var failure syntax.Error
		if !errors.As(err, &failure) {
			return file, problems
		}
		code := outline(lines)
		problem := code.explain(failure)
		if problems != nil && problem.At.Line <= problems[len(problems)-1].At.Line {
			break // taking out the last one is the cause
		}
		problems = append(problems, problem)
		if n := problem.At.Line - 1; code.standsAlone(n) && !strings.Contains(failure.Msg, "dent") {
			lines[n] = code.standIn(n)
		} else {
			clearDeclaration(lines, n)
		}
	}
	return nil, problems
}

func clearDeclaration(lines []string, n int) {
	starts := func(line string) bool { return strings.IndexFunc(line, unicode.IsLetter) == 0 }
	first, last := n, n+1
	for first > 0 && !starts(lines[first]) {
		first--
	}
	for last < len(lines) && !starts(lines[last]) {
		last++
	}
	clear(lines[first:last])
}

// An outlined is a file without its comments, and with spaces for what is inside its
// texts, so that neither is taken for code.
type outlined struct {
	lines    []string
	depths   []int         // of brackets, at the end of each line
	unclosed []spot        // the brackets that are still open where the file ends
	hashes   []rules.Place // where the comments start
}

// A spot is a place in an eighth of the memory, as a file can open two million brackets.
type spot struct{ line, column int32 }

func outline(lines []string) (o outlined) {
	quote := ""
	for n, line := range lines {
		code := []rune(line)
		for i := 0; i < len(code); i++ {
			switch r := code[i]; {
			case quote != "" && r == rune(quote[0]) && string(code[i:min(i+len(quote), len(code))]) == quote:
				i, quote = i+len(quote)-1, ""
			case quote != "":
				if code[i] = ' '; r == '\\' && i+1 < len(code) {
					i++
					code[i] = ' '
				}
			case r == '"' || r == '\'':
				if quote = string(r); i+2 < len(code) && code[i+1] == r && code[i+2] == r {
					i, quote = i+2, strings.Repeat(quote, 3)
				}
			case r == '#':
				code, o.hashes = code[:i], append(o.hashes, rules.Place{Line: n + 1, Column: i + 1})
			case r == '(' || r == '[' || r == '{':
				o.unclosed = append(o.unclosed, spot{int32(n + 1), int32(i + 1)})
			case r == ')' || r == ']' || r == '}':
				o.unclosed = o.unclosed[:max(len(o.unclosed)-1, 0)]
			}
		}
		if len(quote) == 1 {
			quote = ""
		}
		o.lines, o.depths = append(o.lines, strings.TrimRight(string(code), " \t")), append(o.depths, len(o.unclosed))
	}
	return o
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// standsAlone reports whether a line, counted from 0, is a whole statement or the
// whole head of a block, with no other head that leans on it but an else.
func (o outlined) standsAlone(n int) bool {
	line := strings.TrimSpace(o.lines[n])
	return o.depths[n] == 0 && (n == 0 || o.depths[n-1] == 0) && line != "try:" && line != "else:"
}

// standIn returns a line that the parser takes in place of another.
func (o outlined) standIn(n int) string {
	indent, below := indentOf(o.lines[n]), o.lines[n+1:]
	if i := slices.IndexFunc(below, func(line string) bool { return line != "" }); i >= 0 && len(indentOf(below[i])) > len(indent) {
		return indent + "if x:"
	}
	return indent + "pass"
}

// endBefore returns the end of the last line of code above one, counted from 1.
func (o outlined) endBefore(line int) rules.Place {
	for line = min(line-1, len(o.lines)); line > 1 && o.lines[line-1] == ""; {
		line--
	}
	line = max(line, 1)
	return rules.Place{Line: line, Column: len([]rune(o.lines[line-1])) + 1}
}
