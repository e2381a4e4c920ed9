package rules

import (
	"fmt"
	"strconv"
)

// A Part is what has a place of its own in a design: the game itself, a declaration, a
// function or a statement. Through it, the design can be changed.
type Part struct {
	// Flow is as in the part's place in a graph: the path to a declaration, such as
	// "zones.2.cards.0", or the name of a function.
	Flow      string
	Statement *Statement // nil if it is not one
	At        *Place
	Note      *string
	Slots     []Slot
}

// A Slot is where a part has an expression, or could have one.
type Slot struct {
	Field string // as in a Place
	*Expr
}

// Parts returns the parts of a design, each before those inside it.
func (d *Design) Parts() []Part {
	parts := []Part{{Flow: "game", At: &d.At, Note: &d.Note}}
	add := func(list string, i int, at *Place, note *string, slots ...Slot) (flow string) {
		flow = fmt.Sprint(list, ".", i)
		parts = append(parts, Part{Flow: flow, At: at, Note: note, Slots: slots})
		return flow
	}
	for i := range d.Options {
		o := &d.Options[i]
		add("options", i, &o.At, &o.Note, Slot{"values", &o.Values}, Slot{"default", &o.Default})
	}
	for i := range d.Enums {
		add("enums", i, &d.Enums[i].At, &d.Enums[i].Note)
	}
	for i := range d.Constants {
		c := &d.Constants[i]
		add("constants", i, &c.At, &c.Note, Slot{"value", &c.Value})
	}
	for i := range d.Zones {
		z := &d.Zones[i]
		zone := add("zones", i, &z.At, &z.Note)
		for j := range z.Cards {
			c := &z.Cards[j]
			add(zone+".cards", j, &c.At, &c.Note, append(slotsOf("properties", c.Properties), Slot{"copies", &c.Copies})...)
		}
	}
	for i := range d.Boards {
		b := &d.Boards[i]
		add("boards", i, &b.At, &b.Note, Slot{"rows", &b.Rows}, Slot{"columns", &b.Columns})
	}
	for i := range d.Variables {
		v := &d.Variables[i]
		add("variables", i, &v.At, &v.Note, Slot{"initial", &v.Initial})
	}
	for i := range d.Combos {
		c := &d.Combos[i]
		family := add("combos", i, &c.At, &c.Note, Slot{"wild", &c.Wild}, Slot{"natural", &c.Natural}, Slot{"strength", &c.Strength})
		for j := range c.Patterns {
			p := &c.Patterns[j]
			add(family+".patterns", j, &p.At, &p.Note, slotsOf("settings", p.Settings)...)
		}
	}
	for i := range d.Translations {
		add("translations", i, &d.Translations[i].At, &d.Translations[i].Note)
	}
	for i := range d.Functions {
		f := &d.Functions[i]
		parts = appendStatements(append(parts, Part{Flow: f.Name, At: &f.At, Note: &f.Note}), f.Name, f.Body)
	}
	return parts
}

func appendStatements(parts []Part, flow string, body []Statement) []Part {
	for i := range body {
		s := &body[i]
		slots := append(slotsOf("arguments", s.Arguments), Slot{"target", &s.Target}, Slot{"value", &s.Value})
		parts = append(parts, Part{flow, s, &s.At, &s.Note, slots})
		parts = appendStatements(appendStatements(parts, flow, s.Body), flow, s.Else)
	}
	return parts
}

func slotsOf(list string, fields []Field) (slots []Slot) {
	for i := range fields {
		slots = append(slots, Slot{list + "." + strconv.Itoa(i), &fields[i].Value})
	}
	return slots
}
