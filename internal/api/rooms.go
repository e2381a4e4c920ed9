package api

import (
	"cmp"
	"errors"
	"strings"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/match"
	"github.com/baize-games/baize/internal/room"
)

// Room is a room as anyone with its code may see it.
type Room struct {
	ID            string           `json:"id"`
	Code          string           `json:"code"`
	HostID        string           `json:"hostId"`
	PlayerCount   int              `json:"playerCount"`
	MinPlayers    int              `json:"minPlayers" doc:"That the game takes"`
	MaxPlayers    int              `json:"maxPlayers"`
	RoundTime     int              `json:"roundTime" doc:"Seconds for a move; 0 leaves the limit to the rules"`
	BotTakeover   bool             `json:"botTakeover" doc:"A bot plays for whoever leaves a match or keeps running out of time"`
	Listed        bool             `json:"listed" doc:"People who were not invited can find it"`
	Spectators    bool             `json:"spectators" doc:"People with no seat may watch"`
	Watching      int              `json:"watching" doc:"How many are watching now"`
	StartsItself  bool             `json:"startsItself" doc:"A match begins as soon as the room is full and everyone is ready"`
	RuleID        string           `json:"ruleId"`
	RuleName      string           `json:"ruleName"`
	RuleVersion   int              `json:"ruleVersion"`
	Options       []catalog.Choice `json:"options" doc:"Every option of the game, with its value"`
	Translations  catalog.Labels   `json:"translations" doc:"Of the name and the options, by language and original"`
	Password      *string          `json:"password" doc:"Always null"`
	HasPassword   bool             `json:"hasPassword"`
	Players       []RoomPlayer     `json:"players" doc:"In order of arrival, which is the order of seats"`
	Status        string           `json:"status" enum:"waiting,playing"`
	CreatedAt     int64            `json:"createdAt"`
	GameSessionID string           `json:"gameSessionId,omitempty" doc:"The latest match, running or finished"`
}

// Player is how a user or a bot appears to others.
type Player struct {
	ID       string      `json:"id"`
	Username string      `json:"username"`
	Avatar   string      `json:"avatar"`
	Bot      match.Level `json:"bot,omitempty" enum:"easy,medium,hard" doc:"A bot's strength; a person has none"`
	Team     int         `json:"team,omitempty" doc:"From 1, in a game with teams"`
}

// RoomPlayer is a member of a room.
type RoomPlayer struct {
	Player
	IsReady  bool      `json:"isReady"`
	JoinedAt int64     `json:"joinedAt"`
	Wish     room.Wish `json:"wish,omitempty" enum:"start,quick,rematch" doc:"They opened the room to start itself, came by quick match, or have asked for a rematch"`
	Silenced bool      `json:"silenced,omitempty" doc:"The host does not let them chat"`
	Away     bool      `json:"away,omitempty" doc:"They are not connected to a waiting room"`
}

func roomStatus(r room.Room) string {
	if r.Playing {
		return "playing"
	}
	return "waiting"
}

func (a *API) wireRoom(r room.Room) Room {
	players := make([]RoomPlayer, len(r.Members))
	for seat, m := range r.Members {
		players[seat] = RoomPlayer{
			ID: m.ID, Username: m.Name, Avatar: m.Avatar, Bot: m.Bot, IsReady: m.Ready, JoinedAt: m.JoinedAt,
			Wish: m.Wish, Silenced: m.Silenced, Away: m.Bot == "" && !r.Playing && !a.online(m.ID),
		}
		if r.Teams > 0 {
			players[seat].Team = seat%r.Teams + 1
		}
	}
	return Room{
		ID: r.ID, Code: r.Code, HostID: r.Host().ID, PlayerCount: r.Seats, RoundTime: r.RoundSeconds, BotTakeover: r.Takeover,
		Listed: r.Listing != room.Private, Spectators: r.Spectators, Watching: a.spectators.Count(r.Code), StartsItself: r.StartsItself(),
		RuleID: r.Game.ID, RuleName: r.GameName, RuleVersion: r.Game.Version, MinPlayers: r.Takes.Min, MaxPlayers: r.Takes.Max,
		HasPassword: r.HasPassword(), Status: roomStatus(r), CreatedAt: r.CreatedAt, GameSessionID: r.MatchID,
		Players: players, Options: append([]catalog.Choice{}, r.Options...), Translations: r.Labels,
	}
}

func (a *API) roomResult(r room.Room, err error) (Room, error) {
	if err != nil {
		return Room{}, err
	}
	return a.wireRoom(r), nil
}

// PasswordCheck is the one reply that has its result outside data.
type PasswordCheck struct {
	Status
	HasPassword bool `json:"hasPassword"`
}

// RoomForm is part of every request that opens a room. It is exported because huma
// passes over embedded fields that are not.
type RoomForm struct {
	RuleID      string            `json:"ruleId"`
	RoundTime   int               `json:"roundTime,omitempty" doc:"Seconds for a move; 0 leaves the limit to the rules"`
	Password    string            `json:"password,omitempty"`
	PlayerCount int               `json:"playerCount,omitempty" doc:"For a game that allows several numbers of players"`
	Options     map[string]string `json:"options,omitempty" doc:"Values for the game's options, by name; the rest take their defaults"`
	BotTakeover bool              `json:"botTakeover,omitempty" doc:"Lets a bot play for whoever leaves a match or keeps running out of time"`
	Listed      *bool             `json:"listed,omitempty" doc:"Shows the room among the open rooms, and lets quick match send people to it"`
	Spectators  bool              `json:"spectators,omitempty" doc:"Lets people with no seat watch"`
}

func (f RoomForm) settings() room.Settings {
	return room.Settings{
		GameID: f.RuleID, Seats: f.PlayerCount, Options: f.Options, RoundSeconds: f.RoundTime, Takeover: f.BotTakeover, Password: f.Password,
		Listing: room.ListedIf(f.Listed != nil && *f.Listed), Spectators: f.Spectators,
	}
}

type (
	createRoomForm struct {
		Lenient
		RoomForm
		StartsItself bool `json:"startsItself,omitempty" doc:"Has the first match begin as soon as the room is full and everyone is ready"`
	}
	joinRoomForm struct {
		Lenient
		Code     string `json:"code"`
		Password string `json:"password,omitempty"`
		Ready    bool   `json:"ready,omitempty" doc:"Joins ready to play"`
	}
	rematchForm struct {
		SessionID string `json:"sessionId" doc:"Of the match that has ended"`
	}
	readyForm struct {
		Lenient
		IsReady bool `json:"isReady"`
	}
	byCode struct {
		Code string `query:"code" required:"true"`
	}
	byCodeOrOwn struct {
		Code string `query:"code" doc:"By default, the caller's room"`
	}
)

func (a *API) roomRoutes() {
	route(a, endpoint{pattern: "POST /room/create", id: "createRoom", summary: "Open a room"}, a.createRoom)
	routeWhole(a, endpoint{pattern: "GET /room/check-password", id: "checkRoomPassword", summary: "Ask whether a room has a password"}, a.checkRoomPassword)
	route(a, endpoint{pattern: "POST /room/join", id: "joinRoom", summary: "Join a room"}, a.joinRoom)
	route(a, endpoint{pattern: "GET /room/current", id: "currentRoom", summary: "Get a room"}, a.currentRoom)
	route(a, endpoint{pattern: "POST /room/current/ready", id: "setReady", summary: "Say whether the caller is ready"}, a.setReady)
	route(a, endpoint{pattern: "POST /room/current/start", id: "startMatch", summary: "Start a match"}, a.startMatch)
	routeWhole(a, endpoint{pattern: "POST /room/leave", id: "leaveRoom", summary: "Leave the room and its match"}, a.leaveRoom)
	route(a, endpoint{pattern: "POST /room/current/rematch", id: "rematch", summary: "Agree to play again"}, a.rematch)
	a.hostRoutes()
	a.openRoomRoutes()
	a.spectatorRoutes()
	a.chatRoutes()
}

// findRoom returns the room with a code or id, or the caller's own if name is
// empty. Naming any room but one's own counts as a guess at its code.
func (a *API) findRoom(c *call, name string) (room.Room, error) {
	own, err := a.Rooms.Of(c, c.User.ID)
	if name == "" || err == nil && own.Named(name) {
		if err == nil && !own.Playing {
			a.noticed(c, c.User.ID)
		}
		return own, err
	}
	return a.guess(c, []charge{{a.limits.wrongRoomCodes, cmp.Or(c.User.ID, c.address())}, {a.limits.wrongFrom, c.address()}},
		func() (room.Room, error) { return a.Rooms.Find(c, name) })
}

func (a *API) createRoom(c *call, in *body[createRoomForm]) (Room, error) {
	form := in.Body
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	settings := form.settings()
	settings.StartsItself = form.StartsItself
	// The WildCard client, known by this header, cannot ask for a listing. Its users
	// expect to see a room on its game's page, and set a password to keep people out.
	if c.r.Header.Get("x-player-id") != "" && form.Listed == nil && strings.TrimSpace(form.Password) == "" {
		settings.Listing = room.ByGame
	}
	a.noticed(c, c.User.ID)
	return a.roomResult(a.Rooms.Create(c, c.User.ID, settings))
}

func (a *API) checkRoomPassword(c *call, in *byCode) (PasswordCheck, error) {
	r, err := a.findRoom(c, in.Code)
	return PasswordCheck{succeeded(""), r.HasPassword()}, err
}

func (a *API) joinRoom(c *call, in *body[joinRoomForm]) (Room, error) {
	if in.Body.Code == "" {
		return Room{}, room.ErrUnknown
	}
	r, err := a.findRoom(c, in.Body.Code)
	if err != nil {
		return Room{}, err
	}
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	if !r.Playing {
		a.noticed(c, c.User.ID)
	}
	var charges []charge
	if !r.Has(c.User.ID) { // others' wrong guesses must not shut a member out
		charges = a.passwordCharges(c, r)
	}
	return a.roomResult(a.guess(c, charges, func() (room.Room, error) {
		return a.Rooms.Join(c, c.User, r, in.Body.Password, in.Body.Ready)
	}))
}

// passwordCharges are for a guess at a room's password, whether to play or to watch.
func (a *API) passwordCharges(c *call, r room.Room) []charge {
	if !r.HasPassword() {
		return nil
	}
	return a.limits.guessAt(c, "room "+r.ID)
}

func (a *API) currentRoom(c *call, in *byCodeOrOwn) (orNull[Room], error) {
	r, err := a.roomResult(a.findRoom(c, in.Code))
	if errors.Is(err, room.ErrNoRoom) {
		return orNull[Room]{}, nil
	}
	return orNull[Room]{&r}, err
}

func (a *API) setReady(c *call, in *body[readyForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	return a.roomResult(a.Rooms.SetReady(c, c.User.ID, in.Body.IsReady))
}

func (a *API) startMatch(c *call, _ *none) (Room, error) {
	return a.roomResult(a.Rooms.Start(c, c.User.ID))
}

func (a *API) rematch(c *call, in *body[rematchForm]) (Room, error) {
	if err := a.payForWork(c); err != nil {
		return Room{}, err
	}
	return a.roomResult(a.Rooms.Rematch(c, c.User.ID, in.Body.SessionID))
}

func (a *API) leaveRoom(c *call, _ *none) (Status, error) {
	return succeeded(""), a.Rooms.Leave(c, c.User.ID)
}
