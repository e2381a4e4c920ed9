// Package effects lets a general's traits, troops and items alter turns and battles, deterministically.
//
// A [Catalog] turns [Data] into modules, and [Catalog.Stack] lines a general's modules up in nine
// slots. A [Module] takes part through three contracts, which are kept apart because each orders its
// participants in its own way:
//
//   - Calculation hooks pass a value through the stack, slot after slot.
//   - Triggers fire by [Priority], and a repeated one replaces the earlier in its place.
//   - An [Event] visits every module, slot after slot, and nothing is sorted or dropped.
//
// Stacks, events and their contexts are sealed interfaces, which only this package's functions make.
//
// Nothing here does I/O, reads a clock or draws from a global source. Functions change the [General],
// [Nation] and [City] that they are given, and the caller saves them.
package effects

// A General is someone who takes turns and leads troops. Its strings other than Name are keys of a
// [Catalog], and an empty one leaves its slot empty.
type General struct {
	ID       int64  `json:"id"`
	Name     string `json:"name"`
	NationID int64  `json:"nationId"` // 0 for none
	CityID   int64  `json:"cityId"`

	Leadership   int `json:"leadership"`
	Strength     int `json:"strength"`
	Intelligence int `json:"intelligence"`
	Injury       int `json:"injury"`

	Gold       int64 `json:"gold"`
	Rice       int64 `json:"rice"`
	Experience int64 `json:"experience"`
	Dedication int64 `json:"dedication"`

	Crew             int `json:"crew"`
	Train            int `json:"train"`            // training
	Atmos            int `json:"atmos"`            // morale
	DefenceThreshold int `json:"defenceThreshold"` // the least train and atmos at which it defends

	Office             string    `json:"office"`
	DomesticSpeciality string    `json:"domesticSpeciality"`
	WarSpeciality      string    `json:"warSpeciality"`
	Personality        string    `json:"personality"`
	CrewType           string    `json:"crewType"`
	Inheritance        int       `json:"inheritance"` // a level
	Items              Equipment `json:"items"`
}

const (
	// NeverDefend is the DefenceThreshold of a general who has chosen not to defend.
	NeverDefend = 999
	// MaxAtmos is as far as a module raises a general's own morale.
	MaxAtmos = 100
)

// Equipment is what a general holds, indexed by [ItemSlot].
type Equipment [len(itemSlotNames)]Holding

// A Holding is an item in a slot. The zero value is an empty slot.
type Holding struct {
	Key     string `json:"key"`
	Charges int    `json:"charges"`
}

// A Nation holds cities and a treasury.
type Nation struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"` // the key of a trait, or empty
	Gold int64  `json:"gold"`
	Rice int64  `json:"rice"`
}

// A City has one figure for each of the [DomesticActions].
type City struct {
	ID       int64 `json:"id"`
	NationID int64 `json:"nationId"` // 0 if it is neutral

	Agriculture int `json:"agriculture"`
	Commerce    int `json:"commerce"`
	Security    int `json:"security"`
	Technology  int `json:"technology"`
	Wall        int `json:"wall"`
	Defence     int `json:"defence"`
	Population  int `json:"population"`
	Trust       int `json:"trust"`
}

// A Date is a month of a world that began in StartYear.
type Date struct {
	Year      int `json:"year"`
	Month     int `json:"month"`
	StartYear int `json:"startYear"`
}

// YearsElapsed returns the age of the world.
func (d Date) YearsElapsed() int { return max(0, d.Year-d.StartYear) }

// A Subject is whom a stack acts for. These are the caller's own objects.
type Subject struct {
	General *General
	Nation  *Nation // nil for none
}
