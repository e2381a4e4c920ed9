package playtest

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
)

// A Line is the first statement of a stretch of the rules that no watched match reached.
type Line struct {
	At     rules.Place `json:"at"`
	Source string      `json:"source,omitempty"`
	// Rest has the other statements of the stretch, those inside it included.
	Rest []rules.Place `json:"rest,omitempty"`
}

const maxQuoted = 160 // characters of a line

// unreached leaves out calls of fail, which are not meant to be reached, and functions
// that are called only by statements that were not run or that the options rule out.
func unreached(design *rules.Design, statements []engine.Statement, reached []bool, source []byte) (lines []Line) {
	// A statement has a copy for each way in which its function is called.
	live, liveRows := map[rules.Place]bool{}, map[rules.Place]bool{}
	for i, statement := range statements {
		if reached[i] {
			live[statement.At], liveRows[row(statement.At)] = true, true
		}
	}
	failing, excused, functionOf := map[rules.Place]bool{}, map[string]bool{}, map[rules.Place]string{}
	for _, function := range design.Functions {
		walk(function.Body, func(s *rules.Statement) {
			at := row(s.At)
			functionOf[at], failing[at] = function.Name, s.Function == "fail"
			for _, name := range namesIn(s) {
				soFar, named := excused[name]
				excused[name] = (soFar || !named) && !liveRows[at]
			}
		})
	}
	text := sourceLines(source)
	stretchOf := map[int]int{} // by statement, among the lines
	for i, statement := range statements {
		at, opens := statement.At, statement.After < 0
		if n, follows := stretchOf[statement.After]; follows && !live[at] {
			stretchOf[i], lines[n].Rest = n, append(lines[n].Rest, at)
			continue
		}
		if live[at] || failing[row(at)] || opens && excused[functionOf[row(at)]] || !opens && !live[statements[statement.After].At] {
			continue
		}
		line := Line{At: at}
		if at.Node == "" && 0 < at.Line && at.Line <= len(text) {
			line.Source = clip(strings.TrimSpace(text[at.Line-1]), maxQuoted)
		}
		stretchOf[i], lines = len(lines), append(lines, line)
	}
	slices.SortFunc(lines, func(x, y Line) int {
		return cmp.Or(x.At.Line-y.At.Line, cmp.Compare(x.At.Flow, y.At.Flow), cmp.Compare(x.At.Node, y.At.Node), x.At.Column-y.At.Column)
	})
	return slices.CompactFunc(lines, func(x, y Line) bool { return row(x.At) == row(y.At) })
}

// row is a place without its column.
func row(at rules.Place) rules.Place {
	at.Column = 0
	return at
}

func walk(body []rules.Statement, visit func(*rules.Statement)) {
	for i := range body {
		visit(&body[i])
		walk(body[i].Body, visit)
		walk(body[i].Else, visit)
	}
}

func namesIn(s *rules.Statement) []string {
	texts := []string{s.Function, s.Target.Text, s.Value.Text}
	for _, argument := range s.Arguments {
		texts = append(texts, argument.Value.Text)
	}
	return strings.FieldsFunc(strings.Join(texts, " "), func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.N) })
}

// sourceLines returns nothing for JSON, whose places are not its own lines.
func sourceLines(source []byte) []string {
	if start := bytes.TrimLeft(source, "\ufeff \t\r\n"); !utf8.Valid(source) || len(start) == 0 || bytes.ContainsAny(start[:1], "{[/") {
		return nil
	}
	return strings.Split(string(source), "\n")
}
