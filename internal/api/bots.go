package api

import (
	"cmp"

	"github.com/baize-games/baize/internal/match"
)

// BotForm is part of every request that seats bots. It is exported because huma
// passes over embedded fields that are not.
type BotForm struct {
	Strength match.Level `json:"strength,omitempty" enum:"easy,medium,hard" doc:"By default, medium"`
}

func (f BotForm) level() match.Level { return cmp.Or(f.Strength, match.Medium) }

type (
	addBotsForm struct {
		BotForm
		Fill bool `json:"fill,omitempty" doc:"Seats one in every free seat"`
	}
	playNowForm struct {
		RoomForm
		BotForm
	}
)

func (a *API) botRoutes() {
	route(a, endpoint{pattern: "POST /room/current/bots", id: "addBots", summary: "Seat a bot, or fill the room with them"}, a.addBots)
	route(a, endpoint{pattern: "DELETE /room/current/bots/{id}", id: "removeBot", summary: "Free a bot's seat"}, a.removeBot)
	route(a, endpoint{pattern: "POST /room/play-now", id: "playNow", summary: "Open a room, fill it with bots and start its match"}, a.playNow)
	routeWritten(a, endpoint{pattern: "POST /games/{sessionId}/return", id: "returnToMatch", summary: "Take the caller's seat back from a bot"}, a.returnToMatch)
}

func (a *API) addBots(c *call, in *body[*addBotsForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	form := cmp.Or(in.Body, &addBotsForm{})
	return a.roomResult(a.Rooms.AddBots(c, c.User.ID, form.level(), form.Fill))
}

func (a *API) removeBot(c *call, in *byID) (Room, error) {
	return a.roomResult(a.Rooms.RemoveBot(c, c.User.ID, in.ID))
}

func (a *API) playNow(c *call, in *body[playNowForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	return a.roomResult(a.Rooms.PlayNow(c, c.User, in.Body.settings(), in.Body.level()))
}

func (a *API) returnToMatch(c *call, in *bySession) (snapshot Written[Snapshot], err error) {
	a.noticed(c, c.User.ID)
	err = a.Matches.Return(c, in.SessionID, c.User.ID, func(v match.View) { snapshot = a.snapshot(v) })
	return snapshot, err
}
