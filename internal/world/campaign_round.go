package world

import (
	"maps"
	"reflect"
	"slices"

	"github.com/baize-games/baize/internal/world/campaign"
)

// A round is the turns that one transaction takes. It reads each city once, and writes only
// those that have changed, so generals who merely stand in a city do not fight over its row.
type round struct {
	*txn
	cal            calendar
	cities, stored map[int64]*campaign.City
}

func (t *txn) beginRound(cal calendar) *round {
	return &round{t, cal, map[int64]*campaign.City{}, map[int64]*campaign.City{}}
}

// lend returns copies of two cities, or of as many of them as there are.
func (r *round) lend(here, there int64) (map[int64]*campaign.City, error) {
	if r.cities[here] == nil || there != 0 && r.cities[there] == nil {
		read, err := r.citiesWhere(`id IN ($1, $2)`, here, there)
		if err != nil {
			return nil, err
		}
		for id, c := range read {
			if r.cities[id] == nil {
				r.cities[id], r.stored[id] = c, c
			}
		}
	}
	lent := map[int64]*campaign.City{}
	for _, id := range []int64{here, there} {
		if c := r.cities[id]; c != nil {
			lent[id] = new(*c)
			lent[id].Guards = slices.Clone(c.Guards)
		}
	}
	return lent, nil
}

func (r *round) saveCities() error {
	for id, c := range r.cities {
		if reflect.DeepEqual(c, r.stored[id]) {
			continue
		}
		if err := r.saveCity(c); err != nil {
			return err
		}
		r.stored[id] = c
	}
	return nil
}

// A deed is a turn that has been taken in memory.
type deed struct {
	general *general
	turn    *campaign.Turn
	foe     foe
	outcome campaign.Outcome
}

// attempt has a general who is ready take its turn, and writes nothing. After an error,
// the general is as it was, but its nation and stack are of no more use.
func (r *round) attempt(g *general, o campaign.Order) (d *deed, err error) {
	if err := r.cal.Check(o); err != nil {
		return nil, err
	}
	if g.actedTurn >= r.cal.Turn {
		return nil, errActed
	}
	d = &deed{general: g, turn: &campaign.Turn{Game: &r.cal.Game, Stack: g.stack}}
	if d.turn.Cities, err = r.lend(g.CityID, o.City); err != nil {
		return nil, err
	}
	d.turn.CallToArms = func(city *campaign.City) (campaign.Enemy, error) { return r.callToArms(r.cal, &d.foe, city) }
	if d.outcome, err = d.turn.Take(o); err != nil {
		g.General = g.stored
	}
	return d, err
}

// enact stores a deed, but for what it did to cities. That waits for saveCities, unless it was a siege.
func (r *round) enact(d *deed, reserved bool) (entry JournalEntry, err error) {
	g, kind := d.general, campaign.KindOf(d.outcome.Order.Action)
	entry = JournalEntry{Month: r.cal.month(), Outcome: d.outcome, Reserved: reserved}
	maps.Copy(r.cities, d.turn.Cities)
	if d.turn.Report != nil {
		if err = r.saveCities(); err == nil { // the next siege asks SQL who holds what
			entry.SiegeID, err = r.recordSiege(r.cal, d)
		}
	} else if kind == campaign.Strategy && entry.Result == campaign.Succeeded {
		err = r.redraw()
	}
	if err != nil {
		return entry, err
	}
	if n := g.nation; n != nil {
		if err := r.settle(flow(kind), treasury(n.ID), Goods{Stone, n.Gold - n.stored.Gold}, Goods{Rice, n.Rice - n.stored.Rice}); err != nil {
			return entry, err
		}
		entry.Salary = min(r.cal.Salary(&g.stored), n.Gold)
		if err := r.move(treasury(n.ID), purse(g.ID), Stone, entry.Salary); err != nil {
			return entry, err
		}
	}
	g.actedTurn = r.cal.Turn
	g.awaitMonthAfter(r.cal.Turn)
	return r.chronicle(flow(kind), g, entry)
}
