package battle

import (
	"fmt"

	"github.com/baize-games/baize/effects"
)

// The limits of a plan.
const (
	MaxBattles   = 1_000_000
	MaxDefenders = 8
	MaxCrew      = 1_000_000 // and the most rice, wall and defence
	MaxSkill     = 200       // train, atmos or strength
	MaxYears     = 1000
)

// A Plan describes a siege to simulate. It has no scenario, which is the world's to choose.
type Plan struct {
	Attacker     Force   `json:"attacker"`
	Defenders    []Force `json:"defenders"`
	CityDefence  int     `json:"cityDefence"`
	CityWall     int     `json:"cityWall"`
	YearsElapsed int     `json:"yearsElapsed,omitempty"`
	Battles      int     `json:"battles"`
	Seed         uint32  `json:"seed,omitempty"`
}

// A Force is a general and its troops. Its strings are keys of the catalog.
type Force struct {
	CrewType string `json:"crewType"`
	Crew     int    `json:"crew"`
	Train    int    `json:"train"`
	Atmos    int    `json:"atmos"`
	Rice     int    `json:"rice"`
	Strength int    `json:"strength"`

	NationType         string   `json:"nationType,omitempty"`
	Office             string   `json:"office,omitempty"`
	DomesticSpeciality string   `json:"domesticSpeciality,omitempty"`
	WarSpeciality      string   `json:"warSpeciality,omitempty"`
	Personality        string   `json:"personality,omitempty"`
	Inheritance        int      `json:"inheritance,omitempty"`
	Items              []string `json:"items,omitempty"` // as new, and at most one for each slot
}

// ExamplePlan returns a siege to start from, which with ordinary troops could go either way.
func ExamplePlan(catalog *effects.Catalog) Plan {
	attacker := Force{Crew: 5000, Train: 90, Atmos: 90, Rice: 1000, Strength: 80}
	defender := Force{Crew: 1500, Train: 80, Atmos: 80, Rice: 1000, Strength: 70}
	if crews := catalog.Data().CrewTypes; len(crews) > 0 {
		attacker.CrewType, defender.CrewType = crews[len(crews)-1].Key, crews[0].Key
	}
	return Plan{Attacker: attacker, Defenders: []Force{defender}, CityDefence: 270, CityWall: 1000, Battles: 5000, Seed: 1}
}

// A stager turns a plan into a siege, and notes each mistake in it.
type stager struct {
	catalog  *effects.Catalog
	scenario effects.Scenario
	mistakes effects.Mistakes
}

func (s *stager) fail(path, format string, args ...any) {
	s.mistakes = append(s.mistakes, effects.Mistake{Path: path, Problem: fmt.Sprintf(format, args...)})
}

func (s *stager) within(path string, n, least, most int) int {
	if n < least || n > most {
		s.fail(path, "%d is not from %d to %d", n, least, most)
	}
	return n
}

func (s *stager) siege(p Plan) Siege {
	siege := Siege{Attacker: s.stack("attacker", p.Attacker)}
	if len(p.Defenders) > MaxDefenders {
		s.fail("defenders", "there are more than %d", MaxDefenders)
	}
	for i, force := range p.Defenders[:min(len(p.Defenders), MaxDefenders)] {
		siege.Defenders = append(siege.Defenders, s.stack(fmt.Sprintf("defenders[%d]", i), force))
	}
	siege.City = &effects.City{
		Defence: s.within("cityDefence", p.CityDefence, 0, MaxCrew),
		Wall:    s.within("cityWall", p.CityWall, 0, MaxCrew),
	}
	siege.Date.Year = s.within("yearsElapsed", p.YearsElapsed, 0, MaxYears)
	s.within("battles", p.Battles, 1, MaxBattles)
	return siege
}

func (s *stager) stack(path string, f Force) effects.Stack {
	general := &effects.General{
		Crew:        s.within(path+".crew", f.Crew, 1, MaxCrew),
		Train:       s.within(path+".train", f.Train, 0, MaxSkill),
		Atmos:       s.within(path+".atmos", f.Atmos, 0, MaxSkill),
		Rice:        int64(s.within(path+".rice", f.Rice, 0, MaxCrew)),
		Strength:    s.within(path+".strength", f.Strength, 0, MaxSkill),
		Inheritance: s.within(path+".inheritance", f.Inheritance, 0, s.catalog.Data().Inheritance.MaxLevel),
		CrewType:    f.CrewType, Office: f.Office, Personality: f.Personality,
		DomesticSpeciality: f.DomesticSpeciality, WarSpeciality: f.WarSpeciality,
	}
	if f.CrewType == "" {
		s.fail(path+".crewType", "it is missing")
	}
	stack, err := s.catalog.Stack(effects.Subject{General: general, Nation: &effects.Nation{Type: f.NationType}}, s.scenario)
	if err != nil {
		s.fail(path, "%v", err)
		return nil
	}
	for i, key := range f.Items {
		if err := effects.Equip(stack, key); err != nil {
			s.fail(fmt.Sprintf("%s.items[%d]", path, i), "%v", err)
			break
		}
	}
	return stack
}
