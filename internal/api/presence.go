package api

import (
	"context"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/baize-games/baize/internal/hub"
)

// pollGrace is how long a request counts as a sign of life.
const pollGrace = 10 * time.Second

// presence remembers who has lately asked about a match, for the clients that
// poll and so have no connection to show that they are there.
type presence struct {
	mu    sync.Mutex
	seen  map[string]time.Time
	swept time.Time
}

func (p *presence) note(userID string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(p.swept) > pollGrace {
		maps.DeleteFunc(p.seen, func(_ string, t time.Time) bool { return now.Sub(t) > pollGrace })
		p.swept = now
	}
	p.seen[userID] = now
}

func (p *presence) forget(userID string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.seen, userID)
}

func (p *presence) recent(userID string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Since(p.seen[userID]) <= pollGrace
}

func (a *API) online(userID string) bool { return a.hub.Connected(userID) || a.presence.recent(userID) }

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
		<-link.last // so that a stopping server waits for its commands
		return
	}
	if a.closing.Load() {
		return
	}
	a.leaveWorld(c)
	for _, topic := range c.Topics() {
		if code, watched := strings.CutPrefix(topic, watchTopic("")); watched {
			a.publishRoom(code)
		}
	}
	if !a.hub.Connected(c.User) {
		a.presence.forget(c.User)
		a.showPresence(context.Background(), c.User)
	}
}

// showPresence tells the others in a user's room or match that the user has come
// or gone. If that fails, they learn of it with the next change.
func (a *API) showPresence(ctx context.Context, userID string) {
	switch r, err := a.Rooms.Of(ctx, userID); {
	case err != nil:
	case r.Playing:
		_ = a.Matches.Repeat(ctx, r.MatchID, userID)
	default:
		a.publishRoom(r.Code)
	}
}
