package effects

import "slices"

// An Action is something that a general does at home.
type Action uint8

// The eight domestic actions, then the military ones that pass through the same hook.
const (
	Agriculture Action = iota
	Commerce
	Security
	Technology
	Wall
	Defence
	Population
	Trust
	Conscription
	Training
	ChangeDefenceTrain // choosing not to defend
)

// DomesticActions returns the eight actions that develop a city.
func DomesticActions() []Action {
	return []Action{Agriculture, Commerce, Security, Technology, Wall, Defence, Population, Trust}
}

// IsDomestic reports whether the action is one of the [DomesticActions].
func (a Action) IsDomestic() bool { return a <= Trust }

// A Strategy is a covert act against a city.
type Strategy uint8

// The strategies. What each does is up to the game.
const (
	Arson Strategy = iota
	Sabotage
	Agitation
	Raid
)

// A Variable is a figure of an [Action] or a [Strategy].
type Variable uint8

// The variables.
const (
	Score Variable = iota
	Cost
	Success // a chance from 0 to 1
	Train   // a change in training
	Atmos   // a change in morale
)

// A Stat is a figure of a general.
type Stat uint8

// The stats.
const (
	StatLeadership Stat = iota
	StatStrength
	StatIntelligence
	StatExperience // a gain
	StatDedication // a gain
	StatTrain
	StatAtmos
	StatAttack
	StatDefence
	StatSpeed
	StatCritical // a chance
	StatAvoid    // a chance
	StatDuelAttack
	StatDuelDefence
)

// An Income is something that a nation gains each month.
type Income uint8

// The incomes.
const (
	GoldIncome Income = iota
	RiceIncome
	PopulationGrowth
)

// An ItemSlot is a place in a general's [Equipment].
type ItemSlot uint8

// The item slots, in the order in which their items act.
const (
	Horse ItemSlot = iota
	Weapon
	Book
	Item
)

// These names are what [Data] is written in.
var (
	actionNames = [...]string{
		"agriculture", "commerce", "security", "technology", "wall", "defence", "population", "trust",
		"conscription", "training", "changeDefenceTrain",
	}
	strategyNames = [...]string{"arson", "sabotage", "agitation", "raid"}
	variableNames = [...]string{"score", "cost", "success", "train", "atmos"}
	statNames     = [...]string{
		"leadership", "strength", "intelligence", "experience", "dedication", "train", "atmos",
		"attack", "defence", "speed", "critical", "avoid", "duelAttack", "duelDefence",
	}
	incomeNames   = [...]string{"gold", "rice", "population"}
	itemSlotNames = [...]string{"horse", "weapon", "book", "item"}
)

func (a Action) String() string   { return actionNames[a] }
func (s Strategy) String() string { return strategyNames[s] }
func (v Variable) String() string { return variableNames[v] }
func (s Stat) String() string     { return statNames[s] }
func (i Income) String() string   { return incomeNames[i] }
func (s ItemSlot) String() string { return itemSlotNames[s] }

// ParseAction returns the action of a name, if there is one.
func ParseAction(name string) (Action, bool) { return parse[Action](actionNames[:], name) }

// ParseStrategy returns the strategy of a name, if there is one.
func ParseStrategy(name string) (Strategy, bool) { return parse[Strategy](strategyNames[:], name) }

// ParseItemSlot returns the slot of a name, if there is one.
func ParseItemSlot(name string) (ItemSlot, bool) { return parse[ItemSlot](itemSlotNames[:], name) }

func parse[T ~uint8](names []string, name string) (T, bool) {
	i := slices.Index(names, name)
	return T(max(i, 0)), i >= 0
}
