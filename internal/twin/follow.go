package twin

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/baize-games/baize/internal/store"
)

// All who follow a twin on one node have been told of the same version. Another node says only that
// the log has grown, and this one reads on from that version. So a message that is lost, late or
// repeated can neither skip an event nor swap two.

// grownSubject carries the id of a twin.
const grownSubject = "twin.grown"

type following struct {
	followers int // guarded by Service.mu
	told      int // guarded by the twin's lock
}

// Follow shows a twin with the events after a version. Every later event is then passed on, by
// [Service.OnEvent] or [Service.Submit], until stop is called; none is while show runs. If the
// twin cannot be loaded, the error is a *[paper.Refusal] that says why, and stop does nothing.
func (s *Service) Follow(ctx context.Context, pass Pass, since int, show func(Sync)) (stop func(), err error) {
	defer s.lock(pass.ID)()
	f := s.join(pass.ID) // before reading, so that word of a later event is heeded
	stop = func() { s.leave(pass.ID) }
	sync, err := s.sync(ctx, pass, since)
	if err == nil {
		err = s.relay(ctx, pass.ID, sync.Version)
	}
	if err != nil {
		stop()
		return func() {}, err
	}
	f.told = sync.Version
	show(sync)
	return stop, nil
}

func (s *Service) join(id string) *following {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.followed[id] == nil {
		s.followed[id] = &following{told: Latest}
	}
	s.followed[id].followers++
	return s.followed[id]
}

func (s *Service) leave(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.followed[id].followers--; s.followed[id].followers == 0 {
		delete(s.followed, id)
	}
}

// following returns nil if nobody follows the twin here.
func (s *Service) following(id string) *following {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.followed[id]
}

// relay tells a twin's followers of its events as far as a version. The caller holds its lock.
func (s *Service) relay(ctx context.Context, id string, version int) error {
	for f := s.following(id); f != nil && f.told != Latest && f.told < version; {
		lines, err := readLines(ctx, s.db, id, f.told+1, min(f.told+pageEvents, version))
		if err != nil {
			return err
		}
		for _, line := range lines {
			s.OnEvent(id, Reply{Type: News, CommandID: line.CommandID, Version: line.Number, Event: &line.Event, Hash: line.Hash})
		}
		f.told += len(lines)
	}
	return nil
}

// doubt has Run look at the logs of those twins that are followed here.
func (s *Service) doubt(ids ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range ids {
		if s.followed[id] == nil {
			continue
		}
		s.behind[id] = true
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

func (s *Service) doubtAll() {
	s.mu.Lock()
	ids := slices.Collect(maps.Keys(s.followed))
	s.mu.Unlock()
	s.doubt(ids...)
}

// Run passes on the events that other nodes record, until ctx is done.
func (s *Service) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		s.mu.Lock()
		ids := slices.Collect(maps.Keys(s.behind))
		clear(s.behind)
		s.mu.Unlock()
		for _, id := range ids {
			if err := s.catchUp(ctx, id); err != nil && ctx.Err() == nil {
				s.log.Warn("cannot read a twin's events", "match", id, "err", err)
				time.AfterFunc(time.Second, func() { s.doubt(id) })
			}
		}
	}
}

func (s *Service) catchUp(ctx context.Context, id string) error {
	var version int
	if err := s.db.QueryRowContext(ctx, `SELECT version FROM twins WHERE id = $1`, id).Scan(&version); err != nil {
		return store.OrMissing(err, nil)
	}
	defer s.lock(id)()
	return s.relay(ctx, id, version)
}
