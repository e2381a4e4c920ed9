package api

import (
	"context"
	"errors"

	"github.com/baize-games/baize/internal/cluster"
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
	return a.roomResult(a.guess(c, a.passwordCharges(c, r), func() (room.Room, error) {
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
	if !c.Follows(watchTopic(code)) {
		if err := a.startWatching(ctx, c, r); err != nil {
			return err
		}
	}
	if r, err = a.withLatestMatch(ctx, r); err != nil {
		return err
	}
	return a.greetSpectator(ctx, c, r)
}

// startWatching gives a connection a place among a room's spectators, which it keeps for as
// long as it follows their topic. The caller has the room's turn.
func (a *API) startWatching(ctx context.Context, c *hub.Conn, r room.Room) error {
	if err := a.checkStandingRoom(r.Code, c.User); err != nil {
		return err
	}
	arriving := !a.spectators.Has(r.Code, c.User)
	if arriving {
		if err := pay(charge{a.limits.visits, c.User}); err != nil {
			return err
		}
	}
	if err := a.spectators.Admit(ctx, r.Code, c.User, maxWatching); errors.Is(err, cluster.ErrFull) {
		return errCrowded
	} else if err != nil {
		return err
	}
	others := append(a.hub.Subscribers(roomTopic(r.Code)), a.hub.Subscribers(watchTopic(r.Code))...)
	if c.Subscribe(watchTopic(r.Code)); !c.Follows(watchTopic(r.Code)) { // it has closed meanwhile
		a.spectators.Leave(r.Code, c.User)
	} else if arriving {
		a.updateRoom(r, others)
	}
	return nil
}

func (a *API) greetSpectator(ctx context.Context, c *hub.Conn, r room.Room) error {
	return a.greet(c, r, nil, func(show func(match.View)) error { return a.Matches.Spectate(ctx, r.MatchID, show) })
}

func (a *API) stopWatching(c *hub.Conn, code string) {
	unlock := a.roomTurn.lock(code)
	watched := a.vacate(c, code)
	unlock()
	if watched {
		a.showRoom(code)
	}
}

// vacate takes away a connection's place among a room's spectators, and reports whether it
// had one. The caller has the room's turn.
func (a *API) vacate(c *hub.Conn, code string) bool {
	if !c.Follows(watchTopic(code)) {
		return false
	}
	c.Unsubscribe(watchTopic(code))
	a.spectators.Leave(code, c.User)
	return true
}

// dismissSpectators ends the watching that a room, which is the zero Room once it has
// closed, no longer allows. It returns the connections that stay.
func (a *API) dismissSpectators(ctx context.Context, conns []*hub.Conn, code string, r room.Room) (staying []*hub.Conn, err error) {
	for _, c := range conns {
		reason := "no_spectators"
		if r.ID == "" {
			reason = "closed"
		} else if r.Has(c.User) {
			reason = "seated"
		} else if admitted, err := a.Rooms.Spectator(ctx, c.User, code); err != nil {
			return nil, err
		} else if admitted { // the room's setting is not enough: it may have been turned off and on again
			staying = append(staying, c)
			continue
		}
		a.vacate(c, code)
		c.Send("room.dismissed", roomDismissed{code, reason})
	}
	return staying, nil
}

// checkStandingRoom refuses one spectator too many, as far as this node knows.
func (a *API) checkStandingRoom(code, userID string) error {
	if a.spectators.Count(code) >= maxWatching && !a.spectators.Has(code, userID) {
		return errCrowded
	}
	return nil
}
