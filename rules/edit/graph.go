package edit

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/baize-games/baize/rules"
	"github.com/baize-games/baize/rules/load"
	"github.com/baize-games/baize/rules/script"
)

// A Graph is a design in which every statement is a node with an id of its own.
type Graph struct {
	Design   *rules.Design  `json:"design,omitempty" doc:"Absent if the source cannot be read. The checker may yet find mistakes in it"`
	Origins  []Origin       `json:"origins" doc:"In the order of their lines, if they have any"`
	Problems rules.Problems `json:"problems" doc:"Those that were met in reading the source"`
}

// An Origin says where the source of a graph has a node, function or declaration.
type Origin struct {
	At   rules.Place `json:"at"`
	From rules.Place `json:"from"`
}

// AsGraph turns a rule file of any form into a graph that plays the same. Comments become
// notes, and the nodes of a design keep their ids, unless those are missing or repeated.
func AsGraph(source []byte, about load.About) Graph {
	file := load.Read(source, about)
	g := Graph{file.Design, []Origin{}, append(rules.Problems{}, load.Merge(file.Problems, nil)...)}
	if g.Design == nil {
		return g
	}
	switch file.Form {
	case load.Text:
		script.Annotate(g.Design, file.Source)
	case load.WildCard:
		var export struct{ Assets map[string]any }
		_ = json.Unmarshal(file.Source, &export) // art that is not an object is no art, as in publishing
		g.Design.Assets = export.Assets
	}
	parts := g.Design.Parts()
	ids := nodeIDs(parts, file.Form == load.JSON)
	for i, part := range parts {
		at := rules.Place{Flow: part.Flow, Node: ids[i]}
		if *part.At != (rules.Place{}) {
			g.Origins = append(g.Origins, Origin{at, *part.At})
		}
		*part.At = at
		if part.Statement != nil {
			part.Statement.FunctionAt = rules.Place{}
		}
		for _, slot := range part.Slots {
			*slot.Expr = rules.Expr{Text: script.Tidy(slot.Text)}
		}
	}
	slices.SortStableFunc(g.Origins, func(x, y Origin) int { return x.From.Compare(y.From) })
	fillLists(g.Design)
	return g
}

// nodeIDs returns a different id for each part that is a statement.
func nodeIDs(parts []rules.Part, keep bool) []string {
	ids, taken := make([]string, len(parts)), map[string]bool{}
	for i, part := range parts {
		if id := part.At.Node; keep && part.Statement != nil && !taken[id] {
			ids[i], taken[id] = id, true
		}
	}
	last := 0
	for i, part := range parts {
		for part.Statement != nil && ids[i] == "" {
			last++
			if id := "n" + strconv.Itoa(last); !taken[id] {
				ids[i] = id
			}
		}
	}
	return ids
}

// fillLists keeps null out of the lists that a design's JSON always has.
func fillLists(d *rules.Design) {
	fill(&d.Functions)
	for i := range d.Functions {
		fill(&d.Functions[i].Body)
	}
	for i := range d.Enums {
		fill(&d.Enums[i].Values)
	}
	for i := range d.Combos {
		fill(&d.Combos[i].Patterns)
	}
	for _, zone := range d.Zones {
		for i := range zone.Cards {
			fill(&zone.Cards[i].Properties)
		}
	}
	for i, t := range d.Translations {
		if t.Texts == nil {
			d.Translations[i].Texts = map[string]string{}
		}
	}
}

func fill[T any](list *[]T) {
	if *list == nil {
		*list = []T{}
	}
}

// AsText prints a rule file of any form as rule text. The problems are as for [script.Print].
func AsText(source []byte, about load.About) (string, rules.Problems) {
	g := AsGraph(source, about)
	if g.Problems.Err() != nil {
		return "", g.Problems
	}
	return script.Print(g.Design)
}
