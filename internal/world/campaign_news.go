package world

import (
	"context"
	"math"
	"slices"
)

// The campaign's events are found by looking at what is stored, once a pulse. So they cannot
// flood a connection however much happens, and they tell of other servers' work too.
const (
	monthEvent = "campaign.month" // a Calendar
	siegeEvent = "campaign.siege" // a Siege
	mapEvent   = "campaign.map"   // nothing: read the map again

	siegesPerPulse = 5
)

// campaignEvents are the campaign's event types.
var campaignEvents = []string{monthEvent, siegeEvent, mapEvent}

// tidings are how far the news has got. The zero value has heard nothing yet.
type tidings struct{ turn, revision, siege int64 }

// spreadNews announces what has happened since it was last called.
func (s *Service) spreadNews(ctx context.Context, told *tidings) error {
	latest := *told
	events, err := s.read(ctx, func(v *view) (events []Event, err error) {
		cal, err := v.calendar()
		if err != nil || cal.revision == told.revision {
			return nil, err
		}
		latest.turn, latest.revision = cal.Turn, cal.revision
		if cal.Turn != told.turn {
			events = append(events, Event{Type: monthEvent, Data: v.show(cal)})
		}
		sieges, err := v.sieges(told.siege, math.MaxInt64, siegesPerPulse)
		for _, siege := range slices.Backward(sieges) {
			events, latest.siege = append(events, Event{Type: siegeEvent, Data: siege}), siege.ID
		}
		return append(events, Event{Type: mapEvent, Data: struct{}{}}), err
	})
	if err == nil && len(events) > 0 && *told != (tidings{}) {
		// A write, though of nothing, takes its place among the others' events.
		err = s.write(ctx, func(t *txn) error {
			t.events = events
			return nil
		})
	}
	if err == nil {
		*told = latest
	}
	return err
}
