package script

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// A remark is a comment, or a text that stands as one.
type remark struct {
	at   rules.Place
	text string
	// owner is the line on which the function or statement that it is in starts, if it is
	// a docstring or follows code.
	owner int
}

// Annotate gives the design that a text was lowered to the text's comments and docstrings,
// as notes. One belongs to what starts on its line, or else to what follows it.
func Annotate(design *rules.Design, source []byte) {
	parts := slices.DeleteFunc(design.Parts(), func(p rules.Part) bool { return p.At.Line == 0 })
	slices.SortStableFunc(parts, func(p, q rules.Part) int { return p.At.Compare(*q.At) })
	if len(parts) == 0 {
		return
	}
	from := func(line int) int {
		i, _ := slices.BinarySearchFunc(parts, line, func(p rules.Part, line int) int { return cmp.Compare(p.At.Line, line) })
		return i
	}
	lines := split(source)
	code := outline(lines)
	remarks := append(code.comments(lines), docstrings(lines)...)
	slices.SortStableFunc(remarks, func(r, s remark) int { return r.at.Compare(s.at) })
	notes := make([][]string, len(parts))
	for _, r := range remarks {
		i := from(cmp.Or(r.owner, r.at.Line))
		switch {
		case i == len(parts):
			i--
		case r.owner > 0 && parts[i].At.Line == r.owner:
		case r.at.Line > 1 && code.depths[r.at.Line-2] > 0 && code.closedBetween(r.at.Line, parts[i].At.Line):
			i = max(i-1, 0) // it is within the brackets of what came before
		case r.owner == 0 && r.at.Column-1 > len(code.indentBelow(r.at.Line)):
			i = max(i-1, 0) // it ends a block
		}
		notes[i] = append(notes[i], r.text)
	}
	for i, note := range notes {
		*parts[i].Note = strings.TrimSpace(strings.Join(note, "\n"))
	}
}

func (o outlined) closedBetween(line, later int) bool {
	return slices.Contains(o.depths[line-1:max(line, later)-1], 0)
}

// indentBelow returns that of the next line of code, if one comes soon.
func (o outlined) indentBelow(line int) string {
	const farthest = 100
	below := o.lines[line:min(line+farthest, len(o.lines))]
	if i := slices.IndexFunc(below, func(code string) bool { return code != "" }); i >= 0 {
		return indentOf(below[i])
	}
	return ""
}

func (o outlined) comments(lines []string) (remarks []remark) {
	for _, at := range o.hashes {
		r := remark{at: at, text: strings.TrimPrefix(string([]rune(lines[at.Line-1])[at.Column:]), " ")}
		if o.lines[at.Line-1] != "" {
			r.owner = at.Line
		}
		r.text = strings.TrimRight(r.text, " \t")
		remarks = append(remarks, r)
	}
	return remarks
}

func docstrings(lines []string) (remarks []remark) {
	file, err := new(syntax.FileOptions).Parse("", strings.Join(lines, "\n")+"\n", 0)
	if err != nil {
		return nil
	}
	var within func(body []syntax.Stmt, owner int)
	within = func(body []syntax.Stmt, owner int) {
		for _, statement := range body {
			switch s := statement.(type) {
			case *syntax.ExprStmt:
				if doc, is := text(s.X); is {
					remarks = append(remarks, remark{startOf(s), unindent(doc), owner})
				}
			case *syntax.DefStmt:
				within(s.Body, int(s.Name.NamePos.Line))
			case *syntax.IfStmt:
				within(s.True, 0)
				within(s.False, 0)
			case *syntax.ForStmt:
				within(s.Body, 0)
			case *syntax.WhileStmt:
				within(s.Body, 0)
			}
			owner = 0
		}
	}
	within(file.Stmts, 0)
	return remarks
}

func unindent(doc string) string {
	lines := strings.Split(strings.TrimSpace(doc), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}

// Tidy puts an expression on one line, without its comments. One that cannot be read, or
// that has a text of several lines, is left as it is.
func Tidy(expression string) string {
	if !strings.ContainsAny(expression, "\r\n#") {
		return cmp.Or(strings.TrimSpace(expression), expression) // a blank is a mistake, where nothing may not be
	}
	tree := readExpression(expression)
	if tree == nil {
		return expression
	}
	lines := split([]byte(expression))
	code := outline(lines)
	for _, at := range code.hashes {
		lines[at.Line-1] = string([]rune(lines[at.Line-1])[:at.Column-1])
	}
	needsCommas, hasLongText := false, false
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.TupleExpr:
			needsCommas = needsCommas || len(node.List) == 1
		case *syntax.Literal:
			hasLongText = hasLongText || strings.Contains(node.Raw, "\n")
		}
		return true
	})
	if hasLongText {
		return expression
	}
	var joined []byte
	for _, line := range lines {
		line = strings.TrimSpace(strings.TrimSuffix(line, `\`))
		switch last := len(joined) - 1; {
		case line == "" || last < 0 || strings.IndexByte("([{", joined[last]) >= 0:
		case strings.IndexByte(")]}", line[0]) < 0:
			joined = append(joined, ' ')
		case joined[last] == ',' && !needsCommas:
			joined = joined[:last]
		}
		joined = append(joined, line...)
	}
	return string(joined)
}

// readExpression parses as the checker does, and returns nil after a mistake.
func readExpression(expression string) syntax.Expr {
	tree, _ := new(syntax.FileOptions).ParseExpr("", "("+expression+"\n)", 0)
	if brackets, ok := tree.(*syntax.ParenExpr); ok {
		return brackets.X
	}
	return nil
}
