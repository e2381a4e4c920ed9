package effects

import (
	"errors"
	"fmt"
	"slices"
)

// ErrUnknownKey means that a general or a nation names something that the catalog lacks in that slot.
var ErrUnknownKey = errors.New("unknown key")

// A Catalog has the modules of some [Data]. It never changes, and is safe for concurrent use.
type Catalog struct {
	data        Data
	modules     map[entryID]router
	troops      map[string]Troops
	gear        map[string]*gear
	inheritance router // a module for each level
}

// An entryID is an entry's key, with the kind of slot that it fits. An item's kind is its [ItemSlot].
type entryID struct{ kind, key string }

const (
	nationTypeKind         = "nation type"
	officeKind             = "office"
	domesticSpecialityKind = "domestic speciality"
	warSpecialityKind      = "war speciality"
	personalityKind        = "personality"
	crewTypeKind           = "crew type"
)

// An Extension gives the entry with this key a module written in Go, which acts after its abilities.
type Extension struct {
	Key    string
	Module Module
}

// NewCatalog checks the data and makes its modules. Its error is [Mistakes].
// The data must not be changed afterwards.
func NewCatalog(data Data, extensions ...Extension) (*Catalog, error) {
	c := &Catalog{data: data, modules: map[entryID]router{}, troops: map[string]Troops{}, gear: map[string]*gear{}}
	var found Mistakes
	root := place{found: &found}
	ids := map[string]entryID{}
	add := func(at place, kind string, e Entry, more ...*Module) {
		_, taken := ids[e.Key]
		at.field("key").require(keyPattern.MatchString(e.Key), "%q is not a key: use up to 40 of a-z, 0-9 and _, starting with a letter", e.Key)
		at.field("key").require(!taken, "%q is used twice", e.Key)
		at.field("name").label(e.Name)
		if e.Description != (Label{}) {
			at.field("description").label(e.Description)
		}
		ids[e.Key] = entryID{kind, e.Key}
		c.modules[ids[e.Key]] = append(router{e.module(at)}, more...)
	}

	for _, list := range []struct {
		field, kind string
		entries     []Entry
	}{
		{"nationTypes", nationTypeKind, data.NationTypes},
		{"offices", officeKind, data.Offices},
		{"domesticSpecialities", domesticSpecialityKind, data.DomesticSpecialities},
		{"warSpecialities", warSpecialityKind, data.WarSpecialities},
		{"personalities", personalityKind, data.Personalities},
	} {
		for i, e := range list.entries {
			add(root.field(list.field).index(i), list.kind, e)
		}
	}
	for i, crew := range data.CrewTypes {
		at := root.field("crewTypes").index(i)
		add(at, crewTypeKind, crew.Entry)
		within(at.field("attack"), crew.Attack, 0, 10000)
		within(at.field("defence"), crew.Defence, 0, 10000)
		within(at.field("avoid"), crew.Avoid, 0, 1)
		within(at.field("speed"), crew.Speed, 1, MaxSpeed)
		c.troops[crew.Key] = crew.Troops
	}
	at := root.field("inheritance")
	within(at.field("maxLevel"), data.Inheritance.MaxLevel, 0, maxLevel)
	perLevel := data.Inheritance.PerLevel.module(at.field("perLevel"))
	for i, item := range data.Equipment {
		at := root.field("equipment").index(i)
		g := &gear{item, ItemSlot(at.field("slot").oneOf(item.Slot, itemSlotNames[:]))}
		add(at, item.Slot, item.Entry, g.module(at))
		c.gear[item.Key] = g
	}
	for i, e := range extensions {
		id, known := ids[e.Key]
		root.field("extensions").index(i).require(known, "no entry has the key %q", e.Key)
		c.modules[id] = append(c.modules[id], &e.Module)
	}
	if found != nil {
		return nil, found
	}
	c.inheritance = slices.Repeat(router{perLevel}, data.Inheritance.MaxLevel)
	return c, nil
}

// Data returns what the catalog was made from, to be read only.
func (c *Catalog) Data() Data { return c.data }

// Gear returns the item with a key, if there is one.
func (c *Catalog) Gear(key string) (Gear, bool) {
	if g := c.gear[key]; g != nil {
		return g.Gear, true
	}
	return Gear{}, false
}

// Stack is the one factory of stacks. Its error wraps [ErrUnknownKey].
func (c *Catalog) Stack(subject Subject, scenario Scenario) (Stack, error) {
	var err error
	find := func(kind, key string) router {
		modules, known := c.modules[entryID{kind, key}]
		if !known && key != "" && err == nil {
			err = fmt.Errorf("%w: %s %q", ErrUnknownKey, kind, key)
		}
		return modules
	}
	g, nationType := subject.General, ""
	if subject.Nation != nil {
		nationType = subject.Nation.Type
	}
	s := &stack{catalog: c, subject: subject, troops: c.troops[g.CrewType], slots: [slotCount]router{
		nationTypeSlot:         find(nationTypeKind, nationType),
		officeSlot:             find(officeKind, g.Office),
		domesticSpecialitySlot: find(domesticSpecialityKind, g.DomesticSpeciality),
		warSpecialitySlot:      find(warSpecialityKind, g.WarSpeciality),
		personalitySlot:        find(personalityKind, g.Personality),
		crewTypeSlot:           find(crewTypeKind, g.CrewType),
		inheritanceSlot:        c.inheritance[:min(max(g.Inheritance, 0), len(c.inheritance))],
		scenarioSlot:           scenarios[scenario.index].modules,
		itemsSlot:              nil, // filled by compose, now and whenever they change
	}}
	for slot, held := range g.Items {
		find(itemSlotNames[slot], held.Key)
	}
	if err != nil {
		return nil, err
	}
	s.compose()
	return s, nil
}

// MonthlyIncome passes a nation's income through its type, and through nothing else.
func (c *Catalog) MonthlyIncome(nation *Nation, income Income, value float64) float64 {
	return calcIncome(c.modules[entryID{nationTypeKind, nation.Type}], income, value)
}
