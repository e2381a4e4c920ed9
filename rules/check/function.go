package check

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// An instance is a function for one list of argument types. It outlives a pass,
// to keep what has been learned of its variables.
type instance struct {
	arguments []*typed.Type
	variables map[any]*typed.Variable // by name, or by the syntax that binds them
	result    *typed.Variable

	pass     int             // the latest that checked it
	function *typed.Function // what that pass made
}

func newInstance(arguments []*typed.Type) *instance {
	return &instance{
		arguments: arguments,
		variables: map[any]*typed.Variable{},
		result:    &typed.Variable{Type: typed.InvalidType},
	}
}

// variable returns the same local variable in every pass.
func (in *instance) variable(key any, name string) *typed.Variable {
	if in.variables[key] == nil {
		in.variables[key] = &typed.Variable{Name: name, Type: typed.InvalidType}
	}
	return in.variables[key]
}

// A frame is the state of checking one instance.
type frame struct {
	*instance
	source   *rules.Function
	caller   *frame
	calls    int         // frames below this one
	callSite rules.Place // the nearest that has a place
	here     rules.Place // of the statement or declaration
	depth    int         // of statements and expressions
	tooDeep  rules.Place // the latest statement that went past the limit on that

	locals map[string]local
	bound  []*typed.Variable // by the loops, comprehensions and lambdas around here
	// assigned has the bit of each local that surely has a value by now. Where
	// nothing can get to, that is all of them: -1.
	assigned *big.Int
	loop     *loop
	sealed   *sealed
	judged   *typed.Action // whose condition is being checked
	forming  []*family     // those whose functions are being checked
	returns  bool          // some return gives a value
	bareAt   rules.Place   // of one that does not
	bare     bool
}

type local struct {
	*typed.Variable
	bit int
}

func (in *instance) enter(caller *frame) *frame {
	f := &frame{instance: in, caller: caller, locals: map[string]local{}, assigned: new(big.Int)}
	if caller != nil {
		f.calls, f.callSite = caller.calls+1, cmp.Or(caller.here, caller.callSite)
	}
	return f
}

func (c *checker) called(f *rules.Function) bool {
	return slices.ContainsFunc(c.instances[f], func(in *instance) bool { return in.pass == c.passes })
}

// instantiate checks a function for some argument types, once in each pass. It
// returns nil after a mistake in the call.
func (c *checker) instantiate(f *rules.Function, arguments []*typed.Type, at rules.Place) *instance {
	for active := c.frame; active != nil; active = active.caller {
		if active.source == f {
			c.errorf(at, "%s cannot be called from within itself; repeat with a loop instead", f.Name)
			return nil
		}
	}
	if c.calls > rules.MaxNesting {
		c.errorf(at, "calls are nested too deep here; the limit is %d", rules.MaxNesting)
		return nil
	}
	c.work += len(c.instances[f])
	i := slices.IndexFunc(c.instances[f], func(in *instance) bool {
		return slices.EqualFunc(in.arguments, arguments, (*typed.Type).Equal)
	})
	if i < 0 {
		i, c.instances[f] = len(c.instances[f]), append(c.instances[f], newInstance(arguments))
	}
	in := c.instances[f][i]
	if in.pass != c.passes {
		in.pass = c.passes
		c.frame = in.enter(c.frame)
		c.checkFunction(f)
		c.frame = c.caller
	}
	return in
}

func (c *checker) checkFunction(f *rules.Function) {
	c.source, c.here = f, f.At
	c.function = &typed.Function{}
	c.results[c.function] = c.result
	c.watch(f, f.At)
	for i, name := range f.Parameters {
		parameter := c.define(name)
		c.widen(parameter, c.arguments[i])
		c.function.Parameters = append(c.function.Parameters, parameter)
	}
	c.function.Locals = nil
	c.function.Body, c.function.Result = c.block(f.Body), c.result.Type
	switch {
	case !c.returns:
		c.function.Result = typed.VoidType
	case c.bare:
		c.errorf(c.bareAt, "%s gives a value elsewhere, so this return needs one too", f.Name)
	case c.assigned.Sign() >= 0:
		c.errorf(f.At, "%s can get to its end without giving a value; add a return there", f.Name)
	}
	c.game.Functions = append(c.game.Functions, c.function)
}

// define returns the local variable with a name, which from here on has a value.
func (c *checker) define(name string) *typed.Variable {
	l, known := c.locals[name]
	if !known {
		l = local{c.variable(name, name), len(c.locals)}
		c.locals[name] = l
		c.function.Locals = append(c.function.Locals, l.Variable)
	}
	c.assigned = new(big.Int).SetBit(c.assigned, l.bit, 1)
	return l.Variable
}

// callFunction checks a call of one of the design's functions.
func (c *checker) callFunction(f *rules.Function, args []*typed.Expr, at rules.Place) *typed.Expr {
	types := make([]*typed.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type
	}
	if c.instance == c.setup {
		return c.errorf(at, "a declaration cannot call %s; set this value in main instead", f.Name)
	}
	in := c.instantiate(f, types, at)
	if in == nil {
		return invalid(at)
	}
	callee := in.function
	e := node(typed.Call, callee.Result, at, c.convertEach(args, func(i int) *typed.Type { return callee.Parameters[i].Type })...)
	e.Func, c.function.Callees = callee, append(c.function.Callees, callee)
	e.Include(callee.Body.Effects)
	return doing(typed.Calls, e)
}
