package check

import (
	"math/big"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// A question is a prompt as it is being put together.
type question struct {
	typed.Prompt
	at       rules.Place
	operands []*typed.Expr
	fields   []typed.Field // of the answer, after its action
	effects  typed.Effects // beyond those of the operands and conditions
}

func (q *question) operand(e *typed.Expr) *typed.Expr {
	q.operands = append(q.operands, e)
	return e
}

func (c *checker) startQuestion(site *call, player syntax.Expr) *question {
	q := &question{at: site.at}
	q.Player = q.operand(c.want(typed.PlayerType, player))
	return q
}

func (c *checker) ask(site *call, args []syntax.Expr) *typed.Expr {
	if c.builtinCall(args[1], "action") != nil {
		return c.errorf(c.at(args[1]), `the text comes before the actions, as in ask(p, "Your turn", action("pass"))`)
	}
	q := c.startQuestion(site, args[0])
	q.Text = q.operand(c.want(typed.TextType, args[1]))
	if len(site.rest) == 0 || len(site.rest) > maxFields {
		return c.errorf(site.at, `a prompt offers from 1 to %d actions, as in ask(p, "Your turn", action("pass"))`, maxFields)
	}
	for _, source := range site.rest {
		action := c.builtinCall(source, "action")
		if action == nil {
			return c.errorf(c.at(source), `an action is needed here, as in action("pass")`)
		}
		c.action(q, action)
	}
	if args[6] != nil {
		c.defaults(q, c.value(args[6]))
	}
	for i, action := range q.Actions {
		if action.Declines {
			q.Defaults = append(q.Defaults, i)
		}
	}
	return c.finishQuestion(site, q, args[3:])
}

func (q *question) names() []string {
	var names []string
	for _, action := range q.Actions {
		names = append(names, action.Name)
	}
	return names
}

// defaults reads the name of an action, or a list of them.
func (c *checker) defaults(q *question, e *typed.Expr) {
	wanted := spelledOut(e)
	if wanted == nil {
		wanted = []*typed.Expr{e}
	}
	for _, e := range wanted {
		name := c.wordsOf(e)
		if i := slices.Index(q.names(), name); i >= 0 {
			q.Defaults = append(q.Defaults, i)
		} else if name != "" {
			c.errorf(e.At, "this prompt has no action %q%s", name, rules.Suggest(name, q.names()))
		}
	}
}

func (c *checker) askCard(site *call, args []syntax.Expr) *typed.Expr {
	return c.askToPlay(site, args[0], pickSource{from: args[1]}, args[2:])
}

func (c *checker) askCards(site *call, args []syntax.Expr) *typed.Expr {
	return c.askToPlay(site, args[0], pickSource{from: args[1], least: args[2]}, args[3:])
}

// askToPlay checks a prompt for cards alone. The rest is its text, seconds, about and secret.
func (c *checker) askToPlay(site *call, player syntax.Expr, pick pickSource, rest []syntax.Expr) *typed.Expr {
	q := c.startQuestion(site, player)
	cards, t := c.pick(q, pick)
	q.Actions = []typed.Action{{Name: "play", Parameters: []typed.Parameter{c.answerField(q, "cards", cards, t)}}}
	q.Text = q.operand(c.want(typed.TextType, rest[0]))
	answer := c.finishQuestion(site, q, rest[1:])
	if broken(answer) {
		return answer
	}
	return part(answer, 1, site.at)
}

func (c *checker) finishQuestion(site *call, q *question, settings []syntax.Expr) *typed.Expr {
	seconds, about := settings[0], settings[1]
	q.Secret = c.flag(settings[2])
	q.Seconds, q.About = number(0, q.at), constant(typed.TextType, 0, q.at)
	if seconds != nil {
		q.Seconds = c.want(typed.NumberType, seconds)
	}
	if about != nil {
		if q.About = c.value(about); !q.About.Type.Is(typed.Text, typed.Enum, typed.Invalid) {
			c.errorf(q.About.At, "about is text or an enum value, not %s; put other values in the text, as in \"Call {amount}?\", amount = 5", q.About.Type)
		}
	}
	c.promptFields(site, q)
	names := q.names()
	c.checkValues(names, q.at)
	if len(q.fields) >= maxFields {
		return c.errorf(q.at, "these actions have too many different parameters; the limit is %d", maxFields-1)
	}
	t := &typed.Type{Kind: typed.Tuple, Fields: slices.Insert(q.fields, 0, typed.Field{Name: "action", Type: c.enumOf(names)})}
	e := node(typed.Ask, t, q.at, append(q.operands, q.Seconds, q.About)...)
	nested := e.May(typed.Waits)
	e.Prompt, e.Does = &q.Prompt, e.Does|typed.Waits|typed.Calls
	e.Include(q.effects)
	for _, action := range q.Actions {
		for _, condition := range action.Conditions {
			if condition.Test != nil {
				e.Include(condition.Test.Effects)
			}
		}
	}
	if s := c.sealed; s != nil && s.site == site {
		if s.ask = e; nested {
			return c.errorf(q.at, "a prompt put to several players at once cannot itself ask anyone")
		}
	}
	return e
}

// promptFields reads the values that a prompt's text names. Any other name is taken for
// a setting with a slip in it.
func (c *checker) promptFields(site *call, q *question) {
	text := ""
	if isConstant(q.Text, typed.Text) && q.Text.Value >= 0 {
		text = c.game.Texts[q.Text.Value]
	}
	named := slices.DeleteFunc(site.named, func(field argument) bool {
		unused := !strings.Contains(text, "{"+field.name+"}")
		if unused {
			settings := nameable(signatures[site.name])
			c.errorf(c.at(field.value), "%s has no parameter %s, and its text has no {%[2]s}%s", site.name, field.name, rules.Suggest(field.name, settings))
		}
		return unused
	})
	q.FieldNames, q.Fields = c.fields(named[:min(len(named), maxFields)])
	q.operands = append(q.operands, q.Fields...)
	for _, braced := range placeholder.FindAllString(text, maxFields) {
		if name := braced[1 : len(braced)-1]; !slices.Contains(q.FieldNames, name) && c.design.At != (rules.Place{}) { // a WildCard export has no fields
			c.warnf(q.Text.At, "the text has %.40s, but there is no such field; add %.40s = ... at the end", braced, name)
		}
	}
}

// answerField gives a parameter its place in the answer. Actions share the
// place for parameters with the same name.
func (c *checker) answerField(q *question, name string, p typed.Parameter, t *typed.Type) typed.Parameter {
	i := slices.IndexFunc(q.fields, func(f typed.Field) bool { return f.Name == name })
	switch {
	case name == "action":
		c.errorf(q.at, "answer.action is the action's name; call this parameter something else")
	case i >= 0 && !q.fields[i].Type.Equal(t):
		c.errorf(q.at, "%s is %s in one action and %s in another; give them different names", name, q.fields[i].Type, t)
	}
	if i < 0 {
		i, q.fields = len(q.fields), append(q.fields, typed.Field{Name: name, Type: t})
		c.intern(name) // players see it, so it can be translated
	}
	p.Name, p.Field, p.Var = name, i+1, &typed.Variable{Type: t}
	if t.Kind == typed.Cards && p.Forming == nil {
		p.Var.Type = typed.ListOf(typed.CardType, t.Room) // so that a search of all selections sees what is looked at
	}
	return p
}

// A sealed is the prompt of a together or first_of loop.
type sealed struct {
	site *call
	ask  *typed.Expr
	race bool
}

func (c *checker) together(s *rules.Statement, race bool, player *typed.Variable, players *typed.Expr, skipped *big.Int) *typed.Expr {
	at := c.here
	asks := len(s.Body) > 0 && s.Body[0].Kind == rules.Call && c.globals[s.Body[0].Function] == nil &&
		strings.HasPrefix(s.Body[0].Function, "ask")
	outer, prompt := c.sealed, &sealed{race: race}
	if asks {
		c.sealed = prompt
	}
	body := c.loopBody(s.Body, skipped)
	c.sealed = outer
	if asks && prompt.ask == nil {
		return invalid(at)
	}
	if !asks || prompt.ask.Prompt.Player.Op != typed.Read || prompt.ask.Prompt.Player.Var != player {
		return c.errorf(at, "the first statement of this loop must ask %s, as in answer = ask(%[1]s, ...)", player.Name)
	}
	op := typed.Race
	if !race {
		op, prompt.ask.Prompt.Secret = typed.Together, true
	}
	return binding(player, statement(op, at, players, prompt.ask, body))
}

// words reads an argument that is text before play.
func (c *checker) words(source syntax.Expr) string { return c.wordsOf(c.value(source)) }

func (c *checker) wordsOf(e *typed.Expr) string {
	if e = c.convert(e, typed.TextType); e.Op != typed.Const || e.Value < 0 {
		c.errorf(e.At, "write the text itself here, in quotation marks")
		return ""
	}
	return c.game.Texts[e.Value]
}
