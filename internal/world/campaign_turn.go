package world

import (
	"cmp"
	"context"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

const (
	// keptEntries is the length of a journal: a little more than the default's longest reserve.
	keptEntries = 40
	// Older entries are deleted so many at a time.
	trimEvery = 8
)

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
	return s.command(ctx, cmd, campaignLane.request("act", o), func(t *txn, me *Character) (JournalEntry, error) {
		cal, g, err := t.commission(me.ID)
		if err != nil {
			return JournalEntry{}, err
		}
		r := t.beginRound(cal)
		deed, err := r.attempt(g, o)
		if err != nil {
			return JournalEntry{}, err
		}
		entry, err := r.enact(deed, false)
		return entry, cmp.Or(err, r.saveCities())
	})
}

// Reserve replaces a general's orders. One is carried out as each coming month begins.
func (s *Service) Reserve(ctx context.Context, cmd Command, orders []campaign.Order) (General, error) {
	return s.changeGeneral(ctx, cmd, anyLane.request("reserve", orders), func(cal calendar, g *general) error {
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

// chronicle saves a general, with a new entry in its journal.
func (t *txn) chronicle(f flow, g *general, entry JournalEntry) (JournalEntry, error) {
	g.entries++
	entry.Number, entry.CityID = g.entries, g.stored.CityID
	if err := t.saveGeneral(f, g); err != nil {
		return entry, err
	}
	err := t.exec(`INSERT INTO campaign_journal (general_id, number, entry) VALUES ($1, $2, $3)`, g.ID, entry.Number, store.JSON{Of: entry})
	if err != nil || entry.Number%trimEvery != g.ID%trimEvery { // not everyone's in the same month
		return entry, err
	}
	return entry, t.exec(`DELETE FROM campaign_journal WHERE general_id = $1 AND number <= $2`, g.ID, entry.Number-keptEntries)
}
