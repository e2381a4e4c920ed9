package script

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// width is that past which a call is broken into lines.
const width = 110

// Print returns a design as rule text. Its warnings say what the text leaves out. After a
// mistake, which is something that text cannot say at all, there is no text.
func Print(design *rules.Design) (string, rules.Problems) {
	p := &printer{design: design}
	p.declarations()
	for _, f := range design.Functions {
		p.function(f)
	}
	for _, t := range design.Translations {
		p.translation(t)
	}
	if p.Err() != nil {
		return "", p.Problems
	}
	if _, problems := Lower([]byte(p.text.String())); problems.Err() != nil {
		p.Errorf(design.At, "the design cannot be written as text: %s", problems[0].Message)
		return "", p.Problems
	}
	return p.text.String(), p.Problems
}

type printer struct {
	rules.Problems
	design *rules.Design
	text   strings.Builder
	indent string
	here   rules.Place
	gap    bool // a blank line is due before the next
}

func (p *printer) errorf(format string, args ...any) {
	if len(p.Problems) < mostProblems {
		p.Errorf(p.here, format, args...)
	}
}

func (p *printer) line(format string, args ...any) {
	if p.gap {
		p.text.WriteByte('\n')
	}
	p.gap = false
	fmt.Fprintf(&p.text, p.indent+format+"\n", args...)
}

// begin starts on a part of the design, with its note.
func (p *printer) begin(at rules.Place, note string) {
	p.here = at
	for _, comment := range commentsFor(note) {
		p.line("%s", comment)
	}
}

func commentsFor(note string) (comments []string) {
	for line := range strings.Lines(newlines.Replace(strings.ReplaceAll(note, "\x00", ""))) {
		comments = append(comments, strings.TrimSpace("# "+line))
	}
	return comments
}

// An argument is one of a call that is being printed.
type argument struct{ text, note string }

// call prints head(arguments), on several lines if it is long or they have notes.
func (p *printer) call(head string, arguments []argument) {
	p.line("%s", layOut(head, arguments, p.indent))
}

func layOut(head string, arguments []argument, indent string) string {
	texts := make([]string, len(arguments))
	for i, a := range arguments {
		texts[i] = a.text
	}
	whole := head + "(" + strings.Join(texts, ", ") + ")"
	noted := slices.ContainsFunc(arguments, func(a argument) bool { return a.note != "" })
	if !noted && (len(arguments) < 2 || len(indent)+utf8.RuneCountInString(whole) <= width) {
		return whole
	}
	next := "\n" + indent + "    "
	for i, a := range arguments {
		texts[i] = next + strings.Join(append(commentsFor(a.note), fold(a.text, next[1:])), next)
	}
	return head + "(" + strings.Join(texts, ",") + ")"
}

// fold breaks an argument into lines, if it is itself a call that is too long for one.
func fold(text, indent string) string {
	const longest = 20 * width // which bounds how often a text is parsed again
	if len(indent)+len(text) <= width || len(text) > longest || strings.Contains(text, "\n") {
		return text
	}
	name, call := called(readExpression(text))
	if call == nil {
		return text
	}
	r := reader{lines: [][]rune{[]rune("(" + text)}}
	arguments := make([]argument, len(call.Args))
	for i, a := range call.Args {
		arguments[i].text = r.cut(a).Text
	}
	return layOut(name, arguments, indent)
}

func quote(text string) string { return syntax.Quote(text, false) }

func (p *printer) name(name string) string {
	if ident, ok := readExpression(name).(*syntax.Ident); !ok || ident.Name != name {
		p.errorf("%.40q cannot be a name; use letters, digits and _, starting with a letter", name)
	}
	return name
}

// values returns an expression for a place where a tuple needs no brackets.
func (p *printer) values(e rules.Expr) string {
	switch text := Tidy(e.Text); {
	case strings.TrimSpace(text) == "":
		p.errorf("a value is missing here; fill it in")
	case readExpression(text) == nil:
		p.errorf("%.60q cannot be read; mend it first", e.Text)
	case strings.Contains(text, "\n") || strings.HasSuffix(text, ","):
		return "(" + text + "\n)"
	default:
		return text
	}
	return ""
}

func (p *printer) value(e rules.Expr) string {
	text := p.values(e)
	if tuple, is := readExpression(text).(*syntax.TupleExpr); is && len(tuple.List) > 0 {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) fields(fields []rules.Field) (arguments []argument) {
	for _, field := range fields {
		text := p.value(field.Value)
		if field.Name != "" {
			text = p.name(field.Name) + " = " + text
		}
		arguments = append(arguments, argument{text: text})
	}
	return arguments
}

func (p *printer) function(f rules.Function) {
	p.gap = true
	p.begin(f.At, f.Note)
	for _, name := range f.Parameters {
		p.name(name)
	}
	p.line("def %s(%s):", p.name(f.Name), strings.Join(f.Parameters, ", "))
	p.block(f.Body)
}

func (p *printer) block(body []rules.Statement) {
	outer := p.indent
	if p.indent += "    "; len(p.indent) > 4*rules.MaxNesting {
		p.errorf("blocks are nested too deep here; the limit is %d", rules.MaxNesting)
		body = nil
	}
	for _, s := range body {
		p.begin(s.At, s.Note)
		p.statement(s)
	}
	if len(body) == 0 {
		p.line("pass")
	}
	p.indent = outer
}

var operators = []string{"", "+", "-", "*", "/", "//", "%", "&", "|", "^", "<<", ">>"}

func (p *printer) statement(s rules.Statement) {
	switch s.Kind {
	case rules.Do:
		if !slices.Contains(operators, s.Operator) {
			p.errorf("there is no operator %.40q", s.Operator)
		}
		if _, comment := text(readExpression(s.Value.Text)); s.Target.IsZero() && (comment || s.Operator != "") {
			p.errorf("this value is not used; assign it to a name, or remove it")
		}
		p.line("%s%s", p.assigning(s.Target, s.Operator), p.values(s.Value))
	case rules.Call:
		p.call(p.assigning(s.Target, "")+p.name(s.Function), p.fields(s.Arguments))
	case rules.If:
		p.branches(s)
	case rules.Loop:
		if s.Target.IsZero() {
			p.line("while %s:", p.value(s.Value))
		} else {
			p.line("for %s in %s:", p.values(s.Target), p.value(s.Value))
		}
		p.block(s.Body)
	case rules.Return:
		if s.Value.IsZero() {
			p.line("return")
		} else {
			p.line("return %s", p.values(s.Value))
		}
	case rules.Break, rules.Continue:
		p.line("%s", s.Kind)
	default:
		p.errorf("there is no statement of the kind %.40q", s.Kind)
	}
}

func (p *printer) assigning(target rules.Expr, operator string) string {
	if target.IsZero() {
		return ""
	}
	return p.values(target) + " " + operator + "= "
}

func (p *printer) branches(s rules.Statement) {
	p.line("if %s:", p.value(s.Value))
	p.block(s.Body)
	for len(s.Else) == 1 && s.Else[0].Kind == rules.If {
		s = s.Else[0]
		p.begin(s.At, s.Note)
		p.line("elif %s:", p.value(s.Value))
		p.block(s.Body)
	}
	if len(s.Else) > 0 {
		p.line("else:")
		p.block(s.Else)
	}
}
