package match

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/store"
)

var (
	errUnreachable = refusal.New(refusal.Unavailable, "resend", "The server cannot reach this match just now. Send that again.")
	// errElsewhere stops a command on a node that does not own its match.
	errElsewhere = refusal.New(refusal.Unavailable, "resend", "This match is moving to another server. Send that again.")
	// errFenced refuses a commit from a copy of a match that is not the latest. Nothing was stored.
	errFenced = errors.New("the match has been taken or changed by another node")
)

// shared is the custody of a node on PostgreSQL.
//
// One node owns each match. It alone judges, commits, fires deadlines and runs bots. The
// others send it their commands, and keep a replica for their own players to look at.
//
// The fence in a match's row rises whenever the match is taken or changed, and a commit
// goes through only if it names the present one. So the fence both keeps out a stale owner
// and tells a replica whether it is behind.
type shared struct {
	*Service
	node     *cluster.Node
	appender appender

	mu   sync.Mutex
	ties map[string]*tie
}

// A tie is what a node knows of a match that it follows. It outlasts the match's stay in
// memory for as long as anyone here is waiting to hear of it. The match's lock guards all but what is atomic.
type tie struct {
	fence       atomic.Int64 // of the copy that was last here
	version     int          // likewise
	over        atomic.Bool
	roomCode    string
	owner       string // empty if it has none alive
	term        int64  // of this node, when it loaded the match
	told        []byte // the owner's latest update
	stopHearing func()
}

func (t *tie) reach(fence int64, m *match) {
	t.fence.Store(fence)
	t.over.Store(m.Over())
	t.version, t.roomCode = m.version(), m.RoomCode
}

// A claim is a match's row in match_owners. The zero claim is that of a match with none.
type claim struct {
	fence int64
	owner string // empty if it has none alive
}

const (
	claimColumns = `COALESCE(fence, 0), COALESCE((SELECT nodes.id FROM nodes WHERE nodes.id = node_id), '')`
	withClaim    = ` LEFT JOIN match_owners ON match_owners.match_id = matches.id`
)

func (s *shared) tie(id string) *tie {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ties[id]
}

func (s *shared) follows(id string) bool { return s.tie(id) != nil }

func (s *shared) owns(m *match) bool { return s.tie(m.ID).owner == s.node.ID() }

func (s *shared) open(ctx context.Context, id string, sl *slot) error {
	term, held := s.node.AwaitTerm()
	if !held || sl.match != nil && s.tie(id).term != term {
		sl.drop()
	}
	switch {
	case !held:
		return errUnreachable
	case sl.match == nil:
		return s.reload(ctx, id, sl)
	}
	return nil
}

// refresh takes an owner's word for it while its lease lasts, as no other node can
// have taken the match. A finished match is anyone's.
func (s *shared) refresh(ctx context.Context, sl *slot) error {
	if s.owns(sl.match) && !sl.match.Over() {
		return nil
	}
	return s.check(ctx, sl)
}

// check asks the database whether an open match is the latest, and loads it again if not.
// It takes a running match that has lost its owner.
func (s *shared) check(ctx context.Context, sl *slot) error {
	m, t := sl.match, s.tie(sl.match.ID)
	var c claim
	if err := s.db.QueryRowContext(ctx, `SELECT `+claimColumns+` FROM match_owners WHERE match_id = $1`, m.ID).Scan(&c.fence, &c.owner); err != nil {
		return err
	}
	if c.fence == t.fence.Load() && (c.owner != "" || m.Over()) {
		t.owner = c.owner
		return nil
	}
	return s.reload(ctx, m.ID, sl)
}

// reload replaces whatever a slot has with what is stored, and shows any news to the players here.
func (s *shared) reload(ctx context.Context, id string, sl *slot) error {
	term, _ := s.node.Term()
	// A match that is not in memory may have been dropped with a commit still on its way.
	// Taking it anew keeps that from landing later.
	took, err := s.take(ctx, id, sl.match == nil)
	if sl.drop(); err != nil {
		return err
	}
	t := s.tie(id)
	followed := t != nil
	if !followed {
		// Only an id of our own making is fit for a subject.
		if found, err := store.Exists(ctx, s.db, `SELECT 1 FROM match_owners WHERE match_id = $1`, id); !found {
			return cmp.Or(err, error(errUnknown))
		}
		t = s.follow(id)
	}
	m, c, err := s.load(ctx, id)
	if err != nil {
		return err
	}
	advanced, changed := m.version() != t.version, c.fence != t.fence.Load()+took
	sl.match, t.owner, t.term, t.told = m, c.owner, term, nil
	t.reach(c.fence, m)
	switch {
	case !followed:
	case advanced:
		s.publish(m, Advanced, "")
	case changed:
		s.publish(m, Repeated, "")
	}
	if followed && advanced && m.Over() && s.owns(m) { // by a commit that seemed to fail
		s.crew.start(func() { s.OnEnd(m.RoomCode) })
	}
	if took > 0 {
		s.tell(id, update{Fence: c.fence, Owner: c.owner, Quiet: true})
	}
	return nil
}

// take makes this node the owner of a running match that has none or, if anew, has this one.
// It returns by how much that has raised the fence. A match from a data folder gets its row here.
func (s *shared) take(ctx context.Context, id string, anew bool) (int64, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
	defer cancel()
	// The subquery sees the row as it was judged, so of two nodes that try at once, one gets it.
	result, err := s.db.Direct().ExecContext(ctx, `
		INSERT INTO match_owners (match_id, node_id, fence)
		SELECT id, $2, 1 FROM matches`+withClaim+`
		WHERE id = $1 AND NOT facilitated AND (fence IS NULL OR ending = '' AND ($3 AND node_id = $2 OR `+orphaned+`))
		ON CONFLICT (match_id) DO UPDATE SET node_id = $2, fence = match_owners.fence + 1
		WHERE match_owners.fence = (SELECT fence FROM match_owners seen WHERE seen.match_id = $1)
			OR match_owners.node_id = $2`, id, s.node.ID(), anew)
	if err != nil {
		return 0, silence(err)
	}
	return result.RowsAffected()
}

// orphaned is a condition on matches withClaim.
const orphaned = `NOT EXISTS (SELECT 1 FROM nodes WHERE nodes.id = node_id)`

// follow begins to hear of a match, which must be loaded after that for nothing to be missed.
func (s *shared) follow(id string) *tie {
	t := &tie{stopHearing: s.node.Listen(subjectOf(id), func(data []byte) { s.hear(id, data) })}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ties[id] = t
	return t
}

// unfollow stops hearing of a match that has left memory, unless someone is waiting to,
// and of one that is over, once its players have had their last look.
// It reports whether the match is no longer followed.
func (s *shared) unfollow(id string) bool {
	sl := s.lock(id)
	defer s.release(id, sl)
	t := s.tie(id)
	switch {
	case t == nil:
		return true
	case t.over.Load() && time.Since(sl.usedAt) > s.node.Lease():
		sl.drop()
	case sl.match != nil || s.Watched(t.roomCode, id):
		return false
	}
	t.stopHearing()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.ties, id)
	return true
}
