package script

import (
	"errors"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// Sketch returns the design of a text without the statements whose syntax is broken, or
// nil if too much is. It is for knowing the names around a line that is half written.
func Sketch(source []byte) *rules.Design {
	lines := split(source)
	for tries, budget := 0, 2*rules.MaxBytes; tries < mostSyntaxErrors && budget > 0; tries++ {
		budget -= len(source)
		file, err := new(syntax.FileOptions).Parse("", strings.Join(lines, "\n")+"\n", 0)
		failure, broken := errors.AsType[syntax.Error](err)
		if !broken {
			design, _ := read(file, lines)
			return design
		}
		code := outline(lines)
		code.leaveOut(lines, code.explain(failure).At.Line-1)
	}
	return nil
}

// leaveOut changes as little of the lines as may get rid of a mistake on one, counted from 0.
func (o outlined) leaveOut(lines []string, n int) {
	first := n
	for first > 0 && o.depths[first-1] > 0 {
		first--
	}
	// A bracket may never be closed, so it is the indentation that says where the statement ends.
	last, indent := first, indentOf(o.lines[first])
	for o.depths[last] > 0 && last+1 < len(lines) && continues(o.lines[last+1], indent) {
		last++
	}
	standIn := indent + strings.TrimSpace(o.standIn(last))
	switch head := o.lines[first]; {
	case first != last:
		clear(lines[first : last+1])
		lines[first] = indent + "pass"
	case strings.HasSuffix(head, ":") && strings.HasSuffix(standIn, "pass"):
		lines[first] = strings.TrimRight(lines[first], " \t") + " pass" // its body is yet to be written
		if strings.Contains(lines[first], "#") {
			lines[first] = standIn
		}
	case lines[first] == standIn:
		clearDeclaration(lines, n)
	default:
		lines[first] = standIn
	}
}

func continues(line, indent string) bool {
	return len(indentOf(line)) > len(indent) || strings.IndexAny(strings.TrimSpace(line), ")]}") == 0
}
