package world

import (
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// keptEntries is the length of a journal: a little more than the default's longest reserve.
const keptEntries = 40

// A JournalEntry is something that a general did or suffered.
type JournalEntry struct {
	Number int64 `json:"number" doc:"Rises with each entry"`
	Month
	CityID int64 `json:"cityId" doc:"Where the general was"`
	campaign.Outcome
	Reserved bool               `json:"reserved,omitempty" doc:"It was ordered ahead"`
	Salary   int64              `json:"salary,omitempty" doc:"The stones that the sect paid, besides the rest"`
	SiegeID  int64              `json:"siegeId,omitempty"`
	Refusal  *campaign.Obstacle `json:"refusal,omitempty" doc:"Why it lapsed"`
}

var errActed = refusal.New(refusal.Conflict, "already_acted", "You have taken this month's turn. Reserve the action for a coming month.")

// Act takes this month's turn. Reserved orders then wait for the next.
func (s *Service) Act(ctx context.Context, cmd Command, o campaign.Order) (JournalEntry, error) {
	return s.command(ctx, cmd, request("act", o), func(t *txn, me *Character) (JournalEntry, error) {
		cal, g, err := t.commission(me.ID)
		if err != nil {
			return JournalEntry{}, err
		}
		return t.takeTurn(cal, g, o, false)
	})
}

// Reserve replaces a general's orders. One is carried out as each coming month begins.
func (s *Service) Reserve(ctx context.Context, cmd Command, orders []campaign.Order) (General, error) {
	return s.changeGeneral(ctx, cmd, request("reserve", orders), func(cal calendar, g *general) error {
		if len(orders) > cal.MaxOrders {
			return refusal.New(refusal.Malformed, "too_many_orders", "You can reserve at most %d months.", cal.MaxOrders)
		}
		for _, o := range orders {
			if err := cal.Check(o); err != nil {
				return err
			}
		}
		// An order that is due already stays due, so that editing the list costs nobody a month.
		g.orders = append([]campaign.Order{}, orders...)
		if g.dueTurn == 0 || len(orders) == 0 {
			g.awaitMonthAfter(cal.Turn)
		}
		return nil
	})
}

func (g *general) awaitMonthAfter(turn int64) {
	if g.dueTurn = 0; len(g.orders) > 0 {
		g.dueTurn = turn + 1
	}
}

// takeTurn claims a general's turn, and carries out the order.
func (t *txn) takeTurn(cal calendar, g *general, o campaign.Order, reserved bool) (entry JournalEntry, err error) {
	if err := cal.Check(o); err != nil {
		return entry, err
	}
	err = t.row(`UPDATE campaign_generals SET acted_turn = $2 WHERE id = $1 AND acted_turn < $2 RETURNING acted_turn`, g.ID, cal.Turn).Scan(&g.actedTurn)
	if err != nil {
		return entry, store.OrMissing(err, errActed)
	}
	turn := &campaign.Turn{Game: &cal.Game, Stack: g.stack}
	if turn.Cities, err = t.citiesWhere(`id IN ($1, $2)`, g.CityID, o.City); err != nil {
		return entry, err
	}
	var foe foe
	turn.CallToArms = func(city *campaign.City) (campaign.Enemy, error) { return t.callToArms(cal, &foe, city) }
	entry = JournalEntry{Month: cal.month(), Reserved: reserved}
	if entry.Outcome, err = turn.Take(o); err != nil {
		return entry, err
	}

	kind := campaign.KindOf(o.Action)
	for _, city := range turn.Cities {
		if err := t.saveCity(city); err != nil {
			return entry, err
		}
	}
	if turn.Report != nil {
		entry.SiegeID, err = t.recordSiege(cal, turn, g, &foe, entry.Outcome)
	} else if kind == campaign.Strategy && entry.Result == campaign.Succeeded {
		err = t.redraw()
	}
	if err != nil {
		return entry, err
	}
	if n := g.nation; n != nil {
		if err := t.settle(flow(kind), treasury(n.ID), Goods{Stone, n.Gold - n.stored.Gold}, Goods{Rice, n.Rice - n.stored.Rice}); err != nil {
			return entry, err
		}
		entry.Salary = min(cal.Salary(&g.stored), n.Gold)
		if err := t.move(treasury(n.ID), purse(g.ID), Stone, entry.Salary); err != nil {
			return entry, err
		}
	}
	g.awaitMonthAfter(cal.Turn)
	return t.chronicle(flow(kind), g, entry)
}

// chronicle saves a general, with a new entry in its journal.
func (t *txn) chronicle(f flow, g *general, entry JournalEntry) (JournalEntry, error) {
	g.entries++
	entry.Number, entry.CityID = g.entries, g.stored.CityID
	if err := t.saveGeneral(f, g); err != nil {
		return entry, err
	}
	err := t.exec(`INSERT INTO campaign_journal (general_id, number, entry) VALUES ($1, $2, $3)`, g.ID, entry.Number, store.JSON{Of: entry})
	if err != nil || entry.Number <= keptEntries {
		return entry, err
	}
	return entry, t.exec(`DELETE FROM campaign_journal WHERE general_id = $1 AND number <= $2`, g.ID, entry.Number-keptEntries)
}
