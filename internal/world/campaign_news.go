package world

import (
	"context"
	"math"
	"slices"
)

// The campaign's events are found by looking at what is stored, once a pulse. So they cannot
// flood a connection however much happens.
const (
	monthEvent = "campaign.month" // a Calendar
	siegeEvent = "campaign.siege" // a Siege
	mapEvent   = "campaign.map"   // nothing: read the map again

	siegesPerPulse = 5
)

// tidings are how far the campaign's news has got.
type tidings struct{ turn, revision, siege int64 }

// watchCampaign announces what has happened since it last looked.
func (s *Service) watchCampaign(ctx context.Context) error {
	var latest tidings
	events, err := s.read(ctx, func(v *view) (events []Event, err error) {
		events, latest, err = v.campaignAfter(s.tidings)
		return events, err
	})
	if err == nil {
		s.tidings = latest
		s.deliverHere(ctx, events...)
	}
	return err
}

func (v *view) campaignAfter(told tidings) (events []Event, latest tidings, err error) {
	cal, err := v.calendar()
	if err != nil || cal.revision == told.revision {
		return nil, told, err
	}
	latest = tidings{cal.Turn, cal.revision, told.siege}
	if cal.Turn != told.turn {
		events = append(events, Event{Type: monthEvent, Data: v.show(cal)})
	}
	sieges, err := v.sieges(told.siege, math.MaxInt64, siegesPerPulse)
	for _, siege := range slices.Backward(sieges) {
		events, latest.siege = append(events, Event{Type: siegeEvent, Data: siege}), siege.ID
	}
	return append(events, Event{Type: mapEvent, Data: struct{}{}}), latest, err
}
