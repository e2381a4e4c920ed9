package match

import "github.com/baize-games/baize/engine"

// News is what a Change is about.
type News int

// The kinds of news.
const (
	Started  News = iota // the match has begun
	Advanced             // a move was made or taken back, or the match ended
	Repeated             // no move was made, but something about a player or a request changed
)

// A Change tells of a match that has something to show its players. Its methods, and what
// they return, may be used only until OnChange returns.
type Change struct {
	News     News
	ID       string
	RoomCode string
	Sender   any // of the [Command] that it tells of, if any

	leaveOut string
	service  *Service
	match    *match
}

// Audience yields the users to tell.
func (c *Change) Audience(yield func(userID string) bool) {
	for i := range c.match.Seats {
		if id := c.match.Seats[i].UserID; id != c.leaveOut && !yield(id) {
			return
		}
	}
}

// View returns what a player or [Anyone] sees, or false if there is nothing to show them.
func (c *Change) View(userID string) (View, bool) {
	seat, admitted := c.match.viewer(userID)
	if !admitted {
		return View{}, false
	}
	view, err := c.service.view(c.match, seat)
	return view, err == nil || userID == Anyone // a match that cannot load still has its record
}

// Progress is what one move has changed for a viewer.
type Progress struct {
	engine.Difference
	Version  int
	Now      int64
	Step     Step
	Prompts  []Prompt
	TakeBack TakeBack
	Seats    []Seat
	Faces    []engine.Face
}

// Progress sets p, whose memory it reuses, to how a player's view, or [Anyone]'s, differs from
// the one that was last given out. It reports false if there is more to tell than one move.
func (c *Change) Progress(userID string, p *Progress) bool {
	m := c.match
	viewer, admitted := m.viewer(userID)
	if !admitted || c.News != Advanced || m.Over() || m.state == nil {
		return false
	}
	// A move that timed out can hand a seat to a bot. A take-back has no followers.
	f, latest := m.follower(viewer), len(m.lines)-1
	if f.lines == 0 || f.lines != latest || m.lines[latest].timedOut {
		return false
	}
	f.lines++
	p.Difference, p.Version, p.Step, p.TakeBack = f.LookAgain(m.state), m.version(), m.step(viewer, latest), m.takeBack(viewer)
	p.Prompts, p.Seats, p.Faces = m.appendPrompts(p.Prompts[:0], viewer), m.Seats, m.game.Engine.Faces()
	p.Now = c.service.timeAt(m, p.Prompts)
	return true
}

// A follower is how far a viewer has been shown a match.
type follower struct {
	engine.Sight
	lines int // 0 until they have had a view
}

func (m *match) follower(viewer engine.Seat) *follower {
	if m.followers == nil {
		m.followers = make([]follower, len(m.Seats)+1)
	}
	if viewer == engine.Spectator {
		return &m.followers[len(m.Seats)]
	}
	return &m.followers[viewer]
}

// follow notes that a viewer has been shown the match as it is.
func (m *match) follow(viewer engine.Seat) {
	f := m.follower(viewer)
	f.Look(m.state, viewer)
	f.lines = len(m.lines)
}

// viewer returns a user's seat, or a spectator's for [Anyone].
func (m *match) viewer(userID string) (engine.Seat, bool) {
	if userID == Anyone {
		return engine.Spectator, true
	}
	return m.SeatOf(userID)
}

// publish tells all of a match's players, but for the user to leave out, if any.
func (s *Service) publish(m *match, news News, leaveOut string) {
	if news != Repeated && m.Over() {
		m.endAnnounced = true
	}
	change := Change{news, m.ID, m.RoomCode, m.sender, leaveOut, s, m}
	if m.state == nil {
		s.OnChange(change)
		return
	}
	m.state.Glimpse(func() { s.OnChange(change) })
}
