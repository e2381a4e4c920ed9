// Package compile turns a checked design into bytecode.
//
// Registers are laid out as zones and variables, then constants, then frames. A
// function's frame starts above those of all that it calls, so functions that are
// never active together share registers, and none needs a stack.
//
// What makes rules quick is done here, for every game alike. Cards are a bit set
// wherever their order cannot matter. A test of a card's fixed properties becomes
// a mask, and a function of them a table; the program's prologue fills both, by
// running the very code that they replace. A comprehension is fused into whatever
// consumes it, and a short function into its callers.
package compile

import (
	"errors"
	"maps"
	"math"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/rules"
	b "github.com/baize-games/baize/rules/bytecode"
	"github.com/baize-games/baize/rules/typed"
)

// Limits on what a program holds.
const (
	maxRegisters = 1 << 17
	maxTables    = 1 << 20
)

// maxAttempts is how often tables are tried. A table that faults can hide those
// that were filled from it, and those that its parts would have.
const maxAttempts = 4

// Game compiles a design and loads it. It fails only if the design needs too much
// memory, or if one of its declarations faults.
func Game(design *typed.Game) (*engine.Game, rules.Problems) {
	dropped, bodies := map[*typed.Expr]bool{}, map[*typed.Expr]*typed.Expr{}
	for range maxAttempts {
		g := settle(design, plan{tabulate: true, dropped: dropped, bodies: bodies})
		game, problems := g.load()
		if problems != nil {
			break
		}
		if !g.dropUnfilled() {
			return game, nil
		}
	}
	return Plain(design)
}

// Plain is Game without masks and tables. It fails just when Game does, and is
// quicker to compile but slower to play.
func Plain(design *typed.Game) (*engine.Game, rules.Problems) { return settle(design, plan{}).load() }

// Covered is Plain with a record of which statements each match runs.
func Covered(design *typed.Game) (*engine.Game, rules.Problems) {
	return settle(design, plan{cover: true}).load()
}

// settle generates code until the layout that it assumed is the one that it needed.
func settle(design *typed.Game, plan plan) *generator {
	for plan.ordered = map[*rules.Zone]bool{}; ; {
		g := generate(design, plan)
		if g.tooLarge() || g.statics == plan.statics && maps.Equal(g.needsOrder, plan.ordered) {
			return g
		}
		plan.statics, plan.ordered, plan.spare = g.statics, g.needsOrder, g.code
	}
}

func (g *generator) tooLarge() bool {
	return g.highest > maxRegisters || g.statics > maxRegisters || g.widest > math.MaxInt16
}

func (g *generator) load() (*engine.Game, rules.Problems) {
	if g.tooLarge() {
		return nil, rules.Problems{{At: g.design.Main().Body.At, Message: "the rules need too much memory; keep fewer or shorter lists"}}
	}
	game, err := engine.Load(g.program)
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		return nil, rules.Problems{{At: fault.At, Message: fault.Message}}
	}
	return game, nil
}

// A plan is what must be known before generating, and is learned by generating.
type plan struct {
	tabulate bool
	cover    bool
	dropped  map[*typed.Expr]bool        // the nodes whose tables could not be filled
	bodies   map[*typed.Expr]*typed.Expr // of the calls that are inlined, so that their nodes stay the same
	statics  b.Reg                       // registers for constants and masks
	ordered  map[*rules.Zone]bool        // the piles whose order is kept
	spare    section                     // memory for the code, from the last time
}

type generator struct {
	design  *typed.Game
	plan    plan
	program *b.Program
	assembler
	memory

	zones      map[*rules.Zone]zone
	needsOrder map[*rules.Zone]bool
	columns    map[int64]int32 // the table of each property that is read
	functions  map[*typed.Function]*function
	// bound has the registers of variables, and of nodes that are not to be worked
	// out again.
	bound map[*typed.Variable]b.Reg
	known map[*typed.Expr]b.Reg
	exit  exit
	loop  *loop
	after int // the latest statement that is covered

	tabulating bool    // whether tables can be used here
	fills      section // code that fills them, each after those that it uses
	receipts   []receipt
	tabled     map[*typed.Expr]int32 // where the masks of each node are, for the copies of an inlined function
	contiguous bool                  // whether some condition sees picked cards in declared order
}

func generate(design *typed.Game, plan plan) *generator {
	g := &generator{
		design:    design,
		plan:      plan,
		assembler: assembler{code: plan.spare[:0]},
		program: &b.Program{
			Players:      design.Players,
			Teams:        design.Teams,
			Options:      design.Options,
			Translations: design.Translations,
			Words:        max(1, (len(design.Cards)+63)/64),
			Texts:        design.Texts[:len(design.Texts):len(design.Texts)],
			Properties:   design.Properties,
		},
		zones:      map[*rules.Zone]zone{},
		needsOrder: maps.Clone(plan.ordered),
		columns:    map[int64]int32{},
		functions:  map[*typed.Function]*function{},
		bound:      map[*typed.Variable]b.Reg{},
		known:      map[*typed.Expr]b.Reg{},
		tabled:     map[*typed.Expr]int32{},
	}
	g.layOut()
	g.exposeLasting()
	setup := g.function(design.Setup)
	g.tabulating = plan.tabulate
	for _, f := range design.Functions {
		g.function(f)
	}

	g.origin = b.Origin{At: design.Main().Body.At}
	main, prologue := g.here(), g.label()
	g.call(g.functions[design.Main()])
	g.emit(b.End)
	g.mark(prologue)
	g.call(setup)
	g.code = append(g.code, g.fills...)
	g.emit(b.Halt)

	g.link(g.program, &main, &prologue)
	g.program.Main, g.program.Prologue, g.program.Fixed = main, prologue, g.program.Lasting+g.statics
	g.program.Kinds = g.kinds(design.Main().Body.Effects, g.contiguous)
	if !g.tooLarge() {
		g.program.Registers = make([]int64, max(g.highest, g.program.Lasting+g.statics))
		copy(g.program.Registers[g.program.Lasting:], g.initial)
	}
	return g
}
