package api

import (
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/room"
)

type (
	settingsForm struct {
		PlayerCount *int              `json:"playerCount,omitempty"`
		Options     map[string]string `json:"options,omitempty" doc:"Values for the game's options, by name"`
		RoundTime   *int              `json:"roundTime,omitempty"`
		BotTakeover *bool             `json:"botTakeover,omitempty"`
		Listed      *bool             `json:"listed,omitempty"`
		Spectators  *bool             `json:"spectators,omitempty"`
		Password    *string           `json:"password,omitempty" doc:"Empty for none"`
	}
	silenceForm struct {
		Silenced bool `json:"silenced"`
	}
	silencing struct {
		ID   string `path:"id"`
		Body silenceForm
	}
)

func (a *API) hostRoutes() {
	const member = " /room/current/players/{id}"
	route(a, endpoint{pattern: "GET /room/current/options", id: "roomOptions", summary: "List what can be chosen for the room's game"}, a.roomOptions)
	route(a, endpoint{pattern: "PUT /room/current/settings", id: "amendRoom", summary: "Change the settings that are given"}, a.amendRoom)
	route(a, endpoint{pattern: "DELETE" + member, id: "removePlayer", summary: "Put a person out of the room for good"}, a.removePlayer)
	route(a, endpoint{pattern: "PUT" + member + "/silence", id: "silencePlayer", summary: "Stop a person from chatting, or let them again"}, a.silencePlayer)
}

func (a *API) roomOptions(c *call, _ *none) ([]RuleOption, error) {
	r, err := a.Rooms.Of(c, c.User.ID)
	if err != nil {
		return nil, err
	}
	options, err := a.Rooms.Options(c, r)
	return each(options, func(o engine.Option) RuleOption { return RuleOption{o.Name, o.Label, o.Values, o.Default} }), err
}

func (a *API) amendRoom(c *call, in *body[settingsForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	form := in.Body
	return a.roomResult(a.Rooms.Amend(c, c.User.ID, room.Amendment{
		Seats: form.PlayerCount, Options: form.Options, RoundSeconds: form.RoundTime, Takeover: form.BotTakeover,
		Listed: form.Listed, Spectators: form.Spectators, Password: form.Password,
	}))
}

func (a *API) removePlayer(c *call, in *byID) (Room, error) {
	return a.roomResult(a.Rooms.Remove(c, c.User.ID, in.ID))
}

func (a *API) silencePlayer(c *call, in *silencing) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	return a.roomResult(a.Rooms.Silence(c, c.User.ID, in.ID, in.Body.Silenced))
}
