package api

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/world"
)

// worldEventTypes are those that a connection may subscribe to.
var worldEventTypes = slices.Concat(world.EventTypes, world.ExtraEventTypes)

// worldLive is what the world's transport keeps in memory.
type worldLive struct {
	*crowd
	limits worldLimits
}

func (a *API) listenToWorld() {
	a.live.crowd = newCrowd(a.hub, a.Node)
	if a.limits != (limits{}) {
		a.live.limits = defaultWorldLimits()
	}
	a.World.Crowd = a.live.crowd
	a.World.OnEvent = a.live.send
	a.World.OnArrival = func(arrival world.Arrival) {
		for _, c := range a.hub.Conns(arrival.UserID) {
			a.live.settle(c, arrival.Who, true)
		}
	}
	a.World.Listen(context.Background())
}

// enterWorld lets a connection into the world, unless it is there already.
func (a *API) enterWorld(ctx context.Context, c *hub.Conn) error {
	if !a.live.add(c) { // before looking, so that a character made meanwhile is not missed
		return nil
	}
	who, err := a.World.Who(ctx, c.User)
	if errors.Is(err, world.ErrNoCharacter) {
		return nil
	} else if err != nil {
		a.Node.Missed() // which has the world look again
		return err
	}
	a.live.settle(c, who, false)
	return nil
}

func (a *API) leaveWorld(c *hub.Conn) { a.live.remove(c) }

type (
	statusRequest struct {
		PlayerID int64 `json:"playerId"`
	}
	subscriptions struct {
		Events []string `json:"events"`
	}
)

// worldMessage answers m if it is one of the world's. A connection that was opened
// for a room or a match enters the world with the first of those.
func (a *API) worldMessage(ctx context.Context, c *hub.Conn, m hub.Message) (handled bool, err error) {
	if !slices.Contains([]string{"chat", "status_request", "subscribe", "unsubscribe"}, m.Type) {
		return false, nil
	}
	if err := a.enterWorld(ctx, c); err != nil {
		return true, err
	}
	switch m.Type {
	case "chat":
		return true, withData(m, "a string as its content and a whole number as any toPlayerId", func(f worldChatForm) error {
			_, err := a.sayInWorld(ctx, c.User, f)
			return err
		})
	case "status_request":
		return true, withData(m, "a whole number as its playerId", func(r statusRequest) error { return a.sendStatus(ctx, c, r.PlayerID) })
	default:
		return true, withData(m, "a list of strings as its events", func(s subscriptions) error { return a.subscribeWorld(c, s.Events, m.Type == "subscribe") })
	}
}

// withData decodes a message's data, which may be absent, for handle.
func withData[T any](m hub.Message, shape string, handle func(T) error) error {
	var data T
	if m.Data != nil && json.Unmarshal(m.Data, &data) != nil {
		return refusal.New(refusal.Malformed, "malformed", "The data of %s must be an object with %s.", m.Type, shape)
	}
	return handle(data)
}

// sendStatus takes 0 for the connection's own character.
func (a *API) sendStatus(ctx context.Context, c *hub.Conn, id int64) error {
	own, err := a.World.Own(ctx, c.User)
	var status any = own
	if id != 0 && (errors.Is(err, world.ErrNoCharacter) || err == nil && id != own.PlayerID) {
		status, err = a.World.Status(ctx, id)
	}
	if err == nil {
		c.Send("status", status)
	}
	return err
}

func (a *API) subscribeWorld(c *hub.Conn, types []string, add bool) error {
	if types == nil {
		return refusal.New(refusal.Malformed, "malformed", "The data must have a list of events.")
	}
	for _, typ := range types {
		if !slices.Contains(worldEventTypes, typ) {
			return refusal.New(refusal.Malformed, "unknown_event", "There is no event %.64q.", typ)
		}
	}
	c.Send("subscriptions", subscriptions{a.live.subscribe(c, types, add)})
	return nil
}
