package api

import (
	"context"

	"github.com/baize-games/baize/internal/world"
)

// WorldCommand is in the body of every command of the world.
type WorldCommand struct {
	CommandID string `json:"commandId,omitempty" doc:"Any id of the client's, of up to 128 characters; sent again with it, a command is not applied again"`
}

func (c WorldCommand) command() WorldCommand { return c }

// A worldForm is a body that embeds WorldCommand.
type worldForm interface{ command() WorldCommand }

// optional is the input of a route whose body may be left out.
type optional[T any] struct{ Body *T }

func (o *optional[T]) form() (form T) {
	if o.Body != nil {
		return *o.Body
	}
	return form
}

// WorldPage is the part of a query that picks a page of a list.
type WorldPage struct {
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"100" default:"50"`
}

type (
	worldNameForm struct {
		WorldCommand
		Name string `json:"name"`
	}
	worldChoiceForm struct {
		WorldCommand
		PlayerID int64 `json:"playerId" doc:"The character to keep"`
	}
	worldItemForm struct {
		WorldCommand
		ItemKey string `json:"itemKey"`
	}
	worldChallengeForm struct {
		WorldCommand
		TargetPlayerID int64 `json:"targetPlayerId"`
	}
	worldAnswerForm struct {
		WorldCommand
		ChallengerID int64 `json:"challengerId,omitempty" doc:"Without it, the oldest challenge is meant"`
	}
	worldPlayersQuery struct {
		Prefix string `query:"q" doc:"How the name begins"`
		Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
	}
	worldRankQuery struct {
		Type world.RankType `query:"type" enum:"realm,spirit_stones,attack" default:"realm"`
		WorldPage
	}
	worldID struct {
		ID int64 `path:"id" minimum:"1"`
	}
)

// worldCommand pays for a command of the caller's.
func (a *API) worldCommand(c *call, form WorldCommand) (world.Command, error) {
	return world.Command{UserID: c.User.ID, ID: form.CommandID}, pay(charge{a.live.limits.commands, c.User.ID})
}

// commandRoute declares a command of the world that needs a body.
func commandRoute[Form worldForm, Data any](a *API, e endpoint, do func(*call, world.Command, Form) (Data, error)) {
	route(a, e, func(c *call, in *body[Form]) (Data, error) { return a.runCommand(c, in.Body, do) })
}

// bareRoute declares one that needs none.
func bareRoute[Data any](a *API, e endpoint, do func(*world.Service, context.Context, world.Command) (Data, error)) {
	route(a, e, func(c *call, in *optional[WorldCommand]) (Data, error) {
		return a.runCommand(c, in.form(), func(c *call, cmd world.Command, _ WorldCommand) (Data, error) { return do(a.World, c, cmd) })
	})
}

func (a *API) runCommand[Form worldForm, Data any](c *call, form Form, do func(*call, world.Command, Form) (Data, error)) (data Data, err error) {
	cmd, err := a.worldCommand(c, form.command())
	if err != nil {
		return data, err
	}
	return do(c, cmd, form)
}

// ownRoute declares a read of something that is the caller's.
func ownRoute[Data any](a *API, e endpoint, read func(*world.Service, context.Context, string) (Data, error)) {
	route(a, e, func(c *call, _ *none) (Data, error) { return read(a.World, c, c.User.ID) })
}

func (a *API) worldRoutes() {
	route(a, endpoint{pattern: "GET /world/content", id: "getWorldContent", summary: "Get the world's names and numbers", public: true},
		func(*call, *none) (*world.Content, error) { return a.World.Content(), nil })
	route(a, endpoint{pattern: "GET /world/rank", id: "getWorldRanking", summary: "Page through a ranking"},
		func(c *call, in *worldRankQuery) (world.RankPage, error) {
			return a.World.Ranking(c, c.User.ID, in.Type, in.Offset, in.Limit)
		})
	a.characterRoutes()
	a.growthRoutes()
	a.duelRoutes()
	a.marketRoutes()
	a.sectRoutes()
	a.worldChatRoutes()
}

func (a *API) characterRoutes() {
	commandRoute(a, endpoint{pattern: "POST /world/player/create", id: "createCharacter", summary: "Enter the world"},
		func(c *call, cmd world.Command, f worldNameForm) (world.OwnStatus, error) {
			return a.World.Create(c, cmd, f.Name)
		})
	commandRoute(a, endpoint{pattern: "POST /world/player/choose", id: "chooseCharacter", summary: "Keep one of the caller's characters, and retire the rest"},
		func(c *call, cmd world.Command, f worldChoiceForm) (world.OwnStatus, error) {
			return a.World.Choose(c, cmd, f.PlayerID)
		})
	ownRoute(a, endpoint{pattern: "GET /world/player", id: "getCharacter", summary: "Get the caller's character"}, (*world.Service).Profile)
	route(a, endpoint{pattern: "GET /world/inventory", id: "getInventory", summary: "List what the caller's character holds"},
		func(c *call, _ *none) ([]world.Goods, error) {
			own, err := a.World.Own(c, c.User.ID)
			return own.Inventory, err
		})
	route(a, endpoint{pattern: "GET /world/player/{id}", id: "getCharacterStatus", summary: "Get what anyone may know of a character"},
		func(c *call, in *worldID) (world.Status, error) { return a.World.Status(c, in.ID) })
	route(a, endpoint{pattern: "GET /world/players", id: "findCharacters", summary: "Find characters, those online first"},
		func(c *call, in *worldPlayersQuery) ([]world.Status, error) {
			return a.World.Players(c, in.Prefix, in.Limit)
		})
}

func (a *API) growthRoutes() {
	bareRoute(a, endpoint{pattern: "POST /world/cultivate/start", id: "startCultivating", summary: "Begin to cultivate"}, (*world.Service).StartCultivating)
	bareRoute(a, endpoint{pattern: "POST /world/cultivate/stop", id: "stopCultivating", summary: "Stop cultivating, and gain the experience"}, (*world.Service).StopCultivating)
	bareRoute(a, endpoint{pattern: "POST /world/realm/breakthrough", id: "breakThrough", summary: "Rise to the next realm"}, (*world.Service).BreakThrough)
	bareRoute(a, endpoint{pattern: "POST /world/heal", id: "heal", summary: "Pay to heal in full"}, (*world.Service).Heal)
	bareRoute(a, endpoint{pattern: "POST /world/exploration", id: "explore", summary: "Explore"}, (*world.Service).Explore)
	commandRoute(a, endpoint{pattern: "POST /world/item/use", id: "useItem", summary: "Use an item"},
		func(c *call, cmd world.Command, f worldItemForm) (world.OwnStatus, error) {
			return a.World.Use(c, cmd, f.ItemKey)
		})
}

func (a *API) duelRoutes() {
	commandRoute(a, endpoint{pattern: "POST /world/pvp/challenge", id: "challenge", summary: "Offer a duel"},
		func(c *call, cmd world.Command, f worldChallengeForm) (world.Challenge, error) {
			return a.loudly(c, func() (world.Challenge, error) { return a.World.Challenge(c, cmd, f.TargetPlayerID) })
		})
	answerRoute(a, endpoint{pattern: "POST /world/pvp/accept", id: "acceptChallenge", summary: "Fight a duel that is on offer"}, (*world.Service).Accept)
	answerRoute(a, endpoint{pattern: "POST /world/pvp/reject", id: "rejectChallenge", summary: "Turn a duel down"}, (*world.Service).Decline)
	ownRoute(a, endpoint{pattern: "GET /world/pvp/history", id: "listDuels", summary: "List the caller's last 50 duels"}, (*world.Service).Duels)
	route(a, endpoint{pattern: "GET /world/pvp/{id}", id: "getDuel", summary: "Get one of the caller's duels, round by round"},
		func(c *call, in *worldID) (world.Duel, error) { return a.World.Duel(c, c.User.ID, in.ID) })
}

func answerRoute[Data any](a *API, e endpoint, do func(*world.Service, context.Context, world.Command, int64) (Data, error)) {
	route(a, e, func(c *call, in *optional[worldAnswerForm]) (Data, error) {
		return a.runCommand(c, in.form(), func(c *call, cmd world.Command, f worldAnswerForm) (Data, error) {
			return do(a.World, c, cmd, f.ChallengerID)
		})
	})
}
