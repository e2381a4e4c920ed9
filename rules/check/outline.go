package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/typed"
)

// An Outline is what the checker knows of a design's names, mistakes or not.
type Outline struct {
	Globals []Name          `json:"globals" doc:"What the design declares, with players, teams and all_cards"`
	Locals  []Name          `json:"locals" doc:"The names that scopes refer to, by position"`
	Scopes  []Scope         `json:"scopes" doc:"One for each function and statement"`
	Types   map[string]Type `json:"types" doc:"By id. An id is the type's kind if that says all, as for card, player and number"`
	Texts   []string        `json:"texts" doc:"Every text and name that players might see, and so can be translated"`
}

// Blank returns the outline of rules of which nothing is known.
func Blank() Outline {
	return Outline{[]Name{}, []Name{}, []Scope{}, map[string]Type{}, []string{}}
}

// A Name is something that an expression can refer to.
type Name struct {
	Name       string   `json:"name"`
	Kind       string   `json:"kind" enum:"local,variable,constant,option,zone,enum,board,combos,function,property,builtin"`
	Type       string   `json:"type" doc:"An id. For a function or a family of combos, that of what a call gives"`
	Parameters []string `json:"parameters,omitempty"`
}

// A Scope has the local names that have a value at a statement.
type Scope struct {
	At     rules.Place `json:"at"`
	Before []int       `json:"before" doc:"For its own expressions"`
	After  []int       `json:"after" doc:"For what follows it: its body, if it has one"`
}

// A Type says what can be done with a value.
type Type struct {
	Kind    string   `json:"kind" enum:"unknown,nothing,none,number,truth,text,enum,card,player,team,cell,combo,zone,cards,list,tuple,answer"`
	Name    string   `json:"name,omitempty" doc:"Of the enum, board, zone or family of combos"`
	Item    string   `json:"item,omitempty" doc:"The id of the type of its items"`
	Values  []string `json:"values,omitempty" doc:"Of an enum, or the labels of a board's cells"`
	Members []Name   `json:"members,omitempty" doc:"What can follow a dot"`
}

// maxOutlined bounds the names in all the scopes of an outline together.
const maxOutlined = 200_000

// A sight is the variables that were in scope at a statement, the first time that a pass met it.
type sight struct {
	at            rules.Place
	before, after []*typed.Variable
}

// A watcher collects sights for an outline. A nil one does nothing.
type watcher struct {
	sights []*sight
	seen   map[any]bool
	room   int
	opened *sight // of the statement or function whose body is to be checked next
}

// watch notes what is in scope before a statement or function.
func (c *checker) watch(subject any, at rules.Place) {
	w := c.watcher
	if w == nil {
		return
	}
	if w.opened = nil; !w.seen[subject] {
		w.seen[subject], w.opened = true, &sight{at: at, before: c.inScope()}
		w.sights = append(w.sights, w.opened)
	}
}

// watchAfter notes what is in scope at the start of a body, or after a statement that has none.
func (c *checker) watchAfter() {
	if w := c.watcher; w != nil && w.opened != nil {
		w.opened.after, w.opened = c.inScope(), nil
	}
}

func (c *checker) inScope() []*typed.Variable {
	if c.watcher.room < 0 {
		return nil
	}
	c.watcher.room -= len(c.bound) + len(c.locals)
	variables := slices.Clone(c.bound)
	for _, l := range c.locals {
		if c.assigned.Bit(l.bit) == 1 && c.boundTo(l.Name) == nil {
			variables = append(variables, l.Variable)
		}
	}
	return variables
}

// An outliner turns the checker's tables into an Outline.
type outliner struct {
	*checker
	Outline
	ids       map[*typed.Type]string
	numbered  map[any]int
	positions map[[2]string]int // in Locals, by name and type
}

func (c *checker) outline() Outline {
	o := &outliner{
		checker: c, Outline: Blank(),
		ids: map[*typed.Type]string{}, numbered: map[any]int{}, positions: map[[2]string]int{},
	}
	if c.globals == nil {
		return o.Outline
	}
	o.Globals, o.Texts = o.names(c.globals, nil), slices.DeleteFunc(c.shownTexts(), func(text string) bool { return text == "" })
	lists := map[string]*typed.Type{"players": typed.PlayerType, "all_cards": typed.CardType}
	if c.design.Teams > 0 {
		lists["teams"] = c.teamType
	}
	for _, name := range sortedNames(lists) {
		if c.globals[name] == nil {
			o.Globals = append(o.Globals, Name{Name: name, Kind: "builtin", Type: o.id(typed.ListOf(lists[name], 0))})
		}
	}
	for _, s := range c.watcher.sights {
		o.Scopes = append(o.Scopes, Scope{s.at, o.refer(s.before), o.refer(s.after)})
	}
	return o.Outline
}

func (o *outliner) refer(variables []*typed.Variable) []int {
	slices.SortFunc(variables, func(v, w *typed.Variable) int { return cmp.Compare(v.Name, w.Name) })
	positions := []int{}
	for _, v := range variables {
		if v.Name == "" {
			continue
		}
		key := [2]string{v.Name, o.id(v.Type)}
		if _, known := o.positions[key]; !known {
			o.positions[key], o.Locals = len(o.Locals), append(o.Locals, Name{Name: key[0], Kind: "local", Type: key[1]})
		}
		positions = append(positions, o.positions[key])
	}
	return positions
}

// names describes the globals, or the members of an owner's type.
func (o *outliner) names(meanings map[string]any, owner *typed.Type) []Name {
	names := []Name{}
	for _, name := range slices.Sorted(maps.Keys(meanings)) {
		n, t := Name{Name: name}, typed.InvalidType
		switch meaning := meanings[name].(type) {
		case *typed.Variable:
			n.Kind, t = "variable", meaning.Type
		case *rules.Constant:
			n.Kind, t = "constant", cmp.Or(o.constants[meaning], invalid(meaning.At)).Type
		case *rules.Option:
			n.Kind, t = "option", cmp.Or(o.options[meaning], invalid(meaning.At)).Type
		case *family:
			n.Kind, t, n.Parameters = "combos", meaning.Type, []string{"cards"}
		case *rules.Function:
			n.Kind, n.Parameters = "function", meaning.Parameters
			if all := o.instances[meaning]; all != nil {
				t = cmp.Or(all[len(all)-1].function.Result, t)
			}
		case *typed.Type:
			if n.Kind, t = "zone", meaning; meaning.Board != nil {
				n.Kind, t = "board", typed.ListOf(meaning, 0)
			} else if meaning.Kind == typed.Enum {
				n.Kind, t = "enum", typed.ListOf(meaning, 0)
			}
		case property:
			n.Kind, t = "property", o.properties[meaning]
		case derived:
			n.Kind, t = "property", meaning(o.checker, &typed.Expr{Op: typed.Const, Type: owner}, rules.Place{}).Type
		}
		n.Type = o.id(t)
		names = append(names, n)
	}
	return names
}

var kinds = [...]string{
	typed.Invalid: "unknown", typed.Void: "nothing", typed.None: "none", typed.Number: "number", typed.Truth: "truth",
	typed.Text: "text", typed.Enum: "enum", typed.Card: "card", typed.Player: "player", typed.Combo: "combo",
	typed.Zone: "zone", typed.Cards: "cards", typed.List: "list", typed.Tuple: "tuple",
}

// id returns that of a type, and sees that the outline describes it.
func (o *outliner) id(t *typed.Type) string {
	if id, known := o.ids[t]; known {
		return id
	}
	described, identity := Type{Kind: kinds[t.Kind]}, any(nil)
	switch {
	case t.Board != nil:
		described.Kind, described.Name, described.Values, identity = "cell", t.Enum.Name, t.Enum.Values, t.Enum
	case t.Kind == typed.Enum && t.Enum == o.teamType.Enum:
		described.Kind = "team"
	case t.Kind == typed.Enum:
		described.Name, described.Values, identity = t.Enum.Name, t.Enum.Values, t.Enum
	case t.Kind == typed.Combo:
		described.Name, identity = t.Combos.Kinds.Name, t.Combos
	case t.Kind == typed.Zone:
		described.Name, described.Item, identity = t.Zone.Name, o.id(typed.CardType), t.Zone
	case t.Item != nil:
		if described.Item = o.id(t.Item); t.Item.Kind == typed.Card {
			described.Kind = "cards"
		} else {
			identity = described.Item
		}
	case t.Kind == typed.Tuple:
		for _, field := range t.Fields {
			if field.Name != "" {
				described.Kind = "answer"
				described.Members = append(described.Members, Name{Name: field.Name, Kind: "property", Type: o.id(field.Type)})
			}
		}
		identity = fmt.Sprint(described.Members)
	}
	id := described.Kind
	if identity != nil {
		o.numbered[identity] = cmp.Or(o.numbered[identity], len(o.numbered)+1)
		id = fmt.Sprint(id, " ", o.numbered[identity])
	}
	o.ids[t] = id
	if _, known := o.Types[id]; !known {
		o.Types[id] = described // first, as a member may be of this same type
		if t.Single() {
			described.Members = o.names(o.membersOf(t), t)
			o.Types[id] = described
		}
	}
	return id
}
