// Package check finds the mistakes in a design, and gives the rest types.
//
// Nothing in a design states a type. A function is checked once for each list of
// argument types that it is called with. A variable takes the type of all that is
// assigned to it, and one that starts as None, [] or a text widens when more is
// learned: to a card or player, to cards or a list, to an enum. So the whole design
// is gone through again until no type changes, and only the last pass counts.
//
// A mistake gives its expression the invalid type, which is silently accepted
// everywhere, so that one mistake makes one message.
package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// Limits that bound the work of checking, and the size of what is compiled.
const (
	maxPasses       = 50
	maxWork         = 3_000_000 // nodes, over all passes
	maxProblems     = 200
	maxZones        = 100
	maxDeclarations = 10_000
	maxRoom         = 5000 // items in a list
	maxFields       = 32   // of a tuple or an answer; also actions in a prompt
	// A WildCard node can become several statements.
	maxStatements = 10 * rules.MaxNodes
)

// Design checks a design for one setup. The game is nil if there is a mistake.
func Design(design *rules.Design, chosen rules.Setup) (*typed.Game, rules.Problems) {
	return DesignContext(context.Background(), design, chosen)
}

// DesignContext is Design, but gives up when ctx ends. Its result then means nothing.
func DesignContext(ctx context.Context, design *rules.Design, chosen rules.Setup) (*typed.Game, rules.Problems) {
	return newChecker(design, chosen).run(ctx)
}

// Inspect is DesignContext for an editor, which is told what is known even if there are
// mistakes: the outline, and a game of which only the cards can then be relied on.
func Inspect(ctx context.Context, design *rules.Design, chosen rules.Setup) (*typed.Game, Outline, rules.Problems) {
	c := newChecker(design, chosen)
	c.watcher = &watcher{}
	_, problems := c.run(ctx)
	return c.game, c.outline(), problems
}

func newChecker(design *rules.Design, chosen rules.Setup) *checker {
	return &checker{
		design: design,
		chosen: chosen.Options,
		game: &typed.Game{
			Players: chosen.Players, Teams: design.Teams, LowestScoreWins: design.LowestScoreWins, Translations: design.Translations,
		},
		parsed:      map[*rules.Expr]syntax.Expr{},
		fieldPlaces: map[string]rules.Place{},
		texts:       map[string]int64{},
		enums:       map[string]*typed.Type{},
		instances:   map[*rules.Function][]*instance{},
		setup:       newInstance(nil),
	}
}

func (c *checker) run(ctx context.Context) (*typed.Game, rules.Problems) {
	design := c.design
	c.done = ctx.Done()
	c.intern("")
	if !c.admit() {
		return nil, c.problems
	}
	c.startPass()
	c.declare()
	declared := c.problems
	// The second pass also knows the names that are assigned further down.
	for pass := 1; (pass <= 2 || c.widened) && c.work <= maxWork; pass++ {
		c.problems = declared[:len(declared):len(declared)]
		if pass > maxPasses {
			c.errorf(design.At, "the types of the variables cannot be worked out; give them first values other than None and []")
			break
		}
		c.pass()
	}
	if c.work > maxWork {
		c.problems = declared
		c.errorf(design.At, "the rules are too large to check; use fewer functions, or call them with fewer kinds of value")
	}
	if c.problems.Err() == nil {
		c.confirmTypes()
		c.checkTranslations()
	}
	if c.problems.Err() != nil {
		return nil, c.problems
	}
	c.game.Work = c.work
	return c.game, c.problems
}

type checker struct {
	design   *rules.Design
	chosen   map[string]string // the options
	game     *typed.Game
	problems rules.Problems
	watcher  *watcher // nil unless an outline is wanted
	done     <-chan struct{}

	// What is declared.
	// A global is the *typed.Type of an enum, board or zone, a *rules.Constant,
	// *rules.Option, *typed.Variable, *family or *rules.Function.
	globals    map[string]any
	members    map[any]map[string]any // by holder
	options    map[*rules.Option]*typed.Expr
	families   map[*typed.Combos]*family
	teamType   *typed.Type
	lasting    []lasting
	cardsType  *typed.Type // nil while the cards are being declared
	properties []*typed.Type

	// What is kept from pass to pass.
	parsed      map[*rules.Expr]syntax.Expr
	fieldPlaces map[string]rules.Place // by the file names under which they were parsed
	texts       map[string]int64
	enums       map[string]*typed.Type // those without a declaration, by their values
	instances   map[*rules.Function][]*instance
	setup       *instance
	work        int
	reveals     bool // whether the rules ever do

	// This pass.
	passes    int
	widened   bool
	constants map[*rules.Constant]*typed.Expr // nil while it is being worked out
	results   map[*typed.Function]*typed.Variable
	computed  []*typed.Expr // the assignments that give those their values
	*frame
}

// admit refuses a design that is not worth looking into.
func (c *checker) admit() bool {
	d := c.design
	switch seats := d.Players; {
	case d.Language == 0:
		c.errorf(d.At, `the design does not say which version of the language it is in; add "language": %d`, rules.Language)
	case d.Language != rules.Language:
		c.errorf(d.At, "the design is in version %d of the language, and this release reads version %d", d.Language, rules.Language)
	case seats.Min < 1 || seats.Max > rules.MaxSeats || seats.Min > seats.Max:
		c.errorf(d.At, "a game has from 1 to %d players; write players = 4, or players = (2, 5) for a range", rules.MaxSeats)
	case !seats.Holds(c.game.Players):
		c.errorf(d.At, "the game is for %s players, not %d", seats, c.game.Players)
	case d.Teams != 0 && (d.Teams < 2 || d.Teams > seats.Min):
		c.errorf(d.At, "there are at least 2 teams, and no more than there are players")
	case len(d.Boards)+len(d.Combos)+len(d.Options)+len(d.Translations) > maxZones:
		c.errorf(d.At, "there are too many boards, combos, options and translations; the limit is %d", maxZones)
	case d.Size() > maxStatements:
		c.errorf(d.At, "the rules are too long; the limit is %d statements", rules.MaxNodes)
	case len(d.Variables)+len(d.Constants)+len(d.Enums)+len(d.Properties) > maxDeclarations:
		c.errorf(d.At, "there are too many declarations; the limit is %d", maxDeclarations)
	case len(d.Zones) > maxZones:
		c.errorf(d.Zones[maxZones].At, "there are too many zones; the limit is %d", maxZones)
	default:
		return true
	}
	return false
}

func (c *checker) startPass() {
	c.passes++
	c.widened, c.computed = false, nil
	c.constants = map[*rules.Constant]*typed.Expr{}
	c.results = map[*typed.Function]*typed.Variable{}
	c.game.Functions, c.game.Variables = nil, nil
	c.frame = c.setup.enter(nil)
	if c.watcher != nil {
		*c.watcher = watcher{seen: map[any]bool{}, room: maxOutlined}
	}
}

func (c *checker) pass() {
	c.startPass()
	c.initialize()
	if main, ok := c.globals["main"].(*rules.Function); !ok {
		if i := slices.IndexFunc(c.design.Functions, func(f rules.Function) bool { return strings.EqualFold(f.Name, "main") }); i >= 0 {
			c.errorf(c.design.Functions[i].At, "play starts in a function called main, in small letters; nothing else may have that name")
		} else {
			c.errorf(c.design.At, "play starts in a function called main; add def main():")
		}
	} else if len(main.Parameters) > 0 {
		c.errorf(main.At, "main takes no parameters; remove them")
	} else {
		c.instantiate(main, nil, main.At)
	}
	reached := c.game.Functions
	c.checkUncalled()
	c.game.Functions = reached
	for _, v := range c.lasting {
		if v.Variable == c.game.Score && !v.Type.Is(typed.Number, typed.Invalid) {
			c.errorf(v.declared.At, "a score is a number, not %s; start it at 0", v.Type)
		}
	}
}

// checkUncalled finds what mistakes it can without knowing the arguments.
func (c *checker) checkUncalled() {
	for i := range c.design.Functions {
		f := &c.design.Functions[i]
		if c.called(f) || c.globals[f.Name] != any(f) {
			continue
		}
		unknown := make([]*typed.Type, len(f.Parameters))
		for i := range unknown {
			unknown[i] = typed.InvalidType
		}
		if c.problems.Err() == nil { // or the call may be in the part with the mistake
			c.warnf(f.At, "%s is never called", f.Name)
		}
		c.instantiate(f, unknown, f.At)
	}
}

// confirmTypes refuses what no mistake explains: a value that was never given a type.
func (c *checker) confirmTypes() {
	for _, f := range c.game.Functions {
		for node := range f.Body.Nodes() {
			if node.Type.Kind == typed.Invalid {
				c.errorf(node.At, "what kind of value this is cannot be worked out, as it comes from a list that is always empty")
				return
			}
		}
	}
}

// errorf reports a mistake, and returns the value of an expression that has one.
func (c *checker) errorf(at rules.Place, format string, args ...any) *typed.Expr {
	if len(c.problems) < maxProblems {
		if c.frame != nil {
			at = cmp.Or(at, c.callSite)
		}
		if at == (rules.Place{}) && c.frame != nil && c.source != nil {
			at.Flow = c.source.Name
		}
		c.problems.Errorf(at, format, args...)
	}
	return invalid(at)
}

func (c *checker) warnf(at rules.Place, format string, args ...any) {
	if len(c.problems) < maxProblems/2 { // which leaves room for mistakes
		c.problems.Warnf(at, format, args...)
	}
}

func invalid(at rules.Place) *typed.Expr { return &typed.Expr{Type: typed.InvalidType, At: at} }

// suggest is rules.Suggest, for as long as mistakes are still being reported.
func (c *checker) suggest(name string, known func() []string) string {
	if len(c.problems) >= maxProblems {
		return ""
	}
	return rules.Suggest(name, known())
}

func (c *checker) intern(text string) int64 {
	n, known := c.texts[text]
	if !known {
		n = int64(len(c.game.Texts))
		c.texts[text], c.game.Texts = n, append(c.game.Texts, text)
	}
	return n
}
