package world

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	// rankEvery is the least time between two rank updates.
	rankEvery = 500 * time.Millisecond
	// recoverEvery is the least time between two recoveries, each of which has every page read again.
	recoverEvery = 5 * time.Second
)

// Listen delivers the events of other nodes, until the node closes.
// Call it once the exported fields are set, and before any connection is let in.
func (s *Service) Listen(ctx context.Context) {
	s.node.OnGap(func() { s.missed.Store(true) })
	s.node.Listen(eventsSubject, func(message []byte) { s.hear(ctx, message) })
}

// RunNews tells this node's connections what it finds by looking at SQL, until ctx is done.
// Looking makes one event of many changes, sees what any process did, and cannot be lost
// or repeated when a node dies. It writes nothing, and every node runs it.
func (s *Service) RunNews(ctx context.Context) {
	var others sync.WaitGroup
	defer others.Wait()
	others.Go(func() {
		s.repeat(ctx, "cannot read the world's rankings", func() (time.Duration, error) { return rankEvery, s.watchTopTen(ctx) })
	})
	others.Go(func() {
		s.repeat(ctx, "cannot make up for the world's lost events", func() (time.Duration, error) {
			if !s.missed.Swap(false) {
				return rankEvery, nil
			}
			err := s.makeUp(ctx)
			if err != nil {
				s.missed.Store(true)
			}
			return recoverEvery, err
		})
	})
	s.repeat(ctx, "cannot read the world's news", func() (_ time.Duration, err error) {
		s.queue.join()(func() { err = s.catchUp(ctx) })
		return campaignPulse, errors.Join(err, s.watchCampaign(ctx))
	})
}

// skipOldNews makes the present state the one from which changes are news.
func (s *Service) skipOldNews(ctx context.Context) error {
	_, err := s.read(ctx, func(v *view) (none struct{}, err error) {
		var errs [4]error
		s.lines, errs[0] = v.lastID(lineIDs)
		s.notices, errs[1] = v.lastID(noticeIDs)
		s.top, errs[2] = v.topTen()
		_, s.tidings, errs[3] = v.campaignAfter(tidings{})
		return none, errors.Join(errs[:]...)
	})
	return err
}

// makeUp stands in for events that were lost: each connection follows the character
// that its user now plays, and is told to read that character again.
func (s *Service) makeUp(ctx context.Context) (err error) {
	for users := range slices.Chunk(s.Crowd.Users(), 96) {
		// Reading from a place in the queue keeps an old arrival from overtaking a new one.
		s.queue.join()(func() {
			var arrivals []Arrival
			arrivals, err = s.read(ctx, func(v *view) ([]Arrival, error) { return v.arrivals(users) })
			s.deliver(ctx, dispatch{Arrivals: arrivals})
		})
		if err != nil {
			return err
		}
	}
	s.deliverHere(ctx, Event{Type: changedEvent, Data: struct{}{}})
	return nil
}

// arrivals returns the characters that some users play.
func (v *view) arrivals(userIDs []string) (all []Arrival, err error) {
	characters, err := v.rowsAmong((*Character).fields, userIDs, selectCharacters+` WHERE user_id IN (...) AND NOT waiting`)
	for _, c := range characters {
		all = append(all, v.arrival(&c))
	}
	return all, err
}
