package check

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// A call is one written as a statement or within an expression.
type call struct {
	name      string // empty if a mistake has been reported
	at        rules.Place
	arguments []argument
	rest      []syntax.Expr // what bind gave to a parameter marked *
	named     []argument    // and to one marked **
	mistaken  bool          // whether bind reported something
}

type argument struct {
	name  string
	value syntax.Expr
}

func (c *checker) statementCall(s *rules.Statement) *call {
	site := &call{name: s.Function, at: cmp.Or(s.FunctionAt, c.here)}
	if c.sealed != nil && c.sealed.site == nil {
		c.sealed.site = site
	}
	if s.Function == "" {
		c.errorf(c.here, "this call names no function; choose one")
	}
	for i := range s.Arguments {
		value := c.parse(&s.Arguments[i].Value)
		if value == nil {
			site.name = ""
		}
		site.arguments = append(site.arguments, argument{s.Arguments[i].Name, value})
	}
	return site
}

func (c *checker) expressionCall(e *syntax.CallExpr) *call {
	site := &call{name: nameOf(e.Fn), at: c.at(e)}
	if method, ok := e.Fn.(*syntax.DotExpr); ok {
		c.errorf(site.at, "%s", c.noMethod(method.Name.Name))
	} else if site.name == "" {
		c.errorf(site.at, "only a function can be called, by its name")
	}
	for _, value := range e.Args {
		if pair, ok := value.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			site.arguments = append(site.arguments, argument{nameOf(pair.X), pair.Y})
		} else {
			site.arguments = append(site.arguments, argument{"", value})
		}
	}
	return site
}

// builtinCall returns the call that an expression is, if it is of one of the named built-ins.
func (c *checker) builtinCall(source syntax.Expr, names ...string) *call {
	if e, ok := bare(source).(*syntax.CallExpr); ok && slices.Contains(names, nameOf(e.Fn)) && c.globals[nameOf(e.Fn)] == nil {
		return c.expressionCall(e)
	}
	return nil
}

func (c *checker) call(site *call) *typed.Expr {
	switch meaning := c.globals[site.name].(type) {
	case *rules.Function:
		sources := c.bind(site, meaning.Parameters...)
		if slices.Contains(sources, nil) {
			return invalid(site.at)
		}
		return c.callFunction(meaning, c.values(sources), site.at)
	case *family:
		return c.form(meaning, site)
	case *typed.Type:
		if meaning.Kind == typed.Enum {
			return c.want(meaning, c.bind(site, "value")[0])
		}
	}
	check, known := builtins[site.name]
	switch {
	case known:
		if args := c.bind(site, signatures[site.name]...); !site.mistaken {
			return check(c, site, args)
		}
		return invalid(site.at)
	case site.name == "":
		return invalid(site.at)
	case c.globals[site.name] != nil || c.locals[site.name].Variable != nil || site.name == "players":
		return c.errorf(site.at, "%s is not a function; remove the brackets, or use square ones for an item", site.name)
	case misplaced[site.name] != "":
		return c.errorf(site.at, "%s cannot be used here; %s", site.name, misplaced[site.name])
	}
	return c.errorf(site.at, "there is no function %s%s", site.name, c.suggest(site.name, func() []string {
		names := sortedNames(builtins)
		for i := range c.design.Functions {
			names = append(names, c.design.Functions[i].Name)
		}
		return names
	}))
}

// bind returns the argument for each parameter, or nil where there is none. A
// parameter marked ? may be left out, and one marked * takes all the remaining
// arguments without a name. If the last is marked **, it takes those with other names.
func (c *checker) bind(site *call, parameters ...string) []syntax.Expr {
	c.work += len(parameters) * len(site.arguments) / 16
	bound, names := make([]syntax.Expr, len(parameters)), make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = strings.Trim(parameter, "?*")
	}
	next := 0
	for _, arg := range site.arguments {
		i := next
		switch {
		case c.work > maxWork:
			return bound
		case arg.name != "":
			if i = slices.Index(names, arg.name); i < 0 && len(names) > 0 && strings.HasPrefix(parameters[len(names)-1], "**") {
				site.named = append(site.named, arg)
				continue
			}
		case next < len(parameters) && parameters[next] != names[next] && parameters[next][0] == '*':
			site.rest = append(site.rest, arg.value)
			continue
		default:
			next++
		}
		switch {
		case i < 0:
			c.errorf(c.at(arg.value), "%s has no parameter %s%s", site.name, arg.name, rules.Suggest(arg.name, nameable(parameters)))
		case i >= len(parameters):
			c.errorf(c.at(arg.value), "there are too many arguments; write %s(%s)", site.name, strings.Join(nameable(parameters), ", "))
		case bound[i] != nil:
			c.errorf(c.at(arg.value), "%s is given twice; write %s", names[i], usage(site.name, parameters))
		default:
			bound[i] = arg.value
			continue
		}
		site.mistaken = true
	}
	for i, parameter := range parameters {
		if bound[i] == nil && parameter == names[i] && !site.mistaken {
			c.errorf(site.at, "an argument is missing; write %s", usage(site.name, parameters))
			site.mistaken = true
		}
	}
	return bound
}

// lambda checks a function given as an argument: a lambda, or the name of one of
// the design's. find returns the variable for each of its parameters, or nil
// after reporting a mistake. body checks what a lambda gives.
func (c *checker) lambda(source syntax.Expr, find func(i int, name string) *typed.Variable, body func(syntax.Expr) *typed.Expr) *typed.Expr {
	at := c.at(source)
	if f, ok := c.globals[nameOf(source)].(*rules.Function); ok {
		args := make([]*typed.Expr, len(f.Parameters))
		for i, name := range f.Parameters {
			v := find(i, name)
			if v == nil {
				return invalid(at)
			}
			args[i] = read(v, at)
		}
		return c.given(c.callFunction(f, args, at))
	}
	lambda, outer := bare(source).(*syntax.LambdaExpr), len(c.bound)
	defer func() { c.bound = c.bound[:outer] }()
	for i, parameter := range lambda.Params {
		if nameOf(parameter) == "" {
			return c.errorf(at, "a lambda's parameters are plain names")
		}
		v := find(i, nameOf(parameter))
		if v == nil {
			return invalid(at)
		}
		v.Name, c.bound = nameOf(parameter), append(c.bound, v)
	}
	return body(lambda.Body)
}

// apply checks a function of one item, which is given as an argument.
func (c *checker) apply(source syntax.Expr, item *typed.Variable, what string) *typed.Expr {
	if !c.isFunction(source) {
		return c.errorf(c.at(source), "%s is a function, as in %[1]s = lambda x: ...", what)
	}
	result := c.lambda(source, func(i int, _ string) *typed.Variable {
		if i > 0 {
			c.errorf(c.at(source), "%s takes one parameter", what)
			return nil
		}
		return item
	}, c.value)
	if result.May(typed.Changes) {
		return c.errorf(result.At, "%s cannot change anything or ask anyone", what)
	}
	return result
}

func (c *checker) isFunction(source syntax.Expr) bool {
	name := nameOf(source)
	_, lambda := bare(source).(*syntax.LambdaExpr)
	_, function := c.globals[name].(*rules.Function)
	return lambda || function && c.boundTo(name) == nil && c.locals[name].Variable == nil
}
