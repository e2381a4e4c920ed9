package world

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// campaignConfig is the stored configuration, which every turn and simulation goes by.
type campaignConfig struct {
	ScenarioEffect effects.Scenario `json:"scenarioEffect"`
}

// Effects returns what the world's stacks are made from: its catalog, and the scenario of its stored configuration.
func (s *Service) Effects(ctx context.Context) (*effects.Catalog, effects.Scenario, error) {
	cal, err := s.read(ctx, (*view).calendar)
	return cal.Catalog, cal.Scenario, err
}

// adoptCampaign brings the stored campaign into line with the content.
func (t *txn) adoptCampaign() error {
	err := t.exec(`
		INSERT INTO campaign_state (id, secret, config, turn, ends_at, revision) VALUES (1, $1, $2, 1, $3, 1)
		ON CONFLICT (id) DO UPDATE SET config = $2, revision = campaign_state.revision + 1,
			ends_at = CASE WHEN campaign_state.ends_at < $3 THEN campaign_state.ends_at ELSE $3 END`,
		rand.Text(), store.JSON{Of: campaignConfig{t.content.ScenarioEffect}}, t.monthFromNow())
	if err != nil {
		return err
	}
	return errors.Join(t.adoptCities(), t.checkLoadouts())
}

// adoptCities founds the cities that are new. Those that are gone must be neutral, and whoever
// is in one goes to where generals start.
func (t *txn) adoptCities() error {
	rules := &t.content.Campaign
	for _, site := range rules.Cities {
		err := t.exec(`INSERT INTO campaign_cities (id, holder, state) VALUES ($1, 0, $2) ON CONFLICT DO NOTHING`, site.ID, store.JSON{Of: site.Found()})
		if err != nil {
			return err
		}
	}
	type stored struct{ id, holder int64 }
	cities, err := t.rows(func(c *stored) []any { return []any{&c.id, &c.holder} }, `SELECT id, holder FROM campaign_cities`)
	for _, c := range cities {
		switch {
		case rules.Site(c.id) != nil:
		case c.holder != campaign.Neutral:
			err = errors.Join(err, fmt.Errorf("campaign.cities: city %d is gone, but players hold it; keep it", c.id))
		default:
			err = errors.Join(err,
				t.exec(`UPDATE campaign_generals SET city = $2 WHERE city = $1`, c.id, rules.Start.City),
				t.exec(`DELETE FROM campaign_cities WHERE id = $1`, c.id))
		}
	}
	return err
}

// checkLoadouts makes sure that every general and nation still has a stack.
func (t *txn) checkLoadouts() error {
	generals, err := t.rows(func(g *effects.General) []any {
		return []any{&g.Office, &g.DomesticSpeciality, &g.WarSpeciality, &g.Personality, &g.CrewType, store.JSON{Of: &g.Items}}
	}, `SELECT DISTINCT office, domestic_speciality, war_speciality, personality, crew_type, items FROM campaign_generals`)
	if err != nil {
		return err
	}
	nations, err := t.rows(func(n *effects.Nation) []any { return []any{&n.Type} }, `SELECT DISTINCT type FROM campaign_nations`)
	if err != nil {
		return err
	}
	var subjects []effects.Subject
	for _, g := range generals {
		subjects = append(subjects, effects.Subject{General: &g})
	}
	for _, n := range nations {
		subjects = append(subjects, effects.Subject{General: new(effects.General), Nation: &n})
	}
	for _, subject := range subjects {
		if _, err := t.content.catalog.Stack(subject, effects.Scenario{}); err != nil {
			return fmt.Errorf("effects: players have what is gone (%w); keep it", err)
		}
	}
	return nil
}
