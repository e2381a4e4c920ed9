package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/store"
	"github.com/baize-games/baize/internal/twin"
	"github.com/baize-games/baize/internal/twin/paper"
)

// Each twin has room for so many watchers, and for a few facilitators more.
const (
	maxTwinWatchers     = 200
	maxTwinFacilitators = 20
)

// A twinLink is the data of a connection to a twin, which is nobody's account's.
//
// Its commands are answered in order, each by a goroutine that waits for the one before. The
// socket is read meanwhile, since a browser would otherwise queue without end and not know it.
type twinLink struct {
	pass    twin.Pass
	charges []charge     // for each of its commands
	version atomic.Int64 // the latest that it has been told of
	pending atomic.Int32
	last    chan struct{} // closed once every command so far has been answered
}

func twinTopic(id string) string { return "twin " + id }

// forTwinCommand returns the charges for a command. A facilitator's address pays as well as
// the twin, since anyone can open more twins.
func (l limits) forTwinCommand(pass twin.Pass, address string) []charge {
	if !pass.Facilitator {
		return []charge{{l.heavyWork, "watcher " + address}}
	}
	return []charge{{l.heavyWork, twinTopic(pass.ID)}, {l.twinCommands, "commands " + address}}
}

// identifyTwin admits a connection by the keys in its query.
func (a *API) identifyTwin(r *http.Request, id, token string) (hub.Identity, error) {
	visitor := &call{Context: r.Context(), r: r, proxied: a.proxied}
	pass, err := a.admit(visitor, id, token)
	if err != nil {
		f := a.explain("connect", err)
		return hub.Identity{}, &hub.Error{Code: f.Code, Message: f.Message}
	}
	link := &twinLink{pass: pass, charges: a.limits.forTwinCommand(pass, visitor.address()), last: make(chan struct{})}
	close(link.last)
	room := maxTwinWatchers
	if pass.Facilitator {
		room += maxTwinFacilitators
	}
	if len(a.hub.Subscribers(twinTopic(id))) >= room {
		return hub.Identity{}, &hub.Error{Code: http.StatusTooManyRequests, Message: "Too many are watching this session."}
	}
	return hub.Identity{Data: link, Unfiltered: true}, nil
}

func (a *API) twinConnected(ctx context.Context, c *hub.Conn, link *twinLink, query url.Values) {
	since, _ := strconv.Atoi(query.Get("since")) // anything else asks for every event
	err := a.Twins.Sync(ctx, link.pass, since, func(s twin.Sync) {
		link.version.Store(int64(s.Version))
		c.Subscribe(twinTopic(link.pass.ID))
		c.SendFlat(s.Type, s)
	})
	if why, unusable := errors.AsType[*paper.Refusal](err); unusable {
		c.SendFlat(twin.Rejection, link.rejection(nil, why))
	} else if err != nil {
		f := a.explain("connect", err)
		c.Close(&hub.Error{Code: f.Code, Message: f.Message})
	}
}

// rejection is for a message that does not get as far as the twin.
func (l *twinLink) rejection(message []byte, why *paper.Refusal) twin.Reply {
	return twin.Rejected(message, int(l.version.Load()), why)
}

func (a *API) twinReceived(ctx context.Context, c *hub.Conn, link *twinLink, message []byte) {
	if link.pending.Add(1) > twin.MaxPending {
		link.answer(c, link.rejection(message, twin.ErrTooManyPending))
		return
	}
	if len(message) > twin.MaxMessageBytes { // it may be as large as the hub allows, and so must not wait
		a.twinCommand(ctx, c, link, message)
		return
	}
	earlier, answered := link.last, make(chan struct{})
	link.last = answered
	go func() {
		defer close(answered)
		<-earlier
		a.twinCommand(ctx, c, link, message)
	}()
}

// answer frees a command's place before it replies, so that a client which keeps to the limit
// never finds it taken.
func (l *twinLink) answer(c *hub.Conn, reply twin.Reply) {
	l.pending.Add(-1)
	c.SendFlat(reply.Type, reply)
}

func (a *API) twinCommand(ctx context.Context, c *hub.Conn, link *twinLink, message []byte) {
	if pay(link.charges...) != nil {
		link.answer(c, link.rejection(message, twin.ErrRateLimited))
		return
	}
	topic := twinTopic(link.pass.ID)
	err := a.Twins.Submit(ctx, link.pass, message, func(reply twin.Reply, isNew bool) {
		if link.answer(c, reply); !isNew {
			return
		}
		link.version.Store(int64(reply.Version))
		others := slices.DeleteFunc(a.hub.Subscribers(topic), func(other *hub.Conn) bool { return other == c })
		for _, other := range others {
			other.Data.(*twinLink).version.Store(int64(reply.Version))
		}
		reply.Type = twin.News
		a.hub.SendFlat(others, reply.Type, reply)
	})
	if err == nil {
		return
	}
	// The event may have been stored, and nobody told. Connecting again brings each up to date.
	f := a.explain("twin command", err)
	link.answer(c, link.rejection(message, twin.ErrResend))
	for _, other := range a.hub.Subscribers(topic) {
		if other != c && errors.Is(err, store.ErrUncertain) {
			other.Close(&hub.Error{Code: f.Code, Message: "Connect again to catch up."})
		}
	}
}
