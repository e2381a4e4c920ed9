package world

import (
	"context"
	"errors"
	"slices"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// obey carries out the first order of each of some generals, if it is still due. One that cannot
// be carried out lapses, and leaves the month's turn for the player to take.
func (s *Service) obey(ctx context.Context, ids []int64) error {
	err := s.withDueOrders(ctx, ids, (*round).obey)
	if err == nil || ctx.Err() != nil || errors.Is(err, store.ErrUncertain) || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	// One general's fault must neither spoil the others' orders nor stop the calendar.
	if len(ids) > 1 {
		for id := range slices.Chunk(ids, 1) {
			if err := s.obey(ctx, id); err != nil {
				return err
			}
		}
		return nil
	}
	return s.withDueOrders(ctx, ids, func(r *round, g *general, o campaign.Order) (fought bool, _ error) {
		why := campaign.ObstacleOf(err)
		if why == nil {
			r.tx.AfterCommit(func() { s.log.Error("cannot carry out a reserved order", "general", g.ID, "err", err) })
			why = &campaign.Obstacle{Reason: "internal", Message: "Something went wrong on the server."}
		}
		return false, r.lapse(g, o, why)
	})
}

// withDueOrders is one transaction. For each general whose order is due, it takes that off the
// list for work to save. Work says whether it fought a siege, and so may have changed other generals.
func (s *Service) withDueOrders(ctx context.Context, ids []int64, work func(*round, *general, campaign.Order) (fought bool, err error)) error {
	return s.write(ctx, campaignLane, func(t *txn) error {
		cal, err := t.calendar()
		if err != nil {
			return err
		}
		generals, err := t.rowsAmong((*general).fields, ids, selectGenerals+`WHERE c.id IN (...) ORDER BY c.id`)
		if err != nil {
			return err
		}
		generals = slices.DeleteFunc(generals, func(g general) bool { return g.dueTurn == 0 || g.dueTurn > cal.Turn })
		r, stale, obeyed := t.beginRound(cal), false, make([]int64, len(generals))
		for i := range generals {
			g := &generals[i]
			if stale {
				if g, err = t.general(g.ID); err != nil {
					return err
				}
			}
			first := g.orders[0]
			g.stored, g.orders, obeyed[i] = g.General, g.orders[1:], g.ID
			fought, err := work(r, g, first)
			if err != nil {
				return err
			}
			stale = stale || fought
		}
		t.touch(obeyed...)
		return r.saveCities()
	})
}

func (r *round) obey(g *general, o campaign.Order) (fought bool, err error) {
	if err := r.ready(r.cal, g); err != nil {
		return false, err
	}
	d, err := r.attempt(g, o)
	if why := campaign.ObstacleOf(err); why != nil {
		return false, r.lapse(g, o, why)
	} else if err != nil {
		return false, err
	}
	_, err = r.enact(d, true)
	return d.turn.Report != nil, err
}

func (r *round) lapse(g *general, o campaign.Order, why *campaign.Obstacle) error {
	g.awaitMonthAfter(r.cal.Turn)
	_, err := r.chronicle("", g, JournalEntry{Month: r.cal.month(), Order: o, Result: campaign.Lapsed, Reserved: true, Refusal: why})
	return err
}
