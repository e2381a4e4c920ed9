package world

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A month begins with one short transaction, which claims it and pays the cities' income. Each
// reserved order is then a transaction of its own, and the next month waits until none is due.
// All of that state is in SQL, so any server can carry on from wherever another stopped.

const (
	// ordersAtOnce bounds how many orders share a commit, and so how long they keep other writers waiting.
	ordersAtOnce = 16
	// campaignPulse is how often a server looks for work that another began, and for news.
	campaignPulse = time.Second
)

// RunCampaign turns the months, carries out reserved orders and spreads the news, until ctx is done.
func (s *Service) RunCampaign(ctx context.Context) {
	var herald sync.WaitGroup
	defer herald.Wait()
	herald.Go(func() {
		var told tidings
		s.repeat(ctx, "cannot announce the campaign", func() (time.Duration, error) { return campaignPulse, s.spreadNews(ctx, &told) })
	})
	s.repeat(ctx, "cannot advance the campaign", func() (time.Duration, error) { return s.advance(ctx) })
}

const selectDue = `SELECT id FROM campaign_generals WHERE due_turn BETWEEN 1 AND $1`

// advance does a little of what is due, and returns how long there is nothing more to do.
func (s *Service) advance(ctx context.Context) (time.Duration, error) {
	var (
		cal calendar
		due []int64
	)
	left, err := s.read(ctx, func(v *view) (_ int64, err error) {
		if cal, err = v.calendar(); err == nil {
			due, err = v.rows(store.Column[int64], selectDue+` ORDER BY due_turn, id LIMIT $2`, cal.Turn, ordersAtOnce)
		}
		return cal.endsAt - v.now, err
	})
	switch {
	case err != nil:
		return 0, err
	case len(due) > 0:
		var orders sync.WaitGroup
		errs := make([]error, len(due))
		for i, id := range due {
			orders.Go(func() { errs[i] = s.obey(ctx, id) })
		}
		orders.Wait()
		return 0, errors.Join(errs...)
	case left <= 0:
		return 0, s.write(ctx, (*txn).turnMonth)
	case left > 1000*cal.MonthSeconds: // the clock was set back
		return 0, s.write(ctx, func(t *txn) error {
			return t.exec(`UPDATE campaign_state SET ends_at = $1 WHERE ends_at > $1`, t.monthFromNow())
		})
	}
	return min(time.Duration(left)*time.Millisecond, campaignPulse), nil
}

// turnMonth begins the next month if this one is over. However late that is, only one month
// passes, and the new one has its full length.
func (t *txn) turnMonth() error {
	cal, err := t.calendar()
	if err != nil {
		return err
	}
	// Walls harden with the years, so a world does not age before anyone is in it.
	peopled, err := t.exists(`SELECT 1 FROM campaign_generals`)
	if err != nil {
		return err
	}
	if !peopled {
		return t.exec(`UPDATE campaign_state SET ends_at = $1`, t.monthFromNow())
	}
	err = t.row(`
		UPDATE campaign_state SET turn = turn + 1, ends_at = $3, revision = revision + 1
		WHERE turn = $1 AND ends_at <= $2 AND NOT EXISTS (`+selectDue+`) RETURNING turn`, cal.Turn, t.now, t.monthFromNow()).Scan(&cal.Turn)
	if err != nil {
		return store.OrMissing(err, nil)
	}
	cities, err := t.cities()
	if err != nil {
		return err
	}
	for _, city := range cities {
		if err := t.collect(cal, city); err != nil {
			return err
		}
	}
	return nil
}

// collect pays a city's income to its holder, and ages it by a month.
func (t *txn) collect(cal calendar, city *campaign.City) error {
	n, err := t.nation(city.Holder)
	if err != nil {
		return err
	}
	if city.Holder != campaign.Neutral {
		coffer, income := purse(-city.Holder), cal.Income(city, n.rules())
		if n != nil {
			coffer = treasury(n.ID)
		}
		err := t.settle(fromCityIncome, coffer, Goods{Stone, income.Stones}, Goods{Rice, income.Rice})
		if err != nil && !errors.Is(err, errTooMuch) { // a full world goes unpaid, but its calendar runs on
			return err
		}
	}
	cal.Age(city, n.rules())
	return t.saveCity(city)
}

// obey carries out a general's first order, if it is still due. One that cannot be carried out
// lapses, and leaves the month's turn for the player to take.
func (s *Service) obey(ctx context.Context, id int64) error {
	var tried *campaign.Order
	err := s.withDueOrder(ctx, id, func(t *txn, cal calendar, g *general, o campaign.Order) error {
		tried = &o
		n, err := t.nation(g.sectID)
		if err == nil {
			err = g.muster(cal, n)
		}
		if err == nil {
			_, err = t.takeTurn(cal, g, o, true)
		}
		return err
	})
	if err == nil || tried == nil || errors.Is(err, store.ErrUncertain) {
		return err
	}
	why := campaign.ObstacleOf(err)
	if why == nil { // one general's fault must not stop everyone's calendar
		s.log.Error("cannot carry out a reserved order", "general", id, "err", err)
		why = &campaign.Obstacle{Reason: "internal", Message: "Something went wrong on the server."}
	}
	return s.withDueOrder(ctx, id, func(t *txn, cal calendar, g *general, o campaign.Order) error {
		if o != *tried {
			return nil
		}
		g.awaitMonthAfter(cal.Turn)
		_, err := t.chronicle("", g, JournalEntry{Month: cal.month(), Order: o, Result: campaign.Lapsed, Reserved: true, Refusal: why})
		return err
	})
}

// withDueOrder takes the first order off a general's list for work to save, if one is due.
func (s *Service) withDueOrder(ctx context.Context, id int64, work func(*txn, calendar, *general, campaign.Order) error) error {
	return s.write(ctx, func(t *txn) error {
		cal, err := t.calendar()
		if err != nil {
			return err
		}
		g, err := t.general(id)
		if errors.Is(err, errNoPlayer) { // retired meanwhile
			return nil
		}
		if err != nil || g.dueTurn == 0 || g.dueTurn > cal.Turn {
			return err
		}
		first := g.orders[0]
		g.orders = g.orders[1:]
		t.touch(id)
		return work(t, cal, g, first)
	})
}
