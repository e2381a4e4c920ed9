package world

import (
	"cmp"
	"fmt"

	"github.com/baize-games/baize/effects"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A calendar is the present month. It holds the world's secret, and must not leave the package.
type calendar struct {
	campaign.Game
	endsAt, revision int64
}

func (v *view) calendar() (calendar, error) {
	cal := calendar{Rules: &v.content.Campaign, Catalog: v.content.catalog}
	var config campaignConfig
	err := v.row(`SELECT secret, config, turn, ends_at, revision FROM campaign_state`).
		Scan(&cal.Secret, store.JSON{Of: &config}, &cal.Turn, &cal.endsAt, &cal.revision)
	cal.Scenario = config.ScenarioEffect
	return cal, err
}

func (v *view) monthFromNow() int64 { return v.now + 1000*v.content.Campaign.MonthSeconds }

// redraw notes that the map has changed.
func (t *txn) redraw() error { return t.exec(`UPDATE campaign_state SET revision = revision + 1`) }

// A general is a character in the campaign. The rules change the embedded General, and
// saving it takes the difference through the ledger.
type general struct {
	effects.General
	stored effects.General

	realm                          int
	sectID                         int64
	appointed                      string // Office, unless it leads its sect
	boundUntil, actedTurn, dueTurn int64
	orders                         []campaign.Order
	entries                        int64

	nation *nation // nil for none
	stack  effects.Stack
}

// equipped holds the items in a general's slots.
func equipped(generalID int64) holder { return holder{"equipped", generalID} }

const fromGenerals = ` FROM world_characters c JOIN campaign_generals g ON g.id = c.id `

// These are a general's stones and rice, as columns.
const (
	purseColumn  = `COALESCE((SELECT quantity FROM world_holdings WHERE kind = '` + characterKind + `' AND id = c.id AND item = '`
	stonesColumn = purseColumn + Stone + `'), 0)`
	riceColumn   = purseColumn + Rice + `'), 0)`
)

const selectGenerals = `
	SELECT c.id, c.name, c.realm, c.sect_id, g.city, g.experience, g.dedication, g.injury, g.crew_type, g.crew, g.train, g.atmos,
		g.defence_threshold, g.office, g.domestic_speciality, g.war_speciality, g.personality, g.items,
		g.bound_until, g.acted_turn, g.orders, g.due_turn, g.entries, ` + stonesColumn + `, ` + riceColumn + fromGenerals

func (g *general) fields() []any {
	return []any{
		&g.ID, &g.Name, &g.realm, &g.sectID, &g.CityID, &g.Experience, &g.Dedication, &g.Injury, &g.CrewType, &g.Crew, &g.Train, &g.Atmos,
		&g.DefenceThreshold, &g.appointed, &g.DomesticSpeciality, &g.WarSpeciality, &g.Personality, store.JSON{Of: &g.Items},
		&g.boundUntil, &g.actedTurn, store.JSON{Of: &g.orders}, &g.dueTurn, &g.entries, &g.Gold, &g.Rice,
	}
}

// general returns a general without its nation and stack.
func (v *view) general(id int64) (*general, error) {
	g := new(general)
	err := v.row(selectGenerals+`WHERE c.id = $1`, id).Scan(g.fields()...)
	g.stored = g.General
	return g, store.OrMissing(err, errNoPlayer)
}

// commission returns a general that is ready to act, and the month that it acts in.
func (v *view) commission(id int64) (calendar, *general, error) {
	cal, err := v.calendar()
	if err != nil {
		return cal, nil, err
	}
	g, err := v.general(id)
	if err != nil {
		return cal, nil, err
	}
	return cal, g, v.ready(cal, g)
}

// ready gives a general its nation and its stack.
func (v *view) ready(cal calendar, g *general) error {
	n, err := v.nation(g.sectID)
	if err != nil {
		return err
	}
	return g.muster(cal, n)
}

// ofSide returns the WHERE clause of fromGenerals for a side that is not neutral, and its $1.
func ofSide(side campaign.Side) (where string, id int64) {
	if side < 0 {
		return `WHERE c.id = $1`, -side
	}
	return `WHERE c.sect_id = $1`, side
}

// everywhere stands for any city.
const everywhere = 0

// army returns the generals that a side, which is not neutral, has in a city. They are ready to act, and in order of id.
func (v *view) army(cal calendar, side campaign.Side, city int64) ([]general, error) {
	where, id := ofSide(side)
	generals, err := v.rows((*general).fields, selectGenerals+where+` AND $2 IN (0, g.city) ORDER BY c.id`, id, city)
	if err != nil {
		return nil, err
	}
	n, err := v.nation(side)
	for i := 0; i < len(generals) && err == nil; i++ {
		err = generals[i].muster(cal, n)
	}
	return generals, err
}

// muster fills in what is derived, and makes the general's stack.
func (g *general) muster(cal calendar, n *nation) (err error) {
	g.nation, g.NationID, g.Office = n, campaign.SideOf(g.ID, g.sectID), g.appointed
	subject := effects.Subject{General: &g.General}
	if n != nil {
		subject.Nation = &n.Nation
		if n.leaderID == g.ID {
			g.Office = cal.RulerOffice
		}
	}
	cal.Mature(&g.General, g.realm)
	for slot, held := range g.Items {
		// A spent item is gone, so this one was bought before the content gave it charges.
		if gear, _ := cal.Catalog.Gear(held.Key); held.Charges == 0 {
			g.Items[slot].Charges = gear.Charges
		}
	}
	g.stored = g.General
	g.stack, err = cal.Catalog.Stack(subject, cal.Scenario)
	return err
}

// saveGeneral stores a general. What it has gained or lost comes from the flow, or goes to it.
func (t *txn) saveGeneral(f flow, g *general) error {
	changes := []Goods{{Stone, g.Gold - g.stored.Gold}, {Rice, g.Rice - g.stored.Rice}}
	if err := t.settle(f, purse(g.ID), changes...); err != nil {
		return err
	}
	for slot, held := range g.Items {
		if was := g.stored.Items[slot].Key; was != held.Key {
			if err := t.settle(f, equipped(g.ID), Goods{was, -1}, Goods{held.Key, 1}); err != nil {
				return err
			}
		}
	}
	g.stored = g.General
	return t.exec(`
		UPDATE campaign_generals SET city = $2, experience = $3, dedication = $4, injury = $5, crew_type = $6, crew = $7, train = $8,
			atmos = $9, defence_threshold = $10, domestic_speciality = $11, war_speciality = $12, personality = $13, items = $14,
			bound_until = $15, orders = $16, due_turn = $17, entries = $18, acted_turn = $19
		WHERE id = $1`,
		g.ID, g.CityID, g.Experience, g.Dedication, g.Injury, g.CrewType, g.Crew, g.Train,
		g.Atmos, g.DefenceThreshold, g.DomesticSpeciality, g.WarSpeciality, g.Personality, store.JSON{Of: g.Items},
		g.boundUntil, store.JSON{Of: g.orders}, g.dueTurn, g.entries, g.actedTurn)
}

// A nation is a sect in the campaign.
type nation struct {
	effects.Nation
	stored               effects.Nation
	leaderID, boundUntil int64
}

// nation returns the nation of a side, which is nil unless that is a sect.
func (v *view) nation(side campaign.Side) (*nation, error) {
	if side <= campaign.Neutral {
		return nil, nil
	}
	n := &nation{ID: side}
	err := v.row(`SELECT s.name, s.leader_id, n.type, n.bound_until FROM world_sects s JOIN campaign_nations n ON n.sect_id = s.id WHERE s.id = $1`, side).
		Scan(&n.Name, &n.leaderID, &n.Type, &n.boundUntil)
	if err != nil {
		return nil, fmt.Errorf("nation %d: %w", side, err)
	}
	goods, err := v.holdings(treasury(side))
	for _, g := range goods {
		switch g.ItemKey {
		case Stone:
			n.Gold = g.Quantity
		case Rice:
			n.Rice = g.Quantity
		}
	}
	n.stored = n.Nation
	return n, err
}

// rules returns the nation as the rules see it. A side that is no sect is one with no type.
func (n *nation) rules() *effects.Nation { return &cmp.Or(n, new(nation)).Nation }

// cities returns the whole map, by id.
func (v *view) cities() (map[int64]*campaign.City, error) { return v.citiesWhere(`TRUE`) }

func (v *view) citiesWhere(condition string, args ...any) (map[int64]*campaign.City, error) {
	type stored struct {
		id   int64
		city campaign.City
	}
	rows, err := v.rows(func(s *stored) []any { return []any{&s.id, &s.city.Holder, store.JSON{Of: &s.city}} },
		`SELECT id, holder, state FROM campaign_cities WHERE `+condition, args...)
	cities := make(map[int64]*campaign.City, len(rows))
	for _, row := range rows {
		if row.city.Site = v.content.Campaign.Site(row.id); row.city.Site != nil {
			cities[row.id] = &row.city
		}
	}
	return cities, err
}

func (t *txn) saveCity(c *campaign.City) error {
	return t.exec(`UPDATE campaign_cities SET holder = $2, state = $3 WHERE id = $1`, c.ID, c.Holder, store.JSON{Of: c})
}

// cede hands all of a side's cities to another.
func (t *txn) cede(from, to campaign.Side) error {
	ceded, err := t.rows(store.Column[int64], `UPDATE campaign_cities SET holder = $2 WHERE holder = $1 RETURNING id`, from, to)
	if err != nil || len(ceded) == 0 {
		return err
	}
	return t.redraw()
}
