package check

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/script"
)

// inFile is the file name of an expression whose positions are those of a rule file.
const inFile = "rules"

// parse returns the syntax of an expression, or nil after reporting a mistake.
func (c *checker) parse(e *rules.Expr) syntax.Expr {
	if tree, known := c.parsed[e]; known {
		return tree
	}
	if strings.TrimSpace(e.Text) == "" {
		c.errorf(cmp.Or(e.At, c.here), "a value is missing here; fill it in")
		return nil
	}
	// In brackets it may span lines, as it could where it was cut from.
	name, portion := "", syntax.FilePortion{Content: []byte("(" + e.Text + "\n)"), FirstLine: 1}
	if e.At.Line > 0 {
		name, portion.FirstLine, portion.FirstCol = inFile, int32(e.At.Line), int32(e.At.Column-1)
	} else if e.At.Field != "" {
		name = strconv.Itoa(len(c.fieldPlaces))
		c.fieldPlaces[name] = e.At
	}
	c.work += len(e.Text) / 8
	tree, err := new(syntax.FileOptions).ParseExpr(name, portion, 0)
	if brackets, ok := tree.(*syntax.ParenExpr); ok {
		c.parsed[e] = brackets.X
		return brackets.X
	}
	failure := syntax.Error{Msg: "it is not one value"}
	errors.As(err, &failure)
	c.errorf(cmp.Or(c.fieldPlaces[name], c.place(failure.Pos)), "%.60q cannot be read: %s", e.Text, script.Mend(e.Text, failure.Msg))
	return nil
}

func (c *checker) place(p syntax.Position) rules.Place {
	if p.IsValid() && p.Filename() == inFile {
		return rules.Place{Line: int(p.Line), Column: int(p.Col)}
	}
	if p.IsValid() && p.Filename() != "" {
		return c.fieldPlaces[p.Filename()]
	}
	return c.here
}

// at returns where to report a problem with an expression: at its operator, if it
// has one. Unlike its start, that is found without walking it.
func (c *checker) at(e syntax.Expr) rules.Place {
	switch e := e.(type) {
	case nil:
		return c.here
	case *syntax.BinaryExpr:
		return c.place(e.OpPos)
	case *syntax.UnaryExpr:
		return c.place(e.OpPos)
	case *syntax.CondExpr:
		return c.place(e.If)
	case *syntax.DotExpr:
		return c.place(e.Name.NamePos)
	case *syntax.IndexExpr:
		return c.place(e.Lbrack)
	case *syntax.SliceExpr:
		return c.place(e.Lbrack)
	case *syntax.LambdaExpr:
		return c.place(e.Lambda)
	case *syntax.CallExpr:
		if _, chained := e.Fn.(*syntax.CallExpr); chained {
			return c.place(e.Lparen)
		}
		return c.at(e.Fn)
	case *syntax.TupleExpr:
		if len(e.List) > 0 {
			return c.at(e.List[0])
		}
	}
	return c.place(syntax.Start(e))
}

// bare returns an expression without the brackets around it.
func bare(e syntax.Expr) syntax.Expr {
	for {
		brackets, ok := e.(*syntax.ParenExpr)
		if !ok {
			return e
		}
		e = brackets.X
	}
}

// nameOf returns the name that an expression is, or nothing.
func nameOf(e syntax.Expr) string {
	if name, ok := bare(e).(*syntax.Ident); ok {
		return name.Name
	}
	return ""
}

// validName reports whether expressions could refer to something by this name.
func validName(name string) bool {
	tree, _ := new(syntax.FileOptions).ParseExpr("", name, 0)
	ident, ok := tree.(*syntax.Ident)
	return ok && ident.Name == name && name != "True" && name != "False" && name != "None"
}
