package api

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/room"
)

const (
	// pollGrace is how long a request counts as a sign of life.
	pollGrace = 10 * time.Second
	// presenceLag is ample for the news of an arrival to reach other nodes, even without NATS.
	presenceLag = 3 * time.Second
)

// presence knows who is there, on any node. It is the hub's Register.
type presence struct {
	conns *cluster.Roster // by user
	// polling has those with no connection who have lately asked about a room or a match.
	polling *cluster.Roster
	// onChange hears of those who come or go on other nodes, or by falling silent.
	onChange func(userID string)

	mu     sync.Mutex
	expiry map[string]*time.Timer // of this node's entries in polling
}

func newPresence(node *cluster.Node, onChange func(userID string)) *presence {
	p := &presence{onChange: onChange, expiry: map[string]*time.Timer{}}
	turned := func(userID string, before, after int) {
		if before == 0 || after == 0 {
			onChange(userID)
		}
	}
	p.polling = node.Roster("polling", turned)
	p.conns = node.Roster("connections", func(userID string, before, after int) {
		if after > 0 {
			p.forget(userID)
		}
		turned(userID, before, after)
	})
	return p
}

func (p *presence) Admit(ctx context.Context, userID string, limit int) (bool, error) {
	err := p.conns.Admit(ctx, userID, "", limit)
	if errors.Is(err, cluster.ErrFull) {
		return false, nil
	}
	return err == nil, err
}

func (p *presence) Leave(userID string) { p.conns.Leave(userID, "") }

// note takes a request as a sign of life, unless there is a connection to go by.
func (p *presence) note(userID string) {
	if p.conns.Count(userID) > 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	timer := p.expiry[userID]
	if timer == nil {
		p.polling.Enter(userID, "")
	} else if timer.Stop() {
		timer.Reset(pollGrace)
		return
	}
	timer = time.AfterFunc(pollGrace, func() {
		p.mu.Lock()
		expired := p.expiry[userID] == timer && p.drop(userID)
		p.mu.Unlock()
		if expired && p.polling.Count(userID) == 0 {
			p.onChange(userID)
		}
	})
	p.expiry[userID] = timer
}

// forget lets a new connection speak for a user, and reports whether they were polling this node.
func (p *presence) forget(userID string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.drop(userID)
}

// drop is forget for a caller that holds mu.
func (p *presence) drop(userID string) bool {
	timer := p.expiry[userID]
	if timer != nil {
		timer.Stop()
		delete(p.expiry, userID)
		p.polling.Leave(userID, "")
	}
	return timer != nil
}

func (a *API) online(userID string) bool {
	return a.presence.conns.Count(userID) > 0 || a.presence.polling.Count(userID) > 0
}

// noticed takes a request as a sign that a user is there.
func (a *API) noticed(ctx context.Context, userID string) {
	was := a.online(userID)
	a.presence.note(userID)
	if !was {
		a.showPresence(ctx, userID)
	}
}

// closed marks a user as away when their last connection goes, and no sooner: a
// reloaded page connects before its old connection is known to be dead.
func (a *API) closed(c *hub.Conn) {
	if link, ok := c.Data.(*twinLink); ok {
		link.closed()
		return
	}
	if a.closing.Load() {
		return
	}
	a.leaveWorld(c)
	for _, topic := range c.Topics() {
		if code, watched := strings.CutPrefix(topic, watchTopic("")); watched {
			a.stopWatching(c, code)
		}
	}
	if !a.online(c.User) {
		a.showPresence(context.Background(), c.User)
	}
}

// showPresence tells this node's part of a user's room or match that the user has come
// or gone. If that fails, they learn of it with the next change.
func (a *API) showPresence(ctx context.Context, userID string) {
	switch r, err := a.Rooms.Of(ctx, userID); {
	case err != nil:
	case !r.Playing:
		a.showRoom(r.Code)
	case a.followed(r.Code) || slices.ContainsFunc(r.Members, func(m room.Member) bool { return m.ID != userID && a.hub.Connected(m.ID) }):
		_ = a.Matches.Repeat(ctx, r.MatchID, userID)
	}
}
