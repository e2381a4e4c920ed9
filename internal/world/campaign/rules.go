// Package campaign is the rules of the struggle for the world's cities: what a general's
// monthly action costs and does, and what a month brings to each city.
//
// It does no I/O and reads no clock. Its functions change the generals, nations and cities
// that they are given, and the caller stores the difference. Every figure that a trait could
// alter passes through the general's [effects.Stack].
//
// An action is first planned, which makes every check and draws nothing, and only then carried
// out. So a refusal tells nothing of the luck to come, and what a page offers is judged by the
// very code that judges the command.
package campaign

import (
	"slices"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/world/datafile"
)

// Rules are all about the campaign that an operator may change.
type Rules struct {
	MonthSeconds int64             `json:"monthSeconds"`
	StartYear    int               `json:"startYear"`
	MaxOrders    int               `json:"maxOrders" doc:"How many months ahead a general may reserve"`
	KeptSieges   int64             `json:"keptSieges" doc:"How many reports are kept"`
	ChoiceMonths int64             `json:"choiceMonths" doc:"How long a choice of traits or of a nation type binds"`
	RulerOffice  string            `json:"rulerOffice" doc:"The office that a sect's leader holds"`
	Start        Start             `json:"start"`
	Growth       Growth            `json:"growth"`
	Troops       Levy              `json:"troops"`
	Economy      Economy           `json:"economy"`
	Actions      map[string]Action `json:"actions"`
	Limits       Figures           `json:"limits" doc:"The most that a city can have"`
	Cities       []Site            `json:"cities"`
	Roads        [][2]int64        `json:"roads" doc:"Pairs of cities' ids"`
}

// Start describes a new general.
type Start struct {
	City int64 `json:"city"`
	Talents
	Traits
	Troops
	DefenceThreshold int      `json:"defenceThreshold"`
	Equipment        []string `json:"equipment"`
}

// Talents are what a general is good at.
type Talents struct {
	Leadership   int `json:"leadership"`
	Strength     int `json:"strength"`
	Intelligence int `json:"intelligence"`
}

// Traits are the keys of what a general has chosen to be. An empty one is none.
type Traits struct {
	DomesticSpeciality string `json:"domesticSpeciality"`
	WarSpeciality      string `json:"warSpeciality"`
	Personality        string `json:"personality"`
}

// Troops are the soldiers under one general.
type Troops struct {
	CrewType string `json:"crewType"`
	Crew     int    `json:"crew"`
	Train    int    `json:"train" doc:"Training, up to 100"`
	Atmos    int    `json:"atmos" doc:"Morale, up to 100"`
}

// Growth says how generals improve and heal.
type Growth struct {
	TalentPerRealm      int   `json:"talentPerRealm"`
	ExperiencePerTalent int64 `json:"experiencePerTalent"`
	MaxTalent           int   `json:"maxTalent"`
	Recovery            int   `json:"recovery" doc:"The injury that each turn taken heals"`
}

// Levy says how troops are raised.
type Levy struct {
	CrewPerLeadership int `json:"crewPerLeadership"`
	Train             int `json:"train" doc:"Of recruits"`
	Atmos             int `json:"atmos" doc:"Of recruits"`
	TechnologyTrain   int `json:"technologyTrain" doc:"What a city with the most technology adds to recruits' training"`
	MinPopulation     int `json:"minPopulation" doc:"Recruiting leaves a city at least this"`
}

// Economy says what each month brings.
type Economy struct {
	StonesPerCommerce  float64 `json:"stonesPerCommerce"`
	RicePerAgriculture float64 `json:"ricePerAgriculture"`
	PopulationGrowth   float64 `json:"populationGrowth" doc:"As a share, at full trust"`
	NeutralRecovery    float64 `json:"neutralRecovery" doc:"The share of its first strength that a neutral city regains"`
	DefenceAfterFall   float64 `json:"defenceAfterFall" doc:"The share of its first defence that a conquered city has"`
	DedicationPerStone int64   `json:"dedicationPerStone" doc:"Of the salary that a sect pays for each turn taken"`
	MaxSalary          int64   `json:"maxSalary"`
}

// An Action has the numbers of one thing that a general can do with a month. For recruiting,
// Cost and Rice are for each hundred recruits.
type Action struct {
	Name        datafile.Text `json:"name"`
	Description datafile.Text `json:"description"`
	Cost        int64         `json:"cost" doc:"In stones"`
	Talent      string        `json:"talent" doc:"The one that scales the score"`
	Score       float64       `json:"score" doc:"Its effect at a talent of 100"`
	Success     float64       `json:"success" doc:"A chance from 0 to 1"`
	Harms       []string      `json:"harms,omitzero" doc:"The figures of which a strategy destroys its score in percent"`
	Stones      int64         `json:"stones" doc:"What it earns"`
	Rice        int64         `json:"rice" doc:"What it earns"`
	Injury      int           `json:"injury" doc:"What a failed strategy or a rout inflicts"`
	Merit       int64         `json:"merit" doc:"The experience that it gives, and to a sect's member the dedication"`
}

// Figures are the state of a city: one for each domestic action.
type Figures struct {
	Agriculture int `json:"agriculture"`
	Commerce    int `json:"commerce"`
	Security    int `json:"security"`
	Technology  int `json:"technology"`
	Wall        int `json:"wall"`
	Defence     int `json:"defence"`
	Population  int `json:"population"`
	Trust       int `json:"trust"`
}

// Of returns the figure that a domestic action raises.
func (f *Figures) Of(domestic effects.Action) *int {
	return [...]*int{
		effects.Agriculture: &f.Agriculture, effects.Commerce: &f.Commerce, effects.Security: &f.Security,
		effects.Technology: &f.Technology, effects.Wall: &f.Wall, effects.Defence: &f.Defence,
		effects.Population: &f.Population, effects.Trust: &f.Trust,
	}[domestic]
}

// A Site is a city as the world begins with it.
type Site struct {
	ID       int64         `json:"id"`
	Name     datafile.Text `json:"name"`
	X        int           `json:"x" doc:"From 0 in the west to 100"`
	Y        int           `json:"y" doc:"From 0 in the north to 100"`
	Terrain  string        `json:"terrain" enum:"plain,forest,river,marsh,mountain,desert,coast"`
	Haven    bool          `json:"haven,omitzero" doc:"It cannot be attacked, and never runs out of recruits"`
	Figures  Figures       `json:"figures"`
	Garrison []Guard       `json:"garrison,omitempty" doc:"Who defends it while it is neutral"`
	Spoils   int64         `json:"spoils,omitzero" doc:"The stones that its first conqueror finds"`
	Treasure string        `json:"treasure,omitzero" doc:"The key of an item that its holder's generals can find, once"`
}

// terrains are what a page knows how to draw.
var terrains = []string{"plain", "forest", "river", "marsh", "mountain", "desert", "coast"}

// A Guard is a general who serves a neutral city.
type Guard struct {
	Name     datafile.Text `json:"name"`
	Strength int           `json:"strength"`
	Troops
}

// Site returns the city with an id, or nil.
func (r *Rules) Site(id int64) *Site {
	if i := slices.IndexFunc(r.Cities, func(s Site) bool { return s.ID == id }); i >= 0 {
		return &r.Cities[i]
	}
	return nil
}

// Neighbours returns the cities that are one road from a city.
func (r *Rules) Neighbours(id int64) (ids []int64) {
	for _, road := range r.Roads {
		if end := slices.Index(road[:], id); end >= 0 {
			ids = append(ids, road[1-end])
		}
	}
	return ids
}
