package check

import (
	"math/big"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// A loop gathers which locals have a value at every way out of it.
type loop struct{ assigned *big.Int }

var unreachable = big.NewInt(-1)

func both(x, y *big.Int) *big.Int { return new(big.Int).And(x, y) }

func (c *checker) block(body []rules.Statement) *typed.Expr {
	at := c.here
	defer func() { c.here = at }()
	if !c.descend(at) {
		return invalid(at)
	}
	defer c.ascend()
	c.watchAfter()
	steps := make([]*typed.Expr, len(body))
	for i := range body {
		if c.here = at; body[i].At != (rules.Place{}) {
			c.here = body[i].At
		}
		c.watch(&body[i], c.here)
		steps[i] = c.statement(&body[i])
		c.watchAfter()
	}
	return statement(typed.Block, at, steps...)
}

// descend counts a level of nesting and a piece of work, if there is room for them.
func (c *checker) descend(at rules.Place) bool {
	select {
	case <-c.done:
		c.work = maxWork
	default:
	}
	if c.work++; c.work > maxWork {
		return false
	}
	if c.depth == 2*rules.MaxNesting { // as many blocks again as expressions
		if c.tooDeep != c.here || c.here == (rules.Place{}) {
			c.errorf(at, "this is too long, or nested too deep; the limit is %d levels", rules.MaxNesting)
		}
		c.tooDeep = c.here
		return false
	}
	c.depth++
	return true
}

func (c *checker) ascend() { c.depth-- }

func (c *checker) statement(s *rules.Statement) *typed.Expr {
	c.work++
	switch s.Kind {
	case rules.Do, rules.Call:
		return c.do(s)
	case rules.If:
		return c.ifStatement(s)
	case rules.Loop:
		if s.Target.IsZero() {
			return c.while(s)
		}
		return c.forLoop(s)
	case rules.Break, rules.Continue:
		return c.jump(s)
	case rules.Return:
		return c.returnStatement(s)
	}
	c.assignUnknown(s, c.here)
	kinds := []string{"do", "call", "if", "loop", "break", "continue", "return"}
	return c.errorf(c.here, "there is no statement of the kind %.40q%s", s.Kind, rules.Suggest(string(s.Kind), kinds))
}

// assignUnknown lets later lines know the name that a statement with a mistake assigns to.
func (c *checker) assignUnknown(s *rules.Statement, at rules.Place) {
	before := c.problems
	c.assign(c.parse(&s.Target), invalid(at))
	c.problems = before
}

func (c *checker) do(s *rules.Statement) *typed.Expr {
	var value *typed.Expr
	var source syntax.Expr
	if s.Kind == rules.Call {
		value = c.call(c.statementCall(s))
	} else if source = c.parse(&s.Value); s.Operator != "" {
		return c.update(c.parse(&s.Target), s.Operator, source)
	} else {
		value = c.expr(source)
	}
	_, isCall := bare(source).(*syntax.CallExpr)
	switch {
	case !s.Target.IsZero() && value.Type.Kind == typed.Void:
		c.assignUnknown(s, value.At)
		return c.given(value)
	case !s.Target.IsZero():
		return c.assign(c.parse(&s.Target), value)
	case value.Op == typed.End || value.Op == typed.Fail:
		c.assigned = unreachable
	case value.Op == typed.Equal:
		return c.errorf(value.At, "== only compares; write = to assign")
	case s.Kind == rules.Do && !isCall && !broken(value):
		return c.errorf(value.At, "this value is not used; assign it to a name, or remove the line")
	case value.Op != typed.Call && value.Type.Kind != typed.Void && !broken(value) && !value.May(typed.Changes|typed.Calls):
		return c.errorf(value.At, "this gives a value and changes nothing; assign it to a name")
	}
	return value
}

func (c *checker) ifStatement(s *rules.Statement) *typed.Expr {
	test := c.condition(c.parse(&s.Value))
	before := c.assigned
	body := c.block(s.Body)
	afterBody := c.assigned
	c.assigned = before
	otherwise := c.block(s.Else)
	c.assigned = both(afterBody, c.assigned)
	return statement(typed.Choose, c.here, test, body, otherwise)
}

func (c *checker) while(s *rules.Statement) *typed.Expr {
	test := c.condition(c.parse(&s.Value))
	skipped := c.assigned
	if test.Op == typed.Const && test.Value != 0 {
		skipped = unreachable
	}
	return statement(typed.While, c.here, test, c.loopBody(s.Body, skipped))
}

// loopBody checks a body, given which locals have a value if it never runs.
func (c *checker) loopBody(body []rules.Statement, skipped *big.Int) *typed.Expr {
	outer := c.loop
	c.loop = &loop{skipped}
	checked := c.block(body)
	c.assigned, c.loop = c.loop.assigned, outer
	return checked
}

func (c *checker) forLoop(s *rules.Statement) *typed.Expr {
	target, source := c.parse(&s.Target), c.parse(&s.Value)
	together := c.builtinCall(source, "together", "first_of")
	var items *typed.Expr
	if together != nil {
		items = c.convertItems(c.sequence(c.bind(together, signatures[together.name]...)[0]), typed.PlayerType)
	} else {
		items = c.stream(source)
	}
	// The loop has a variable of its own, unless the function already has that name.
	before, outer := c.assigned, len(c.bound)
	var v *typed.Variable
	if name := nameOf(target); c.locals[name].Variable != nil && c.boundTo(name) == nil {
		v = c.define(name)
		v.Assigned = true
		items = c.feed(v, items)
	} else {
		if _, shared := c.globals[name].(*typed.Variable); shared {
			c.warnf(c.at(target), "this loop has its own %s, and leaves the table's as it is; give the loop another name, and assign %[1]s inside it", name)
		}
		v, items = c.bindItems(target, items)
	}
	defer func() { c.bound = c.bound[:outer] }()
	if together != nil {
		return c.together(s, together.name == "first_of", v, items, before)
	}
	body := c.loopBody(s.Body, before)
	if items.Type.Empty() {
		return items
	}
	return binding(v, statement(typed.For, c.here, items, body))
}

func (c *checker) jump(s *rules.Statement) *typed.Expr {
	if c.loop == nil {
		return c.errorf(c.here, "%s works only inside a loop; to leave a function, use return", s.Kind)
	}
	op := typed.Continue
	if s.Kind == rules.Break {
		op, c.loop.assigned = typed.Break, both(c.loop.assigned, c.assigned)
	}
	c.assigned = unreachable
	return statement(op, c.here)
}

func (c *checker) returnStatement(s *rules.Statement) *typed.Expr {
	defer func() { c.assigned = unreachable }()
	if s.Value.IsZero() {
		c.bare, c.bareAt = true, c.here
		return statement(typed.Return, c.here)
	}
	c.returns = true
	value := c.value(c.parse(&s.Value))
	if !c.widen(c.result, value.Type) {
		return c.errorf(value.At, "%s gives %s elsewhere, but this is %s%s", c.source.Name, c.result.Type, value.Type, hint(value.Type, c.result.Type))
	}
	return statement(typed.Return, c.here, c.convert(value, c.result.Type))
}
