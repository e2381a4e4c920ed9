package match

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/store"
)

const (
	// subjectStarted is heard by every node. Only those that follow a match hear the rest.
	subjectStarted = "match.started"
	// checkedAtOnce leaves most of the database's connections to the players after a gap.
	checkedAtOnce = 4
)

func subjectOf(id string) string { return "match.of." + id }

// An update tells replicas of a commit. One that cannot take it in loads the match again.
// The zero update only says that there is something to look for.
type update struct {
	Fence int64  `json:"fence,omitzero"` // after the commit
	Owner string `json:"owner,omitzero"`
	Quiet bool   `json:"quiet,omitzero"` // nothing else has changed
	// A move comes without the shuffles and rolls that followed it. A replica has the match's
	// secret, and makes them itself; the checksum of its entry shows that it got the same.
	Move     *engine.Move `json:"move,omitzero"`
	Line     *storedLine  `json:"line,omitzero"`
	Checksum uint32       `json:"checksum,omitzero"`
	EndedAt  int64        `json:"endedAt,omitzero"`
}

type start struct {
	ID       string `json:"id"`
	RoomCode string `json:"room"`
}

// message encodes one of this package's own types, which cannot fail.
func message(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func (s *shared) tell(id string, u update) (data []byte) {
	if s.node.HasPeers() {
		data = message(u)
		s.node.Tell(subjectOf(id), data)
	}
	return data
}

func (s *shared) tellStart(m *match) { s.node.Tell(subjectStarted, message(start{m.ID, m.RoomCode})) }

// tellCommit follows each of an owner's commits, while the match still has its line as unsaved.
func (s *shared) tellCommit(t *tie, m *match, shown bool) {
	t.reach(t.fence.Load()+1, m)
	if s.node.HasPeers() {
		u := m.unsavedMove()
		u.Fence, u.Owner, u.Quiet = t.fence.Load(), t.owner, !shown
		t.told = s.tell(m.ID, u)
	}
}

// unsavedMove returns what a replica needs to repeat the latest move, if that is all that is unsaved.
func (m *match) unsavedMove() update {
	if m.unsaved.count != 1 {
		return update{}
	}
	l := m.writtenDown()
	u := update{Move: m.state.Entry(l.Number).Move, Line: l, Checksum: crc32.ChecksumIEEE(l.Entry), EndedAt: m.EndedAt}
	l.Entry = nil
	return u
}

func (s *shared) touched(id string) {
	s.tell(id, update{})
	s.hear(id, nil)
}

// hearStart follows a new match if anyone here is in its room.
func (s *shared) hearStart(data []byte) {
	var begun start
	if json.Unmarshal(data, &begun) == nil && s.Watched(begun.RoomCode, begun.ID) {
		s.crew.start(func() {
			_, err := s.locked(s.crew.ctx, begun.ID, func(sl *slot) error {
				sl.usedAt = time.Now()
				s.publish(sl.match, Started, "")
				return nil
			})
			s.missed(err)
		})
	}
}

// hear brings a match up to an update, or with none up to the database.
func (s *shared) hear(id string, data []byte) {
	if s.unfollow(id) {
		return
	}
	ctx := context.Background()
	_, err := s.locked(ctx, id, func(sl *slot) error {
		if !s.takeIn(sl.match, data) {
			if err := s.check(ctx, sl); err != nil {
				return err
			}
		}
		s.attend(sl.match)
		return nil
	})
	s.missed(err)
}

// missed has the node look again at what it has failed to follow.
func (s *shared) missed(err error) {
	if err == nil || s.crew.ctx.Err() != nil {
		return
	}
	if s.node.Missed(); !passing(err) {
		s.log.Error("cannot follow a match", "err", err)
	}
}

// passing reports whether an error is due to an outage, which the node has logged once already.
func passing(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || errors.Is(err, errUnreachable)
}

// takeIn applies an update, and reports whether the match is now at least that far.
// If not, the match must be checked before it is used.
func (s *shared) takeIn(m *match, data []byte) bool {
	var u update
	t := s.tie(m.ID)
	switch err := json.Unmarshal(data, &u); {
	case err != nil || u.Fence == 0:
		return false
	case u.Fence <= t.fence.Load():
		return true
	case u.Fence > t.fence.Load()+1 || s.owns(m):
		return false
	case !u.Quiet && !m.repeat(u):
		return false
	}
	t.owner = u.Owner
	if t.reach(u.Fence, m); !u.Quiet {
		s.publish(m, Advanced, "")
	}
	return true
}

// repeat makes an owner's move on a replica. If it reports false, the replica is spoilt.
func (m *match) repeat(u update) bool {
	if u.Move == nil || u.Line == nil || m.state == nil || u.Line.Number != len(m.lines) {
		return false
	}
	if _, err := m.advance(*u.Move, u.Line.line()); err != nil {
		return false
	}
	l, err := m.latest()
	same := err == nil && crc32.ChecksumIEEE(l.Entry) == u.Checksum && m.Over() == (u.EndedAt != 0)
	m.EndedAt = u.EndedAt
	return same
}

// run goes on hearing and answering after ctx is done, for as long as the node has its matches.
func (s *shared) run(ctx context.Context) {
	s.node.Answer(subjectOrder, s.obey)
	s.node.Listen(subjectStarted, s.hearStart)
	s.node.OnGap(func() { s.missed(s.checkAll(ctx)) })
	s.every(ctx, s.node.Lease()/2, s.checkAll)
}

// checkAll finds the matches whose latest update has been lost, and lets go of those
// that nobody here needs.
func (s *shared) checkAll(ctx context.Context) error {
	s.clock.align()
	s.mu.Lock()
	ties := maps.Clone(s.ties)
	s.mu.Unlock()
	maps.DeleteFunc(ties, func(id string, t *tie) bool { return (t.over.Load() || !s.loaded(id)) && s.unfollow(id) })
	if len(ties) == 0 || ctx.Err() != nil {
		return nil
	}
	type row struct {
		id    string
		fence int64
	}
	rows, err := store.Select(ctx, s.db, func(r *row) []any { return []any{&r.id, &r.fence} },
		`SELECT match_id, fence FROM match_owners WHERE match_id = ANY ($1::text[])`, slices.Collect(maps.Keys(ties)))
	if err != nil && ctx.Err() == nil {
		return err
	}
	var checking errgroup.Group
	checking.SetLimit(checkedAtOnce)
	for _, r := range rows {
		if r.fence > ties[r.id].fence.Load() {
			checking.Go(func() error { s.hear(r.id, message(update{Fence: r.fence})); return nil })
		}
	}
	return checking.Wait()
}
