package api

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/baize-games/baize/internal/cluster"
	"github.com/baize-games/baize/internal/hub"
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
	leave   func()        // gives up what the connection has taken
}

// closed waits for the link's commands, so that a stopping server does too.
func (l *twinLink) closed() {
	<-l.last
	l.leave()
}

// most returns how many connections its twin may have, with this one among them.
func (l *twinLink) most() int {
	if l.pass.Facilitator {
		return maxTwinWatchers + maxTwinFacilitators
	}
	return maxTwinWatchers
}

var errTwinFull = &hub.Error{Code: http.StatusTooManyRequests, Message: "Too many are watching this session."}

func (a *API) listenToTwins() {
	a.twinLinks = a.Node.Roster("twins", nil)
	a.Twins.OnEvent = func(id string, news twin.Reply) { a.publishTwin(id, news, nil) }
}

// publishTwin tells a twin's connections of an event, but for the one that has had its ACK.
func (a *API) publishTwin(id string, news twin.Reply, sender *hub.Conn) {
	conns := a.hub.Subscribers(twinTopic(id))
	for _, c := range conns {
		c.Data.(*twinLink).version.Store(int64(news.Version))
	}
	news.Type = twin.News
	a.hub.SendFlat(slices.DeleteFunc(conns, func(c *hub.Conn) bool { return c == sender }), news.Type, news)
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
	link := &twinLink{pass: pass, charges: a.limits.forTwinCommand(pass, visitor.address()), last: make(chan struct{}), leave: func() {}}
	close(link.last)
	if a.twinLinks.Count(id) >= link.most() { // the place itself is taken once it is sure to be given back
		return hub.Identity{}, errTwinFull
	}
	return hub.Identity{Data: link, Unfiltered: true}, nil
}

func (a *API) twinConnected(ctx context.Context, c *hub.Conn, link *twinLink, query url.Values) {
	id := link.pass.ID
	since, _ := strconv.Atoi(query.Get("since")) // anything else asks for every event
	err := a.twinLinks.Admit(ctx, id, "", link.most())
	if err == nil {
		var stop func()
		stop, err = a.Twins.Follow(ctx, link.pass, since, func(s twin.Sync) {
			link.version.Store(int64(s.Version))
			c.Subscribe(twinTopic(id))
			c.SendFlat(s.Type, s)
		})
		link.leave = func() {
			stop()
			a.twinLinks.Leave(id, "")
		}
	}
	if why, unusable := errors.AsType[*paper.Refusal](err); unusable {
		c.SendFlat(twin.Rejection, link.rejection(nil, why))
	} else if errors.Is(err, cluster.ErrFull) {
		c.Close(errTwinFull)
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
	err := a.Twins.Submit(ctx, link.pass, message, func(reply twin.Reply, isNew bool) {
		if link.answer(c, reply); isNew {
			a.publishTwin(link.pass.ID, reply, c)
		}
	})
	if err != nil {
		_ = a.explain("twin command", err) // to the log
		link.answer(c, link.rejection(message, twin.ErrResend))
	}
}
