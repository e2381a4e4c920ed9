package world

import (
	"context"
	"errors"
	"time"

	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/world/campaign"
)

// A month begins with one short transaction, which claims it and pays the cities' income. The
// reserved orders follow a few at a time, and the next month waits until none is due. All of that
// state is in SQL, and each step checks it in its own transaction. So any node can carry on from
// wherever another stopped, and one that wrongly believes that it leads repeats nothing.

const (
	// ordersAtOnce bounds how many orders share a commit, and so how long they keep other writers waiting.
	ordersAtOnce = 32
	// campaignPulse is how often a node looks at the campaign.
	campaignPulse = time.Second
)

// RunCalendar turns the months and carries out reserved orders while this node leads, until ctx is done.
func (s *Service) RunCalendar(ctx context.Context) {
	s.node.Lead(ctx, "calendar", func(ctx context.Context) {
		s.repeat(ctx, "cannot advance the campaign", func() (time.Duration, error) { return s.advance(ctx) })
	})
}

// resumeCalendar gives the month again in full, if it has run out. That is for a time in which nobody could play.
func (t *txn) resumeCalendar() error {
	return t.exec(`UPDATE campaign_state SET ends_at = $1 WHERE ends_at <= $2`, t.monthFromNow(), t.now)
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
		return 0, s.obey(ctx, due)
	case left <= 0:
		return 0, s.write(ctx, campaignLane, (*txn).turnMonth)
	case left > 1000*cal.MonthSeconds: // the clock was set back
		return 0, s.write(ctx, campaignLane, func(t *txn) error {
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
		return t.resumeCalendar()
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
