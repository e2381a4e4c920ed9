package campaign

import (
	"math"
	"slices"

	"github.com/baize-games/baize/effects"
)

const (
	// MaxInjury leaves a general a fifth of their talents.
	MaxInjury = 80
	// MaxDrill is the most training or morale that troops can have.
	MaxDrill = 100
	// most bounds every figure that comes out of a stack, so that no content can overflow one.
	most = 1e9
)

// A Game is the rules as they stand in one month.
type Game struct {
	*Rules
	Catalog  *effects.Catalog
	Scenario effects.Scenario
	Secret   string // keys every draw, so that no player can work out their luck
	Turn     int64  // counts the months from 1
}

// DateOf returns the year and month of a turn.
func (r *Rules) DateOf(turn int64) effects.Date {
	return effects.Date{Year: r.StartYear + int((turn-1)/12), Month: int((turn-1)%12) + 1, StartYear: r.StartYear}
}

// A Side is who holds a city: a sect by its id, a general with no sect by the negative of
// theirs, or nobody. It is the nation's id wherever package effects asks for one.
type Side = int64

// Neutral is the side of cities that nobody holds.
const Neutral Side = 0

// SideOf returns the side of a character, whose sect is 0 if it has none.
func SideOf(characterID, sectID int64) Side {
	if sectID != 0 {
		return sectID
	}
	return -characterID
}

// A City is a site as it stands now.
type City struct {
	*Site  `json:"-"`
	Holder Side    `json:"-"`
	Now    Figures `json:"figures"`
	Guards []int   `json:"guards"` // the crew of each of the garrison
	Fallen bool    `json:"fallen"` // it has been conquered, and its spoils are gone
	Looted bool    `json:"looted"` // its treasure has been found
}

// Found returns a site as a neutral city at full strength.
func (s *Site) Found() *City {
	c := &City{Site: s, Now: s.Figures}
	for _, g := range s.Garrison {
		c.Guards = append(c.Guards, g.Crew)
	}
	return c
}

// Guarding returns the garrison that a neutral city has left, in the site's order.
func (c *City) Guarding() (guards []*effects.General) {
	if c.Holder != Neutral {
		return nil
	}
	for i, g := range c.Garrison[:min(len(c.Garrison), len(c.Guards))] {
		guards = append(guards, &effects.General{
			CityID: c.ID, Strength: g.Strength, Rice: most,
			CrewType: g.CrewType, Crew: c.Guards[i], Train: g.Train, Atmos: g.Atmos,
		})
	}
	return guards
}

// Enlist returns a new general.
func (g *Game) Enlist(id int64) (*effects.General, error) {
	start := g.Start
	general := &effects.General{
		ID: id, CityID: start.City, DefenceThreshold: start.DefenceThreshold,
		CrewType: start.CrewType, Crew: start.Crew, Train: start.Train, Atmos: start.Atmos,
	}
	start.GiveTo(general)
	stack, err := g.Catalog.Stack(effects.Subject{General: general}, g.Scenario)
	for i := 0; i < len(start.Equipment) && err == nil; i++ {
		err = effects.Equip(stack, start.Equipment[i])
	}
	return general, err
}

// TraitsOf returns a general's traits.
func TraitsOf(g *effects.General) Traits {
	return Traits{g.DomesticSpeciality, g.WarSpeciality, g.Personality}
}

// Keep reports whether the traits give up none of some earlier ones.
func (t Traits) Keep(earlier Traits) bool {
	keeps := func(is, was string) bool { return was == "" || is == was }
	return keeps(t.DomesticSpeciality, earlier.DomesticSpeciality) && keeps(t.WarSpeciality, earlier.WarSpeciality) && keeps(t.Personality, earlier.Personality)
}

// GiveTo makes the traits a general's.
func (t Traits) GiveTo(g *effects.General) {
	g.DomesticSpeciality, g.WarSpeciality, g.Personality = t.DomesticSpeciality, t.WarSpeciality, t.Personality
}

// Mature sets what a general owes to experience and to their character's realm, counted from 0.
func (r *Rules) Mature(g *effects.General, realm int) {
	gained := realm*r.Growth.TalentPerRealm + int(min(g.Experience/r.Growth.ExperiencePerTalent, most))
	grow := func(first int) int { return min(first+gained, r.Growth.MaxTalent) }
	g.Leadership, g.Strength, g.Intelligence = grow(r.Start.Leadership), grow(r.Start.Strength), grow(r.Start.Intelligence)
	g.Inheritance = realm
}

// TalentsOf returns a general's talents as the stack and any injury leave them.
func TalentsOf(s effects.Stack) Talents {
	g := s.Subject().General
	fit := func(stat effects.Stat, talent int) int {
		return whole(s.Stat(stat, float64(talent)) * float64(100-g.Injury) / 100)
	}
	return Talents{fit(effects.StatLeadership, g.Leadership), fit(effects.StatStrength, g.Strength), fit(effects.StatIntelligence, g.Intelligence)}
}

var talentNames = []string{"leadership", "strength", "intelligence"}

// Named returns a talent by its name, if there is one.
func (t Talents) Named(name string) (int, bool) {
	if i := slices.Index(talentNames, name); i >= 0 {
		return [...]int{t.Leadership, t.Strength, t.Intelligence}[i], true
	}
	return 0, false
}

// MaxCrew returns how many soldiers a general can lead.
func (r *Rules) MaxCrew(s effects.Stack) int {
	return whole(float64(TalentsOf(s).Leadership) * float64(r.Troops.CrewPerLeadership))
}

// Salary returns what a sect owes a member for taking a turn.
func (r *Rules) Salary(g *effects.General) int64 {
	return min(g.Dedication/r.Economy.DedicationPerStone, r.Economy.MaxSalary)
}

// bounded returns x, or the nearest number from 0 to limit.
func bounded(x, limit float64) float64 {
	if x > 0 {
		return min(x, limit)
	}
	return 0
}

// Amount rounds a figure that has come out of a stack to a whole number from 0 to a billion.
func Amount(x float64) int64 { return int64(math.Round(bounded(x, most))) }

func whole(x float64) int { return int(Amount(x)) }
