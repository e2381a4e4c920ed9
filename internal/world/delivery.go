package world

import (
	"context"
	"encoding/json"
	"sync"
)

// A node delivers its own events in the order of their commits, and another's in the order in
// which that one did. Chat and notices go further: they are numbered and stored, so every node
// delivers them by number, once each, and reads from SQL any that it has not been told of.

const eventsSubject = "world.events"

// A queue lets writes announce their events one at a time. Each joins it as the last thing before
// its commit, and so ahead of any write that can see what it did. The zero value is empty.
type queue struct {
	mu   sync.Mutex
	last chan struct{}
}

// join takes a place, which holds up all later ones until serve has been called, once.
// That waits for the earlier places, and then runs f.
func (q *queue) join() (serve func(f func())) {
	q.mu.Lock()
	defer q.mu.Unlock()
	ahead, done := q.last, make(chan struct{})
	q.last = done
	return func(f func()) {
		defer close(done)
		if ahead != nil {
			<-ahead
		}
		f()
	}
}

// A dispatch is what one write has to announce.
type dispatch struct {
	Arrivals []Arrival `json:"arrivals,omitempty"`
	Events   []Event   `json:"events,omitempty"`
	// The id of the line of chat or the notice, if that is its event.
	Line   int64 `json:"line,omitempty"`
	Notice int64 `json:"notice,omitempty"`
}

// announce delivers on every node. The caller is first in the queue.
func (s *Service) announce(ctx context.Context, d dispatch) {
	if s.node.HasPeers() {
		message, _ := json.Marshal(d) // it is all plain data
		s.node.Tell(eventsSubject, message)
	}
	s.deliver(ctx, d)
}

// hear delivers what another node has announced.
func (s *Service) hear(ctx context.Context, message []byte) {
	var heard struct {
		dispatch
		Events []struct {
			Event
			Data json.RawMessage `json:"data"`
		} `json:"events"`
	}
	if err := json.Unmarshal(message, &heard); err != nil {
		s.log.Error("cannot read another node's world events", "err", err)
		return
	}
	for _, e := range heard.Events {
		heard.dispatch.Events = append(heard.dispatch.Events, Event{e.Type, e.Data, e.To})
	}
	s.queue.join()(func() { s.deliver(ctx, heard.dispatch) })
}

// deliver hands a dispatch to this node's transport. The caller is first in the queue.
func (s *Service) deliver(ctx context.Context, d dispatch) {
	switch {
	case d.Line > s.lines+1 || d.Notice > s.notices+1:
		_ = s.catchUp(ctx) // if it fails, RunNews tries again and says why
		return
	case d.Line != 0 && d.Line <= s.lines || d.Notice != 0 && d.Notice <= s.notices:
		return
	}
	s.lines, s.notices = max(s.lines, d.Line), max(s.notices, d.Notice)
	for _, a := range d.Arrivals {
		s.OnArrival(a)
	}
	for _, e := range d.Events {
		s.OnEvent(e)
	}
}

// deliverHere delivers events that each node finds for itself.
func (s *Service) deliverHere(ctx context.Context, events ...Event) {
	s.queue.join()(func() { s.deliver(ctx, dispatch{Events: events}) })
}

// catchUp delivers the chat and the notices that are stored, and have not been delivered. A number
// is taken in the commit that uses it, so no lower one can turn up later. The caller is first in the queue.
func (s *Service) catchUp(ctx context.Context) error {
	for {
		d, err := s.read(context.WithoutCancel(ctx), func(v *view) (d dispatch, err error) {
			lines, line, err := v.chatAfter(s.lines)
			if err != nil {
				return d, err
			}
			notices, notice, err := v.noticesAfter(s.notices)
			return dispatch{Events: append(lines, notices...), Line: line, Notice: notice}, err
		})
		if err != nil {
			return err
		}
		s.lines, s.notices = d.Line, d.Notice
		for _, e := range d.Events {
			s.OnEvent(e)
		}
		if len(d.Events) < linesAtOnce {
			return nil
		}
	}
}
