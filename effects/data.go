package effects

// Data describes everything that can fill a slot. It is plain JSON, and [NewCatalog] checks it.
// No two entries share a key.
type Data struct {
	NationTypes          []Entry    `json:"nationTypes"`
	Offices              []Entry    `json:"offices"`
	DomesticSpecialities []Entry    `json:"domesticSpecialities"`
	WarSpecialities      []Entry    `json:"warSpecialities"`
	Personalities        []Entry    `json:"personalities"`
	CrewTypes            []CrewType `json:"crewTypes"`
	Inheritance          Legacy     `json:"inheritance"`
	Equipment            []Gear     `json:"equipment"`
}

// A Label is the same words in English and in Simplified Chinese.
type Label struct {
	En string `json:"en"`
	Zh string `json:"zh"`
}

// An Entry is a trait or an office, and the common part of crew types and items.
type Entry struct {
	Key         string `json:"key"`
	Name        Label  `json:"name"`
	Description Label  `json:"description,omitzero"`
	Abilities
}

// Abilities is what an entry does.
type Abilities struct {
	Domestic   []Modifier `json:"domestic,omitempty"`   // of a [Variable], for actions
	Stat       []Modifier `json:"stat,omitempty"`       // of a [Stat]
	OpposeStat []Modifier `json:"opposeStat,omitempty"` // of an opponent's [Stat]
	Strategic  []Modifier `json:"strategic,omitempty"`  // of a [Variable], for strategies
	Income     []Modifier `json:"income,omitempty"`     // of an [Income]
	War        []WarPower `json:"war,omitempty"`
	Rally      *Rally     `json:"rally,omitempty"`
}

// A Modifier turns a value into value × Times + Plus.
type Modifier struct {
	Of string `json:"of"`
	// For names actions or strategies. Left out, it means the eight domestic actions, or every strategy.
	For   []string `json:"for,omitempty"`
	Times *float64 `json:"times,omitempty"` // 1 if left out
	Plus  float64  `json:"plus,omitempty"`
}

// WarPower is a pair of factors in battle. One that is left out is 1.
type WarPower struct {
	Own      *float64 `json:"own,omitempty"`
	Opposing *float64 `json:"opposing,omitempty"`
	Against  string   `json:"against,omitempty"` // "wall" or "general"; both if left out
}

// Rally raises a general's morale by a draw, when the city that it is in falls.
type Rally struct {
	Least int `json:"least"`
	Most  int `json:"most"`
}

// A CrewType is a kind of troops.
type CrewType struct {
	Entry
	Troops
}

// Troops is how a crew type fights, before any hook.
type Troops struct {
	Attack  int     `json:"attack"`
	Defence int     `json:"defence"`
	Avoid   float64 `json:"avoid"` // a chance from 0 to 1
	Speed   int     `json:"speed"` // the phases of an attack
}

// Legacy is what inheritance gives. A general has PerLevel once for each level, up to MaxLevel.
type Legacy struct {
	MaxLevel int       `json:"maxLevel"`
	PerLevel Abilities `json:"perLevel"`
}

// Gear is an item that a general can hold.
type Gear struct {
	Entry
	Slot       string `json:"slot"` // an [ItemSlot]
	Cost       int64  `json:"cost"`
	NotInShops bool   `json:"notInShops,omitempty"`

	// Charges is how often the item can be used, by CuresInjuryFrom or WornByWalls.
	Charges int `json:"charges,omitempty"`
	// CuresInjuryFrom is the least injury that the item heals before a turn, for a charge.
	CuresInjuryFrom int `json:"curesInjuryFrom,omitempty"`
	// WornByWalls takes a charge in each battle that reaches a wall.
	WornByWalls bool `json:"wornByWalls,omitempty"`
	// ConsumeOnStrategySuccess uses the item up when a strategy works.
	ConsumeOnStrategySuccess bool      `json:"consumeOnStrategySuccess,omitempty"`
	Windfall                 *Windfall `json:"windfall,omitempty"`
}

// A Windfall is gold or rice, by one draw, that selling an item brings: Base, and Step more for every
// EveryYears of the world's age. Half is the seller's, and half is its nation's if it has one.
type Windfall struct {
	Base       int64 `json:"base"`
	Step       int64 `json:"step"`
	EveryYears int   `json:"everyYears"`
}
