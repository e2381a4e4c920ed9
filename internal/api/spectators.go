package api

import (
	"context"

	"github.com/baize-games/baize/internal/hub"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/internal/room"
)

// maxWatching bounds a room's spectators, each of whom is told when another comes or goes.
const maxWatching = 100

var errCrowded = refusal.New(refusal.Conflict, "too_many_spectators", "This room has as many spectators as it can take.")

// Invitation is a room as someone who follows its link finds it.
type Invitation struct {
	Room      Room `json:"room"`
	Removed   bool `json:"removed" doc:"The host has removed the caller, who can neither join nor watch"`
	Spectator bool `json:"spectator" doc:"The caller has been let in to watch"`
}

type watchForm struct {
	Code     string `json:"code" minLength:"1"`
	Password string `json:"password,omitempty"`
}

func (a *API) spectatorRoutes() {
	route(a, endpoint{pattern: "GET /room/invitation", id: "invitation", summary: "Look at a room before entering it", public: true}, a.invitation)
	route(a, endpoint{pattern: "POST /room/watch", id: "watchRoom", summary: "Be let in to a room as a spectator"}, a.watchRoom)
}

func (a *API) invitation(c *call, in *byCode) (invitation Invitation, err error) {
	r, err := a.findRoom(c, in.Code)
	if err != nil {
		return Invitation{}, err
	}
	invitation.Room = a.wireRoom(r)
	if invitation.Removed, err = a.Rooms.Removed(c, r, c.User.ID); err == nil {
		invitation.Spectator, err = a.Rooms.Spectator(c, c.User.ID, r.Code)
	}
	return invitation, err
}

func (a *API) watchRoom(c *call, in *body[watchForm]) (Room, error) {
	r, err := a.findRoom(c, in.Body.Code)
	if err != nil {
		return Room{}, err
	}
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	if err := a.checkStandingRoom(r.Code, c.User.ID); err != nil {
		return Room{}, err
	}
	return a.roomResult(guess(a.passwordCharges(c, r), func() (room.Room, error) {
		return r, a.Rooms.Watch(c, c.User.ID, r, in.Body.Password)
	}))
}

// mayWatch reports whether a user with no seat in a match may have its public view.
func (a *API) mayWatch(ctx context.Context, matchID, userID string) (bool, error) {
	return a.Rooms.Watches(ctx, userID, matchID)
}

// subscribeSpectator is the rest of subscribeRoom for someone who is not a member.
// Spectators have a topic of their own, to which nothing but the room and the public
// view is ever sent.
func (a *API) subscribeSpectator(ctx context.Context, c *hub.Conn, code string) error {
	switch admitted, err := a.Rooms.Spectator(ctx, c.User, code); {
	case err != nil:
		return err
	case !admitted:
		return room.ErrNotMember
	}
	r, err := a.Rooms.Find(ctx, code)
	if err != nil {
		return err
	}
	if err := a.checkStandingRoom(code, c.User); err != nil {
		return err
	}
	others, arriving := append(a.hub.Subscribers(roomTopic(code)), a.hub.Subscribers(watchTopic(code))...), !a.watchers(code)[c.User]
	if arriving {
		if err := pay(charge{a.limits.visits, c.User}); err != nil {
			return err
		}
	}
	c.Subscribe(watchTopic(code))
	if arriving {
		a.hub.Send(others, "room.updated", roomUpdated{a.wireRoom(r)})
	}
	return a.greet(c, r, nil, func(show func(match.View)) error { return a.Matches.Spectate(ctx, r.MatchID, show) })
}

func (a *API) stopWatching(c *hub.Conn, code string) {
	if c.Follows(watchTopic(code)) {
		c.Unsubscribe(watchTopic(code))
		a.publishRoom(code)
	}
}

// dismissSpectator ends a connection's watching if the room, which is the zero Room
// once it has closed, no longer allows it. It reports whether it did.
func (a *API) dismissSpectator(c *hub.Conn, code string, r room.Room) bool {
	var reason string
	switch {
	case r.ID == "":
		reason = "closed"
	case r.Has(c.User):
		reason = "seated"
	default:
		// The room's setting is not enough: it may have been turned off and on again.
		if admitted, _ := a.Rooms.Spectator(context.Background(), c.User, code); admitted {
			return false
		}
		reason = "no_spectators"
	}
	c.Unsubscribe(watchTopic(code))
	c.Send("room.dismissed", roomDismissed{code, reason})
	return true
}

// checkStandingRoom refuses one spectator too many.
func (a *API) checkStandingRoom(code, userID string) error {
	if users := a.watchers(code); len(users) >= maxWatching && !users[userID] {
		return errCrowded
	}
	return nil
}

// watchers returns the set of people who are watching a room now.
func (a *API) watchers(code string) map[string]bool {
	users := map[string]bool{}
	for _, c := range a.hub.Subscribers(watchTopic(code)) {
		users[c.User] = true
	}
	return users
}
