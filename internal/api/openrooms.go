package api

import (
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/room"
)

// OpenRoom is a listed room, as anyone may see it.
type OpenRoom struct {
	ID             string         `json:"id"`
	Code           string         `json:"code"`
	HostName       string         `json:"hostName"`
	CurrentPlayers int            `json:"currentPlayers" doc:"Bots included"`
	MaxPlayers     int            `json:"maxPlayers"`
	HasPassword    bool           `json:"hasPassword"`
	Status         string         `json:"status" enum:"waiting,playing"`
	Spectators     bool           `json:"spectators" doc:"People with no seat may watch"`
	RoundTime      int            `json:"roundTime"`
	RuleID         string         `json:"ruleId"`
	RuleName       string         `json:"ruleName"`
	Translations   catalog.Labels `json:"translations"`
}

type quickMatchForm struct {
	RuleID string `json:"ruleId" minLength:"1"`
}

func (a *API) openRoomRoutes() {
	route(a, endpoint{pattern: "GET /room/open", id: "openRooms", summary: "List the open rooms of all games", public: true},
		func(c *call, _ *none) ([]OpenRoom, error) { return a.openRooms(c, "") })
	route(a, endpoint{pattern: "GET /rules/published/{id}/rooms", id: "gameRooms", summary: "List a game's open rooms", public: true}, a.gameRooms)
	route(a, endpoint{pattern: "POST /room/quick-match", id: "quickMatch", summary: "Join the best open room of a game, or open one"}, a.quickMatch)
}

func (a *API) gameRooms(c *call, in *byID) ([]OpenRoom, error) {
	if _, err := a.Games.Hostable(c, c.User.ID, in.ID); err != nil {
		return nil, err
	}
	return a.openRooms(c, in.ID)
}

func (a *API) openRooms(c *call, gameID string) ([]OpenRoom, error) {
	if err := pay(charge{a.limits.roomLists, c.address()}); err != nil {
		return nil, err
	}
	rooms, err := a.Rooms.Listed(c, gameID)
	return each(rooms, func(r room.Room) OpenRoom {
		return OpenRoom{
			ID: r.ID, Code: r.Code, HostName: r.Host().Name, CurrentPlayers: len(r.Members), MaxPlayers: r.Seats,
			HasPassword: r.HasPassword(), Status: roomStatus(r), Spectators: r.Spectators, RoundTime: r.RoundSeconds,
			RuleID: r.Game.ID, RuleName: r.GameName, Translations: r.Labels,
		}
	}), err
}

func (a *API) quickMatch(c *call, in *body[quickMatchForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	a.noticed(c, c.User.ID)
	return a.roomResult(a.Rooms.QuickMatch(c, c.User.ID, in.Body.RuleID))
}
