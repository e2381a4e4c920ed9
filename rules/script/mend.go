package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
)

// explain puts the parser's message in plain words, at the place that is to be mended.
func (o outlined) explain(failure syntax.Error) rules.Problem {
	message := failure.Msg
	at, startsLine := o.token(failure)
	if strings.HasPrefix(message, "got ") || strings.HasPrefix(message, "keyword argument") {
		for _, bracket := range slices.Backward(o.unclosed) {
			open := rules.Place{Line: int(bracket.line), Column: int(bracket.column)}
			if open.Line < at.Line || open.Line == at.Line && ended.MatchString(message) {
				return rules.Problem{At: open, Message: "this bracket is never closed; add the closing one"}
			}
		}
	}
	switch {
	case strings.HasSuffix(message, "want indent") && ended.MatchString(message):
		return rules.Problem{At: at, Message: "this line opens a block, but nothing is indented below it; write pass there if there is nothing to do"}
	case startsLine && missingComma.MatchString(message):
		return rules.Problem{At: o.endBefore(at.Line), Message: "a comma is missing at the end of this line"}
	}
	return rules.Problem{At: at, Message: cmp.Or(mendFor(o.lines[at.Line-1], message), "this cannot be read: "+message)}
}

func mendFor(line, message string) string {
	for _, m := range mends {
		if found := m.message.FindStringSubmatchIndex(message); found != nil && m.line.MatchString(strings.TrimSpace(line)) {
			return string(m.message.ExpandString(nil, m.mend, message, found))
		}
	}
	return ""
}

// Mend puts into plain words what the parser says of an expression that was given to it
// in brackets.
func Mend(expression, message string) string {
	code := outline(split([]byte(expression)))
	switch last := code.lines[len(code.lines)-1]; {
	case strings.Contains(message, "in string"):
	case len(code.unclosed) > 0:
		return "a bracket is never closed; add the closing one"
	case strings.HasSuffix(last, "."):
		return "a name is missing after the dot"
	case strings.HasPrefix(message, "got identifier, want ')'"), strings.Contains(message, "literal, want ')'") && !strings.Contains(last, `f"`):
		return "an operator is missing between two values; if it is a text, put it in quotation marks"
	case strings.HasPrefix(message, "unexpected ')'"):
		return "a bracket closes nothing; remove it, or add the opening one"
	}
	return cmp.Or(mendFor(strings.Join(code.lines, " "), message), message)
}

var (
	ended        = regexp.MustCompile(`^got (newline|outdent|end of file)`)
	missingComma = regexp.MustCompile(`^got (identifier|\w+ literal), want ('[,\]}]'|'\]', for, or if)$`)
	symbol       = regexp.MustCompile(`^got '(.+?)', |does not associate with (\S+)`)
	lastToken    = regexp.MustCompile(`([\pL\pN_.]*[\pL\pN_]|" *"|' *')$`)
)

// token returns the start of the token that the parser stopped at, as it mostly
// gives the end, and whether that is the first on its line.
func (o outlined) token(failure syntax.Error) (at rules.Place, startsLine bool) {
	at, message := place(failure.Pos), failure.Msg
	switch {
	case at.Line < 1 || at.Line > len(o.lines) || ended.MatchString(message) && (at.Column == 1 || !strings.HasPrefix(message, "got newline")):
		return o.endBefore(at.Line), false
	case ended.MatchString(message):
		return o.endBefore(at.Line + 1), false
	}
	line := []rune(o.lines[at.Line-1])
	before := string(line[:min(max(at.Column-1, 0), len(line))])
	switch named := symbol.FindStringSubmatch(message); {
	case strings.HasSuffix(message, "want primary expression"):
	case named != nil:
		before = strings.TrimSuffix(before, named[1]+named[2])
	case strings.HasPrefix(message, "got "):
		before = strings.TrimSuffix(before, lastToken.FindString(before))
	}
	at.Column = len([]rune(before)) + 1
	return at, strings.TrimSpace(before) == ""
}

// A mend answers a message of the parser on a line of code. $1 is from the message.
type mend struct {
	message, line *regexp.Regexp
	mend          string
}

func mending(message, line, text string) mend {
	return mend{regexp.MustCompile(message), regexp.MustCompile(line), text}
}

// mends is for the mistakes that people who know some Python, or none, make most.
// The first that fits is taken.
var mends = []mend{
	mending(`want indent`, ``, "indent this line: the one before it opens a block"),
	mending(`got indent`, ``, "this line is indented further than the one before it; line them up"),
	mending(`unindent does not match`, ``, "this line is not level with any block above it; line it up"),
	mending(`unexpected (newline|EOF) in string`, ``, "this text is not closed; end it with a quotation mark"),
	mending(`unexpected '([)\]}])'`, ``, "this $1 closes nothing; remove it, or add the opening bracket"),
	mending(`unexpected input character '!'`, ``, `write "not" for !`),
	mending(`unexpected input character '\\(?:u|x)(00a0|3000|200.|202f|feff)'`, ``, "this is an invisible character (U+$1), as in text copied from a web page; delete it, and type a plain space"),
	mending(`unexpected input character '\p{Mn}'`, ``, "this accent is stored apart from its letter, which a name cannot have; retype the letter"),
	mending(`unexpected input character`, ``, "this character cannot stand outside a text; retype brackets, commas and quotation marks in their plain English forms"),
	mending(`does not associate`, ``, `comparisons cannot be chained; write "a < b and b < c"`),
	mending(`nesting`, ``, "this is nested too deep; split it up with variables or functions"),

	mending(``, `^(//|/\*)`, "a comment starts with #"),
	mending(``, `^(global|nonlocal) `, "there is no need for this line: assigning to a variable of the table changes it"),
	mending(``, `^(import|from) `, "a rule file cannot import anything; remove this line"),
	mending(``, `^class `, "there are no classes; declare what players have in player(...), and cards in zone(cards(...))"),
	mending(``, `^(try|except|finally)\b`, "there is no try; test with if beforehand, or use trial(value, fallback)"),
	mending(``, `^del `, "there is no del; write xs = xs - [x], or move a card with move(card, zone)"),
	mending(``, `^(assert|raise) `, `to stop the match with a fault, write fail("why")`),
	mending(``, `^print `, `tell players with announce("name", "text")`),
	mending(``, `^else +if\b`, `write "elif" for "else if"`),
	mending(`want ':'`, `^else +[^:]`, `else takes no test; write "elif" to give one`),
	mending(`got (else|elif), want primary`, `^el`, "this $1 has no if; put it level with its if, straight after that block"),
	mending(`want '\('`, `^def `, "brackets follow the name of a function, as in def main():"),
	mending(`got '(:|-)'`, `^def .*(->|\(.*\w *:.*\))`, "types are worked out for you; write only the names, as in def worth(card):"),
	mending(``, `&&`, `write "and" for &&`),
	mending(``, `\|\|`, `write "or" for ||`),
	mending(``, `\+\+$`, "write += 1 for ++"),
	mending(``, `--$`, "write -= 1 for --"),
	mending(`got is\b`, ``, `write == for "is", and != for "is not"`),
	mending(`got '\*\*'`, ``, "there is no **; multiply, or look the value up in a list"),
	mending(`got string literal`, `\bf["']`, `there are no f-strings; write announce("won", "{who} wins", who = p)`),
	mending(`got '\{', want ':'`, ``, "a block has no braces; end this line with a colon, and indent the lines below"),
	mending(`got newline, want ':'`, ``, "this line opens a block, so end it with a colon"),
	mending(`got for, want '[,:]'`, ``, "only square brackets go around this, as in sum([p.score for p in players])"),
	mending(`got else, want '\]', for`, ``, "the if at the end only leaves items out; to choose between values, write [a if test else b for x in xs]"),
	mending(`got '=', want newline`, `^(pass|break|continue) *=`, "this word is reserved; choose another name"),
	mending(`got '=', want newline`, `^return\b`, "a single = assigns; write == to compare"),
	mending(`got '=', want newline`, ``, "assign to one name at a time, as in a, b = 0, 0; to compare, write =="),
	mending(`got '='`, ``, "a single = assigns; write == to compare"),
	mending(`got (pass|raise|break|continue|return|class|del|from|global|import|is|try|with|yield|as|assert|load), want primary`, ``,
		`$1 is a reserved word; choose another name, or put it in quotation marks if it is a text`),
	mending(`got '([)\]}])', want '([)\]}])'`, ``, "this $1 does not match the bracket that is open; write $2"),
	mending(missingComma.String(), ``, "a comma or an operator is missing before this"),
	mending(`got (identifier|\w+ literal), want newline`, ``, "something is missing before this: an operator, or brackets, as in shuffle(deck)"),
	mending(`want primary expression`, ``, "a value is missing here"),
}
