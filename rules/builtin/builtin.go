// Package builtin describes the words of the language: its functions, values and
// declarations. It is the one description of them. The checker binds arguments by it,
// the studio makes its palette, completion and help from it, and the reference in the
// manual is generated from it.
package builtin

import "slices"

// Words is a text in each language of the interface. Help is Markdown with only `code`.
type Words struct {
	En string `json:"en"`
	Zh string `json:"zh"`
}

// A Kind says how an entry is written.
type Kind string

// The kinds.
const (
	Statement   Kind = "statement"   // a call that gives nothing
	Function    Kind = "function"    // a call that gives a value
	Value       Kind = "value"       // a name, without brackets
	Part        Kind = "part"        // a call that stands only within certain others
	Declaration Kind = "declaration" // a call at the left margin
)

// An Entry describes one name.
type Entry struct {
	Name       string      `json:"name"`
	Kind       Kind        `json:"kind" enum:"statement,function,value,part,declaration"`
	Category   string      `json:"category" enum:"cards,asking,players,lists,numbers,match,declarations"`
	Within     []string    `json:"within,omitempty" doc:"For a part, the entries in whose arguments it stands, or \"for\" for the head of a loop"`
	Parameters []Parameter `json:"parameters,omitempty"`
	Result     string      `json:"result,omitempty" doc:"What it gives, in the terms of a parameter's expects. \"item\" is an item of its first argument, and \"same\" is like that argument"`
	Title      Words       `json:"title" doc:"A word or two for a palette"`
	Sentence   Words       `json:"sentence" doc:"With parameters in braces, as in Deal {count} cards from {pile} to each player. It leaves out most optional ones"`
	Help       Words       `json:"help"`
	Example    string      `json:"example"`
}

// A Parameter is one that an entry takes. Any but a rest can be given by name.
type Parameter struct {
	Name     string   `json:"name"`
	Label    Words    `json:"label"`
	Expects  string   `json:"expects" enum:"any,number,truth,text,card,cards,zone,player,players,list,function,combos,combo,action,condition,parameter,audience,layout,member,texts"`
	Optional bool     `json:"optional,omitempty"`
	ByName   bool     `json:"byName,omitempty" doc:"It is written as name = value"`
	Rest     bool     `json:"rest,omitempty" doc:"It takes any number of arguments: those without names or, with byName, those with names of the author's own"`
	Choices  []string `json:"choices,omitempty" doc:"Expressions to offer"`
	Unset    Words    `json:"unset,omitzero" doc:"What the sentence says for it when it is left out"`
	Help     Words    `json:"help,omitzero"`
	// NameOnly keeps an argument without a name from being taken for it.
	NameOnly bool `json:"-"`
}

var entries = slices.Concat(
	in("cards", cardEntries), in("asking", askingEntries), in("players", playerEntries), in("match", matchEntries),
	in("lists", listEntries), in("numbers", numberEntries), in("declarations", declarationEntries),
)

func in(category string, entries []Entry) []Entry {
	for i := range entries {
		entries[i].Category = category
	}
	return entries
}

// All returns every entry, by category. Do not change them.
func All() []Entry { return slices.Clip(entries) }

// Shorthands for describing a parameter.

func takes(name, expects, en, zh string) Parameter {
	return Parameter{Name: name, Expects: expects, Label: Words{en, zh}}
}

// setting is a parameter that may be left out, and is written with its name.
func setting(name, expects, en, zh string) Parameter {
	p := takes(name, expects, en, zh)
	p.Optional, p.ByName = true, true
	if expects == "truth" {
		p.Choices = []string{"True", "False"}
	}
	return p
}

func (p Parameter) optional(en, zh string) Parameter {
	p.Optional, p.Unset = true, Words{en, zh}
	return p
}

func (p Parameter) named() Parameter {
	p.ByName = true
	return p
}

func (p Parameter) rest() Parameter {
	p.Rest = true
	return p
}

func (p Parameter) choices(choices ...string) Parameter {
	p.Choices = choices
	return p
}

func (p Parameter) help(en, zh string) Parameter {
	p.Help = Words{en, zh}
	return p
}
