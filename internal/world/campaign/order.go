package campaign

import (
	"slices"
	"strings"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/refusal"
)

// The actions that are neither domestic nor strategies.
const (
	Recruit = "recruit"
	Train   = "train"
	Rest    = "rest"
	Move    = "move"
	Buy     = "buy"
	Sell    = "sell"
	Siege   = "siege"
)

// A Kind is a group of actions that work alike.
type Kind string

// The kinds of action.
const (
	Domestic  Kind = "domestic"
	Military  Kind = "military"
	Personal  Kind = "personal"
	Equipment Kind = "equipment"
	Strategy  Kind = "strategy"
	War       Kind = "war"
)

// An Order is an action with its arguments.
type Order struct {
	Action   string `json:"action" doc:"A key of the content's campaign.actions"`
	City     int64  `json:"city,omitempty" doc:"For a move, a strategy or a siege"`
	CrewType string `json:"crewType,omitempty" doc:"For recruiting; the present one if left out"`
	Amount   int    `json:"amount,omitempty" doc:"For recruiting; as many as possible if left out"`
	Item     string `json:"item,omitempty" doc:"For buying and selling"`
}

// An argument is what an action is done to.
type argument int

const (
	noArgument argument = iota
	cityArgument
	crewArgument
	itemArgument
)

// A verb is the code of an action.
type verb struct {
	name  string
	kind  Kind
	takes argument
	plan  func(*Turn, Order, Action) (Plan, error)
	reads []string // the fields of its Action that it uses, besides merit
}

// verbs are in the order in which a page lists them.
var verbs = func() (all []verb) {
	for _, action := range effects.DomesticActions() {
		all = append(all, verb{action.String(), Domestic, noArgument, (*Turn).develop, strings.Fields("cost talent score success stones rice")})
	}
	all = append(all,
		verb{Recruit, Military, crewArgument, (*Turn).recruit, strings.Fields("cost rice")},
		verb{Train, Military, noArgument, (*Turn).train, strings.Fields("cost talent score")},
		verb{Move, Personal, cityArgument, (*Turn).move, strings.Fields("cost")},
		verb{Rest, Personal, noArgument, (*Turn).rest, strings.Fields("cost talent score")},
		verb{Buy, Equipment, itemArgument, (*Turn).buy, nil},
		verb{Sell, Equipment, itemArgument, (*Turn).sell, nil},
	)
	for _, strategy := range []effects.Strategy{effects.Arson, effects.Sabotage, effects.Agitation, effects.Raid} {
		all = append(all, verb{strategy.String(), Strategy, cityArgument, (*Turn).scheme, strings.Fields("cost talent score success harms stones rice injury")})
	}
	return append(all, verb{Siege, War, cityArgument, (*Turn).besiege, strings.Fields("cost injury")})
}()

// Actions returns the name of every action.
func Actions() (names []string) {
	for _, v := range verbs {
		names = append(names, v.name)
	}
	return names
}

// KindOf returns the kind of an action, which is empty if there is no such action.
func KindOf(action string) Kind { return verbOf(action).kind }

func verbOf(action string) verb {
	if i := slices.IndexFunc(verbs, func(v verb) bool { return v.name == action }); i >= 0 {
		return verbs[i]
	}
	return verb{}
}

// Check refuses an order that could not be carried out in any month.
func (g *Game) Check(o Order) error {
	v := verbOf(o.Action)
	_, stocked := g.Catalog.Gear(o.Item)
	raised := slices.ContainsFunc(g.Catalog.Data().CrewTypes, func(c effects.CrewType) bool { return c.Key == o.CrewType })
	switch {
	case v.plan == nil:
		return refusal.New(refusal.Malformed, "unknown_action", "There is no such action. Use one of %s.", strings.Join(Actions(), ", "))
	case v.takes != cityArgument && o.City != 0, v.takes != itemArgument && o.Item != "",
		v.takes != crewArgument && (o.CrewType != "" || o.Amount != 0):
		return refusal.New(refusal.Malformed, "needless_argument", "The action %s does not take all that was given.", o.Action)
	case v.takes == cityArgument && g.Site(o.City) == nil:
		return refusal.New(refusal.Malformed, "unknown_city", "Name a city that is on the map.")
	case v.takes == itemArgument && !stocked:
		return refusal.New(refusal.Malformed, "unknown_equipment", "There is no such piece of equipment.")
	case o.CrewType != "" && !raised:
		return refusal.New(refusal.Malformed, "unknown_crew_type", "There are no such troops.")
	case o.Amount < 0 || o.Amount > most:
		return refusal.New(refusal.Malformed, "invalid_amount", "The amount must be from 1 to %d.", int(most))
	}
	return nil
}

// candidates returns the orders that a general might think of giving now.
func (t *Turn) candidates() (orders []Order) {
	for _, v := range verbs {
		switch v.takes {
		case noArgument:
			orders = append(orders, Order{Action: v.name})
		case crewArgument:
			for _, crew := range t.Catalog.Data().CrewTypes {
				orders = append(orders, Order{Action: v.name, CrewType: crew.Key})
			}
		case itemArgument:
			for _, item := range t.Catalog.Data().Equipment {
				if v.name == Buy && !item.NotInShops || v.name == Sell && t.slotOf(item).Key == item.Key {
					orders = append(orders, Order{Action: v.name, Item: item.Key})
				}
			}
		case cityArgument:
			for _, id := range append(t.Neighbours(t.me.CityID), t.me.CityID) {
				if v.name == Move && id != t.me.CityID || v.name != Move && t.checkTarget(t.Cities[id]) == nil {
					orders = append(orders, Order{Action: v.name, City: id})
				}
			}
		}
	}
	return orders
}
